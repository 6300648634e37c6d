//! Asking about half-typed code by trying how it might go on.

use super::document::Document;
use crate::analysis::{Analysis, Context};
use crate::symbols::Project;
use crate::text::Span;

/// What may be missing after the cursor, the likeliest first.
const ENDINGS: [&str; 5] = ["", ";", ");", "));", ")"];

impl Document {
    /// A copy with a range replaced.
    pub(super) fn with_text(&self, replaced: Span, text: &str) -> Self {
        let (before, after) = (&self.code()[..replaced.start], &self.code()[replaced.end..]);
        Self::new(&self.path, [before, text, after].concat(), self.options.clone())
    }

    /// Puts `text` in a place, with each ending in turn. The answer is from the first trial whose function parses, or else
    /// from the first that gives one.
    pub(super) fn try_endings<T>(
        &self,
        project: &Project,
        replaced: Span,
        text: &str,
        ask: impl for<'t> Fn(Context<'_, 't>, &Analysis<'t>) -> Option<T>,
    ) -> Option<T> {
        let mut first = None;
        for ending in ENDINGS {
            let trial = self.with_text(replaced, &format!("{text}{ending}"));
            match trial.in_function(project, replaced.start, |cx, analysis| {
                Some((cx.place.function.has_error(), ask(cx, analysis)))
            }) {
                Some((false, answer)) => return answer,
                Some((true, answer)) => first = first.or(answer),
                None => {}
            }
        }
        first
    }
}
