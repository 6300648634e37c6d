//! Reading, replacing and removing files that Windows may not let go of at once.
#![cfg_attr(not(feature = "cli"), expect(dead_code))]

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// Hot reload watches names that end in `.as`, so this one does not.
pub(super) fn temporary(file: &Path) -> PathBuf {
    let name = file.file_name().unwrap_or_default().as_encoded_bytes();
    file.with_file_name(format!(".asl-{:016x}.tmp", xxhash_rust::xxh3::xxh3_64(name)))
}

pub(super) fn open(file: &Path) -> io::Result<File> {
    patiently(|| File::open(file), is_held)
}

pub(super) fn open_to_append(file: &Path) -> io::Result<File> {
    patiently(|| File::options().append(true).open(file), is_held)
}

pub(crate) fn read(file: &Path) -> io::Result<Vec<u8>> {
    patiently(|| fs::read(file), is_held)
}

pub(super) fn rename(file: &Path, new: &Path) -> io::Result<()> {
    change(file, || fs::rename(file, new))
}

pub(super) fn remove(file: &Path) -> io::Result<()> {
    change(file, || fs::remove_file(file))
}

/// Repeats `attempt` until `file` can be changed.
///
/// Windows denies access both to a file that is read-only and to one that is open.
pub(super) fn change<T>(file: &Path, attempt: impl Fn() -> io::Result<T>) -> io::Result<T> {
    patiently(attempt, |error| {
        let is_denied = cfg!(windows) && error.kind() == ErrorKind::PermissionDenied;
        if is_denied && let Ok(metadata) = fs::metadata(file) {
            let mut permissions = metadata.permissions();
            #[allow(clippy::permissions_set_readonly_false, reason = "on Windows it clears one attribute")]
            permissions.set_readonly(false);
            _ = fs::set_permissions(file, permissions);
        }
        is_denied || is_held(error)
    })
}

fn is_held(error: &io::Error) -> bool {
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    cfg!(windows) && matches!(error.raw_os_error(), Some(SHARING_VIOLATION | LOCK_VIOLATION))
}

/// The engine, an editor or a virus scanner may have a file open for a moment.
fn patiently<T>(attempt: impl Fn() -> io::Result<T>, may_pass: impl Fn(&io::Error) -> bool) -> io::Result<T> {
    const PATIENCE: Duration = Duration::from_secs(3);
    let mut first_failure = None;
    loop {
        match attempt() {
            Err(error) if may_pass(&error) && first_failure.get_or_insert_with(Instant::now).elapsed() < PATIENCE => {
                std::thread::sleep(Duration::from_millis(10));
            }
            result => return result,
        }
    }
}
