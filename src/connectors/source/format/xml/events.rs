//! quick-xml's events, cut down to elements and text, and checked for what it lets pass.

use std::fmt::Display;
use std::io::{BufReader, Read};

use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::common::limits::MAX_NESTING;
use crate::connectors::source::Problem;
use crate::connectors::source::weight::MAX_VALUES;

pub struct Events<R> {
    reader: Reader<BufReader<R>>,
    buffer: Vec<u8>,
    /// How many elements are open.
    pub depth: usize,
    has_root: bool,
}

pub enum Step {
    Open(Tag),
    Text(String),
    Close,
}

pub struct Tag {
    pub name: String,
    /// Without the declarations of namespaces.
    pub attributes: Vec<(String, String)>,
}

impl Tag {
    /// With or without its prefix.
    pub fn is_named(&self, name: &str) -> bool {
        self.name == name || self.name.split_once(':').is_some_and(|(_, local)| local == name)
    }

    pub fn is_named_in_any_case(&self, name: &str) -> bool {
        let local = self.name.split_once(':').map_or("", |(_, local)| local);
        self.name.eq_ignore_ascii_case(name) || local.eq_ignore_ascii_case(name)
    }

    fn new(start: &BytesStart<'_>) -> Result<Self, quick_xml::Error> {
        let mut attributes = Vec::new();
        // One more is enough for the record to be refused.
        for attribute in start.attributes().take(MAX_VALUES + 1) {
            let attribute = attribute?;
            if attribute.key.as_namespace_binding().is_none() {
                let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
                attributes.push((format!("@{}", attribute.key.0), value.into_owned()));
            }
        }
        Ok(Self { name: start.name().0.to_owned(), attributes })
    }
}

impl<R: Read> Events<R> {
    pub fn new(text: R) -> Self {
        let mut reader = Reader::from_reader(BufReader::with_capacity(64 << 10, text));
        reader.config_mut().expand_empty_elements = true;
        Self { reader, buffer: Vec::new(), depth: 0, has_root: false }
    }

    /// How many bytes have been parsed.
    pub fn position(&self) -> u64 {
        self.reader.buffer_position()
    }

    pub fn next(&mut self) -> Result<Option<Step>, Problem> {
        loop {
            self.buffer.clear();
            let at = self.reader.buffer_position();
            let malformed = |cause: &dyn Display| Problem::malformed("XML")(format!("{cause}, near byte {at}"));
            let event = self.reader.read_event_into(&mut self.buffer).map_err(|error| match error {
                quick_xml::Error::Io(error) => {
                    std::sync::Arc::try_unwrap(error).map_or_else(|error| malformed(&error), Problem::from)
                }
                quick_xml::Error::Encoding(_) => Problem::NotUtf8("XML that declares no other encoding"),
                error => malformed(&error),
            });
            return Ok(Some(match event? {
                Event::Start(_) if self.depth == MAX_NESTING => return Err(Problem::TooDeep),
                Event::Start(start) => {
                    (self.depth, self.has_root) = (self.depth + 1, true);
                    Step::Open(Tag::new(&start).map_err(|error| malformed(&error))?)
                }
                Event::End(_) => {
                    self.depth -= 1;
                    Step::Close
                }
                Event::Text(text) if self.depth == 0 && !text.trim_ascii().is_empty() => {
                    return Err(malformed(&"text stands outside the root element"));
                }
                Event::Text(text) => Step::Text(text.xml10_content().into_owned()),
                Event::CData(text) => Step::Text(text.xml10_content().into_owned()),
                Event::GeneralRef(name) => {
                    let character = name.resolve_char_ref().map_err(|error| malformed(&error))?;
                    let text = character.map(String::from).or(resolve_predefined_entity(&name).map(String::from));
                    Step::Text(text.ok_or_else(|| malformed(&format_args!("the entity &{}; is not expanded", &*name)))?)
                }
                Event::Eof if self.depth > 0 || !self.has_root => return Err(malformed(&"it is cut off")),
                Event::Eof => return Ok(None),
                _ => continue,
            }));
        }
    }
}
