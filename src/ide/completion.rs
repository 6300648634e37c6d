//! Completion in a capture list, in a body, and of a whole lambda.

use std::ops::Range;

use super::Document;
use crate::analysis::captures::fixes;
use crate::analysis::scopes::VariableId;
use crate::analysis::symbols::{Project, Signature};
use crate::analysis::{Context, Types};
use crate::diagnostic::TextEdit;
use crate::syntax::{Kind, Node};
use crate::text::Span;

/// Something that could be typed next.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completion {
    /// What to show in the list.
    pub label: String,
    /// What it is.
    pub kind: CompletionKind,
    /// A variable's type, or the delegate that a lambda is for.
    pub detail: Option<String>,
    /// What choosing it does at the cursor.
    pub edit: TextEdit,
    /// Where in the edit's text the cursor then belongs.
    pub cursor: usize,
    /// Other edits that it needs: adding a local to capture lists.
    pub other_edits: Vec<TextEdit>,
}

/// What a [`Completion`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CompletionKind {
    /// A local, a parameter or a capture.
    Variable,
    /// A whole lambda.
    Lambda,
}

impl Document {
    /// The locals that a capture list could take, the variables that a body could use, or a whole lambda where a
    /// delegate that script declares is wanted. They are not filtered by what has been typed.
    ///
    /// ```
    /// let text = "event void FOnHit(int Damage);\nvoid Watch(FOnHit& OnHit) { OnHit.AddLambda() }";
    /// let document = asl::ide::Document::new("Watch.as", text, asl::Options::default());
    /// let completions = document.completions(text.rfind(')').unwrap(), &asl::Project::default());
    /// assert_eq!(completions[0].label, "[](int Damage) {}");
    /// ```
    pub fn completions(&self, offset: usize, project: &Project) -> Vec<Completion> {
        let offset = self.clamp(offset..offset).start;
        let word = Span::new(
            self.code()[..offset].trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '_').len(),
            offset,
        );
        let surroundings = self.with_tree(project, word, |_, tree| {
            let before =
                tree.nodes_in(Span::new(0, word.start)).rfind(|node| node.is_leaf() && !node.span().is_empty());
            let node = tree.node_at(offset.checked_sub(1)?);
            let is_in_text = node
                .and_ancestors()
                .find(|node| node.kind().is_quoted() || node.is(Kind::Interpolation))
                .is_some_and(|node| node.kind().is_quoted() && offset < node.end());
            let is_in_comment = node.kind().is_extra() && (offset < node.end() || !node.text().ends_with("*/"));
            let before = if before?.kind().is_extra() { before?.previous_token()? } else { before? };
            (!is_in_text && !is_in_comment && !matches!(before.text(), "." | "::")).then(|| {
                (
                    starts_value(before),
                    open_capture_list(before).map(|bracket| (bracket.start(), listed_after(bracket, word))),
                )
            })
        });
        let Some((is_value_wanted, capture_list)) = surroundings else { return Vec::new() };

        let mut completions = Vec::new();
        match capture_list {
            Some((bracket, listed)) => {
                completions.extend(
                    self.variables(project, bracket, word, false)
                        .into_iter()
                        .filter(|variable| !listed.contains(&variable.label)),
                );
                // An editor may have closed the bracket already.
                let brackets = Span::new(bracket, offset + usize::from(self.code()[offset..].starts_with(']')));
                let is_bare =
                    offset == bracket + 1 && !self.code()[brackets.end..].trim_start().starts_with(['(', '{']);
                completions.extend(is_bare.then(|| self.whole_lambda(project, brackets)).flatten());
            }
            None => {
                completions
                    .extend((is_value_wanted && word.is_empty()).then(|| self.whole_lambda(project, word)).flatten());
                completions.extend(self.variables(project, word.start, word, true));
            }
        }
        completions
    }

    /// The variables in sight at `at`, innermost first.
    fn variables(&self, project: &Project, at: usize, word: Span, only_in_lambdas: bool) -> Vec<Completion> {
        let complete =
            |cx: &Context<'_, '_>, types: &Types<'_, '_>, id: VariableId| {
                let variable = &cx.scopes.variables[id];
                let around =
                    cx.scopes.lambdas.iter().enumerate().filter(|&(lambda, scope)| {
                        Some(lambda) > variable.frame && scope.syntax.body.span().contains(at)
                    });
                let lacking = around.map(|(_, scope)| scope.syntax).filter(|syntax| syntax.default_capture().is_none());
                Completion {
                    label: variable.name.to_owned(),
                    kind: CompletionKind::Variable,
                    detail: types.of_variable(id).map(|ty| cx.spell(&ty).to_string()),
                    edit: TextEdit::replace(word, variable.name),
                    cursor: variable.name.len(),
                    other_edits: lacking.map(|syntax| fixes::addition(syntax.capture_list, variable.name)).collect(),
                }
            };
        let variables = self.in_function(project, at, |cx, function| {
            let is_in_lambda = function.scopes.lambdas.iter().any(|lambda| lambda.syntax.body.span().contains(at));
            let types = Types::new(cx, None);
            let is_ready = |&id: &VariableId| {
                !cx.scopes.variables[id].declaration.span().contains(at) && !cx.scopes.variables[id].name.is_empty()
            };
            let in_sight = cx.scopes.in_sight_at_cursor.iter().copied().filter(is_ready);
            (is_in_lambda || !only_in_lambdas).then(|| in_sight.map(|id| complete(&cx, &types, id)).collect())
        });
        variables.unwrap_or_default()
    }

    /// Tries an empty lambda in the place, and sees which delegate it would have to match.
    fn whole_lambda(&self, project: &Project, replaced: Span) -> Option<Completion> {
        let (before, after) = (&self.code()[..replaced.start], &self.code()[replaced.end..]);
        let rest_of_line = after.lines().next().unwrap_or_default().trim();
        let attempts: &[(&str, bool)] = match rest_of_line.chars().next() {
            None => &[(");", false), (";", false)],
            Some(')' | ',' | ';') if rest_of_line.contains(';') => &[("", false)],
            Some(')') => &[(");", true), ("", false)],
            _ => &[],
        };
        let (signature, delegate) = attempts.iter().find_map(|&(closers, skips_one)| {
            let after = if skips_one { after.trim_start().get(1..)? } else { after };
            let trial = Document::new(&self.path, format!("{before}[]{{}}{closers}{after}"), self.options.clone());
            trial.in_function(project, replaced.start, |cx, function| {
                let site = function.sites.iter().find(|site| site.value.start() == replaced.start)?;
                let Some(delegate) = &site.delegate else {
                    return site.binder.as_ref().map(|_| ("()".to_owned(), None));
                };
                let mut signature: Signature = cx.file.symbols.signature(delegate)?;
                for (index, parameter) in signature.parameters.iter_mut().enumerate() {
                    parameter.ty = cx.spell(&parameter.ty);
                    parameter.name =
                        if parameter.name.is_empty() { format!("arg{index}") } else { parameter.name.clone() };
                }
                Some((signature.parameter_list(), Some(delegate.name.clone())))
            })
        })?;
        let (indentation, line_end) = (self.lines.indentation(self.code(), replaced.start), self.line_end());
        let opening = format!("[]{signature} {{{line_end}{indentation}{}", self.indentation_step());
        Some(Completion {
            label: format!("[]{signature} {{}}"),
            kind: CompletionKind::Lambda,
            detail: delegate,
            cursor: opening.len(),
            edit: TextEdit { range: Range::from(replaced), text: format!("{opening}{line_end}{indentation}}}") },
            other_edits: Vec::new(),
        })
    }

    pub(super) fn line_end(&self) -> &'static str {
        if self.lines.line_end(self.code(), 0) == "\r\n" { "\r\n" } else { "\n" }
    }

    /// The indentation of the first line of code that has any.
    pub(super) fn indentation_step(&self) -> &str {
        let lines = self.code().lines().map(|line| line.split_at(line.len() - line.trim_start().len()));
        lines
            .filter(|(_, code)| code.starts_with(char::is_alphabetic))
            .map(|(indentation, _)| indentation)
            .find(|step| !step.is_empty())
            .unwrap_or("\t")
    }
}

fn starts_value(before: Node<'_>) -> bool {
    matches!(before.text(), "(" | "," | "=" | "return")
}

/// The `[` of the capture list that a token is in. It goes by tokens, as a half-typed list has no node.
fn open_capture_list(token: Node<'_>) -> Option<Node<'_>> {
    let mut depth = 0;
    let earlier = std::iter::successors(Some(token), |token| token.previous_token());
    let bracket = earlier.take_while(|token| !matches!(token.text(), ";" | "{" | "}")).find(|token| {
        depth += i32::from(token.text() == "]") - i32::from(token.text() == "[");
        depth < 0
    })?;
    (bracket.parent_if(Kind::CaptureList).is_some() || bracket.previous_token().is_some_and(starts_value))
        .then_some(bracket)
}

/// The words in a capture list, other than the one being typed.
fn listed_after(bracket: Node<'_>, word: Span) -> Vec<String> {
    let text = bracket.tree().text();
    let is_on_line =
        |token: &Node<'_>| token.end() <= word.start || !text[word.start..token.start().max(word.start)].contains('\n');
    let tokens = std::iter::successors(bracket.next_token(), |token| token.next_token());
    let inside = tokens.take_while(|token| !matches!(token.text(), "]" | ";" | "{" | "}") && is_on_line(token));
    inside.filter(|token| token.start() != word.start).map(|token| token.text().to_owned()).collect()
}
