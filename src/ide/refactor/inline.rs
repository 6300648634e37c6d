//! Turning `Event.AddUFunction(this, n"Handler")` into a lambda.

use super::{Action, ActionKind, method_of, reindented};
use crate::analysis::Context;
use crate::analysis::site::last_name;
use crate::analysis::symbols::{Declarations, Project, Type};
use crate::diagnostic::TextEdit;
use crate::ide::Document;
use crate::syntax::{Field, Kind, Node};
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

pub(super) fn action(document: &Document, project: &Project, cx: &Context<'_, '_>, offset: usize) -> Option<Action> {
    let class = cx.place.class.filter(|class| class.is(Kind::ClassDefinition))?;
    let around = cx.place.function.tree().node_at(offset).and_ancestors().take_while(|node| !node.is(Kind::Block));
    let (call, this, literal) =
        around.filter(|node| node.is(Kind::CallExpression)).find_map(|call| bound_pair(call, offset))?;
    let name = quoted_text(literal);
    let mut namesakes = class
        .field(Field::Body)?
        .parts()
        .filter(|member| member.is(Kind::FunctionDefinition) && member.field_text(Field::Name) == name);
    let handler = namesakes
        .next()
        .filter(|&handler| namesakes.next().is_none() && handler != cx.place.function && !handler.has_error())?;
    let is_const = handler.has_child(Kind::FunctionAttribute, "const");
    if refers_to_binding(call)
        || !cx.file.conditions.beyond(handler.start(), call.start()).is_empty()
        || (cx.place.is_const() && !is_const)
    {
        return None;
    }

    // The handler's body is not in the tree that the cursor's function was analysed with.
    document.with_tree(project, document.clamp(0..usize::MAX), |_, tree| {
        let handler = tree
            .node_at(handler.start())
            .and_ancestors()
            .find(|node| node.span() == handler.span() && node.is(Kind::FunctionDefinition))?;
        let is_mention = |node: &Node<'_>| match node.kind() {
            Kind::NameLiteral | Kind::StringLiteral => {
                quoted_text(*node).eq_ignore_ascii_case(name) && node.span() != literal.span()
            }
            Kind::Identifier | Kind::MemberIdentifier => {
                node.text() == name && node.parent() != Some(handler) && !is_receiver(*node)
            }
            _ => false,
        };
        let mentions: Vec<_> = tree.root().subtree().filter(is_mention).collect();
        if mentions.iter().any(|&mention| may_mean_same_binding(mention, call)) {
            return None;
        }
        let body = handler.field(Field::Body)?;
        let means_otherwise_elsewhere = is_const != cx.place.is_const()
            || body.subtree().any(|node| node.role() == Field::Scope && node.text() == "Super");
        let own_ties = if mentions.is_empty() { Ties::None } else { Ties::Named };
        let ties = if means_otherwise_elsewhere {
            Ties::Dispatched
        } else {
            own_ties.max(declared_ties(handler)).max(project_ties(document, project, cx, name))
        };

        let indentation = cx.file.lines.indentation(cx.file.text, call.start());
        let (result, parameters) = (Type::stated_by(handler)?, handler.field(Field::Parameters)?);
        let body = if ties == Ties::Dispatched {
            let arguments: Vec<_> = parameters.parts().map(|parameter| parameter.field_text(Field::Name)).collect();
            format!("{{ {}{name}({}); }}", if result.is_void() { "" } else { "return " }, arguments.join(", "))
        } else {
            reindented(cx, body, indentation)
        };
        let result = if result.is_void() { String::new() } else { format!(" -> {result}") };
        let mut edits = vec![TextEdit::replace(
            Span::new(this.start(), literal.end()),
            format!("[]{}{result} {body}", parameters.text()),
        )];
        let method = method_of(call).and_then(|method| Some((method, cx.file.text[method].strip_suffix("UFunction")?)));
        edits.extend(
            method
                .filter(|(_, verb)| matches!(*verb, "Add" | "Bind"))
                .map(|(method, verb)| TextEdit::replace(method, format!("{verb}Lambda"))),
        );
        if ties == Ties::None {
            edits.extend(removal(cx, handler, call, document.line_end()));
        }
        let kept = if ties == Ties::None { "" } else { ", and keep it" };
        Some(Action::new(ActionKind::InlineHandler, format!("Turn `{name}` into a lambda{kept}"), edits))
    })
}

/// The call, and its `this, n"Name"` that is nearest the cursor.
fn bound_pair(call: Node<'_>, offset: usize) -> Option<(Node<'_>, Node<'_>, Node<'_>)> {
    let arguments: Vec<_> = call.field(Field::Arguments)?.parts().collect();
    let pairs = arguments.windows(2).filter(|pair| pair[0].is(Kind::This) && pair[1].is(Kind::NameLiteral));
    pairs.map(|pair| (call, pair[0], pair[1])).min_by_key(|(_, _, literal)| literal.start().abs_diff(offset))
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
fn may_mean_same_binding(mention: Node<'_>, binding: Node<'_>) -> bool {
    fn target(call: Node<'_>) -> Option<&str> {
        let function = call.field(Field::Function)?;
        Some(function.field(Field::Object).map_or(last_name(function), Node::text))
    }
    let call = mention.parent_if(Kind::ArgumentList).and_then(Node::parent);
    call.is_some_and(refers_to_binding)
        || (mention.is(Kind::NameLiteral) && call.is_none_or(|call| target(call) == target(binding)))
}

/// Whether a call takes the pair to look up a binding, and not to make one.
fn refers_to_binding(call: Node<'_>) -> bool {
    let name = call.field(Field::Function).map_or("", last_name);
    ["Unbind", "Remove", "Clear", "Pause", "UnPause", "Is", "Get", "Does", "Timer"]
        .iter()
        .any(|verb| name.starts_with(verb))
}

fn declared_ties(handler: Node<'_>) -> Ties {
    let arguments =
        handler.parts().filter(|part| part.is(Kind::Macro)).filter_map(|found| found.field(Field::Arguments));
    let specifiers = arguments.flat_map(Node::parts).filter(|word| word.is(Kind::Identifier));
    let ties = specifiers.map(|specifier| match specifier.text() {
        "NotBlueprintCallable" | "Category" => Ties::None,
        "BlueprintCallable" | "BlueprintPure" | "BlueprintProtected" | "CallInEditor" | "Exec" | "DevFunction"
        | "Meta" => Ties::Named,
        _ => Ties::Dispatched,
    });
    ties.chain(handler.has_child(Kind::FunctionAttribute, "override").then_some(Ties::Dispatched))
        .max()
        .unwrap_or(Ties::None)
}

fn project_ties(document: &Document, project: &Project, cx: &Context<'_, '_>, name: &str) -> Ties {
    let (symbols, own_class) = (cx.file.symbols, cx.place.scope());
    let derives =
        |class: &str, from: &str| symbols.lineage(&Type::named(class)).classes.iter().any(|base| base.path() == from);
    let is_related = |class: String| class != own_class && (derives(&class, &own_class) || derives(&own_class, &class));
    let has_relative =
        |declarations: &Declarations| declarations.classes_with(name).any(|class| is_related(class.path()));
    let others = project.mentioning(name, &document.path);
    if has_relative(symbols.own()) || others.iter().any(|declarations| has_relative(declarations)) {
        return Ties::Dispatched;
    }
    // A script with an unrelated handler of that name is taken to mean its own, unless it knows this class too.
    let knows_class = if others.is_empty() {
        Vec::new()
    } else {
        project.mentioning(cx.place.class_name().unwrap_or_default(), &document.path)
    };
    let may_mean_ours = |other: &&Declarations| {
        other.classes_with(name).next().is_none() || knows_class.iter().any(|known| std::ptr::eq(*known, *other))
    };
    if others.iter().any(may_mean_ours) { Ties::Named } else { Ties::None }
}

/// Removes the handler with the blank lines before it. The comments above its body move to the statement that binds it.
fn removal(cx: &Context<'_, '_>, handler: Node<'_>, call: Node<'_>, line_end: &str) -> Vec<TextEdit> {
    let (text, lines) = (cx.file.text, cx.file.lines);
    let mut start = handler.start();
    let mut comments = Vec::new();
    for before in handler.tree().nodes_in(Span::new(0, start)).rev().take_while(|node| node.is(Kind::Comment)) {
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
    edits.extend((!moved.is_empty()).then(|| TextEdit::insert(lines.start(lines.row(call.start())), moved)));
    // Code after the handler must not join a comment or a directive before it.
    if !text[handler.end()..].lines().next().unwrap_or_default().trim().is_empty() {
        edits[0].range.start = start;
    }
    edits
}
