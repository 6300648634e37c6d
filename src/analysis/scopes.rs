//! Which declaration each name in a function refers to, and so what each lambda takes from around it.
//!
//! A lambda's body is a function of its own. Whatever it uses from outside becomes a variable of that function, a
//! capture, which in turn is a use in the function around it.

use rustc_hash::FxHashMap;

use super::symbols::Type;
use crate::syntax::{Conditions, Field, Kind, LambdaSyntax, Node, NodeId};

pub(crate) type VariableId = usize;

/// A lambda's index among those of its function, in source order.
pub(crate) type LambdaId = usize;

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
    pub is_captured_by_inner_lambda: bool,
    /// Offsets at which the `#if` conditions are those under which it exists.
    pub exists_at: Vec<usize>,
}

#[derive(Debug)]
pub(crate) enum CaptureOrigin<'t> {
    /// A copy of a variable of the frame around. There are several where `#if` branches each declare one.
    Local {
        sources: Vec<VariableId>,
        is_listed: bool,
    },
    /// A copy of a member or a global.
    Outside,
    Initializer(Node<'t>),
    /// `[&Name]`, which is an error.
    Reference,
}

impl Variable<'_> {
    pub fn is_used(&self) -> bool {
        self.is_captured_by_inner_lambda || !self.uses.is_empty()
    }

    pub fn sources(&self) -> &[VariableId] {
        if let Some(CaptureOrigin::Local { sources, .. }) = &self.capture { sources } else { &[] }
    }

    pub fn is_implicit_capture(&self) -> bool {
        matches!(self.capture, Some(CaptureOrigin::Local { is_listed: false, .. }))
    }
}

#[derive(Debug)]
pub(crate) struct LambdaScope<'t> {
    pub syntax: LambdaSyntax<'t>,
    pub parent: Frame,
    /// Listed captures in their order, then the others in the order of their first use.
    pub captures: Vec<VariableId>,
}

pub(crate) struct Scopes<'t> {
    pub variables: Vec<Variable<'t>>,
    pub lambdas: Vec<LambdaScope<'t>>,
    meanings: FxHashMap<NodeId, Vec<VariableId>>,
    /// The variables that were in scope for a capture that names none of them.
    pub in_sight_of: FxHashMap<VariableId, Vec<VariableId>>,
    /// The names of `Name = Value` arguments that are also locals, with the frame of each.
    pub arguments_named_like_locals: Vec<(Node<'t>, VariableId)>,
    /// The variables in scope at the offset that [`Scopes::new`] was asked about.
    pub in_sight_at_cursor: Vec<VariableId>,
}

impl<'t> Scopes<'t> {
    /// `lambdas` are those inside `function`, in source order.
    pub fn new(
        function: Node<'t>,
        lambdas: &[LambdaSyntax<'t>],
        conditions: &Conditions,
        cursor: Option<usize>,
    ) -> Self {
        let lambdas =
            lambdas.iter().map(|&syntax| LambdaScope { syntax, parent: None, captures: Vec::new() }).collect();
        let scopes = Self {
            variables: Vec::new(),
            lambdas,
            meanings: FxHashMap::default(),
            in_sight_of: FxHashMap::default(),
            arguments_named_like_locals: Vec::new(),
            in_sight_at_cursor: Vec::new(),
        };
        let mut walk = Walk {
            scopes,
            conditions,
            open: Vec::new(),
            declared: Vec::new(),
            visible: FxHashMap::default(),
            late: Vec::new(),
        };
        let mut cursor = cursor;
        for node in function.subtree() {
            if let Some(offset) = cursor.take_if(|offset| *offset <= node.start()) {
                walk.leave_scopes_before(offset);
                walk.scopes.in_sight_at_cursor = walk.in_sight().collect();
            }
            walk.leave_scopes_before(node.start());
            walk.visit(node);
        }
        walk.scopes
    }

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

    /// The lambda that a variable holds, if it is `auto Name = lambda` or a capture of that.
    pub fn callable(&self, id: VariableId) -> Option<LambdaId> {
        self.originals(id).into_iter().find_map(|id| {
            let declarator = self.variables[id].declaration;
            let value = declarator.field(Field::Value).filter(|_| declarator.is(Kind::Declarator))?;
            let lambda = self.lambda_at(value.without_parentheses())?;
            Type::stated_by(declarator.parent()?)?.is_auto().then_some(lambda)
        })
    }

    /// The lambda that an expression is, or names through a callable local.
    pub fn lambda_value(&self, expression: Node<'_>) -> Option<LambdaId> {
        let inner = expression.without_parentheses();
        self.lambda_at(inner).or_else(|| self.meaning(inner).iter().find_map(|&id| self.callable(id)))
    }
}

struct OpenScope {
    end: usize,
    /// How many variables were declared before it opened.
    outer_count: usize,
    frame: Frame,
    /// An anonymous `function` sees none of the variables before this many.
    hidden_count: usize,
}

struct Walk<'t, 'c> {
    scopes: Scopes<'t>,
    conditions: &'c Conditions,
    open: Vec<OpenScope>,
    declared: Vec<VariableId>,
    /// For each name, its variables in scope and their places in `declared`, innermost last.
    visible: FxHashMap<&'t str, Vec<(VariableId, usize)>>,
    /// Declarators that come into scope only after their initializer.
    late: Vec<Node<'t>>,
}

impl<'t> Walk<'t, '_> {
    fn visit(&mut self, node: Node<'t>) {
        let parent = node.parent().unwrap_or(node);
        if parent.is(Kind::LambdaExpression) {
            self.enter_lambda_at(node, parent);
        }
        if node.role() == Field::Body && matches!(parent.kind(), Kind::RangeForStatement | Kind::ForeachStatement) {
            // Loop variables are not in scope in the range.
            self.open_scope(node);
            parent.fields(Field::Variable).for_each(|variable| self.declare_named(variable));
        }
        match node.kind() {
            Kind::Block | Kind::ForStatement | Kind::SwitchBody => self.open_scope(node),
            Kind::AnonymousFunction => {
                self.open_scope(node);
                let hidden_count = self.declared.len();
                self.open.last_mut().into_iter().for_each(|scope| scope.hidden_count = hidden_count);
            }
            Kind::Accessor if node.field_text(Field::Kind) == "set" => _ = self.declare("value", node, None),
            Kind::Parameter => self.declare_named(node),
            // The compiler needs an `auto`'s value before it can declare it, so there an outer name is still in sight.
            Kind::Declarator
                if self.is_in_sight(node.field_text(Field::Name))
                    && Type::stated_by(parent).is_some_and(|ty| ty.is_auto()) =>
            {
                self.late.push(node);
            }
            Kind::Declarator => self.declare_named(node),
            Kind::Identifier if node.role() == Field::Name && parent.is(Kind::NamedArgument) => {
                let local = self.candidates(node.text()).next().filter(|_| parent.token("=").is_some());
                self.scopes.arguments_named_like_locals.extend(local.map(|local| (node, local)));
            }
            Kind::Identifier if !matches!(node.role(), Field::Name | Field::Scope) => self.record_use(node),
            // Both are ordinary names in one dialect or the other.
            Kind::This | Kind::NullLiteral if !parent.is(Kind::CaptureList) => self.record_use(node),
            Kind::TypeIdentifier if may_be_comparison_operand(node) => self.record_use(node),
            _ => {}
        }
    }

    fn frame(&self) -> Frame {
        self.open.last().and_then(|scope| scope.frame)
    }

    fn hidden_count(&self) -> usize {
        self.open.last().map_or(0, |scope| scope.hidden_count)
    }

    fn open_scope(&mut self, node: Node<'t>) {
        let (frame, hidden_count) = (self.frame(), self.hidden_count());
        self.open.push(OpenScope { end: node.end(), outer_count: self.declared.len(), frame, hidden_count });
    }

    fn leave_scopes_before(&mut self, offset: usize) {
        loop {
            let scope_end = self.open.last().map_or(usize::MAX, |scope| scope.end);
            if let Some(declarator) = self.late.pop_if(|late| late.end() <= offset && late.end() < scope_end) {
                self.declare_named(declarator);
            } else if let Some(scope) = self.open.pop_if(|scope| scope.end <= offset) {
                for id in self.declared.drain(scope.outer_count..) {
                    self.visible.get_mut(self.scopes.variables[id].name).map(Vec::pop);
                }
            } else {
                return;
            }
        }
    }

    /// The frame opens after the capture list, whose initializers are code of the frame around.
    fn enter_lambda_at(&mut self, part: Node<'t>, lambda: Node<'t>) {
        let Some(id) = self.scopes.lambda_at(lambda) else { return };
        let syntax = self.scopes.lambdas[id].syntax;
        if part != syntax.parameter_list.unwrap_or(syntax.body) {
            return;
        }
        self.scopes.lambdas[id].parent = self.frame();
        let listed: Vec<_> = syntax.capture_list.parts().filter_map(|capture| self.listed_capture(capture)).collect();
        let names_no_local = listed.iter().any(|(_, _, origin)| matches!(origin, CaptureOrigin::Outside));
        let in_sight: Vec<_> = self.in_sight().take(if names_no_local { 256 } else { 0 }).collect();
        self.open_scope(lambda);
        self.open.last_mut().into_iter().for_each(|scope| scope.frame = Some(id));
        for (name, capture, origin) in listed {
            let is_outside = matches!(origin, CaptureOrigin::Outside);
            let variable = self.declare(name, capture, Some(origin));
            self.scopes.lambdas[id].captures.push(variable);
            if is_outside {
                self.scopes.in_sight_of.insert(variable, in_sight.clone());
            }
        }
    }

    fn listed_capture(&mut self, capture: Node<'t>) -> Option<(&'t str, Node<'t>, CaptureOrigin<'t>)> {
        let name = if capture.is(Kind::This) { capture } else { capture.field(Field::Name)? };
        let origin = if let Some(value) = capture.field(Field::Value) {
            CaptureOrigin::Initializer(value)
        } else {
            let sources = self.resolve(self.frame(), name, name.start());
            self.mark_captured(&sources);
            self.scopes.meanings.insert(name.id(), sources.clone());
            match capture.kind() {
                Kind::ReferenceCapture => CaptureOrigin::Reference,
                _ if !sources.is_empty() => CaptureOrigin::Local { sources, is_listed: true },
                Kind::This => return None,
                _ => CaptureOrigin::Outside,
            }
        };
        Some((name.text(), capture, origin))
    }

    fn mark_captured(&mut self, sources: &[VariableId]) {
        sources.iter().for_each(|&source| self.scopes.variables[source].is_captured_by_inner_lambda = true);
    }

    fn declare_named(&mut self, declaration: Node<'t>) {
        if let Some(name) = declaration.field(Field::Name) {
            self.declare(name.text(), declaration, None);
        }
    }

    fn declare(&mut self, name: &'t str, declaration: Node<'t>, capture: Option<CaptureOrigin<'t>>) -> VariableId {
        let id = self.add_variable(name, declaration, self.frame(), capture);
        self.visible.entry(name).or_default().push((id, self.declared.len()));
        self.declared.push(id);
        id
    }

    fn add_variable(
        &mut self,
        name: &'t str,
        declaration: Node<'t>,
        frame: Frame,
        capture: Option<CaptureOrigin<'t>>,
    ) -> VariableId {
        let exists_at = match &capture {
            Some(CaptureOrigin::Local { sources, .. }) => {
                sources.iter().flat_map(|&source| self.scopes.variables[source].exists_at.clone()).collect()
            }
            _ => vec![declaration.start()],
        };
        let (uses, is_captured_by_inner_lambda) = (Vec::new(), false);
        self.scopes.variables.push(Variable {
            name,
            declaration,
            frame,
            capture,
            uses,
            is_captured_by_inner_lambda,
            exists_at,
        });
        self.scopes.variables.len() - 1
    }

    /// Innermost first.
    fn candidates(&self, name: &str) -> impl Iterator<Item = VariableId> + use<'_> {
        let all = self.visible.get(name).into_iter().flatten().rev();
        all.take_while(|&&(_, place)| place >= self.hidden_count()).map(|&(id, _)| id)
    }

    fn is_in_sight(&self, name: &str) -> bool {
        self.candidates(name).next().is_some()
    }

    fn in_sight(&self) -> impl Iterator<Item = VariableId> {
        let all = self.declared[self.hidden_count()..].iter().rev().copied();
        all.filter(|&id| self.candidates(self.scopes.variables[id].name).next() == Some(id))
    }

    fn record_use(&mut self, name: Node<'t>) {
        let meaning = self.resolve(self.frame(), name, name.start());
        if !meaning.is_empty() {
            meaning.iter().for_each(|&id| self.scopes.variables[id].uses.push(name));
            self.scopes.meanings.insert(name.id(), meaning);
        }
    }

    /// The variables of `frame` that `name` may mean under the conditions at `at`. It adds captures as needed.
    fn resolve(&mut self, frame: Frame, name: Node<'t>, at: usize) -> Vec<VariableId> {
        let (mut found, mut places) = (Vec::new(), Vec::new());
        let mut is_declared_outside = false;
        for id in self.candidates(name.text()) {
            let variable = &self.scopes.variables[id];
            // Frames that are open at once are numbered from the outside in.
            if variable.frame > frame
                || variable.exists_at.iter().all(|&place| self.conditions.exclude_each_other(place, at))
            {
                continue;
            }
            if variable.frame < frame {
                is_declared_outside = true;
                break;
            }
            found.push(id);
            places.extend(&variable.exists_at);
            if variable.capture.is_some() || self.conditions.cover(&places, at) {
                break;
            }
        }
        if let Some(lambda) = frame.filter(|_| is_declared_outside) {
            found.extend(self.implicit_capture(lambda, name));
        }
        found
    }

    fn implicit_capture(&mut self, lambda: LambdaId, name: Node<'t>) -> Option<VariableId> {
        let LambdaScope { syntax, parent, ref captures } = self.scopes.lambdas[lambda];
        if let Some(&known) = captures.iter().find(|&&id| self.scopes.variables[id].name == name.text()) {
            return Some(known);
        }
        let sources = self.resolve(parent, name, syntax.node.start());
        self.mark_captured(&sources);
        let origin = (!sources.is_empty()).then_some(CaptureOrigin::Local { sources, is_listed: false })?;
        let id = self.add_variable(name.text(), name, Some(lambda), Some(origin));
        self.scopes.lambdas[lambda].captures.push(id);
        Some(id)
    }
}

/// The grammar reads `F(A < B, C > (D))` as a call of a template. If those names are variables, it is not one.
fn may_be_comparison_operand(name: Node<'_>) -> bool {
    let template =
        name.ancestors().find(|node| !node.is(Kind::TypeArgumentList)).filter(|node| node.is(Kind::TemplateType));
    template.is_some_and(|template| {
        template.role() == Field::Function || (template.role() == Field::Member && name.role() != Field::Name)
    })
}
