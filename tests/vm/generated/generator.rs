//! Random programs that compile with no warning.

use asl::Target;

use crate::ast::*;
use crate::feature::Feature;
use crate::random::Random;
use crate::scopes::{Frame, Origin, Scopes, Variable};

/// Few enough that they meet often. The first four are also members and globals.
const NUMBERS: [Name; 8] = ["Alpha", "Beta", "Gamma", "Delta", "Kappa", "Sigma", "Omega", "Theta"];
const CALLABLES: [Name; 3] = ["First", "Second", "Third"];
const CONDITIONS: [(&str, bool); 3] = [("EDITOR", true), ("RELEASE", false), ("!RELEASE", true)];
const DEEPEST_LAMBDA: usize = 3;
/// Of blocks, loops and lambdas together. It bounds the length of a trace.
const DEEPEST_NESTING: usize = 4;

struct Generator<'a> {
    random: Random,
    is_unreal: bool,
    is_method: bool,
    scopes: Scopes,
    nesting: usize,
    last_tag: u32,
    /// The callable locals whose bodies are being generated.
    unfinished: Vec<Name>,
    features: &'a mut Vec<Feature>,
}

/// Adds to `features` each use of one.
pub fn program(seed: u64, target: Target, features: &mut Vec<Feature>) -> Program {
    let mut random = Random(seed);
    let is_method = random.one_in(2);
    features.push(if is_method { Feature::Method } else { Feature::FreeFunction });
    let mut scopes = Scopes::default();
    GLOBALS.iter().for_each(|(name, _)| scopes.declare(name, Origin::Global));
    if is_method {
        MEMBERS.iter().for_each(|(name, _)| scopes.declare(name, Origin::Member));
    } else {
        scopes.declare(HUB, Origin::Hub);
    }
    let is_unreal = target == Target::Unreal;
    let mut generator =
        Generator { random, is_unreal, is_method, scopes, nesting: 0, last_tag: 0, unfinished: Vec::new(), features };
    let parameter = generator.fresh_name().unwrap();
    generator.declare(parameter, Origin::Parameter);
    let mut body = generator.statements(5);
    // A lambda that ends its function can stay in place.
    body.extend(generator.bind());
    Program { seed, is_method, parameter, body }
}

impl Generator<'_> {
    fn note(&mut self, feature: Feature, is_present: bool) {
        self.features.extend(is_present.then_some(feature));
    }

    fn tag(&mut self) -> u32 {
        self.last_tag += 1;
        self.last_tag
    }

    fn fresh_name(&mut self) -> Option<Name> {
        let names: Vec<_> = NUMBERS.into_iter().filter(|name| self.scopes.may_declare(name, !self.is_unreal)).collect();
        self.random.pick(&names)
    }

    fn declare(&mut self, name: Name, origin: Origin) {
        let hidden = self.scopes.find(name);
        let is_captured =
            self.scopes.frames.last().is_some_and(|frame| frame.used.iter().any(|used| used.name == name));
        let hides_local =
            if origin == Origin::Parameter { Feature::ParameterHidesOuterLocal } else { Feature::LocalHidesOuterLocal };
        self.note(hides_local, hidden.is_some_and(Variable::is_local));
        self.note(Feature::LocalHidesCapture, is_captured);
        self.note(Feature::LocalHidesGlobal, hidden.is_some_and(|hidden| hidden.origin == Origin::Global));
        self.note(Feature::LocalNamedLikeMember, MEMBERS.iter().any(|&(member, _)| member == name));
        self.scopes.declare(name, origin);
    }

    fn use_one(&mut self, wanted: impl Fn(&Scopes, Variable) -> bool) -> Option<Variable> {
        let mut usable = self.scopes.usable();
        usable.retain(|&variable| wanted(&self.scopes, variable));
        let variable = self.random.pick(&usable)?;
        let crossed = self.scopes.note_use(variable);
        let feature = match variable.origin {
            Origin::Parameter | Origin::Hub => Feature::CapturedParameter,
            Origin::LoopVariable | Origin::Counter => Feature::CapturedLoopVariable,
            Origin::Auto => Feature::CapturedAuto,
            Origin::BothBranches => Feature::CapturedFromBothBranches,
            Origin::Callable => Feature::CapturedCallable,
            Origin::Local | Origin::Capture | Origin::Member | Origin::Global => Feature::CapturedLocal,
        };
        self.note(feature, crossed > 0);
        self.note(Feature::CapturedThroughTwoLambdas, crossed > 1);
        Some(variable)
    }

    /// It has no effects. `except` is the variable being declared, which is in scope before it has a value.
    fn expression(&mut self, except: Name) -> Expression {
        let mut term = || match self.use_one(|_, variable| variable.is_number() && variable.name != except) {
            Some(variable) => Expression::Variable(variable.name),
            None => Expression::Literal(1),
        };
        let first = Box::new(term());
        match self.random.below(3) {
            0 => *first,
            1 => Expression::Sum(first, Box::new(Expression::Literal(1 + self.random.below(9) as i32))),
            _ => Expression::Sum(first, Box::new(self.expression(except))),
        }
    }

    /// Generates one level further in, and forgets what was declared there.
    fn nested<T>(&mut self, generate: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scopes.variables.len();
        self.nesting += 1;
        let result = generate(self);
        self.nesting -= 1;
        self.scopes.variables.truncate(outer);
        result
    }

    fn statements(&mut self, most: usize) -> Vec<Statement> {
        let mut statements = Vec::new();
        for _ in 0..=self.random.below(most) {
            let may_nest = self.nesting < DEEPEST_NESTING;
            match self.random.below(10) {
                0..=2 => statements.extend(self.declaration()),
                3 if may_nest => {
                    self.note(Feature::Block, true);
                    statements.push(self.block());
                }
                4 if may_nest => statements.extend(self.repetition()),
                5 | 6 => statements.extend(self.callable().into_iter().flatten()),
                _ => statements.push(self.simple_statement()),
            }
        }
        statements
    }

    fn block(&mut self) -> Statement {
        Statement::Block(self.nested(|this| this.statements(3)))
    }

    /// One that needs no braces around it.
    fn simple_statement(&mut self) -> Statement {
        let chosen = match self.random.below(7) {
            0 | 1 => self.assignment(),
            2 => self.call(|_| true),
            3 => self.bind(),
            4 => self.application(),
            _ => None,
        };
        chosen.unwrap_or_else(|| self.trace())
    }

    fn trace(&mut self) -> Statement {
        let used = |this: &Self| this.scopes.frames.last().map_or(0, |frame| frame.used.len());
        let (used_before, tag, value) = (used(self), self.tag(), self.expression(""));
        if self.is_unreal && self.random.one_in(3) {
            self.note(Feature::FormatHoleCaptures, used(self) > used_before);
            return Statement::TraceHole { tag, value };
        }
        Statement::Trace { tag, value }
    }

    fn assignment(&mut self) -> Option<Statement> {
        let variable = self.use_one(Scopes::is_assignable)?;
        self.note(Feature::ChangedCopy, self.scopes.is_copy(variable));
        let is_reference = self.scopes.is_reference(variable);
        self.note(Feature::ChangedThroughReference, is_reference);
        self.note(
            Feature::ChangedThroughBoundReference,
            is_reference && self.scopes.frames.last().is_some_and(|frame| frame.is_bound),
        );
        let value = Expression::Sum(Box::new(Expression::Variable(variable.name)), Box::new(self.expression("")));
        Some(Statement::Assign { name: variable.name, value })
    }

    fn declaration(&mut self) -> Option<Statement> {
        let name = self.fresh_name()?;
        let value = self.expression(name);
        if self.is_unreal && self.random.one_in(5) {
            let ((condition, holds), otherwise) = (self.random.pick(&CONDITIONS)?, self.expression(name));
            self.declare(name, Origin::BothBranches);
            return Some(Statement::DeclareEither { name, condition, holds, then: value, otherwise });
        }
        let is_auto = self.random.one_in(2);
        self.declare(name, if is_auto { Origin::Auto } else { Origin::Local });
        Some(Statement::Declare { name, is_auto, value })
    }

    fn repetition(&mut self) -> Option<Statement> {
        let name = self.fresh_name()?;
        let (is_range, has_braces) = (self.is_unreal && self.random.one_in(2), self.random.one_in(2));
        self.features.push(match (is_range, has_braces) {
            (false, true) => Feature::BracedFor,
            (false, false) => Feature::BracelessFor,
            (true, true) => Feature::BracedRangeFor,
            (true, false) => Feature::BracelessRangeFor,
        });
        let body = Box::new(self.nested(|this| {
            this.declare(name, if is_range { Origin::LoopVariable } else { Origin::Counter });
            if has_braces { Statement::Block(this.statements(3)) } else { this.simple_statement() }
        }));
        let is_auto = self.random.one_in(2);
        Some(if is_range { Statement::RangeFor { name, is_auto, body } } else { Statement::For { name, body } })
    }

    fn may_start_lambda(&self) -> bool {
        self.scopes.depth() < DEEPEST_LAMBDA && self.nesting < DEEPEST_NESTING
    }

    /// A callable local and its first calls.
    fn callable(&mut self) -> Option<Vec<Statement>> {
        let name = CALLABLES
            .into_iter()
            .find(|name| self.scopes.find(name).is_none() && !self.unfinished.contains(name))
            .filter(|_| self.may_start_lambda())?;
        self.unfinished.push(name);
        let mut lambda = self.lambda(true);
        self.unfinished.pop();
        if self.random.one_in(4) {
            self.note(Feature::Recursion, true);
            lambda.is_once = false;
            lambda.body.insert(1, Statement::Recurse { tag: self.tag(), name, parameter: lambda.parameter });
            lambda.captures.push(Capture::Shared(name));
        }
        let mut statements = vec![Statement::DeclareCallable { name, lambda }];
        self.scopes.declare(name, Origin::Callable);
        // A change between the copy and the call must not reach the closure.
        statements.extend(self.assignment());
        let calls = 1 + self.random.below(2);
        self.note(Feature::CalledSeveralTimes, calls > 1);
        statements.extend((0..calls).filter_map(|_| self.call(|callable| callable == name)));
        Some(statements)
    }

    fn call(&mut self, wanted: impl Fn(Name) -> bool) -> Option<Statement> {
        let callable = self.use_one(|_, variable| variable.origin == Origin::Callable && wanted(variable.name))?;
        Some(Statement::Call { tag: self.tag(), name: callable.name, argument: self.expression("") })
    }

    fn application(&mut self) -> Option<Statement> {
        use Application::*;
        let predicates = [CountIf, CountIfInAlgo, IndexOfByPredicate, FindLastByPredicate, RemoveAllOfSet, FilterOfMap];
        let unreal = [&[Call, Call, MaxElementBy, Transform, TransformOfMap], &predicates[..]].concat();
        let all = if self.is_unreal { &unreal[..] } else { &[Call] };
        let how = self.random.pick(all).filter(|_| self.may_start_lambda())?;
        self.note(if how == Call { Feature::CalledOnTheSpot } else { Feature::Algorithm }, true);
        let lambda = Lambda {
            is_predicate: predicates.contains(&how),
            takes_entry: matches!(how, TransformOfMap | FilterOfMap),
            ..self.lambda(true)
        };
        Some(Statement::Apply { tag: self.tag(), how, lambda })
    }

    fn bind(&mut self) -> Option<Statement> {
        let has_hub = |this: &mut Self| this.is_method || this.use_one(|_, variable| variable.name == HUB).is_some();
        if !self.may_start_lambda() || !has_hub(self) {
            return None;
        }
        self.note(Feature::Bound, true);
        Some(Statement::Bind(self.lambda(false)))
    }

    /// The captures that are chosen before the body: initializers, and copies of members and globals.
    fn new_variables(&mut self, parameter: Name) -> Vec<(Name, Capture)> {
        let mut captures: Vec<(Name, Capture)> = Vec::new();
        let mut effects = 0;
        for _ in 0..self.random.below(4) {
            let (name, is_typed) = (NUMBERS[self.random.below(NUMBERS.len())], self.random.one_in(2));
            if name == parameter || captures.iter().any(|&(taken, _)| taken == name) {
                continue;
            }
            if self.scopes.find(name).is_some_and(|variable| !variable.is_local()) && self.random.one_in(2) {
                self.note(Feature::CapturedMemberOrGlobal, true);
                captures.push((name, Capture::Named { name, is_typed }));
                continue;
            }
            let value = match self.random.below(3) {
                0 => self.expression(""),
                1 if self.is_method => Expression::Bump,
                _ => Expression::Noted(Box::new(self.expression(""))),
            };
            effects += usize::from(matches!(value, Expression::Bump | Expression::Noted(_)));
            captures.push((name, Capture::Initialized { name, is_typed, value }));
        }
        self.note(Feature::SeveralInitializersWithEffects, effects > 1);
        captures
    }

    fn lambda(&mut self, has_result: bool) -> Lambda {
        self.note(Feature::NestedLambda, self.scopes.depth() > 0);
        let may_capture = !self.random.one_in(6);
        let names = NUMBERS.into_iter().chain(CALLABLES).chain([HUB]);
        let share = self.random.below(3);
        let shared = names.filter(|_| share == 2 || (share == 1 && self.random.one_in(2))).collect();
        self.scopes.frames.push(Frame { may_capture, shared, is_bound: !has_result, used: Vec::new() });
        let parameter = self.fresh_name().unwrap();
        // Initializers belong to the code around the lambda.
        let frame = self.scopes.frames.pop().unwrap();
        let new_variables = if may_capture { self.new_variables(parameter) } else { Vec::new() };
        self.scopes.frames.push(frame);

        let (body, result) = self.nested(|this| {
            new_variables.iter().for_each(|(name, _)| this.scopes.declare(name, Origin::Capture));
            this.declare(parameter, Origin::Parameter);
            let mut body = this.statements(3);
            body.insert(0, this.first_trace(parameter));
            body.push(if this.random.one_in(3) { this.simple_statement() } else { this.trace() });
            (body, has_result.then(|| this.expression("")))
        });
        let depth = self.scopes.depth() - 1;
        let used = self.scopes.frames[depth].used.iter();
        let used: Vec<_> = used.map(|&variable| (variable, self.scopes.is_shared_by(depth, variable))).collect();
        self.scopes.frames.pop();
        let captures =
            self.capture_list(new_variables.into_iter().map(|(_, capture)| capture).collect(), &used, may_capture);
        let (is_once, is_on_one_line) = (self.random.one_in(5), self.random.one_in(4));
        self.note(Feature::Once, is_once);
        self.note(Feature::OneLineLambda, is_on_one_line);
        Lambda { captures, parameter, is_once, is_predicate: false, takes_entry: false, is_on_one_line, body, result }
    }

    /// Shows that the lambda ran, and with what.
    fn first_trace(&mut self, parameter: Name) -> Statement {
        Statement::Trace { tag: self.tag(), value: Expression::Variable(parameter) }
    }

    /// With each variable that is used comes whether it is shared.
    fn capture_list(
        &mut self,
        mut captures: Vec<Capture>,
        used: &[(Variable, bool)],
        may_capture: bool,
    ) -> Vec<Capture> {
        let has_default = may_capture && self.random.one_in(2);
        let shares_by_default = used.first().is_some_and(|&(_, is_shared)| is_shared);
        for &(variable, is_shared) in used {
            if has_default && is_shared == shares_by_default && !self.random.one_in(5) {
                continue;
            }
            let is_typed = variable.origin != Origin::Callable && self.random.one_in(2);
            let (feature, capture) = match (is_shared, is_typed) {
                (true, _) => (Feature::NamedReference, Capture::Shared(variable.name)),
                (false, true) => (Feature::TypedCapture, Capture::Named { name: variable.name, is_typed }),
                (false, false) => (Feature::UntypedCapture, Capture::Named { name: variable.name, is_typed }),
            };
            self.note(feature, true);
            captures.insert(self.random.below(captures.len() + 1), capture);
        }
        if has_default {
            self.note(
                if shares_by_default { Feature::DefaultReference } else { Feature::DefaultCapture },
                !used.is_empty(),
            );
            captures.insert(0, if shares_by_default { Capture::EverythingShared } else { Capture::Everything });
        }
        self.note(Feature::NoCaptures, captures.is_empty());
        captures
    }
}
