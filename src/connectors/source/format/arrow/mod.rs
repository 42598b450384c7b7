//! Arrow batches, which the ORC and Parquet libraries give, as records.

mod column;
mod leaf;
mod pages;

pub use column::{Column, leaves, projected};
pub use leaf::Meaning;
pub use pages::Pages;
