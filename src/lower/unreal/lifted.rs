//! The lifted function, which holds a lambda's body, and the `UFUNCTION` of a lambda that has no closure.

use std::sync::Arc;

use super::lowering::Lowering;
use super::templates::fill;
use crate::analysis::scopes::LambdaId;
use crate::analysis::unreal::{Form, allows_macro};
use crate::lower::code::{Code, Piece, code, comma_separated, directives_around, return_keyword, under};
use crate::lower::edits::LiftedFunction;
use crate::lower::names;
use crate::lower::parameters::{Forwarding, own_parameters};
use crate::lower::template::Values;
use crate::symbols::WrittenType;
use crate::syntax::Branch;

/// What follows the parameters. The compiler warns when the result of a const method is discarded.
pub(super) fn attributes(is_const: bool, result: &WrittenType) -> &'static str {
    match (is_const, result.is_void()) {
        (true, false) => " const allow_discard",
        (true, true) => " const",
        (false, _) => "",
    }
}

impl Lowering<'_, '_> {
    pub(super) fn lifted_function(&mut self, id: LambdaId) -> LiftedFunction {
        let place = &self.function.place;
        let result = &self.function.lambdas[id].result;
        let plan = &self.plan.lambdas[id];
        let start = self.start_of(id);
        let (enter, leave) = directives_around(self.file.conditions.beyond(start, place.declaration().end()));

        let is_own_handler = self.is_own_handler(id);
        let access = match place.class {
            Some(_) if plan.closures().next().is_none() => "private ".to_owned(),
            _ => self.script.access(place),
        };
        let name = names::lifted_function(&self.stems[id]);
        let head = code![
            is_own_handler.then_some("UFUNCTION(NotBlueprintCallable) "),
            // The marker comes after the macro, or it would be the tooltip.
            Piece::At(start),
            access,
            result,
            " ",
            &name,
            "(",
            self.lifted_parameters(id),
            ")",
            attributes(place.is_const(), result),
            " ",
        ];
        let needs_handler = matches!(plan.form, Form::Handler | Form::Latest { .. }) && !is_own_handler;
        let handler = if needs_handler { self.separate_handler(id) } else { Code::new() };
        LiftedFunction { name, start, enter, leave, head, beside: std::mem::take(&mut self.beside[id]), handler }
    }

    fn lifted_parameters(&self, id: LambdaId) -> Code {
        let syntax = self.function.scopes.lambdas[id].syntax;
        let inputs =
            self.list_inputs(id, self.start_of(id), |_, input| self.parameter(input, &self.name_in(Some(id), input)));
        let keeps_defaults = !self.plan.lambdas[id].form.is_closure();
        let own = own_parameters(&syntax, &self.function.lambdas[id].parameters, keeps_defaults);
        comma_separated([inputs.into_parameters(), comma_separated(own)])
    }

    /// The `UFUNCTION` of a lambda that has no closure.
    pub(super) fn handler_name(&self, id: LambdaId) -> String {
        if self.is_own_handler(id) { names::lifted_function(&self.stems[id]) } else { names::handler(&self.stems[id]) }
    }

    fn is_own_handler(&self, id: LambdaId) -> bool {
        matches!(self.plan.lambdas[id].form, Form::Handler)
            && self.function.lambdas[id].converted_from.is_none()
            && self.branches_in_class(self.start_of(id)).iter().all(|branch| allows_macro(branch))
    }

    /// The engine does not mind a condition that is around the whole class.
    fn branches_in_class(&self, offset: usize) -> &[Arc<Branch>] {
        let class_start = self.function.place.class.map_or(0, |class| class.name_start);
        self.file.conditions.beyond(offset, class_start)
    }

    /// It leaves the branches around the function, and enters only those that allow a `UFUNCTION`.
    fn separate_handler(&self, id: LambdaId) -> Code {
        let lambda = &self.function.lambdas[id];
        let stem = &self.stems[id];
        let parameters = Forwarding::new(&self.function.scopes.lambdas[id].syntax, lambda.bound_parameters(), false);
        let (allowed, refused): (Vec<_>, Vec<_>) =
            self.branches_in_class(self.start_of(id)).iter().cloned().partition(|branch| allows_macro(branch));

        let values = match self.plan.lambdas[id].form {
            Form::Latest { .. } => self.latest_call_values(id, &parameters.arguments()).with("call", "latest_call"),
            _ => Values::default().with("call", "plain_call").with("pending", ""),
        };
        let values = values
            .with("result", &lambda.result)
            .with("return", return_keyword(&lambda.result))
            .with("spare_result", self.spare_result(id).as_ref())
            .with("spare", names::spare_result(stem))
            .with("handler", names::handler(stem))
            .with("lifted", names::lifted_function(stem))
            .with("parameters", parameters.declarations().join(", "))
            .with("arguments", parameters.arguments())
            .list("refused_branches", [Values::under(&refused)]);

        let (enter_again, leave) = directives_around(self.branches_in_class(self.function.place.declaration().end()));
        code![leave, under(&allowed, fill("handler", &values)), enter_again]
    }
}
