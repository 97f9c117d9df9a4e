//! Fallback for unknown systems, where the standard library can kill a child but measure nothing.

use super::Resources;
use std::io;
use std::process::{Child, Command};

/// Warning about the limits that are not enforced.
pub const CAVEAT: Option<&str> = Some(
    "on this system memory and CPU time are not measured: the time limit is on the wall clock, \
     the memory limit and a program's stack limit are not enforced, \
     and its children are not killed",
);

pub struct ProcessTree;

impl ProcessTree {
    pub fn start(command: &mut Command) -> io::Result<(Child, ProcessTree)> {
        Ok((command.spawn()?, ProcessTree))
    }

    pub fn measure(&mut self, _main: &Child) -> Option<Resources> {
        None
    }

    pub fn kill(self, main: &mut Child) -> io::Result<()> {
        main.kill()
    }
}
