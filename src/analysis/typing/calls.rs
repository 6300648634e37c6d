//! What a call gives.

use super::callees::{CalleeKind, Overload};
use super::expressions::Types;
use super::resolved_call::{Candidate, ResolvedCall};
use crate::analysis::language::{CallForm, NamingHeuristic};
use crate::symbols::{self, Signature, Type, TypeKind, WrittenType};
use crate::syntax::ast::{Call, Member, Scoped, View, text_of};
use crate::syntax::{Kind, Node};

impl<'a> Types<'_, 'a> {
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
                self.agreed(best.iter().map(|(candidate, _)| self.result_of(&resolved, candidate)))
            }
        }
    }

    /// The one result of all the overloads that an operator or an index may mean.
    pub(super) fn of_resolved(&self, call: &ResolvedCall<'a>) -> Option<Type<'a>> {
        self.agreed(self.best_candidates(call).iter().map(|(candidate, _)| self.result_of(call, candidate)))
    }

    pub(super) fn result_of_member(&self, member: &symbols::Member<'a>, signature: &Signature) -> Type<'a> {
        let result = self.cx.file.symbols.resolve_for(member, &signature.result);
        // The `const` of a template's `const T&` is about a handle itself, and not its object.
        match member.argument_for(&signature.result) {
            Some(argument) if self.cx.is_handle(argument) => Type { is_const: argument.is_const, ..result },
            _ => result,
        }
    }

    pub(super) fn result_of(&self, call: &ResolvedCall<'a>, candidate: &Candidate<'a>) -> Option<Type<'a>> {
        let Overload::Declared { member, signature, takes_receiver } = &candidate.overload else { return None };
        let declared = self.result_of_member(member, signature);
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
        match (self.cx.file.language.rules.result_of_call(name, &form)?, form) {
            (NamingHeuristic::Named(path), _) => Some(self.cx.file.symbols.global_type(path)),
            (NamingHeuristic::Constructs, _) => Some(self.cx.file.symbols.global_type(name)),
            (NamingHeuristic::Scope, CallForm::Scoped(scope)) => Some(scope),
            (NamingHeuristic::Scope, _) => None,
            (NamingHeuristic::ClassArgument(index), _) => self.class_named_by(*arguments.get(index)?),
        }
    }

    /// `ADoor`, `ADoor::StaticClass()`, or a `TSubclassOf<ADoor>`.
    fn class_named_by(&self, argument: Node<'a>) -> Option<Type<'a>> {
        match self.of(argument) {
            Some(ty) if ty.is_named("TSubclassOf") => return ty.arguments().first().cloned(),
            Some(ty) if !ty.is_named("UClass") => return None,
            _ => {}
        }
        let name = match argument.kind() {
            Kind::Identifier if !self.cx.scopes.meaning(argument).is_empty() => return None,
            Kind::Identifier | Kind::ScopedIdentifier => argument,
            _ => {
                let callee = Scoped::of(Call::of(argument)?.callee()?)?;
                callee.scope().filter(|_| text_of(callee.name()) == "StaticClass")?
            }
        };
        Some(self.cx.resolve(&WrittenType::named(name.compact_text()))).filter(|class| self.cx.is_handle(class))
    }
}
