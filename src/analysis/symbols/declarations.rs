//! What one file declares, as plain data with no positions: editing a function body leaves it equal.

use std::sync::Arc;

use super::{Type, qualify};
use crate::syntax::{Field, Kind, Node, Tree};

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Declarations {
    /// Sorted by name.
    pub(super) items: Vec<Arc<Item>>,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Item {
    pub name: String,
    /// The namespace or class that holds it, and in which its types are written.
    pub scope: String,
    pub kind: ItemKind,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum ItemKind {
    Class(Class),
    Enum { values: Vec<String> },
    Typedef(Type),
    Delegate { kind: DelegateKind, signature: Signature },
    Function { signature: Signature, is_mixin: bool, is_property: bool },
    Constructor(Signature),
    Variable(Type),
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Class {
    pub is_struct: bool,
    /// An interface or an abstract class, of which there can be no copy.
    pub is_abstract: bool,
    pub bases: Vec<Type>,
    /// Sorted by name. Analysis reads them through [`Symbols`](super::Symbols), which takes note of what is used.
    pub(super) members: Vec<Arc<Item>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DelegateKind {
    Delegate,
    Event,
    Funcdef,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Signature {
    pub result: Type,
    pub parameters: Vec<Parameter>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Parameter {
    pub name: String,
    pub ty: Type,
    pub has_default: bool,
}

impl Declarations {
    pub fn of(tree: &Tree<'_>) -> Self {
        use Kind::{Error, NamespaceBody, NamespaceDefinition};
        let mut items = Vec::new();
        for node in tree.root().walk(|node| matches!(node.kind(), NamespaceDefinition | NamespaceBody | Error)) {
            let from = items.len();
            declare(node, &|| namespace_of(node), &mut items);
            // A class's delegates are types, which are looked up by their path like any other.
            let classes = items[from..].iter().filter_map(|item: &Arc<Item>| item.class());
            let nested: Vec<_> =
                classes.flat_map(|class| &class.members).filter(|item| item.is_type()).cloned().collect();
            items.extend(nested);
        }
        items.sort_by(|a, b| a.name.cmp(&b.name));
        Self { items }
    }

    pub fn named<'a>(&'a self, scope: &'a str, name: &'a str) -> impl Iterator<Item = &'a Arc<Item>> {
        Item::with_name(&self.items, name).iter().filter(move |item| item.scope == scope)
    }

    /// The classes that have a member of this name.
    pub fn classes_with<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Arc<Item>> {
        self.items
            .iter()
            .filter(move |item| item.class().is_some_and(|class| !Item::with_name(&class.members, name).is_empty()))
    }

    pub(super) fn has_subclass_of(&self, name: &str) -> bool {
        let classes = self.items.iter().filter_map(|item| item.class());
        classes.flat_map(|class| &class.bases).any(|base| base.unqualified_name() == name)
    }

    /// Whether any class or namespace here has a function of this name.
    pub fn has_function(&self, name: &str) -> bool {
        let members = self.items.iter().filter_map(|item| item.class()).flat_map(|class| &class.members);
        members.chain(&self.items).any(|item| item.name == name && item.function().is_some())
    }
}

/// The namespace that holds a node, such as `A::B`.
pub(crate) fn namespace_of(node: Node<'_>) -> String {
    let namespaces = node.ancestors().filter(|node| node.is(Kind::NamespaceDefinition));
    let mut names: Vec<_> = namespaces.filter_map(|node| node.field(Field::Name)).map(Node::compact_text).collect();
    names.reverse();
    names.join("::")
}

fn declare(node: Node<'_>, scope: &dyn Fn() -> String, items: &mut Vec<Arc<Item>>) {
    let mut add = |name: &str, kind| items.push(Arc::new(Item { name: name.to_owned(), scope: scope(), kind }));
    let stated = || Type::stated_by(node).unwrap_or_default();
    let name = || node.field_text(Field::Name);
    let kind = match node.kind() {
        Kind::VariableDeclaration => {
            for declarator in node.fields(Field::Declarator) {
                add(declarator.field_text(Field::Name), ItemKind::Variable(stated()));
            }
            return;
        }
        Kind::ClassDefinition | Kind::StructDefinition | Kind::InterfaceDefinition => {
            let Some(body) = node.field(Field::Body) else { return };
            let (path, mut members) = (qualify(&scope(), name()), Vec::new());
            for member in body.parts().filter(|member| member.field(Field::Bases).is_none()) {
                declare(member, &|| path.clone(), &mut members);
            }
            members.sort_by(|a, b| a.name.cmp(&b.name));
            let bases = node.field(Field::Bases).into_iter().flat_map(Node::parts).map(Type::of).collect();
            let is_abstract = node.is(Kind::InterfaceDefinition) || node.has_child(Kind::Modifier, "abstract");
            ItemKind::Class(Class { is_abstract, is_struct: node.is(Kind::StructDefinition), bases, members })
        }
        Kind::EnumDefinition => {
            let values = node.field(Field::Body).into_iter().flat_map(Node::parts);
            ItemKind::Enum { values: values.map(|value| value.field_text(Field::Name).to_owned()).collect() }
        }
        Kind::DelegateDeclaration | Kind::FuncdefDeclaration => {
            let kind = match node.field_text(Field::Kind) {
                "delegate" => DelegateKind::Delegate,
                "event" => DelegateKind::Event,
                _ => DelegateKind::Funcdef,
            };
            ItemKind::Delegate { kind, signature: Signature::of(node) }
        }
        Kind::FunctionDefinition | Kind::FunctionDeclaration | Kind::FunctionImport => ItemKind::Function {
            signature: Signature::of(node),
            is_mixin: node.has_child(Kind::Modifier, "mixin") || node.has_child(Kind::FunctionAttribute, "mixin"),
            is_property: node.has_child(Kind::FunctionAttribute, "property"),
        },
        Kind::ConstructorDefinition => ItemKind::Constructor(Signature::of(node)),
        Kind::VirtualProperty | Kind::AssetDefinition => ItemKind::Variable(stated()),
        Kind::TypedefDeclaration => ItemKind::Typedef(stated()),
        _ => return,
    };
    add(name(), kind);
}

impl Item {
    pub(super) fn with_name<'a>(sorted: &'a [Arc<Self>], name: &str) -> &'a [Arc<Self>] {
        let rest = &sorted[sorted.partition_point(|item| item.name.as_str() < name)..];
        &rest[..rest.iter().take_while(|item| item.name == name).count()]
    }

    pub fn path(&self) -> String {
        qualify(&self.scope, &self.name)
    }

    pub fn is_type(&self) -> bool {
        matches!(
            self.kind,
            ItemKind::Class(_) | ItemKind::Enum { .. } | ItemKind::Typedef(_) | ItemKind::Delegate { .. }
        )
    }

    pub fn class(&self) -> Option<&Class> {
        if let ItemKind::Class(class) = &self.kind { Some(class) } else { None }
    }

    pub fn function(&self) -> Option<&Signature> {
        if let ItemKind::Function { signature, .. } = &self.kind { Some(signature) } else { None }
    }

    pub fn delegate_kind(&self) -> Option<DelegateKind> {
        if let ItemKind::Delegate { kind, .. } = self.kind { Some(kind) } else { None }
    }

    pub fn signature(&self) -> Option<&Signature> {
        match &self.kind {
            ItemKind::Delegate { signature, .. } | ItemKind::Constructor(signature) => Some(signature),
            _ => self.function(),
        }
    }
}

impl Signature {
    fn of(node: Node<'_>) -> Self {
        let parameters = node.field(Field::Parameters).into_iter().flat_map(Node::parts).map(Parameter::of);
        Self {
            result: Type::stated_by(node).unwrap_or_default(),
            parameters: parameters.filter(|parameter| !parameter.ty.is_void()).collect(),
        }
    }

    pub fn accepts(&self, count: usize) -> bool {
        self.parameters.get(count..).is_some_and(|rest| rest.iter().all(|parameter| parameter.has_default))
    }

    /// `(int Count, FName Tag)`
    pub fn parameter_list(&self) -> String {
        let spell = |parameter: &Parameter| format!("{} {}", parameter.ty, parameter.name).trim_end().to_owned();
        format!("({})", self.parameters.iter().map(spell).collect::<Vec<_>>().join(", "))
    }
}

impl Parameter {
    pub fn of(node: Node<'_>) -> Self {
        Self {
            name: node.field_text(Field::Name).to_owned(),
            ty: Type::stated_by(node).unwrap_or_default(),
            has_default: node.field(Field::Default).is_some(),
        }
    }
}
