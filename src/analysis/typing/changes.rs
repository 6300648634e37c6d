//! Whether code changes a variable, and whether it could.

use super::callees::{CalleeKind, Overload};
use super::conversion::Match;
use super::expressions::{Change, Types};
use super::resolved_call::value_of;
use crate::analysis::scopes::VariableId;
use crate::symbols::{Origin, Reference, Type, WrittenType};
use crate::syntax::ast::{self, Binary, Binding, Call, Declarator, EachLoop, Index, Unary, View, text_of};
use crate::syntax::{Field, Kind, Node};

impl<'a> Types<'_, 'a> {
    /// The most that happens to a variable, by its own name or through a reference to it.
    pub fn change_of(&self, id: VariableId) -> Change {
        if let Some(&known) = self.changes.borrow().get(&id) {
            return known;
        }
        let scopes = self.cx.scopes;
        let names = scopes.with_references(id).into_iter().flat_map(|id| &scopes.variables[id].uses);
        let change = names.map(|&name| self.change_at(name).0).max().unwrap_or(Change::No);
        self.changes.borrow_mut().insert(id, change);
        change
    }

    /// What the code around a variable, or a part of one, does to it. The node is the expression that does it.
    pub fn change_at(&self, value: Node<'a>) -> (Change, Node<'a>) {
        let value = value.with_parentheses();
        let Some(parent) = value.parent() else { return (Change::No, value) };
        let through = |outer| self.deeper(|| Some(self.change_at(outer))).unwrap_or((Change::Unknown, outer));
        let ty = || self.of(value);
        let is_handle =
            || ty().is_some_and(|ty| self.cx.is_handle(&ty)) || self.cx.scopes.lambda_value(value).is_some();
        let change =
            match (parent.kind(), value.role()) {
                // With no `@`, upstream assigns to the object.
                (Kind::AssignmentExpression, Field::Left)
                    if self.cx.file.language.has_explicit_handles && is_handle() =>
                {
                    if value.without_parentheses().is(Kind::UnaryExpression) { Change::Yes } else { Change::No }
                }
                (Kind::AssignmentExpression, Field::Left) | (Kind::UpdateExpression, _) => Change::Yes,
                (Kind::UnaryExpression, _) if text_of(Unary::of(parent).and_then(Unary::operator)) == "@" => {
                    return through(parent);
                }
                (Kind::ConditionalExpression, role) if role != Field::Condition => return through(parent),
                (Kind::Declarator, _) => change_through(Declarator::of(parent).and_then(Declarator::ty)),
                (_, Field::Range) if !is_handle() => {
                    let variables = EachLoop::of(parent).into_iter().flat_map(EachLoop::variables);
                    variables.map(|variable| change_through(variable.ty())).max().unwrap_or(Change::No)
                }
                (Kind::NamedArgument, _) => self.change_of_argument(parent),
                (Kind::ArgumentList, _) => return (self.change_of_argument(value), parent.parent().unwrap_or(parent)),
                (_, Field::Object | Field::Function | Field::Left) if is_handle() => Change::No,
                (Kind::MemberExpression | Kind::IndexExpression, Field::Object) => {
                    let (change, by) = match Call::of_callee(parent) {
                        Some(call) => self.change_of_receiver(call),
                        None => through(parent),
                    };
                    // What has no known type may be a handle.
                    return (if ty().is_some() { change } else { change.min(Change::Unknown) }, by);
                }
                (Kind::CallExpression, Field::Function) => Change::Unknown,
                // A stream's operators change it.
                (Kind::BinaryExpression, Field::Left) if ty().is_none_or(|ty| ty.primitive().is_none()) => {
                    let operator = text_of(Binary::of(parent).and_then(Binary::operator));
                    if matches!(operator, "<<" | ">>") { Change::Unknown } else { Change::No }
                }
                _ => Change::No,
            };
        (change, parent)
    }

    fn change_of_argument(&self, argument: Node<'a>) -> Change {
        let Some(call) = argument.parent().and_then(Node::parent) else { return Change::No };
        let call = self.resolve_call(call);
        if matches!(&call.kind, CalleeKind::Constructor(ty) if ty.primitive().is_some()) {
            return Change::No;
        }
        let Some(index) = call.index_of(argument) else { return Change::Unknown };
        let value = value_of(argument);
        let mut changes = Vec::new();
        for candidate in &call.candidates {
            let Some(parameter) = candidate.slots[index].parameter() else { continue };
            let takes_it = is_changeable(&candidate.overload.parameters()[parameter].ty)
                && self
                    .type_wanted_for(candidate, index)
                    .is_some_and(|wanted| self.match_of_argument(value, &wanted) != Match::Impossible);
            changes.push(if takes_it { Change::Likely } else { Change::No });
        }
        // Nobody takes a number by reference only to read it.
        let is_number = || self.of(value).is_some_and(|ty| ty.primitive().is_some());
        if changes == [Change::Likely] && is_number() {
            Change::Yes
        } else {
            changes.into_iter().max().unwrap_or(Change::Unknown)
        }
    }

    fn change_of_receiver(&self, call: Call<'a>) -> (Change, Node<'a>) {
        if let Some(algorithm) = self.algorithm(call) {
            return (if algorithm.kind.changes_array() { Change::Yes } else { Change::No }, call.node);
        }
        let change = |overload: &Overload<'a>| match overload {
            Overload::Declared { signature, takes_receiver: true, .. } => {
                if is_changeable(&signature.parameters[0].ty) { Change::Likely } else { Change::No }
            }
            Overload::Declared { member, .. }
                if member.symbol.is_const_method() || member.symbol.delegate_kind().is_some() =>
            {
                Change::No
            }
            // People leave `const` off, so only our own declarations show that a method is there to change something.
            Overload::Declared { member, signature, .. } if member.symbol.origin() == Origin::BuiltIn => {
                match signature.result.reference {
                    Some(_) => self.change_at(call.node).0,
                    None if call.node.parent_if(Kind::ExpressionStatement).is_some() => Change::Yes,
                    None => Change::Unknown,
                }
            }
            _ => Change::Unknown,
        };
        (self.resolve_call(call.node).overloads().map(change).max().unwrap_or(Change::Unknown), call.node)
    }

    /// Whether the compiler is known to refuse a change to the variable.
    pub fn is_read_only(&self, id: VariableId) -> bool {
        let variable = &self.cx.scopes.variables[id];
        let written = WrittenType::of_part(variable.stated_type());
        let is_value = || self.of_variable(id).is_some_and(|ty| !self.cx.is_handle(&ty));
        if variable.is_reference() {
            return (written.is_const && is_value()) || variable.sources().iter().any(|&id| self.is_read_only(id));
        }
        let binding = Binding::of(variable.declaration).filter(|_| variable.capture.is_none());
        let Some(declaration) = binding.map(|binding| binding.node) else { return false };
        let is_by_value = written.reference.is_none() && self.cx.file.language.has_const_parameters;
        match declaration.kind() {
            _ if written.is_const && is_value() => true,
            Kind::LoopVariable if is_by_value => true,
            Kind::Parameter if written.is_auto() => {
                let ty = self.of_variable(id);
                is_value()
                    && ty.is_some_and(|ty| {
                        ty.is_const || (ty.reference.is_none() && self.cx.file.language.has_const_parameters)
                    })
            }
            Kind::Parameter => is_by_value && is_value(),
            // An `auto&` is as const as what it refers to.
            _ if written.is_auto() && written.reference.is_some() => {
                let value = Declarator::of(declaration).and_then(Declarator::value);
                let range = EachLoop::around(declaration).and_then(EachLoop::range);
                value.or(range).is_some_and(|value| self.is_const_value(value))
            }
            _ => false,
        }
    }

    /// Whether an expression that is no handle is known to be const.
    pub fn is_const_value(&self, value: Node<'a>) -> bool {
        let value = value.without_parentheses();
        if let &[id, ..] = self.cx.scopes.meaning(value) {
            return self.deeper(|| Some(self.is_read_only(id))).unwrap_or(false);
        }
        let whole = ast::Member::of(value).and_then(ast::Member::object).or(Index::of(value).and_then(Index::object));
        let is_value = |ty: Type<'a>| !self.cx.is_handle(&ty);
        let is_in_const = |whole| self.of(whole).is_some_and(is_value) && self.is_const_value(whole);
        self.of(value).is_some_and(|ty| ty.is_const) || whole.is_some_and(is_in_const)
    }
}

fn is_changeable(ty: &WrittenType) -> bool {
    !ty.is_const && ty.reference.is_some_and(|mode| mode != Reference::In)
}

/// What a variable of this type may do to the one that it is made from.
fn change_through(ty: Option<Node<'_>>) -> Change {
    if is_changeable(&WrittenType::of_part(ty)) { Change::Likely } else { Change::No }
}
