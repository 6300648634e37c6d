//! What a call calls.

use super::expressions::Types;
use crate::analysis::scopes::LambdaId;
use crate::symbols::{
    Ancestors, DelegateKind, ItemKind, Lookup, Member, Parameter, Signature, Symbol, Type, WrittenType,
};
use crate::syntax::ast::{self, Call, Scoped, View, text_of};
use crate::syntax::{Kind, Node};

pub(crate) enum Callee<'a> {
    /// If `is_complete`, the engine is not expected to have more.
    Functions {
        overloads: Vec<Overload<'a>>,
        is_complete: bool,
    },
    Constructor(Type<'a>),
    Lambda(LambdaId),
    /// The receiver is known in full, and has no such method.
    Absent,
    Unknown,
}

#[derive(Clone)]
pub(crate) enum Overload<'a> {
    Declared {
        member: Member<'a>,
        signature: &'a Signature,
        /// The first parameter of a mixin function is the receiver.
        takes_receiver: bool,
    },
    /// The parameters of a lambda, as they are written in this function.
    Lambda(Vec<Parameter>),
}

impl<'a> Overload<'a> {
    fn of(member: Member<'a>) -> Option<Self> {
        Some(Self::Declared { signature: member.symbol.item.signature()?, member, takes_receiver: false })
    }

    /// Those that the arguments are for.
    pub fn parameters(&self) -> &[Parameter] {
        match self {
            Self::Declared { signature, takes_receiver, .. } => &signature.parameters[usize::from(*takes_receiver)..],
            Self::Lambda(parameters) => parameters,
        }
    }

    pub fn member(&self) -> Option<&Member<'a>> {
        if let Self::Declared { member, .. } = self { Some(member) } else { None }
    }

    pub fn is_from_script(&self) -> bool {
        self.member().is_none_or(|member| member.symbol.is_from_script())
    }
}

impl Callee<'_> {
    /// Whether these are functions of the user's own.
    pub fn is_from_script(&self) -> bool {
        matches!(self, Self::Functions { overloads, .. } if overloads.iter().any(Overload::is_from_script))
    }
}

impl<'a> Types<'_, 'a> {
    pub fn callee(&self, call: Call<'a>) -> Callee<'a> {
        self.find_callee(call).unwrap_or(Callee::Unknown)
    }

    pub(super) fn constructs(&self, call: Call<'a>) -> bool {
        matches!(self.callee(call), Callee::Constructor(_))
    }

    fn find_callee(&self, call: Call<'a>) -> Option<Callee<'a>> {
        let function = call.callee()?.without_parentheses();
        if let Some(lambda) = self.cx.scopes.lambda_value(function) {
            return Some(Callee::Lambda(lambda));
        }
        if let Some(access) = ast::Member::of(function) {
            return Some(self.method(&self.of(access.object()?)?, text_of(access.member())));
        }
        match Scoped::of(function) {
            Some(scoped) if text_of(scoped.scope()) == "Super" => {
                let mut ancestors = self.own_ancestors()?;
                ancestors.declared.drain(..ancestors.declared.len().min(1));
                Some(self.member_function(&ancestors, text_of(scoped.name()), self.cx.place.is_const()))
            }
            // Script often adds functions to the engine's namespaces.
            Some(_) => self.global(&function.compact_text(), false),
            None if function.is(Kind::Identifier) && self.cx.scopes.meaning(function).is_empty() => {
                self.unqualified(function)
            }
            None => Some(self.method(&self.of(function)?, "opCall")),
        }
    }

    fn unqualified(&self, name: Node<'a>) -> Option<Callee<'a>> {
        match self.cx.this_type().map(|this| self.method_of_this(this, name.text())) {
            Some(method @ Callee::Functions { .. }) => Some(method),
            _ if self.cx.this_type().is_some_and(|this| self.cx.file.symbols.is_contested(&this, name.text())) => None,
            _ => self.global(name.text(), true),
        }
    }

    /// In a const method, versions of upstream differ on whether a name alone can mean a method that is not const.
    fn method_of_this(&self, this: Type<'a>, name: &str) -> Callee<'a> {
        let mut callee = self.method(&this, name);
        if this.is_const
            && self.cx.file.language.has_explicit_handles
            && let Callee::Functions { overloads, .. } = &mut callee
        {
            overloads.extend(self.overloads(self.method(&Type { is_const: false, ..this }, name)).0);
        }
        callee
    }

    fn global(&self, written: &str, is_complete: bool) -> Option<Callee<'a>> {
        if let Some(ty) = self.cx.resolve(&WrittenType::named(written)).declaration() {
            return Some(Callee::Constructor(ty.into()));
        }
        let values = self.cx.globals(written).into_iter();
        self.functions(values.filter(|symbol| !symbol.is_mixin_function()).map(Member::from), is_complete)
    }

    /// Functions, or a variable that can be called.
    fn functions(&self, members: impl Iterator<Item = Member<'a>>, is_complete: bool) -> Option<Callee<'a>> {
        let overload = |member: Member<'a>| match &member.symbol.item.kind {
            ItemKind::Variable(ty) | ItemKind::VirtualProperty(ty) => {
                Overload::of(self.cx.file.symbols.resolve_for(&member, ty).declaration()?.into())
            }
            _ => Overload::of(member),
        };
        let overloads: Vec<_> = members.filter_map(overload).collect();
        if overloads.is_empty() {
            return None;
        }
        let is_complete = is_complete && overloads.iter().all(Overload::is_from_script);
        Some(Callee::Functions { overloads, is_complete })
    }

    pub fn method(&self, receiver: &Type<'a>, name: &str) -> Callee<'a> {
        if let Some(delegate) = receiver.declaration()
            && is_invocation(delegate, name)
        {
            return self.functions([delegate.into()].into_iter(), true).unwrap_or(Callee::Unknown);
        }
        if self.cx.file.symbols.is_contested(receiver, name) {
            return Callee::Unknown;
        }
        let ancestors = self.cx.ancestors(receiver);
        let member = self.member_function(&ancestors, name, receiver.is_const);
        if member.is_from_script() { member } else { self.mixins(&ancestors, name).unwrap_or(member) }
    }

    fn member_function(&self, ancestors: &Ancestors<'a>, name: &str, is_const: bool) -> Callee<'a> {
        match self.cx.file.symbols.members(ancestors, name) {
            Lookup::Found(members) => {
                self.functions(for_constness(&members, is_const), true).unwrap_or(Callee::Unknown)
            }
            Lookup::Absent => Callee::Absent,
            Lookup::Unknown => Callee::Unknown,
        }
    }

    /// `mixin void Slam(ADoor Door)` is a method of `ADoor`.
    fn mixins(&self, ancestors: &Ancestors<'a>, name: &str) -> Option<Callee<'a>> {
        if !self.cx.file.language.has_mixin_functions {
            return None;
        }
        let symbols = self.cx.file.symbols;
        let is_extended = |ty: &Type<'a>| {
            ty.is_named("UObject")
                || ancestors.declared.iter().chain(&ancestors.undeclared).any(|own| self.cx.are_same(own, ty))
        };
        let mut overloads = Vec::new();
        for symbol in symbols.values(self.cx.place.namespace, name).found()? {
            let member = Member::from(symbol);
            if let ItemKind::Function { signature, is_mixin: true, .. } = &symbol.item.kind
                && let Some(first) = signature.parameters.first()
                && is_extended(&symbols.resolve_for(&member, &first.ty))
            {
                overloads.push(Overload::Declared { member, signature, takes_receiver: true });
            }
        }
        if overloads.is_empty() { None } else { Some(Callee::Functions { overloads, is_complete: false }) }
    }

    /// What a lambda among the arguments could go to, and whether that is all.
    pub fn overloads(&self, callee: Callee<'a>) -> (Vec<Overload<'a>>, bool) {
        match callee {
            Callee::Functions { overloads, is_complete } => (overloads, is_complete),
            Callee::Lambda(lambda) => {
                let parameters = self.cx.scopes.lambdas[lambda].syntax.parameters().map(Parameter::of).collect();
                (vec![Overload::Lambda(parameters)], true)
            }
            Callee::Constructor(ty) => {
                let Some(class) = ty.declaration() else { return (Vec::new(), false) };
                let namesakes = self.cx.file.symbols.own_members(class, &class.name).into_iter();
                let constructors = namesakes.filter(|member| matches!(member.kind, ItemKind::Constructor(_)));
                (
                    constructors.filter_map(|constructor| Overload::of(constructor.into())).collect(),
                    class.is_from_script(),
                )
            }
            Callee::Absent | Callee::Unknown => (Vec::new(), false),
        }
    }

    /// Whether a lambda can become this type.
    pub fn is_delegate(&self, ty: &Type<'_>) -> bool {
        match ty.declaration() {
            Some(symbol) => matches!(symbol.delegate_kind(), Some(DelegateKind::Delegate | DelegateKind::Funcdef)),
            None => self.cx.file.language.rules.may_be_delegate(ty),
        }
    }

    /// Whether any parameter is a delegate or starts a pair, whatever the arguments are.
    pub fn takes_callback(&self, overload: &Overload<'a>) -> bool {
        (0..).map_while(|index| self.parameter_type(overload, index)).any(|ty| self.is_delegate(&ty))
            || self.takes_pair(overload)
    }

    pub fn takes_pair(&self, overload: &Overload<'a>) -> bool {
        (0..overload.parameters().len()).any(|index| self.starts_pair(overload, index))
    }

    pub fn starts_pair(&self, overload: &Overload<'a>, index: usize) -> bool {
        let two = self.parameter_type(overload, index).zip(self.parameter_type(overload, index + 1));
        two.is_some_and(|(object, name)| self.cx.file.language.rules.is_pair(&object, &name))
    }

    pub fn parameter_type(&self, overload: &Overload<'a>, index: usize) -> Option<Type<'a>> {
        let written = &overload.parameters().get(index)?.ty;
        Some(match overload {
            Overload::Declared { member, .. } => self.cx.file.symbols.resolve_for(member, written),
            Overload::Lambda(_) => self.cx.resolve(written),
        })
    }
}

/// Of two methods that differ only in `const`, the one that is called on such an object.
fn for_constness<'m, 'a>(members: &'m [Member<'a>], is_const: bool) -> impl Iterator<Item = Member<'a>> + 'm {
    let fitting: Vec<_> = members.iter().filter(|member| member.symbol.is_const_method() == is_const).collect();
    let has_fitting_twin = move |member: &Member<'a>| {
        let parameters = |member: &Member<'a>| member.symbol.item.signature().map(Signature::parameter_types);
        member.symbol.is_const_method() != is_const
            && fitting.iter().any(|other| parameters(other) == parameters(member))
    };
    members.iter().filter(move |member| !has_fitting_twin(member)).cloned()
}

fn is_invocation(delegate: Symbol<'_>, method: &str) -> bool {
    match delegate.delegate_kind() {
        Some(DelegateKind::Funcdef) => method == "opCall",
        Some(_) => matches!(method, "Execute" | "ExecuteIfBound" | "Broadcast"),
        None => false,
    }
}
