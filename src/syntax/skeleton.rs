//! A script with only what other scripts can look up. It is small enough to keep for every script of a project.
//!
//! ```angelscript
//! class ADoor : AActor                      class ADoor : AActor
//! {                                         {
//!     UPROPERTY() float Angle = 90;         float Angle;
//!     default bReplicates = true;     →
//!     void Open() { Swing(Angle); }         void Open() {}
//! }                                         }
//! ```

use super::lexer::{Lexer, TokenKind};
use super::outline::{Declaration, DeclarationId, Outline, Shape};
use crate::text::Span;

/// Its declarations are those of [`in_skeleton`], in the same order.
pub(crate) fn skeleton(text: &str, outline: &Outline) -> String {
    let heads = outline.declarations.iter().map(|declaration| text[declaration.head()].len() + 3);
    let mut skeleton = String::with_capacity(heads.sum());
    let mut open: Vec<DeclarationId> = Vec::new();
    for id in in_skeleton(outline) {
        let declaration = &outline.declarations[id];
        while open.pop_if(|container| Some(*container) != declaration.parent).is_some() {
            skeleton.push_str("}\n");
        }
        let head = &text[without_specifiers(text, without_initializer(text, outline, declaration))];
        skeleton.push_str(head);
        if declaration.container().is_some() {
            open.push(id);
        } else if declaration.brace.is_some() {
            skeleton.push('}');
        } else if declaration.unclosed > 0 {
            skeleton.extend(std::iter::repeat_n("\n}", declaration.unclosed));
            skeleton.push(';');
        } else if !head.ends_with(';') {
            skeleton.push(';');
        }
        skeleton.push('\n');
    }
    skeleton.extend(std::iter::repeat_n("}\n", open.len()));
    skeleton
}

/// The declarations that a skeleton keeps: containers, and all that declares a name.
pub(crate) fn in_skeleton(outline: &Outline) -> impl Iterator<Item = DeclarationId> {
    outline.declarations.keys().filter(|&id| {
        let declaration = &outline.declarations[id];
        declaration.container().is_some() || !outline.names_of(declaration).is_empty()
    })
}

/// A head less its `UPROPERTY(...)`, which is most of its tokens and means nothing to a look-up.
fn without_specifiers(text: &str, head: Span) -> Span {
    if !text[head].starts_with("UPROPERTY(") {
        return head;
    }
    let mut lexer = Lexer::over(text.as_bytes(), head);
    let mut open = 0;
    while let Some(token) = lexer.next() {
        match token.kind {
            TokenKind::Sign(b'(') => open += 1,
            TokenKind::Sign(b')') if open > 1 => open -= 1,
            TokenKind::Sign(b')') => {
                return match lexer.next() {
                    Some(next) if next.kind == TokenKind::Word => Span::new(next.span.start, head.end),
                    _ => head,
                };
            }
            TokenKind::Directive(_) | TokenKind::Sign(b'[' | b']') => break,
            _ => {}
        }
    }
    head
}

/// The head of a declaration. That of a single variable ends at its name.
fn without_initializer(text: &str, outline: &Outline, declaration: &Declaration) -> Span {
    let head = declaration.head();
    let is_variable = declaration.shape == Shape::Other && declaration.brace.is_none() && declaration.unclosed == 0;
    if is_variable
        && let [name] = outline.names_of(declaration)
        && let Some(next) = Lexer::over(text.as_bytes(), Span::new(name.end, head.end)).next()
        && next.kind == TokenKind::Sign(b'=')
    {
        return Span::new(head.start, name.end);
    }
    head
}
