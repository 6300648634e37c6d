//! Generated code, as a list of pieces that the writer lays out.

use std::sync::Arc;

use crate::symbols::WrittenType;
use crate::syntax::Branch;
use crate::text::Span;

pub(super) type Code = Vec<Piece>;

#[derive(Clone, Debug)]
pub(crate) enum Piece {
    /// Generated text.
    Text(String),
    /// Source text, with the edits inside it. It keeps its lines, unless it is inside [`Piece::Joined`].
    Source(Span),
    /// A lambda's body, or its start: source text that keeps its columns where it is joined.
    Body(Span),
    /// Source text that must have no marker in it.
    Unmarked(Span),
    /// A second copy of an expression that also stays where it is. It lacks what is inserted before the first.
    Repeated(Span),
    /// All on the current line, with a marker for each line break.
    Joined(Vec<Piece>),
    /// Moves down to the line of this offset, unless joining.
    Line(usize),
    /// As `Line`, and what follows is reported on that line even when joining.
    At(usize),
    /// Moves down to the next line that is this offset's line on some page. What follows keeps its lines from there.
    OnPage(usize),
    /// Generated code between two pages, where there is room for it to have lines of its own.
    OwnLines(Vec<Piece>),
    /// What follows was generated for this offset. It changes only the position map.
    Origin(usize),
    /// A conditional directive. It gets a line of its own where there is room.
    Directive(String),
    /// A conditional directive that stays on its line even where there is room.
    InlineDirective(String),
    /// A space. The readable layout has a blank line instead, and then the indentation of this offset's line.
    Break(usize),
    /// Starts a line, this many levels inside the last `Break`. Where there is no room for that, it is a space.
    NewLine(usize),
    /// A blank line, where there is room for one.
    BlankLine,
    /// A comment on a line of its own. Only the readable layout has it.
    Comment(String),
}

impl<T: Into<String>> From<T> for Piece {
    fn from(text: T) -> Self {
        Self::Text(text.into())
    }
}

/// Joins text, types, pieces and other code: `code![name, "(", arguments, ")"]`.
macro_rules! code {
    ($($part:expr),* $(,)?) => {{
        let mut code = Vec::new();
        $($crate::lower::code::Emit::emit($part, &mut code);)*
        code
    }};
}
pub(super) use code;

/// What can be added to [`Code`].
pub(super) trait Emit {
    fn emit(self, code: &mut Code);
}

impl Emit for &str {
    fn emit(self, code: &mut Code) {
        match code.last_mut() {
            _ if self.is_empty() => {}
            Some(Piece::Text(text)) => text.push_str(self),
            _ => code.push(Piece::Text(self.to_owned())),
        }
    }
}

impl Emit for &String {
    fn emit(self, code: &mut Code) {
        self.as_str().emit(code);
    }
}

impl Emit for String {
    fn emit(self, code: &mut Code) {
        if self.is_empty() || matches!(code.last(), Some(Piece::Text(_))) {
            self.as_str().emit(code);
        } else {
            code.push(Piece::Text(self));
        }
    }
}

impl Emit for &WrittenType {
    fn emit(self, code: &mut Code) {
        self.to_string().emit(code);
    }
}

impl Emit for Piece {
    fn emit(self, code: &mut Code) {
        code.push(self);
    }
}

impl Emit for Code {
    fn emit(self, code: &mut Code) {
        code.extend(self);
    }
}

impl Emit for &Code {
    fn emit(self, code: &mut Code) {
        for piece in self {
            match piece {
                Piece::Text(text) => text.emit(code),
                other => code.push(other.clone()),
            }
        }
    }
}

/// Nothing is emitted for `None`.
impl<T: Emit> Emit for Option<T> {
    fn emit(self, code: &mut Code) {
        if let Some(part) = self {
            part.emit(code);
        }
    }
}

/// Source text that is moved onto the current line.
pub(super) fn moved(span: Span) -> Piece {
    Piece::Joined(vec![Piece::Source(span)])
}

/// A second copy of an expression, on the current line.
pub(super) fn repeated(span: Span) -> Piece {
    Piece::Joined(vec![Piece::Repeated(span)])
}

/// Empty items are left out.
pub(super) fn comma_separated(items: impl IntoIterator<Item = Code>) -> Code {
    let mut list = Code::new();
    for item in items.into_iter().filter(|item| !item.is_empty()) {
        if !list.is_empty() {
            ", ".emit(&mut list);
        }
        item.emit(&mut list);
    }
    list
}

/// The directives that enter these branches, and those that leave them.
pub(super) fn directives_around(branches: &[Arc<Branch>]) -> (Code, Code) {
    let directives = branches.iter().flat_map(|branch| branch.directives());
    let enter = directives.map(|directive| Piece::Directive(directive.to_owned())).collect();
    (enter, vec![Piece::Directive("#endif".to_owned()); branches.len()])
}

/// The code inside these `#if` branches.
pub(super) fn under(branches: &[Arc<Branch>], code: Code) -> Code {
    if branches.is_empty() {
        return code;
    }
    let (enter, leave) = directives_around(branches);
    code![enter, code, leave]
}

/// As [`under`], all on the current line. The engine judges a call or a function's head by its first line alone.
pub(super) fn inline_under(branches: &[Arc<Branch>], code: Code) -> Code {
    let directives = branches.iter().flat_map(|branch| branch.directives());
    let enter: Code = directives.map(|directive| Piece::InlineDirective(directive.to_owned())).collect();
    code![enter, code, vec![Piece::InlineDirective("#endif".to_owned()); branches.len()]]
}

/// What passes on the result of a call, in a function with this result.
pub(super) fn return_keyword(result: &WrittenType) -> &'static str {
    if result.is_void() { "" } else { "return " }
}
