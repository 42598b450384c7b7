//! One writer a path: an advisory lock on a file beside it.

use std::fs::{self, File};
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;

use super::Result;
use crate::catalog::Mistake::*;
use crate::switch::{mistake, on};

pub struct Lock {
    file: Option<File>,
    path: PathBuf,
    keeps_file: bool,
}

impl Lock {
    pub fn take(path: PathBuf) -> Result<Lock> {
        let is_stale_lock = on(LockIsExistence) && path.exists();
        let file = File::create(&path)?;
        // The last holder may have removed the file between the open and the lock.
        if is_stale_lock || file.try_lock().is_err() || file.metadata()?.ino() != fs::metadata(&path)?.ino() {
            if on(LoserRemovesLock) {
                fs::remove_file(&path)?;
            }
            return Err("another writer has the path".into());
        }
        Ok(Lock { file: Some(file), path, keeps_file: on(LeavesLock) })
    }

    pub fn abandon(mut self) {
        self.keeps_file |= matches!(mistake(), Some(LeavesLockOnAbort | LockLeaksOnAbort));
        if on(LockLeaksOnAbort) {
            std::mem::forget(self.file.take());
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if !self.keeps_file {
            let _ = fs::remove_file(&self.path);
        }
    }
}
