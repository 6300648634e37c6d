//! Quick fixes and refactorings.
//!
//! Clients ask for them whenever the cursor moves. Working out most edits reads other scripts, or analyses a copy of this
//! one. So a client that can resolve an edit later is then given only the title.

use gen_lsp_types::{self as lsp, CodeActionKind, Uri};
use serde::{Deserialize, Serialize};

use super::failure::{Answer, Failure};
use super::params::CodeActionParams;
use super::server::Server;
use super::subject::Subject;
use super::to_proto;
use crate::diagnostic::Code;
use crate::ide::ActionKind;

/// What an action with no edit yet carries, for [`resolve`].
#[derive(Serialize, Deserialize)]
struct Deferred {
    uri: Uri,
    version: i32,
    offset: usize,
    kind: ActionKind,
}

pub(super) fn list(server: &mut Server, params: CodeActionParams) -> Answer<Option<Vec<lsp::CodeActionResponse>>> {
    let subject = Subject::of(server, &params.text_document.uri)?;
    let selection = subject.range(params.range);
    let Subject { uri, document, project, positions, client, version } = &subject;
    let mut diagnostics = document.diagnostics(project);
    diagnostics.retain(|diagnostic| diagnostic.range.start <= selection.end && selection.start <= diagnostic.range.end);

    let mut actions = Vec::new();
    for diagnostic in &diagnostics {
        if let Some(fix) = &diagnostic.fix {
            actions.push(to_proto::quick_fix(positions, uri, diagnostic, fix, *client));
        }
    }
    let unknown_type = diagnostics.iter().find(|diagnostic| diagnostic.code == Code::UnknownCaptureType);
    let offset = unknown_type.map_or(selection.start, |diagnostic| diagnostic.range.start);
    let wanted_kinds = params.context.only;
    let is_wanted = |kind: &CodeActionKind| {
        wanted_kinds.as_ref().is_none_or(|all| all.iter().any(|wanted| is_within(kind, wanted)))
    };
    let is_invoked = params.context.trigger_kind == Some(lsp::CodeActionTriggerKind::Invoked);
    // A client that names kinds waits for the answer, as when it fixes a file on saving.
    let is_asked_for = is_invoked || wanted_kinds.is_some();
    if client.resolves_action_edits && !is_asked_for {
        let glance = document.glance(offset, project);
        actions.extend(
            glance.state_type.map(|action| to_proto::refactoring(positions, uri, &action, unknown_type, *client)),
        );
        for (kind, title) in glance.titles {
            let data = serde_json::to_value(Deferred { uri: (*uri).clone(), version: *version, offset, kind }).ok();
            let kind = Some(to_proto::action_kind(kind, None));
            actions.push(lsp::CodeAction { title, kind, data, ..Default::default() });
        }
    } else {
        let is_for_file = |kind| matches!(kind, ActionKind::AddCapturesToFile | ActionKind::RemoveCapturesFromFile);
        let is_due =
            |kind| (is_asked_for || !is_for_file(kind)) && is_wanted(&to_proto::action_kind(kind, unknown_type));
        for offer in document.offers(offset, project, is_due) {
            match offer {
                Ok(action) => actions.push(to_proto::refactoring(positions, uri, &action, unknown_type, *client)),
                Err(refusal) if client.shows_disabled_actions => actions.push(to_proto::refusal(refusal)),
                Err(_) => {}
            }
        }
    }
    // Unless it is asked for by kind, the expansion is offered only on a lambda.
    if client.shows_documents && (wanted_kinds.is_some() || document.lambda_body_at(selection.start).is_some()) {
        actions.push(to_proto::show_expansion(uri, params.range.start));
    }
    actions.retain(|action| action.kind.as_ref().is_some_and(is_wanted));
    if client.takes_only_commands {
        let commands = actions.into_iter().filter_map(|action| to_proto::as_command(action, *client));
        return Ok(Some(commands.map(Into::into).collect()));
    }
    Ok(Some(actions.into_iter().map(Into::into).collect()))
}

/// Kinds nest: a `refactor.inline` is a `refactor`.
fn is_within(kind: &CodeActionKind, wanted: &CodeActionKind) -> bool {
    format!("{kind}.").starts_with(&format!("{wanted}."))
}

pub(super) fn resolve(server: &mut Server, mut action: lsp::CodeAction) -> Answer<lsp::CodeAction> {
    let Some(data) = action.data.take() else { return Ok(action) };
    let Deferred { uri, version, offset, kind } = serde_json::from_value(data).map_err(Failure::invalid_params)?;
    let subject = Subject::of(server, &uri)?;
    if subject.version != version {
        return Err(Failure::new(
            lsp_server::ErrorCode::ContentModified,
            "the script has changed since this was offered",
        ));
    }
    match subject.document.offers(offset, subject.project, |other| other == kind).pop() {
        Some(Ok(found)) => action.edit = Some(to_proto::workspace_edit(&subject.positions, &uri, &found.edits)),
        // Not every client shows why a request has failed.
        Some(Err(refusal)) => {
            server.outbox.show_error(format!("{}: not possible, because {}", refusal.title, refusal.reason))
        }
        None => return Err(Failure::request_failed("there is no such action here")),
    }
    Ok(action)
}
