//! Reads one file of any format into batches, wherever its bytes come from.

#[cfg(any(feature = "orc", feature = "parquet"))]
mod arrow;
#[cfg(feature = "avro")]
mod avro;
#[cfg(feature = "excel")]
mod excel;
mod job;
mod json;
mod options;
#[cfg(feature = "orc")]
mod orc;
#[cfg(feature = "parquet")]
mod parquet;
mod read;
mod record_limit;
#[cfg(any(feature = "avro", feature = "orc", feature = "parquet"))]
mod scalar;
mod start;
#[cfg(feature = "xml")]
mod xml;

pub use self::job::Body;
#[cfg(feature = "cli")]
pub use self::json::{Parser, cause_in_line, wrapped_array};
pub use self::options::{AvroOptions, ExcelOptions, Format, JsonOptions, Projection, ReadOptions, XmlOptions};
pub use self::read::read;
#[cfg(feature = "cli")]
pub use self::start::checked;
