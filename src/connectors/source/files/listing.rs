//! Chooses a store's files, and reads them in order.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Cursor, Read};

use super::store::{Object, Store};
use crate::Charset;
use crate::connectors::source::feed::{Feed, decoding};
use crate::connectors::source::format::{self, Body};
use crate::connectors::source::input::{self, Bytes};
use crate::connectors::source::{Format, Problem, ReadOptions, SourceError, signature};

/// A file this large is taken to hold more than white space, even if it is compressed.
pub const MAX_BLANK_BYTES: u64 = 512;

pub type Open<'a> = &'a (dyn Fn(&Object) -> Result<Body, Problem> + Sync);

/// The store's files that have a format, sorted by path.
pub fn readable(
    store: &dyn Store,
    format: Format,
    options: &ReadOptions,
) -> Result<Vec<(Object, Format)>, SourceError> {
    let (mut objects, mut found) = (store.list()?, Vec::new());
    objects.sort_by(|a, b| a.name.cmp(&b.name));
    for object in objects {
        match if format == Format::Auto { Format::of_name(&object.name) } else { Some(format) } {
            Some(format) => found.push((object, format)),
            None if options.strict || object.is_named => {
                return Err(signature::of_unknown_name(&object.name).in_file(object.name));
            }
            None => tracing::warn!("{} is skipped, since its extension names no format", object.name),
        }
    }
    Ok(found)
}

/// Fails if there are no files, or only empty ones. A header with no rows is content: it says that there are none.
pub fn require_content(files: &[(Object, Format)], open: Open<'_>, options: &ReadOptions) -> Result<(), SourceError> {
    for (object, _) in files {
        if options.allow_empty || object.stamp.is_none_or(|stamp| stamp.bytes >= MAX_BLANK_BYTES) {
            return Ok(());
        }
        let mut start = Vec::new();
        let read = open(object).and_then(|body| Ok(body.into_bytes().take(MAX_BLANK_BYTES).read_to_end(&mut start)?));
        read.map_err(|problem| problem.in_file(&object.name))?;
        if !is_blank(&start, &object.name, options) {
            return Ok(());
        }
    }
    Err(match files {
        [] => Problem::NothingToRead("no file matches").into(),
        [(only, _)] => Problem::Empty("the file is empty").in_file(&only.name),
        _ => Problem::Empty("every file is empty").into(),
    })
}

/// The same for an input that is one pipe, whose emptiness shows only when it is read. A command that fails before its
/// first byte leaves its pipe empty.
pub fn require_content_of_pipe(pipe: Bytes, name: &str, options: &ReadOptions) -> Result<Bytes, Problem> {
    if options.allow_empty {
        return Ok(pipe);
    }
    // It waits for no more than it must, since the rest may be slow to come.
    let (mut pipe, mut start) = (BufReader::new(pipe), Vec::new());
    while is_blank(&start, name, options) {
        let count = match pipe.fill_buf()? {
            [] => return Err(Problem::Empty("it is empty")),
            bytes => bytes.len(),
        };
        start.extend_from_slice(pipe.buffer());
        pipe.consume(count);
    }
    Ok(Box::new(Cursor::new(start).chain(pipe)))
}

/// Whether a file that starts with `start` has no bytes, or only a byte order mark and white space.
pub fn is_blank(start: &[u8], name: &str, options: &ReadOptions) -> bool {
    let text = || {
        let bytes = input::decompressed(Box::new(Cursor::new(start.to_vec())), name, options.compression)?;
        let mut text = Vec::new();
        input::text(bytes, Charset::UTF_8)?.0.take(MAX_BLANK_BYTES).read_to_end(&mut text).map(|_| text)
    };
    let is_short = |bytes: &[u8]| (bytes.len() as u64) < MAX_BLANK_BYTES;
    start.is_empty() || is_short(start) && text().is_ok_and(|text| is_short(&text) && text.trim_ascii().is_empty())
}

/// Reads `files` in order, while later ones are being opened.
pub fn read_all(
    files: &[(Object, Format)],
    open: Open<'_>,
    options: &ReadOptions,
    feed: &dyn Feed,
) -> Result<(), SourceError> {
    std::thread::scope(|scope| {
        let (mut unopened, mut opening) = (files.iter().skip(1), VecDeque::new());
        for (object, format) in files {
            let early = opening.pop_front();
            let more = unopened.by_ref().take(options.concurrency - opening.len());
            let more: Vec<_> = more.map(|(later, _)| scope.spawn(|| open(later))).collect();
            opening.extend(more);
            decoding(&object.name, || {
                let body = match early {
                    Some(thread) => thread.join().unwrap_or(Err(Problem::Abandoned))?,
                    None => open(object)?,
                };
                format::read(body, &object.name, *format, options, feed)
            })?;
        }
        Ok(())
    })
}
