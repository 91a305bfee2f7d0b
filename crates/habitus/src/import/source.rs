//! From a path to text.

use habitus_text::tidy::unix_lines;
use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::MAX_FILE_BYTES;

/// What messages call the file.
pub fn name(path: &Path) -> String {
    if is_stdin(path) { "stdin".to_owned() } else { path.display().to_string() }
}

fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn load(path: &Path) -> Result<Vec<u8>> {
    let name = name(path);
    let cannot_read = || format!("cannot read {name}");
    let check_size = |size: u64| {
        ensure!(
            size <= MAX_FILE_BYTES,
            "{name} is over the limit of {} MB a file; split it into smaller files",
            MAX_FILE_BYTES >> 20
        );
        Ok(())
    };
    let reader: Box<dyn Read> = if is_stdin(path) {
        Box::new(io::stdin().lock())
    } else {
        ensure!(!path.is_dir(), "{name} is a folder; name the files in it");
        let file = File::open(path).with_context(cannot_read)?;
        check_size(file.metadata().with_context(cannot_read)?.len())?;
        Box::new(file)
    };
    // A pipe has no size to check beforehand.
    let mut bytes = Vec::new();
    let mut bounded = reader.take(MAX_FILE_BYTES + 1);
    bounded.read_to_end(&mut bytes).with_context(cannot_read)?;
    check_size(bytes.len() as u64)?;
    Ok(bytes)
}

/// The bytes inside a gzip file, and any others as they are.
pub fn unzipped<'a>(name: &str, bytes: &'a [u8]) -> Result<Cow<'a, [u8]>> {
    if !bytes.starts_with(&[0x1f, 0x8b]) {
        return Ok(bytes.into());
    }
    let mut inside = Vec::new();
    let read = flate2::read::MultiGzDecoder::new(bytes).take(MAX_FILE_BYTES + 1).read_to_end(&mut inside);
    read.with_context(|| format!("{name} is a damaged gzip file, or one that was cut off"))?;
    ensure!(
        inside.len() as u64 <= MAX_FILE_BYTES,
        "{name} unzips to more than the limit of {} MB a file; split it into smaller files",
        MAX_FILE_BYTES >> 20
    );
    Ok(inside.into())
}

/// The file's text, with LF as its only line ending.
pub fn decode(name: &str, bytes: &[u8]) -> Result<String> {
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
    let text = unix_lines(&text);
    let line_of = |at: usize| text[..at].split('\n').count();
    if let Some(nul) = text.find('\0') {
        bail!(
            "{name}:{}: a NUL byte shows that this is not UTF-8 text; \
             if it is a workbook such as .xlsx, save the sheet as \"CSV UTF-8\"",
            line_of(nul)
        );
    }
    ensure!(
        !malformed,
        "{name}:{}: the text is not valid {}; save the file as UTF-8 (in a spreadsheet, \"CSV UTF-8\")",
        line_of(text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0)),
        encoding.name()
    );
    Ok(text)
}

/// Drops a Markdown code fence pasted around the whole text. Line numbers stay the same.
pub fn without_fence(text: &str) -> &str {
    let inside = text.strip_prefix("```").and_then(|rest| rest.trim_end().strip_suffix("\n```"));
    inside.and_then(|inside| inside.get(inside.find('\n')?..)).unwrap_or(text)
}
