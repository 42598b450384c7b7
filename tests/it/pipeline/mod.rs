//! Pipelines and their sinks: what scenarios cannot show.

mod bookmarks;
mod commands;
#[cfg(target_os = "linux")]
mod crashes;
mod output;
