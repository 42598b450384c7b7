//! What an adapter declares of the way its sink writes a table.

use globset::{Glob, GlobSet};
use serde::Deserialize;

use super::csv::{Quoting, Sheet};
use super::output::{Output, PartOrder};
use super::renaming::Renaming;

/// How a sink says that it spells things. With none, CRLF, extra quotes, `True` and `1.0` are
/// still read as dialect.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Dialect {
    /// Stands in place of the comma.
    delimiter: Option<Delimiter>,
    quote: Option<Mark>,
    escape: Option<Mark>,
    escape_unquoted: bool,
    pub(super) line_ending: Option<LineEnding>,
    /// True, then false.
    pub(super) booleans: Option<[String; 2]>,
    pub(crate) null: Option<String>,
    pub(super) nested: Nested,
    /// Between the keys of a flattened name. The default is `.`.
    pub(super) separator: Option<String>,
    /// If given, arrays are flattened too, and count from here.
    pub(super) first_index: Option<usize>,
    pub(super) rename: Renaming,
    // An adapter file gives the next two beside its `dialect`.
    #[serde(skip)]
    extra_columns: GlobSet,
    /// `None` for a sink that writes one file, at the path that it is given.
    #[serde(skip)]
    pub(crate) output: Option<Output>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
struct Delimiter(String);

/// A quote or an escape.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(try_from = "String")]
struct Mark(u8);

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LineEnding {
    Lf,
    Crlf,
    Cr,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum Nested {
    #[default]
    Json,
    Flatten,
}

impl Dialect {
    /// Declares the columns that the sink adds of its own, as globs such as `_load_*`.
    pub fn with_extra_columns(self, globs: impl IntoIterator<Item: AsRef<str>>) -> Result<Self, globset::Error> {
        let globs: Vec<Glob> = globs.into_iter().map(|glob| Glob::new(glob.as_ref())).collect::<Result<_, _>>()?;
        Ok(Self { extra_columns: GlobSet::new(globs)?, ..self })
    }

    #[doc(hidden)]
    pub fn with_output(self, output: Option<Output>) -> Self {
        Self { output, ..self }
    }

    pub(crate) fn takes_parts_in_any_order(&self, parts: usize) -> bool {
        parts > 1 && self.output.as_ref().is_some_and(|output| output.order == PartOrder::Any)
    }

    pub(crate) fn flattens(&self) -> bool {
        self.nested == Nested::Flatten
    }

    /// `true` or `false` for any spelling of them that the judge takes, and any other text as it is.
    pub(crate) fn boolean_word<'a>(&self, text: &'a str) -> &'a str {
        let is_declared = |index: usize| self.booleans.as_ref().is_some_and(|words| words[index] == text);
        let mut words = ["true", "false"].into_iter().enumerate();
        words
            .find(|(index, word)| word.eq_ignore_ascii_case(text) || is_declared(*index))
            .map_or(text, |(_, word)| word)
    }

    pub(crate) fn renames(&self) -> bool {
        self.rename.is_declared()
    }

    pub(crate) fn column_name(&self, key: &[u8]) -> Vec<u8> {
        self.rename.apply(key)
    }

    /// Whether the sink, configured with `delimiter`, separates and quotes cells as the rules say.
    pub(crate) fn has_standard_syntax(&self, delimiter: &[u8]) -> bool {
        let sheet = self.sheet(b"", delimiter, true);
        sheet.delimiter == delimiter && sheet.quoting == Quoting::STANDARD
    }

    pub(crate) fn has_extra_columns(&self) -> bool {
        !self.extra_columns.is_empty()
    }

    /// Whether the sink may add a column of this name. A record's field of that name is still compared.
    pub(crate) fn is_extra_column(&self, name: &[u8]) -> bool {
        self.extra_columns.is_match(&*String::from_utf8_lossy(name))
    }

    /// How to read what the sink wrote when it was configured with `delimiter`.
    pub(crate) fn sheet<'a>(&'a self, text: &'a [u8], delimiter: &'a [u8], has_header: bool) -> Sheet<'a> {
        let delimiter = match &self.delimiter {
            Some(Delimiter(own)) if delimiter == b"," => own.as_bytes(),
            _ => delimiter,
        };
        Sheet { text, delimiter, quoting: self.quoting(), has_header }
    }

    fn quoting(&self) -> Quoting {
        let quote = self.quote.map_or(b'"', |Mark(quote)| quote);
        // A quote that escapes itself is the usual doubling.
        let escape = self.escape.map(|Mark(escape)| escape).filter(|escape| *escape != quote);
        Quoting { quote, escape, escapes_unquoted: self.escape_unquoted }
    }

    /// Why no reader could follow these settings together.
    pub(crate) fn contradiction(&self) -> Option<&'static str> {
        let Sheet { delimiter, quoting, .. } = self.sheet(b"", b",", true);
        if delimiter.contains(&quoting.quote) || quoting.escape.is_some_and(|escape| delimiter.contains(&escape)) {
            return Some("the delimiter must differ from the quote and from the escape");
        }
        if quoting.escapes_unquoted && quoting.escape.is_none() {
            return Some("`escape_unquoted` needs an `escape` other than the quote");
        }
        None
    }
}

impl TryFrom<String> for Delimiter {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        if text.is_empty() || text.contains(['\r', '\n']) {
            return Err("a delimiter is one or more characters, with no line break");
        }
        Ok(Self(if text == r"\t" || text.eq_ignore_ascii_case("tab") { "\t".to_owned() } else { text }))
    }
}

impl TryFrom<String> for Mark {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        match text.as_bytes() {
            [byte] if byte.is_ascii_graphic() => Ok(Self(*byte)),
            _ => Err(r#"a quote or an escape is one visible ASCII character; a backslash is "\\" or '\' in YAML"#),
        }
    }
}

impl LineEnding {
    pub fn bytes(self) -> &'static [u8] {
        match self {
            Self::Lf => b"\n",
            Self::Crlf => b"\r\n",
            Self::Cr => b"\r",
        }
    }
}
