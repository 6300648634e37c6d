//! Members and functions where another server loses sight of them: on a lambda's variables, and in the statement that
//! opens a lambda.

use std::ops::Range;

use super::completion::{Completion, CompletionKind};
use super::document::Document;
use super::meanings::{call_named_by, is_name, is_ours, meanings, receiver_of};
use super::vocabulary::{self, code};
use crate::analysis::{Context, Types, Word};
use crate::diagnostic::TextEdit;
use crate::symbols::{DeclaringFile, ItemKind, Member, Project, Type};
use crate::syntax::{Kind, Node};
use crate::text::Span;

/// Where something is declared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Declaration {
    /// The file. There is none for the document itself.
    pub file: Option<DeclaringFile>,
    /// Its name, in bytes of that file's text as UTF-8.
    pub range: Range<usize>,
}

/// Stands for the name that is being typed.
const PLACEHOLDER: &str = "AslCursor";

impl Document {
    /// Where the member, function or type at `offset` is declared, once for each overload. It answers for the members of a
    /// lambda's parameters and captures, and in the statement that opens a lambda. What is built in has no place.
    pub(crate) fn declarations(&self, offset: usize, project: &Project) -> Vec<Declaration> {
        let found = self.in_function(project, offset, |cx, analysis| {
            let name = name_at(&cx, offset).filter(|&name| is_ours(&cx, name))?;
            let places = meanings(&cx, &analysis.function.types(cx.file), name)
                .into_iter()
                .filter_map(|member| cx.file.symbols.locate(member.symbol, name.text(), cx.file.text));
            Some(places.map(|(file, span)| Declaration { file, range: span.into() }).collect())
        });
        found.unwrap_or_default()
    }

    /// What could follow a `.`, in place of `word`.
    pub(super) fn member_completions(&self, project: &Project, word: Span) -> Vec<Completion> {
        let found = self.try_endings(project, word, PLACEHOLDER, |cx, analysis| {
            let name = name_at(&cx, word.start + 1)?;
            let receiver = analysis.function.types(cx.file).of(receiver_of(name)?)?;
            let own = cx.lambda_methods(&receiver).into_iter();
            let mut entries: Vec<_> =
                own.map(|Word { name, form, .. }| (name.to_owned(), CompletionKind::Method, form)).collect();
            if is_ours(&cx, name) {
                entries.extend(visible_members(&cx, &receiver));
            }
            Some(entries)
        });
        let mut completions: Vec<Completion> = Vec::new();
        let mut labels = std::collections::BTreeSet::new();
        for (label, kind, detail) in found.unwrap_or_default() {
            if labels.insert(label.clone()) {
                let edit = TextEdit::replace(word, &label);
                completions.push(Completion {
                    cursor: label.len(),
                    label,
                    kind,
                    detail: Some(detail),
                    edit,
                    other_edits: Vec::new(),
                });
            }
        }
        completions
    }
}

/// The name at `offset`, and what to say of it in Markdown.
pub(super) fn description<'t>(cx: &Context<'_, 't>, types: &Types<'_, 't>, offset: usize) -> Option<(Span, String)> {
    let name = name_at(cx, offset)?;
    let members = meanings(cx, types, name);
    let text = match own_word(cx, types, name) {
        Some(word) if !members.iter().any(|member| member.symbol.is_from_script() && member.symbol.is_function()) => {
            vocabulary::description(&word)
        }
        _ if members.is_empty() || !is_ours(cx, name) => return None,
        _ => {
            let mut lines: Vec<_> = members.iter().filter_map(|member| described(cx, member)).collect();
            lines.dedup();
            code(&lines.join("\n"))
        }
    };
    Some((name.span(), text))
}

/// One of our own methods, if a call names one.
pub(super) fn own_word<'t>(cx: &Context<'_, 't>, types: &Types<'_, 't>, name: Node<'t>) -> Option<Word> {
    let call = call_named_by(name)?;
    let receiver = receiver_of(name).and_then(|object| types.of(object));
    let mut words = receiver.map_or(Vec::new(), |receiver| cx.lambda_methods(&receiver));
    // The engine has a `Sort` of its own, which takes no lambda.
    if call.arguments().next().is_none_or(|first| first.is(Kind::BooleanLiteral)) {
        words.retain(|word| word.name != "Sort");
    }
    words.into_iter().chain(cx.rules().binders(None)).find(|word| word.name == name.text())
}

fn name_at<'t>(cx: &Context<'_, 't>, offset: usize) -> Option<Node<'t>> {
    let nodes = [offset, offset.saturating_sub(1)].map(|at| cx.place.function.tree().node_at(at));
    nodes.into_iter().find(|&node| is_name(node))
}

/// Its declaration, with a template's arguments filled in.
fn described<'t>(cx: &Context<'_, 't>, member: &Member<'t>) -> Option<String> {
    let (symbol, symbols) = (member.symbol, cx.file.symbols);
    let signature = || Some(symbols.signature(member)?.map(|ty| cx.spell(ty)));
    Some(match &symbol.item.kind {
        ItemKind::Variable(ty) | ItemKind::VirtualProperty(ty) => {
            format!("{} {}", cx.spell(&symbols.resolve_for(member, ty)), symbol.path())
        }
        ItemKind::Function { is_const, .. } => {
            let (signature, attribute) = (signature()?, if *is_const { " const" } else { "" });
            format!("{} {}{}{attribute}", signature.result, symbol.path(), signature.parameter_list())
        }
        ItemKind::Delegate { .. } => {
            let specifier = if symbol.is_owning_delegate() { " owning" } else { "" };
            format!("{} {}{}{specifier}", signature()?.result, symbol.path(), signature()?.parameter_list())
        }
        ItemKind::Constructor(_) => format!("{}{}", symbol.name, signature()?.parameter_list()),
        ItemKind::Class(class) => format!("{} {}", if class.is_struct { "struct" } else { "class" }, symbol.path()),
        ItemKind::Enum { .. } => format!("enum {}", symbol.path()),
        ItemKind::Typedef(ty) => format!("typedef {ty} {}", symbol.path()),
        ItemKind::Destructor => return None,
    })
}

/// The label, kind and declaration of each member that can be named here, those of the nearest class first.
fn visible_members<'t>(cx: &Context<'_, 't>, receiver: &Type<'t>) -> Vec<(String, CompletionKind, String)> {
    let own =
        cx.this_type().map_or(Vec::new(), |this| cx.ancestors(&this).classes().map(|class| class.path()).collect());
    let mut entries = Vec::new();
    for member in cx.file.symbols.all_members(&cx.ancestors(receiver)) {
        let (symbol, scope) = (member.symbol, member.symbol.scope());
        let is_hidden = (symbol.has_word("private") && cx.place.scope() != scope)
            || (symbol.has_word("protected") && !own.iter().any(|class| class == scope));
        let is_operator = symbol.name.strip_prefix("op").is_some_and(|rest| rest.starts_with(char::is_uppercase));
        let property = symbol.name.strip_prefix(cx.file.language.getter_prefix).filter(|_| symbol.is_property());
        let (label, kind) = match (&symbol.item.kind, property) {
            _ if is_hidden || is_operator => continue,
            (ItemKind::Variable(_) | ItemKind::VirtualProperty(_), _) => (&*symbol.item.name, CompletionKind::Field),
            (ItemKind::Function { .. }, property) => {
                entries.extend(
                    property
                        .zip(described(cx, &member))
                        .map(|(name, detail)| (name.to_owned(), CompletionKind::Field, detail)),
                );
                (&*symbol.item.name, CompletionKind::Method)
            }
            _ => continue,
        };
        entries.extend(described(cx, &member).map(|detail| (label.to_owned(), kind, detail)));
    }
    entries
}
