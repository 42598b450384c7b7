//! Looks into a stopped thread of the sink, through `/proc`.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::os::fd::RawFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

/// A thread's id. Every answer is `None` once it has died.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub struct Task(pub u32);

impl Task {
    /// A link that leads to the descriptor's file, even if that has no name.
    pub fn descriptor(self, descriptor: RawFd) -> PathBuf {
        format!("/proc/{}/fd/{descriptor}", self.0).into()
    }

    /// The flags that the descriptor was opened with.
    pub fn flags(self, descriptor: RawFd) -> Option<i32> {
        i32::from_str_radix(&self.field(&format!("fdinfo/{descriptor}"), "flags:")?, 8).ok()
    }

    /// The first thread of its process.
    pub fn process(self) -> Option<Self> {
        self.field("status", "Tgid:")?.parse().ok().map(Self)
    }

    /// The path that each of its descriptors leads to.
    pub fn open_files(self) -> impl Iterator<Item = PathBuf> {
        let links = fs::read_dir(format!("/proc/{}/fd", self.0)).into_iter().flatten().flatten();
        links.filter_map(|link| fs::read_link(link.path()).ok())
    }

    /// The absolute path that a call names by a folder's descriptor and the address of a text.
    pub fn path(self, folder: RawFd, address: u64) -> Option<PathBuf> {
        let mut buffer = [0; libc::PATH_MAX as usize];
        let text = self.memory(address, &mut buffer)?.split(|byte| *byte == 0).next()?;
        let path = Path::new(OsStr::from_bytes(text));
        if path.is_absolute() {
            return Some(path.to_owned());
        }
        let start =
            if folder == libc::AT_FDCWD { format!("/proc/{}/cwd", self.0).into() } else { self.descriptor(folder) };
        Some(fs::read_link(start).ok()?.join(path))
    }

    pub fn number_at(self, address: u64) -> Option<u64> {
        Some(u64::from_ne_bytes(self.memory(address, &mut [0; 8])?.try_into().ok()?))
    }

    /// The file that is mapped into memory at this address.
    pub fn mapped_file(self, address: u64) -> Option<PathBuf> {
        let maps = fs::read_to_string(format!("/proc/{}/maps", self.0)).ok()?;
        maps.lines().find_map(|line| {
            let (start, end) = line.split(' ').next()?.split_once('-')?;
            let range = u64::from_str_radix(start, 16).ok()?..u64::from_str_radix(end, 16).ok()?;
            let path = &line[line.find('/')?..];
            range.contains(&address).then(|| path.into())
        })
    }

    /// Fills as much of the buffer as there is memory for.
    fn memory(self, address: u64, buffer: &mut [u8]) -> Option<&[u8]> {
        let count = File::open(format!("/proc/{}/mem", self.0)).ok()?.read_at(buffer, address).ok()?;
        Some(&buffer[..count])
    }

    fn field(self, file: &str, label: &str) -> Option<String> {
        let text = fs::read_to_string(format!("/proc/{}/{file}", self.0)).ok()?;
        Some(text.lines().find_map(|line| line.strip_prefix(label))?.trim().to_owned())
    }
}
