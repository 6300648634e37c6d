//! C++'s function types, such as `TFunction<void(int Count)>`. Script has none, so they are found by their tokens.

use super::lexer::{Lexer, Token, TokenKind};
use crate::text::Span;

pub(crate) struct FunctionType {
    /// From the template's name to the `>`.
    pub span: Span,
    pub result: Span,
    pub parameters: Vec<Parameter>,
    /// What is declared with this type.
    pub declared: Option<Span>,
}

pub(crate) struct Parameter {
    pub span: Span,
    pub has_name: bool,
}

/// Each use of one of these templates with a signature.
pub(crate) fn function_types(bytes: &[u8], templates: &[&str]) -> Vec<FunctionType> {
    let mut found = Vec::new();
    let mut lexer = Lexer::new(bytes, 0);
    while let Some(token) = lexer.next() {
        if templates.iter().any(|template| template.as_bytes() == lexer.text(token)) {
            found.extend(read(&mut lexer, token));
        }
    }
    found
}

fn read(lexer: &mut Lexer<'_>, template: Token) -> Option<FunctionType> {
    lexer.next().filter(|token| token.kind == TokenKind::Sign(b'<'))?;
    let (result, _) = until(lexer, b"(")?;
    let mut parameters = Vec::new();
    loop {
        let (tokens, end) = until(lexer, b",)")?;
        if let Some(span) = span_of(&tokens) {
            let parts: Vec<_> = tokens.iter().filter(|&&token| lexer.text(token) != b"const").collect();
            let has_name = matches!(parts[..], [.., before, last] if last.kind == TokenKind::Word && before.kind != TokenKind::Scope);
            parameters.push(Parameter { span, has_name });
        }
        if end == b')' {
            break;
        }
    }
    let close = lexer.next().filter(|token| token.kind == TokenKind::Sign(b'>'))?;
    let declared = lexer.clone().find(|token| !matches!(token.kind, TokenKind::Sign(b'&' | b'>')));
    Some(FunctionType {
        span: Span::new(template.span.start, close.span.end),
        result: span_of(&result)?,
        parameters,
        declared: declared.filter(|token| token.kind == TokenKind::Word).map(|token| token.span),
    })
}

/// The tokens before the next of `ends` that is outside angle brackets, and that end.
fn until(lexer: &mut Lexer<'_>, ends: &[u8]) -> Option<(Vec<Token>, u8)> {
    let mut tokens = Vec::new();
    let mut depth = 0_usize;
    loop {
        let token = lexer.next()?;
        match token.kind {
            TokenKind::Sign(sign) if depth == 0 && ends.contains(&sign) => return Some((tokens, sign)),
            TokenKind::Sign(b'<') => depth += 1,
            TokenKind::Sign(b'>') => depth = depth.checked_sub(1)?,
            TokenKind::Sign(b';' | b'{' | b'}') => return None,
            _ => {}
        }
        tokens.push(token);
    }
}

fn span_of(tokens: &[Token]) -> Option<Span> {
    Some(Span::new(tokens.first()?.span.start, tokens.last()?.span.end))
}
