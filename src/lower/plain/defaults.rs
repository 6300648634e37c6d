//! Default arguments. A funcdef forgets them, so each call of the lambda spells out those that it leaves off.

use super::closure::Closure;
use crate::lower::appendix::Block;
use crate::lower::plan::{Edit, Piece};
use crate::symbols::Parameter;
use crate::syntax::ast::{Call, NamedArgument, View, text_of};
use crate::syntax::{Kind, LambdaSyntax, Node};

pub(super) struct Defaults<'a, 't> {
    closure: &'a Closure<'a>,
    parameters: &'a [Parameter],
    /// Each with the index of its parameter.
    values: Vec<(usize, Node<'t>)>,
}

/// A local at the call could hide a name in the value, so such a value gets a function of its own.
fn needs_function(value: Node<'_>) -> bool {
    value.subtree().any(|node| node.is(Kind::Identifier))
}

impl<'a, 't> Defaults<'a, 't> {
    pub fn new(closure: &'a Closure<'a>, syntax: &LambdaSyntax<'t>, parameters: &'a [Parameter]) -> Self {
        let values = syntax.parameters().enumerate();
        let values = values.filter_map(|(index, parameter)| Some((index, parameter.default()?))).collect();
        Self { closure, parameters, values }
    }

    fn function(&self, index: usize) -> String {
        format!("AslDefault{index}_{}", self.closure.stem)
    }

    /// If `callee` is called, the edit that adds the missing arguments.
    pub fn fill_in(&self, callee: Node<'_>) -> Option<Edit> {
        let list = Call::of_callee(callee)?.argument_list()?;
        let named: Vec<_> =
            list.parts().filter_map(NamedArgument::of).map(|argument| text_of(argument.name())).collect();
        let positional_count = list.parts().count() - named.len();
        let mut pieces = Vec::new();
        for &(index, value) in &self.values {
            let name = &self.closure.public_parameters.names[index];
            if index < positional_count || named.contains(&name.as_str()) {
                continue;
            }
            if !pieces.is_empty() || list.parts().next().is_some() {
                pieces.push(", ".into());
            }
            if !named.is_empty() {
                pieces.push(format!("{name}: ").into());
            }
            pieces.push(if needs_function(value) {
                format!("{}{}()", self.closure.qualifier, self.function(index)).into()
            } else {
                Piece::Unmarked(value.span())
            });
        }
        let end = list.parts().last().map_or(list.start() + 1, Node::end);
        if pieces.is_empty() { None } else { Some(Edit::before(end, pieces)) }
    }

    pub fn write(&self, out: &mut Block<'_>) {
        for &(index, value) in self.values.iter().filter(|&&(_, value)| needs_function(value)) {
            let ty = self.parameters[index].ty.clone().without_reference();
            out.line("");
            out.open(format!("{}{ty} {}()", self.closure.modifier, self.function(index)));
            out.line_with(["return ".into(), Piece::Unmarked(value.span()), ";".into()]);
            out.close();
        }
    }
}
