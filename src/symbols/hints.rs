//! What the `Meta` of a `UFUNCTION` says of a function, and that of a `UCLASS` or a `USTRUCT` of a type.

use super::contract::{Contract, ContractMistake};
use super::written::WrittenType;
use crate::syntax::ast::{Class, Function, Macro, View};

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Hints {
    /// The parameter whose class is that of the result.
    pub class_parameter: Option<usize>,
    /// The delegate that a pair among the parameters stands for.
    pub delegate: Option<WrittenType>,
    /// The second parameter of that pair, where the declaration says which it is.
    pub name_parameter: Option<usize>,
    pub contract: Option<Result<Contract, ContractMistake>>,
}

impl Hints {
    pub(super) fn of<'n>(
        function: Function<'_>,
        parameters: impl Iterator<Item = &'n str> + Clone,
    ) -> Option<Box<Self>> {
        let specifiers = function.node.children().find_map(Macro::of)?;
        let parameter = |key| {
            let name = specifiers.value_of(key)?;
            parameters.clone().position(|parameter| parameter == name)
        };
        let hints = Self {
            class_parameter: parameter("DeterminesOutputType"),
            delegate: specifiers.value_of("DelegateBindType").map(WrittenType::named),
            name_parameter: parameter("DelegateFunctionParam"),
            contract: Contract::of(function, specifiers),
        };
        if hints == Self::default() { None } else { Some(Box::new(hints)) }
    }
}

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct ClassHints {
    /// Whether a const method may change the value, or what it points into.
    pub changes_when_const: bool,
    pub is_uncopyable: bool,
    /// The methods that the engine calls on every frame, and those that it calls once for each object.
    pub runs_every_frame: Vec<String>,
    pub runs_once: Vec<String>,
    /// Whether the engine clears the timers of such an object while it lives.
    pub clears_timers: bool,
}

impl ClassHints {
    pub(super) fn of(class: Class<'_>) -> Self {
        let Some(specifiers) = class.node.children().find_map(Macro::of) else { return Self::default() };
        Self {
            changes_when_const: specifiers.value_of("ChangesWhenConst") == Some("true"),
            is_uncopyable: specifiers.value_of("Copyable") == Some("false"),
            runs_every_frame: names_in(specifiers.value_of("RunsEveryFrame")),
            runs_once: names_in(specifiers.value_of("RunsOnce")),
            clears_timers: specifiers.value_of("ClearsTimers") == Some("true"),
        }
    }
}

fn names_in(list: Option<&str>) -> Vec<String> {
    list.into_iter().flat_map(|list| list.split(',')).map(|name| name.trim().to_owned()).collect()
}
