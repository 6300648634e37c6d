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
mod overloads;

pub(crate) use algorithms::{Algorithm, AlgorithmKind};
pub(crate) use callees::{Callee, Overload};
pub(super) use conversion::Match;
pub(crate) use expressions::Types;
pub(super) use expressions::{Change, has_auto_parameter, returned_values};
