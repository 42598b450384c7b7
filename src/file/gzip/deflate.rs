//! Deflates with libdeflate, which is about twice as fast as zlib for the same size but writes only whole streams.

use std::io;

use libdeflater::{CompressionLvl, Compressor};
use libz_rs_sys as zlib;

/// What follows the header of an empty stored block: its length, and the complement of that.
const EMPTY_LENGTHS: [u8; 4] = [0, 0, 0xff, 0xff];
const BLOCK_HEADER_BITS: usize = 3;

/// A whole deflate stream.
pub fn deflate(text: &[u8], level: i32) -> io::Result<Vec<u8>> {
    let mut compressor = Compressor::new(CompressionLvl::new(level).unwrap_or_default());
    let mut stream = vec![0; compressor.deflate_compress_bound(text.len())];
    let length = compressor.deflate_compress(text, &mut stream).map_err(io::Error::other)?;
    stream.truncate(length);
    Ok(stream)
}

/// Changes a whole `stream` so that another can follow it. `scratch` is as long as its text.
///
/// Its last block loses the bit that marks it as the last, and an empty stored block brings it to a byte's boundary.
pub fn leave_open(mut stream: Vec<u8>, scratch: &mut [u8]) -> io::Result<Vec<u8>> {
    let last = last_block(&stream, scratch).ok_or_else(|| io::Error::other("deflate wrote an invalid stream"))?;
    stream[last.start / 8] &= !(1 << (last.start % 8));
    // The empty block's header is all zeros, as are the bits that pad it.
    stream.resize((last.end + BLOCK_HEADER_BITS).div_ceil(8), 0);
    stream[last.end / 8] &= (1 << (last.end % 8)) - 1;
    stream.extend(EMPTY_LENGTHS);
    Ok(stream)
}

/// The bits of the stream's last block. Only inflating shows where blocks start.
fn last_block(stream: &[u8], scratch: &mut [u8]) -> Option<std::ops::Range<usize>> {
    // What `inflate` reports in `data_type`, as zlib's manual has it.
    const UNUSED_BITS: i32 = 63;
    const IN_LAST_BLOCK: i32 = 64;
    const AT_END_OF_BLOCK: i32 = 128;
    /// Negative for a stream with no header.
    const WINDOW_BITS: i32 = -15;

    let mut state = zlib::z_stream {
        next_in: stream.as_ptr(),
        avail_in: stream.len().try_into().ok()?,
        next_out: scratch.as_mut_ptr(),
        avail_out: scratch.len().try_into().ok()?,
        ..Default::default()
    };
    // SAFETY: `state` has the default allocator, and does not move until `inflateEnd`.
    if unsafe { zlib::inflateInit2_(&mut state, WINDOW_BITS, zlib::zlibVersion(), size_of_val(&state) as i32) } != 0 {
        return None;
    }
    let mut start = 0;
    let last = loop {
        // SAFETY: `state` is initialised, and its pointers and lengths are those of two live slices.
        if unsafe { zlib::inflate(&mut state, zlib::Z_BLOCK) } != zlib::Z_OK || state.data_type & AT_END_OF_BLOCK == 0 {
            break None;
        }
        let end = 8 * (stream.len() - state.avail_in as usize) - (state.data_type & UNUSED_BITS) as usize;
        if state.data_type & IN_LAST_BLOCK != 0 {
            break Some(start..end);
        }
        start = end;
    };
    // SAFETY: `state` is initialised, and is not used again.
    unsafe { zlib::inflateEnd(&mut state) };
    last
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use proptest::prelude::*;

    use super::*;
    use crate::common::seeded;

    proptest! {
        #![proptest_config(seeded(300))]

        /// Noise is stored, short text takes fixed codes, and a change of alphabet starts a new block.
        #[test]
        fn streams_that_are_left_open_join_into_one(
            parts in prop::collection::vec((prop_oneof![0..40_usize, 0..9000_usize], 1..=256_u32, any::<u32>()), 1..5),
            level in 1..=7,
        ) {
            let noise = |(length, alphabet, seed): (usize, u32, u32)| {
                (0..length as u32).map(move |at| (crc32fast::hash(&(at ^ seed).to_le_bytes()).wrapping_mul(at | 1) >> 8) % alphabet)
            };
            let text: Vec<u8> = parts.into_iter().flat_map(noise).map(|byte| byte as u8).collect();
            let mut joined = leave_open(deflate(&text, level)?, &mut text.clone())?;
            joined.extend(deflate(b"end", level)?);
            let mut read = Vec::new();
            flate2::bufread::DeflateDecoder::new(&joined[..]).read_to_end(&mut read)?;
            prop_assert!(read == [&text[..], b"end"].concat());
        }
    }
}
