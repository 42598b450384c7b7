//! The limits that readers and writers share, so that what one writes the other reads.

/// The most columns that a file may have. Excel stops at 16,384.
pub const MAX_COLUMNS: usize = 32_768;
/// The deepest that a record given as JSON text may nest.
pub const MAX_NESTING: usize = 128;
