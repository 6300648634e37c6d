//! What is still known of a document's declarations after edits.

use crate::analysis::symbols::{Declarations, Dependencies};
use crate::analysis::{self, File, Report, Surroundings};
use crate::diagnostic::Diagnostic;
use crate::syntax::{Node, Tree};
use crate::text::Span;

#[derive(Default)]
pub(super) struct Cache {
    pub project_revision: u64,
    pub declarations: Declarations,
    pub units: Units,
    pub edits: Edits,
    /// Those of the text before the edits.
    pub diagnostics: Vec<Diagnostic>,
}

/// How far the edits since the last analysis reach.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Edits {
    None,
    /// They are all in the body of this function, and change nothing outside it.
    InFunction(Span),
    #[default]
    Anywhere,
}

impl Cache {
    /// Follows an edit that replaced `range`. `function` is where that was, if it changed nothing outside.
    pub fn follow(&mut self, range: Span, growth: isize, function: Option<Span>) {
        let function = function.filter(|&span| [Edits::None, Edits::InFunction(span)].contains(&self.edits));
        let grown = |span: Span| Edits::InFunction(Span::new(span.start, span.end.wrapping_add_signed(growth)));
        self.edits = function.map_or(Edits::Anywhere, grown);

        let units = &mut self.units.0;
        units.retain(|Unit { report, grounds }| match function {
            Some(function) => !function.covers(report.span),
            None => grounds.is_some() && (report.span.end <= range.start || range.end <= report.span.start),
        });
        units.iter_mut().filter(|unit| unit.report.span.start >= range.end).for_each(|unit| unit.report.shift(growth));
    }
}

/// The declarations that need no new analysis, in source order.
#[derive(Default)]
pub(super) struct Units(Vec<Unit>);

struct Unit {
    report: Report,
    /// With none, the report does not outlive an edit that reaches beyond one body.
    grounds: Option<Grounds>,
}

/// All that a report rests on, beside the declaration's own text and the other files.
struct Grounds {
    surroundings: Surroundings,
    dependencies: Dependencies,
}

impl Units {
    pub fn covers(&self, span: Span) -> bool {
        let before = &self.0[..self.0.partition_point(|unit| unit.report.span.start <= span.start)];
        before.last().is_some_and(|unit| unit.report.span.covers(span))
    }

    /// Drops the reports whose grounds have changed, and says whether there were any.
    pub fn drop_outdated(&mut self, file: File<'_>, tree: &Tree<'_>, changed: &Dependencies) -> bool {
        let count = self.0.len();
        let nodes: Vec<_> = analysis::units(tree).collect();
        self.0.retain(|Unit { report, grounds }| {
            let node = nodes.binary_search_by_key(&report.span, |node| node.span()).ok().map(|index| nodes[index]);
            let now = node.and_then(|node| Surroundings::of(file, node));
            grounds
                .as_ref()
                .zip(now)
                .is_some_and(|(was, now)| was.surroundings == now && !was.dependencies.overlap(changed))
        });
        self.0.len() < count
    }

    /// Analyses those of `nodes` that have no report.
    pub fn complete<'t>(&mut self, file: File<'_>, nodes: impl Iterator<Item = Node<'t>>) {
        let analyze = |node| {
            let (report, dependencies) = file.symbols.dependencies_of(|| analysis::analyze(file, node).0);
            let grounds = Surroundings::of(file, node).map(|surroundings| Grounds { surroundings, dependencies });
            Unit { report, grounds }
        };
        let fresh: Vec<_> = nodes.filter(|node| !self.covers(node.span())).map(analyze).collect();
        self.0.extend(fresh);
        self.0.sort_by_key(|unit| unit.report.span);
    }

    pub fn reports(&self) -> impl Iterator<Item = &Report> + Clone {
        self.0.iter().map(|unit| &unit.report)
    }
}
