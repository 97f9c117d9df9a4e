//! A program that tests judge, or use as a checker, where they might use `sh`, `cat` or `sleep`. It is
//! built on its own, and is on the PATH as `fixture`.
//!
//! Its arguments are steps, such as `say 1 exit 3`, up to any `--`. In place of a word, `@2` is the
//! second argument after that, `heard` is the line that `hear` has read, and `text-of:WORD` is a file.

use std::io::{self, Read, Write};
use std::process::{Command, exit};
use std::{env, fs, thread, time::Duration};

struct Fixture {
    operands: Vec<String>,
    heard: String,
}

fn main() {
    let arguments = Vec::from_iter(env::args().skip(1));
    let mut parts = arguments.splitn(2, |word| word == "--");
    let steps = parts.next().unwrap_or_default();
    let mut fixture = Fixture {
        operands: parts.next().unwrap_or_default().to_vec(),
        heard: String::new(),
    };
    fixture.run(&mut steps.iter().map(String::as_str));
}

impl Fixture {
    fn run<'a>(&mut self, words: &mut impl Iterator<Item = &'a str>) {
        while let Some(step) = words.next() {
            let mut next = || self.value_of(words.next().unwrap());
            match step {
                "cat" => io::stdout().write_all(&all_input()).unwrap(),
                "tee" => {
                    let input = all_input();
                    io::stdout().write_all(&input).unwrap();
                    io::stderr().write_all(&input).unwrap();
                }
                "count" => println!("{}", all_input().len()),
                "flood" => io::stdout().write_all(&vec![0; 9_000_000]).unwrap(),
                "say" => println!("{}", next()),
                "print" => print!("{}", next()),
                "warn" => eprintln!("{}", next()),
                "write" => fs::write(next(), next()).unwrap(),
                "create" => write!(fs::File::create_new(next()).unwrap(), "{}", next()).unwrap(),
                "sign-in" => sign_in(),
                "leave-child" => leave_child(),
                "sleep" => thread::sleep(Duration::from_secs_f64(next().parse().unwrap())),
                "spin" => spin(next().parse().unwrap()),
                "exit" => exit(next().parse().unwrap()),
                "abort" => std::process::abort(),
                // Takes two words, and then the steps for when they differ.
                "unless-equal" => {
                    let (a, b, otherwise) = (next(), next(), next());
                    if a != b {
                        self.run_text(&otherwise);
                    }
                }
                "do" => {
                    let steps = next();
                    self.run_text(&steps);
                }
                "hear" => {
                    self.heard = io::stdin()
                        .lines()
                        .next()
                        .map(Result::unwrap)
                        .unwrap_or_default()
                }
                "double" => self.heard = (2 * self.heard.parse::<i64>().unwrap()).to_string(),
                unknown => panic!("there is no step `{unknown}`"),
            }
            io::stdout().flush().unwrap();
        }
    }

    fn run_text(&mut self, steps: &str) {
        self.run(&mut steps.split_whitespace());
    }

    fn value_of(&self, word: &str) -> String {
        if let Some(file) = word.strip_prefix("text-of:") {
            let text = fs::read_to_string(self.value_of(file)).unwrap();
            return text.trim_end().to_owned();
        }
        match word.strip_prefix('@') {
            Some(rest) => {
                self.operands[rest[..1].parse::<usize>().unwrap() - 1].clone() + &rest[1..]
            }
            None if word == "heard" => self.heard.clone(),
            None => word.to_owned(),
        }
    }
}

fn all_input() -> Vec<u8> {
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes).unwrap();
    bytes
}

fn spin(seconds: f64) {
    let start = std::time::Instant::now();
    while start.elapsed().as_secs_f64() < seconds {}
}

/// Makes a file that stays locked for as long as this process runs.
fn sign_in() {
    let file = fs::File::create(format!("{}.alive", std::process::id())).unwrap();
    file.lock().unwrap();
    std::mem::forget(file);
}

/// Starts a child that signs in and holds our output open. On Linux it leaves our process group too.
fn leave_child() {
    let mut command = Command::new(env::current_exe().unwrap());
    #[cfg(target_os = "linux")]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let id = command
        .args(["sign-in", "sleep", "20"])
        .spawn()
        .unwrap()
        .id();
    while !fs::exists(format!("{id}.alive")).unwrap() {
        thread::sleep(Duration::from_millis(1));
    }
}
