//! Edits that keep the engine's preprocessor, a character scanner with regular expressions, from misreading us.

use rustc_hash::FxHashSet;

use crate::analysis::unreal::{directive_in_loop, has_editor_directive};
use crate::analysis::{File, Function, members_of};
use crate::lower::code::Piece;
use crate::lower::edits::{Applies, Edit, Edits};
use crate::syntax::ast::{EachLoop, Hole, View};
use crate::syntax::{Kind, LambdaSyntax, Node, Script};
use crate::text::Span;

/// The edits from `first_edit` on are those made so far in this function.
pub(super) fn protect_function(file: File<'_>, function: &Function<'_>, first_edit: usize, out: &mut Edits) {
    let edits = &mut out.edits;
    let declaration = function.place.declaration();
    let mut edited: Vec<Span> = edits[first_edit..].iter().map(|edit| edit.span).collect();
    edited.sort_unstable();
    let offsets = edited.iter().flat_map(|span| [span.start, span.end]).chain([declaration.end()]);
    let edited_rows: FxHashSet<usize> = offsets.map(|offset| file.lines.row(offset)).collect();
    let is_edited = |span: Span| {
        edited.get(edited.partition_point(|edit| edit.start < span.start)).is_some_and(|edit| edit.start < span.end)
    };

    for node in function.place.function.subtree() {
        match node.kind() {
            Kind::RangeForStatement => {
                let Some(each) = EachLoop::of(node).filter(|&each| directive_in_loop(file.conditions, each).is_none())
                else {
                    continue;
                };
                let Some((range, body)) = each.range().zip(each.body()) else { continue };
                let shares_a_line =
                    [body.start(), body.end()].iter().any(|&offset| edited_rows.contains(&file.lines.row(offset)));
                if out.is_readable && !shares_a_line && !is_edited(node.span()) && is_safe_without_braces(file, each) {
                    continue;
                }
                if shares_a_line || is_edited(node.span()) || function.scopes.frame_of(node).is_some() {
                    reshape_range_for(each, is_edited(range.span()), edits);
                }
            }
            Kind::Interpolation if is_edited(node.span()) => keep_printed_name(node, edits),
            kind if kind.is_quoted() => hide_loop_lookalikes(node, edits),
            _ => {}
        }
    }

    // An editor-only range takes in the first character of the next line.
    let next_line = file.lines.start(file.lines.row(declaration.end()) + 1);
    if has_editor_directive(declaration)
        && !out.is_readable
        && file.script.neighbour_after(declaration.end()).is_some_and(|next| next.start == next_line)
    {
        edits.push(Edit::before(next_line, [" ".into()]));
    }
}

/// Whether the loop's head is one line, and its body is one simple statement that has the next line to itself.
fn is_safe_without_braces(file: File<'_>, each: EachLoop<'_>) -> bool {
    let Some((body, close)) = each.body().zip(each.node.token(")")) else { return false };
    let row = file.lines.row(each.node.start());
    body.is(Kind::ExpressionStatement)
        && file.text[file.lines.span(file.text, row)].trim() == &file.text[each.node.start()..close.end()]
        && file.lines.row(body.start()) == row + 1
        && file.text[file.lines.span(file.text, row + 1)].trim() == body.text()
        && !each.node.subtree().any(|node| node.kind().is_extra())
}

/// The engine's pattern is safe on any line only for `for (Type Name : Range) {`, with nothing but spaces before
/// each bracket and the colon.
fn reshape_range_for(each: EachLoop<'_>, is_range_edited: bool, edits: &mut Vec<Edit>) -> Option<()> {
    let loop_ = each.node;
    let text = loop_.tree().text();
    let is_plain = |gap: Span| text[gap].trim_matches([' ', '\t']).is_empty();
    let (open, colon, close) = (loop_.token("(")?, loop_.token(":")?, loop_.token(")")?);
    let mut is_head_broken = false;
    for token in [open, colon, close] {
        let gap = Span::new(token.previous_token()?.end(), token.start());
        if !is_plain(gap) {
            is_head_broken = true;
            if token != close {
                edits.push(Edit::text(Span::new(gap.start, token.end()), format!(" {}", token.text())));
            }
        }
    }
    let range = each.range()?;
    if is_head_broken || is_range_edited {
        let start = if is_head_broken { open.previous_token()?.end() } else { range.start() };
        let joined = Piece::Joined(vec![Piece::Source(Span::new(start, range.end()))]);
        edits.push(Edit::replace(Span::new(start, close.end()), [joined, ")".into()]));
    }

    let body = each.body()?;
    let gap = Span::new(close.end(), body.start());
    if !body.is(Kind::Block) {
        edits.extend([Edit::after(close.end(), [" {".into()]), Edit::after(body.end(), [" }".into()])]);
    } else if !is_plain(gap) {
        let applies = if text[gap].trim().is_empty() { Applies::WhenOnOneLine } else { Applies::Always };
        let brace = Span::new(body.start(), body.start() + 1);
        edits.extend([Edit::after(close.end(), [" {".into()]).only(applies), Edit::text(brace, " ").only(applies)]);
    }
    Some(())
}

/// That pattern matches inside strings too, and reaches further on a joined line.
fn hide_loop_lookalikes(literal: Node<'_>, edits: &mut Vec<Edit>) {
    for (offset, word) in literal.text().match_indices("for") {
        let at = literal.start() + offset;
        let is_text = literal.tree().node_at(at) == literal;
        if is_text
            && !literal.is(Kind::NameLiteral)
            && literal.text()[offset + word.len()..].trim_start().starts_with('(')
        {
            edits.push(Edit::text(Span::new(at + 2, at + 3), "\\u0072").only(Applies::WhenOnOneLine));
        }
    }
}

/// `f"{Health=}"` prints its own text, which must stay what the user wrote.
fn keep_printed_name(hole: Node<'_>, edits: &mut Vec<Edit>) {
    if let Some((equals, value)) = hole.token("=").zip(Hole::of(hole).and_then(Hole::value)) {
        edits.push(Edit::before(
            hole.start(),
            [format!("{} = ", value.text().replace('{', "{{").replace('}', "}}").replace('"', "\\\"")).into()],
        ));
        edits.push(Edit::text(equals.span(), ""));
    }
}

/// The scanner does not know character literals, so `'"'` starts a string for it and `'{'` a block.
const MISREAD_CHARACTERS: [(&str, &str); 4] =
    [("'\"'", "'\\x22'"), ("'\\\"'", "'\\x22'"), ("'{'", "'\\x7B'"), ("'}'", "'\\x7D'")];

pub(super) fn escape_characters(script: &Script<'_>, edits: &mut Vec<Edit>) {
    for id in script.outline.holding(script.find(MISREAD_CHARACTERS.map(|(literal, _)| literal))) {
        // What is too deep or too broken to parse is left as it is.
        let Ok(parsed) = script.parse(id) else { continue };
        for member in members_of(&parsed.tree) {
            escape_characters_in(member, edits);
        }
    }
}

/// Those that cancel out with no lambda between them are left alone. Any other would hide generated code.
fn escape_characters_in(member: Node<'_>, edits: &mut Vec<Edit>) {
    let is_inside = |node: &Node<'_>, kind| node.ancestors().any(|outer| outer.is(kind));
    let is_misread = |node: &Node<'_>| {
        node.is(Kind::CharacterLiteral) && escaped(*node).is_some() && !is_inside(node, Kind::FormatString)
    };
    let (mut to_escape, outside): (Vec<_>, Vec<_>) =
        member.subtree().filter(is_misread).partition(|literal| is_inside(literal, Kind::LambdaExpression));
    if let Some((first, last)) = outside.first().zip(outside.last()) {
        let count = |character: char| outside.iter().filter(|literal| literal.text().contains(character)).count();
        let between = Span::new(first.start(), last.end());
        let surround_lambda = LambdaSyntax::all_in(member).iter().any(|lambda| between.contains(lambda.node.start()));
        if surround_lambda || count('"') % 2 == 1 || count('{') != count('}') {
            to_escape.extend(&outside);
        }
    }
    edits.extend(to_escape.into_iter().filter_map(|literal| Some(Edit::text(literal.span(), escaped(literal)?))));
}

fn escaped(literal: Node<'_>) -> Option<&'static str> {
    MISREAD_CHARACTERS.iter().find(|(misread, _)| *misread == literal.text()).map(|&(_, escaped)| escaped)
}
