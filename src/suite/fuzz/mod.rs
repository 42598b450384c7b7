//! Generated scenarios. Each case becomes the text of an ordinary scenario file, so what is played
//! is exactly what is saved.

mod cases;
mod choices;
mod crashes;
mod fuzzer;
mod late;
mod mishaps;
mod model;
mod yaml;

pub use self::fuzzer::{Family, Fuzzer, Signature, Trial};
pub use self::yaml::printable;
