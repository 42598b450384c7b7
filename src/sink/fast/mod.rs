//! Tuned feeds. Each writes the bytes that the plain encoder in `rows` would, and `properties` holds it to that.
//!
//! What each piece of tuning gains is measured in `docs/benchmarks.md`.

// `Value` records, on one thread or several.
mod helpers;
mod prefetch;
mod values;

// JSON Lines text, with no `Value` between, on one thread or several.
mod chunk_encoder;
mod cursor;
mod escapes;
mod json_batch;
mod json_cells;
mod json_lines;
mod json_nested;
mod json_scalar;
mod json_string;
mod key_prefixes;

// What both feeds use.
mod cells;
mod row_builder;

#[cfg(test)]
mod properties;

#[allow(unused_imports, reason = "for `convert`, which a build may leave out")]
pub(crate) use chunk_encoder::{ChunkEncoder, take_slice};
pub(super) use helpers::write_with_helpers;
pub(super) use json_lines::TextFeed;
pub(super) use values::ValueFeed;
