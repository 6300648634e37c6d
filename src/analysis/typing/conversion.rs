//! Whether a value can be passed for a parameter, as far as the sources show.

use crate::analysis::context::Context;
use crate::symbols::{ItemKind, Lookup, Primitive, Type, accepts};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Match {
    Impossible,
    Possible,
    /// By a conversion that always exists.
    Certain,
    /// No other parameter could suit it better.
    Exact,
}

#[derive(Clone, Copy)]
pub(crate) struct Conversions<'c, 'a> {
    pub cx: Context<'c, 'a>,
}

impl<'a> Conversions<'_, 'a> {
    /// The one type that all of these are.
    pub(super) fn agreed(&self, mut types: impl Iterator<Item = Option<Type<'a>>>) -> Option<Type<'a>> {
        let first = types.next()??;
        for next in types {
            let next = next?;
            if !self.cx.are_same(&first, &next) || (first.is_const != next.is_const && self.may_be_shared(&first)) {
                return None;
            }
        }
        Some(first)
    }

    /// Whether a parameter could take a value of this type, with no warning.
    pub fn may_pass(&self, given: &Type<'a>, wanted: &Type<'a>) -> bool {
        if let (Some(from), Some(to)) = (self.cx.canonical(given).primitive(), self.cx.canonical(wanted).primitive()) {
            return holds_every_value(to, from);
        }
        let bases = self.cx.ancestors(wanted);
        let is_base = bases.declared.iter().chain(&bases.undeclared).any(|base| self.cx.are_same(base, &given.bare()));
        let loses_const = given.is_const && !wanted.is_const && self.cx.is_handle(wanted);
        if loses_const || (is_base && !self.cx.are_same(given, wanted)) {
            return false;
        }
        self.match_of_type(&self.cx.canonical(given), &self.cx.canonical(wanted)) != Match::Impossible
    }

    /// Whether every value of the type `given` is certain to be a value of `wanted` too.
    pub fn loses_nothing(&self, given: &Type<'a>, wanted: &Type<'a>) -> bool {
        let (given, wanted) = (self.cx.canonical(given), self.cx.canonical(wanted));
        if let (Some(from), Some(to)) = (given.primitive(), wanted.primitive()) {
            return holds_every_value(to, from);
        }
        if !self.cx.is_handle(&given) || !self.cx.is_handle(&wanted) {
            return self.cx.are_same(&given.bare(), &wanted.bare());
        }
        let keeps_const = wanted.is_const || !given.is_const;
        keeps_const && (self.cx.rules().is_root_class(&wanted) || self.match_of_type(&given, &wanted) >= Match::Certain)
    }

    pub(super) fn match_of_type(&self, given: &Type<'a>, wanted: &Type<'a>) -> Match {
        if let (Some(from), Some(to)) = (given.primitive(), wanted.primitive()) {
            return match (from == to, from == Primitive::Bool || to == Primitive::Bool) {
                (true, _) => Match::Exact,
                (false, true) => Match::Impossible,
                (false, false) => Match::Certain,
            };
        }
        // The class that includes a mixin may be anything.
        if given.is_mixin() {
            return Match::Possible;
        }
        let is_same = self.cx.are_same(&given.bare(), &wanted.bare());
        let ancestors = self.cx.ancestors(given);
        let mut bases = ancestors.declared.iter().chain(&ancestors.undeclared);
        if is_same || bases.any(|base| self.cx.are_same(base, &wanted.bare())) {
            let wants_handle = self.cx.is_handle(wanted);
            let is_as_wanted = self.cx.is_handle(given) == wants_handle && (given.is_const || !wanted.is_const);
            return if wants_handle && given.is_const && !wanted.is_const {
                Match::Possible
            } else if is_same && (is_as_wanted || !self.may_be_shared(wanted)) {
                Match::Exact
            } else {
                Match::Certain
            };
        }
        let may_have_unseen_base = self.cx.is_handle(wanted)
            && !wanted.declaration().is_some_and(|class| class.is_from_script())
            && (self.cx.is_handle(given) || ancestors.undeclared.is_some());
        let may_be_number = given.is_enum() && wanted.primitive().is_some_and(|to| to != Primitive::Bool);
        if may_have_unseen_base
            || may_be_number
            || self.may_convert_itself(given, wanted)
            || self.may_be_made_of_one(wanted)
        {
            Match::Possible
        } else {
            Match::Impossible
        }
    }

    /// Whether it is a type whose `const` and `@` make one overload better than another.
    pub fn may_be_shared(&self, ty: &Type<'a>) -> bool {
        self.cx.is_handle(ty) || self.cx.rules().may_be_object(ty)
    }

    /// Whether the engine could have given the type conversions that no source shows. The built-in declarations show
    /// those of all their types but the templates.
    fn has_unseen_conversions(&self, ty: &Type<'a>) -> bool {
        let language = self.cx.file.language;
        match ty.declaration() {
            _ if ty.primitive().is_some() || ty.is_enum() => false,
            _ if self.cx.is_handle(ty) && !ty.is_explicit_handle() => false,
            Some(symbol) if symbol.is_from_script() => false,
            Some(symbol) => !ty.arguments().is_empty() || language.built_in.named("", &symbol.name).next().is_none(),
            None => true,
        }
    }

    pub(super) fn declares_conversion(&self, ty: &Type<'a>) -> bool {
        let ancestors = self.cx.ancestors(ty);
        ["opImplConv", "opImplCast"]
            .iter()
            .any(|name| matches!(self.cx.file.symbols.members(&ancestors, name), Lookup::Found(_)))
    }

    fn may_convert_itself(&self, given: &Type<'a>, wanted: &Type<'a>) -> bool {
        let (symbols, ancestors) = (self.cx.file.symbols, self.cx.ancestors(given));
        let is_alike = |result: &Type<'a>| {
            self.cx.are_same(&result.bare(), &wanted.bare())
                || (self.cx.canonical(result).primitive().is_some()
                    && (wanted.primitive().is_some() || wanted.is_enum()))
                || self.may_be_shared(result)
                || result.is_void()
        };
        let names = ["opImplConv", "opImplCast"].into_iter();
        let mut conversions = names.flat_map(|name| symbols.members(&ancestors, name).found().unwrap_or_default());
        self.has_unseen_conversions(given)
            || conversions
                .any(|conversion| symbols.signature(&conversion).is_none_or(|signature| is_alike(&signature.result)))
    }

    fn may_be_made_of_one(&self, ty: &Type<'a>) -> bool {
        let namesakes = ty.declaration().map(|class| self.cx.file.symbols.own_members(class, &class.name));
        let takes_one = |kind: &ItemKind| matches!(kind, ItemKind::Constructor(made) if accepts(&made.parameters, 1));
        self.has_unseen_conversions(ty) || namesakes.iter().flatten().any(|member| takes_one(&member.kind))
    }
}

/// Both are canonical.
fn holds_every_value(wide: Primitive, narrow: Primitive) -> bool {
    use Primitive::*;
    match narrow {
        _ if wide == narrow => true,
        Int8 => matches!(wide, Int16 | Int | Int64 | Float32 | Float64),
        Int16 => matches!(wide, Int | Int64 | Float32 | Float64),
        Int => matches!(wide, Int64 | Float64),
        UInt8 => matches!(wide, Int16 | Int | Int64 | UInt16 | UInt | UInt64 | Float32 | Float64),
        UInt16 => matches!(wide, Int | Int64 | UInt | UInt64 | Float32 | Float64),
        UInt => matches!(wide, Int64 | UInt64 | Float64),
        Float32 => wide == Float64,
        _ => false,
    }
}
