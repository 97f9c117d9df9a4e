//! Hands the terminal to a debugger, and waits until the user leaves it. No limits apply.

use super::attached::{duplicate, print_in_whole_lines};
use super::{Command, Exit, stack};
use crate::text::{regex, show};
use anyhow::{Context, Result, bail};
use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

const TERMINAL: &str = if cfg!(windows) { "CONIN$" } else { "/dev/tty" };

/// Time that a debuggee gets to exit on its own after its debugger has.
const EXIT_TIMEOUT: Duration = Duration::from_secs(1);
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// The commands that put a solution under a debugger.
pub struct DebugSession {
    pub debugger: Command,
    /// If set, the debugger attaches to this process, whose address becomes its last argument,
    /// instead of starting the solution.
    pub debuggee: Option<Debuggee>,
    /// Help text naming the debugger's commands to step, print, continue and quit.
    pub command_help: &'static str,
}

/// A solution that prints the port it listens on, and then waits for a debugger.
pub struct Debuggee {
    pub command: Command,
    pub input: PathBuf,
    /// What comes before the port in the debugger's last argument.
    pub address_prefix: &'static str,
    pub opening: Option<StartupCommands>,
}

/// Commands typed on the user's behalf once the debugger shows its prompt.
pub struct StartupCommands {
    pub prompt: &'static str,
    pub commands: String,
}

/// Where a debugger reads the user's commands.
#[derive(Clone, Copy, PartialEq)]
pub enum DebuggerInput {
    OwnStdin,
    /// The terminal, because our standard input went to the solution.
    Terminal,
}

impl DebugSession {
    pub fn is_installed(&self) -> bool {
        which::which(&self.debugger.program).is_ok()
    }

    /// Formats the commands that a user would type to start the session.
    pub fn to_shell_lines(&self) -> String {
        let debugger = self.debugger.to_shell_line();
        match &self.debuggee {
            Some(Debuggee {
                command,
                input,
                address_prefix,
                ..
            }) => {
                let input = show::shell_quoted(&input.to_string_lossy());
                let debuggee = command.to_shell_line();
                format!("{debuggee} < {input}\n{debugger} {address_prefix}PORT")
            }
            None => debugger,
        }
    }

    /// Runs the session, and returns the solution's exit as far as the debugger reports it.
    pub fn run(&self, commands: DebuggerInput, stack_size: u64) -> Result<Exit> {
        // Deep recursion needs the same stack as when it is judged.
        stack::set_limit(stack_size)?;
        let mut debugger = self.debugger.to_std();
        let mut keyboard = File::from(duplicate(&io::stdin())?);
        if commands == DebuggerInput::Terminal && !keyboard.is_terminal() {
            keyboard = File::open(TERMINAL).unwrap_or(keyboard);
        }
        let cannot_start = format!("cannot start {}", self.debugger.program.display());
        let Some(debuggee) = &self.debuggee else {
            return Ok(debugger
                .stdin(keyboard)
                .status()
                .context(cannot_start)?
                .into());
        };
        let (child, port) = start_listening(&debuggee.command, &debuggee.input)?;
        debugger.arg(format!("{}{port}", debuggee.address_prefix));
        let status = match &debuggee.opening {
            Some(opening) => run_with_opening(opening, debugger, keyboard),
            None => debugger.stdin(keyboard).status(),
        };
        let exit = wait_or_kill(child)?;
        status.context(cannot_start)?;
        Ok(exit)
    }
}

/// Starts a debuggee, and returns it with its port. Its later output is forwarded.
fn start_listening(command: &Command, input: &Path) -> Result<(Child, String)> {
    let (reader, writer) = io::pipe()?;
    let mut child = command
        .to_std()
        .stdin(File::open(input)?)
        .stderr(writer.try_clone()?)
        .stdout(Stdio::from(writer))
        .spawn()?;
    let mut reader = BufReader::new(reader);
    let mut printed = String::new();
    while reader.read_line(&mut printed)? > 0 {
        let announcement = regex!(r"(?i)listening.*[: ](?<port>\d+)(/\S*)?\s*$");
        if let Some(found) = announcement.captures(&printed) {
            thread::spawn(move || print_in_whole_lines(reader));
            return Ok((child, found["port"].to_owned()));
        }
    }
    child.wait()?;
    let program = command.program.display();
    bail!("{program} did not wait for a debugger:\n{printed}")
}

/// Sends the opening commands to a debugger, and then forwards what the user types.
fn run_with_opening(
    opening: &StartupCommands,
    mut debugger: std::process::Command,
    mut keyboard: File,
) -> io::Result<ExitStatus> {
    let (their_input, mut input) = io::pipe()?;
    let (mut output, their_output) = io::pipe()?;
    let mut child = debugger.stdin(their_input).stdout(their_output).spawn()?;
    // The command holds copies of the child's pipes, which would keep them open.
    drop(debugger);
    let mut printed = Vec::new();
    let mut byte = [0];
    while !printed.ends_with(opening.prompt.as_bytes()) && output.read(&mut byte)? > 0 {
        printed.extend(byte);
    }
    let _ = input.write_all(opening.commands.as_bytes());
    thread::spawn(move || forward_lines(&mut keyboard, &mut input));
    print_in_whole_lines(printed.as_slice().chain(output));
    child.wait()
}

/// Forwards input line by line. `io::copy` may block in the kernel with the pipe locked, which
/// would keep the debugger from reading it.
fn forward_lines(keyboard: &mut File, input: &mut impl Write) -> io::Result<()> {
    for line in BufReader::new(keyboard).lines() {
        writeln!(input, "{}", line?)?;
    }
    Ok(())
}

fn wait_or_kill(mut child: Child) -> io::Result<Exit> {
    let deadline = Instant::now() + EXIT_TIMEOUT;
    while child.try_wait()?.is_none() && Instant::now() < deadline {
        thread::sleep(POLL_INTERVAL);
    }
    child.kill()?;
    Ok(child.wait()?.into())
}
