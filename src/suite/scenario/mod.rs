//! Scenarios: the model, and its loading from YAML.

mod config;
mod confine;
mod exposure;
mod features;
mod files;
mod forms;
mod hazards;
mod lint;
mod model;
mod plan;
mod role;
mod rules;
mod server;
mod source_config;
mod spec;
mod step_syntax;
mod syntax;
mod text;

pub use self::config::Config;
pub use self::exposure::Exposure;
pub use self::features::{Declaration, Declared, Feature, Features};
pub use self::hazards::{AfterError, CallKind, Crash, FileSystem, Hazards};
pub use self::lint::lint;
pub use self::model::{
    Action, AtLimit, Batch, Changes, Expectations, Expected, FileLimit, Mentions, Read, Run, Scenario, Step, Until,
    WantedWarning,
};
pub use self::role::Role;
pub use self::rules::{Origin, Rule, Strength};
pub use self::server::{Break, HttpAnswer, KnownAs, SftpServer};
pub use self::spec::{Outline, Source, Spec};
pub use self::syntax::schema;
