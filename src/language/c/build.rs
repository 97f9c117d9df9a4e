//! Builds a C function behind its driver.

use super::head::{self, CType};
use crate::function::protocol::Driver;
use crate::function::{EntryKind, EntryPoint};
use crate::language::shared::build_file::{BuildFile, driver_file};
use crate::language::shared::gcc::{Gcc, HarnessParts, SCRATCH_MAIN};
use crate::language::{BuildError, Executable};
use anyhow::{Result, bail};
use std::time::Duration;

const DRIVER: [BuildFile; 3] = [
    driver_file!("driver.h"),
    driver_file!("driver.c"),
    driver_file!("allocations.c"),
];

/// Time that the driver gets to start, on top of the time limit.
const STARTUP: Duration = Duration::from_millis(100);

pub fn build_function(gcc: &Gcc, entry_point: &EntryPoint) -> Result<Executable, BuildError> {
    let mut files = DRIVER.to_vec();
    files.push(BuildFile::generated("main.c", main_file(gcc, entry_point)?));
    let driver = Driver {
        holds_input_text: true,
        needs_result_lengths: true,
        ..Driver::new(STARTUP)
    };
    gcc.build(files, driver, |folder| {
        let objects = gcc.add_objects(&DRIVER, &["driver.c", "allocations.c"], folder)?;
        gcc.compile_and_link(folder, &["main.c", &objects[0], &objects[1]], None)
    })
}

/// Writes `main.c`. A *slot* is the driver's storage for one argument or the result, with its type
/// and lengths. The `#undef`s undo macros such as `#define int long long`, which would break `main`.
fn main_file(gcc: &Gcc, entry_point: &EntryPoint) -> Result<String> {
    let function = entry_point.first();
    if entry_point.kind != EntryKind::Function {
        let path = gcc.request.source.path.display();
        bail!("{path}: C is judged as a program, or as one function called `solution`");
    }
    let mut slots = String::new();
    let mut arguments = Vec::new();
    let parameters = head::parameters_of(function);
    for (index, parameter) in parameters.iter().enumerate() {
        if parameter.has_fixed_rows {
            return Err(gcc.request.unsupported("an array of arrays"));
        }
        slots += &slot_of(&parameter.kind);
        arguments.push(value_in_slot(index, &parameter.kind));
        for level in 0..parameter.length_count {
            arguments.push(format!("__slots[{index}].lengths[{level}]"));
        }
    }
    let (count, result) = (parameters.len(), CType::of(&function.written.prefix));
    let mut call = format!("{}({})", function.name(), arguments.join(", "));
    let returns_nothing = result.base == "void" && result.pointer_depth == 0;
    if returns_nothing {
        slots += "PREJUDGE_NO_RESULT";
    } else {
        slots += &slot_of(&result);
        let cast = if result.pointer_depth > 0 {
            "(void*)"
        } else {
            ""
        };
        call = format!("{} = {cast}{call}", value_in_slot(count, &result));
    }
    // Tracking allocations has a cost, so a function that returns a number skips it.
    let mut renames = format!("#define main {SCRATCH_MAIN}\n");
    if returns_nothing || result.pointer_depth > 0 {
        for name in ["malloc", "calloc", "realloc", "free", "strdup"] {
            // Older C has no `strdup`, so people write their own.
            if gcc.request.outline.function_named(name).is_none() {
                renames += &format!("#define {name} prejudge_{name}\n");
            }
        }
    }
    let HarnessParts {
        before_source,
        after_source,
    } = HarnessParts::of(gcc.request);
    let copy = &gcc.copy_name;
    Ok(format!(
        r#"#include "driver.h"
{renames}{before_source}#include "{copy}"
{after_source}#line 1 "main.c"
#undef main
#undef int
#undef value
#undef pointer
#undef lengths
int main(void) {{
    struct prejudge_slot __slots[] = {{{slots}}};
    prejudge_read_request(__slots, {count});
    {call};
    prejudge_write_reply(__slots, {count});
    return 0;
}}
"#
    ))
}

fn slot_of(kind: &CType) -> String {
    format!("PREJUDGE_SLOT({}, {}), ", kind.base, kind.pointer_depth)
}

fn value_in_slot(index: usize, kind: &CType) -> String {
    if kind.pointer_depth > 0 {
        format!("__slots[{index}].value.pointer")
    } else {
        format!("*({}*)&__slots[{index}].value", kind.base)
    }
}
