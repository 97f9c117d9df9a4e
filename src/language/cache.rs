//! Builds, kept by the hash of all that went into them, and shared safely between runs.
//!
//! Each entry is a folder with a `lock` file: shared while in use, exclusive while built or removed.
//! Its `seal` is written last and sums the other files, so a partial or damaged build is redone.

use crate::process::{interrupt, paths::create_private_folder};
use anyhow::{Context, Result};
use std::fs::{self, File, TryLockError};
use std::hash::{Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use walkdir::WalkDir;
use xxhash_rust::xxh3::Xxh3;

const SIZE_LIMIT: u64 = 256 << 20;
/// What an entry counts as at least, which bounds their number too.
const ENTRY_OVERHEAD: u64 = 256 << 10;

/// The right to use an entry: no other run removes it meanwhile.
pub struct Lease {
    pub folder: PathBuf,
    _lock: File,
}

pub fn entry(key: &[&str], build: impl FnOnce(&Path) -> Result<()>) -> Result<Lease> {
    let is_sound = |folder: &Path| {
        fs::read_to_string(folder.join("seal"))
            .is_ok_and(|seal| Some(seal) == checksum(folder).ok())
    };
    let lease = loop {
        if let Some(lease) =
            try_lease(key, File::try_lock_shared)?.filter(|lease| is_sound(&lease.folder))
        {
            return Ok(lease);
        }
        match try_lease(key, File::try_lock)? {
            Some(lease) => break lease,
            None => wait()?,
        }
    };
    if !is_sound(&lease.folder) {
        lease.clear()?;
        build(&lease.folder)?;
        fs::write(lease.folder.join("seal"), checksum(&lease.folder)?)?;
    }
    let (root, _guard) = open()?;
    lease._lock.unlock()?;
    lease._lock.lock_shared()?;
    evict(&root);
    Ok(lease)
}

/// A folder for one run at a time, where a compiler keeps its own state between builds.
pub fn workspace(key: &[&str]) -> Result<Lease> {
    loop {
        match try_lease(key, File::try_lock)? {
            Some(lease) => return Ok(lease),
            None => wait()?,
        }
    }
}

impl Lease {
    pub fn clear(&self) -> io::Result<()> {
        for entry in fs::read_dir(&self.folder)?
            .flatten()
            .filter(|entry| entry.file_name() != "lock")
        {
            fs::remove_file(entry.path()).or_else(|_| fs::remove_dir_all(entry.path()))?;
        }
        Ok(())
    }
}

fn wait() -> Result<()> {
    std::thread::sleep(Duration::from_millis(10));
    Ok(interrupt::check()?)
}

/// The cache's folder, and a lock under which entries are opened and removed.
fn open() -> Result<(PathBuf, File)> {
    let chosen = std::env::var_os("PREJUDGE_CACHE")
        .filter(|path| !path.is_empty())
        .map(PathBuf::from);
    let root = chosen.or_else(|| Some(dirs::cache_dir()?.join("prejudge")));
    let root = std::path::absolute(
        root.context("there is no home folder; set PREJUDGE_CACHE to a folder for builds")?,
    )?;
    let guard = || -> io::Result<File> {
        create_private_folder(&root)?;
        let guard = File::create(root.join("lock"))?;
        guard.lock()?;
        Ok(guard)
    };
    let guard = guard().with_context(|| {
        format!(
            "cannot keep builds in {}; set PREJUDGE_CACHE to a folder of yours",
            root.display()
        )
    })?;
    Ok((root, guard))
}

fn try_lease(key: &[&str], lock: fn(&File) -> Result<(), TryLockError>) -> Result<Option<Lease>> {
    let (root, _guard) = open()?;
    let mut hasher = Xxh3::new();
    (env!("CARGO_PKG_VERSION"), key).hash(&mut hasher);
    let folder = root.join(format!("build-{:032x}", hasher.digest128()));
    create_private_folder(&folder)
        .or_else(|_| fs::remove_file(&folder).and_then(|()| create_private_folder(&folder)))?;
    let file = open_lock(&folder)?;
    match lock(&file) {
        Ok(()) => {
            file.set_modified(SystemTime::now())?;
            Ok(Some(Lease {
                folder,
                _lock: file,
            }))
        }
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}

fn open_lock(folder: &Path) -> io::Result<File> {
    File::options()
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .open(folder.join("lock"))
}

fn checksum(folder: &Path) -> Result<String> {
    let mut hasher = Xxh3::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file()
            && !["lock", "seal"]
                .iter()
                .any(|name| entry.file_name() == *name)
        {
            (
                entry.file_name(),
                format!("{:?}", entry.metadata()?.permissions()),
            )
                .hash(&mut hasher);
            hasher.write(&fs::read(entry.path())?);
        }
    }
    Ok(format!("{:032x}", hasher.digest128()))
}

/// Removes the entries that were used longest ago. What cannot go now goes after a later build.
fn evict(root: &Path) {
    let entries = fs::read_dir(root).into_iter().flatten().flatten();
    let mut folders: Vec<PathBuf> = entries
        .filter(|entry| is_entry_name(&entry.file_name().to_string_lossy()))
        .map(|entry| entry.path())
        .collect();
    folders.sort_by_cached_key(|folder| {
        fs::metadata(folder.join("lock"))
            .and_then(|lock| lock.modified())
            .ok()
    });
    let mut total = 0;
    for folder in folders.iter().rev() {
        let files = WalkDir::new(folder)
            .into_iter()
            .flatten()
            .filter_map(|entry| entry.metadata().ok());
        total += files
            .map(|file| file.len())
            .sum::<u64>()
            .max(ENTRY_OVERHEAD);
        if total > SIZE_LIMIT && open_lock(folder).is_ok_and(|lock| lock.try_lock().is_ok()) {
            let _ = fs::remove_dir_all(folder);
        }
    }
}

/// PREJUDGE_CACHE may name a folder that holds other things too.
fn is_entry_name(name: &str) -> bool {
    name.strip_prefix("build-")
        .is_some_and(|hash| hash.len() == 32 && u128::from_str_radix(hash, 16).is_ok())
}
