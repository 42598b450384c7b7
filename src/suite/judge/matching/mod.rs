//! Lines the rows of one or more files up with the records that ought to be there.

mod align;
mod cells;
mod matcher;
mod wanted;

pub use self::align::{Difference, align};
pub use self::cells::{Likeness, Sort, Want};
pub use self::matcher::{FoundRow, Matcher};
pub use self::wanted::{Wanted, WantedRow};
