use std::fmt;
use std::path::Path;

/// A file could not be read or written, or the settings or paths are wrong. It displays as advice for the user.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct WorkspaceError(String);

impl WorkspaceError {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }

    /// For `map_err`: "cannot read `path`: reason".
    pub(crate) fn io<'a>(action: &'a str, path: &'a Path) -> impl Fn(std::io::Error) -> Self + 'a {
        move |error| Self(format!("cannot {action} `{}`: {error}", super::paths::shown(path)))
    }
}

impl fmt::Display for WorkspaceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for WorkspaceError {}
