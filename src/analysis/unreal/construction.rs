//! Bindings that a construction script makes.
//!
//! An actor that is placed in a level does not run its construction script again in play. The level stores the
//! actor's bindings, but no closure and no hidden member. So the lambda would never run, or run with empty captures.

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::forms::Form;
use super::lifetime::{Lifetime, Sink};
use super::plan::FunctionPlan;
use super::usage::Usage;
use crate::analysis::context::{Context, File};
use crate::analysis::escape::Escape;
use crate::analysis::function::DraftLambdas;
use crate::analysis::scopes::Frame;
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::ast::{Call, View, last_name, text_of};
use crate::syntax::{DeclarationId, Kind, Node, Script, words};
use crate::text::Span;

const CONSTRUCTION_SCRIPTS: [&str; 2] = ["ConstructionScript", "UserConstructionScript"];

/// The bindings in a method that need more than the level stores, if its class has a construction script.
pub(crate) fn unsaved_bindings<'t>(cx: &Context<'_, 't>, lambdas: &DraftLambdas, plan: &FunctionPlan<'t>) -> Vec<Span> {
    let Some(class) = cx.own_class() else { return Vec::new() };
    if CONSTRUCTION_SCRIPTS.iter().all(|name| cx.file.symbols.own_members(class, name).is_empty()) {
        return Vec::new();
    }
    let mut spans = Vec::new();
    for (id, site) in plan.sites.iter_enumerated() {
        if !site.at.hands_over() || !runs_with_the_method(cx, lambdas, site.at.frame) {
            continue;
        }
        let is_unsaved = match plan.closure_used_at(id) {
            Some(closure) if matches!(closure.possible_sink(), Some(Sink::Call { .. })) => {
                !matches!(closure.lifetime(&Usage::new(cx.file)), Lifetime::Bounded(_))
            }
            Some(_) => true,
            None => matches!(plan.lambdas[site.at.lambda].form, Form::Latest { .. }),
        };
        if is_unsaved {
            spans.push(site.at.head);
        }
    }
    spans
}

/// The body of a lambda that is bound runs later.
fn runs_with_the_method(cx: &Context<'_, '_>, lambdas: &DraftLambdas, frame: Frame) -> bool {
    let mut around = std::iter::successors(frame, |&lambda| cx.scopes.lambdas[lambda].parent);
    around.all(|lambda| lambdas[lambda].escape == Escape::Never)
}

/// Refuses the bindings in methods that a construction script calls, unless `BeginPlay` calls them too.
pub(crate) fn check_bindings(file: File<'_>, bindings: impl Iterator<Item = Span>, diagnostics: &mut Vec<Diagnostic>) {
    let outline = &file.script.outline;
    let mut methods_by_class = FxHashMap::default();
    for span in bindings {
        let Some(method) = outline.at(span.start) else { continue };
        let Some(class) = outline.declarations[method].parent else { continue };
        let methods = methods_by_class.entry(class).or_insert_with(|| Methods::of(file.script, class));
        if methods.runs_only_in_construction(method) {
            let message = "the construction script binds this lambda, and a placed actor does not save its captures";
            let help = "bind it in `BeginPlay`";
            diagnostics.push(Diagnostic::new(Code::UnsupportedPlace, span, message, help));
        }
    }
}

/// The methods of one class, by name.
struct Methods<'s> {
    script: &'s Script<'s>,
    by_name: FxHashMap<&'s str, Vec<DeclarationId>>,
    /// Those that a construction script may reach, going by words alone. This needs no parser, and rules out most.
    mentioned: OnceCell<FxHashSet<DeclarationId>>,
    only_in_construction: OnceCell<FxHashSet<DeclarationId>>,
}

impl<'s> Methods<'s> {
    fn of(script: &'s Script<'s>, class: DeclarationId) -> Self {
        let outline = &script.outline;
        let end = outline.declarations[class].span.end;
        let mut by_name = FxHashMap::<_, Vec<_>>::default();
        for id in outline.touching(outline.declarations[class].span) {
            let member = &outline.declarations[id];
            if member.parent == Some(class) && member.span.start < end && member.brace.is_some() {
                for &name in outline.names_of(member) {
                    by_name.entry(&script.text[name.start..name.end]).or_default().push(id);
                }
            }
        }
        Self { script, by_name, mentioned: OnceCell::new(), only_in_construction: OnceCell::new() }
    }

    fn runs_only_in_construction(&self, method: DeclarationId) -> bool {
        let mentioned = self.mentioned.get_or_init(|| self.reached_from(&CONSTRUCTION_SCRIPTS, Self::mentioned_by));
        if !mentioned.contains(&method) {
            return false;
        }
        let only_in_construction = self.only_in_construction.get_or_init(|| {
            let in_construction = self.reached_from(&CONSTRUCTION_SCRIPTS, Self::called_by);
            &in_construction - &self.reached_from(&["BeginPlay"], Self::called_by)
        });
        only_in_construction.contains(&method)
    }

    /// These methods, and all that `next` leads to from them, directly or not.
    fn reached_from(
        &self,
        names: &[&str],
        next: fn(&Self, DeclarationId) -> Vec<DeclarationId>,
    ) -> FxHashSet<DeclarationId> {
        let mut pending: Vec<_> = names.iter().flat_map(|name| self.named(name)).collect();
        let mut reached = FxHashSet::default();
        while let Some(method) = pending.pop() {
            if reached.insert(method) {
                pending.extend(next(self, method));
            }
        }
        reached
    }

    fn named(&self, name: &str) -> impl Iterator<Item = DeclarationId> + use<'_> {
        self.by_name.get(name).into_iter().flatten().copied()
    }

    fn mentioned_by(&self, method: DeclarationId) -> Vec<DeclarationId> {
        let span = self.script.outline.declarations[method].span;
        let text = &self.script.text[span.start..span.end];
        let words = words(text.as_bytes()).filter_map(|word| str::from_utf8(word).ok());
        words.flat_map(|word| self.named(word)).collect()
    }

    /// The methods that one calls on `this`, outside its lambdas.
    fn called_by(&self, method: DeclarationId) -> Vec<DeclarationId> {
        let Ok(parsed) = self.script.parse(method) else { return Vec::new() };
        let outside_lambdas = parsed.tree.root().walk(|node| !node.is(Kind::LambdaExpression));
        let callees = outside_lambdas.filter_map(Call::of).filter_map(callee_on_this);
        callees.flat_map(|callee| self.named(last_name(callee))).collect()
    }
}

fn callee_on_this(call: Call<'_>) -> Option<Node<'_>> {
    let callee = call.callee()?;
    let is_on_this =
        callee.is(Kind::Identifier) || call.method().is_some_and(|method| text_of(method.object()) == "this");
    is_on_this.then_some(callee)
}
