//! What is still open where a declaration is being typed. It goes by tokens, as half-typed code has no reliable tree.
//!
//! ```angelscript
//! void Rank() { Boxes.Sort([](auto A, auto B) { return A.Coins < B    // The text before the cursor,
//!                                                                 ;});}    // and its closers.
//! ```

use super::lexer::{Lexer, TokenKind, is_word_byte};
use crate::text::Span;

/// The start of a declaration, up to a cursor.
pub(crate) struct Unfinished<'s> {
    /// Its tokens. A string that is still open is not among them.
    pub tokens: Vec<&'s str>,
    pub inside: Inside,
    /// The declaration itself, and then each bracket that is open.
    levels: Vec<Level>,
}

/// What kind of text the cursor is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Inside {
    Code,
    String,
    /// A comment or a directive.
    Comment,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Bracket {
    Declaration,
    Block,
    DoBlock,
    TryBlock,
    InitializerList,
    /// The `{` of a format string.
    Hole,
    CaptureList,
    Index,
    /// The `(` of an `if` or a `while`.
    Condition,
    /// The `(` of a `switch`, or of plain AngelScript's anonymous `function`.
    BeforeBlock,
    For,
    Foreach,
    Parentheses,
}

struct Level {
    bracket: Bracket,
    start: usize,
    /// A lambda has started here, and has no body yet.
    lacks_body: bool,
    /// How many `?` still lack their `:`.
    conditionals: usize,
    is_case: bool,
    /// For the head of a loop.
    semicolons: usize,
    has_range: bool,
}

impl Level {
    fn new(bracket: Bracket, start: usize) -> Self {
        Self { bracket, start, lacks_body: false, conditionals: 0, is_case: false, semicolons: 0, has_range: false }
    }

    fn closer(&self) -> &'static str {
        match self.bracket {
            Bracket::Declaration => "",
            Bracket::Block => ";}",
            Bracket::DoBlock => ";} while (0)",
            Bracket::TryBlock => ";} catch {}",
            Bracket::InitializerList => "}",
            Bracket::Hole => "}\"",
            Bracket::CaptureList => "] {}",
            Bracket::Index => "]",
            Bracket::BeforeBlock => ") {}",
            Bracket::Foreach if !self.has_range => " : 0)",
            Bracket::For if !self.has_range && self.semicolons == 0 => ";;)",
            Bracket::For if !self.has_range && self.semicolons == 1 => ";)",
            Bracket::Condition | Bracket::For | Bracket::Foreach | Bracket::Parentheses => ")",
        }
    }
}

impl<'s> Unfinished<'s> {
    /// `span` reaches from the start of a declaration to the cursor.
    pub fn new(text: &'s str, span: Span) -> Self {
        let levels = vec![Level::new(Bracket::Declaration, span.start)];
        let mut this = Self { tokens: Vec::new(), inside: Inside::Code, levels };
        let mut lexer = Lexer::over(text.as_bytes(), span);
        let mut last_end = span.start;
        let mut last_closed = None;
        while let Some(token) = lexer.next() {
            let word = &text[token.span];
            let rest = &text[token.span.end..span.end];
            last_end = token.span.end;
            // The lexer makes a token of a quote or a `/` that nothing closes.
            let opens_string = word == "\"\"\"" || (matches!(word, "\"" | "'") && !rest.contains('\n'));
            if opens_string {
                let is_format = word == "\"" && text[..token.span.start].ends_with('f');
                let Some(hole) = open_hole(rest).filter(|_| is_format) else {
                    return Self { inside: Inside::String, ..this };
                };
                lexer.offset = token.span.end + hole + 1;
                last_end = lexer.offset;
                this.levels.push(Level::new(Bracket::Hole, lexer.offset - 1));
                this.tokens.push("(");
                continue;
            }
            let is_directive = matches!(token.kind, TokenKind::Directive(_));
            if (word == "/" && rest.starts_with('*')) || (is_directive && rest.is_empty()) {
                return Self { inside: Inside::Comment, ..this };
            }
            if !is_directive {
                last_closed = this.take(word, token.span.start, last_closed);
                this.tokens.push(word);
            }
        }
        // One more word would be part of a line comment that reaches the cursor.
        if Lexer::new(format!("{}_", &text[last_end..span.end]).as_bytes(), 0).next().is_none() {
            this.inside = Inside::Comment;
        }
        this
    }

    /// Follows one token, and returns the bracket that it closes.
    fn take(&mut self, token: &str, start: usize, last_closed: Option<Bracket>) -> Option<Bracket> {
        let before = self.last_token();
        let is_nested = self.levels.len() > 1;
        let level = self.levels.last_mut()?;
        let mut opened = None;
        match token {
            "(" => opened = Some(parenthesis_after(before)),
            "[" if last_closed == Some(Bracket::Condition) || !ends_value(before) => {
                opened = Some(Bracket::CaptureList)
            }
            "[" => opened = Some(Bracket::Index),
            "{" => {
                opened = Some(brace_after(before, level.bracket));
                level.lacks_body = false;
            }
            ")" | "]" | "}" if is_nested => return self.close(token),
            ";" => {
                level.semicolons += 1;
                level.conditionals = 0;
                level.lacks_body = false;
            }
            "?" => level.conditionals += 1,
            "case" => level.is_case = true,
            ":" if level.conditionals > 0 => level.conditionals -= 1,
            ":" => {
                level.is_case = false;
                level.has_range = true;
            }
            _ => {}
        }
        self.levels.extend(opened.map(|bracket| Level::new(bracket, start)));
        None
    }

    /// A `}` also ends the brackets that an earlier statement has left open. A stray `)` or `]` ends no block.
    fn close(&mut self, closer: &str) -> Option<Bracket> {
        use Bracket::{Block, Declaration, DoBlock, Hole, InitializerList, TryBlock};
        let is_brace = |level: &Level| matches!(level.bracket, Block | DoBlock | TryBlock | InitializerList | Hole);
        if closer == "}" {
            while self.levels.pop_if(|level| !is_brace(level) && level.bracket != Declaration).is_some() {}
        }
        let closed = self.levels.pop_if(|level| level.bracket != Declaration && is_brace(level) == (closer == "}"))?;
        self.levels.last_mut()?.lacks_body |= closed.bracket == Bracket::CaptureList;
        Some(closed.bracket)
    }

    pub fn last_token(&self) -> &'s str {
        self.tokens.last().copied().unwrap_or_default()
    }

    pub fn has_open_bracket(&self) -> bool {
        self.levels.len() > 1
    }

    /// Whether a `(` is open in the statement that the cursor is in.
    pub fn is_in_parentheses(&self) -> bool {
        let mut of_statement = self.levels.iter().rev().take_while(|level| level.bracket != Bracket::Block);
        of_statement.any(|level| level.bracket == Bracket::Parentheses)
    }

    /// The offset of the `[` of the capture list that the cursor is directly in.
    pub fn capture_list(&self) -> Option<usize> {
        self.levels.last().filter(|level| level.bracket == Bracket::CaptureList).map(|level| level.start)
    }

    /// Whether the cursor is after a capture list and before its body, and in no bracket between them.
    pub fn lacks_lambda_body(&self) -> bool {
        self.levels.last().is_some_and(|level| level.lacks_body)
    }

    /// Whether a capture list comes before the cursor, and its lambda has not yet got a body.
    pub fn is_in_lambda_head(&self) -> bool {
        self.levels.iter().any(|level| level.lacks_body || level.bracket == Bracket::CaptureList)
    }

    /// The shortest text that ends the declaration, if an expression ends at the cursor.
    pub fn closers(&self) -> String {
        let mut closers = String::new();
        for level in self.levels.iter().rev() {
            if level.lacks_body {
                closers += " {}";
            }
            closers += &" : 0".repeat(level.conditionals);
            if level.is_case {
                closers += ":";
            }
            closers += level.closer();
        }
        closers
    }
}

fn parenthesis_after(before: &str) -> Bracket {
    match before {
        "if" | "while" => Bracket::Condition,
        "switch" | "function" => Bracket::BeforeBlock,
        "for" => Bracket::For,
        "foreach" => Bracket::Foreach,
        _ => Bracket::Parentheses,
    }
}

fn brace_after(before: &str, around: Bracket) -> Bracket {
    match before {
        "do" => Bracket::DoBlock,
        "try" => Bracket::TryBlock,
        "=" | "(" | "," | "return" => Bracket::InitializerList,
        "{" if around == Bracket::InitializerList => Bracket::InitializerList,
        _ => Bracket::Block,
    }
}

/// Whether a `[` after this token is an index, or part of a type.
fn ends_value(token: &str) -> bool {
    match token {
        "return" | "else" | "do" => false,
        ")" | "]" | ">" | "@" => true,
        _ => token.bytes().next().is_some_and(|first| is_word_byte(first) || first == b'"'),
    }
}

/// The offset of the `{` that is still open at the end of the start of a format string.
fn open_hole(text: &str) -> Option<usize> {
    let mut open = Vec::new();
    let mut bytes = text.bytes().enumerate().peekable();
    while let Some((offset, byte)) = bytes.next() {
        match byte {
            b'{' if open.is_empty() && bytes.next_if(|&(_, next)| next == b'{').is_some() => {}
            b'{' => open.push(offset),
            b'}' => _ = open.pop(),
            _ => {}
        }
    }
    open.first().copied()
}
