//! The types of expressions, and what code does to variables, as far as the sources show.
//!
//! Each module uses only those before it:
//!
//! 1. `conversion`, `names`, `callees`, `numbers` and `purity` answer questions about declarations and types.
//! 2. `resolved_call` matches arguments to parameters.
//! 3. `inference` gives expressions their types. It is the only recursive part.
//! 4. `changes` and `constants` judge variables.
//! 5. `types` holds all of these for one function.

mod callees;
mod changes;
mod constants;
mod conversion;
mod inference;
mod names;
mod numbers;
mod purity;
mod resolved_call;
mod types;

pub(crate) use callees::{CalleeKind, Overload};
pub(crate) use changes::Change;
pub(crate) use constants::Constant;
pub(super) use conversion::Match;
pub(crate) use inference::Algorithm;
pub(super) use inference::{has_auto_parameter, returned_values};
pub(crate) use resolved_call::{Candidate, ResolvedCall, Slot, may_be_object};
pub(crate) use types::Types;
