//! Reads the client's private key.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use cbc::cipher::block_padding::Pkcs7;
use cbc::cipher::{BlockCipherDecrypt, BlockModeDecrypt, KeyInit, KeyIvInit};
use russh::keys::{PrivateKey, decode_secret_key};

use crate::connectors::source::Problem;

type Failure = Box<dyn std::error::Error>;

pub fn load(path: &str, passphrase: Option<&str>) -> Result<PrivateKey, Problem> {
    // The key's own text in place of its path must not reach a message.
    if path.contains("PRIVATE KEY") {
        return Err(Problem::Config("`private_key` must be the path of a file, and not the key itself".into()));
    }
    let unreadable = |cause: String| Problem::Config(format!("cannot read `private_key` {path}: {cause}"));
    let text = std::fs::read_to_string(path).map_err(|error| unreadable(error.to_string()))?;
    decode(&text, passphrase).map_err(|error| unreadable(format!("{error}; is `passphrase` right?")))
}

fn decode(text: &str, passphrase: Option<&str>) -> Result<PrivateKey, Failure> {
    if let Some((head, rest)) = text.split_once("DEK-Info:") {
        let der = decrypt_pem(rest, passphrase.ok_or("it is encrypted")?)?;
        let kind = if head.contains("BEGIN EC PRIVATE KEY") { "EC" } else { "RSA" };
        let pem = format!("-----BEGIN {kind} PRIVATE KEY-----\n{}\n", BASE64_STANDARD.encode(der));
        return Ok(decode_secret_key(&pem, None)?);
    }
    // russh fails on some plain keys if it is given a passphrase.
    Ok(decode_secret_key(text, None).or_else(|_| decode_secret_key(text, passphrase))?)
}

/// OpenSSL's traditional encryption, from the text after `DEK-Info:`. russh knows it only for RSA under AES-128.
fn decrypt_pem(text: &str, passphrase: &str) -> Result<Vec<u8>, Failure> {
    let mut lines = text.lines().map(str::trim);
    let (cipher, iv) = lines.next().and_then(|line| line.split_once(',')).ok_or("its DEK-Info is damaged")?;
    let body: String = lines.take_while(|line| !line.starts_with("-----")).collect();
    let (iv, body) = (hex::decode(iv)?, BASE64_STANDARD.decode(body)?);
    match cipher {
        "AES-128-CBC" => decrypt::<aes::Aes128>(body, passphrase, &iv),
        "AES-192-CBC" => decrypt::<aes::Aes192>(body, passphrase, &iv),
        "AES-256-CBC" => decrypt::<aes::Aes256>(body, passphrase, &iv),
        "DES-EDE3-CBC" => decrypt::<des::TdesEde3>(body, passphrase, &iv),
        other => Err(format!("its cipher, {other}, is not known").into()),
    }
}

fn decrypt<C: BlockCipherDecrypt + KeyInit>(
    mut body: Vec<u8>,
    passphrase: &str,
    iv: &[u8],
) -> Result<Vec<u8>, Failure> {
    // The key is a chain of two MD5 digests, salted with the start of the IV.
    let salt = iv.get(..8).ok_or("its DEK-Info is damaged")?;
    let digest = |previous: &[u8]| md5::compute([previous, passphrase.as_bytes(), salt].concat()).0;
    let first = digest(&[]);
    let key = [first, digest(&first)].concat();
    let cipher =
        cbc::Decryptor::<C>::new_from_slices(&key[..C::key_size()], iv).map_err(|_| "its DEK-Info is damaged")?;
    Ok(cipher.decrypt_padded::<Pkcs7>(&mut body).map_err(|_| "it cannot be decrypted")?.to_vec())
}
