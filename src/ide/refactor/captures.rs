//! Adding every capture that is missing, or removing every one that is unused.

use super::action::{Action, ActionKind};
use crate::diagnostic::{Code, Diagnostic, TextEdit};
use crate::ide::document::Document;
use crate::symbols::Project;
use crate::syntax::ast::Entry;
use crate::syntax::{DeclarationId, Kind, LambdaSyntax, Node};
use crate::text::Span;

/// Where one lambda is.
struct Extent {
    whole: Span,
    capture_list: Span,
    /// The entries whose values may do something, and which therefore stay.
    effects: Vec<Span>,
}

/// One of the four actions.
struct Mending {
    kind: ActionKind,
    /// The diagnostics whose fixes it applies.
    code: Code,
    title: &'static str,
    /// Otherwise it is for the outermost lambda at the cursor, with the lambdas inside that.
    is_for_file: bool,
}

const MENDINGS: [Mending; 4] = [
    Mending {
        kind: ActionKind::AddCaptures,
        code: Code::UncapturedLocal,
        title: "Add all missing captures to this lambda",
        is_for_file: false,
    },
    Mending {
        kind: ActionKind::RemoveCaptures,
        code: Code::UnusedCapture,
        title: "Remove all unused captures from this lambda",
        is_for_file: false,
    },
    Mending {
        kind: ActionKind::AddCapturesToFile,
        code: Code::UncapturedLocal,
        title: "Add all missing captures to this file",
        is_for_file: true,
    },
    Mending {
        kind: ActionKind::RemoveCapturesFromFile,
        code: Code::UnusedCapture,
        title: "Remove all unused captures from this file",
        is_for_file: true,
    },
];

impl Document {
    /// The actions of the wanted kinds that have something to mend.
    pub(super) fn capture_actions(
        &self,
        offset: usize,
        project: &Project,
        is_wanted: impl Fn(ActionKind) -> bool,
    ) -> Vec<Action> {
        let action = |mending: &Mending| {
            let edits = self.mended_lists(mending.code, (!mending.is_for_file).then_some(offset), project)?;
            (!edits.is_empty()).then(|| Action::new(mending.kind, mending.title.to_owned(), edits))
        };
        MENDINGS.iter().filter(|mending| is_wanted(mending.kind)).filter_map(action).collect()
    }

    /// Two fixes in one list may overlap, and one may bring on another. So they are applied to a copy, round by round.
    fn mended_lists(&self, code: Code, offset: Option<usize>, project: &Project) -> Option<Vec<TextEdit>> {
        const MOST_ROUNDS: usize = 256;
        let diagnostics = self.diagnostics(project);
        diagnostics.iter().find(|diagnostic| diagnostic.code == code)?;
        let declarations = match offset {
            Some(offset) => vec![self.script.outline.at(offset)?],
            None => self.script.lambda_holders(),
        };
        let before = self.extents(declarations.iter().copied());
        let chosen = match offset {
            Some(offset) => Some(before.iter().position(|lambda| lambda.whole.contains(offset))?),
            None => None,
        };
        let mut edits = disjoint_fixes(code, &diagnostics, &before, chosen);
        if edits.is_empty() {
            return None;
        }
        let mut copy = self.with_text(Span::empty(0), "");
        let mut after = Vec::new();
        for _ in 0..MOST_ROUNDS {
            for edit in edits.iter().rev() {
                copy.edit(edit.range.clone(), &edit.text).ok()?;
            }
            after = copy.extents(declarations.iter().copied());
            if after.len() != before.len() {
                return None;
            }
            edits = disjoint_fixes(code, &copy.diagnostics(project), &after, chosen);
            if edits.is_empty() {
                break;
            }
        }

        let mut edits: Vec<TextEdit> = Vec::new();
        for (old, new) in before.iter().zip(&after) {
            let list = &copy.code()[new.capture_list];
            // A list that is inside another has been replaced with that one.
            let is_replaced = edits.last().is_some_and(|last| last.range.end > old.capture_list.start);
            if list != &self.code()[old.capture_list] && !is_replaced {
                edits.push(TextEdit::replace(old.capture_list, list));
            }
        }
        Some(edits)
    }

    /// The lambdas of these declarations, in source order.
    fn extents(&self, declarations: impl IntoIterator<Item = DeclarationId>) -> Vec<Extent> {
        let parsed = declarations.into_iter().filter_map(|id| self.script.parse(id).ok());
        parsed.flat_map(|parsed| extents_in(parsed.tree.root())).collect()
    }
}

/// The actions for the lambda at the cursor, without the work of finding their edits.
pub(super) fn titles(function: Node<'_>, offset: usize, diagnostics: &[Diagnostic]) -> Vec<(ActionKind, String)> {
    let lambdas = extents_in(function);
    let Some(chosen) = lambdas.iter().position(|lambda| lambda.whole.contains(offset)) else { return Vec::new() };
    let mut titles = Vec::new();
    for mending in MENDINGS.iter().filter(|mending| !mending.is_for_file) {
        if !disjoint_fixes(mending.code, diagnostics, &lambdas, Some(chosen)).is_empty() {
            titles.push((mending.kind, mending.title.to_owned()));
        }
    }
    titles
}

fn extents_in(node: Node<'_>) -> Vec<Extent> {
    let extent = |lambda: &LambdaSyntax<'_>| Extent {
        whole: lambda.node.span(),
        capture_list: lambda.capture_list.span(),
        effects: lambda.entries().filter(|&entry| may_have_effects(entry)).map(|entry| entry.node.span()).collect(),
    };
    LambdaSyntax::all_in(node).iter().map(extent).collect()
}

/// A name in a value may be an accessor, and an operator may be a method.
fn may_have_effects(entry: Entry<'_>) -> bool {
    let is_name =
        |node: Node<'_>| matches!(node.kind(), Kind::Identifier | Kind::MemberIdentifier | Kind::TypeIdentifier);
    entry.value().is_some_and(|value| value.subtree().any(is_name))
}

/// The edits, in order, of as many fixes as can be applied at once. `chosen` is the index of the lambda to stay within.
fn disjoint_fixes(code: Code, diagnostics: &[Diagnostic], lambdas: &[Extent], chosen: Option<usize>) -> Vec<TextEdit> {
    let mut edits: Vec<TextEdit> = Vec::new();
    for diagnostic in diagnostics.iter().filter(|diagnostic| diagnostic.code == code) {
        let Some(fix) = &diagnostic.fix else { continue };
        let place = Span::from(diagnostic.range.clone());
        let is_wanted = chosen.is_none_or(|index| lambdas[index].whole.covers(place))
            && !lambdas.iter().any(|lambda| lambda.effects.contains(&place));
        // The fix of a misspelt capture edits the body too, and is only a guess.
        let fits = |edit: &TextEdit| {
            let span = Span::from(edit.range.clone());
            lambdas.iter().any(|lambda| lambda.capture_list.covers(span))
                && !edits.iter().any(|other| span.touches(other.range.clone().into()))
        };
        if is_wanted && fix.edits.iter().all(fits) {
            edits.extend(fix.edits.iter().cloned());
        }
    }
    edits.sort_by_key(|edit| edit.range.start);
    edits
}
