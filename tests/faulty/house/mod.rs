//! A writer with a house dialect, which may write a folder of parts, and the ways in which it can lose data there.

mod habits;
mod table;
mod trials;
mod writer;

pub use self::trials::all;
pub use self::writer::serve;
