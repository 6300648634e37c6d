//! Which overloads a call may mean, going by its arguments.

use super::callees::Overload;
use super::expressions::Types;
use crate::symbols::{Origin, accepts};
use crate::syntax::Node;

impl<'a> Types<'_, 'a> {
    /// The overloads that nothing in the call rules out.
    pub(super) fn candidates<'o>(
        &self,
        overloads: &'o [Overload<'a>],
        arguments: &[Node<'a>],
    ) -> Vec<&'o Overload<'a>> {
        let may_be_meant = |overload: &&Overload<'a>| {
            if !accepts(overload.parameters(), arguments.len()) {
                return false;
            }
            let Some(member) = overload.member().filter(|member| !member.symbol.is_from_script()) else { return true };
            if overloads.iter().filter_map(Overload::member).any(|other| member.is_restated_by(other)) {
                return false;
            }
            let is_generated = matches!(member.symbol.origin(), Origin::Declared(_));
            let has_unseen_rivals =
                is_generated && self.cx.file.language.rules.has_unlisted_overloads(member.symbol.scope());
            !has_unseen_rivals || self.takes_exactly(overload, arguments)
        };
        overloads.iter().filter(may_be_meant).collect()
    }

    /// Whether each argument is known to have the very type of its parameter.
    pub(super) fn takes_exactly(&self, overload: &Overload<'a>, arguments: &[Node<'a>]) -> bool {
        arguments.iter().enumerate().all(|(index, &argument)| {
            let types = self.of(argument).zip(self.parameter_type(overload, index));
            types.is_some_and(|(given, taken)| self.cx.are_same(&given, &taken))
        })
    }
}
