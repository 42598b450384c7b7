//! Ctrl-C and SIGTERM ask the work to stop, so that it can end its children and remove its files.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

static HAS_COME: AtomicBool = AtomicBool::new(false);

/// With `patience`, work that has not stopped by then, such as a blocked read, is cut short.
pub fn watch(patience: Option<Duration>) -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(move || {
        HAS_COME.store(true, Ordering::Relaxed);
        if let Some(patience) = patience {
            std::thread::sleep(patience);
            std::process::exit(super::Status::Interrupted as i32);
        }
    })
}

pub fn has_come() -> bool {
    HAS_COME.load(Ordering::Relaxed)
}
