//! The declarations that are to be written. Each is parsed on its way in, so the file is sound whatever the engine says.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::function::Function;
use crate::symbols::FROM_EDITOR;
use crate::syntax::ast::{self, View};
use crate::syntax::{Container, Fragment, Kind, Node};
use crate::text::Span;

/// It displays as the text of the file, in an order that depends on nothing but the names.
#[derive(Default)]
pub(crate) struct ApiDeclarations {
    blocks: BTreeMap<Owner, Block>,
    /// The events and delegates, which have no block.
    delegates: BTreeSet<String>,
    /// How many declarations were not script syntax.
    pub left_out: usize,
    pub(super) is_from_editor: bool,
}

/// What a declaration is written inside.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Owner {
    Global,
    Type(String),
    Namespace(String),
}

#[derive(Default)]
struct Block {
    /// What goes before its `{`.
    head: String,
    /// Each with its name first, to be sorted by.
    lines: BTreeSet<(String, String)>,
}

impl ApiDeclarations {
    pub fn type_count(&self) -> usize {
        self.blocks.keys().filter(|owner| matches!(owner, Owner::Type(_))).count()
    }

    /// How many functions, variables, enums and delegates there are.
    pub fn member_count(&self) -> usize {
        self.blocks.values().map(|block| block.lines.len()).sum()
    }

    /// A type may be told of more than once, and the head that says most stands.
    pub(super) fn add_type(&mut self, name: &str, is_struct: bool, parameters: &[String], base: Option<&str>) {
        // Unreal's habit of naming tells the value types that it does not flag.
        let keyword = if is_struct || name.starts_with(['F', 'T']) { "struct" } else { "class" };
        let parameters = if parameters.is_empty() { String::new() } else { format!("<{}>", parameters.join(", ")) };
        let base = base.map_or(String::new(), |base| format!(" : {base}"));
        self.add_block(Owner::Type(name.to_owned()), format!("{keyword} {name}{parameters}{base}"));
    }

    /// Its constructors and methods may be told of before or after it. They must not make a struct of the same name.
    pub(super) fn add_delegate(&mut self, name: &str, line: String) {
        self.blocks.remove(&Owner::Type(name.to_owned()));
        self.delegates.insert(name.to_owned());
        self.add_global(name, line);
    }

    fn is_delegate(&self, owner: &Owner) -> bool {
        matches!(owner, Owner::Type(name) if self.delegates.contains(name))
    }

    fn add_block(&mut self, owner: Owner, head: String) {
        if self.is_delegate(&owner) {
            return;
        }
        if !is_declaration(&format!("{head} {{}}"), None) {
            self.left_out += 1;
            return;
        }
        let block = self.blocks.entry(owner).or_default();
        if (head.len(), &head) > (block.head.len(), &block.head) {
            block.head = head;
        }
    }

    pub(super) fn add_function(&mut self, owner: &Owner, function: &Function) {
        // With a `;` it could be read as a variable.
        self.add(owner, &function.name, &format!("{function} {{}}"), format!("{function};"));
    }

    pub(super) fn add_variable(&mut self, owner: &Owner, ty: &str, name: &str) {
        let line = format!("{ty} {name};");
        self.add(owner, name, &line, line.clone());
    }

    /// An enum, a delegate or an alias.
    pub(super) fn add_global(&mut self, name: &str, line: String) {
        self.add(&Owner::Global, name, &line, line.clone());
    }

    fn add(&mut self, owner: &Owner, name: &str, for_parser: &str, line: String) {
        if self.is_delegate(owner) {
            return;
        }
        if !self.blocks.contains_key(owner) {
            match owner {
                Owner::Global => _ = self.blocks.insert(Owner::Global, Block::default()),
                Owner::Type(name) => self.add_type(name, false, &[], None),
                Owner::Namespace(name) => self.add_block(owner.clone(), format!("namespace {name}")),
            }
        }
        let holder = if matches!(owner, Owner::Type(_)) { Some(Container::Class) } else { None };
        match self.blocks.get_mut(owner) {
            Some(block) if is_declaration(for_parser, holder) => _ = block.lines.insert((name.to_owned(), line)),
            _ => self.left_out += 1,
        }
    }
}

/// Gives `read` the declaration that `text` is, if it is exactly one, on one line, with no error.
pub(super) fn parse<T>(text: &str, holder: Option<Container>, read: impl FnOnce(Node<'_>) -> Option<T>) -> Option<T> {
    let whole = Span::new(0, text.len());
    let fragment = Fragment::new(text, whole, holder, "").ok().filter(|fragment| !fragment.has_error())?;
    let tree = fragment.tree().ok()?;
    let node = tree.root().parts().next().filter(|node| node.span() == whole)?;
    let has_comment = node.subtree().any(|part| part.is(Kind::Comment));
    if has_comment || text.contains(char::is_control) { None } else { read(node) }
}

fn is_declaration(text: &str, holder: Option<Container>) -> bool {
    // A body that is not the empty one added here has come in with a name.
    let has_own_body =
        |node: Node<'_>| ast::Function::of(node).and_then(ast::Function::body).is_some_and(|body| body.text() != "{}");
    parse(text, holder, |node| Some(!has_own_body(node))) == Some(true)
}

impl fmt::Display for ApiDeclarations {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_from_editor {
            writeln!(f, "{FROM_EDITOR}")?;
        }
        for (owner, Block { head, lines }) in &self.blocks {
            writeln!(f)?;
            if *owner == Owner::Global {
                lines.iter().try_for_each(|(_, line)| writeln!(f, "{line}"))?;
            } else if lines.is_empty() {
                writeln!(f, "{head} {{}}")?;
            } else {
                writeln!(f, "{head}\n{{")?;
                lines.iter().try_for_each(|(_, line)| writeln!(f, "    {line}"))?;
                writeln!(f, "}}")?;
            }
        }
        Ok(())
    }
}
