//! A lambda's parameters, and whether they suit its delegate.

use super::algorithms::Container;
use super::context::Context;
use super::mending::{self, Mended, bare_name, is_real};
use super::scopes::LambdaId;
use super::typing::Types;
use super::uses::{Position, Use};
use crate::diagnostic::{Code, Diagnostic, Fix, TextEdit};
use crate::symbols::{Parameter, Reference, Signature, Type, WrittenType};
use crate::syntax::{Field, Kind, Node, ast};

/// Whether a lambda that lists `given` can take `wanted`. It may write `auto`, and leave out any from the end.
pub(super) fn parameters_suit<'t>(
    cx: &Context<'_, 't>,
    given: &[Parameter<Type<'t>>],
    wanted: &[Parameter<Type<'t>>],
) -> bool {
    given.len() <= wanted.len() && given.iter().zip(wanted).all(|(given, wanted)| suits(cx, &given.ty, &wanted.ty))
}

fn suits<'t>(cx: &Context<'_, 't>, given: &Type<'t>, wanted: &Type<'t>) -> bool {
    let rules = cx.file.language.rules;
    !given.is_stated() || (cx.are_same(given, wanted) && rules.is_passed_as(given, wanted))
}

/// As [`parameters_suit`], if a generated function takes `wanted` and passes it on to the lambda.
pub(super) fn parameters_convert<'t>(
    types: &Types<'_, 't>,
    given: &[Parameter<Type<'t>>],
    wanted: &[Parameter<Type<'t>>],
) -> bool {
    let Some(left_out) = wanted.get(given.len()..) else { return false };
    given.iter().zip(wanted).all(|(given, wanted)| converts(types, &given.ty, &wanted.ty, left_out))
}

/// `left_out` are the delegate's parameters that the lambda does not list.
fn converts<'t>(types: &Types<'_, 't>, given: &Type<'t>, wanted: &Type<'t>, left_out: &[Parameter<Type<'t>>]) -> bool {
    let cx = &types.cx;
    if suits(cx, given, wanted) {
        return true;
    }
    // Through `const AActor&` the handle itself can be changed.
    let takes_value = given.reference.is_none() || (given.is_const && !cx.is_handle(given));
    let has_value = wanted.reference != Some(Reference::Out);
    // For `(int Team, float Damage)`, a lone `float` is more likely meant to be the damage.
    let may_mean_another =
        is_real(cx, given) && !is_real(cx, wanted) && left_out.iter().any(|other| is_real(cx, &other.ty));
    !cx.rules().is_lambda_a_handle()
        && takes_value
        && has_value
        && !may_mean_another
        && types.conversions.loses_nothing(wanted, given)
}

/// An algorithm calls the lambda as any code would, so its elements are converted, unless they are to be changed.
fn suits_algorithm<'t>(types: &Types<'_, 't>, given: &Type<'t>, wanted: &Type<'t>) -> bool {
    let cx = &types.cx;
    if given.is_stated() && !is_changeable(given) && !cx.rules().is_iterator(wanted) {
        types.conversions.may_pass(wanted, given)
    } else {
        suits(cx, given, wanted) && is_changeable(given) == is_changeable(wanted)
    }
}

fn is_changeable(ty: &Type<'_>) -> bool {
    !ty.is_const && ty.reference.is_some()
}

/// All that the body's function takes, spelt for the function's namespace.
pub(super) fn spelt<'t>(
    cx: &Context<'_, 't>,
    types: &Types<'_, 't>,
    id: LambdaId,
    uses: &[&Use<'t>],
) -> Vec<Parameter> {
    let expected = types.expected(id).map_or(&[][..], |signature| &signature.parameters);
    let mut parameters: Vec<_> = cx.scopes.lambdas[id].syntax.parameters().map(Parameter::of).collect();
    for (index, parameter) in parameters.iter_mut().enumerate() {
        parameter.ty = match expected.get(index) {
            Some(expected) if parameter.ty.is_auto() => cx.spell(&expected.ty),
            _ => cx.respell(parameter.ty.clone()),
        };
        // C++'s `const UFoo&` takes no handle from a const array, and means no more than `const UFoo`.
        if uses.iter().any(|at| at.algorithm.is_some())
            && parameter.ty.is_const
            && cx.is_handle(&cx.resolve(&parameter.ty))
        {
            parameter.ty.reference = None;
        }
    }
    for left_out in expected.iter().skip(parameters.len()) {
        parameters.push(Parameter { name: String::new(), ty: cx.spell(&left_out.ty), has_default: false });
    }
    parameters
}

/// What the lambda's delegate passes, spelt for the function's namespace, if the lambda takes other types.
pub(super) fn converted_from<'t>(types: &Types<'_, 't>, id: LambdaId, uses: &[&Use<'t>]) -> Option<Vec<Parameter>> {
    let cx = &types.cx;
    let given = types.parameters(id);
    let (_, mut wanted) = uses.iter().filter(|at| at.delegate.is_some()).find_map(|at| at.wanted(cx))?;
    let mut converts = false;
    for (wanted, given) in wanted.parameters.iter_mut().zip(given) {
        let adds_const =
            cx.is_handle(&given.ty) && given.ty.is_const && !wanted.ty.is_const && given.ty.reference.is_none();
        // The engine takes `const int&` as `int`. Passing it on from the exact signature does not rely on that.
        let differs_in_reference =
            given.ty.reference.is_some() != wanted.ty.reference.is_some() && cx.is_scalar(&given.ty);
        if adds_const || differs_in_reference || !suits(cx, &given.ty, &wanted.ty) {
            converts = true;
        } else if cx.is_handle(&given.ty) {
            // A binding lets `AActor` stand for `const AActor`, and a call would not.
            wanted.ty.is_const = given.ty.is_const;
        }
    }
    converts.then(|| wanted.map(|ty| cx.spell(ty)).parameters)
}

/// The first use whose delegate passes other types than the lambda takes, with that delegate's signature.
fn first_conversion<'u, 't>(
    types: &Types<'_, 't>,
    id: LambdaId,
    uses: &[&'u Use<'t>],
) -> Option<(&'u Use<'t>, Signature<Type<'t>>)> {
    let bound = uses.iter().filter(|at| at.delegate.is_some());
    let mut signatures = bound.filter_map(|&at| Some((at, at.wanted(&types.cx)?.1)));
    signatures.find(|(_, wanted)| !parameters_suit(&types.cx, &types.parameters(id), &wanted.parameters))
}

/// Gives the first thing that is wrong with them.
pub(super) fn check<'t>(
    cx: &Context<'_, 't>,
    types: &Types<'_, 't>,
    id: LambdaId,
    uses: &[&Use<'t>],
) -> Result<(), Diagnostic> {
    let syntax = &cx.scopes.lambdas[id].syntax;
    check_names_have_types(cx, types, id)?;
    let given = types.parameters(id);
    for at in uses {
        if let Some((delegate, wanted)) = at.wanted(cx) {
            check_against(cx, types, at, &given, delegate, &wanted)?;
        }
    }
    check_left_out(cx, types, id, uses)?;
    check_one_conversion(types, id, uses)?;
    for (parameter, given) in syntax.parameters().zip(&given) {
        let refuse = |span, message, help| Err(Diagnostic::new(Code::InvalidSignature, span, message, help));
        let written = WrittenType::of_part(parameter.ty());
        if !given.ty.is_stated() || written.name == "?" {
            let message = "cannot infer the type of this lambda parameter";
            let help =
                "write the type that the caller passes; `auto` works only when the lambda's delegate is declared";
            return refuse(parameter.node.span(), message, help);
        }
        // For an algorithm, `auto&` is C++'s habit of avoiding a copy.
        let is_bound = uses.iter().any(|at| at.delegate.is_some());
        if is_bound && written.is_auto() && is_changeable(&cx.resolve(&written)) && !is_changeable(&given.ty) {
            let message = "the caller does not pass this argument as a reference that can be changed";
            return refuse(parameter.node.span(), message, "write `auto` without `&`");
        }
        if let Some(name) = parameter.default().and_then(|default| first_unreachable_name(cx, types, default)) {
            let message = "a default argument cannot use a local or a member";
            return refuse(name.span(), message, "pass the value where the lambda is called");
        }
        if let Some(default) = parameter.default().filter(|default| default.text().contains('\n')) {
            let message = "a lambda's default argument must fit on one line";
            return refuse(
                default.span(),
                message,
                "write the default argument on one line, or declare a constant for it",
            );
        }
    }
    for at in uses {
        check_comparator(cx, at)?;
        check_argument_count(types, at)?;
    }
    Ok(())
}

/// One element alone cannot tell which of two goes first.
fn check_comparator<'t>(cx: &Context<'_, 't>, at: &Use<'t>) -> Result<(), Diagnostic> {
    let syntax = &cx.scopes.lambdas[at.lambda].syntax;
    let Some(algorithm) = &at.algorithm else { return Ok(()) };
    if algorithm.kind.parameters().len() != 2 || syntax.parameters().count() != 1 {
        return Ok(());
    }
    let message = format!("`{}` compares two elements, but this lambda takes only one", algorithm.kind.name());
    let mut help = "write the parameters `(auto A, auto B)`, and return whether `A` comes before `B`".to_owned();
    if algorithm.container == Container::Array {
        help += "; or call `SortBy`, and return a number or a string to sort by";
    }
    let span = syntax.parameter_list.map_or(syntax.head(), Node::span);
    Err(at.explain(Diagnostic::new(Code::SignatureMismatch, span, message, help)))
}

/// The compiler would report a wrong number of arguments under a generated name.
fn check_argument_count<'t>(types: &Types<'_, 't>, at: &Use<'t>) -> Result<(), Diagnostic> {
    let Position::Called(call) = at.position else { return Ok(()) };
    let Some(list) = call.argument_list() else { return Ok(()) };
    let scopes = types.cx.scopes;
    let syntax = &scopes.lambdas[at.lambda].syntax;
    // A lambda may stand for two arguments, and `Name = Value` may be an assignment.
    let hides_count = |node: Node<'t>| {
        node.has_error()
            || node.kind().is_directive()
            || node.is(Kind::NamedArgument)
            || node.text() == "void"
            || scopes.lambda_value(node).is_some()
    };
    let most = syntax.parameters().count();
    let least = syntax.parameters().filter(|parameter| parameter.default().is_none()).count();
    let count = call.arguments().count();
    if (least..=most).contains(&count)
        || scopes.meaning(at.value.without_parentheses()).len() > 1
        || syntax.parameter_list.into_iter().chain([list]).flat_map(Node::subtree).any(hides_count)
    {
        return Ok(());
    }
    let name = if at.is_literal() { "the lambda".to_owned() } else { format!("`{}`", at.value.text()) };
    let takes = match (least, most) {
        (1, 1) => "1 argument".to_owned(),
        _ if least == most => format!("{most} arguments"),
        _ => format!("{least} to {most} arguments"),
    };
    let message = format!("{name} takes {takes}, but this call passes {count}");
    let help = "pass one argument for each parameter";
    let error = Diagnostic::new(Code::SignatureMismatch, list.span(), message, help);
    Err(error.with_related(syntax.head(), "the parameters are declared here"))
}

fn first_unreachable_name<'t>(cx: &Context<'_, 't>, types: &Types<'_, 't>, default: Node<'t>) -> Option<Node<'t>> {
    let is_name = |node: Node<'t>| node.is(Kind::Identifier) && !matches!(node.role(), Field::Name | Field::Scope);
    let is_unreachable = |name: Node<'t>| !cx.scopes.meaning(name).is_empty() || types.names.is_member(name.text());
    default.subtree().find(|&node| node.is(Kind::This) || (is_name(node) && is_unreachable(node)))
}

/// An undeclared type and a name look alike, so it takes a use as a variable in the body to be sure.
fn check_names_have_types<'t>(cx: &Context<'_, 't>, types: &Types<'_, 't>, id: LambdaId) -> Result<(), Diagnostic> {
    let syntax = &cx.scopes.lambdas[id].syntax;
    let is_used = |name: &str| syntax.body.subtree().any(|node| is_used_as_variable(node, name));
    let Some(first) = syntax.parameters().find(|&parameter| bare_name(cx, parameter).is_some_and(is_used)) else {
        return Ok(());
    };
    let message = format!("the parameter `{}` has no type", first.node.text());
    let error = |help: String| Diagnostic::new(Code::InvalidSignature, first.node.span(), &message, help);
    match types.expected(id).filter(|wanted| syntax.parameters().count() <= wanted.parameters.len()) {
        Some(wanted) => {
            let Mended { parameters, fix } = mending::add_types(types, syntax, wanted);
            Err(error(format!("a lambda's parameters need types, or `auto`; write `{parameters}`")).with_fix(fix))
        }
        None => Err(error(format!("write the type that the caller passes, as in `int {}`", first.node.text()))),
    }
}

/// Not as a scope, a callee or an argument, where the name of a class may stand too.
fn is_used_as_variable(node: Node<'_>, name: &str) -> bool {
    let may_be_class = |node: Node<'_>| {
        node.parent_if(Kind::ScopedIdentifier).is_some()
            || ast::Call::of_callee(node).is_some()
            || (name.starts_with(char::is_uppercase) && node.parent_if(Kind::ArgumentList).is_some())
    };
    node.is(Kind::Identifier) && node.text() == name && !may_be_class(node)
}

fn check_against<'t>(
    cx: &Context<'_, 't>,
    types: &Types<'_, 't>,
    at: &Use<'t>,
    given: &[Parameter<Type<'t>>],
    delegate: &str,
    wanted: &Signature<Type<'t>>,
) -> Result<(), Diagnostic> {
    let syntax = &cx.scopes.lambdas[at.lambda].syntax;
    let left_out = wanted.parameters.get(given.len()..).unwrap_or_default();
    let takes = |given: &Type<'t>, wanted: &Type<'t>| match at.algorithm {
        Some(_) => suits_algorithm(types, given, wanted),
        None => converts(types, given, wanted, left_out),
    };
    let mut pairs = syntax.parameters().zip(given).zip(&wanted.parameters);
    let (span, message) = match pairs.find(|((_, given), wanted)| !takes(&given.ty, &wanted.ty)) {
        None if given.iter().skip(wanted.parameters.len()).all(|more| more.has_default && at.algorithm.is_some()) => {
            return Ok(());
        }
        Some(((node, _), expected)) if cx.rules().is_iterator(&expected.ty) => {
            let span = node.ty().unwrap_or(node.node).span();
            let message = format!("`{delegate}` passes one entry of the map, which has a `Key` and a `Value`");
            let help = "write `(auto Pair)`, and do not pass the same lambda to another kind of algorithm";
            return Err(at.explain(Diagnostic::new(Code::SignatureMismatch, span, message, help)));
        }
        Some(((node, given), expected)) if syntax.parameters().count() <= wanted.parameters.len() => (
            node.ty().unwrap_or(node.node).span(),
            format!("`{delegate}` passes `{}` here, not `{}`", expected.ty, given.ty),
        ),
        _ => {
            let count = wanted.parameters.len();
            let plural = if count == 1 { "" } else { "s" };
            let message =
                format!("`{delegate}` passes {count} argument{plural}, but this lambda takes {}", given.len());
            (syntax.parameter_list.map_or(syntax.head(), Node::span), message)
        }
    };
    if wanted.parameters.iter().any(|parameter| cx.rules().is_iterator(&parameter.ty)) {
        let help = "write `(auto Pair)`, and use `Pair.Key` and `Pair.Value`";
        return Err(at.explain(Diagnostic::new(Code::SignatureMismatch, span, message, help)));
    }
    let Mended { parameters, fix } = mending::match_delegate(types, at, given, wanted);
    let rule = if cx.rules().is_lambda_a_handle() { "the types must match exactly; " } else { "" };
    let help = format!("{rule}write `{parameters}`");
    Err(at.explain(Diagnostic::new(Code::SignatureMismatch, span, message, help).with_fix(fix)))
}

/// A lambda becomes one function, so all uses of a callable local must pass what it leaves out.
fn check_left_out<'t>(
    cx: &Context<'_, 't>,
    types: &Types<'_, 't>,
    id: LambdaId,
    uses: &[&Use<'t>],
) -> Result<(), Diagnostic> {
    let Some(first) = types.expected(id) else { return Ok(()) };
    let own_count = cx.scopes.lambdas[id].syntax.parameters().count();
    let agrees = |at: &Use<'t>| match at.wanted(cx) {
        Some((_, wanted)) => {
            wanted.parameters.len() == first.parameters.len()
                && parameters_suit(cx, &first.parameters, &wanted.parameters)
        }
        None => first.parameters.len() == own_count || matches!(at.position, Position::Named(_)),
    };
    if uses.iter().all(|at| agrees(at)) {
        return Ok(());
    }
    let passes_more = |at: &&&Use<'t>| at.wanted(cx).is_some_and(|(_, wanted)| wanted.parameters.len() > own_count);
    let Some(at) = uses.iter().find(passes_more) else { return Ok(()) };
    Err(needs_wrapper(at, own_count, first, "omits parameters here, but is also used with other arguments"))
}

/// A lambda has one `UFUNCTION`, so all delegates of a callable local must pass the same types.
fn check_one_conversion<'t>(types: &Types<'_, 't>, id: LambdaId, uses: &[&Use<'t>]) -> Result<(), Diagnostic> {
    let cx = &types.cx;
    let Some((converted, first)) = first_conversion(types, id, uses) else { return Ok(()) };
    let passes_the_same = |at: &&Use<'t>| {
        at.wanted(cx).is_some_and(|(_, other)| parameters_suit(cx, &first.parameters, &other.parameters))
    };
    if uses.iter().copied().filter(|at| at.hands_over()).all(|at| passes_the_same(&at)) {
        return Ok(());
    }
    let own_count = cx.scopes.lambdas[id].syntax.parameters().count();
    Err(needs_wrapper(
        converted,
        own_count,
        &first,
        "receives other parameter types here than in another place where it is bound",
    ))
}

/// The error for a use of a callable local that needs a lambda of its own. `problem` follows the local's name.
fn needs_wrapper(at: &Use<'_>, own_count: usize, wanted: &Signature<Type<'_>>, problem: &str) -> Diagnostic {
    let name = at.value.without_parentheses().text();
    let names: Vec<_> = (1..=own_count).map(|number| format!("Argument{number}")).collect();
    let parameters: Vec<_> = names.iter().map(|name| format!("auto {name}")).collect();
    let keyword = if wanted.result.is_void() { "" } else { "return " };
    let wrapper = format!("[{name}]({}) {{ {keyword}{name}({}); }}", parameters.join(", "), names.join(", "));
    let message = format!("`{name}` {problem}");
    let error = Diagnostic::new(Code::SignatureMismatch, at.head, message, format!("pass `{wrapper}` here"));
    error.with_fix(Fix::suggestion("Wrap the argument in a lambda", [TextEdit::replace(at.value.span(), wrapper)]))
}
