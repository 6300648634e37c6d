//! Finishes the readable layout: removes unused variables, puts back lost comments, and formats generated code.

use super::format;
use super::map::{PositionMap, Segment};
use super::style::Style;
use crate::syntax::ast::{VariableDeclaration, View};
use crate::syntax::{Fragment, Kind, Script, Tree, scan};
use crate::text::{Lines, Source, Span};

/// Replaces a span of the output.
struct Change {
    span: Span,
    /// Source text that comes first.
    copied: Option<Span>,
    text: String,
}

/// `bytes` and `script` are those of the source.
pub(super) fn tidy(bytes: &[u8], script: &Script<'_>, output: Vec<u8>, map: PositionMap) -> (Vec<u8>, PositionMap) {
    let style = Style::of(&script.text, &script.lines);
    let mut current = (output, map);
    // Each kind of change is found in the result of the one before. The first two are rare, and so is a second parse.
    let (mut may_have_unused, mut may_have_lost) = (true, true);
    loop {
        let (output, map) = &current;
        let source = Source::of_decoded(output);
        let text = source.text();
        // Output that is beyond the parser's limits is still correct as it is.
        let Ok(tree) = Fragment::whole(&text).and_then(|whole| whole.tree()) else { break };
        let lines = Lines::new(&text);
        let mut changes = Vec::new();
        if std::mem::take(&mut may_have_unused) {
            changes = unused_variables(&tree, &lines, map, &script.text);
        }
        if changes.is_empty() && std::mem::take(&mut may_have_lost) {
            changes = lost_comments(&tree, &lines, map, &script.text, &style);
        }
        if changes.is_empty() {
            let gaps = format::gaps(&tree, &lines, map, &style).into_iter();
            return apply(bytes, output, map, gaps.map(|(span, text)| Change { span, copied: None, text }).collect());
        }
        let next = apply(bytes, output, map, changes);
        current = next;
    }
    current
}

fn apply(source: &[u8], output: &[u8], map: &PositionMap, changes: Vec<Change>) -> (Vec<u8>, PositionMap) {
    let (mut new_output, mut new_map) = (Vec::with_capacity(output.len()), PositionMap::default());
    let mut done = 0;
    for Change { span, copied, text } in changes {
        new_map.push_part(map, Span::new(done, span.start), new_output.len());
        new_output.extend_from_slice(&output[done..span.start]);
        if let Some(copied) = copied {
            new_map.push(Segment { output: new_output.len(), source: copied.start, is_copy: true });
            new_output.extend_from_slice(&source[copied.start..copied.end]);
        }
        new_map.push(Segment { output: new_output.len(), source: map.source_offset(span.end), is_copy: false });
        new_output.extend_from_slice(text.as_bytes());
        done = span.end;
    }
    new_map.push_part(map, Span::new(done, output.len()), new_output.len());
    new_output.extend_from_slice(&output[done..]);
    (new_output, new_map)
}

/// Removes each `auto Name = 0;` that stands for a callable local with nothing to hold. No code reads it.
fn unused_variables(tree: &Tree<'_>, lines: &Lines, map: &PositionMap, source: &str) -> Vec<Change> {
    let text = tree.text();
    let mut spans = Vec::<Span>::new();
    for declaration in tree.root().subtree().filter_map(VariableDeclaration::of) {
        let mut declarators = declaration.declarators();
        let (Some(only), None) = (declarators.next(), declarators.next()) else { continue };
        let Some(value) = only.value().filter(|value| value.text() == "0") else { continue };
        // The user declared the variable, and its value was generated for a lambda.
        let is_users = !map.is_generated(only.node.start()) && declaration.ty().is_some_and(|ty| ty.is(Kind::AutoType));
        let was_lambda =
            map.is_generated(value.start()) && source[map.source_offset(value.start())..].starts_with(['[', '(']);
        if !is_users || !was_lambda {
            continue;
        }
        let end = text.len() - text[declaration.node.end()..].trim_start_matches([' ', '\t']).len();
        match spans.last_mut() {
            Some(last) if last.end == declaration.node.start() => last.end = end,
            _ => spans.push(Span::new(declaration.node.start(), end)),
        }
    }

    let line = |row: usize| text[lines.span(text, row)].trim();
    let mut removed = Vec::<Span>::new();
    for mut span in spans {
        let row = lines.row(span.start);
        if line(row) == text[span].trim() {
            span = Span::new(lines.start(row), lines.start(row + 1));
            span.start = removed.pop_if(|last| last.end == span.start).map_or(span.start, |last| last.start);
            // A blank line must not be left at the start of a block, or after another.
            let above = line(lines.row(span.start).saturating_sub(1));
            if (above.is_empty() || above.ends_with('{')) && line(row + 1).is_empty() {
                span.end = lines.start(row + 2);
            }
        }
        removed.push(span);
    }
    removed.into_iter().map(|span| Change { span, copied: None, text: String::new() }).collect()
}

/// Puts each comment that stood in replaced text above the statement that took its place.
fn lost_comments(tree: &Tree<'_>, lines: &Lines, map: &PositionMap, source: &str, style: &Style<'_>) -> Vec<Change> {
    let text = tree.text();
    let comments = scan::comments(source);
    let mut is_copied = vec![false; comments.len()];
    // The end of each copy, in the source and in the output.
    let mut copy_ends = Vec::new();
    for (segment, span) in map.segments(text.len()).filter(|(segment, _)| segment.is_copy) {
        let first_from = |offset| comments.partition_point(|comment| comment.start < offset);
        let source_end = segment.source + span.end - span.start;
        is_copied[first_from(segment.source)..first_from(source_end)].fill(true);
        copy_ends.push((source_end, span.end));
    }
    copy_ends.sort_unstable();

    let mut changes = Vec::new();
    for (comment, _) in comments.into_iter().zip(is_copied).filter(|(_, is_copied)| !is_copied) {
        // What replaced the comment follows the last text that was copied before it.
        let earlier = &copy_ends[..copy_ends.partition_point(|&(end, _)| end <= comment.start)];
        let after_copy = &text[earlier.last().map_or(0, |&(_, end)| end)..];
        let mut around = tree.node_at(text.len() - after_copy.trim_start().len()).and_ancestors();
        let statement = around.find(|node| !node.is(Kind::Token) && node.parent().is_some_and(format::is_list));
        let mut start = statement.map_or(text.len(), |statement| statement.start());
        // An `#if` on the statement's line must stay on it.
        let line_start = lines.start(lines.row(start));
        let indentation = lines.indentation(text, start);
        if text[line_start..start].trim_start().starts_with('#') {
            start = line_start + indentation.len();
        }
        let text = format!("{}{indentation}", style.line_end);
        changes.push(Change { span: Span::empty(start), copied: Some(comment), text });
    }
    changes.sort_by_key(|change| change.span);
    changes
}
