//! Completing a whole lambda, with what its statement still lacks.

use std::ops::Range;

use super::item::{Completion, CompletionKind};
use crate::analysis::{Analysis, Context, Decisions, Position, Types, Use};
use crate::diagnostic::TextEdit;
use crate::ide::document::Document;
use crate::symbols::Project;
use crate::syntax::Kind;
use crate::text::Span;

const MOST_MISSING_ARGUMENTS: usize = 3;
const EMPTY_LAMBDA: &str = "[]{}";

/// What the place wants.
struct Wanted {
    parameter_list: String,
    delegate: Option<String>,
    /// The names of the arguments that must follow.
    later_arguments: Vec<String>,
    /// Whether the statement parses with the closers that were tried.
    is_whole: bool,
}

impl Document {
    /// Tries an empty lambda in the place, and sees which delegate it would have to match.
    pub(super) fn whole_lambda(&self, project: &Project, replaced: Span) -> Option<Completion> {
        let rest_of_line = self.code()[replaced.end..].lines().next().unwrap_or_default();
        let with_rest = Span::new(replaced.start, replaced.end + rest_of_line.trim_end().len());
        // What to replace, and what to close the statement with.
        let attempts: &[(Span, &str)] = match rest_of_line.trim() {
            "" => &[(replaced, ");"), (replaced, ";")],
            ")" => &[(with_rest, ");"), (replaced, "")],
            rest if rest.starts_with([')', ',', ';']) => &[(replaced, "")],
            _ => &[],
        };
        let mut best: Option<(Wanted, Span, &str)> = None;
        // The call may yet lack the arguments that follow.
        'trials: for filler in (0..=MOST_MISSING_ARGUMENTS).map(|count| ", 0".repeat(count)) {
            for &(span, closers) in attempts {
                let trial = self.with_text(span, &format!("{EMPTY_LAMBDA}{filler}{closers}"));
                match trial.in_function(project, span.start, |cx, analysis| wanted_at(&cx, analysis, span.start)) {
                    Some(wanted) if wanted.is_whole => {
                        best = Some((wanted, span, closers));
                        break 'trials;
                    }
                    Some(wanted) if best.is_none() => best = Some((wanted, replaced, "")),
                    _ => {}
                }
            }
        }
        let (Wanted { parameter_list, delegate, later_arguments, .. }, replaced, closers) = best?;

        let is_last_argument = !rest_of_line.trim().starts_with(',');
        let later: String =
            later_arguments.iter().filter(|_| is_last_argument).map(|name| format!(", {name}")).collect();
        let (indentation, line_end) = (self.script.lines.indentation(self.code(), replaced.start), self.line_end());
        let opening = format!("[]{parameter_list} {{{line_end}{indentation}{}", self.indentation_step());
        Some(Completion {
            label: format!("[]{parameter_list} {{}}"),
            kind: CompletionKind::Lambda,
            detail: delegate,
            cursor: opening.len(),
            edit: TextEdit {
                range: Range::from(replaced),
                text: format!("{opening}{line_end}{indentation}}}{later}{closers}"),
            },
            other_edits: Vec::new(),
            is_preferred: false,
        })
    }

    /// The indentation of the first line of code that has any.
    fn indentation_step(&self) -> &str {
        let lines = self.code().lines().map(|line| line.split_at(line.len() - line.trim_start().len()));
        lines
            .filter(|(_, code)| code.starts_with(char::is_alphabetic))
            .map(|(indentation, _)| indentation)
            .find(|step| !step.is_empty())
            .unwrap_or("\t")
    }
}

fn wanted_at<'t>(cx: &Context<'_, 't>, analysis: &Analysis<'t>, offset: usize) -> Option<Wanted> {
    let (id, at) = analysis.function.uses.iter_enumerated().find(|(_, at)| at.value.start() == offset)?;
    let signature = match (&at.delegate, &at.algorithm) {
        (Some(delegate), _) => cx.file.symbols.signature(delegate),
        (_, Some(algorithm)) => Some(algorithm.signature.map(Clone::clone)),
        _ => None,
    };
    let is_binder = matches!(&analysis.decisions, Decisions::Unreal(unreal) if unreal.sites[id].binder.is_some());
    let takes_entry = at.algorithm.as_ref().is_some_and(|algorithm| cx.rules().is_iterator(&algorithm.element));
    let parameter_list = match signature.map(|signature| signature.map(|ty| cx.spell(ty))) {
        _ if takes_entry => "(auto Pair)".to_owned(),
        Some(mut signature) => {
            for (index, parameter) in signature.parameters.iter_mut().enumerate() {
                if parameter.name.is_empty() {
                    parameter.name = format!("arg{index}");
                }
            }
            signature.parameter_list()
        }
        None if is_binder => "()".to_owned(),
        None => return None,
    };
    let statement = at.value.ancestors().take_while(|node| !node.is(Kind::Block)).last()?;
    let is_on_line = !statement.text()[offset - statement.start()..].contains('\n');
    Some(Wanted {
        parameter_list,
        delegate: at.delegate.as_ref().map(|delegate| delegate.symbol.name.clone()),
        later_arguments: later_arguments(cx, at).filter(|_| !is_binder).unwrap_or_default(),
        is_whole: is_on_line && !statement.has_error(),
    })
}

/// The names of the parameters after the callback that have no default.
fn later_arguments<'t>(cx: &Context<'_, 't>, at: &Use<'t>) -> Option<Vec<String>> {
    let Position::Argument(argument) = at.position else { return None };
    let types = Types::new(*cx);
    let call = types.resolve_call(argument.call);
    let overload = call.overloads().find(|overload| types.callees.takes_callback(overload))?;
    let ends_callback = |&index: &usize| {
        types.callees.delegate_parameter(overload, index).is_some()
            || (index > 0 && types.callees.starts_pair(overload, index - 1))
    };
    let last = (0..overload.parameters().len()).find(ends_callback)?;
    let required = overload.parameters()[last + 1..].iter().filter(|parameter| !parameter.has_default);
    Some(required.map(|parameter| parameter.name.clone()).collect())
}
