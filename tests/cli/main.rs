//! Drives the real binary, with real compilers and processes. Most of it needs a Unix shell.
#![cfg(unix)]

mod cache;
mod comparing;
mod conformance;
mod export;
mod help;
mod language_details;
mod layouts;
mod limits;
mod listen;
mod puzzle;
mod readme;
mod referees;
mod reports;
mod rust;
mod settings;
mod statements;
mod stress;
mod support;
mod watch;
