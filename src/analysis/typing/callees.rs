//! The functions that a name may call, and what their parameters take.

use super::names::Names;
use crate::analysis::context::Context;
use crate::analysis::scopes::LambdaId;
use crate::symbols::{
    Ancestors, DelegateKind, ItemKind, Lookup, Member, Parameter, Signature, Symbol, Type, WrittenType,
};
use crate::syntax::ast::{Scoped, View, text_of};
use crate::syntax::{Kind, Node};

/// What a name may call, before any argument is looked at.
pub(crate) struct Callee<'a> {
    pub kind: CalleeKind<'a>,
    pub overloads: Vec<Overload<'a>>,
    /// Whether the engine is not expected to have more overloads.
    pub is_complete: bool,
    /// Whether the call may go to something else of this name. The overloads then give types, and prove nothing.
    pub may_be_hidden: bool,
}

pub(crate) enum CalleeKind<'a> {
    /// A function, a method, or a delegate that is called.
    Function,
    /// A constructor of this type, or a conversion to it.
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
    pub fn of(member: Member<'a>) -> Option<Self> {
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
    pub(super) const UNKNOWN: Self =
        Self { kind: CalleeKind::Unknown, overloads: Vec::new(), is_complete: false, may_be_hidden: false };
    const ABSENT: Self =
        Self { kind: CalleeKind::Absent, overloads: Vec::new(), is_complete: false, may_be_hidden: false };

    /// Whether these are functions of the user's own.
    pub fn is_from_script(&self) -> bool {
        self.overloads.iter().any(Overload::is_from_script)
    }
}

/// Looks callees up from inside one function.
#[derive(Clone, Copy)]
pub(crate) struct Callees<'c, 'a> {
    pub cx: Context<'c, 'a>,
}

impl<'a> Callees<'_, 'a> {
    pub(super) fn lambda_callee(&self, lambda: LambdaId) -> Callee<'a> {
        let parameters = self.cx.scopes.lambdas[lambda].syntax.parameters().map(Parameter::of).collect();
        Callee {
            kind: CalleeKind::Lambda(lambda),
            overloads: vec![Overload::Lambda(parameters)],
            is_complete: true,
            may_be_hidden: false,
        }
    }

    /// `int(...)` or `TArray<int>(...)`. An undeclared `Name<T>(...)` may instead be a template function.
    pub(super) fn written_type_callee(&self, function: Node<'a>) -> Option<Callee<'a>> {
        let ty = self.cx.stated(Some(function))?;
        let is_type =
            !function.is(Kind::TemplateType) || ty.declaration().is_some() || self.cx.rules().is_template_type(&ty);
        is_type.then(|| self.constructors(ty))
    }

    pub(super) fn constructors(&self, ty: Type<'a>) -> Callee<'a> {
        let mut overloads = Vec::new();
        let mut is_complete = false;
        if let Some(class) = ty.declaration() {
            for symbol in self.cx.file.symbols.own_members(class, &class.name) {
                if matches!(symbol.kind, ItemKind::Constructor(_)) {
                    overloads.extend(Overload::of(Member { symbol, arguments: ty.arguments().to_vec() }));
                }
            }
            is_complete = class.is_from_script();
        }
        Callee { kind: CalleeKind::Constructor(ty), overloads, is_complete, may_be_hidden: false }
    }

    pub(super) fn qualified(&self, function: Node<'a>) -> Option<Callee<'a>> {
        let scoped = Scoped::of(function)?;
        if text_of(scoped.scope()) != "Super" {
            // Script often adds functions to the engine's namespaces.
            return self.global(&function.compact_text(), false);
        }
        let mut ancestors = self.cx.ancestors(&self.cx.this_type()?);
        ancestors.declared.drain(..ancestors.declared.len().min(1));
        Some(self.member_function(&ancestors, text_of(scoped.name()), self.cx.place.is_const()))
    }

    pub(super) fn unqualified(&self, name: Node<'a>) -> Option<Callee<'a>> {
        let name = name.text();
        let Some(this) = self.cx.this_type() else { return self.global(name, true) };
        if self.cx.file.symbols.is_contested(&this, name) {
            return None;
        }
        let method = self.method_of_this(this.clone(), name);
        if !method.overloads.is_empty() {
            return Some(method);
        }
        let names = Names { cx: self.cx };
        if let Some(member) = names.of_member(&this, name) {
            let operator = self.method(&member, "opCall");
            if !operator.overloads.is_empty() {
                // The call is on the member, and a resolved call would have `this` as its receiver.
                return Some(Callee { may_be_hidden: true, ..operator });
            }
        }
        let mut global = self.global(name, true)?;
        if matches!(global.kind, CalleeKind::Function) {
            global.may_be_hidden = names.is_member(name) || self.cx.has_undeclared_base();
        }
        Some(global)
    }

    fn method_of_this(&self, this: Type<'a>, name: &str) -> Callee<'a> {
        let mut callee = self.method(&this, name);
        if this.is_const && self.cx.rules().may_call_any_method_from_const() {
            callee.overloads.extend(self.method(&Type { is_const: false, ..this }, name).overloads);
        }
        callee
    }

    fn global(&self, written: &str, is_complete: bool) -> Option<Callee<'a>> {
        if let Some(ty) = self.cx.resolve(&WrittenType::named(written)).declaration() {
            return Some(self.constructors(ty.into()));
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
        Some(Callee { kind: CalleeKind::Function, overloads, is_complete, may_be_hidden: false })
    }

    pub fn method(&self, receiver: &Type<'a>, name: &str) -> Callee<'a> {
        if let Some(delegate) = receiver.delegate()
            && self.cx.rules().is_invocation(delegate, name)
        {
            return self.functions([delegate.into()].into_iter(), true).unwrap_or(Callee::UNKNOWN);
        }
        if self.cx.file.symbols.is_contested(receiver, name) {
            return Callee::UNKNOWN;
        }
        let ancestors = self.cx.ancestors(receiver);
        let member = self.member_function(&ancestors, name, receiver.is_const);
        if member.is_from_script() { member } else { self.mixins(&ancestors, name).unwrap_or(member) }
    }

    fn member_function(&self, ancestors: &Ancestors<'a>, name: &str, is_const: bool) -> Callee<'a> {
        match self.cx.file.symbols.members(ancestors, name) {
            Lookup::Found(mut members) => {
                if members.len() > 1 && members.iter().any(|member| self.may_call(member.symbol)) {
                    members.retain(|member| self.may_call(member.symbol));
                }
                self.functions(for_constness(&members, is_const), true).unwrap_or(Callee::UNKNOWN)
            }
            Lookup::Absent => Callee::ABSENT,
            Lookup::Unknown => Callee::UNKNOWN,
        }
    }

    /// Unless it is a private or a protected method that is out of this function's reach.
    fn may_call(&self, method: Symbol<'a>) -> bool {
        let Some(owner) = method.owner().filter(|_| method.is_from_script()) else { return true };
        // A mixin's methods become those of each class that includes it.
        if Type::from(owner).is_mixin() || self.cx.this_type().is_some_and(|this| this.is_mixin()) {
            return true;
        }
        let is_owner = |class: Symbol<'_>| class.path() == owner.path();
        if method.has_word("private") {
            self.cx.own_class().is_some_and(is_owner)
        } else if method.has_word("protected") {
            self.cx.this_type().is_some_and(|this| self.cx.ancestors(&this).classes().any(is_owner))
        } else {
            true
        }
    }

    /// `mixin void Slam(ADoor Door)` is a method of `ADoor`.
    fn mixins(&self, ancestors: &Ancestors<'a>, name: &str) -> Option<Callee<'a>> {
        let symbols = self.cx.file.symbols;
        let is_extended = |ty: &Type<'a>| {
            self.cx.rules().is_root_class(ty)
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
        if overloads.is_empty() {
            return None;
        }
        // A method of a base that is not declared would come first.
        let may_be_hidden = ancestors.undeclared.is_some();
        Some(Callee { kind: CalleeKind::Function, overloads, is_complete: false, may_be_hidden })
    }

    /// Whether a lambda can become this type.
    pub fn is_delegate(&self, ty: &Type<'_>) -> bool {
        match ty.declaration() {
            Some(symbol) => matches!(symbol.delegate_kind(), Some(DelegateKind::Delegate | DelegateKind::Funcdef)),
            None => self.cx.rules().may_be_delegate(ty),
        }
    }

    /// The delegate that a lambda becomes for this parameter: its type, or the one inside a `TOptional`.
    pub fn delegate_parameter(&self, overload: &Overload<'a>, index: usize) -> Option<Type<'a>> {
        let ty = self.parameter_type(overload, index)?;
        let wrapped = self.cx.rules().implicitly_made_from(&ty).unwrap_or(&ty);
        self.is_delegate(wrapped).then(|| wrapped.bare())
    }

    /// Whether any parameter takes a delegate or starts a pair, whatever the arguments are.
    pub fn takes_callback(&self, overload: &Overload<'a>) -> bool {
        (0..overload.parameters().len()).any(|index| self.delegate_parameter(overload, index).is_some())
            || self.takes_pair(overload)
    }

    pub fn takes_pair(&self, overload: &Overload<'a>) -> bool {
        (0..overload.parameters().len()).any(|index| self.starts_pair(overload, index))
    }

    pub fn starts_pair(&self, overload: &Overload<'a>, index: usize) -> bool {
        let two = self.parameter_type(overload, index).zip(self.parameter_type(overload, index + 1));
        two.is_some_and(|(object, name)| self.cx.rules().is_pair(&object, &name))
    }

    pub fn parameter_type(&self, overload: &Overload<'a>, index: usize) -> Option<Type<'a>> {
        let written = &overload.parameters().get(index)?.ty;
        Some(match overload {
            Overload::Declared { member, .. } => self.cx.file.symbols.resolve_for(member, written),
            Overload::Lambda(_) => self.cx.resolve(written),
        })
    }
}

/// Of two methods that differ only in `const`, the one that is called on such an object. On a const object, a script's
/// const method also wins over every overload that is not const.
fn for_constness<'m, 'a>(members: &'m [Member<'a>], is_const: bool) -> impl Iterator<Item = Member<'a>> + 'm {
    let fitting: Vec<_> = members.iter().filter(|member| member.symbol.is_const_method() == is_const).collect();
    let has_const_method = is_const && !fitting.is_empty();
    let has_fitting_twin = move |member: &Member<'a>| {
        let parameters = |member: &Member<'a>| member.symbol.item.signature().map(Signature::parameter_types);
        member.symbol.is_const_method() != is_const
            && fitting.iter().any(|other| parameters(other) == parameters(member))
    };
    let is_out_of_reach = move |member: &Member<'a>| {
        let symbol = member.symbol;
        has_const_method && symbol.is_from_script() && symbol.is_function() && !symbol.is_const_method()
    };
    members.iter().filter(move |member| !has_fitting_twin(member) && !is_out_of_reach(member)).cloned()
}
