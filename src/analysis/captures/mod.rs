//! What each lambda copies, as what type, and what is wrong with its capture list.

mod copying;
pub(crate) mod fixes;
mod spelling;

use rustc_hash::FxHashSet;

use super::context::Context;
use super::scopes::{CaptureOrigin, LambdaId, Variable, VariableId};
use super::symbols::Type;
use super::typing::Types;
use crate::diagnostic::{Code, Diagnostic, Fix, TextEdit};
use crate::syntax::{Field, Kind, Node};
use crate::text::Span;

#[derive(Debug)]
pub(crate) struct Capture {
    pub variable: VariableId,
    pub ty: CaptureType,
    /// If the variable exists only under an `#if` that the lambda is outside, an offset inside that `#if`.
    pub only_at: Option<usize>,
    /// Whether a parameter of this name would hide, or be hidden by, something else.
    pub needs_fresh_name: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum CaptureType {
    /// Spelt for the function's namespace.
    Value(Type),
    Callable(LambdaId),
}

pub(super) struct Checker<'a, 't> {
    pub cx: Context<'a, 't>,
    pub types: &'a Types<'a, 't>,
    pub diagnostics: &'a mut Vec<Diagnostic>,
}

impl<'a, 't> Checker<'a, 't> {
    fn variable(&self, id: VariableId) -> &'a Variable<'t> {
        &self.cx.scopes.variables[id]
    }

    /// Each capture gives a [`Capture`], or one error.
    pub fn check(&mut self, lambda: LambdaId) -> Vec<Capture> {
        let scope = &self.cx.scopes.lambdas[lambda];
        let has_reference_default = self.check_list(lambda);
        let misspelt = self.check_spelling(lambda);
        let mut captures = Vec::new();
        let mut is_reported = FxHashSet::default();
        for &id in &scope.captures {
            let variable = self.variable(id);
            if misspelt.contains(&id)
                || (has_reference_default && variable.is_implicit_capture())
                || is_reported.contains(variable.name)
            {
                continue;
            }
            match self.capture(lambda, id) {
                Ok(None) => {}
                Ok(Some(capture)) => {
                    let warning = self.check_copy(lambda, &capture);
                    self.diagnostics.extend(warning);
                    captures.push(capture);
                }
                Err(error) => {
                    is_reported.insert(variable.name);
                    self.diagnostics.push(error);
                }
            }
        }
        captures
    }

    /// Checks the entries that name no variable, and returns whether one is `&`.
    fn check_list(&mut self, lambda: LambdaId) -> bool {
        let syntax = self.cx.scopes.lambdas[lambda].syntax;
        let mut seen: Vec<Node<'t>> = Vec::new();
        for entry in syntax.capture_list.parts().filter(|entry| entry.field(Field::Name).is_none()) {
            if entry.is(Kind::ReferenceCapture) {
                let edit = if syntax.default_capture().is_some() {
                    fixes::removal(entry)
                } else {
                    TextEdit::replace(entry.span(), "=")
                };
                self.diagnostics.push(by_reference(entry, edit));
            } else if let Some(first) = seen.iter().find(|first| first.kind() == entry.kind()) {
                self.diagnostics.push(duplicate(entry.text(), entry, *first));
            }
            if !seen.iter().any(|first| first.kind() == entry.kind()) {
                seen.push(entry);
            }
        }
        seen.iter().any(|entry| entry.is(Kind::ReferenceCapture))
    }

    /// `None` where the fault is another lambda's, and is reported there.
    fn capture(&mut self, lambda: LambdaId, id: VariableId) -> Result<Option<Capture>, Diagnostic> {
        let variable = self.variable(id);
        self.check_initialized(lambda, id)?;
        if variable.is_implicit_capture() {
            if self.cx.scopes.lambdas[lambda].syntax.default_capture().is_none() {
                return self.uncaptured(lambda, id).map_or(Ok(None), Err);
            }
        } else {
            self.check_entry(lambda, id)?;
        }
        let only_at = self.condition(lambda, id)?;
        let Some(ty) = self.capture_type(lambda, id)? else { return Ok(None) };
        if !variable.is_used() {
            self.diagnostics.push(self.unused(lambda, id));
        }
        Ok(Some(Capture {
            variable: id,
            ty,
            only_at,
            needs_fresh_name: only_at.is_none() && self.needs_fresh_name(lambda, id),
        }))
    }

    fn check_entry(&self, lambda: LambdaId, id: VariableId) -> Result<(), Diagnostic> {
        let Variable { name, declaration: entry, .. } = *self.variable(id);
        let scope = &self.cx.scopes.lambdas[lambda];
        if let Some(ampersand) = entry.token("&").or_else(|| entry.field(Field::Type)?.token("&")) {
            let end = entry.field(Field::Type).map_or(ampersand.end(), Node::end);
            let text = self.cx.file.text;
            let would_fuse = entry.field(Field::Type).is_some()
                && !text[..ampersand.start()].ends_with(' ')
                && !text[end..].starts_with(' ');
            return Err(by_reference(
                entry,
                TextEdit::replace(Span::new(ampersand.start(), end), if would_fuse { " " } else { "" }),
            ));
        }
        let mut others = scope.captures.iter().map(|&other| self.variable(other));
        if let Some(second) = others.find(|other| other.name == name && other.declaration.start() > entry.start()) {
            return Err(duplicate(name, second.declaration, entry));
        }
        if let Some(parameter) = scope.syntax.parameters().find(|parameter| parameter.field_text(Field::Name) == name) {
            let error = Diagnostic::new(
                Code::DuplicateCapture,
                entry.span(),
                format!("`{name}` is both a capture and a parameter"),
                "rename the parameter, or remove the capture",
            );
            let fix = Fix::suggestion(format!("Remove the capture `{name}`"), [fixes::removal(entry)]);
            return Err(error.with_related(parameter.span(), "the parameter").with_fix(fix));
        }
        Ok(())
    }

    fn unused(&self, lambda: LambdaId, id: VariableId) -> Diagnostic {
        let Variable { name, declaration: entry, .. } = *self.variable(id);
        // With no capture left, a lambda in a method stops making a closure.
        let is_last =
            self.cx.is_unreal() && self.cx.place.class.is_some() && self.cx.scopes.lambdas[lambda].captures.len() == 1;
        let help = if is_last {
            "remove it; with nothing captured, binding the lambda twice will bind it once"
        } else {
            "remove it"
        };
        let fix = Fix::safe(format!("Remove the capture `{name}`"), [fixes::removal(entry)]);
        let fix = Fix { is_safe: !is_last && entry.field(Field::Value).is_none(), ..fix };
        Diagnostic::new(Code::UnusedCapture, entry.span(), format!("`{name}` is captured and never used"), help)
            .with_fix(fix)
    }

    /// Reported once for a chain of lambdas that all lack it, at the outermost.
    fn uncaptured(&self, lambda: LambdaId, id: VariableId) -> Option<Diagnostic> {
        let scopes = self.cx.scopes;
        let variable = self.variable(id);
        let lacks = |variable: &Variable<'_>| {
            variable.is_implicit_capture()
                && variable.frame.is_some_and(|frame| scopes.lambdas[frame].syntax.default_capture().is_none())
        };
        let mut chain =
            std::iter::successors(variable.sources().first(), |&&source| self.variable(source).sources().first());
        if chain.any(|&source| lacks(self.variable(source))) {
            return None;
        }
        let syntax = scopes.lambdas[lambda].syntax;
        let originals = scopes.originals(id);
        let inside = scopes.lambdas[lambda..].iter().take_while(|inner| syntax.node.contains(inner.syntax.node));
        let lacking = inside.filter(|inner| {
            let is_same = |&other: &VariableId| lacks(self.variable(other)) && scopes.originals(other) == originals;
            inner.captures.iter().any(is_same)
        });
        let name = variable.name;
        let fix = Fix::safe(
            format!("Capture `{name}`"),
            lacking.map(|inner| fixes::addition(inner.syntax.capture_list, name)),
        );
        let declaration = self.variable(originals[0]).declaration;
        let help = format!("add `{name}` to the capture list, or capture every local with `[=]`");
        let error = Diagnostic::new(
            Code::UncapturedLocal,
            variable.declaration.span(),
            format!("`{name}` is a local that this lambda does not capture"),
            help,
        );
        let error = error.with_related(declaration.field(Field::Name).unwrap_or(declaration).span(), "declared here");
        Some(error.with_related(syntax.capture_list.span(), "not captured here").with_fix(fix))
    }

    fn check_initialized(&self, lambda: LambdaId, id: VariableId) -> Result<(), Diagnostic> {
        let (variable, node) = (self.variable(id), self.cx.scopes.lambdas[lambda].syntax.node);
        let is_unfinished = |&source: &VariableId| {
            let source = self.variable(source);
            source.capture.is_none() && source.declaration.is(Kind::Declarator) && source.declaration.contains(node)
        };
        if !variable.sources().iter().any(is_unfinished) {
            return Ok(());
        }
        if self.cx.scopes.callable(id).is_none() {
            return Err(too_early(variable));
        }
        let message = format!("`{}` has no value yet, so a lambda cannot call itself by that name", variable.name);
        let help = "write a named function, or keep the lambda in a member of a delegate's type and call that";
        Err(Diagnostic::new(Code::CapturedTooEarly, variable.declaration.span(), message, help))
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
            [place] if !is_contested && self.cx.is_unreal() && is_always_the_local() => Ok(Some(place)),
            _ => {
                let message = format!("what `{}` means here depends on `#if` conditions", variable.name);
                let help = "declare it once, outside the `#if`, or put the lambda under the same condition";
                Err(Diagnostic::new(Code::DirectiveInTheWay, variable.declaration.span(), message, help))
            }
        }
    }

    fn capture_type(&self, lambda: LambdaId, id: VariableId) -> Result<Option<CaptureType>, Diagnostic> {
        let variable = self.variable(id);
        let stated = self.types.stated(id).filter(|stated| !stated.is_auto());
        if let Some(callable) = self.cx.scopes.callable(id).filter(|_| self.cx.is_unreal() || stated.is_none()) {
            if stated.is_none() && self.cx.scopes.originals(id).len() == 1 {
                return Ok(Some(CaptureType::Callable(callable)));
            }
            let message = format!("`{}` holds a lambda, which has no type to capture it as", variable.name);
            let help = "capture it by name alone, or declare it with the type of a delegate";
            return Err(Diagnostic::new(Code::UnsupportedUse, variable.declaration.span(), message, help));
        }
        // A declared type is used as it is written, so that no other file needs to be read.
        if let Some(ty) = stated.or_else(|| self.written_type(variable.sources())) {
            return Ok(Some(CaptureType::Value(self.cx.respell(self.cx.copy_of(&ty)))));
        }
        if let Some(ty) = self.types.of_variable(id) {
            return Ok(Some(CaptureType::Value(self.cx.spell(&self.cx.copy_of(&ty)))));
        }
        let is_lambda = matches!(variable.capture, Some(CaptureOrigin::Initializer(value)) if self.cx.scopes.lambda_value(value).is_some());
        let is_reported = variable.sources().iter().any(|&source| self.variable(source).capture.is_some());
        if is_reported || (is_lambda && self.cx.is_unreal()) { Ok(None) } else { Err(self.unknown_type(lambda, id)) }
    }

    fn written_type(&self, sources: &[VariableId]) -> Option<Type> {
        let &[source] = sources else { return None };
        match self.types.stated(source) {
            Some(stated) => Some(stated).filter(|stated| !stated.is_auto()),
            None => self.written_type(self.variable(source).sources()),
        }
    }

    fn unknown_type(&self, lambda: LambdaId, id: VariableId) -> Diagnostic {
        let variable = self.variable(id);
        let name = variable.name;
        let help = match variable.capture {
            Some(CaptureOrigin::Initializer(_)) => format!("state it before the name: `[Type {name} = ...]`"),
            Some(CaptureOrigin::Outside) => {
                format!("it is no local, and script shows no one type for it; state it, as in `[Type {name}]`")
            }
            _ if variable.is_implicit_capture() => {
                format!("state it in the capture list, as in `[=, Type {name}]`, or in the declaration")
            }
            _ => format!("state it in the capture list, as in `[Type {name}]`, or in the declaration"),
        };
        let mut error = Diagnostic::new(
            Code::UnknownCaptureType,
            variable.declaration.span(),
            format!("cannot tell the type of `{name}`"),
            help,
        );
        for &source in variable.sources() {
            let reason = self
                .types
                .of_variable(source)
                .map_or("script does not show what this `auto` is".to_owned(), |ty| format!("here it is `{ty}`"));
            error = error.with_related(self.variable(source).declaration.span(), reason);
        }
        let list = self.cx.scopes.lambdas[lambda].syntax.capture_list;
        if variable.is_implicit_capture() { error.with_related(list.span(), "captured here") } else { error }
    }

    /// The compiler warns of a parameter that is named like a member, and rejects a local named like a parameter.
    fn needs_fresh_name(&self, lambda: LambdaId, id: VariableId) -> bool {
        let variable = self.variable(id);
        let name = variable.name;
        let is_copy_of_local =
            self.cx.scopes.originals(id).iter().all(|&original| self.variable(original).capture.is_none());
        let declares = |node: Node<'_>| {
            matches!(node.kind(), Kind::Declarator | Kind::LoopVariable) && node.field_text(Field::Name) == name
        };
        let is_member = self.cx.own_class().is_some_and(|class| !self.cx.file.symbols.members(&class, name).is_empty());
        // A local that starts with `_` may hide any member with no warning.
        !is_copy_of_local
            || is_member
            || name.starts_with('_')
            || self.cx.scopes.lambdas[lambda].syntax.body.subtree().any(declares)
    }
}

pub(super) fn too_early(variable: &Variable<'_>) -> Diagnostic {
    let message = format!("`{}` would be copied before it has its value", variable.name);
    let help = "keep the value in a member, which the body reads when it runs; to run only one time, use `once`";
    Diagnostic::new(Code::CapturedTooEarly, variable.declaration.span(), message, help)
}

fn by_reference(entry: Node<'_>, edit: TextEdit) -> Diagnostic {
    let help = "the variable may be gone when the lambda runs; capture a copy, and share changes through a member";
    Diagnostic::new(Code::CaptureByReference, entry.span(), "a lambda cannot capture by reference", help)
        .with_fix(Fix::suggestion("Capture a copy", [edit]))
}

fn duplicate(name: &str, second: Node<'_>, first: Node<'_>) -> Diagnostic {
    let fix = Fix::safe("Remove the second capture", [fixes::removal(second)]);
    let fix =
        Fix { is_safe: first.compact_text() == second.compact_text() && first.field(Field::Value).is_none(), ..fix };
    let error = Diagnostic::new(
        Code::DuplicateCapture,
        second.span(),
        format!("`{name}` is captured twice"),
        "remove one of them",
    );
    error.with_related(first.span(), "first captured here").with_fix(fix)
}
