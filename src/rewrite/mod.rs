//! The whole pipeline, from a file's bytes to its output.

#[cfg(feature = "cli")]
pub(crate) mod eject;
#[cfg(feature = "cli")]
pub(crate) mod excerpt;
mod format;
mod map;
mod style;
mod tidy;
mod writer;

use std::borrow::Cow;

use map::PositionMap;

use crate::analysis::{self, File};
use crate::diagnostic::{self, Code, Diagnostic};
use crate::lower::{self, Placement};
use crate::options::{Layout, Options};
use crate::symbols::{Consulted, Declarations, Origin, Project, Symbols, script_path};
use crate::syntax::{Limit, Script, scan};
use crate::text::{Source, Span};

/// Rewrites one script so that it needs no lambdas.
///
/// `path` is the script's path under the script root, such as `Doors/Gate.as`. Generated names are made from it, so
/// two scripts of one project must not share one. `source` may be UTF-8, UTF-16 or a legacy code page, and the output
/// is in the same encoding. A script with no lambda and no owning delegate comes back as it is, whatever else is wrong with it.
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
    run(Job { path, options, project, product: Product::Output }, source)
}

/// As [`rewrite`], but laid out for reading: each body and each statement gets lines of its own, so line numbers are not kept.
pub fn expand<'a>(path: &str, source: &'a [u8], options: &Options, project: &Project) -> Rewrite<'a> {
    run(Job { path, options, project, product: Product::Expansion }, source)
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
    run(Job { path, options, project, product: Product::Diagnostics }, source).diagnostics
}

/// What [`rewrite`] gives.
#[derive(Clone, Debug, Default)]
pub struct Rewrite<'a> {
    pub(crate) output: Option<Cow<'a, [u8]>>,
    pub(crate) diagnostics: Vec<Diagnostic>,
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the command counts lambdas"))]
    pub(crate) lambda_count: usize,
    /// Whether the script has a lambda or an owning delegate.
    pub(crate) is_rewritten: bool,
    /// For [`Product::Costs`], each lambda in source order.
    #[cfg(feature = "cli")]
    pub(crate) costs: Vec<(crate::text::Position, analysis::Cost)>,
    pub(crate) map: PositionMap,
    /// For [`Product::Expansion`], what the generated names stand for.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) subjects: lower::Subjects,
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

#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub path: &'a str,
    pub options: &'a Options,
    pub project: &'a Project,
    pub product: Product,
}

/// What a job makes of a script, besides its diagnostics.
#[derive(Clone, Copy)]
pub(crate) enum Product {
    Diagnostics,
    #[cfg(feature = "cli")]
    Costs,
    Output,
    /// The output, laid out for reading.
    Expansion,
}

/// Also tells the project what the script has read of the others.
pub(crate) fn run<'a>(job: Job<'_>, file: &'a [u8]) -> Rewrite<'a> {
    let path = script_path(job.path);
    let (result, consulted) = try_out(Job { path: &path, ..job }, file);
    match consulted {
        Some(consulted) => job.project.set_consulted(&path, consulted),
        None => job.project.forget_consulted(&path),
    }
    result
}

/// As [`run`], for text that need not be the script's. Nothing is consulted for one with no lambda.
pub(crate) fn try_out<'a>(job: Job<'_>, file: &'a [u8]) -> (Rewrite<'a>, Option<Consulted>) {
    let source = Source::decode(file);
    let unchanged = || (Rewrite { output: Some(Cow::Borrowed(file)), ..Rewrite::default() }, None);
    if !scan::may_need_analysis(source.bytes()) {
        return unchanged();
    }
    let script = Script::new(source.text());
    let own = Declarations::new(&script.text, &script.outline, Origin::Script);
    let language = analysis::language_of(job.options);
    let symbols = Symbols::new(job.path, &own, job.project, language.built_in, language.rules.finds_types_in_classes());
    let refusal = |error| Rewrite {
        diagnostics: diagnostic::finish(vec![error], &script.text, &script.lines),
        ..Rewrite::default()
    };

    let result =
        match (analyze_and_write(job, File::new(&script, &symbols, job.options, language), &source), source.damage) {
            (Err(_), _) if !scan::may_be_rewritten(source.bytes()) => return unchanged(),
            (Err(limit), _) => refusal(limit.diagnostic()),
            (Ok(result), _) if !result.is_rewritten && result.diagnostics.is_empty() => {
                let consulted = Some(symbols.take_consulted()).filter(|consulted| !consulted.is_empty());
                return (unchanged().0, consulted);
            }
            (Ok(result), _) if !result.is_rewritten && !result.diagnostics.iter().any(Diagnostic::is_error) => {
                Rewrite { output: Some(Cow::Borrowed(file)), ..result }
            }
            (Ok(_), Some(at)) => {
                let help = "save the file again, as UTF-8 if you can";
                refusal(Diagnostic::new(Code::InvalidEncoding, Span::empty(at), "the file is not valid UTF-16", help))
            }
            (Ok(result), None) => result,
        };
    (result, Some(symbols.take_consulted()))
}

/// Gives no output for a script that is not rewritten.
fn analyze_and_write(job: Job<'_>, file: File<'_>, source: &Source<'_>) -> Result<Rewrite<'static>, Limit> {
    if let Some(limit) = file.script.limit {
        return Err(limit);
    }
    let wanted = analysis::wanted_declarations(file);
    let parsed = wanted.iter().map(|&id| file.script.parse(id)).collect::<Result<Vec<_>, _>>()?;
    let (mut reports, mut models) = (Vec::new(), Vec::new());
    for (&id, parsed) in wanted.iter().zip(&parsed) {
        let (report, functions) = analysis::analyze(file, id, parsed);
        reports.push(report);
        models.extend(functions);
    }
    let conclusion = analysis::conclude(file, &reports.iter().collect::<Vec<_>>());

    let lambda_count = reports.iter().map(|report| report.lambda_count).sum();
    let is_rewritten = lambda_count > 0 || reports.iter().any(|report| report.has_owning_delegate);
    let mut result = Rewrite { lambda_count, is_rewritten, diagnostics: conclusion.diagnostics, ..Rewrite::default() };
    if !is_rewritten || result.diagnostics.iter().any(Diagnostic::is_error) {
        return Ok(result);
    }
    let modelled: usize = models.iter().map(|model| model.function.lambdas.len()).sum();
    assert_eq!(modelled, lambda_count, "a lambda has no model");
    match job.product {
        Product::Diagnostics => {}
        #[cfg(feature = "cli")]
        Product::Costs => {
            for analysis::Model { function, decisions } in &models {
                for (id, lambda) in function.scopes.lambdas.iter_enumerated() {
                    let position = file.lines.position(file.text, lambda.syntax.node.start());
                    result.costs.push((position, decisions.cost(file, function, id)));
                }
            }
        }
        Product::Output | Product::Expansion => {
            let placement = match (job.product, job.options.layout) {
                (Product::Expansion, _) => Placement::Readable,
                (_, Layout::Joined) => Placement::Joined,
                (_, Layout::Paged) => Placement::Paged,
            };
            let delegates: Vec<_> = parsed.iter().flat_map(analysis::owning_delegates).collect();
            let edits = lower::lower(job.path, file, &models, &conclusion.event_calls, &delegates, placement);
            let (mut output, mut map) = writer::write(source.bytes(), file.text, file.lines, &edits, placement);
            if placement == Placement::Readable {
                (output, map) = tidy::tidy(source.bytes(), file.script, output, map);
                result.subjects = edits.subjects;
            }
            (result.output, result.map) = (Some(source.encoding.encode(output).into()), map);
        }
    }
    Ok(result)
}
