//! What the code at a use wants: the type that the lambda is given to, or the parameter that it lines up with.

use rustc_hash::FxHashSet;
use typed_index_collections::TiVec;

use super::context::Context;
use super::parameters::{parameters_convert, parameters_suit};
use super::scopes::Frame;
use super::typing::{Candidate, Match, Overload, Slot, Types, has_auto_parameter};
use super::uses::{Argument, Position, Use, UseId};
use crate::diagnostic::{Code, Diagnostic};
use crate::symbols::{Symbol, Type};
use crate::syntax::Kind;

pub(super) const UNKNOWN_DELEGATE: &str = "cannot infer the delegate type of this lambda";

/// A target asks this about each use in source order, and tells it those that it accepts.
pub(super) struct Router<'c, 'a> {
    pub cx: Context<'c, 'a>,
    pub types: Types<'c, 'a>,
    pub accepted: TiVec<UseId, Use<'a>>,
}

/// How one overload takes a lambda.
pub(super) enum Fit<'a> {
    Delegate(Type<'a>),
    /// As an object and a name.
    Pair(Pair<'a>),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Suitability {
    Wrong,
    /// The lambda takes wider types than the delegate passes.
    Converted,
    Possible,
    Exact,
}

pub(super) struct Pair<'a> {
    /// Whether the argument before the lambda is its object.
    pub takes_object: bool,
    /// What a declaration says that it stands for.
    pub delegate: Option<Symbol<'a>>,
    /// The type of its object.
    pub object: Type<'a>,
    /// Whether the call goes on to name another function of the same object.
    pub has_second_name: bool,
}

impl<'c, 'a> Router<'c, 'a> {
    pub fn new(cx: Context<'c, 'a>) -> Self {
        Self { cx, types: Types::new(cx), accepted: TiVec::new() }
    }

    /// The types in a body may hang on `auto` parameters, and those of a callable local on a use that comes after it.
    /// So this finds their delegates before anything is routed for good.
    pub fn settle_auto_parameters(&mut self, uses: &[Use<'a>], route: impl Fn(&Self, Use<'a>) -> Option<Use<'a>>) {
        let lambdas = &self.cx.scopes.lambdas;
        let mut open: Vec<_> = uses.iter().filter(|at| has_auto_parameter(&lambdas[at.lambda].syntax)).collect();
        loop {
            let count_before = open.len();
            open.retain(|&at| {
                route(self, at.clone()).inspect(|routed| self.learn_from(routed));
                self.types.expected(at.lambda).is_none()
            });
            if open.len() == count_before {
                return;
            }
        }
    }

    fn learn_from(&mut self, at: &Use<'a>) {
        if self.types.expected(at.lambda).is_none()
            && let Some((_, signature)) = at.wanted(&self.cx)
        {
            self.types.expect(at.lambda, signature);
        }
    }

    pub fn accept(&mut self, at: Use<'a>) {
        self.learn_from(&at);
        self.accepted.push(at);
    }

    /// The type of what a lambda is stored in or returned as, where that is known.
    pub fn wanted_type(&self, at: &Use<'a>) -> Option<Type<'a>> {
        match at.position {
            Position::Initializer(declarator) => self.cx.stated(declarator.ty()),
            Position::Captured(entry) => self.cx.stated(entry.ty()),
            Position::Assigned(assignment) => self.types.of_target(assignment.left()?),
            Position::Returned => self.result_at(at.frame),
            Position::Called(_)
            | Position::Named(_)
            | Position::Argument(_)
            | Position::Discarded
            | Position::Other => None,
        }
    }

    /// What a `return` there must give, where that is known.
    pub fn result_at(&self, frame: Frame) -> Option<Type<'a>> {
        match frame {
            Some(lambda) => self.types.result(lambda),
            None => self.cx.stated(self.cx.place.result()),
        }
    }

    /// The distinct ways in which the overloads could take the lambda. Where they disagree, those win that can take its
    /// parameters, then those that suit the other arguments best, and then a delegate that has just its parameters.
    pub fn fits(&self, at: &Use<'a>, argument: Argument<'a>) -> Vec<Fit<'a>> {
        let call = self.types.resolve_call(argument.call);
        let Some(index) = call.index_of(argument.node) else { return Vec::new() };
        let fits = || call.candidates.iter().filter_map(|candidate| Some((self.fit(candidate, index)?, candidate)));
        // The other arguments are asked for their types only if their number leaves a choice.
        let by_number = distinct(fits().map(|(fit, _)| fit).collect());
        if by_number.len() < 2 {
            return by_number;
        }
        let given = self.types.parameters(at.lambda);
        let suitability = |fit: &Fit<'a>| {
            let Fit::Delegate(ty) = fit else { return Suitability::Possible };
            match ty.declaration().and_then(|delegate| self.cx.file.symbols.signature(&delegate.into())) {
                Some(wanted) if !parameters_convert(&self.types, &given, &wanted.parameters) => Suitability::Wrong,
                Some(wanted) if !parameters_suit(&self.cx, &given, &wanted.parameters) => Suitability::Converted,
                Some(wanted) if wanted.parameters.len() == given.len() => Suitability::Exact,
                _ => Suitability::Possible,
            }
        };
        let rank = |(fit, others): &(Fit<'a>, Match)| {
            (*others > Match::Impossible, suitability(fit).min(Suitability::Possible), *others, suitability(fit))
        };
        let mut fits: Vec<_> =
            fits().map(|(fit, candidate)| (fit, self.types.match_of_values(&call, candidate))).collect();
        let best = fits.iter().map(rank).max();
        fits.retain(|fit| Some(rank(fit)) == best);
        distinct(fits.into_iter().map(|(fit, _)| fit).collect())
    }

    /// `name` is the place of the pair's second parameter.
    fn delegate_of_pair(&self, overload: &Overload<'a>, name: usize) -> Option<Symbol<'a>> {
        let member = overload.member()?;
        let hints = member.symbol.hints().filter(|hints| hints.name_parameter.is_none_or(|stated| stated == name))?;
        self.cx.file.symbols.resolve_for(member, hints.delegate.as_ref()?).delegate()
    }

    /// How a candidate takes the lambda that is the argument with this index.
    fn fit(&self, candidate: &Candidate<'a>, argument: usize) -> Option<Fit<'a>> {
        if !candidate.lines_up() {
            return None;
        }
        let overload = &candidate.overload;
        let (object, takes_object) = match candidate.slots[argument] {
            Slot::Delegate(index) => return self.types.callees.delegate_parameter(overload, index).map(Fit::Delegate),
            Slot::Pair(object) => (object, false),
            Slot::PairName(name) => (name - 1, true),
            Slot::Value(_) | Slot::Misfit(_) | Slot::UnknownName | Slot::Excess => return None,
        };
        let after_pair = object + 2;
        Some(Fit::Pair(Pair {
            takes_object,
            delegate: self.delegate_of_pair(overload, object + 1),
            object: self.types.callees.parameter_type(overload, object)?,
            has_second_name: overload
                .parameters()
                .get(after_pair)
                .is_some_and(|next| self.cx.rules().names_function(next))
                && candidate.argument_for(after_pair).is_some(),
        }))
    }
}

fn distinct(mut fits: Vec<Fit<'_>>) -> Vec<Fit<'_>> {
    // One source may say more of a pair than another that declares the same function.
    fits.sort_by_key(|fit| matches!(fit, Fit::Pair(Pair { delegate: None, .. })));
    let (mut delegates, mut pairs) = (FxHashSet::default(), FxHashSet::default());
    fits.retain(|fit| match fit {
        Fit::Delegate(ty) => delegates.insert(ty.to_string()),
        Fit::Pair(pair) => pairs.insert(pair.takes_object),
    });
    fits
}

/// The error for a lambda that stands where nothing can take it.
pub(super) fn unsupported(at: &Use<'_>) -> Diagnostic {
    let (message, help) = if at.value.parent_if(Kind::ExpressionStatement).is_some() {
        (
            "this lambda is never called".to_owned(),
            "bind the lambda, as in `Event.AddLambda(...)`, or store it in an `auto` local",
        )
    } else if at.is_literal() {
        (
            "a lambda cannot be used in this expression".to_owned(),
            "pass the lambda as an argument, assign it to a delegate, or store it in an `auto` local",
        )
    } else {
        let name = at.value.without_parentheses().text();
        (
            format!("`{name}` holds a lambda, so it can only be called, passed or captured"),
            "to copy, reassign or compare the variable, declare it with a delegate type",
        )
    };
    Diagnostic::new(Code::UnsupportedUse, at.head, message, help)
}
