//! Warnings about bindings that may run again and again.
//!
//! ```angelscript
//! void Tick(float DeltaSeconds) { Plan(); }
//! void Plan() { Queue.Add(FStep([Power] { Hit(Power); })); }   // A closure on every frame, and none is freed.
//! ```
//!
//! Each function notes its [`Binding`]s. Whether they repeat depends on which methods call it, so that is decided once
//! for the whole script.

use rustc_hash::FxHashMap;

use super::callers::Callers;
use super::closures::{ClosurePlan, Keeper};
use super::construction::runs_with_the_method;
use super::engine_class::EngineClass;
use super::forms::Form;
use super::lifetime::{Lifetime, Reason, Sink};
use super::plan::FunctionPlan;
use super::site::Site;
use super::taken_apart::script_taking_apart;
use super::usage::{Usage, event_name};
use super::{latest, owning, weak_captures};
use crate::analysis::context::{Context, File};
use crate::analysis::function::DraftLambdas;
use crate::diagnostic::{Code, Diagnostic, Fix, TextEdit};
use crate::symbols::{DelegateKind, WrittenType};
use crate::syntax::ast::{Assignment, Call, Declarator, View, last_name, text_of};
use crate::syntax::scan::REMOVE_LAMBDA;
use crate::syntax::{DeclarationId, Kind, Node};
use crate::text::Span;

/// A binding that deserves a warning if it repeats. It is plain data.
#[derive(Clone, Debug)]
pub(crate) struct Binding {
    head: Span,
    /// Whether it runs when its function does, and not later in the body of another lambda.
    runs_with_the_method: bool,
    /// Whether closures would pile up if it ran on every frame.
    piles_up: bool,
    is_never_removed: bool,
    /// Where `latest` could be written.
    latest_at: Option<Span>,
    /// The callee, if a contract on it could free the closure.
    callee: Option<String>,
    remedy: Option<Remedy>,
}

/// One edit that makes a binding safe to repeat.
#[derive(Clone, Debug)]
enum Remedy {
    /// Make the delegate with this path owning.
    Owning(String),
    /// Name a capture as the owner. `callee` covers the `AddLambda(` or the `BindLambda(`.
    NamedOwner { capture: String, verb: &'static str, callee: Span },
    /// Remove the `=` or the `&` that captures nothing.
    EmptyCaptureList(Span),
}

impl Binding {
    pub fn spans_mut(&mut self) -> impl Iterator<Item = &mut Span> {
        let of_remedy = match &mut self.remedy {
            Some(Remedy::NamedOwner { callee: span, .. } | Remedy::EmptyCaptureList(span)) => Some(span),
            Some(Remedy::Owning(_)) | None => None,
        };
        [&mut self.head].into_iter().chain(&mut self.latest_at).chain(of_remedy)
    }
}

pub(crate) fn repeatable_bindings<'t>(
    cx: &Context<'_, 't>,
    lambdas: &DraftLambdas,
    plan: &FunctionPlan<'t>,
) -> Vec<Binding> {
    if !plan.sites.iter().any(|site| site.at.hands_over()) {
        return Vec::new();
    }
    let class = cx.own_class().map(|class| EngineClass::of(cx.file, class));
    let runs_once = is_test(cx) || class.as_ref().is_some_and(|engine| engine.runs_once(cx.place.name()));
    let has_per_frame_method =
        class.as_ref().is_some_and(|engine| engine.per_frame_methods().any(|name| cx.file.script.contains(name)));
    let usage = Usage::new(cx.file);

    let mut bindings = Vec::new();
    for (id, site) in plan.sites.iter_enumerated() {
        let runs_with_the_method = runs_with_the_method(cx, lambdas, site.at.frame);
        if runs_once && runs_with_the_method {
            continue;
        }
        let closure =
            plan.closure_made_at(id).filter(|closure| !matches!(closure.keeper, Keeper::Nobody | Keeper::Delegate));
        let is_never_removed = has_per_frame_method
            && site.handle().is_some()
            && !cx.file.script.contains(REMOVE_LAMBDA)
            && !cx.file.script.contains("UnbindObject");
        let may_pile_up = has_per_frame_method && runs_with_the_method && (is_never_removed || !site.is_released(cx));
        let piles_up = may_pile_up && closure.is_some_and(|closure| piles_up(cx, plan, closure, &usage));
        let remedy = match closure {
            Some(closure) => remedy_for_closure(cx, plan, closure, &usage),
            None => empty_capture_list(cx, plan, site),
        };
        if piles_up || remedy.is_some() {
            let latest_at = latest::place(cx, site).map(Span::empty);
            let head = site.at.head;
            let callee = match closure.map(|closure| closure.lifetime(&usage)) {
                Some(Lifetime::Owner(Reason::NoPromise(callee))) if site.promise.is_none() => Some(callee.clone()),
                _ => None,
            };
            bindings.push(Binding {
                head,
                runs_with_the_method,
                piles_up,
                is_never_removed,
                latest_at,
                callee,
                remedy,
            });
        }
    }
    bindings
}

fn is_test(cx: &Context<'_, '_>) -> bool {
    let parameters = cx.place.syntax().into_iter().flat_map(|function| function.parameters());
    parameters
        .map(|parameter| WrittenType::of_part(parameter.ty()))
        .any(|ty| ty.is("FUnitTest") || ty.is("FIntegrationTest"))
}

fn piles_up<'t>(cx: &Context<'_, 't>, plan: &FunctionPlan<'t>, closure: &ClosurePlan<'t>, usage: &Usage<'t>) -> bool {
    let sink_lets_go = match closure.possible_sink() {
        Some(Sink::Event(member)) => {
            closure.bindings.iter().all(|&binding| follows_clear(cx, plan, &plan.sites[binding]))
                || member.source.object.is_some_and(|object| is_made_here(cx, object))
        }
        Some(sink) => !sink.is_endless(),
        None => false,
    };
    !sink_lets_go || !matches!(closure.lifetime(usage), Lifetime::Bounded(_))
}

/// Whether the function clears the event, and this is the first lambda that it adds there. No other finds it empty.
fn follows_clear<'t>(cx: &Context<'_, 't>, plan: &FunctionPlan<'t>, binding: &Site<'t>) -> bool {
    let event_of = |site: &Site<'t>| site.binder.as_ref().map(|binder| event_name(binder.receiver));
    let event = event_of(binding);
    let is_called = |name: &str| {
        let mut methods = cx.place.function.subtree().filter_map(Call::of).filter_map(Call::method);
        methods.any(|method| text_of(method.member()) == name && method.object().map(event_name) == event)
    };
    let mut earlier = plan.sites.iter().filter(|other| other.at.value.start() < binding.at.value.start());
    is_called("UnbindObject") || (is_called("Clear") && !earlier.any(|other| event_of(other) == event))
}

/// Whether the function gives a variable a new object, whose closures are freed with it.
fn is_made_here(cx: &Context<'_, '_>, object: Node<'_>) -> bool {
    let makes_it = |call: Call<'_>| {
        let value = call.node.ancestors().take_while(|node| !node.is(Kind::Block));
        let target = value
            .filter_map(|node| {
                Declarator::of(node).map(Declarator::name).or(Assignment::of(node).map(Assignment::left))
            })
            .next();
        matches!(call.callee().map(last_name), Some("NewObject" | "SpawnActor" | "CreateWidget"))
            && target.is_some_and(|target| text_of(target) == object.text())
    };
    cx.place.function.subtree().filter_map(Call::of).any(makes_it)
}

fn remedy_for_closure<'t>(
    cx: &Context<'_, 't>,
    plan: &FunctionPlan<'t>,
    closure: &ClosurePlan<'t>,
    usage: &Usage<'t>,
) -> Option<Remedy> {
    let site = &plan.sites[closure.made_at];
    if site.is_released(cx) || site.named_owner().is_some() {
        return None;
    }
    if let Some(capture) = closure.capture_that_keeps_source
        && let Some(binder) = site.binder.as_ref().filter(|_| site.object.is_none())
    {
        let capture = weak_captures::copied_name(cx, capture).to_owned();
        let verb = if binder.adds { "Add" } else { "Bind" };
        let callee = Span::new(binder.method.start(), Call::of(binder.call)?.argument_list()?.start() + 1);
        return Some(Remedy::NamedOwner { capture, verb, callee });
    }
    let mut delegates = closure.bindings.iter().map(|&binding| plan.sites[binding].delegate_made());
    let delegate = delegates.next()??;
    let could_own = delegate.is_from_script()
        && delegate.delegate_kind() == Some(DelegateKind::Delegate)
        && delegates.all(|other| other.is_some_and(|other| other.path() == delegate.path()));
    if !could_own || delegate.is_owning_delegate() || !matches!(closure.lifetime(usage), Lifetime::Owner(_)) {
        return None;
    }
    let is_ruled_out =
        usage.is_in_blueprint_head(&delegate.name) || script_taking_apart(cx.file, &delegate.name).is_some();
    if is_ruled_out { None } else { Some(Remedy::Owning(delegate.path())) }
}

/// With `[=]`, using one local in the body would silently turn "runs once" into "runs once for each binding".
fn empty_capture_list<'t>(cx: &Context<'_, 't>, plan: &FunctionPlan<'t>, site: &Site<'t>) -> Option<Remedy> {
    let syntax = cx.scopes.lambdas[site.at.lambda].syntax;
    let is_handler = matches!(plan.lambdas[site.at.lambda].form, Form::Handler);
    let is_alone = syntax.entries().count() == 1 && cx.scopes.lambdas[site.at.lambda].captures.is_empty();
    if !site.at.is_literal() || !is_handler || !is_alone || syntax.latest().is_some() {
        return None;
    }
    Some(Remedy::EmptyCaptureList(syntax.default_capture()?.span()))
}

/// `bindings` are those of a whole script.
pub(crate) fn warn_of_repetition(file: File<'_>, bindings: &[&Binding], diagnostics: &mut Vec<Diagnostic>) {
    let outline = &file.script.outline;
    let method_of = |binding: &Binding| outline.at(binding.head.start);
    let callers = Callers::of(file, bindings.iter().filter_map(|binding| method_of(binding)));

    let mut classes = FxHashMap::default();
    for class in callers.functions().filter_map(|function| outline.declarations[function].parent) {
        let symbol = file.symbols.own.symbols_at(class).find(|symbol| symbol.class().is_some());
        classes.entry(class).or_insert_with(|| symbol.map(|symbol| EngineClass::of(file, symbol)));
    }
    let class_of = |method: DeclarationId| classes.get(&outline.declarations[method].parent?)?.as_ref();
    let per_frame = callers
        .reached_from(|method| class_of(method).is_some_and(|class| class.runs_every_frame(callers.name_of(method))));
    let repeated = callers.reached_from(|method| {
        callers.is_entry(method) && !class_of(method).is_some_and(|class| class.runs_once(callers.name_of(method)))
    });

    for binding in bindings {
        let Some(method) = method_of(binding) else { continue };
        if let Some(&start) = per_frame.get(&method).filter(|_| binding.piles_up) {
            diagnostics.push(every_frame(file, binding, callers.name_of(start), callers.name_of(method)));
        } else if let Some(remedy) = &binding.remedy
            && (repeated.contains_key(&method) || !binding.runs_with_the_method)
        {
            diagnostics.push(with_remedy(file, binding.head, remedy));
        }
    }
}

fn every_frame(file: File<'_>, binding: &Binding, start: &str, method: &str) -> Diagnostic {
    let message = if start == method {
        format!("`{method}` can create a new closure on every frame, and nothing here frees the old closures")
    } else {
        format!(
            "`{start}` can call `{method}` on every frame, and nothing here frees the closures that `{method}` creates"
        )
    };
    let (mut help, fix) = match (&binding.remedy, binding.latest_at) {
        (Some(Remedy::Owning(delegate)), _) => owning::advice(file, delegate),
        (_, Some(at)) => (
            "write `latest` to keep only the latest captures, or bind the lambda in `BeginPlay`".to_owned(),
            Some(latest::fix_at(at.start)),
        ),
        _ if binding.is_never_removed => {
            ("pass the previous handle to `RemoveLambda` first, or bind the lambda in `BeginPlay`".to_owned(), None)
        }
        _ => ("bind the lambda in `BeginPlay`".to_owned(), None),
    };
    if let Some(callee) = binding.callee.as_ref().filter(|_| binding.remedy.is_none()) {
        help = format!("add a contract with `CallbackLifetime` to `{callee}`, or {help}");
    }
    Diagnostic::new(Code::ClosureEveryTick, binding.head, message, help).with_fix(fix)
}

fn with_remedy(file: File<'_>, head: Span, remedy: &Remedy) -> Diagnostic {
    match remedy {
        Remedy::Owning(delegate) => {
            let message =
                "each closure that is created here lives as long as its owner, even when no delegate holds the closure";
            let (help, fix) = owning::advice(file, delegate);
            Diagnostic::new(Code::AvoidableLeak, head, message, help).with_fix(fix)
        }
        Remedy::NamedOwner { capture, verb, callee } => {
            let message =
                format!("this closure keeps `{capture}` alive, so both stay in memory as long as the closure's owner");
            let help = format!(
                "call `{verb}WeakLambda({capture}, ...)`, so that the closure is freed together with `{capture}`"
            );
            let edit = TextEdit::replace(*callee, format!("{verb}WeakLambda({capture}, "));
            let fix = Fix::suggestion(format!("Make `{capture}` the owner"), [edit]);
            Diagnostic::new(Code::AvoidableLeak, head, message, help).with_fix(fix)
        }
        Remedy::EmptyCaptureList(default) => {
            let message = format!(
                "`[{}]` captures nothing here, so the lambda becomes a plain method of `this`",
                &file.text[*default]
            );
            let help = "write `[]`; otherwise, using a local in the body later would silently turn the lambda \
                 into a closure, which runs once for each binding";
            let fix = Fix::suggestion("Write `[]`", [TextEdit::replace(*default, "")]).safe_if(true);
            Diagnostic::new(Code::UnusedCapture, *default, message, help).with_fix(fix)
        }
    }
}
