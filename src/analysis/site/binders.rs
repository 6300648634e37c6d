//! `AddLambda`, `BindLambda` and their kin.

use super::{Binder, Classifier, Delivery, Site, last_name};
use crate::analysis::symbols::{DelegateKind, Type};
use crate::analysis::typing::Callee;
use crate::diagnostic::{Code, Diagnostic, Fix, TextEdit};
use crate::syntax::{Field, Kind, Node};

/// Whether the method adds to an event, and whether it may take an owner.
fn meaning_of(method: &str) -> Option<(bool, bool)> {
    let (adds, rest) = method
        .strip_prefix("Add")
        .map(|rest| (true, rest))
        .or(method.strip_prefix("Bind").map(|rest| (false, rest)))?;
    match rest {
        "Lambda" | "FakeLambda" => Some((adds, false)),
        "WeakLambda" | "UFunction" => Some((adds, true)),
        _ => None,
    }
}

impl<'t> Classifier<'_, 't> {
    /// Returns `false`, having done nothing, if the call is to some other method.
    pub(super) fn fill_binder(
        &self,
        site: &mut Site<'t>,
        call: Node<'t>,
        arguments: &[Node<'t>],
    ) -> Result<bool, Diagnostic> {
        let function = call.field(Field::Function).filter(|function| function.is(Kind::MemberExpression));
        let Some((receiver, method)) =
            function.and_then(|function| function.field(Field::Object).zip(function.field(Field::Member)))
        else {
            return Ok(false);
        };
        let Some((adds, takes_owner)) = meaning_of(method.text()) else { return Ok(false) };
        let receiver_type = self.types.of(receiver);
        let is_users_own = receiver_type
            .as_ref()
            .is_some_and(|ty| matches!(self.types.method(ty, method.text()), Callee::Script { .. }));
        if is_users_own {
            return Ok(false);
        }

        let verb = if adds { "Add" } else { "Bind" };
        site.object = match *arguments {
            [only] if only == site.value && !method.text().contains("Weak") => None,
            [object, last]
                if last == site.value && self.may_be_object(object) && (takes_owner || object.is(Kind::This)) =>
            {
                Some(object)
            }
            [object, last] if last == site.value && self.may_be_object(object) => {
                let weak = format!("{verb}WeakLambda");
                let help = format!("to run it only while `{}` lives, call `{weak}`", object.compact_text());
                let error = Diagnostic::new(
                    Code::UnsupportedUse,
                    object.span(),
                    format!("`{}` takes no owner", method.text()),
                    help,
                );
                return Err(
                    error.with_fix(Fix::safe(format!("Call `{weak}`"), [TextEdit::replace(method.span(), weak)]))
                );
            }
            _ => {
                let takes = if takes_owner { "an owner and one lambda" } else { "one lambda and nothing else" };
                let message = format!("`{}` takes {takes}", method.text());
                let help = format!(
                    "write `{verb}Lambda([...](...) {{ ... }})`, or `{verb}WeakLambda(Owner, [...](...) {{ ... }})`"
                );
                return Err(Diagnostic::new(Code::UnsupportedUse, method.span(), message, help));
            }
        };
        site.delegate = receiver_type
            .and_then(|ty| self.cx.file.symbols.declaration(&ty))
            .filter(|item| item.delegate_kind().is_some());
        if let Some(delegate) =
            site.delegate.as_ref().filter(|delegate| (delegate.delegate_kind() == Some(DelegateKind::Event)) != adds)
        {
            let (kind, other_verb) = if adds { ("a delegate", "Bind") } else { ("an event", "Add") };
            let right = method.text().replacen(verb, other_verb, 1);
            let message = format!("`{}` is {kind}, which has no `{}`", delegate.name, method.text());
            let error = Diagnostic::new(Code::UnsupportedUse, method.span(), message, format!("call `{right}`"));
            return Err(error.with_fix(Fix::safe(format!("Call `{right}`"), [TextEdit::replace(method.span(), right)])));
        }
        site.delivery = Delivery::Pair;
        site.label = last_name(receiver);
        site.binder = Some(Binder { call, receiver, method, adds, handle: self.handle_statement(site, call, adds)? });
        Ok(true)
    }

    fn may_be_object(&self, argument: Node<'t>) -> bool {
        !argument.is(Kind::NamedArgument) && self.cx.scopes.lambda_value(argument).is_none()
    }

    /// `AddUFunction` gives no value, so a handle takes statements of its own, and only a statement can make room.
    fn handle_statement(&self, site: &Site<'t>, call: Node<'t>, adds: bool) -> Result<Option<Node<'t>>, Diagnostic> {
        let Some(parent) = call.parent() else { return Ok(None) };
        if parent.is(Kind::ExpressionStatement) || (parent.is(Kind::ForStatement) && call.role() != Field::Condition) {
            return Ok(None);
        }
        let refuse =
            |message: &str, help: &str| Err(Diagnostic::new(Code::MisusedHandle, site.head(&self.cx), message, help));
        if !adds {
            return refuse("binding a delegate gives no handle", "a delegate holds one function; `Clear()` unbinds it");
        }
        let statement = match parent.kind() {
            Kind::ReturnStatement => Some(parent),
            Kind::Declarator => {
                parent.parent().filter(|declaration| declaration.fields(Field::Declarator).count() == 1)
            }
            Kind::AssignmentExpression if call.role() == Field::Right && parent.field_text(Field::Operator) == "=" => {
                parent.parent_if(Kind::ExpressionStatement)
            }
            _ => None,
        };
        let Some(statement) = statement.filter(|statement| statement.role() != Field::Initializer) else {
            return refuse(
                "a handle cannot be taken inside a larger expression",
                "take it first, as in `UObject Handle = Event.AddLambda(...);`",
            );
        };
        if let Some(stated) =
            statement.field(Field::Type).filter(|&stated| !matches!(Type::of(stated).name.as_str(), "auto" | "UObject"))
        {
            let error = Diagnostic::new(
                Code::MisusedHandle,
                stated.span(),
                "a lambda's handle is a `UObject`",
                "declare it as one",
            );
            return Err(
                error.with_fix(Fix::safe("Declare it as `UObject`", [TextEdit::replace(stated.span(), "UObject")]))
            );
        }
        Ok(Some(statement))
    }
}
