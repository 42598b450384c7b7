//! The reference sink alone. These pass with `--no-default-features` too.

mod folder;
mod interface;
mod pipeline;
mod properties;
