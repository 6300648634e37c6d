//! The whole pipeline, from a file's bytes to its output.

mod map;
mod writer;

use std::borrow::Cow;

use map::PositionMap;
use rustc_hash::FxHashSet;

use crate::analysis::symbols::{Declarations, Project, Symbols};
use crate::analysis::{self, File, Landmarks};
use crate::diagnostic::{self, Code, Diagnostic};
use crate::lower::{self, Layout};
use crate::options::Options;
use crate::syntax::{self, Conditions, Limit, NameKey, Tree, scan};
use crate::text::{Lines, Source, Span};

/// Rewrites one script so that it needs no lambdas.
///
/// `path` is the script's path under the script root, such as `Doors/Gate.as`. Generated names are made from it, so
/// two scripts of one project must not share one. `source` may be UTF-8, UTF-16 or a legacy code page, and the output
/// is in the same encoding. A script with no lambda comes back as it is, whatever else is wrong with it.
///
/// ```
/// let source = "void Greet(FString Name) { OnReady.AddLambda([Name]() { Log(Name); }); }";
/// let result = asl::rewrite("Greet.as", source.as_bytes(), &asl::Options::default(), &asl::Project::default());
///
/// assert!(result.diagnostics().is_empty());
/// let output = String::from_utf8_lossy(result.output().unwrap());
/// assert!(output.contains("OnReady.AddUFunction("));
/// ```
pub fn rewrite<'a>(path: &str, source: &'a [u8], options: &Options, project: &Project) -> Rewrite<'a> {
    run(Job { path, options, project, layout: Some(Layout::KeepLines) }, source)
}

/// As [`rewrite`], but laid out for reading: each body gets lines of its own, so line numbers are not kept.
pub fn expand<'a>(path: &str, source: &'a [u8], options: &Options, project: &Project) -> Rewrite<'a> {
    run(Job { path, options, project, layout: Some(Layout::Readable) }, source)
}

/// The diagnostics of [`rewrite`], without the work of writing.
///
/// ```
/// let source = "void F(int Count) { OnReady.AddLambda([]() { Log(f\"{Count}\"); }); }";
/// let diagnostics = asl::check("F.as", source.as_bytes(), &asl::Options::default(), &asl::Project::default());
///
/// assert_eq!(diagnostics[0].code, asl::Code::UncapturedLocal);
/// assert_eq!(diagnostics[0].fix.as_ref().unwrap().title, "Capture `Count`");
/// ```
pub fn check(path: &str, source: &[u8], options: &Options, project: &Project) -> Vec<Diagnostic> {
    run(Job { path, options, project, layout: None }, source).diagnostics
}

/// What [`rewrite`] gives.
#[derive(Clone, Debug, Default)]
pub struct Rewrite<'a> {
    pub(crate) output: Option<Cow<'a, [u8]>>,
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) lambda_count: usize,
    pub(crate) map: PositionMap,
    /// The names that were looked up in other files.
    pub(crate) consulted: FxHashSet<NameKey>,
    /// A syntax error that seems to touch no lambda.
    tolerated_error: Option<Diagnostic>,
}

impl Rewrite<'_> {
    /// The new script. After any error there is none.
    pub fn output(&self) -> Option<&[u8]> {
        self.output.as_deref()
    }

    /// Errors and warnings, in source order.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The source offset that an offset in the output came from. Generated code comes from its lambda.
    ///
    /// Offsets are in bytes, and for a UTF-16 file in the bytes of its UTF-8 form.
    ///
    /// ```
    /// let source = "void F(int A) { E.AddLambda([A]() { Use(A); }); Done(); }";
    /// let result = asl::rewrite("F.as", source.as_bytes(), &asl::Options::default(), &asl::Project::default());
    /// let output = String::from_utf8_lossy(result.output().unwrap());
    ///
    /// let (in_source, in_output) = (source.find("Use").unwrap(), output.find("Use").unwrap());
    /// assert_eq!(result.source_offset(in_output), in_source);
    /// assert_eq!(result.output_offset(in_source), in_output);
    /// ```
    pub fn source_offset(&self, output_offset: usize) -> usize {
        self.map.source_offset(output_offset)
    }

    /// Where a source offset went. For text that was replaced, that is the start of what replaced it.
    pub fn output_offset(&self, source_offset: usize) -> usize {
        self.map.output_offset(source_offset)
    }
}

/// Stands for a line break in joined text, and names the source line that follows.
fn marker(line: usize) -> String {
    format!("/*@asl {line}*/")
}

#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub path: &'a str,
    pub options: &'a Options,
    pub project: &'a Project,
    /// With none, there is no output for a file with lambdas.
    pub layout: Option<Layout>,
}

pub(crate) fn run<'a>(job: Job<'_>, file: &'a [u8]) -> Rewrite<'a> {
    let mut result = run_once(job, file);
    // Recovery from a syntax error can read the output otherwise than the source, and find a lambda that was missed.
    // Both layouts are tried, so that `check`, `rewrite` and `expand` agree.
    let is_settled = |layout| {
        let job = Job { layout: Some(layout), ..job };
        run_once(job, file).output().is_some_and(|output| run_once(job, output).output() == Some(output))
    };
    match result.tolerated_error.take() {
        Some(error) if ![Layout::KeepLines, Layout::Readable].into_iter().all(is_settled) => {
            Rewrite { diagnostics: vec![error], consulted: result.consulted, ..Rewrite::default() }
        }
        _ => result,
    }
}

fn run_once<'a>(job: Job<'_>, file: &'a [u8]) -> Rewrite<'a> {
    let source = Source::decode(file);
    let unchanged = Rewrite { output: Some(Cow::Borrowed(file)), ..Rewrite::default() };
    if !scan::may_hold_lambda(source.bytes()) {
        return unchanged;
    }
    let text = source.text();
    let lines = Lines::new(&text);
    let refusal = |error| Rewrite { diagnostics: diagnostic::finish(vec![error], &text, &lines), ..Rewrite::default() };
    let parsed = syntax::parse(&text, None);
    match (parsed.and_then(|parsed| run_parsed(job, source.bytes(), &text, &lines, &parsed)), source.damage) {
        (Err(limit), _) => refusal(limit.diagnostic()),
        (Ok(result), _) if result.lambda_count == 0 && result.diagnostics.is_empty() => unchanged,
        (Ok(_), Some(at)) => refusal(Diagnostic::new(
            Code::InvalidEncoding,
            Span::empty(at),
            "this is not valid UTF-16",
            "save the file again, as UTF-8 if you can",
        )),
        (Ok(result), None) => {
            Rewrite { output: result.output.map(|bytes| source.encoding.encode(bytes.into_owned()).into()), ..result }
        }
    }
}

/// Gives no output for a file with no lambda.
fn run_parsed(
    job: Job<'_>,
    bytes: &[u8],
    text: &str,
    lines: &Lines,
    parsed: &tree_sitter::Tree,
) -> Result<Rewrite<'static>, Limit> {
    let path = script_path(job.path);
    let landmarks = Landmarks::new(text);
    let tree = analysis::repair::tree(parsed, text, lines, |part, span| landmarks.wants(part, span))?;
    let conditions = Conditions::new(&tree)?;
    let declarations = Declarations::of(&tree);
    let symbols = Symbols::new(&path, &declarations, job.project);
    let file = File { text, lines, conditions: &conditions, symbols: &symbols, options: job.options };

    let (reports, functions) = analysis::analyze_all(file, &tree, &landmarks);
    let verdict = analysis::conclude(file, &tree, reports.iter());

    let lambda_count = functions.iter().map(|function| function.lambdas.len()).sum();
    let mut result = Rewrite { lambda_count, diagnostics: verdict.diagnostics, ..Rewrite::default() };
    if lambda_count > 0 && !result.diagnostics.iter().any(Diagnostic::is_error) {
        if parsed.root_node().has_error() {
            let error = analysis::first_syntax_error(&Tree::new(parsed, Cow::Borrowed(text), |_, _| true)?);
            result.tolerated_error = diagnostic::finish(vec![error], text, lines).pop();
        }
        if let Some(layout) = job.layout {
            let input =
                lower::Input { path: &path, file, tree: &tree, functions: &functions, removals: &verdict.removals };
            let (output, map) = writer::write(bytes, text, lines, &lower::lower(&input, layout), layout);
            (result.output, result.map) = (Some(output.into()), map);
        }
    }
    result.consulted = symbols.into_consulted();
    Ok(result)
}

/// One spelling for a path on every system.
pub(crate) fn script_path(path: &str) -> String {
    path.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect::<Vec<_>>().join("/")
}
