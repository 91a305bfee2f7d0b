//! `method versions` and `restore`

use super::{Session, excerpt};
use crate::report::method::Method;
use crate::report::versions::{self, MethodVersion};
use anyhow::Result;
use habitus_method::MethodId;
use serde_json::json;

pub fn list(session: &Session, id: MethodId) -> Result<()> {
    let all = versions::list(&session.services, id)?;
    if session.json {
        say!("{}", json!(all));
        return Ok(());
    }
    for MethodVersion { version, stage, summary, code, replaced_by, replaced_at, .. } in all {
        let until =
            replaced_by.zip(replaced_at).map_or("current".to_owned(), |(by, at)| format!("replaced at {at} ({by})"));
        say!("Version {version}: {}; {}; {until}", excerpt(&summary), stage.name());
        for line in code.iter().flat_map(|code| code.lines()) {
            say!("{}", format!("    {}", line.replace(|c: char| c.is_control() && c != '\t', " ")).trim_end());
        }
    }
    Ok(())
}

pub fn restore(session: &Session, id: MethodId, version: Option<u32>) -> Result<()> {
    let restored = session.services.method_versions().restore(id, version)?;
    if session.json {
        say!("{}", json!(Method::of(&session.services, id)?));
        return Ok(());
    }
    say!("Restored version {} of method {id}.", restored.version);
    if restored.was_relearned {
        say!("Newer examples follow another rule, so it was learned again from those.");
    }
    if let Some(entry) = session.services.catalog().entry(id, None)? {
        say!("It is {}.", entry.stage.name());
    }
    Ok(())
}
