//! Calling a lambda that has no object.
//!
//! ```angelscript
//! auto Add = [&Sum, Factor](int Value) { Sum += Value * Factor; };     int Asl3_Factor = Factor;
//! Add(2);                                                              Asl_1(Sum, Asl3_Factor, 2);
//! Items.CountIf([Limit](int Item) { return Item > Limit; });           AslCall_1(Limit, Items);
//! ```
//!
//! Each call passes the lambda's inputs, and a callable local's copies are hidden locals. An expression has no room for
//! those, so there a helper makes them and calls the lifted function. An algorithm is such a helper too, and so is the
//! call from where the engine has made everything const.

use super::lifted::attributes;
use super::lists::CommaList;
use super::lowering::Lowering;
use super::templates::fill;
use crate::analysis::Position;
use crate::analysis::captures::CaptureMode;
use crate::analysis::unreal::{AlgorithmTypes, Input, Passing, Site, has_editor_directive};
use crate::lower::code::{Code, Piece, code, comma_separated, return_keyword, under};
use crate::lower::edits::Edit;
use crate::lower::names;
use crate::lower::parameters::Forwarding;
use crate::lower::template::Values;
use crate::symbols::WrittenType;
use crate::syntax::ast::{VariableDeclaration, View};
use crate::syntax::{Kind, Node};
use crate::text::Span;

/// The parts of a helper that come from its lambda.
struct Helper {
    parameters: Code,
    /// What the site passes for those parameters.
    arguments: Code,
    /// For the template: the locals that the helper starts with.
    locals: Vec<Values>,
    /// The function that runs the lambda's body, and what it takes before the lambda's own parameters.
    lambda: String,
    inputs: Code,
}

/// How a helper takes one input, and passes it on.
struct HelperInput {
    parameter: Code,
    argument: Code,
    /// The value of a local that is passed on in place of the parameter.
    local: Option<Code>,
}

impl<'a> Lowering<'_, 'a> {
    /// What takes the place of the lambda in `auto Name = lambda`.
    pub(super) fn declare_copies(&mut self, site: &Site<'a>) -> Code {
        let copies: Vec<_> = self.inputs(site.at.lambda).iter().filter(|input| self.is_own_copy(site, input)).collect();
        let (Position::Named(declarator), Some(last)) = (site.at.position, copies.last()) else {
            // Every use goes straight to the lifted function, and the variable is never read.
            self.drop_qualifiers(site);
            return code!["0"];
        };
        let at = site.at.value.start();
        let edit = match declarator.node.previous_token().filter(|token| token.is_token(",")) {
            Some(comma) => Edit::text(Span::new(comma.start(), at), "; "),
            None => {
                let declaration = VariableDeclaration::around(declarator.node).map(|whole| whole.node);
                Edit::text(Span::new(declaration.map_or(at, Node::start), at), "")
            }
        };
        self.out.edits.push(edit);

        let mut declarations = Code::new();
        for &input in &copies {
            // The statement's own `;` ends the last.
            let end = if input.variable == last.variable && input.only_at.is_none() { "" } else { "; " };
            let name = self.name_in(site.at.frame, input);
            let declaration = code![&self.held_type(input), " ", name, " = ", self.captured(input), end];
            declarations.extend(under(self.branches_of(input, at).unwrap_or_default(), declaration));
        }
        declarations
    }

    /// A closure changes its copies, which a `const auto` one could not.
    pub(super) fn drop_qualifiers(&mut self, site: &Site<'a>) {
        if let Position::Named(declarator) = site.at.position
            && let Some(declaration) = VariableDeclaration::around(declarator.node)
            && declaration.declarators().next() == Some(declarator)
            && let Some(ty) = declaration.ty()
            && !ty.is(Kind::AutoType)
        {
            self.out.edits.push(Edit::text(ty.span(), "auto "));
        }
    }

    /// Whether the site is where the lambda stands, and the input is a copy that is made there.
    fn is_own_copy(&self, site: &Site<'a>, input: &Input) -> bool {
        site.at.is_literal()
            && input.mode == CaptureMode::Copy
            && self.function.scopes.variables[input.variable].frame == Some(site.at.lambda)
    }

    /// What takes the place of a callee and its `(`.
    pub(super) fn direct_call(&mut self, site: &Site<'a>, has_arguments: bool) -> Code {
        let id = site.at.lambda;
        let inputs = self.inputs(id);
        let must_undo_const = site.development_only_call.is_some() && (self.needs_mutable_this() || !inputs.is_empty());
        let (callee, arguments) = if must_undo_const || inputs.iter().any(|input| self.is_own_copy(site, input)) {
            let lambda = &self.function.lambdas[id];
            let own = Forwarding::new(&self.function.scopes.lambdas[id].syntax, &lambda.parameters, true);
            let helper = self.helper_for_lifted_function(site);
            let values = Values::default()
                .with("body", "direct_call")
                .with("parameters", comma_separated([helper.parameters, own.with_defaults()]))
                .with("return", return_keyword(&lambda.result))
                .with("lambda", helper.lambda)
                .with("arguments", comma_separated([helper.inputs, own.arguments()]))
                .list("locals", helper.locals);
            (self.add_helper(site, &lambda.result, values), helper.arguments)
        } else {
            let names =
                self.list_inputs(id, site.at.value.start(), |_, input| code![self.name_in(site.at.frame, input)]);
            (names::lifted_function(&self.stems[id]), names.into_arguments())
        };
        let separator = if has_arguments && !arguments.is_empty() { ", " } else { "" };
        code![self.editor_mark(site), callee, "(", arguments, separator]
    }

    /// `Array.Name(lambda)` becomes `Helper(inputs, Array)`, which evaluates the array first.
    pub(super) fn call_algorithm(&mut self, site: &Site<'a>, types: &AlgorithmTypes, closure: Option<Code>) {
        let Some(algorithm) = &site.at.algorithm else { return };
        let Some(argument_list) = algorithm.call.argument_list() else { return };
        let helper = match closure {
            Some(closure) => self.helper_for_closure(site, closure),
            None => self.helper_for_lifted_function(site),
        };
        let qualifier = if algorithm.changes_receiver { "" } else { "const " };
        let array = code![qualifier, &types.container, "& AslItems"];
        // In a struct's method, `this` may be an element too.
        let may_share_elements =
            self.function.place.is_in_struct() || self.inputs(site.at.lambda).iter().any(|input| input.may_be_element);
        let may_see_moves = may_share_elements || types.may_see_moves;
        // Overwriting is quicker than swapping, but a throw in between would leave an element twice in the array.
        let can_overwrite = types.is_small && (may_see_moves || !types.may_interrupt_moves);
        let separator = if helper.inputs.is_empty() { "" } else { ", " };
        let values = Values::default()
            .with("body", "algorithm")
            .with("algorithm", algorithm.kind.name())
            .with("parameters", comma_separated([helper.parameters, array]))
            .with("lambda", helper.lambda)
            .with("inputs", code![helper.inputs, separator])
            .with("container", algorithm.container.noun())
            .with("container_type", &types.container)
            .with("element", &types.element)
            .with("lookup_key", types.container.arguments.first())
            .with("key", &types.key)
            .flag("has_small_elements", types.is_small)
            .flag("fills_by_index", types.is_key_small && types.container.is("TArray"))
            .flag("gives_optional", types.result.is("TOptional"))
            .flag("may_see_moves", may_see_moves)
            .flag("may_resize", types.may_resize)
            .flag("can_overwrite", can_overwrite)
            .list("locals", helper.locals);
        let name = self.add_helper(site, &types.result, values);

        let arguments = comma_separated([helper.arguments, code![Piece::Source(algorithm.receiver.span())]]);
        let call = code![self.editor_mark(site), name, "(", arguments];
        // In `Algo::Name(Array, lambda)`, the array and its comma go too.
        let last_sign = argument_list.token(",").map_or(argument_list.start(), |comma| comma.start());
        self.out.edits.push(Edit::replace(Span::new(algorithm.call.node.start(), last_sign + 1), call));
    }

    fn needs_mutable_this(&self) -> bool {
        self.function.place.class.is_some() && !self.function.place.is_const()
    }

    fn helper_for_closure(&mut self, site: &Site<'a>, closure: Code) -> Helper {
        let class = WrittenType::named(names::closure_class(&self.stems[site.at.lambda]));
        let without_const = self.type_helper("without_const", &class, site.at.value.start());
        let local = Values::default().with("type", &class).with("local", "AslClosure");
        Helper {
            parameters: code!["const ", &class, " AslIn"],
            arguments: closure,
            locals: vec![local.with("value", code![without_const, "(AslIn)"])],
            lambda: "AslClosure.opCall".to_owned(),
            inputs: code![self.takes_owner(site.at.lambda).then_some("this")],
        }
    }

    fn helper_for_lifted_function(&mut self, site: &Site<'a>) -> Helper {
        let id = site.at.lambda;
        let at = site.at.value.start();
        let mut lambda = names::lifted_function(&self.stems[id]);
        let mut locals = Vec::new();
        if let Some(class) = self.function.place.class
            && self.needs_mutable_this()
            && site.development_only_call.is_some()
        {
            let without_const = self.type_helper("without_const", &WrittenType::named(class.name), class.name_start);
            let local = Values::default().with("type", class.name).with("local", "AslThis");
            locals.push(local.with("value", code![without_const, "(this)"]));
            lambda = format!("AslThis.{lambda}");
        }

        let mut taken = Vec::new();
        let mut inputs = CommaList::default();
        for (index, input) in self.inputs(id).iter().enumerate() {
            let branches = self.branches_of(input, at);
            let mut name = format!("AslIn{index}");
            let HelperInput { parameter, argument, local } = self.helper_input(site, index, &name);
            if let Some(value) = local {
                name = format!("AslCopy{index}");
                let local = Values::under(branches.unwrap_or_default()).with("type", &self.held_type(input));
                locals.push(local.with("local", &name).with("value", value));
            }
            inputs.push(branches, code![name]);
            taken.push((branches, parameter, argument));
        }

        // The compiler evaluates arguments from right to left.
        let mut parameters = CommaList::default();
        let mut arguments = CommaList::default();
        for (branches, parameter, argument) in taken.into_iter().rev() {
            parameters.push(branches, parameter);
            arguments.push(branches, argument);
        }
        Helper {
            parameters: parameters.into_parameters(),
            arguments: arguments.into_arguments(),
            locals,
            lambda,
            inputs: inputs.into_arguments(),
        }
    }

    fn helper_input(&mut self, site: &Site<'a>, index: usize, name: &str) -> HelperInput {
        let at = site.at.value.start();
        let inputs = self.inputs(site.at.lambda);
        let input = &inputs[index];
        let ty = self.held_type(input);
        let is_copied_here = self.is_own_copy(site, input);
        let is_forced_const = site.development_only_call.is_some();

        let argument = if is_copied_here {
            self.captured_before(input, &inputs[index + 1..], at)
        } else {
            code![self.name_in(site.at.frame, input)]
        };
        if is_forced_const && input.is_handle && !ty.is_const {
            let without_const = self.type_helper("without_const", &ty, input.only_at.unwrap_or(at));
            let local = Some(code![without_const, "(", name, ")"]);
            HelperInput { parameter: code!["const ", &ty, " ", name], argument, local }
        } else if is_copied_here || (is_forced_const && input.passing == Passing::Reference) {
            HelperInput { parameter: code![&ty, " ", name], argument, local: Some(code![name]) }
        } else {
            HelperInput { parameter: self.parameter(input, name), argument, local: None }
        }
    }

    /// Adds a helper after the lambda's lifted function, and returns its name.
    fn add_helper(&mut self, site: &Site<'a>, result: &WrittenType, values: Values) -> String {
        let place = &self.function.place;
        let name = names::call_helper(&self.script.names.hidden_stem(place, site.at.label));
        let is_const = place.is_const() || (place.class.is_some() && site.development_only_call.is_some());
        let values = values
            .with("access", place.class.map(|_| "private "))
            .with("result", result)
            .with("name", &name)
            .with("attributes", attributes(is_const, result));
        self.add_beside(site, fill("call_helper", &values));
        name
    }

    /// An `#if EDITOR` on the lifted function's line makes it editor-only, and then only a line that has one may call it.
    fn editor_mark(&mut self, site: &Site<'a>) -> Code {
        if !has_editor_directive(self.function.place.function) {
            return Code::new();
        }
        // In the readable layout only a parameter can bring a directive onto that line.
        if self.out.is_readable && self.inputs(site.at.lambda).iter().all(|input| input.only_at.is_none()) {
            return Code::new();
        }
        let mark = code![Piece::InlineDirective("#if EDITOR".to_owned()), Piece::InlineDirective("#endif".to_owned())];
        match site.at.format_string() {
            Some(string) => {
                self.out.edits.push(Edit::before(string.start(), mark));
                Code::new()
            }
            None => mark,
        }
    }
}
