//! What a call calls, which overloads its arguments allow, and what it gives.

use std::rc::Rc;

use super::state::Inference;
use crate::analysis::language::{CallForm, ClassValue, NamingHeuristic};
use crate::analysis::typing::callees::{Callee, CalleeKind, Overload};
use crate::analysis::typing::conversion::Match;
use crate::analysis::typing::resolved_call::{Candidate, ResolvedCall, Slot, value_of};
use crate::symbols::{Origin, Type, TypeKind, WrittenType};
use crate::syntax::ast::{Call, Declarator, Index, Member, Scoped, View, items_of, text_of};
use crate::syntax::{Kind, Node};

impl<'a> Inference<'_, 'a> {
    /// `node` is a call, an index expression, or the declarator of `Type Name(...)`. Anything else calls nothing known.
    pub fn resolve_call(&self, node: Node<'a>) -> Rc<ResolvedCall<'a>> {
        if let Some(known) = self.known.calls.borrow().get(&node.id()) {
            return Rc::clone(known);
        }
        let resolved = if let Some(call) = Call::of(node) {
            let (callee, receiver) = self.callee(call);
            ResolvedCall::new(self.callees, callee, receiver, call.arguments().collect())
        } else if let Some(index) = Index::of(node) {
            self.resolve_operator(index.object(), "opIndex", index.indices().collect())
        } else {
            let declarator = Declarator::of(node);
            let callee = match self.cx.stated(declarator.and_then(Declarator::ty)) {
                Some(ty) => self.callees.constructors(ty),
                None => Callee::UNKNOWN,
            };
            ResolvedCall::new(
                self.callees,
                callee,
                None,
                items_of(declarator.and_then(Declarator::argument_list)).collect(),
            )
        };
        let resolved = Rc::new(resolved);
        self.known.calls.borrow_mut().insert(node.id(), Rc::clone(&resolved));
        resolved
    }

    /// The call that an operator stands for: `A + B` is `A.opAdd(B)`.
    pub fn resolve_operator(
        &self,
        receiver: Option<Node<'a>>,
        method: &str,
        arguments: Vec<Node<'a>>,
    ) -> ResolvedCall<'a> {
        let callee = self.method_of(receiver, method);
        ResolvedCall::new(self.callees, callee, receiver, arguments)
    }

    /// What a call calls, and the object that it is called on.
    fn callee(&self, call: Call<'a>) -> (Callee<'a>, Option<Node<'a>>) {
        let Some(function) = call.callee().map(Node::without_parentheses) else { return (Callee::UNKNOWN, None) };
        if let Some(lambda) = self.cx.scopes.lambda_value(function) {
            return (self.callees.lambda_callee(lambda), None);
        }
        let named = match function.kind() {
            Kind::PrimitiveType | Kind::ArrayType | Kind::TemplateType => self.callees.written_type_callee(function),
            Kind::ScopedIdentifier => self.callees.qualified(function),
            Kind::Identifier if self.cx.scopes.meaning(function).is_empty() => self.callees.unqualified(function),
            _ => {
                let (receiver, method) = match Member::of(function) {
                    Some(access) => (access.object(), text_of(access.member())),
                    None => (Some(function), "opCall"),
                };
                return (self.method_of(receiver, method), receiver);
            }
        };
        (named.unwrap_or(Callee::UNKNOWN), None)
    }

    fn method_of(&self, receiver: Option<Node<'a>>, name: &str) -> Callee<'a> {
        match receiver.and_then(|receiver| self.of(receiver)) {
            Some(ty) => self.callees.method(&ty, name),
            None => Callee::UNKNOWN,
        }
    }

    pub(super) fn constructs(&self, call: Node<'a>) -> bool {
        matches!(self.resolve_call(call).kind, CalleeKind::Constructor(_))
    }

    /// The candidates that the types of the arguments allow, each with how well its worst argument suits it. If some
    /// suit exactly, only those.
    pub fn best_candidates<'r>(&self, call: &'r ResolvedCall<'a>) -> Vec<(&'r Candidate<'a>, Match)> {
        let mut best = Vec::new();
        // If the overloads differ in how they take a lambda, its parameters may outweigh the other arguments.
        let most = if self.take_lambdas_alike(call) { Match::Exact } else { Match::Possible };
        for candidate in &call.candidates {
            let found = self.match_of(call, candidate).min(most);
            if found >= self.least_match(call, &candidate.overload) {
                best.push((candidate, found));
            }
        }
        if best.iter().any(|&(_, found)| found == Match::Exact) {
            best.retain(|&(_, found)| found == Match::Exact);
        }
        let rivals: Vec<_> = best.iter().map(|(candidate, _)| &candidate.overload).collect();
        best.retain(|(candidate, _)| !is_restated(&candidate.overload, &rivals));
        best
    }

    /// Where the engine binds functions by hand, one that no source lists may suit the arguments better.
    fn least_match(&self, call: &ResolvedCall<'a>, overload: &Overload<'a>) -> Match {
        let Some(member) = overload.member() else { return Match::Possible };
        let is_generated = matches!(member.symbol.origin(), Origin::Declared(_));
        if !is_generated || !self.cx.rules().has_unlisted_overloads(member.symbol.scope()) {
            return Match::Possible;
        }
        let mut members = call.overloads().filter_map(Overload::member);
        let is_built_in = members.any(|member| member.symbol.origin() == Origin::BuiltIn);
        if is_built_in { Match::Possible } else { Match::Exact }
    }

    fn match_of(&self, call: &ResolvedCall<'a>, candidate: &Candidate<'a>) -> Match {
        // Declarations may give a parameter another name, and `a = 1` may be an assignment.
        if candidate.slots.contains(&Slot::UnknownName) {
            let has_room = call.arguments.len() <= candidate.overload.parameters().len();
            return if has_room { Match::Possible } else { Match::Impossible };
        }
        if !candidate.lines_up() {
            return Match::Impossible;
        }
        self.match_of_values(call, candidate)
    }

    /// Whether all the candidates that line up want the same type for each lambda among the arguments.
    fn take_lambdas_alike(&self, call: &ResolvedCall<'a>) -> bool {
        let lined_up: Vec<_> = call.candidates.iter().filter(|candidate| candidate.lines_up()).collect();
        let are_alike = |a: &Candidate<'a>, b: &Candidate<'a>, argument: usize| {
            if let (Slot::Value(_), Slot::Value(_)) = (a.slots[argument], b.slots[argument]) {
                return true;
            }
            let types = self.type_wanted_for(a, argument).zip(self.type_wanted_for(b, argument));
            types.is_some_and(|(a, b)| self.cx.are_same(&a, &b))
        };
        lined_up.windows(2).all(|two| (0..call.arguments.len()).all(|argument| are_alike(two[0], two[1], argument)))
    }

    /// How well the worst of the arguments suits a candidate, leaving out the lambdas that it takes as callbacks.
    pub fn match_of_values(&self, call: &ResolvedCall<'a>, candidate: &Candidate<'a>) -> Match {
        let mut worst = Match::Exact;
        for (&argument, &slot) in call.arguments.iter().zip(&candidate.slots) {
            if let Slot::Value(index) = slot
                && let Some(wanted) = self.callees.parameter_type(&candidate.overload, index)
            {
                worst = worst.min(self.match_of_argument(value_of(argument), &wanted));
            }
        }
        worst
    }

    /// The type of the parameter that a candidate has for the argument with this index.
    pub fn type_wanted_for(&self, candidate: &Candidate<'a>, argument: usize) -> Option<Type<'a>> {
        self.callees.parameter_type(&candidate.overload, candidate.slots.get(argument)?.parameter()?)
    }

    pub fn match_of_argument(&self, argument: Node<'a>, wanted: &Type<'a>) -> Match {
        let found = match self.of(argument) {
            _ if !wanted.is_stated() => Match::Possible,
            _ if wanted.undeclared_name() == Some("?") => Match::Certain,
            Some(given) => self.conversions.match_of_type(&self.cx.canonical(&given), &self.cx.canonical(wanted)),
            None if argument.is(Kind::NullLiteral) && wanted.primitive().is_some() => Match::Impossible,
            None => Match::Possible,
        };
        // Such a parameter needs a variable, and not just a value of its type.
        if wanted.is_changeable_reference() { found.min(Match::Possible) } else { found }
    }

    pub(super) fn of_call(&self, call: Call<'a>) -> Option<Type<'a>> {
        if let Some(algorithm) = self.algorithm(call) {
            return self.of_algorithm(&algorithm);
        }
        let resolved = self.resolve_call(call.node);
        match &resolved.kind {
            CalleeKind::Constructor(ty) => Some(ty.clone()),
            CalleeKind::Lambda(lambda) => self.result(*lambda),
            CalleeKind::Absent => None,
            CalleeKind::Function | CalleeKind::Unknown => {
                let best = self.best_candidates(&resolved);
                if best.is_empty() {
                    // What is called is a function or an overload that the sources lack.
                    return self.of_unknown_call(call.callee()?, &resolved.arguments);
                }
                self.conversions.agreed(best.iter().map(|(candidate, _)| self.result_of(&resolved, candidate)))
            }
        }
    }

    /// The one result of all the overloads that an operator or an index may mean.
    pub(super) fn of_resolved(&self, call: &ResolvedCall<'a>) -> Option<Type<'a>> {
        self.conversions.agreed(self.best_candidates(call).iter().map(|(candidate, _)| self.result_of(call, candidate)))
    }

    pub(super) fn result_of(&self, call: &ResolvedCall<'a>, candidate: &Candidate<'a>) -> Option<Type<'a>> {
        let Overload::Declared { member, signature, takes_receiver } = &candidate.overload else { return None };
        let declared = self.names.result_of_member(member, signature);
        let Some(index) = member.symbol.hints().and_then(|hints| hints.class_parameter) else { return Some(declared) };
        if declared.is_void() || declared.primitive().is_some() {
            return Some(declared);
        }
        let parameter = index.checked_sub(usize::from(*takes_receiver))?;
        let class = self.class_named_by(call.value_for(candidate, parameter)?)?;
        match declared.kind {
            _ if self.cx.is_handle(&declared) => Some(Type { is_const: declared.is_const, ..class }),
            TypeKind::Declared { symbol, arguments } if arguments.len() == 1 && self.cx.is_handle(&arguments[0]) => {
                Some(TypeKind::Declared { symbol, arguments: vec![class] }.into())
            }
            _ => None,
        }
    }

    /// No source declares the function, so only the engine's habits of naming can tell.
    fn of_unknown_call(&self, function: Node<'a>, arguments: &[Node<'a>]) -> Option<Type<'a>> {
        let (name, form) = if let Some(scoped) = Scoped::of(function) {
            let scope = scoped.scope().map(|scope| self.cx.resolve(&WrittenType::named(scope.compact_text())));
            (text_of(scoped.name()), scope.map_or(CallForm::Other, CallForm::Scoped))
        } else if let Some(access) = Member::of(function) {
            (text_of(access.member()), CallForm::Other)
        } else if function.is(Kind::Identifier) {
            // A local of the same name does not hide it, as in `auto NewObject = NewObject(...)`.
            (function.text(), CallForm::Free)
        } else {
            return None;
        };
        match (self.cx.rules().result_of_call(name, &form)?, form) {
            (NamingHeuristic::Named(path), _) => Some(self.cx.file.symbols.global_type(path)),
            (NamingHeuristic::Constructs, _) => Some(self.cx.file.symbols.global_type(name)),
            (NamingHeuristic::Scope, CallForm::Scoped(scope)) => Some(scope),
            (NamingHeuristic::Scope, _) => None,
            (NamingHeuristic::ClassArgument(index), _) => self.class_named_by(*arguments.get(index)?),
        }
    }

    /// The class that an argument stands for: `ADoor`, `ADoor::StaticClass()`, or a value whose type says so.
    fn class_named_by(&self, argument: Node<'a>) -> Option<Type<'a>> {
        if let Some(ty) = self.of(argument)
            && let ClassValue::Of(class) = self.cx.rules().class_value(&ty)?
        {
            return Some(class);
        }
        let name = match argument.kind() {
            Kind::Identifier if !self.cx.scopes.meaning(argument).is_empty() => return None,
            Kind::Identifier | Kind::ScopedIdentifier => argument,
            _ => {
                let callee = Scoped::of(Call::of(argument)?.callee()?)?;
                callee.scope().filter(|_| self.cx.rules().gives_own_class(text_of(callee.name())))?
            }
        };
        Some(self.cx.resolve(&WrittenType::named(name.compact_text()))).filter(|class| self.cx.is_handle(class))
    }
}

/// Only the engine's sources restate each other.
fn is_restated(overload: &Overload<'_>, rivals: &[&Overload<'_>]) -> bool {
    let Some(member) = overload.member().filter(|member| !member.symbol.is_from_script()) else { return false };
    rivals.iter().filter_map(|rival| rival.member()).any(|rival| member.is_restated_by(rival))
}
