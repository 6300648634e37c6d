//! All that the rest of the analysis asks about the types and the variables of one function.

use std::ops::{Deref, DerefMut};

use super::changes::{Change, Changes, KnownChanges};
use super::constants::{self, Constant};
use super::inference::Inference;
use super::purity::Purity;
use crate::analysis::context::Context;
use crate::analysis::scopes::VariableId;
use crate::syntax::Node;

/// An [`Inference`], with the questions that are built on it. Every answer is worked out once, when it is first needed.
pub(crate) struct Types<'c, 'a> {
    inference: Inference<'c, 'a>,
    purity: Purity<'c, 'a>,
    changes: KnownChanges<'a>,
}

impl<'c, 'a> Types<'c, 'a> {
    pub fn new(cx: Context<'c, 'a>) -> Self {
        Self::over(Inference::new(cx))
    }

    /// For when every use has been routed, so that the results of lambdas can be inferred.
    pub fn with_results(&self) -> Self {
        Self::over(self.inference.with_results())
    }

    fn over(inference: Inference<'c, 'a>) -> Self {
        Self { purity: Purity::new(inference.cx), inference, changes: KnownChanges::default() }
    }

    fn changes(&self) -> Changes<'_, 'c, 'a> {
        Changes { cx: self.cx, inference: &self.inference, purity: &self.purity, known: &self.changes }
    }

    /// The most that happens to a variable, by its own name or through a capture by reference.
    pub fn change_of(&self, id: VariableId) -> Change {
        self.changes().of_variable(id)
    }

    /// The most that happens to a variable, or to any lambda's copy of it.
    pub fn change_with_copies(&self, id: VariableId) -> Change {
        self.changes().of_variable_and_copies(id)
    }

    /// What the code around a value does to it, and the expression that does it.
    pub fn change_at(&self, value: Node<'a>) -> (Change, Node<'a>) {
        self.changes().at(value)
    }

    /// What `A + B` does to `A` by calling a method of `A`.
    pub fn change_as_left_operand(&self, value: Node<'a>) -> Change {
        self.changes().as_left_operand(value)
    }

    /// The expression that changes a value, if one is certain to.
    pub fn certain_change_at(&self, value: Node<'a>) -> Option<Node<'a>> {
        self.changes().certain_at(value)
    }

    /// Whether a variable may ever differ from its first value. If not, a copy is as good as the variable.
    pub fn may_change(&self, id: VariableId) -> bool {
        match self.change_of(id) {
            Change::No => false,
            Change::Yes => true,
            // A const `FRandomStream` still changes.
            Change::Hidden | Change::Unknown | Change::Likely => !self.is_read_only(id) || !self.is_pure_variable(id),
        }
    }

    /// Whether a variable is of a type that cannot change while it is const.
    pub fn is_pure_variable(&self, id: VariableId) -> bool {
        self.of_variable(id).is_some_and(|ty| self.purity.is_pure(&ty))
    }

    /// For a constant local, or a copy of one that is left alone, an expression that can stand for it anywhere.
    pub fn constant(&self, id: VariableId) -> Option<Constant> {
        constants::of_variable(self.changes(), id)
    }
}

impl<'c, 'a> Deref for Types<'c, 'a> {
    type Target = Inference<'c, 'a>;

    fn deref(&self) -> &Self::Target {
        &self.inference
    }
}

impl DerefMut for Types<'_, '_> {
    /// A change to the inference may change what is known of variables.
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.changes = KnownChanges::default();
        &mut self.inference
    }
}
