//! Which declaration each name in a function refers to, and so what each lambda takes from around it.
//!
//! A lambda's body is a function of its own. Whatever it uses from outside becomes a variable of that function, a
//! capture, which in turn is a use in the function around it.

mod variables;
mod walk;

pub(crate) use variables::{CaptureOrigin, Frame, LambdaId, Scopes, Variable, VariableId};
