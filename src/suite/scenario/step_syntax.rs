//! A step as it is written. The comments here become the JSON Schema's descriptions.

use std::collections::BTreeMap;
use std::fmt;

use schemars::JsonSchema;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::forms::{Failure, FileForms, FilesSchema, Short, Text};
use super::hazards::{AfterError, CallKind, FileSystem};
use super::model::AtLimit;

pub type StepForm = Short<Word, Box<LongStep>>;

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Word {
    Flush,
    Close,
    Abort,
    Kill,
    Checkpoint,
    /// Read a source to its end, where no records would be right.
    Read,
    /// Read a source to its end, without judging its records.
    TryRead,
    /// Take a source's pages up to its first bookmark, and store neither.
    ReadAndLose,
    /// Run a pipeline.
    Run,
}

/// A step as a mapping: one key that says what to do, and any that say how.
#[derive(Debug, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct LongStep {
    #[schemars(flatten)]
    pub verb: Verb,
    #[schemars(flatten)]
    pub options: StepOptions,
}

#[derive(Debug, JsonSchema)]
#[schemars(rename_all = "snake_case")]
pub enum Verb {
    /// A bare step, when it needs more keys.
    Do(Word),
    /// One batch of records.
    Write(#[schemars(with = "Vec<Value>")] Vec<Box<RawValue>>),
    /// One batch as raw JSON values, one after another.
    WriteJson(Text),
    WriteConcurrently(Concurrent),
    /// Read a source to its end. These records are due.
    Read(#[schemars(with = "Vec<Value>")] Vec<Box<RawValue>>),
    /// The same, with the records as raw JSON values.
    ReadJson(Text),
    /// Read these records, up to the bookmark that follows them, and store it for the next run.
    ReadSome(#[schemars(with = "Vec<Value>")] Vec<Box<RawValue>>),
    /// Compare files now.
    Check(#[schemars(with = "FilesSchema")] FileForms),
    /// Someone else overwrites or deletes files.
    Put(#[schemars(with = "FilesSchema")] FileForms),
    /// Someone else renames files: each old name, and its new one.
    Move(BTreeMap<String, String>),
    /// Set files' modification times, in seconds since 1970.
    Touch(BTreeMap<String, u32>),
    /// Start a run with these keys laid over `config`.
    Open(Map<String, Value>),
    /// Play `steps` this many times; `{n}` in their records counts from 1.
    Repeat(u64),
}

#[derive(Debug, Default, JsonSchema)]
pub struct StepOptions {
    /// This call must fail, and the run goes on.
    pub error: Option<Failure>,
    /// Kill the sink before each system call that this step makes, in turn, and once it has returned.
    #[schemars(default)]
    pub kill_during: bool,
    /// 2 addresses a second process.
    #[schemars(range(min = 1, max = 2))]
    pub writer: Option<usize>,
    /// How many records each page must hold, leaving out empty pages.
    pub pages: Option<Vec<usize>>,
    #[schemars(flatten)]
    pub run: RunOptions,
    /// What `repeat` repeats.
    pub steps: Option<Vec<StepForm>>,
    /// Another name for `{n}`.
    #[schemars(rename = "as")]
    pub counter: Option<String>,
}

/// These go with `open`.
#[derive(Debug, Default, JsonSchema)]
pub struct RunOptions {
    pub must_refuse: Option<Failure>,
    pub may_refuse: Option<Failure>,
    /// No file that this run writes can grow past this many bytes.
    pub file_limit: Option<u64>,
    pub at_limit: Option<AtLimit>,
    /// Fail each of the run's system calls of these kinds, in turn.
    #[schemars(with = "Option<Vec<CallKind>>")]
    pub fail_each: Vec<CallKind>,
    pub after_error: Option<AfterError>,
    /// Kill the sink before each of the run's system calls, in turn.
    #[schemars(default)]
    pub kill_at_each_call: bool,
    /// Cut the power at each of the run's system calls and replies, in turn.
    pub power_cut: Option<FileSystem>,
    /// The sink must not hold more and more descriptors as its flushes go by.
    #[schemars(default)]
    pub no_leaks: bool,
}

/// Several batches at once; `{batch}` in the text counts from 1.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Concurrent {
    pub batches: u64,
    pub json: Text,
}

#[derive(Deserialize)]
#[serde(field_identifier, rename_all = "snake_case")]
enum Key {
    Do,
    Write,
    WriteJson,
    WriteConcurrently,
    Read,
    ReadJson,
    ReadSome,
    Check,
    Put,
    Move,
    Touch,
    Open,
    Repeat,
    Error,
    KillDuring,
    Writer,
    Pages,
    MustRefuse,
    MayRefuse,
    FileLimit,
    AtLimit,
    FailEach,
    AfterError,
    KillAtEachCall,
    PowerCut,
    NoLeaks,
    Steps,
    As,
}

/// By hand, because serde's `flatten` cannot pass on a record's own text.
impl<'de> Deserialize<'de> for LongStep {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(StepVisitor)
    }
}

struct StepVisitor;

impl<'de> Visitor<'de> for StepVisitor {
    type Value = LongStep;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a step")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut keys: A) -> Result<LongStep, A::Error> {
        let mut verbs = Vec::new();
        let mut options = StepOptions::default();
        while let Some(key) = keys.next_key()? {
            match key {
                Key::Do => verbs.push(Verb::Do(keys.next_value()?)),
                Key::Write => verbs.push(Verb::Write(keys.next_value()?)),
                Key::WriteJson => verbs.push(Verb::WriteJson(keys.next_value()?)),
                Key::WriteConcurrently => verbs.push(Verb::WriteConcurrently(keys.next_value()?)),
                Key::Read => verbs.push(Verb::Read(keys.next_value()?)),
                Key::ReadJson => verbs.push(Verb::ReadJson(keys.next_value()?)),
                Key::ReadSome => verbs.push(Verb::ReadSome(keys.next_value()?)),
                Key::Check => verbs.push(Verb::Check(keys.next_value()?)),
                Key::Put => verbs.push(Verb::Put(keys.next_value()?)),
                Key::Move => verbs.push(Verb::Move(keys.next_value()?)),
                Key::Touch => verbs.push(Verb::Touch(keys.next_value()?)),
                Key::Open => verbs.push(Verb::Open(keys.next_value()?)),
                Key::Repeat => verbs.push(Verb::Repeat(keys.next_value()?)),
                Key::Error => options.error = keys.next_value()?,
                Key::KillDuring => options.kill_during = keys.next_value()?,
                Key::Writer => options.writer = keys.next_value()?,
                Key::Pages => options.pages = keys.next_value()?,
                Key::MustRefuse => options.run.must_refuse = keys.next_value()?,
                Key::MayRefuse => options.run.may_refuse = keys.next_value()?,
                Key::FileLimit => options.run.file_limit = keys.next_value()?,
                Key::AtLimit => options.run.at_limit = keys.next_value()?,
                Key::FailEach => options.run.fail_each = keys.next_value()?,
                Key::AfterError => options.run.after_error = keys.next_value()?,
                Key::KillAtEachCall => options.run.kill_at_each_call = keys.next_value()?,
                Key::PowerCut => options.run.power_cut = keys.next_value()?,
                Key::NoLeaks => options.run.no_leaks = keys.next_value()?,
                Key::Steps => options.steps = keys.next_value()?,
                Key::As => options.counter = keys.next_value()?,
            }
        }
        let Ok([verb]) = <[Verb; 1]>::try_from(verbs) else {
            return Err(A::Error::custom(
                "a step has one of write, write_json, write_concurrently, read, read_json, read_some, check, put, \
                 move, touch, open, repeat and do",
            ));
        };
        let step = LongStep { verb, options };
        step.check().map_err(A::Error::custom)?;
        Ok(step)
    }
}

impl LongStep {
    /// Refuses an option that means nothing with this verb.
    fn check(&self) -> Result<(), &'static str> {
        let Self { verb, options } = self;
        let run = &options.run;
        let is_read = matches!(verb, Verb::Read(_) | Verb::ReadJson(_) | Verb::ReadSome(_));
        let is_call =
            is_read || matches!(verb, Verb::Do(_) | Verb::Write(_) | Verb::WriteJson(_) | Verb::WriteConcurrently(_));
        let has_run_options = run.must_refuse.is_some() || run.may_refuse.is_some() || run.file_limit.is_some();
        if options.steps.is_some() != matches!(verb, Verb::Repeat(_)) {
            return Err("`repeat` and `steps` go together");
        }
        if has_run_options && !matches!(verb, Verb::Open(_)) {
            return Err("`must_refuse`, `may_refuse` and `file_limit` go with `open`");
        }
        let has_hazards = !run.fail_each.is_empty() || run.kill_at_each_call || run.power_cut.is_some() || run.no_leaks;
        if has_hazards && !matches!(verb, Verb::Open(_)) {
            return Err("`fail_each`, `kill_at_each_call`, `power_cut` and `no_leaks` go with `open`");
        }
        if run.after_error.is_some() && run.fail_each.is_empty() {
            return Err("`after_error` goes with `fail_each`");
        }
        if run.kill_at_each_call && run.power_cut.is_some() {
            return Err("`power_cut` covers `kill_at_each_call`: give only one of them");
        }
        if run.at_limit.is_some() && run.file_limit.is_none() {
            return Err("`at_limit` goes with `file_limit`");
        }
        if (options.error.is_some() || options.kill_during) && !is_call {
            return Err("`error` and `kill_during` go with a write, flush or close");
        }
        if options.pages.is_some() && !is_read {
            return Err("`pages` goes with `read`");
        }
        if !matches!(options.writer, None | Some(1 | 2)) {
            return Err("`writer` is 1 or 2");
        }
        Ok(())
    }
}
