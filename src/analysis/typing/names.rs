//! The types of members and globals.

use super::expressions::Types;
use crate::symbols::{ItemKind, Lineage, Lookup, Member, Type, WrittenType};

impl<'a> Types<'_, 'a> {
    pub(super) fn own_lineage(&self) -> Option<Lineage<'a>> {
        Some(self.cx.lineage(&self.cx.this_type()?))
    }

    /// A name that is no local: a member, or else a global.
    pub fn of_outside_name(&self, name: &str) -> Option<Type<'a>> {
        // The class itself first: its bases may be in scripts that need not be read.
        let symbols = self.cx.file.symbols;
        let own = self.cx.own_class().map_or(Vec::new(), |class| symbols.own_members(class, name));
        if !own.is_empty() {
            return self.of_values(own.into_iter().map(Member::from));
        }
        let Some(lineage) = self.own_lineage() else { return self.of_global(name) };
        match symbols.members(&lineage, name) {
            Lookup::Found(members) => self.of_values(members.into_iter()),
            Lookup::Absent | Lookup::Unknown => self.of_property(&lineage, name).or_else(|| self.of_global(name)),
        }
    }

    pub(super) fn of_member(&self, lineage: &Lineage<'a>, name: &str) -> Option<Type<'a>> {
        match self.cx.file.symbols.members(lineage, name) {
            Lookup::Found(members) => self.of_values(members.into_iter()),
            Lookup::Absent | Lookup::Unknown => self.of_property(lineage, name),
        }
    }

    fn of_property(&self, lineage: &Lineage<'a>, name: &str) -> Option<Type<'a>> {
        let getter = [self.cx.file.language.getter_prefix, name].concat();
        self.of_values(self.cx.file.symbols.members(lineage, &getter).found()?.into_iter())
    }

    /// `written` may be qualified.
    pub(super) fn of_global(&self, written: &str) -> Option<Type<'a>> {
        let (symbols, namespace) = (self.cx.file.symbols, self.cx.place.namespace);
        let (qualifier, name) = written.split_at(written.rfind(':').map_or(0, |colon| colon + 1));
        for candidate in [written, &[qualifier, self.cx.file.language.getter_prefix, name].concat()] {
            if let Lookup::Found(values) = symbols.values(namespace, candidate) {
                return self.of_values(values.into_iter().map(Member::from));
            }
        }
        let scope = qualifier.strip_suffix("::").filter(|scope| !scope.is_empty())?;
        let scope = symbols.resolve(&WrittenType::named(scope), namespace);
        let is_of_scope = match scope.declaration() {
            Some(symbol) if symbol.is_from_script() => {
                matches!(&symbol.kind, ItemKind::Enum { values } if values.iter().any(|value| value == name))
            }
            // Declarations may be older than the value.
            Some(symbol) if matches!(symbol.kind, ItemKind::Enum { .. }) => true,
            _ => self.cx.file.language.rules.is_constant_of(&scope, name),
        };
        if is_of_scope { Some(scope) } else { None }
    }

    /// The type of variables, or of properties given their getters.
    fn of_values(&self, members: impl Iterator<Item = Member<'a>>) -> Option<Type<'a>> {
        let symbols = self.cx.file.symbols;
        let type_of = |member: &Member<'a>| match &member.symbol.item.kind {
            ItemKind::Variable(ty) => Some(symbols.resolve_for(member, ty)),
            ItemKind::Function { signature, is_property: true, .. } => {
                Some(symbols.resolve_for(member, &signature.result))
            }
            _ => None,
        };
        // An engine's getter may have overloads that are none.
        let members: Vec<_> =
            members.filter(|member| member.symbol.is_from_script() || type_of(member).is_some()).collect();
        let is_current = |member: &&Member<'a>| !members.iter().any(|other| member.is_restated_by(other));
        self.agreed(members.iter().filter(is_current).map(type_of))
    }
}
