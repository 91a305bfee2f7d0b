//! Backups, and putting one in a mind's place.

use crate::{Store, explained};
use anyhow::{Context, Result, bail, ensure};
use habitus_method::Error;
use rusqlite::{Connection, ErrorCode, OpenFlags};
use std::fs::File;
use std::io::ErrorKind::{InvalidInput, PermissionDenied, Unsupported};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// Opens a mind as it is: none is made, and none is migrated.
fn as_it_is(path: &Path, flags: OpenFlags) -> Result<Store> {
    ensure!(path.is_file(), "there is no such file");
    let store = Store::configured(Connection::open_with_flags(path, flags)?)?;
    ensure!(crate::migrations::version(&store)? > 0, "it holds no mind");
    Ok(store)
}

/// A mind's format, if its file is sound. Nothing is changed.
pub fn inspect(mind: &Path) -> Result<usize> {
    let checked = || {
        let store = as_it_is(mind, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        check_soundness(&store, "quick_check")?;
        crate::migrations::version(&store)
    };
    checked().map_err(explained)
}

fn check_soundness(store: &Store, pragma: &str) -> Result<()> {
    let verdict: Option<String> = store.value(&format!("PRAGMA {pragma}(1)"), [])?;
    ensure!(verdict.as_deref() == Some("ok"), "the file is damaged: {}", verdict.unwrap_or_default());
    Ok(())
}

fn folder_of(file: &Path) -> Result<PathBuf> {
    Ok(std::path::absolute(file)?.parent().context("it is no file")?.to_owned())
}

/// An empty file beside the place where it is to go. Only its owner can read it.
pub fn draft_for(place: &Path) -> Result<NamedTempFile> {
    Ok(NamedTempFile::new_in(folder_of(place)?)?)
}

/// Until its folder is synced, a power cut can undo a rename.
fn sync_folder_of(file: &Path) -> Result<()> {
    match File::open(folder_of(file)?).and_then(|folder| folder.sync_all()) {
        // Windows cannot open a folder, and some network file systems cannot sync one.
        Err(error) if matches!(error.kind(), PermissionDenied | InvalidInput | Unsupported) => Ok(()),
        synced => Ok(synced?),
    }
}

/// The file appears whole or not at all, and is on the disk when this returns.
pub fn put_in_place(draft: NamedTempFile, place: &Path) -> Result<()> {
    draft.as_file().sync_all()?;
    draft.persist(place)?;
    sync_folder_of(place)
}

/// A checked copy of one moment.
fn copy_of(source: &Path, flags: OpenFlags, place: &Path) -> Result<NamedTempFile> {
    let store =
        as_it_is(source, flags).map_err(explained).with_context(|| format!("cannot read {}", source.display()))?;
    let copied = || {
        let draft = draft_for(place)?;
        store.change("VACUUM INTO ?", [draft.path().to_str().context("its path is not UTF-8")?])?;
        let copy = Store::configured(Connection::open(draft.path())?)?;
        check_soundness(&copy, "integrity_check").map(|()| draft)
    };
    copied().with_context(|| format!("cannot copy {} to {}", source.display(), place.display()))
}

/// Whether a copy of the mind may be written there.
pub fn check_place(mind: &Path, file: &Path, may_replace: bool) -> Result<()> {
    let folder = |path: &Path| std::path::absolute(path).ok()?.parent()?.canonicalize().ok();
    ensure!(
        folder(file) != folder(mind),
        Error::refused(format!("{} is in the folder of minds", file.display())).hint("write to another")
    );
    // The copy is renamed into place, which would replace a link or a device itself.
    let kind = file.symlink_metadata().ok();
    let is_plain = file != Path::new("-") && kind.as_ref().is_none_or(std::fs::Metadata::is_file);
    ensure!(is_plain, Error::refused(format!("{} is no plain file", file.display())).hint("name a file to write"));
    ensure!(
        may_replace || kind.is_none(),
        Error::refused(format!("{} exists", file.display())).hint("--force replaces it")
    );
    Ok(())
}

/// Other processes may go on writing meanwhile.
pub fn back_up(mind: &Path, file: &Path, may_replace: bool) -> Result<()> {
    check_place(mind, file, may_replace)?;
    let copy = copy_of(mind, OpenFlags::SQLITE_OPEN_READ_WRITE, file)?;
    put_in_place(copy, file).with_context(|| format!("cannot write {}", file.display()))
}

/// Fails if another process has the mind open. A damaged one cannot tell.
fn check_unused(mind: &Path) -> Result<()> {
    let db = Connection::open(mind)?;
    db.busy_timeout(std::time::Duration::from_secs(1))?;
    match db.execute_batch("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK") {
        Err(error) if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) => {
            bail!(
                Error::refused("another process has the mind open")
                    .hint("stop the server first, or restore to another --mind")
            )
        }
        _ => Ok(()),
    }
}

/// Returns where the mind that was there has gone.
pub fn restore(file: &Path, mind: &Path) -> Result<Option<PathBuf>> {
    let copy = copy_of(file, OpenFlags::SQLITE_OPEN_READ_ONLY, mind)?;
    // It is migrated, or found to be of no use, before anything is set aside.
    drop(Store::open(copy.path())?);
    let free = (1..).map(|number| mind.with_extension(format!("replaced-{number}.db"))).find(|name| !name.exists());
    let aside = free.filter(|_| mind.exists());
    aside.as_ref().map(|_| check_unused(mind)).transpose()?;
    // A WAL that is left must not be laid over the backup.
    for ending in ["db", "db-wal", "db-shm"] {
        match (mind.with_extension(ending), &aside) {
            (old, _) if !old.exists() => {}
            (old, Some(aside)) => std::fs::rename(old, aside.with_extension(ending))?,
            (old, None) => std::fs::remove_file(old)?,
        }
    }
    sync_folder_of(mind)?;
    put_in_place(copy, mind).with_context(|| format!("cannot write {}", mind.display()))?;
    Ok(aside)
}

/// The minds that a restore has set aside.
pub fn replaced(mind: &Path) -> Vec<PathBuf> {
    let start = format!("{}.replaced-", mind.file_stem().unwrap_or_default().display());
    let files = mind.parent().and_then(|folder| folder.read_dir().ok()).into_iter().flatten().flatten();
    let is_one = |name: &str| name.starts_with(&start) && name.ends_with(".db");
    files.filter(|file| file.file_name().to_str().is_some_and(is_one)).map(|file| file.path()).collect()
}
