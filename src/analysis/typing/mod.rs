//! The types of expressions, as far as the sources show them. `None` means that the user has to be asked.

mod algorithms;
mod callees;
mod calls;
mod changes;
mod constants;
mod conversion;
mod expressions;
mod names;
mod operators;
mod resolved_call;

pub(crate) use algorithms::{Algorithm, AlgorithmKind};
pub(crate) use callees::{CalleeKind, Overload};
pub(super) use conversion::Match;
pub(crate) use expressions::Types;
pub(super) use expressions::{Change, has_auto_parameter, returned_values};
pub(crate) use resolved_call::{Candidate, ResolvedCall, Slot, may_be_object};
