//! Builds a C++ source.

use super::{glue, library_settings};
use crate::function::protocol::Driver;
use crate::function::{EntryPoint, Site};
use crate::language::shared::build_file::{BuildFile, driver_file};
use crate::language::shared::gcc::Gcc;
use crate::language::{BuildError, BuildRequest, CompileError, Executable};
use crate::text::regex;
use anyhow::{Result, anyhow};
use std::path::{Path, PathBuf};
use std::time::Duration;

const RUNTIME: BuildFile = driver_file!("runtime.cpp");
const RUNTIME_HEADER: BuildFile = driver_file!("runtime.hpp");

const DRIVER: [BuildFile; 5] = [
    driver_file!("nodes.hpp"),
    driver_file!("driver.hpp"),
    driver_file!("wire.hpp"),
    RUNTIME,
    RUNTIME_HEADER,
];

/// Include that goes before the driver, since a precompiled header must come first.
const LIBRARY_FIRST: &str = "#include <bits/stdc++.h>\n";

/// Time that the driver gets to start, on top of the time limit.
const STARTUP: Duration = Duration::from_millis(100);

/// Whether the driver can fork, which is how it isolates the inputs of a batch.
const CAN_FORK: bool = cfg!(unix);

pub fn compiler(request: &BuildRequest) -> Result<Gcc<'_>> {
    // LeetCode has C++23, which older compilers know as 2b or not at all.
    let standards: &[&str] = match request.site() {
        Some(Site::LeetCode) => &["gnu++23", "gnu++2b", "gnu++20"],
        Some(Site::Programmers) | None => &["gnu++20"],
    };
    Gcc::new(
        request,
        "g++",
        "__submitted__.cpp",
        standards,
        &["gnu++17", "gnu++14"],
    )
}

pub fn build(request: &BuildRequest) -> Result<Executable, BuildError> {
    let gcc = compiler(request)?;
    match &request.entry_point {
        Some(entry_point) => build_function(&gcc, entry_point),
        None => gcc.build_program(),
    }
}

fn build_function(gcc: &Gcc, entry_point: &EntryPoint) -> Result<Executable, BuildError> {
    let request = gcc.request;
    let mut main = glue::main_file(request, entry_point, gcc.copy_name);
    if gets_whole_library(gcc) {
        main.insert_str(0, LIBRARY_FIRST);
    }
    // LeetCode itself includes the library before the source.
    if request.site() != Some(Site::LeetCode) {
        main.insert_str(
            0,
            &library_settings::opening_directives(&request.source.text),
        );
    }
    let supplied = glue::supplied_header(request);
    let mut files = DRIVER.to_vec();
    files.push(BuildFile::generated("main.cpp", main));
    files.push(BuildFile::generated("supplied.hpp", supplied));
    let driver = Driver {
        takes_batches: CAN_FORK,
        holds_input_text: true,
        ..Driver::new(STARTUP)
    };
    gcc.build(files, driver, |folder| compile_with_driver(gcc, folder))
}

fn gets_whole_library(gcc: &Gcc) -> bool {
    gcc.request.site() == Some(Site::LeetCode) || gcc.starts_with_library()
}

fn compile_with_driver(gcc: &Gcc, folder: &Path) -> Result<Vec<PathBuf>, BuildError> {
    let objects = gcc.add_objects(&[RUNTIME, RUNTIME_HEADER], &[RUNTIME.name], folder)?;
    let mut library = None;
    if gets_whole_library(gcc) {
        library = gcc.precompiled_library()?;
    }
    let error = match gcc.compile_and_link(folder, &["main.cpp", &objects[0]], library) {
        Ok(files_read) => return Ok(files_read),
        Err(error) => error,
    };
    if gcc.request.harness.is_some() {
        return Err(error);
    }
    // If the error is in the source, compiling it alone gives a clearer message.
    let check_alone = gcc
        .command_in(folder)?
        .args(["-w", "-fsyntax-only", "-include"])
        .arg(folder.join("supplied.hpp"))
        .arg(gcc.copy_in(folder));
    let outcome = gcc.retry_leniently(&check_alone, gcc.request.run_step(&check_alone)?)?;
    gcc.request
        .expect_success(outcome, &check_alone, &gcc.alias)?;

    let message = match &error {
        BuildError::DoesNotCompile(CompileError { output, .. }) => output.clone(),
        BuildError::CouldNotBuild(error) => error.to_string(),
    };
    match signature_error(gcc.request, &message) {
        Some(explained) => Err(explained.into()),
        None => Err(error),
    }
}

/// Explains an error that arose only once the driver tried to call the function.
fn signature_error(request: &BuildRequest, message: &str) -> Option<anyhow::Error> {
    // GCC and Clang describe a missing template specialisation differently.
    let type_without_wire = regex!(
        r"(?:incomplete type|undefined template) .prejudge::Wire<(?<type>.*?)(?:, void)? ?>['’]"
    );
    if let Some(found) = type_without_wire.captures(message) {
        let name = found["type"].replace("std::", "").replace("__cxx11::", "");
        return Some(request.unsupported_type(&name));
    }
    if message.contains("choose_overload") {
        return Some(anyhow!(
            "{}: the entry is a template, or has an overload with as many parameters; \
             rename the helper",
            request.source.path.display()
        ));
    }
    None
}
