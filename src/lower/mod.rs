//! From what the lambdas mean to the edits that say it without them.
//!
//! Each lambda becomes an expression in its place, and its body becomes a lifted function of the function around it. What
//! those look like is up to `unreal` or `plain`. Where the lifted functions go, and how text is joined, is the same for both.

mod boxes;
mod code;
mod constants;
mod creation;
mod edits;
mod joining;
mod layout;
mod names;
mod pages;
mod parameters;
mod plain;
mod readable;
#[cfg(feature = "cli")]
pub(crate) mod readable_names;
mod subjects;
mod template;
mod unreal;

#[cfg(feature = "cli")]
pub(crate) use boxes::FIELD as BOX_FIELD;
pub(crate) use code::Piece;
pub(crate) use edits::{Applies, Edit, Edits, READABLE_APPENDIX, Side};
pub(crate) use layout::Placement;
#[cfg(feature = "cli")]
pub(crate) use names::recognition::Generated;
#[cfg(feature = "cli")]
pub(crate) use names::{file_stem, generated_for};
pub(crate) use pages::page_length;
#[cfg(feature = "cli")]
pub(crate) use pages::{FRAME_NOTE, PAGE_NOTE};
pub(crate) use subjects::Subjects;
#[cfg(feature = "cli")]
pub(crate) use subjects::{SubjectKind, handler_topic};

use self::names::Names;
use self::pages::Pages;
use crate::analysis::unreal::EventCalls;
use crate::analysis::{Decisions, File, Function, Model, Position, Use};
use crate::syntax::ast::{Declarator, Delegate, VariableDeclaration, View};
use crate::syntax::{Field, Node};
use crate::text::Span;

/// `models` are all the functions with lambdas of a script that has no errors.
pub(crate) fn lower<'a>(
    path: &'a str,
    file: File<'a>,
    models: &[Model<'a>],
    event_calls: &'a EventCalls,
    owning_delegates: &[Delegate<'a>],
    placement: Placement,
) -> Edits {
    let mut out = Edits { is_readable: placement == Placement::Readable, ..Edits::default() };
    let new_unreal_parts = || unreal::ScriptParts::new(file, Names::new(path, models), event_calls);
    let mut unreal_parts = (!owning_delegates.is_empty()).then(new_unreal_parts);
    let mut plain_names = None;
    let mut pages = (placement == Placement::Paged).then(|| Pages::new(file));
    for Model { function, decisions } in models {
        let lifted = match decisions {
            Decisions::Unreal(plan) => {
                let parts = unreal_parts.get_or_insert_with(new_unreal_parts);
                unreal::lower(file, function, plan, parts, &mut out)
            }
            Decisions::Plain(decisions) => {
                let names = plain_names.get_or_insert_with(|| Names::new(path, models));
                plain::lower(file, function, decisions, names, &mut out)
            }
        };
        out.edits.extend(function.uses.iter().filter_map(own_declaration));
        for (end, value) in &function.first_values {
            out.edits.push(Edit::after(*end, [format!(" = {value}").into()]));
        }
        out.edits.extend(function.place.function.subtree().filter_map(|node| hoisted(function, node)).flatten());
        if placement == Placement::Readable {
            readable::place(file, function, lifted, &mut out);
        } else {
            out.edits.extend(layout::place(file, function, lifted, placement, pages.as_mut()));
        }
        joining::prepare(function.place.function, &mut out.edits);
    }
    if let Some(parts) = unreal_parts {
        unreal::finish(file, parts, owning_delegates, &mut out);
    }
    if let Some(names) = plain_names {
        out.subjects = names.into_subjects();
    }
    readable::finish(&mut out);
    if pages.is_some_and(|pages| !pages.finish(&mut out)) {
        return lower(path, file, models, event_calls, owning_delegates, Placement::Joined);
    }
    out.edits.sort_by_key(Edit::order);
    out
}

/// The variables of one `auto` all have the type of the first, so a callable local starts a declaration of its own.
fn own_declaration(at: &Use<'_>) -> Option<Edit> {
    let Position::Named(declarator) = at.position else { return None };
    let comma = declarator.node.previous_token().filter(|token| token.is_token(","))?;
    Some(Edit::text(comma.span(), "; auto "))
}

/// A box and a callable local may each take several statements, for which the head of a `for` has no room.
fn hoisted(function: &Function<'_>, node: Node<'_>) -> Option<[Edit; 3]> {
    let declaration = VariableDeclaration::of(node).filter(|_| node.role() == Field::Initializer)?;
    let is_boxed = |declarator: Declarator<'_>| {
        function.boxes.keys().any(|&id| function.scopes.variables[id].declaration.id() == declarator.node.id())
    };
    declaration.declarators().find(|&declarator| declarator.holds_lambda() || is_boxed(declarator))?;
    let whole = node.parent()?;
    Some([
        Edit::text(Span::new(whole.start(), node.start()), "{ "),
        Edit::after(node.end(), [" for (;".into()]),
        Edit::after(whole.end(), [" }".into()]),
    ])
}
