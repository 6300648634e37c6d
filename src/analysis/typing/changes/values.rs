//! What happens to a value that is read, or that initializes a variable, a parameter or a result.

use super::effect::Change;
use crate::analysis::context::Context;
use crate::analysis::language::ByValue;
use crate::analysis::typing::inference::Inference;
use crate::analysis::typing::purity::{Purity, Reading};
use crate::symbols::{Reference, Type};
use crate::syntax::{Kind, Node};

#[derive(Clone, Copy)]
pub(super) struct Values<'i, 'c, 'a> {
    pub cx: Context<'c, 'a>,
    pub inference: &'i Inference<'c, 'a>,
    pub purity: &'i Purity<'c, 'a>,
}

/// How a variable or a parameter that is no reference gets its value.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Transfer {
    Copy,
    /// As the target passes by value, which may be as an alias.
    ByValue,
}

impl<'a> Values<'_, '_, 'a> {
    pub fn is_handle(&self, value: Node<'a>) -> bool {
        self.cx.scopes.lambda_value(value).is_some()
            || self.inference.of(value).is_some_and(|ty| self.cx.is_handle(&ty))
    }

    /// Whether a value is of a type that has no methods.
    pub fn is_scalar(&self, value: Node<'a>) -> bool {
        matches!(value.without_parentheses().kind(), Kind::NullLiteral | Kind::CharacterLiteral)
            || self.inference.of(value).is_some_and(|ty| self.cx.is_scalar(&ty))
    }

    pub fn has_type(&self, value: Node<'a>, ty: &Type<'a>) -> bool {
        self.inference.of(value).is_some_and(|given| self.cx.are_same(&given.bare(), &ty.bare()))
    }

    /// A use that a const value allows.
    pub fn read(&self, value: Node<'a>) -> Change {
        match self.inference.of(value) {
            Some(ty) => self.read_of_type(&ty),
            None if self.is_handle(value) => Change::No,
            None => Change::Hidden,
        }
    }

    fn read_of_type(&self, ty: &Type<'a>) -> Change {
        match self.purity.reading(ty) {
            Reading::Pure => Change::No,
            Reading::MayChange => Change::Hidden,
            Reading::NeedsChangeable => Change::Unknown,
        }
    }

    /// As [`Self::read`], where the compiler may instead take a handle of an object, through which it can be changed.
    pub fn read_or_handle_taken(&self, value: Node<'a>) -> Change {
        let is_object = self.inference.of(value).is_some_and(|ty| self.cx.rules().may_be_object(&ty));
        if is_object { Change::Unknown } else { self.read(value) }
    }

    /// A value goes to an operator or a setter that no source shows. Nearly all of those take a struct as const.
    pub fn given_to_unseen_operator(&self, value: Node<'a>) -> Change {
        if self.is_scalar(value) || self.is_handle(value) {
            Change::Unknown
        } else {
            self.read(value).max(Change::Hidden)
        }
    }

    /// Whether a type has no operator or constructor that changes an argument, other than those that the sources show.
    pub fn hides_no_operators(&self, ty: &Type<'a>) -> bool {
        if ty.declaration().is_some_and(|symbol| symbol.is_from_script()) {
            // A base that is undeclared has no operators, but one that is beyond the limit may.
            return self.cx.ancestors(ty).undeclared.is_none_or(|base| base.declaration().is_none());
        }
        self.cx.is_scalar(ty) || self.purity.is_built_in(ty) || (self.cx.is_handle(ty) && !ty.is_explicit_handle())
    }

    /// What happens to a value that initializes a variable, a parameter or a result of the type `wanted`.
    pub fn given_to(&self, value: Node<'a>, wanted: &Type<'a>, transfer: Transfer) -> Change {
        match self.inference.of(value) {
            Some(given) => self.type_given_to(&given, wanted, transfer),
            None if wanted.is_changeable_reference() => Change::Likely,
            None => self.read(value),
        }
    }

    pub fn type_given_to(&self, given: &Type<'a>, wanted: &Type<'a>, transfer: Transfer) -> Change {
        if wanted.is_changeable_reference() {
            return Change::Likely;
        }
        let passes_aliases = self.cx.rules().by_value() == ByValue::ConstAlias;
        let is_same_type = self.cx.are_same(&given.bare(), &wanted.bare());
        let takes_handle = wanted.is_explicit_handle() && !given.is_explicit_handle();
        // Only upstream makes a copy for `T&in`.
        let is_changeable_alias = passes_aliases && wanted.reference == Some(Reference::In) && !wanted.is_const;
        // `const AActor&` is a changeable reference to a `const AActor`.
        let may_reseat =
            passes_aliases && wanted.reference == Some(Reference::Plain) && self.cx.is_handle(given) && given.is_const;
        if takes_handle || is_changeable_alias || may_reseat || (!is_same_type && self.is_made_by_changing(wanted)) {
            return Change::Unknown;
        }
        let is_copied = is_same_type && wanted.reference.is_none() && (transfer == Transfer::Copy || !passes_aliases);
        let runs_no_script = given.arguments().is_empty() && !given.declaration().is_some_and(|it| it.is_from_script());
        if is_copied && runs_no_script { Change::No } else { self.read_of_type(given) }
    }

    /// Whether a type has a constructor that could convert a value, and takes it by changeable reference.
    fn is_made_by_changing(&self, ty: &Type<'a>) -> bool {
        let constructors = self.inference.callees.constructors(ty.bare()).overloads;
        let mut first_parameters = constructors.iter().filter_map(|constructor| constructor.parameters().first());
        first_parameters.any(|parameter| parameter.ty.is_changeable_reference())
    }
}
