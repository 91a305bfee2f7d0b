//! No folder of a crate depends on one that depends on it. Cargo sees to that between crates.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

fn source_of(path: &Path) -> String {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| source_of(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|extension| extension == "rs") => {
            std::fs::read_to_string(path).unwrap().split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned()
        }
        Err(_) => String::new(),
    }
}

/// For each top-level module, those that it names.
fn dependencies(source: &Path) -> BTreeMap<String, BTreeSet<String>> {
    let named = |module: &Path| {
        let (code, own) = (source_of(module), module.file_stem().unwrap().to_string_lossy().into_owned());
        let first_words = code
            .split("crate::")
            .skip(1)
            .filter_map(|path| path.split(|c: char| !c.is_alphanumeric() && c != '_').next());
        let others = first_words.filter(|name| **name != own).map(str::to_owned).collect();
        (own, others)
    };
    std::fs::read_dir(source).unwrap().map(|entry| named(&entry.unwrap().path())).collect()
}

/// The modules that are in a cycle, or that depend on one.
fn tangled(mut all: BTreeMap<String, BTreeSet<String>>) -> Vec<String> {
    while let Some(leaf) =
        all.iter().find(|(_, needs)| needs.iter().all(|need| !all.contains_key(need))).map(|(name, _)| name.clone())
    {
        all.remove(&leaf);
    }
    all.into_keys().collect()
}

#[test]
fn there_are_no_cycles_between_folders() {
    let needs = |name: &str, need: &str| (name.to_owned(), BTreeSet::from([need.to_owned()]));
    assert_eq!(tangled([needs("a", "b"), needs("b", "a"), needs("c", "d")].into()), ["a", "b"]);
    for member in std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()).unwrap() {
        let source = member.unwrap().path().join("src");
        assert_eq!(tangled(dependencies(&source)), [""; 0], "in {}", source.display());
    }
}
