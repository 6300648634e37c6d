//! Lambdas that are given to an algorithm of a container.

use super::array_readers::{may_read_an_array, may_throw_by_itself};
use super::resizing;
use super::site::{AlgorithmTypes, Delivery, Site};
use crate::analysis::algorithms::{Access, Container, LambdaGives};
use crate::analysis::context::Context;
use crate::analysis::function::DraftLambdas;
use crate::analysis::routing::Router;
use crate::analysis::typing::{Algorithm, Types, returned_values};
use crate::diagnostic::{Code, Diagnostic};
use crate::symbols::{Primitive, Type};
use crate::syntax::ast::Call;
use crate::syntax::{Kind, Node};

/// Returns `false`, having done nothing, if the call is to some other method.
pub(super) fn fill<'t>(router: &Router<'_, 't>, site: &mut Site<'t>, call: Call<'t>) -> Result<bool, Diagnostic> {
    let Some((kind, array, lambda)) = router.types.algorithm_form(call) else {
        return match router.types.name_in_algo(call) {
            Some(name) if has_container_first(&router.types, call) => Err(missing_in_algo(name)),
            _ => Ok(false),
        };
    };
    if let Some(algorithm) = router.types.algorithm(call) {
        (site.at.algorithm, site.delivery) = (Some(algorithm), Delivery::Algorithm(None));
        return Ok(true);
    }
    // With nothing to return, it may well be a callback for a method of the same name.
    let gives_value = returned_values(router.cx.scopes.lambdas[lambda].syntax.body).next().is_some();
    let (message, help) = match router.types.of(array) {
        None if gives_value => (
            format!("cannot infer the type of the container that `{}` is called on", kind.name()),
            format!("store the array in a local with an explicit type, {}", router.cx.file.declarations_help()),
        ),
        Some(ty) => {
            let container = router.cx.rules().container(&ty).filter(|&container| !kind.is_method_of(container));
            let Some(container) = container else { return Ok(false) };
            let Some(only) = kind.only_container() else { return Ok(false) };
            let help = if container == Container::Array { "call `Sort` or `SortBy`" } else { container.array_help() };
            (
                format!("`{}` works only on {}s, but this container is a `{}`", kind.name(), only.noun(), ty.bare()),
                help.to_owned(),
            )
        }
        None => return Ok(false),
    };
    Err(Diagnostic::new(Code::UnknownArray, array.span(), message, help))
}

fn has_container_first<'t>(types: &Types<'_, 't>, call: Call<'t>) -> bool {
    let first = call.arguments().next().filter(|first| !first.is(Kind::This) && !first.is(Kind::LambdaExpression));
    first.is_some_and(|first| types.of(first).is_none_or(|ty| types.cx.rules().container(&ty).is_some()))
}

fn missing_in_algo(name: Node<'_>) -> Diagnostic {
    let help = match name.text() {
        "Transform" => "write `Output.Append(Input.Transform(...))`",
        "TransformIf" => "write `Output.Append(Input.FilterByPredicate(...).Transform(...))`",
        "CopyIf" => "write `Output.Append(Input.FilterByPredicate(...))`",
        "RemoveIf" | "StableRemoveIf" => "write `Items.RemoveAll(...)`",
        "FindLastByPredicate" => "write `Items.FindLastByPredicate(...)`, which returns the index",
        "Accumulate" | "TransformAccumulate" => "add to a local: `Items.ForEach([&Sum](auto Item) { Sum += Item; })`",
        _ => "write a loop, or call an algorithm with one lambda, as in `Items.CountIf(...)`",
    };
    let message = format!("script has no `Algo::{}` with these arguments", name.text());
    Diagnostic::new(Code::CppSpelling, name.span(), message, help)
}

/// Gives the site of an algorithm its types.
pub(super) fn complete<'t>(
    cx: &Context<'_, 't>,
    types: &Types<'_, 't>,
    lambdas: &DraftLambdas,
    site: &mut Site<'t>,
) -> Result<(), Diagnostic> {
    let Some(algorithm) = &site.at.algorithm else { return Ok(()) };
    check_receiver(types, site, algorithm)?;
    resizing::check(types, algorithm)?;
    // A lambda with no result has been reported for that.
    let Some(given) = types.result(site.at.lambda).filter(|_| lambdas[site.at.lambda].result.is_some()) else {
        return Ok(());
    };
    let (name, key) = (algorithm.kind.name(), cx.copy_of(&given));
    let refuse = |message: String, help| {
        Err(site.at.explain(Diagnostic::new(Code::SignatureMismatch, site.at.head, message, help)))
    };
    let is_container = ["TArray", "TSet", "TMap", "TOptional"].iter().any(|container| key.is_named(container));
    if key.is_void() && algorithm.kind.lambda_gives() != LambdaGives::Ignored {
        return refuse(
            format!("`{name}` needs a value, but this lambda returns nothing"),
            "add a `return` with a value",
        );
    } else if algorithm.kind.lambda_gives() == LambdaGives::Key && (is_container || !has_order(cx, &key)) {
        let message =
            format!("`{name}` compares the lambda's results with `<`, but a `{key}` cannot be compared that way");
        return refuse(message, "return a number or a string; to define your own order, call `Sort`");
    } else if algorithm.kind.lambda_gives() == LambdaGives::Value && is_container {
        return refuse(format!("an array cannot hold a `{key}`"), "return a struct that contains the value");
    }
    let Some(result) = types.of_algorithm(algorithm) else { return Ok(()) };
    let [is_small, is_key_small] = [&algorithm.element, &key].map(|ty| ty.primitive().is_some() || cx.is_handle(ty));
    let moves_elements = algorithm.kind.access() == Access::Changes && algorithm.container == Container::Array;
    let may_reach_container = may_read_an_array(types, site.at.lambda, &algorithm.element);
    let may_see_moves = moves_elements && may_reach_container;
    let may_interrupt_moves = may_see_moves || (moves_elements && may_throw_by_itself(types, site.at.lambda));
    let (element, key, result) = (cx.spell(&algorithm.element), cx.spell(&key), cx.spell(&result));
    site.delivery = Delivery::Algorithm(Some(Box::new(AlgorithmTypes {
        container: cx.spell(&algorithm.ty),
        element,
        is_small,
        key,
        is_key_small,
        result,
        may_resize: may_reach_container,
        may_see_moves,
        may_interrupt_moves,
    })));
    Ok(())
}

fn check_receiver<'t>(types: &Types<'_, 't>, site: &Site<'t>, algorithm: &Algorithm<'t>) -> Result<(), Diagnostic> {
    let receiver = algorithm.receiver.without_parentheses();
    let reason = match site.development_only_call {
        _ if !algorithm.changes_receiver => return Ok(()),
        Some(call) => format!("the engine makes the arguments of `{call}` const"),
        None if types.is_temporary(receiver) => "this container is a temporary".to_owned(),
        None if types.is_const_value(receiver) => "this container is const".to_owned(),
        None => return Ok(()),
    };
    let message = format!("`{}` changes its {}, but {reason}", algorithm.kind.name(), algorithm.container.noun());
    Err(Diagnostic::new(
        Code::UnsupportedUse,
        receiver.span(),
        message,
        "call the algorithm on a local, in a separate statement",
    ))
}

/// Unless it is known to have none.
fn has_order<'t>(cx: &Context<'_, 't>, key: &Type<'t>) -> bool {
    const UNORDERED: [&str; 7] = ["FName", "FText", "FVector", "FVector2D", "FRotator", "FQuat", "FTransform"];
    match key.declaration().filter(|symbol| symbol.is_from_script() && symbol.class().is_some()) {
        Some(_) => cx.file.symbols.members(&cx.ancestors(key), "opCmp").found().is_some(),
        None => {
            key.primitive() != Some(Primitive::Bool)
                && !cx.is_handle(key)
                && !UNORDERED.iter().any(|name| key.is_named(name))
        }
    }
}
