//! What the contract of a callee promises for one call.
//!
//! ```angelscript
//! Studio::After([Door] { Door.Close(); }, 2.0);              // Promises one call, so the closure is freed when it runs.
//! Studio::After([Door] { Door.Rattle(); }, 2.0, bRepeat);    // Promises nothing, as `bRepeat` may be true.
//! ```

use crate::analysis::context::Context;
use crate::analysis::typing::{Candidate, ResolvedCall, Slot, Types};
use crate::diagnostic::{Code, Diagnostic};
use crate::symbols::{CallbackLifetime, Contract, ContractMistake};
use crate::syntax::ast::{Call, last_name};
use crate::syntax::{Field, Kind, Node};
use crate::text::Span;

#[derive(Clone, Debug)]
pub(crate) struct Promise<'t> {
    pub call: Call<'t>,
    pub function: &'t str,
    pub contract: &'t Contract,
    pub repeats: Repeats,
    pub receiver: Receiver<'t>,
}

/// The value that the call gives to the parameter of `CallbackRepeatsIf`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Repeats {
    No,
    Maybe,
    Yes,
}

/// What the callee is called on.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Receiver<'t> {
    /// It is a free function.
    None,
    This,
    Written(Node<'t>),
}

impl Promise<'_> {
    /// Whether the callee runs the callback later, and may take a second request for it as a restart.
    pub fn schedules(&self) -> bool {
        let Contract { lifetime, alive_while, is_timer, .. } = self.contract;
        *is_timer || *lifetime == Some(CallbackLifetime::Once) || (lifetime.is_none() && alive_while.is_some())
    }

    /// Whether the callback repeats, and the call discards the handle that could stop it.
    pub fn is_endless(&self) -> bool {
        self.repeats == Repeats::Yes && self.call.node.parent_if(Kind::ExpressionStatement).is_some()
    }
}

/// The error is a warning, at the lambda's `head`, about a contract with a mistake.
pub(super) fn promise_of<'t>(
    cx: &Context<'_, 't>,
    types: &Types<'_, 't>,
    call: Call<'t>,
    head: Span,
) -> Result<Option<Promise<'t>>, Diagnostic> {
    let Some(function) = call.callee().map(last_name) else { return Ok(None) };
    let resolved = types.resolve_call(call.node);
    let mut promise: Option<Promise<'t>> = None;
    // Every overload that may be meant must promise the same.
    for candidate in resolved.candidates.iter().filter(|candidate| candidate.lines_up()) {
        let Some(symbol) = candidate.overload.member().map(|member| member.symbol) else { return Ok(None) };
        let contract = match cx.file.symbols.contract_of(symbol) {
            None => return Ok(None),
            Some(Err(mistake)) => return Err(warning(head, function, mistake)),
            Some(Ok(contract)) => contract,
        };
        let repeats = repeats(&resolved, candidate, contract);
        match &mut promise {
            Some(earlier) if !have_same_terms(earlier.contract, contract) => return Ok(None),
            Some(earlier) if earlier.repeats != repeats => earlier.repeats = Repeats::Maybe,
            Some(_) => {}
            None => {
                let receiver = match resolved.receiver {
                    Some(receiver) if !receiver.is(Kind::This) => Receiver::Written(receiver),
                    None if symbol.owner().is_none() => Receiver::None,
                    _ => Receiver::This,
                };
                if matches!(receiver, Receiver::None) && needs_receiver(contract, &resolved, candidate) {
                    let message =
                        "the contract needs a receiver, but this function is not called on an object".to_owned();
                    let help = "make the function a method or a `mixin`, or use `CallbackAliveWhile` with `{object}`";
                    return Err(warning(head, function, &ContractMistake { message, help: help.to_owned() }));
                }
                promise = Some(Promise { call, function, contract, repeats, receiver });
            }
        }
    }
    if resolved.may_be_hidden { Ok(None) } else { Ok(promise) }
}

/// A free function may keep one callback for each value of its other parameters, so those must be literals.
fn needs_receiver<'t>(contract: &Contract, call: &ResolvedCall<'t>, candidate: &Candidate<'t>) -> bool {
    if let Some(test) = &contract.alive_while {
        return test.contains(Contract::RECEIVER);
    }
    let may_vary = |index: usize| {
        let argument = call.arguments[index];
        let is_owner = matches!(candidate.slots.get(index + 1), Some(Slot::PairName(_)));
        let is_callback = is_owner || argument.subtree().any(|node| node.is(Kind::LambdaExpression));
        let is_literal = argument.subtree().all(|node| !node.is(Kind::Identifier) || node.role() == Field::Name);
        matches!(candidate.slots[index], Slot::Value(_)) && !is_callback && !is_literal
    };
    contract.lifetime == Some(CallbackLifetime::UntilReplaced) && (0..call.arguments.len()).any(may_vary)
}

fn have_same_terms(a: &Contract, b: &Contract) -> bool {
    a.lifetime == b.lifetime && a.alive_while == b.alive_while && a.is_timer == b.is_timer
}

fn repeats<'t>(resolved: &ResolvedCall<'t>, candidate: &Candidate<'t>, contract: &Contract) -> Repeats {
    let Some(flag) = &contract.repeats_if else { return Repeats::No };
    let parameters = candidate.overload.parameters();
    let Some(index) = parameters.iter().position(|parameter| parameter.name == flag.parameter) else {
        return Repeats::Maybe;
    };
    match resolved.value_for(candidate, index).map(|value| value.without_parentheses().text()) {
        Some("false") => Repeats::No,
        Some("true") => Repeats::Yes,
        None if flag.is_false_by_default => Repeats::No,
        _ => Repeats::Maybe,
    }
}

fn warning(head: Span, function: &str, mistake: &ContractMistake) -> Diagnostic {
    let message = format!("the contract of `{function}` is ignored, because {}", mistake.message);
    Diagnostic::new(Code::BrokenContract, head, message, &mistake.help)
}
