//! Builds a Java source, and sets up the JVM that runs it.
//!
//! The source is compiled from a copy, since javac wants a public class in a file of its name, and
//! an online judge has no packages.

use super::outline::{class_with_main, has_own_type, public_top_level_class};
use crate::language::build::DrivenFunction;
use crate::language::request::{BuildFile, typed_signature, write_files};
use crate::language::{BuildError, BuildRequest, EntryPoint, Executable, Site, scan};
use crate::process::Command;
use crate::text::regex;
use anyhow::Result;
use std::path::Path;
use std::time::Duration;

const DRIVER_CLASS: &str = "PrejudgeDriver";
const DRIVER: [BuildFile; 3] = [
    BuildFile {
        name: "PrejudgeDriver.java",
        text: include_str!("driver/PrejudgeDriver.java"),
    },
    BuildFile {
        name: "PrejudgeReader.java",
        text: include_str!("driver/PrejudgeReader.java"),
    },
    BuildFile {
        name: "PrejudgeWriter.java",
        text: include_str!("driver/PrejudgeWriter.java"),
    },
];
const LIST_NODE: BuildFile = BuildFile {
    name: "ListNode.java",
    text: include_str!("driver/ListNode.java"),
};
const TREE_NODE: BuildFile = BuildFile {
    name: "TreeNode.java",
    text: include_str!("driver/TreeNode.java"),
};
const PAIR: BuildFile = BuildFile {
    name: "Pair.java",
    text: include_str!("driver/Pair.java"),
};

/// These go on the source's first line, so that its line numbers stay true.
const LEETCODE_IMPORTS: &str = "import java.util.*; import java.util.function.*; \
                                import java.util.stream.*; import java.math.*; ";

const STARTUP: Duration = Duration::from_secs(1);

pub fn build(request: &BuildRequest) -> Result<Executable, BuildError> {
    let javac = compiler(request)?;
    let code = scan::code_of_braces_language(&request.source.text);
    let copy_name = format!(
        "{}.java",
        public_top_level_class(&code).unwrap_or("Submitted")
    );
    let copy_text = text_of_copy(request, &code);
    let mut files = vec![BuildFile {
        name: &copy_name,
        text: &copy_text,
    }];
    let main_and_arguments = match &request.entry_point {
        Some(entry_point) => {
            files.extend(DRIVER);
            files.extend(supplied_classes(&code, entry_point.site()));
            driver_arguments(entry_point)
        }
        None => vec![class_with_main(&code).unwrap_or("Main")],
    };

    let jvm = jvm(request)?;
    let inputs: Vec<&str> = files.iter().map(|file| file.text).collect();
    let folder = request.cached(&javac, &inputs, |folder| {
        write_files(folder, &files)?;
        let paths = files.iter().map(|file| folder.join(file.name));
        let compile = with_class_path(&javac, folder).args(paths);
        request.compile(&compile, &folder.join(&copy_name).to_string_lossy())?;
        if request.entry_point.is_some() {
            request.save_types(
                with_class_path(&jvm, folder).args(&main_and_arguments),
                folder,
            )?;
        }
        Ok(())
    })?;

    let mut function = None;
    if let Some(entry_point) = &request.entry_point {
        let signature = typed_signature(entry_point, &folder.path)?;
        function = Some(DrivenFunction {
            signature,
            startup: STARTUP,
            takes_batches: true,
        });
    }
    Ok(Executable {
        command: with_class_path(&jvm, &folder.path).args(&main_and_arguments),
        function,
        source_alias: Some(copy_name),
        _folder: Some(folder),
    })
}

fn with_class_path(tool: &Command, folder: &Path) -> Command {
    tool.clone().arg("-cp").arg(folder)
}

fn text_of_copy(request: &BuildRequest, code: &str) -> String {
    let mut text = request.source.text.clone();
    if let Some(package) = regex!(r"\bpackage +[\w.]+ *;").find(code) {
        text.replace_range(package.range(), "");
    }
    if request.entry_point.as_ref().map(EntryPoint::site) == Some(Site::LeetCode) {
        text.insert_str(0, LEETCODE_IMPORTS);
    }
    text
}

/// Returns the classes that a site would supply, as far as the source uses them and lacks its own.
fn supplied_classes(code: &str, site: Site) -> Vec<BuildFile<'static>> {
    let mut files = vec![LIST_NODE, TREE_NODE];
    if site == Site::LeetCode {
        files.push(PAIR);
    }
    files.retain(|file| {
        let class = file.name.trim_end_matches(".java");
        scan::mentions(code, class) && !has_own_type(code, class)
    });
    files
}

/// Returns the driver's class and its arguments. The driver tells overloads apart by the names of
/// their parameters.
fn driver_arguments(entry_point: &EntryPoint) -> Vec<&str> {
    let mut arguments = vec![DRIVER_CLASS, entry_point.name()];
    arguments.extend(entry_point.signature.parameter_names());
    arguments
}

fn compiler(request: &BuildRequest) -> Result<Command> {
    Ok(request
        .compiler("javac")?
        .args(["-encoding", "UTF-8", "-nowarn", "-parameters", "-proc:none"])
        // javac runs too briefly for its own optimising compiler to pay off.
        .arg("-J-XX:TieredStopAtLevel=1")
        .args(&request.toolchain.flags))
}

/// Returns the `java` command, sized to the limits. The heap starts small and has a small nursery,
/// so that resident memory follows the live data.
fn jvm(request: &BuildRequest) -> Result<Command> {
    let heap_mebibytes = (request.limits.memory >> 20).max(16);
    let first_heap_mebibytes = (heap_mebibytes / 4).min(128);
    let nursery_mebibytes = (heap_mebibytes / 8).min(64);
    // The JVM refuses a stack outside this range.
    let stack_kibibytes = (request.limits.stack >> 10).clamp(256, 1 << 20);
    Ok(request
        .interpreter("java")?
        .args(["-XX:+UseSerialGC", "-XX:-UsePerfData"])
        .args([
            "-Dfile.encoding=UTF-8",
            "-Dstdout.encoding=UTF-8",
            "-Dstderr.encoding=UTF-8",
        ])
        .arg(format!("-Xmx{heap_mebibytes}m"))
        .arg(format!("-Xms{first_heap_mebibytes}m"))
        .arg(format!("-Xmn{nursery_mebibytes}m"))
        // Unwinding a deep stack in search of reserved pages takes several times its memory.
        .arg("-XX:StackReservedPages=0")
        .arg(format!("-Xss{stack_kibibytes}k")))
}
