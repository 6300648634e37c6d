//! The types of variables, and the parameters and results of lambdas.

use super::state::Inference;
use crate::analysis::algorithms::Container;
use crate::analysis::scopes::{CaptureOrigin, LambdaId, Variable, VariableId};
use crate::symbols::{Parameter, Primitive, Type, WrittenType};
use crate::syntax::ast::{Declarator, EachLoop, Return, View};
use crate::syntax::{Kind, Node};

impl<'a> Inference<'_, 'a> {
    pub fn of_variable(&self, id: VariableId) -> Option<Type<'a>> {
        if let Some(known) = self.known.variables.borrow().get(&id) {
            return known.clone();
        }
        // A variable whose type depends on itself has none.
        self.known.variables.borrow_mut().insert(id, None);
        let variable = &self.cx.scopes.variables[id];
        let ty = match variable.stated_type().map(WrittenType::of) {
            Some(stated) if !stated.is_auto() => Some(self.cx.resolve(&stated)),
            auto => self.infer_variable(variable, &auto.unwrap_or_default()),
        };
        self.known.variables.borrow_mut().insert(id, ty.clone());
        ty
    }

    /// As [`Self::of_variable`], unless a copy could not outlive the statement.
    pub fn of_capture(&self, id: VariableId) -> Option<Type<'a>> {
        self.of_variable(id).filter(|ty| self.can_be_kept(ty))
    }

    /// The type of a variable that states none. `auto` is what it writes instead, if anything.
    fn infer_variable(&self, variable: &Variable<'a>, auto: &WrittenType) -> Option<Type<'a>> {
        let mut value = match &variable.capture {
            Some(CaptureOrigin::Local { sources, .. }) => {
                self.conversions.agreed(sources.iter().map(|&source| self.of_variable(source)))?
            }
            Some(CaptureOrigin::Outside) => self.names.of_outside_name(variable.name)?,
            Some(CaptureOrigin::Initializer(value)) if self.is_new_object(*value) => self.of(*value)?.into_handle(),
            Some(CaptureOrigin::Initializer(value)) => self.of_copied(*value)?,
            Some(CaptureOrigin::StrayReference) => return None,
            None if variable.declaration.is(Kind::Parameter) => return self.of_auto_parameter(variable),
            None => match Declarator::of(variable.declaration) {
                Some(declarator) => self.of_initializer(declarator.first_of_its_type().value()?)?,
                None => self.of_loop_variable(variable.declaration)?,
            },
        };
        let rules = self.cx.rules();
        let adds_const = auto.is_const && rules.auto_keeps_const(&value, auto.is_explicit_handle());
        if variable.capture.is_none() || auto.is_explicit_handle() {
            value = rules.auto(value, auto.is_explicit_handle())?;
        }
        let ty = self.cx.copy_of(&value);
        if ty.is_void() { None } else { Some(Type { is_const: ty.is_const || adds_const, ..ty }) }
    }

    fn of_auto_parameter(&self, variable: &Variable<'a>) -> Option<Type<'a>> {
        let lambda = variable.frame?;
        let mut parameters = self.cx.scopes.lambdas[lambda].syntax.parameters();
        let index = parameters.position(|parameter| parameter.node == variable.declaration)?;
        Some(self.expected(lambda)?.parameters.get(index)?.ty.clone())
    }

    fn of_loop_variable(&self, variable: Node<'a>) -> Option<Type<'a>> {
        let each = EachLoop::around(variable)?;
        if each.variables().next()?.node != variable {
            return None;
        }
        let range = each.range()?;
        let mut container = self.of(range)?;
        if self.cx.rules().container(&container) == Some(Container::Map) {
            container.is_const = self.is_const_value(range);
        }
        self.loop_variable_over(&container)
    }

    /// What a loop over a container gives its first variable.
    pub fn loop_variable_over(&self, container: &Type<'a>) -> Option<Type<'a>> {
        let rules = self.cx.rules();
        let mut given = rules.loop_variable(self.cx.file.symbols, &self.cx.canonical(container))?;
        given.is_const |= container.is_const && !self.cx.is_handle(&given) && !rules.is_iterator(&given);
        Some(given)
    }

    /// What a lambda stores or returns. Where `this` is an object, its handle is what is meant.
    fn of_copied(&self, value: Node<'a>) -> Option<Type<'a>> {
        let ty = self.of(value).filter(|ty| self.can_be_kept(ty))?;
        Some(if value.without_parentheses().is(Kind::This) { self.cx.rules().handle_of(ty) } else { ty })
    }

    /// An iterator points into its container, and a mixin is no type.
    fn can_be_kept(&self, ty: &Type<'a>) -> bool {
        !self.cx.rules().is_iterator(ty) && !ty.is_mixin()
    }

    /// The parameters that a lambda lists. An `auto` is its delegate's type, once that is found.
    pub fn parameters(&self, lambda: LambdaId) -> Vec<Parameter<Type<'a>>> {
        let written = self.cx.scopes.lambdas[lambda].syntax.parameters().map(Parameter::of);
        let mut parameters: Vec<_> = written.map(|parameter| parameter.map(|ty| self.cx.resolve(ty))).collect();
        let expected = self.expected(lambda).map_or(&[][..], |signature| &signature.parameters);
        for (parameter, expected) in parameters.iter_mut().zip(expected) {
            if !parameter.ty.is_stated() {
                parameter.ty = expected.ty.clone();
            }
        }
        parameters
    }

    /// A lambda's result: the stated one, else its delegate's, else what its `return` statements show.
    pub fn result(&self, lambda: LambdaId) -> Option<Type<'a>> {
        let syntax = self.cx.scopes.lambdas[lambda].syntax;
        if let Some(stated) = self.cx.stated(syntax.result) {
            return Some(stated);
        }
        match self.expected(lambda) {
            Some(expected) if expected.result.is_stated() => return Some(expected.result.clone()),
            None if !self.infers_results && !self.cx.scopes.is_only_called(lambda) => {
                self.has_withheld_result.set(true);
                return None;
            }
            _ => {}
        }
        if let Some(known) = self.known.results.borrow().get(&lambda) {
            return known.clone();
        }
        // A lambda whose result depends on itself has none.
        self.known.results.borrow_mut().insert(lambda, None);
        let values: Vec<_> = returned_values(syntax.body).collect();
        let result = if values.is_empty() {
            Some(Primitive::Void.into())
        } else {
            self.of_alternatives(&values, |value| self.of_copied(value)).map(|ty| self.cx.copy_of(&ty))
        };
        self.known.results.borrow_mut().insert(lambda, result.clone());
        result
    }
}

/// The values of a body's own `return` statements.
pub(crate) fn returned_values(body: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let own = body.walk(|node| !matches!(node.kind(), Kind::LambdaExpression | Kind::AnonymousFunction));
    own.filter_map(Return::of).filter_map(Return::value)
}
