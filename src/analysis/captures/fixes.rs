//! Edits of a capture list.

use crate::analysis::scopes::{Scopes, VariableId};
use crate::diagnostic::{Fix, TextEdit};
use crate::syntax::ast::Entry;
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

/// Makes a copy of a local the local itself.
pub(super) fn to_reference(scopes: &Scopes<'_>, id: VariableId) -> Option<Fix> {
    let variable = &scopes.variables[id];
    let (name, syntax) = (variable.name, scopes.lambdas[variable.frame?].syntax);
    let edit = match variable.entry() {
        Some(entry) if syntax.shares_by_default() => removal(entry.node),
        Some(entry) => TextEdit::replace(entry.node.span(), format!("&{name}")),
        None => addition(syntax.capture_list, &format!("&{name}")),
    };
    Some(Fix::suggestion(format!("Capture `{name}` by reference"), [edit]))
}

pub(super) fn to_copy(scopes: &Scopes<'_>, id: VariableId) -> Option<Fix> {
    let variable = &scopes.variables[id];
    let edit = match variable.entry() {
        Some(entry) => without_ampersand(entry)?,
        None => addition(scopes.lambdas[variable.frame?].syntax.capture_list, variable.name),
    };
    Some(Fix::suggestion(format!("Capture a copy of `{}`", variable.name), [edit]))
}

pub(super) fn without_ampersand(entry: Entry<'_>) -> Option<TextEdit> {
    let ampersand = entry.node.token("&").or_else(|| entry.ty()?.token("&"))?;
    let start = if entry.ty().is_some() { ampersand.previous_token()?.end() } else { ampersand.start() };
    Some(TextEdit::replace(Span::new(start, entry.name()?.start()), if entry.ty().is_some() { " " } else { "" }))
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
