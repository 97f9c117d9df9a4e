//! A local judge. `src/solution.rs` is no part of this binary: it is built like any user's file.

mod cases;
mod cli;
mod commands;
mod compare;
mod declaration;
mod export;
mod judge;
mod language;
mod process;
mod report;
mod settings;
mod statement;
mod stress;
#[cfg(test)]
mod testing;
mod text;
mod value;
mod verdict;

fn main() -> std::process::ExitCode {
    process::serve_if_launcher();
    commands::run(cli::parse()).into()
}
