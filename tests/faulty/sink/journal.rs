//! A note of the append in progress, from which the next run can tell a torn tail of ours from anything else.

use crate::catalog::Mistake::*;
use crate::switch::mistake;

pub struct Journal<'a> {
    /// The file's length before the append.
    pub start: usize,
    /// The length and checksum of what the file is known to hold.
    pub known: usize,
    pub checksum: u32,
    /// The bytes that are being written after that.
    pub piece: &'a [u8],
}

impl<'a> Journal<'a> {
    pub fn to_bytes(&self) -> Vec<u8> {
        let numbers = [self.start as u32, self.known as u32, self.checksum].map(u32::to_le_bytes);
        [numbers.as_flattened(), self.piece].concat()
    }

    pub fn from_bytes(bytes: &'a [u8]) -> Option<Journal<'a>> {
        let (numbers, piece) = bytes.split_at_checked(12)?;
        let number = |index: usize| u32::from_le_bytes(numbers.as_chunks().0[index]);
        Some(Journal { start: number(0) as usize, known: number(1) as usize, checksum: number(2), piece })
    }

    /// The length to cut `content` to, if its tail is ours.
    pub fn safe_length(&self, content: &[u8]) -> Option<usize> {
        let split = content.split_at_checked(self.known).filter(|(known, _)| crc32fast::hash(known) == self.checksum);
        let is_ours = split.is_some_and(|(_, tail)| self.piece.starts_with(tail));
        match mistake() {
            Some(TrustsJournal) => Some(self.start.min(content.len())),
            Some(JournalChecksStartOnly) => split.map(|_| self.start),
            Some(RecoversToLastNewline) if is_ours && str::from_utf8(content).is_ok() => {
                Some(content.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1))
            }
            _ => is_ours.then_some(self.start),
        }
    }
}
