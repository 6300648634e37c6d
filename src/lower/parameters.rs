//! A lambda's parameters, as generated functions declare them.

use super::code::{Code, Piece, code, comma_separated};
use super::names;
use crate::symbols::{Parameter, WrittenType};
use crate::syntax::{LambdaSyntax, Node, ast};

/// The parameters of a generated function that passes its arguments on to a lambda's body.
pub(super) struct Forwarding {
    pub names: Vec<String>,
    declarations: Vec<(String, Option<Piece>)>,
}

impl Forwarding {
    /// The lambda's own names may hide members of a generated class, so they are used only where callers need them.
    pub fn new(syntax: &LambdaSyntax<'_>, parameters: &[Parameter], keeps_names: bool) -> Self {
        let name = |(index, parameter): (usize, &Parameter)| {
            if keeps_names && !parameter.name.is_empty() { parameter.name.clone() } else { names::parameter(index) }
        };
        let names: Vec<_> = parameters.iter().enumerate().map(name).collect();
        let defaults = defaults(syntax, parameters).into_iter();
        let defaults = defaults.map(|default| default.map(|default| Piece::Unmarked(default.span())));
        let declarations = parameters.iter().zip(&names).map(|(parameter, name)| format!("{} {name}", parameter.ty));
        Self { declarations: declarations.zip(defaults).collect(), names }
    }

    pub fn declarations(&self) -> Vec<String> {
        self.declarations.iter().map(|(declaration, _)| declaration.clone()).collect()
    }

    pub fn arguments(&self) -> Code {
        code![self.names.join(", ")]
    }

    pub fn with_defaults(&self) -> Code {
        let declare = |(declaration, default): &(String, Option<Piece>)| match default {
            Some(value) => code![declaration, " = ", value.clone()],
            None => code![declaration],
        };
        comma_separated(self.declarations.iter().map(declare))
    }
}

/// The default argument of each parameter. A lambda that leaves some out is never called directly, and needs none.
fn defaults<'t>(syntax: &LambdaSyntax<'t>, parameters: &[Parameter]) -> Vec<Option<Node<'t>>> {
    let own: Vec<_> = syntax.parameters().map(ast::Parameter::default).collect();
    if own.len() == parameters.len() { own } else { vec![None; parameters.len()] }
}

/// A lifted function's copy of each of its lambda's parameters.
pub(super) fn own_parameters(syntax: &LambdaSyntax<'_>, parameters: &[Parameter], with_defaults: bool) -> Vec<Code> {
    let (mut written, mut copies) = (syntax.parameters(), Vec::new());
    for (index, (parameter, default)) in parameters.iter().zip(defaults(syntax, parameters)).enumerate() {
        let Some(node) = written.next() else {
            copies.push(vec![format!("{} {}", parameter.ty, names::parameter(index)).into()]);
            continue;
        };
        let (name, whole) = (node.name(), node.node.span());
        let end = name.or(node.ty()).map_or(whole.end, Node::end);
        // An `auto` is spelt out, and so is a type that only the function around it can name so.
        let mut pieces = if WrittenType::of_part(node.ty()) != parameter.ty {
            vec![format!("{} {}", parameter.ty, parameter.name).trim_end().to_owned().into()]
        } else {
            vec![Piece::Source((whole.start..end).into())]
        };
        if name.is_none() {
            pieces.push(format!(" {}", names::parameter(index)).into());
        }
        if with_defaults && default.is_some() {
            pieces.push(Piece::Source((end..whole.end).into()));
        }
        copies.push(pieces);
    }
    copies
}
