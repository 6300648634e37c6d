//! Members and functions where another server loses sight of them: on a lambda's variables, and in the statement that
//! opens a lambda.

use std::ops::Range;

use super::contracts::with_promise;
use super::descriptions::{declaration_of, delegate_methods, documentation};
use super::document::Document;
use super::markup::Markup;
use super::meanings::{call_named_by, is_argument_name, is_ours, meanings, name_at, receiver_of};
use crate::analysis::{Context, Types, Word};
use crate::symbols::{DeclaringFile, Member, Project};
use crate::syntax::ast::{Call, View};
use crate::syntax::{Kind, Node};
use crate::text::Span;

/// Where something is declared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Declaration {
    /// The file. There is none for the document itself.
    pub file: Option<DeclaringFile>,
    /// Its name, in bytes of that file's text as UTF-8.
    pub range: Range<usize>,
}

impl Document {
    /// Where the member, function or type at `offset` is declared, once for each overload. It answers for the members of a
    /// lambda's parameters and captures, and in the statement that opens a lambda. What is built in has no place.
    pub(crate) fn declarations(&self, offset: usize, project: &Project) -> Vec<Declaration> {
        let found = self.in_function(project, offset, |cx, analysis| {
            let name = name_at(&cx, offset).filter(|&name| is_ours(&cx, name))?;
            let places = meanings(&cx, &analysis.function.types(cx.file), name)
                .into_iter()
                .filter_map(|member| cx.file.symbols.locate(member.symbol, name.text(), cx.file.text));
            Some(places.map(|(file, span)| Declaration { file, range: span.into() }).collect())
        });
        found.unwrap_or_default()
    }
}

/// The name at `offset`, and what to say of it.
pub(super) fn description<'t>(cx: &Context<'_, 't>, types: &Types<'_, 't>, offset: usize) -> Option<(Span, Markup)> {
    let name = name_at(cx, offset)?;
    if is_argument_name(name) {
        return Some((name.span(), named_parameter(cx, types, name)?));
    }
    let members = meanings(cx, types, name);
    if let Some(word) = own_word(cx, types, name)
        && !members.iter().any(|member| member.symbol.is_from_script() && member.symbol.is_function())
    {
        return Some((name.span(), Markup::of_word(&word)));
    }
    let first = members.first()?.symbol;
    let mut markup = if is_ours(cx, name) { declarations(cx, &members) } else { Markup::default() };
    // No other server knows of contracts.
    if let Some(contract) = cx.file.symbols.contract_of(first).filter(|_| call_named_by(name).is_some()) {
        markup = with_promise(markup, contract);
    }
    if markup.plain.is_empty() { None } else { Some((name.span(), markup)) }
}

fn declarations<'t>(cx: &Context<'_, 't>, members: &[Member<'t>]) -> Markup {
    let show = |member: &Member<'t>| declaration_of(cx, member, &member.symbol.default_arguments());
    let mut lines: Vec<_> = members.iter().filter_map(show).collect();
    lines.dedup();
    let markup = Markup::of_code(&lines.join("\n"));
    match members.iter().find_map(|member| documentation(cx, member.symbol)) {
        Some(comment) => markup.verbatim(&comment),
        None => markup,
    }
}

/// The parameter that the `Name` of `Name = Value` stands for.
fn named_parameter<'t>(cx: &Context<'_, 't>, types: &Types<'_, 't>, name: Node<'t>) -> Option<Markup> {
    let call = Call::around(name.parent()?.parent()?).filter(|_| is_ours(cx, name))?;
    types.resolve_call(call.node).overloads().find_map(|overload| {
        let index = overload.parameters().iter().position(|parameter| parameter.name == name.text())?;
        let ty = cx.spell(&types.callees.parameter_type(overload, index)?);
        Some(Markup::of_code(&format!("{ty} {}", name.text())))
    })
}

/// A method that no source declares, if a call names one.
pub(super) fn own_word<'t>(cx: &Context<'_, 't>, types: &Types<'_, 't>, name: Node<'t>) -> Option<Word> {
    let call = call_named_by(name)?;
    let mut words = Vec::new();
    if let Some(receiver) = receiver_of(name).and_then(|object| types.of(object)) {
        words = cx.lambda_methods(&receiver);
        if receiver.delegate().is_some_and(|delegate| delegate.is_owning_delegate() || is_ours(cx, name)) {
            words.extend(delegate_methods(cx, &receiver));
        }
    }
    if let Some(algorithm) = types.algorithm(call).filter(|_| call.method().is_none()) {
        words = cx.lambda_methods(&algorithm.ty);
    }
    // The engine has a `Sort` of its own, which takes no lambda.
    if call.arguments().next().is_none_or(|first| first.is(Kind::BooleanLiteral)) {
        words.retain(|word| word.name != "Sort");
    }
    words.into_iter().chain(cx.rules().binders(None)).find(|word| word.name == name.text())
}
