//! Records or rows that wait for a partner. All but the first few wait in a temporary file that has no name.

use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};

use tempfile::SpooledTempFile;

use crate::suite::verify::read::{Place, Raw};

const MAX_BYTES_IN_MEMORY: usize = 1 << 20;
/// A place's five fields, and the length of the text.
const HEAD_BYTES: usize = 6 * 8;

pub struct Pile {
    file: BufWriter<SpooledTempFile>,
    bytes: u64,
    pub count: usize,
}

pub struct PileReader<'a> {
    file: BufReader<&'a mut SpooledTempFile>,
    bytes: u64,
    /// Of the next entry.
    pub offset: u64,
}

impl Pile {
    pub fn new() -> Self {
        Self { file: BufWriter::new(SpooledTempFile::new(MAX_BYTES_IN_MEMORY)), bytes: 0, count: 0 }
    }

    pub fn push(&mut self, Raw { place, text }: &Raw) -> io::Result<()> {
        let head = [place.number, place.line, place.part as u64, place.due, place.is_last.into(), text.len() as u64];
        self.file.write_all(head.map(u64::to_le_bytes).as_flattened())?;
        self.bytes += (HEAD_BYTES + text.len()) as u64;
        self.count += 1;
        self.file.write_all(text)
    }

    /// Nothing may be pushed after this.
    pub fn read(&mut self) -> io::Result<PileReader<'_>> {
        self.file.rewind()?;
        // A few entries' worth, since most reads follow a seek.
        let capacity = 4 * self.bytes as usize / self.count.max(1);
        Ok(PileReader { file: BufReader::with_capacity(capacity, self.file.get_mut()), bytes: self.bytes, offset: 0 })
    }
}

impl PileReader<'_> {
    pub fn next(&mut self) -> io::Result<Option<Raw>> {
        if self.offset == self.bytes { Ok(None) } else { self.at(self.offset).map(Some) }
    }

    pub fn at(&mut self, offset: u64) -> io::Result<Raw> {
        if offset != self.offset {
            self.file.seek(SeekFrom::Start(offset))?;
        }
        let mut head = [[0; 8]; 6];
        self.file.read_exact(head.as_flattened_mut())?;
        let [number, line, part, due, is_last, length] = head.map(u64::from_le_bytes);
        let mut text = vec![0; length as usize];
        self.file.read_exact(&mut text)?;
        self.offset = offset + HEAD_BYTES as u64 + length;
        Ok(Raw { place: Place { number, line, part: part as usize, due, is_last: is_last == 1 }, text })
    }
}

/// Finds a pile's entries by a key, at 16 bytes each.
pub struct Index {
    /// Keys and offsets, sorted. Within one key, those that are taken come first.
    entries: Vec<(u64, u64)>,
}

impl Index {
    /// Stands for the offset of an entry that is taken.
    const TAKEN: u64 = u64::MAX;

    pub fn new(mut entries: Vec<(u64, u64)>) -> Self {
        entries.sort_unstable();
        Self { entries }
    }

    /// The position and the offset of each entry with this key that is not taken.
    pub fn find(&self, key: u64) -> impl Iterator<Item = (usize, u64)> {
        let same = self.entries.iter().enumerate().skip(self.first_free(key));
        same.take_while(move |(_, entry)| entry.0 == key).map(|(position, entry)| (position, entry.1))
    }

    pub fn take(&mut self, position: usize) {
        let first = self.first_free(self.entries[position].0);
        self.entries[first..=position].rotate_right(1);
        self.entries[first].1 = Self::TAKEN;
    }

    fn first_free(&self, key: u64) -> usize {
        self.entries.partition_point(|entry| entry.0 < key || *entry == (key, Self::TAKEN))
    }

    /// The entries that are not taken, in their old order.
    pub fn rest(mut self, pile: &mut PileReader<'_>) -> io::Result<Pile> {
        self.entries.retain(|(_, offset)| *offset != Self::TAKEN);
        self.entries.sort_unstable_by_key(|(_, offset)| *offset);
        let mut rest = Pile::new();
        for (_, offset) in self.entries {
            rest.push(&pile.at(offset)?)?;
        }
        Ok(rest)
    }
}
