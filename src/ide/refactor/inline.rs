//! Turning `Event.AddUFunction(this, n"Handler")` into a lambda.

use memchr::memmem;

use super::action::{Action, ActionKind, reindented};
use crate::analysis::Context;
use crate::diagnostic::TextEdit;
use crate::ide::document::Document;
use crate::symbols::{Declarations, Project, WrittenType};
use crate::syntax::ast::{self, Call, View, items_of, last_name, text_of};
use crate::syntax::{Container, DeclarationId, Field, Fragment, Kind, Node};
use crate::text::Span;

/// What else there is to a handler, besides this one binding.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Ties {
    None,
    /// Something may name it, so it stays.
    Named,
    /// A call of it may not run its body here and now, so the lambda calls it too.
    Dispatched,
}

/// `Something(..., this, n"Name", ...)`
#[derive(Clone, Copy)]
struct Binding<'t> {
    call: Call<'t>,
    this: Node<'t>,
    literal: Node<'t>,
}

pub(super) fn action(document: &Document, project: &Project, cx: &Context<'_, '_>, offset: usize) -> Option<Action> {
    let around = cx.place.function.tree().node_at(offset).and_ancestors().take_while(|node| !node.is(Kind::Block));
    let binding @ Binding { call, this, literal } =
        around.filter_map(Call::of).find_map(|call| binding_in(call, offset))?;
    let name = quoted_text(literal);
    let id = sole_method(cx, name)?;
    let parsed = cx.file.script.parse(id).ok()?;
    let handler = ast::Function::of(parsed.tree.root().parts().next()?)?;
    let (body, is_const) = (handler.body()?, handler.has_attribute("const"));
    if parsed.tree.root().has_error()
        || handler.node.span().contains(call.node.start())
        || refers_to_binding(call)
        || !cx.file.conditions.beyond(handler.node.start(), call.node.start()).is_empty()
        || (cx.place.is_const() && !is_const)
    {
        return None;
    }
    let own_ties = own_ties(cx, binding, handler)?;
    let means_otherwise_elsewhere = is_const != cx.place.is_const()
        || body.subtree().any(|node| node.role() == Field::Scope && node.text() == "Super");
    let ties = if means_otherwise_elsewhere {
        Ties::Dispatched
    } else {
        own_ties.max(declared_ties(handler)).max(project_ties(document, project, cx, name))
    };

    let result = WrittenType::of(handler.result()?);
    let body = if ties == Ties::Dispatched {
        let arguments: Vec<_> = handler.parameters().map(|parameter| text_of(parameter.name())).collect();
        format!("{{ {}{name}({}); }}", if result.is_void() { "" } else { "return " }, arguments.join(", "))
    } else {
        reindented(cx, body, cx.file.lines.indentation(cx.file.text, call.node.start()))
    };
    let result = if result.is_void() { String::new() } else { format!(" -> {result}") };
    let lambda = format!("[]{}{result} {body}", text_of(handler.parameter_list()));
    let mut edits = vec![TextEdit::replace(Span::new(this.start(), literal.end()), lambda)];
    if let Some(method) = call.method().and_then(|callee| callee.member())
        && let Some(verb @ ("Add" | "Bind")) = method.text().strip_suffix("UFunction")
    {
        edits.push(TextEdit::replace(method.span(), format!("{verb}Lambda")));
    }
    if ties == Ties::None {
        edits.extend(removal(cx, id, handler.node, call.node, document.line_end()));
    }
    let kept = if ties == Ties::None { "" } else { ", and keep it" };
    Some(Action::new(ActionKind::InlineHandler, format!("Turn `{name}` into a lambda{kept}"), edits))
}

/// The call's `this, n"Name"` that is nearest the cursor.
fn binding_in(call: Call<'_>, offset: usize) -> Option<Binding<'_>> {
    let arguments: Vec<_> = call.arguments().collect();
    let pairs = arguments.windows(2).filter(|pair| pair[0].is(Kind::This) && pair[1].is(Kind::NameLiteral));
    let bindings = pairs.map(|pair| Binding { call, this: pair[0], literal: pair[1] });
    bindings.min_by_key(|binding| binding.literal.start().abs_diff(offset))
}

/// The one member of this name in the function's class.
fn sole_method(cx: &Context<'_, '_>, name: &str) -> Option<DeclarationId> {
    let (outline, class) = (&cx.file.script.outline, cx.place.class?.id);
    let mut namesakes = outline.declarations.iter_enumerated().filter(|(_, member)| {
        member.parent == Some(class) && outline.names_of(member).iter().any(|&word| &cx.file.text[word] == name)
    });
    match (namesakes.next(), namesakes.next()) {
        (Some((id, _)), None) if outline.declarations[class].container() == Some(Container::Class) => Some(id),
        _ => None,
    }
}

/// What the rest of this script has to do with the handler. There is no answer if it may mean this very binding.
fn own_ties(cx: &Context<'_, '_>, binding: Binding<'_>, handler: ast::Function<'_>) -> Option<Ties> {
    let (script, name) = (cx.file.script, quoted_text(binding.literal));
    let is_mention = |node: &Node<'_>| match node.kind() {
        Kind::NameLiteral | Kind::StringLiteral => {
            quoted_text(*node).eq_ignore_ascii_case(name) && node.span() != binding.literal.span()
        }
        Kind::Identifier | Kind::MemberIdentifier => {
            node.text() == name && Some(node.span()) != handler.name().map(Node::span) && !is_receiver(*node)
        }
        _ => false,
    };
    let (text, word) = (script.text.to_ascii_lowercase(), name.to_ascii_lowercase());
    let mut ties = Ties::None;
    for id in script.outline.holding(memmem::find_iter(text.as_bytes(), &word)) {
        let parsed = script.parse(id).ok()?;
        for mention in parsed.tree.root().subtree().filter(is_mention) {
            if may_mean_same_binding(mention, binding.call) {
                return None;
            }
            ties = Ties::Named;
        }
    }
    Some(ties)
}

fn quoted_text(literal: Node<'_>) -> &str {
    literal.text().trim_start_matches('n').trim_matches('"')
}

/// Whether a name has a `.` after it, as no method's can.
fn is_receiver(name: Node<'_>) -> bool {
    let value = if name.is(Kind::MemberIdentifier) { name.parent() } else { Some(name) };
    value.is_some_and(|value| value.role() == Field::Object)
}

/// A lambda has no name by which to unbind it, restart its timer, or find that it is bound already.
fn may_mean_same_binding(mention: Node<'_>, binding: Call<'_>) -> bool {
    fn target(call: Call<'_>) -> &str {
        match call.method() {
            Some(method) => text_of(method.object()),
            None => call.callee().map_or("", last_name),
        }
    }
    let call = mention.parent_if(Kind::ArgumentList).and_then(Call::around);
    call.is_some_and(refers_to_binding)
        || (mention.is(Kind::NameLiteral) && call.is_none_or(|call| target(call) == target(binding)))
}

/// Whether a call takes the pair to look up a binding, and not to make one.
fn refers_to_binding(call: Call<'_>) -> bool {
    let name = call.callee().map_or("", last_name);
    ["Unbind", "Remove", "Clear", "Pause", "UnPause", "Is", "Get", "Does", "Timer"]
        .iter()
        .any(|verb| name.starts_with(verb))
}

fn declared_ties(handler: ast::Function<'_>) -> Ties {
    if handler.has_attribute("override") {
        return Ties::Dispatched;
    }
    let arguments = handler.node.parts().filter_map(ast::Macro::of).flat_map(|found| items_of(found.argument_list()));
    let specifiers = arguments.filter(|word| word.is(Kind::Identifier));
    let ties = specifiers.map(|specifier| match specifier.text() {
        "NotBlueprintCallable" | "Category" => Ties::None,
        "BlueprintCallable" | "BlueprintPure" | "BlueprintProtected" | "CallInEditor" | "Exec" | "DevFunction"
        | "Meta" => Ties::Named,
        _ => Ties::Dispatched,
    });
    ties.max().unwrap_or(Ties::None)
}

fn project_ties(document: &Document, project: &Project, cx: &Context<'_, '_>, name: &str) -> Ties {
    let (symbols, own_class) = (cx.file.symbols, cx.place.scope());
    let derives =
        |class: &str, from: &str| cx.lineage(&symbols.global_type(class)).classes().any(|base| base.path() == from);
    let is_related = |class: String| class != own_class && (derives(&class, own_class) || derives(own_class, &class));
    let has_relative =
        |declarations: &Declarations| declarations.classes_with(name).any(|class| is_related(class.path()));
    let paths = project.mentioning(name, &document.path);
    let others: Vec<_> = paths.into_iter().filter_map(|path| Some((path, project.declarations_of(path)?))).collect();
    if has_relative(symbols.own) || others.iter().any(|(_, declarations)| has_relative(declarations)) {
        return Ties::Dispatched;
    }
    // A script with an unrelated handler of that name is taken to mean its own, unless it knows this class too.
    let knows_class = project.mentioning(cx.place.class.map_or("", |class| class.name), &document.path);
    let may_mean_ours =
        |(path, other): &(&str, &Declarations)| other.classes_with(name).next().is_none() || knows_class.contains(path);
    if others.iter().any(may_mean_ours) { Ties::Named } else { Ties::None }
}

/// Removes the handler with the blank lines before it. The comments above its body move to the statement that binds it.
fn removal(
    cx: &Context<'_, '_>,
    id: DeclarationId,
    handler: Node<'_>,
    call: Node<'_>,
    line_end: &str,
) -> Vec<TextEdit> {
    let (text, lines) = (cx.file.text, cx.file.lines);
    let mut start = handler.start();
    let mut comments = Vec::new();
    let gap = Fragment::new(text, cx.file.script.gap_before(id), None, "").and_then(|gap| gap.tree());
    for before in gap.iter().flat_map(|gap| gap.root().subtree()).rev().take_while(|node| node.is(Kind::Comment)) {
        let is_alone_on_line = text[lines.start(lines.row(before.start()))..before.start()].trim().is_empty();
        if !is_alone_on_line || lines.row(before.end()) + 1 < lines.row(start) {
            break;
        }
        start = before.start();
        comments.insert(0, before.text());
    }
    comments.extend(handler.children().filter(|child| child.is(Kind::Comment)).map(Node::text));
    let mut edits = vec![TextEdit::replace(Span::new(text[..start].trim_end().len(), handler.end()), "")];
    let indentation = lines.indentation(text, call.start());
    let moved: String = comments.iter().map(|comment| format!("{indentation}{comment}{line_end}")).collect();
    if !moved.is_empty() {
        edits.push(TextEdit::insert(lines.start(lines.row(call.start())), moved));
    }
    // Code after the handler must not join a comment or a directive before it.
    if !text[handler.end()..].lines().next().unwrap_or_default().trim().is_empty() {
        edits[0].range.start = start;
    }
    edits
}
