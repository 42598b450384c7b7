mod adapters;
mod check;
mod convert;
#[path = "../sink/folder.rs"]
mod folder;
mod fuzz;
mod gate;
mod golden;
mod judge;
mod scenarios;
mod singer;
mod snapshot;
mod support;
