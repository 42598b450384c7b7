//! The command line.

mod browse;
mod check;
mod commands;
mod console;
mod convert;
mod detect;
mod fuzz;
mod golden;
mod golden_store;
mod interrupt;
mod job;
mod pipeline;
mod reports;
mod scaffold;
mod selection;
mod serve;
mod subject;
mod verify;
mod workflow;

pub use self::commands::main;
use self::console::{Error, Outcome, Status, complain, deliver, has_colour, print, shell_line, write_file};
