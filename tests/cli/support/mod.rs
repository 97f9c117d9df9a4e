//! What the end-to-end tests share: a scratch folder to run the binary in, and checks on what it
//! did.

mod background;
mod ran;
#[cfg(unix)]
mod terminal;

pub use background::Background;
pub use ran::{Ran, finish};
#[cfg(unix)]
pub use terminal::Terminal;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Whether the back end measures memory and CPU time, and kills what a case leaves.
pub const FULL_BACKEND: bool = cfg!(any(
    windows,
    all(target_os = "linux", not(feature = "portable"))
));

/// Whether C and C++ can be built with sanitizers, which MinGW lacks.
pub const HAS_SANITIZERS: bool = !cfg!(windows);

/// A search path that starts with the binary and the program of `fixture.rs`.
static PATH: LazyLock<OsString> = LazyLock::new(|| {
    let source = Path::new(ROOT).join("tests/cli/support/fixture.rs");
    let hash = xxhash_rust::xxh3::xxh3_64(&std::fs::read(&source).unwrap());
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("fixture-{hash:x}"));
    if !folder.exists() {
        // Another run of the tests may be building it too, and the first to finish wins.
        let scratch = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let mut rustc = Command::new("rustc");
        finish(
            rustc
                .args(["--edition=2021", "-O", "--out-dir"])
                .arg(scratch.path())
                .arg(source),
        )
        .exits(0);
        let _ = std::fs::rename(scratch.path(), &folder);
    }
    let mut folders = vec![
        folder,
        Path::new(env!("CARGO_BIN_EXE_prejudge")).with_file_name(""),
    ];
    folders.extend(python_behind_shim());
    folders.extend(std::env::split_paths(&std::env::var_os("PATH").unwrap()));
    std::env::join_paths(folders).unwrap()
});

/// Returns the folder of the real Python, if `python3` is a version manager's shim. A shim takes
/// longer to start than most tests take in all.
fn python_behind_shim() -> Option<PathBuf> {
    let python = which::which("python3").ok()?;
    if !python.parent()?.ends_with("shims") {
        return None;
    }
    let ran = finish(Command::new(python).args(["-c", "import sys; print(sys.executable)"]));
    Some(Path::new(ran.stdout.trim()).parent()?.to_owned())
}

pub struct Folder(tempfile::TempDir);

/// Makes a folder with these files. Its name holds what most often breaks a command line.
pub fn folder(files: &[(&str, &str)]) -> Folder {
    let folder = Folder(
        tempfile::Builder::new()
            .prefix("문제 it's $x ")
            .tempdir()
            .unwrap(),
    );
    for (name, text) in files {
        folder.write(name, text);
    }
    folder
}

/// Makes a folder with a solution, and with cases 1, 2 and so on in `cases/`.
pub fn problem(file: &str, source: &str, cases: &[(&str, &str)]) -> Folder {
    let folder = folder(&[(file, source)]);
    for (number, (input, expected)) in (1..).zip(cases) {
        folder.write(&format!("cases/{number}.in"), input);
        folder.write(&format!("cases/{number}.out"), expected);
    }
    folder
}

/// Makes a folder with only cases, for judging a command.
pub fn cases(cases: &[(&str, &str)]) -> Folder {
    problem("notes.md", "", cases)
}

impl Folder {
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Copies files and folders of this repository.
    pub fn copy(&self, parts: &[&str]) {
        for part in parts {
            for item in walkdir::WalkDir::new(Path::new(ROOT).join(part)) {
                let path = item.unwrap().into_path();
                if path.is_file() {
                    let name = path.strip_prefix(ROOT).unwrap().to_str().unwrap();
                    self.write(name, std::fs::read(&path).unwrap());
                }
            }
        }
    }

    /// `line` is split as a shell would split it.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_prejudge"));
        #[cfg(unix)]
        std::os::unix::process::CommandExt::arg0(&mut command, "prejudge");
        command.args(shlex::split(line).unwrap());
        self.set_up(command)
    }

    /// Runs a line as a user would type it, in the system's own shell.
    pub fn run_in_shell(&self, line: &str) -> Ran {
        let mut shell = Command::new(if cfg!(windows) { "cmd" } else { "sh" });
        #[cfg(windows)]
        std::os::windows::process::CommandExt::raw_arg(&mut shell, format!("/S /C \"{line}\""));
        #[cfg(not(windows))]
        shell.args(["-c", line]);
        finish(&mut self.set_up(shell))
    }

    fn set_up(&self, mut command: Command) -> Command {
        command.current_dir(self.0.path()).stdin(Stdio::null());
        command.env("PATH", &*PATH);
        command.env(
            "PREJUDGE_CACHE",
            Path::new(env!("CARGO_TARGET_TMPDIR")).join("build cache"),
        );
        command.env("PREJUDGE_CONFIG", self.path(".config"));
        // Cases are started as the release build starts them, unless a test says otherwise.
        command.env("PREJUDGE_SPAWN", "vfork");
        for variable in ["CARGO_PKG_NAME", "NO_COLOR", "CLICOLOR_FORCE", "COLUMNS"] {
            command.env_remove(variable);
        }
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        finish(&mut self.command(line))
    }

    pub fn run_on(&self, line: &str, stdin: &str) -> Ran {
        let (reader, mut writer) = std::io::pipe().unwrap();
        writer.write_all(stdin.as_bytes()).unwrap();
        drop(writer);
        finish(self.command(line).stdin(reader))
    }

    /// Counts the fixtures that took the step `sign-in` here, and those of them that still run.
    pub fn started_and_running(&self) -> (usize, usize) {
        let mut files = self.listing();
        files.retain(|file| file.extension().is_some_and(|it| it == "alive"));
        let running = files
            .iter()
            .filter(|file| std::fs::File::open(file).unwrap().try_lock().is_err());
        (files.len(), running.count())
    }

    /// Lists every file and folder in here.
    pub fn listing(&self) -> Vec<PathBuf> {
        let items = walkdir::WalkDir::new(self.path("")).sort_by_file_name();
        items
            .into_iter()
            .map(|item| item.unwrap().into_path())
            .collect()
    }

    /// Judges, with the JSON report.
    pub fn judge(&self, line: &str) -> Ran {
        self.run(&format!("{line} --format json"))
    }
}

/// Waits up to a minute for a condition, and returns whether it came true.
pub fn eventually(condition: impl Fn() -> bool) -> bool {
    let start = Instant::now();
    while !condition() && start.elapsed() < Duration::from_secs(60) {
        std::thread::sleep(Duration::from_millis(20));
    }
    condition()
}

fn works(program: &str) -> bool {
    // These know no `--version`, and Kotlin takes seconds to say anything.
    if ["go", "kotlinc", "jdb", "Xvfb"].contains(&program) {
        return which::which(program).is_ok();
    }
    let program = if cfg!(windows) && program == "python3" {
        "python"
    } else {
        program
    };
    let output = Command::new(program).arg("--version").output();
    output.is_ok_and(|output| output.status.success())
}

/// Returns whether these programs are installed. Under CI they have to be.
pub fn installed(programs: &[&str]) -> bool {
    static WORKING: Mutex<BTreeMap<String, bool>> = Mutex::new(BTreeMap::new());
    for program in programs {
        let is_working = *(WORKING.lock().unwrap())
            .entry(program.to_string())
            .or_insert_with(|| works(program));
        if !is_working {
            skip(program);
            return false;
        }
    }
    true
}

/// Returns whether `g++` is really Clang, with libc++, as it is on a Mac.
pub fn has_libcxx() -> bool {
    finish(Command::new("g++").arg("--version"))
        .stdout
        .contains("clang")
}

/// Says that a test is skipped for want of something. Under CI it fails instead.
pub fn skip(missing: &str) {
    assert!(
        std::env::var_os("CI").is_none(),
        "{missing} is not installed, and CI skips nothing"
    );
    // Written directly, since the harness hides what a passing test prints.
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    let _ = writeln!(
        std::io::stderr(),
        "skipped in {test}: {missing} is not installed"
    );
}
