//! The limits that the operating system enforces, behind those of the interpreter.

use std::{fs, io};

use crate::limits;

pub fn limit_resources() -> io::Result<()> {
    let memory = match mapped_bytes() {
        Some(mapped) => (libc::RLIMIT_AS, mapped + limits::MEMORY_BYTES),
        None => (libc::RLIMIT_DATA, limits::MEMORY_BYTES),
    };
    // With no descriptors to spare, no file or socket can be opened.
    for (resource, most) in [memory, (libc::RLIMIT_CORE, 0), (libc::RLIMIT_NOFILE, 0)] {
        let most = most as libc::rlim_t;
        let limit = libc::rlimit { rlim_cur: most, rlim_max: most };
        // SAFETY: `limit` is a valid `rlimit` that outlives the call.
        if unsafe { libc::setrlimit(resource, &limit) } != 0 {
            let error = io::Error::last_os_error();
            // These mean that the limit is lower already, or that this system has none such.
            if !matches!(error.raw_os_error(), Some(libc::EPERM | libc::EINVAL)) {
                return Err(error);
            }
        }
    }
    Ok(())
}

/// The address space in use before any code runs, which depends on the program that embeds us.
fn mapped_bytes() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let size = status.lines().find_map(|line| line.strip_prefix("VmSize:"))?;
    let kibibytes: u64 = size.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes << 10)
}

/// Ends a worker that is stuck in a call when no parent is left to kill it.
pub struct Alarm;

impl Alarm {
    pub fn set() -> Self {
        // SAFETY: `alarm` touches no memory.
        unsafe { libc::alarm(limits::DEADLINE.as_secs() as u32 + 2) };
        Self
    }
}

impl Drop for Alarm {
    fn drop(&mut self) {
        // SAFETY: `alarm` touches no memory.
        unsafe { libc::alarm(0) };
    }
}
