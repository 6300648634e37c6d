//! The function that holds a lambda's body.

use std::sync::Arc;

use super::closure::FILLER_PARAMETER;
use super::lowering::Lowering;
use crate::analysis::scopes::LambdaId;
use crate::analysis::unreal::{Form, Site};
use crate::lower::appendix::{Forwarding, comma_separated, own_parameters};
use crate::lower::plan::{Piece, Sibling, directives_around, under};
use crate::symbols::WrittenType;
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
        self.branches_in_class(lambda).iter().all(|branch| allows_macro(branch))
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
        let is_handler = self.decisions.forms[id] == Form::Handler;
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
        // The compiler warns when the result of a const method is discarded.
        let attributes = match (place.is_const(), result.is_void()) {
            (true, false) => " const allow_discard",
            (true, true) => " const",
            (false, _) => "",
        };
        head.push(format!("){attributes} ").into());
        if self.sites_of(id).any(|site| self.needs_const_caller(site)) {
            tail.splice(..0, self.const_caller(id));
        }
        if is_handler && !self.can_be_own_handler(id) {
            tail.extend(self.separate_handler(id));
        }
        Sibling { head, tail }
    }

    /// Whether the site calls a sibling that is not const from where the engine has made `this` const.
    pub(super) fn needs_const_caller(&self, site: &Site<'_>) -> bool {
        let is_direct = self.decisions.forms[site.at.lambda] != Form::Closure;
        let place = &self.function.place;
        is_direct && place.class.is_some() && !place.is_const() && site.development_only_call().is_some()
    }

    pub(super) fn const_caller_name(&self, lambda: LambdaId) -> String {
        format!("AslConst_{}", self.stems[lambda])
    }

    fn const_caller(&mut self, id: LambdaId) -> Vec<Piece> {
        let (lambda, syntax, place) =
            (&self.function.lambdas[id], self.function.scopes.lambdas[id].syntax, &self.function.place);
        let class = WrittenType::named(place.class.map_or("", |class| class.name));
        let without_const = self.shared.const_remover(&class, place, self.class_start(), self.plan);
        let (result, parameters) = (&lambda.result, Forwarding::new(&syntax, &lambda.parameters, true));
        let keyword = if result.is_void() { "" } else { "return " };
        let call =
            format!("{keyword}{without_const}(this).{}({});", self.sibling_name(id), parameters.names.join(", "));
        let head = format!(" private {result} {}(", self.const_caller_name(id));
        [vec![head.into()], parameters.with_defaults(), vec![format!(") const __generated {{ {call} }}").into()]]
            .concat()
    }

    /// Captures come by reference, so that changes to them last.
    fn sibling_parameters(&self, id: LambdaId) -> Vec<Piece> {
        let (lambda, syntax) = (&self.function.lambdas[id], self.function.scopes.lambdas[id].syntax);
        let declared = lambda
            .captures
            .iter()
            .zip(self.slots(id))
            .map(|(capture, slot)| (format!("{}& {}", slot.ty, self.spell(capture.variable)), slot.branches));
        let (certain, conditional): (Vec<_>, Vec<_>) = declared.partition(|(_, branches)| branches.is_empty());
        let mut items: Vec<Vec<Piece>> = certain.into_iter().map(|(declaration, _)| vec![declaration.into()]).collect();
        items.extend(own_parameters(&syntax, &lambda.parameters, self.decisions.forms[id] != Form::Closure));
        if items.is_empty() && !conditional.is_empty() {
            items.push(vec![FILLER_PARAMETER.into()]);
        }
        let mut pieces = comma_separated(items);
        pieces.extend(
            conditional
                .into_iter()
                .flat_map(|(declaration, branches)| under(&branches, [format!(", {declaration}").into()])),
        );
        pieces
    }

    /// A `UFUNCTION` outside the conditions that may not have one, which calls the sibling from inside them.
    fn separate_handler(&self, id: LambdaId) -> Vec<Piece> {
        let (lambda, syntax) = (&self.function.lambdas[id], self.function.scopes.lambdas[id].syntax);
        let (allowed, forbidden): (Vec<_>, Vec<_>) =
            self.branches_in_class(id).iter().cloned().partition(|branch| allows_macro(branch));
        let (result, name) = (&lambda.result, self.handler_name(id));
        let parameters = Forwarding::new(&syntax, &lambda.parameters, false);
        let call = format!("{}({});", self.sibling_name(id), parameters.names.join(", "));
        let signature =
            format!("{MACRO}private {result} {name}({}) __generated {{ ", parameters.declarations().join(", "));

        let handler = if result.is_void() {
            [vec![signature.into()], under(&forbidden, [call.into()]), vec![" }".into()]]
        } else {
            // The `if` keeps the second `return` from being unreachable code.
            let spare = format!("AslResult_{}", self.stems[id]);
            let call = under(&forbidden, [format!("if (true) return {call}").into()]);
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
