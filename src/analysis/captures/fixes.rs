//! Edits of a capture list.

use crate::diagnostic::TextEdit;
use crate::syntax::{Kind, Node};
use crate::text::Span;

/// It replaces a token rather than inserting, so that two such edits overlap and are never applied together.
pub(crate) fn addition(list: Node<'_>, entry: &str) -> TextEdit {
    let last = list.tokens().filter(|token| token.end() < list.end()).last().unwrap_or(list);
    let separator = match last.text() {
        "[" => "",
        "," => " ",
        _ => ", ",
    };
    let last_byte = Span::new(last.end() - 1, last.end());
    TextEdit::replace(last_byte, format!("{}{separator}{entry}", &list.tree().text()[last_byte]))
}

/// Takes a comma along: the one after the entry, or else the one before it. Comments stay.
pub(super) fn removal(entry: Node<'_>) -> TextEdit {
    let text = entry.tree().text();
    let span = match (entry.previous_token(), entry.next_token()) {
        (_, Some(comma)) if comma.text() == "," => {
            Span::new(entry.start(), text.len() - text[comma.end()..].trim_start().len())
        }
        (Some(comma), _) if comma.text() == "," => Span::new(comma.start(), entry.end()),
        _ => entry.span(),
    };
    let comments = entry.tree().nodes_in(span).filter(|node| node.is(Kind::Comment) && !entry.contains(*node));
    let kept = comments
        .map(|comment| format!("{}{}", comment.text(), if comment.text().starts_with("//") { "\n" } else { " " }));
    TextEdit::replace(span, kept.collect::<String>())
}
