//! Colours: the shipped query, and on top of it what only scopes can tell.

use std::cmp::Reverse;
use std::ops::{ControlFlow, Range};
use std::sync::LazyLock;

use tree_sitter::{Query, QueryCursor, QueryCursorOptions, QueryCursorState, StreamingIterator};

use super::document::Document;
use super::results::Highlight;
use crate::analysis::scopes::Scopes;
use crate::analysis::{members_of, scopes_of};
use crate::syntax::{Fragment, Kind, Stretch, language};
use crate::text::Span;

impl Document {
    /// The highlights in a range, in order, with none overlapping. Captures and a lambda's parameters have their own
    /// names inside the body too.
    pub(crate) fn highlights(&self, range: Range<usize>) -> Vec<Highlight> {
        let span = self.clamp(range);
        let mut highlights: Vec<Highlight> = Vec::new();
        for stretch in self.script.stretches(span) {
            let in_span = |offset: usize| (stretch.span.start + offset).clamp(span.start, span.end);
            for Highlight { range, name } in self.known_highlights.get(stretch.fingerprint(), || self.paint(&stretch)) {
                let range = in_span(range.start)..in_span(range.end);
                match highlights.last_mut() {
                    _ if range.is_empty() => {}
                    Some(last) if last.name == name && last.range.end == range.start => last.range.end = range.end,
                    _ => highlights.push(Highlight { range, name }),
                }
            }
        }
        highlights
    }

    /// The highlights of a stretch, counted from its start.
    fn paint(&self, stretch: &Stretch<'_>) -> Vec<Highlight> {
        let Ok(fragment) = stretch.parse() else { return Vec::new() };
        let span = stretch.span;
        let mut names: Vec<&'static str> = vec![""; span.end - span.start];
        let mut paint = |(part, name): (Span, _)| names[part.start - span.start..part.end - span.start].fill(name);
        captures(&fragment).into_iter().for_each(&mut paint);
        if let Ok(tree) = fragment.tree() {
            for scopes in members_of(&tree).into_iter().filter_map(|member| scopes_of(&self.script.conditions, member))
            {
                uses(&scopes).for_each(&mut paint);
            }
        }

        let mut start = 0;
        let runs = names.chunk_by(|a, b| a == b).map(|run| {
            start += run.len();
            Highlight { range: start - run.len()..start, name: run[0] }
        });
        runs.filter(|highlight| !highlight.name.is_empty()).collect()
    }
}

/// In the order to paint them: outer nodes first, and for one node the last pattern last.
fn captures(fragment: &Fragment<'_>) -> Vec<(Span, &'static str)> {
    static QUERY: LazyLock<Query> = LazyLock::new(|| {
        Query::new(language(), crate::grammar::HIGHLIGHTS_QUERY).expect("the grammar's tests compile this query")
    });
    // A run of unclosed brackets takes quadratic time, and is not worth colouring.
    let mut reports_left = 1_000 + fragment.framed.len() / 8;
    let mut count_report = |_: &QueryCursorState| {
        reports_left = reports_left.saturating_sub(1);
        if reports_left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let mut cursor = QueryCursor::new();
    cursor.set_match_limit(256);
    let options = QueryCursorOptions::new().progress_callback(&mut count_report);
    let mut matches =
        cursor.matches_with_options(&QUERY, fragment.parsed.root_node(), fragment.framed.as_bytes(), options);
    let mut found = Vec::new();
    while let Some(next) = matches.next() {
        let captures = next.captures().iter();
        found.extend(captures.map(|capture| {
            (fragment.span_of(capture.node), next.pattern_index, QUERY.capture_names()[capture.index as usize])
        }));
    }
    found.sort_by_key(|&(part, pattern, _)| (Reverse(part.end - part.start), pattern));
    found.into_iter().filter(|(_, _, name)| !name.starts_with('_')).map(|(part, _, name)| (part, name)).collect()
}

fn uses<'a>(scopes: &'a Scopes<'_>) -> impl Iterator<Item = (Span, &'static str)> + 'a {
    scopes.variables.iter().flat_map(|variable| {
        let lambda = variable.frame.map(|lambda| &scopes.lambdas[lambda].syntax);
        let name = match (variable.declaration.is(Kind::Parameter), lambda) {
            (true, Some(_)) => Some("variable.parameter.lambda"),
            (true, None) => Some("variable.parameter"),
            (false, _) if variable.is_reference() => Some("variable.capture.shared"),
            (false, Some(lambda)) if variable.is_implicit_capture() => {
                lambda.default_capture().map(|_| "variable.capture")
            }
            (false, _) => variable.capture.as_ref().map(|_| "variable.capture"),
        };
        let entry = variable.declared_name().filter(|_| variable.is_reference());
        variable.uses.iter().copied().chain(entry).filter_map(move |name_use| Some((name_use.span(), name?)))
    })
}
