//! Splitting a script into its declarations, by braces and semicolons.

use super::head::{Head, Opening, opening_at};
use super::lexer::{DirectiveKind, Lexer, Token, TokenKind};
use super::limit::Limit;
use super::outline::{Container, Declaration, DeclarationId, Fault, FaultKind, Outline, Shape};
use crate::text::Span;

/// Where the braces pair up, they alone decide. Otherwise the script is split again, with care.
pub(crate) fn split(bytes: &[u8]) -> Outline {
    let outline = Splitter::new(bytes, Mode::Quick).run();
    let is_balanced = outline.faults.is_empty() && outline.declarations.last().is_none_or(|last| last.unclosed == 0);
    if is_balanced { outline } else { Splitter::new(bytes, Mode::Careful).run() }
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Quick,
    /// Whatever is still open ends where a declaration that cannot be inside it starts, and where the first branch
    /// of an `#if` opens or closes a brace of a body, the other branches do not count.
    Careful,
}

struct Splitter<'a> {
    bytes: &'a [u8],
    lexer: Lexer<'a>,
    mode: Mode,
    outline: Outline,
    open: Vec<DeclarationId>,
    /// Where the last container outside any other starts.
    last_container: Option<usize>,
    /// The end of the first container to close since then.
    first_closed: Option<usize>,
    /// For each `#if` that is open, how many braces of a body were open at it.
    groups: Vec<usize>,
    /// The end of the last token that was taken.
    end: usize,
}

impl<'a> Splitter<'a> {
    fn new(bytes: &'a [u8], mode: Mode) -> Self {
        let (lexer, outline) = (Lexer::new(bytes, 0), Outline::default());
        let (open, last_container, first_closed, groups) = Default::default();
        Self { bytes, lexer, mode, outline, open, last_container, first_closed, groups, end: 0 }
    }

    fn run(mut self) -> Outline {
        while let Some(token) = self.lexer.next() {
            match token.kind {
                TokenKind::Directive(kind) => self.directive_between_declarations(kind, token.span),
                TokenKind::Sign(b';') => self.end = token.span.end,
                TokenKind::Sign(b'}') => self.close_container(token.span.end),
                _ => {
                    if self.mode == Mode::Careful
                        && self.is_in_type()
                        && opening_at(token, &self.lexer) == Some(Opening::Type)
                    {
                        self.cut_container();
                    }
                    self.declaration(token);
                }
            }
        }
        while !self.open.is_empty() {
            self.cut_container();
        }
        self.outline
    }

    /// The next token that is not a directive. Those are noted.
    fn next_code(&mut self) -> Option<Token> {
        loop {
            let token = self.lexer.next()?;
            let TokenKind::Directive(kind) = token.kind else { return Some(token) };
            self.note_directive(kind, token.span, 0);
        }
    }

    /// Returns whether it ends a branch that has left more or fewer braces open than it found.
    fn note_directive(&mut self, kind: DirectiveKind, span: Span, open_braces: usize) -> bool {
        match kind {
            DirectiveKind::Other => return false,
            DirectiveKind::If => self.groups.push(open_braces),
            DirectiveKind::Alternative => {}
            DirectiveKind::Endif => _ = self.groups.pop(),
        }
        self.outline.directives.push((kind, span));
        kind == DirectiveKind::Alternative && self.groups.last().is_some_and(|&at_start| at_start != open_braces)
    }

    /// Moves past the `#endif` of the innermost group.
    fn skip_other_branches(&mut self) {
        let depth = self.groups.len();
        while self.groups.len() >= depth
            && let Some(token) = self.lexer.next()
        {
            match token.kind {
                TokenKind::Directive(kind) => _ = self.note_directive(kind, token.span, 0),
                _ => self.end = token.span.end,
            }
        }
    }

    /// Where a function has ended in the first branch of an `#if`, the other branches are more of that function.
    fn directive_between_declarations(&mut self, kind: DirectiveKind, span: Span) {
        if self.note_directive(kind, span, 0)
            && self.mode == Mode::Careful
            && let Some(id) = self.outline.declarations.last_key()
            && self.outline.declarations[id].container().is_none()
        {
            self.skip_other_branches();
            let function = &mut self.outline.declarations[id].span;
            function.end = self.end;
            self.outline.faults.push(Fault { kind: FaultKind::EndsTwice(span), reach: *function });
        }
    }

    fn put_back(&mut self, token: Token) {
        self.lexer.offset = token.span.start;
    }

    fn is_in_type(&self) -> bool {
        self.open.last().is_some_and(|&id| self.outline.declarations[id].container() != Some(Container::Namespace))
    }

    fn close_container(&mut self, end: usize) {
        self.end = end;
        if let Some(id) = self.open.pop() {
            self.outline.declarations[id].span.end = end;
            self.first_closed.get_or_insert(end);
            return;
        }
        // A `}` too many may have ended a container early, which misplaces what follows and nothing before.
        let kind = FaultKind::Stray { suspects_from: self.last_container.take().unwrap_or(end) };
        self.outline.faults.push(Fault { kind, reach: Span::new(self.first_closed.take().unwrap_or(end), end) });
    }

    fn cut_container(&mut self) {
        let Some(id) = self.open.pop() else { return };
        let span = &mut self.outline.declarations[id].span;
        span.end = self.end;
        self.outline.faults.push(Fault { kind: FaultKind::Unclosed, reach: *span });
    }

    fn declaration(&mut self, first: Token) {
        let (mut head, first_name) = (Head::default(), self.outline.names.len());
        let (mut brace, mut unclosed, mut container) = (None, 0, None);
        let mut next = Some(first);
        while let Some(token) = next {
            if token.kind == TokenKind::Sign(b'}') || head.ends_before(token, &self.lexer) {
                self.put_back(token);
                break;
            }
            self.end = token.span.end;
            match token.kind {
                TokenKind::Sign(b';') => break,
                TokenKind::Sign(b'{') if head.brackets > 0 || head.has_value => {
                    unclosed = self.skip_braces(true);
                    if unclosed > 0 || self.name_follows() {
                        break;
                    }
                }
                TokenKind::Sign(b'{') => {
                    container = head.container().filter(|_| self.has_room_to_nest(first));
                    if container.is_none() {
                        unclosed = self.skip_braces(!head.is_enum);
                    }
                    // An enum's values are part of what it declares.
                    brace = if head.is_enum { None } else { Some(token.span.start) };
                    break;
                }
                TokenKind::Sign(b'[') if head.takes_metadata() && self.skip_metadata() => {}
                _ => head.read(token, &self.lexer, &mut self.outline.names),
            }
            next = self.next_code();
        }
        head.take_name(&mut self.outline.names);

        let shape = match container {
            Some(container) => Shape::Container(container),
            None if head.has_parameters && !head.has_value && brace.is_none() => Shape::Prototype,
            None => Shape::Other,
        };
        let id = self.outline.declarations.push_and_get_key(Declaration {
            span: Span::new(first.span.start, self.end),
            shape,
            parent: self.open.last().copied(),
            brace,
            unclosed,
            names: first_name..self.outline.names.len(),
        });
        if container.is_some() {
            if self.open.is_empty() {
                (self.last_container, self.first_closed) = (Some(first.span.start), None);
            }
            self.open.push(id);
        }
    }

    fn has_room_to_nest(&mut self, first: Token) -> bool {
        if self.open.len() >= Limit::CONTAINER_NESTING {
            self.outline.too_deep.get_or_insert(first.span.start);
            return false;
        }
        true
    }

    /// No name follows the braces of a list or a lambda, so those were the body of a function with a broken head.
    fn name_follows(&self) -> bool {
        self.lexer.peek_code().is_some_and(|next| {
            next.kind == TokenKind::Word && !matches!(self.lexer.text(next), b"is" | b"and" | b"or" | b"xor")
        })
    }

    /// Metadata is free text, in which only strings and square brackets count. Returns whether it is closed.
    fn skip_metadata(&mut self) -> bool {
        const LONGEST: usize = 4096;
        let (mut open, mut is_in_string, mut is_escaped) = (1, false, false);
        for (offset, &byte) in self.bytes.iter().enumerate().skip(self.end).take(LONGEST) {
            match byte {
                _ if is_escaped => is_escaped = false,
                b'\\' => is_escaped = is_in_string,
                b'"' => is_in_string = !is_in_string,
                b'[' if !is_in_string => open += 1,
                b']' if !is_in_string => open -= 1,
                _ => {}
            }
            if open == 0 {
                (self.lexer.offset, self.end) = (offset + 1, offset + 1);
                return true;
            }
        }
        false
    }

    /// Moves past the `}` that matches the `{` just taken, and returns how many are left open if there is none.
    fn skip_braces(&mut self, holds_statements: bool) -> usize {
        if self.mode == Mode::Careful {
            return self.skip_braces_with_care(holds_statements);
        }
        let mut open = 1;
        while let Some(token) = self.lexer.next_brace_or_directive() {
            match token.kind {
                TokenKind::Directive(kind) => _ = self.note_directive(kind, token.span, open),
                TokenKind::Sign(b'{') => open += 1,
                _ => open -= 1,
            }
            self.end = token.span.end;
            if open == 0 {
                break;
            }
        }
        open
    }

    fn skip_braces_with_care(&mut self, holds_statements: bool) -> usize {
        let mut open = 1;
        let mut follows_statement = true;
        while let Some(token) = self.lexer.next() {
            match token.kind {
                TokenKind::Directive(kind) => {
                    if self.note_directive(kind, token.span, open) {
                        self.skip_other_branches();
                    }
                    continue;
                }
                TokenKind::Sign(b'{') => open += 1,
                TokenKind::Sign(b'}') => open -= 1,
                TokenKind::Word if follows_statement || token.starts_line => {
                    let opening = opening_at(token, &self.lexer);
                    if opening == Some(Opening::Type) || (holds_statements && opening == Some(Opening::Member)) {
                        self.put_back(token);
                        break;
                    }
                }
                _ => {}
            }
            follows_statement = matches!(token.kind, TokenKind::Sign(b';' | b'{' | b'}'));
            self.end = token.span.end;
            if open == 0 {
                break;
            }
        }
        open
    }
}
