//! How each capture by reference reaches its variable, so that it never dangles.
//!
//! ```angelscript
//! int Count = 0, Step = 2;
//! auto Add = [&] { Count += Step; };            // Only called: each call passes `Count` and `Step`.
//! OnHit.AddLambda([&] { Count += Step; });      // Bound: `Count` moves into a box. `Step` never changes, and is copied.
//! ```

use rustc_hash::FxHashMap;
use typed_index_collections::TiSlice;

use super::capture::{Capture, CaptureMode, CaptureType};
use super::errors::too_early;
use super::fixes;
use super::options::{UNCOPYABLE_HELP, can_be_copied, may_dangle};
use crate::analysis::context::Context;
use crate::analysis::escape::{Escape, with_captured};
use crate::analysis::language::ByValue;
use crate::analysis::scopes::{LambdaId, VariableId};
use crate::analysis::typing::{Change, Types};
use crate::diagnostic::{Code, Diagnostic};
use crate::symbols::{ItemKind, Reference};
use crate::syntax::Kind;
use crate::syntax::ast::{Declarator, EachLoop, View};

/// The variables that live in boxes, with the captures that refer to them.
pub(crate) type Boxes = FxHashMap<VariableId, Boxed>;

#[derive(Clone, Debug)]
pub(crate) struct Boxed {
    pub ty: CaptureType,
    /// The variable that is declared with the box.
    pub owner: VariableId,
}

/// Decides for one capture after another.
pub(crate) struct Sharer<'k, 'c, 't> {
    pub cx: Context<'c, 't>,
    pub types: &'k Types<'c, 't>,
    /// Whether each lambda has to hold what it captures, as a call cannot pass it.
    pub holds_captures: &'k TiSlice<LambdaId, bool>,
    /// Whether any code that a lambda is handed to may still call it after the statement.
    pub may_be_kept: &'k dyn Fn(LambdaId) -> bool,
    pub boxes: Boxes,
}

impl Sharer<'_, '_, '_> {
    pub fn mode(&mut self, lambda: LambdaId, escape: Escape, capture: &Capture) -> Result<CaptureMode, Diagnostic> {
        let (scopes, id) = (self.cx.scopes, capture.variable);
        let variable = &scopes.variables[id];
        let referents = scopes.referents(id);
        if capture.ty == CaptureType::Callable(lambda) {
            // Upstream's callable local can be given another value.
            let is_reassigned = self.cx.rules().is_lambda_a_handle()
                && scopes.originals(id).iter().any(|&holder| self.types.change_of(holder) == Change::Yes);
            if !is_reassigned {
                return Ok(CaptureMode::Itself);
            } else if !variable.is_reference() {
                return Err(too_early(scopes, id));
            }
        }
        let is_fixed_callable = matches!(capture.ty, CaptureType::Callable(_)) && !self.cx.rules().is_lambda_a_handle();
        if !variable.is_reference() || is_fixed_callable {
            return Ok(CaptureMode::Copy);
        }
        self.check_is_not_changed_if_const(id)?;

        let node = scopes.lambdas[lambda].syntax.node;
        let is_unfinished = referents.iter().any(|&referent| scopes.variables[referent].is_initialized_with(node));
        if self.holds_captures[lambda] && !self.is_object(referents[0], escape) {
            if is_unfinished && escape == Escape::Never && !matches!(capture.ty, CaptureType::Callable(_)) {
                return Err(too_early(scopes, id));
            }
            self.check_is_no_reference(id, escape, &referents)?;
            if !is_unfinished && !referents.iter().any(|&referent| self.types.may_change(referent)) {
                return Ok(CaptureMode::Snapshot);
            }
            self.check_can_be_boxed(lambda, id, &referents)?;
            let boxed = Boxed { ty: capture.ty.clone(), owner: referents[0] };
            if !self.boxes.contains_key(&boxed.owner) {
                self.boxes.extend(scopes.with_references(boxed.owner).into_iter().map(|id| (id, boxed.clone())));
            }
            Ok(CaptureMode::Box)
        } else if is_unfinished {
            Err(too_early(scopes, id))
        } else {
            Ok(if self.holds_captures[lambda] { CaptureMode::Handle } else { CaptureMode::Alias })
        }
    }

    /// Whether a handle can be had of the variable. An `&out` is copied to the caller when the function returns.
    fn is_object(&self, id: VariableId, escape: Escape) -> bool {
        let Some(ty) = self.types.of_variable(id).filter(|ty| !ty.is_explicit_handle()) else { return false };
        let is_outlived = escape != Escape::Never && ty.reference == Some(Reference::Out);
        !is_outlived && self.cx.file.language.rules.auto(ty, false).is_some_and(|auto| auto.is_explicit_handle())
    }

    fn refusal(&self, id: VariableId, message: String, help: &str) -> Result<(), Diagnostic> {
        let scopes = self.cx.scopes;
        let original = &scopes.variables[scopes.referents(id)[0]];
        // Each help offers a copy.
        let (help, fix) = match self.types.of_variable(id) {
            Some(ty) if !can_be_copied(&self.cx, &ty) => (UNCOPYABLE_HELP, None),
            _ => (help, fixes::to_copy(scopes, id)),
        };
        let error = Diagnostic::new(Code::CaptureByReference, scopes.variables[id].declaration.span(), message, help);
        let declared = original.declared_name().unwrap_or(original.declaration).span();
        Err(error.with_related(declared, "declared here").with_fix(fix))
    }

    fn is_surely_changed(&self, id: VariableId) -> bool {
        self.cx.scopes.variables[id].uses.iter().any(|&name| self.types.certain_change_at(name).is_some())
    }

    fn check_is_not_changed_if_const(&self, id: VariableId) -> Result<(), Diagnostic> {
        let variable = &self.cx.scopes.variables[id];
        if !self.types.is_read_only(id) || !self.is_surely_changed(id) {
            return Ok(());
        }
        let message = format!("`{}` is const, but this lambda changes it", variable.name);
        let help = if self.cx.rules().by_value() == ByValue::ConstAlias {
            "by-value parameters and loop variables are const too; capture a copy, or declare \
             a new local and capture it by reference"
        } else {
            "capture a copy, or declare a new local and capture it by reference"
        };
        self.refusal(id, message, help)
    }

    fn check_is_no_reference(
        &self,
        id: VariableId,
        escape: Escape,
        referents: &[VariableId],
    ) -> Result<(), Diagnostic> {
        let name = self.cx.scopes.variables[id].name;
        if !referents.iter().any(|&referent| may_dangle(self.types, referent)) {
            return Ok(());
        }
        let (reason, help) = match escape {
            Escape::Never if self.cx.rules().can_pass_any_reference() => (
                "this lambda needs a closure object, which cannot store a reference",
                "capture a copy, or call the lambda without `once` and outside any `Log`",
            ),
            Escape::Never => (
                "plain AngelScript cannot pass the reference to a lambda",
                "capture a copy or a handle, or capture a local by reference and assign that local afterwards",
            ),
            _ => (
                "the value that it refers to may no longer exist when this lambda runs",
                "capture a copy, capture a local by reference, or use a member",
            ),
        };
        let is_iterator = self.types.of_variable(id).is_some_and(|ty| self.cx.rules().is_iterator(&ty));
        let kind = if is_iterator { "points into its map" } else { "is a reference" };
        let message = format!("`{name}` {kind}, and {reason}");
        if self.is_surely_changed(id) {
            let help = format!(
                "a copy would lose the change; use a member, or, if the lambda runs during the call, capture a new local \
                 by reference and assign it to `{name}` afterwards"
            );
            return self.refusal(id, message, &help).map_err(|error| error.with_fix(None));
        }
        self.refusal(id, message, help)
    }

    /// Whether a lambda may be kept, by itself or as a capture of another.
    fn may_run_later(&self, lambda: LambdaId) -> bool {
        let scopes = self.cx.scopes;
        // A lambda can capture only itself and earlier lambdas.
        let mut holders = scopes.lambdas.keys().filter(|&holder| holder >= lambda);
        match scopes.lambdas[lambda].holder {
            Some(_) => holders.any(|id| with_captured(scopes, &[id]).contains(&lambda) && (self.may_be_kept)(id)),
            None => (self.may_be_kept)(lambda),
        }
    }

    fn check_can_be_boxed(&self, lambda: LambdaId, id: VariableId, referents: &[VariableId]) -> Result<(), Diagnostic> {
        let (variable, declaration) =
            (&self.cx.scopes.variables[id], self.cx.scopes.variables[referents[0]].declaration);
        let name = variable.name;
        if referents.len() > 1 {
            let message = format!("`{name}` must move into a shared box, but several `#if` branches declare it");
            let help = "declare the variable once, before the `#if`";
            return Err(Diagnostic::new(Code::DirectiveInTheWay, variable.declaration.span(), message, help));
        }
        if Declarator::of(declaration).is_some_and(Declarator::is_counter) && self.may_run_later(lambda) {
            let message = format!("`{name}` is a loop counter, and this lambda may run after the iteration has ended");
            if self.types.change_of(id) == Change::Yes {
                let help = "a change to a copy would not affect the loop; store the value in a member";
                return Err(Diagnostic::new(Code::CaptureByReference, variable.declaration.span(), message, help));
            }
            return self.refusal(id, message, "capture a copy, which keeps the value of this iteration");
        }
        if let Some(class) =
            self.types.of_variable(id).filter(|ty| !self.cx.is_handle(ty)).and_then(|ty| ty.declaration())
            && Declarator::of(declaration).is_none_or(|own| own.value().is_some() || own.argument_list().is_some())
        {
            let members = |name: &str| self.cx.file.symbols.own_members(class, name);
            let has_destructor = members(&class.name).iter().any(|member| member.kind == ItemKind::Destructor);
            if class.is_from_script() && (has_destructor || !members("opAssign").is_empty()) {
                let message = format!(
                    "moving `{name}` into a shared box would run the `opAssign` or the destructor of `{}`",
                    class.name
                );
                return self.refusal(id, message, "capture a copy, or store the value in a member");
            }
        }
        let body = EachLoop::around(declaration).and_then(EachLoop::body);
        if declaration.is(Kind::LoopVariable) && body.is_some_and(|body| !body.is(Kind::Block)) {
            return self.refusal(
                id,
                format!("cannot capture `{name}` by reference, because the loop's body has no braces"),
                "capture a copy, or put braces around the loop's body",
            );
        }
        Ok(())
    }
}
