//! A scenario, ready to play.

use std::borrow::Cow;
use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::config::Config;
use super::features::{Feature, Features};
use super::hazards::Hazards;
use super::role::Role;
use super::server::{HttpAnswer, KnownAs, SftpServer};
use crate::common::json;
use crate::suite::members::Codec;
use crate::suite::observation::{Entry, Files};

/// These strings in a record stand for the word that the sink declares for null: as text, and as a number.
const NULL_AS_TEXT: &str = "\"{declared_null}\"";
const NULL_AS_NUMBER: &str = "\"{declared_null_number}\"";

/// A scenario with its text generated, its loops unrolled and every run opened by a step.
#[derive(Clone, Debug)]
pub struct Scenario {
    pub id: String,
    pub title: String,
    pub rules: Vec<String>,
    pub role: Role,
    /// What an adapter must declare to be given this scenario.
    pub features: Features,
    /// Some number in the records fits neither a 64-bit integer nor a double.
    pub has_long_numbers: bool,
    pub existing: Files,
    pub steps: Vec<Step>,
    pub expect: Expectations,
    pub warnings: Vec<WantedWarning>,
    pub no_other_files: bool,
    pub pins_column_order: bool,
    pub exact_bytes: bool,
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

/// Files by name. `None` deletes.
pub type Changes = BTreeMap<String, Option<Entry>>;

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
    /// Gives files new names, by their old ones.
    Move(BTreeMap<String, String>),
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
    /// Any call may fail. The steps go on, and the files must then hold what the replies promised.
    pub may_fail: bool,
    pub file_limit: Option<FileLimit>,
    pub hazards: Hazards,
}

impl Run {
    /// A run that meets no fault and has to succeed.
    pub fn plain(config: Config) -> Self {
        Self {
            config,
            must_refuse: None,
            may_refuse: None,
            may_fail: false,
            file_limit: None,
            hazards: Hazards::default(),
        }
    }

    /// Whether the scenario makes its I/O fail, so that an error is no fault of the sink.
    pub fn meets_io_errors(&self) -> bool {
        self.file_limit.is_some() || !self.hazards.fail_each.is_empty()
    }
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

    /// The scenario for a sink that declares these features and this word for null.
    pub fn for_sink(&self, features: &Features, null: Option<&str>) -> Cow<'_, Self> {
        let mut scenario = Cow::Borrowed(self);
        // Every record goes to every sink. One that makes no claim about long numbers may refuse them.
        if self.has_long_numbers && !features.contains(&Feature::ExactNumbers) {
            for step in &mut scenario.to_mut().steps {
                if let Action::Open(run) = &mut step.action {
                    run.may_fail = true;
                }
            }
        }
        if self.records().any(|record| record.contains(NULL_AS_TEXT) || record.contains(NULL_AS_NUMBER)) {
            let word = null.unwrap_or("NULL");
            let number = if json::is_number(word) { word } else { "0" };
            for step in &mut scenario.to_mut().steps {
                let Action::Write(batch) = &mut step.action else { continue };
                for record in batch {
                    *record = record.replace(NULL_AS_NUMBER, number).replace(NULL_AS_TEXT, &json::quoted(word));
                }
            }
        }
        scenario
    }

    /// Whether a sound sink's files may differ from one play to the next.
    pub fn depends_on_timing(&self) -> bool {
        self.steps.iter().any(|step| step.is_race() || matches!(step.action, Action::WriteConcurrently(_)))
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
    /// Whether its outcome depends on who is quicker, the sink or the runner, or on the moment of a kill.
    pub fn is_race(&self) -> bool {
        self.kill_during || matches!(self.action, Action::Checkpoint)
    }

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
            Self::Move(_) => "move",
            Self::Touch(_) => "touch",
        }
    }
}
