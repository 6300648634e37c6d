//! Which overloads a call may mean, going by its arguments.

use super::callees::Overload;
use super::conversion::Match;
use super::expressions::Types;
use crate::symbols::Origin;
use crate::syntax::Node;
use crate::syntax::ast::{NamedArgument, View, text_of};

/// An overload that nothing in a call rules out, and how well its worst argument suits it.
pub(super) type Candidate<'o, 'a> = (&'o Overload<'a>, Match);

impl<'a> Types<'_, 'a> {
    /// Those that suit the arguments exactly, if there are any, and else all that may be meant.
    pub(super) fn candidates<'o>(
        &self,
        overloads: &'o [Overload<'a>],
        arguments: &[Node<'a>],
    ) -> Vec<Candidate<'o, 'a>> {
        let matched = overloads.iter().map(|overload| (overload, self.match_of(overload, arguments)));
        let mut candidates: Vec<_> =
            matched.filter(|&(overload, found)| found >= self.least_match(overload, overloads)).collect();
        if candidates.iter().any(|&(_, found)| found == Match::Exact) {
            candidates.retain(|&(_, found)| found == Match::Exact);
        }
        let all = candidates.clone();
        candidates.retain(|(overload, _)| !is_restated(overload, &all));
        candidates
    }

    /// Where the engine binds functions by hand, one that no source lists may suit the arguments better.
    fn least_match(&self, overload: &Overload<'a>, overloads: &[Overload<'a>]) -> Match {
        let Some(symbol) = overload.member().map(|member| member.symbol) else { return Match::Possible };
        let is_listed =
            || overloads.iter().filter_map(Overload::member).any(|all| all.symbol.origin() == Origin::BuiltIn);
        let is_generated = matches!(symbol.origin(), Origin::Declared(_));
        if is_generated && self.cx.file.language.rules.has_unlisted_overloads(symbol.scope()) && !is_listed() {
            Match::Exact
        } else {
            Match::Possible
        }
    }

    fn match_of(&self, overload: &Overload<'a>, arguments: &[Node<'a>]) -> Match {
        let parameters = overload.parameters();
        let mut is_given = vec![false; parameters.len()];
        let mut worst = Match::Exact;
        for (place, &argument) in arguments.iter().enumerate() {
            let named = NamedArgument::of(argument);
            let index = match named {
                Some(named) => parameters.iter().position(|parameter| parameter.name == text_of(named.name())),
                None => Some(place).filter(|&place| place < parameters.len()),
            };
            let Some(index) = index else {
                // Declarations may call a parameter otherwise, and `a = 1` may be an assignment.
                let may_be_misnamed = named.is_some() && arguments.len() <= parameters.len();
                return if may_be_misnamed { Match::Possible } else { Match::Impossible };
            };
            is_given[index] = true;
            worst = worst.min(self.match_at(overload, index, named.and_then(NamedArgument::value).unwrap_or(argument)));
        }
        // A lambda may stand for two arguments.
        let has_lambda = arguments.iter().any(|&argument| self.cx.scopes.lambda_value(argument).is_some());
        if has_lambda && !self.cx.file.language.has_function_handles {
            return Match::Possible;
        }
        let is_whole = parameters.iter().zip(is_given).all(|(parameter, is_given)| is_given || parameter.has_default);
        if is_whole { worst } else { Match::Impossible }
    }

    pub fn match_at(&self, overload: &Overload<'a>, index: usize, argument: Node<'a>) -> Match {
        self.parameter_type(overload, index).map_or(Match::Impossible, |ty| self.match_of_argument(argument, &ty))
    }
}

/// Only the engine's sources restate each other.
fn is_restated(overload: &Overload<'_>, all: &[Candidate<'_, '_>]) -> bool {
    let Some(member) = overload.member().filter(|member| !member.symbol.is_from_script()) else { return false };
    all.iter().filter_map(|(other, _)| other.member()).any(|other| member.is_restated_by(other))
}
