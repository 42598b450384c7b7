//! Choices that stay within what a sink declares.

use std::fmt::Debug;

use proptest::prelude::*;

use crate::suite::scenario::{Feature, Features};

/// One of the values that the sink may be given. Shrinks towards the first.
pub fn one_of<T: Clone + Debug + 'static>(choices: impl IntoIterator<Item = (T, bool)>) -> impl Strategy<Value = T> {
    prop::sample::select(
        choices.into_iter().filter_map(|(value, is_allowed)| is_allowed.then_some(value)).collect::<Vec<_>>(),
    )
}

/// True now and then, if the sink has the feature.
pub fn sometimes(is_allowed: bool, probability: f64) -> impl Strategy<Value = bool> {
    prop::bool::weighted(if is_allowed { probability } else { 0.0 })
}

pub fn path(features: &Features) -> impl Strategy<Value = &'static str> + use<> {
    one_of([
        ("out.csv", true),
        ("out.csv.gz", features.contains(&Feature::Gzip)),
        ("out.csv.zst", features.contains(&Feature::Zstd)),
    ])
}
