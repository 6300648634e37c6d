//! The words that lambdas add to UE-Angelscript alone.

use crate::analysis::vocabulary::Word;
use crate::symbols::DelegateKind;

/// The methods of an event or of a delegate. With `None`, all whose names say what they are on any receiver.
pub(super) fn binders(kind: Option<DelegateKind>) -> Vec<Word> {
    match kind {
        Some(DelegateKind::Event) => event_methods(),
        Some(DelegateKind::Delegate) => delegate_methods(),
        Some(DelegateKind::Funcdef) => Vec::new(),
        None => event_methods().into_iter().chain(delegate_methods()).chain(creators()).collect(),
    }
}

fn creators() -> [Word; 2] {
    [
        Word::new("CreateLambda", "CreateLambda(lambda)", "Creates a delegate of this type that runs the lambda."),
        Word::new(
            "CreateWeakLambda",
            "CreateWeakLambda(UObject Owner, lambda)",
            "Creates a delegate of this type that runs the lambda while `Owner` is alive.",
        ),
    ]
}

fn event_methods() -> Vec<Word> {
    vec![
        Word::new(
            "AddLambda",
            "UObject AddLambda(lambda)",
            "Adds a lambda to the event. Store the returned handle to remove the lambda later.",
        ),
        Word::new(
            "AddWeakLambda",
            "UObject AddWeakLambda(UObject Owner, lambda)",
            "Adds a lambda that runs only while `Owner` is alive.",
        ),
        Word::new(
            "RemoveLambda",
            "void RemoveLambda(UObject Handle)",
            "Unbinds and frees the lambda that this handle refers to.",
        ),
    ]
}

fn delegate_methods() -> Vec<Word> {
    vec![
        Word::new(
            "BindLambda",
            "void BindLambda(lambda)",
            "Binds the delegate to a lambda, and replaces the previous binding.",
        ),
        Word::new(
            "BindWeakLambda",
            "void BindWeakLambda(UObject Owner, lambda)",
            "Binds the delegate to a lambda that runs only while `Owner` is alive.",
        ),
    ]
}
