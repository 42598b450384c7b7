mod adapters;
mod bookmarks;
mod check;
mod convert;
#[cfg(target_os = "linux")]
mod crashes;
#[path = "../sink/folder.rs"]
mod folder;
mod fuzz;
mod gate;
mod golden;
mod output;
mod pipeline;
mod scenarios;
mod secrets;
mod singer;
mod singer_pipeline;
mod snapshot;
mod sources;
mod stored;
mod support;
