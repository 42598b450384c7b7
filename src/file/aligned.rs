//! Writes a new file in whole blocks. Linux then caches it in large pages, which is quicker.

use std::io::{self, ErrorKind, IoSlice, Write};

const BLOCK_BYTES: usize = 128 << 10;

#[derive(Default)]
pub(super) struct Aligned {
    /// Less than a block, which follows what has been written.
    pub waiting: Vec<u8>,
}

impl Aligned {
    pub fn add(&mut self, file: impl Write, bytes: &[u8]) -> io::Result<()> {
        let left_over = (self.waiting.len() + bytes.len()) % BLOCK_BYTES;
        let (now, later) = bytes.split_at(bytes.len().saturating_sub(left_over));
        if !now.is_empty() {
            self.write_all(file, now)?;
        }
        self.waiting.extend_from_slice(later);
        Ok(())
    }

    /// Writes what waits and then `bytes`, in one call if the system takes that.
    pub fn write_all(&mut self, mut file: impl Write, bytes: &[u8]) -> io::Result<()> {
        let mut parts = &mut [IoSlice::new(&self.waiting), IoSlice::new(bytes)][..];
        while parts.iter().any(|part| !part.is_empty()) {
            match file.write_vectored(parts) {
                Ok(0) => return Err(ErrorKind::WriteZero.into()),
                Ok(count) => IoSlice::advance_slices(&mut parts, count),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        self.waiting.clear();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_blocks_are_written_until_the_end() {
        let (mut aligned, mut file, mut all) = (Aligned::default(), Vec::new(), Vec::new());
        for (byte, length) in (0..).zip([1, 0, BLOCK_BYTES - 2, 1, BLOCK_BYTES, 5, 3 * BLOCK_BYTES - 1, 7]) {
            let bytes = vec![byte; length];
            aligned.add(&mut file, &bytes).unwrap();
            all.extend(bytes);
            assert_eq!(file.len(), all.len() / BLOCK_BYTES * BLOCK_BYTES);
        }
        aligned.write_all(&mut file, b"end").unwrap();
        assert!(file == [&all[..], b"end"].concat());
    }

    #[test]
    fn a_file_that_takes_no_more_is_an_error() {
        let error = Aligned::default().write_all(&mut [0; 2][..], b"end").unwrap_err();
        assert_eq!(error.kind(), ErrorKind::WriteZero);
    }
}
