//! What interpreted languages share: the source runs where it is, and the driver from the cache.

use super::cache::{self, Lease};
use super::job::write_all;
use super::{Entry, Executable, Job};
use crate::process::{self, Command};
use anyhow::Result;
use serde_json::json;
use std::path::PathBuf;
use std::time::Duration;

pub struct Script {
    /// As the interpreter's messages will name it.
    pub path: PathBuf,
    pub driver: PathBuf,
    lease: Lease,
}

impl Script {
    pub fn new(job: &Job, driver_name: &str, driver: &str) -> Result<Script> {
        let lease = cache::entry(&[driver_name, driver], |folder| {
            write_all(folder, &[(driver_name, driver)])
        })?;
        Ok(Script {
            path: process::paths::real_path(&job.source.path)?,
            driver: lease.folder.join(driver_name),
            lease,
        })
    }

    /// `interpreter SOURCE` for a program, and `interpreter DRIVER SOURCE ENTRY` for a function.
    pub fn executable(self, interpreter: Command, job: &Job) -> Executable {
        let command = match &job.entry {
            Some(Entry {
                signature,
                is_method,
                declares_result,
                ..
            }) => {
                let entry = json!({
                    "signature": signature,
                    "is_method": is_method,
                    "declares_result": declares_result,
                });
                interpreter
                    .arg(self.driver)
                    .arg(&self.path)
                    .arg(entry.to_string())
            }
            None => interpreter.arg(&self.path),
        };
        Executable {
            command,
            signature: job.entry.as_ref().map(|entry| entry.signature.clone()),
            startup: Duration::from_millis(500),
            takes_batches: job.entry.is_some(),
            known_as: self.path.to_string_lossy().into_owned(),
            _lease: Some(self.lease),
        }
    }
}
