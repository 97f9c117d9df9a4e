//! Caches builds between runs, and shares them safely between concurrent runs.
//!
//! Each build has a folder, named by the hash of its inputs. The folder's `lock` file is held
//! shared while the build is in use, and exclusively while it is created or removed. Its `checksum`
//! file is written last and covers the others, so a partial or damaged build is redone.

use crate::language::BuildError;
use crate::process::interrupt;
use crate::process::paths::create_private_folder;
use anyhow::{Context, Result};
use std::fs::{self, File, TryLockError};
use std::hash::{Hash, Hasher};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use walkdir::WalkDir;
use xxhash_rust::xxh3::Xxh3;

const LOCK_FILE: &str = "lock";
const CHECKSUM_FILE: &str = "checksum";
const SWEEP_FILE: &str = "swept";
const FOLDER_PREFIX: &str = "build-";

const SIZE_LIMIT: u64 = 1 << 30;

/// Minimum size that a folder counts as, which also limits the number of folders.
const MIN_FOLDER_SIZE: u64 = 1 << 20;

/// Minimum time between sweeps. Measuring the cache takes longer than some builds.
const SWEEP_INTERVAL: Duration = Duration::from_secs(60);

/// Maximum bytes checksummed per file. Beyond that, only the length is covered.
const MAX_CHECKED_BYTES: u64 = 1 << 20;

const LOCK_RETRY_INTERVAL: Duration = Duration::from_millis(10);

/// A folder in the cache. No other run removes it while this value lives.
pub struct CachedFolder {
    pub path: PathBuf,
    lock: File,
}

#[derive(Clone, Copy)]
enum Access {
    Shared,
    Exclusive,
}

/// Returns the folder for `key`, calling `build` to fill it unless an earlier run has done that.
pub fn get_or_build(
    key: &[&str],
    build: impl FnOnce(&Path) -> Result<(), BuildError>,
) -> Result<CachedFolder, BuildError> {
    let folder = loop {
        if let Some(folder) = Cache::lock()?.try_claim_folder(key, Access::Shared)?
            && folder.is_complete()
        {
            return Ok(folder);
        }
        if let Some(folder) = Cache::lock()?.try_claim_folder(key, Access::Exclusive)? {
            break folder;
        }
        wait_for_other_run()?;
    };
    // Another run may have built it between our two attempts.
    if !folder.is_complete() {
        folder.clear()?;
        build(&folder.path)?;
        fs::write(folder.path.join(CHECKSUM_FILE), folder.checksum()?)?;
    }
    // With the whole cache locked, nobody can remove the folder while its own lock is changed.
    let cache = Cache::lock()?;
    let CachedFolder { path, lock } = folder;
    drop(lock);
    let lock = open_lock_file(&path)?;
    lock.lock_shared()?;
    if cache.is_due_for_sweep() {
        cache.remove_oldest();
    }
    Ok(CachedFolder { path, lock })
}

/// Returns an exclusively locked folder, where a compiler can keep its state between builds.
pub fn workspace(key: &[&str]) -> Result<CachedFolder> {
    loop {
        if let Some(folder) = Cache::lock()?.try_claim_folder(key, Access::Exclusive)? {
            return Ok(folder);
        }
        wait_for_other_run()?;
    }
}

/// Returns the cache's folder, which may not exist yet.
pub fn root() -> Result<PathBuf> {
    let root = match std::env::var_os("PREJUDGE_CACHE") {
        Some(chosen) if !chosen.is_empty() => PathBuf::from(chosen),
        _ => dirs::cache_dir()
            .context("there is no home folder; set PREJUDGE_CACHE to a folder for builds")?
            .join("prejudge"),
    };
    Ok(std::path::absolute(root)?)
}

fn wait_for_other_run() -> Result<()> {
    std::thread::sleep(LOCK_RETRY_INTERVAL);
    Ok(interrupt::check()?)
}

impl CachedFolder {
    /// Removes everything in the folder but its lock.
    pub fn clear(&self) -> io::Result<()> {
        for item in fs::read_dir(&self.path)? {
            let item = item?;
            if item.file_type()?.is_dir() {
                fs::remove_dir_all(item.path())?;
            } else if item.file_name() != LOCK_FILE {
                fs::remove_file(item.path())?;
            }
        }
        Ok(())
    }

    fn is_complete(&self) -> bool {
        match fs::read_to_string(self.path.join(CHECKSUM_FILE)) {
            Ok(saved) => self.checksum().is_ok_and(|checksum| checksum == saved),
            Err(_) => false,
        }
    }

    fn checksum(&self) -> Result<String> {
        let mut hasher = Xxh3::new();
        for item in WalkDir::new(&self.path).sort_by_file_name() {
            let item = item?;
            let name = item.file_name();
            if item.file_type().is_file() && name != LOCK_FILE && name != CHECKSUM_FILE {
                name.hash(&mut hasher);
                let metadata = item.metadata()?;
                (format!("{:?}", metadata.permissions()), metadata.len()).hash(&mut hasher);
                let mut start = Vec::with_capacity(metadata.len().min(MAX_CHECKED_BYTES) as usize);
                File::open(item.path())?
                    .take(MAX_CHECKED_BYTES)
                    .read_to_end(&mut start)?;
                hasher.write(&start);
            }
        }
        Ok(format!("{:032x}", hasher.digest128()))
    }
}

/// The whole cache, locked. Folders are opened and removed only under this lock.
struct Cache {
    root: PathBuf,
    _lock: File,
}

impl Cache {
    /// Waits until no other run has the cache locked.
    fn lock() -> Result<Cache> {
        let root = root()?;
        let lock = create_and_lock(&root).with_context(|| {
            format!(
                "cannot keep builds in {}; set PREJUDGE_CACHE to a folder of yours",
                root.display()
            )
        })?;
        Ok(Cache { root, _lock: lock })
    }

    /// Creates and locks the folder for `key`, and releases the lock on the whole cache. Returns
    /// `None` if another run holds a conflicting lock.
    fn try_claim_folder(self, key: &[&str], access: Access) -> Result<Option<CachedFolder>> {
        let mut hasher = Xxh3::new();
        (env!("CARGO_PKG_VERSION"), key).hash(&mut hasher);
        let path = self
            .root
            .join(format!("{FOLDER_PREFIX}{:032x}", hasher.digest128()));
        // Only damage leaves a file where a folder belongs.
        if path.is_file() {
            fs::remove_file(&path)?;
        }
        create_private_folder(&path).with_context(|| format!("cannot make {}", path.display()))?;
        let lock = open_lock_file(&path)?;
        let attempt = match access {
            Access::Shared => lock.try_lock_shared(),
            Access::Exclusive => lock.try_lock(),
        };
        match attempt {
            Ok(()) => {
                // The lock file's modification time records the folder's last use.
                lock.set_modified(SystemTime::now())?;
                Ok(Some(CachedFolder { path, lock }))
            }
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }

    /// Returns whether a sweep is due, and if so records it as done.
    fn is_due_for_sweep(&self) -> bool {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let period = (now.as_secs() / SWEEP_INTERVAL.as_secs()).to_string();
        let path = self.root.join(SWEEP_FILE);
        if fs::read_to_string(&path).is_ok_and(|last| last == period) {
            return false;
        }
        let _ = fs::write(path, period);
        true
    }

    /// Evicts the least recently used folders until the cache fits its size limit. A folder in use
    /// is left for a later sweep.
    fn remove_oldest(&self) {
        let Ok(items) = fs::read_dir(&self.root) else {
            return;
        };
        let mut folders: Vec<PathBuf> = items.flatten().map(|item| item.path()).collect();
        folders.retain(|folder| is_build_folder(folder));
        folders.sort_by_cached_key(|folder| last_use(folder));
        let mut total = 0;
        for folder in folders.iter().rev() {
            total += folder_size(folder).max(MIN_FOLDER_SIZE);
            if total > SIZE_LIMIT && !is_in_use(folder) {
                let _ = fs::remove_dir_all(folder);
            }
        }
    }
}

fn create_and_lock(root: &Path) -> io::Result<File> {
    create_private_folder(root)?;
    let lock = open_lock_file(root)?;
    lock.lock()?;
    Ok(lock)
}

fn open_lock_file(folder: &Path) -> io::Result<File> {
    File::options()
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .open(folder.join(LOCK_FILE))
}

fn is_in_use(folder: &Path) -> bool {
    !open_lock_file(folder).is_ok_and(|lock| lock.try_lock().is_ok())
}

fn last_use(folder: &Path) -> Option<SystemTime> {
    fs::metadata(folder.join(LOCK_FILE)).ok()?.modified().ok()
}

fn folder_size(folder: &Path) -> u64 {
    let items = WalkDir::new(folder).into_iter().flatten();
    items
        .map(|item| item.metadata().map_or(0, |metadata| metadata.len()))
        .sum()
}

/// Returns whether a folder is one of prejudge's builds. `PREJUDGE_CACHE` may name a folder that
/// also holds other files, which must not be removed.
fn is_build_folder(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    match name.strip_prefix(FOLDER_PREFIX) {
        Some(hash) => hash.len() == 32 && hash.chars().all(|digit| digit.is_ascii_hexdigit()),
        None => false,
    }
}
