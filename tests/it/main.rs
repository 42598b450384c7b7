mod adapters;
mod check;
mod convert;
#[path = "../sink/folder.rs"]
mod folder;
mod fuzz;
mod gate;
mod golden;
mod losses;
mod pipeline;
mod scenarios;
mod secrets;
mod singer;
mod singer_pipeline;
mod snapshot;
mod sources;
mod stored;
mod support;
