//! Starts the disk on written bytes while the next are encoded, so that the sync finds little to do.

use std::fs::File;

const STEP_BYTES: usize = 4 << 20;

#[derive(Default)]
pub(super) struct Writeback {
    waiting: usize,
}

impl Writeback {
    pub fn note(&mut self, file: &File, written: usize) {
        self.waiting += written;
        if self.waiting >= STEP_BYTES {
            self.waiting = 0;
            start(file);
        }
    }
}

#[cfg(target_os = "linux")]
fn start(file: &File) {
    use std::os::fd::AsRawFd;

    let Ok(file) = file.try_clone() else { return };
    // SAFETY: the descriptor is open. The call waits for nothing, so any error is left for the sync to report.
    rayon::spawn(move || _ = unsafe { libc::sync_file_range(file.as_raw_fd(), 0, 0, libc::SYNC_FILE_RANGE_WRITE) });
}

#[cfg(not(target_os = "linux"))]
fn start(_: &File) {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_disk_is_started_every_four_mebibytes() {
        let (file, mut writeback) = (tempfile::tempfile().unwrap(), Writeback::default());
        let waiting = [1, (4 << 20) - 2, 1].map(|written| (writeback.note(&file, written), writeback.waiting).1);
        assert_eq!(waiting, [1, (4 << 20) - 1, 0]);
    }
}
