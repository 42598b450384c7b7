//! The file side of one run. Every call blocks.

use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};

use faucet_core::compression::Compression;

use super::claim::{Locked, create_parents, folder_of, follow_links};
use super::codec::{Compressor, decompress};
use super::growing::Growing;
use super::staged::{NEW, Staged, WIDENED};
use super::writeback::Writeback;
use super::{Widening, journal};
use crate::sink::existing::Existing;
use crate::sink::{AppendProblem, CsvSinkConfig, SinkError};

/// Accepted rows on their way to the file.
pub(crate) struct Piece {
    pub text: Vec<u8>,
    /// Present if the table has outgrown the file since the last flush.
    pub widening: Option<Widening>,
}

/// Holds the path against other writers. Dropping it undoes whatever was not flushed.
pub(crate) struct Output {
    /// The path as the user gave it, for messages.
    path: PathBuf,
    /// The file that the path leads to.
    target: PathBuf,
    /// Gone after an I/O error.
    body: Option<Body>,
    compressor: Compressor,
    /// Rows that are wider than the file wait here, so that a flush rewrites it only once.
    spool: Option<File>,
    has_unflushed: bool,
    writeback: Writeback,
}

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
    pub fn open(config: &CsvSinkConfig) -> Result<Self, SinkError> {
        config.validate()?;
        let path = PathBuf::from(&config.path);
        if config.path.ends_with('/') || path.metadata().is_ok_and(|found| !found.is_file()) {
            return Err(SinkError::NotAFile(path));
        }
        let target = follow_links(&path).map_err(SinkError::io(&path))?;
        let body = claim(&target, config.append).map_err(|error| match error.kind() {
            ErrorKind::WouldBlock => SinkError::Locked(path.clone()),
            _ => SinkError::io(&path)(error),
        })?;
        let (body, compressor, writeback) = (Some(body), Compressor::new(config), Writeback::default());
        Ok(Self { path, target, body, compressor, spool: None, has_unflushed: false, writeback })
    }

    /// The decompressed bytes that new ones will follow.
    pub fn found(&self) -> io::Result<impl Read + Send> {
        read_back(self.body.as_ref().ok_or(ErrorKind::NotFound)?.file(), self.compressor.codec)
    }

    /// Describes the CSV text that rows will follow.
    pub fn inspect(&self, config: &CsvSinkConfig) -> Result<Existing, SinkError> {
        let problem = match self.found().and_then(|bytes| Existing::inspect(bytes, config)) {
            Ok(Ok(existing)) => return Ok(existing),
            Ok(Err(problem)) => problem,
            Err(error) if error.raw_os_error().is_some() => return Err(SinkError::io(&self.path)(error)),
            Err(error) => {
                let codec = if self.compressor.codec == Compression::Gzip { "gzip" } else { "zstd" };
                AppendProblem::BadCompression { codec, cause: error.to_string() }
            }
        };
        Err(SinkError::Append { path: self.path.clone(), problem })
    }

    pub fn write(&mut self, piece: &Piece) -> Result<(), SinkError> {
        self.attempt(|output, mut body| {
            output.has_unflushed = true;
            if piece.widening.is_some() {
                let spool = output.spool.take().map_or_else(|| tempfile::tempfile_in(folder_of(&output.target)), Ok)?;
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
    pub fn flush(&mut self, piece: &Piece, must_replace: bool) -> Result<(), SinkError> {
        self.attempt(|output, body| {
            let has_rows = std::mem::take(&mut output.has_unflushed) || !piece.text.is_empty();
            match &piece.widening {
                Some(widening) => output.widen(body, widening, &piece.text),
                None if has_rows || (must_replace && matches!(body, Body::Staged { .. })) => {
                    body.commit(&output.compressor.compress(&piece.text, true)?, &output.target)
                }
                None => Ok(body),
            }
        })
    }

    /// Runs one move. If it fails, the body is dropped, which undoes what was not flushed.
    fn attempt(&mut self, action: impl FnOnce(&mut Self, Body) -> io::Result<Body>) -> Result<(), SinkError> {
        let body = self.body.take().ok_or_else(|| SinkError::Finished(self.path.clone()))?;
        self.body = Some(action(self, body).map_err(SinkError::io(&self.path))?);
        Ok(())
    }

    fn widen(&mut self, mut body: Body, widening: &Widening, last_rows: &[u8]) -> io::Result<Body> {
        if self.compressor.is_in_member() {
            body.add(&self.compressor.compress(&[], true)?)?;
        }
        let spooled: Box<dyn Read> = match self.spool.take() {
            Some(mut spool) => spool.rewind().map(|()| Box::new(spool))?,
            None => Box::new(io::empty()),
        };
        let widened = Staged::create(&self.target, WIDENED, Some(body.file()))?;
        let text = self
            .compressor
            .charset
            .decode(read_back(body.file(), self.compressor.codec)?)
            .chain(spooled)
            .chain(last_rows);
        widening.copy(text, |piece, is_last| {
            let bytes = self.compressor.compress(piece, is_last)?;
            (&*widened.file).write_all(&bytes).map(|()| self.writeback.note(&widened.file, bytes.len()))
        })?;
        if let Body::Growing(old) = &mut body {
            old.check_undisturbed()?;
            // The old file's journal must not outlive it, and be held against the new one.
            old.roll_back()?;
        }
        let may_replace = !matches!(body, Body::Staged { may_replace: false, .. });
        Growing::new(widened.publish(&self.target, may_replace)?, &self.target).map(Body::Growing)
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
                Growing::new(staged.publish(target, may_replace)?, target)
            }
            Self::Growing(mut growing) => growing.commit(bytes).map(|()| growing),
        }
        .map(Self::Growing)
    }
}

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

fn clean_up(path: &Path, target: Option<&File>) -> io::Result<()> {
    journal::recover(path, target)?;
    Staged::remove_stale(path, WIDENED)
}

fn read_back(mut file: &File, codec: Compression) -> io::Result<impl Read + Send> {
    file.rewind()?;
    decompress(codec, BufReader::with_capacity(64 * 1024, file))
}
