//! The syntax of other languages in a broken declaration. Tokens show it however the parser has recovered.
//!
//! ```angelscript
//! OnHit.AddLambda((int Damage) => { ... });
//! OnHit.AddLambda([*this] { this->Flash(); });
//! ```

use crate::diagnostic::{Code, Diagnostic, Fix, TextEdit};
use crate::syntax::lexer::{Lexer, Token, TokenKind};
use crate::syntax::specifier::Specifier;
use crate::text::Span;

/// The first `Parameters => Body` that is an argument of a call such as `AddLambda`.
pub(super) fn arrow_function(text: &str, span: Span) -> Option<Diagnostic> {
    let mut lexer = Lexer::over(text.as_bytes(), span);
    // For each open `(`, whether it is that of such a call, and where its current argument starts.
    let mut open: Vec<(bool, Option<usize>)> = Vec::new();
    let mut before = Span::empty(span.start);
    while let Some(token) = lexer.next_code() {
        if let Some((is_lambda_call, argument)) = open.last_mut() {
            let start = *argument.get_or_insert(token.span.start);
            if *is_lambda_call && start < token.span.start && starts_with(text, token, "=>") {
                lexer.next();
                let arrow = Span::new(token.span.start, token.span.start + 2);
                return Some(describe_arrow(text, Span::new(start, before.end), arrow, lexer.next_code()));
            }
            if token.kind == TokenKind::Sign(b',') {
                *argument = None;
            }
        }
        match token.kind {
            TokenKind::Sign(b'(' | b'[' | b'{') => open.push((text[before].ends_with("Lambda"), None)),
            TokenKind::Sign(b')' | b']' | b'}') => drop(open.pop()),
            _ => {}
        }
        before = token.span;
    }
    None
}

fn describe_arrow(text: &str, parameters: Span, arrow: Span, body: Option<Token>) -> Diagnostic {
    let help = "write `[captures](parameters) { body }`";
    let error = Diagnostic::new(Code::MalformedLambda, arrow, "a lambda is not written with `=>`", help);
    let Some(body) = body.filter(|body| body.kind == TokenKind::Sign(b'{')) else { return error };
    let written = &text[parameters];
    let head = match written.as_bytes() {
        [b'[', ..] => format!("{written} "),
        [b'(', ..] => format!("[=]{written} "),
        _ => format!("[=](auto {written}) "),
    };
    let edit = TextEdit::replace(Span::new(parameters.start, body.span.start), head);
    error.with_fix(Fix::suggestion("Use the lambda syntax", [edit]))
}

/// `[*this]` or `(this auto Self)`, or else each `->` that leads to a member.
pub(super) fn cpp_pointers(text: &str, span: Span) -> Option<Diagnostic> {
    let mut lexer = Lexer::over(text.as_bytes(), span);
    let mut arrows = Vec::new();
    // Each open bracket, and whether it follows a value, as that of a call or an index does.
    let mut open: Vec<(u8, bool)> = Vec::new();
    let mut follows_value = false;
    while let Some(token) = lexer.next_code() {
        if follows_value && starts_with(text, token, "->") {
            arrows.push(Span::new(token.span.start, token.span.start + 2));
        }
        let starts_capture = !follows_value && open.last() == Some(&(b'[', false));
        if starts_capture
            && token.kind == TokenKind::Sign(b'*')
            && let Some(this) = lexer.peek_code().filter(|&next| lexer.text(next) == b"this")
        {
            return Some(describe_copy_of_this(Span::new(token.span.start, this.span.end)));
        }
        if lexer.text(token) == b"this" && lexer.peek_code().is_some_and(|next| lexer.text(next) == b"auto") {
            let help = "remove this parameter; a lambda in an `auto` variable can call itself by the variable's name";
            return Some(Diagnostic::new(Code::MalformedLambda, token.span, "a lambda has no `this` parameter", help));
        }
        follows_value = match token.kind {
            TokenKind::Word => {
                let word = &text[token.span];
                word != "return" && Specifier::ALL.iter().all(|specifier| specifier.word() != word)
            }
            // The end of `Cast<T>`.
            TokenKind::Sign(b'>') => true,
            TokenKind::Sign(bracket @ (b'(' | b'[')) => {
                open.push((bracket, follows_value));
                false
            }
            TokenKind::Sign(b')' | b']') => open.pop().is_some_and(|(_, is_postfix)| is_postfix),
            _ => false,
        };
    }
    let error = Diagnostic::new(
        Code::MalformedLambda,
        *arrows.first()?,
        "AngelScript does not use `->` to access members",
        "write `.`",
    );
    Some(error.with_fix(Fix::suggestion("Write `.`", arrows.iter().map(|&arrow| TextEdit::replace(arrow, ".")))))
}

fn describe_copy_of_this(span: Span) -> Diagnostic {
    let help = "write `this`, which is the object itself; to copy a member, capture it by its name";
    Diagnostic::new(Code::MalformedLambda, span, "a lambda cannot capture `*this`", help)
        .with_fix(Fix::suggestion("Capture `this`", [TextEdit::replace(span, "this")]))
}

fn starts_with(text: &str, token: Token, signs: &str) -> bool {
    text.as_bytes()[token.span.start..].starts_with(signs.as_bytes())
}
