//! Where the specifier `latest` can stand.

use super::site::Site;
use crate::analysis::context::Context;
use crate::diagnostic::{Code, Diagnostic, Fix, TextEdit};

/// What keeps the lambda at a site from being `latest`, and what to do about it.
fn obstacle(cx: &Context<'_, '_>, site: &Site<'_>) -> Option<(&'static str, &'static str)> {
    if cx.place.class.is_none() || cx.place.is_in_struct() {
        Some((
            "`latest` stores the captures in `this`, so the lambda must be in a method of a class",
            "move the lambda into a method, or remove `latest`",
        ))
    } else if !site.at.is_literal() || !site.at.hands_over() {
        Some(("a `latest` lambda must be bound where it is written", "bind the lambda here, or remove `latest`"))
    } else if site.handle().is_some() {
        Some((
            "a `latest` lambda is bound on `this`, so it has no handle",
            "to remove the lambda, call `UnbindObject(this)`",
        ))
    } else if site.named_owner().is_some() {
        Some((
            "a `latest` lambda is bound on `this`, so it cannot have another owner",
            "capture the owner, and test it with `IsValid`",
        ))
    } else {
        None
    }
}

pub(super) fn check(cx: &Context<'_, '_>, site: &Site<'_>) -> Option<Diagnostic> {
    let specifier = cx.scopes.lambdas[site.at.lambda].syntax.latest().filter(|_| site.at.is_literal())?;
    let (message, help) = obstacle(cx, site)?;
    Some(Diagnostic::new(Code::MisusedLatest, specifier.span(), message, help))
}

/// The offset at which `latest` could be written.
pub(super) fn place(cx: &Context<'_, '_>, site: &Site<'_>) -> Option<usize> {
    obstacle(cx, site).is_none().then(|| cx.scopes.lambdas[site.at.lambda].syntax.after_parameters())
}

pub(super) fn fix(cx: &Context<'_, '_>, site: &Site<'_>) -> Option<Fix> {
    place(cx, site).map(fix_at)
}

/// It is never safe, as evaluations that had a closure each now share one set of captures.
pub(super) fn fix_at(offset: usize) -> Fix {
    Fix::suggestion("Keep only the latest captures", [TextEdit::insert(offset, " latest")])
}
