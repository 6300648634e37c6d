//! What is known of one capture.

use crate::analysis::scopes::{LambdaId, VariableId};
use crate::analysis::typing::Constant;
use crate::symbols::WrittenType;
use crate::syntax::{Kind, Node};

#[derive(Debug)]
pub(crate) struct Capture {
    pub variable: VariableId,
    /// That of the variable. A box or a handle may be what is really held.
    pub ty: CaptureType,
    pub mode: CaptureMode,
    /// If the variable exists only under an `#if` that the lambda is outside, an offset inside that `#if`.
    pub only_at: Option<usize>,
    /// If it is a constant that the body leaves alone, what the body has in its place.
    pub constant: Option<Constant>,
    /// Whether evaluating it may change anything.
    pub may_have_effects: bool,
}

/// How a lambda comes by a variable. Until sharing is decided, every reference is an alias.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CaptureMode {
    Copy,
    /// Each call passes the variable.
    Alias,
    /// A reference to what never changes, for which a copy will do.
    Snapshot,
    /// The variable lives in a box, which the lambda holds.
    Box,
    /// The variable is an object with a life of its own, and the lambda holds a handle of it.
    Handle,
    /// The name of the lambda itself.
    Itself,
}

impl Capture {
    /// The constant to inline at this use, if any. A format string has no room for an expression.
    pub fn constant_at(&self, name: Node<'_>) -> Option<&Constant> {
        self.constant.as_ref().filter(|_| !name.ancestors().any(|node| node.is(Kind::Interpolation)))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum CaptureType {
    /// Spelt for the function's namespace.
    Value(WrittenType),
    Callable(LambdaId),
    /// The key and the value that a map's iterator pointed at, where the capture `copy` was made.
    MapEntry {
        iterator: WrittenType,
        copy: VariableId,
    },
}
