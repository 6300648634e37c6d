//! The types of members and globals.

use super::conversion::Conversions;
use crate::analysis::context::Context;
use crate::symbols::{ItemKind, Member, Signature, Symbol, Type, WrittenType, accepts, qualify};

/// Looks names up from inside one function.
#[derive(Clone, Copy)]
pub(crate) struct Names<'c, 'a> {
    pub cx: Context<'c, 'a>,
}

impl<'a> Names<'_, 'a> {
    /// A name that is no local: a member, or else a global.
    pub fn of_outside_name(&self, name: &str) -> Option<Type<'a>> {
        let Some(this) = self.cx.this_type() else { return self.of_global(name) };
        if self.cx.rules().prefers_field_to_accessor() {
            // The class itself first: its bases may be in scripts that need not be read.
            let own = self.cx.own_class().map_or(Vec::new(), |class| self.cx.file.symbols.own_members(class, name));
            if !own.is_empty() {
                return self.of_values(own.into_iter().map(Member::from).collect(), this.is_const);
            }
        }
        match self.members_for(&this, name)? {
            members if members.is_empty() => self.of_global(name),
            members => self.of_values(members, this.is_const),
        }
    }

    pub(super) fn of_member(&self, object: &Type<'a>, name: &str) -> Option<Type<'a>> {
        self.of_values(self.members_for(object, name)?, object.is_const)
    }

    /// What a property of an object gives for one index.
    pub(super) fn of_indexed_member(&self, object: &Type<'a>, name: &str) -> Option<Type<'a>> {
        self.of_indexed_getters(self.members_for(object, name)?)
    }

    /// As [`Self::of_indexed_member`], for a property of `this` or a global one.
    pub(super) fn of_indexed_outside_name(&self, name: &str) -> Option<Type<'a>> {
        if self.is_member(name) {
            return self.of_indexed_member(&self.cx.this_type()?, name);
        }
        let mut found = self.cx.globals(name);
        found.extend(self.cx.globals(&[self.cx.file.language.getter_prefix, name].concat()));
        self.of_indexed_getters(self.nearest(found).into_iter().map(Member::from).collect())
    }

    fn of_indexed_getters(&self, getters: Vec<Member<'a>>) -> Option<Type<'a>> {
        let result = |getter: &Member<'a>| {
            let signature = getter.symbol.item.signature().filter(|_| getter.symbol.is_property())?;
            (signature.parameters.len() == 1).then(|| self.result_of_member(getter, signature))
        };
        Conversions { cx: self.cx }.agreed(getters.iter().map(result))
    }

    /// Whether a member or a global of this name is a variable, and not only a property.
    pub fn has_variable(&self, name: &str) -> bool {
        let members = self.cx.this_type().and_then(|this| self.members_for(&this, name)).unwrap_or_default();
        let mut all = members.iter().map(|member| member.symbol).chain(self.cx.globals(name));
        all.any(|symbol| matches!(symbol.kind, ItemKind::Variable(_)))
    }

    /// Whether reading a name that is no local may call an accessor.
    pub fn may_be_accessor(&self, name: &str) -> bool {
        let members = self.cx.this_type().and_then(|this| self.members_for(&this, name)).unwrap_or_default();
        let is_accessor =
            |symbol: Symbol<'_>| symbol.is_property() || matches!(symbol.kind, ItemKind::VirtualProperty(_));
        !self.has_variable(name) || members.iter().any(|member| is_accessor(member.symbol))
    }

    pub(super) fn result_of_member(&self, member: &Member<'a>, signature: &Signature) -> Type<'a> {
        let result = self.cx.file.symbols.resolve_for(member, &signature.result);
        // The `const` of a template's `const T&` is about a handle itself, and not its object.
        match member.argument_for(&signature.result) {
            Some(argument) if self.cx.is_handle(argument) => Type { is_const: argument.is_const, ..result },
            _ => result,
        }
    }

    /// The setters that an assignment to `Object.name` may call.
    pub(super) fn setters_of(&self, object: &Type<'a>, name: &str) -> Vec<Member<'a>> {
        let setter = [self.cx.file.language.setter_prefix, name].concat();
        let mut setters = self.cx.file.symbols.members(&self.cx.ancestors(object), &setter).found().unwrap_or_default();
        setters.retain(|setter| setter.symbol.is_property());
        setters
    }

    /// As [`Self::setters_of`], for a member of `this` or a global. `written` may be qualified.
    pub(super) fn setters_of_outside_name(&self, written: &str) -> Vec<Member<'a>> {
        let (qualifier, name) = split_qualifier(written);
        let mut setters = self.cx.this_type().map_or(Vec::new(), |this| self.setters_of(&this, name));
        let globals = self.cx.globals(&[qualifier, self.cx.file.language.setter_prefix, name].concat());
        setters.extend(globals.into_iter().filter(|setter| setter.is_property()).map(Member::from));
        setters
    }

    pub fn is_member(&self, name: &str) -> bool {
        self.cx.this_type().is_some_and(|this| self.members_for(&this, name).is_some_and(|found| !found.is_empty()))
    }

    /// The fields and the getters that the name may stand for. There is no answer where that is up to another class.
    pub fn members_for(&self, object: &Type<'a>, name: &str) -> Option<Vec<Member<'a>>> {
        let symbols = self.cx.file.symbols;
        let ancestors = self.cx.ancestors(object);
        let getter = [self.cx.file.language.getter_prefix, name].concat();
        if symbols.is_contested(object, name) || symbols.is_contested(object, &getter) {
            return None;
        }
        let mut found = symbols.members(&ancestors, name).found().unwrap_or_default();
        let mut getters = symbols.members(&ancestors, &getter).found().unwrap_or_default();
        getters.retain(|getter| getter.symbol.is_property());
        // What script declares hides the engine's.
        let is_scripts = |members: &[Member<'a>]| members.iter().any(|member| member.symbol.is_from_script());
        if is_scripts(&getters) || found.is_empty() {
            found.extend(getters);
        }
        Some(found)
    }

    /// `written` may be qualified.
    pub(super) fn of_global(&self, written: &str) -> Option<Type<'a>> {
        let symbols = self.cx.file.symbols;
        let namespace = self.cx.place.namespace;
        let (qualifier, name) = split_qualifier(written);
        let mut found = self.cx.globals(written);
        let getters = self.cx.globals(&[qualifier, self.cx.file.language.getter_prefix, name].concat());
        found.extend(getters.into_iter().filter(|getter| getter.is_property()));
        let scope = qualifier.strip_suffix("::").filter(|scope| !scope.is_empty());
        if qualifier.is_empty() && self.cx.rules().finds_enum_values_unqualified() {
            found.extend(self.enums_with(name, &found));
        }
        if !found.is_empty() {
            return self.of_values(self.nearest(found).into_iter().map(Member::from).collect(), false);
        }
        let scope = symbols.resolve(&WrittenType::named(scope?), namespace);
        let is_of_scope = match scope.declaration() {
            Some(symbol) if symbol.is_from_script() => symbol.has_enumerator(name),
            // Declarations may be older than the value.
            Some(symbol) if matches!(symbol.kind, ItemKind::Enum { .. }) => true,
            _ => self.cx.rules().is_constant_of(&scope, name),
        };
        if is_of_scope { Some(scope) } else { None }
    }

    /// The enums in sight that have this value, if one could be nearer than what has been `found`.
    fn enums_with(&self, name: &str, found: &[Symbol<'a>]) -> Vec<Symbol<'a>> {
        let symbols = self.cx.file.symbols;
        let namespace = self.cx.place.namespace;
        let in_use = self.cx.namespaces_in_use();
        let is_in_sight = |symbol: &Symbol<'a>| {
            is_within(namespace, symbol.scope()) || in_use.iter().any(|used| symbol.scope().ends_with(used))
        };
        let own: Vec<_> = symbols.own_enums_with(name).filter(is_in_sight).collect();
        let is_settled = found.iter().chain(&own).all(|symbol| symbol.scope() == namespace);
        if is_settled { own } else { symbols.enums_with(name).into_iter().filter(is_in_sight).collect() }
    }

    /// Leaves out what a declaration in a namespace further in hides.
    fn nearest(&self, mut found: Vec<Symbol<'a>>) -> Vec<Symbol<'a>> {
        let namespace = self.cx.place.namespace;
        let depth = |symbol: &Symbol<'a>| Some(symbol.scope().len()).filter(|_| is_within(namespace, symbol.scope()));
        let deepest = found.iter().filter_map(depth).max();
        found.retain(|symbol| depth(symbol).is_none() || depth(symbol) == deepest);
        found
    }

    /// The one type of variables, of properties given their getters, or of values given their enums.
    fn of_values(&self, mut members: Vec<Member<'a>>, is_in_const: bool) -> Option<Type<'a>> {
        let symbols = self.cx.file.symbols;
        let type_of = |member: &Member<'a>| match &member.symbol.item.kind {
            ItemKind::Variable(ty) => {
                let ty = symbols.resolve_for(member, ty);
                Some(Type { is_const: ty.is_const || (is_in_const && !self.cx.is_handle(&ty)), ..ty })
            }
            ItemKind::VirtualProperty(ty) => Some(symbols.resolve_for(member, ty)),
            // One that takes an index is no value by itself.
            ItemKind::Function { signature, is_property: true, .. } if accepts(&signature.parameters, 0) => {
                Some(self.result_of_member(member, signature))
            }
            ItemKind::Enum { .. } => Some(member.symbol.into()),
            _ => None,
        };
        // An engine's getter may have overloads that are none.
        members.retain(|member| member.symbol.is_from_script() || type_of(member).is_some());
        let is_current = |member: &&Member<'a>| !members.iter().any(|other| member.is_restated_by(other));
        Conversions { cx: self.cx }.agreed(members.iter().filter(is_current).map(type_of))
    }
}

/// `Doors::Tag` gives `Doors::` and `Tag`.
fn split_qualifier(written: &str) -> (&str, &str) {
    written.split_at(written.rfind(':').map_or(0, |colon| colon + 1))
}

fn is_within(namespace: &str, outer: &str) -> bool {
    outer.is_empty() || qualify(namespace, "_").starts_with(&format!("{outer}::"))
}
