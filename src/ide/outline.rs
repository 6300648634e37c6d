//! What a document declares.

use std::ops::Range;

use super::document::Document;
use super::results::{Symbol, SymbolKind};
use crate::syntax::ast::declared_name;
use crate::syntax::{Container, DeclarationId, Kind, LambdaSyntax, Node};
use crate::text::Span;

impl Document {
    /// The declarations at the top of the file, each with those inside it.
    pub(crate) fn symbols(&self) -> Vec<Symbol> {
        const DEEPEST: usize = 32;
        let mut open: Vec<Symbol> = Vec::new();
        let mut top = Vec::new();
        let mut close_before = |open: &mut Vec<Symbol>, offset: usize| {
            while let Some(closed) = open.pop_if(|symbol| symbol.range.end <= offset) {
                open.last_mut().map_or(&mut top, |outer| &mut outer.children).push(closed);
            }
        };
        let holders = self.script.lambda_holders();
        for id in self.script.outline.declarations.keys() {
            for symbol in self.remembered_symbols(id, holders.binary_search(&id).is_ok()) {
                close_before(&mut open, symbol.range.start);
                if open.len() < DEEPEST {
                    open.push(symbol);
                }
            }
        }
        close_before(&mut open, usize::MAX);
        top
    }

    fn remembered_symbols(&self, id: DeclarationId, may_hold_lambda: bool) -> Vec<Symbol> {
        let declaration = &self.script.outline.declarations[id];
        // A container reaches beyond its own text.
        if declaration.container().is_some() {
            return self.symbols_of(id, may_hold_lambda);
        }
        let (stretch, start) = (self.script.stretch(id), declaration.span.start);
        let from_start = || moved(self.symbols_of(id, may_hold_lambda), |offset| offset - start);
        moved(self.known_symbols.get(stretch.fingerprint(), from_start), |offset| offset + start)
    }

    /// In source order. Only a body that may hold a lambda is parsed.
    fn symbols_of(&self, id: DeclarationId, may_hold_lambda: bool) -> Vec<Symbol> {
        let tree = if may_hold_lambda { self.script.parse(id).map(|parsed| parsed.tree) } else { self.script.head(id) };
        let Ok(tree) = tree else { return Vec::new() };
        let declaration = &self.script.outline.declarations[id];
        let is_member = !matches!(self.script.outline.holder_of(declaration), None | Some(Container::Namespace));
        let mut symbols = Vec::new();
        for node in tree.root().walk(|node| !node.is(Kind::Block)) {
            if let Some(kind) = kind_of(node, is_member)
                && let Some(name) = declared_name(node)
            {
                // A body that was left out is part of it all the same.
                let end = if node.end() == tree.root().end() { declaration.span.end } else { node.end() };
                symbols.extend(self.symbol(kind, Span::new(node.start(), end), name.span()));
            }
        }
        let lambdas = LambdaSyntax::all_in(tree.root()).into_iter();
        symbols.extend(lambdas.filter_map(|lambda| self.symbol(SymbolKind::Lambda, lambda.node.span(), lambda.head())));
        symbols.sort_by_key(|symbol| symbol.range.start);
        symbols
    }

    fn symbol(&self, kind: SymbolKind, span: Span, name_span: Span) -> Option<Symbol> {
        let name = self.code()[name_span].split_whitespace().collect::<Vec<_>>().join(" ");
        if name.is_empty() {
            return None;
        }
        Some(Symbol { name, kind, range: span.into(), name_range: name_span.into(), children: Vec::new() })
    }
}

fn moved(mut symbols: Vec<Symbol>, to: impl Fn(usize) -> usize) -> Vec<Symbol> {
    let move_range = |range: &mut Range<usize>| *range = to(range.start)..to(range.end);
    for symbol in &mut symbols {
        move_range(&mut symbol.range);
        move_range(&mut symbol.name_range);
    }
    symbols
}

fn kind_of(node: Node<'_>, is_member: bool) -> Option<SymbolKind> {
    Some(match node.kind() {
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
        Kind::Declarator | Kind::VirtualProperty | Kind::AssetDefinition => SymbolKind::Variable,
        _ => return None,
    })
}
