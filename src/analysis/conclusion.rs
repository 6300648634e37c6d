//! From the reports on a script's declarations to the conclusion on it all.

use super::allowed::is_allowed;
use super::context::File;
use super::cpp_functions;
use super::place::members_of;
use super::report::{Report, blame_syntax_error, foreign_syntax, inspect, may_have_hidden_cause};
use super::target::{EventCalls, Notes, check_cpp_spelling, cpp_spelling_suspects};
use crate::diagnostic::{self, Code, Diagnostic};
use crate::syntax::{Kind, Node};

#[derive(Default)]
pub(crate) struct Conclusion {
    /// Sorted, with their positions.
    pub diagnostics: Vec<Diagnostic>,
    pub event_calls: EventCalls,
}

/// The reports are in source order.
pub(crate) fn conclude(file: File<'_>, reports: &[&Report]) -> Conclusion {
    let mut diagnostics = Vec::new();
    if reports.iter().all(|report| report.first_lambda.is_none()) {
        let with_delegates = reports.iter().filter(|report| report.has_owning_delegate);
        diagnostics.extend(with_delegates.flat_map(|report| report.diagnostics.clone()));
        Notes::conclude(file, &notes_of(reports), false, &mut diagnostics);
        return Conclusion { diagnostics: finish(file, diagnostics), ..Conclusion::default() };
    }
    let trusted = set_doubts_aside(file, reports, &mut diagnostics);
    diagnostics.extend(trusted.iter().flat_map(|report| report.diagnostics.clone()));
    if diagnostics.iter().any(may_have_hidden_cause)
        && let Some((id, offset)) = file.symbols.own.first_error()
    {
        blame_syntax_error(&mut diagnostics, file.script.outline.declarations[id].span.start + offset);
    }
    let event_calls = Notes::conclude(file, &notes_of(&trusted), true, &mut diagnostics);
    if file.script.doubts().next().is_none() {
        check_cpp_spellings(file, &mut diagnostics);
    }

    if !diagnostics.is_empty() {
        let causes = cpp_functions::check(file);
        if !causes.is_empty() {
            diagnostics = causes;
        }
    }
    // With the wrong target, the rest is noise.
    let in_bodies = diagnostics.iter().find(|diagnostic| diagnostic.code == Code::WrongTarget).cloned();
    if let Some(wrong_target) = foreign_head(file).or(in_bodies) {
        diagnostics = vec![wrong_target];
    }
    Conclusion { diagnostics: finish(file, diagnostics), event_calls }
}

/// These may stand in any function. Only one with a suspect is parsed, which in a correct script is rare.
fn check_cpp_spellings(file: File<'_>, diagnostics: &mut Vec<Diagnostic>) {
    let suspects = cpp_spelling_suspects(file);
    let is_suspect = |node: &Node<'_>| {
        matches!(node.kind(), Kind::Identifier | Kind::MemberIdentifier)
            && suspects.binary_search(&node.start()).is_ok()
    };
    for id in file.script.outline.holding(suspects.iter().copied()) {
        let Ok(parsed) = file.script.parse(id) else { continue };
        if parsed.error.is_some() || parsed.tree.root().has_error() {
            continue;
        }
        for member in members_of(&parsed.tree).into_iter().filter(|member| member.kind().is_function()) {
            let Some(analysis) = inspect(file, id, member, None) else { continue };
            let types = analysis.function.types(file);
            for name in member.subtree().filter(is_suspect) {
                let value = if name.is(Kind::MemberIdentifier) { name.parent().unwrap_or(name) } else { name };
                diagnostics.extend(check_cpp_spelling(&types, value));
            }
        }
    }
}

fn notes_of<'r>(reports: &[&'r Report]) -> Vec<&'r Notes> {
    reports.iter().map(|report| &report.notes).collect()
}

fn finish(file: File<'_>, mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    diagnostics.retain(|diagnostic| !is_allowed(file, diagnostic));
    diagnostic::finish(diagnostics, file.text, file.lines)
}

/// Where braces do not pair up, a function may be in another class than it seems. What was said of its lambdas gives
/// way to one error at the brace, unless a broken one among them says it better. Returns the reports that stand.
fn set_doubts_aside<'r>(file: File<'_>, reports: &[&'r Report], diagnostics: &mut Vec<Diagnostic>) -> Vec<&'r Report> {
    let mut is_trusted = vec![true; reports.len()];
    for (reach, error) in file.script.doubts() {
        let first_from = |offset| reports.partition_point(|report| report.span.start < offset);
        let inside = first_from(reach.start)..first_from(reach.end);
        let still_trusted = inside.clone().filter(|&index| is_trusted[index]);
        let first_lambda = still_trusted.filter_map(|index| reports[index].first_lambda).next();
        if let Some(lambda) = first_lambda
            && !reports[inside.clone()].iter().any(|report| report.is_broken)
        {
            diagnostics.push(error().with_related(lambda, "this lambda cannot be rewritten because of the error"));
        }
        for index in inside {
            is_trusted[index] = reports[index].is_broken;
        }
    }
    reports.iter().zip(is_trusted).filter(|(_, is_trusted)| *is_trusted).map(|(report, _)| *report).collect()
}

/// The first sign of the other dialect outside any body.
fn foreign_head(file: File<'_>) -> Option<Diagnostic> {
    let outline = &file.script.outline;
    let is_in_head =
        |&offset: &usize| outline.at(offset).is_some_and(|id| outline.declarations[id].head().contains(offset));
    let suspects = outline.holding(file.script.find(file.language.foreign_words.iter().copied()).filter(is_in_head));
    suspects.into_iter().find_map(|id| {
        let tree = file.script.head(id).ok()?;
        foreign_syntax(file, tree.root().walk(|node| !node.is(Kind::Block)))
    })
}
