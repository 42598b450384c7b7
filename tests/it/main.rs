mod adapters;
mod check;
mod convert;
#[path = "../sink/folder.rs"]
mod folder;
mod fuzz;
mod gate;
mod golden;
mod pipeline;
mod scenarios;
mod singer;
mod snapshot;
mod sources;
mod stored;
mod support;
