//! Help with the arguments of the call that the cursor is in.

use std::ops::Range;

use super::document::Document;
use super::meanings::is_ours;
use super::members::own_word;
use crate::analysis::{Candidate, Context, Overload, Slot, Types};
use crate::symbols::Project;
use crate::syntax::ast::{Call, View, last_name};
use crate::syntax::{Kind, Unfinished};
use crate::text::Span;

/// What the call at the cursor may take.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SignatureHelp {
    /// One for each overload.
    pub signatures: Vec<Signature>,
    /// The index of the first that has room for the arguments so far.
    pub likeliest: usize,
    /// The index of the argument that the cursor is in. A lambda that stands for a pair counts as two.
    pub argument: usize,
}

/// One way to call a function.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Signature {
    /// As it is declared.
    pub label: String,
    /// Where each parameter is in the label, in bytes.
    pub parameters: Vec<Range<usize>>,
}

impl Signature {
    fn new(head: &str, parameters: impl Iterator<Item = String>) -> Self {
        let mut signature = Self { label: format!("{head}("), parameters: Vec::new() };
        for parameter in parameters {
            if !signature.parameters.is_empty() {
                signature.label += ", ";
            }
            signature.parameters.push(signature.label.len()..signature.label.len() + parameter.len());
            signature.label += &parameter;
        }
        signature.label += ")";
        signature
    }
}

impl Document {
    /// For a call on a lambda's variable, of a callable local, or in a statement that opens a lambda.
    pub(crate) fn signature_help(&self, offset: usize, project: &Project) -> Option<SignatureHelp> {
        let cursor = self.clamp(offset..offset);
        let declaration = self.declaration_before(cursor.start)?.span;
        if !Unfinished::new(self.code(), Span::new(declaration.start, cursor.start)).is_in_parentheses() {
            return None;
        }
        let (before, after) = (self.code()[..cursor.start].trim_end(), self.code()[cursor.start..].trim_start());
        let lacks_argument = before.ends_with(['(', ',']) && after.starts_with([')', ',', ';', '}']);
        let is_at_line_end = self.code()[cursor.start..].lines().next().is_none_or(|rest| rest.trim().is_empty());
        let filler = if lacks_argument || (is_at_line_end && before.ends_with(['(', ','])) { "0" } else { "" };
        self.try_endings(project, cursor, filler, |cx, analysis| {
            help_at(&cx, &analysis.function.types(cx.file), cursor.start)
        })
    }
}

fn help_at<'t>(cx: &Context<'_, 't>, types: &Types<'_, 't>, offset: usize) -> Option<SignatureHelp> {
    let around = cx.place.function.tree().node_at(offset).and_ancestors().take_while(|node| !node.is(Kind::Block));
    let list = around.filter(|node| node.is(Kind::ArgumentList)).find(|list| list.start() < offset)?;
    let call = Call::around(list)?;
    let callee = call.callee()?;
    let name = callee.tokens().last()?;
    let argument = list.children().filter(|child| child.is_token(",") && child.start() < offset).count();

    let call = types.resolve_call(call.node);
    let is_declared = |overload: &Overload<'t>| {
        overload.is_from_script() && overload.member().is_none_or(|member| member.symbol.is_function())
    };
    if let Some(word) = own_word(cx, types, name).filter(|_| !call.overloads().any(is_declared)) {
        let (head, rest) = word.form.split_once('(')?;
        let inside = rest.strip_suffix(')')?;
        let parameters = split_at_outer_commas(inside);
        let signatures = vec![Signature::new(head, parameters.into_iter().map(str::to_owned))];
        return Some(SignatureHelp { signatures, likeliest: 0, argument });
    }
    if call.candidates.is_empty() || !is_ours(cx, name) {
        return None;
    }
    let signature = |overload: &Overload<'t>| {
        let mut defaults = overload.member().map_or(Vec::new(), |member| member.symbol.default_arguments());
        // The first parameter of a mixin is its receiver.
        defaults.drain(..defaults.len().saturating_sub(overload.parameters().len()));
        let parameters = overload.parameters().iter().enumerate().map(|(index, parameter)| {
            let ty = types.callees.parameter_type(overload, index).map_or(parameter.ty.clone(), |ty| cx.spell(&ty));
            match defaults.get(index) {
                Some(Some(default)) => format!("{ty} {} = {default}", parameter.name),
                _ => format!("{ty} {}", parameter.name).trim_end().to_owned(),
            }
        });
        let declared = overload.member().and_then(|member| cx.file.symbols.signature(member));
        let result = declared.map_or(String::new(), |declared| format!("{} ", cx.spell(&declared.result)));
        Signature::new(&format!("{result}{}", last_name(callee)), parameters)
    };
    let has_room = |candidate: &Candidate<'t>| !candidate.slots.contains(&Slot::Excess);
    let fitting = call.candidates.iter().position(Candidate::lines_up);
    let likeliest = fitting.or_else(|| call.candidates.iter().position(has_room)).unwrap_or(0);
    Some(SignatureHelp {
        signatures: call.overloads().map(signature).collect(),
        likeliest,
        argument: parameter_at(&call.candidates[likeliest], argument),
    })
}

fn split_at_outer_commas(list: &str) -> Vec<&str> {
    let mut depth = 0;
    let parts = list.split(|character| {
        depth += i32::from(matches!(character, '(' | '<')) - i32::from(matches!(character, ')' | '>'));
        character == ',' && depth == 0
    });
    parts.map(str::trim).filter(|part| !part.is_empty()).collect()
}

/// The parameter that an argument fills, or else would fill if the candidate had enough.
fn parameter_at(candidate: &Candidate<'_>, argument: usize) -> usize {
    if let Some(parameter) = candidate.slots.get(argument).and_then(|slot| slot.parameter()) {
        return parameter;
    }
    let pairs = candidate.slots.iter().take(argument).filter(|slot| matches!(slot, Slot::Pair(_)));
    argument + pairs.count()
}
