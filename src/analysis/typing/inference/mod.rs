//! The types of expressions, of variables, and of what lambdas return. `None` means that the user has to be asked.
//!
//! ```angelscript
//! auto Names = Doors.Transform([](auto Door) { return Door.Name; });    // TArray<FName>
//! ```
//!
//! The type of `Names` needs the type of a call, which needs the result of a lambda, which needs the type of a
//! variable. These rules call one another, so the files of this module share one type, [`Inference`].

mod algorithms;
mod calls;
mod constancy;
mod constness;
mod expressions;
mod operators;
mod state;
mod variables;

pub(crate) use algorithms::Algorithm;
pub(crate) use state::{Inference, has_auto_parameter};
pub(crate) use variables::returned_values;
