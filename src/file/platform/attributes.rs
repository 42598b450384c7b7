//! Extended attributes, and the time of a file's last change of any kind. Only Linux's are used.

use std::fs::{File, Metadata};
use std::io;
use std::time::SystemTime;

#[cfg(target_os = "linux")]
mod linux {
    use std::os::unix::fs::MetadataExt;
    use std::time::{Duration, UNIX_EPOCH};

    use rustix::fs::{XattrFlags, fgetxattr, fsetxattr};

    use super::*;

    /// Returns the value's size.
    pub fn attribute(file: &File, name: &str, value: &mut [u8]) -> io::Result<usize> {
        Ok(fgetxattr(file, name, value)?)
    }

    pub fn set_attribute(file: &File, name: &str, value: &[u8]) -> io::Result<()> {
        Ok(fsetxattr(file, name, value, XattrFlags::empty())?)
    }

    /// Unlike the modification time, no program can set it.
    pub fn changed(metadata: &Metadata) -> Option<SystemTime> {
        UNIX_EPOCH.checked_add(Duration::new(metadata.ctime().try_into().ok()?, metadata.ctime_nsec().try_into().ok()?))
    }
}

#[cfg(not(target_os = "linux"))]
mod elsewhere {
    use super::*;

    pub fn attribute(_: &File, _: &str, _: &mut [u8]) -> io::Result<usize> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn set_attribute(_: &File, _: &str, _: &[u8]) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn changed(_: &Metadata) -> Option<SystemTime> {
        None
    }
}

#[cfg(not(target_os = "linux"))]
pub use elsewhere::*;
#[cfg(target_os = "linux")]
pub use linux::*;
