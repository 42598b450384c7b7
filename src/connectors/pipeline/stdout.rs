//! What stands behind the standard output.

use std::io;

use same_file::Handle;

/// Whether another program reads it, whose fate this one never learns.
#[cfg(unix)]
pub fn is_pipe() -> bool {
    use std::os::unix::fs::FileTypeExt;

    let kind = Handle::stdout().and_then(|stdout| stdout.as_file().metadata()).map(|found| found.file_type());
    kind.is_ok_and(|kind| kind.is_fifo() || kind.is_socket())
}

#[cfg(not(unix))]
pub fn is_pipe() -> bool {
    !io::IsTerminal::is_terminal(&io::stdout()) && file().is_none()
}

/// The file that it is redirected to.
pub fn file() -> Option<Handle> {
    Handle::stdout().ok().filter(|stdout| stdout.as_file().metadata().is_ok_and(|found| found.is_file()))
}

pub fn sync() -> io::Result<()> {
    file().map_or(Ok(()), |stdout| stdout.as_file().sync_data())
}
