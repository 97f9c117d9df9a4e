//! Builds a Java source.
//!
//! The source is compiled from a copy, since javac wants a public class in a file of its name.

use super::outline::{self, JavaSource};
use super::templates::{NODES, PAIR};
use super::tools;
use crate::function::Site;
use crate::language::shared::build_file::texts_of;
use crate::language::shared::compiled::Compilation;
use crate::language::shared::executable::OwnFile;
use crate::language::shared::jvm::{self, CLASSES_FOLDER, Start, archive, jdk};
use crate::language::shared::scan;
use crate::language::{BuildError, BuildRequest, Executable, Profile, Source};
use crate::process::Command;
use crate::text::mentions;
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Imports that LeetCode supplies. They go on an existing line, to preserve line numbers.
const LEETCODE_IMPORTS: &str = "import java.util.*; import java.util.function.*; \
                                import java.util.stream.*; import java.math.*; ";

pub fn build(request: &BuildRequest) -> Result<Executable, BuildError> {
    let mut build = JavaBuild {
        request,
        javac: compiler(request)?,
        source: JavaCopy::of(request, &request.source, copy_stem(request))?,
        harness: None,
    };
    if let Some(harness) = &request.harness {
        build.harness = Some(JavaCopy::of(request, harness, "HarnessOfSubmitted")?);
    }
    let supplied = build.supplied_classes();
    let mut inputs = texts_of(jvm::DRIVER_FILES);
    inputs.extend(supplied.iter().map(|file| file.text.as_str()));
    let compilation = Compilation {
        request,
        compiler: &build.javac,
        files: &[],
        other_inputs: &inputs,
        driver: jvm::DRIVER,
    };
    let mut executable = compilation.build(
        |folder| {
            let files_read = build.compile(&supplied, folder)?;
            if request.entry_point.is_some() {
                jvm::add_driver(request, &build.javac.program, folder)?;
            }
            Ok(files_read)
        },
        |folder| build.run_command(folder),
        |_, files_read| Ok(build.own_files(files_read)),
    )?;
    executable.stack = Some(jvm::stack_size(&request.limits));
    Ok(executable)
}

/// Returns the copy's file stem. A debugger shows it, so the source's own is kept if it cannot
/// clash.
fn copy_stem(request: &BuildRequest) -> &str {
    match request.source.path.file_stem().and_then(|it| it.to_str()) {
        Some(stem @ ("Solution" | "solution" | "Main")) if request.harness.is_none() => stem,
        _ => "Submitted",
    }
}

struct JavaFile {
    name: String,
    text: String,
}

struct JavaCopy {
    file: JavaFile,
    inspected: JavaSource,
}

impl JavaCopy {
    /// Makes a copy that is named after its public class, or `default_stem` if it has none.
    fn of(request: &BuildRequest, source: &Source, default_stem: &str) -> Result<Self, BuildError> {
        let inspected = outline::inspect(request, source)?;
        let stem = inspected.public_class.as_deref().unwrap_or(default_stem);
        let mut text = source.text.clone();
        if request.site() == Some(Site::LeetCode) {
            let units: Vec<u16> = text.encode_utf16().collect();
            let (before, after) = units.split_at(inspected.imports_start.min(units.len()));
            text = String::from_utf16_lossy(before) + LEETCODE_IMPORTS;
            text += &String::from_utf16_lossy(after);
        }
        let name = format!("{stem}.java");
        Ok(JavaCopy {
            file: JavaFile { name, text },
            inspected,
        })
    }

    fn defines_or_imports(&self, class: &str) -> bool {
        let imported = &self.inspected.imported_names;
        self.inspected.loaded_names.contains_key(class) || imported.iter().any(|it| it == class)
    }
}

struct JavaBuild<'a> {
    request: &'a BuildRequest,
    javac: Command,
    source: JavaCopy,
    harness: Option<JavaCopy>,
}

impl JavaBuild<'_> {
    /// Compiles the source, and returns the other sources that this read. It is tried alone first,
    /// as on the judge, since a neighbour such as `Stack.java` would hide the library's class.
    fn compile(&self, supplied: &[JavaFile], folder: &Path) -> Result<Vec<PathBuf>, BuildError> {
        let error = match self.compile_with(&Vec::from_iter(supplied), self.javac.clone(), folder) {
            Ok(()) => return Ok(Vec::new()),
            Err(error) => error,
        };
        if matches!(error, BuildError::CouldNotBuild(_)) {
            return Err(error);
        }
        let root = self.source_root()?;
        let beside_source = self.request.source_folder()?;
        let mut missing = Vec::new();
        for file in supplied {
            if beside_source.join(&file.name).exists() {
                fs::remove_file(folder.join(&file.name))?;
            } else {
                missing.push(file);
            }
        }
        self.compile_with(
            &missing,
            self.javac.clone().arg("-sourcepath").arg(&root),
            folder,
        )?;

        // javac does not list what it read, but it writes a class for each source.
        let classes = folder.join(CLASSES_FOLDER);
        let mut files_read = Vec::new();
        for class in WalkDir::new(&classes) {
            let file = root
                .join(class?.path().strip_prefix(&classes)?)
                .with_extension("java");
            if file.is_file() && file != self.request.source_path()? {
                files_read.push(file);
            }
        }
        Ok(files_read)
    }

    fn compile_with(
        &self,
        supplied: &[&JavaFile],
        javac: Command,
        folder: &Path,
    ) -> Result<(), BuildError> {
        let classes = folder.join(CLASSES_FOLDER);
        fs::create_dir_all(&classes)?;
        let tools = tools::folder(self.request, &javac)?;
        let mut javac = archive::using(&tools.path, javac)
            .arg("-cp")
            .arg(&classes)
            .arg("-d")
            .arg(&classes);
        let copies = self.copies().map(|copy| &copy.file);
        for file in copies.chain(supplied.iter().copied()) {
            fs::write(folder.join(&file.name), &file.text)?;
            javac = javac.arg(folder.join(&file.name));
        }
        let source = folder.join(&self.source.file.name);
        self.request
            .compile_copies(&javac, &source, &folder.join(self.harness_name()))
    }

    fn own_files(&self, files_read: &[PathBuf]) -> Vec<OwnFile> {
        let (source, harness) = (&self.source.file.name, self.harness_name());
        let mut files = self.request.own_copies(source, harness, files_read);
        // A stack trace has only the names of files.
        for file in &mut files[1..] {
            let name = Path::new(&file.alias).file_name().unwrap_or_default();
            file.alias = name.to_string_lossy().into_owned();
        }
        files
    }

    fn copies(&self) -> impl Iterator<Item = &JavaCopy> {
        std::iter::once(&self.source).chain(&self.harness)
    }

    fn harness_name(&self) -> &str {
        self.harness.as_ref().map_or("", |copy| &copy.file.name)
    }

    /// Returns the source root, if the folders match the package, and otherwise the source's
    /// folder.
    fn source_root(&self) -> Result<PathBuf> {
        let folder = self.request.source_folder()?;
        let package = PathBuf::from_iter(self.source.inspected.package.split_terminator('.'));
        match folder.ancestors().nth(package.iter().count()) {
            Some(root) if folder.ends_with(&package) => Ok(root.to_owned()),
            _ => Ok(folder),
        }
    }

    /// Returns the classes that a site would supply, and that the source uses but does not define.
    fn supplied_classes(&self) -> Vec<JavaFile> {
        let mut classes = Vec::new();
        for class in self.request.node_classes_to_supply() {
            classes.push((class.name, NODES.write(class)));
        }
        let code = scan::c_like_code(&self.request.source.text);
        if self.request.site() == Some(Site::LeetCode) && mentions(&code, "Pair") {
            classes.push(("Pair", PAIR.to_owned()));
        }
        let package = &self.source.inspected.package;
        let mut files = Vec::new();
        for (class, mut text) in classes {
            if self.copies().any(|copy| copy.defines_or_imports(class)) {
                continue;
            }
            if !package.is_empty() {
                text.insert_str(0, &format!("package {package}; "));
            }
            let name = format!("{class}.java");
            files.push(JavaFile { name, text });
        }
        files
    }

    fn run_command(&self, folder: &Path) -> Result<Command> {
        let inspected = &self.harness.as_ref().unwrap_or(&self.source).inspected;
        let start = match &self.request.entry_point {
            Some(entry_point) => {
                let class = entry_point.class().unwrap_or_default();
                let loaded = inspected.loaded_names.get(class);
                Start::Driver(entry_point, loaded.map_or(class, String::as_str))
            }
            None => Start::Main(inspected.main_class.as_deref().unwrap_or("Main")),
        };
        // An older `java` on the `PATH` could not load the classes.
        let java = match jdk::java_beside(&self.javac.program) {
            Some(java) if self.request.toolchain.interpreter.is_none() => java,
            _ => self.request.interpreter("java")?,
        };
        jvm::run_command(self.request, java, folder, &[], start)
    }
}

fn compiler(request: &BuildRequest) -> Result<Command> {
    let mut javac = tools::javac(request)?;
    if request.profile == Profile::Debug {
        javac = javac.arg("-g");
    }
    Ok(javac
        .args(["-encoding", "UTF-8", "-nowarn", "-parameters", "-proc:none"])
        .args(&request.toolchain.flags))
}
