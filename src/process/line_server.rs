//! A long-running helper process that answers one line at a time, to pay its startup cost once.
//!
//! The helper echoes each question before its answer, so that other output is never mistaken for
//! one. It must exit when its standard input closes. It has no limits, so it must never run user
//! code.

use super::Command;
use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

const ANSWER_TIMEOUT: Duration = Duration::from_secs(5);

pub struct LineServer {
    identity: String,
    child: Child,
    lines: Receiver<String>,
}

impl LineServer {
    pub fn start(command: &Command) -> io::Result<LineServer> {
        let mut child = command
            .to_std()
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let stdout = child.stdout.take().expect("it was piped");
        let (sender, lines) = mpsc::channel();
        // Reading in a thread lets `ask` time out on a silent process.
        std::thread::spawn(move || {
            let mut printed = BufReader::new(stdout).lines().map_while(Result::ok);
            printed.try_for_each(|line| sender.send(line))
        });
        Ok(LineServer {
            identity: command.identity(),
            child,
            lines,
        })
    }

    pub fn was_started_by(&self, command: &Command) -> bool {
        self.identity == command.identity()
    }

    /// Sends a question and returns the answer. After `None`, the process has exited or hung and is
    /// unusable.
    pub fn ask(&mut self, question: &str) -> Option<String> {
        let stdin = self.child.stdin.as_mut()?;
        stdin.write_all(format!("{question}\n").as_bytes()).ok()?;
        let deadline = Instant::now() + ANSWER_TIMEOUT;
        loop {
            let time_left = deadline.checked_duration_since(Instant::now())?;
            let line = self.lines.recv_timeout(time_left).ok()?;
            if let Some(answer) = line.strip_prefix(question) {
                return Some(answer.to_owned());
            }
        }
    }
}

impl Drop for LineServer {
    fn drop(&mut self) {
        // Either can fail only if the process is gone already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
