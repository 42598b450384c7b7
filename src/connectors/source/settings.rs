//! What the sources' configs share.

/// Low enough that a quote which never closes cannot fill memory.
pub const DEFAULT_ROW_LIMIT: u64 = 256 << 20;

/// A default for serde.
pub fn number<const N: u64>() -> u64 {
    N
}

/// For the settings in which 0 means no limit.
pub fn or_unlimited(count: u64) -> usize {
    usize::try_from(count).ok().filter(|count| *count > 0).unwrap_or(usize::MAX)
}
