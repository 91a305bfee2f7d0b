//! A context's methods as a file, and its reader.

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use habitus_method::Error;
use habitus_method::conversation::Conversation;
use habitus_method::gate::{Fingerprint, Outcome, Trained};
use habitus_method::trial::Carried;
use habitus_synthesis::CodeMethod;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// It is raised when this layout changes, or that of a ledger or of the gate's evidence.
const FORMAT: u32 = 1;
pub const FILE_BYTES_MAX: usize = 128 << 20;
pub(super) const AGAIN: &str = "export it again, and copy it unchanged";

type Object = serde_json::Map<String, serde_json::Value>;

/// Bytes in base64. Tools that read JSON would round the digests in them.
#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Encoded(String);

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ContextFile {
    /// The file's format.
    habitus_context: u32,
    /// SHA-256 of all the rest. It shows damage, and is no signature.
    checksum: String,
    /// The context's fixed messages, tools and schema.
    #[schemars(with = "Object")]
    pub(super) definition: Conversation,
    /// Set if a method reads embeddings.
    pub(super) embedder: Option<FileEmbedder>,
    pub left_out: Vec<LeftOut>,
    pub(super) code: Vec<FileCode>,
    pub(super) fits: Vec<FileFit>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct FileEmbedder {
    pub name: String,
    pub fingerprint: Option<String>,
}

/// A method, or a part of one, that is not in the file. It has no name, since that may be someone's words.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LeftOut {
    /// Its id in the mind that it was exported from.
    pub method: String,
    pub kind: String,
    /// The rest of the method is in the file.
    pub is_partly: bool,
    pub why: String,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct FileCode {
    /// Null if it was taught.
    pub imitates: Option<String>,
    #[schemars(with = "Object")]
    pub method: CodeMethod,
    #[schemars(with = "Object")]
    pub proof: Carried,
    pub evidence: Encoded,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct FileFit {
    /// Null if it was taught. Its checks are then in its sections, and it has no ledger.
    pub imitates: Option<String>,
    pub methods: Vec<FileMethod>,
    pub ledger: Option<Encoded>,
    pub sections: Vec<FileSection>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct FileMethod {
    /// For the reader only.
    pub name: String,
    pub learner: String,
    pub key: String,
    /// Only its checks after this one count.
    pub since: Option<i64>,
    /// It shared its proof with no other method.
    pub is_alone: bool,
    pub evidence: Encoded,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct FileSection {
    pub learner: String,
    pub format: u32,
    pub data: Encoded,
}

/// What the gate knows of a method: from its examples, and from later comparisons.
pub(super) type Evidence = (Trained, Vec<(Fingerprint, Outcome)>);

impl Encoded {
    pub(super) fn of(bytes: &[u8]) -> Self {
        Self(BASE64_STANDARD.encode(bytes))
    }

    pub(super) fn bytes(&self) -> Result<Vec<u8>> {
        BASE64_STANDARD.decode(&self.0).ok().with_context(|| damaged("its data is no base64"))
    }
}

pub(super) fn damaged(why: &str) -> Error {
    Error::refused(format!("it is damaged: {why}")).hint(AGAIN)
}

/// It goes by the values, so that other spacing or line ends change nothing.
pub(super) fn digest(content: &impl Serialize) -> Result<String> {
    Ok(format!("{:x}", Sha256::digest(serde_json::to_vec(content)?)))
}

impl ContextFile {
    pub(super) fn new(definition: Conversation) -> Self {
        let (left_out, code, fits) = Default::default();
        Self { habitus_context: FORMAT, checksum: String::new(), definition, embedder: None, left_out, code, fits }
    }

    fn sum(&self) -> Result<String> {
        digest(&(&self.definition, &self.embedder, &self.left_out, &self.code, &self.fits))
    }

    pub fn methods(&self) -> usize {
        self.code.len() + self.fits.iter().map(|fit| fit.methods.len()).sum::<usize>()
    }

    pub fn write(&mut self) -> Result<String> {
        self.checksum = self.sum()?;
        let text = serde_json::to_string_pretty(self)? + "\n";
        ensure!(
            text.len() <= FILE_BYTES_MAX,
            Error::refused(format!("the file would have more than the limit of {FILE_BYTES_MAX} bytes"))
                .hint("export fewer methods at a time")
        );
        Ok(text)
    }

    pub fn read(text: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Head {
            habitus_context: Option<u32>,
            habitus_method: Option<u32>,
        }
        let foreign = |why: String| Error::refused(format!("it is no file from `habitus context export`{why}"));
        let head: Head =
            serde_json::from_str(text).map_err(|error| match error.is_eof() && !text.trim().is_empty() {
                true => damaged("it is cut short"),
                false => foreign(format!(": {error}")),
            })?;
        let format = head.habitus_context.ok_or_else(|| match head.habitus_method {
            Some(_) => foreign(String::new()).hint("`habitus method import` reads it"),
            None => foreign(String::new()),
        })?;
        ensure!(
            format == FORMAT,
            Error::refused(format!("it has format {format}, and this habitus reads format {FORMAT}"))
                .hint("export and import with the same version of habitus")
        );
        let file: Self = serde_json::from_str(text).map_err(|error| damaged(&error.to_string()))?;
        ensure!(
            file.checksum == file.sum()?,
            Error::refused("it was changed after its export, so its proof may be of other methods").hint(AGAIN)
        );
        Ok(file)
    }
}
