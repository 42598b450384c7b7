//! What every command uses: exit statuses, stdout, stderr and output files.

use std::io::{self, Write};
use std::path::Path;

use crate::common::yaml::FileError;

#[derive(Clone, Copy)]
pub enum Status {
    Success = 0,
    Failure = 1,
    Broken = 2,
    Interrupted = 130,
}

/// Bad usage or a broken set-up.
pub type Error = Box<dyn std::error::Error + Send + Sync>;
pub type Outcome = Result<Status, Error>;

impl Status {
    pub fn failure_if(has_failed: bool) -> Self {
        if has_failed { Self::Failure } else { Self::Success }
    }
}

/// To stdout. A reader that has gone, such as `head`, is no error.
pub fn print(text: impl std::fmt::Display) -> io::Result<()> {
    let written = anstream::stdout().write_all(text.to_string().as_bytes());
    written.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}

pub fn complain(text: impl std::fmt::Display) {
    tell(crate::common::secrets::without_variables(&text.to_string()));
}

/// To stderr, for text that quotes no setting.
pub fn tell(text: impl std::fmt::Display) {
    let _nowhere_to_report = writeln!(io::stderr(), "{}", crate::common::escape::prose(&text.to_string()));
}

pub fn has_colour() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

/// To the file if one is given, or else to stdout.
pub fn deliver(text: &str, file: Option<&Path>) -> Result<(), FileError> {
    file.map_or_else(|| print(text).map_err(|error| FileError::new("stdout", error)), |path| write_file(path, text))
}

pub fn write_file(path: &Path, text: &str) -> Result<(), FileError> {
    let parent = path.parent().unwrap_or(path);
    std::fs::create_dir_all(parent)
        .and_then(|()| std::fs::write(path, text))
        .map_err(|error| FileError::new(path, error))
}

/// Words as a POSIX shell reads them.
pub fn shell_line<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    shlex::Quoter::new().allow_nul(true).join(words).unwrap_or_default()
}
