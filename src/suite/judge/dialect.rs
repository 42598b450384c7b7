use serde::Deserialize;

/// How a sink says that it spells things. With none, CRLF, extra quotes, `True` and `1.0` are
/// still read as dialect.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Dialect {
    pub(super) line_ending: Option<LineEnding>,
    /// True, then false.
    pub(super) booleans: Option<[String; 2]>,
    pub(crate) null: Option<String>,
    pub(super) nested: Nested,
    /// Between the keys of a flattened name. The default is `.`.
    pub(super) separator: Option<String>,
    /// If given, arrays are flattened too, and count from here.
    pub(super) first_index: Option<usize>,
}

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

impl LineEnding {
    pub fn bytes(self) -> &'static [u8] {
        match self {
            Self::Lf => b"\n",
            Self::Crlf => b"\r\n",
            Self::Cr => b"\r",
        }
    }
}
