//! The text and its tree, kept in step through edits.

use std::fmt;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use tree_sitter::InputEdit;

use super::cache::Cache;
use super::positions::Rows;
use super::recovery::{Damage, damage};
use crate::analysis::symbols::{Declarations, Project, Symbols};
use crate::analysis::{self, Context, File, Function};
use crate::options::Options;
use crate::rewrite::script_path;
use crate::syntax::{self, Conditions, Kind, Limit, Part, Tree};
use crate::text::{Lines, Span};

/// One open script.
pub struct Document {
    pub(super) path: String,
    pub(super) options: Options,
    text: String,
    /// The text with a space for each NUL, which the parser cannot read. Most texts need none.
    stand_in: Option<String>,
    pub(super) lines: Lines,
    pub(crate) rows: Rows,
    pub(super) parsed: Result<tree_sitter::Tree, Limit>,
    pub(super) cache: Mutex<Option<Cache>>,
}

/// A range that is backwards, reaches past the text, or splits a character.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct InvalidRange;

impl fmt::Display for InvalidRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the range is not one of the text")
    }
}

impl std::error::Error for InvalidRange {}

impl fmt::Debug for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Document").field("path", &self.path).finish_non_exhaustive()
    }
}

fn stand_in_for(text: &str) -> Option<String> {
    text.contains('\0').then(|| text.replace('\0', " "))
}

impl Document {
    /// Opens a script. `path` is its path under the script root, as for [`rewrite`](crate::rewrite).
    pub fn new(path: &str, text: impl Into<String>, options: Options) -> Self {
        let text = text.into();
        let stand_in = stand_in_for(&text);
        let parsed = syntax::parse(stand_in.as_deref().unwrap_or(&text), None);
        let (lines, rows) = (Lines::new(&text), Rows::new(&text));
        Self { path: script_path(path), options, lines, rows, parsed, text, stand_in, cache: Mutex::default() }
    }

    /// The text as it is now.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What is parsed and analysed. Its offsets are those of the text.
    pub(super) fn code(&self) -> &str {
        self.stand_in.as_deref().unwrap_or(&self.text)
    }

    /// Replaces a range of the text. Only what that affects is parsed and analysed again.
    pub fn edit(&mut self, range: Range<usize>, replacement: &str) -> Result<(), InvalidRange> {
        self.text.get(range.clone()).ok_or(InvalidRange)?;
        let function_before = self.sole_function_around(range.clone().into());
        let (start_position, old_end_position) = (self.parser_point(range.start), self.parser_point(range.end));

        self.text.replace_range(range.clone(), replacement);
        (self.stand_in, self.lines, self.rows) =
            (stand_in_for(&self.text), Lines::new(&self.text), Rows::new(&self.text));
        let new_end_byte = range.start + replacement.len();
        let new_end_position = self.parser_point(new_end_byte);
        let edit = InputEdit {
            start_byte: range.start,
            old_end_byte: range.end,
            new_end_byte,
            start_position,
            old_end_position,
            new_end_position,
        };
        let mut earlier = std::mem::replace(&mut self.parsed, Err(Limit::ParserSteps)).ok();
        earlier.iter_mut().for_each(|tree| tree.edit(&edit));
        self.parsed = self.reparse(earlier.as_ref());

        let growth = replacement.len() as isize - range.len() as isize;
        let function_after = self.sole_function_around(Span::new(range.start, new_end_byte));
        let grown = function_before.map(|before| Span::new(before.start, before.end.wrapping_add_signed(growth)));
        if let Some(cache) = self.cache.get_mut().unwrap_or_else(PoisonError::into_inner) {
            cache.follow(range.into(), growth, function_before.filter(|_| grown == function_after));
        }
        Ok(())
    }

    fn parser_point(&self, offset: usize) -> tree_sitter::Point {
        let row = self.lines.row(offset);
        tree_sitter::Point::new(row, if row == 0 { offset } else { offset - self.lines.start(row) })
    }

    /// Recovery from an error depends on what the parser reused, and a document must not depend on its history. So
    /// what an error reaches is parsed afresh.
    fn reparse(&self, earlier: Option<&tree_sitter::Tree>) -> Result<tree_sitter::Tree, Limit> {
        let mut tree = syntax::parse(self.code(), earlier)?;
        if earlier.is_none() || !tree.root_node().has_error() {
            return Ok(tree);
        }
        if let Some(broken) = damage(&tree) {
            for Span { start, end } in broken.iter().map(|damage| damage.span()) {
                let (start_position, end_position) = (self.parser_point(start), self.parser_point(end));
                tree.edit(&InputEdit {
                    start_byte: start,
                    old_end_byte: end,
                    new_end_byte: end,
                    start_position,
                    old_end_position: end_position,
                    new_end_position: end_position,
                });
            }
            tree = syntax::parse(self.code(), Some(&tree))?;
            if damage(&tree) == Some(broken) {
                return Ok(tree);
            }
        }
        syntax::parse(self.code(), None)
    }

    /// The function whose body holds `span`, if it can be analysed alone: it has no directive, and all else parses.
    fn sole_function_around(&self, span: Span) -> Option<Span> {
        let tree = self.parsed.as_ref().ok()?;
        let mut cursor = tree.walk();
        while !Kind::of(cursor.node().kind_id()).is_function() {
            cursor.goto_first_child_for_byte(span.start)?;
        }
        let (function, body) = (Span::from(cursor.node().byte_range()), cursor.node().child_by_field_name("body")?);
        let is_inside = body.start_byte() < span.start && span.end < body.end_byte();
        let is_alone = !self.code()[function].contains('#')
            && damage(tree)?.iter().all(|&damage| damage == Damage::Body(function));
        (is_inside && is_alone).then_some(function)
    }

    /// Runs `ask` on the tree, of which it needs the bodies that touch `span`.
    pub(super) fn with_tree<T>(
        &self,
        project: &Project,
        span: Span,
        ask: impl for<'t> FnOnce(File<'_>, &'t Tree<'t>) -> Option<T>,
    ) -> Option<T> {
        let text = self.code();
        let wants = |part, body: Span| {
            part == Part::Declaration || (body.start <= span.end && span.start <= body.end) || text[body].contains('#')
        };
        let tree = analysis::repair::tree(self.parsed.as_ref().ok()?, text, &self.lines, wants).ok()?;
        let (conditions, declarations) = (Conditions::new(&tree).ok()?, Declarations::of(&tree));
        let symbols = Symbols::new(&self.path, &declarations, project);
        ask(
            File { text, lines: &self.lines, conditions: &conditions, symbols: &symbols, options: &self.options },
            &tree,
        )
    }

    /// Runs `ask` on each function that touches `span`.
    pub(super) fn for_functions(
        &self,
        project: &Project,
        span: Span,
        mut ask: impl for<'t> FnMut(Context<'_, 't>, &Function<'t>),
    ) {
        self.with_tree(project, span, |file, tree| {
            let units = analysis::units(tree).filter(|unit| unit.start() <= span.end && span.start <= unit.end());
            for function in units.filter_map(|unit| analysis::inspect(file, unit, Some(span.start))) {
                ask(Context { file, place: &function.place, scopes: &function.scopes }, &function);
            }
            Some(())
        });
    }

    /// The first answer from a function at `offset`.
    pub(super) fn in_function<T>(
        &self,
        project: &Project,
        offset: usize,
        ask: impl for<'t> Fn(Context<'_, 't>, &Function<'t>) -> Option<T>,
    ) -> Option<T> {
        let mut answer = None;
        self.for_functions(project, Span::empty(offset), |cx, function| {
            answer = answer.take().or_else(|| ask(cx, function))
        });
        answer
    }

    /// The nearest range that is one of the text.
    pub(super) fn clamp(&self, range: Range<usize>) -> Span {
        let floor = |offset: usize| {
            (0..=offset.min(self.text.len())).rev().find(|&at| self.text.is_char_boundary(at)).unwrap_or(0)
        };
        Span::new(floor(range.start.min(range.end)), floor(range.end))
    }
}
