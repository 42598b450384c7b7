//! What both the implementations and the suite use.

pub mod blocks;
pub mod bom;
pub mod charset;
mod charset_subsets;
pub mod csv_settings;
#[cfg(any(feature = "connectors", feature = "suite"))]
#[cfg_attr(not(feature = "suite"), allow(dead_code, reason = "the sources use only a part of it"))]
pub mod decimal;
#[cfg(feature = "suite")]
pub mod escape;
#[cfg(feature = "suite")]
pub mod json;
pub mod json_text;
pub mod limits;
pub mod mutex;
#[cfg(feature = "singer")]
pub mod secrets;
pub mod stretches;
#[cfg(feature = "suite")]
pub mod template;
#[cfg(feature = "suite")]
pub mod yaml;

/// Settings for a property test that tries the same cases on every run.
#[cfg(test)]
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
