//! What a declaration promises about how long a function needs its callback.
//!
//! ```angelscript
//! UFUNCTION(Meta = (CallbackLifetime = "Once", CallbackRepeatsIf = "bLooping"))
//! void After(UObject Object, FName Function, float32 Seconds, bool bLooping = false);
//! ```

use crate::syntax::Script;
use crate::syntax::ast::{Function, Macro, text_of};

pub(crate) const LIFETIME: &str = "CallbackLifetime";
pub(crate) const REPEATS_IF: &str = "CallbackRepeatsIf";
pub(crate) const ALIVE_WHILE: &str = "CallbackAliveWhile";
pub(crate) const IS_TIMER: &str = "CallbackIsTimer";

const KEYS: [&str; 4] = [LIFETIME, REPEATS_IF, ALIVE_WHILE, IS_TIMER];

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Contract {
    pub lifetime: Option<CallbackLifetime>,
    pub repeats_if: Option<RepeatsIf>,
    /// An expression with placeholders. Once it is false, the callback cannot be called.
    pub alive_while: Option<String>,
    /// Whether the function starts one of the engine's timers on the callback's object.
    pub is_timer: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CallbackLifetime {
    Call,
    Once,
    UntilReplaced,
}

impl CallbackLifetime {
    /// Each with the value that states it.
    pub const ALL: [(&str, Self); 3] =
        [("Call", Self::Call), ("Once", Self::Once), ("UntilReplaced", Self::UntilReplaced)];
}

/// The parameter that makes a `Once` callback run again and again.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct RepeatsIf {
    pub parameter: String,
    pub is_false_by_default: bool,
}

/// What is wrong with a contract. Such a contract promises nothing.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct ContractMistake {
    pub message: String,
    pub help: String,
}

impl Contract {
    /// The placeholders of [`Self::alive_while`].
    pub const OBJECT: &str = "{object}";
    pub const FUNCTION: &str = "{function}";
    pub const RECEIVER: &str = "{receiver}";

    /// There is none if the `UFUNCTION` has no key of a contract, however it is spelt.
    pub(super) fn of(function: Function<'_>, specifiers: Macro<'_>) -> Option<Result<Self, ContractMistake>> {
        let mut has_contract = false;
        for key in specifiers.keys() {
            if KEYS.iter().any(|known| known.eq_ignore_ascii_case(key)) {
                has_contract = true;
            } else if let Some(meant) = key_meant_by(key) {
                return Some(Err(mistake(format!("`{key}` is not a contract key"), format!("write `{meant}`"))));
            }
        }
        has_contract.then(|| Self::read(function, specifiers))
    }

    fn read(function: Function<'_>, specifiers: Macro<'_>) -> Result<Self, ContractMistake> {
        let lifetime = specifiers.value_of(LIFETIME).map(lifetime_named).transpose()?;
        let repeats_if = specifiers.value_of(REPEATS_IF).map(|name| repeats_if(function, name)).transpose()?;
        if repeats_if.is_some() && lifetime != Some(CallbackLifetime::Once) {
            let help = format!("add `{LIFETIME} = \"Once\"`, or remove `{REPEATS_IF}`");
            return Err(mistake(format!("`{REPEATS_IF}` is only for a callback that runs once"), help));
        }
        let alive_while = specifiers.value_of(ALIVE_WHILE).map(expression).transpose()?;
        let is_timer = match specifiers.value_of(IS_TIMER) {
            None | Some("false") => false,
            Some("true") => true,
            Some(other) => {
                return Err(mistake(
                    format!("`{other}` is not a valid value for `{IS_TIMER}`"),
                    "write `true` or `false`",
                ));
            }
        };
        Ok(Self { lifetime, repeats_if, alive_while, is_timer })
    }
}

fn mistake(message: String, help: impl Into<String>) -> ContractMistake {
    ContractMistake { message, help: help.into() }
}

/// The key of a contract that an unknown key is a misspelling of.
fn key_meant_by(key: &str) -> Option<&'static str> {
    let key = key.to_ascii_lowercase();
    let distances = KEYS.map(|known| (strsim::osa_distance(&key, &known.to_ascii_lowercase()), known));
    let (distance, nearest) = distances.into_iter().min()?;
    let lacks_prefix =
        [REPEATS_IF, ALIVE_WHILE].into_iter().find(|known| known["Callback".len()..].eq_ignore_ascii_case(&key));
    lacks_prefix.or((distance <= 3 || key.starts_with("callback")).then_some(nearest))
}

fn lifetime_named(value: &str) -> Result<CallbackLifetime, ContractMistake> {
    match CallbackLifetime::ALL.into_iter().find(|&(name, _)| name == value) {
        Some((_, lifetime)) => Ok(lifetime),
        None => Err(mistake(
            format!("`{value}` is not a valid value for `{LIFETIME}`"),
            "write `Call`, `Once` or `UntilReplaced`",
        )),
    }
}

fn repeats_if(function: Function<'_>, name: &str) -> Result<RepeatsIf, ContractMistake> {
    let Some(parameter) = function.parameters().find(|parameter| text_of(parameter.name()) == name) else {
        let message = format!("`{REPEATS_IF}` names `{name}`, which is not a parameter");
        return Err(mistake(message, "write the name of the `bool` parameter that makes the callback repeat"));
    };
    Ok(RepeatsIf { parameter: name.to_owned(), is_false_by_default: text_of(parameter.default()) == "false" })
}

fn expression(value: &str) -> Result<String, ContractMistake> {
    let placeholders = [Contract::OBJECT, Contract::FUNCTION, Contract::RECEIVER];
    let unescaped = value.replace("\\\"", "\"");
    let code = placeholders.iter().fold(unescaped.clone(), |text, placeholder| text.replace(placeholder, "Value"));
    if code.contains(['{', '}', ';', '\n']) || !is_expression(&code) {
        let help = "write one expression, and use only the placeholders `{object}`, `{function}` and `{receiver}`";
        return Err(mistake(format!("`{value}` is not a valid value for `{ALIVE_WHILE}`"), help));
    }
    Ok(unescaped)
}

fn is_expression(code: &str) -> bool {
    let script = Script::new(format!("bool Test = ({code});").into());
    let declarations = &script.outline.declarations;
    let is_sound = |id| script.parse(id).is_ok_and(|parsed| !parsed.tree.root().has_error());
    declarations.len() == 1 && declarations.keys().all(is_sound)
}
