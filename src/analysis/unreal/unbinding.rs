//! `Event.UnbindObject(this)`, which must unbind the closures of `this` too. The same goes for any other object.
//!
//! ```angelscript
//! void Listen(ABell Bell, int Step) { Bell.OnRung.AddLambda([Step] { Heard += Step; }); }
//! void Ignore(ABell Bell) { Bell.OnRung.UnbindObject(this); }
//! ```
//!
//! Unbinding a closure from an event that does not hold it changes nothing. So a call unbinds every closure that may be
//! on its event. Only this script's closures can be reached; for a call in another script there is a warning.

use rustc_hash::{FxHashMap, FxHashSet};

use super::events::{Action, EventCall, EventObject, EventUse};
use super::family::Family;
use crate::analysis::context::File;
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::{Fact, scan_facts};

#[derive(Default)]
pub(crate) struct Unbindings {
    /// The calls that may have closures to unbind.
    pub calls: Vec<EventCall>,
    /// The offset of the head of each binding that one of them may unbind.
    pub bindings: FxHashSet<usize>,
}

const HELP: &str = "write `latest` on the lambda, or store its handle and call `RemoveLambda`";

/// `uses` are those of a whole script.
pub(crate) fn match_unbindings(file: File<'_>, uses: &[&EventUse], diagnostics: &mut Vec<Diagnostic>) -> Unbindings {
    // Uses of one class and one member have the same answer, so each such group is matched once.
    let mut added = FxHashMap::<_, Vec<&EventUse>>::default();
    let mut calls = FxHashMap::<_, Vec<(&EventUse, &EventCall)>>::default();
    for &this in uses {
        let member = this.member.as_deref();
        match (&this.action, this.class.as_deref()) {
            (Action::AddClosure { .. } | Action::PassClosure, Some(class)) => {
                added.entry((class, member)).or_default().push(this);
            }
            (Action::Unbind(call), class) => calls.entry((class, member)).or_default().push((this, call)),
            _ => {}
        }
    }
    let mut families = FxHashMap::default();
    if !calls.is_empty() {
        for class in added.keys().map(|&(class, _)| class).chain(calls.keys().filter_map(|&(class, _)| class)) {
            families.entry(class).or_insert_with(|| Family::of(file, class));
        }
    }

    let mut unbindings = Unbindings::default();
    for (&(class, member), calls) in &calls {
        let mut reached: Vec<&EventUse> = Vec::new();
        for (&(owner, other_member), closures) in &added {
            let may_be_same_event = member.is_none() || other_member.is_none() || member == other_member;
            if may_be_same_event && class.is_none_or(|class| families[class].is_related_to(&families[owner])) {
                reached.extend(closures);
            }
        }
        reached.sort_by_key(|closure| closure.span);
        let first_added = reached.iter().find(|closure| matches!(closure.action, Action::AddClosure { .. }));
        for &(this, call) in calls {
            if can_be_rewritten(call) && !reached.is_empty() {
                unbindings.calls.push(call.clone());
                continue;
            }
            let same_name = reached.iter().find(|closure| closure.name == this.name);
            let missed = if call.may_be_any_event { same_name.or(first_added) } else { same_name };
            diagnostics.extend(missed.filter(|_| class.is_some()).map(|closure| unrepeatable(this, closure)));
        }
        unbindings.bindings.extend(reached.iter().map(|closure| closure.span.start));
    }
    unbindings.calls.sort_by_key(|call| call.method);
    warn_of_other_scripts(file, uses, diagnostics);
    unbindings
}

/// The event is passed to a helper, or else it is named once for each closure, in a loop before the statement.
fn can_be_rewritten(call: &EventCall) -> bool {
    let can_name_event = call.is_repeatable || call.object != EventObject::Unknown;
    call.ty.is_some() || (call.statement.is_some() && can_name_event)
}

fn unrepeatable(call: &EventUse, closure: &EventUse) -> Diagnostic {
    let message = format!("this call will not remove the lambda that is added to `{}`", closure.event);
    let help = "the event comes from a call whose return type is unknown; store the call's \
         result in a local first, or write `latest`";
    Diagnostic::new(Code::UnbindMissesClosure, call.span, message, help)
        .with_related(closure.span, "this lambda is bound on a closure, not on the closure's owner")
}

fn warn_of_other_scripts(file: File<'_>, uses: &[&EventUse], diagnostics: &mut Vec<Diagnostic>) {
    let mut known = FxHashMap::default();
    for added in uses.iter().filter(|added| matches!(added.action, Action::AddClosure { takes_handle: false })) {
        let Some(class) = added.class.as_deref() else { continue };
        let unbinder =
            known.entry((class, &added.name)).or_insert_with(|| unbinder_elsewhere(file, class, &added.name));
        if let Some((other, path)) = unbinder {
            let message = format!(
                "`{other}` in `{path}` calls `UnbindObject(this)` on `{}`, which will not remove this lambda",
                added.name
            );
            diagnostics.push(Diagnostic::new(Code::UnbindMissesClosure, added.span, message, HELP));
        }
    }
}

/// A base or a subclass in another script that unbinds `this` from an event of this name, with that script.
fn unbinder_elsewhere(file: File<'_>, class: &str, event: &str) -> Option<(String, String)> {
    let fact = Fact::UnbindsThis(event.as_bytes());
    file.symbols.other_script_with(fact)?;
    let (options, language) = (file.options, file.language);
    let found = file.symbols.survey(&format!("classes that unbind from {event}"), &[fact], |script, symbols| {
        let mut families = Vec::new();
        scan_facts(script.text.as_bytes(), |other, offset| {
            if let Some(method) = script.outline.at(offset).filter(|_| other == fact) {
                families.push(Family::of(File::new(script, symbols, options, language), symbols.own.scope_of(method)));
            }
        });
        families
    });
    let own = Family::of(file, class);
    let (family, path) = found.into_iter().find(|(family, _)| family.is_related_to(&own))?;
    Some((family.class().to_owned(), path.to_string()))
}
