//! Default arguments. A funcdef forgets them, so each call of the lambda spells out those that it leaves off.

use super::closure::Closure;
use crate::analysis::Types;
use crate::lower::appendix::Block;
use crate::lower::code::Piece;
use crate::lower::edits::Edit;
use crate::symbols::Parameter;
use crate::syntax::ast::Call;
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
    pub fn fill_in<'c>(&self, types: &Types<'_, 'c>, callee: Node<'c>) -> Option<Edit> {
        let call = Call::of_callee(callee)?;
        let list = call.argument_list()?;
        let resolved = types.resolve_call(call.node);
        let candidate = resolved.candidates.first()?;
        let has_names = list.parts().any(|argument| argument.is(Kind::NamedArgument));
        let mut pieces = Vec::new();
        for &(index, value) in &self.values {
            if candidate.argument_for(index).is_some() {
                continue;
            }
            let name = &self.closure.public_parameters.names[index];
            if !pieces.is_empty() || list.parts().next().is_some() {
                pieces.push(", ".into());
            }
            if has_names {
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
