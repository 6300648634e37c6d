//! Showing what has been inferred.

use std::ops::Range;

use super::contracts;
use super::descriptions::owning;
use super::document::Document;
use super::lambdas::{Lambda, Lifetime, Variable, capture_type, declarations, describe};
use super::markup::Markup;
use super::meanings::{is_in_opening_statement, is_our_variable};
use super::members;
use super::navigation::variable_at;
use crate::analysis::scopes::{LambdaId, VariableId};
use crate::analysis::{Analysis, Context, Escape, File};
use crate::symbols::{Project, WrittenType};
use crate::syntax::{Kind, Node};
use crate::text::Span;

/// What to show for the text under the pointer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hover {
    /// The text that it is about.
    pub range: Range<usize>,
    /// In Markdown.
    pub text: String,
    /// The same with no markup.
    pub plain_text: String,
}

/// Text to show in a line, as if it had been written there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct InlayHint {
    /// Where.
    pub offset: usize,
    /// With any spaces that it needs around it.
    pub text: String,
}

impl Document {
    /// On a lambda's head or a callable local: its signature, captures and lifetime. On a capture or a lambda's
    /// parameter in a body: its type. On a word that lambdas add: what it does. On a member that is reached
    /// through a lambda's variable: its declaration.
    pub fn hover(&self, offset: usize, project: &Project) -> Option<Hover> {
        let in_function = || self.in_function(project, offset, |cx, analysis| hover_in_function(&cx, analysis, offset));
        let (span, Markup { markdown, plain }) = self.hover_in_head(offset).or_else(in_function)?;
        Some(Hover { range: span.into(), text: markdown, plain_text: plain })
    }

    /// On `owning`, or on a contract.
    fn hover_in_head(&self, offset: usize) -> Option<(Span, Markup)> {
        let outline = &self.script.outline;
        let id = outline.at(offset).filter(|&id| outline.declarations[id].head().contains(offset))?;
        let tree = self.script.head(id).ok()?;
        let node = tree.node_at(offset);
        match node.and_ancestors().find(|node| node.is(Kind::DelegateSpecifier)) {
            Some(word) => Some((word.span(), Markup::of_word(&owning()))),
            None => contracts::description(node, offset),
        }
    }

    /// The inferred types of captures, parameters and results, what each `[=]` or `[&]` takes, and what sharing costs.
    pub(crate) fn inlay_hints(&self, range: Range<usize>, project: &Project) -> Vec<InlayHint> {
        let span = self.clamp(range);
        let found = self.findings(project, span, &self.known_hints, |_, analysis| {
            let mut hints = Vec::new();
            let function = &analysis.function;
            for (id, scope) in function.scopes.lambdas.iter_enumerated() {
                let lambda = describe(analysis, id);
                for &variable in &scope.captures {
                    if let Some(entry) = function.scopes.variables[variable].entry()
                        && entry.name().is_some()
                        && entry.ty().is_none()
                        && let Some(ty) = capture_type(function, variable)
                    {
                        let space = if entry.is_reference() { "" } else { " " };
                        hints.push(InlayHint { offset: entry.node.start(), text: format!("{ty}{space}") });
                    }
                }
                for (parameter, node) in lambda.parameters.iter().zip(scope.syntax.parameters()) {
                    if let Some(ty) = parameter.ty.as_ref().filter(|ty| !ty.contains("auto"))
                        && WrittenType::of_part(node.ty()).is_auto()
                    {
                        hints.push(InlayHint { offset: node.node.end(), text: format!(": {ty}") });
                    }
                }
                if let Some(default) = scope.syntax.default_capture() {
                    let taken = declarations(lambda.captures.iter().filter(|capture| capture.range.is_none()));
                    hints.push(InlayHint {
                        offset: default.end(),
                        text: format!(" {}", if taken.is_empty() { "nothing" } else { &taken }),
                    });
                }
                hints.extend(cost_of_sharing(&lambda).map(|text| InlayHint { offset: lambda.capture_list.end, text }));
                let result = lambda.result.filter(|result| result != "void" && scope.syntax.result.is_none());
                hints.extend(
                    result.map(|result| InlayHint { offset: scope.syntax.head().end, text: format!(" -> {result}") }),
                );
            }
            hints.into_iter().map(|hint| (Span::empty(hint.offset), hint.text)).collect()
        });
        let mut hints: Vec<_> = found.into_iter().map(|(at, text)| InlayHint { offset: at.start, text }).collect();
        hints.retain(|hint| span.start <= hint.offset && hint.offset <= span.end);
        hints.sort_by_key(|hint| hint.offset);
        hints
    }
}

fn hover_in_function<'t>(cx: &Context<'_, 't>, analysis: &Analysis<'t>, offset: usize) -> Option<(Span, Markup)> {
    let node = cx.place.function.tree().node_at(offset);
    if let Some(specifier) = node.and_ancestors().find(|node| node.is(Kind::LambdaSpecifier)) {
        let word = cx.rules().specifiers().into_iter().find(|word| word.name == specifier.text())?;
        return Some((specifier.span(), Markup::of_word(&word)));
    }
    let lambdas = &cx.scopes.lambdas;
    if let Some(id) =
        lambdas.rposition(|lambda| lambda.syntax.head().contains(offset) || lambda.syntax.body.start() == offset)
    {
        return Some((lambdas[id].syntax.head(), summary(cx.file, analysis, id)));
    }
    match variable_at(cx.scopes, offset) {
        Some((name, id)) => Some((name.span(), variable_description(cx, analysis, name, id)?)),
        None => members::description(cx, &analysis.function.types(cx.file), offset),
    }
}

fn variable_description<'t>(
    cx: &Context<'_, 't>,
    analysis: &Analysis<'t>,
    name: Node<'t>,
    id: VariableId,
) -> Option<Markup> {
    let function = &analysis.function;
    let variable = &cx.scopes.variables[id];
    if let Some(lambda) = cx.scopes.callable(id) {
        return Some(summary(cx.file, analysis, lambda));
    }
    if variable.is_reference() {
        let declaration = format!("{}& {}", capture_type(function, id)?, variable.name);
        let place = if function.boxes.contains_key(&id) {
            " The variable is stored in a box, so the reference never dangles."
        } else {
            ""
        };
        let meaning = format!("The variable itself, shared with the code around the lambda.{place}");
        return Some(Markup::of_code(&declaration).sentences(&meaning));
    }
    if variable.capture.is_some() {
        let declaration = format!("{} {}", capture_type(function, id)?, variable.name);
        return Some(
            Markup::of_code(&declaration).sentences("The lambda's own copy. Changes to it last from call to call."),
        );
    }
    let declaration = || Some(format!("{} {}", cx.spell(&function.types(cx.file).of_variable(id)?), variable.name));
    let is_auto = WrittenType::of_part(variable.stated_type()).is_auto();
    if variable.frame.is_some() && variable.declaration.is(Kind::Parameter) {
        let inferred = if is_auto { declaration() } else { None };
        let shown = inferred.unwrap_or(variable.declaration.text().to_owned());
        return Some(Markup::of_code(&shown).sentences("A parameter of the lambda."));
    }
    // Another server shows any other local.
    let is_lost = is_in_opening_statement(name)
        || is_in_opening_statement(variable.declaration)
        || (is_auto && is_our_variable(cx, id));
    if is_lost { Some(Markup::of_code(&declaration()?)) } else { None }
}

fn cost_of_sharing(lambda: &Lambda) -> Option<String> {
    lambda.captures.iter().find(|capture| capture.is_shared)?;
    let cost = match lambda.captures.iter().filter(|capture| capture.is_boxed).count() {
        _ if !lambda.makes_object => "no object".to_owned(),
        0 => "a closure".to_owned(),
        1 => "a closure and a box".to_owned(),
        count => format!("a closure and {count} boxes"),
    };
    Some(format!(" /* {cost} */"))
}

fn captures_in_words(lambda: &Lambda) -> String {
    let sentence = |is_wanted: fn(&Variable) -> bool, before: &str, after: &str| {
        let names: Vec<_> = lambda
            .captures
            .iter()
            .filter(|capture| is_wanted(capture))
            .map(|capture| format!("`{}`", capture.name))
            .collect();
        if names.is_empty() { None } else { Some(format!("{before} {}{after}.", names.join(", "))) }
    };
    let sentences = [
        sentence(|capture| !capture.is_shared, "Copies", " when it is evaluated"),
        sentence(|capture| capture.is_shared && !capture.is_boxed, "Shares", ""),
        sentence(|capture| capture.is_boxed, "Shares", ", each through a box"),
    ];
    if lambda.captures.is_empty() {
        "Captures nothing.".to_owned()
    } else {
        sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}

fn summary<'a>(file: File<'a>, analysis: &Analysis<'a>, id: LambdaId) -> Markup {
    let function = &analysis.function;
    let lambda = describe(analysis, id);
    let is_once = function.scopes.lambdas[id].syntax.is_once();
    let result = lambda.result.as_ref().map_or(String::new(), |result| format!(" -> {result}"));
    let once = if is_once { " once" } else { "" };
    let latest = if function.scopes.lambdas[id].syntax.latest().is_some() { " latest" } else { "" };
    let signature =
        format!("[{}]({}){once}{latest}{result}", declarations(&lambda.captures), declarations(&lambda.parameters));

    let captures = captures_in_words(&lambda);
    let (kind, explanation) = match lambda.lifetime {
        Lifetime::Handler if !latest.is_empty() => (
            "A named handler, with its captures in `this`.",
            "Each evaluation overwrites them. It allocates nothing, binding it twice binds it once, and `UnbindObject(this)` \
             removes it.",
        ),
        Lifetime::Handler => (
            "A named handler without the name.",
            "It allocates nothing, binding it twice binds it once, and `UnbindObject(this)` removes it. Capturing anything \
             would make it a closure.",
        ),
        Lifetime::Closure => ("A new closure each time.", "Binding it twice runs it twice."),
        Lifetime::Local if function.lambdas[id].escape == Escape::ThroughCapture => {
            ("Only called, but by a lambda that is kept.", "This lambda lives as long as the kept one.")
        }
        Lifetime::Local => ("Only called locally.", ""),
        Lifetime::FunctionHandle => ("A function handle.", "The closure lives while any handle refers to it."),
    };
    let cost = analysis.decisions.cost(file, function, id);
    let lifetime = format!("Creates {}. {}", cost.allocates, cost.reason);
    Markup::of_code(&signature).sentences(&captures).headed(kind, explanation).sentences(&lifetime)
}
