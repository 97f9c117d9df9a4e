//! Builds a Java source, and sets up the JVM that runs it.
//!
//! The source is compiled from a copy, since javac wants a public class in a file of its name.

use super::outline::{self, JavaSource, QUICK_START};
use crate::language::build::DrivenFunction;
use crate::language::request::{BuildFile, CachedBuild, typed_signature, write_files};
use crate::language::{BuildError, BuildRequest, Executable, Site, scan};
use crate::process::Command;
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;
use walkdir::WalkDir;

const CLASSES_FOLDER: &str = "classes";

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

/// These go on a line that is there already, so that the source's line numbers stay true.
const LEETCODE_IMPORTS: &str = "import java.util.*; import java.util.function.*; \
                                import java.util.stream.*; import java.math.*; ";

const STARTUP: Duration = Duration::from_secs(1);

pub fn build(request: &BuildRequest) -> Result<Executable, BuildError> {
    let source = outline::inspect(request)?;
    let build = Build {
        request,
        javac: compiler(request)?,
        copy_name: format!(
            "{}.java",
            source.public_class.as_deref().unwrap_or("Submitted")
        ),
        source,
    };
    let jvm = jvm(request)?;
    let ours = DRIVER.iter().chain(&[LIST_NODE, TREE_NODE, PAIR]);
    let inputs: Vec<&str> = ours.map(|file| file.text).collect();
    let CachedBuild { folder, files } = request.cached(&build.javac, &inputs, |folder| {
        let files_read = build.compile(folder)?;
        if request.entry_point.is_some() {
            request.save_types(build.run_command(&jvm, folder), folder)?;
        }
        Ok(files_read)
    })?;

    let mut function = None;
    if let Some(entry_point) = &request.entry_point {
        function = Some(DrivenFunction {
            signature: typed_signature(entry_point, &folder.path)?,
            startup: STARTUP,
            takes_batches: true,
            holds_input_text: false,
        });
    }
    let mut own_files = request.own_files(&build.copy_name, &files);
    // A stack trace has only the names of files.
    for file in &mut own_files[1..] {
        file.alias = file
            .path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
    }
    let command = build.run_command(&jvm, &folder.path);
    Ok(Executable {
        function,
        ..Executable::built(command, own_files, folder)
    })
}

struct Build<'a> {
    request: &'a BuildRequest,
    source: JavaSource,
    javac: Command,
    copy_name: String,
}

impl Build<'_> {
    /// Compiles the source, and returns the other sources that this read. It is tried alone first,
    /// as on the judge, since a neighbour such as `Stack.java` would hide the library's class.
    fn compile(&self, folder: &Path) -> Result<Vec<PathBuf>, BuildError> {
        let supplied = self.supplied_classes();
        let error = match self.compile_with(&supplied, self.javac.clone(), folder) {
            Ok(()) => return Ok(Vec::new()),
            Err(error) => error,
        };
        if matches!(error, BuildError::CouldNotBuild(_)) {
            return Err(error);
        }
        let root = self.root_of_packages()?;
        let beside_source = self.request.source_folder()?;
        let mut lacking = Vec::new();
        for file in supplied {
            if beside_source.join(file.name).exists() {
                fs::remove_file(folder.join(file.name))?;
            } else {
                lacking.push(file);
            }
        }
        self.compile_with(
            &lacking,
            self.javac.clone().arg("-sourcepath").arg(&root),
            folder,
        )?;

        // javac lists nothing, but it has made a class of each source that it read.
        let classes = folder.join(CLASSES_FOLDER);
        let mut files_read = Vec::new();
        for class in WalkDir::new(&classes) {
            let file = root
                .join(class?.path().strip_prefix(&classes)?)
                .with_extension("java");
            if file.is_file() && file != std::path::absolute(&self.request.source.path)? {
                files_read.push(file);
            }
        }
        Ok(files_read)
    }

    fn compile_with(
        &self,
        supplied: &[BuildFile],
        javac: Command,
        folder: &Path,
    ) -> Result<(), BuildError> {
        let classes = folder.join(CLASSES_FOLDER);
        fs::create_dir_all(&classes)?;
        let copy = folder.join(&self.copy_name);
        fs::write(&copy, self.text_of_copy())?;
        let mut javac = javac
            .arg("-cp")
            .arg(&classes)
            .arg("-d")
            .arg(&classes)
            .arg(&copy);
        if self.request.entry_point.is_some() {
            write_files(folder, &DRIVER)?;
            javac = javac.args(DRIVER.map(|file| folder.join(file.name)));
        }
        let mut package_line = String::new();
        if !self.source.package.is_empty() {
            package_line = format!("package {}; ", self.source.package);
        }
        for file in supplied {
            fs::write(
                folder.join(file.name),
                format!("{package_line}{}", file.text),
            )?;
            javac = javac.arg(folder.join(file.name));
        }
        self.request.compile(&javac, &copy.to_string_lossy())?;
        Ok(())
    }

    /// Returns the folder that the source's package is counted from, if the folders follow it.
    fn root_of_packages(&self) -> Result<PathBuf> {
        let folder = self.request.source_folder()?;
        let package = PathBuf::from_iter(self.source.package.split_terminator('.'));
        match folder.ancestors().nth(package.iter().count()) {
            Some(root) if folder.ends_with(&package) => Ok(root.to_owned()),
            _ => Ok(folder),
        }
    }

    fn text_of_copy(&self) -> String {
        if self.request.site() != Some(Site::LeetCode) {
            return self.request.source.text.clone();
        }
        let units: Vec<u16> = self.request.source.text.encode_utf16().collect();
        let (before, after) = units.split_at(self.source.imports_start.min(units.len()));
        String::from_utf16_lossy(before) + LEETCODE_IMPORTS + &String::from_utf16_lossy(after)
    }

    /// Returns the classes that a site would supply, as far as the source uses them and lacks its
    /// own.
    fn supplied_classes(&self) -> Vec<BuildFile<'static>> {
        let mut files = match self.request.site() {
            Some(Site::LeetCode) => vec![LIST_NODE, TREE_NODE, PAIR],
            Some(Site::Programmers) => vec![LIST_NODE, TREE_NODE],
            None => Vec::new(),
        };
        let code = scan::code_of_braces_language(&self.request.source.text);
        files.retain(|file| {
            let class = file.name.trim_end_matches(".java").to_owned();
            let is_own = self.source.inspection.classes.contains(&class)
                || self.source.imported_names.contains(&class);
            scan::mentions(&code, &class) && !is_own
        });
        files
    }

    /// Runs the main class, or else the driver. That tells overloads apart by their parameters'
    /// names.
    fn run_command(&self, jvm: &Command, folder: &Path) -> Command {
        let jvm = jvm.clone().arg("-cp").arg(folder.join(CLASSES_FOLDER));
        match &self.request.entry_point {
            Some(entry_point) => jvm
                .arg(DRIVER_CLASS)
                .args(&self.source.solution_class)
                .arg(entry_point.name())
                .args(entry_point.signature.parameter_names()),
            None => jvm.arg(self.source.main_class.as_deref().unwrap_or("Main")),
        }
    }
}

fn compiler(request: &BuildRequest) -> Result<Command> {
    Ok(request
        .compiler("javac")?
        .args(["-encoding", "UTF-8", "-nowarn", "-parameters", "-proc:none"])
        .arg(format!("-J{QUICK_START}"))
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
        .args([
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-DONLINE_JUDGE=true",
        ])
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
