//! An open file as it was at one moment. What is added to it later is left for the next look.

use std::fs::{File, Metadata};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use super::system::{self, Writer};
use crate::connectors::source::bookmark::Stamp;
use crate::connectors::source::format::Body;
use crate::connectors::source::input::Bytes;
use crate::file::claim::if_present;
use crate::file::journal;

/// A child process holds its parent's files until it starts its program, which looks like a writer for a moment.
const WRITER_CHECKS: usize = 20;
const BETWEEN_WRITER_CHECKS: Duration = Duration::from_millis(10);

/// What stays with a file when it is renamed. An inode's number alone is given out again once its file is deleted.
#[derive(Clone, Copy, Deserialize, Eq, Hash, PartialEq, Serialize)]
pub struct Identity {
    pub inode: u64,
    pub born: Option<Duration>,
}

/// While this stays the same, so does the file.
#[derive(Clone, Copy, Default, Deserialize, PartialEq, Serialize)]
pub struct Status {
    pub identity: Option<Identity>,
    pub stamp: Stamp,
    pub changed: Duration,
}

#[derive(Clone)]
pub struct Look {
    file: Arc<File>,
    /// `None` for a download.
    pub path: Option<PathBuf>,
    pub status: Status,
    pub is_deleted: bool,
}

/// A reader with a place of its own in a shared file.
struct Part {
    file: Arc<File>,
    offset: u64,
}

impl Read for Part {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file.seek(SeekFrom::Start(self.offset))?;
        let count = self.file.read(buffer)?;
        self.offset += count as u64;
        Ok(count)
    }
}

impl Identity {
    pub fn at(path: &Path) -> Option<Self> {
        Self::of(&std::fs::metadata(path).ok()?)
    }

    pub fn of(metadata: &Metadata) -> Option<Self> {
        let born = metadata.created().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        Some(Self { inode: system::inode(metadata).number?, born })
    }
}

impl Look {
    /// `None` if there is no such file.
    pub fn at(path: &Path) -> io::Result<Option<Self>> {
        if_present(File::open(path))?.map(|file| Self::of(file.into(), path)).transpose()
    }

    /// `stamp` is the server's.
    pub fn of_download(copy: File, stamp: Stamp) -> io::Result<Self> {
        let stamp = Stamp { bytes: copy.metadata()?.len(), ..stamp };
        Ok(Self { file: copy.into(), path: None, status: Status { stamp, ..Status::default() }, is_deleted: false })
    }

    fn of(file: Arc<File>, path: &Path) -> io::Result<Self> {
        let metadata = file.metadata()?;
        let inode = system::inode(&metadata);
        let mut stamp = Stamp::of(&metadata);
        stamp.bytes = stamp.bytes.min(journal::flushed_length(path, &file)?.unwrap_or(u64::MAX));
        let status = Status { identity: Identity::of(&metadata), stamp, changed: inode.changed };
        Ok(Self { file, path: Some(path.to_owned()), status, is_deleted: inode.is_deleted })
    }

    /// The same file as it is now, wherever it has gone.
    pub fn again(&self) -> io::Result<Self> {
        self.path.as_ref().map_or_else(|| Ok(self.clone()), |path| Self::of(Arc::clone(&self.file), path))
    }

    pub fn is_at(&self, path: &Path) -> bool {
        path.exists() && Identity::at(path) == self.status.identity
    }

    pub fn length(&self) -> u64 {
        self.status.stamp.bytes
    }

    pub fn bytes_from(&self, offset: u64) -> Bytes {
        Box::new(Part { file: Arc::clone(&self.file), offset }.take(self.length().saturating_sub(offset)))
    }

    pub fn some_bytes(&self, offset: u64, count: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.bytes_from(offset).take(count).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    pub fn body(&self) -> io::Result<Body> {
        if self.file.metadata()?.len() != self.length() {
            return Ok(Body::Stream(self.bytes_from(0)));
        }
        let mut file = self.file.try_clone()?;
        file.rewind()?;
        Ok(Body::File(file))
    }

    /// Whether its last character, in UTF-8 or UTF-16, ends a line.
    pub fn ends_a_line(&self) -> io::Result<bool> {
        let end = self.some_bytes(self.length().saturating_sub(2), 2)?;
        Ok(matches!(end[..], [.., b'\n' | b'\r'] | [b'\n' | b'\r', 0]))
    }

    pub fn writer(&self) -> Writer {
        if self.path.is_none() {
            return Writer::Closed;
        }
        for _ in 1..WRITER_CHECKS {
            match system::writer(&self.file) {
                Writer::Open => std::thread::sleep(BETWEEN_WRITER_CHECKS),
                other => return other,
            }
        }
        system::writer(&self.file)
    }

    /// Whether it has lain still for `time`, up to now, and no writer is known to have it open.
    pub fn has_settled(&self, time: Duration) -> io::Result<bool> {
        if self.path.is_none() {
            return Ok(true);
        }
        let stamp = self.status.stamp;
        Ok(stamp.age() >= time && self.writer() != Writer::Open && self.again()?.status.stamp == stamp)
    }
}

/// How many bytes there are, and their CRC-32.
pub fn checksum(bytes: impl Read) -> io::Result<(u64, u32)> {
    let (mut bytes, mut count, mut crc) = (BufReader::with_capacity(64 << 10, bytes), 0, crc32fast::Hasher::new());
    while let piece @ [_, ..] = bytes.fill_buf()? {
        let length = piece.len();
        crc.update(piece);
        count += length as u64;
        bytes.consume(length);
    }
    Ok((count, crc.finalize()))
}
