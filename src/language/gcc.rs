//! What the languages share that are built by GCC, or by a compiler that takes its flags.

use super::request::{BuildFile, binary_in, write_files};
use super::{
    BuildError, BuildRequest, CompileError, Crash, Executable, Outline, Profile, Site, scan,
};
use crate::process::Command;
use crate::text::regex;
use anyhow::Result;
use std::path::{Path, PathBuf};

/// A compiler, set up for one request.
pub struct Gcc<'a> {
    pub request: &'a BuildRequest,
    /// This has every flag that does not depend on the build's folder.
    pub command: Command,
    /// The source is compiled from a copy of this name.
    pub copy_name: String,
}

impl<'a> Gcc<'a> {
    pub fn new(
        request: &'a BuildRequest,
        usual_compiler: &str,
        standard_flag: &str,
    ) -> Result<Gcc<'a>> {
        let mut command = request.compiler(usual_compiler)?;
        if !command.has_arg_starting_with("-std=") {
            command = command.arg(standard_flag);
        }
        command = match request.profile {
            Profile::Usual | Profile::Unchecked => command.arg("-O2"),
            Profile::Traced => command.args(["-O0", "-g", "-fsanitize=address"]),
        };
        command = command
            .args(["-w", "-DONLINE_JUDGE"])
            .args(&request.toolchain.flags);
        let extension = request.source.language.names().extensions[0];
        Ok(Gcc {
            request,
            command,
            copy_name: format!("__submitted__.{extension}"),
        })
    }

    pub fn build_program(&self) -> Result<Executable, BuildError> {
        let headers = self.own_headers()?;
        let folder = self.request.cached(&self.command, &[&headers], |folder| {
            self.write_copy(folder)?;
            self.compile_and_link(folder, &[&self.copy_name])
        })?;
        Ok(Executable {
            command: self.run_command(&folder.path),
            function: None,
            source_alias: Some(self.copy_name.clone()),
            _folder: Some(folder),
        })
    }

    /// Returns the preprocessed source if it may include files that the user edits, so that the
    /// cache notices when they change. Otherwise that step is spared, and the text is empty.
    pub fn own_headers(&self) -> Result<String> {
        let adds_folders =
            self.command.has_arg_starting_with("-I") || self.command.has_arg_starting_with("-i");
        let includes_own_file =
            regex!(r#"#\s*include\s*["\w]"#).is_match(&self.request.source.text);
        if !adds_folders && !includes_own_file {
            return Ok(String::new());
        }
        let preprocess = self.command.clone().arg("-E").arg(self.source_path()?);
        Ok(String::from_utf8_lossy(&self.request.run_step(&preprocess)?.stdout).into_owned())
    }

    fn source_path(&self) -> Result<PathBuf> {
        Ok(std::path::absolute(&self.request.source.path)?)
    }

    pub fn write_copy(&self, folder: &Path) -> Result<()> {
        write_files(
            folder,
            &[BuildFile {
                name: &self.copy_name,
                text: &self.request.source.text,
            }],
        )
    }

    /// Returns the compiler for files in `folder`. They still find the headers beside the source.
    pub fn command_in(&self, folder: &Path) -> Result<Command> {
        Ok(self
            .command
            .clone()
            .arg(include_flag(&self.source_path()?.with_file_name("")))
            .arg(format!("-ffile-prefix-map={}/=", folder.display()))
            .env("TMPDIR", folder))
    }

    pub fn compile_and_link(&self, folder: &Path, files: &[&str]) -> Result<(), BuildError> {
        let paths = files.iter().map(|file| folder.join(file));
        let command = self
            .command_in(folder)?
            .args(paths)
            .args(["-lm", "-o"])
            .arg(binary_in(folder));
        self.compile(&command, folder)
    }

    pub fn compile(&self, command: &Command, folder: &Path) -> Result<(), BuildError> {
        self.request
            .compile(command, &folder.join(&self.copy_name).to_string_lossy())?;
        Ok(())
    }

    /// Returns the command that runs the binary in `folder`.
    pub fn run_command(&self, folder: &Path) -> Command {
        let command = Command::new(binary_in(folder));
        match self.request.profile {
            Profile::Usual | Profile::Unchecked => command,
            Profile::Traced => command.env(
                "ASAN_OPTIONS",
                "handle_abort=1:handle_sigill=1:detect_leaks=0",
            ),
        }
    }
}

pub fn include_flag(folder: &Path) -> String {
    format!("-iquote{}", folder.display())
}

/// Blanks out the preprocessor's lines, whose brackets need not be balanced.
pub fn without_directives(code: &str) -> String {
    scan::blank_out(code, regex!(r"(?m)^[ \t]*#(?:.*\\\n)*.*"))
}

/// Finds the free functions called `solution`, a `main`, and the standard library's ways to read.
pub fn outline(code: &str) -> Outline {
    let declarations = without_directives(code);
    let mut entry_points = Vec::new();
    for function in scan::functions(&declarations, 0..declarations.len()) {
        if Site::of_function(function.name) == Site::Programmers {
            entry_points.push(function.to_entry_point(&declarations));
        }
    }
    let reading = regex!(r"\b(scanf|getchar\w*|gets|stdin|STDIN_FILENO)\b|\bread\(\s*0");
    Outline {
        entry_points,
        classes: scan::type_names_after(&["class", "struct"], code),
        has_main: regex!(r"\bmain\s*\(").is_match(code),
        reads_stdin: reading.is_match(code),
    }
}

pub fn lacks_only_main(error: &CompileError) -> bool {
    regex!(r"undefined.*main|_main").is_match(&error.output)
}

pub fn read_failed_assertion(stderr: &str) -> Option<Crash> {
    let found = regex!(r"(?m)^.*: (?<cause>Assertion .* failed)").captures(stderr)?;
    Some(Crash::new(&found["cause"], found.get(0)?.start(), stderr))
}
