//! The state of lowering one function, and what its variables are called in the output.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use typed_index_collections::TiVec;

use super::lists::CommaList;
use super::script_parts::ScriptParts;
use super::templates::fill;
use crate::analysis::captures::{Boxed, CaptureMode, CaptureType};
use crate::analysis::scopes::{Frame, LambdaId, VariableId};
use crate::analysis::unreal::{FunctionPlan, Input, Passing, Site};
use crate::analysis::{File, Function};
use crate::lower::boxes::{BoxClass, Boxes, body_of};
use crate::lower::code::{Code, code, under};
use crate::lower::edits::{Edit, Edits};
use crate::lower::template::Values;
use crate::lower::{names, readable};
use crate::symbols::WrittenType;
use crate::syntax::Branch;
use crate::syntax::ast::Call;

pub(super) struct Lowering<'l, 'a> {
    pub file: File<'a>,
    pub function: &'l Function<'a>,
    pub plan: &'l FunctionPlan<'a>,
    pub script: &'l mut ScriptParts<'a>,
    pub out: &'l mut Edits,
    /// For each lambda, the common part of its generated names.
    pub stems: TiVec<LambdaId, String>,
    /// For each lambda, the functions and the members that go after its lifted function.
    pub beside: TiVec<LambdaId, Code>,
    boxes: Boxes<'l, 'a>,
    fresh_names: FxHashMap<VariableId, String>,
    entry_makers: EntryMakers,
}

/// For each capture that copies an entry of a map, the function that makes the copy.
type EntryMakers = FxHashMap<VariableId, String>;

fn type_of(ty: &CaptureType, stems: &TiVec<LambdaId, String>, entry_makers: &EntryMakers) -> WrittenType {
    match ty {
        CaptureType::MapEntry { copy, .. } => WrittenType::named(names::helper_struct(&entry_makers[copy])),
        CaptureType::Value(ty) => ty.clone(),
        CaptureType::Callable(callable) => WrittenType::named(names::closure_class(&stems[*callable])),
    }
}

impl<'l, 'a> Lowering<'l, 'a> {
    /// Also makes the edits for the variables: boxes, copied parameters and renamed captures.
    pub fn new(
        file: File<'a>,
        function: &'l Function<'a>,
        plan: &'l FunctionPlan<'a>,
        script: &'l mut ScriptParts<'a>,
        out: &'l mut Edits,
    ) -> Self {
        let stems = script.names.stems(function);
        let mut entry_makers = EntryMakers::default();
        for capture in function.lambdas.iter().flat_map(|lambda| &lambda.captures) {
            if let CaptureType::MapEntry { iterator, copy } = &capture.ty {
                let origin = function.origin_of(*copy);
                entry_makers
                    .insert(*copy, script.type_helper("map_entry", iterator, function.place.namespace, origin, out));
            }
        }
        let mut box_edits = Vec::new();
        let boxes = Boxes::new(function, &plan.referenced_boxes, &mut box_edits, |Boxed { ty, owner }| {
            let variable = &function.scopes.variables[*owner];
            let stem = script.names.hidden_stem(&function.place, variable.name);
            let class = BoxClass {
                handle: WrittenType::named(names::box_class(&stem)),
                maker: names::box_maker(&stem),
                value: type_of(ty, &stems, &entry_makers),
            };
            let values = Values::default().with("class", &class.handle).with("maker", &class.maker);
            let comment = readable::box_comment(&function.place, variable.name);
            let declarations = code![comment, fill("box", &values.with("type", &class.value))];
            let origin = function.origin_of(*owner);
            out.append(origin, file.conditions.at(origin), function.place.namespace, declarations);
            class
        });
        out.edits.extend(box_edits);
        let beside = function.lambdas.iter().map(|_| Code::new()).collect();
        let mut this = Self {
            file,
            function,
            plan,
            script,
            out,
            stems,
            beside,
            boxes,
            fresh_names: FxHashMap::default(),
            entry_makers,
        };
        this.copy_parameters();
        this.rename_captures();
        this.spell_out_calls_of_boxed_values();
        this
    }

    /// `void F(AActor Other) {` gains `AActor AslShared0_Other = Other;`, and each use means that local.
    fn copy_parameters(&mut self) {
        for (id, ty) in &self.plan.copied_parameters {
            let variable = &self.function.scopes.variables[*id];
            let Some(body) = body_of(variable.declaration) else { continue };
            let name = names::shared_variable(self.function, *id);
            let declaration =
                code![" ", &type_of(ty, &self.stems, &self.entry_makers), " ", &name, " = ", variable.name, ";"];
            self.out.edits.push(Edit::after(body.start() + 1, declaration));
            self.out.edits.extend(variable.uses.iter().map(|used| Edit::text(used.span(), &name)));
            self.fresh_names.insert(*id, name);
        }
    }

    /// `Counter(1)` becomes `Counter.Value.opCall(1)`. In a const method the compiler takes the field in
    /// `Counter.Value(1)` as const.
    fn spell_out_calls_of_boxed_values(&mut self) {
        for (id, variable) in self.function.scopes.variables.iter_enumerated() {
            if !self.function.boxes.get(&id).is_some_and(|boxed| matches!(boxed.ty, CaptureType::Value(_))) {
                continue;
            }
            for &name in variable.uses.iter().filter(|&&name| Call::of_callee(name).is_some()) {
                self.out.edits.push(Edit::after(name.end(), code![".opCall"]));
            }
        }
    }

    fn rename_captures(&mut self) {
        let scopes = &self.function.scopes;
        for (id, lambda) in self.plan.lambdas.iter_enumerated() {
            for input in lambda.inputs.iter().filter(|input| scopes.variables[input.variable].frame == Some(id)) {
                let variable = &scopes.variables[input.variable];
                if input.needs_fresh_name {
                    let name = names::renamed_capture(scopes.lambdas[id].syntax.node, variable.name);
                    self.fresh_names.insert(input.variable, name);
                }
                // Each use of a callable local is a site, and is rewritten as one.
                let is_callable = matches!(input.ty, CaptureType::Callable(_));
                let Some(capture) = self.function.capture(input.variable).filter(|_| !is_callable) else { continue };
                if let Some(reference) = self.boxes.reference_declaration(input.variable, &self.spell(input.variable)) {
                    let body = scopes.lambdas[id].syntax.body;
                    self.out.edits.push(Edit::after(body.start() + 1, code![" ", reference]));
                }
                let value = self.boxes.at_use(input.variable, self.spell(input.variable));
                for &name in &variable.uses {
                    let text = capture.constant_at(name).map_or_else(|| value.clone(), ToString::to_string);
                    if text != variable.name {
                        self.out.edits.push(Edit::text(name.span(), text));
                    }
                }
            }
        }
    }

    pub fn sites_of(&self, lambda: LambdaId) -> impl Iterator<Item = &'l Site<'a>> + use<'l, 'a> {
        let sites = &self.plan.sites;
        self.function.lambdas[lambda].uses.iter().map(move |&id| &sites[id])
    }

    pub fn inputs(&self, lambda: LambdaId) -> &'l [Input] {
        &self.plan.lambdas[lambda].inputs
    }

    pub fn start_of(&self, lambda: LambdaId) -> usize {
        self.function.scopes.lambdas[lambda].syntax.node.start()
    }

    /// The branches that an input exists under and the code at `at` does not, if it may be compiled out.
    pub fn branches_of(&self, input: &Input, at: usize) -> Option<&'a [Arc<Branch>]> {
        Some(self.file.conditions.beyond(input.only_at?, at))
    }

    /// One item for each of a lambda's inputs, for the code at `at`.
    pub fn list_inputs(&self, lambda: LambdaId, at: usize, item: impl Fn(usize, &Input) -> Code) -> CommaList {
        let mut list = CommaList::default();
        for (index, input) in self.inputs(lambda).iter().enumerate() {
            list.push(self.branches_of(input, at), item(index, input));
        }
        list
    }

    pub fn spell(&self, variable: VariableId) -> String {
        self.fresh_names.get(&variable).map_or(self.boxes.name(variable), String::as_str).to_owned()
    }

    /// What a frame calls an input of a lambda that it can call.
    pub fn name_in(&self, frame: Frame, input: &Input) -> String {
        let variable = &self.function.scopes.variables[input.variable];
        let stands_there = variable.frame.is_some_and(|lambda| self.function.scopes.lambdas[lambda].parent == frame);
        match variable.sources().first() {
            _ if variable.frame == frame => self.spell(input.variable),
            Some(&source) if stands_there && input.mode == CaptureMode::Alias => self.spell(source),
            _ => names::hidden_copy(input.variable, variable.name),
        }
    }

    /// The callable local that a site names, as its frame spells it.
    pub fn callable_name(&self, site: &Site<'a>) -> String {
        self.spell(self.function.scopes.meaning(site.at.value.without_parentheses())[0])
    }

    /// The name of a field for each input. They are named after the captures, as a hot reload copies fields by name.
    pub fn field_names(&self, lambda: LambdaId) -> Vec<String> {
        let mut fields = Vec::<String>::new();
        for input in self.inputs(lambda) {
            let mut field = names::capture_field(self.function.scopes.variables[input.variable].name);
            // Unreal ignores the case of a member's name.
            while fields.iter().any(|other| other.eq_ignore_ascii_case(&field)) {
                field.push('_');
            }
            fields.push(field);
        }
        fields
    }

    pub fn is_boxed(&self, input: &Input) -> bool {
        self.boxes.class(input.variable).is_some()
    }

    /// The type of the field, the parameter or the hidden local that an input becomes.
    pub fn held_type(&self, input: &Input) -> WrittenType {
        match self.boxes.class(input.variable) {
            Some(class) => class.handle.clone(),
            None => type_of(&input.ty, &self.stems, &self.entry_makers),
        }
    }

    pub fn parameter(&self, input: &Input, name: &str) -> Code {
        let ty = self.held_type(input);
        match input.passing {
            Passing::Reference => code![&ty, "& ", name],
            Passing::ConstReference => code!["const ", &ty, "& ", name],
            Passing::Value => code![&ty, " ", name],
        }
    }

    /// What an input is given where its lambda stands.
    pub fn captured(&self, input: &Input) -> Code {
        let copy = |value: Code| match self.entry_makers.get(&input.variable) {
            Some(maker) => code![maker, "(", value.clone(), ".Key, ", value, ".Value)"],
            None => value,
        };
        self.boxes.captured(input.variable, |id| self.spell(id), copy)
    }

    /// As [`Self::captured`], as an argument that is evaluated before the `later` ones. The engine passes a struct as
    /// an alias, which would see what a later initializer does.
    pub fn captured_before(&mut self, input: &Input, later: &[Input], at: usize) -> Code {
        let value = self.captured(input);
        if input.is_handle || !later.iter().any(|later| later.may_have_effects) {
            return value;
        }
        let copy = self.type_helper("copy", &self.held_type(input), input.only_at.unwrap_or(at));
        code![copy, "(", value, ")"]
    }

    /// The type of a variable for a lambda's result, if it has one. A variable cannot be `const`, though the object
    /// behind a handle can.
    pub fn spare_result(&self, lambda: LambdaId) -> Option<WrittenType> {
        let result = &self.function.lambdas[lambda].result;
        if result.is_void() { None } else { Some(self.function.context(self.file).copy_of_written(result.clone())) }
    }

    /// `this`, as something that Unreal will take as an Outer or bind to.
    pub fn mutable_this(&mut self) -> Code {
        let place = &self.function.place;
        match place.class {
            Some(class) if place.is_const() => {
                code![self.type_helper("without_const", &WrittenType::named(class.name), class.start), "(this)"]
            }
            _ => code!["this"],
        }
    }

    /// The name of the function that a template of `helpers.as` makes for a type, for the code at `at`.
    pub fn type_helper(&mut self, template: &str, ty: &WrittenType, at: usize) -> String {
        self.script.type_helper(template, ty, self.function.place.namespace, at, self.out)
    }

    /// Adds declarations to the end of the file, in the namespace and the `#if` branches of the code at `origin`.
    pub fn append(&mut self, origin: usize, declarations: Code) {
        self.out.append(origin, self.file.conditions.at(origin), self.function.place.namespace, declarations);
    }

    /// Adds what a site needs after the lifted function of its lambda.
    pub fn add_beside(&mut self, site: &Site<'a>, declarations: Code) {
        let branches = self.file.conditions.beyond(site.at.value.start(), self.start_of(site.at.lambda));
        self.beside[site.at.lambda].extend(under(branches, declarations));
    }
}
