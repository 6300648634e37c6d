//! Edits for the tokens that a line break is part of, or ends.

use super::code::Piece;
use super::edits::{Applies, Edit};
use crate::syntax::{Kind, Node};
use crate::text::Span;

/// Makes any part of a function fit to be joined. The edits apply only to the parts that are.
pub(super) fn prepare(function: Node<'_>, edits: &mut Vec<Edit>) {
    for node in function.subtree() {
        let text = node.text();
        match node.kind() {
            // Even a block comment goes: the engine's patterns match inside comments.
            Kind::Comment => {
                let width = if text.starts_with("//") || text.contains('\n') { 0 } else { text.len() };
                edits.push(Edit::text(node.span(), " ".repeat(width)).only(Applies::WhenOnOneLine));
            }
            kind if kind.is_conditional_directive() => {
                edits.push(
                    Edit::replace(node.span(), [Piece::Directive(text.trim_end().to_owned())])
                        .only(Applies::WhenOnOneLine),
                );
            }
            Kind::HeredocLiteral if text[3..text.len() - 3].contains(['\n', '"']) => {
                let content = heredoc_content(node);
                escape(node, "\"", content, &['\n', '\r', '\\', '"'], edits);
            }
            kind if kind.is_quoted() && text.contains('\n') => {
                let opening = &text[..=text.find('"').unwrap_or(0)];
                escape(node, opening, Span::new(node.start() + opening.len(), node.end() - 1), &['\n', '\r'], edits);
            }
            _ => {}
        }
    }
}

/// The compiler drops a blank first line and a blank last one, but keeps the line break before the last.
fn heredoc_content(heredoc: Node<'_>) -> Span {
    let inner = Span::new(heredoc.start() + 3, heredoc.end() - 3);
    let text = &heredoc.tree().text()[inner];
    let is_blank = |line: &str| line.trim_matches([' ', '\t', '\r']).is_empty();
    let first = text.split_once('\n').filter(|(line, _)| is_blank(line)).map_or(0, |(line, _)| line.len() + 1);
    let last = text.rsplit_once('\n').filter(|(_, line)| is_blank(line)).map_or(0, |(_, line)| line.len());
    Span::new(inner.start + first, inner.end - last)
}

fn escape(literal: Node<'_>, opening: &str, content: Span, special: &[char], edits: &mut Vec<Edit>) {
    let pieces = [opening.into(), Piece::Unmarked(content), "\"".into()];
    edits.push(Edit::replace(literal.span(), pieces).only(Applies::WhenMoved));
    for (offset, character) in literal.tree().text()[content].match_indices(special) {
        let at = content.start + offset;
        edits.push(Edit::text(Span::new(at, at + 1), character.escape_default().to_string()).only(Applies::WhenMoved));
    }
}
