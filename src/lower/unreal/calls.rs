//! Calling a lambda that has no object.
//!
//! Each call passes the lambda's environment: the variables that it shares, and its copies. A callable local's copies are
//! hidden locals. An expression has no room for those, so there a helper makes them and calls the sibling. An algorithm
//! is such a helper too, and so is what calls a sibling from where the engine has made everything const.

use super::algorithms::{self, ARRAY};
use super::lists::{FILLER_ARGUMENT, FILLER_PARAMETER, Item, listed, then};
use super::lowering::Lowering;
use crate::analysis::Position;
use crate::analysis::captures::{Capture, CaptureMode};
use crate::analysis::scopes::{Frame, LambdaId};
use crate::analysis::unreal::{AlgorithmTypes, Form, Passing, Site, has_editor_directive};
use crate::lower::appendix::{Forwarding, comma_separated};
use crate::lower::plan::{Edit, Piece, under};
use crate::symbols::WrittenType;
use crate::syntax::Node;
use crate::syntax::ast::{VariableDeclaration, View};
use crate::text::Span;

/// The compiler warns when the result of a const method is discarded.
pub(super) fn attributes(is_const: bool, result: &WrittenType) -> &'static str {
    match (is_const, result.is_void()) {
        (true, false) => " const allow_discard",
        (true, true) => " const",
        (false, _) => "",
    }
}

/// The parts of a helper that come from its lambda.
#[derive(Default)]
struct Bridge {
    /// Both are in reverse, as the compiler evaluates arguments from right to left.
    parameters: Vec<Item>,
    given: Vec<Item>,
    prologue: Vec<Piece>,
    callee: String,
    arguments: Vec<Piece>,
}

impl<'l, 't> Lowering<'l, '_, 't> {
    /// What a frame calls a capture of a lambda that it can call.
    pub(super) fn name_in(&self, frame: Frame, capture: &Capture) -> String {
        let variable = &self.function.scopes.variables[capture.variable];
        let stands_there = variable.frame.is_some_and(|lambda| self.function.scopes.lambdas[lambda].parent == frame);
        match variable.sources().first() {
            _ if variable.frame == frame => self.spell(capture.variable),
            Some(&source) if stands_there && capture.mode == CaptureMode::Alias => self.spell(source),
            _ => format!("Asl{}_{}", usize::from(capture.variable), variable.name),
        }
    }

    pub(super) fn parameter(&self, capture: &Capture, name: &str) -> String {
        let ty = self.held_type(capture);
        match self.decisions.passed[&capture.variable].passing {
            Passing::Reference => format!("{ty}& {name}"),
            Passing::ConstReference => format!("const {ty}& {name}"),
            Passing::Value => format!("{ty} {name}"),
        }
    }

    fn copies(&self, lambda: LambdaId) -> impl Iterator<Item = &'l Capture> + use<'l, 't> {
        self.function.lambdas[lambda].captures.iter().filter(|capture| capture.mode == CaptureMode::Copy)
    }

    /// What takes the place of the lambda in `auto Name = lambda`.
    pub(super) fn declare_copies(&mut self, site: &Site<'t>) -> Vec<Piece> {
        let copies: Vec<_> = self.copies(site.at.lambda).collect();
        let (Position::Named(declarator), Some(last)) = (site.at.position, copies.last()) else {
            // Every use goes straight to the sibling, and the variable is never read.
            self.drop_qualifiers(site);
            return vec!["0".into()];
        };
        let comma = declarator.node.previous_token().filter(|token| token.is_token(","));
        let start =
            comma.or(VariableDeclaration::around(declarator.node).map(|whole| whole.node)).map_or(0, Node::start);
        self.plan
            .edits
            .push(Edit::text(Span::new(start, site.at.value.start()), if comma.is_some() { "; " } else { "" }));

        let mut pieces = Vec::new();
        for &capture in &copies {
            let head = format!("{} {} = ", self.held_type(capture), self.name_in(site.at.frame, capture));
            // The statement's own `;` ends the last.
            let end = if capture.variable == last.variable && capture.only_at.is_none() { "" } else { "; " };
            let Item { pieces: value, branches } = self.item(capture, site.at.value.start(), self.captured(capture));
            pieces.extend(under(&branches.unwrap_or_default(), [vec![head.into()], value, vec![end.into()]].concat()));
        }
        pieces
    }

    /// What takes the place of a callee and its `(`.
    pub(super) fn direct_call(&mut self, site: &Site<'t>, has_arguments: bool) -> Vec<Piece> {
        let (id, at) = (site.at.lambda, site.at.value.start());
        let is_forced_const = site.development_only_call().is_some()
            && (self.needs_mutable_this() || self.environment(id).next().is_some());
        let (name, environment) = if is_forced_const || (site.at.is_literal() && self.copies(id).next().is_some()) {
            let (lambda, syntax) = (&self.function.lambdas[id], self.function.scopes.lambdas[id].syntax);
            let (bridge, own) = (self.bridge(site, None), Forwarding::new(&syntax, &lambda.parameters, true));
            let keyword = if lambda.result.is_void() { "" } else { "return " };
            let arguments = then(bridge.arguments, comma_separated(own.names.iter().map(|name| vec![name.into()])));
            let call =
                [vec![Piece::Wrap(1), format!("{keyword}{}(", bridge.callee).into()], arguments, vec![");".into()]];
            let parameters = then(listed(bridge.parameters, FILLER_PARAMETER), own.with_defaults());
            (self.add_helper(site, &lambda.result, parameters, [bridge.prologue, call.concat()].concat()), bridge.given)
        } else {
            let named = |capture| self.item(capture, at, vec![self.name_in(site.at.frame, capture).into()]);
            (self.sibling_name(id), self.environment(id).map(named).collect())
        };
        let separator = if has_arguments && !environment.is_empty() { ", " } else { "" };
        [
            self.editor_mark(site),
            vec![format!("{name}(").into()],
            listed(environment, FILLER_ARGUMENT),
            vec![separator.into()],
        ]
        .concat()
    }

    /// `Array.Name(lambda)` becomes `Helper(environment, Array)`, which evaluates the array first.
    pub(super) fn call_algorithm(
        &mut self,
        site: &Site<'t>,
        types: &AlgorithmTypes,
        closure: Option<Vec<Piece>>,
    ) -> Option<()> {
        let algorithm = site.at.algorithm.as_ref()?;
        let Bridge { parameters, given, prologue: mut body, callee, arguments } = self.bridge(site, closure);
        let qualifier = if algorithm.kind.changes_array() { "" } else { "const " };
        let array = format!("{qualifier}TArray<{}>& {ARRAY}", types.element);
        let parameters = then(listed(parameters, FILLER_PARAMETER), vec![array.into()]);

        // The environment may hold directives, so it is put into each line as pieces.
        const HOLE: char = '\0';
        let count = self.function.lambdas[site.at.lambda].parameters.len();
        let separator = if arguments.is_empty() || count == 0 { "" } else { ", " };
        for line in
            algorithms::statements(algorithm.kind, types, |own| format!("{callee}({HOLE}{separator}{own})")).lines()
        {
            let text = line.trim_start();
            body.push(Piece::Wrap(1 + (line.len() - text.len()) / 4));
            body.extend(text.split(HOLE).map(|part| vec![Piece::from(part)]).collect::<Vec<_>>().join(&arguments[..]));
        }
        let name = self.add_helper(site, &types.result, parameters, body);

        let arguments = then(listed(given, FILLER_ARGUMENT), vec![Piece::Source(algorithm.array.span())]);
        let head = [self.editor_mark(site), vec![format!("{name}(").into()], arguments];
        let opening = Span::new(algorithm.array.start(), algorithm.call.argument_list()?.start() + 1);
        self.plan.edits.push(Edit::replace(opening, head.concat()));
        Some(())
    }

    fn needs_mutable_this(&self) -> bool {
        self.function.place.class.is_some() && !self.function.place.is_const()
    }

    fn bridge(&mut self, site: &Site<'t>, closure: Option<Vec<Piece>>) -> Bridge {
        let (id, at, place) = (site.at.lambda, site.at.value.start(), &self.function.place);
        let is_forced_const = site.development_only_call().is_some();
        let mut bridge = Bridge::default();
        if let Some(closure) = closure.filter(|_| self.decisions.forms[id] == Form::Closure) {
            let class = self.class_of(id);
            let without_const = self.shared.const_remover(&class, place, at, self.plan);
            bridge.parameters.push(Item::certain(format!("const {class} AslIn")));
            bridge.given.push(Item { pieces: closure, branches: None });
            bridge.prologue = vec![Piece::Wrap(1), format!("{class} AslClosure = {without_const}(AslIn);").into()];
            bridge.callee = "AslClosure.opCall".to_owned();
            return bridge;
        }

        bridge.callee = self.sibling_name(id);
        if let Some(class) = place.class.filter(|_| is_forced_const && self.needs_mutable_this()) {
            let without_const =
                self.shared.const_remover(&WrittenType::named(class.name), place, class.name_start, self.plan);
            bridge.prologue = vec![Piece::Wrap(1), format!("{} AslThis = {without_const}(this);", class.name).into()];
            bridge.callee = format!("AslThis.{}", bridge.callee);
        }
        let environment: Vec<_> = self.environment(id).collect();
        let mut arguments = Vec::new();
        for (index, &capture) in environment.iter().enumerate() {
            let (passed, ty) = (self.decisions.passed[&capture.variable], self.held_type(capture));
            let is_own = self.function.scopes.variables[capture.variable].frame == Some(id);
            let is_copied_here = site.at.is_literal() && is_own && capture.mode == CaptureMode::Copy;
            let (taken, copy) = (format!("AslIn{index}"), format!("AslCopy{index}"));

            let mut given =
                if is_copied_here { self.captured(capture) } else { vec![self.name_in(site.at.frame, capture).into()] };
            // A struct is passed as an alias, which would see what a later initializer does.
            if is_copied_here
                && !passed.is_handle
                && environment[index + 1..].iter().any(|later| later.may_have_effects)
            {
                let copier = self.shared.copier(&ty, place, at, self.plan);
                given = [vec![format!("{copier}(").into()], given, vec![")".into()]].concat();
            }
            let (parameter, value) = if is_forced_const && passed.is_handle && !ty.is_const {
                let without_const = self.shared.const_remover(&ty, place, capture.only_at.unwrap_or(at), self.plan);
                (format!("const {ty} {taken}"), Some(format!("{without_const}({taken})")))
            } else if is_copied_here || (is_forced_const && passed.passing == Passing::Reference) {
                (format!("{ty} {taken}"), Some(taken.clone()))
            } else {
                (self.parameter(capture, &taken), None)
            };

            bridge.parameters.insert(0, self.item(capture, at, vec![parameter.into()]));
            bridge.given.insert(0, self.item(capture, at, given));
            let argument = self.item(capture, at, vec![if value.is_some() { &copy } else { &taken }.into()]);
            if let Some(value) = value {
                let statement = [Piece::Wrap(1), format!("{ty} {copy} = {value};").into()];
                bridge.prologue.extend(under(argument.branches.as_deref().unwrap_or_default(), statement));
            }
            arguments.push(argument);
        }
        bridge.arguments = listed(arguments, FILLER_ARGUMENT);
        bridge
    }

    /// It goes after the lambda's sibling. Returns its name.
    fn add_helper(
        &mut self,
        site: &Site<'t>,
        result: &WrittenType,
        parameters: Vec<Piece>,
        body: Vec<Piece>,
    ) -> String {
        let (id, place) = (site.at.lambda, &self.function.place);
        let name = format!("AslCall_{}", self.shared.names.hidden_stem(place, site.at.label));
        let access = if place.class.is_some() { "private " } else { "" };
        let is_const = place.is_const() || (place.class.is_some() && site.development_only_call().is_some());
        let attributes = attributes(is_const, result);
        let helper = [
            vec![Piece::Break(place.declaration().start()), format!("{access}{result} {name}(").into()],
            parameters,
            vec![format!("){attributes} __generated").into(), Piece::Wrap(0), "{".into()],
            body,
            vec![Piece::Wrap(0), "}".into()],
        ];
        let branches =
            self.file.conditions.beyond(site.at.value.start(), self.function.scopes.lambdas[id].syntax.node.start());
        self.beside[id].extend(under(branches, helper.concat()));
        name
    }

    /// An `#if EDITOR` on the sibling's line makes it editor-only, and then only a line that has one may call it.
    fn editor_mark(&mut self, site: &Site<'t>) -> Vec<Piece> {
        if !has_editor_directive(self.function.place.function) {
            return Vec::new();
        }
        let mark = ["#if EDITOR", "#endif"].map(|directive| Piece::Directive(directive.to_owned()));
        match site.at.format_string() {
            Some(string) => {
                self.plan.edits.push(Edit::before(string.start(), mark));
                Vec::new()
            }
            None => mark.into(),
        }
    }
}
