//! A local that a body uses and the capture list lacks.

use super::fixes;
use super::options::{UNCOPYABLE_HELP, can_be_copied, can_share, is_reference_variable};
use crate::analysis::escape::Escape;
use crate::analysis::scopes::{LambdaId, VariableId};
use crate::analysis::typing::{Change, Types};
use crate::diagnostic::{Code, Diagnostic, Fix, TextEdit};
use crate::syntax::Node;
use crate::syntax::ast::{Assignment, View, text_of};

/// It is reported once for a chain of lambdas that all lack the capture, at the outermost.
pub(super) fn error(types: &Types<'_, '_>, lambda: LambdaId, id: VariableId, escape: Escape) -> Option<Diagnostic> {
    let scopes = types.cx.scopes;
    let variable = &scopes.variables[id];
    let mut outer =
        std::iter::successors(variable.sources().first(), |&&source| scopes.variables[source].sources().first());
    if outer.any(|&source| is_unlisted(types, source)) {
        return None;
    }
    let name = variable.name;
    let body_changes_it = is_changed_inside(types, id);
    let (help, fix) = match suggested_capture(types, variable.sources(), body_changes_it, escape) {
        Some(Suggestion::Copy) => {
            let fix = Fix::suggestion(format!("Capture `{name}`"), additions(types, lambda, id, name));
            let help = format!("add `{name}` to the capture list, or capture every local with `[=]`");
            (help, Some(fix.safe_if(copy_is_only_meaning(types, id))))
        }
        Some(Suggestion::Reference) => {
            let entry = format!("&{name}");
            let fix = Fix::suggestion(format!("Capture `{entry}`"), additions(types, lambda, id, &entry));
            (format!("add `{entry}` to the capture list, or capture every local with `[&]`"), Some(fix))
        }
        None => (UNCOPYABLE_HELP.to_owned(), None),
    };
    let message = format!("`{name}` is a local that this lambda does not capture");
    let original = &scopes.variables[scopes.originals(id)[0]];
    let error = Diagnostic::new(Code::UncapturedLocal, variable.declaration.span(), message, help)
        .with_related(original.declared_name().unwrap_or(original.declaration).span(), "declared here")
        .with_related(scopes.lambdas[lambda].syntax.capture_list.span(), "not captured here");
    Some(error.with_fix(fix))
}

/// Whether a body changes a variable, itself or in an inner lambda that lacks the capture too.
fn is_changed_inside(types: &Types<'_, '_>, id: VariableId) -> bool {
    let inner = &types.cx.scopes.variables[id].captured_as;
    types.change_of(id) >= Change::Likely
        || inner.iter().any(|&capture| is_unlisted(types, capture) && is_changed_inside(types, capture))
}

enum Suggestion {
    Copy,
    Reference,
}

/// The entry of a capture list for a variable that is about to be used in place of `name`.
pub(crate) fn entry_for<'t>(types: &Types<'_, 't>, source: VariableId, name: Node<'t>, escape: Escape) -> String {
    let scopes = types.cx.scopes;
    let variable = &scopes.variables[source];
    // In `Timer = SetTimer([] { Stop(Timer); })`, a copy would be made before there is a value.
    let is_assigned_later = variable.is_initialized_with(name)
        || name.ancestors().filter_map(Assignment::of).any(|assignment| {
            let is_around_body = scopes.frame_of(assignment.node) != scopes.frame_of(name);
            is_around_body && text_of(assignment.left()) == variable.name
        });
    let is_changed =
        types.certain_change_at(name).is_some() || (is_assigned_later && scopes.callable(source).is_none());
    match suggested_capture(types, &[source], is_changed, escape) {
        Some(Suggestion::Reference) => format!("&{}", variable.name),
        Some(Suggestion::Copy) | None => variable.name.to_owned(),
    }
}

/// `sources` are the variables of the frame around. It is `None` if neither a copy nor a reference can work.
fn suggested_capture(
    types: &Types<'_, '_>,
    sources: &[VariableId],
    body_changes_it: bool,
    escape: Escape,
) -> Option<Suggestion> {
    let can_share = can_share(types, sources, escape);
    if sources.iter().filter_map(|&source| types.of_variable(source)).any(|ty| !can_be_copied(&types.cx, &ty)) {
        return can_share.then_some(Suggestion::Reference);
    }
    let is_const = sources.iter().any(|&source| types.is_read_only(source));
    // A copy would lose what the body assigns. A lambda that is called later in the function would miss what that assigns.
    let function_changes_it =
        escape == Escape::Never && sources.iter().any(|&source| types.change_of(source) >= Change::Likely);
    let should_share = can_share && !is_const && (body_changes_it || function_changes_it);
    Some(if should_share { Suggestion::Reference } else { Suggestion::Copy })
}

/// Whether a copy, a reference and the bare name could not differ.
fn copy_is_only_meaning(types: &Types<'_, '_>, id: VariableId) -> bool {
    let cx = &types.cx;
    let name = cx.scopes.variables[id].name;
    if cx.has_undeclared_base() || types.names.is_member(name) || types.names.of_outside_name(name).is_some() {
        return false;
    }
    if cx.scopes.callable(id).is_some() && !cx.rules().is_lambda_a_handle() {
        return true;
    }
    // Copying an object runs its code, and gives it another identity.
    if types.of_variable(id).is_some_and(|ty| cx.rules().may_be_object(&ty)) {
        return false;
    }
    let originals = cx.scopes.originals(id);
    if originals.iter().any(|&original| is_reference_variable(cx, types, original)) {
        return false;
    }
    let is_const_for_good = |&original: &VariableId| types.is_read_only(original) && types.is_pure_variable(original);
    let is_const = originals.iter().all(is_const_for_good);
    // A use that is not understood cannot change a const, so it would not change a copy either.
    let harmless = if is_const { Change::Unknown } else { Change::No };
    originals.iter().all(|&original| types.change_with_copies(original) <= harmless)
}

/// Whether an unlisted capture is the name of its own lambda, and of nothing else. In `auto Fire = [] { Fire(); };`
/// a method `Fire` may be meant.
pub(super) fn is_own_name(types: &Types<'_, '_>, id: VariableId) -> bool {
    let scopes = types.cx.scopes;
    let variable = &scopes.variables[id];
    scopes.callable(id).is_some_and(|lambda| variable.frame == Some(lambda))
        && !types.names.is_member(variable.name)
        && types.cx.globals(variable.name).is_empty()
}

/// Whether a variable is a capture that its lambda has to list or to cover with `=` or `&`, and does not.
fn is_unlisted(types: &Types<'_, '_>, id: VariableId) -> bool {
    let scopes = types.cx.scopes;
    let variable = &scopes.variables[id];
    variable.is_implicit_capture()
        && !is_own_name(types, id)
        && variable.frame.is_some_and(|frame| scopes.lambdas[frame].syntax.default_capture().is_none())
}

/// Adds `entry` to this lambda, and to each inside it that lacks the same variable.
fn additions(types: &Types<'_, '_>, lambda: LambdaId, id: VariableId, entry: &str) -> Vec<TextEdit> {
    let scopes = types.cx.scopes;
    let outermost = scopes.lambdas[lambda].syntax.node;
    let originals = scopes.originals(id);
    let mut edits = Vec::new();
    for inner in scopes.lambdas[lambda..].iter().take_while(|inner| outermost.contains(inner.syntax.node)) {
        if inner.captures.iter().any(|&other| is_unlisted(types, other) && scopes.originals(other) == originals) {
            edits.push(fixes::addition(inner.syntax.capture_list, entry));
        }
    }
    edits
}
