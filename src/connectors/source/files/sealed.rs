//! Opens the AES-256-GCM files of faucet-sink-file.
//!
//! A sealed payload is `FCT1`, a format byte, a 12-byte nonce, and the ciphertext with its tag. The key is the
//! SHA-256 of the key text. A file is one payload of format 1, or lines of base64 payloads of format 2, each
//! bound to its role: a header, records, and after each flush a trailer with the count and digest of the records.

use std::io::{Cursor, Read};

use aws_lc_rs::aead::{AES_256_GCM, Aad, LessSafeKey, NONCE_LEN, Nonce, UnboundKey};
use aws_lc_rs::digest::{Context, SHA256, digest};
use base64::Engine;
use serde_json::{Value, json};

use super::config::Encryption;
use crate::connectors::source::format::Body;
use crate::connectors::source::{Problem, input};

const MAGIC: &[u8] = b"FCT1";
const NOT_SEALED: Problem = Problem::Sealed("it is not sealed, and `encryption` is set");
const NOT_OPENED: Problem = Problem::Sealed("no key in `encryption` fits, or a byte was changed");

struct Keys(Vec<LessSafeKey>);

/// Nothing is given out before the whole file has proved sound.
pub fn open(body: Body, encryption: &Encryption, limit: u64) -> Result<Body, Problem> {
    let key = |text: &crate::connectors::source::Secret| {
        UnboundKey::new(&AES_256_GCM, digest(&SHA256, text.0.as_bytes()).as_ref())
    };
    let keys = std::iter::once(&encryption.key).chain(&encryption.previous_keys).flat_map(key);
    let (keys, mut sealed) = (Keys(keys.map(LessSafeKey::new).collect()), Vec::new());
    input::limited(body.into_bytes(), limit).read_to_end(&mut sealed)?;
    let plain =
        if sealed.starts_with(MAGIC) { keys.open(&sealed, None).ok_or(NOT_OPENED) } else { keys.open_lines(&sealed) };
    Ok(Body::Secret(Box::new(Cursor::new(plain?))))
}

impl Keys {
    fn open(&self, payload: &[u8], role: Option<&str>) -> Option<Vec<u8>> {
        let format = if role.is_some() { 2 } else { 1 };
        let (nonce, ciphertext) =
            payload.strip_prefix(MAGIC)?.strip_prefix(&[format])?.split_first_chunk::<NONCE_LEN>()?;
        let bound = role.map(|role| format!("faucet:FCT1:v2\0faucet.sealed-lines.v2.{role}")).unwrap_or_default();
        self.0.iter().find_map(|key| {
            let mut text = ciphertext.to_vec();
            let length =
                key.open_in_place(Nonce::assume_unique_for_key(*nonce), Aad::from(&bound), &mut text).ok()?.len();
            text.truncate(length);
            Some(text)
        })
    }

    fn open_json(&self, payload: &[u8], role: &str) -> Option<Value> {
        serde_json::from_slice(&self.open(payload, Some(role))?).ok()
    }

    fn open_lines(&self, sealed: &[u8]) -> Result<Vec<u8>, Problem> {
        let payload = |line| {
            let decoded = base64::engine::general_purpose::STANDARD.decode(line);
            decoded.ok().filter(|payload: &Vec<u8>| payload.starts_with(MAGIC))
        };
        let mut lines = sealed.split(|byte| *byte == b'\n').map(<[u8]>::trim_ascii).filter(|line| !line.is_empty());
        let first = lines.next().and_then(payload).ok_or(NOT_SEALED)?;
        let header = self.open_json(&first, "header").ok_or_else(|| {
            match self.open(&first, Some("line")).or_else(|| self.open(&first, None)) {
                Some(_) => Problem::Sealed("its header line is missing, so lost lines would go unseen"),
                None => NOT_OPENED,
            }
        })?;
        let (mut plain, mut count, mut hash, mut is_whole) = (Vec::new(), 0_u64, Context::new(&SHA256), false);
        for line in lines {
            let payload = payload(line).ok_or(NOT_OPENED)?;
            let record = self.open(&payload, Some("line"));
            is_whole = record.is_none();
            if let Some(record) = record {
                plain.extend(record.into_iter().chain(*b"\n"));
                hash.update(line);
                hash.update(b"\n");
                count += 1;
                continue;
            }
            let due = json!({"file": header["file"], "count": count, "sha256": hex::encode(hash.clone().finish())});
            if self.open_json(&payload, "trailer").ok_or(NOT_OPENED)? != due {
                return Err(Problem::Sealed("lines were dropped, added or moved"));
            }
        }
        if is_whole { Ok(plain) } else { Err(Problem::Sealed("it is cut off")) }
    }
}
