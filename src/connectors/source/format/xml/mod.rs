//! XML: each record element becomes an object. No DTD is read, so no entity is fetched or expanded.

mod element;
mod events;

use std::collections::HashSet;
use std::io::{Cursor, Read};

use quick_xml::events::Event;

use self::events::{Events, Step};
use super::Job;
use super::record_limit::RecordLimit;
use crate::Charset;
use crate::connectors::source::input::{self, Bytes};
use crate::connectors::source::weight::MAX_VALUES;
use crate::connectors::source::{Problem, SourceError};

const USUAL_NAME: &str = "record";

pub fn read(bytes: Bytes, job: &mut Job<'_>) -> Result<(), SourceError> {
    let (start, bytes) = input::peek(bytes, 200)?;
    let mut text = input::text(bytes, declared_charset(&start)?)?.0;
    let limit = RecordLimit::new(job.options.row_limit());
    // `record` is what a config that names none is written out with, so it is no more than the default.
    let given = job.options.xml.record_element.clone().filter(|name| name != USUAL_NAME);
    let name = match &given {
        Some(name) => name.clone(),
        None => {
            let mut recorded = Recorded { text, bytes: Vec::new() };
            let name = guess_name(Events::new(limit.watch(&mut recorded)))?;
            text = Box::new(Cursor::new(recorded.bytes).chain(recorded.text));
            name
        }
    };
    let is_guess = given.is_none() && name != USUAL_NAME;
    let (mut events, mut others, mut has_records) = (Events::new(limit.watch(text)), Vec::new(), false);
    limit.start_record();
    while let Some(step) = events.next()? {
        limit.start_record();
        let Step::Open(tag) = step else { continue };
        if tag.is_named(&name) && (!is_guess || events.depth == 2) {
            job.push(element::record(tag, &mut events)?, 0)?;
            has_records = true;
        } else if is_guess && events.depth == 2 {
            return Err(unclear(&[name, tag.name]).into());
        } else if events.depth > 1 && others.len() < 10 && !others.contains(&tag.name) {
            others.push(tag.name);
        }
    }
    if !has_records && !others.is_empty() {
        return Err(Problem::NoSuch { kind: "`xml.record_element`", name, known: others }.into());
    }
    Ok(())
}

fn declared_charset(start: &[u8]) -> Result<Charset, Problem> {
    let ascii = start.split(|byte| !byte.is_ascii()).next().unwrap_or_default();
    let mut buffer = Vec::new();
    let Ok(Event::Decl(declaration)) = quick_xml::Reader::from_reader(ascii).read_event_into(&mut buffer) else {
        return Ok(Charset::UTF_8);
    };
    let label = declaration.encoding().and_then(Result::ok).unwrap_or("utf-8".into());
    // A declaration that can be read as ASCII is not in UTF-16, whatever it says.
    Ok(Some(label.parse::<Charset>().map_err(Problem::malformed("XML"))?)
        .filter(|found| !found.is_utf16())
        .unwrap_or_default())
}

/// Reads only as far as it must: to a `record` under the root, a second one anywhere, or a repeated child of the root.
fn guess_name(mut events: Events<impl Read>) -> Result<String, Problem> {
    let (mut children, mut usual) = (HashSet::new(), 0);
    while let Some(step) = events.next()? {
        let Step::Open(tag) = step else { continue };
        usual += usize::from(tag.is_named(USUAL_NAME));
        if tag.is_named(USUAL_NAME) && (events.depth == 2 || usual == 2) {
            return Ok(USUAL_NAME.into());
        }
        if events.depth == 2 && !children.insert(tag.name.clone()) {
            return Ok(tag.name);
        }
        if children.len() > MAX_VALUES {
            break;
        }
    }
    let mut children = Vec::from_iter(children);
    children.sort();
    match children.as_slice() {
        [only] if usual == 0 => Ok(only.clone()),
        [_, _, ..] if usual == 0 => Err(unclear(&children[..children.len().min(10)])),
        _ => Ok(USUAL_NAME.into()),
    }
}

fn unclear(names: &[String]) -> Problem {
    Problem::Config(format!("the root holds {}; set `xml.record_element` to the one for records", names.join(" and ")))
}

/// Keeps what it reads, to be read again.
struct Recorded {
    text: Bytes,
    bytes: Vec<u8>,
}

impl Read for Recorded {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.text.read(buffer).inspect(|count| self.bytes.extend_from_slice(&buffer[..*count]))
    }
}
