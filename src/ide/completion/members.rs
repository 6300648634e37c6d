//! What could follow a `.`.

use std::collections::BTreeSet;

use super::item::{Completion, CompletionKind};
use crate::analysis::{Context, Word};
use crate::ide::descriptions::{declaration_of, delegate_methods};
use crate::ide::document::Document;
use crate::ide::meanings::{is_operator, is_ours, name_at, receiver_of};
use crate::ide::trial::PLACEHOLDER;
use crate::symbols::{ItemKind, Project, Type};
use crate::text::Span;

impl Document {
    /// The members come only where another server loses sight of them. The binders and the algorithms always do.
    pub(super) fn member_completions(&self, project: &Project, word: Span) -> Vec<Completion> {
        let typed = &self.code()[word];
        let of_words = |words: Vec<Word>, kind| {
            words.into_iter().map(move |method| Completion::new(word, method.name, kind, Some(method.form)))
        };
        let found = self.try_endings(project, word, PLACEHOLDER, |cx, analysis| {
            let name = name_at(&cx, word.start + 1)?;
            let mut items = Vec::new();
            let Some(receiver) = analysis.function.types(cx.file).of(receiver_of(name)?) else {
                // The engine may know the type, so whatever is being spelt out may be right.
                items.extend(of_words(cx.all_lambda_methods(), CompletionKind::Algorithm));
                items.retain(|item| !typed.is_empty() && item.label.starts_with(typed));
                return Some(items);
            };
            let delegate = receiver.delegate();
            if delegate.is_some() {
                items.extend(of_words(cx.lambda_methods(&receiver), CompletionKind::Method));
            }
            if is_ours(&cx, name) || delegate.is_some_and(|delegate| delegate.is_owning_delegate()) {
                items.extend(of_words(delegate_methods(&cx, &receiver), CompletionKind::Method));
                items.extend(visible_members(&cx, &receiver, word, typed.starts_with('o')));
            }
            if delegate.is_none() {
                items.extend(of_words(cx.lambda_methods(&receiver), CompletionKind::Algorithm));
            }
            Some(items)
        });
        let mut items = found.unwrap_or_default();
        let mut labels = BTreeSet::new();
        items.retain(|item| labels.insert(item.label.clone()));
        items
    }
}

/// Each member that can be named here, those of the nearest class first.
fn visible_members<'t>(cx: &Context<'_, 't>, receiver: &Type<'t>, word: Span, with_operators: bool) -> Vec<Completion> {
    let language = cx.file.language;
    let own =
        cx.this_type().map_or(Vec::new(), |this| cx.ancestors(&this).classes().map(|class| class.path()).collect());
    let mut items = Vec::new();
    for member in cx.file.symbols.all_members(&cx.ancestors(receiver)) {
        let (symbol, scope) = (member.symbol, member.symbol.scope());
        let is_hidden = (symbol.has_word("private") && cx.place.scope() != scope)
            || (symbol.has_word("protected") && !own.iter().any(|class| class == scope));
        let kind = match symbol.kind {
            _ if is_hidden || (is_operator(&symbol.name) && !with_operators) => continue,
            ItemKind::Variable(_) | ItemKind::VirtualProperty(_) => CompletionKind::Field,
            ItemKind::Function { .. } => CompletionKind::Method,
            _ => continue,
        };
        let detail = declaration_of(cx, &member, &[]);
        let property = symbol.name.strip_prefix(language.getter_prefix);
        if let Some(property) = property.or(symbol.name.strip_prefix(language.setter_prefix))
            && symbol.is_property()
        {
            items.push(Completion::new(word, property, CompletionKind::Field, detail.clone()));
        }
        items.push(Completion::new(word, &symbol.name, kind, detail));
    }
    items
}
