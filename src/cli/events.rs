//! What the system reports of changes under a folder, in batches.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use notify::{Config, Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use crate::project::{WorkspaceError, paths};

/// Long enough for an editor to finish saving by rename.
const DEBOUNCE: Duration = Duration::from_millis(50);

/// Events are kept as they come. A debouncer that merges them loses the old name of a file that is renamed and then
/// replaced or removed.
pub(super) struct Events {
    watcher: RecommendedWatcher,
    folders: Vec<(PathBuf, RecursiveMode)>,
    sender: Sender<notify::Result<Event>>,
    receiver: Receiver<notify::Result<Event>>,
}

impl Events {
    pub fn new() -> Result<Self, WorkspaceError> {
        let (sender, receiver) = channel();
        Ok(Self { watcher: new_watcher(sender.clone())?, folders: Vec::new(), sender, receiver })
    }

    pub fn watch(&mut self, folder: &Path, mode: RecursiveMode) -> Result<(), WorkspaceError> {
        let cannot_watch = |error| WorkspaceError::new(format!("cannot watch `{}`: {error}", paths::shown(folder)));
        self.watcher.watch(folder, mode).map_err(cannot_watch)?;
        self.folders.push((folder.to_owned(), mode));
        Ok(())
    }

    /// Watches every folder anew. `notify` ends a watch without a word, as when its buffer overflows on Windows.
    pub fn renew(&mut self) -> Result<(), WorkspaceError> {
        // The old watcher lives until the new one is ready, so that no event falls between them.
        let _old = std::mem::replace(&mut self.watcher, new_watcher(self.sender.clone())?);
        for (folder, mode) in std::mem::take(&mut self.folders) {
            self.watch(&folder, mode)?;
        }
        Ok(())
    }

    /// Waits up to `patience` for an event, and then a moment for more. `None` means that some may have been lost.
    pub fn next_batch(&self, patience: Duration) -> Option<Vec<Event>> {
        let (mut batch, mut deadline) = (Vec::new(), Instant::now() + patience);
        loop {
            match self.receiver.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(Ok(event)) if !event.need_rescan() => batch.push(event),
                Err(RecvTimeoutError::Timeout) => return Some(batch),
                _ => return None,
            }
            if batch.len() == 1 {
                deadline = Instant::now() + DEBOUNCE;
            }
        }
    }
}

fn new_watcher(sender: Sender<notify::Result<Event>>) -> Result<RecommendedWatcher, WorkspaceError> {
    let forward = move |event: notify::Result<Event>| {
        if !event.as_ref().is_ok_and(|event| matches!(event.kind, EventKind::Access(_))) {
            _ = sender.send(event);
        }
    };
    RecommendedWatcher::new(forward, Config::default().with_follow_symlinks(false))
        .map_err(|error| WorkspaceError::new(format!("cannot watch for changes: {error}")))
}
