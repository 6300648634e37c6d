//! Bringing the client's diagnostics up to date, a little at a time, while no message is waiting.

use std::time::{Duration, Instant};

use gen_lsp_types::{InlayHintRefreshRequest, Uri};

use super::positions::Positions;
use super::server::Server;
use super::to_proto;
use crate::project::contained;
use crate::text::Source;

/// How long to wait for a message before [`refresh_some`]. There is no answer if nothing is stale.
pub(super) fn due_in(server: &Server) -> Option<Duration> {
    let pause_after_keystroke = if server.is_shut_down {
        return None;
    } else if is_any_open_stale(server) {
        // A request often follows a keystroke at once, and should not have to wait for that keystroke's diagnostics.
        Duration::from_millis(5)
    } else if server.roots.iter().any(|root| !root.unchecked.is_empty()) {
        // Each keystroke may outdate the closed scripts again, so they wait until the typing stops.
        Duration::from_millis(300)
    } else {
        return None;
    };
    let since_keystroke = server.last_change.map_or(Duration::MAX, |time| time.elapsed());
    Some(pause_after_keystroke.saturating_sub(since_keystroke))
}

fn is_any_open_stale(server: &Server) -> bool {
    server.are_inlay_hints_stale || server.open.values().any(|open| open.is_stale)
}

/// Open documents come first.
pub(super) fn refresh_some(server: &mut Server) {
    let refresh = if is_any_open_stale(server) { refresh_open } else { refresh_closed };
    if let Err(crash) = contained("a script", || refresh(server)) {
        server.outbox.log_error(crash);
    }
}

/// It takes one document, so that a request waits for no more.
fn refresh_open(server: &mut Server) {
    if std::mem::take(&mut server.are_inlay_hints_stale) && server.client.refreshes_inlay_hints {
        server.outbox.request::<InlayHintRefreshRequest>(());
    }
    let Some((uri, open)) = server.open.iter_mut().find(|(_, open)| open.is_stale) else { return };
    // First, so that a document that crashes the analysis is not tried for ever.
    open.is_stale = false;
    let uri = uri.clone();
    let open = &server.open[&uri];
    let found = open.document.diagnostics(server.project_of(open));
    let positions = Positions::new(open.document.text(), server.client.unit());
    let diagnostics =
        found.iter().map(|diagnostic| to_proto::diagnostic(&positions, &uri, diagnostic, server.client)).collect();
    server.outbox.publish(uri, Some(open.version), diagnostics);
}

/// Works for no longer than a keystroke can wait.
fn refresh_closed(server: &mut Server) {
    const SLICE: Duration = Duration::from_millis(2);
    let started = Instant::now();
    for root in &mut server.roots {
        while started.elapsed() < SLICE
            && let Some(path) = root.unchecked.pop_first()
        {
            if root.is_open(&path) {
                continue;
            }
            let Ok(uri) = Uri::from_file_path(root.workspace.scripts.file(&path)) else { continue };
            let (bytes, found) = root.check(&path);
            if found.is_empty() {
                server.outbox.clear_diagnostics(uri);
                continue;
            }
            let source = Source::decode(&bytes);
            let text = source.text();
            let positions = Positions::of_file(&text, server.client.unit());
            let diagnostics = found
                .iter()
                .map(|diagnostic| to_proto::diagnostic(&positions, &uri, diagnostic, server.client))
                .collect();
            server.outbox.publish(uri, None, diagnostics);
        }
    }
}
