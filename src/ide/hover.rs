//! Showing what has been inferred.

use std::ops::Range;

use super::document::Document;
use super::lambdas::{Lambda, Lifetime, Variable, capture_type, declarations, describe};
use super::members;
use super::navigation::variable_at;
use super::vocabulary::{self, code};
use crate::analysis::scopes::LambdaId;
use crate::analysis::{Analysis, Escape, File};
use crate::symbols::{Project, WrittenType};
use crate::syntax::{Kind, scan};

/// What to show for the text under the pointer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hover {
    /// The text that it is about.
    pub range: Range<usize>,
    /// In Markdown.
    pub text: String,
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
        if let Some(hover) = self.hover_on_owning(offset) {
            return Some(hover);
        }
        self.in_function(project, offset, |cx, analysis| {
            let function = &analysis.function;
            let specifier =
                cx.place.function.tree().node_at(offset).and_ancestors().find(|node| node.is(Kind::LambdaSpecifier));
            if let Some(specifier) = specifier {
                let word = cx.rules().specifiers().into_iter().find(|word| word.name == specifier.text())?;
                return Some(Hover { range: specifier.span().into(), text: vocabulary::description(&word) });
            }
            if let Some(id) = function
                .scopes
                .lambdas
                .rposition(|lambda| lambda.syntax.head().contains(offset) || lambda.syntax.body.start() == offset)
            {
                return Some(Hover {
                    range: function.scopes.lambdas[id].syntax.head().into(),
                    text: summary(cx.file, analysis, id),
                });
            }
            let Some((name, id)) = variable_at(&function.scopes, offset) else {
                let (name, text) = members::description(&cx, &function.types(cx.file), offset)?;
                return Some(Hover { range: name.into(), text });
            };
            let variable = &function.scopes.variables[id];
            let text = match (function.scopes.callable(id), &variable.capture) {
                (Some(lambda), _) => summary(cx.file, analysis, lambda),
                (None, Some(_)) if variable.is_reference() => {
                    let declaration = format!("{}& {}", capture_type(function, id)?, variable.name);
                    let place =
                        if function.boxes.contains_key(&id) { " It lives in a box, so it never dangles." } else { "" };
                    format!(
                        "{}\n\nThe variable itself, shared with the code around the lambda.{place}",
                        code(&declaration)
                    )
                }
                (None, Some(_)) => {
                    let declaration = format!("{} {}", capture_type(function, id)?, variable.name);
                    format!("{}\n\nThe lambda's own copy. Changes to it last from call to call.", code(&declaration))
                }
                (None, None) if variable.frame.is_some() && variable.declaration.is(Kind::Parameter) => {
                    format!("{}\n\nA parameter of the lambda.", code(variable.declaration.text()))
                }
                (None, None) => return None,
            };
            Some(Hover { range: name.span().into(), text })
        })
    }

    fn hover_on_owning(&self, offset: usize) -> Option<Hover> {
        let id = self.script.outline.at(offset)?;
        let span = self.script.outline.declarations[id].span;
        scan::owning_candidates(self.script.text[span].as_bytes()).next()?;
        let parsed = self.script.parse(id).ok()?;
        let word = parsed.tree.node_at(offset).and_ancestors().find(|node| node.is(Kind::DelegateSpecifier))?;
        let meaning =
            "A delegate of this type keeps its closure alive, and nothing else does. Blueprints cannot bind it.";
        Some(Hover { range: word.span().into(), text: format!("{}\n\n{meaning}", code("owning")) })
    }

    /// Whether the offset is in a lambda, which takes no analysis to tell.
    #[cfg(feature = "cli")]
    pub(crate) fn is_at_lambda(&self, offset: usize) -> bool {
        let mut parsed =
            self.script.outline.touching(self.clamp(offset..offset)).filter_map(|id| self.script.parse(id).ok());
        parsed.any(|parsed| parsed.tree.node_at(offset).and_ancestors().any(|node| node.is(Kind::LambdaExpression)))
    }

    /// The inferred types of captures, parameters and results, what each `[=]` or `[&]` takes, and what sharing costs.
    pub(crate) fn inlay_hints(&self, range: Range<usize>, project: &Project) -> Vec<InlayHint> {
        let (span, mut hints) = (self.clamp(range), Vec::new());
        self.for_lambda_holders(project, span, |_, analysis| {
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
        });
        hints.retain(|hint| span.start <= hint.offset && hint.offset <= span.end);
        hints.sort_by_key(|hint| hint.offset);
        hints
    }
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

fn summary<'a>(file: File<'a>, analysis: &Analysis<'a>, id: LambdaId) -> String {
    let function = &analysis.function;
    let lambda = describe(analysis, id);
    let is_once = function.scopes.lambdas[id].syntax.is_once();
    let result = lambda.result.as_ref().map_or(String::new(), |result| format!(" -> {result}"));
    let once = if is_once { " once" } else { "" };
    let latest = if function.scopes.lambdas[id].syntax.latest().is_some() { " latest" } else { "" };
    let signature =
        format!("[{}]({}){once}{latest}{result}", declarations(&lambda.captures), declarations(&lambda.parameters));

    let captures = captures_in_words(&lambda);
    let kind = match lambda.lifetime {
        Lifetime::Handler if !latest.is_empty() => {
            "**A named handler, with its captures in `this`.** Each evaluation overwrites them. It allocates nothing, binding it \
             twice binds it once, and `UnbindObject(this)` removes it."
        }
        Lifetime::Handler => {
            "**A named handler without the name.** It allocates nothing, binding it twice binds it once, and `UnbindObject(this)` \
             removes it. Capturing anything would make it a closure."
        }
        Lifetime::Closure => "**A new closure each time.** Binding it twice runs it twice.",
        Lifetime::Local if function.lambdas[id].escape == Escape::ThroughCapture => {
            "**Only called, but by a lambda that is kept.** It lasts as long as that one."
        }
        Lifetime::Local => "**Only called locally.**",
        Lifetime::FunctionHandle => "**A function handle.** It lives while anything refers to it.",
    };
    let cost = analysis.decisions.cost(file, function, id);
    format!("{}\n\n{captures}\n\n{kind}\n\nMakes {}. {}", code(&signature), cost.allocates, cost.reason)
}
