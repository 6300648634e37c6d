//! Turning `Event.AddUFunction(this, n"Handler")` into a lambda.

use super::action::{Action, ActionKind, Refusal, reindented};
use super::handler_usage::{self, Binding, Known, quoted_text};
use super::mentions::Mentions;
use super::obstacle::Obstacle;
use super::reading::{HandlerUsage, refers_to_binding};
use crate::analysis::unreal::runs_in_construction;
use crate::analysis::{Context, NameUse, Types, name_use};
use crate::diagnostic::TextEdit;
use crate::ide::document::Document;
use crate::symbols::{Project, WrittenType};
use crate::syntax::ast::{self, Call, View, last_name, text_of};
use crate::syntax::{Container, DeclarationId, Field, Fragment, Kind, Node};
use crate::text::Span;

/// How one binding becomes a lambda.
pub(super) struct Inlining {
    pub edits: Vec<TextEdit>,
    /// The handler is removed only if this is `None`.
    pub usage: HandlerUsage,
    pub is_open_to_blueprints: bool,
    /// Whether the call is known to bind the function, and not just to take its name.
    pub is_surely_bound: bool,
    /// The lines between the braces of the handler.
    pub body_lines: usize,
    pub handler: Span,
    /// The offset of the handler's name in the call.
    pub binding: usize,
}

/// There is nothing unless the cursor is at `this, n"Name"`, and the class has a function of that name.
pub(super) fn action(
    document: &Document,
    project: &Project,
    types: &Types<'_, '_>,
    offset: usize,
) -> Option<Result<Action, Refusal>> {
    let (binding, id) = at_cursor(&types.cx, offset)?;
    let names = [quoted_text(binding.literal)];
    let own = Mentions::in_document(document, &names);
    let known = Known { own: &own, others: &Mentions::in_project(project, &names), own_path: &document.path };
    Some(match plan(document, types, &known, binding, id) {
        Ok(Inlining { edits, usage, .. }) => {
            let kept = if usage == HandlerUsage::None { "" } else { ", and keep it" };
            Ok(Action::new(ActionKind::InlineHandler, title(binding) + kept, edits))
        }
        Err(obstacle) => Err(Refusal::new(ActionKind::InlineHandler, title(binding), obstacle.to_string())),
    })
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

/// `id` is the declaration of the binding's handler.
pub(super) fn plan<'t>(
    document: &Document,
    types: &Types<'_, 't>,
    known: &Known<'_>,
    binding: Binding<'t>,
    id: DeclarationId,
) -> Result<Inlining, Obstacle> {
    let (cx, Binding { call, this, literal }) = (&types.cx, binding);
    let parsed = cx.file.script.parse(id).map_err(|_| Obstacle::SyntaxError)?;
    let handler = parsed.tree.root().parts().next().and_then(ast::Function::of).ok_or(Obstacle::NoUFunction)?;
    let is_sound = !parsed.tree.root().has_error() && !cx.place.function.has_error();
    let body = handler.body().filter(|_| is_sound).ok_or(Obstacle::SyntaxError)?;
    check_can_bind(cx, handler, call)?;

    let mut usage = handler_usage::find(cx, known, binding, handler)?;
    let calls_parent = body.subtree().any(|node| node.role() == Field::Scope && node.text() == "Super");
    if calls_parent || handler.has_attribute("const") != cx.place.is_const() {
        usage = usage.max(HandlerUsage::Forwarded);
    }

    let result = WrittenType::of_part(handler.result());
    let new_body = if usage >= HandlerUsage::Forwarded {
        let arguments: Vec<_> = handler.parameters().map(|parameter| text_of(parameter.name())).collect();
        let keyword = if result.is_void() { "" } else { "return " };
        format!("{{ {keyword}{}({}); }}", quoted_text(literal), arguments.join(", "))
    } else {
        reindented(cx, body, cx.file.lines.indentation(cx.file.text, literal.start()))
    };
    let result = if result.is_void() { String::new() } else { format!(" -> {result}") };
    let lambda = format!("[]{}{result} {new_body}", text_of(handler.parameter_list()));

    let method = call.method().and_then(|callee| callee.member());
    let verb =
        method.and_then(|method| method.text().strip_suffix("UFunction")).filter(|verb| ["Add", "Bind"].contains(verb));
    let name_use = if verb.is_some() { NameUse::Binds } else { name_use(types, call, literal) };
    if name_use == NameUse::Overloaded {
        return Err(Obstacle::Overloaded);
    }
    // Where the callee is unknown, `this` is what says that it takes a pair. A comment after it must stay too.
    let keeps_this = name_use == NameUse::Unknown || cx.file.text[Span::new(this.end(), literal.start())].trim() != ",";
    let start = if keeps_this { literal.start() } else { this.start() };
    let mut edits = vec![TextEdit::replace(Span::new(start, literal.end()), lambda)];
    if let Some((method, verb)) = method.zip(verb).filter(|_| !keeps_this) {
        edits.push(TextEdit::replace(method.span(), format!("{verb}Lambda")));
    }
    if usage == HandlerUsage::None {
        edits.extend(removal(cx, id, handler, call.node, document.line_end()));
    }

    let row = |offset| cx.file.lines.row(offset);
    Ok(Inlining {
        edits,
        usage,
        is_open_to_blueprints: handler_usage::is_open_to_blueprints(handler),
        is_surely_bound: name_use == NameUse::Binds,
        body_lines: (row(body.end()) - row(body.start())).saturating_sub(1).max(1),
        handler: handler.node.span(),
        binding: literal.start(),
    })
}

fn check_can_bind(cx: &Context<'_, '_>, handler: ast::Function<'_>, call: Call<'_>) -> Result<(), Obstacle> {
    let function = cx.file.script.outline.at(call.node.start());
    if !handler.node.parts().any(|part| part.is(Kind::Macro)) && !handler.has_attribute("override") {
        Err(Obstacle::NoUFunction)
    } else if handler.node.span().contains(call.node.start()) {
        Err(Obstacle::BindsItself)
    } else if !cx.file.conditions.beyond(handler.node.start(), call.node.start()).is_empty() {
        Err(Obstacle::UnderCondition)
    } else if cx.place.is_const() && !handler.has_attribute("const") {
        Err(Obstacle::NotConst)
    } else if function.is_some_and(|function| runs_in_construction(cx.file, function)) {
        Err(Obstacle::ConstructionScript)
    } else {
        Ok(())
    }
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
    let (declarations, class) = (&cx.file.script.outline.declarations, cx.place.class?);
    let is_class = declarations[class.id].container() == Some(Container::Class);
    match cx.file.symbols.own.members_declaring(class.id, cx.place.scope(), name)[..] {
        [method] if is_class && declarations[method].is_function_with_body() => Some(method),
        _ => None,
    }
}

/// Removes the handler with the blank lines before it. The comments above its body move to the statement that binds it.
fn removal(
    cx: &Context<'_, '_>,
    id: DeclarationId,
    function: ast::Function<'_>,
    call: Node<'_>,
    line_end: &str,
) -> Vec<TextEdit> {
    let (text, lines) = (cx.file.text, cx.file.lines);
    let handler = function.node;
    let mut start = handler.start();
    let mut comments = Vec::new();
    let gap = Some(cx.file.script.gap_before(id)).filter(|&gap| !text[gap].trim().is_empty());
    let gap = gap.and_then(|gap| Fragment::new(text, gap, None, "").and_then(|gap| gap.tree()).ok());
    for before in gap.iter().flat_map(|gap| gap.root().subtree()).rev().take_while(|node| node.is(Kind::Comment)) {
        let is_alone_on_line = text[lines.start(lines.row(before.start()))..before.start()].trim().is_empty();
        if !is_alone_on_line || lines.row(before.end()) + 1 < lines.row(start) {
            break;
        }
        start = before.start();
        comments.insert(0, before.text());
    }
    let is_dropped = |node: Node<'_>| Some(node) != function.body() && Some(node) != function.parameter_list();
    comments.extend(handler.walk(is_dropped).filter(|node| node.is(Kind::Comment)).map(Node::text));
    let rest_of_line = text[handler.end()..].lines().next().unwrap_or_default().trim_end();
    let has_last_comment = rest_of_line.trim_start().starts_with("//");
    comments.extend(has_last_comment.then(|| rest_of_line.trim_start()));
    let end = handler.end() + if has_last_comment { rest_of_line.len() } else { 0 };
    let mut edits = vec![TextEdit::replace(Span::new(text[..start].trim_end().len(), end), "")];
    let indentation = lines.indentation(text, call.start());
    let old_line_start = format!("\n{}", lines.indentation(text, handler.start()));
    let moved = |comment: &&str| {
        let comment = comment.trim_end().replace(&old_line_start, &format!("\n{indentation}"));
        format!("{indentation}{comment}{line_end}")
    };
    let moved: String = comments.iter().map(moved).collect();
    if !moved.is_empty() {
        edits.push(TextEdit::insert(lines.start(lines.row(call.start())), moved));
    }
    // Code after the handler must not join a comment or a directive before it.
    if !rest_of_line.is_empty() && !has_last_comment {
        edits[0].range.start = start;
    }
    edits
}
