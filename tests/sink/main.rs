//! The reference sink alone. These pass with `--no-default-features` too.

mod encodings;
mod folder;
mod interface;
mod pipeline;
mod properties;
