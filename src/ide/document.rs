//! The text and its declarations, kept in step through edits.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::{Mutex, OnceLock, PoisonError};

use super::cache::Cache;
use super::findings::Findings;
use super::memo::Memo;
use super::results::{Highlight, Name, Symbol};
use crate::analysis::{self, Analysis, Context, File, members_of};
use crate::options::Options;
use crate::symbols::{Declarations, Dependencies, Origin, Project, Symbols, script_path};
use crate::syntax::{DeclarationId, Script};
use crate::text::{InvalidRange, Lines, Span};

/// One open script.
pub struct Document {
    pub(super) path: String,
    pub(super) options: Options,
    /// Its text has a space for each NUL, which the parser cannot read.
    pub(super) script: Script<'static>,
    /// The text itself, if it has any NUL.
    original: Option<String>,
    pub(super) own: Declarations,
    editor_lines: OnceLock<Lines>,
    pub(super) cache: Mutex<Cache>,
    pub(super) known_highlights: Memo<Highlight>,
    pub(super) known_symbols: Memo<Symbol>,
    pub(super) known_names: Findings<Name>,
    pub(super) known_hints: Findings<String>,
}

impl fmt::Debug for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Document").field("path", &self.path).finish_non_exhaustive()
    }
}

fn read(text: String) -> (Script<'static>, Option<String>) {
    if text.contains('\0') {
        (Script::new(Cow::Owned(text.replace('\0', " "))), Some(text))
    } else {
        (Script::new(Cow::Owned(text)), None)
    }
}

impl Document {
    /// Opens a script. `path` is its path under the script root, as for [`rewrite`](crate::rewrite).
    pub fn new(path: &str, text: impl Into<String>, options: Options) -> Self {
        let (script, original) = read(text.into());
        let own = Declarations::new(&script.text, &script.outline, Origin::Script);
        Self {
            path: script_path(path),
            options,
            script,
            original,
            own,
            editor_lines: OnceLock::new(),
            cache: Mutex::default(),
            known_highlights: Memo::default(),
            known_symbols: Memo::default(),
            known_names: Findings::default(),
            known_hints: Findings::default(),
        }
    }

    /// The text as it is now.
    pub fn text(&self) -> &str {
        self.original.as_deref().unwrap_or(self.code())
    }

    #[cfg(feature = "cli")]
    pub(crate) fn path(&self) -> &str {
        &self.path
    }

    /// What is parsed and analysed. Its offsets are those of the text.
    pub(super) fn code(&self) -> &str {
        &self.script.text
    }

    pub(super) fn line_end(&self) -> &'static str {
        if self.script.lines.line_end(self.code(), 0) == "\r\n" { "\r\n" } else { "\n" }
    }

    pub(super) fn editor_lines(&self) -> &Lines {
        self.editor_lines.get_or_init(|| Lines::of_editor(self.text()))
    }

    /// Replaces a range of the text. Only what that affects is parsed and analysed again.
    pub fn edit(&mut self, range: Range<usize>, replacement: &str) -> Result<(), InvalidRange> {
        self.text().get(range.clone()).ok_or(InvalidRange)?;
        let mut text = self.original.take().unwrap_or_else(|| std::mem::take(&mut self.script.text).into_owned());
        text.replace_range(range.clone(), replacement);
        (self.script, self.original) = read(text);
        self.editor_lines.take();
        self.known_highlights.trim(self.script.outline.declarations.len());
        self.known_symbols.trim(self.script.outline.declarations.len());

        let cache = self.cache.get_mut().unwrap_or_else(PoisonError::into_inner);
        cache.follow(range.clone().into(), replacement.len() as isize - range.len() as isize);
        if !self.own.are_those_of(&self.script.text, &self.script.outline) {
            let own = Declarations::new(&self.script.text, &self.script.outline, Origin::Script);
            let changed = Dependencies::changed_between(&self.own, &own);
            cache.forget_users_of(&changed);
            self.known_names.forget_users_of(&changed);
            self.known_hints.forget_users_of(&changed);
            self.own = own;
        }
        Ok(())
    }

    pub(super) fn with_file<T>(&self, project: &Project, ask: impl FnOnce(File<'_>) -> T) -> T {
        let language = analysis::language_of(&self.options);
        let symbols =
            Symbols::new(&self.path, &self.own, project, language.built_in, language.rules.finds_types_in_classes());
        ask(File::new(&self.script, &symbols, &self.options, language))
    }

    /// Runs `ask` on each function of these declarations that touches `span`.
    pub(super) fn for_functions(
        &self,
        project: &Project,
        declarations: impl IntoIterator<Item = DeclarationId>,
        span: Span,
        mut ask: impl for<'t> FnMut(Context<'_, 't>, &Analysis<'t>),
    ) {
        self.with_file(project, |file| {
            for id in declarations {
                for_functions_of(file, id, span, &mut ask);
            }
        });
    }

    /// As [`Self::for_functions`], for all that may hold a lambda.
    pub(super) fn for_lambda_holders(
        &self,
        project: &Project,
        span: Span,
        ask: impl for<'t> FnMut(Context<'_, 't>, &Analysis<'t>),
    ) {
        let touches = |&id: &DeclarationId| self.script.outline.declarations[id].span.touches(span);
        self.for_functions(project, self.script.lambda_holders().into_iter().filter(touches), span, ask);
    }

    /// What `find` gives for each function that may hold a lambda, in the declarations that touch `span`. It is asked only
    /// where `known` has no answer that still holds.
    pub(super) fn findings<T: Clone>(
        &self,
        project: &Project,
        span: Span,
        known: &Findings<T>,
        find: impl for<'t> Fn(Context<'_, 't>, &Analysis<'t>) -> Vec<(Span, T)>,
    ) -> Vec<(Span, T)> {
        self.with_file(project, |file| {
            let mut all = Vec::new();
            for id in self.script.lambda_holders() {
                let whole = self.script.outline.declarations[id].span;
                if !whole.touches(span) {
                    continue;
                }
                all.extend(known.get(file, id, project.revision_for(&self.path), || {
                    let mut found = Vec::new();
                    for_functions_of(file, id, whole, |cx, analysis| found.extend(find(cx, analysis)));
                    found
                }));
            }
            // The project's revision follows only what has been asked of it.
            project.add_consulted(&self.path, file.symbols.take_consulted());
            all
        })
    }

    /// The first answer from a function at `offset`.
    pub(super) fn in_function<T>(
        &self,
        project: &Project,
        offset: usize,
        ask: impl for<'t> Fn(Context<'_, 't>, &Analysis<'t>) -> Option<T>,
    ) -> Option<T> {
        let (span, mut answer) = (Span::empty(offset), None);
        self.for_functions(project, self.script.outline.touching(span), span, |cx, analysis| {
            answer = answer.take().or_else(|| ask(cx, analysis));
        });
        answer
    }

    /// Where the word starts that `offset` is in or just after.
    pub(super) fn start_of_word(&self, offset: usize) -> usize {
        let is_in_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
        self.code()[..self.clamp(offset..offset).start].trim_end_matches(is_in_word).len()
    }

    /// The nearest range that is one of the text.
    pub(super) fn clamp(&self, range: Range<usize>) -> Span {
        let text = self.text();
        let floor =
            |offset: usize| (0..=offset.min(text.len())).rev().find(|&at| text.is_char_boundary(at)).unwrap_or(0);
        Span::new(floor(range.start.min(range.end)), floor(range.end))
    }
}

fn for_functions_of(
    file: File<'_>,
    id: DeclarationId,
    span: Span,
    mut ask: impl for<'t> FnMut(Context<'_, 't>, &Analysis<'t>),
) {
    let Ok(parsed) = file.script.parse(id) else { return };
    for member in members_of(&parsed.tree).into_iter().filter(|member| member.span().touches(span)) {
        if let Some(analysis) = analysis::inspect(file, id, member, Some(span.start)) {
            ask(analysis.function.context(file), &analysis);
        }
    }
}
