//! Upstream AngelScript, where a lambda is a function handle and lives while anything refers to it.

mod choices;
mod copying;
mod keeping;
mod language;
mod rules;

pub(super) use language::LANGUAGE;
use rustc_hash::FxHashMap;
use typed_index_collections::TiVec;

use self::choices::Choices;
use super::captures::{Boxes, CaptureMode};
use super::function::{DraftLambdas, check_lambdas, share};
use super::routing::{self, Fit, Router};
use super::scopes::{LambdaId, VariableId};
use super::typing::{CalleeKind, Overload, Types};
use super::uses::{self, Position, Use};
use super::{context::Context, directives, missing_method};
use crate::diagnostic::Diagnostic;
use crate::symbols::{Member, Symbol, Type, WrittenType};
use crate::syntax::ast::{Call, Conversion, Scoped, View, text_of};
use crate::syntax::{Kind, Node};
use crate::text::Span;

pub(crate) struct Decisions {
    /// Whether evaluating each lambda makes an object for its captures. If not, the handle is the body's own.
    pub makes_closure: TiVec<LambdaId, bool>,
    /// The captures that are handles of const objects, for want of references.
    pub const_objects: Vec<VariableId>,
    /// For each capture that copies a script object, the type of the parameter that passes the original.
    pub originals: FxHashMap<VariableId, WrittenType>,
    /// The uses of variables that must be converted to their own enum.
    pub enums_to_load: Vec<(Span, WrittenType)>,
    /// The calls of a variable that becomes a field, and must then be written `(closure.field)(...)`.
    pub callees_to_bracket: Vec<Span>,
    /// Each `::CreateLambda` after a funcdef's name, without which the call is a conversion to that funcdef.
    pub creators: Vec<Span>,
    /// Whether each lambda returns an object of a script class by value.
    pub returns_script_object: TiVec<LambdaId, bool>,
    /// Shared code can use only shared code.
    pub is_shared: bool,
    /// A mixin's methods are compiled in the namespace of each class that includes it.
    pub is_in_mixin: bool,
}

pub(super) fn analyze(
    router: &mut Router<'_, '_>,
    diagnostics: &mut Vec<Diagnostic>,
) -> (DraftLambdas, Boxes, Decisions) {
    let cx = router.cx;
    let uses = uses::find(cx.scopes);
    router.settle_auto_parameters(&uses, |router, at| Some(routed(router, at)));
    for at in uses {
        if let Position::Argument(argument) = at.position {
            diagnostics.extend(missing_method::check(&router.types, argument).err());
        }
        match at.position {
            Position::Discarded if at.is_literal() => diagnostics.push(routing::unsupported(&at)),
            _ => router.accept(routed(router, at)),
        }
    }
    let types = router.types.with_results();
    let mut lambdas = check_lambdas(router, &types, diagnostics);
    let holds_captures: TiVec<_, _> = lambdas.iter().map(|_| true).collect();
    let may_be_kept = |id| router.accepted.iter().any(|at| at.lambda == id && keeping::may_keep(&types, at));
    let mut boxes = share(cx, &types, &mut lambdas, &holds_captures, &may_be_kept, diagnostics);
    let originals = copying::plan(&cx, &types, &mut lambdas, &mut boxes, diagnostics);
    diagnostics.extend(directives::check_lambdas(&cx).err());
    rules::check(&cx, &types, diagnostics);
    let choices = Choices::new(&cx, &types, &lambdas, &boxes);
    choices.check(diagnostics);
    choices.check_left_operands(diagnostics);

    let mut const_objects = Vec::new();
    for capture in lambdas.iter().flat_map(|lambda| &lambda.captures) {
        if capture.mode == CaptureMode::Handle && types.is_read_only(capture.variable) {
            const_objects.push(capture.variable);
        }
    }
    let (is_shared, is_in_mixin) = sharing(&cx);
    let decisions = Decisions {
        makes_closure: lambdas.iter().map(|lambda| !lambda.captures.is_empty()).collect(),
        const_objects,
        originals,
        enums_to_load: choices.enums_to_load(),
        callees_to_bracket: callees_to_bracket(&cx, &types, &boxes),
        creators: router.accepted.iter().filter_map(|at| Some(creator(&cx, at)?.1)).collect(),
        returns_script_object: lambdas.keys().map(|id| returns_script_object(&types, id)).collect(),
        is_shared,
        is_in_mixin,
    };
    (lambdas, boxes, decisions)
}

/// In a const method, the compiler takes the `field` of `object.field(1)` as const, and refuses a non-const `opCall`.
fn callees_to_bracket<'a>(cx: &Context<'_, 'a>, types: &Types<'_, 'a>, boxes: &Boxes) -> Vec<Span> {
    let mut callees = Vec::new();
    if !cx.place.is_const() {
        return callees;
    }
    for (id, variable) in cx.scopes.variables.iter_enumerated() {
        let is_field = variable.capture.is_some() || boxes.contains_key(&id);
        let is_function =
            cx.scopes.callable(id).is_some() || types.of_variable(id).is_some_and(|ty| ty.delegate().is_some());
        if is_field && !is_function {
            let called = variable.uses.iter().filter(|&&name| Call::of_callee(name).is_some());
            callees.extend(called.map(|name| name.span()));
        }
    }
    callees
}

fn returns_script_object(types: &Types<'_, '_>, lambda: LambdaId) -> bool {
    types.result(lambda).is_some_and(|ty| !ty.is_explicit_handle() && copying::script_class(&ty).is_some())
}

fn routed<'a>(router: &Router<'_, 'a>, at: Use<'a>) -> Use<'a> {
    Use { delegate: funcdef_for(router, &at).filter(is_exact_funcdef), ..at }
}

/// The funcdef that a lambda must match, where a source shows it. Elsewhere the compiler checks the handle.
fn funcdef_for<'a>(router: &Router<'_, 'a>, at: &Use<'a>) -> Option<Member<'a>> {
    let Position::Argument(argument) = at.position else {
        return wanted_type(router, at, at.value)?.delegate().map(Member::from);
    };
    if let Some((funcdef, _)) = creator(&router.cx, at) {
        return Some(funcdef.into());
    }
    let call = router.types.resolve_call(argument.call);
    if let CalleeKind::Constructor(ty) = &call.kind
        && let Some(funcdef) = ty.delegate()
    {
        return Some(funcdef.into());
    }
    let [Fit::Delegate(ty)] = &router.fits(at, argument)[..] else { return None };
    let symbol = ty.delegate()?;
    // The funcdef of a template, such as an array's `less`, is for the arguments of the receiver.
    let method = call.overloads().filter_map(Overload::member).find(|method| method.symbol.scope() == symbol.scope());
    Some(method.map_or(symbol.into(), |method| method.beside(symbol)))
}

/// For the lambda of `Done::CreateLambda(lambda)`, the funcdef and the span of `::CreateLambda`.
fn creator<'a>(cx: &Context<'_, 'a>, at: &Use<'a>) -> Option<(Symbol<'a>, Span)> {
    let Position::Argument(argument) = at.position else { return None };
    let callee = Scoped::of(Call::of(argument.call)?.callee()?)?;
    if text_of(callee.name()) != "CreateLambda" || argument.node != at.value || argument.list.parts().count() > 1 {
        return None;
    }
    let scope = callee.scope()?;
    let funcdef = cx.resolve(&WrittenType::named(scope.compact_text())).delegate()?;
    Some((funcdef, Span::new(scope.end(), callee.node.end())))
}

/// What a value is given to. In the list for an array, that is an element.
fn wanted_type<'a>(router: &Router<'_, 'a>, at: &Use<'a>, value: Node<'a>) -> Option<Type<'a>> {
    if let Some(list) = value.parent_if(Kind::InitializerList) {
        let array = match Conversion::around(list) {
            Some(typed) => router.cx.stated(typed.ty())?,
            None => wanted_type(router, at, list)?,
        };
        let array = router.cx.canonical(&array);
        return array.arguments().first().filter(|_| array.is_named("array")).cloned();
    }
    let position = uses::position_of(value);
    let Position::Argument(argument) = position else { return router.wanted_type(&Use { position, ..at.clone() }) };
    let call = router.types.resolve_call(argument.call);
    let [candidate] = &call.candidates[..] else { return None };
    router.types.type_wanted_for(candidate, call.index_of(value)?)
}

/// Generated declarations write `?` for a template's parameter, and versions differ on a reference to a handle.
fn is_exact_funcdef(funcdef: &Member<'_>) -> bool {
    let template = funcdef.symbol.owner().and_then(|owner| owner.item.class());
    let parameters = funcdef.symbol.signature().map_or(&[][..], |signature| &signature.parameters);
    template.map_or(0, |class| class.type_parameters.len()) == funcdef.arguments.len()
        && funcdef.arguments.iter().all(|argument| argument.is_stated() && !argument.is_explicit_handle())
        && parameters.iter().all(|parameter| parameter.ty.name != "?")
}

/// Whether the function is shared, and whether it is in a mixin, whose methods become shared with a class that is.
fn sharing(cx: &Context<'_, '_>) -> (bool, bool) {
    let own = cx.file.symbols.own;
    let Some(class) = cx.place.class else {
        let has_modifier = |word| cx.place.syntax().is_some_and(|function| function.has_modifier(word));
        return (has_modifier("shared"), has_modifier("mixin"));
    };
    let Some(declared) = own.symbols_at(class.id).find_map(|symbol| symbol.item.class()) else { return (false, false) };
    let is_shared = |user: Symbol<'_>| user.class().is_some_and(|user| user.is_shared);
    (declared.is_shared || (declared.is_mixin && own.subclasses_of(class.name).any(is_shared)), declared.is_mixin)
}
