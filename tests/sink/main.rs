//! The reference sink alone. These pass with `--no-default-features` too.

mod encodings;
mod folder;
mod interface;
#[path = "../../src/protocol/log.rs"]
mod log;
mod pipeline;
mod properties;
mod runs;
mod seals;
