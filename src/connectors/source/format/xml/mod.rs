//! XML: each record element becomes an object. No DTD is read, so no entity is fetched or expanded.

mod element;
mod events;
mod layout;
mod records;

use std::io::{self, Cursor, Read};

use quick_xml::events::Event;

use self::events::Events;
use self::layout::Layout;
use super::job::Job;
use super::record_limit::RecordLimit;
use crate::Charset;
use crate::connectors::source::Problem;
use crate::connectors::source::input::{self, Bytes};

pub fn read(bytes: Bytes, job: &mut Job<'_>) -> Result<(), Problem> {
    let (start, bytes) = input::peek(bytes, 200)?;
    let text = WithoutNul(input::text_of_records(bytes, declared_charset(&start)?)?.0);
    let limit = RecordLimit::new(job.options.row_limit());
    let mut top = Recorded { text, bytes: Vec::new() };
    let layout = Layout::new(job.options.xml.record_element.as_deref(), Events::new(limit.watch(&mut top)))?;
    limit.start_record();
    records::read(Events::new(limit.watch(Cursor::new(top.bytes).chain(top.text))), &layout, &limit, job)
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

/// The parser would take NULs for text.
struct WithoutNul(Bytes);

impl Read for WithoutNul {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        if memchr::memchr(0, &buffer[..count]).is_some() {
            Err(io::Error::other(Problem::Nul("XML")))
        } else {
            Ok(count)
        }
    }
}

/// Keeps what it reads, to be read again.
struct Recorded {
    text: WithoutNul,
    bytes: Vec<u8>,
}

impl Read for Recorded {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.text.read(buffer).inspect(|count| self.bytes.extend_from_slice(&buffer[..*count]))
    }
}
