//! Whether code may change a variable.
//!
//! ```angelscript
//! Show(Ammo);                        // No: the declared parameter is `int`.
//! Clip += Ammo;                      // Yes: `opAddAssign(int& Spare)`.
//! Studio::Reload(Ammo);              // Unknown: nothing declares the function.
//! for (auto Pair : Buffs)            // Yes: the loop's variable points into the map.
//!     Pair.Value.Left -= 1;
//! Dice.RandRange(1, 6);              // Hidden: a const method of an engine's struct.
//! ```
//!
//! A wrong `No` loses a write, since `[&Ammo]` then becomes a copy. So every rule here ends in `Unknown`, and lists the
//! uses that declarations prove only to read.

use std::cell::{OnceCell, RefCell};

use rustc_hash::FxHashMap;

use super::callees::{CalleeKind, Overload};
use super::conversion::Match;
use super::inference::Inference;
use super::numbers::{method_of_assignment, method_of_unary, methods_of_binary};
use super::purity::{Purity, Reading};
use super::resolved_call::{ResolvedCall, Slot, value_of};
use crate::analysis::context::Context;
use crate::analysis::language::ByValue;
use crate::analysis::scopes::VariableId;
use crate::symbols::{ItemKind, Member, Origin, Reference, Type, WrittenType};
use crate::syntax::ast::{self, Assignment, Binary, Binding, Call, Declarator, EachLoop, Entry, Unary, View, text_of};
use crate::syntax::{Field, Kind, Node, NodeId};

/// What code does to a variable. Changing the object behind a handle does not change the handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Change {
    /// It is proved only to be read.
    No,
    /// It is used as a const value could be, by code that may change it all the same.
    Hidden,
    /// It goes to code that the sources do not show.
    Unknown,
    /// It goes to code that has asked to be able to change it.
    Likely,
    Yes,
}

#[derive(Default)]
pub(super) struct KnownChanges<'a> {
    of_variables: RefCell<FxHashMap<VariableId, Change>>,
    at_values: RefCell<FxHashMap<NodeId, (Change, Node<'a>)>>,
    variables_by_declaration: OnceCell<FxHashMap<NodeId, VariableId>>,
}

#[derive(Clone, Copy)]
pub(super) struct Changes<'i, 'c, 'a> {
    pub cx: Context<'c, 'a>,
    pub inference: &'i Inference<'c, 'a>,
    pub purity: &'i Purity<'c, 'a>,
    pub known: &'i KnownChanges<'a>,
}

/// What one expression does to a value that is directly inside it.
#[derive(Clone, Copy)]
struct Effect {
    change: Change,
    /// Whether the expression stands for the value or a part of it, so that what happens to it counts too.
    gives_part: bool,
}

impl Effect {
    const PART: Self = Self { change: Change::No, gives_part: true };

    fn max(self, other: Self) -> Self {
        Self { change: self.change.max(other.change), gives_part: self.gives_part || other.gives_part }
    }
}

impl From<Change> for Effect {
    fn from(change: Change) -> Self {
        Self { change, gives_part: false }
    }
}

/// How a variable or a parameter that is no reference gets its value.
#[derive(Clone, Copy, PartialEq)]
enum Transfer {
    Copy,
    /// As the target passes by value, which may be as an alias.
    ByValue,
}

impl<'a> Changes<'_, '_, 'a> {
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

    fn effect(&self, value: Node<'a>, user: Node<'a>) -> Effect {
        let Some(parent) = value.parent() else { return Change::Unknown.into() };
        match (parent.kind(), value.role()) {
            (Kind::AssignmentExpression, Field::Left) | (Kind::UpdateExpression, _) => self.assigned(value).into(),
            (Kind::AssignmentExpression, _) => self.right_of_assignment(value, parent).into(),
            (Kind::MemberExpression | Kind::IndexExpression, Field::Object) | (_, Field::Function) => {
                self.accessed(value, user)
            }
            (Kind::ArgumentList | Kind::IndexExpression, _) => self.argument(value, user).into(),
            (Kind::NamedArgument, _) => self.argument(parent, user).into(),
            (Kind::UnaryExpression, _) => self.unary_operand(value, parent),
            (Kind::BinaryExpression, _) => self.binary_operand(value, parent).into(),
            (Kind::ConditionalExpression, Field::Consequence | Field::Alternative) => Effect::PART,
            (_, Field::Range) => self.looped_over(value, parent).into(),
            (Kind::Declarator | Kind::Capture, Field::Value) => self.initializer(value, parent).into(),
            (Kind::ReturnStatement, _) => self.returned(value).into(),
            (Kind::InitializerList | Kind::CastExpression, _) => self.read_or_handle_taken(value).into(),
            (_, Field::Condition) | (Kind::SwitchStatement | Kind::CaseClause | Kind::Interpolation, _) => {
                self.read(value).into()
            }
            (Kind::ExpressionStatement | Kind::ForStatement, _) => Change::No.into(),
            _ => Change::Unknown.into(),
        }
    }

    // What is known of a value

    fn is_handle(&self, value: Node<'a>) -> bool {
        self.cx.scopes.lambda_value(value).is_some()
            || self.inference.of(value).is_some_and(|ty| self.cx.is_handle(&ty))
    }

    /// Whether a value is of a type that has no methods.
    fn is_scalar(&self, value: Node<'a>) -> bool {
        matches!(value.without_parentheses().kind(), Kind::NullLiteral | Kind::CharacterLiteral)
            || self.inference.of(value).is_some_and(|ty| self.cx.is_scalar(&ty))
    }

    /// A use that a const value allows.
    fn read(&self, value: Node<'a>) -> Change {
        match self.inference.of(value) {
            Some(ty) => self.read_of_type(&ty),
            None if self.is_handle(value) => Change::No,
            None => Change::Hidden,
        }
    }

    fn read_of_type(&self, ty: &Type<'a>) -> Change {
        match self.purity.reading(ty) {
            Reading::Pure => Change::No,
            Reading::MayChange => Change::Hidden,
            Reading::NeedsChangeable => Change::Unknown,
        }
    }

    /// As [`Self::read`], where the compiler may instead take a handle of an object, through which it can be changed.
    fn read_or_handle_taken(&self, value: Node<'a>) -> Change {
        let is_object = self.inference.of(value).is_some_and(|ty| self.cx.rules().may_be_object(&ty));
        if is_object { Change::Unknown } else { self.read(value) }
    }

    /// A value goes to an operator or a setter that no source shows. Nearly all of those take a struct as const.
    fn given_to_unseen_operator(&self, value: Node<'a>) -> Change {
        if self.is_scalar(value) || self.is_handle(value) {
            Change::Unknown
        } else {
            self.read(value).max(Change::Hidden)
        }
    }

    /// Whether a type has no operator or constructor that changes an argument, other than those that the sources show.
    fn hides_no_operators(&self, ty: &Type<'a>) -> bool {
        if ty.declaration().is_some_and(|symbol| symbol.is_from_script()) {
            // A base that is undeclared has no operators, but one that is beyond the limit may.
            return self.cx.ancestors(ty).undeclared.is_none_or(|base| base.declaration().is_none());
        }
        self.cx.is_scalar(ty) || self.purity.is_built_in(ty) || (self.cx.is_handle(ty) && !ty.is_explicit_handle())
    }

    // Values that initialize something

    /// What happens to a value that initializes a variable, a parameter or a result of the type `wanted`.
    fn given_to(&self, value: Node<'a>, wanted: &Type<'a>, transfer: Transfer) -> Change {
        match self.inference.of(value) {
            Some(given) => self.type_given_to(&given, wanted, transfer),
            None if wanted.is_changeable_reference() => Change::Likely,
            None => self.read(value),
        }
    }

    fn type_given_to(&self, given: &Type<'a>, wanted: &Type<'a>, transfer: Transfer) -> Change {
        if wanted.is_changeable_reference() {
            return Change::Likely;
        }
        let passes_aliases = self.cx.rules().by_value() == ByValue::ConstAlias;
        let is_same_type = self.cx.are_same(&given.bare(), &wanted.bare());
        let takes_handle = wanted.is_explicit_handle() && !given.is_explicit_handle();
        // Only upstream makes a copy for `T&in`.
        let is_changeable_alias = passes_aliases && wanted.reference == Some(Reference::In) && !wanted.is_const;
        // `const AActor&` is a changeable reference to a `const AActor`.
        let may_reseat =
            passes_aliases && wanted.reference == Some(Reference::Plain) && self.cx.is_handle(given) && given.is_const;
        if takes_handle || is_changeable_alias || may_reseat || (!is_same_type && self.is_made_by_changing(wanted)) {
            return Change::Unknown;
        }
        let is_copied = is_same_type && wanted.reference.is_none() && (transfer == Transfer::Copy || !passes_aliases);
        let runs_no_script = given.arguments().is_empty() && !given.declaration().is_some_and(|it| it.is_from_script());
        if is_copied && runs_no_script { Change::No } else { self.read_of_type(given) }
    }

    /// Whether a type has a constructor that could convert a value, and takes it by changeable reference.
    fn is_made_by_changing(&self, ty: &Type<'a>) -> bool {
        let constructors = self.inference.callees.constructors(ty.bare()).overloads;
        let mut first_parameters = constructors.iter().filter_map(|constructor| constructor.parameters().first());
        first_parameters.any(|parameter| parameter.ty.is_changeable_reference())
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
            Some(wanted) => self.given_to(value, &wanted, Transfer::Copy),
            None if WrittenType::of_part(stated).is_changeable_reference() => Change::Likely,
            None => self.read_or_handle_taken(value),
        }
    }

    fn returned(&self, value: Node<'a>) -> Change {
        let wanted = match self.cx.scopes.frame_of(value) {
            Some(lambda) => self.inference.result(lambda),
            None => self.cx.stated(self.cx.place.result()),
        };
        match wanted {
            Some(wanted) => self.given_to(value, &wanted, Transfer::Copy),
            None => self.given_to_unseen_operator(value),
        }
    }

    fn looped_over(&self, container: Node<'a>, each: Node<'a>) -> Change {
        if self.is_handle(container) {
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
            return self.type_given_to(given, &wanted, Transfer::ByValue);
        }
        let id = self.variable_declared_by(variable.node);
        match self.inference.deeper(|| Some(self.of_variable(id?))) {
            // Only `auto` can become the iterator of a const container.
            Some(Change::No) if written.is_auto() => Change::No,
            Some(change) => change.max(Change::Unknown),
            None => Change::Unknown,
        }
    }

    // Assignments

    fn assigned(&self, value: Node<'a>) -> Change {
        let is_reseated = value.without_parentheses().is(Kind::UnaryExpression);
        // With no `@`, upstream assigns to the object.
        let is_object_assigned = !is_reseated
            && match self.inference.of(value) {
                Some(ty) => ty.is_explicit_handle(),
                None => self.cx.rules().is_lambda_a_handle() && self.cx.scopes.lambda_value(value).is_some(),
            };
        if is_object_assigned { Change::No } else { Change::Yes }
    }

    fn right_of_assignment(&self, value: Node<'a>, assignment: Node<'a>) -> Change {
        let Some(assignment) = Assignment::of(assignment) else { return Change::Unknown };
        let Some(left) = assignment.left().map(Node::without_parentheses) else { return Change::Unknown };
        let reseated = Unary::of(left).and_then(Unary::operand);
        let by_setter = self.given_to_setters(value, reseated.unwrap_or(left));
        let Some(wanted) = self.inference.of(left) else {
            return by_setter.unwrap_or_else(|| self.given_to_unseen_operator(value));
        };
        let wanted = wanted.without_reference();
        let method = method_of_assignment(text_of(assignment.operator()));
        let by_operator = if reseated.is_some() || self.cx.is_scalar(&wanted) {
            self.given_to(value, &wanted, Transfer::Copy)
        } else if let Some(change) = self.given_to_operator(value, left, method) {
            change
        } else if self.hides_no_operators(&wanted) || self.has_type(value, &wanted) {
            self.given_to(value, &wanted.bare(), Transfer::Copy)
        } else {
            self.given_to_unseen_operator(value)
        };
        by_operator.max(by_setter.unwrap_or(Change::No))
    }

    fn has_type(&self, value: Node<'a>, ty: &Type<'a>) -> bool {
        self.inference.of(value).is_some_and(|given| self.cx.are_same(&given.bare(), &ty.bare()))
    }

    /// `None` if `property` has no declared setter.
    fn given_to_setters(&self, value: Node<'a>, property: Node<'a>) -> Option<Change> {
        let names = self.inference.names;
        let setters = match ast::Member::of(property) {
            Some(access) => names.setters_of(&self.inference.of(access.object()?)?, text_of(access.member())),
            None if !self.cx.scopes.meaning(property).is_empty() => return None,
            None if matches!(property.kind(), Kind::Identifier | Kind::ScopedIdentifier) => {
                names.setters_of_outside_name(&property.compact_text())
            }
            None => return None,
        };
        let signatures = setters.iter().filter_map(|setter| self.cx.file.symbols.signature(setter));
        let parameters = signatures.filter_map(|mut signature| signature.parameters.pop());
        parameters.map(|parameter| self.given_to(value, &parameter.ty, Transfer::ByValue)).max()
    }

    // Operators

    fn unary_operand(&self, value: Node<'a>, unary: Node<'a>) -> Effect {
        let operator = text_of(Unary::of(unary).and_then(Unary::operator));
        if operator == "@" {
            let change = if self.is_handle(value) { Change::No } else { Change::Unknown };
            return Effect { change, gives_part: true };
        }
        match method_of_unary(operator) {
            Some(method) => self.receiver_of_operator(value, method, None).into(),
            None => self.read(value).into(),
        }
    }

    /// In `A + B` the compiler may call `A.opAdd(B)` or `B.opAdd_r(A)`, so each operand has both roles.
    fn binary_operand(&self, value: Node<'a>, binary: Node<'a>) -> Change {
        let Some(binary) = Binary::of(binary) else { return Change::Unknown };
        let is_left = value.role() == Field::Left;
        let Some(other) = (if is_left { binary.right() } else { binary.left() }) else { return Change::Unknown };
        let mut change = self.read(value);
        for &(of_left, of_right) in methods_of_binary(text_of(binary.operator())) {
            let (own_method, others_method) = if is_left { (of_left, of_right) } else { (of_right, of_left) };
            change = change.max(self.receiver_of_operator(value, own_method, Some(other)));
            if self.is_scalar(other) {
                continue;
            }
            change = change.max(match self.given_to_operator(value, other, others_method) {
                Some(declared) => declared,
                None if self.inference.of(other).is_some_and(|ty| self.hides_no_operators(&ty)) => Change::No,
                // A stream reads into its operand.
                None if is_shift(others_method) => Change::Unknown,
                None => self.given_to_unseen_operator(value),
            });
        }
        change
    }

    fn receiver_of_operator(&self, value: Node<'a>, method: &str, argument: Option<Node<'a>>) -> Change {
        if self.is_scalar(value) || self.is_handle(value) {
            return Change::No;
        }
        let call = self.inference.resolve_operator(Some(value), method, Vec::from_iter(argument));
        match self.receiver(value, &call, None) {
            Some(effect) => effect.change,
            None if self.inference.of(value).is_some_and(|ty| self.hides_no_operators(&ty)) => self.read(value),
            None if is_shift(method) => Change::Unknown,
            None => Change::Hidden,
        }
    }

    /// `None` if the receiver has no declared operator that could take the value.
    fn given_to_operator(&self, value: Node<'a>, receiver: Node<'a>, method: &str) -> Option<Change> {
        self.given_to_call(&self.inference.resolve_operator(Some(receiver), method, vec![value]), 0)
    }

    // Calls, indices and members

    /// `argument` comes with its name. `call` may also be an index expression or a declarator.
    fn argument(&self, argument: Node<'a>, call: Node<'a>) -> Change {
        let value = value_of(argument);
        let call = self.inference.resolve_call(call);
        let Some(index) = call.index_of(argument) else { return Change::Unknown };
        if let Some(change) = self.given_to_call(&call, index) {
            return change;
        }
        match &call.kind {
            CalleeKind::Constructor(ty) if call.arguments.len() == 1 && self.has_type(value, ty) => {
                self.given_to(value, ty, Transfer::Copy)
            }
            CalleeKind::Constructor(ty) if self.hides_no_operators(ty) => self.read_or_handle_taken(value),
            _ => Change::Unknown,
        }
    }

    /// The most that the overloads do to the argument with this index. `None` if no declared overload could take it.
    fn given_to_call(&self, call: &ResolvedCall<'a>, index: usize) -> Option<Change> {
        let value = value_of(call.arguments[index]);
        let mut changes = Vec::new();
        for candidate in &call.candidates {
            if !candidate.lines_up() && !candidate.slots.contains(&Slot::UnknownName) {
                continue;
            }
            let wanted = self.inference.type_wanted_for(candidate, index).filter(Type::is_stated);
            let Some(wanted) = wanted else {
                changes.push(Change::Unknown);
                continue;
            };
            if self.inference.match_of_argument(value, &wanted) != Match::Impossible {
                let transfer = if is_built_in(&candidate.overload) { Transfer::Copy } else { Transfer::ByValue };
                changes.push(self.given_to(value, &wanted, transfer));
            }
        }
        // Nobody takes a number by reference only to read it.
        if changes == [Change::Likely] && self.inference.of(value).is_some_and(|ty| ty.primitive().is_some()) {
            return Some(Change::Yes);
        }
        changes.into_iter().max()
    }

    /// `user` is `value.Member`, `value.Method(...)`, `value[...]` or `value(...)`.
    fn accessed(&self, value: Node<'a>, user: Node<'a>) -> Effect {
        if self.is_handle(value) {
            return Change::No.into();
        }
        // A value of an unknown type may be a handle, so no more than this is certain.
        let Some(ty) = self.inference.of(value) else { return Change::Unknown.into() };
        if let Some(access) = ast::Member::of(user) {
            return self.member(value, &ty, access);
        }
        if let Some(algorithm) = Call::of(user).and_then(|call| self.inference.algorithm(call)) {
            return if algorithm.kind.changes_array() { Change::Yes } else { self.read(value) }.into();
        }
        let unknown = Effect { change: Change::Unknown, gives_part: user.is(Kind::IndexExpression) };
        self.receiver(value, &self.inference.resolve_call(user), Some(user)).unwrap_or(unknown)
    }

    fn member(&self, value: Node<'a>, ty: &Type<'a>, access: ast::Member<'a>) -> Effect {
        let name = text_of(access.member());
        let names = self.inference.names;
        let members = names.members_for(ty, name).unwrap_or_default();
        let is_field = |member: &Member<'a>| matches!(member.symbol.kind, ItemKind::Variable(_));
        let has_setter = || !members.iter().all(is_field) || !names.setters_of(ty, name).is_empty();
        if is_assigned(access.node) && has_setter() {
            return Effect { change: Change::Yes, gives_part: true };
        }
        let effects = members.iter().map(|member| match member.symbol.kind {
            ItemKind::Variable(_) => Effect::PART,
            ItemKind::Function { is_property: true, .. } => self.method(value, member, Some(access.node)),
            _ => Effect { change: Change::Unknown, gives_part: true },
        });
        // An engine's member that no source declares is a field or a const getter.
        effects.reduce(Effect::max).unwrap_or(Effect { change: self.read(value), gives_part: true })
    }

    /// What a call does to the value that it is called on. `None` if no overload is declared.
    fn receiver(&self, value: Node<'a>, call: &ResolvedCall<'a>, user: Option<Node<'a>>) -> Option<Effect> {
        // What the built-in declarations say of a method is more exact than what generated ones say.
        let has_built_in = call.candidates.iter().any(|it| is_built_in(&it.overload) && it.lines_up());
        let overloads = call.overloads().filter(|it| !has_built_in || is_built_in(it) || it.is_from_script());
        let effects = overloads.map(|overload| match overload {
            Overload::Declared { member, signature, takes_receiver: true } => {
                let wanted = self.cx.file.symbols.resolve_for(member, &signature.parameters[0].ty);
                self.given_to(value, &wanted, Transfer::ByValue).into()
            }
            Overload::Declared { member, .. } => self.method(value, member, user),
            Overload::Lambda(_) => Change::No.into(),
        });
        effects.reduce(Effect::max)
    }

    /// What one method, getter or operator does to its object. `user` is the expression that calls it.
    fn method(&self, value: Node<'a>, method: &Member<'a>, user: Option<Node<'a>>) -> Effect {
        let symbol = method.symbol;
        // Calling a delegate does not change it.
        if symbol.delegate_kind().is_some() {
            return Change::No.into();
        }
        let Some(signature) = symbol.item.signature() else { return Change::Unknown.into() };
        let gives_reference = signature.result.reference.is_some();
        if symbol.origin() != Origin::BuiltIn {
            if symbol.is_const_method() {
                return self.read(value).into();
            }
            // People leave `const` off, so such a method is not known to change anything.
            let is_accessor = user.is_some_and(|user| !user.is(Kind::CallExpression));
            return Effect { change: Change::Unknown, gives_part: gives_reference && is_accessor };
        }
        if gives_reference {
            Effect::PART
        } else if symbol.is_const_method() {
            // The engine may give an element by const reference where the declaration has a plain `T`.
            let element = method.argument_for(&signature.result);
            Effect { change: Change::No, gives_part: element.is_some_and(|ty| !self.purity.is_pure(ty)) }
        } else if user.is_some_and(|user| user.parent_if(Kind::ExpressionStatement).is_some()) {
            Change::Yes.into()
        } else {
            Change::Unknown.into()
        }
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

/// Whether an expression is what an assignment, `++` or `--` writes to, with or without `@`.
fn is_assigned(target: Node<'_>) -> bool {
    let mut target = target.with_parentheses();
    if let Some(unary) = Unary::around(target)
        && text_of(unary.operator()) == "@"
    {
        target = unary.node.with_parentheses();
    }
    target.parent_if(Kind::UpdateExpression).is_some()
        || (target.role() == Field::Left && target.parent_if(Kind::AssignmentExpression).is_some())
}

fn is_shift(method: &str) -> bool {
    method.starts_with("opSh")
}

fn is_built_in(overload: &Overload<'_>) -> bool {
    overload.member().is_some_and(|member| member.symbol.origin() == Origin::BuiltIn)
}
