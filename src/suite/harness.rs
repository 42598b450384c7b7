//! The scenarios as ordinary Rust tests of a sink or source in this process.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use faucet_core::{FaucetError, Sink, Source};
use libtest_mimic::{Arguments, Failed, Trial};
use serde_json::Value;

use crate::common::yaml::FileError;
use crate::protocol::{Finish, Host, Reading, WithFinish};
use crate::suite::adapter::Adapter;
use crate::suite::judge::{Dialect, Level};
use crate::suite::report::{Baseline, Detail, Entry};
use crate::suite::runner::Runner;
use crate::suite::scenario::{Declared, Feature, Features, Role, Scenario, Spec};

type Opener<S> = Arc<dyn Fn(Value) -> Result<S, Box<dyn std::error::Error>> + Send + Sync>;

/// Makes one named test of each scenario, for `cargo test` and nextest. Scenarios that need an
/// undeclared feature, or a process to kill, are ignored tests.
///
/// Call it from the `main` of a test target that has `harness = false`:
///
/// ```no_run
/// use sinkspec::{CsvSink, Feature, Harness};
///
/// fn main() -> std::process::ExitCode {
///     Harness::new(|config| Ok(CsvSink::new(serde_json::from_value(config)?)))
///         .features([Feature::Append, Feature::Flush, Feature::Widen])
///         .finish(|sink| async move { Ok(sink.finish().await?) })
///         .run()
/// }
/// ```
#[must_use]
pub struct Harness<S> {
    role: Role,
    open: Opener<S>,
    finish: Option<Finish<S>>,
    /// A sink and a source are served in different ways.
    adapter: fn(Declared, Opener<S>, Option<Finish<S>>) -> Adapter,
    features: Features,
    dialect: Dialect,
    level: Level,
    baseline: Option<PathBuf>,
    spec: Option<PathBuf>,
    added_specs: Vec<PathBuf>,
}

/// What the tests share.
struct Suite {
    adapter: Adapter,
    spec: Spec,
    level: Level,
    baseline: Option<Baseline>,
}

impl<S: Sink + 'static> Harness<S> {
    /// `open` makes a sink from the config of the protocol's `open` request. Its error is a refusal.
    pub fn new(open: impl Fn(Value) -> Result<S, Box<dyn std::error::Error>> + Send + Sync + 'static) -> Self {
        Self::of(Role::Sink, Arc::new(open), |declared, open, finish| {
            Adapter::in_process("in-process", declared, move || {
                let (open, finish) = (Arc::clone(&open), finish.clone());
                Host::new("", "", move |config| {
                    Ok(WithFinish(Arc::new(open(config).map_err(|error| error.to_string())?), finish.clone()))
                })
            })
        })
    }

    /// A call that ends a successful run, after its last flush.
    pub fn finish<F: Future<Output = Result<(), FaucetError>> + Send + 'static>(
        self,
        finish: impl Fn(Arc<S>) -> F + Send + Sync + 'static,
    ) -> Self {
        Self { finish: Some(Arc::new(move |sink| Box::pin(finish(sink)))), ..self }
    }
}

impl<S: Source + 'static> Harness<S> {
    /// For a source, which is given the scenarios of its `role`, such as [`Role::CsvSource`].
    ///
    /// `open` makes a source from the config of the protocol's `open` request, without the keys `source` and
    /// `bookmark`. A stored bookmark goes to `apply_start_bookmark`.
    pub fn for_source(
        role: Role,
        open: impl Fn(Value) -> Result<S, Box<dyn std::error::Error>> + Send + Sync + 'static,
    ) -> Self {
        Self::of(role, Arc::new(open), |declared, open, _| {
            Adapter::in_process("in-process", declared, move || {
                let open = Arc::clone(&open);
                Host::new("", "", move |mut config| {
                    let mut take = |key| config.as_object_mut().and_then(|keys| keys.shift_remove(key));
                    let (_kind, bookmark) = (take("source"), take("bookmark"));
                    Ok(Reading::new(Box::new(open(config).map_err(|error| error.to_string())?), bookmark))
                })
            })
        })
    }
}

impl<S> Harness<S> {
    fn of(role: Role, open: Opener<S>, adapter: fn(Declared, Opener<S>, Option<Finish<S>>) -> Adapter) -> Self {
        Self {
            role,
            open,
            finish: None,
            adapter,
            features: Features::new(),
            dialect: Dialect::default(),
            level: Level::default(),
            baseline: None,
            spec: None,
            added_specs: Vec::new(),
        }
    }

    /// The optional behaviours to test. The default is none.
    pub fn features(self, features: impl IntoIterator<Item = Feature>) -> Self {
        Self { features: features.into_iter().collect(), ..self }
    }

    pub fn level(self, level: Level) -> Self {
        Self { level, ..self }
    }

    pub fn dialect(self, dialect: Dialect) -> Self {
        Self { dialect, ..self }
    }

    /// A file of known failures, as for `sinkspec check --baseline`.
    pub fn baseline(self, path: impl Into<PathBuf>) -> Self {
        Self { baseline: Some(path.into()), ..self }
    }

    /// A folder of scenarios to play instead of the built-in ones.
    pub fn spec(self, folder: impl Into<PathBuf>) -> Self {
        Self { spec: Some(folder.into()), ..self }
    }

    /// A folder of scenarios to play as well.
    pub fn add_spec(mut self, folder: impl Into<PathBuf>) -> Self {
        self.added_specs.push(folder.into());
        self
    }

    /// Runs the tests that the command line selects.
    pub fn run(self) -> ExitCode {
        let arguments = Arguments::from_args();
        match self.trials(&arguments) {
            Ok(trials) => libtest_mimic::run(&arguments, trials).exit_code(),
            Err(error) => {
                eprintln!("error: {error}");
                ExitCode::from(2)
            }
        }
    }

    /// The tests, to be run among others with `libtest_mimic`.
    pub fn trials(self, arguments: &Arguments) -> Result<Vec<Trial>, FileError> {
        let mut adapter = (self.adapter)(Declared::new(self.role, self.features), self.open, self.finish);
        adapter.dialect = self.dialect;
        let baseline = self.baseline.as_deref().map(Baseline::read).transpose()?;
        let mut spec = Spec::at(self.spec.as_deref())?;
        self.added_specs.iter().try_for_each(|folder| spec.add_folder(folder))?;
        let suite = Arc::new(Suite { adapter, spec, level: self.level, baseline });
        let mut trials = Vec::new();
        for source in &suite.spec.sources {
            // nextest starts this program once for each test, so the others are not loaded.
            if !arguments.exact || arguments.filter.as_ref().is_none_or(|name| *name == source.id) {
                let (scenario, suite) = (suite.spec.load(source)?, Arc::clone(&suite));
                let is_unsupported = suite.adapter.lacks(&scenario).is_some();
                trials.push(Trial::test(&source.id, move || suite.test(&scenario)).with_ignored_flag(is_unsupported));
            }
        }
        let stale = suite.baseline.iter().flat_map(|baseline| baseline.unknown_entries(&suite.spec));
        trials.extend(
            stale.map(|problem| Trial::test(format!("baseline/{}", problem.id), move || Err(problem.message.into()))),
        );
        Ok(trials)
    }
}

impl Suite {
    fn test(&self, scenario: &Scenario) -> Result<(), Failed> {
        if let Some(need) = self.adapter.lacks(scenario) {
            return Err(format!("unsupported: needs {need}").into());
        }
        let mut runner = Runner::new(&self.adapter);
        runner.level = self.level;
        let mut entry = Entry::new(scenario, &runner.play(scenario));
        let advice = match self.baseline.as_ref().map(|baseline| baseline.excuse(&mut entry, self.level)) {
            Some(Some(problem)) => {
                format!("baseline: {} {}\n  fix: {}", problem.id, problem.message, problem.fix.unwrap_or_default())
            }
            None if entry.verdict.fails(self.level) => String::new(),
            _ => return Ok(()),
        };
        Err(format!("{}{advice}", Detail::new(&entry, &self.spec.rules)).into())
    }
}
