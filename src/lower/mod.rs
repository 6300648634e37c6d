//! From what the lambdas mean to the edits that say it without them.
//!
//! Each lambda becomes an expression in its place, and its body becomes a sibling of the function around it. What
//! those look like is up to `unreal` or `plain`. Where the siblings go, and how text is joined, is the same for both.

mod appendix;
mod boxes;
mod creation;
mod joining;
mod layout;
mod names;
mod plain;
mod plan;
mod unreal;

pub(crate) use layout::Layout;
pub(crate) use plan::{Applies, Edit, Piece, Plan, Side};

use self::names::Names;
use crate::analysis::{Decisions, File, Function, Model, Position, Removals, Use};
use crate::syntax::ast::{Declarator, VariableDeclaration, View};
use crate::syntax::{Field, Node};
use crate::text::Span;

/// `models` are all the functions with lambdas of a script that has no errors.
pub(crate) fn lower(path: &str, file: File<'_>, models: &[Model<'_>], removals: &Removals, layout: Layout) -> Plan {
    let (mut names, mut plan) = (Names::new(path, models), Plan::default());
    let mut shared = None;
    for Model { function, decisions } in models {
        let siblings = match decisions {
            Decisions::Unreal(decisions) => {
                let shared = shared.get_or_insert_with(|| unreal::Shared::new(file, Names::new(path, models)));
                unreal::lower(file, function, decisions, shared, &mut plan)
            }
            Decisions::Plain(decisions) => plain::lower(file, function, decisions, &mut names, &mut plan),
        };
        plan.edits.extend(function.uses.iter().filter_map(own_declaration));
        let first_values = function.first_values.iter();
        plan.edits.extend(first_values.map(|(end, value)| Edit::after(*end, [format!(" = {value}").into()])));
        plan.edits.extend(function.place.function.subtree().filter_map(|node| hoisted(function, node)).flatten());
        plan.edits.push(layout::place(file, function, siblings, layout));
        joining::prepare(function.place.function, &mut plan.edits);
    }
    if let Some(shared) = shared {
        unreal::finish(file, shared, removals, &mut plan);
    }
    plan.edits.sort_by_key(Edit::order);
    plan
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
