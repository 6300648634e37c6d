//! The types of expressions.

use super::state::Inference;
use crate::analysis::typing::numbers::{methods_of_arithmetic, type_of_literal};
use crate::symbols::{Member, Primitive, Type};
use crate::syntax::ast::{self, Assignment, Binary, Call, Conditional, Conversion, Index, Unary, View, text_of};
use crate::syntax::{Kind, Node};

impl<'a> Inference<'_, 'a> {
    pub fn of(&self, expression: Node<'a>) -> Option<Type<'a>> {
        // A chain such as `A + B + C` is typed from its innermost link outwards, so its length needs no recursion.
        let mut chain = Vec::new();
        let mut ty = None;
        let mut next = Some(expression);
        while let Some(link) = next.map(Node::without_parentheses) {
            if let Some(known) = self.known.expressions.borrow().get(&link.id()) {
                ty = known.clone();
                break;
            }
            chain.push(link);
            next = previous_link(link);
        }
        for link in chain.into_iter().rev() {
            ty = self.deeper(|| self.infer(link)).filter(Type::is_stated);
            self.known.expressions.borrow_mut().insert(link.id(), ty.clone());
        }
        ty
    }

    /// The type of the value that each declared setter of a property takes.
    pub fn taken_by_setters(&self, property: Node<'a>) -> Vec<Type<'a>> {
        let is_name = matches!(property.kind(), Kind::Identifier | Kind::ScopedIdentifier);
        let setters = if let Some(access) = ast::Member::of(property) {
            let Some(object) = access.object().and_then(|object| self.of(object)) else { return Vec::new() };
            self.names.setters_of(&object, text_of(access.member()))
        } else if is_name && self.cx.scopes.meaning(property).is_empty() {
            self.names.setters_of_outside_name(&property.compact_text())
        } else {
            return Vec::new();
        };
        let signatures = setters.iter().filter_map(|setter| self.cx.file.symbols.signature(setter));
        signatures.filter_map(|mut signature| Some(signature.parameters.pop()?.ty)).collect()
    }

    /// What an assignment to `target` wants. A property may have a setter and no getter.
    pub fn of_target(&self, target: Node<'a>) -> Option<Type<'a>> {
        if let Some(ty) = self.of(target) {
            return Some(ty);
        }
        let target = target.without_parentheses();
        let property = Unary::of(target).and_then(Unary::operand).unwrap_or(target);
        self.conversions.agreed(self.taken_by_setters(property).into_iter().map(Some))
    }

    fn infer(&self, node: Node<'a>) -> Option<Type<'a>> {
        let variables = self.cx.scopes.meaning(node);
        if !variables.is_empty() {
            return self.conversions.agreed(variables.iter().map(|&id| self.of_variable(id)));
        }
        let symbols = self.cx.file.symbols;
        let language = self.cx.file.language;
        match node.kind() {
            Kind::Identifier => self.names.of_outside_name(node.text()),
            Kind::ScopedIdentifier => self.names.of_global(&node.compact_text()),
            Kind::This => self.cx.this_type(),
            Kind::NumberLiteral => Some(type_of_literal(node.text(), language.real_literals).into()),
            Kind::BooleanLiteral => Some(Primitive::Bool.into()),
            Kind::NameLiteral => Some(symbols.global_type(language.name_type?)),
            Kind::StringLiteral | Kind::HeredocLiteral | Kind::ConcatenatedString | Kind::FormatString => {
                Some(symbols.global_type(language.string_type))
            }
            Kind::CastExpression => self.of_cast(Conversion::of(node)?),
            Kind::TypedInitializerList => self.cx.stated(Conversion::of(node)?.ty()),
            Kind::MemberExpression => {
                let access = ast::Member::of(node)?;
                self.names.of_member(&self.of(access.object()?)?, text_of(access.member()))
            }
            Kind::IndexExpression => {
                self.of_resolved(&self.resolve_call(node)).or_else(|| self.of_indexed_property(Index::of(node)?))
            }
            Kind::CallExpression => self.of_call(Call::of(node)?),
            Kind::AssignmentExpression => self.of(Assignment::of(node)?.left()?).filter(|ty| ty.primitive().is_some()),
            Kind::UnaryExpression | Kind::UpdateExpression => self.of_unary(Unary::of(node)?),
            Kind::BinaryExpression => self.of_binary(Binary::of(node)?),
            Kind::ConditionalExpression => {
                let choice = Conditional::of(node)?;
                self.of_choice([choice.consequence()?, choice.alternative()?])
            }
            _ => None,
        }
    }

    /// `Shelf.Items[0]`, where `Items` is a getter that takes the index.
    fn of_indexed_property(&self, index: Index<'a>) -> Option<Type<'a>> {
        let property = index.object().filter(|&property| self.cx.scopes.meaning(property).is_empty())?;
        match ast::Member::of(property) {
            Some(access) => self.names.of_indexed_member(&self.of(access.object()?)?, text_of(access.member())),
            None if property.is(Kind::Identifier) => self.names.of_indexed_outside_name(property.text()),
            None => None,
        }
    }

    fn of_choice(&self, branches: [Node<'a>; 2]) -> Option<Type<'a>> {
        let [Some(a), Some(b)] = branches.map(|branch| self.of_initializer(branch)) else {
            return self.of_alternatives(&branches, |branch| self.of_initializer(branch));
        };
        if !self.conversions.may_be_shared(&a) || !self.conversions.may_be_shared(&b) {
            return self.conversions.agreed([Some(a), Some(b)].into_iter());
        }
        if !self.cx.are_same(&a.bare(), &b.bare()) {
            return None;
        }
        let is_const = a.is_const || b.is_const;
        match (self.cx.is_handle(&a), self.cx.is_handle(&b)) {
            (true, true) => Some(Type { is_const, ..a }),
            // Versions of upstream differ on whether a const object is copied.
            _ if is_const => None,
            (false, false) => Some(a),
            _ => Some(a.into_handle()),
        }
    }

    /// The one type of several values. If one is null, that type is a handle.
    pub(super) fn of_alternatives(
        &self,
        values: &[Node<'a>],
        type_of: impl Fn(Node<'a>) -> Option<Type<'a>>,
    ) -> Option<Type<'a>> {
        let is_null = |value: &Node<'a>| value.without_parentheses().is(Kind::NullLiteral);
        let ty = self.conversions.agreed(values.iter().filter(|value| !is_null(value)).map(|&value| type_of(value)))?;
        Some(if values.iter().any(is_null) { self.cx.rules().handle_of(ty) } else { ty })
    }

    /// As [`Self::of`], except that upstream's constructors give a handle.
    pub(super) fn of_initializer(&self, value: Node<'a>) -> Option<Type<'a>> {
        let ty = self.of(value)?;
        let is_constructed = self.is_new_object(value) && self.constructs(value.without_parentheses());
        Some(if is_constructed { ty.into_handle() } else { ty })
    }

    /// Whether a call makes a script's object that nothing else has, which there is no need to copy.
    pub(super) fn is_new_object(&self, value: Node<'a>) -> bool {
        if !value.without_parentheses().is(Kind::CallExpression) {
            return false;
        }
        let Some(ty) = self.of(value) else { return false };
        let is_script_class =
            ty.declaration().is_some_and(|symbol| symbol.is_from_script() && symbol.class().is_some());
        is_script_class && ty.reference.is_none() && self.cx.rules().may_be_object(&ty)
    }

    fn of_cast(&self, cast: Conversion<'a>) -> Option<Type<'a>> {
        let ty = self.cx.rules().handle_of(self.cx.stated(cast.ty())?);
        if !self.cx.rules().cast_keeps_const() {
            return Some(ty);
        }
        let value = cast.value()?;
        match self.of(value) {
            Some(given) => Some(Type { is_const: ty.is_const || given.is_const, ..ty }),
            // The application's functions rarely give const objects, and a choice that has no type often does.
            None if value.subtree().any(|node| node.is(Kind::ConditionalExpression)) => None,
            None => Some(ty),
        }
    }

    /// Whether an expression is a call, or a member that a script's accessor gives.
    pub fn is_result(&self, value: Node<'a>) -> bool {
        if value.is(Kind::CallExpression) {
            return true;
        }
        let (object, name) = match ast::Member::of(value) {
            Some(access) => (access.object().and_then(|object| self.of(object)), text_of(access.member())),
            None if self.cx.scopes.meaning(value).is_empty() => (self.cx.this_type(), value.text()),
            None => return false,
        };
        let members = object.and_then(|object| self.names.members_for(&object, name)).unwrap_or_default();
        let is_accessor = |member: &Member<'a>| member.symbol.is_from_script() && member.symbol.is_property();
        !members.is_empty() && members.iter().all(is_accessor)
    }
}

/// The operand through which an expression continues a chain. The type of the expression needs that operand's.
fn previous_link(node: Node<'_>) -> Option<Node<'_>> {
    match node.kind() {
        Kind::BinaryExpression => {
            let binary = Binary::of(node)?;
            methods_of_arithmetic(text_of(binary.operator()))?;
            binary.left()
        }
        Kind::UnaryExpression => {
            let unary = Unary::of(node)?;
            if matches!(text_of(unary.operator()), "!" | "not") { None } else { unary.operand() }
        }
        Kind::ConditionalExpression => Conditional::of(node)?.alternative(),
        Kind::MemberExpression => ast::Member::of(node)?.object(),
        Kind::IndexExpression => Index::of(node)?.object(),
        Kind::CallExpression => Call::of(node)?.method()?.object(),
        _ => None,
    }
}
