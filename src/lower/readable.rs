//! The readable layout: the user's code comes first, and what supports it comes last.
//!
//! ```angelscript
//! class ADoor : AActor
//! {
//!     void Arm(int Step) { OnHit.AddUFunction(AslMake_1(this, Step).AslKeep(), n"AslInvoke"); }
//!     void Asl_1(int& Step) { Count += Step; }      // Each body follows its function.
//!     void Close() { ... }
//!     TArray<UObject> AslKept_1;                    // Generated members end the class.
//! }
//! class UAsl_1 : UObject { ... }                    // Generated classes end the file.
//! ```
//!
//! This module only places the code. `rewrite/format.rs` then breaks and indents its lines.

use typed_index_collections::TiVec;

use super::code::{Code, Piece, code, under};
use super::edits::{Edit, Edits, LiftedFunction};
use super::names;
use crate::analysis::scopes::LambdaId;
use crate::analysis::{File, Function, Place};
use crate::syntax::{Kind, LambdaSyntax, Node};
use crate::text::Span;

pub(super) fn place(file: File<'_>, function: &Function<'_>, lifted: TiVec<LambdaId, LiftedFunction>, out: &mut Edits) {
    let place = &function.place;
    let declaration = place.declaration();
    let branches = file.conditions.at(declaration.end());
    let mut pieces = Vec::new();
    for (id, lifted) in lifted.iter_enumerated() {
        let syntax = function.scopes.lambdas[id].syntax;
        pieces.extend(code![Piece::Break(declaration.start()), Piece::Origin(lifted.start), &lifted.enter]);
        for comment in comments_in_head(syntax) {
            pieces.extend([Piece::Source(comment), Piece::NewLine(0)]);
        }
        pieces.extend(code![&lifted.head, Piece::Body(syntax.body.span()), &lifted.leave]);
        if !lifted.has_members() {
            continue;
        }

        let comment = Piece::Comment(format!("For `{}`.", lifted.name));
        if place.class.is_none() {
            out.append(lifted.start, branches, place.namespace, code![comment, lifted.members()]);
        } else if let Some(end) = class_end(file, place) {
            let members = under(file.conditions.beyond(declaration.end(), end), lifted.members());
            add_members(end, code![comment, without_empty_branches(members)], out);
        } else {
            pieces.extend(lifted.members());
        }
    }
    out.edits.push(Edit::after(end_with_comment(file, declaration.end()), [Piece::Joined(pieces)]));
}

/// The offset of the `}` of a function's class, if it is in the same `#if` branches as the class's name.
pub(super) fn class_end(file: File<'_>, place: &Place<'_>) -> Option<usize> {
    let class = place.class?;
    let end = file.script.outline.declarations[class.id].span.end - 1;
    let is_usable =
        file.text[end..].starts_with('}') && file.conditions.at(end) == file.conditions.at(class.name_start);
    is_usable.then_some(end)
}

/// `end` is the offset of the class's `}`.
pub(super) fn add_members(end: usize, members: Code, out: &mut Edits) {
    if !members.is_empty() {
        out.class_ends.entry(end).or_default().extend(code![Piece::BlankLine, members]);
    }
}

pub(super) fn finish(out: &mut Edits) {
    for (end, members) in std::mem::take(&mut out.class_ends) {
        out.edits.push(Edit::before(end, code![Piece::Break(end), members, Piece::NewLine(0)]));
    }
}

/// A `//` comment on the line of a function's `}` stays with that function.
fn end_with_comment(file: File<'_>, end: usize) -> usize {
    let rest = &file.text[end..file.lines.span(file.text, file.lines.row(end)).end.max(end)];
    if rest.trim_start().starts_with("//") { end + rest.len() } else { end }
}

/// The comments between a lambda's captures and parameters. Those inside one go where it goes.
fn comments_in_head(syntax: LambdaSyntax<'_>) -> Vec<Span> {
    let is_list = |node: Node<'_>| matches!(node.kind(), Kind::CaptureList | Kind::ParameterList);
    let comments = syntax.node.walk(is_list).filter(|node| node.is(Kind::Comment));
    comments.map(|comment| Span::new(comment.start(), comment.start() + comment.text().trim_end().len())).collect()
}

/// Leaves out each `#if` group that holds no code.
fn without_empty_branches(code: Code) -> Code {
    let mut kept = Code::new();
    // For each open group, where it starts in `kept`.
    let mut starts = Vec::new();
    for piece in code {
        match &piece {
            Piece::Directive(directive) if directive.starts_with("#if") => starts.push(kept.len()),
            Piece::Directive(directive) if directive == "#endif" => {
                if let Some(start) = starts.pop()
                    && kept[start..].iter().all(|piece| matches!(piece, Piece::Directive(_) | Piece::Origin(_)))
                {
                    kept.truncate(start);
                    continue;
                }
            }
            _ => {}
        }
        kept.push(piece);
    }
    kept
}

/// The comment above the classes and functions that are generated for a lambda.
pub(super) fn captures_comment(function: &Function<'_>, id: LambdaId, stem: &str) -> Piece {
    let captures = function.lambdas[id].captures.iter();
    let held: Vec<_> = captures.map(|it| format!("`{}`", function.scopes.variables[it.variable].name)).collect();
    let (lifted, origin) = (names::lifted_function(stem), path_of(&function.place));
    Piece::Comment(if held.is_empty() {
        format!("Calls `{lifted}`, a callback of `{origin}`.")
    } else {
        format!("Holds {} for `{lifted}`, a callback of `{origin}`.", held.join(", "))
    })
}

pub(super) fn box_comment(place: &Place<'_>, variable: &str) -> Piece {
    Piece::Comment(format!("Holds `{variable}`, which `{}` shares with its callbacks.", path_of(place)))
}

fn path_of(place: &Place<'_>) -> String {
    match place.class {
        Some(class) => format!("{}::{}", class.name, place.name()),
        None => place.name().to_owned(),
    }
}
