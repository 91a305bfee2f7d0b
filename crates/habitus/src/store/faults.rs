//! Says what a failure of SQLite means for the owner.

use rusqlite::ErrorCode;

/// The mind's file cannot be read or written.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Unusable(&'static str);

pub(super) fn explained(error: impl Into<anyhow::Error>) -> anyhow::Error {
    let error = error.into();
    Unusable(match error.downcast_ref().and_then(rusqlite::Error::sqlite_error_code) {
        Some(ErrorCode::DiskFull) => "the disk is full\nhint: free some space; all that was stored before is safe",
        Some(ErrorCode::SystemIoFailure) => {
            "the disk is full, over a quota or failing\nhint: check its free space; all that was stored before is safe"
        }
        Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied) => {
            "the file or its folder is read-only, or you lack permission\nhint: make both writable, or give another --home"
        }
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => {
            "the file is damaged, or is not a mind\nhint: `habitus restore` with a sound backup replaces a damaged mind"
        }
        Some(ErrorCode::DatabaseBusy) => "another process keeps the mind locked",
        _ => return error,
    })
    .into()
}
