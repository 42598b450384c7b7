//! A note on a file that its text was whole when a flush ended, so that the next run need not read it all again.
//!
//! It is an extended attribute, so it leaves no other file. It holds the file's length and times, so any other change
//! voids it, even one that puts the modification time back. A missing seal costs only time, so errors are ignored here.

use std::fs::File;
use std::io;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use super::platform::{attribute, changed, set_attribute};

const ATTRIBUTE: &str = "user.sinkspec";
/// A new version voids the seals of the old one.
const VERSION: u32 = 1;
/// Sealing is itself a change to the file, whose time is not known until it is made. The seal says by when it will be
/// made, and allows more on each try.
const ALLOWANCES: [Duration; 3] = [Duration::from_micros(50), Duration::from_micros(250), Duration::from_millis(1)];

/// A checksum of the settings under which the text is whole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Form(u64);

impl Form {
    pub fn of(settings: &str) -> Self {
        Self(crc32fast::hash(format!("{VERSION} {settings}").as_bytes()).into())
    }
}

/// What any change to a file alters. Times are nanoseconds since 1970.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Stamp {
    length: u64,
    modified: u64,
    changed: u64,
}

impl Stamp {
    pub fn of(file: &File) -> Option<Self> {
        let metadata = file.metadata().ok()?;
        let modified = nanoseconds(metadata.modified().ok()?)?;
        Some(Self { length: metadata.len(), modified, changed: nanoseconds(changed(&metadata)?)? })
    }

    /// Whether the file is still as a seal with this stamp left it.
    fn fits(self, file: &File) -> bool {
        Self::of(file).is_some_and(|now| {
            now.length == self.length && now.modified == self.modified && now.changed <= self.changed
        })
    }
}

/// Whether `file` was sealed in this `form`, and has not changed since.
pub(super) fn is_intact(file: &File, form: Form) -> bool {
    let mut value = [[0; 8]; 4];
    let is_read = attribute(file, ATTRIBUTE, value.as_flattened_mut()).is_ok_and(|size| size == size_of_val(&value));
    let [sealed_form, length, modified, changed] = value.map(u64::from_le_bytes);
    is_read && sealed_form == form.0 && Stamp { length, modified, changed }.fits(file)
}

/// Seals `file`, whose first `length` bytes are whole. If it has more, the seal is void from the start.
pub(super) fn put(file: &File, form: Form, length: u64) {
    // Two writes can get the same time from a coarse clock. No later write can get a time that is before the last one.
    let Some(modified) = Stamp::of(file).and_then(|stamp| stamp.modified.checked_sub(1)) else { return };
    for allowance in ALLOWANCES {
        let Some(changed) = nanoseconds(SystemTime::now() + allowance) else { return };
        let stamp = Stamp { length, modified, changed };
        if write(file, form, stamp).is_err() || stamp.fits(file) {
            return;
        }
    }
}

fn write(file: &File, form: Form, stamp: Stamp) -> io::Result<()> {
    let value = [form.0, stamp.length, stamp.modified, stamp.changed].map(u64::to_le_bytes);
    set_attribute(file, ATTRIBUTE, value.as_flattened())?;
    file.set_modified(UNIX_EPOCH + Duration::from_nanos(stamp.modified))
}

fn nanoseconds(time: SystemTime) -> Option<u64> {
    time.duration_since(UNIX_EPOCH).ok()?.as_nanos().try_into().ok()
}
