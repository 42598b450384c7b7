//! An Avro file's header and blocks. The library's reader would take an empty block, or a file that is cut inside
//! a block's count, for the end.

use std::io::{self, BufRead, BufReader, Read};

use apache_avro::Codec;

use crate::connectors::source::Problem;
use crate::connectors::source::input::Bytes;

const MAX_BLOCK_BYTES: u64 = 512 << 20;
/// Only records of no fields, or of nulls, take no bytes.
const MAX_EMPTY_RECORDS: u64 = 1 << 20;
const MARKER_BYTES: u64 = 16;

pub struct Container {
    bytes: BufReader<Bytes>,
    /// As JSON text.
    pub schema: Vec<u8>,
    codec: Codec,
    /// It follows the header and each block.
    marker: Vec<u8>,
}

pub struct Block {
    pub count: u64,
    /// Decompressed.
    pub bytes: Vec<u8>,
}

impl Container {
    pub fn open(bytes: Bytes) -> Result<Self, Problem> {
        let bytes = BufReader::with_capacity(64 << 10, bytes);
        let mut file = Self { bytes, schema: Vec::new(), codec: Codec::Null, marker: Vec::new() };
        if file.take(4)? != b"Obj\x01" {
            return Err(malformed("it does not start as an Avro file does"));
        }
        while let count = file.long()?
            && count != 0
        {
            if count < 0 {
                let _size_in_bytes = file.long()?;
            }
            for _ in 0..count.unsigned_abs() {
                file.read_property()?;
            }
        }
        file.marker = file.take(MARKER_BYTES)?;
        Ok(file)
    }

    pub fn next_block(&mut self) -> Result<Option<Block>, Problem> {
        if self.bytes.fill_buf()?.is_empty() {
            return Ok(None);
        }
        let (count, mut bytes) = (self.size()?, self.sized_bytes()?);
        if self.take(MARKER_BYTES)? != self.marker {
            return Err(malformed("a block does not end with the file's marker"));
        }
        if !bytes.is_empty() {
            self.codec.decompress(&mut bytes).map_err(Problem::malformed("Avro"))?;
        }
        if count > MAX_EMPTY_RECORDS.max(bytes.len() as u64) {
            return Err(malformed("a block counts more records than it can hold"));
        }
        Ok(Some(Block { count, bytes }))
    }

    fn read_property(&mut self) -> Result<(), Problem> {
        let (key, value) = (self.sized_bytes()?, self.sized_bytes()?);
        match key.as_slice() {
            b"avro.schema" => self.schema = value,
            b"avro.codec" => {
                let name = String::from_utf8_lossy(&value);
                self.codec = name.parse().map_err(|_| malformed(&format!("its codec {name:?} is unknown")))?;
            }
            _ => {}
        }
        Ok(())
    }

    /// Seven bits a byte, with the sign in the lowest bit.
    fn long(&mut self) -> Result<i64, Problem> {
        let (mut bits, mut byte) = (0_u64, [0]);
        for shift in (0..64).step_by(7) {
            if self.bytes.read(&mut byte)? == 0 {
                return Err(cut_off());
            }
            bits |= u64::from(byte[0] & 0x7f) << shift;
            if byte[0] < 0x80 {
                return Ok((bits >> 1) as i64 ^ -((bits & 1) as i64));
            }
        }
        Err(malformed("a number never ends"))
    }

    fn size(&mut self) -> Result<u64, Problem> {
        self.long()?.try_into().map_err(|_| malformed("a size is negative"))
    }

    fn sized_bytes(&mut self) -> Result<Vec<u8>, Problem> {
        match self.size()? {
            length @ ..=MAX_BLOCK_BYTES => self.take(length),
            _ => Err(malformed(&format!("a block is larger than the limit of {} MiB", MAX_BLOCK_BYTES >> 20))),
        }
    }

    fn take(&mut self, length: u64) -> Result<Vec<u8>, Problem> {
        let mut bytes = Vec::new();
        let copied = io::copy(&mut self.bytes.by_ref().take(length), &mut bytes)?;
        if copied == length { Ok(bytes) } else { Err(cut_off()) }
    }
}

fn malformed(cause: &str) -> Problem {
    Problem::malformed("Avro")(cause)
}

fn cut_off() -> Problem {
    malformed("it is cut off")
}
