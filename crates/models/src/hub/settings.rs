//! Reads the environment as Hugging Face's own client does.

use std::path::PathBuf;

fn filled(text: &str) -> Option<String> {
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}

pub fn setting(variable: &str) -> Option<String> {
    filled(&std::env::var(variable).ok()?)
}

pub fn is_on(value: Option<String>) -> bool {
    value.is_some_and(|value| ["1", "on", "yes", "true"].iter().any(|word| value.eq_ignore_ascii_case(word)))
}

/// `HF_TOKEN`, or else the one that `hf auth login` has saved.
pub fn token(setting: &dyn Fn(&str) -> Option<String>, home: Option<PathBuf>) -> Option<String> {
    let path = |variable: &str| {
        let path = PathBuf::from(setting(variable)?);
        path.strip_prefix("~").map_or(Some(path.clone()), |below| Some(home.as_ref()?.join(below)))
    };
    // That client uses `~/.cache` on every system.
    let cache = || path("XDG_CACHE_HOME").or_else(|| Some(home.as_ref()?.join(".cache")));
    let folder = || path("HF_HOME").or_else(|| Some(cache()?.join("huggingface")));
    let saved = || {
        let file = path("HF_TOKEN_PATH").or_else(|| Some(folder()?.join("token")));
        filled(&std::fs::read_to_string(file.filter(|_| !is_on(setting("HF_HUB_DISABLE_IMPLICIT_TOKEN")))?).ok()?)
    };
    setting("HF_TOKEN").or_else(saved)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn the_token_comes_from_the_most_specific_place() {
        let home = tempfile::tempdir().unwrap();
        for file in [".cache/huggingface/token", "xdg/huggingface/token", "hf/token", "named"] {
            fs::create_dir_all(home.path().join(file).parent().unwrap()).unwrap();
            fs::write(home.path().join(file), format!("in {file}\n")).unwrap();
        }
        let mut set = Vec::new();
        for (variable, value, expected) in [
            ("OTHER", "", Some("in .cache/huggingface/token")),
            ("XDG_CACHE_HOME", "~/xdg", Some("in xdg/huggingface/token")),
            ("HF_HOME", home.path().join("hf").to_str().unwrap(), Some("in hf/token")),
            ("HF_TOKEN_PATH", "~/missing", None),
            ("HF_TOKEN_PATH", "~/named", Some("in named")),
            ("HF_HUB_DISABLE_IMPLICIT_TOKEN", "True", None),
            ("HF_TOKEN", "given", Some("given")),
        ] {
            set.push((variable, value));
            let setting = |name: &str| set.iter().rfind(|(own, _)| *own == name).map(|(_, value)| (*value).to_owned());
            assert_eq!(token(&setting, Some(home.path().to_owned())).as_deref(), expected, "with {variable}");
        }
    }
}
