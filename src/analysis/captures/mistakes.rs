//! Copies that are almost surely not what was meant.
//!
//! ```angelscript
//! Timer = System::SetTimer([Timer] { Stop(Timer); }, 1.0, true);    // Copied before it is assigned.
//! auto Add = [Sum](int Value) { Sum += Value; };                    // The change to the copy is lost.
//! ```

use super::capture::{Capture, CaptureType};
use super::errors::too_early;
use super::options::{can_be_shared, is_reference_variable};
use super::{fixes, setters};
use crate::analysis::context::Context;
use crate::analysis::escape::Escape;
use crate::analysis::scopes::{CaptureOrigin, LambdaId, VariableId};
use crate::analysis::typing::{Change, Types};
use crate::diagnostic::{Code, Diagnostic, Fix};
use crate::syntax::ast::{Assignment, Call, Declarator, Unary, View, text_of};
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
        if self.can_only_be_unset(target) {
            let mut error = too_early(self.cx.scopes, self.id);
            if !can_be_shared(self.types, self.id, self.escape) {
                error.fix = None;
            }
            return Some(error);
        }
        let message = format!("`{}` is copied before this statement assigns it", variable.name);
        let warning =
            self.warning(Code::CopiedBeforeAssignment, variable.declaration, message, "if you want the old value");
        Some(warning.with_related(target.span(), "assigned here"))
    }

    /// Whether nothing can have given the original a value by the time that it is copied. `target` is the name that the
    /// lambda's statement assigns.
    fn can_only_be_unset(&self, target: Node<'t>) -> bool {
        let scopes = self.cx.scopes;
        let &[source] = scopes.variables[self.id].sources() else { return false };
        let Some(declarator) = Declarator::of(scopes.variables[source].declaration) else { return false };
        let has_value = declarator.argument_list().is_some()
            || declarator.value().is_some_and(|value| !value.is(Kind::NullLiteral));
        let is_replaced = target.ancestors().find_map(Assignment::of).is_some_and(|it| text_of(it.operator()) == "=");
        let is_repeated = target.ancestors().any(|node| node.kind().is_loop() && !node.contains(declarator.node));
        if has_value || !is_replaced || is_repeated || declarator.is_counter() {
            return false;
        }
        let aliases = scopes.with_references(source);
        let names = aliases.iter().flat_map(|&alias| &scopes.variables[alias].uses);
        let lambda = scopes.lambdas[self.lambda].syntax.node;
        let mut earlier = names.filter(|&&name| name != target && name.start() < lambda.end());
        earlier.all(|&name| self.types.change_at(name).0 == Change::No)
    }

    fn lost_change(&self) -> Option<Diagnostic> {
        let scopes = self.cx.scopes;
        let family = scopes.with_references(self.id);
        let names: Vec<_> = family.iter().flat_map(|&id| &scopes.variables[id].uses).copied().collect();
        // Each name that is changed, with the expression that changes it.
        let mut changes = Vec::new();
        for &name in &names {
            if let Some(by) = self.types.certain_change_at(name).or_else(|| setters::call_on(self.types, name)) {
                changes.push((name, by));
            }
        }
        let first = changes.iter().map(|&(name, _)| name).min_by_key(|name| name.start())?;

        let variable = &scopes.variables[self.id];
        let name = variable.name;
        let is_of_reference = variable
            .sources()
            .iter()
            .any(|&source| is_reference_variable(self.cx, self.types, source) && !self.types.is_read_only(source));
        let is_copied_again =
            family.iter().flat_map(|&id| &scopes.variables[id].captured_as).any(|id| !family.contains(id));
        let message = if matches!(variable.capture, Some(CaptureOrigin::Outside)) {
            format!("the lambda changes its own copy of `{name}`, not `{name}` itself")
        } else if is_of_reference {
            format!("the lambda changes a copy, not the variable that `{name}` refers to")
        } else if !is_copied_again && !names.iter().any(|&name| self.reads_changed_value(name, first, &changes)) {
            format!("the lambda changes its own copy of `{name}`, and nothing reads that copy afterwards")
        } else {
            let read = self.read_of_original_after_call()?;
            let message =
                format!("the lambda changes its own copy of `{name}`, but the function then reads the original");
            let warning = self.warning(Code::LostChange, first, message, "if you want to change only the copy");
            return Some(warning.with_related(read.span(), "the original is read here, without the change"));
        };
        Some(self.warning(Code::LostChange, first, message, "if you want to change only the copy"))
    }

    /// The first use of the original after the lambda has been called, if that use reads it.
    fn read_of_original_after_call(&self) -> Option<Node<'t>> {
        let scopes = self.cx.scopes;
        let &[source] = scopes.variables[self.id].sources() else { return None };
        // Copying a const is the way to get a value that can be changed.
        if self.escape != Escape::Never || self.types.is_read_only(source) {
            return None;
        }
        let lambda = &scopes.lambdas[self.lambda];
        let first_call = match lambda.holder {
            Some(holder) => *scopes.variables[holder].uses.first()?,
            None => lambda.syntax.node,
        };
        let call = first_call.ancestors().find(|node| node.is(Kind::CallExpression))?;
        let original = &scopes.variables[source];
        let next = *original.uses.iter().find(|name| name.start() >= call.end())?;
        let is_assigned_from_call =
            original.uses.iter().any(|&name| self.types.certain_change_at(name).is_some_and(|by| by.contains(call)));
        (!is_assigned_from_call && self.types.change_at(next).0 < Change::Likely).then_some(next)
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
        let is_const = variable.sources().iter().any(|&source| self.types.is_read_only(source));
        let (advice, fix) = match (&variable.capture, variable.entry()) {
            (Some(CaptureOrigin::Outside), Some(entry)) => {
                let fix = Fix::suggestion(format!("Use `{name}` itself"), [fixes::removal(entry.node)]);
                (format!("remove the capture to use `{name}` itself"), Some(fix))
            }
            _ if is_const || !can_be_shared(self.types, self.id, self.escape) => {
                ("store the value in a member".to_owned(), None)
            }
            _ => (format!("capture `&{name}`"), fixes::to_reference(scopes, self.id)),
        };
        let help = format!("{advice}, or write `mutable` after the parameters {case_for_copy}");
        Diagnostic::new(code, at.span(), message, help).with_fix(fix)
    }
}
