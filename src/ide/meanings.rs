//! What a name that is no local stands for, and whether a server that knows no lambdas can tell.

use super::navigation::variable_named_by;
use crate::analysis::scopes::{CaptureOrigin, VariableId};
use crate::analysis::{Context, Types};
use crate::symbols::{Member, Symbol, WrittenType};
use crate::syntax::ast::{self, Call, Scoped, View};
use crate::syntax::{Field, Kind, Node};
use crate::text::Span;

pub(super) fn is_name(node: Node<'_>) -> bool {
    matches!(node.kind(), Kind::Identifier | Kind::MemberIdentifier | Kind::TypeIdentifier)
}

/// Whether the compiler calls a method of this name for an operator, as it calls `opAdd` for `+`.
pub(super) fn is_operator(method: &str) -> bool {
    method.strip_prefix("op").is_some_and(|rest| rest.starts_with(char::is_uppercase))
}

/// The name that `offset` is in or just after.
pub(super) fn name_at<'t>(cx: &Context<'_, 't>, offset: usize) -> Option<Node<'t>> {
    let nodes = [offset, offset.saturating_sub(1)].map(|at| cx.place.function.tree().node_at(at));
    nodes.into_iter().find(|&node| is_name(node))
}

/// A name, or what is between the quotes of `n"Name"`.
pub(super) fn word_of(node: Node<'_>) -> Option<Span> {
    if node.is(Kind::NameLiteral) && node.text().len() > 3 {
        Some(Span::new(node.start() + 2, node.end() - 1))
    } else {
        Some(node.span()).filter(|_| is_name(node))
    }
}

/// The `Door` of `Door.Name`.
pub(super) fn receiver_of(name: Node<'_>) -> Option<Node<'_>> {
    ast::Member::around(name).filter(|access| access.member() == Some(name))?.object()
}

/// The whole of `Door.Name` or `Space::Name`.
pub(super) fn with_qualifier(name: Node<'_>) -> Node<'_> {
    let is_qualified = |whole: &Node<'_>| {
        matches!(whole.kind(), Kind::MemberExpression | Kind::ScopedIdentifier | Kind::ScopedTypeIdentifier)
            && whole.end() == name.end()
    };
    name.parent().filter(is_qualified).unwrap_or(name)
}

/// Whether it is the `Space` of `Space::Name`.
pub(super) fn is_qualifier(name: Node<'_>) -> bool {
    with_qualifier(name).role() == Field::Scope
}

pub(super) fn is_argument_name(name: Node<'_>) -> bool {
    name.role() == Field::Name && name.parent_if(Kind::NamedArgument).is_some()
}

pub(super) fn call_named_by(name: Node<'_>) -> Option<Call<'_>> {
    Call::of_callee(with_qualifier(name))
}

/// Whether a name stands in a statement that opens a lambda, outside its body, or hangs on a variable that is ours.
pub(super) fn is_ours<'t>(cx: &Context<'_, 't>, name: Node<'t>) -> bool {
    is_in_opening_statement(name) || starts_with_our_variable(cx, with_qualifier(name))
}

/// A server that knows no lambdas cannot parse such a statement.
pub(super) fn is_in_opening_statement(node: Node<'_>) -> bool {
    let statement = node.ancestors().take_while(|node| !node.is(Kind::Block)).last();
    statement.is_some_and(|statement| {
        statement.walk(|node| !node.is(Kind::Block)).any(|node| node.is(Kind::LambdaExpression))
    })
}

fn starts_with_our_variable<'t>(cx: &Context<'_, 't>, value: Node<'t>) -> bool {
    let first = value.tokens().find(|token| token.is(Kind::Identifier));
    first.is_some_and(|first| cx.scopes.meaning(first).iter().any(|&id| is_our_variable(cx, id)))
}

/// One of a lambda's, one that an opening statement declares, or an `auto` that takes its type from such a one.
pub(super) fn is_our_variable(cx: &Context<'_, '_>, id: VariableId) -> bool {
    let variable = &cx.scopes.variables[id];
    let declaration = variable.declaration;
    if variable.frame.is_some() || is_in_opening_statement(declaration) {
        return true;
    }
    let value = match ast::Declarator::of(declaration) {
        Some(declarator) => declarator.value(),
        None => ast::EachLoop::around(declaration).and_then(ast::EachLoop::range),
    };
    let is_earlier = |value: &Node<'_>| {
        let first = value.tokens().find(|token| token.is(Kind::Identifier));
        first.is_some_and(|first| cx.scopes.meaning(first).iter().all(|&source| source < id))
    };
    WrittenType::of_part(variable.stated_type()).is_auto()
        && value.filter(is_earlier).is_some_and(|value| starts_with_our_variable(cx, value))
}

/// What a name may stand for, which for a call is what it calls. A local has no such meaning.
pub(super) fn meanings<'t>(cx: &Context<'_, 't>, types: &Types<'_, 't>, name: Node<'t>) -> Vec<Member<'t>> {
    match call_named_by(name) {
        _ if !cx.scopes.meaning(name).is_empty() => Vec::new(),
        Some(call) => {
            let call = types.resolve_call(call.node);
            let called: Vec<_> = call.overloads().filter_map(|overload| overload.member().cloned()).collect();
            if called.is_empty() { named(cx, types, name) } else { called }
        }
        None => named(cx, types, name),
    }
}

/// What a name would stand for if there were no locals, called or not. An enum stands for its values.
pub(super) fn named<'t>(cx: &Context<'_, 't>, types: &Types<'_, 't>, name: Node<'t>) -> Vec<Member<'t>> {
    named_in_place_of(cx, types, name, name.text())
}

/// As [`named`], if `word` were written where `name` is.
pub(super) fn named_in_place_of<'t>(
    cx: &Context<'_, 't>,
    types: &Types<'_, 't>,
    name: Node<'t>,
    word: &str,
) -> Vec<Member<'t>> {
    if let Some(object) = receiver_of(name) {
        return types.of(object).and_then(|object| types.names.members_for(&object, word)).unwrap_or_default();
    }
    let whole = with_qualifier(name);
    let written = whole.compact_text();
    let qualifier = written.strip_suffix(name.text()).unwrap_or_default();
    let path = [qualifier, word].concat();
    let type_named = |path: &str| cx.resolve(&WrittenType::named(path)).declaration();
    let mut found = Vec::new();
    if !name.is(Kind::TypeIdentifier) && !is_qualifier(name) {
        let this = cx.this_type().filter(|_| whole == name);
        found = this.and_then(|this| types.names.members_for(&this, word)).unwrap_or_default();
        if found.is_empty() {
            found.extend(globals_named(cx, qualifier, word).into_iter().map(Member::from));
        }
    }
    if found.is_empty() {
        let scope = Scoped::of(whole).and_then(Scoped::scope).and_then(|scope| type_named(&scope.compact_text()));
        found.extend(scope.filter(|scope| scope.has_enumerator(word)).or(type_named(&path)).map(Member::from));
    }
    found
}

/// The globals of a name, or else the accessors of a global property, or else the enums that have it as a value.
fn globals_named<'t>(cx: &Context<'_, 't>, qualifier: &str, word: &str) -> Vec<Symbol<'t>> {
    let mut found = cx.globals(&[qualifier, word].concat());
    if found.is_empty() {
        for verb in [cx.file.language.getter_prefix, cx.file.language.setter_prefix] {
            found.extend(cx.globals(&[qualifier, verb, word].concat()).into_iter().filter(|it| it.is_property()));
        }
    }
    if found.is_empty() && cx.rules().finds_enum_values_unqualified() {
        found = cx.file.symbols.enums_with(word);
        // An enum's values are in sight wherever the enum is.
        found.retain(|&symbol| {
            let in_sight = cx.resolve(&WrittenType::named([qualifier, &symbol.name].concat())).declaration();
            in_sight.is_some_and(|in_sight| in_sight.path() == symbol.path())
        });
    }
    found
}

/// All that a name which is no local may be the name of. A member of the nearest class hides those of its bases.
pub(super) fn visible_meanings<'t>(types: &Types<'_, 't>, name: Node<'t>) -> Vec<Member<'t>> {
    let mut found = meanings(&types.cx, types, name);
    // A call leads past a variable that holds a delegate, and past a type to its constructors.
    found.retain(|member| member.symbol.name == name.text());
    found.extend(named(&types.cx, types, name));
    without_hidden(found)
}

fn without_hidden(mut found: Vec<Member<'_>>) -> Vec<Member<'_>> {
    let nearest = found.first().map(|first| first.symbol.scope());
    found.retain(|member| member.symbol.owner().is_none() || Some(member.symbol.scope()) == nearest);
    found
}

/// If a name is that of a variable, the members or globals that it is a copy of, as `[Health]` is.
pub(super) fn copied_members<'t>(types: &Types<'_, 't>, name: Node<'t>) -> Option<Vec<Member<'t>>> {
    let scopes = types.cx.scopes;
    let id = variable_named_by(scopes, name)?;
    let originals = scopes.originals(id).into_iter().map(|id| &scopes.variables[id]);
    let copies = originals.filter(|variable| matches!(variable.capture, Some(CaptureOrigin::Outside)));
    let entries = copies.filter_map(|variable| variable.declared_name());
    Some(entries.flat_map(|entry| without_hidden(named(&types.cx, types, entry))).collect())
}

/// The argument before the `n"Name"` of a pair.
pub(super) fn object_of_pair(literal: Node<'_>) -> Option<Node<'_>> {
    literal.parent_if(Kind::ArgumentList)?.parts().take_while(|&argument| argument != literal).last()
}

/// The functions that the `n"Name"` of a pair may mean. There is no answer without an object of a known type.
pub(super) fn functions_named_by<'t>(types: &Types<'_, 't>, literal: Node<'t>, name: &str) -> Option<Vec<Member<'t>>> {
    let object = types.of(object_of_pair(literal)?)?;
    let mut found = types.names.members_for(&object, name).unwrap_or_default();
    found.retain(|member| member.symbol.name == name && member.symbol.has_word("UFUNCTION"));
    Some(without_hidden(found))
}
