//! What takes a lambda's place, and the edits to the call around it.

use super::closure::invoke_name;
use super::lowering::Lowering;
use crate::analysis::unreal::{ClosurePlan, Delivery, Form, Site, split_statement};
use crate::analysis::{Position, UseId};
use crate::lower::code::{Code, code, moved, repeated};
use crate::lower::creation::with_statement_end;
use crate::lower::edits::Edit;
use crate::lower::names;
use crate::syntax::ast::{Assignment, Call, NamedArgument, View};
use crate::syntax::{Kind, Node};
use crate::text::Span;

impl<'l, 'a> Lowering<'l, 'a> {
    pub(super) fn rewrite_site(&mut self, id: UseId) {
        let site = &self.plan.sites[id];
        let closure = self.closure_at(id);
        self.out.edits.extend(site.callee_edit().map(|(span, text)| Edit::text(span, text)));
        let mut replaced = site.at.value.span();
        let replacement = match (&site.delivery, closure) {
            (Delivery::Local, None) => self.declare_copies(site),
            (Delivery::Local, Some(closure)) => {
                self.drop_qualifiers(site);
                closure
            }
            (Delivery::Call, None) => {
                let Some(list) = Call::of_callee(site.at.value).and_then(Call::argument_list) else { return };
                replaced.end = list.start() + 1;
                self.direct_call(site, list.parts().next().is_some())
            }
            (Delivery::Call, Some(closure)) => {
                self.rename_arguments(site);
                self.pass_owner(site);
                closure
            }
            (Delivery::Algorithm(types), closure) => {
                if let Some(types) = types {
                    self.call_algorithm(site, types, closure);
                }
                Code::new()
            }
            (Delivery::Delegate(ty), closure) => {
                let (object, name) = self.pair(id, closure);
                code![ty, "(", object, ", ", name, ")"]
            }
            (Delivery::Pair, closure) => self.rewrite_pair(id, closure),
        };
        let (span, end) = with_statement_end(self.file.text, replaced);
        self.out.edits.push(Edit::replace(span, code![replacement, end]));
    }

    /// The expression for the closure that a site makes, calls or binds.
    fn closure_at(&mut self, id: UseId) -> Option<Code> {
        let site = &self.plan.sites[id];
        let plan = self.plan.closure_used_at(id)?;
        let closure = if plan.made_at == id { self.make_closure(plan) } else { code![self.callable_name(site)] };
        Some(if site.at.hands_over() { self.bound(site, plan, closure) } else { closure })
    }

    /// A closure's parameters have names of their own, as the lambda's may be those of a `UObject`'s members.
    fn rename_arguments(&mut self, site: &Site<'a>) {
        let Position::Called(call) = site.at.position else { return };
        let parameters = &self.function.lambdas[site.at.lambda].parameters;
        for name in call.arguments().filter_map(NamedArgument::of).filter_map(NamedArgument::name) {
            if let Some(index) = parameters.iter().position(|parameter| parameter.name == name.text()) {
                self.out.edits.push(Edit::text(name.span(), names::parameter(index)));
            }
        }
    }

    fn pass_owner(&mut self, site: &Site<'a>) {
        if let Position::Called(call) = site.at.position
            && let Some(list) = call.argument_list().filter(|_| self.takes_owner(site.at.lambda))
        {
            let owner = if call.arguments().next().is_some() { "this, " } else { "this" };
            self.out.edits.push(Edit::after(list.start() + 1, code![owner]));
        }
    }

    /// The object, and the name of its `UFUNCTION` as a literal.
    fn pair(&mut self, id: UseId, closure: Option<Code>) -> (Code, String) {
        let site = &self.plan.sites[id];
        if let Some(closure) = closure {
            let name = self.plan.closure_used_at(id).map_or("", invoke_name);
            return (closure, format!("n\"{name}\""));
        }
        let object = match self.plan.lambdas[site.at.lambda].form {
            Form::Latest { .. } => self.store_latest(site),
            _ if site.takes_const_object() => code!["this"],
            _ => self.mutable_this(),
        };
        (object, format!("n\"{}\"", self.handler_name(site.at.lambda)))
    }

    fn rewrite_pair(&mut self, id: UseId, closure: Option<Code>) -> Code {
        let site = &self.plan.sites[id];
        let (object, name) = self.pair(id, closure);
        let Some((argument, comma)) = site.object.zip(site.object.and_then(Node::next_token)) else {
            return code![object, ", ", name];
        };
        // The edit takes the comma too, so that a named owner can be copied from inside what is replaced.
        self.out.edits.push(Edit::replace(Span::new(argument.start(), comma.end()), code![object, ","]));
        code![name]
    }

    /// What stands for a closure where it is bound.
    fn bound(&mut self, site: &Site<'a>, plan: &'l ClosurePlan<'a>, mut closure: Code) -> Code {
        let keeping = self.keeping(plan);
        let mut from = keeping.source.map(|source| match source.object {
            Some(object) => code![repeated(object.span())],
            None => code!["this"],
        });
        let in_local = keeping.source.filter(|source| source.needs_local(site));
        if let Some(statement) = split_statement(site, keeping.source) {
            let (variable, source_variable) = self.script.names.binding_variables(&self.function.place);
            self.split(site, statement, &variable, closure);
            if let Some((source, object)) = in_local.zip(in_local.and_then(|source| source.object)) {
                self.out.edits.push(Edit::before(object.start(), code![&source.class, " ", &source_variable, " = "]));
                self.out.edits.push(Edit::after(object.end(), code!["; ", &source_variable]));
                from = Some(code![source_variable]);
            }
            closure = code![variable];
        }
        if keeping.has_keep_method { code![closure, ".AslKeep(", from, ")"] } else { closure }
    }

    /// Puts a local before each statement that gives a closure to a function which only calls it. The local frees the
    /// closure when its block ends. Returns the edits that end the blocks which had to be added.
    pub(super) fn open_call_scopes(&mut self) -> Vec<Edit> {
        let mut statements = Vec::new();
        for closure in self.plan.lambdas.iter().flat_map(|lambda| lambda.closures()) {
            if self.keeping(closure).is_kept_for_call() {
                statements.extend(closure.call_statements());
            }
        }
        statements.sort_by_key(|statement| statement.id());
        statements.dedup();

        let place = &self.function.place;
        let mut closing_braces = Vec::new();
        for statement in statements {
            let ty = self.script.call_scope(place, statement.start(), self.out);
            let owner = match place.class {
                Some(_) => self.mutable_this(),
                None => code![self.script.world_class(statement.start()), "::Get()"],
            };
            let local = code![ty, " ", self.script.names.call_scope_variable(place), "(", owner, "); "];
            if statement.parent_if(Kind::Block).is_some() {
                self.out.edits.push(Edit::before(statement.start(), local));
            } else {
                self.out.edits.push(Edit::before(statement.start(), code!["{ ", local]));
                closing_braces.push(Edit::after(statement.end(), code![" }"]));
            }
        }
        closing_braces
    }

    /// Has the closure made before its statement, with no other text moved but a handle that is assigned:
    /// `auto Closure = Make(...); Event.AddUFunction(Closure, ...); Handle = Closure;`
    fn split(&mut self, site: &Site<'a>, statement: Node<'a>, variable: &str, closure: Code) {
        // A declaration has to stay in its scope. Any other statement may be the body of an `if`, and must stay one.
        // A range-for is given braces of its own.
        let is_in_braces =
            statement.parent().is_some_and(|it| matches!(it.kind(), Kind::Block | Kind::RangeForStatement));
        let is_bare = statement.is(Kind::VariableDeclaration) || (self.out.is_readable && is_in_braces);
        let (open, close) = if is_bare { ("", "") } else { ("{ ", " }") };
        let making = code![open, "auto ", variable, " = ", closure, "; "];
        let edits = &mut self.out.edits;
        let Some(call) = site.binder.as_ref().filter(|binder| binder.handle.is_some()).map(|binder| binder.call) else {
            edits.push(Edit::before(statement.start(), making));
            edits.push(Edit::after(statement.end(), code![close]));
            return;
        };
        if let Some(keyword) = statement.token("return") {
            edits.push(Edit::replace(keyword.span(), making));
            edits.push(Edit::after(statement.end(), code![" return ", variable, ";", close]));
        } else if let Some(handle) = Assignment::around(call).and_then(Assignment::left) {
            edits.push(Edit::replace(Span::new(statement.start(), call.start()), making));
            edits.push(Edit::after(statement.end(), code![" ", moved(handle.span()), " = ", variable, ";", close]));
        } else {
            edits.push(Edit::before(statement.start(), making));
            edits.push(Edit::before(call.start(), code!["Cast<UObject>(", variable, "); "]));
        }
    }
}
