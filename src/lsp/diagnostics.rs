//! Bringing the client's diagnostics up to date, a little at a time, while no message is waiting.

use std::time::{Duration, Instant};

use gen_lsp_types::{InlayHintRefreshRequest, Uri};

use super::positions::Positions;
use super::server::Server;
use super::to_proto;
use crate::project::contained;
use crate::text::Source;

pub(super) fn are_stale(server: &Server) -> bool {
    !server.is_shut_down
        && (server.are_open_diagnostics_stale || server.roots.iter().any(|root| !root.unchecked.is_empty()))
}

/// Open documents come first.
pub(super) fn refresh_some(server: &mut Server) {
    let refresh = if server.are_open_diagnostics_stale { refresh_open } else { refresh_closed };
    if let Err(crash) = contained("a script", || refresh(server)) {
        server.outbox.log_error(crash);
    }
}

fn refresh_open(server: &mut Server) {
    // First, so that a document that crashes the analysis is not tried for ever.
    server.are_open_diagnostics_stale = false;
    if std::mem::take(&mut server.are_inlay_hints_stale) && server.client.refreshes_inlay_hints {
        server.outbox.request::<InlayHintRefreshRequest>(());
    }
    for (uri, open) in &server.open {
        let found = open.document.diagnostics(server.project_of(open));
        let positions = Positions::new(open.document.text(), server.client.unit());
        let diagnostics =
            found.iter().map(|diagnostic| to_proto::diagnostic(&positions, uri, diagnostic, server.client)).collect();
        server.outbox.publish(uri.clone(), Some(open.version), diagnostics);
    }
}

/// Works for no longer than a keystroke can wait.
fn refresh_closed(server: &mut Server) {
    const SLICE: Duration = Duration::from_millis(10);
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
