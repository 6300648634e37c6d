//! Constants. The compiler converts one to suit the variable beside it, so a copy of one would not mean the same.

use super::expressions::{Change, Types};
use crate::analysis::scopes::{CaptureOrigin, VariableId};
use crate::symbols::{ItemKind, Primitive, Type, WrittenType};
use crate::syntax::ast::{Binary, Call, Declarator, Unary, View, text_of};
use crate::syntax::{Kind, Node};

/// Each constant may name earlier ones twice, so their text could double at every step.
const LONGEST: usize = 400;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Constancy {
    Constant,
    Unknown,
    Variable,
}

impl<'a> Types<'_, 'a> {
    /// For a constant local, or a copy of one that is left alone, an expression that can stand for it anywhere.
    pub fn constant(&self, id: VariableId) -> Option<String> {
        if let Some(known) = self.constants.borrow().get(&id) {
            return known.clone();
        }
        self.constants.borrow_mut().insert(id, None);
        let text = self.deeper(|| self.find_constant(id)).filter(|text| text.len() <= LONGEST);
        self.constants.borrow_mut().insert(id, text.clone());
        text
    }

    fn find_constant(&self, id: VariableId) -> Option<String> {
        let variable = &self.cx.scopes.variables[id];
        let ty = || self.of_variable(id).map(|ty| self.cx.copy_of(&ty));
        if let &[source] = variable.sources() {
            let text = self.constant(source)?;
            let is_same_type = self.cx.are_same(&ty()?, &self.of_variable(source)?);
            return Some(text).filter(|_| is_same_type && self.change_of(id) < Change::Likely);
        }
        let value = self.constant_text(self.initializer_of_const(id)?)?;
        let ty = ty()?;
        if ty.is_enum() {
            return Some(format!("({value})"));
        }
        let converted = format!("{}({value})", self.conversion_to(&ty)?);
        // The fork rounds a variable to `float32` at once, but a conversion of a constant only when it is computed with.
        let must_be_rounded = self.cx.canonical(&ty).primitive() == Some(Primitive::Float32)
            && self.cx.file.language.float == Primitive::Float64;
        Some(if must_be_rounded { format!("({converted} * 1)") } else { converted })
    }

    /// The name to call to convert to a type of number. An alias may be out of sight.
    fn conversion_to(&self, ty: &Type<'a>) -> Option<&'static str> {
        let primitive = ty.primitive().or(self.cx.canonical(ty).primitive())?;
        if primitive == Primitive::Bool { None } else { Some(self.cx.file.language.name_of(primitive)) }
    }

    /// The `X` of `int(X)`, or of the same with an alias.
    fn converted(&self, call: Node<'a>) -> Option<Node<'a>> {
        let is_primitive = self.of(call).is_some_and(|ty| self.cx.canonical(&ty).primitive().is_some());
        let call = Call::of(call).filter(|&call| is_primitive && self.may_be_conversion(call))?;
        if call.arguments().count() == 1 { call.arguments().next() } else { None }
    }

    fn initializer_of_const(&self, id: VariableId) -> Option<Node<'a>> {
        let declarator = Declarator::of(self.cx.scopes.variables[id].declaration)?;
        let stated = WrittenType::of_part(declarator.ty());
        declarator.value().filter(|_| stated.is_const && stated.reference.is_none())
    }

    fn constant_text(&self, node: Node<'a>) -> Option<String> {
        let text = |part: Option<Node<'a>>| self.deeper(|| self.constant_text(part?));
        Some(match node.kind() {
            Kind::NumberLiteral => node.text().to_owned(),
            Kind::ParenthesizedExpression => format!("({})", text(node.parts().next())?),
            Kind::UnaryExpression => {
                let unary = Unary::of(node)?;
                format!("{} {}", text_of(unary.operator()), text(unary.operand())?)
            }
            Kind::BinaryExpression => {
                let binary = Binary::of(node)?;
                format!("{} {} {}", text(binary.left())?, text_of(binary.operator()), text(binary.right())?)
            }
            Kind::CallExpression => {
                let value = text(self.converted(node))?;
                format!("{}({value})", self.conversion_to(&self.of(node)?)?)
            }
            Kind::Identifier | Kind::ScopedIdentifier => match self.cx.scopes.meaning(node) {
                &[id] => self.constant(id)?,
                [] if self.is_global_constant(node) => node.compact_text(),
                _ => return None,
            },
            _ => return None,
        })
    }

    /// Also that no variable anywhere in the function could hide it.
    fn is_global_constant(&self, name: Node<'a>) -> bool {
        let is_hidden = || self.cx.scopes.variables.iter().any(|variable| variable.name == name.text());
        let Some(ty) = self.of(name).filter(|_| !self.is_member(name.text()) && !is_hidden()) else { return false };
        match self.cx.globals(&name.compact_text())[..] {
            [global] if matches!(&global.kind, ItemKind::Variable(written) if written.is_const) => {
                ty.is_enum() || self.cx.canonical(&ty).primitive().is_some()
            }
            [] => ty.is_enum(),
            _ => false,
        }
    }

    pub(super) fn constancy(&self, node: Node<'a>) -> Constancy {
        let node = node.without_parentheses();
        let of = |part: Option<Node<'a>>| self.deeper(|| Some(self.constancy(part?))).unwrap_or(Constancy::Unknown);
        match node.kind() {
            Kind::NumberLiteral => Constancy::Constant,
            Kind::UnaryExpression => of(Unary::of(node).and_then(Unary::operand)),
            Kind::BinaryExpression => {
                of(Binary::of(node).and_then(Binary::left)).max(of(Binary::of(node).and_then(Binary::right)))
            }
            Kind::CallExpression => match Call::of(node).map(|call| self.may_be_conversion(call)) {
                Some(true) => of(self.converted(node)),
                _ => Constancy::Variable,
            },
            Kind::Identifier | Kind::ScopedIdentifier => match self.cx.scopes.meaning(node) {
                &[id] => self.constancy_of_variable(id),
                [] if self.of(node).is_some_and(|ty| !ty.is_const && ty.declaration().is_none()) => Constancy::Variable,
                _ => Constancy::Unknown,
            },
            Kind::MemberExpression | Kind::IndexExpression | Kind::UpdateExpression => Constancy::Variable,
            _ => Constancy::Unknown,
        }
    }

    fn may_be_conversion(&self, call: Call<'a>) -> bool {
        self.constructs(call)
    }

    fn constancy_of_variable(&self, id: VariableId) -> Constancy {
        match &self.cx.scopes.variables[id].capture {
            Some(CaptureOrigin::Local { sources, .. }) if self.constant(id).is_some() => {
                self.constancy_of_variable(sources[0])
            }
            Some(_) => Constancy::Variable,
            // Only one with a short text is followed, which bounds the work.
            None => match self.initializer_of_const(id) {
                Some(value) if self.constant(id).is_some() => self.constancy(value),
                Some(_) => Constancy::Unknown,
                None if self.cx.scopes.variables[id].stated_type().is_some_and(|ty| WrittenType::of(ty).is_const) => {
                    Constancy::Unknown
                }
                None => Constancy::Variable,
            },
        }
    }
}
