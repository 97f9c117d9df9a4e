//! A run that goes on while its test acts, as `--watch` and `listen` do.

use super::{Ran, eventually};
use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

/// The process is killed if the test ends first.
pub struct Background {
    pub child: Child,
    /// The lines of both output streams that no test has taken yet.
    output: Arc<Mutex<String>>,
    readers: Vec<JoinHandle<()>>,
}

impl Background {
    pub fn start(command: &mut Command) -> Background {
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let output = Arc::new(Mutex::new(String::new()));
        let readers = vec![
            collect_lines(child.stdout.take().unwrap(), Arc::clone(&output)),
            collect_lines(child.stderr.take().unwrap(), Arc::clone(&output)),
        ];
        Background {
            child,
            output,
            readers,
        }
    }

    /// Waits for the line that holds `text`, and takes all output up to its end.
    #[track_caller]
    pub fn until(&self, text: &str) -> String {
        let has_appeared = eventually(|| self.output.lock().unwrap().contains(text));
        assert!(has_appeared, "no {text:?} in:\n{:?}", self.output);
        let mut output = self.output.lock().unwrap();
        let start = output.find(text).unwrap();
        let line_end = start + output[start..].find('\n').unwrap();
        output.drain(..=line_end).collect()
    }

    /// Stops the process as Ctrl-C would. A test cannot do that on Windows, and there only kills it.
    #[track_caller]
    pub fn interrupt(self) -> Ran {
        #[cfg(unix)]
        {
            let ran = self.signal(rustix::process::Signal::INT);
            ran.exits(130);
            ran
        }
        #[cfg(not(unix))]
        self.kill()
    }

    #[cfg(unix)]
    pub fn signal(self, signal: rustix::process::Signal) -> Ran {
        rustix::process::kill_process(rustix::process::Pid::from_child(&self.child), signal)
            .unwrap();
        self.wait()
    }

    pub fn kill(mut self) -> Ran {
        self.child.kill().unwrap();
        self.wait()
    }

    fn wait(mut self) -> Ran {
        let code = self.child.wait().unwrap().code();
        for reader in self.readers.drain(..) {
            reader.join().unwrap();
        }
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

fn collect_lines(pipe: impl Read + Send + 'static, output: Arc<Mutex<String>>) -> JoinHandle<()> {
    thread::spawn(move || {
        for line in BufReader::new(pipe).lines() {
            *output.lock().unwrap() += &(line.unwrap() + "\n");
        }
    })
}
