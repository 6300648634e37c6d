//! Which variables and values the compiler treats as const.

use super::state::Inference;
use crate::analysis::language::ByValue;
use crate::analysis::scopes::VariableId;
use crate::symbols::WrittenType;
use crate::syntax::ast::{Binding, Call, Declarator, EachLoop, Index, Member, View, text_of};
use crate::syntax::{Kind, Node};

impl<'a> Inference<'_, 'a> {
    /// Whether the compiler is known to refuse a change to a variable. A const `FRandomStream` still changes.
    pub fn is_read_only(&self, id: VariableId) -> bool {
        let cx = self.cx;
        let variable = &cx.scopes.variables[id];
        let written = WrittenType::of_part(variable.stated_type());
        // The `const` of a handle is about its object.
        let is_value = || self.of_variable(id).is_some_and(|ty| !cx.is_handle(&ty));
        if variable.is_reference() {
            return (written.is_const && is_value())
                || variable.sources().iter().any(|&source| self.is_read_only(source));
        }
        if variable.capture.is_some() || Binding::of(variable.declaration).is_none() {
            return false;
        }
        // An iterator is as good as the entry that it points at.
        if let Some(iterator) = self.of_variable(id).filter(|ty| cx.rules().is_iterator(ty)) {
            return cx.rules().is_const_iterator(&iterator);
        }
        if written.is_const && is_value() {
            return true;
        }
        let is_by_value_const = cx.rules().by_value() == ByValue::ConstAlias;
        match variable.declaration.kind() {
            Kind::LoopVariable if written.reference.is_none() => is_by_value_const,
            Kind::Parameter if written.is_auto() => {
                let Some(ty) = self.of_variable(id) else { return false };
                is_value() && (ty.is_const || (ty.reference.is_none() && is_by_value_const))
            }
            Kind::Parameter => written.reference.is_none() && is_by_value_const && is_value(),
            // An `auto&` is as const as what it refers to.
            _ if written.is_auto() && written.reference.is_some() => {
                let value = Declarator::of(variable.declaration).and_then(Declarator::value);
                let range = EachLoop::around(variable.declaration).and_then(EachLoop::range);
                value.or(range).is_some_and(|referent| self.is_const_value(referent))
            }
            _ => false,
        }
    }

    /// Whether an expression that is no handle is known to be const: by itself, or as a part of a const value.
    pub fn is_const_value(&self, value: Node<'a>) -> bool {
        let cx = self.cx;
        let mut part = value.without_parentheses();
        loop {
            if let Some(&id) = cx.scopes.meaning(part).first() {
                return self.deeper(|| Some(self.is_read_only(id))).unwrap_or(false);
            }
            if self.of(part).is_some_and(|ty| ty.is_const) {
                return true;
            }
            let object = Member::of(part).and_then(Member::object);
            let Some(whole) = object.or(Index::of(part).and_then(Index::object)) else { return false };
            if self.of(whole).is_none_or(|ty| cx.is_handle(&ty)) {
                return false;
            }
            part = whole.without_parentheses();
        }
    }

    /// Whether it is certain that [`Self::is_const_value`] has the compiler's answer. An `auto` may have taken `const` from
    /// its value, and the declarations of an engine leave it off a read-only property.
    pub fn is_constness_known(&self, value: Node<'a>) -> bool {
        let scopes = self.cx.scopes;
        let mut part = value.without_parentheses();
        while !self.is_const_value(part) {
            if let Some(&id) = scopes.meaning(part).first() {
                return scopes.referents(id).into_iter().all(|referent| self.states_constness(referent));
            }
            // Engines differ on whether a temporary is const.
            if self.is_temporary(part) && self.of(part).is_some_and(|ty| !self.cx.is_handle(&ty)) {
                return false;
            }
            let (whole, name) = match (Member::of(part), Index::of(part)) {
                (Some(access), _) => (access.object(), text_of(access.member())),
                (_, Some(index)) => (index.object(), ""),
                _ if part.is(Kind::Identifier) => (None, part.text()),
                _ => return part.is(Kind::CallExpression) && self.of(part).is_some(),
            };
            let Some(whole_type) = whole.map_or(self.cx.this_type(), |whole| self.of(whole)) else { return false };
            let members = self.names.members_for(&whole_type, name).unwrap_or_default();
            let is_scripts = !members.is_empty() && members.iter().all(|member| member.symbol.is_from_script());
            if !is_scripts && whole_type.arguments().is_empty() {
                return false;
            }
            match whole.filter(|_| !self.cx.is_handle(&whole_type)) {
                Some(whole) => part = whole.without_parentheses(),
                None => break,
            }
        }
        true
    }

    /// Whether the type that is worked out for a variable is const exactly if the compiler's is.
    pub fn states_constness(&self, id: VariableId) -> bool {
        let variable = &self.cx.scopes.variables[id];
        let written = WrittenType::of_part(variable.stated_type());
        if variable.capture.is_some() || !written.is_auto() || variable.declaration.is(Kind::Parameter) {
            return true;
        }
        let value = Declarator::of(variable.declaration).and_then(Declarator::value);
        if let Some(copied) = value.filter(|_| written.reference.is_none()) {
            return Call::of(copied).is_some_and(|call| self.gives_new_value(call));
        }
        let range = EachLoop::around(variable.declaration).and_then(EachLoop::range);
        value.or(range).is_some_and(|source| self.deeper(|| Some(self.is_constness_known(source))).unwrap_or(false))
    }

    /// Whether script shows that a call gives a value that is neither const nor a reference.
    fn gives_new_value(&self, call: Call<'a>) -> bool {
        let resolved = self.resolve_call(call.node);
        let is_scripts =
            !resolved.candidates.is_empty() && resolved.overloads().all(|overload| overload.is_from_script());
        (is_scripts || self.algorithm(call).is_some())
            && self.of(call.node).is_some_and(|ty| !ty.is_const && ty.reference.is_none())
    }
}
