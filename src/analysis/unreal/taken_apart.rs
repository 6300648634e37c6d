//! Finds the delegates whose object and function are bound to something else.
//!
//! ```angelscript
//! void Delay(FTask Task) { System::SetTimer(Task.GetUObject(), Task.GetFunctionName(), 1.0, false); }
//! ```
//!
//! The timer does not keep the closure alive. So the closures of an `FTask` stay with their owners, even if it is owning.

use crate::analysis::context::{Context, File};
use crate::analysis::place::{Place, members_of};
use crate::analysis::scopes::Scopes;
use crate::analysis::typing::{CalleeKind, Types};
use crate::symbols::Type;
use crate::syntax::ast::{Call, View, text_of};
use crate::syntax::{Fact, Kind, LambdaSyntax, Node};

const FUNCTION_GETTER: &str = "GetFunctionName";

/// The first script that takes a delegate of this name apart.
pub(super) fn script_taking_apart(file: File<'_>, delegate: &str) -> Option<String> {
    let fact = Fact::ReadsFunctionName;
    if file.symbols.has_fact(fact, file.text) && types_taken_apart(file).iter().any(|ty| ty == delegate) {
        return Some(file.symbols.path.to_owned());
    }
    let (options, language) = (file.options, file.language);
    let found = file.symbols.survey("delegates that are taken apart", &[fact], |script, symbols| {
        types_taken_apart(File::new(script, symbols, options, language))
    });
    found.into_iter().find(|(ty, _)| ty == delegate).map(|(_, path)| path.to_string())
}

/// Their names, with no namespace.
fn types_taken_apart(file: File<'_>) -> Vec<String> {
    let mut names = Vec::new();
    for id in file.script.outline.holding(file.script.find([FUNCTION_GETTER])) {
        let Ok(parsed) = file.script.parse(id) else { continue };
        for function in members_of(&parsed.tree).into_iter().filter(|member| member.kind().is_function()) {
            let place = Place::new(file.script, file.symbols.own, id, function);
            let scopes = Scopes::new(function, &LambdaSyntax::all_in(function), file.conditions, None);
            let types = Types::new(Context { file, place: &place, scopes: &scopes });
            for list in function.subtree().filter(|node| node.is(Kind::ArgumentList)) {
                let Some(ty) = delegate_passed_as_pair(list).and_then(|delegate| types.of(delegate)) else { continue };
                if !binds_owning_delegate(&types, list) {
                    names.extend(ty.bare().to_string().rsplit("::").next().map(str::to_owned));
                }
            }
        }
    }
    names
}

/// The `Task` of the arguments `Task.GetUObject(), Task.GetFunctionName()`.
fn delegate_passed_as_pair(list: Node<'_>) -> Option<Node<'_>> {
    let receiver_of = |getter: &str| {
        let mut methods = list.parts().filter_map(Call::of).filter_map(Call::method);
        methods.find(|method| text_of(method.member()) == getter)?.object()
    };
    let delegate = receiver_of("GetUObject")?;
    (receiver_of(FUNCTION_GETTER)?.compact_text() == delegate.compact_text()).then_some(delegate)
}

/// Whether the arguments are those of an owning delegate's constructor or `BindUFunction`.
fn binds_owning_delegate<'t>(types: &Types<'_, 't>, list: Node<'t>) -> bool {
    let Some(call) = list.parent().map(|call| types.resolve_call(call)) else { return false };
    let is_owning = |ty: &Type<'t>| ty.delegate().is_some_and(|delegate| delegate.is_owning_delegate());
    match (&call.kind, call.receiver.and_then(|receiver| types.of(receiver))) {
        (CalleeKind::Constructor(ty), _) => is_owning(ty),
        (_, receiver) => receiver.is_some_and(|ty| is_owning(&ty)),
    }
}
