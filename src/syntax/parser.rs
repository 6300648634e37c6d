use std::cell::RefCell;
use std::ops::ControlFlow;
use std::sync::LazyLock;

use tree_sitter::{Language, ParseOptions, ParseState, Parser};

use crate::diagnostic::{Code, Diagnostic};
use crate::text::Span;

/// A bound on the input, far above real code, that keeps time, memory and recursion in check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Limit {
    FileSize,
    ParserSteps,
    TreeDepth { at: usize },
    LambdaNesting { at: usize },
    Conditions { at: usize },
}

impl Limit {
    pub const FILE_SIZE: usize = 8 << 20;
    /// Queries miss whatever is more than 65,535 nodes deep.
    pub const TREE_DEPTH: usize = 10_000;
    pub const LAMBDA_NESTING: usize = 64;
    pub const CONDITIONS: usize = 256;

    pub fn diagnostic(self) -> Diagnostic {
        let (at, message, help) = match self {
            Self::FileSize => {
                (0, format!("the file is larger than {} MiB", Self::FILE_SIZE >> 20), "split it into smaller files")
            }
            Self::ParserSteps => {
                (0, "the file has too many syntax errors to parse".to_owned(), "check that it is AngelScript")
            }
            Self::TreeDepth { at } => (
                at,
                format!("the code is nested more than {} levels deep", Self::TREE_DEPTH),
                "split the expression or statement into smaller ones",
            ),
            Self::LambdaNesting { at } => (
                at,
                format!("lambdas are nested more than {} deep", Self::LAMBDA_NESTING),
                "move the inner ones into a function",
            ),
            Self::Conditions { at } => (
                at,
                format!("more than {} `#if` and `#elif` conditions apply here", Self::CONDITIONS),
                "close the groups that are still open, or flatten them",
            ),
        };
        Diagnostic::new(Code::LimitExceeded, Span::empty(at), message, help)
    }
}

pub(crate) fn language() -> &'static Language {
    static LANGUAGE: LazyLock<Language> = LazyLock::new(|| crate::grammar::LANGUAGE.into());
    &LANGUAGE
}

/// Parses `text`, reusing what it can of an edited earlier tree.
pub(crate) fn parse(text: &str, earlier: Option<&tree_sitter::Tree>) -> Result<tree_sitter::Tree, Limit> {
    thread_local! {
        static PARSER: RefCell<Parser> = RefCell::new({
            let mut parser = Parser::new();
            parser.set_language(language()).expect("the parser is generated for this version of tree-sitter");
            parser
        });
    }
    if text.len() > Limit::FILE_SIZE {
        return Err(Limit::FileSize);
    }
    // The parser reports every 100 steps, and real code takes under one step a byte. Counting steps rather than
    // seconds gives the same answer on every machine.
    let mut reports_left = 1_000 + text.len() / 4;
    let mut count_report = |_: &ParseState| {
        reports_left = reports_left.saturating_sub(1);
        if reports_left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let options = ParseOptions::new().progress_callback(&mut count_report);
    let mut read = |offset: usize, _| text.as_bytes().get(offset..).unwrap_or_default();
    PARSER.with_borrow_mut(|parser| {
        let tree = parser.parse_with_options(&mut read, earlier, Some(options));
        tree.ok_or_else(|| {
            parser.reset();
            Limit::ParserSteps
        })
    })
}
