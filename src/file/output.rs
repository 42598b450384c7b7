//! The file side of one run. Every call blocks.

use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};

use faucet_core::compression::Compression;

use super::claim::{Locked, create_parents, folder_of, follow_links};
use super::codec::{Compressor, decompress};
use super::growing::Growing;
use super::staged::{NEW, REWRITTEN, Staged};
use super::writeback::Writeback;
use super::{FileOptions, OutputError, Piece, Rewrite, journal};

/// Holds the path against other writers. Dropping it undoes whatever was not flushed.
pub(crate) struct Output {
    /// The path as the user gave it, for messages.
    path: PathBuf,
    /// The file that the path leads to.
    target: PathBuf,
    /// Gone after an I/O error.
    body: Option<Body>,
    compressor: Compressor,
    /// Text that follows a call for a rewrite waits here, so that a flush rewrites the file only once.
    spool: Option<File>,
    has_unflushed: bool,
    writeback: Writeback,
}

/// The open file that takes the bytes.
enum Body {
    /// Nothing is flushed yet. The file that will be replaced stays locked.
    Staged {
        staged: Staged,
        _replaced: Option<Locked>,
        /// An appending run must not replace a file that someone made meanwhile.
        may_replace: bool,
    },
    Growing(Growing),
}

impl Output {
    /// Claims the path, and repairs what a crashed run left.
    pub fn open(options: &FileOptions) -> Result<Self, OutputError> {
        let path = options.path.clone();
        if path.as_os_str().is_empty() {
            return Err(OutputError::EmptyPath);
        }
        if path.as_os_str().as_encoded_bytes().ends_with(b"/") || path.metadata().is_ok_and(|found| !found.is_file()) {
            return Err(OutputError::NotAFile(path));
        }
        let target = follow_links(&path).map_err(OutputError::io(&path))?;
        let body = claim(&target, options.append).map_err(|error| match error.kind() {
            ErrorKind::WouldBlock => OutputError::Locked(path.clone()),
            _ => OutputError::io(&path)(error),
        })?;
        Ok(Self {
            path,
            target,
            body: Some(body),
            compressor: Compressor::new(options),
            spool: None,
            has_unflushed: false,
            writeback: Writeback::default(),
        })
    }

    /// The decompressed bytes that new ones will follow.
    pub fn found(&self) -> io::Result<impl Read + Send> {
        read_back(self.body.as_ref().ok_or(ErrorKind::NotFound)?.file(), self.compressor.codec)
    }

    /// Adds `piece` without making it durable.
    pub fn write(&mut self, piece: &Piece) -> Result<(), OutputError> {
        self.attempt(|output, mut body| {
            output.has_unflushed = true;
            if piece.rewrite.is_some() {
                let spool = match output.spool.take() {
                    Some(spool) => spool,
                    None => tempfile::tempfile_in(folder_of(&output.target))?,
                };
                output.spool.insert(spool).write_all(&piece.text)?;
            } else {
                let bytes = output.compressor.compress(&piece.text, false)?;
                body.add(&bytes)?;
                output.writeback.note(body.file(), bytes.len());
            }
            Ok(body)
        })
    }

    /// Makes `piece` and all before it durable. With nothing new it does nothing, unless the run
    /// `must_replace` the target even so.
    pub fn flush(&mut self, piece: &Piece, must_replace: bool) -> Result<(), OutputError> {
        self.attempt(|output, body| {
            let has_text = std::mem::take(&mut output.has_unflushed) || !piece.text.is_empty();
            match &piece.rewrite {
                Some(rewrite) => output.rewrite(body, rewrite.as_ref(), &piece.text),
                None if has_text || (must_replace && matches!(body, Body::Staged { .. })) => {
                    body.commit(&output.compressor.compress(&piece.text, true)?, &output.target)
                }
                None => Ok(body),
            }
        })
    }

    /// Runs one step. If it fails, the body is dropped, which undoes what was not flushed.
    fn attempt(&mut self, action: impl FnOnce(&mut Self, Body) -> io::Result<Body>) -> Result<(), OutputError> {
        let body = self.body.take().ok_or_else(|| OutputError::Closed(self.path.clone()))?;
        self.body = Some(action(self, body).map_err(OutputError::io(&self.path))?);
        Ok(())
    }

    /// Builds a changed copy of all the text beside the target, and renames it over the target.
    fn rewrite(&mut self, mut body: Body, rewrite: &dyn Rewrite, last_text: &[u8]) -> io::Result<Body> {
        if self.compressor.is_in_member() {
            body.add(&self.compressor.compress(&[], true)?)?;
        }
        let spooled: Box<dyn Read> = match self.spool.take() {
            Some(mut spool) => {
                spool.rewind()?;
                Box::new(spool)
            }
            None => Box::new(io::empty()),
        };
        let copy = Staged::create(&self.target, REWRITTEN, Some(body.file()))?;
        let mut text = self
            .compressor
            .charset
            .decode(read_back(body.file(), self.compressor.codec)?)
            .chain(spooled)
            .chain(last_text);
        rewrite.copy(&mut text, &mut |piece, is_last| {
            let bytes = self.compressor.compress(piece, is_last)?;
            (&*copy.file).write_all(&bytes)?;
            self.writeback.note(&copy.file, bytes.len());
            Ok(())
        })?;
        drop(text);
        if let Body::Growing(old) = &mut body {
            old.check_undisturbed()?;
            // The old file's journal must not outlive it, and be held against the new one.
            old.roll_back()?;
        }
        let may_replace = !matches!(body, Body::Staged { may_replace: false, .. });
        Growing::new(copy.publish(&self.target, may_replace)?, &self.target).map(Body::Growing)
    }
}

impl Body {
    fn file(&self) -> &File {
        match self {
            Self::Staged { staged, .. } => &staged.file,
            Self::Growing(growing) => &growing.file,
        }
    }

    fn add(&mut self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Self::Staged { .. } => self.file().write_all(bytes),
            Self::Growing(growing) => growing.add(bytes, false),
        }
    }

    fn commit(self, bytes: &[u8], target: &Path) -> io::Result<Self> {
        match self {
            Self::Staged { staged, _replaced, may_replace } => {
                (&*staged.file).write_all(bytes)?;
                Ok(Self::Growing(Growing::new(staged.publish(target, may_replace)?, target)?))
            }
            Self::Growing(mut growing) => {
                growing.commit(bytes)?;
                Ok(Self::Growing(growing))
            }
        }
    }
}

/// Locks the target, or its staged file if there is no target yet.
fn claim(target: &Path, append: bool) -> io::Result<Body> {
    create_parents(target)?;
    let Some(old) = Locked::open_existing(target)? else {
        let staged = Staged::create(target, NEW, None)?;
        if target.try_exists()? {
            // Another writer published its file just now.
            return Err(ErrorKind::WouldBlock.into());
        }
        clean_up(target, None)?;
        return Ok(Body::Staged { staged, _replaced: None, may_replace: !append });
    };
    clean_up(target, Some(&old))?;
    if append {
        Staged::remove_stale(target, NEW)?;
        return Growing::new(old, target).map(Body::Growing);
    }
    Ok(Body::Staged { staged: Staged::create(target, NEW, Some(&old))?, _replaced: Some(old), may_replace: true })
}

/// Undoes what a crashed run left unfinished.
fn clean_up(path: &Path, target: Option<&File>) -> io::Result<()> {
    journal::recover(path, target)?;
    Staged::remove_stale(path, REWRITTEN)
}

fn read_back(mut file: &File, codec: Compression) -> io::Result<impl Read + Send> {
    file.rewind()?;
    decompress(codec, BufReader::with_capacity(64 * 1024, file))
}
