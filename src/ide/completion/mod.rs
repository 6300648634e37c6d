//! What could be typed at the cursor.
//!
//! Hazelight's extension accepts its selected completion on `.`, `(`, `,` and `;`. So wherever it cannot follow the code,
//! the word that the user means must be offered here, or its nearest match replaces that word:
//!
//! ```angelscript
//! auto Visit = [&](int Depth) { ... };
//! Visit(      // Becomes `GetVerticalDistanceTo()`, unless `Visit` is offered.
//! ```

mod item;
mod members;
mod variables;
mod whole_lambda;
mod words;

pub(crate) use item::CompletionList;
pub use item::{Completion, CompletionKind};

use super::document::Document;
use crate::symbols::Project;
use crate::syntax::{Inside, Specifier, Unfinished, scan};
use crate::text::Span;

impl Document {
    /// The variables of a function that holds a lambda, their members, the words that lambdas add, or a whole lambda
    /// where a callback is wanted. The caller filters them by what has been typed.
    ///
    /// ```
    /// let text = "event void FOnHit(int Damage);\nvoid Watch(FOnHit& OnHit) { OnHit.AddLambda() }";
    /// let document = asl::ide::Document::new("Watch.as", text, asl::Options::default());
    /// let completions = document.completions(text.rfind(')').unwrap(), &asl::Project::default());
    /// assert_eq!(completions[0].label, "[](int Damage) {}");
    /// ```
    pub fn completions(&self, offset: usize, project: &Project) -> Vec<Completion> {
        self.completion_list(offset, project).items
    }

    pub(crate) fn completion_list(&self, offset: usize, project: &Project) -> CompletionList {
        let offset = self.clamp(offset..offset).start;
        let word = Span::new(self.start_of_word(offset), offset);
        let typed = &self.code()[word];
        let mut list = self.candidates(project, word).unwrap_or_default();
        for item in &mut list.items {
            let adds_capture = !item.other_edits.is_empty() && !typed.is_empty() && item.label.starts_with(typed);
            item.is_preferred |= item.label == typed || adds_capture;
        }
        list
    }

    fn candidates(&self, project: &Project, word: Span) -> Option<CompletionList> {
        let declaration = self.declaration_before(word.start)?.span;
        let before = Unfinished::new(self.code(), Span::new(declaration.start, word.start));
        if let Some(items) = self.contract_words(&before, word) {
            return Some(items.into());
        }
        if before.inside != Inside::Code || self.code()[word].starts_with(|c: char| c.is_ascii_digit()) {
            return None;
        }
        let last = before.last_token();
        let may_precede_specifier = matches!(last, ")" | "]") || Specifier::ALL.map(Specifier::word).contains(&last);
        let items = match last {
            "." => self.member_completions(project, word),
            "::" => self.creators(word),
            ")" if !before.has_open_bracket() && before.tokens.contains(&"delegate") => self.delegate_specifiers(word),
            _ if may_precede_specifier && before.lacks_lambda_body() => self.specifiers(project, word)?,
            _ => return Some(self.values(project, &before, declaration, word)),
        };
        Some(items.into())
    }

    /// Where a word stands by itself.
    fn values(&self, project: &Project, before: &Unfinished<'_>, declaration: Span, word: Span) -> CompletionList {
        // A list that a sign has opened must be asked for again once a word starts.
        let mut list = CompletionList { items: Vec::new(), is_incomplete: word.is_empty() };
        let starts_value = matches!(before.last_token(), "(" | "," | "=" | "return");
        if word.is_empty() && starts_value && before.capture_list().is_none() {
            list.items.extend(self.whole_lambda(project, word));
        }
        if before.is_in_lambda_head() || scan::may_hold_lambda(self.code()[declaration].as_bytes()) {
            let variables = self.variables(project, word, before.is_in_lambda_head());
            if let Some(variables) = variables {
                list.is_incomplete |= variables.is_incomplete;
                list.items.extend(variables.items);
                list.items.extend(self.keywords(word));
            }
        }
        if before.capture_list().is_some_and(|bracket| bracket + 1 == word.end) {
            // An editor may have closed the bracket already.
            let brackets = Span::new(word.end - 1, word.end + usize::from(self.code()[word.end..].starts_with(']')));
            if !self.code()[brackets.end..].trim_start().starts_with(['(', '{']) {
                list.items.extend(self.whole_lambda(project, brackets));
            }
        }
        list
    }
}
