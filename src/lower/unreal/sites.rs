//! What takes a lambda's place, and the edits to the call around it.

use super::closure::INVOKE;
use super::lowering::Lowering;
use crate::analysis::Position;
use crate::analysis::unreal::{Delivery, Site, has_editor_directive};
use crate::lower::appendix::placeholder;
use crate::lower::creation::with_statement_end;
use crate::lower::plan::{Edit, Piece};
use crate::syntax::ast::{Assignment, NamedArgument, VariableDeclaration, View};
use crate::syntax::{Kind, Node};
use crate::text::Span;

impl<'t> Lowering<'_, '_, 't> {
    pub(super) fn rewrite_site(&mut self, site: &Site<'t>) {
        let closure = match &site.closure {
            Some(decided) => Some(self.make_closure(site, decided)),
            None if self.decisions.is_on_closure(site) => Some(vec![self.callable_name(site).into()]),
            None => None,
        };
        self.plan.edits.extend(site.callee_edit().map(|(span, text)| Edit::text(span, text)));
        let mut pieces = match &site.delivery {
            Delivery::Local => {
                self.drop_qualifiers(site);
                // With no closure, every use goes straight to the sibling, and the variable is never read.
                closure.unwrap_or_else(|| vec!["0".into()])
            }
            Delivery::Call => match closure {
                Some(closure) => {
                    self.rename_arguments(site);
                    closure
                }
                None => self.direct_callee(site),
            },
            Delivery::Delegate(ty) => {
                let (object, name) = self.pair(site, closure);
                [vec![format!("{ty}(").into()], object, vec![format!(", {name})").into()]].concat()
            }
            Delivery::Pair => self.rewrite_pair(site, closure),
        };
        let (span, end) = with_statement_end(self.file.text, site.at.value.span());
        pieces.push(end);
        self.plan.edits.push(Edit::replace(span, pieces));
    }

    /// A closure changes its copies, which a `const auto` one could not.
    fn drop_qualifiers(&mut self, site: &Site<'t>) {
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

    fn direct_callee(&self, site: &Site<'t>) -> Vec<Piece> {
        // An `#if EDITOR` on the sibling's line makes it editor-only, and then only a line that has one may call it.
        let is_in_string = site.at.value.ancestors().any(|node| node.is(Kind::Interpolation));
        let needs_mark = !is_in_string && has_editor_directive(self.function.place.function);
        let mark = ["#if EDITOR", "#endif"]
            .into_iter()
            .filter(|_| needs_mark)
            .map(|directive| Piece::Directive(directive.to_owned()));
        let name = if self.needs_const_caller(site) {
            self.const_caller_name(site.at.lambda)
        } else {
            self.sibling_name(site.at.lambda)
        };
        mark.chain([name.into()]).collect()
    }

    fn pair(&mut self, site: &Site<'t>, closure: Option<Vec<Piece>>) -> (Vec<Piece>, String) {
        match closure {
            Some(closure) => (closure, format!("n\"{INVOKE}\"")),
            None => {
                let this = if site.takes_const_object() { vec!["this".into()] } else { self.mutable_this() };
                (this, format!("n\"{}\"", self.handler_name(site.at.lambda)))
            }
        }
    }

    fn rewrite_pair(&mut self, site: &Site<'t>, closure: Option<Vec<Piece>>) -> Vec<Piece> {
        let (mut object, name) = self.pair(site, closure);
        if let Some(binder) = &site.binder
            && let Some(statement) = binder.handle
        {
            object = vec![self.take_handle(statement, binder.call, object).into()];
        }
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

    /// Splits a statement in three, with no text moved but the closure's making and the handle, and returns the closure's variable:
    /// `UObject Closure = Make(...); Event.AddUFunction(Closure, ...); Handle = Closure;`
    fn take_handle(&mut self, statement: Node<'t>, call: Node<'t>, closure: Vec<Piece>) -> String {
        let variable = format!("Asl_{}", self.shared.names.next_stem(&self.function.place, "Handle"));
        // A declaration has to stay in its scope. Any other statement may be the body of an `if`, and must stay one.
        let (open, close) = if statement.is(Kind::VariableDeclaration) { ("", "") } else { ("{ ", " }") };
        let making = [vec![format!("{open}UObject {variable} = ").into()], closure, vec!["; ".into()]].concat();
        let edits = &mut self.plan.edits;
        if let Some(keyword) = statement.token("return") {
            edits.push(Edit::replace(keyword.span(), making));
            edits.push(Edit::after(statement.end(), [format!(" return {variable};{close}").into()]));
        } else if let Some(handle) = Assignment::around(call).and_then(Assignment::left) {
            edits.push(Edit::replace(Span::new(statement.start(), call.start()), making));
            let handle = Piece::Joined(vec![Piece::Source(handle.span())]);
            edits.push(Edit::after(statement.end(), [" ".into(), handle, format!(" = {variable};{close}").into()]));
        } else {
            edits.push(Edit::before(statement.start(), making));
            edits.push(Edit::before(call.start(), [format!("{variable}; ").into()]));
        }
        variable
    }
}
