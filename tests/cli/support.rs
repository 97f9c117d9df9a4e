//! A scratch folder to run the binary in, and what a run gave.

use pretty_assertions::assert_eq;
use serde_json::Value;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Whether the back end measures memory and CPU time, and kills what a case leaves.
pub const FULL_BACKEND: bool = cfg!(all(target_os = "linux", not(feature = "portable")));

pub struct Folder(tempfile::TempDir);

/// The name holds what most often breaks a command line.
pub fn folder(files: &[(&str, &str)]) -> Folder {
    let folder = Folder(
        tempfile::Builder::new()
            .prefix("문제 it's $x ")
            .tempdir()
            .unwrap(),
    );
    files
        .iter()
        .for_each(|(name, text)| folder.write(name, text));
    folder
}

/// A solution, and cases 1, 2, ... in `cases/`.
pub fn problem(file: &str, source: &str, cases: &[(&str, &str)]) -> Folder {
    let folder = folder(&[(file, source)]);
    for (number, (input, expected)) in (1..).zip(cases) {
        folder.write(&format!("cases/{number}.in"), input);
        folder.write(&format!("cases/{number}.out"), expected);
    }
    folder
}

/// Cases for a command.
pub fn cases(cases: &[(&str, &str)]) -> Folder {
    problem("notes.md", "", cases)
}

impl Folder {
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Copies files and folders of this repository.
    pub fn copy(&self, parts: &[&str]) {
        for entry in parts
            .iter()
            .flat_map(|part| walkdir::WalkDir::new(Path::new(ROOT).join(part)))
            .flatten()
        {
            if let Ok(bytes) = std::fs::read(entry.path()) {
                self.write(
                    entry.path().strip_prefix(ROOT).unwrap().to_str().unwrap(),
                    bytes,
                );
            }
        }
    }

    /// `line` is split as a shell would split it.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_prejudge"));
        std::os::unix::process::CommandExt::arg0(&mut command, "prejudge");
        command
            .args(shlex::split(line).unwrap())
            .current_dir(self.0.path())
            .stdin(Stdio::null());
        command.env(
            "PREJUDGE_CACHE",
            Path::new(env!("CARGO_TARGET_TMPDIR")).join("build cache"),
        );
        for variable in ["CARGO_PKG_NAME", "NO_COLOR", "CLICOLOR_FORCE"] {
            command.env_remove(variable);
        }
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        finish(&mut self.command(line))
    }

    /// Judges, with the JSON report.
    pub fn judge(&self, line: &str) -> Ran {
        self.run(&format!("{line} --format json"))
    }
}

pub fn finish(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        code: output.status.code(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    fn all(&self) -> String {
        format!("{}{}", self.stdout, self.stderr)
    }

    #[track_caller]
    pub fn exits(&self, code: i32) -> &Ran {
        assert_eq!(self.code, Some(code), "{}", self.all());
        self
    }

    #[track_caller]
    pub fn says(&self, text: &str) -> &Ran {
        assert!(
            self.all().contains(text),
            "{text:?} is not in:\n{}",
            self.all()
        );
        self
    }

    #[track_caller]
    pub fn omits(&self, text: &str) -> &Ran {
        assert!(
            !self.all().contains(text),
            "{text:?} is in:\n{}",
            self.all()
        );
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|error| panic!("{error}:\n{}", self.all()))
    }

    /// One field of every case in the JSON report.
    #[track_caller]
    pub fn column(&self, field: &str) -> Vec<String> {
        let text = |value: &Value| value.as_str().map_or(value.to_string(), str::to_owned);
        self.json()["cases"]
            .as_array()
            .unwrap()
            .iter()
            .map(|case| text(&case[field]))
            .collect()
    }

    /// Also checks the exit code that goes with them.
    #[track_caller]
    pub fn verdicts(&self, expected: &str) -> &Ran {
        assert_eq!(self.column("verdict").join(" "), expected, "{}", self.all());
        self.exits(
            expected
                .split(' ')
                .any(|verdict| verdict != "accepted")
                .into(),
        )
    }
}

/// A run that goes on while the test acts. It is killed if the test ends first.
pub struct Background {
    pub child: Child,
    output: Arc<Mutex<String>>,
    readers: Vec<std::thread::JoinHandle<()>>,
}

impl Background {
    pub fn start(command: &mut Command) -> Background {
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let output = Arc::new(Mutex::new(String::new()));
        let pipes: [Box<dyn Read + Send>; 2] = [
            Box::new(child.stdout.take().unwrap()),
            Box::new(child.stderr.take().unwrap()),
        ];
        let read = |pipe| {
            let output = Arc::clone(&output);
            std::thread::spawn(move || {
                for line in std::io::BufRead::lines(std::io::BufReader::new(pipe)) {
                    *output.lock().unwrap() += &(line.unwrap() + "\n");
                }
            })
        };
        let readers = pipes.into_iter().map(read).collect();
        Background {
            child,
            output,
            readers,
        }
    }

    /// Waits for the line that holds `text`, and takes all output up to its end.
    #[track_caller]
    pub fn until(&self, text: &str) -> String {
        let end = |output: &str| {
            output
                .find(text)
                .and_then(|at| Some(at + output[at..].find('\n')? + 1))
        };
        assert!(
            eventually(|| end(&self.output.lock().unwrap()).is_some()),
            "no {text:?} in:\n{:?}",
            self.output
        );
        let mut output = self.output.lock().unwrap();
        let end = end(&output).unwrap();
        output.drain(..end).collect()
    }

    pub fn signal(mut self, signal: &str) -> Ran {
        let kill = format!("kill -{signal} {}", self.child.id());
        assert!(
            Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
        let code = self.child.wait().unwrap().code();
        self.readers
            .drain(..)
            .for_each(|reader| reader.join().unwrap());
        Ran {
            code,
            stdout: self.output.lock().unwrap().clone(),
            stderr: String::new(),
        }
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub fn eventually(condition: impl Fn() -> bool) -> bool {
    let start = Instant::now();
    while !condition() && start.elapsed() < Duration::from_secs(60) {
        std::thread::sleep(Duration::from_millis(20));
    }
    condition()
}

/// Whether these programs are installed. Under CI they have to be.
pub fn installed(programs: &[&str]) -> bool {
    let works = |program: &&str| {
        Command::new(program)
            .arg("--version")
            .output()
            .is_ok_and(|output| output.status.success())
    };
    let Some(missing) = programs.iter().find(|program| !works(program)) else {
        return true;
    };
    assert!(
        std::env::var_os("CI").is_none(),
        "{missing} is not installed, and CI skips nothing"
    );
    // Written directly, since the harness hides what a passing test prints.
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    let _ = writeln!(
        std::io::stderr(),
        "skipped in {test}: {missing} is not installed"
    );
    false
}
