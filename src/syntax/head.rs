//! Reading the head of a declaration by tokens: what it may declare, and whether another one starts inside it.

use super::lexer::{Lexer, Token, TokenKind};
use super::outline::Container;
use crate::text::Span;

/// What has been seen of a declaration so far.
#[derive(Default)]
pub(super) struct Head {
    /// How many `(` and `[` are open.
    pub brackets: usize,
    angles: usize,
    /// Whether there has been more than macros, metadata and modifiers.
    has_content: bool,
    pub has_value: bool,
    pub has_parameters: bool,
    pub is_enum: bool,
    container: Option<Container>,
    has_name: bool,
    last_word: Option<Span>,
    /// How many tokens of `access : Name` are still to come.
    access_tokens: usize,
    follows_macro: bool,
    /// Whether the last token needs a type after it.
    awaits_type: bool,
}

impl Head {
    /// `lexer` stands after the token. A word that the declaration may declare is added to `names`.
    pub fn read(&mut self, token: Token, lexer: &Lexer<'_>, names: &mut Vec<Span>) {
        let follows_macro = std::mem::take(&mut self.follows_macro);
        self.awaits_type = token.kind == TokenKind::Scope || lexer.text(token) == b"const";
        if self.access_tokens > 0 {
            self.access_tokens -= 1;
            return;
        }
        match token.kind {
            TokenKind::Sign(b')' | b']') => self.brackets = self.brackets.saturating_sub(1),
            TokenKind::Sign(b'(') if self.brackets == 0 && !follows_macro => {
                self.take_name(names);
                (self.brackets, self.has_parameters, self.has_content, self.container) = (1, true, true, None);
            }
            TokenKind::Sign(b'(' | b'[') => self.brackets += 1,
            _ if self.brackets > 0 => {}
            TokenKind::Word => self.read_word(token, lexer, names),
            TokenKind::Scope if self.container == Some(Container::Namespace) => names.extend(self.last_word.take()),
            TokenKind::Sign(b'<') if !self.has_value => self.angles += 1,
            TokenKind::Sign(b'>') => self.angles = self.angles.saturating_sub(1),
            _ if self.angles > 0 => {}
            TokenKind::Sign(b'=') => {
                self.take_name(names);
                (self.has_value, self.has_content) = (true, true);
            }
            TokenKind::Sign(b':') => self.take_name(names),
            // Each declarator has a name, and a class has only one.
            TokenKind::Sign(b',') if self.container.is_none() => {
                self.take_name(names);
                (self.has_name, self.last_word) = (false, None);
            }
            _ => self.has_content = true,
        }
    }

    fn read_word(&mut self, token: Token, lexer: &Lexer<'_>, names: &mut Vec<Span>) {
        let word = lexer.text(token);
        let next_kind = || lexer.peek_code().map(|next| next.kind);
        if is_type_macro(word) || is_member_macro(word) {
            self.follows_macro = true;
            return;
        }
        if !self.has_content && is_modifier(word) && next_kind() != Some(TokenKind::Sign(b'(')) {
            return;
        }
        if !self.has_content && word == b"access" && next_kind() == Some(TokenKind::Sign(b':')) {
            self.access_tokens = 2;
            return;
        }
        self.has_content = true;
        match word {
            _ if self.angles > 0 => {}
            b"enum" => self.is_enum = true,
            b"default" => self.has_name = true,
            b"of" if next_kind() == Some(TokenKind::Word) => self.take_name(names),
            _ => match container_named(word) {
                Some(container) if self.container.is_none() && !self.is_enum && !self.has_name => {
                    (self.container, self.last_word) = (Some(container), Some(token.span));
                }
                _ => self.last_word = Some(token.span),
            },
        }
    }

    /// The last word is a name, as nothing that could follow a type has followed it.
    pub fn take_name(&mut self, names: &mut Vec<Span>) {
        if !self.has_name {
            names.extend(self.last_word.take());
            self.has_name = true;
        }
    }

    /// Whether a `[` here would open metadata, and not an array type or an index.
    pub fn takes_metadata(&self) -> bool {
        !self.has_content && self.brackets == 0
    }

    /// What a `{` here opens, if that is a container.
    pub fn container(&self) -> Option<Container> {
        self.container
    }

    /// Whether this declaration was left unfinished, and `next` starts another. `lexer` stands after `next`.
    pub fn ends_before(&self, next: Token, lexer: &Lexer<'_>) -> bool {
        // A member's macro that is not closed spoils the member after it, which is the one that it belongs to.
        if !next.starts_line || self.awaits_type || (!self.has_content && self.brackets == 0) {
            return false;
        }
        match opening_at(next, lexer) {
            Some(Opening::Type) => true,
            Some(Opening::Enum | Opening::Member) => self.has_content,
            None => false,
        }
    }
}

/// The start of a declaration that could be neither a statement nor the middle of another declaration.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Opening {
    /// A class, a struct or a namespace.
    Type,
    Enum,
    /// A function, or anything with a member's macro or access.
    Member,
}

/// `lexer` stands after `first`.
pub(super) fn opening_at(first: Token, lexer: &Lexer<'_>) -> Option<Opening> {
    if first.kind != TokenKind::Word {
        return None;
    }
    let (word, mut ahead) = (lexer.text(first), lexer.clone());
    match ahead.next_code()?.kind {
        TokenKind::Sign(b'(') if is_type_macro(word) => Some(Opening::Type),
        TokenKind::Sign(b'(') if is_member_macro(word) => Some(Opening::Member),
        TokenKind::Word if matches!(word, b"private" | b"protected") => Some(Opening::Member),
        TokenKind::Word if word == b"enum" => Some(Opening::Enum),
        TokenKind::Word if container_named(word).is_some() => {
            let follower = ahead.next_code()?.kind;
            matches!(follower, TokenKind::Sign(b'{' | b':') | TokenKind::Scope).then_some(Opening::Type)
        }
        _ => is_function_head(first, lexer.clone()).then_some(Opening::Member),
    }
}

/// Whether `Type Name(...) {` starts at `first`.
fn is_function_head(first: Token, mut lexer: Lexer<'_>) -> bool {
    // The bound keeps splitting linear.
    const LONGEST_TYPE: usize = 32;

    let (mut token, mut before, mut angles) = (first, None, 0_usize);
    for _ in 0..LONGEST_TYPE {
        match token.kind {
            TokenKind::Word if starts_statement(lexer.text(token)) => return false,
            TokenKind::Word | TokenKind::Scope | TokenKind::Sign(b'&' | b'@' | b'[' | b']') => {}
            TokenKind::Sign(b'<') => angles += 1,
            TokenKind::Sign(b'>') if angles > 0 => angles -= 1,
            TokenKind::Sign(b',') if angles > 0 => {}
            _ => return false,
        }
        let Some(next) = lexer.next_code() else { return false };
        if next.kind == TokenKind::Sign(b'(') {
            let follows_type = before.is_some_and(|kind| kind != TokenKind::Scope) && angles == 0;
            return follows_type && token.kind == TokenKind::Word && body_follows(lexer);
        }
        (before, token) = (Some(token.kind), next);
    }
    false
}

/// Whether the rest of a parameter list, any attributes and a `{` come next.
pub(super) fn body_follows(lexer: Lexer<'_>) -> bool {
    // The bound keeps the callers linear.
    const LONGEST_PARAMETER_LIST: usize = 512;
    let mut open = 1;
    for token in lexer.take(LONGEST_PARAMETER_LIST) {
        match token.kind {
            TokenKind::Sign(b'{') => return open == 0,
            TokenKind::Word => {}
            TokenKind::Sign(b';' | b'}') => return false,
            _ if open == 0 => return false,
            TokenKind::Sign(b'(') => open += 1,
            TokenKind::Sign(b')') => open -= 1,
            _ => {}
        }
    }
    false
}

fn starts_statement(word: &[u8]) -> bool {
    const KEYWORDS: [&[u8]; 12] = [
        b"if",
        b"else",
        b"for",
        b"foreach",
        b"while",
        b"do",
        b"switch",
        b"case",
        b"default",
        b"return",
        b"not",
        b"function",
    ];
    KEYWORDS.contains(&word)
}

fn container_named(word: &[u8]) -> Option<Container> {
    match word {
        b"namespace" => Some(Container::Namespace),
        b"class" => Some(Container::Class),
        b"struct" => Some(Container::Struct),
        b"interface" => Some(Container::Interface),
        _ => None,
    }
}

fn is_modifier(word: &[u8]) -> bool {
    matches!(
        word,
        b"abstract" | b"external" | b"final" | b"local" | b"mixin" | b"private" | b"protected" | b"shared" | b"tidy"
    )
}

fn is_type_macro(word: &[u8]) -> bool {
    matches!(word, b"UCLASS" | b"USTRUCT" | b"UENUM" | b"UINTERFACE")
}

fn is_member_macro(word: &[u8]) -> bool {
    matches!(word, b"UFUNCTION" | b"UPROPERTY")
}
