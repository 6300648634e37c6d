use std::cell::RefCell;
use std::ops::ControlFlow;
use std::sync::LazyLock;

use tree_sitter::{Language, ParseOptions, ParseState, Parser};

pub(crate) fn language() -> &'static Language {
    static LANGUAGE: LazyLock<Language> = LazyLock::new(|| crate::grammar::LANGUAGE.into());
    &LANGUAGE
}

/// There is no tree if a mass of syntax errors uses up the steps that are allowed.
pub(super) fn parse(text: &str) -> Option<tree_sitter::Tree> {
    thread_local! {
        static PARSER: RefCell<Parser> = RefCell::new({
            let mut parser = Parser::new();
            parser.set_language(language()).expect("the parser is generated for this version of tree-sitter");
            parser
        });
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
        let tree = parser.parse_with_options(&mut read, None, Some(options));
        if tree.is_none() {
            parser.reset();
        }
        tree
    })
}
