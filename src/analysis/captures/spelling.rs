//! Captures that are one slip away from a variable. A rename that skips capture lists leaves these behind.

use super::checker::Checker;
use crate::analysis::scopes::{LambdaId, VariableId};
use crate::diagnostic::{Code, Diagnostic, Fix, TextEdit};

fn is_one_slip_from(a: &str, b: &str) -> bool {
    const SHORTEST: usize = 3;
    let is_close =
        a.len().min(b.len()) >= SHORTEST && a.len().abs_diff(b.len()) <= 1 && strsim::osa_distance(a, b) == 1;
    a != b && (is_close || a.eq_ignore_ascii_case(b))
}

impl Checker<'_, '_, '_> {
    /// Returns the captures that an error here accounts for.
    pub(super) fn check_spelling(&mut self, lambda: LambdaId) -> Vec<VariableId> {
        let scope = &self.cx.scopes.lambdas[lambda];
        let mut accounted_for = Vec::new();
        for &id in &scope.captures {
            let Some(meant) = self.meant_by(id) else { continue };
            let variable = self.variable(id);
            let name = variable.declared_name().unwrap_or(variable.declaration);
            let edits = std::iter::once(name)
                .chain(variable.uses.iter().copied())
                .map(|node| TextEdit::replace(node.span(), &meant));
            let fix = Fix::suggestion(format!("Capture `{meant}`"), edits);
            let help = format!("did you mean `{meant}`?");

            let used_instead = scope
                .captures
                .iter()
                .copied()
                .find(|&other| self.variable(other).name == meant && self.variable(other).is_implicit_capture());
            let diagnostic = match used_instead.filter(|_| scope.syntax.default_capture().is_none()) {
                Some(used) => {
                    accounted_for.extend([id, used]);
                    Diagnostic::new(
                        Code::UncapturedLocal,
                        name.span(),
                        format!("the body uses `{meant}`, but the capture list has `{}`", variable.name),
                        help,
                    )
                    .with_related(self.variable(used).declaration.span(), "used here")
                }
                None if variable.stated_type().is_none() => {
                    accounted_for.push(id);
                    Diagnostic::new(
                        Code::UnknownCaptureType,
                        name.span(),
                        format!("cannot find a variable named `{}` in this scope", variable.name),
                        help,
                    )
                }
                // The unused capture is reported, and that is enough.
                None if !variable.is_used() => continue,
                // It may be a member that only the engine knows.
                None => Diagnostic::new(
                    Code::MisspeltCapture,
                    name.span(),
                    format!("cannot find a variable named `{}` in this scope", variable.name),
                    help,
                ),
            };
            self.diagnostics.push(diagnostic.with_fix(fix));
        }
        accounted_for
    }

    fn meant_by(&self, id: VariableId) -> Option<String> {
        let name = self.variable(id).name;
        let mut locals = self.cx.scopes.in_sight_of.get(&id)?.iter().map(|&local| self.variable(local).name);
        if self.types.names.of_outside_name(name).is_some() {
            return None;
        }
        let is_close = |candidate: &&str| is_one_slip_from(name, candidate);
        let closest_field = || {
            let members = self.cx.file.symbols.all_own_members(self.cx.own_class()?);
            let fields = members.filter(|member| member.signature().is_none());
            fields.map(|field| field.item.name.as_str()).filter(is_close).min()
        };
        Some(locals.find(is_close).or_else(closest_field)?.to_owned())
    }
}
