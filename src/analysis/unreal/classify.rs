//! In what form the code at each use wants the lambda.

use super::language::CREATORS;
use super::site::{Delivery, NeedOfThis, Site};
use super::{algorithms, binders};
use crate::analysis::context::Context;
use crate::analysis::routing::{Fit, Pair, Router, UNKNOWN_DELEGATE, unsupported};
use crate::analysis::typing::{CalleeKind, Overload, ResolvedCall, may_be_object};
use crate::analysis::uses::{Argument, Position, Use};
use crate::analysis::{cpp_functions, missing_method};
use crate::diagnostic::{Code, Diagnostic, Fix, TextEdit};
use crate::symbols::{DelegateKind, Member, Signature, Type, WrittenType};
use crate::syntax::ast::{Call, Scoped, View, text_of};
use crate::syntax::{Kind, Node};
use crate::text::Span;

/// Assigning to a callable local is one mistake, which is reported on the left whatever is on the right.
pub(super) fn replaces_callable(cx: &Context<'_, '_>, at: &Use<'_>) -> bool {
    let Position::Assigned(assignment) = at.position else { return false };
    assignment.left().is_some_and(|left| cx.scopes.lambda_value(left).is_some())
}

pub(super) fn site<'t>(router: &Router<'_, 't>, at: Use<'t>) -> Result<Site<'t>, Diagnostic> {
    let mut site = Site::new(&router.types, at.clone());
    match at.position {
        Position::Called(_) => site.delivery = Delivery::Call,
        Position::Named(_) => site.delivery = Delivery::Local,
        Position::Argument(argument) => fill_argument(router, &mut site, argument)?,
        Position::Initializer(declarator)
            if declarator.value() == Some(at.value) && WrittenType::of_part(declarator.ty()).is_auto() =>
        {
            return Err(unsupported(&at));
        }
        Position::Initializer(_) | Position::Captured(_) | Position::Assigned(_) | Position::Returned => {
            deliver_as(router, &mut site, router.wanted_type(&at))?;
        }
        Position::Discarded | Position::Other => return Err(unsupported(&at)),
    }
    Ok(site)
}

const NO_FUNCTION_TYPES: &str = "AngelScript has no `TFunction`; declare a delegate and use that type, as in \
     `delegate void FOnDone(bool bOk) owning;`";

fn is_cpp_function(ty: &str) -> bool {
    cpp_functions::TEMPLATES.contains(&ty)
}

fn refusal(site: &Site<'_>, message: impl Into<String>, help: impl Into<String>) -> Result<(), Diagnostic> {
    Err(Diagnostic::new(Code::UnsupportedUse, site.at.head, message, help))
}

fn deliver_as<'t>(router: &Router<'_, 't>, site: &mut Site<'t>, wanted: Option<Type<'t>>) -> Result<(), Diagnostic> {
    let Some(ty) = wanted else {
        let help =
            "wrap the lambda in its delegate type, as in `FMyDelegate(...)`, or call `BindLambda` on the delegate";
        return refusal(site, UNKNOWN_DELEGATE, help);
    };
    site.at.delegate = ty.delegate().map(Member::from);
    if router.types.callees.is_delegate(&ty) {
        site.delivery = Delivery::Delegate(router.cx.spell(&ty.bare()));
        Ok(())
    } else if site.at.delegate.is_some() {
        let message = format!("`{}` is an event, and an event cannot be created from a lambda", ty.bare());
        refusal(site, message, "call `AddLambda` on the event")
    } else if ty.undeclared_name().is_some_and(is_cpp_function) {
        refusal(site, "a lambda cannot be stored in a C++ function type", NO_FUNCTION_TYPES)
    } else {
        let message = format!("a lambda cannot be converted to `{}`", ty.without_reference());
        refusal(site, message, "use a delegate type here, or use `auto` for a local")
    }
}

fn fill_argument<'t>(router: &Router<'_, 't>, site: &mut Site<'t>, argument: Argument<'t>) -> Result<(), Diagnostic> {
    const WRAP: &str = "wrap the lambda in its delegate type, as in `FMyDelegate(...)`";
    if let Some(call) = Call::of(argument.call)
        && (binders::fill(router, site, call)? || algorithms::fill(router, site, call)?)
    {
        return Ok(());
    }
    missing_method::check(&router.types, argument)?;
    let call = router.types.resolve_call(argument.call);
    if fill_creation(router, site, &call, argument)? {
        return Ok(());
    }
    check_creator(router, &call, argument)?;
    let overloads: Vec<_> = call.overloads().collect();
    let before = argument.list.parts().take_while(|&other| other != argument.node).last();
    // A named argument, or a branch of `?:`, has to be one value.
    let can_be_pair = argument.node == site.at.value;
    let label = site.at.label;
    // The engine's declarations may lack an overload or a parameter, so they rule out only what is far off.
    let takes_no_callback = || {
        !overloads.is_empty()
            && overloads
                .iter()
                .all(|overload| !overload.is_from_script() && !router.types.callees.takes_callback(overload))
    };
    let fits = router.fits(&site.at, argument);
    if let Some(this) = before.filter(|before| before.is(Kind::This) && fits.is_empty() && can_be_pair) {
        check_this_is_wanted(router, site, &overloads, this)?;
    }
    match &fits[..] {
        [Fit::Delegate(ty)] => return deliver_as(router, site, Some(ty.clone())),
        [Fit::Pair(pair)] if can_be_pair => {
            site.object = before.filter(|_| pair.takes_object);
            site.at.delegate = pair.delegate.map(Member::from);
            site.needs_this = need_of_this(&router.cx, pair);
        }
        [] if call.is_complete || takes_no_callback() => {
            let mut help = "a lambda can be passed as a delegate, or as a `UObject` followed by an `FName`".to_owned();
            if let Some(first) = overloads.first() {
                let signature = Signature { result: WrittenType::default(), parameters: first.parameters().to_vec() };
                help = format!("the function is declared as `{label}{}`; {help}", signature.parameter_list());
            }
            if overloads.iter().flat_map(|overload| overload.parameters()).any(|one| is_cpp_function(&one.ty.name)) {
                help = NO_FUNCTION_TYPES.to_owned();
            }
            let mut fix = None;
            if call.is_engine_function("System::SetTimerForNextTick") {
                help = "this function takes a function name as a string; call `SetTimerForNextTickDelegate` instead"
                    .to_owned();
                let callee = Call::of(argument.call).and_then(Call::callee).filter(|_| call.arguments.len() == 1);
                let edit = callee.map(|callee| TextEdit::insert(callee.end(), "Delegate"));
                fix = edit.map(|edit| Fix::suggestion("Call `SetTimerForNextTickDelegate`", [edit]));
            }
            let message = format!("`{label}` has no parameter that accepts this lambda");
            return refusal(site, message, help).map_err(|error| error.with_fix(fix));
        }
        [] if can_be_pair => {
            site.object = before.filter(|before| before.is(Kind::This));
            let is_second = overloads.iter().any(|overload| router.types.callees.takes_pair(overload))
                && follows_callback(router, argument);
            if is_second {
                let help = "the second function is looked up on the first function's object; \
                     write a `UFUNCTION`, and pass its name";
                return refusal(
                    site,
                    format!("`{label}` accepts only a name for its second function, not a lambda"),
                    help,
                );
            }
            site.is_guess = site.object.is_none();
        }
        [] | [_] => return refusal(site, UNKNOWN_DELEGATE, WRAP),
        _ => return refusal(site, format!("more than one overload of `{label}` accepts this lambda"), WRAP),
    }
    Ok(())
}

/// Refuses `Queue(this, lambda)`, where `Queue` takes a delegate and no pair.
fn check_this_is_wanted<'t>(
    router: &Router<'_, 't>,
    site: &Site<'t>,
    overloads: &[&Overload<'t>],
    this: Node<'t>,
) -> Result<(), Diagnostic> {
    let callees = router.types.callees;
    let takes_declared = |overload: &&Overload<'t>| {
        (0..).map_while(|index| callees.parameter_type(overload, index)).any(|ty| ty.delegate().is_some())
    };
    if overloads.iter().any(|overload| callees.takes_pair(overload)) || !overloads.iter().any(takes_declared) {
        return Ok(());
    }
    let message = format!("`{}` takes a delegate, with no object before it", site.at.label);
    let edit = TextEdit::replace(Span::new(this.start(), site.at.value.start()), "");
    let error =
        Diagnostic::new(Code::UnsupportedUse, this.span(), message, "remove `this`; the lambda already holds `this`");
    Err(error.with_fix(Fix::suggestion("Remove `this`", [edit])))
}

/// Refuses `FDone::CreateLamda(lambda)`, where `FDone` is a declared delegate and nothing declares that function.
fn check_creator<'t>(
    router: &Router<'_, 't>,
    call: &ResolvedCall<'t>,
    argument: Argument<'t>,
) -> Result<(), Diagnostic> {
    let Some(scoped) = Call::of(argument.call).and_then(Call::callee).and_then(Scoped::of) else { return Ok(()) };
    let (Some(scope), Some(name), CalleeKind::Unknown) = (scoped.scope(), scoped.name(), &call.kind) else {
        return Ok(());
    };
    let ty = router.cx.resolve(&WrittenType::named(scope.compact_text()));
    match ty.delegate().and_then(|delegate| delegate.delegate_kind()) {
        Some(DelegateKind::Delegate) => Err(missing_method::error(&router.types, &ty, name, &CREATORS)),
        _ => Ok(()),
    }
}

/// Whether an earlier argument is a lambda, or the name after `this`.
fn follows_callback(router: &Router<'_, '_>, argument: Argument<'_>) -> bool {
    let earlier: Vec<_> = argument.list.parts().take_while(|&other| other != argument.node).collect();
    earlier.iter().any(|&other| router.cx.scopes.lambda_value(other).is_some())
        || earlier.windows(2).any(|two| two[0].is(Kind::This) && two[1].is(Kind::NameLiteral))
}

fn need_of_this(cx: &Context<'_, '_>, pair: &Pair<'_>) -> Option<NeedOfThis> {
    // With a base of the user's own, a closure may be what is wanted.
    if !pair.object.is_named("UObject") && cx.file.options.closure.base.is_none() {
        Some(NeedOfThis::Class(cx.spell(&pair.object.bare())))
    } else if pair.has_second_name {
        Some(NeedOfThis::SecondName)
    } else {
        None
    }
}

/// `FDone(lambda)`, `FDone Local(lambda);` and `FDone::CreateLambda(lambda)`, each also with an owner. Returns `false`,
/// having done nothing, if the call makes no delegate.
fn fill_creation<'t>(
    router: &Router<'_, 't>,
    site: &mut Site<'t>,
    call: &ResolvedCall<'t>,
    argument: Argument<'t>,
) -> Result<bool, Diagnostic> {
    let function = Call::of(argument.call).and_then(Call::callee);
    let creator = function.and_then(Scoped::of).filter(|scoped| CREATORS.contains(&text_of(scoped.name())));
    let named = |name: Node<'t>| router.cx.resolve(&WrittenType::named(name.compact_text()));
    let ty = match (&call.kind, creator.and_then(Scoped::scope), function) {
        (CalleeKind::Constructor(ty), ..) => Some(ty.clone()),
        (CalleeKind::Unknown, Some(scope), _) => Some(named(scope)),
        (CalleeKind::Unknown, _, Some(name)) if matches!(name.kind(), Kind::Identifier | Kind::ScopedIdentifier) => {
            Some(named(name))
        }
        _ => None,
    };
    let Some(ty) = ty else { return Ok(false) };
    let arguments: Vec<_> = argument.list.parts().collect();
    let creator = creator.filter(|_| matches!(call.kind, CalleeKind::Unknown));
    // Another struct could be made of more than a pair.
    let is_delegate = ty.delegate().is_some() || (router.types.callees.is_delegate(&ty) && arguments.len() == 1);
    if !is_delegate && creator.is_none() {
        return Ok(false);
    }

    deliver_as(router, site, Some(ty.clone()))?;
    site.makes_delegate = true;
    site.creator = creator.and_then(|creator| Some(Span::new(creator.scope()?.end(), creator.node.end())));
    let is_weak = creator.is_some_and(|creator| text_of(creator.name()).contains("Weak"));
    match arguments[..] {
        _ if ty.delegate().is_some_and(|delegate| delegate.delegate_kind() == Some(DelegateKind::Funcdef)) => {}
        [only] if only == site.at.value && !is_weak => site.delivery = Delivery::Pair,
        // A branch of `?:` has to be one value.
        [_] if !is_weak => {}
        [object, last] if last == site.at.value && may_be_object(router.cx.scopes, object) => {
            (site.delivery, site.object) = (Delivery::Pair, Some(object));
        }
        _ => {
            let name = ty.bare();
            let help = format!("write `{name}([...](...) {{ ... }})`, or `{name}::CreateWeakLambda(Owner, ...)`");
            let from = if is_weak { "an owner and one lambda" } else { "one lambda, with or without an owner" };
            refusal(site, format!("this delegate must be created from {from}"), help)?;
        }
    }
    Ok(true)
}
