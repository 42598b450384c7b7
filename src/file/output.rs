//! The file side of one run. Every call blocks.

use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read, Seek, Write};
use std::path::PathBuf;

use faucet_core::compression::Compression;

use super::body::Body;
use super::claim::{folder_of, follow_links};
use super::codec::{Compressor, decompress};
use super::error::OutputError;
use super::held::Hold;
use super::options::FileOptions;
use super::piece::{Piece, Rewrite};
use super::seal::{self, Form, Stamp};
use super::staged::{REWRITTEN, Staged};
use super::writeback::Writeback;

/// Holds the path against other writers. Dropping it undoes whatever was not flushed.
pub(crate) struct Output {
    /// The path as the user gave it, for messages.
    path: PathBuf,
    /// The file that the path leads to.
    target: PathBuf,
    /// Gone after an I/O error.
    body: Option<Body>,
    hold: Option<Hold>,
    compressor: Compressor,
    /// Text that follows a call for a rewrite waits here, so that a flush rewrites the file only once.
    spool: Option<File>,
    has_unflushed: bool,
    writeback: Writeback,
    form: Form,
    /// The file as it was when the run began.
    found: Option<Stamp>,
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
        let body = Body::claim(&target, options.append, options.hold.as_ref()).map_err(|error| match error.kind() {
            ErrorKind::WouldBlock => OutputError::Locked(path.clone()),
            _ => OutputError::io(&path)(error),
        })?;
        Ok(Self {
            path,
            target,
            form: Form::of(&format!("{} {:?} {}", options.syntax, options.codec, options.charset.name())),
            found: Stamp::of(body.file()),
            body: Some(body),
            hold: options.hold.clone(),
            compressor: Compressor::new(options),
            spool: None,
            has_unflushed: false,
            writeback: Writeback::default(),
        })
    }

    /// Whether the file is just as a flush with the same options left it. Its text is then whole, and ends a line.
    pub fn is_sealed(&self) -> bool {
        self.body.as_ref().is_some_and(|body| seal::is_intact(body.file(), self.form))
    }

    /// The decompressed bytes that new ones will follow. Unless the file is sealed, the writer must check them all.
    pub fn found(&self) -> io::Result<impl Read + Send> {
        text_of(self.body.as_ref().ok_or(ErrorKind::NotFound)?, self.compressor.codec)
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
                let file = body.add(&bytes)?;
                output.writeback.note(file, bytes.len());
            }
            Ok(body)
        })
    }

    /// Makes `piece` and all before it durable. With nothing new it does nothing, unless the run
    /// `must_replace` the target even so.
    pub fn flush(&mut self, piece: &Piece, must_replace: bool) -> Result<(), OutputError> {
        self.attempt(|output, body| {
            let has_text = std::mem::take(&mut output.has_unflushed) || !piece.text.is_empty();
            let must_publish = must_replace && matches!(body, Body::Staged { .. });
            if !has_text && !must_publish && piece.rewrite.is_none() {
                return Ok(body);
            }
            let is_known = output.knows_every_byte(&body);
            let body = match &piece.rewrite {
                Some(rewrite) => output.rewrite(body, rewrite.as_ref(), &piece.text)?,
                None => {
                    body.commit(&output.compressor.compress(&piece.text, true)?, &output.target, output.hold.as_ref())?
                }
            };
            if is_known {
                body.seal(output.form);
            }
            Ok(body)
        })
    }

    /// Whether the writer has written or checked all that the file holds.
    fn knows_every_byte(&self, body: &Body) -> bool {
        let is_as_found = || self.found.is_some() && Stamp::of(body.file()) == self.found;
        matches!(body, Body::Staged { .. }) || seal::is_intact(body.file(), self.form) || is_as_found()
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
        let mut text =
            self.compressor.charset.decode(text_of(&body, self.compressor.codec)?).chain(spooled).chain(last_text);
        rewrite.copy(&mut text, &mut |piece, is_last| {
            let bytes = self.compressor.compress(piece, is_last)?;
            (&*copy.file).write_all(&bytes)?;
            self.writeback.note(&copy.file, bytes.len());
            Ok(())
        })?;
        drop(text);
        body.replace_by(copy, &self.target, self.hold.as_ref())
    }
}

fn text_of(body: &Body, codec: Compression) -> io::Result<impl Read + Send> {
    decompress(codec, BufReader::with_capacity(64 * 1024, body.bytes()?))
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;
    use crate::file::held::release_all;
    use crate::file::platform::set_attribute;

    #[rstest::rstest]
    fn a_flush_seals_the_file(
        #[values("out", "out.gz")] name: &str,
        #[values(false, true)] is_held: bool,
        #[values(false, true)] is_new: bool,
    ) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        let can_seal = set_attribute(&File::open(&folder).unwrap(), "user.probe", b"").is_ok();
        if !is_new {
            File::create(&path).unwrap();
        }
        let hold = is_held.then(Hold::default);
        let options =
            FileOptions { hold: hold.clone(), ..FileOptions::new(path.to_str().unwrap(), true, <_>::default()) };
        let mut output = Output::open(&options).unwrap();
        assert!(!output.is_sealed());
        for _ in 0..2 {
            output.flush(&Piece { text: b"x\n".into(), rewrite: None }, false).unwrap();
            if let Some(hold) = &hold {
                release_all(&hold.take().unwrap(), "").unwrap();
            }
        }
        drop(output);
        assert_eq!(Output::open(&options).unwrap().is_sealed(), can_seal);
    }
}
