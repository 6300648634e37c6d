//! What is being completed, and the variables and specifiers that could be.

use super::document::Document;
use crate::analysis::Word;
use crate::analysis::captures::fixes;
use crate::analysis::scopes::VariableId;
use crate::analysis::{Context, Types};
use crate::diagnostic::TextEdit;
use crate::symbols::Project;
use crate::syntax::{Kind, Node, Specifier};
use crate::text::Span;

/// Something that could be typed next.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completion {
    /// What to show in the list.
    pub label: String,
    /// What it is.
    pub kind: CompletionKind,
    /// A variable's type, a member's declaration, or the delegate that a lambda is for.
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
    /// A member variable or a property.
    Field,
    /// A method.
    Method,
    /// `once` or its like.
    Specifier,
}

struct Cursor {
    /// The token before the word.
    before: String,
    /// The offset of the `[` of the capture list that it is in, and the other words there.
    capture_list: Option<(usize, Vec<String>)>,
}

impl Document {
    /// The locals that a capture list could take, the variables that a body could use, their members, the methods and
    /// specifiers that lambdas add, or a whole lambda where a callback is wanted. They are not filtered by what has been typed.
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
        let Some(Cursor { before, capture_list }) = self.cursor_at(word) else { return Vec::new() };
        let may_precede_specifier = match before.as_str() {
            "::" => return Vec::new(),
            "." => return self.member_completions(project, word),
            ")" | "]" => true,
            other => Specifier::ALL.map(Specifier::word).contains(&other),
        };
        if may_precede_specifier && let Some(specifiers) = self.specifiers(project, word) {
            return specifiers;
        }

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
                if is_bare {
                    completions.extend(self.whole_lambda(project, brackets));
                }
            }
            None => {
                if starts_value(&before) && word.is_empty() {
                    completions.extend(self.whole_lambda(project, word));
                }
                completions.extend(self.variables(project, word.start, word, true));
            }
        }
        completions
    }

    /// What comes before the word that is being typed. There is nothing to complete in text.
    fn cursor_at(&self, word: Span) -> Option<Cursor> {
        let offset = word.end;
        let parsed = self.script.parse(self.script.outline.touching(Span::empty(offset)).next()?).ok()?;
        let node = parsed.tree.node_at(offset.checked_sub(1)?);
        let quoted = node.and_ancestors().find(|node| node.kind().is_quoted() || node.is(Kind::Interpolation));
        let is_in_text = quoted.is_some_and(|node| node.kind().is_quoted() && offset < node.end());
        let is_in_comment = node.kind().is_extra() && (offset < node.end() || !node.text().ends_with("*/"));
        let is_code = |node: &Node<'_>| node.is_leaf() && !node.span().is_empty() && !node.kind().is_extra();
        let before = parsed.tree.nodes_in(Span::new(0, word.start)).rfind(is_code)?;
        if is_in_text || is_in_comment {
            return None;
        }
        let capture_list = open_capture_list(before).map(|bracket| (bracket.start(), listed_after(bracket, word)));
        Some(Cursor { before: before.text().to_owned(), capture_list })
    }

    /// Those that the lambda lacks, if one could stand in place of `word`.
    fn specifiers(&self, project: &Project, word: Span) -> Option<Vec<Completion>> {
        let rest = self.code()[word.end..].trim_start();
        let has_body = rest.starts_with('{') || rest.starts_with("->") || Specifier::is_at_start_of(rest.as_bytes());
        self.try_endings(project, word, if has_body { " once " } else { " once {}" }, |cx, _| {
            let tried = cx
                .place
                .function
                .tree()
                .node_at(word.start + 1)
                .and_ancestors()
                .find(|node| node.is(Kind::LambdaSpecifier))?;
            let others: Vec<_> = tried.parent()?.children().filter(|&node| node != tried).map(Node::text).collect();
            let lacking = cx.rules().specifiers().into_iter().filter(|word| !others.contains(&word.name));
            let complete = |Word { name, meaning, .. }| Completion {
                label: name.to_owned(),
                kind: CompletionKind::Specifier,
                detail: Some(meaning.to_owned()),
                edit: TextEdit::replace(word, name),
                cursor: name.len(),
                other_edits: Vec::new(),
            };
            Some(lacking.map(complete).collect())
        })
    }

    /// The variables in sight at `at`, innermost first.
    fn variables(&self, project: &Project, at: usize, word: Span, only_in_lambdas: bool) -> Vec<Completion> {
        let complete = |cx: &Context<'_, '_>, types: &Types<'_, '_>, id: VariableId| {
            let variable = &cx.scopes.variables[id];
            let around = cx
                .scopes
                .lambdas
                .iter_enumerated()
                .filter(|&(lambda, scope)| Some(lambda) > variable.frame && scope.syntax.body.span().contains(at));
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
        let variables = self.in_function(project, at, |cx, analysis| {
            let is_in_lambda = cx.scopes.lambdas.iter().any(|lambda| lambda.syntax.body.span().contains(at));
            if only_in_lambdas && !is_in_lambda {
                return None;
            }
            let types = analysis.function.types(cx.file);
            let is_ready = |&id: &VariableId| {
                !cx.scopes.variables[id].declaration.span().contains(at) && !cx.scopes.variables[id].name.is_empty()
            };
            let in_sight = cx.scopes.in_sight_at_cursor.iter().copied().filter(is_ready);
            Some(in_sight.map(|id| complete(&cx, &types, id)).collect())
        });
        variables.unwrap_or_default()
    }

    pub(super) fn line_end(&self) -> &'static str {
        if self.script.lines.line_end(self.code(), 0) == "\r\n" { "\r\n" } else { "\n" }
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

fn starts_value(before: &str) -> bool {
    matches!(before, "(" | "," | "=" | "return")
}

/// The `[` of the capture list that a token is in. It goes by tokens, as a half-typed list has no node.
fn open_capture_list(token: Node<'_>) -> Option<Node<'_>> {
    let mut depth = 0;
    let earlier = std::iter::successors(Some(token), |token| token.previous_token());
    let bracket = earlier.take_while(|token| !matches!(token.text(), ";" | "{" | "}")).find(|token| {
        depth += i32::from(token.text() == "]") - i32::from(token.text() == "[");
        depth < 0
    })?;
    let is_capture_list = bracket.parent_if(Kind::CaptureList).is_some()
        || bracket.previous_token().is_some_and(|before| starts_value(before.text()));
    if is_capture_list { Some(bracket) } else { None }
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
