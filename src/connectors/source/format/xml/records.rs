//! Goes through a document for its records, and accounts for all that stands outside them.

use std::io::Read;

use serde_json::Value;

use super::element;
use super::events::{Events, Step, Tag};
use super::layout::{Layout, USUAL_NAME};
use crate::connectors::source::Problem;
use crate::connectors::source::format::job::Job;
use crate::connectors::source::format::record_limit::RecordLimit;

/// The most names that a message lists.
const MAX_NAMES: usize = 10;

pub fn read(
    mut events: Events<impl Read>,
    layout: &Layout,
    limit: &RecordLimit,
    job: &mut Job<'_>,
) -> Result<(), Problem> {
    let mut walk = Walk { layout, open: Vec::new(), has_records: false, others: Vec::new(), passed_over: Vec::new() };
    while let Some(step) = events.next()? {
        limit.start_record();
        match step {
            Step::Open(tag) if walk.is_record(&tag) => job.push(walk.record(tag, &mut events)?, 0)?,
            Step::Open(tag) => walk.enter(tag)?,
            Step::Text(text) if !text.trim_ascii().is_empty() => walk.note_text()?,
            Step::Text(_) => {}
            Step::Close => walk.leave()?,
        }
    }
    let is_named = matches!(layout, Layout::Named(_));
    if !walk.has_records && !walk.others.is_empty() && (is_named || !walk.passed_over.is_empty()) {
        return Err(Problem::NoSuch { kind: "`xml.record_element`", name: walk.name().into(), known: walk.others });
    }
    if !walk.passed_over.is_empty() && !is_named {
        let (file, name, others) = (job.name, walk.name(), walk.passed_over.join(", "));
        tracing::warn!("{file}: the records are the elements named {name}, so what is in {others} is not read");
    }
    Ok(())
}

struct Walk<'a> {
    layout: &'a Layout,
    /// The elements around this place, from the root down.
    open: Vec<Outer>,
    has_records: bool,
    /// The names below the root that are not the records'.
    others: Vec<String>,
    /// The names of those that have text or attributes.
    passed_over: Vec<String>,
}

/// An element that is no record.
struct Outer {
    name: String,
    /// Whether the layout's path leads through it.
    is_on_path: bool,
    /// At any depth, as is the next.
    has_record: bool,
    has_text: bool,
}

impl Walk<'_> {
    fn name(&self) -> &str {
        match self.layout {
            Layout::Named(name) => name,
            Layout::Usual => USUAL_NAME,
            Layout::Path(path) => &path[path.len() - 1],
        }
    }

    fn is_record(&self, tag: &Tag) -> bool {
        match (self.layout, self.open.last()) {
            (Layout::Path(path), _) => self.open.len() == path.len() && self.is_on_path(tag),
            (_, None) => tag.is_named(self.name()),
            _ => tag.is_named_in_any_case(self.name()),
        }
    }

    fn is_on_path(&self, tag: &Tag) -> bool {
        let (Layout::Path(path), Some(parent)) = (self.layout, self.open.last()) else { return true };
        parent.is_on_path && path.get(self.open.len() - 1).is_some_and(|name| tag.is_named_in_any_case(name))
    }

    fn record(&mut self, tag: Tag, events: &mut Events<impl Read>) -> Result<Value, Problem> {
        let other_case = if tag.is_named(self.name()) { None } else { Some(tag.name.clone()) };
        let record = element::record(tag, events)?;
        // As in <Item><item/><item/></Item>, where the other case is a wrapper's.
        if let Some(name) = other_case
            && record.get(self.name()).is_some_and(|inner| !inner.is_string())
        {
            return Err(self.unclear(name));
        }
        self.has_records = true;
        if let Some(parent) = self.open.last_mut() {
            parent.has_record = true;
        }
        Ok(record)
    }

    fn enter(&mut self, tag: Tag) -> Result<(), Problem> {
        let is_on_path = self.is_on_path(&tag);
        if let Some(parent) = self.open.last() {
            // A wrapper that comes again was a record after all.
            let is_second_wrapper = is_on_path && parent.has_record && matches!(self.layout, Layout::Path(_));
            if is_second_wrapper || !is_on_path && !tag.attributes.is_empty() {
                return Err(self.unclear(tag.name));
            }
            add_name(&mut self.others, &tag.name);
            if !tag.attributes.is_empty() {
                add_name(&mut self.passed_over, &tag.name);
            }
        }
        self.open.push(Outer { name: tag.name, is_on_path, has_record: false, has_text: false });
        Ok(())
    }

    fn note_text(&mut self) -> Result<(), Problem> {
        if let Some(stranger) = self.open.iter().find(|outer| !outer.is_on_path) {
            return Err(self.unclear(stranger.name.clone()));
        }
        if let Some(outermost) = self.open.get(1).or(self.open.first()) {
            add_name(&mut self.passed_over, &outermost.name);
        }
        if let Some(innermost) = self.open.last_mut() {
            innermost.has_text = true;
        }
        Ok(())
    }

    fn leave(&mut self) -> Result<(), Problem> {
        let (Some(closed), Some(parent)) = (self.open.pop(), self.open.last_mut()) else { return Ok(()) };
        // There `record` may be only a field, beside others.
        if closed.has_record && closed.has_text && matches!(self.layout, Layout::Usual) {
            return Err(self.unclear(closed.name));
        }
        parent.has_record |= closed.has_record;
        parent.has_text |= closed.has_text;
        Ok(())
    }

    fn unclear(&self, other: String) -> Problem {
        Problem::UnclearElements(vec![self.name().into(), other])
    }
}

fn add_name(names: &mut Vec<String>, name: &str) {
    if names.len() < MAX_NAMES && !names.iter().any(|known| known == name) {
        names.push(name.into());
    }
}
