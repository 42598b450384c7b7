use std::io::{self, BufRead, BufReader, Read};

/// How the target's tail compares with a copy of what was being added to it, as far as both go.
pub(super) struct Likeness {
    pub common_start: u64,
    /// Zeros do not count: they are what a power cut leaves of bytes that had not reached the disk.
    pub has_foreign_bytes: bool,
}

impl Likeness {
    pub fn of(tail: impl Read, copy: impl Read) -> io::Result<Self> {
        let (mut tail, mut copy) = (BufReader::new(tail), BufReader::new(copy));
        let mut likeness = Self { common_start: 0, has_foreign_bytes: false };
        let mut has_differed = false;
        loop {
            let (found, ours) = (tail.fill_buf()?, copy.fill_buf()?);
            let count = found.len().min(ours.len());
            if count == 0 {
                return Ok(likeness);
            }
            for (found, ours) in found.iter().zip(ours) {
                has_differed |= found != ours;
                likeness.common_start += u64::from(!has_differed);
                likeness.has_foreign_bytes |= found != ours && *found != 0;
            }
            tail.consume(count);
            copy.consume(count);
        }
    }
}
