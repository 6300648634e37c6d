//! In what form the code at each use wants the lambda.

use super::binders;
use super::site::{Delivery, NeedOfThis, Site};
use crate::analysis::context::Context;
use crate::analysis::routing::{Fit, Pair, Router, unsupported};
use crate::analysis::typing::Callee;
use crate::analysis::uses::{Argument, Position, Use};
use crate::diagnostic::{Code, Diagnostic};
use crate::symbols::{DelegateKind, Signature, Symbol, Type, WrittenType};
use crate::syntax::Kind;
use crate::syntax::ast::{Call, View};

/// Assigning to a callable local is one mistake, which is reported on the left whatever is on the right.
pub(super) fn replaces_callable(cx: &Context<'_, '_>, at: &Use<'_>) -> bool {
    let Position::Assigned(assignment) = at.position else { return false };
    assignment.left().is_some_and(|left| cx.scopes.lambda_value(left).is_some())
}

pub(super) fn site<'t>(router: &Router<'_, 't>, at: Use<'t>) -> Result<Site<'t>, Diagnostic> {
    let mut site = Site { at, delivery: Delivery::Pair, object: None, binder: None, needs_this: None, closure: None };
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

fn refusal(site: &Site<'_>, message: impl Into<String>, help: impl Into<String>) -> Result<(), Diagnostic> {
    Err(Diagnostic::new(Code::UnsupportedUse, site.at.head, message, help))
}

fn deliver_as<'t>(router: &Router<'_, 't>, site: &mut Site<'t>, wanted: Option<Type<'t>>) -> Result<(), Diagnostic> {
    let Some(ty) = wanted else {
        let help = "wrap it in the delegate's type, as in `FMyDelegate(...)`, or call `BindLambda` on the delegate";
        return refusal(site, "cannot tell which delegate this lambda should become", help);
    };
    site.at.delegate = ty.declaration().filter(|symbol| symbol.delegate_kind().is_some());
    if router.is_delegate(&ty) {
        site.delivery = Delivery::Delegate(router.cx.spell(&ty.bare()));
        Ok(())
    } else if site.at.delegate.is_some() {
        let message = format!("`{}` is an event, which cannot be made from one lambda", ty.bare());
        refusal(site, message, "call `AddLambda` on it")
    } else {
        let message = format!("a lambda is not a `{}`", ty.without_reference());
        refusal(site, message, "give this the type of a delegate, or use `auto` for a local")
    }
}

fn fill_argument<'t>(router: &Router<'_, 't>, site: &mut Site<'t>, argument: Argument<'t>) -> Result<(), Diagnostic> {
    const WRAP: &str = "wrap the lambda in the type of its delegate, as in `FMyDelegate(...)`";
    if let Some(call) = Call::of(argument.call)
        && binders::fill(router, site, call)?
    {
        return Ok(());
    }
    let callee = router.callee_of(argument);
    if let Callee::Constructor(ty) = &callee
        && let Some(delegate) = ty.declaration().filter(|symbol| symbol.delegate_kind().is_some())
    {
        return fill_delegate_constructor(router, site, delegate, argument);
    }
    let (overloads, is_complete) = router.types.overloads(callee);
    let before = argument.list.parts().take_while(|&other| other != argument.node).last();
    let this_before = before.filter(|before| before.is(Kind::This));
    // A named argument, or a branch of `?:`, has to be one value.
    let can_be_pair = argument.node == site.at.value;
    let label = site.at.label;
    // The engine's declarations may lack an overload or a parameter, so they rule out only what is far off.
    let takes_no_callback = || {
        !overloads.is_empty()
            && overloads.iter().all(|overload| !overload.is_from_script() && !router.takes_callback(overload))
    };
    match &router.fits(&site.at, argument, &overloads)[..] {
        [Fit::Delegate(ty)] => return deliver_as(router, site, Some(ty.clone())),
        [Fit::Pair(pair)] if can_be_pair => {
            site.object = if pair.takes_this { this_before } else { None };
            site.at.delegate = pair.delegate;
            site.needs_this = need_of_this(&router.cx, pair);
        }
        [] if is_complete || takes_no_callback() => {
            let mut help = "a lambda can stand for a delegate, or for a `UObject` followed by an `FName`".to_owned();
            if let Some(first) = overloads.first() {
                let signature = Signature { result: WrittenType::default(), parameters: first.parameters().to_vec() };
                help = format!("it is declared as `{label}{}`; {help}", signature.parameter_list());
            }
            return refusal(site, format!("`{label}` has no parameter for this lambda"), help);
        }
        [] if can_be_pair => site.object = this_before,
        [] | [_] => return refusal(site, "cannot tell which delegate this lambda should become", WRAP),
        _ => return refusal(site, format!("more than one overload of `{label}` could take this lambda"), WRAP),
    }
    Ok(())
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

/// `FMyDelegate(lambda)`, or `FMyDelegate Local(lambda);`
fn fill_delegate_constructor<'t>(
    router: &Router<'_, 't>,
    site: &mut Site<'t>,
    delegate: Symbol<'t>,
    argument: Argument<'t>,
) -> Result<(), Diagnostic> {
    deliver_as(router, site, Some(delegate.into()))?;
    match argument.list.parts().collect::<Vec<_>>()[..] {
        _ if delegate.delegate_kind() == Some(DelegateKind::Funcdef) => return Ok(()),
        [only] if only == site.at.value => {}
        [this, last] if this.is(Kind::This) && last == site.at.value => site.object = Some(this),
        // A branch of `?:` has to be one value.
        [_] => return Ok(()),
        _ => {
            let help = format!("write `{}([...](...) {{ ... }})`; for an owner, call `BindWeakLambda`", delegate.name);
            return refusal(site, "a delegate is made from the lambda alone", help);
        }
    }
    site.delivery = Delivery::Pair;
    Ok(())
}
