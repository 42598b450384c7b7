//! The CSV source: it resumes inside files, follows them, and clears them away once their rows are safe.

mod config;
mod metadata;
mod removal;
mod run;
mod source;

pub use self::config::CsvSourceConfig;
