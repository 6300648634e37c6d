//! What a script may do with delegates, read from its tokens in one pass. Comments and plain strings never count.
//!
//! ```angelscript
//! void Run(FJob Job)          // Takes { function: "Run", ty: "FJob" }
//! {
//!     Board.Done.Execute();   // Copies("Board"), but nothing for `Done`
//!     Kept = Board.Next;      // Copies("Next")
//! }
//! ```
//!
//! The scan may find a fact that is not true, and never misses one. So a word counts as copied unless the tokens
//! around it match one of a few harmless patterns.

use std::hash::Hasher;

use rustc_hash::FxHasher;

use super::lexer::{Lexer, Token, TokenKind, words};
use crate::text::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fact<'a> {
    /// This word stands where a value could. If it names a delegate or an event, that may be copied.
    Copies(&'a [u8]),
    /// A function of this name may be declared with a parameter of this type. The type has no namespace here.
    Takes { function: &'a [u8], ty: &'a [u8] },
    /// A function of this name may be declared, and a directive hides which parameters it has.
    TakesAnything { function: &'a [u8] },
    /// A function of this name may be declared. Only `AddUFunction` and names that a getter could have are found.
    Declares(&'a [u8]),
    /// A mixin has the name of a harmless method, so a call that looks harmless may copy its receiver.
    MisleadingMixin,
    /// `UnbindObject(this)` may be called on an event of this name.
    UnbindsThis(&'a [u8]),
    /// The script may call `GetFunctionName`, and so may bind a delegate's callback to something else.
    ReadsFunctionName,
    /// This word is in the head of a function that Blueprints can call, or of a property that they can set.
    InBlueprintHead(&'a [u8]),
}

/// Gives `found` each fact, with the offset of the word that it is about. Returns a fingerprint of the tokens.
pub(crate) fn scan_facts<'a>(bytes: &'a [u8], found: impl FnMut(Fact<'a>, usize)) -> u64 {
    let mut scanner = Scanner {
        bytes,
        found,
        fingerprint: FxHasher::default(),
        level: Level { bracket: b'{', uses_value: false, function: None },
        outer_levels: Vec::new(),
        last_function: None,
        is_in_mixin_head: false,
        is_in_access_rule: false,
        constants: Constants::Outside,
        is_in_blueprint_head: false,
        counted_until: 0,
    };
    scanner.scan(Span::new(0, bytes.len()));
    scanner.fingerprint.finish()
}

/// Whether a method of a delegate or an event gives nobody else a way to call what is bound.
fn is_harmless_method(method: &[u8]) -> bool {
    matches!(
        method,
        b"IsBound"
            | b"Broadcast"
            | b"Execute"
            | b"ExecuteIfBound"
            | b"Clear"
            | b"Unbind"
            | b"UnbindObject"
            | b"AddUFunction"
            | b"BindUFunction"
            | b"GetFunctionName"
            | b"AddLambda"
            | b"AddWeakLambda"
            | b"AddFakeLambda"
            | b"BindLambda"
            | b"BindWeakLambda"
            | b"BindFakeLambda"
            | b"RemoveLambda"
    )
}

/// Whether an expression can follow this word. Any other word that is followed by a name is part of its type.
fn precedes_expression(word: &[u8]) -> bool {
    matches!(word, b"return" | b"else" | b"do" | b"case" | b"default" | b"and" | b"or" | b"xor" | b"not" | b"is")
}

struct Scanner<'a, F> {
    bytes: &'a [u8],
    found: F,
    fingerprint: FxHasher,
    level: Level,
    outer_levels: Vec<Level>,
    /// The last word before a `(` in this statement that may declare a function.
    last_function: Option<Span>,
    is_in_mixin_head: bool,
    /// In `access Name = private, Function;` every word counts as a value.
    is_in_access_rule: bool,
    constants: Constants,
    is_in_blueprint_head: bool,
    /// Every word before this offset has been counted by [`Self::count_rest_of_line`].
    counted_until: usize,
}

/// The words in the braces of an enum, or in the label of a `case`, are constants and so no delegates.
#[derive(Clone, Copy, PartialEq)]
enum Constants {
    Outside,
    EnumHead,
    Inside,
}

/// The inside of the innermost bracket.
#[derive(Clone, Copy)]
struct Level {
    bracket: u8,
    /// Whether an assignment here would hand its result on, as in `Keep(Done = Other)`.
    uses_value: bool,
    /// The function whose parameters these may be.
    function: Option<Span>,
}

/// The token that the scanner is at, and those around it.
struct Window<'a> {
    previous: Token,
    current: Token,
    next: Token,
    /// It stands after `next`.
    ahead: Lexer<'a>,
}

impl<'a, F: FnMut(Fact<'a>, usize)> Scanner<'a, F> {
    fn scan(&mut self, span: Span) {
        let edge = Token { kind: TokenKind::Sign(b';'), span: Span::empty(span.end), starts_line: false };
        let mut lexer = Lexer::over(self.bytes, span);
        let mut window = Window { previous: edge, current: edge, next: lexer.next().unwrap_or(edge), ahead: lexer };
        while window.next.span != edge.span {
            window.previous = window.current;
            window.current = window.next;
            window.next = window.ahead.next().unwrap_or(edge);
            match window.current.kind {
                TokenKind::Word => self.word(&window),
                TokenKind::Sign(sign) => self.sign(sign, &window),
                TokenKind::Literal => self.literal(&window),
                TokenKind::Directive(_) => self.directive(&window),
                TokenKind::Scope => self.fingerprint.write_u8(0),
            }
        }
    }

    fn report(&mut self, fact: Fact<'a>, offset: usize) {
        (self.found)(fact, offset);
    }

    fn text(&self, span: Span) -> &'a [u8] {
        &self.bytes[span.start..span.end]
    }

    fn word(&mut self, window: &Window<'_>) {
        let span = window.current.span;
        let word = self.text(span);
        self.fingerprint.write(word);
        if word[0].is_ascii_digit() {
            return;
        }
        match word {
            b"return" => self.level.uses_value = true,
            b"access" if window.next.kind == TokenKind::Word => self.is_in_access_rule = true,
            b"enum" => self.constants = Constants::EnumHead,
            b"case" => self.constants = Constants::Inside,
            b"GetFunctionName" => self.report(Fact::ReadsFunctionName, span.start),
            b"BlueprintCallable" | b"BlueprintPure" | b"BlueprintAssignable" | b"BlueprintReadWrite" => {
                self.is_in_blueprint_head = true
            }
            _ if self.is_in_blueprint_head && self.starts_declaration(window) => {
                self.report(Fact::InBlueprintHead(word), span.start);
            }
            // The word can stand before a function or after its parameters.
            b"mixin" => {
                self.is_in_mixin_head = true;
                self.check_mixin();
            }
            _ => {}
        }
        if window.next.kind == TokenKind::Sign(b'(') {
            self.note_function(window);
        }
        if let Some(function) = self.level.function
            && self.starts_type(window.previous)
        {
            self.report(Fact::Takes { function: self.text(function), ty: word }, function.start);
        }
        if self.is_in_access_rule || (self.constants != Constants::Inside && !self.is_harmless(window)) {
            self.report(Fact::Copies(word), span.start);
        } else if window.next.kind == TokenKind::Sign(b'.') && self.unbinds_this(window) {
            self.report(Fact::UnbindsThis(word), span.start);
        }
    }

    /// Whether the current word may be the type of a variable or a parameter.
    fn starts_declaration(&self, window: &Window<'_>) -> bool {
        let is_keyword = matches!(self.text(window.current.span), b"mixin" | b"const");
        !is_keyword && matches!(window.next.kind, TokenKind::Word | TokenKind::Sign(b'&' | b'>'))
    }

    /// Whether `UnbindObject(this` follows the dot after the current word.
    fn unbinds_this(&self, window: &Window<'_>) -> bool {
        let later = window.ahead.clone().map(|token| self.text(token.span));
        later.take(3).eq([&b"UnbindObject"[..], b"(", b"this"])
    }

    /// Whether the name of a parameter's type can follow this token.
    fn starts_type(&self, token: Token) -> bool {
        match token.kind {
            TokenKind::Sign(b'(' | b',') | TokenKind::Scope => true,
            TokenKind::Word => self.text(token.span) == b"const",
            _ => false,
        }
    }

    /// Whether the current word is certainly not copied.
    fn is_harmless(&self, window: &Window<'_>) -> bool {
        let Window { previous, next, .. } = *window;
        match next.kind {
            TokenKind::Sign(b'(') | TokenKind::Scope | TokenKind::Literal | TokenKind::Word => return true,
            TokenKind::Sign(b'.') => {
                return window.ahead.clone().next().is_some_and(|method| is_harmless_method(self.text(method.span)));
            }
            TokenKind::Sign(b'=') if !self.level.uses_value && self.bytes.get(next.span.end) != Some(&b'=') => {
                return true;
            }
            _ => {}
        }
        // A typed capture, as in `[FDone Done]`, looks like a declaration and is a copy.
        let is_declared = previous.kind == TokenKind::Word && !precedes_expression(self.text(previous.span));
        is_declared && self.level.bracket != b'['
    }

    fn sign(&mut self, sign: u8, window: &Window<'_>) {
        self.fingerprint.write_u8(sign);
        if self.constants != Constants::Outside {
            self.constants = match (self.constants, sign) {
                (Constants::EnumHead, b':') => Constants::EnumHead,
                (Constants::EnumHead, b'{') | (Constants::Inside, b',' | b'=') => Constants::Inside,
                _ => Constants::Outside,
            };
        }
        match sign {
            b'(' => self.open_parentheses(window),
            b'[' => self.open(Level { bracket: sign, uses_value: true, function: None }),
            b'{' => {
                self.open(Level { bracket: sign, uses_value: false, function: None });
                self.end_statement();
            }
            b')' => self.close(b'('),
            b']' => self.close(b'['),
            b'}' => self.close(b'{'),
            b'=' | b'?' => self.level.uses_value = true,
            b';' => self.end_statement(),
            _ => {}
        }
        // `==` differs from `= =`.
        if !b"()[]{};,.".contains(&sign) && matches!(window.next.kind, TokenKind::Sign(_)) {
            self.fingerprint.write_u8(u8::from(window.next.span.start == window.current.span.end));
        }
    }

    fn open(&mut self, level: Level) {
        self.outer_levels.push(std::mem::replace(&mut self.level, level));
    }

    fn close(&mut self, bracket: u8) {
        if self.level.bracket == bracket
            && let Some(outer) = self.outer_levels.pop()
        {
            self.level = outer;
        }
    }

    fn end_statement(&mut self) {
        self.level.uses_value = false;
        self.last_function = None;
        self.is_in_mixin_head = false;
        self.is_in_access_rule = false;
        self.is_in_blueprint_head = false;
    }

    fn open_parentheses(&mut self, window: &Window<'_>) {
        let declared = self.last_function.filter(|&name| name == window.previous.span);
        self.open(Level { bracket: b'(', uses_value: true, function: declared.or(self.level.function) });
    }

    /// Takes note of the current word if it may be the name in `Type Name(`.
    fn note_function(&mut self, window: &Window<'_>) {
        let follows_type = match window.previous.kind {
            TokenKind::Word => !precedes_expression(self.text(window.previous.span)),
            TokenKind::Sign(b'>' | b'&' | b']' | b'@') | TokenKind::Directive(_) => true,
            _ => false,
        };
        if follows_type {
            self.last_function = Some(window.current.span);
            self.check_mixin();
            let name = self.text(window.current.span);
            if name.starts_with(b"Get") || name == b"AddUFunction" {
                self.report(Fact::Declares(name), window.current.span.start);
            }
        }
    }

    fn check_mixin(&mut self) {
        if let Some(name) = self.last_function
            && self.is_in_mixin_head
            && is_harmless_method(self.text(name))
        {
            self.report(Fact::MisleadingMixin, name.start);
        }
    }

    /// The tokens on both sides of a directive may never be compiled together, so no pattern reaches across one.
    fn directive(&mut self, window: &Window<'_>) {
        self.fingerprint.write(self.text(window.current.span).trim_ascii_end());
        self.level.uses_value = true;
        self.constants = Constants::Outside;
        let name = (window.previous.kind == TokenKind::Word).then_some(window.previous.span);
        for function in self.level.function.into_iter().chain(name) {
            self.report(Fact::TakesAnything { function: self.text(function) }, function.start);
        }
    }

    fn literal(&mut self, window: &Window<'_>) {
        let span = window.current.span;
        self.fingerprint.write(self.text(span));
        if window.previous.span.end == span.start && self.text(window.previous.span) == b"f" {
            self.format_string(span);
        }
    }

    /// The holes of a format string are code.
    fn format_string(&mut self, string: Span) {
        let mut offset = string.start;
        while let Some(distance) = memchr::memchr(b'{', &self.bytes[offset..string.end]) {
            let inside = offset + distance + 1;
            if self.bytes[inside..string.end].starts_with(b"{") {
                offset = inside + 1;
                continue;
            }
            let Some(end) = self.end_of_hole(Span::new(inside, string.end)) else {
                return self.count_rest_of_line(Span::new(inside, string.end));
            };
            let (level, depth) = (self.level, self.outer_levels.len());
            self.open(Level { bracket: b'(', uses_value: true, function: None });
            self.scan(Span::new(inside, end));
            self.outer_levels.truncate(depth);
            self.level = level;
            self.constants = Constants::Outside;
            offset = end;
        }
    }

    /// The offset of the `}` that closes the hole which `rest` starts in.
    fn end_of_hole(&self, rest: Span) -> Option<usize> {
        let mut lexer = Lexer::over(self.bytes, rest);
        let mut open = 1;
        loop {
            let token = lexer.next_brace_or_directive()?;
            match token.kind {
                TokenKind::Sign(b'{') => open += 1,
                TokenKind::Sign(b'}') if open == 1 => return Some(token.span.start),
                TokenKind::Sign(b'}') => open -= 1,
                _ => return None,
            }
        }
    }

    /// A quote inside a hole hides where the format string ends. Then every word that may be in it counts as copied.
    fn count_rest_of_line(&mut self, span: Span) {
        if span.end <= self.counted_until {
            return;
        }
        let rest = &self.bytes[span.end..];
        self.counted_until = span.end + memchr::memchr(b'\n', rest).unwrap_or(rest.len());
        for word in words(&self.bytes[span.start..self.counted_until]) {
            self.report(Fact::Copies(word), span.start);
        }
    }
}
