//! What one declaration declares, as plain data with no positions.

use super::hints::{ClassHints, Hints};
use super::written::WrittenType;
use crate::syntax::ast::{self, View, items_of, text_of};
use crate::syntax::{Kind, Node};

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Item {
    pub name: String,
    pub kind: ItemKind,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum ItemKind {
    Class(Class),
    Enum {
        values: Vec<String>,
    },
    Typedef(WrittenType),
    Delegate {
        kind: DelegateKind,
        is_owning: bool,
        signature: Signature,
    },
    Function {
        signature: Signature,
        is_const: bool,
        is_mixin: bool,
        is_property: bool,
        is_deleted: bool,
        hints: Option<Box<Hints>>,
    },
    Constructor(Signature),
    Destructor,
    Variable(WrittenType),
    VirtualProperty(WrittenType),
}

/// A class, a struct or an interface. Its members are declarations of their own.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Class {
    pub is_struct: bool,
    /// An interface or an abstract class, of which there can be no copy.
    pub is_abstract: bool,
    pub is_shared: bool,
    pub is_mixin: bool,
    pub type_parameters: Vec<String>,
    pub bases: Vec<WrittenType>,
    pub hints: ClassHints,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DelegateKind {
    Delegate,
    Event,
    Funcdef,
}

/// With types as they are written, or else resolved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Signature<T = WrittenType> {
    pub result: T,
    pub parameters: Vec<Parameter<T>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Parameter<T = WrittenType> {
    pub name: String,
    pub ty: T,
    pub has_default: bool,
}

impl Item {
    /// Adds what a child of a declaration's root declares.
    pub(super) fn collect(node: Node<'_>, items: &mut Vec<Self>) {
        let mut add = |name: Option<Node<'_>>, kind| items.push(Self { name: text_of(name).to_owned(), kind });
        if let Some(variables) = ast::VariableDeclaration::of(node) {
            for declarator in variables.declarators() {
                add(declarator.name(), ItemKind::Variable(WrittenType::of_part(variables.ty())));
            }
        } else if let Some(function) = ast::Function::of(node) {
            let signature = Signature::of(function.result(), function.parameters());
            let is_mixin = function.has_modifier("mixin") || function.has_attribute("mixin");
            let is_const = function.has_attribute("const");
            let is_property = function.has_attribute("property");
            let is_deleted = function.has_attribute("delete");
            match node.kind() {
                Kind::DestructorDefinition => add(function.name(), ItemKind::Destructor),
                Kind::ConstructorDefinition => add(function.name(), ItemKind::Constructor(signature)),
                _ => {
                    let hints = Hints::of(function, signature.parameters.iter().map(|parameter| &*parameter.name));
                    add(
                        function.name(),
                        ItemKind::Function { signature, is_const, is_mixin, is_property, is_deleted, hints },
                    );
                }
            }
        } else if let Some(class) = ast::Class::of(node) {
            // `class A;` only promises one.
            if class.body().is_some() {
                add(class.name(), ItemKind::Class(Class::of(class)));
            }
        } else if let Some(enum_) = ast::Enum::of(node) {
            let values = items_of(enum_.body()).filter_map(ast::Enumerator::of);
            add(
                enum_.name(),
                ItemKind::Enum { values: values.map(|value| text_of(value.name()).to_owned()).collect() },
            );
        } else if let Some(delegate) = ast::Delegate::of(node) {
            let kind = match text_of(delegate.keyword()) {
                "delegate" => DelegateKind::Delegate,
                "event" => DelegateKind::Event,
                _ => DelegateKind::Funcdef,
            };
            let signature = Signature::of(delegate.result(), delegate.parameters());
            add(delegate.name(), ItemKind::Delegate { kind, is_owning: delegate.specifier().is_some(), signature });
        } else if let Some(typed) = ast::Typed::of(node) {
            let ty = WrittenType::of_part(typed.ty());
            let kind = match node.kind() {
                Kind::TypedefDeclaration => ItemKind::Typedef(ty),
                Kind::VirtualProperty => ItemKind::VirtualProperty(ty),
                _ => ItemKind::Variable(ty),
            };
            add(typed.name(), kind);
        }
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

    pub fn is_function(&self) -> bool {
        matches!(self.kind, ItemKind::Function { .. })
    }

    pub fn is_const_method(&self) -> bool {
        matches!(self.kind, ItemKind::Function { is_const: true, .. })
    }

    pub fn is_property(&self) -> bool {
        matches!(self.kind, ItemKind::Function { is_property: true, .. })
    }

    pub fn is_deleted(&self) -> bool {
        matches!(self.kind, ItemKind::Function { is_deleted: true, .. })
    }

    pub fn has_enumerator(&self, name: &str) -> bool {
        matches!(&self.kind, ItemKind::Enum { values } if values.iter().any(|value| value == name))
    }

    pub fn is_mixin_function(&self) -> bool {
        matches!(self.kind, ItemKind::Function { is_mixin: true, .. })
    }

    pub fn delegate_kind(&self) -> Option<DelegateKind> {
        if let ItemKind::Delegate { kind, .. } = self.kind { Some(kind) } else { None }
    }

    pub fn is_owning_delegate(&self) -> bool {
        matches!(self.kind, ItemKind::Delegate { kind: DelegateKind::Delegate, is_owning: true, .. })
    }

    pub fn signature(&self) -> Option<&Signature> {
        match &self.kind {
            ItemKind::Delegate { signature, .. }
            | ItemKind::Function { signature, .. }
            | ItemKind::Constructor(signature) => Some(signature),
            _ => None,
        }
    }
}

impl Class {
    fn of(class: ast::Class<'_>) -> Self {
        Self {
            is_struct: class.node.is(Kind::StructDefinition),
            is_abstract: class.node.is(Kind::InterfaceDefinition) || class.has_modifier("abstract"),
            is_shared: class.has_modifier("shared"),
            is_mixin: class.has_modifier("mixin"),
            type_parameters: class.type_parameters().map(|name| name.text().to_owned()).collect(),
            bases: class.bases().map(WrittenType::of).collect(),
            hints: ClassHints::of(class),
        }
    }
}

impl Signature {
    fn of<'t>(result: Option<Node<'t>>, parameters: impl Iterator<Item = ast::Parameter<'t>>) -> Self {
        let parameters = parameters.map(Parameter::of).filter(|parameter| !parameter.ty.is_void()).collect();
        Self { result: WrittenType::of_part(result), parameters }
    }

    /// Whether the two name the same types, whatever `const` and `&` they have.
    pub(super) fn has_parameters_of(&self, other: &Self) -> bool {
        let is_same = |(a, b): (&Parameter, &Parameter)| (&a.ty.name, &a.ty.arguments) == (&b.ty.name, &b.ty.arguments);
        self.parameters.len() == other.parameters.len() && self.parameters.iter().zip(&other.parameters).all(is_same)
    }

    pub fn parameter_types(&self) -> Vec<&WrittenType> {
        self.parameters.iter().map(|parameter| &parameter.ty).collect()
    }

    /// `(int Count, FName Tag)`
    pub fn parameter_list(&self) -> String {
        let spell = |parameter: &Parameter| format!("{} {}", parameter.ty, parameter.name).trim_end().to_owned();
        format!("({})", self.parameters.iter().map(spell).collect::<Vec<_>>().join(", "))
    }
}

impl<T> Signature<T> {
    pub fn map<U>(&self, convert: impl Fn(&T) -> U) -> Signature<U> {
        let parameters = self.parameters.iter().map(|parameter| parameter.map(&convert)).collect();
        Signature { result: convert(&self.result), parameters }
    }
}

impl Parameter {
    pub fn of(parameter: ast::Parameter<'_>) -> Self {
        Self {
            name: text_of(parameter.name()).to_owned(),
            ty: WrittenType::of_part(parameter.ty()),
            has_default: parameter.default().is_some(),
        }
    }
}

impl<T> Parameter<T> {
    pub fn map<U>(&self, convert: impl FnOnce(&T) -> U) -> Parameter<U> {
        Parameter { name: self.name.clone(), ty: convert(&self.ty), has_default: self.has_default }
    }
}

/// Whether a call may have this many arguments.
pub(crate) fn accepts(parameters: &[Parameter], count: usize) -> bool {
    parameters.get(count..).is_some_and(|rest| rest.iter().all(|parameter| parameter.has_default))
}

/// Joins two paths with `::`. Either may be empty.
pub(crate) fn qualify(outer: &str, inner: &str) -> String {
    if outer.is_empty() || inner.is_empty() { [outer, inner].concat() } else { [outer, inner].join("::") }
}
