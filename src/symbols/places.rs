//! Where a symbol is declared. Only heads are kept, so its file is read again.

use std::borrow::Cow;

use super::declarations::{Origin, Symbol};
use super::project::Project;
use crate::syntax::ast::{Enumerator, View};
use crate::syntax::{Node, Script, in_skeleton};
use crate::text::Span;

/// A file that declares something.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum DeclaringFile {
    /// A script, by its path under the script root.
    Script(String),
    /// A file of the engine's API, by its index in [`Files::declarations`](crate::Files::declarations).
    Declarations(usize),
}

/// The file of a symbol that is not the asking script's own, and that file's text.
pub(super) fn file_of(project: &Project, symbol: Symbol<'_>) -> Option<(DeclaringFile, String)> {
    match symbol.origin() {
        Origin::BuiltIn => None,
        Origin::Declared(index) => Some((DeclaringFile::Declarations(index), project.declarations_text(index)?)),
        Origin::Script => {
            let outer = symbol.owner().unwrap_or(symbol);
            let is_source =
                |path: &&str| project.declarations_of(path).is_some_and(|found| std::ptr::eq(found, symbol.source));
            let path = project.paths_declaring(outer.scope(), &outer.name).find(is_source)?;
            Some((DeclaringFile::Script(path.to_owned()), project.text_of(path)))
        }
    }
}

/// The symbol's name in the text of its file, or `value` if the symbol is an enum that has it.
///
/// `file` is `None` for the asking script.
pub(super) fn name_in(file: Option<&DeclaringFile>, text: &str, symbol: Symbol<'_>, value: &str) -> Option<Span> {
    let script = Script::new(Cow::Borrowed(text));
    let id = match file {
        Some(DeclaringFile::Script(_)) => in_skeleton(&script.outline).nth(symbol.id.into())?,
        Some(DeclaringFile::Declarations(_)) | None => symbol.id,
    };
    let declaration = script.outline.declarations.get(id)?;
    if symbol.has_enumerator(value) {
        let parsed = script.parse(id).ok()?;
        let mut names = parsed.tree.root().subtree().filter_map(Enumerator::of).filter_map(Enumerator::name);
        return names.find(|name| name.text() == value).map(Node::span);
    }
    script.outline.names_of(declaration).iter().copied().find(|&name| text[name] == symbol.name)
}
