//! From the themes page and the query guides of Helix's book.
//!
//! The default theme draws every `variable` and `punctuation` alike. So the parts of a lambda go under scopes that
//! nearly all stock themes set apart, each with a suffix by which a theme can single it out.

use super::Editor;
use crate::derive::Derived;

/// The last line has the suffixed scopes.
const HIGHLIGHTS: &str = "attribute comment constant constant.builtin constant.builtin.boolean constant.character
    constant.character.escape constant.numeric constructor function function.method keyword keyword.control
    keyword.control.conditional keyword.control.exception keyword.control.import keyword.control.repeat
    keyword.control.return keyword.directive keyword.operator keyword.storage.modifier keyword.storage.type label
    namespace operator punctuation.bracket punctuation.delimiter punctuation.special string string.special
    string.special.symbol type type.builtin variable variable.builtin variable.other.member variable.parameter
    keyword.capture label.capture variable.builtin.lambda";

pub const EDITOR: Editor = Editor {
    folder: "editors/helix/runtime/queries/angelscript",
    queries: &[
        Derived {
            renames: &[
                ("boolean", "constant.builtin.boolean"),
                ("character", "constant.character"),
                ("embedded", "variable"),
                ("function.call", "function"),
                ("function.method.call", "function.method"),
                ("keyword.conditional", "keyword.control.conditional"),
                ("keyword.exception", "keyword.control.exception"),
                ("keyword.import", "keyword.control.import"),
                ("keyword.modifier", "keyword.storage.modifier"),
                ("keyword.repeat", "keyword.control.repeat"),
                ("keyword.return", "keyword.control.return"),
                ("keyword.type", "keyword.storage.type"),
                ("module", "namespace"),
                ("number", "constant.numeric"),
                ("property", "variable.other.member"),
                ("punctuation.special.capture", "keyword.capture"),
                ("string.escape", "constant.character.escape"),
                ("variable.capture", "label.capture"),
                ("variable.parameter.lambda", "variable.builtin.lambda"),
            ],
            ..Derived::new("highlights", HIGHLIGHTS)
        },
        Derived {
            renames: &[
                ("local.definition.variable.capture", "local.definition.label.capture"),
                ("local.definition.variable.parameter.lambda", "local.definition.variable.builtin.lambda"),
            ],
            ..Derived::new(
                "locals",
                "local.scope local.reference local.definition.variable local.definition.variable.parameter
                local.definition.label.capture local.definition.variable.builtin.lambda",
            )
        },
        Derived {
            renames: &[("indent.begin", "indent"), ("indent.branch", "outdent"), ("indent.end", "")],
            ..Derived::new("indents", "indent indent.always outdent outdent.always align anchor extend")
        },
        Derived {
            renames: &[
                ("class.inner", "class.inside"),
                ("class.outer", "class.around"),
                ("comment.inner", "comment.inside"),
                ("comment.outer", "comment.around"),
                ("function.inner", "function.inside"),
                ("function.outer", "function.around"),
                ("parameter.inner", "parameter.inside"),
                ("parameter.outer", "parameter.around"),
            ],
            ..Derived::new(
                "textobjects",
                "function.inside function.around class.inside class.around parameter.inside parameter.around
                comment.inside comment.around",
            )
        },
    ],
};
