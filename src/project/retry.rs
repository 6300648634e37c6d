//! Replacing and removing files that Windows may not let go of at once.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Hot reload watches names that end in `.as`, so this one does not.
pub(super) fn temporary(file: &Path) -> PathBuf {
    let name = file.file_name().unwrap_or_default().as_encoded_bytes();
    file.with_file_name(format!(".asl-{:016x}.tmp", xxhash_rust::xxh3::xxh3_64(name)))
}

/// Replaces `file` in one step with what `write` puts into `temporary`, or else leaves it whole.
pub(super) fn replace<T>(
    file: &Path,
    temporary: &Path,
    write: impl FnOnce(&mut File) -> io::Result<T>,
) -> io::Result<T> {
    let written = File::create(temporary).and_then(|mut out| write(&mut out));
    let replaced = written.and_then(|result| patiently(file, || fs::rename(temporary, file)).map(|()| result));
    replaced.inspect_err(|_| _ = fs::remove_file(temporary))
}

pub(super) fn rename(file: &Path, new: &Path) -> io::Result<()> {
    patiently(file, || fs::rename(file, new))
}

pub(super) fn remove(file: &Path) -> io::Result<()> {
    patiently(file, || fs::remove_file(file))
}

/// Windows refuses to change a file that is read-only, or that the engine or a virus scanner has open for a moment.
fn patiently(file: &Path, change: impl Fn() -> io::Result<()>) -> io::Result<()> {
    const SHARING_VIOLATION: i32 = 32;
    for pause in [0, 10, 50, 200, 1000] {
        match change() {
            Err(error)
                if cfg!(windows)
                    && (error.kind() == ErrorKind::PermissionDenied
                        || error.raw_os_error() == Some(SHARING_VIOLATION)) =>
            {
                if let Ok(metadata) = fs::metadata(file) {
                    let mut permissions = metadata.permissions();
                    #[allow(clippy::permissions_set_readonly_false, reason = "on Windows it clears one attribute")]
                    permissions.set_readonly(false);
                    _ = fs::set_permissions(file, permissions);
                }
                std::thread::sleep(Duration::from_millis(pause));
            }
            result => return result,
        }
    }
    change()
}
