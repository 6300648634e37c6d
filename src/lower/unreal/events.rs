//! The edits to `RemoveLambda` and to `UnbindObject(this)`.
//!
//! ```angelscript
//! Board.OnScore.RemoveLambda(Handle);   Board.OnScore.UnbindObject(Release(Handle, Board, n"OnScore"));
//! OnScore.UnbindObject(this);           { for each closure in Bound(this, this, n"OnScore"): OnScore.UnbindObject(closure); ... }
//! ```

use super::script_parts::ScriptParts;
use super::templates::fill;
use crate::analysis::unreal::{EventCall, EventObject};
use crate::lower::code::{Code, code, repeated};
use crate::lower::edits::{Edit, Edits};
use crate::lower::template::Values;
use crate::symbols::WrittenType;
use crate::text::Span;

impl ScriptParts<'_> {
    pub(super) fn rewrite_removals(&mut self, out: &mut Edits) {
        let removals = &self.event_calls.removals;
        let Some(origin) = removals.first().map(|first| first.method.start) else { return };
        let release = self.names.release_function();
        let classes = std::mem::take(&mut self.handle_classes);
        let values = Values::default()
            .with("release", &release)
            .with("without_const", self.object_without_const(origin, out))
            .list("classes", classes);
        out.append(origin, &[], "", fill("removal", &values));

        for call in removals {
            let object = match call.object {
                EventObject::This => Some(code!["this"]),
                EventObject::Written(object) if call.is_repeatable => Some(code![repeated(object)]),
                _ => None,
            };
            let needs_test = object.is_none() || self.has_handle_of_unknown_event;
            let event = which_event(call, object);
            let closing = Span::new(call.arguments.end - 1, call.arguments.end);
            if needs_test && call.ty.is_some() {
                self.pass_to_helper(call, "removal_by_test", values.clone(), out);
                out.edits.push(Edit::replace(closing, code![", ", event, ")"]));
            } else {
                out.edits.push(Edit::text(call.method, format!("UnbindObject({release}")));
                out.edits.push(Edit::replace(closing, code![", ", event, "))"]));
            }
        }
    }

    /// Turns `Event.Method(` into `Helper(Event, `. A template makes that helper for the event's type.
    fn pass_to_helper(&mut self, call: &EventCall, template: &str, values: Values, out: &mut Edits) {
        let Some(ty) = &call.ty else { return };
        let branches = self.file.conditions.at(call.method.start);
        let name = self.names.type_helper(template, &ty.written, &call.namespace, branches);
        if self.type_helpers.insert(name.clone()) {
            let values = values.with("name", &name).with("type", &ty.written).flag("can_be_copied", ty.can_be_copied);
            out.append(call.method.start, branches, &call.namespace, fill(template, &values));
        }
        out.edits.push(Edit::before(call.receiver.start, code![name, "("]));
        out.edits.push(Edit::text(Span::new(call.receiver.end, call.arguments.start + 1), ", "));
    }

    pub(super) fn rewrite_unbindings(&mut self, out: &mut Edits) {
        let calls = &self.event_calls.unbindings.calls;
        let Some(origin) = calls.first().map(|first| first.method.start) else { return };
        let name = self.names.unbinding_function();
        let values = Values::default()
            .with("name", &name)
            .with("without_const", self.object_without_const(origin, out))
            .list("closures", std::mem::take(&mut self.unbound_closures));
        out.append(origin, &[], "", fill("unbinding", &values));

        for call in calls {
            let can_name_event = call.is_repeatable || call.object != EventObject::Unknown;
            let Some(statement) = call.statement.filter(|_| can_name_event) else {
                let values = Values::default().with("closures_of", &name);
                self.pass_to_helper(call, "unbinding_by_reference", values, out);
                let arguments = Span::new(call.arguments.start + 1, call.argument.start);
                out.edits.extend((!arguments.is_empty()).then(|| Edit::text(arguments, "")));
                continue;
            };
            let unbind_each = |object: Option<Code>, event: Code| {
                let all = code![
                    "auto AslAll = ::",
                    &name,
                    "(",
                    repeated(call.argument),
                    ", ",
                    which_event(call, object),
                    "); "
                ];
                let each = "for (int AslAt = 0; AslAt < AslAll.Num(); ++AslAt) { ";
                code![all, each, event, ".UnbindObject(AslAll[AslAt]); } "]
            };
            match (call.object, &call.member) {
                (EventObject::Written(object), Some(member)) => {
                    let unbinding = unbind_each(Some(code!["AslFrom"]), code!["AslFrom.", member]);
                    out.edits.push(Edit::before(statement.start, code!["{ auto AslFrom = "]));
                    out.edits.push(Edit::after(object.end, code!["; ", unbinding, "AslFrom"]));
                }
                (EventObject::This, Some(member)) => {
                    let unbinding = unbind_each(Some(code!["this"]), code!["this.", member]);
                    out.edits.push(Edit::before(statement.start, code!["{ ", unbinding]));
                }
                _ => {
                    let unbinding = unbind_each(None, code![repeated(call.receiver)]);
                    out.edits.push(Edit::before(statement.start, code!["{ ", unbinding]));
                }
            }
            out.edits.push(Edit::after(statement.end, code![" }"]));
        }
    }

    fn object_without_const(&mut self, origin: usize, out: &mut Edits) -> String {
        self.type_helper_under(&[], "without_const", &WrittenType::named("UObject"), "", origin, out)
    }
}

/// The arguments `AslFrom` and `AslEvent` of `events.as`.
fn which_event(call: &EventCall, object: Option<Code>) -> Code {
    match object.zip(call.member.as_ref()) {
        Some((object, member)) => code![object, ", n\"", member, "\""],
        None => code!["nullptr, NAME_None"],
    }
}
