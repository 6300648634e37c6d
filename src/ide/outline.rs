//! What a document declares.

use std::ops::Range;

use super::Document;
use crate::analysis::symbols::Project;
use crate::syntax::{Field, Kind, Node};
use crate::text::Span;

/// A declaration or a lambda, for an outline.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Symbol {
    /// For a lambda, its head.
    pub name: String,
    /// What it is.
    pub kind: SymbolKind,
    /// All of it.
    pub range: Range<usize>,
    /// Its name.
    pub name_range: Range<usize>,
    /// What is declared inside it.
    pub children: Vec<Symbol>,
}

/// What a [`Symbol`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is the word for it")]
pub enum SymbolKind {
    Namespace,
    Class,
    Struct,
    Interface,
    Enum,
    Enumerator,
    Delegate,
    Function,
    Method,
    Constructor,
    Field,
    Variable,
    Lambda,
}

impl Document {
    /// The declarations at the top of the file, each with those inside it.
    pub fn symbols(&self) -> Vec<Symbol> {
        const DEEPEST: usize = 32;
        let mut open: Vec<Symbol> = Vec::new();
        let mut top = Vec::new();
        let mut close_before = |open: &mut Vec<Symbol>, offset: usize| {
            while let Some(closed) = open.pop_if(|symbol| symbol.range.end <= offset) {
                open.last_mut().map_or(&mut top, |outer| &mut outer.children).push(closed);
            }
        };
        self.with_tree(&Project::default(), self.clamp(0..usize::MAX), |_, tree| {
            for symbol in tree.root().subtree().filter_map(symbol) {
                close_before(&mut open, symbol.range.start);
                open.extend(Some(symbol).filter(|_| open.len() < DEEPEST));
            }
            Some(())
        });
        close_before(&mut open, usize::MAX);
        top
    }
}

fn symbol(node: Node<'_>) -> Option<Symbol> {
    let holder = if node.is(Kind::Declarator) { node.parent()?.parent()? } else { node.parent()? };
    let is_member = holder.is(Kind::ClassBody) || holder.parent_if(Kind::InterfaceDefinition).is_some();
    let kind = match node.kind() {
        Kind::NamespaceDefinition => SymbolKind::Namespace,
        Kind::ClassDefinition => SymbolKind::Class,
        Kind::StructDefinition => SymbolKind::Struct,
        Kind::InterfaceDefinition => SymbolKind::Interface,
        Kind::EnumDefinition => SymbolKind::Enum,
        Kind::Enumerator => SymbolKind::Enumerator,
        Kind::DelegateDeclaration | Kind::FuncdefDeclaration => SymbolKind::Delegate,
        Kind::FunctionDefinition | Kind::FunctionDeclaration if is_member => SymbolKind::Method,
        Kind::FunctionDefinition | Kind::FunctionDeclaration => SymbolKind::Function,
        Kind::ConstructorDefinition | Kind::DestructorDefinition => SymbolKind::Constructor,
        Kind::Declarator | Kind::VirtualProperty if is_member => SymbolKind::Field,
        Kind::Declarator | Kind::VirtualProperty | Kind::AssetDefinition
            if matches!(holder.kind(), Kind::SourceFile | Kind::NamespaceBody) =>
        {
            SymbolKind::Variable
        }
        Kind::LambdaExpression => SymbolKind::Lambda,
        _ => return None,
    };
    let name_span = match kind {
        SymbolKind::Lambda => {
            Span::new(node.start(), node.field(Field::Body)?.previous_token()?.end().max(node.start()))
        }
        _ => node.field(Field::Name)?.span(),
    };
    let name = node.tree().text()[name_span].split_whitespace().collect::<Vec<_>>().join(" ");
    (!name.is_empty()).then(|| Symbol {
        name,
        kind,
        range: node.span().into(),
        name_range: name_span.into(),
        children: Vec::new(),
    })
}
