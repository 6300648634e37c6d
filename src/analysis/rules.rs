//! What is refused on any target.

use super::context::Context;
use super::function::DraftLambdas;
use super::typing::Types;
use crate::diagnostic::{Code, Diagnostic};
use crate::symbols::WrittenType;
use crate::syntax::ast::{self, Declarator, View, text_of};
use crate::syntax::{Field, Kind, Node};

pub(super) fn check(cx: &Context<'_, '_>, lambdas: &DraftLambdas, diagnostics: &mut Vec<Diagnostic>) {
    check_case_labels(cx, lambdas, diagnostics);
    check_field_in_accessor(cx, diagnostics);
    diagnostics.extend(cx.scopes.lambdas.iter().filter_map(|lambda| shared_declaration(cx, lambda.syntax.node)));
}

/// A capture is a variable, unless a constant can stand in its place.
fn check_case_labels(cx: &Context<'_, '_>, lambdas: &DraftLambdas, diagnostics: &mut Vec<Diagnostic>) {
    let is_label = |node: Node<'_>| node.role() == Field::Value && node.parent_if(Kind::CaseClause).is_some();
    if !cx.place.function.subtree().any(is_label) {
        return;
    }
    let copies = lambdas.iter().flat_map(|lambda| &lambda.captures).filter(|capture| capture.constant.is_none());
    let names = copies.flat_map(|capture| &cx.scopes.variables[capture.variable].uses);
    for name in names.filter(|name| name.and_ancestors().any(is_label)) {
        let message =
            format!("a `case` needs a constant, but `{}` is a captured copy that the lambda may change", name.text());
        let help = "declare the constant inside the body, or as a global";
        diagnostics.push(Diagnostic::new(Code::UnsupportedUse, name.span(), message, help));
    }
}

/// The property that the function reads or writes.
fn property_of<'a>(cx: &Context<'_, 'a>) -> Option<&'a str> {
    let (name, language) = (cx.place.name(), cx.file.language);
    if cx.place.function.is(Kind::Accessor) {
        return Some(name);
    }
    let property = name.strip_prefix(language.getter_prefix).or_else(|| name.strip_prefix(language.setter_prefix))?;
    Some(property).filter(|_| cx.place.syntax().is_some_and(|function| function.has_attribute("property")))
}

/// In its accessor a property's name is the variable behind it. In a lifted function it would call the accessor again.
fn check_field_in_accessor(cx: &Context<'_, '_>, diagnostics: &mut Vec<Diagnostic>) {
    let Some(property) = property_of(cx).filter(|property| Types::new(*cx).names.has_variable(property)) else {
        return;
    };
    let names_property = |node: Node<'_>| match ast::Member::of(node) {
        Some(access) => text_of(access.object()) == "this" && text_of(access.member()) == property,
        None => {
            let is_name = node.is(Kind::Identifier) && node.role() != Field::Name && node.text() == property;
            is_name && cx.scopes.meaning(node).is_empty() && !cx.rules().prefers_field_to_accessor()
        }
    };
    let outermost = cx.scopes.lambdas.iter().filter(|lambda| lambda.parent.is_none());
    for name in outermost.flat_map(|lambda| lambda.syntax.body.subtree()).filter(|&node| names_property(node)) {
        let message = format!(
            "`{property}` means the variable inside its accessor, but inside a lambda it would call the accessor"
        );
        let help = format!("rename the variable; if the lambda only reads it, capture a copy: `[{property}]`");
        diagnostics.push(Diagnostic::new(Code::UnsupportedUse, name.span(), message, help));
    }
}

/// All the variables of an `auto` have one type, and no two lambdas have. Lowering starts a declaration at each lambda.
fn shared_declaration(cx: &Context<'_, '_>, lambda: Node<'_>) -> Option<Diagnostic> {
    let declarator = Declarator::around(lambda.with_parentheses())?;
    let declaration = ast::VariableDeclaration::around(declarator.node)?;
    if !WrittenType::of_part(declaration.ty()).is_auto() {
        return None;
    }
    let cannot_split =
        declaration.node.role() == Field::Initializer && declaration.declarators().next() != Some(declarator);
    let shares_type =
        |other: Declarator<'_>| other.node != declarator.node && other.first_of_its_type().node == declarator.node;
    let has_follower = !cx.rules().is_lambda_a_handle() && declaration.declarators().any(shares_type);
    let message = "this lambda cannot share a declaration with other variables";
    let error = Diagnostic::new(
        Code::UnsupportedUse,
        declarator.name()?.span(),
        message,
        "declare the lambda's variable in a separate statement",
    );
    Some(error).filter(|_| cannot_split || has_follower)
}
