//! Constants. The compiler converts one to suit the variable beside it, so a copy of one would not mean the same.
//!
//! ```angelscript
//! const int Sides = 2 * 3;
//! [Sides](int Roll) { switch (Roll) { case Sides: ... } }    // becomes `case int(2 * 3):`
//! ```

use super::changes::{Change, Changes};
use crate::analysis::scopes::VariableId;
use crate::symbols::{ItemKind, Primitive, Type, WrittenType};
use crate::syntax::ast::{Binary, Unary, View, text_of};
use crate::syntax::{Kind, Node, TypeLimit};

/// An expression that means the same anywhere in a function. Lowering writes it out.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Constant {
    /// A number, or the name of a global constant, as the script writes it.
    Written(String),
    Parenthesized(Box<Self>),
    Unary(String, Box<Self>),
    Binary(Box<Self>, String, Box<Self>),
    /// Converted to the type of number that has this name.
    Converted(&'static str, Box<Self>),
    /// Computed with, so that the compiler rounds it to its type.
    Rounded(Box<Self>),
    False,
    Zero,
    ZeroOfEnum(WrittenType),
}

pub(super) fn of_variable(changes: Changes<'_, '_, '_>, id: VariableId) -> Option<Constant> {
    Expansion { changes, terms_left: TypeLimit::CONSTANT_TERMS }.variable(id)
}

/// Replaces the names of constant locals with their values.
struct Expansion<'i, 'c, 'a> {
    changes: Changes<'i, 'c, 'a>,
    /// Each constant may name earlier ones twice, so the expression could double at every step.
    terms_left: usize,
}

impl<'a> Expansion<'_, '_, 'a> {
    fn variable(&mut self, id: VariableId) -> Option<Constant> {
        let Changes { cx, inference, .. } = self.changes;
        if let &[source] = cx.scopes.variables[id].sources() {
            let constant = self.variable(source)?;
            let is_same_type = cx.are_same(&inference.of_variable(id)?, &inference.of_variable(source)?);
            return (is_same_type && self.changes.of_variable(id) < Change::Likely).then_some(constant);
        }
        let value = Box::new(self.expression(cx.scopes.variables[id].initializer_if_const()?)?);
        let ty = inference.of_variable(id)?;
        if ty.is_enum() {
            return Some(Constant::Parenthesized(value));
        }
        let converted = Constant::Converted(self.name_of_number_type(&ty)?, value);
        // The fork rounds a variable to `float32` at once, but a conversion of a constant only when it is computed with.
        let must_be_rounded =
            cx.canonical(&ty).primitive() == Some(Primitive::Float32) && cx.file.language.float == Primitive::Float64;
        Some(if must_be_rounded { Constant::Rounded(Box::new(converted)) } else { converted })
    }

    fn expression(&mut self, node: Node<'a>) -> Option<Constant> {
        let Changes { cx, inference, .. } = self.changes;
        if node.is(Kind::ParenthesizedExpression) {
            let inner = node.without_parentheses();
            if inner.is(Kind::ParenthesizedExpression) {
                return None;
            }
            return Some(Constant::Parenthesized(Box::new(self.expression(inner)?)));
        }
        self.terms_left = self.terms_left.checked_sub(1)?;
        match node.kind() {
            Kind::NumberLiteral => Some(Constant::Written(node.text().to_owned())),
            Kind::UnaryExpression => {
                let unary = Unary::of(node)?;
                let operand = Box::new(self.expression(unary.operand()?)?);
                Some(Constant::Unary(text_of(unary.operator()).to_owned(), operand))
            }
            Kind::BinaryExpression => {
                let binary = Binary::of(node)?;
                let left = Box::new(self.expression(binary.left()?)?);
                let right = Box::new(self.expression(binary.right()?)?);
                Some(Constant::Binary(left, text_of(binary.operator()).to_owned(), right))
            }
            Kind::CallExpression => {
                let value = Box::new(self.expression(inference.converted_number(node)?)?);
                Some(Constant::Converted(self.name_of_number_type(&inference.of(node)?)?, value))
            }
            Kind::Identifier | Kind::ScopedIdentifier => match cx.scopes.meaning(node) {
                &[id] => self.variable(id),
                [] if self.is_global_constant(node) => Some(Constant::Written(node.compact_text())),
                _ => None,
            },
            _ => None,
        }
    }

    /// The name to call to convert to a type of number. An alias may be out of sight.
    fn name_of_number_type(&self, ty: &Type<'a>) -> Option<&'static str> {
        let cx = self.changes.cx;
        let primitive = ty.primitive().or(cx.canonical(ty).primitive())?;
        if primitive == Primitive::Bool { None } else { Some(cx.file.language.name_of(primitive)) }
    }

    /// Also checks that no variable anywhere in the function could hide the global.
    fn is_global_constant(&self, name: Node<'a>) -> bool {
        let Changes { cx, inference, .. } = self.changes;
        let Some(ty) = inference.of(name) else { return false };
        if inference.names.is_member(name.text())
            || cx.scopes.variables.iter().any(|variable| variable.name == name.text())
        {
            return false;
        }
        match cx.globals(&name.compact_text())[..] {
            [global] if matches!(&global.kind, ItemKind::Variable(written) if written.is_const) => {
                ty.is_enum() || cx.canonical(&ty).primitive().is_some()
            }
            [] => ty.is_enum(),
            _ => false,
        }
    }
}
