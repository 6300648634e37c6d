//! Asking about half-typed code by trying how it might go on.

use super::document::Document;
use crate::analysis::{Analysis, Context};
use crate::symbols::Project;
use crate::syntax::{Declaration, Unfinished};
use crate::text::Span;

/// Stands for the name that is being typed.
pub(super) const PLACEHOLDER: &str = "AslCursor";

impl Document {
    /// A copy with a range replaced.
    pub(super) fn with_text(&self, replaced: Span, text: &str) -> Self {
        let (before, after) = (&self.code()[..replaced.start], &self.code()[replaced.end..]);
        Self::new(&self.path, [before, text, after].concat(), self.options.clone())
    }

    /// The last declaration that starts before an offset. One that is cut short may end before it too.
    pub(super) fn declaration_before(&self, offset: usize) -> Option<&Declaration> {
        let all = &self.script.outline.declarations.raw;
        all[..all.partition_point(|declaration| declaration.span.start <= offset)].last()
    }

    /// Puts `text` in a place, and answers from the first of these trials that parses:
    ///
    /// 1. The rest of the function follows as it is.
    /// 2. A `;` comes first.
    /// 3. The rest of the function is dropped, and all that is open is closed.
    ///
    /// If none parses, the answer is from the last that gives one.
    pub(super) fn try_endings<T>(
        &self,
        project: &Project,
        replaced: Span,
        text: &str,
        ask: impl for<'t> Fn(Context<'_, 't>, &Analysis<'t>) -> Option<T>,
    ) -> Option<T> {
        let declaration = self.declaration_before(replaced.start).filter(|found| found.container().is_none())?.span;
        let typed = [&self.code()[declaration.start..replaced.start], text].concat();
        let closers = Unfinished::new(&typed, Span::new(0, typed.len())).closers();
        let with_rest = Span::new(replaced.start, replaced.end.max(declaration.end));

        let mut fallback = None;
        for (span, ending) in [(replaced, ""), (replaced, ";"), (with_rest, &closers)] {
            let trial = self.with_text(span, &format!("{text}{ending}"));
            let found = trial.in_function(project, replaced.start, |cx, analysis| {
                // The tree's text differs where a broken statement has been blanked.
                let root = cx.place.function.tree().root();
                let is_sound = !root.has_error() && root.text() == &cx.file.text[root.span()];
                Some((is_sound, ask(cx, analysis)))
            });
            match found {
                Some((true, answer)) => return answer,
                Some((false, answer)) => fallback = answer.or(fallback),
                None => {}
            }
        }
        fallback
    }
}
