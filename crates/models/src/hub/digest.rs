//! The digests by which the hub names a file's content.

use std::io::{self, Read};

use ring::digest::{Context, SHA1_FOR_LEGACY_USE_ONLY, SHA256, digest};

#[derive(Clone)]
pub enum Digest {
    Sha256(String),
    /// Small files are plain git objects.
    GitBlob(String),
}

fn hex(digest: ring::digest::Digest) -> String {
    digest.as_ref().iter().map(|byte| format!("{byte:02x}")).collect()
}

fn hashed(mut context: Context, mut content: impl Read) -> io::Result<String> {
    let mut buffer = vec![0; 1 << 18];
    while let count @ 1.. = content.read(&mut buffer)? {
        context.update(&buffer[..count]);
    }
    Ok(hex(context.finish()))
}

pub fn sha256_of(content: &[u8]) -> String {
    hex(digest(&SHA256, content))
}

pub fn read_sha256(content: impl Read) -> io::Result<String> {
    hashed(Context::new(&SHA256), content)
}

impl Digest {
    /// `None` for an entity tag of any other form.
    pub fn from_etag(etag: &str) -> Option<Self> {
        let digits = etag.trim_start_matches("W/").trim_matches('"').to_ascii_lowercase();
        match digits.len() {
            _ if !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) => None,
            64 => Some(Self::Sha256(digits)),
            40 => Some(Self::GitBlob(digits)),
            _ => None,
        }
    }

    pub fn matches(&self, content: impl Read, bytes: u64) -> io::Result<bool> {
        Ok(match self {
            Self::Sha256(expected) => read_sha256(content)? == *expected,
            Self::GitBlob(expected) => {
                let header = format!("blob {bytes}\0");
                hashed(Context::new(&SHA1_FOR_LEGACY_USE_ONLY), header.as_bytes().chain(content))? == *expected
            }
        })
    }
}
