//! Follows each use of a variable outwards, and through the variables of loops over it.

use std::cell::{OnceCell, RefCell};

use rustc_hash::FxHashMap;

use super::effect::{Change, Effect};
use super::values::{Transfer, Values};
use super::{calls, operators};
use crate::analysis::context::Context;
use crate::analysis::scopes::VariableId;
use crate::analysis::typing::inference::Inference;
use crate::analysis::typing::purity::Purity;
use crate::symbols::{Type, WrittenType};
use crate::syntax::ast::{Binding, Call, Declarator, EachLoop, Entry, View};
use crate::syntax::{Field, Kind, Node, NodeId};

#[derive(Default)]
pub(in crate::analysis::typing) struct KnownChanges<'a> {
    of_variables: RefCell<FxHashMap<VariableId, Change>>,
    with_copies: RefCell<FxHashMap<VariableId, Change>>,
    at_values: RefCell<FxHashMap<NodeId, (Change, Node<'a>)>>,
    variables_by_declaration: OnceCell<FxHashMap<NodeId, VariableId>>,
}

#[derive(Clone, Copy)]
pub(in crate::analysis::typing) struct Changes<'i, 'c, 'a> {
    pub cx: Context<'c, 'a>,
    pub inference: &'i Inference<'c, 'a>,
    pub purity: &'i Purity<'c, 'a>,
    pub known: &'i KnownChanges<'a>,
}

impl<'i, 'c, 'a> Changes<'i, 'c, 'a> {
    pub fn of_variable(&self, id: VariableId) -> Change {
        if let Some(&known) = self.known.of_variables.borrow().get(&id) {
            return known;
        }
        let scopes = self.cx.scopes;
        let mut change = Change::No;
        for alias in scopes.with_references(id) {
            for &name in &scopes.variables[alias].uses {
                change = change.max(self.at(name).0);
            }
        }
        self.known.of_variables.borrow_mut().insert(id, change);
        change
    }

    pub fn of_variable_and_copies(&self, id: VariableId) -> Change {
        if let Some(&known) = self.known.with_copies.borrow().get(&id) {
            return known;
        }
        let mut change = self.of_variable(id);
        for &capture in &self.cx.scopes.variables[id].captured_as {
            change = change.max(self.of_variable_and_copies(capture));
        }
        self.known.with_copies.borrow_mut().insert(id, change);
        change
    }

    /// Follows a value outwards, as from `Buffs` to `Buffs[0].Left -= 1`. The node is the expression with the most effect.
    pub fn at(&self, value: Node<'a>) -> (Change, Node<'a>) {
        let mut path = Vec::new();
        let mut part = value.with_parentheses();
        let mut most = loop {
            if let Some(&known) = self.known.at_values.borrow().get(&part.id()) {
                break known;
            }
            let user = user_of(part);
            let effect = self.effect(part, user);
            path.push((part, effect.change, user));
            if !effect.gives_part {
                break (effect.change, user);
            }
            part = user.with_parentheses();
        };
        for (part, change, user) in path.into_iter().rev() {
            if change > most.0 {
                most = (change, user);
            }
            self.known.at_values.borrow_mut().insert(part.id(), most);
        }
        most
    }

    /// As [`Self::at`], if the change is certain. It needs no types for a value that is only an operand or a condition.
    pub fn certain_at(&self, value: Node<'a>) -> Option<Node<'a>> {
        let value = value.with_parentheses();
        let is_only_read = value.role() == Field::Condition
            || matches!(value.parent()?.kind(), Kind::BinaryExpression | Kind::Interpolation | Kind::ReturnStatement);
        if is_only_read {
            return None;
        }
        let (change, by) = self.at(value);
        (change == Change::Yes).then_some(by)
    }

    pub fn as_left_operand(&self, value: Node<'a>) -> Change {
        operators::left_operand(self.values(), value)
    }

    fn effect(&self, value: Node<'a>, user: Node<'a>) -> Effect {
        let Some(parent) = value.parent() else { return Change::Unknown.into() };
        let values = self.values();
        match (parent.kind(), value.role()) {
            (Kind::AssignmentExpression, Field::Left) | (Kind::UpdateExpression, _) => {
                operators::assigned(values, value).into()
            }
            (Kind::AssignmentExpression, _) => operators::right_of_assignment(values, value, parent).into(),
            (Kind::MemberExpression | Kind::IndexExpression, Field::Object) | (_, Field::Function) => {
                calls::accessed(values, value, user)
            }
            (Kind::ArgumentList | Kind::IndexExpression, _) => calls::argument(values, value, user).into(),
            (Kind::NamedArgument, _) => calls::argument(values, parent, user).into(),
            (Kind::UnaryExpression, _) => operators::unary_operand(values, value, parent),
            (Kind::BinaryExpression, _) => operators::binary_operand(values, value, parent).into(),
            (Kind::ConditionalExpression, Field::Consequence | Field::Alternative) => Effect::PART,
            (_, Field::Range) => self.looped_over(value, parent).into(),
            (Kind::Declarator | Kind::Capture, Field::Value) => self.initializer(value, parent).into(),
            (Kind::ReturnStatement, _) => self.returned(value).into(),
            (Kind::InitializerList | Kind::CastExpression, _) => values.read_or_handle_taken(value).into(),
            (_, Field::Condition) | (Kind::SwitchStatement | Kind::CaseClause | Kind::Interpolation, _) => {
                values.read(value).into()
            }
            (Kind::ExpressionStatement | Kind::ForStatement, _) => Change::No.into(),
            _ => Change::Unknown.into(),
        }
    }

    /// The type of the variable that a node declares, with its `&` even if it is `auto&`.
    fn declared_type(&self, declaration: Node<'a>) -> Option<Type<'a>> {
        let written = WrittenType::of_part(Binding::of(declaration)?.ty());
        let ty = match self.variable_declared_by(declaration) {
            Some(id) => self.inference.of_variable(id)?,
            None => self.cx.resolve(&written),
        };
        Some(Type { reference: written.reference, is_const: written.is_const, ..ty }).filter(Type::is_stated)
    }

    fn variable_declared_by(&self, declaration: Node<'a>) -> Option<VariableId> {
        let all = self.known.variables_by_declaration.get_or_init(|| {
            let variables = self.cx.scopes.variables.iter_enumerated();
            variables.map(|(id, variable)| (variable.declaration.id(), id)).collect()
        });
        all.get(&declaration.id()).copied()
    }

    /// `Type Name = value`, as a local or in a capture list.
    fn initializer(&self, value: Node<'a>, declaration: Node<'a>) -> Change {
        let stated = Declarator::of(declaration).map_or(Entry::of(declaration).and_then(Entry::ty), Declarator::ty);
        match self.declared_type(declaration) {
            Some(wanted) => self.values().given_to(value, &wanted, Transfer::Copy),
            None if WrittenType::of_part(stated).is_changeable_reference() => Change::Likely,
            None => self.values().read_or_handle_taken(value),
        }
    }

    fn returned(&self, value: Node<'a>) -> Change {
        let wanted = match self.cx.scopes.frame_of(value) {
            Some(lambda) => self.inference.result(lambda),
            None => self.cx.stated(self.cx.place.result()),
        };
        match wanted {
            Some(wanted) => self.values().given_to(value, &wanted, Transfer::Copy),
            None => self.values().given_to_unseen_operator(value),
        }
    }

    fn looped_over(&self, container: Node<'a>, each: Node<'a>) -> Change {
        if self.values().is_handle(container) {
            return Change::No;
        }
        let given = self.inference.of(container).and_then(|ty| self.inference.loop_variable_over(&ty));
        let variables = EachLoop::of(each).into_iter().flat_map(EachLoop::variables);
        variables.map(|variable| self.through_loop_variable(variable, given.as_ref())).max().unwrap_or(Change::Unknown)
    }

    /// `given` is what the container gives a loop, if that is known.
    fn through_loop_variable(&self, variable: Binding<'a>, given: Option<&Type<'a>>) -> Change {
        let written = WrittenType::of_part(variable.ty());
        if written.is_changeable_reference() {
            return Change::Likely;
        }
        let Some(given) = given else { return Change::Unknown };
        if !self.cx.rules().is_iterator(given) {
            let Some(wanted) = self.declared_type(variable.node) else { return Change::Unknown };
            return self.values().type_given_to(given, &wanted, Transfer::ByValue);
        }
        let id = self.variable_declared_by(variable.node);
        match self.inference.deeper(|| Some(self.of_variable(id?))) {
            // Only `auto` can become the iterator of a const container.
            Some(Change::No) if written.is_auto() => Change::No,
            Some(change) => change.max(Change::Unknown),
            None => Change::Unknown,
        }
    }

    fn values(&self) -> Values<'i, 'c, 'a> {
        Values { cx: self.cx, inference: self.inference, purity: self.purity }
    }
}

/// The expression that uses a value: its parent, or the whole call that it is the receiver or an argument of.
fn user_of(value: Node<'_>) -> Node<'_> {
    let mut user = value.parent().unwrap_or(value);
    if user.is(Kind::MemberExpression) {
        return Call::of_callee(user.with_parentheses()).map_or(user, |call| call.node);
    }
    while matches!(user.kind(), Kind::NamedArgument | Kind::ArgumentList)
        && let Some(parent) = user.parent()
    {
        user = parent;
    }
    user
}
