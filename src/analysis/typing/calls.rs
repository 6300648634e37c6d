//! What a call calls, and what it gives.

use std::sync::Arc;

use super::{Types, builtin};
use crate::analysis::scopes::LambdaId;
use crate::analysis::symbols::{DelegateKind, Item, ItemKind, Lineage, Parameter, Signature, Type};
use crate::syntax::{Field, Kind, Node};

pub(crate) enum Callee {
    /// The resolved overloads that script declares. If `is_complete`, the engine is not expected to add any.
    Script {
        overloads: Vec<Signature>,
        is_complete: bool,
    },
    /// A type that script declares.
    Constructor(Arc<Item>),
    Lambda(LambdaId),
    /// Script does not declare it. `receiver` is the engine type whose method it is, if that is known.
    Engine {
        receiver: Option<Type>,
    },
}

impl<'t> Types<'_, 't> {
    pub fn callee(&self, call: Node<'t>) -> Callee {
        let unknown = Callee::Engine { receiver: None };
        let Some(function) = call.field(Field::Function).map(Node::without_parentheses) else { return unknown };
        if let Some(lambda) = self.cx.scopes.lambda_value(function) {
            return Callee::Lambda(lambda);
        }
        let found = match function.kind() {
            Kind::MemberExpression => {
                let receiver = function.field(Field::Object).and_then(|object| self.of(object));
                receiver.map(|receiver| self.method(&receiver, function.field_text(Field::Member)))
            }
            Kind::Identifier if self.cx.scopes.meaning(function).is_empty() => Some(self.unqualified(function)),
            Kind::ScopedIdentifier if function.field_text(Field::Scope) == "Super" => {
                self.own_lineage().map(|mut lineage| {
                    lineage.classes.drain(..lineage.classes.len().min(1));
                    self.method_in(lineage, function.field_text(Field::Name))
                })
            }
            // Script often adds functions to the engine's namespaces.
            Kind::ScopedIdentifier => self.global(&function.compact_text(), false),
            _ => self.of(function).map(|value| self.method(&value, "opCall")),
        };
        found.unwrap_or(unknown)
    }

    fn unqualified(&self, name: Node<'t>) -> Callee {
        let member = self.cx.place.this_type().map(|this| self.method(&this, name.text()));
        match member {
            Some(script @ Callee::Script { .. }) => script,
            member => self.global(name.text(), true).or(member).unwrap_or(Callee::Engine { receiver: None }),
        }
    }

    fn global(&self, written: &str, is_complete: bool) -> Option<Callee> {
        let (symbols, namespace) = (self.cx.file.symbols, self.cx.place.namespace.as_str());
        if let Some(ty) = symbols.type_named(&self.cx.place.scope(), written) {
            return Some(Callee::Constructor(ty));
        }
        let items = symbols.values(namespace, written);
        self.script(
            items.iter().filter(|item| !matches!(item.kind, ItemKind::Function { is_mixin: true, .. })),
            is_complete,
        )
    }

    /// Functions, or a variable that can be called.
    fn script<'i>(&self, items: impl Iterator<Item = &'i Arc<Item>>, is_complete: bool) -> Option<Callee> {
        let symbols = self.cx.file.symbols;
        let overload = |item: &Arc<Item>| match &item.kind {
            ItemKind::Variable(ty) => symbols.signature(&*symbols.declaration(&symbols.resolve(ty, &item.scope))?),
            _ => symbols.signature(item),
        };
        let overloads: Vec<_> = items.filter_map(overload).collect();
        (!overloads.is_empty()).then_some(Callee::Script { overloads, is_complete })
    }

    pub fn method(&self, receiver: &Type, name: &str) -> Callee {
        let symbols = self.cx.file.symbols;
        let lineage = symbols.lineage(receiver);
        if let Some(delegate) = lineage.classes.first().filter(|item| item.delegate_kind().is_some()) {
            let invokes = match delegate.delegate_kind() {
                Some(DelegateKind::Funcdef) => name == "opCall",
                _ => matches!(name, "Execute" | "ExecuteIfBound" | "Broadcast"),
            };
            if let Some(callee) = self.script(invokes.then_some(delegate).into_iter(), true) {
                return callee;
            }
        }
        self.mixins(&lineage, name)
            .filter(|_| symbols.inherited(&lineage, name).next().is_none())
            .unwrap_or_else(|| self.method_in(lineage, name))
    }

    fn method_in(&self, lineage: Lineage, name: &str) -> Callee {
        self.script(self.cx.file.symbols.inherited(&lineage, name), true)
            .unwrap_or(Callee::Engine { receiver: lineage.engine_base.clone() })
    }

    /// `mixin void Slam(ADoor Door)` is a method of `ADoor`.
    fn mixins(&self, lineage: &Lineage, name: &str) -> Option<Callee> {
        let symbols = self.cx.file.symbols;
        let extends = |ty: &Type| {
            ty.is("UObject")
                || lineage.classes.iter().any(|class| class.path() == ty.name)
                || lineage
                    .engine_base
                    .as_ref()
                    .is_some_and(|base| self.cx.are_same(base, ty) || (ty.is("AActor") && builtin::is_actor(base)))
        };
        let as_method = |item: &Arc<Item>| {
            let mut signature =
                symbols.signature(item).filter(|_| matches!(item.kind, ItemKind::Function { is_mixin: true, .. }))?;
            signature.parameters.first().filter(|first| extends(&first.ty))?;
            signature.parameters.remove(0);
            Some(signature)
        };
        let items = if self.cx.is_unreal() { symbols.values(&self.cx.place.namespace, name) } else { Vec::new() };
        let overloads: Vec<_> = items.iter().filter_map(as_method).collect();
        (!overloads.is_empty()).then_some(Callee::Script { overloads, is_complete: false })
    }

    /// A lambda's resolved parameters.
    pub fn parameters(&self, lambda: LambdaId) -> Vec<Parameter> {
        let parameters = self.cx.scopes.lambdas[lambda].syntax.parameters().map(Parameter::of);
        parameters.map(|parameter| Parameter { ty: self.cx.resolve(&parameter.ty), ..parameter }).collect()
    }

    pub(super) fn of_method(&self, receiver: &Type, name: &str, arguments: usize) -> Option<Type> {
        match self.method(receiver, name) {
            Callee::Script { overloads, .. } => self.of_overloads(overloads, arguments),
            Callee::Engine { receiver } => builtin::method(&self.cx.canonical(&receiver?), name),
            _ => None,
        }
    }

    fn of_overloads(&self, overloads: Vec<Signature>, arguments: usize) -> Option<Type> {
        self.agreed(
            overloads.into_iter().filter(|overload| overload.accepts(arguments)).map(|overload| Some(overload.result)),
        )
    }

    pub(super) fn of_call(&self, call: Node<'t>) -> Option<Type> {
        let function = call.field(Field::Function)?;
        let arguments: Vec<_> = call.field(Field::Arguments)?.parts().collect();
        if matches!(function.kind(), Kind::PrimitiveType | Kind::ArrayType) {
            return Some(self.cx.resolve(&Type::of(function)));
        }
        if function.is(Kind::TemplateType) {
            // Plain AngelScript has template functions too.
            let ty = self.cx.resolve(&Type::of(function));
            return (ty.unreal_prefix() == Some('T') || ty.name == "array").then_some(ty);
        }
        match self.callee(call) {
            Callee::Script { overloads, .. } => self.of_overloads(overloads, arguments.len()),
            Callee::Constructor(item) => Some(Type::named(item.path())),
            Callee::Lambda(lambda) => self.result(lambda),
            Callee::Engine { receiver } => self.of_engine_call(function, receiver.as_ref(), &arguments),
        }
    }

    fn of_engine_call(&self, function: Node<'t>, receiver: Option<&Type>, arguments: &[Node<'t>]) -> Option<Type> {
        let name = function.field(Field::Member).or(function.field(Field::Name)).unwrap_or(function).text();
        if let Some(result) = receiver.and_then(|receiver| builtin::method(&self.cx.canonical(receiver), name)) {
            return Some(result);
        }
        let is_free = function.is(Kind::Identifier) && self.cx.scopes.meaning(function).is_empty();
        if !self.cx.is_unreal() {
            return (is_free && matches!(name, "string" | "dictionary")).then(|| Type::named(name));
        }
        if let Some(index) = builtin::class_argument(name) {
            return self.class_named_by(*arguments.get(index)?);
        }
        if function.is(Kind::ScopedIdentifier) {
            let scope = self.cx.resolve(&Type::named(function.field(Field::Scope)?.compact_text()));
            if builtin::finds_instance(name) && self.cx.is_handle(&scope) {
                return Some(scope);
            }
            return builtin::static_function(&scope, name, || {
                self.agreed(arguments.iter().map(|&argument| self.of(argument)))
            });
        }
        match name {
            "IsValid" => Some(Type::named("bool")),
            _ => Some(Type::named(name)).filter(|ty| is_free && matches!(ty.unreal_prefix(), Some('E' | 'F'))),
        }
    }

    /// `ADoor`, `ADoor::StaticClass()`, or a `TSubclassOf<ADoor>`.
    fn class_named_by(&self, argument: Node<'t>) -> Option<Type> {
        if let Some(ty) = self.of(argument).filter(|ty| !ty.is("UClass")) {
            return ty.arguments.first().filter(|_| ty.name == "TSubclassOf").cloned();
        }
        let name = match argument.kind() {
            Kind::Identifier if !self.cx.scopes.meaning(argument).is_empty() => return None,
            Kind::Identifier | Kind::ScopedIdentifier => argument.compact_text(),
            _ => argument.compact_text().strip_suffix("::StaticClass()")?.to_owned(),
        };
        Some(self.cx.resolve(&Type::named(name))).filter(|class| self.cx.is_handle(class))
    }
}
