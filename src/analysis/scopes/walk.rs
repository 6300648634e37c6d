//! One walk over a function, which declares its variables and resolves each name as the compiler would.

use rustc_hash::FxHashMap;

use super::variables::{CaptureOrigin, Frame, LambdaId, LambdaScope, Scopes, Variable, VariableId};
use crate::symbols::WrittenType;
use crate::syntax::ast::{Binding, Declarator, EachLoop, Entry, Function, View, text_of};
use crate::syntax::{Conditions, Field, Kind, LambdaSyntax, Node};

impl<'t> Scopes<'t> {
    /// `lambdas` are those inside `function`, in source order.
    pub fn new(
        function: Node<'t>,
        lambdas: &[LambdaSyntax<'t>],
        conditions: &Conditions,
        mut cursor: Option<usize>,
    ) -> Self {
        let lambdas = lambdas
            .iter()
            .map(|&syntax| LambdaScope { syntax, parent: None, holder: None, captures: Vec::new() })
            .collect();
        let mut walk = Walk {
            scopes: Self { lambdas, ..Self::default() },
            conditions,
            open: Vec::new(),
            declared: Vec::new(),
            visible: FxHashMap::default(),
            late: Vec::new(),
        };
        for node in function.subtree() {
            if let Some(offset) = cursor.take_if(|offset| *offset < node.start()) {
                walk.leave_scopes_before(offset);
                walk.scopes.in_sight_at_cursor = walk.in_sight().collect();
            }
            walk.leave_scopes_before(node.start());
            walk.enter_loop_at(node);
            if cursor.take_if(|offset| *offset == node.start()).is_some() {
                walk.scopes.in_sight_at_cursor = walk.in_sight().collect();
            }
            walk.visit(node);
        }
        walk.scopes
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
    /// A loop's variables are in scope in its body, and not in its range.
    fn enter_loop_at(&mut self, node: Node<'t>) {
        if node.role() == Field::Body
            && let Some(each) = node.parent().and_then(EachLoop::of)
        {
            self.open_scope(node);
            each.variables().for_each(|variable| self.declare_named(variable.node));
        }
    }

    fn visit(&mut self, node: Node<'t>) {
        let parent = node.parent().unwrap_or(node);
        if parent.is(Kind::LambdaExpression) {
            self.enter_lambda_at(node, parent);
        }
        match node.kind() {
            Kind::Block | Kind::ForStatement | Kind::SwitchBody => self.open_scope(node),
            Kind::AnonymousFunction => {
                self.open.push(OpenScope { hidden_count: self.declared.len(), ..self.scope_for(node) });
            }
            Kind::Accessor if Function::of(node).is_some_and(Function::is_setter) => {
                _ = self.declare("value", node, None)
            }
            Kind::Parameter => self.declare_named(node),
            Kind::UsingDeclaration => self.scopes.namespaces_in_use.extend(node.parts().next().map(Node::compact_text)),
            // Outside any scope it is a global, whose initializer holds the lambdas.
            Kind::Declarator if self.open.is_empty() && parent.parent_if(Kind::SourceFile).is_some() => {}
            // The compiler needs an `auto`'s value before it can declare it, so there an outer name is still in sight.
            Kind::Declarator if Declarator::of(node).is_some_and(|declarator| self.is_auto_that_hides(declarator)) => {
                self.late.push(node);
            }
            Kind::Declarator => self.declare_named(node),
            Kind::Identifier if node.role() == Field::Name && parent.is(Kind::NamedArgument) => {
                let local = self.candidates(node.text()).next();
                if let (Some(local), Some(_)) = (local, parent.token("=")) {
                    self.scopes.arguments_named_like_locals.push((node, local));
                }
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

    /// A scope that ends with `node`, and is otherwise like the one around it.
    fn scope_for(&self, node: Node<'t>) -> OpenScope {
        let (frame, hidden_count) = (self.frame(), self.hidden_count());
        OpenScope { end: node.end(), outer_count: self.declared.len(), frame, hidden_count }
    }

    fn open_scope(&mut self, node: Node<'t>) {
        self.open.push(self.scope_for(node));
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
        let listed: Vec<_> = syntax.entries().filter_map(|entry| self.listed_capture(entry)).collect();
        let names_no_local = listed.iter().any(|(_, _, origin)| origin.is_outside());
        let in_sight: Vec<_> = self.in_sight().take(if names_no_local { 256 } else { 0 }).collect();
        self.open.push(OpenScope { frame: Some(id), ..self.scope_for(lambda) });
        for (name, capture, origin) in listed {
            let is_outside = origin.is_outside();
            let variable = self.declare(name, capture, Some(origin));
            self.scopes.lambdas[id].captures.push(variable);
            if is_outside {
                self.scopes.in_sight_of.insert(variable, in_sight.clone());
            }
        }
    }

    fn listed_capture(&mut self, entry: Entry<'t>) -> Option<(&'t str, Node<'t>, CaptureOrigin<'t>)> {
        let capture = entry.node;
        let name = if capture.is(Kind::This) { capture } else { entry.name()? };
        let origin = if let Some(value) = entry.value() {
            CaptureOrigin::Initializer(value)
        } else {
            let sources = self.resolve(self.frame(), name, name.start());
            self.scopes.meanings.insert(name.id(), sources.clone());
            let is_reference = entry.is_reference();
            match capture.kind() {
                _ if !sources.is_empty() => CaptureOrigin::Local { sources, is_listed: true, is_reference },
                _ if is_reference => CaptureOrigin::StrayReference,
                Kind::This => return None,
                _ => CaptureOrigin::Outside,
            }
        };
        Some((name.text(), capture, origin))
    }

    fn declare_named(&mut self, declaration: Node<'t>) {
        if let Some(name) = Binding::of(declaration).and_then(Binding::name) {
            let id = self.declare(name.text(), declaration, None);
            if let Some(lambda) = self.scopes.callable(id) {
                self.scopes.lambdas[lambda].holder = Some(id);
            }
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
        let callable = match &capture {
            Some(CaptureOrigin::Local { sources, .. }) => {
                sources.iter().find_map(|&source| self.scopes.callable(source))
            }
            _ => self.scopes.lambda_held_by(declaration),
        };
        let variable = Variable {
            name,
            declaration,
            frame,
            capture,
            uses: Vec::new(),
            captured_as: Vec::new(),
            exists_at,
            callable,
        };
        let id = self.scopes.variables.next_key();
        variable.sources().iter().for_each(|&source| self.scopes.variables[source].captured_as.push(id));
        self.scopes.variables.push_and_get_key(variable)
    }

    /// Innermost first.
    fn candidates(&self, name: &str) -> impl Iterator<Item = VariableId> + use<'_> {
        let all = self.visible.get(name).into_iter().flatten().rev();
        all.take_while(|&&(_, place)| place >= self.hidden_count()).map(|&(id, _)| id)
    }

    fn is_auto_that_hides(&self, declarator: Declarator<'t>) -> bool {
        self.candidates(text_of(declarator.name())).next().is_some() && WrittenType::of_part(declarator.ty()).is_auto()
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
        let (mut found, mut coverage) = (Vec::new(), self.conditions.coverage_of(at));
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
            if variable.capture.is_some() || coverage.add(variable.declaration.start()) {
                break;
            }
        }
        if is_declared_outside && let Some(lambda) = frame {
            found.extend(self.implicit_capture(lambda, name));
        }
        found
    }

    fn implicit_capture(&mut self, lambda: LambdaId, name: Node<'t>) -> Option<VariableId> {
        let LambdaScope { syntax, parent, ref captures, .. } = self.scopes.lambdas[lambda];
        if let Some(&known) = captures.iter().find(|&&id| self.scopes.variables[id].name == name.text()) {
            return Some(known);
        }
        let sources = self.resolve(parent, name, syntax.node.start());
        if sources.is_empty() {
            return None;
        }
        let origin = CaptureOrigin::Local { sources, is_listed: false, is_reference: syntax.shares_by_default() };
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
