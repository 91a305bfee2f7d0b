//! Checks the disk, and the file of each mind.

use super::Finding;
use habitus_store::FORMAT;
use std::path::Path;

/// Room for the embedder and the reranker.
pub const MODELS_MEGABYTES: u64 = 200;
/// With less, SQLite may soon be unable to write its log.
const MEGABYTES_MIN: u64 = 50;

#[cfg(unix)]
fn free_megabytes(folder: &Path) -> Option<u64> {
    rustix::fs::statvfs(folder).ok().map(|disk| disk.f_bavail.saturating_mul(disk.f_frsize) / 1_000_000)
}

#[cfg(not(unix))]
fn free_megabytes(_: &Path) -> Option<u64> {
    None
}

fn of_room(place: &str, free: Option<u64>, wanted: u64) -> Finding {
    let advice = "free some space, or move the folder";
    match free {
        Some(free) if free < MEGABYTES_MIN => {
            Finding::failure("disk", format!("{place} has only {free} MB free"), advice)
        }
        Some(free) if free < wanted => {
            Finding::warning("disk", format!("{place} has {free} MB free, and may need {wanted}"), advice)
        }
        Some(free) => Finding::ok("disk", format!("{place} has {:.1} GB free", free as f64 / 1e3)),
        None => Finding::ok("disk", format!("{place} can be written")),
    }
}

/// A folder that is yet to be made is judged by the nearest one above it.
pub fn disk(holding: &str, folder: &Path, megabytes: u64) -> Finding {
    let folder = std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
    let place = format!("the folder for {holding}, {},", folder.display());
    let existing = folder.ancestors().find(|own| own.exists()).unwrap_or(&folder);
    match tempfile::tempfile_in(existing) {
        Ok(_) => of_room(&place, free_megabytes(existing), megabytes),
        Err(error) if holding == "models" => Finding::warning(
            "disk",
            format!("{place} cannot be written: {}", error.kind()),
            "to download one, set HABITUS_CACHE to another",
        ),
        Err(error) => Finding::failure(
            "disk",
            format!("{place} cannot be written: {}", error.kind()),
            "mend its permissions, or give --home another",
        ),
    }
}

fn mind(file: &Path) -> Finding {
    let name = file.file_stem().unwrap_or_default().display();
    match habitus_store::inspect(file) {
        Ok(FORMAT) => {
            let megabytes = file.metadata().map_or(0, |own| own.len()) as f64 / 1e6;
            Finding::ok("store", format!("the mind {name} is sound, and has {megabytes:.1} MB"))
        }
        Ok(format) => Finding::warning(
            "store",
            format!("the mind {name} has format {format}, and moves to {FORMAT} when it is next opened"),
            format!("if you may go back to an older habitus, first run `habitus --mind {name} backup FILE`"),
        ),
        Err(error) => {
            let advice = format!("put a backup in its place with `habitus --mind {name} restore FILE`");
            Finding::of_error("store", &error.context(format!("the mind {name} does not open")), &advice)
        }
    }
}

pub fn minds(home: &Path) -> Vec<Finding> {
    let files = home.join("minds").read_dir().into_iter().flatten().flatten().map(|file| file.path());
    // A mind that a restore has set aside has a second dot.
    let is_a_mind =
        |file: &Path| file.extension().is_some_and(|own| own == "db") && file.with_extension("").extension().is_none();
    let mut files = Vec::from_iter(files.filter(|file| is_a_mind(file)));
    files.sort();
    match files.is_empty() {
        true => vec![Finding::ok("store", "there is no mind yet; the first command that needs one makes it")],
        false => files.iter().map(|file| mind(file)).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::super::Verdict;
    use super::of_room;

    #[test]
    fn a_full_disk_fails_and_one_that_the_mind_may_outgrow_warns() {
        assert!(
            [10, 400, 600].map(|free| of_room("it", Some(free), 500).verdict)
                == [Verdict::Failure, Verdict::Warning, Verdict::Ok]
        );
    }
}
