//! The list of parameters to suggest, where a lambda's own does not suit its delegate.
//!
//! ```angelscript
//! event void FOnHurt(int Team, float Damage);
//! [](float Amount)        // becomes `(int Team, float Amount)`
//! ```
//!
//! A name stays with the parameter that has its type, so that the body still means the same by it.

use super::context::Context;
use super::typing::Types;
use super::uses::Use;
use crate::diagnostic::{Fix, TextEdit};
use crate::symbols::{Parameter, Primitive, Signature, Type};
use crate::syntax::{Kind, LambdaSyntax, Node, ast};
use crate::text::Span;

pub(super) struct Mended {
    /// As it is written, with its parentheses.
    pub parameters: String,
    /// There is none if a name that the body uses has no parameter to go to.
    pub fix: Option<Fix>,
}

/// The name in `[](a, b)`, which is a habit from `function(a, b)`. The grammar reads it as a type with no name.
pub(super) fn bare_name<'t>(cx: &Context<'_, 't>, parameter: ast::Parameter<'t>) -> Option<&'t str> {
    let ty = parameter.ty().filter(|ty| ty.is(Kind::TypeIdentifier) && parameter.name().is_none())?;
    if cx.stated(Some(ty))?.declaration().is_none() { Some(ty.text()) } else { None }
}

/// For a list with bare names, each of which means the delegate's parameter in its place.
pub(super) fn add_types<'t>(types: &Types<'_, 't>, syntax: &LambdaSyntax<'t>, wanted: &Signature<Type<'t>>) -> Mended {
    let owners: Vec<_> = (0..syntax.parameters().count()).map(Some).collect();
    let are_all_bare = syntax.parameters().all(|own| bare_name(&types.cx, own).is_some() && own.default().is_none());
    mended(types, syntax, wanted, &owners, are_all_bare)
}

/// `given` are the lambda's parameters.
pub(super) fn match_delegate<'t>(
    types: &Types<'_, 't>,
    at: &Use<'t>,
    given: &[Parameter<Type<'t>>],
    wanted: &Signature<Type<'t>>,
) -> Mended {
    let cx = &types.cx;
    let owners = owners(cx, given, &wanted.parameters);
    let is_in_place = given.len() == owners.len() && owners.iter().enumerate().all(|(place, &own)| own == Some(place));
    let keeps_meaning = |(given, wanted): (&Parameter<Type<'t>>, &Parameter<Type<'t>>)| {
        let is_same_value = cx.are_same(&given.ty, &wanted.ty) || (is_real(cx, &given.ty) && is_real(cx, &wanted.ty));
        let is_same_access = given.ty.is_changeable_reference() == wanted.ty.is_changeable_reference();
        is_same_value && is_same_access && !given.has_default
    };
    // The other uses of a callable local may need the list as it is.
    let is_safe = at.is_literal() && is_in_place && given.iter().zip(&wanted.parameters).all(keeps_meaning);
    mended(types, &cx.scopes.lambdas[at.lambda].syntax, wanted, &owners, is_safe)
}

/// What shows that a parameter of the lambda stands for one of the delegate, from the strongest evidence down.
#[derive(Clone, Copy)]
enum Evidence {
    NameAndType,
    PlaceAndType,
    PlaceAndWidth,
    Type,
    /// Both are real numbers, of different widths.
    Width,
    Name,
    /// It counts only if the lambda leaves no parameter out.
    Place,
}

/// For each parameter of the delegate, the index of the lambda's that stands for it.
fn owners<'t>(
    cx: &Context<'_, 't>,
    given: &[Parameter<Type<'t>>],
    wanted: &[Parameter<Type<'t>>],
) -> Vec<Option<usize>> {
    use Evidence::*;
    let is_full = given.len() >= wanted.len();
    let mut owners = vec![None; wanted.len()];
    for evidence in [NameAndType, PlaceAndType, PlaceAndWidth, Type, Width, Name, Place] {
        for (own, parameter) in given.iter().enumerate() {
            if owners.contains(&Some(own)) {
                continue;
            }
            let stands_for = |place: usize| {
                let other = &wanted[place];
                let is_same_name = !parameter.name.is_empty() && parameter.name == other.name;
                let is_same_type = cx.are_same(&parameter.ty.bare(), &other.ty.bare());
                let are_real = is_real(cx, &parameter.ty) && is_real(cx, &other.ty);
                match evidence {
                    NameAndType => is_same_name && (is_same_type || are_real),
                    PlaceAndType => place == own && is_same_type,
                    PlaceAndWidth => place == own && are_real && is_full,
                    Type => is_same_type,
                    Width => are_real,
                    Name => is_same_name,
                    Place => place == own && is_full,
                }
            };
            if let Some(place) = (0..wanted.len()).find(|&place| owners[place].is_none() && stands_for(place)) {
                owners[place] = Some(own);
            }
        }
    }
    owners
}

pub(super) fn is_real<'t>(cx: &Context<'_, 't>, ty: &Type<'t>) -> bool {
    matches!(cx.canonical(ty).primitive(), Some(Primitive::Float32 | Primitive::Float64))
}

/// The delegate's parameters, as many as there are `owners`, under the lambda's own names.
fn mended<'t>(
    types: &Types<'_, 't>,
    syntax: &LambdaSyntax<'t>,
    wanted: &Signature<Type<'t>>,
    owners: &[Option<usize>],
    is_safe: bool,
) -> Mended {
    let cx = &types.cx;
    let own_names: Vec<_> = syntax
        .parameters()
        .map(|own| own.name().map(Node::text).or_else(|| bare_name(cx, own)).unwrap_or_default())
        .collect();
    let mut signature = wanted.map(|ty| cx.spell(ty));
    signature.parameters.truncate(owners.len());
    for (parameter, owner) in signature.parameters.iter_mut().zip(owners) {
        let name = parameter.name.as_str();
        // A new name must not repeat another, or hide anything.
        let is_taken = own_names.contains(&name) || mentions(syntax.node, name) || types.names.is_member(name);
        match *owner {
            Some(own) => own_names[own].clone_into(&mut parameter.name),
            None if is_taken => parameter.name.clear(),
            None => {}
        }
    }
    let parameters = signature.parameter_list();
    let loses_name =
        (0..own_names.len()).any(|own| !owners.contains(&Some(own)) && mentions(syntax.body, own_names[own]));
    if loses_name {
        return Mended { parameters, fix: None };
    }
    let list = syntax.parameter_list.map_or(Span::empty(syntax.capture_list.end()), Node::span);
    let fix =
        Fix::suggestion(format!("Change the parameters to `{parameters}`"), [TextEdit::replace(list, &parameters)]);
    Mended { parameters, fix: Some(fix.safe_if(is_safe)) }
}

fn mentions(code: Node<'_>, name: &str) -> bool {
    code.subtree().any(|node| node.is(Kind::Identifier) && node.text() == name)
}
