//! Scenarios: the model, and its loading from YAML.

mod config;
mod confine;
mod features;
mod files;
mod lint;
mod plan;
mod rules;
mod server;
mod source_config;
mod spec;
mod syntax;
mod text;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

pub use self::config::Config;
pub use self::features::{Feature, Features};
pub use self::files::Changes;
pub use self::lint::lint;
pub use self::rules::{Origin, Rule, Strength};
pub use self::server::{Break, HttpAnswer, KnownAs, SftpServer};
pub use self::spec::{Outline, Source, Spec};
use crate::suite::members::Codec;
use crate::suite::observation::{Entry, Files};

/// A scenario with its text generated, its loops unrolled and every run opened by a step.
#[derive(Clone, Debug)]
pub struct Scenario {
    pub id: String,
    pub title: String,
    pub rules: Vec<String>,
    pub features: Features,
    pub existing: Files,
    pub steps: Vec<Step>,
    pub expect: Expectations,
    pub warnings: Vec<WantedWarning>,
    pub no_other_files: bool,
    pub pins_column_order: bool,
    pub http: Vec<HttpAnswer>,
    pub sftp: SftpServer,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub action: Action,
    /// 0, or 1 for the second process.
    pub writer: usize,
    /// The call must fail.
    pub error: Option<Mentions>,
    pub kill_during: bool,
}

/// Records as JSON text, each on one line.
pub type Batch = Vec<String>;

#[derive(Clone, Debug)]
pub enum Action {
    Open(Run),
    Write(Batch),
    WriteConcurrently(Vec<Batch>),
    Read(Read),
    Run,
    Flush,
    Checkpoint,
    Close,
    Abort,
    Kill,
    Check(Expectations),
    Put(Changes),
    /// Sets files' modification times, in seconds since 1970.
    Touch(BTreeMap<String, u32>),
}

/// Pages taken from a source.
#[derive(Clone, Debug)]
pub struct Read {
    /// `None` where no records are right.
    pub records: Option<Batch>,
    /// How many records each page that has any must hold.
    pub pages: Option<Vec<usize>>,
    pub until: Until,
    pub is_judged: bool,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Until {
    End,
    /// The first bookmark after the due records, which is stored.
    Bookmark,
    /// The first bookmark, which is lost with its records, as if the sink had failed.
    Loss,
}

#[derive(Clone, Debug)]
pub struct Run {
    pub config: Config,
    pub must_refuse: Option<Mentions>,
    pub may_refuse: Option<Mentions>,
    pub file_limit: Option<FileLimit>,
}

#[derive(Clone, Copy, Debug)]
pub struct FileLimit {
    pub bytes: u64,
    pub then: AtLimit,
}

/// What follows the first failure of a run under a file limit.
#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, JsonSchema, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum AtLimit {
    #[default]
    Abort,
    Continue,
    Kill,
}

/// Texts that an error must hold.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Mentions {
    #[serde(default)]
    pub mentions: Vec<String>,
    /// Texts that it must not hold, such as secrets.
    #[serde(default)]
    pub hides: Vec<String>,
}

/// Exactly `times` warnings hold all these texts.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WantedWarning {
    #[serde(default)]
    pub mentions: Vec<String>,
    #[serde(default = "once")]
    pub times: usize,
}

fn once() -> usize {
    1
}

pub type Expectations = BTreeMap<String, Expected>;

#[derive(Clone, Debug)]
pub enum Expected {
    Absent,
    Text {
        codec: Codec,
        members: Vec<Vec<u8>>,
        any_members: bool,
        mode: Option<u32>,
    },
    Symlink(String),
    Folder,
    Unchanged(Entry),
    OneOf(Vec<Expected>),
    Acknowledged,
    JsonLines(Vec<String>),
    /// The files that match the name as a glob, in order.
    Parts(Vec<Expected>),
}

impl Scenario {
    pub fn runs(&self) -> impl DoubleEndedIterator<Item = &Run> {
        self.steps.iter().filter_map(|step| if let Action::Open(run) = &step.action { Some(run) } else { None })
    }

    pub fn is_about_sink(&self) -> bool {
        self.runs().all(|run| run.config.is_sink())
    }

    /// Whether it asks of its SFTP server what a real one will not do, or logs in with a password.
    pub fn needs_built_in_sftp(&self) -> bool {
        let SftpServer { changes_key, stalls_listing, locks_key, max_read, known_as, .. } = self.sftp;
        // A real server has other host keys to fall back on.
        let revokes = known_as == Some(KnownAs::Revoked);
        revokes
            || changes_key
            || stalls_listing
            || locks_key
            || max_read.is_some()
            || self.runs().any(|run| run.config.0.contains_key("password"))
    }

    pub fn records(&self) -> impl Iterator<Item = &str> {
        self.steps.iter().flat_map(|step| step.action.batches()).flatten().map(String::as_str)
    }
}

impl Step {
    pub fn kills(&self) -> bool {
        self.kill_during || matches!(self.action, Action::Kill)
    }

    pub fn ends_run(&self) -> bool {
        self.kills() || matches!(self.action, Action::Close | Action::Abort)
    }
}

impl Action {
    pub fn batches(&self) -> &[Batch] {
        match self {
            Self::Write(batch) => std::slice::from_ref(batch),
            Self::WriteConcurrently(batches) => batches,
            _ => &[],
        }
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Open(_) => "open",
            Self::Write(_) => "write",
            Self::WriteConcurrently(_) => "write_concurrently",
            Self::Read(Read { until: Until::End, .. }) => "read",
            Self::Read(Read { until: Until::Bookmark, .. }) => "read_some",
            Self::Read(Read { until: Until::Loss, .. }) => "read_and_lose",
            Self::Run => "run",
            Self::Flush => "flush",
            Self::Checkpoint => "checkpoint",
            Self::Close => "close",
            Self::Abort => "abort",
            Self::Kill => "kill",
            Self::Check(_) => "check",
            Self::Put(_) => "put",
            Self::Touch(_) => "touch",
        }
    }
}

/// The JSON Schema of a scenario file.
pub fn schema() -> String {
    format!("{:#}\n", schemars::schema_for!(syntax::ScenarioFile).to_value())
}
