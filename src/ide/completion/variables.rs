//! The variables in sight, each with the captures that it still needs, or else the name that is being declared.

use super::item::{Completion, CompletionKind, CompletionList};
use crate::analysis::captures::{entry_for, fixes};
use crate::analysis::scopes::VariableId;
use crate::analysis::{Draft, Escape, Types};
use crate::diagnostic::TextEdit;
use crate::ide::document::Document;
use crate::ide::trial::PLACEHOLDER;
use crate::symbols::Project;
use crate::syntax::ast::{Binding, Entry, View};
use crate::syntax::{Kind, Node};
use crate::text::Span;

impl Document {
    /// Innermost first. There is no answer in a function that holds no lambda, unless one is being started.
    pub(super) fn variables(&self, project: &Project, word: Span, starts_lambda: bool) -> Option<CompletionList> {
        let typed = &self.code()[word];
        self.try_endings(project, word, PLACEHOLDER, |cx, analysis| {
            // A trial that drops the rest of the function drops its later lambdas too.
            let is_cut = cx.file.text.len() < self.code().len() + PLACEHOLDER.len() - typed.len();
            if cx.scopes.lambdas.is_empty() && !starts_lambda && !is_cut {
                return None;
            }
            let name = cx.place.function.tree().node_at(word.start);
            let binding = Binding::around(name).filter(|binding| binding.name() == Some(name));
            let entry = binding.and_then(|binding| Entry::of(binding.node));
            let mut items = Vec::new();
            if binding.is_none() || entry.is_some() {
                let types = analysis.function.types(cx.file);
                let cursor = Cursor { function: &analysis.function, types: &types, name, word };
                items = cursor.in_sight();
            }
            if let Some(entry) = entry {
                let entries = entry.node.parent().into_iter().flat_map(Node::parts).filter_map(Entry::of);
                let listed: Vec<_> = entries.filter_map(Entry::name).map(Node::text).collect();
                items.retain(|item| !listed.contains(&item.label.as_str()));
                for item in &mut items {
                    item.is_preferred = !typed.is_empty() && item.label.starts_with(typed);
                }
            }
            // An entry may declare a name, as in `[Start = Location]`. While it may be a local, that is what is selected.
            if binding.is_some() && !typed.is_empty() && !items.iter().any(|item| item.is_preferred) {
                items.insert(0, Completion::new(word, typed, CompletionKind::NewName, Some("a new name".to_owned())));
            }
            Some(CompletionList { items, is_incomplete: binding.is_some() })
        })
    }
}

struct Cursor<'k, 'c, 't> {
    function: &'k Draft<'t>,
    types: &'k Types<'c, 't>,
    /// The placeholder.
    name: Node<'t>,
    word: Span,
}

impl Cursor<'_, '_, '_> {
    fn in_sight(&self) -> Vec<Completion> {
        let scopes = &self.function.scopes;
        let body = self.name.ancestors().find(|node| node.is(Kind::Block));
        let mut items = Vec::new();
        for &id in &scopes.in_sight_at_cursor {
            let variable = &scopes.variables[id];
            // Within its own declaration, only the body of a lambda can use a variable.
            let is_ready = !variable.declaration.contains(self.name)
                || variable.declaration.is(Kind::Accessor)
                || body.is_some_and(|body| variable.declaration.contains(body));
            if is_ready && !variable.name.is_empty() {
                let ty = self.types.of_variable(id).map(|ty| self.types.cx.spell(&ty).to_string());
                let item = Completion::new(self.word, variable.name, CompletionKind::Variable, ty);
                items.push(Completion { other_edits: self.missing_captures(id), ..item });
            }
        }
        items
    }

    /// Adds a variable to the list of each lambda between it and the cursor that has no default.
    fn missing_captures(&self, id: VariableId) -> Vec<TextEdit> {
        let scopes = &self.function.scopes;
        let variable = &scopes.variables[id];
        let mut lists = Vec::new();
        let mut escape = Escape::Never;
        for (lambda, scope) in scopes.lambdas.iter_enumerated() {
            if Some(lambda) <= variable.frame || !scope.syntax.body.contains(self.name) {
                continue;
            }
            if escape == Escape::Never {
                escape = self.function.lambdas[lambda].escape;
            }
            let is_own_name = scopes.callable(id) == Some(lambda) && !self.types.names.is_member(variable.name);
            if scope.syntax.default_capture().is_none() && !is_own_name {
                lists.push(scope.syntax.capture_list);
            }
        }
        if lists.is_empty() {
            return Vec::new();
        }
        let entry = entry_for(self.types, id, self.name, escape);
        lists.into_iter().map(|list| fixes::addition(list, &entry)).collect()
    }
}
