//! What takes a lambda's place, and the edits to the call around it.

use super::closure::INVOKE;
use super::keeping::KEEP;
use super::lowering::Lowering;
use crate::analysis::Position;
use crate::analysis::unreal::{Delivery, Form, Sink, Site};
use crate::lower::appendix::placeholder;
use crate::lower::creation::with_statement_end;
use crate::lower::plan::{Edit, Piece};
use crate::syntax::ast::{Assignment, Call, NamedArgument, VariableDeclaration, View};
use crate::syntax::{Kind, Node};
use crate::text::Span;

impl<'t> Lowering<'_, '_, 't> {
    pub(super) fn rewrite_site(&mut self, site: &Site<'t>) {
        let closure = match &site.closure {
            Some(decided) => Some(self.make_closure(site, decided)),
            None if self.decisions.is_on_closure(site) => Some(vec![self.callable_name(site).into()]),
            None => None,
        };
        let closure = closure.map(|closure| if site.at.hands_over() { self.bound(site, closure) } else { closure });
        self.plan.edits.extend(site.callee_edit().map(|(span, text)| Edit::text(span, text)));
        let mut replaced = site.at.value.span();
        let mut pieces = match &site.delivery {
            Delivery::Local => match closure {
                Some(closure) => {
                    self.drop_qualifiers(site);
                    closure
                }
                None => self.declare_copies(site),
            },
            Delivery::Call => match (closure, Call::of_callee(site.at.value).and_then(Call::argument_list)) {
                (None, Some(list)) => {
                    replaced.end = list.start() + 1;
                    self.direct_call(site, list.parts().next().is_some())
                }
                (closure, _) => {
                    self.rename_arguments(site);
                    closure.unwrap_or_default()
                }
            },
            Delivery::Algorithm(types) => {
                types.as_ref().and_then(|types| self.call_algorithm(site, types, closure));
                Vec::new()
            }
            Delivery::Delegate(ty) => {
                let (object, name) = self.pair(site, closure);
                [vec![format!("{ty}(").into()], object, vec![format!(", {name})").into()]].concat()
            }
            Delivery::Pair => self.rewrite_pair(site, closure),
        };
        let (span, end) = with_statement_end(self.file.text, replaced);
        pieces.push(end);
        self.plan.edits.push(Edit::replace(span, pieces));
    }

    /// A closure changes its copies, which a `const auto` one could not.
    pub(super) fn drop_qualifiers(&mut self, site: &Site<'t>) {
        if let Position::Named(declarator) = site.at.position
            && let Some(declaration) = VariableDeclaration::around(declarator.node)
            && declaration.declarators().next() == Some(declarator)
            && let Some(ty) = declaration.ty()
            && !ty.is(Kind::AutoType)
        {
            self.plan.edits.push(Edit::text(ty.span(), "auto "));
        }
    }

    /// A closure's parameters have names of their own, as the lambda's may be those of a `UObject`'s members.
    fn rename_arguments(&mut self, site: &Site<'t>) {
        let Position::Called(call) = site.at.position else { return };
        let parameters = &self.function.lambdas[site.at.lambda].parameters;
        for name in call.arguments().filter_map(NamedArgument::of).filter_map(NamedArgument::name) {
            let index = parameters.iter().position(|parameter| parameter.name == name.text());
            self.plan.edits.extend(index.map(|index| Edit::text(name.span(), placeholder(index))));
        }
    }

    fn pair(&mut self, site: &Site<'t>, closure: Option<Vec<Piece>>) -> (Vec<Piece>, String) {
        match closure {
            Some(closure) => (closure, format!("n\"{INVOKE}\"")),
            None if self.decisions.forms[site.at.lambda] == Form::Latest => {
                (self.store_latest(site.at.lambda), format!("n\"{}\"", self.handler_name(site.at.lambda)))
            }
            None => {
                let this = if site.takes_const_object() { vec!["this".into()] } else { self.mutable_this() };
                (this, format!("n\"{}\"", self.handler_name(site.at.lambda)))
            }
        }
    }

    fn rewrite_pair(&mut self, site: &Site<'t>, closure: Option<Vec<Piece>>) -> Vec<Piece> {
        let (mut object, name) = self.pair(site, closure);
        // With the comma, so that a named owner can be copied from inside what is replaced.
        let Some(argument) =
            site.object.and_then(|argument| Some(Span::new(argument.start(), argument.next_token()?.end())))
        else {
            return [object, vec![format!(", {name}").into()]].concat();
        };
        object.push(",".into());
        self.plan.edits.push(Edit::replace(argument, object));
        vec![name.into()]
    }

    /// What stands for a closure where it is bound.
    fn bound(&mut self, site: &Site<'t>, mut closure: Vec<Piece>) -> Vec<Piece> {
        let making = self.decisions.making_of(site);
        let holder = site.sink.as_ref().and_then(Sink::holder);
        let mut source = holder.map(|_| "this".to_owned());
        if let Some(statement) = site.split_statement() {
            let variable = format!("Asl_{}", self.shared.names.hidden_stem(&self.function.place, "Closure"));
            self.split(site, statement, &variable, closure);
            if let Some((holder, object)) = holder.and_then(|holder| Some((holder, holder.object?))) {
                let name = format!("{variable}_Source");
                self.plan.edits.push(Edit::before(object.start(), [format!("{} {name} = ", holder.class).into()]));
                self.plan.edits.push(Edit::after(object.end(), [format!("; {name}").into()]));
                source = Some(name);
            }
            closure = vec![variable.into()];
        }
        if self.kept.contains(&making.at.value.id()) {
            closure.push(format!(".{KEEP}({})", source.unwrap_or_default()).into());
        }
        closure
    }

    /// Has the closure made before its statement, with no other text moved but a handle that is assigned:
    /// `auto Closure = Make(...); Event.AddUFunction(Closure, ...); Handle = Closure;`
    fn split(&mut self, site: &Site<'t>, statement: Node<'t>, variable: &str, closure: Vec<Piece>) {
        // A declaration has to stay in its scope. Any other statement may be the body of an `if`, and must stay one.
        let (open, close) = if statement.is(Kind::VariableDeclaration) { ("", "") } else { ("{ ", " }") };
        let making = [vec![format!("{open}auto {variable} = ").into()], closure, vec!["; ".into()]].concat();
        let edits = &mut self.plan.edits;
        let Some(call) = site.binder.as_ref().filter(|binder| binder.handle.is_some()).map(|binder| binder.call) else {
            edits.extend([Edit::before(statement.start(), making), Edit::after(statement.end(), [close.into()])]);
            return;
        };
        if let Some(keyword) = statement.token("return") {
            edits.push(Edit::replace(keyword.span(), making));
            edits.push(Edit::after(statement.end(), [format!(" return {variable};{close}").into()]));
        } else if let Some(handle) = Assignment::around(call).and_then(Assignment::left) {
            edits.push(Edit::replace(Span::new(statement.start(), call.start()), making));
            let handle = Piece::Joined(vec![Piece::Source(handle.span())]);
            edits.push(Edit::after(statement.end(), [" ".into(), handle, format!(" = {variable};{close}").into()]));
        } else {
            edits.push(Edit::before(statement.start(), making));
            edits.push(Edit::before(call.start(), [format!("Cast<UObject>({variable}); ").into()]));
        }
    }
}
