//! Which elements are records, judged from the top of the document.

use std::io::Read;

use super::events::{Events, Step, Tag};
use crate::connectors::source::Problem;

pub const USUAL_NAME: &str = "record";
const TOP_BYTES: u64 = 1 << 20;

pub enum Layout {
    /// Those that `xml.record_element` names, at any depth.
    Named(String),
    /// Those named `record`, at any depth.
    Usual,
    /// Those at the end of this path, which starts below the root.
    Path(Vec<String>),
}

impl Layout {
    pub fn new(given: Option<&str>, top: Events<impl Read>) -> Result<Self, Problem> {
        match given {
            None => Node::root(top)?.layout(),
            // A config that names none is written out with `record`, so it binds only where the document has one.
            Some(USUAL_NAME) => {
                let root = Node::root(top)?;
                let found = if root.has(&|node| node.tag.is_named(USUAL_NAME)) { None } else { root.layout().ok() };
                Ok(found.unwrap_or(Self::Named(USUAL_NAME.into())))
            }
            Some(name) => Ok(Self::Named(name.into())),
        }
    }
}

/// The outline of an element.
struct Node {
    tag: Tag,
    has_text: bool,
    /// Without those that are empty, unless all are.
    children: Vec<Node>,
}

impl Node {
    fn root(mut events: Events<impl Read>) -> Result<Self, Problem> {
        loop {
            match events.next()? {
                Some(Step::Open(tag)) => return Self::read(tag, &mut events),
                Some(_) => {}
                None => return Err(Problem::malformed("XML")("it has no element")),
            }
        }
    }

    fn read(tag: Tag, events: &mut Events<impl Read>) -> Result<Self, Problem> {
        let is_root = events.depth == 1;
        let mut node = Self { tag, has_text: false, children: Vec::new() };
        while events.position() < TOP_BYTES {
            match events.next()? {
                Some(Step::Text(text)) => node.has_text |= !text.trim_ascii().is_empty(),
                Some(Step::Open(tag)) => {
                    let repeats =
                        node.children.last().is_some_and(|last| tag.is_named(&last.tag.name) && !last.is_empty());
                    // That settles it, as it does for most documents.
                    if is_root && (repeats || tag.is_named_in_any_case(USUAL_NAME)) {
                        node.children.push(Self { tag, has_text: true, children: Vec::new() });
                        break;
                    }
                    node.children.push(Self::read(tag, events)?);
                }
                Some(Step::Close) | None => break,
            }
        }
        if !node.children.iter().all(Self::is_empty) {
            node.children.retain(|child| !child.is_empty());
        }
        Ok(node)
    }

    fn layout(&self) -> Result<Layout, Problem> {
        let has_usual_child = self.children.iter().any(|child| child.tag.is_named_in_any_case(USUAL_NAME));
        if self.tag.is_named(USUAL_NAME) || has_usual_child || self.children.is_empty() {
            return Ok(Layout::Usual);
        }
        // Several groups of `record` that have attributes are records themselves.
        let is_group =
            |child: &Self| child.holds_only_usual() && (child.tag.attributes.is_empty() || self.is_lone(child));
        if self.children.iter().any(is_group) {
            return Ok(Layout::Usual);
        }
        let (mut parent, mut path) = (self, Vec::new());
        loop {
            let child = parent.only_kind().ok_or_else(|| parent.unclear())?;
            path.push(child.tag.name.clone());
            if parent.children.len() > 1 || parent.is_plural_of(child) {
                return Ok(Layout::Path(path));
            }
            // A wrapper with no records in it.
            if child.is_empty() {
                return Ok(Layout::Usual);
            }
            if !child.is_wrapper() {
                // A lone element may be the one record, or hold the records beside other things.
                return match child.repeated_structure() {
                    Some(inner) => Err(Problem::UnclearElements(vec![child.tag.name.clone(), inner.into()])),
                    None => Ok(Layout::Path(path)),
                };
            }
            parent = child;
        }
    }

    fn is_wrapper(&self) -> bool {
        let Some(child) = self.only_kind().filter(|_| !self.has_text) else { return false };
        // Attributes make it a record, unless it is named after what it holds, as in <rows count="2">.
        let is_named_after = self.tag.name.to_lowercase().starts_with(&child.tag.name.to_lowercase());
        self.is_plural_of(child) || child.has_structure() && (self.tag.attributes.is_empty() || is_named_after)
    }

    fn holds_only_usual(&self) -> bool {
        match self.only_kind() {
            Some(child) if child.tag.is_named_in_any_case(USUAL_NAME) => child.has_structure() && !self.has_text,
            Some(child) => self.children.len() == 1 && child.holds_only_usual(),
            None => false,
        }
    }

    /// The first child, if all have its name.
    fn only_kind(&self) -> Option<&Self> {
        let first = self.children.first()?;
        self.children.iter().all(|child| child.tag.is_named_in_any_case(&first.tag.name)).then_some(first)
    }

    /// The name of elements with structure that stand side by side, at any depth.
    fn repeated_structure(&self) -> Option<&str> {
        let pair =
            self.children.windows(2).find(|pair| pair[0].tag.name == pair[1].tag.name && pair[0].has_structure());
        pair.map(|pair| pair[0].tag.name.as_str()).or_else(|| self.children.iter().find_map(Self::repeated_structure))
    }

    fn is_lone(&self, child: &Self) -> bool {
        self.children.iter().filter(|other| other.tag.name == child.tag.name).nth(1).is_none()
    }

    fn is_plural_of(&self, child: &Self) -> bool {
        self.tag.is_named_in_any_case(&format!("{}s", child.tag.name))
    }

    fn has(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.children.iter().any(|child| child.has(test))
    }

    fn has_structure(&self) -> bool {
        !self.children.is_empty() || !self.tag.attributes.is_empty()
    }

    fn is_empty(&self) -> bool {
        !self.has_text && !self.has_structure()
    }

    fn unclear(&self) -> Problem {
        let mut names = Vec::new();
        for name in self.repeated_structure().into_iter().chain(self.children.iter().map(|child| &*child.tag.name)) {
            if names.len() < 10 && !names.iter().any(|known| known == name) {
                names.push(name.to_owned());
            }
        }
        Problem::UnclearElements(names)
    }
}
