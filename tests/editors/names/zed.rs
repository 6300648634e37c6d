//! From Zed's guide to language extensions.
//!
//! Zed reads no locals, and its themes know only these names. So the parts of a lambda borrow names that the default
//! theme sets apart. semantic_token_rules.json gives the same ones to their uses in a body.

use super::Editor;
use crate::derive::Derived;

const HIGHLIGHTS: &str = "attribute boolean comment comment.doc constant constructor embedded enum function keyword
    label number operator preproc property punctuation punctuation.bracket punctuation.delimiter punctuation.special
    string string.escape string.special string.special.symbol tag type variable variable.special variant";

pub const EDITOR: Editor = Editor {
    folder: "editors/zed/languages/angelscript",
    queries: &[
        Derived {
            renames: &[
                ("character", "string"),
                ("constant.builtin", "constant"),
                ("function.*", "function"),
                ("keyword.directive", "preproc"),
                ("keyword.*", "keyword"),
                ("module", "type"),
                ("punctuation.special.capture", "keyword"),
                ("type.builtin", "type"),
                ("variable.builtin", "variable.special"),
                ("variable.capture", "constant"),
                ("variable.parameter", "variable"),
                ("variable.parameter.lambda", "variable.special"),
            ],
            ..Derived::new("highlights", HIGHLIGHTS)
        },
        Derived::new("brackets", "open close"),
        Derived {
            source: "tags",
            renames: &[("definition.*", "item")],
            only: &["item"],
            ..Derived::new("outline", "name item context context.extra annotation")
        },
        Derived {
            renames: &[("indent.begin", "indent"), ("indent.branch", ""), ("indent.end", "end")],
            ..Derived::new("indents", "indent end")
        },
        // The scopes in which config.toml closes no quote.
        Derived {
            source: "highlights",
            renames: &[("comment", "comment.inclusive"), ("string.special.symbol", "string")],
            only: &["comment.inclusive", "string"],
            ..Derived::new("overrides", "comment.inclusive string")
        },
        Derived {
            renames: &[
                ("class.inner", "class.inside"),
                ("class.outer", "class.around"),
                ("comment.outer", "comment.around"),
                ("function.inner", "function.inside"),
                ("function.outer", "function.around"),
            ],
            only: &["class.inside", "class.around", "comment.around", "function.inside", "function.around"],
            ..Derived::new(
                "textobjects",
                "function.inside function.around class.inside class.around comment.inside comment.around",
            )
        },
    ],
};
