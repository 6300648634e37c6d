//! From `:help treesitter-highlight-groups`, and the guides of nvim-treesitter and its text objects.

use super::Editor;
use crate::derive::Derived;

/// The last line has the groups that plugin/asl.lua defines.
const HIGHLIGHTS: &str = "attribute boolean character comment constant constant.builtin constructor function
    function.call function.method function.method.call keyword keyword.conditional keyword.directive keyword.exception
    keyword.function keyword.import keyword.modifier keyword.operator keyword.repeat keyword.return keyword.type label
    module number operator property punctuation.bracket punctuation.delimiter punctuation.special string string.escape
    string.special string.special.symbol type type.builtin variable variable.builtin variable.member variable.parameter
    embedded punctuation.special.capture variable.capture variable.parameter.lambda";

pub const EDITOR: Editor = Editor {
    folder: "editors/neovim/queries/angelscript",
    queries: &[
        Derived::new("highlights", HIGHLIGHTS),
        Derived {
            renames: &[
                ("local.definition.variable.parameter*", "local.definition.parameter"),
                ("local.definition.*", "local.definition.var"),
            ],
            ..Derived::new("locals", "local.scope local.reference local.definition.var local.definition.parameter")
        },
        Derived::new("folds", "fold"),
        Derived::new("indents", "indent.begin indent.end indent.branch indent.dedent indent.align indent.auto"),
        Derived::new(
            "textobjects",
            "function.inner function.outer class.inner class.outer parameter.inner parameter.outer
            comment.inner comment.outer",
        ),
    ],
};
