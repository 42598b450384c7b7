mod adapters;
mod changes;
mod check;
mod convert;
#[path = "../sink/folder.rs"]
mod folder;
mod functions;
mod fuzz;
mod gate;
mod golden;
mod histories;
mod layout;
mod losses;
#[cfg(target_os = "linux")]
mod mishaps;
mod paths;
mod pipeline;
mod scenarios;
mod scoreboard;
mod secrets;
mod singer;
mod singer_pipeline;
mod snapshot;
mod sources;
mod stored;
mod support;
mod verify;
mod writers;
