//! Ctrl-C and SIGTERM ask the work to stop, so that it can end its children and remove its files.

use std::sync::LazyLock;
use std::time::Duration;

use faucet_core::CancellationToken;

static TOKEN: LazyLock<CancellationToken> = LazyLock::new(CancellationToken::new);

/// With `patience`, work that has not stopped by then, such as a blocked read, is cut short.
pub fn watch(patience: Option<Duration>) -> Result<(), ctrlc::Error> {
    #[cfg(unix)]
    let is_under_nohup = ignore_hangups();
    ctrlc::set_handler(move || {
        TOKEN.cancel();
        if let Some(patience) = patience {
            std::thread::sleep(patience);
            std::process::exit(super::Status::Interrupted as i32);
        }
    })?;
    #[cfg(unix)]
    if is_under_nohup {
        // ctrlc takes over SIGHUP too, whatever was asked for.
        ignore_hangups();
    }
    Ok(())
}

/// Says whether they were ignored already.
#[cfg(unix)]
fn ignore_hangups() -> bool {
    // SAFETY: ignoring a signal installs no handler.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}

pub fn has_come() -> bool {
    TOKEN.is_cancelled()
}

/// It is cancelled at once. In a pipe, Ctrl-C also ends the program before this one, and that end of the input must not
/// be taken for a whole one.
pub fn token() -> CancellationToken {
    TOKEN.clone()
}
