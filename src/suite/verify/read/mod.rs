//! Reads records and rows as streams, and gives both one form.

mod entry;
mod fields;
mod job;
mod sides;
mod skim;
mod table;
mod tape;
mod values;

pub use self::entry::{Entry, Parser, Place, Raw};
pub use self::fields::{Field, Scanner};
pub use self::job::{Bytes, Input, Job, VerifyError};
pub use self::sides::{RecordSide, RowSide, Side};
pub use self::skim::{Checked, Lines, cut_both, cut_records, cut_rows, skim};
pub use self::table::{Shape, Table};
