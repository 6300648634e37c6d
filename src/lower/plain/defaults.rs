//! Default arguments. A funcdef forgets them, so each call of the lambda gets those that it leaves out.
//!
//! ```text
//! auto f = [](int a = 1, int b = limit) { ... };
//! f();                                              f(1, AslDefault1_f());
//! ```

use super::closure::Closure;
use super::templates;
use crate::analysis::Types;
use crate::lower::code::{Code, Piece, code, comma_separated};
use crate::lower::edits::Edit;
use crate::lower::names;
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
        let mut values = Vec::new();
        for (index, parameter) in syntax.parameters().enumerate() {
            if let Some(value) = parameter.default() {
                values.push((index, value));
            }
        }
        Self { closure, parameters, values }
    }

    /// If `callee` is called, the edit that adds the missing arguments.
    pub fn fill_in<'c>(&self, types: &Types<'_, 'c>, callee: Node<'c>) -> Option<Edit> {
        let call = Call::of_callee(callee)?;
        let list = call.argument_list()?;
        let resolved = types.resolve_call(call.node);
        let candidate = resolved.candidates.first()?;
        let has_names = list.parts().any(|argument| argument.is(Kind::NamedArgument));
        let mut missing = Vec::new();
        for &(index, value) in &self.values {
            if candidate.argument_for(index).is_some() {
                continue;
            }
            let argument = self.argument(index, value);
            let name = &self.closure.named_parameters.names[index];
            missing.push(if has_names { code![name, ": ", argument] } else { argument });
        }
        if missing.is_empty() {
            return None;
        }
        Some(match list.parts().last() {
            Some(last) => Edit::before(last.end(), code![", ", comma_separated(missing)]),
            None => Edit::before(list.start() + 1, comma_separated(missing)),
        })
    }

    fn argument(&self, index: usize, value: Node<'_>) -> Code {
        if !needs_function(value) {
            return code![Piece::Unmarked(value.span())];
        }
        let function = names::plain::default_argument(self.closure.stem, index);
        code![self.closure.linkage.qualified(function), "()"]
    }

    /// The function of each value that needs one.
    pub fn declarations(&self) -> Vec<Code> {
        let mut functions = Vec::new();
        for &(index, value) in &self.values {
            if !needs_function(value) {
                continue;
            }
            let values = self
                .closure
                .linkage
                .values()
                .with("type", &self.parameters[index].ty.clone().without_reference())
                .with("name", names::plain::default_argument(self.closure.stem, index))
                .with("value", Piece::Unmarked(value.span()));
            functions.push(templates::fill("default_argument", &values));
        }
        functions
    }
}
