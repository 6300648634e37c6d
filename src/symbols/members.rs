//! The members of a type, through its bases and its template arguments.

use super::declarations::Symbol;
use super::item::Signature;
use super::lookup::{Lookup, Symbols};
use super::resolution::Setting;
use super::types::Type;
use super::written::WrittenType;
use crate::syntax::TypeLimit;

/// A type and its bases.
pub(crate) struct Ancestors<'a> {
    /// Those that some source declares, nearest first.
    pub declared: Vec<Type<'a>>,
    /// The first that none does, or that is beyond the limit.
    pub undeclared: Option<Type<'a>>,
}

/// A symbol, with the arguments of the template that it was found in.
#[derive(Clone, Debug)]
pub(crate) struct Member<'a> {
    pub symbol: Symbol<'a>,
    pub arguments: Vec<Type<'a>>,
}

impl<'a> From<Symbol<'a>> for Member<'a> {
    fn from(symbol: Symbol<'a>) -> Self {
        Self { symbol, arguments: Vec::new() }
    }
}

impl<'a> Member<'a> {
    /// Another member of the same template, for the same arguments.
    pub fn beside(&self, symbol: Symbol<'a>) -> Self {
        Self { symbol, arguments: self.arguments.clone() }
    }

    /// What a type in its declaration stands for, if that is a parameter of its template.
    pub fn argument_for(&self, written: &WrittenType) -> Option<&Type<'a>> {
        let template = self.symbol.owner().filter(|_| !self.arguments.is_empty())?.item.class()?;
        self.arguments.get(template.type_parameters.iter().position(|parameter| written.is(parameter))?)
    }

    /// Whether a source with more authority declares the same variable or overload, and so decides its type.
    pub fn is_restated_by(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.symbol, other.symbol);
        if ours.origin() >= theirs.origin() || ours.scope() != theirs.scope() {
            return false;
        }
        match (ours.signature(), theirs.signature()) {
            (Some(ours), Some(theirs)) => ours.has_parameters_of(theirs),
            (ours, theirs) => ours.is_none() && theirs.is_none(),
        }
    }
}

impl<'a> Ancestors<'a> {
    pub fn classes(&self) -> impl Iterator<Item = Symbol<'a>> {
        self.declared.iter().filter_map(Type::declaration)
    }

    /// Whether all its members are in sight. The engine adds its own to all but the classes of script.
    fn is_known_in_full(&self) -> bool {
        self.undeclared.is_none() && self.classes().all(|class| class.is_from_script() && class.class().is_some())
    }
}

impl<'a> Symbols<'a> {
    /// `implied_base` names the base of a type that states none.
    pub fn ancestors(&self, ty: &Type<'a>, implied_base: impl Fn(&Type<'a>) -> Option<&'static str>) -> Ancestors<'a> {
        let mut ancestors = Ancestors { declared: Vec::new(), undeclared: None };
        let mut pending = vec![ty.bare()];
        while let Some(ty) = pending.pop() {
            if ancestors.declared.len() == TypeLimit::ANCESTORS {
                self.note_limit(TypeLimit::Ancestors);
                ancestors.undeclared.get_or_insert(ty);
                break;
            }
            let declaration = ty.declaration();
            if declaration.is_some_and(|symbol| ancestors.classes().any(|seen| std::ptr::eq(seen.item, symbol.item))) {
                continue;
            }
            let bases = declaration.map_or(&[][..], |symbol| self.bases(symbol));
            if bases.is_empty() && ancestors.undeclared.is_none() {
                pending.extend(implied_base(&ty).map(|base| self.global_type(base)));
            }
            match declaration {
                Some(symbol) => {
                    pending.extend(bases.iter().rev().map(|base| self.resolve(base, symbol.scope())));
                    ancestors.declared.push(ty);
                }
                None => _ = ancestors.undeclared.get_or_insert(ty),
            }
        }
        ancestors
    }

    fn bases(&self, class: Symbol<'a>) -> &'a [WrittenType] {
        let stated = |part: Symbol<'a>| part.item.class().map_or(&[][..], |class| &class.bases);
        if class.is_from_script() {
            return stated(class);
        }
        self.parts_of(class).map(stated).find(|bases| !bases.is_empty()).unwrap_or_default()
    }

    /// Whether a declaration says that no copy of a value can be made.
    pub fn forbids_copy(&self, class: Symbol<'a>) -> bool {
        if !class.is_from_script() {
            return self.parts_of(class).any(|part| part.class().is_some_and(|class| class.hints.is_uncopyable));
        }
        let assignments = self.own_members(class, "opAssign");
        class.class().is_some_and(|class| class.is_struct)
            && assignments.iter().any(|operator| {
                let first = operator.signature().and_then(|signature| signature.parameters.first());
                let copies = first.is_some_and(|first| first.ty.unqualified_name() == class.name);
                copies && (operator.is_deleted() || operator.has_word("private"))
            })
    }

    /// The members of this name. Those of script hide the engine's.
    pub fn members(&self, ancestors: &Ancestors<'a>, name: &str) -> Lookup<Vec<Member<'a>>> {
        let mut found = Vec::new();
        for (ty, class) in ancestors.declared.iter().zip(ancestors.classes()) {
            let members = self.own_members(class, name).into_iter();
            found.extend(members.map(|symbol| Member { symbol, arguments: ty.arguments().to_vec() }));
        }
        if found.iter().any(|member| member.symbol.is_from_script()) {
            found.retain(|member| member.symbol.is_from_script());
        }
        if !found.is_empty() {
            Lookup::Found(found)
        } else if ancestors.is_known_in_full() {
            Lookup::Absent
        } else {
            Lookup::Unknown
        }
    }

    /// Whether script and the editor, when it was last asked, have told of all the members. That is enough to colour a
    /// name as misspelt, though not to refuse it.
    #[cfg(feature = "cli")]
    pub fn has_heard_all_of(&self, ancestors: &Ancestors<'a>) -> bool {
        let is_told = |class: Symbol<'a>| match class.is_from_script() {
            true => class.class().is_some(),
            false => self.parts_of(class).any(|part| part.source.is_from_editor),
        };
        ancestors.undeclared.is_none() && ancestors.classes().all(is_told)
    }

    /// Every member, those of the nearest class first. This parses them all.
    pub fn all_members(&self, ancestors: &Ancestors<'a>) -> Vec<Member<'a>> {
        let mut found = Vec::new();
        for (ty, class) in ancestors.declared.iter().zip(ancestors.classes()) {
            let parts: Vec<_> = if class.is_from_script() { vec![class] } else { self.parts_of(class).collect() };
            let members = parts.into_iter().flat_map(|part| self.all_own_members(part));
            found.extend(members.map(|symbol| Member { symbol, arguments: ty.arguments().to_vec() }));
        }
        found
    }

    /// Whether the type is a mixin, and a class that includes it has a member of this name from elsewhere.
    pub fn is_contested(&self, ty: &Type<'a>, name: &str) -> bool {
        let Some(mixin) = ty.declaration().filter(|_| ty.is_mixin()) else { return false };
        let sources = self.scripts_mentioning(&mixin.name).into_iter();
        sources.flat_map(|source| source.subclasses_of(&mixin.item.name)).any(|class| {
            let ancestors = self.ancestors(&class.into(), |_| None);
            ancestors.classes().any(|part| part.path() != mixin.path() && !self.own_members(part, name).is_empty())
        })
    }

    /// A funcdef that a class inherits.
    pub(super) fn inherited_type(&self, scope: &str, name: &str) -> Option<Symbol<'a>> {
        let class = self.type_named("", scope).found()?;
        if self.bases(class).is_empty() {
            return None;
        }
        let ancestors = self.ancestors(&class.into(), |_| None);
        ancestors.classes().flat_map(|class| self.own_members(class, name)).find(|member| member.is_type())
    }

    /// What a type in the member's declaration means.
    pub fn resolve_for(&self, member: &Member<'a>, written: &WrittenType) -> Type<'a> {
        let owner = if member.symbol.is_from_script() { None } else { member.symbol.owner() };
        let parameters = owner.and_then(|owner| owner.item.class()).map_or(&[][..], |class| &class.type_parameters);
        self.resolve_in(written, Setting { scope: member.symbol.scope(), parameters, arguments: &member.arguments })
    }

    /// The parameters and the result of a function or a delegate.
    pub fn signature(&self, member: &Member<'a>) -> Option<Signature<Type<'a>>> {
        Some(member.symbol.item.signature()?.map(|written| self.resolve_for(member, written)))
    }
}
