//! The versions of a method.

use super::code::origin;
use super::schema;
use crate::clock::written;
use crate::services::Services;
use anyhow::Result;
use habitus_method::{FieldRules, MethodId, Stage};
use habitus_store::{StoredVersion, VersionContent};
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Serialize, JsonSchema)]
pub struct MethodVersion {
    pub version: u32,
    #[schemars(with = "schema::Stage")]
    pub stage: Stage,
    approved: bool,
    /// Where its code is from, or what the owner has said of its fields.
    pub summary: String,
    /// Only a code method has it.
    pub code: Option<String>,
    /// `edit`, `import`, `restore` or `field`. Null for the current version.
    pub replaced_by: Option<String>,
    #[schemars(with = "Option<schema::Time>")]
    pub replaced_at: Option<String>,
}

fn rules(fields: &FieldRules) -> String {
    let rule =
        |(field, rule): (&String, &Option<String>)| format!("{field} is {}", rule.as_deref().unwrap_or("dropped"));
    if fields.is_empty() {
        "learned from its examples".to_owned()
    } else {
        fields.iter().map(rule).collect::<Vec<_>>().join(", ")
    }
}

/// The earliest first. The last is the current one.
pub fn list(services: &Services, id: MethodId) -> Result<Vec<MethodVersion>> {
    let report = |StoredVersion { number, stage, content, replaced }| {
        let (approved, summary, code) = match content {
            VersionContent::Code(method, standing) => (standing.approved, origin(&method.origin), Some(method.code)),
            VersionContent::Fitted(steering) => (steering.approved, rules(&steering.fields), None),
        };
        let (replaced_by, replaced_at) = replaced.map(|(change, at)| (change.name(), written(at))).unzip();
        MethodVersion { version: number, stage, approved, summary, code, replaced_by, replaced_at }
    };
    Ok(services.method_versions().list(id)?.into_iter().map(report).collect())
}
