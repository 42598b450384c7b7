//! The file calls that differ between systems.

mod attributes;
#[cfg(not(unix))]
mod other;
#[cfg(unix)]
mod unix;

pub use attributes::*;
#[cfg(not(unix))]
pub use other::*;
#[cfg(unix)]
pub use unix::*;
