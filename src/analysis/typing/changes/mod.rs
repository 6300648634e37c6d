//! Whether code may change a variable.
//!
//! ```angelscript
//! Show(Ammo);                        // No: the declared parameter is `int`.
//! Clip += Ammo;                      // Yes: `opAddAssign(int& Spare)`.
//! Studio::Reload(Ammo);              // Unknown: nothing declares the function.
//! for (auto Pair : Buffs)            // Yes: the loop's variable points into the map.
//!     Pair.Value.Left -= 1;
//! Dice.RandRange(1, 6);              // Hidden: a const method of an engine's struct.
//! ```
//!
//! A wrong `No` loses a write, since `[&Ammo]` then becomes a copy. So every rule here ends in `Unknown`, and lists the
//! uses that declarations prove only to read.
//!
//! `variables` follows each use outwards. It asks `operators` and `calls` what one expression does to a value, and
//! those ask `values` what reading or passing the value does.

mod calls;
mod effect;
mod operators;
mod values;
mod variables;

pub(crate) use effect::Change;
pub(super) use variables::{Changes, KnownChanges};
