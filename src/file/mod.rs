//! Puts accepted bytes on disk so that no failure leaves part of a row.
//!
//! A new or rewritten file is built beside the target and renamed over it (`staged`). Rows that are
//! added to the target itself go behind a journal (`growing`, `journal`).

pub(crate) mod claim;
pub(crate) mod codec;
mod growing;
mod gzip;
mod gzip_levels;
pub(crate) mod journal;
mod output;
pub(crate) mod platform;
pub(crate) mod staged;
mod widen;
mod writeback;

pub(crate) use claim::follow_links;
pub(crate) use output::{Output, Piece};
pub(crate) use widen::Widening;
