//! A crash-safe file: it puts text on disk so that no failure leaves part of a flush. Start at `output`.
//!
//! A new or rewritten file is built beside the target and renamed over it (`staged`). Text that is
//! added to the target itself goes behind a journal (`growing`, `pending`, `journal`). A pipeline has its
//! flushes wait beside the target until its bookmark is stored (`held`). A `seal` spares the next run a reading of
//! the whole file.

mod aligned;
mod background;
mod body;
pub(crate) mod claim;
pub(crate) mod codec;
mod error;
mod growing;
mod gzip;
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports, reason = "only pipelines release what is held"))]
pub(crate) mod held;
pub(crate) mod journal;
mod likeness;
mod options;
mod output;
mod pending;
mod piece;
pub(crate) mod platform;
mod probe;
mod seal;
pub(crate) mod staged;
mod writeback;
mod zstd_frame;

pub(crate) use background::BackgroundFile;
pub(crate) use error::OutputError;
pub(crate) use options::FileOptions;
pub(crate) use output::Output;
pub(crate) use piece::{Piece, Rewrite, WritePart};
pub(crate) use probe::preflight;
