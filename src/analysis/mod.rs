//! What a file's lambdas mean, and what is wrong with them. Nothing here knows what will be generated.

pub(crate) mod captures;
mod context;
mod dialect;
pub(crate) mod directives;
pub(crate) mod events;
mod function;
mod hidden;
mod malformed;
mod place;
pub(crate) mod repair;
mod rules;
pub(crate) mod scopes;
mod signature;
pub(crate) mod site;
mod surroundings;
pub(crate) mod symbols;
mod typing;

pub(crate) use context::{Context, File};
pub(crate) use function::{Form, Function, Lambda};
pub(crate) use malformed::first_syntax_error;
use memchr::memmem;
pub(crate) use place::Place;
pub(crate) use surroundings::Surroundings;
pub(crate) use typing::Types;

use self::events::EventUse;
use crate::diagnostic::{Code, Diagnostic};
use crate::options::Target;
use crate::syntax::{Kind, LambdaSyntax, Limit, Node, Part, Tree, scan};
use crate::text::Span;

/// The offsets that analysis and lowering need to see the code around. Function bodies with none can be skipped.
pub(crate) struct Landmarks(Vec<usize>);

impl Landmarks {
    pub fn new(text: &str) -> Self {
        let bytes = text.as_bytes();
        let mut offsets: Vec<_> = scan::lambda_candidates(bytes).chain(memchr::memchr_iter(b'#', bytes)).collect();
        for needle in events::METHODS.into_iter().chain(["'\"'", "'\\\"'", "'{'", "'}'"]) {
            offsets.extend(memmem::find_iter(bytes, needle));
        }
        offsets.sort_unstable();
        Self(offsets)
    }

    pub fn wants(&self, part: Part, span: Span) -> bool {
        part == Part::Declaration || self.any_in(span)
    }

    pub fn any_in(&self, span: Span) -> bool {
        self.0.get(self.0.partition_point(|&offset| offset < span.start)).is_some_and(|&offset| offset < span.end)
    }
}

/// What one declaration adds to the verdict on its file. It is plain data, so an editor can keep it across edits.
#[derive(Clone, Debug, Default)]
pub(crate) struct Report {
    pub span: Span,
    pub has_lambdas: bool,
    pub diagnostics: Vec<Diagnostic>,
    pub event_uses: Vec<EventUse>,
}

impl Report {
    /// Follows an edit before the declaration.
    pub fn shift(&mut self, by: isize) {
        let shift = |span: Span| Span::new(span.start.wrapping_add_signed(by), span.end.wrapping_add_signed(by));
        self.span = shift(self.span);
        self.event_uses.iter_mut().for_each(|event_use| event_use.span = shift(event_use.span));
        for Diagnostic { range, related, fix, .. } in &mut self.diagnostics {
            let edited = fix.iter_mut().flat_map(|fix| &mut fix.edits).map(|edit| &mut edit.range);
            for range in related.iter_mut().map(|related| &mut related.range).chain(edited).chain([range]) {
                *range = shift(range.clone().into()).into();
            }
        }
    }
}

/// The declarations that are analysed one at a time: functions, and whatever else stands outside any.
pub(crate) fn units<'t>(tree: &'t Tree<'t>) -> impl Iterator<Item = Node<'t>> {
    let is_container = |node: Node<'_>| match node.kind() {
        Kind::SourceFile | Kind::NamespaceDefinition | Kind::NamespaceBody | Kind::VirtualProperty => true,
        Kind::ClassDefinition | Kind::StructDefinition | Kind::ClassBody => true,
        Kind::Error => malformed::holds_only_whole_declarations(node),
        _ => false,
    };
    let nodes = tree.root().walk(is_container).take(if is_container(tree.root()) { usize::MAX } else { 1 });
    nodes.filter(move |&node| !is_container(node) && !node.is_leaf())
}

/// Analyses the declarations that have any of the landmarks.
pub(crate) fn analyze_all<'t>(
    file: File<'_>,
    tree: &'t Tree<'t>,
    landmarks: &Landmarks,
) -> (Vec<Report>, Vec<Function<'t>>) {
    let units = units(tree).filter(|unit| landmarks.any_in(unit.span()));
    let (reports, functions): (Vec<_>, Vec<_>) = units.map(|unit| analyze(file, unit)).unzip();
    (reports, functions.into_iter().flatten().collect())
}

pub(crate) fn analyze<'t>(file: File<'_>, unit: Node<'t>) -> (Report, Option<Function<'t>>) {
    let lambdas = unit.tree().lambdas_in(unit);
    let mut report = Report { span: unit.span(), has_lambdas: !lambdas.is_empty(), ..Report::default() };
    if let Some(error) = malformed::first_in(unit, file.lines).or_else(|| nested_too_deep(&lambdas)) {
        report.has_lambdas = true;
        report.diagnostics.push(error);
        return (report, None);
    }
    let target = file.options.target;
    if report.has_lambdas {
        report.diagnostics.extend(dialect::foreign_syntax(unit.subtree(), target).filter(|_| !unit.has_error()));
        let outermost = |lambda: &&LambdaSyntax<'_>| {
            lambda
                .node
                .ancestors()
                .all(|outer| !outer.is(Kind::LambdaExpression) || place::refusal(outer, target).is_none())
        };
        let refusals = lambdas.iter().filter_map(|lambda| Some((lambda, place::refusal(lambda.node, target)?)));
        for (lambda, (message, help)) in refusals.filter(|(lambda, _)| outermost(lambda)) {
            report.diagnostics.push(Diagnostic::new(Code::UnsupportedPlace, lambda.head(), message, help));
        }
    }
    let names_event_method = |node: Node<'_>| node.is(Kind::MemberIdentifier) && events::METHODS.contains(&node.text());
    if !unit.kind().is_function()
        || !report.diagnostics.is_empty()
        || !(report.has_lambdas || unit.subtree().any(names_event_method))
    {
        return (report, None);
    }
    let function = Function::analyze(file, unit, &lambdas, None, &mut report.diagnostics);
    if target == Target::Unreal {
        let cx = Context { file, place: &function.place, scopes: &function.scopes };
        report.event_uses = events::uses_in(&cx, &function.lambdas, &function.sites);
    }
    (report, Some(function).filter(|function| !function.lambdas.is_empty()))
}

/// What can be told of a function whatever is wrong with it, for an editor.
pub(crate) fn inspect<'t>(file: File<'_>, unit: Node<'t>, cursor: Option<usize>) -> Option<Function<'t>> {
    Some(Function::analyze(file, unit, &inspectable(unit)?, cursor, &mut Vec::new()))
}

/// As [`inspect`], where no types are needed.
pub(crate) fn scopes_of<'t>(file: File<'_>, unit: Node<'t>) -> Option<scopes::Scopes<'t>> {
    Some(scopes::Scopes::new(unit, &inspectable(unit)?, file.conditions, None))
}

fn inspectable(unit: Node<'_>) -> Option<Vec<LambdaSyntax<'_>>> {
    let can_have_locals = unit.kind().is_function() || unit.is(Kind::AssetDefinition) || unit.is(Kind::Error);
    can_have_locals.then(|| unit.tree().lambdas_in(unit)).filter(|lambdas| nested_too_deep(lambdas).is_none())
}

fn nested_too_deep(lambdas: &[LambdaSyntax<'_>]) -> Option<Diagnostic> {
    let mut open: Vec<Node<'_>> = Vec::new();
    lambdas.iter().find_map(|lambda| {
        open.retain(|outer| outer.contains(lambda.node));
        open.push(lambda.node);
        (open.len() > Limit::LAMBDA_NESTING).then(|| Limit::LambdaNesting { at: lambda.node.start() }.diagnostic())
    })
}

/// The verdict on a whole file.
#[derive(Default)]
pub(crate) struct Verdict {
    /// Sorted, with their positions.
    pub diagnostics: Vec<Diagnostic>,
    /// The names of the `RemoveLambda` calls to rewrite.
    pub removals: Vec<Span>,
}

pub(crate) fn conclude<'r>(
    file: File<'_>,
    tree: &Tree<'_>,
    reports: impl Iterator<Item = &'r Report> + Clone,
) -> Verdict {
    let mut diagnostics: Vec<_> = reports.clone().flat_map(|report| report.diagnostics.clone()).collect();
    if diagnostics.iter().all(|diagnostic| diagnostic.code != Code::MalformedLambda) {
        diagnostics.extend(hidden::first_in(tree));
    }
    if diagnostics.is_empty() && !reports.clone().any(|report| report.has_lambdas) {
        return Verdict::default();
    }
    malformed::mention_in(&mut diagnostics, tree);
    let uses: Vec<_> = reports.clone().flat_map(|report| &report.event_uses).collect();
    let removals = events::conclude(&uses, file.symbols.own(), &mut diagnostics);

    // With the wrong target, the rest is noise.
    let outside_bodies = tree.root().walk(|node| !node.is(Kind::Block));
    let in_bodies = diagnostics.iter().find(|diagnostic| diagnostic.code == Code::WrongTarget).cloned();
    if let Some(wrong_target) = dialect::foreign_syntax(outside_bodies, file.options.target).or(in_bodies) {
        diagnostics = vec![wrong_target];
    }
    Verdict { diagnostics: crate::diagnostic::finish(diagnostics, file.text, file.lines), removals }
}
