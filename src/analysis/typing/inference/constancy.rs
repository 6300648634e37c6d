//! Whether a number is a constant to the compiler. It matters to types: `Speed * 2.0` has the type of a `float32 Speed`.

use super::state::Inference;
use crate::analysis::scopes::VariableId;
use crate::symbols::WrittenType;
use crate::syntax::ast::{Binary, Call, Conditional, Declarator, Unary, View};
use crate::syntax::{Field, Kind, Node, TypeLimit};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Constancy {
    Constant,
    Unknown,
    Variable,
}

impl<'a> Inference<'_, 'a> {
    pub(super) fn constancy(&self, expression: Node<'a>) -> Constancy {
        let mut found = Constancy::Constant;
        let mut pending = vec![expression];
        for _ in 0..=TypeLimit::CONSTANT_TERMS {
            let Some(term) = pending.pop() else { return found };
            match self.constancy_of_term(term.without_parentheses(), &mut pending) {
                Constancy::Constant => {}
                Constancy::Unknown => found = Constancy::Unknown,
                Constancy::Variable => return Constancy::Variable,
            }
        }
        self.cx.file.symbols.note_limit(TypeLimit::ConstantTerms);
        Constancy::Unknown
    }

    /// What a term is by itself. The terms that it is made of are added to `pending`.
    fn constancy_of_term(&self, term: Node<'a>, pending: &mut Vec<Node<'a>>) -> Constancy {
        match term.kind() {
            Kind::NumberLiteral => {}
            Kind::UnaryExpression => pending.extend(Unary::of(term).and_then(Unary::operand)),
            Kind::BinaryExpression => {
                pending.extend(Binary::of(term).and_then(Binary::left));
                pending.extend(Binary::of(term).and_then(Binary::right));
            }
            Kind::CallExpression if self.constructs(term) => match self.converted_number(term) {
                Some(value) => pending.push(value),
                None => return Constancy::Unknown,
            },
            Kind::CallExpression | Kind::MemberExpression | Kind::IndexExpression | Kind::UpdateExpression => {
                return Constancy::Variable;
            }
            Kind::Identifier | Kind::ScopedIdentifier => {
                return match self.cx.scopes.meaning(term) {
                    &[id] => self.constancy_of_variable(id, pending),
                    [] if self.of(term).is_some_and(|ty| !ty.is_const && ty.declaration().is_none()) => {
                        Constancy::Variable
                    }
                    _ => Constancy::Unknown,
                };
            }
            _ => return Constancy::Unknown,
        }
        Constancy::Constant
    }

    /// A copy of a constant is that constant, unless it has another type or the lambda writes to it.
    fn constancy_of_variable(&self, id: VariableId, pending: &mut Vec<Node<'a>>) -> Constancy {
        let variables = &self.cx.scopes.variables;
        let mut copies = Vec::new();
        let mut original = id;
        while let &[source] = variables[original].sources() {
            copies.push(original);
            original = source;
        }
        let Some(value) = variables[original].initializer_if_const() else {
            let is_const = WrittenType::of_part(variables[id].stated_type()).is_const;
            return if is_const && variables[id].capture.is_none() { Constancy::Unknown } else { Constancy::Variable };
        };
        for copy in copies {
            let types = self.of_variable(copy).zip(self.of_variable(original));
            if !types.is_some_and(|(own, original)| self.cx.are_same(&own, &original)) || self.is_written_to(copy) {
                return Constancy::Variable;
            }
        }
        pending.push(value);
        Constancy::Constant
    }

    /// Whether a number is assigned to, or bound to a changeable reference.
    fn is_written_to(&self, number: VariableId) -> bool {
        let scopes = self.cx.scopes;
        let mut names = scopes.with_references(number).into_iter().flat_map(|alias| &scopes.variables[alias].uses);
        names.any(|&name| self.needs_a_variable(Conditional::outermost_around(name)))
    }

    fn needs_a_variable(&self, value: Node<'a>) -> bool {
        let argument = value.parent_if(Kind::NamedArgument).unwrap_or(value);
        let Some(parent) = argument.parent() else { return false };
        match parent.kind() {
            Kind::AssignmentExpression => value.role() == Field::Left,
            Kind::UpdateExpression => true,
            Kind::Declarator => {
                WrittenType::of_part(Declarator::of(parent).and_then(Declarator::ty)).is_changeable_reference()
            }
            Kind::ArgumentList => {
                let call = self.resolve_call(parent.parent().unwrap_or(parent));
                let Some(index) = call.index_of(argument) else { return false };
                let lined_up = call.candidates.iter().filter(|candidate| candidate.lines_up());
                let mut wanted = lined_up.filter_map(|candidate| self.type_wanted_for(candidate, index));
                wanted.any(|ty| ty.is_changeable_reference() && self.cx.is_scalar(&ty))
            }
            _ => false,
        }
    }

    /// The `X` of `int(X)`, or of the same with an alias.
    pub fn converted_number(&self, call: Node<'a>) -> Option<Node<'a>> {
        let gives_number = self.constructs(call) && self.cx.canonical(&self.of(call)?).primitive().is_some();
        let mut arguments = Call::of(call)?.arguments();
        let only = arguments.next()?;
        (gives_number && arguments.next().is_none()).then_some(only)
    }
}
