//! What the code at a use wants: the type that the lambda is given to, or the parameter that it lines up with.

use rustc_hash::FxHashSet;
use typed_index_collections::TiVec;

use super::context::Context;
use super::parameters::parameters_suit;
use super::scopes::{Frame, Scopes};
use super::typing::{Callee, Match, Overload, Types, has_auto_parameter};
use super::uses::{Argument, Position, Use, UseId};
use crate::diagnostic::{Code, Diagnostic};
use crate::symbols::{Parameter, Symbol, Type};
use crate::syntax::ast::{Call, Declarator, NamedArgument, View, text_of};
use crate::syntax::{Kind, Node};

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
            Position::Assigned(assignment) => self.types.of(assignment.left()?),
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

    pub fn callee_of(&self, argument: Argument<'a>) -> Callee<'a> {
        if let Some(call) = Call::of(argument.call) {
            return self.types.callee(call);
        }
        match self.cx.stated(Declarator::of(argument.call).and_then(Declarator::ty)) {
            Some(ty) if ty.declaration().is_some() => Callee::Constructor(ty),
            _ => Callee::Unknown,
        }
    }

    /// The distinct ways in which the overloads could take the lambda. Where they disagree, those win that can take its
    /// parameters, then those that suit the other arguments best, and then a delegate that has just its parameters.
    pub fn fits(&self, at: &Use<'a>, argument: Argument<'a>, overloads: &[Overload<'a>]) -> Vec<Fit<'a>> {
        let arguments: Vec<_> = argument.list.parts().collect();
        let fits = |goes_by_types| -> Vec<_> {
            overloads
                .iter()
                .filter_map(|overload| self.fit(overload, &arguments, argument.node, goes_by_types))
                .collect()
        };
        // The other arguments are asked for their types only if their number leaves a choice.
        let by_number = distinct(fits(false));
        if by_number.len() < 2 {
            return by_number;
        }
        let given = self.types.parameters(at.lambda);
        let suitability = |fit: &Fit<'a>| {
            let Fit::Delegate(ty) = fit else { return Suitability::Possible };
            match ty.declaration().and_then(|delegate| self.cx.file.symbols.signature(&delegate.into())) {
                Some(wanted) if !parameters_suit(&self.cx, &given, &wanted.parameters) => Suitability::Wrong,
                Some(wanted) if wanted.parameters.len() == given.len() => Suitability::Exact,
                _ => Suitability::Possible,
            }
        };
        let rank = |(fit, others): &(Fit<'a>, Match)| {
            (*others > Match::Impossible, suitability(fit) > Suitability::Wrong, *others, suitability(fit))
        };
        let mut fits = fits(true);
        let best = fits.iter().map(rank).max();
        fits.retain(|fit| Some(rank(fit)) == best);
        distinct(fits)
    }

    /// `name` is the place of the pair's second parameter.
    fn delegate_of_pair(&self, overload: &Overload<'a>, name: usize) -> Option<Symbol<'a>> {
        let member = overload.member()?;
        let hints = member.symbol.hints().filter(|hints| hints.name_parameter.is_none_or(|stated| stated == name))?;
        self.cx.file.symbols.resolve_for(member, hints.delegate.as_ref()?).delegate()
    }

    /// Lines the arguments up with the parameters. Each lambda may take one parameter or two. With the fit comes
    /// how well the worst of the other arguments suits.
    fn fit(
        &self,
        overload: &Overload<'a>,
        arguments: &[Node<'a>],
        wanted: Node<'a>,
        goes_by_types: bool,
    ) -> Option<(Fit<'a>, Match)> {
        let (language, parameters) = (self.cx.file.language, overload.parameters());
        let type_at = |index: usize| self.types.parameter_type(overload, index);
        let is_pair_at = |index: usize| match (type_at(index), type_at(index + 1)) {
            (Some(first), Some(second)) => language.rules.is_pair(&first, &second),
            _ => false,
        };
        let name_of = |argument: Node<'a>| NamedArgument::of(argument).map(|named| text_of(named.name()));
        let pair_at = |index: usize, takes_object, later: &[Node<'a>]| {
            let is_given = |parameter: &Parameter| {
                later.first().is_some_and(|&next| name_of(next).is_none())
                    || later.iter().any(|&argument| name_of(argument) == Some(&parameter.name))
            };
            Some(Pair {
                takes_object,
                delegate: self.delegate_of_pair(overload, index + 1),
                object: type_at(index)?,
                has_second_name: parameters.get(index + 2).is_some_and(|next| names_function(next) && is_given(next)),
            })
        };
        let (mut next, mut found, mut follows_object, mut worst) = (0, None, false, Match::Exact);
        for (place, &argument) in arguments.iter().enumerate() {
            let later = &arguments[place + 1..];
            let name = name_of(argument);
            let index = match name {
                Some(name) => parameters.iter().position(|parameter| parameter.name == name)?,
                None => next,
            };
            parameters.get(index)?;
            next += usize::from(name.is_none());
            if argument == wanted || self.cx.scopes.lambda_value(argument).is_some() {
                let ty = type_at(index)?;
                let fit = if self.types.is_delegate(&ty) {
                    Fit::Delegate(ty.bare())
                } else if follows_object && name.is_none() && is_pair_at(index - 1) {
                    Fit::Pair(pair_at(index - 1, true, later)?)
                } else if name.is_none() && is_pair_at(index) {
                    next += 1;
                    Fit::Pair(pair_at(index, false, later)?)
                } else if argument != wanted && language.has_function_handles {
                    continue;
                } else {
                    return None;
                };
                if argument == wanted {
                    found = Some(fit);
                }
            } else if goes_by_types {
                let value = NamedArgument::of(argument).and_then(NamedArgument::value).unwrap_or(argument);
                worst = worst.min(self.types.match_at(overload, index, value));
            }
            follows_object = may_be_object(self.cx.scopes, argument);
        }
        let is_given = |parameter: &Parameter| {
            parameter.has_default || arguments.iter().any(|&argument| name_of(argument) == Some(&parameter.name))
        };
        if parameters[next..].iter().all(is_given) { Some((found?, worst)) } else { None }
    }
}

fn distinct(fits: Vec<(Fit<'_>, Match)>) -> Vec<Fit<'_>> {
    let mut fits: Vec<_> = fits.into_iter().map(|(fit, _)| fit).collect();
    // One source may say more of a pair than another that declares the same function.
    fits.sort_by_key(|fit| matches!(fit, Fit::Pair(Pair { delegate: None, .. })));
    let (mut delegates, mut pairs) = (FxHashSet::default(), FxHashSet::default());
    fits.retain(|fit| match fit {
        Fit::Delegate(ty) => delegates.insert(ty.to_string()),
        Fit::Pair(pair) => pairs.insert(pair.takes_object),
    });
    fits
}

/// Whether an argument could be the owner of a lambda that follows it.
pub(super) fn may_be_object(scopes: &Scopes<'_>, argument: Node<'_>) -> bool {
    let is_ruled_out = matches!(argument.without_parentheses().kind(), Kind::NamedArgument | Kind::NullLiteral);
    !is_ruled_out && scopes.lambda_value(argument).is_none()
}

/// Only its name tells a second function from a tag.
fn names_function(parameter: &Parameter) -> bool {
    parameter.ty.is("FName") && ["Function", "Callback"].iter().any(|word| parameter.name.contains(word))
}

/// The error for a lambda that stands where nothing can take it.
pub(super) fn unsupported(at: &Use<'_>) -> Diagnostic {
    let (message, help) = if at.value.parent_if(Kind::ExpressionStatement).is_some() {
        (
            "nothing would ever call this lambda".to_owned(),
            "bind it, as in `Event.AddLambda(...)`, or keep it in an `auto` local",
        )
    } else if at.is_literal() {
        (
            "a lambda cannot be used like this".to_owned(),
            "pass it as an argument, give it to a delegate, or keep it in an `auto` local",
        )
    } else {
        let name = at.value.without_parentheses().text();
        (
            format!("`{name}` holds a lambda, so it can only be called, passed on or captured"),
            "to copy, reassign or compare it, declare it with the type of a delegate",
        )
    };
    Diagnostic::new(Code::UnsupportedUse, at.head, message, help)
}
