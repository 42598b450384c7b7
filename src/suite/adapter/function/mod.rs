//! `kind: python` and `kind: node`: a function or class, behind a script of ours that speaks the protocol.

mod calls;
mod language;
mod settings;

pub use self::calls::FunctionDriver;
pub use self::language::Language;
pub use self::settings::{Input, Interpreter, Settings};
