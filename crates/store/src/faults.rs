//! Says what a failure of SQLite means for the owner.

use habitus_method::Error;
use rusqlite::ErrorCode;

pub(super) fn explained(error: impl Into<anyhow::Error>) -> anyhow::Error {
    let error = error.into();
    let (why, hint) = match error.downcast_ref().and_then(rusqlite::Error::sqlite_error_code) {
        Some(ErrorCode::DiskFull) => ("the disk is full", "free some space; all that was stored before is safe"),
        Some(ErrorCode::SystemIoFailure) => {
            ("the disk is full, over a quota or failing", "check its free space; all that was stored before is safe")
        }
        Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied) => (
            "the file or its folder is read-only, or you lack permission",
            "make both writable, or give another --home",
        ),
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => {
            ("the file is damaged, or is not a mind", "`habitus restore` with a sound backup replaces a damaged mind")
        }
        Some(ErrorCode::DatabaseBusy) => ("another process keeps the mind locked", "try again, or stop that process"),
        _ => return error,
    };
    Error::unusable(why).hint(hint).into()
}
