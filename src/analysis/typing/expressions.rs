//! The types of expressions, of variables, and of what lambdas return.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use typed_index_collections::TiVec;

use super::resolved_call::ResolvedCall;
use crate::analysis::context::Context;
use crate::analysis::scopes::{CaptureOrigin, LambdaId, VariableId};
use crate::symbols::{Parameter, Primitive, Signature, Type, TypeKind, WrittenType};
use crate::syntax::ast::{self, Assignment, Binary, Call, Conditional, Conversion, Declarator, EachLoop, Return};
use crate::syntax::ast::{Unary, View, text_of};
use crate::syntax::{Kind, LambdaSyntax, Node, NodeId};

/// It stands for the const kind too.
const MAP_ITERATOR: &str = "TMapIterator";

/// What code does to a variable. Changing the object behind a handle does not change the handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Change {
    No,
    /// It goes to code that the sources do not show.
    Unknown,
    /// It goes to code that has asked to be able to change it.
    Likely,
    Yes,
}

pub(crate) struct Types<'c, 'a> {
    pub(super) cx: Context<'c, 'a>,
    /// For each lambda, the signature of the first delegate that it is bound to, once that is found.
    expected: TiVec<LambdaId, Option<Signature<Type<'a>>>>,
    /// Until every use has been routed, a later one may have a delegate that gives a lambda its result.
    infers_results: bool,
    variables: RefCell<FxHashMap<VariableId, Option<Type<'a>>>>,
    results: RefCell<FxHashMap<LambdaId, Option<Type<'a>>>>,
    pub(super) constants: RefCell<FxHashMap<VariableId, Option<String>>>,
    pub(super) changes: RefCell<FxHashMap<VariableId, Change>>,
    /// Each overload asks for the types of the arguments again.
    calls: RefCell<FxHashMap<NodeId, Option<Type<'a>>>>,
    pub(super) resolved_calls: RefCell<FxHashMap<NodeId, Rc<ResolvedCall<'a>>>>,
    depth: Cell<usize>,
}

impl<'c, 'a> Types<'c, 'a> {
    pub fn new(cx: Context<'c, 'a>) -> Self {
        let (variables, results, constants, changes, calls, resolved_calls, depth) = Default::default();
        let expected = cx.scopes.lambdas.iter().map(|_| None).collect();
        Self {
            cx,
            expected,
            infers_results: false,
            variables,
            results,
            constants,
            changes,
            calls,
            resolved_calls,
            depth,
        }
    }

    /// For when every use has been routed.
    pub(crate) fn with_results(&self) -> Self {
        Self { expected: self.expected.clone(), infers_results: true, ..Self::new(self.cx) }
    }

    pub(crate) fn expected(&self, lambda: LambdaId) -> Option<&Signature<Type<'a>>> {
        self.expected[lambda].as_ref()
    }

    pub(crate) fn expect(&mut self, lambda: LambdaId, signature: Signature<Type<'a>>) {
        let tells_more = !signature.result.is_stated() || has_auto_parameter(&self.cx.scopes.lambdas[lambda].syntax);
        self.expected[lambda] = Some(signature);
        if tells_more {
            *self = Self { expected: std::mem::take(&mut self.expected), ..Self::new(self.cx) };
        }
    }

    pub fn of(&self, expression: Node<'a>) -> Option<Type<'a>> {
        let node = expression.without_parentheses();
        if let Some(known) = self.calls.borrow().get(&node.id()) {
            return known.clone();
        }
        let ty = self.deeper(|| self.infer(node)).filter(Type::is_stated);
        if matches!(
            node.kind(),
            Kind::CallExpression | Kind::BinaryExpression | Kind::IndexExpression | Kind::UnaryExpression
        ) {
            self.calls.borrow_mut().insert(node.id(), ty.clone());
        }
        ty
    }

    /// Gives up on code that is nested deep enough to overflow the stack.
    pub(super) fn deeper<T>(&self, work: impl FnOnce() -> Option<T>) -> Option<T> {
        const DEEPEST: usize = 100;
        if self.depth.get() >= DEEPEST {
            return None;
        }
        self.depth.set(self.depth.get() + 1);
        let result = work();
        self.depth.set(self.depth.get() - 1);
        result
    }

    fn infer(&self, node: Node<'a>) -> Option<Type<'a>> {
        let symbols = self.cx.file.symbols;
        match node.kind() {
            _ if !self.cx.scopes.meaning(node).is_empty() => {
                self.agreed(self.cx.scopes.meaning(node).iter().map(|&id| self.of_variable(id)))
            }
            Kind::Identifier => self.of_outside_name(node.text()),
            Kind::ScopedIdentifier => self.of_global(&node.compact_text()),
            Kind::This => self.cx.this_type(),
            Kind::NumberLiteral => Some(self.of_number(node)),
            Kind::BooleanLiteral => Some(Primitive::Bool.into()),
            Kind::NameLiteral => Some(symbols.global_type("FName")),
            Kind::StringLiteral | Kind::HeredocLiteral | Kind::ConcatenatedString | Kind::FormatString => {
                Some(symbols.global_type(self.cx.file.language.string_type))
            }
            Kind::CastExpression => self.of_cast(Conversion::of(node)?),
            Kind::TypedInitializerList => self.cx.stated(Conversion::of(node)?.ty()),
            Kind::MemberExpression => {
                let access = ast::Member::of(node)?;
                self.of_member(&self.of(access.object()?)?, text_of(access.member()))
            }
            Kind::IndexExpression => self.of_resolved(&self.resolve_call(node)),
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

    fn of_choice(&self, branches: [Node<'a>; 2]) -> Option<Type<'a>> {
        let types = branches.map(|branch| self.of_initializer(branch).filter(|ty| self.may_be_shared(ty)));
        let [Some(a), Some(b)] = types else {
            return self.of_alternatives(&branches, |branch| self.of_initializer(branch));
        };
        let is_const = a.is_const || b.is_const;
        match (self.cx.is_handle(&a), self.cx.is_handle(&b)) {
            _ if !self.cx.are_same(&a.bare(), &b.bare()) => None,
            (true, true) => Some(Type { is_const, ..a }),
            // Versions of upstream differ on whether a const object is copied.
            _ if is_const => None,
            (false, false) => Some(a),
            _ => Some(a.into_handle()),
        }
    }

    /// The one type of several values. If one is null, that is a handle.
    fn of_alternatives(&self, values: &[Node<'a>], of: impl Fn(Node<'a>) -> Option<Type<'a>>) -> Option<Type<'a>> {
        let is_null = |value: &Node<'a>| value.without_parentheses().is(Kind::NullLiteral);
        let ty = self.agreed(values.iter().filter(|value| !is_null(value)).map(|&value| of(value)))?;
        Some(if self.cx.file.language.has_explicit_handles && values.iter().any(is_null) {
            ty.into_handle()
        } else {
            ty
        })
    }

    /// The one type that all of these are.
    pub(super) fn agreed(&self, mut types: impl Iterator<Item = Option<Type<'a>>>) -> Option<Type<'a>> {
        let first = types.next()??;
        for next in types {
            let next = next?;
            if !self.cx.are_same(&first, &next) || (first.is_const != next.is_const && self.may_be_shared(&first)) {
                return None;
            }
        }
        Some(first)
    }

    pub fn of_variable(&self, id: VariableId) -> Option<Type<'a>> {
        if let Some(known) = self.variables.borrow().get(&id) {
            return known.clone();
        }
        // A variable whose type depends on itself has none.
        self.variables.borrow_mut().insert(id, None);
        let ty = match self.cx.scopes.variables[id].stated_type().map(WrittenType::of) {
            Some(stated) if !stated.is_auto() => Some(self.cx.resolve(&stated)),
            auto => self.infer_variable(id, &auto.unwrap_or_default()),
        };
        self.variables.borrow_mut().insert(id, ty.clone());
        ty
    }

    /// As [`Self::of_variable`], unless a copy could not outlive the statement.
    pub fn of_capture(&self, id: VariableId) -> Option<Type<'a>> {
        self.of_variable(id).filter(can_be_kept)
    }

    /// The type of a variable that states none.
    fn infer_variable(&self, id: VariableId, auto: &WrittenType) -> Option<Type<'a>> {
        let variable = &self.cx.scopes.variables[id];
        let value = match &variable.capture {
            Some(CaptureOrigin::Local { sources, .. }) => {
                self.agreed(sources.iter().map(|&id| self.of_variable(id)))?
            }
            Some(CaptureOrigin::Outside) => self.of_outside_name(variable.name)?,
            Some(CaptureOrigin::Initializer(value)) if self.is_new_object(*value) => self.of(*value)?.into_handle(),
            Some(CaptureOrigin::Initializer(value)) => self.of_copied(*value)?,
            Some(CaptureOrigin::StrayReference) => return None,
            None if variable.declaration.is(Kind::Parameter) => {
                let lambda = variable.frame?;
                let mut parameters = self.cx.scopes.lambdas[lambda].syntax.parameters();
                let index = parameters.position(|parameter| parameter.node == variable.declaration)?;
                return Some(self.expected(lambda)?.parameters.get(index)?.ty.clone());
            }
            None => match Declarator::of(variable.declaration) {
                Some(declarator) => self.of_initializer(declarator.first_of_its_type().value()?)?,
                None => self.of_element(variable.declaration)?,
            },
        };
        let language = self.cx.file.language;
        // Upstream keeps the `const` of `const auto` for an object, and of `const auto@` for a handle.
        let adds_const = auto.is_const
            && (!language.has_explicit_handles || value.is_explicit_handle() == auto.is_explicit_handle());
        let value = match variable.capture {
            Some(_) if !auto.is_explicit_handle() => value,
            _ => language.rules.auto(value, auto.is_explicit_handle())?,
        };
        let ty = self.cx.copy_of(&value);
        Some(Type { is_const: ty.is_const || adds_const, ..ty }).filter(|ty| !ty.is_void())
    }

    /// Upstream's constructors give a handle.
    fn of_initializer(&self, value: Node<'a>) -> Option<Type<'a>> {
        let is_made = self.is_new_object(value)
            && Call::of(value.without_parentheses()).is_some_and(|call| self.constructs(call));
        self.of(value).map(|ty| if is_made { ty.into_handle() } else { ty })
    }

    /// Whether a call makes a script's object that nothing else has, which there is no need to copy.
    fn is_new_object(&self, value: Node<'a>) -> bool {
        let is_script_class =
            |ty: &Type<'a>| ty.declaration().is_some_and(|symbol| symbol.is_from_script() && symbol.class().is_some());
        self.cx.file.language.has_explicit_handles
            && value.without_parentheses().is(Kind::CallExpression)
            && self.of(value).is_some_and(|ty| ty.reference.is_none() && is_script_class(&ty))
    }

    /// What a loop gives its first variable. A map gives an iterator.
    fn of_element(&self, variable: Node<'a>) -> Option<Type<'a>> {
        let each = EachLoop::around(variable)?;
        let container = self.cx.canonical(&self.of(each.range()?)?);
        let is_sequence = ["TArray", "TSet", "array"].iter().any(|name| container.is_named(name));
        if each.variables().next()?.node != variable {
            None
        } else if is_sequence {
            let element = container.arguments().first()?.clone();
            Some(Type { is_const: element.is_const || (container.is_const && !self.cx.is_handle(&element)), ..element })
        } else if container.is_named("TMap") {
            let symbol = self.cx.file.symbols.global_type(MAP_ITERATOR).declaration()?;
            Some(TypeKind::Declared { symbol, arguments: container.arguments().to_vec() }.into())
        } else {
            None
        }
    }

    /// What a lambda stores or returns. Where handles are explicit `this` is an object, and its handle is what is meant.
    fn of_copied(&self, value: Node<'a>) -> Option<Type<'a>> {
        let ty = self.of(value).filter(can_be_kept)?;
        let is_this = value.without_parentheses().is(Kind::This);
        Some(if is_this && self.cx.file.language.has_explicit_handles { ty.into_handle() } else { ty })
    }

    fn of_cast(&self, cast: Conversion<'a>) -> Option<Type<'a>> {
        let ty = self.cx.stated(cast.ty())?;
        // The fork's `Cast` drops `const`, and upstream's keeps it.
        if !self.cx.file.language.has_explicit_handles {
            return Some(ty);
        }
        let value = cast.value()?;
        let is_const = match self.of(value) {
            Some(given) => ty.is_const || given.is_const,
            // The application's functions rarely give const objects, and a choice that has no type often does.
            None if value.subtree().any(|node| node.is(Kind::ConditionalExpression)) => return None,
            None => ty.is_const,
        };
        Some(Type { is_const, ..ty.into_handle() })
    }

    /// The parameters that a lambda lists. An `auto` is its delegate's type, once that is found.
    pub fn parameters(&self, lambda: LambdaId) -> Vec<Parameter<Type<'a>>> {
        let written = self.cx.scopes.lambdas[lambda].syntax.parameters().map(Parameter::of);
        let mut parameters: Vec<_> = written.map(|parameter| parameter.map(|ty| self.cx.resolve(ty))).collect();
        let expected = self.expected(lambda).map_or(&[][..], |signature| &signature.parameters);
        for (parameter, expected) in parameters.iter_mut().zip(expected) {
            if !parameter.ty.is_stated() {
                parameter.ty = expected.ty.clone();
            }
        }
        parameters
    }

    /// A lambda's result: the stated one, else its delegate's, else what its `return` statements show.
    pub fn result(&self, lambda: LambdaId) -> Option<Type<'a>> {
        let syntax = self.cx.scopes.lambdas[lambda].syntax;
        if let Some(stated) = self.cx.stated(syntax.result) {
            return Some(stated);
        }
        match self.expected(lambda) {
            Some(expected) if expected.result.is_stated() => return Some(expected.result.clone()),
            None if !self.infers_results && !self.cx.scopes.is_only_called(lambda) => return None,
            _ => {}
        }
        if let Some(known) = self.results.borrow().get(&lambda) {
            return known.clone();
        }
        self.results.borrow_mut().insert(lambda, None);
        let result = match &returned_values(syntax.body).collect::<Vec<_>>()[..] {
            [] => Some(Primitive::Void.into()),
            values => self.of_alternatives(values, |value| self.of_copied(value)).map(|ty| self.cx.copy_of(&ty)),
        };
        self.results.borrow_mut().insert(lambda, result.clone());
        result
    }
}

/// An iterator points into its map, and a mixin is no type.
fn can_be_kept(ty: &Type<'_>) -> bool {
    !ty.is_named(MAP_ITERATOR) && !ty.is_mixin()
}

pub(crate) fn has_auto_parameter(syntax: &LambdaSyntax<'_>) -> bool {
    syntax.parameters().any(|parameter| WrittenType::of_part(parameter.ty()).is_auto())
}

/// The values of a body's own `return` statements.
pub(crate) fn returned_values(body: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let own = body.walk(|node| !matches!(node.kind(), Kind::LambdaExpression | Kind::AnonymousFunction));
    own.filter_map(Return::of).filter_map(Return::value)
}
