//! What the scripts of a project have to do with a named handler.

use std::borrow::Cow;

use memchr::memmem;

use crate::analysis::Context;
use crate::ide::document::Document;
use crate::symbols::{Declarations, Origin, Project};
use crate::syntax::ast::{self, Call, View, items_of, last_name, text_of};
use crate::syntax::{Field, Kind, Node, Script};

/// What else there is to a handler, besides this one binding.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum HandlerUsage {
    None,
    /// Something may name it, so it stays.
    Named,
    /// A call of it may not run its body here and now, so the lambda calls it too.
    Dispatched,
}

/// `Something(..., this, n"Name", ...)`
#[derive(Clone, Copy)]
pub(super) struct Binding<'t> {
    pub call: Call<'t>,
    pub this: Node<'t>,
    pub literal: Node<'t>,
}

/// It is an error, which says where, if something else may mean this very binding.
pub(super) fn find(
    document: &Document,
    project: &Project,
    cx: &Context<'_, '_>,
    binding: Binding<'_>,
    handler: ast::Function<'_>,
) -> Result<HandlerUsage, String> {
    let (symbols, name) = (cx.file.symbols, quoted_text(binding.literal));
    let search = Search { cx, binding, handler };
    let mut usage = declared_usage(handler).max(search.in_script(None, cx.file.script, symbols.own)?);
    let knows_class = project.mentioning(cx.place.class.map_or("", |class| class.name), &document.path);
    for path in project.mentioning(name, &document.path) {
        let Some(declarations) = project.declarations_of(path) else { continue };
        // A script with an unrelated handler of that name is taken to mean its own, unless it knows this class too.
        let mut classes = declarations.classes_with(name).peekable();
        if classes.peek().is_none()
            || knows_class.contains(&path)
            || classes.any(|class| search.is_related(&class.path()))
        {
            let script = Script::new(Cow::Owned(symbols.text_of(path)));
            let declarations = Declarations::new(&script.text, &script.outline, Origin::Script);
            usage = usage.max(search.in_script(Some(path), &script, &declarations)?);
        }
    }
    Ok(usage)
}

struct Search<'s, 'c, 't> {
    cx: &'s Context<'c, 't>,
    binding: Binding<'s>,
    handler: ast::Function<'s>,
}

impl Search<'_, '_, '_> {
    /// Whether an object could be of both that class and the handler's.
    fn is_related(&self, class: &str) -> bool {
        let (cx, own) = (self.cx, self.cx.place.scope());
        let derives = |class: &str, from: &str| {
            cx.ancestors(&cx.file.symbols.global_type(class)).classes().any(|base| base.path() == from)
        };
        class == own || derives(class, own) || derives(own, class)
    }

    /// There is no `path` for the handler's own script.
    fn in_script(
        &self,
        path: Option<&str>,
        script: &Script<'_>,
        declarations: &Declarations,
    ) -> Result<HandlerUsage, String> {
        let name = quoted_text(self.binding.literal);
        let is_override = |class: String| class != self.cx.place.scope() && self.is_related(&class);
        let mut usage = if declarations.classes_with(name).any(|class| is_override(class.path())) {
            HandlerUsage::Dispatched
        } else {
            HandlerUsage::None
        };
        let (text, word) = (script.text.to_ascii_lowercase(), name.to_ascii_lowercase());
        for id in script.outline.holding(memmem::find_iter(text.as_bytes(), &word)) {
            let Ok(parsed) = script.parse(id) else { return Ok(usage.max(HandlerUsage::Named)) };
            let scope = declarations.scope_of(id);
            let is_this_site = |node: Node<'_>| path.is_none() && node.span() == self.binding.literal.span();
            for mention in
                parsed.tree.root().subtree().filter(|&node| self.may_mean_handler(node, scope) && !is_this_site(node))
            {
                if may_mean_same_binding(mention, self.binding.call) {
                    let place = path.map_or(String::new(), |path| format!(" of {path}"));
                    return Err(format!(
                        "line {}{place} may need the binding to have that name",
                        script.lines.row(mention.start()) + 1
                    ));
                }
                usage = usage.max(HandlerUsage::Named);
            }
        }
        Ok(usage)
    }

    /// `scope` is the class or the namespace that the node is in.
    fn may_mean_handler(&self, node: Node<'_>, scope: &str) -> bool {
        let name = quoted_text(self.binding.literal);
        let is_in_reach =
            || scope == self.cx.place.scope() || self.handler.node.tokens().all(|token| token.text() != "private");
        match node.kind() {
            Kind::NameLiteral | Kind::StringLiteral if quoted_text(node).eq_ignore_ascii_case(name) => {
                self.is_related(scope) || is_of_another_object(node)
            }
            _ if node.text() != name || is_receiver(node) => false,
            Kind::MemberIdentifier => node.parent().and_then(Call::of_callee).is_some() && is_in_reach(),
            Kind::Identifier => {
                (node.role() != Field::Name || node.parent_if(Kind::ScopedIdentifier).is_some())
                    && is_in_reach()
                    && self.is_related(scope)
            }
            _ => false,
        }
    }
}

pub(super) fn quoted_text(literal: Node<'_>) -> &str {
    literal.text().trim_start_matches('n').trim_matches('"')
}

/// Whether the argument before a function's name is an object other than `this`.
fn is_of_another_object(name: Node<'_>) -> bool {
    let arguments = name.parent_if(Kind::ArgumentList).into_iter().flat_map(Node::parts);
    let object = arguments.take_while(|&argument| argument != name).last();
    object.is_some_and(|object| !object.is(Kind::This))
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
    match call {
        Some(call) if refers_to_binding(call) => true,
        Some(call) => {
            mention.is(Kind::NameLiteral) && !is_of_another_object(mention) && target(call) == target(binding)
        }
        // A name by itself may be stored for later.
        None => mention.is(Kind::NameLiteral),
    }
}

/// Whether a call takes the pair to look up a binding, and not to make one.
pub(super) fn refers_to_binding(call: Call<'_>) -> bool {
    let name = call.callee().map_or("", last_name);
    ["Unbind", "Remove", "Clear", "Pause", "UnPause", "Is", "Get", "Does", "Timer"]
        .iter()
        .any(|verb| name.starts_with(verb))
}

fn declared_usage(handler: ast::Function<'_>) -> HandlerUsage {
    if handler.has_attribute("override") {
        return HandlerUsage::Dispatched;
    }
    let arguments = handler.node.parts().filter_map(ast::Macro::of).flat_map(|found| items_of(found.argument_list()));
    let specifiers = arguments.filter(|word| word.is(Kind::Identifier));
    let usage = specifiers.map(|specifier| match specifier.text() {
        "NotBlueprintCallable" | "Category" => HandlerUsage::None,
        "BlueprintCallable" | "BlueprintPure" | "BlueprintProtected" | "CallInEditor" | "Exec" | "DevFunction"
        | "Meta" => HandlerUsage::Named,
        _ => HandlerUsage::Dispatched,
    });
    usage.max().unwrap_or(HandlerUsage::None)
}
