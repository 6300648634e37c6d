//! Copies that are almost surely not what was meant.

use super::checker::{Capture, CaptureType};
use super::fixes;
use super::sharing::is_reference_variable;
use crate::analysis::context::Context;
use crate::analysis::escape::Escape;
use crate::analysis::scopes::{CaptureOrigin, LambdaId, VariableId};
use crate::analysis::typing::{Change, Types};
use crate::diagnostic::{Code, Diagnostic, Fix};
use crate::syntax::ast::{Assignment, Call, Declarator, Unary, View};
use crate::syntax::{Field, Kind, Node};

pub(crate) fn check<'t>(
    cx: &Context<'_, 't>,
    types: &Types<'_, 't>,
    lambda: LambdaId,
    escape: Escape,
    capture: &Capture,
) -> Option<Diagnostic> {
    let variable = &cx.scopes.variables[capture.variable];
    let is_lambda = matches!(capture.ty, CaptureType::Callable(_));
    if variable.is_reference()
        || variable.has_initializer()
        || is_lambda
        || cx.scopes.lambdas[lambda].syntax.is_mutable()
    {
        return None;
    }
    let copy = Copy { cx, types, lambda, escape, id: capture.variable };
    copy.before_assignment().or_else(|| copy.lost_change())
}

struct Copy<'k, 'c, 't> {
    cx: &'k Context<'c, 't>,
    types: &'k Types<'c, 't>,
    lambda: LambdaId,
    escape: Escape,
    id: VariableId,
}

impl<'t> Copy<'_, '_, 't> {
    /// `Timer = SetTimer([Timer] { ... })`
    fn before_assignment(&self) -> Option<Diagnostic> {
        let variable = &self.cx.scopes.variables[self.id];
        let around = self.cx.scopes.lambdas[self.lambda].syntax.node.ancestors();
        let assignments = around.take_while(|node| !node.is(Kind::Block)).filter_map(Assignment::of);
        let mut targets = assignments
            .filter_map(Assignment::left)
            .map(|left| Unary::of(left).and_then(Unary::operand).unwrap_or(left));
        let target = targets.find(|target| target.text() == variable.name)?;
        if self.escape == Escape::Never || !variable.is_used() {
            return None;
        }
        let message = format!("`{}` is copied before this statement assigns it", variable.name);
        let warning =
            self.warning(Code::CopiedBeforeAssignment, variable.declaration, message, "if the old value is meant");
        Some(warning.with_related(target.span(), "assigned here"))
    }

    fn lost_change(&self) -> Option<Diagnostic> {
        let scopes = self.cx.scopes;
        if self.types.change_of(self.id) != Change::Yes {
            return None;
        }
        let variable = &scopes.variables[self.id];
        let family = scopes.with_references(self.id);
        let names: Vec<_> = family.iter().flat_map(|&id| &scopes.variables[id].uses).copied().collect();
        let changes = names.iter().map(|&name| (name, self.types.change_at(name)));
        let changes: Vec<_> =
            changes.filter(|(_, (change, _))| *change == Change::Yes).map(|(name, (_, by))| (name, by)).collect();
        let (name, first) = (variable.name, changes.iter().map(|&(name, _)| name).min_by_key(|name| name.start())?);

        let is_of_reference = variable
            .sources()
            .iter()
            .any(|&source| is_reference_variable(self.cx, self.types, source) && !self.types.is_read_only(source));
        let is_copied_again =
            family.iter().flat_map(|&id| &scopes.variables[id].captured_as).any(|id| !family.contains(id));
        let message = match variable.capture {
            Some(CaptureOrigin::Outside) => {
                format!("this changes the lambda's copy of `{name}`, and not `{name}` itself")
            }
            _ if is_of_reference => format!("this changes a copy, and not what `{name}` refers to"),
            _ if is_copied_again || names.iter().any(|&name| self.reads_changed_value(name, first, &changes)) => {
                return None;
            }
            _ => format!("this changes the lambda's copy of `{name}`, which nothing reads afterwards"),
        };
        Some(self.warning(Code::LostChange, first, message, "if the copy is meant"))
    }

    /// A statement that only changes the variable does not count, whatever it reads to do that.
    fn reads_changed_value(&self, name: Node<'t>, first_change: Node<'t>, changes: &[(Node<'t>, Node<'t>)]) -> bool {
        let is_statement =
            |by: Node<'_>| by.parent_if(Kind::ExpressionStatement).is_some() || by.role() == Field::Update;
        // What a call is given, it may show.
        let is_passed_on =
            |by: Node<'t>| name.ancestors().take_while(|&node| node != by).any(|node| node.is(Kind::ArgumentList));
        if changes.iter().any(|&(_, by)| is_statement(by) && by.contains(name) && !is_passed_on(by)) {
            return false;
        }
        let syntax = self.cx.scopes.lambdas[self.lambda].syntax;
        let runs_once = syntax.is_once() || Call::of_callee(syntax.node.with_parentheses()).is_some();
        let mut inside = name.ancestors().take_while(|&node| node != syntax.node);
        let may_repeat = inside.any(|node| node.kind().is_loop() || node.is(Kind::LambdaExpression));
        !runs_once || may_repeat || name.start() >= first_change.start()
    }

    /// It offers the variable itself, where that can be had.
    fn warning(&self, code: Code, at: Node<'_>, message: String, case_for_copy: &str) -> Diagnostic {
        let scopes = self.cx.scopes;
        let variable = &scopes.variables[self.id];
        let name = variable.name;
        let cannot_be_shared = |&source: &VariableId| {
            let is_counter = Declarator::of(scopes.variables[source].declaration).is_some_and(Declarator::is_counter);
            let is_short_lived = is_counter || is_reference_variable(self.cx, self.types, source);
            let cannot_pass =
                !self.cx.file.language.has_references && is_reference_variable(self.cx, self.types, source);
            self.types.is_read_only(source) || cannot_pass || (self.escape != Escape::Never && is_short_lived)
        };
        let (advice, fix) = match (&variable.capture, variable.entry()) {
            (Some(CaptureOrigin::Outside), Some(entry)) => {
                let fix = Fix::suggestion(format!("Use `{name}` itself"), [fixes::removal(entry.node)]);
                (format!("remove the capture to use `{name}` itself"), Some(fix))
            }
            _ if variable.sources().iter().any(cannot_be_shared) => ("keep the value in a member".to_owned(), None),
            _ => (format!("capture `&{name}`"), fixes::to_reference(scopes, self.id)),
        };
        let help = format!("{advice}, or write `mutable` after the parameters {case_for_copy}");
        Diagnostic::new(code, at.span(), message, help).with_fix(fix)
    }
}
