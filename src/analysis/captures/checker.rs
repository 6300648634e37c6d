//! Checking one lambda's captures.

use rustc_hash::FxHashSet;

use super::capture::{Capture, CaptureMode, CaptureType};
use super::errors::{self, duplicate, too_early};
use super::options::{can_be_copied, can_be_shared};
use super::{fixes, map_entries, uncaptured};
use crate::analysis::context::Context;
use crate::analysis::escape::Escape;
use crate::analysis::scopes::{CaptureOrigin, LambdaId, Variable, VariableId};
use crate::analysis::typing::Types;
use crate::diagnostic::{Code, Diagnostic, Fix};
use crate::symbols::WrittenType;
use crate::syntax::Kind;
use crate::syntax::ast::{Entry, text_of};

pub(crate) struct Checker<'k, 'c, 't> {
    pub cx: Context<'c, 't>,
    pub types: &'k Types<'c, 't>,
    pub diagnostics: &'k mut Vec<Diagnostic>,
}

impl<'c, 't> Checker<'_, 'c, 't> {
    pub(super) fn variable(&self, id: VariableId) -> &'c Variable<'t> {
        &self.cx.scopes.variables[id]
    }

    /// Each capture gives a [`Capture`], or one error.
    pub fn check(&mut self, lambda: LambdaId, escape: Escape) -> Vec<Capture> {
        let scope = &self.cx.scopes.lambdas[lambda];
        self.check_list(lambda);
        let misspelt = self.check_spelling(lambda);
        let mut captures = Vec::new();
        let mut is_reported = FxHashSet::default();
        for &id in &scope.captures {
            let variable = self.variable(id);
            if misspelt.contains(&id) || is_reported.contains(variable.name) {
                continue;
            }
            match self.capture(lambda, id, escape) {
                Ok(capture) => captures.extend(capture),
                Err(error) => {
                    is_reported.insert(variable.name);
                    self.diagnostics.push(error);
                }
            }
        }
        captures
    }

    /// Checks the entries that name no variable.
    fn check_list(&mut self, lambda: LambdaId) {
        let syntax = self.cx.scopes.lambdas[lambda].syntax;
        let mut seen: Vec<Entry<'t>> = Vec::new();
        for entry in syntax.entries().filter(|entry| entry.name().is_none()) {
            match seen.iter().find(|first| first.node.is(Kind::This) == entry.node.is(Kind::This)) {
                Some(&first) if first.node.kind() == entry.node.kind() => {
                    self.diagnostics.push(duplicate(entry.node.text(), entry.node, first));
                }
                Some(&first) => self.diagnostics.push(errors::two_defaults(first, entry)),
                None => seen.push(entry),
            }
        }
    }

    /// `None` where the fault is another lambda's, and is reported there.
    fn capture(&mut self, lambda: LambdaId, id: VariableId, escape: Escape) -> Result<Option<Capture>, Diagnostic> {
        let variable = self.variable(id);
        self.check_initialized(lambda, id)?;
        if let Some(entry) = variable.entry() {
            self.check_reference(id, entry)?;
            self.check_entry(lambda, variable.name, entry)?;
        } else if self.cx.scopes.lambdas[lambda].syntax.default_capture().is_none()
            && !uncaptured::is_own_name(self.types, id)
        {
            return uncaptured::error(self.types, lambda, id, escape).map_or(Ok(None), Err);
        }
        let only_at = self.condition(lambda, id)?;
        let Some(ty) = self.capture_type(lambda, id)? else { return Ok(None) };
        if !variable.is_reference()
            && let Some(copied) = self.types.of_variable(id)
            && !can_be_copied(&self.cx, &copied)
        {
            return Err(errors::uncopyable(self.cx.scopes, id, &copied, can_be_shared(self.types, id, escape)));
        }
        if !variable.is_used() {
            self.diagnostics.push(errors::unused(&self.cx, self.types, lambda, id));
        }
        let may_have_effects = match variable.capture {
            Some(CaptureOrigin::Initializer(value)) => !matches!(
                value.kind(),
                Kind::NumberLiteral | Kind::BooleanLiteral | Kind::StringLiteral | Kind::NameLiteral
            ),
            Some(CaptureOrigin::Outside) => self.types.names.may_be_accessor(variable.name),
            _ => false,
        };
        let mode = if variable.is_reference() { CaptureMode::Alias } else { CaptureMode::Copy };
        Ok(Some(Capture { variable: id, ty, mode, only_at, constant: self.types.constant(id), may_have_effects }))
    }

    fn check_reference(&self, id: VariableId, entry: Entry<'t>) -> Result<(), Diagnostic> {
        let variable = self.variable(id);
        if entry.is_reference() && !variable.is_reference() {
            return Err(errors::reference_to_no_local(variable, entry));
        }
        let stated = self.cx.stated(entry.ty()).filter(|_| variable.is_reference());
        match stated.zip(variable.sources().first().and_then(|&source| self.types.of_variable(source))) {
            Some((stated, real)) if !self.cx.are_same(&stated, &real) => {
                Err(errors::reference_of_other_type(variable, entry, &real))
            }
            _ => Ok(()),
        }
    }

    fn check_entry(&self, lambda: LambdaId, name: &str, listed: Entry<'t>) -> Result<(), Diagnostic> {
        let entry = listed.node;
        let scope = &self.cx.scopes.lambdas[lambda];
        let mut others = scope.captures.iter().map(|&other| self.variable(other));
        if let Some(second) = others.find(|other| other.name == name && other.declaration.start() > entry.start()) {
            return Err(duplicate(name, second.declaration, listed));
        }
        if let Some(parameter) = scope.syntax.parameters().find(|parameter| text_of(parameter.name()) == name) {
            let error = Diagnostic::new(
                Code::DuplicateCapture,
                entry.span(),
                format!("`{name}` is both a capture and a parameter"),
                "rename the parameter, or remove the capture",
            );
            let fix = Fix::suggestion(format!("Remove the capture `{name}`"), [fixes::removal(entry)]);
            return Err(error.with_related(parameter.node.span(), "the parameter is declared here").with_fix(fix));
        }
        Ok(())
    }

    fn check_initialized(&self, lambda: LambdaId, id: VariableId) -> Result<(), Diagnostic> {
        let (variable, node) = (self.variable(id), self.cx.scopes.lambdas[lambda].syntax.node);
        if !variable.sources().iter().any(|&source| self.variable(source).is_initialized_with(node)) {
            return Ok(());
        }
        let is_once = self.cx.scopes.lambdas[lambda].syntax.is_once();
        match self.cx.scopes.callable(id) {
            Some(callable) if callable == lambda && is_once => {
                let message = format!("`{}` runs only once, so it cannot call itself", variable.name);
                Err(Diagnostic::new(Code::CapturedTooEarly, variable.declaration.span(), message, "remove `once`"))
            }
            Some(callable) if callable == lambda => Ok(()),
            None if variable.is_reference() => Ok(()),
            _ => Err(too_early(self.cx.scopes, id)),
        }
    }

    fn condition(&self, lambda: LambdaId, id: VariableId) -> Result<Option<usize>, Diagnostic> {
        let (variable, at) = (self.variable(id), self.cx.scopes.lambdas[lambda].syntax.node.start());
        let is_contested = variable.uses.iter().any(|&name| self.cx.scopes.meaning(name).len() > 1);
        // Where the local is compiled out, a listed name would be a member that is promised a copy and given none.
        let is_always_the_local = || {
            let mut mentions = self.cx.scopes.lambdas[lambda]
                .syntax
                .body
                .subtree()
                .filter(|node| node.is(Kind::Identifier) && node.text() == variable.name);
            variable.is_implicit_capture()
                || mentions.all(|mention| self.cx.file.conditions.cover(&variable.exists_at, mention.start()))
        };
        match variable.exists_at[..] {
            ref places if !is_contested && self.cx.file.conditions.cover(places, at) => Ok(None),
            [place] if !is_contested && self.cx.rules().can_capture_conditional_local() && is_always_the_local() => {
                Ok(Some(place))
            }
            _ => {
                let message = format!("which variable `{}` means here depends on `#if` conditions", variable.name);
                let help = "declare the variable once, outside the `#if`, or put the lambda under the same condition";
                Err(Diagnostic::new(Code::DirectiveInTheWay, variable.declaration.span(), message, help))
            }
        }
    }

    fn capture_type(&self, lambda: LambdaId, id: VariableId) -> Result<Option<CaptureType>, Diagnostic> {
        let variable = self.variable(id);
        let stated = variable.stated_type().map(WrittenType::of).filter(|stated| !stated.is_auto());
        let is_lambda_a_handle = self.cx.rules().is_lambda_a_handle();
        if let Some(callable) = self.cx.scopes.callable(id)
            && (stated.is_none() || !is_lambda_a_handle)
        {
            if stated.is_none() && self.cx.scopes.originals(id).len() == 1 {
                return Ok(Some(CaptureType::Callable(callable)));
            }
            let message = format!("`{}` holds a lambda, so it cannot be captured with a type", variable.name);
            let help = "capture the variable by name only, or declare it with a delegate type";
            return Err(Diagnostic::new(Code::UnsupportedUse, variable.declaration.span(), message, help));
        }
        let written = stated.or_else(|| self.cx.scopes.written_type(variable.sources()));
        // An iterator has a key and a value, and any other written type needs no look-up.
        if written.as_ref().is_none_or(|ty| ty.arguments.len() == 2)
            && !variable.sources().is_empty()
            && let Some(iterator) = self.types.of_variable(id).filter(|ty| self.cx.rules().is_iterator(ty))
        {
            return map_entries::capture_type(self.types, id, &iterator).map(Some);
        }
        // A declared type is used as it is written, so that no other file needs to be read.
        if let Some(ty) = written {
            return Ok(Some(CaptureType::Value(self.cx.copy_of_written(ty))));
        }
        if let Some(ty) = self.types.of_capture(id) {
            return Ok(Some(CaptureType::Value(self.cx.spell(&self.cx.copy_of(&ty)))));
        }
        let is_lambda = matches!(variable.capture, Some(CaptureOrigin::Initializer(value)) if self.cx.scopes.lambda_value(value).is_some());
        let is_reported = variable.sources().iter().any(|&source| self.variable(source).capture.is_some());
        if is_reported || (is_lambda && !is_lambda_a_handle) {
            return Ok(None);
        }
        Err(errors::unknown_type(&self.cx, self.types, lambda, id))
    }
}
