//! The variables of a function and of its lambdas.

use rustc_hash::FxHashMap;
use typed_index_collections::TiVec;

use crate::symbols::WrittenType;
use crate::syntax::ast::{Binding, Call, Declarator, Entry, Typed, View};
use crate::syntax::id;
use crate::syntax::{Kind, LambdaSyntax, Node, NodeId};

id! {
    VariableId
}

id! {
    /// A lambda's place among those of its function, in source order.
    LambdaId
}

/// The lambda whose body holds something, or `None` for the function itself.
pub(crate) type Frame = Option<LambdaId>;

#[derive(Debug)]
pub(crate) struct Variable<'t> {
    pub name: &'t str,
    /// A declarator, parameter, loop variable, setter or capture. For a capture that is not listed, its first use.
    pub declaration: Node<'t>,
    pub frame: Frame,
    pub capture: Option<CaptureOrigin<'t>>,
    /// The names that refer to it, leaving out those in nested lambdas and their capture lists.
    pub uses: Vec<Node<'t>>,
    /// The captures that copy it or refer to it.
    pub captured_as: Vec<VariableId>,
    /// Offsets at which the `#if` conditions are those under which it exists.
    pub exists_at: Vec<usize>,
    /// See [`Scopes::callable`].
    pub(super) callable: Option<LambdaId>,
}

#[derive(Debug)]
pub(crate) enum CaptureOrigin<'t> {
    /// A variable of the frame around, or a copy of it. There are several where `#if` branches each declare one.
    Local {
        sources: Vec<VariableId>,
        is_listed: bool,
        is_reference: bool,
    },
    /// A copy of a member or a global.
    Outside,
    Initializer(Node<'t>),
    /// `[&Name]` for what is no local, which is an error.
    StrayReference,
}

impl CaptureOrigin<'_> {
    pub(super) fn is_outside(&self) -> bool {
        matches!(self, Self::Outside | Self::StrayReference)
    }
}

impl<'t> Variable<'t> {
    /// Its name where it is declared. A setter's `value`, and a capture that is not listed, have none.
    pub fn declared_name(&self) -> Option<Node<'t>> {
        Binding::of(self.declaration)?.name()
    }

    /// The type that its declaration states, which may be `auto`.
    pub fn stated_type(&self) -> Option<Node<'t>> {
        match Binding::of(self.declaration) {
            Some(binding) => binding.ty(),
            None if self.declaration.is(Kind::Accessor) => Typed::around(self.declaration)?.ty(),
            None => None,
        }
    }

    /// For a listed capture, its entry in the list.
    pub fn entry(&self) -> Option<Entry<'t>> {
        if self.is_implicit_capture() { None } else { Entry::of(self.declaration) }
    }

    pub fn has_initializer(&self) -> bool {
        matches!(self.capture, Some(CaptureOrigin::Initializer(_)))
    }

    /// Whether `node` is part of what gives a local its first value.
    pub fn is_initialized_with(&self, node: Node<'_>) -> bool {
        self.capture.is_none() && self.declaration.is(Kind::Declarator) && self.declaration.contains(node)
    }

    /// The value of `const T Name = value`.
    pub fn initializer_if_const(&self) -> Option<Node<'t>> {
        let declarator = Declarator::of(self.declaration)?;
        let stated = WrittenType::of_part(declarator.ty());
        if stated.is_const && stated.reference.is_none() { declarator.value() } else { None }
    }

    pub fn is_used(&self) -> bool {
        !self.captured_as.is_empty() || !self.uses.is_empty()
    }

    pub fn sources(&self) -> &[VariableId] {
        if let Some(CaptureOrigin::Local { sources, .. }) = &self.capture { sources } else { &[] }
    }

    /// Whether it is a capture that is the very variable outside.
    pub fn is_reference(&self) -> bool {
        matches!(self.capture, Some(CaptureOrigin::Local { is_reference: true, .. }))
    }

    pub fn is_implicit_capture(&self) -> bool {
        matches!(self.capture, Some(CaptureOrigin::Local { is_listed: false, .. }))
    }
}

#[derive(Debug)]
pub(crate) struct LambdaScope<'t> {
    pub syntax: LambdaSyntax<'t>,
    pub parent: Frame,
    /// The callable local that it is the value of.
    pub holder: Option<VariableId>,
    /// Listed captures in their order, then the others in the order of their first use.
    pub captures: Vec<VariableId>,
}

#[derive(Default)]
pub(crate) struct Scopes<'t> {
    pub variables: TiVec<VariableId, Variable<'t>>,
    pub lambdas: TiVec<LambdaId, LambdaScope<'t>>,
    pub(super) meanings: FxHashMap<NodeId, Vec<VariableId>>,
    /// The variables that were in scope for a capture that names none of them.
    pub in_sight_of: FxHashMap<VariableId, Vec<VariableId>>,
    /// The names of `Name = Value` arguments that are also locals, with the frame of each.
    pub arguments_named_like_locals: Vec<(Node<'t>, VariableId)>,
    /// What its `using namespace` statements name.
    pub namespaces_in_use: Vec<String>,
    /// The variables in scope at the offset that [`Scopes::new`] was asked about.
    pub in_sight_at_cursor: Vec<VariableId>,
}

impl<'t> Scopes<'t> {
    /// The variables that a name may refer to. None means a member or a global.
    pub fn meaning(&self, name: Node<'_>) -> &[VariableId] {
        self.meanings.get(&name.id()).map_or(&[], Vec::as_slice)
    }

    pub fn lambda_at(&self, node: Node<'_>) -> Option<LambdaId> {
        self.lambdas.binary_search_by_key(&node.id(), |lambda| lambda.syntax.node.id()).ok()
    }

    /// The frame whose code `node` is. A capture list belongs to the frame around its lambda.
    pub fn frame_of(&self, node: Node<'t>) -> Frame {
        let body =
            node.and_ancestors().find(|node| node.is(Kind::Block) && node.parent_if(Kind::LambdaExpression).is_some());
        self.lambda_at(body?.parent()?)
    }

    /// The declarations that a variable is, or is a copy of.
    pub fn originals(&self, id: VariableId) -> Vec<VariableId> {
        match self.variables[id].sources() {
            [] => vec![id],
            sources => sources.iter().flat_map(|&source| self.originals(source)).collect(),
        }
    }

    pub fn originals_of(&self, name: Node<'_>) -> Vec<VariableId> {
        self.meaning(name).iter().flat_map(|&id| self.originals(id)).collect()
    }

    /// What a variable is, once references are followed: a local, a parameter, or some lambda's copy.
    pub fn referents(&self, id: VariableId) -> Vec<VariableId> {
        if !self.variables[id].is_reference() {
            return vec![id];
        }
        self.variables[id].sources().iter().flat_map(|&source| self.referents(source)).collect()
    }

    /// A variable, and each capture that is another name for it.
    pub fn with_references(&self, id: VariableId) -> Vec<VariableId> {
        let references =
            self.variables[id].captured_as.iter().filter(|&&capture| self.variables[capture].is_reference());
        std::iter::once(id).chain(references.flat_map(|&capture| self.with_references(capture))).collect()
    }

    /// The type that is written for the one variable that a capture copies, however many copies lie between.
    pub fn written_type(&self, sources: &[VariableId]) -> Option<WrittenType> {
        let &[source] = sources else { return None };
        match self.variables[source].stated_type() {
            Some(stated) => Some(WrittenType::of(stated)).filter(|stated| !stated.is_auto()),
            None => self.written_type(self.variables[source].sources()),
        }
    }

    /// The lambda that a variable holds, if it is `auto Name = lambda` or a capture of that.
    pub fn callable(&self, id: VariableId) -> Option<LambdaId> {
        self.variables[id].callable
    }

    /// The lambda of `auto Name = lambda`.
    pub(super) fn lambda_held_by(&self, declaration: Node<'_>) -> Option<LambdaId> {
        let declarator = Declarator::of(declaration)?;
        let lambda = self.lambda_at(declarator.value()?.without_parentheses())?;
        WrittenType::of_part(declarator.ty()).is_auto().then_some(lambda)
    }

    /// Whether a lambda is called on the spot, or is held by a local whose every use is a call.
    pub fn is_only_called(&self, lambda: LambdaId) -> bool {
        let is_called = |value: Node<'_>| Call::of_callee(value.with_parentheses()).is_some();
        match self.lambdas[lambda].holder {
            Some(holder) => {
                let mut all = vec![holder];
                while let Some(id) = all.pop() {
                    if !self.variables[id].uses.iter().all(|&name| is_called(name)) {
                        return false;
                    }
                    all.extend(&self.variables[id].captured_as);
                }
                true
            }
            None => is_called(self.lambdas[lambda].syntax.node),
        }
    }

    /// The lambda that an expression is, or names through a callable local.
    pub fn lambda_value(&self, expression: Node<'_>) -> Option<LambdaId> {
        let inner = expression.without_parentheses();
        self.lambda_at(inner).or_else(|| self.meaning(inner).iter().find_map(|&id| self.callable(id)))
    }
}
