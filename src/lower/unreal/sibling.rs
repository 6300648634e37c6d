//! The function that holds a lambda's body.

use std::sync::Arc;

use super::calls::attributes;
use super::lists::{FILLER_ARGUMENT, FILLER_PARAMETER, listed, then};
use super::lowering::Lowering;
use crate::analysis::scopes::LambdaId;
use crate::analysis::unreal::Form;
use crate::lower::appendix::{Forwarding, comma_separated, own_parameters};
use crate::lower::plan::{Piece, Sibling, directives_around, under};
use crate::syntax::Branch;

const MACRO: &str = "UFUNCTION(NotBlueprintCallable) ";

/// The engine allows a `UFUNCTION` under `#if FLAG` alone, unless the condition is around its whole class.
fn allows_macro(branch: &Branch) -> bool {
    branch.tests_that_flag_is_on()
}

impl Lowering<'_, '_, '_> {
    fn class_start(&self) -> usize {
        self.function.place.class.map_or(0, |class| class.name_start)
    }

    fn branches_in_class(&self, lambda: LambdaId) -> &[Arc<Branch>] {
        self.file.conditions.beyond(self.function.scopes.lambdas[lambda].syntax.node.start(), self.class_start())
    }

    fn can_be_own_handler(&self, lambda: LambdaId) -> bool {
        self.decisions.forms[lambda] != Form::Latest
            && self.branches_in_class(lambda).iter().all(|branch| allows_macro(branch))
    }

    /// The `UFUNCTION` of a lambda that has no closure.
    pub(super) fn handler_name(&self, lambda: LambdaId) -> String {
        if self.can_be_own_handler(lambda) {
            self.sibling_name(lambda)
        } else {
            format!("AslInvoke_{}", self.stems[lambda])
        }
    }

    pub(super) fn sibling(&mut self, id: LambdaId) -> Sibling {
        let (lambda, syntax, place) =
            (&self.function.lambdas[id], self.function.scopes.lambdas[id].syntax, &self.function.place);
        let result = &lambda.result;
        let is_handler = matches!(self.decisions.forms[id], Form::Handler | Form::Latest);
        let has_closure = self.sites_of(id).any(|site| site.closure.is_some());
        let start = syntax.node.start();
        let (mut head, mut tail) = directives_around(self.file.conditions.beyond(start, place.declaration().end()));

        // The marker comes after the macro, or it would be the tooltip.
        head.insert(0, Piece::Line(start));
        if is_handler && self.can_be_own_handler(id) {
            head.push(MACRO.into());
        }
        let access = match place.class {
            Some(_) if has_closure => format!("access:{} ", self.shared.access_name(place)),
            Some(_) => "private ".to_owned(),
            None => String::new(),
        };
        head.extend([Piece::At(start), format!("{access}{result} {}(", self.sibling_name(id)).into()]);
        head.extend(self.sibling_parameters(id));
        head.push(format!("){} ", attributes(place.is_const(), result)).into());
        tail.splice(..0, std::mem::take(&mut self.beside[id]));
        if is_handler && !self.can_be_own_handler(id) {
            tail.extend(self.separate_handler(id));
        }
        Sibling { head, tail }
    }

    /// Copies come by reference too, so that changes to them last.
    fn sibling_parameters(&self, id: LambdaId) -> Vec<Piece> {
        let (lambda, syntax) = (&self.function.lambdas[id], self.function.scopes.lambdas[id].syntax);
        let declare = |capture| {
            let declaration = self.parameter(capture, &self.name_in(Some(id), capture));
            self.item(capture, syntax.node.start(), vec![declaration.into()])
        };
        let own = own_parameters(&syntax, &lambda.parameters, self.decisions.forms[id] != Form::Closure);
        then(listed(self.environment(id).map(declare).collect(), FILLER_PARAMETER), comma_separated(own))
    }

    /// A `UFUNCTION` outside the conditions that may not have one, which calls the sibling from inside them.
    /// That of a `latest` lambda also passes the members that hold its captures.
    fn separate_handler(&self, id: LambdaId) -> Vec<Piece> {
        let (lambda, syntax) = (&self.function.lambdas[id], self.function.scopes.lambdas[id].syntax);
        let (allowed, forbidden): (Vec<_>, Vec<_>) =
            self.branches_in_class(id).iter().cloned().partition(|branch| allows_macro(branch));
        let (result, name) = (&lambda.result, self.handler_name(id));
        let parameters = Forwarding::new(&syntax, &lambda.parameters, false);
        let own = comma_separated(parameters.names.iter().map(|name| vec![name.into()]));
        let arguments = then(listed(self.state(id, &self.member_prefix(id), &[]).0, FILLER_ARGUMENT), own);
        let keyword = if result.is_void() { "" } else { "return " };
        // Even `if (true)` has its use: it keeps the second `return` from being unreachable code.
        let (open, close) = match self.pending_flag(id) {
            Some(flag) => (format!("if ({flag}) {{ {flag} = false; "), "); }"),
            None if result.is_void() => (String::new(), ");"),
            None => ("if (true) ".to_owned(), ");"),
        };
        let call =
            [vec![format!("{open}{keyword}{}(", self.sibling_name(id)).into()], arguments, vec![close.into()]].concat();
        let signature =
            format!("{MACRO}private {result} {name}({}) __generated {{ ", parameters.declarations().join(", "));

        let handler = if result.is_void() {
            [vec![signature.into()], under(&forbidden, call), vec![" }".into()]]
        } else {
            let spare = format!("AslResult_{}", self.stems[id]);
            let call = under(&forbidden, call);
            [
                vec![format!("private {} {spare}; {signature}", self.spare_result(id)).into()],
                call,
                vec![format!(" return {spare}; }}").into()],
            ]
        };
        let around_function = self.file.conditions.beyond(self.function.place.declaration().end(), self.class_start());
        let (enter_again, leave) = directives_around(around_function);
        [leave, vec![" ".into()], under(&allowed, handler.concat()), enter_again].concat()
    }
}
