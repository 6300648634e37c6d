//! Analysing one declaration.

use super::context::File;
use super::place::{self, Place, members_of};
use super::routing::UNKNOWN_DELEGATE;
use super::scopes::Scopes;
use super::target::{Analysis, Model, Notes, check_owning, noted_methods, other_language, take_notes};
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::ast::{Delegate, View, text_of};
use crate::syntax::{
    Conditions, DeclarationId, Kind, LambdaSyntax, Limit, Node, Parsed, TypeLimit, scan, syntax_errors,
};
use crate::text::Span;

/// What one declaration adds to the conclusion on its script. It is plain data, so an editor can keep it across edits.
#[derive(Clone, Debug, Default)]
pub(crate) struct Report {
    pub span: Span,
    /// Its first lambda, or else what may be one.
    pub first_lambda: Option<Span>,
    /// Whether a syntax error keeps its lambdas from being rewritten.
    pub is_broken: bool,
    pub lambda_count: usize,
    pub has_owning_delegate: bool,
    pub diagnostics: Vec<Diagnostic>,
    pub(super) notes: Notes,
}

impl Report {
    /// Follows an edit before the declaration.
    pub fn shift(&mut self, by: isize) {
        let shift = |span: Span| Span::new(span.start.wrapping_add_signed(by), span.end.wrapping_add_signed(by));
        for span in self.notes.spans_mut().chain(&mut self.first_lambda).chain([&mut self.span]) {
            *span = shift(*span);
        }
        for Diagnostic { range, related, fix, .. } in &mut self.diagnostics {
            let edited = fix.iter_mut().flat_map(|fix| &mut fix.edits).map(|edit| &mut edit.range);
            for range in related.iter_mut().map(|related| &mut related.range).chain(edited).chain([range]) {
                *range = shift(range.clone().into()).into();
            }
        }
    }
}

/// The declarations that need a report, in order. No other has to be parsed.
pub(crate) fn wanted_declarations(file: File<'_>) -> Vec<DeclarationId> {
    let mut wanted = file.script.lambda_holders();
    let methods = noted_methods(file.options, !wanted.is_empty());
    wanted.extend(file.script.outline.holding(file.script.find(methods.iter().copied())));
    wanted.extend(file.script.outline.holding(scan::owning_candidates(file.text.as_bytes())));
    wanted.sort_unstable();
    wanted.dedup();
    wanted
}

/// There is a model for each function with lambdas, unless it has an error.
pub(crate) fn analyze<'a>(file: File<'a>, id: DeclarationId, parsed: &'a Parsed<'a>) -> (Report, Vec<Model<'a>>) {
    let root = parsed.tree.root();
    let first_lambda = root.subtree().find(|node| node.is(Kind::LambdaExpression));
    let mut report = Report {
        span: root.span(),
        first_lambda: first_lambda.map(|lambda| Span::new(lambda.start(), lambda.start() + 1)),
        lambda_count: LambdaSyntax::all_in(root).len(),
        ..Report::default()
    };
    if let Some(error) = &parsed.error {
        report.first_lambda.get_or_insert(error.range.clone().into());
        report.is_broken = true;
        report.diagnostics.push(error.clone());
        return (report, Vec::new());
    }
    for delegate in owning_delegates(parsed) {
        let Some(specifier) = delegate.specifier().map(Node::span) else { continue };
        report.has_owning_delegate = true;
        match check_owning(file, id, delegate, specifier) {
            Some(error) => report.diagnostics.push(error),
            None => report.notes.add_owning_delegate(text_of(delegate.name()), specifier),
        }
    }
    let models = members_of(&parsed.tree)
        .into_iter()
        .filter_map(|member| analyze_member(file, id, member, &mut report))
        .collect();
    if let Some(error) = syntax_errors(root).next() {
        blame_syntax_error(&mut report.diagnostics, error.span.start);
    }
    (report, models)
}

/// One with a syntax error is left for the engine to report.
pub(crate) fn owning_delegates<'a>(parsed: &'a Parsed<'a>) -> impl Iterator<Item = Delegate<'a>> {
    let delegates = members_of(&parsed.tree).into_iter().filter_map(Delegate::of);
    delegates.filter(|delegate| delegate.specifier().is_some() && !delegate.node.has_error())
}

fn analyze_member<'a>(file: File<'a>, id: DeclarationId, member: Node<'a>, report: &mut Report) -> Option<Model<'a>> {
    let lambdas = LambdaSyntax::all_in(member);
    let refusals = refusals(file, id, member, &lambdas);
    let is_noted =
        |node: Node<'_>| node.is(Kind::MemberIdentifier) && noted_methods(file.options, true).contains(&node.text());
    let holds_code = member.kind().is_function() || (member.is(Kind::VariableDeclaration) && !lambdas.is_empty());
    if !refusals.is_empty() || !holds_code || (lambdas.is_empty() && !member.subtree().any(is_noted)) {
        report.diagnostics.extend(refusals);
        return None;
    }
    let place = Place::new(file.script, file.symbols.own, id, member);
    let scopes = Scopes::new(member, &lambdas, file.conditions, None);
    file.symbols.take_broken();
    file.symbols.take_limit();
    let mut diagnostics = Vec::new();
    let analysis = Analysis::new(file, place, scopes, &mut diagnostics);
    if let Some(limit) = file.symbols.take_limit() {
        blame_limit(&mut diagnostics, limit);
    }
    let has_errors = diagnostics.iter().any(Diagnostic::is_error);
    report.diagnostics.extend(diagnostics);
    if let Some(first) = lambdas.first() {
        report.diagnostics.extend(file.symbols.take_broken().into_iter().map(|head| broken_declaration(first, &head)));
    }
    take_notes(file, &analysis, has_errors, &mut report.notes);
    if lambdas.is_empty() { None } else { analysis.into_model() }
}

/// Where a limit has left a type unknown, a diagnostic that asks for a type names the limit instead.
fn blame_limit(diagnostics: &mut [Diagnostic], limit: TypeLimit) {
    for diagnostic in diagnostics {
        let lacks_type = match diagnostic.code {
            Code::UnknownCaptureType | Code::UnknownResult | Code::UnknownArray | Code::UnknownCallee => true,
            Code::UnsupportedUse => diagnostic.message == UNKNOWN_DELEGATE,
            _ => false,
        };
        if lacks_type {
            *diagnostic = limit.diagnostic(diagnostic.range.clone().into());
        }
    }
}

fn broken_declaration(lambda: &LambdaSyntax<'_>, head: &str) -> Diagnostic {
    let head = head.split_whitespace().collect::<Vec<_>>().join(" ");
    let message = format!("the declaration `{head}` has a syntax error, so it is ignored here");
    let help = "run `asl parse` on the project's `.predefined` files to find the error";
    Diagnostic::new(Code::BrokenDeclaration, lambda.head(), message, help)
}

/// What keeps a member's lambdas from being analysed at all.
fn refusals<'a>(file: File<'a>, id: DeclarationId, member: Node<'a>, lambdas: &[LambdaSyntax<'a>]) -> Vec<Diagnostic> {
    if let Some(error) = nested_too_deep(lambdas) {
        return vec![error];
    }
    let mut refusals = Vec::new();
    if !lambdas.is_empty() && !member.has_error() {
        refusals.extend(foreign_syntax(file, member.subtree()));
    }
    let holder = file.script.outline.holder_of(&file.script.outline.declarations[id]);
    let mut last_refused: Option<Node<'_>> = None;
    for lambda in lambdas {
        if !last_refused.is_some_and(|outer| outer.contains(lambda.node))
            && let Some((place, help)) = place::refusal(lambda.node, holder, file.language)
        {
            let message = format!("a lambda is not allowed in {place}");
            refusals.push(Diagnostic::new(Code::UnsupportedPlace, lambda.head(), message, help));
            last_refused = Some(lambda.node);
        }
    }
    refusals
}

fn nested_too_deep(lambdas: &[LambdaSyntax<'_>]) -> Option<Diagnostic> {
    let mut open: Vec<Node<'_>> = Vec::new();
    for lambda in lambdas {
        open.retain(|outer| outer.contains(lambda.node));
        open.push(lambda.node);
        if open.len() > Limit::LAMBDA_NESTING {
            return Some(Limit::LambdaNesting { at: lambda.node.start() }.diagnostic());
        }
    }
    None
}

/// The first thing among `nodes` that is written for the other target.
pub(super) fn foreign_syntax<'t>(file: File<'_>, mut nodes: impl Iterator<Item = Node<'t>>) -> Option<Diagnostic> {
    let is_sound = |node: Node<'_>| !node.has_error() && node.parent_if(Kind::Error).is_none();
    let foreign = nodes.find(|&node| file.language.rules.is_foreign(node) && is_sound(node))?;
    let other = other_language(file.options);
    let message = format!("this script is {}, but the target is {}", other.name, file.language.name);
    let help = format!("pass `--target {0}`, or set `target = \"{0}\"` in asl.toml", other.flag);
    Some(Diagnostic::new(Code::WrongTarget, foreign.span(), message, help))
}

const BLAME: &str = "this syntax error may be the cause";

/// A syntax error can hide a declaration or misplace one, so errors of those kinds point to it.
pub(super) fn may_have_hidden_cause(diagnostic: &Diagnostic) -> bool {
    matches!(diagnostic.code, Code::UnknownCaptureType | Code::UnknownResult | Code::UnsupportedPlace)
        && diagnostic.related.last().is_none_or(|related| related.message != BLAME)
}

pub(super) fn blame_syntax_error(diagnostics: &mut [Diagnostic], at: usize) {
    for diagnostic in diagnostics.iter_mut().filter(|diagnostic| may_have_hidden_cause(diagnostic)) {
        *diagnostic = diagnostic.clone().with_related(Span::empty(at), BLAME);
    }
}

/// What can be told of a member whatever is wrong with it, for an editor.
pub(crate) fn inspect<'a>(
    file: File<'a>,
    id: DeclarationId,
    member: Node<'a>,
    cursor: Option<usize>,
) -> Option<Analysis<'a>> {
    let scopes = Scopes::new(member, &inspectable(member)?, file.conditions, cursor);
    Some(Analysis::new(file, Place::new(file.script, file.symbols.own, id, member), scopes, &mut Vec::new()))
}

/// As [`inspect`], where no types are needed.
pub(crate) fn scopes_of<'a>(conditions: &Conditions, member: Node<'a>) -> Option<Scopes<'a>> {
    Some(Scopes::new(member, &inspectable(member)?, conditions, None))
}

fn inspectable(member: Node<'_>) -> Option<Vec<LambdaSyntax<'_>>> {
    let can_have_locals = member.kind().is_function()
        || matches!(member.kind(), Kind::AssetDefinition | Kind::VariableDeclaration | Kind::Error);
    let lambdas = LambdaSyntax::all_in(member);
    if can_have_locals && nested_too_deep(&lambdas).is_none() { Some(lambdas) } else { None }
}
