//! Starts a solution on the JVM, and attaches jdb to it. A JVM started by jdb would get no input.

use super::DRIVER_CLASS;
use crate::language::DebugTarget;
use crate::process::{Command, DebugSession, Debuggee, StartupCommands};
use crate::text::regex;
use anyhow::{Context, Result};
use std::path::PathBuf;

const AGENT: &str = "-agentlib:jdwp=transport=dt_socket,server=y,suspend=y,address=127.0.0.1:0";

/// jdb's prompt once the JVM has started. An earlier `run` crashes jdb.
const FIRST_PROMPT: &str = "main[1]";

/// Offset of the class from the driver's name. The class folder and entry kind come between them.
const CLASS_AFTER_DRIVER: usize = 3;

pub fn debug_session(target: &DebugTarget) -> Result<DebugSession> {
    let mut java = target.command.clone();
    let class = match java.args.iter().position(|arg| arg == DRIVER_CLASS) {
        Some(driver) => java.args.get(driver + CLASS_AFTER_DRIVER),
        None => java.args.last(),
    };
    let class = class.context("no class is run")?.to_string_lossy();
    let mut script = String::new();
    match &target.request.entry_point {
        Some(entry_point) => {
            for function in &entry_point.functions {
                let name = if function.is_constructor {
                    "<init>"
                } else {
                    function.name()
                };
                script += &format!("stop in {class}.{name}\n");
            }
        }
        None if regex!(r"\bvoid\s+main\s*\(\s*\)").is_match(&target.request.source.text) => {
            script += &format!("stop in {class}.main()\n");
        }
        None => script += &format!("stop in {class}.main(java.lang.String[])\n"),
    }

    let beside_java = which::which(java.program.canonicalize()?.with_file_name("jdb"));
    let jdb = Command::new(beside_java.unwrap_or("jdb".into()))
        .arg("-sourcepath")
        .arg(build_folder(&java).context("no class path is set")?)
        .arg("-connect");
    java.args.insert(0, AGENT.into());
    Ok(DebugSession {
        debugger: jdb,
        debuggee: Some(Debuggee {
            command: java,
            input: target.input.to_owned(),
            // On Windows, plain `-attach` means shared memory.
            address_prefix: "com.sun.jdi.SocketAttach:hostname=127.0.0.1,port=",
            opening: Some(StartupCommands {
                prompt: FIRST_PROMPT,
                commands: script + "run\n",
            }),
        }),
        command_help: "next, step, list, locals, print NAME, cont, quit",
    })
}

/// Finds the build's folder, which has the source under the name recorded in its classes.
fn build_folder(java: &Command) -> Option<PathBuf> {
    let flag = java.args.iter().rposition(|arg| arg == "-cp")?;
    let first = std::env::split_paths(java.args.get(flag + 1)?).next()?;
    Some(first.parent()?.to_owned())
}
