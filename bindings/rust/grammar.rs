//! The tree-sitter grammar for UE-Angelscript and plain AngelScript, and its queries.
//!
//! ```
//! let mut parser = tree_sitter::Parser::new();
//! parser.set_language(&asl::grammar::LANGUAGE.into())?;
//! let tree = parser.parse("void F() { Event.AddLambda([Count]() { Log(Count); }); }", None).unwrap();
//! assert!(tree.root_node().to_sexp().contains("(lambda_expression captures: (capture_list"));
//! # Ok::<(), tree_sitter::LanguageError>(())
//! ```

use tree_sitter_language::LanguageFn;

unsafe extern "C" {
    fn tree_sitter_angelscript() -> *const ();
}

/// The `angelscript` language.
// SAFETY: the function is the one that tree-sitter generated.
pub const LANGUAGE: LanguageFn = unsafe { LanguageFn::from_raw(tree_sitter_angelscript) };

/// The grammar's `node-types.json`.
pub const NODE_TYPES: &str = include_str!("../../grammar/src/node-types.json");

/// Selects each lambda with its capture list, parameters, result and body.
pub const LAMBDAS_QUERY: &str = include_str!("../../queries/lambdas.scm");

/// Selects what is inside a lambda's head: each entry of the capture list, each parameter, and `once`.
pub const LAMBDA_PARTS_QUERY: &str = include_str!("../../queries/lambda-parts.scm");

/// Colours the language. Where patterns overlap, the last one wins.
pub const HIGHLIGHTS_QUERY: &str = include_str!("../../queries/highlights.scm");

/// Scopes, definitions and uses of locals. With it, a captured variable keeps its colour inside the lambda.
pub const LOCALS_QUERY: &str = include_str!("../../queries/locals.scm");

/// Definitions and references, for code navigation.
pub const TAGS_QUERY: &str = include_str!("../../queries/tags.scm");

/// What can be folded.
pub const FOLDS_QUERY: &str = include_str!("../../queries/folds.scm");

/// Indentation, with the capture names of nvim-treesitter.
pub const INDENTS_QUERY: &str = include_str!("../../queries/indents.scm");

/// Functions, lambdas, classes, parameters and comments, with the capture names of nvim-treesitter-textobjects.
pub const TEXTOBJECTS_QUERY: &str = include_str!("../../queries/textobjects.scm");

/// Pairs of brackets.
pub const BRACKETS_QUERY: &str = include_str!("../../queries/brackets.scm");
