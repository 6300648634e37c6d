//! The words that lambdas add to the language, which no declaration has.

use crate::analysis::{AlgorithmKind, Context};
use crate::options::Target;
use crate::symbols::{DelegateKind, Type};

/// A method or a specifier.
pub(super) struct Word {
    pub name: &'static str,
    /// How it is written.
    pub form: String,
    pub meaning: &'static str,
}

impl Word {
    /// In Markdown.
    pub fn description(&self) -> String {
        format!("{}\n\n{}", code(&self.form), self.meaning)
    }
}

pub(super) fn code(text: &str) -> String {
    format!("```angelscript\n{text}\n```")
}

fn word(name: &'static str, form: &str, meaning: &'static str) -> Word {
    Word { name, form: form.to_owned(), meaning }
}

pub(super) fn specifiers(target: Target) -> Vec<Word> {
    let mut words = vec![
        word("once", "once", "The lambda runs at most once, and its closure is then freed."),
        word("mutable", "mutable", "Says that a change to a copy is meant, so that it gets no warning."),
    ];
    if target == Target::Unreal {
        let meaning = "The lambda is bound on `this`, and makes no closure. Each evaluation overwrites its captures, \
                       and restarts its timer.";
        words.insert(1, word("latest", "latest", meaning));
    }
    words
}

/// The methods that take a lambda, or its handle, on a value of this type.
pub(super) fn methods<'t>(cx: &Context<'_, 't>, receiver: &Type<'t>) -> Vec<Word> {
    if cx.file.options.target != Target::Unreal {
        return Vec::new();
    }
    let receiver = cx.canonical(receiver);
    match (receiver.delegate().and_then(|delegate| delegate.delegate_kind()), receiver.arguments()) {
        (Some(DelegateKind::Event), _) => event_methods(),
        (Some(DelegateKind::Delegate), _) => delegate_methods(),
        (_, [element]) if receiver.is_named("TArray") => {
            let kinds = AlgorithmKind::ALL.iter().filter(|kind| !(receiver.is_const && kind.changes_array()));
            kinds.map(|&kind| algorithm(kind, &cx.spell(element).to_string())).collect()
        }
        _ => Vec::new(),
    }
}

/// These names say what they are even where the receiver's type is unknown.
pub(super) fn binders(target: Target) -> Vec<Word> {
    if target != Target::Unreal {
        return Vec::new();
    }
    let creators = [
        word("CreateLambda", "CreateLambda(lambda)", "Makes a delegate of this type that runs the lambda."),
        word(
            "CreateWeakLambda",
            "CreateWeakLambda(UObject Owner, lambda)",
            "Makes a delegate of this type that runs the lambda while `Owner` lives.",
        ),
    ];
    event_methods().into_iter().chain(delegate_methods()).chain(creators).collect()
}

fn event_methods() -> Vec<Word> {
    vec![
        word(
            "AddLambda",
            "UObject AddLambda(lambda)",
            "Adds a lambda to the event. Keep the result to remove it later.",
        ),
        word(
            "AddWeakLambda",
            "UObject AddWeakLambda(UObject Owner, lambda)",
            "Adds a lambda that runs only while `Owner` lives.",
        ),
        word(
            "RemoveLambda",
            "void RemoveLambda(UObject Handle)",
            "Unbinds and frees the lambda that gave this handle.",
        ),
    ]
}

fn delegate_methods() -> Vec<Word> {
    vec![
        word("BindLambda", "void BindLambda(lambda)", "Binds the delegate to a lambda, in place of what it held."),
        word(
            "BindWeakLambda",
            "void BindWeakLambda(UObject Owner, lambda)",
            "Binds the delegate to a lambda that runs only while `Owner` lives.",
        ),
    ]
}

fn algorithm(kind: AlgorithmKind, element: &str) -> Word {
    use AlgorithmKind as Kind;
    let meaning = match kind {
        Kind::ContainsByPredicate => "Whether the lambda holds for any element.",
        Kind::AllOf => "Whether the lambda holds for every element.",
        Kind::CountIf => "For how many elements the lambda holds.",
        Kind::IndexOfByPredicate => "The first index at which the lambda holds, or -1.",
        Kind::FindByPredicate => {
            "The first element for which the lambda holds: a handle or `nullptr`, or a `TOptional`."
        }
        Kind::MinElementBy => "The first element with the least key: a handle or `nullptr`, or a `TOptional`.",
        Kind::MaxElementBy => "The first element with the greatest key: a handle or `nullptr`, or a `TOptional`.",
        Kind::FilterByPredicate => "A new array of the elements for which the lambda holds.",
        Kind::Transform => "A new array of what the lambda gives for each element.",
        Kind::RemoveAll => "Removes the elements for which the lambda holds, keeps the order, and gives how many went.",
        Kind::RemoveAllSwap => {
            "Removes the elements for which the lambda holds, in any order, and gives how many went."
        }
        Kind::Sort | Kind::StableSort => "Sorts, stably. The lambda tells whether `A` goes before `B`.",
        Kind::SortBy => "Sorts, stably, by the key that the lambda gives once for each element.",
    };
    let result = match kind {
        Kind::Transform => "value",
        _ if kind.takes_key() => "key",
        _ => "bool",
    };
    let parameters: Vec<_> = kind.parameters().iter().map(|name| format!("{element} {name}")).collect();
    Word { name: kind.name(), form: format!("{}([]({}) -> {result})", kind.name(), parameters.join(", ")), meaning }
}
