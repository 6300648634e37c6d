//! Turning `Event.AddUFunction(this, n"Handler")` into a lambda.

use super::action::{Action, ActionKind, Refusal, reindented};
use super::handler_usage::{self, Binding, HandlerUsage, quoted_text, refers_to_binding};
use crate::analysis::Context;
use crate::diagnostic::TextEdit;
use crate::ide::document::Document;
use crate::symbols::{Project, WrittenType};
use crate::syntax::ast::{self, Call, View, last_name, text_of};
use crate::syntax::{Container, DeclarationId, Field, Fragment, Kind, Node};
use crate::text::Span;

/// There is nothing unless the cursor is at `this, n"Name"`, and the class has a function of that name.
pub(super) fn action(
    document: &Document,
    project: &Project,
    cx: &Context<'_, '_>,
    offset: usize,
) -> Option<Result<Action, Refusal>> {
    let (binding, id) = at_cursor(cx, offset)?;
    let parsed = cx.file.script.parse(id).ok()?;
    let handler = ast::Function::of(parsed.tree.root().parts().next()?)?;
    let inlined = inline(document, project, cx, binding, id, handler);
    Some(inlined.map_err(|reason| Refusal::new(ActionKind::InlineHandler, title(binding), reason)))
}

/// The binding, and the declaration of its handler.
pub(super) fn at_cursor<'t>(cx: &Context<'_, 't>, offset: usize) -> Option<(Binding<'t>, DeclarationId)> {
    let around = cx.place.function.tree().node_at(offset).and_ancestors().take_while(|node| !node.is(Kind::Block));
    let binding = around.filter_map(Call::of).find_map(|call| binding_in(call, offset))?;
    let callee = binding.call.callee().map_or("", last_name);
    if NAMERS.contains(&callee) || refers_to_binding(binding.call) {
        return None;
    }
    Some((binding, sole_method(cx, quoted_text(binding.literal))?))
}

pub(super) fn title(binding: Binding<'_>) -> String {
    format!("Turn `{}` into a lambda", quoted_text(binding.literal))
}

/// These take an object, and the name of something that they make in it or look for.
const NAMERS: [&str; 4] = ["Create", "Get", "GetOrCreate", "NewObject"];

fn inline(
    document: &Document,
    project: &Project,
    cx: &Context<'_, '_>,
    binding: Binding<'_>,
    id: DeclarationId,
    handler: ast::Function<'_>,
) -> Result<Action, String> {
    let Binding { call, this, literal } = binding;
    let (name, is_const) = (quoted_text(literal), handler.has_attribute("const"));
    let body = handler.body().filter(|_| !handler.node.tree().root().has_error()).ok_or("it has a syntax error")?;
    if !handler.node.parts().any(|part| part.is(Kind::Macro)) && !handler.has_attribute("override") {
        return Err("it is no `UFUNCTION`, so this call does not bind it".to_owned());
    } else if handler.node.span().contains(call.node.start()) {
        return Err("it binds itself".to_owned());
    } else if !cx.file.conditions.beyond(handler.node.start(), call.node.start()).is_empty() {
        return Err("it is under an `#if` that this call is not".to_owned());
    } else if cx.place.is_const() && !is_const {
        return Err("it is not const, and this function is".to_owned());
    }
    let usage = handler_usage::find(document, project, cx, binding, handler)?;
    let means_otherwise_elsewhere = is_const != cx.place.is_const()
        || body.subtree().any(|node| node.role() == Field::Scope && node.text() == "Super");
    let usage = if means_otherwise_elsewhere { HandlerUsage::Dispatched } else { usage };

    let result = WrittenType::of_part(handler.result());
    let body = if usage == HandlerUsage::Dispatched {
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
    if usage == HandlerUsage::None {
        edits.extend(removal(cx, id, handler.node, call.node, document.line_end()));
    }
    let kept = if usage == HandlerUsage::None { "" } else { ", and keep it" };
    Ok(Action::new(ActionKind::InlineHandler, title(binding) + kept, edits))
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
