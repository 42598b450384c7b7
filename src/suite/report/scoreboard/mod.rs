//! Several reports side by side, as answers to plain questions.

mod answers;
mod markdown;
mod question;

pub use self::answers::Scoreboard;
