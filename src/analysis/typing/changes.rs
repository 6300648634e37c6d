//! Whether an expression changes a variable.

use super::callees::Overload;
use super::expressions::Types;
use crate::symbols::{Reference, WrittenType};
use crate::syntax::ast::{Call, Declarator, NamedArgument, View, text_of};
use crate::syntax::{Field, Kind, Node};

impl<'a> Types<'_, 'a> {
    /// Whether the code around a name is seen to assign to it, or to pass it where it may be assigned to.
    pub fn is_changed_at(&self, name: Node<'a>) -> bool {
        let value = name.with_parentheses();
        let Some(parent) = value.parent() else { return false };
        match parent.kind() {
            Kind::AssignmentExpression => value.role() == Field::Left,
            Kind::UpdateExpression => true,
            Kind::ConditionalExpression => value.role() != Field::Condition && self.is_changed_at(parent),
            Kind::Declarator => {
                let ty = WrittenType::of_part(Declarator::of(parent).and_then(Declarator::ty));
                ty.reference.is_some() && !ty.is_const
            }
            Kind::NamedArgument => self.is_passed_to_be_changed(parent),
            Kind::ArgumentList => self.is_passed_to_be_changed(value),
            _ => false,
        }
    }

    fn is_passed_to_be_changed(&self, argument: Node<'a>) -> bool {
        let Some(call) = argument.parent().and_then(Call::around) else { return false };
        let place = call.arguments().position(|other| other == argument);
        let changes = |overload: &Overload<'a>| {
            let parameter = match NamedArgument::of(argument) {
                Some(named) => overload.parameters().iter().find(|parameter| parameter.name == text_of(named.name())),
                None => place.and_then(|place| overload.parameters().get(place)),
            };
            parameter
                .is_some_and(|taken| !taken.ty.is_const && taken.ty.reference.is_some_and(|mode| mode != Reference::In))
        };
        self.overloads(self.callee(call)).0.iter().any(changes)
    }
}
