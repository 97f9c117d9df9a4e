//! Builds a C function behind its driver.

use super::head::{self, CType};
use crate::function::{EntryKind, EntryPoint};
use crate::language::shared::build::DrivenFunction;
use crate::language::shared::gcc::{Gcc, HarnessParts, SCRATCH_MAIN};
use crate::language::shared::request::{BuildFile, write_files};
use crate::language::{BuildError, Executable};
use anyhow::{Result, bail};
use std::time::Duration;

const DRIVER: [BuildFile; 3] = [
    BuildFile::new("driver.h", include_str!("driver/driver.h")),
    BuildFile::new("driver.c", include_str!("driver/driver.c")),
    BuildFile::new("allocations.c", include_str!("driver/allocations.c")),
];

const STARTUP: Duration = Duration::from_millis(100);

pub fn build_function(gcc: &Gcc, entry_point: &EntryPoint) -> Result<Executable, BuildError> {
    let request = gcc.request;
    let main = main_file(gcc, entry_point)?;
    let mut files = DRIVER.to_vec();
    files.push(BuildFile::new("main.c", &main));
    let inputs: Vec<&str> = files.iter().map(|file| file.text).collect();
    let build = gcc.cached(&inputs, |folder| {
        write_files(folder, &files)?;
        let objects = gcc.add_objects(&DRIVER, &["driver.c", "allocations.c"], folder)?;
        let files_read =
            gcc.compile_and_link(folder, &["main.c", &objects[0], &objects[1]], false)?;
        request.save_types(gcc.run_command(folder), folder)?;
        Ok(files_read)
    })?;
    let signatures = request.typed_signatures(entry_point, &build.folder.path)?;
    let function = DrivenFunction {
        holds_input_text: true,
        needs_result_lengths: true,
        ..DrivenFunction::new(signatures, STARTUP)
    };
    Ok(Executable {
        function: Some(function),
        ..gcc.executable(build)?
    })
}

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
    // Remembering allocations has a cost, which a function that returns a number is spared.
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
