//! The settings of a zstd frame.

use std::io;

use zstd::zstd_safe::CParameter;

const LEVEL: i32 = 3;
/// With the next, this bounds the memory that zstd's workers hold.
const JOB_BYTES: u32 = 2 << 20;
const MAX_WORKERS: usize = 4;

/// `is_whole` says that no text follows the first.
pub(super) fn start(first_text: &[u8], is_whole: bool) -> io::Result<zstd::Encoder<'static, Vec<u8>>> {
    let mut frame = zstd::Encoder::new(Vec::new(), LEVEL)?;
    frame.include_checksum(true)?;
    if is_whole {
        // Knowing the size, zstd sets up small tables for a small frame.
        frame.set_pledged_src_size(Some(first_text.len() as u64))?;
    } else {
        // One more than the cores, so that none idles while a finished job waits to be replaced.
        frame.multithread((rayon::current_num_threads() + 1).min(MAX_WORKERS) as u32)?;
        frame.set_parameter(CParameter::JobSize(JOB_BYTES))?;
    }
    Ok(frame)
}
