//! The state of lowering one function, and making its closures.

use rustc_hash::FxHashMap;
use typed_index_collections::TiVec;

use super::boxes;
use super::closure::{self, Closure, Keeper, Runs};
use super::lists::Item;
use super::shared::Shared;
use crate::analysis::captures::{Boxed, Capture, CaptureType, Holding};
use crate::analysis::scopes::{LambdaId, VariableId};
use crate::analysis::unreal::{self, Decisions, Site};
use crate::analysis::{File, Function};
use crate::lower::appendix::{Block, Forwarding};
use crate::lower::boxes::Boxes;
use crate::lower::creation::Slot;
use crate::lower::names::unused_in;
use crate::lower::plan::{Edit, Piece, Plan};
use crate::symbols::WrittenType;

pub(super) struct Lowering<'l, 'a, 't> {
    pub file: File<'a>,
    pub function: &'l Function<'t>,
    pub decisions: &'l Decisions<'t>,
    pub shared: &'l mut Shared<'a>,
    pub plan: &'l mut Plan,
    /// For each lambda, the common part of its generated names.
    pub stems: TiVec<LambdaId, String>,
    /// For each lambda, the functions that call its sibling.
    pub helpers: TiVec<LambdaId, Vec<Piece>>,
    boxes: Boxes<'l, 't>,
    fresh_names: FxHashMap<VariableId, String>,
}

fn type_of(ty: &CaptureType, stems: &TiVec<LambdaId, String>) -> WrittenType {
    match ty {
        CaptureType::Value(ty) => ty.clone(),
        CaptureType::Callable(callable) => WrittenType::named(closure::class_name(&stems[*callable])),
    }
}

impl<'l, 'a, 't> Lowering<'l, 'a, 't> {
    pub fn new(
        file: File<'a>,
        function: &'l Function<'t>,
        decisions: &'l Decisions<'t>,
        shared: &'l mut Shared<'a>,
        plan: &'l mut Plan,
    ) -> Self {
        let stems = shared.names.stems(function);
        let boxes = Boxes::new(function, &mut plan.edits, |Boxed { ty, owner }| {
            let variable = &function.scopes.variables[*owner];
            let (stem, origin) = (shared.names.box_stem(&function.place, variable.name), variable.declaration.start());
            let class = boxes::class(&stem, type_of(ty, &stems));
            let (branches, namespace) = (file.conditions.at(origin), function.place.namespace);
            Block::append(&mut plan.appendix, origin, branches, namespace, |out| boxes::write(out, &class));
            class
        });
        let helpers = function.lambdas.iter().map(|_| Vec::new()).collect();
        let mut this =
            Self { file, function, decisions, shared, plan, stems, helpers, boxes, fresh_names: FxHashMap::default() };
        this.rename_captures();
        this
    }

    pub fn sites_of(&self, lambda: LambdaId) -> impl Iterator<Item = &'l Site<'t>> + use<'l, 't> {
        let sites = &self.decisions.sites;
        self.function.lambdas[lambda].uses.iter().map(move |&id| &sites[id])
    }

    pub fn environment(&self, lambda: LambdaId) -> impl Iterator<Item = &'l Capture> + use<'l, 't> {
        let function = self.function;
        self.decisions.environments[lambda].iter().filter_map(move |&id| function.capture(id))
    }

    /// `at` is the offset that its branches are counted from.
    pub fn item(&self, capture: &Capture, at: usize, pieces: Vec<Piece>) -> Item {
        Item { pieces, branches: capture.only_at.map(|offset| self.file.conditions.beyond(offset, at).to_vec()) }
    }

    pub fn sibling_name(&self, lambda: LambdaId) -> String {
        format!("Asl_{}", self.stems[lambda])
    }

    pub fn spell(&self, variable: VariableId) -> String {
        self.fresh_names.get(&variable).map_or(self.boxes.name(variable), String::as_str).to_owned()
    }

    /// The common part of the names of what is made for one site.
    pub fn stem_of(&mut self, site: &Site<'t>) -> String {
        if site.at.is_literal() {
            self.stems[site.at.lambda].clone()
        } else {
            self.shared.names.next_stem(&self.function.place, site.at.label)
        }
    }

    fn rename_captures(&mut self) {
        let scopes = &self.function.scopes;
        for (lambda, scope) in self.function.lambdas.iter().zip(&scopes.lambdas) {
            for capture in &lambda.captures {
                let variable = &scopes.variables[capture.variable];
                let is_renamed = self.decisions.renamed.contains(&capture.variable);
                let fresh_name = is_renamed.then(|| unused_in(scope.syntax.node, format!("Asl_{}", variable.name)));
                self.fresh_names.extend(fresh_name.map(|name| (capture.variable, name)));
                let value = self.boxes.value(capture.variable, self.spell(capture.variable));
                // Each use of a callable local is a site, and is rewritten as one.
                for &name in variable.uses.iter().filter(|_| matches!(capture.ty, CaptureType::Value(_))) {
                    let text = Some(capture.constant_at(name).unwrap_or(&value)).filter(|&text| text != variable.name);
                    self.plan.edits.extend(text.map(|text| Edit::text(name.span(), text)));
                }
            }
        }
    }

    /// That of the field, the parameter or the hidden local that a capture becomes.
    pub fn held_type(&self, capture: &Capture) -> WrittenType {
        match self.boxes.class(capture.variable) {
            Some(class) => class.handle.clone(),
            None => type_of(&capture.ty, &self.stems),
        }
    }

    /// What a capture is given where its lambda stands.
    pub fn captured(&self, capture: &Capture) -> Vec<Piece> {
        self.boxes.captured(capture.variable, |id| self.spell(id))
    }

    /// The fields of a lambda's closure, and the call of its sibling.
    fn state(&self, lambda: LambdaId) -> (Runs, Vec<Slot>) {
        let start = self.function.scopes.lambdas[lambda].syntax.node.start();
        let (mut arguments, mut slots) = (Vec::new(), Vec::new());
        for capture in self.environment(lambda) {
            let is_itself = capture.holding == Holding::Itself;
            let field = if is_itself { "this".to_owned() } else { format!("AslCapture{}", slots.len()) };
            let argument = self.item(capture, start, vec![field.clone().into()]);
            if !is_itself {
                let (ty, value, branches) =
                    (self.held_type(capture), self.captured(capture), argument.branches.clone());
                slots.push(Slot {
                    field,
                    ty,
                    value,
                    may_have_effects: capture.may_have_effects,
                    branches: branches.unwrap_or_default(),
                });
            }
            arguments.push(argument);
        }
        (Runs::Sibling(self.sibling_name(lambda), arguments), slots)
    }

    /// A field cannot be `const`, though the object behind a handle can.
    pub fn spare_result(&self, lambda: LambdaId) -> WrittenType {
        self.function.context(self.file).copy_of_written(self.function.lambdas[lambda].result.clone())
    }

    pub fn class_of(&self, lambda: LambdaId) -> WrittenType {
        type_of(&CaptureType::Callable(lambda), &self.stems)
    }

    /// Generates the class for a site that makes a closure, and returns the expression that makes it.
    pub fn make_closure(&mut self, site: &Site<'t>, decided: &unreal::Closure) -> Vec<Piece> {
        let (function, id, origin) = (self.function, site.at.lambda, site.at.value.start());
        let (lambda, syntax, place) = (&function.lambdas[id], function.scopes.lambdas[id].syntax, &function.place);
        let stem = self.stem_of(site);
        let (runs, slots) = if decided.wraps_callable {
            let (field, ty, value) = ("AslInner".to_owned(), self.class_of(id), vec![self.callable_name(site).into()]);
            (Runs::Inner, vec![Slot { field, ty, value, may_have_effects: false, branches: Vec::new() }])
        } else {
            self.state(id)
        };
        let keeper = match decided.keeper {
            unreal::Keeper::Nobody => Keeper::Nobody,
            unreal::Keeper::Custom => Keeper::Custom,
            unreal::Keeper::Owner => Keeper::Owner(self.shared.keep_array(place)),
            unreal::Keeper::World => Keeper::World(self.shared.world_class(origin)),
        };

        let mut leading = Vec::new();
        if place.class.is_some() {
            leading.push(self.mutable_this());
        }
        let mut named_owner = None;
        if let Some(owner) = site.named_owner() {
            // A team's template may call any method of the owner. The built-in lifetime needs none.
            let ty = match &decided.owner_type {
                Some(known) if keeper == Keeper::Custom => WrittenType { is_const: false, ..known.clone() },
                _ => WrittenType::named("UObject"),
            };
            let mut value = vec![Piece::Joined(vec![Piece::Source(owner.span())])];
            if decided.owner_type.as_ref().is_some_and(|known| known.is_const) {
                value = self.shared.without_const(value, &ty, place, owner.start(), self.plan);
            }
            leading.push(value);
            named_owner = Some(ty.to_string());
        }

        let is_callable = !site.at.hands_over();
        let mut without_const = None;
        if is_callable && self.sites_of(id).any(|call| call.development_only_call().is_some()) {
            let class = WrittenType::named(closure::class_name(&stem));
            without_const = Some(self.shared.const_remover(&class, place, origin, self.plan));
        }
        let closure = Closure {
            without_const,
            stem,
            owner: place.class.map(|class| class.name),
            named_owner,
            keeper,
            settings: &self.file.options.closure,
            slots,
            runs,
            parameters: Forwarding::new(&syntax, &lambda.parameters, false),
            result: lambda.result.clone(),
            spare_result: self.spare_result(id),
            is_once: syntax.is_once(),
            has_handle: site.handle().is_some(),
            is_callable,
        };
        self.shared.add(&closure, place, origin, self.plan);
        closure.creation(leading)
    }

    /// `this`, as something that Unreal will take as an Outer or bind to.
    pub fn mutable_this(&mut self) -> Vec<Piece> {
        let (place, this) = (&self.function.place, vec!["this".into()]);
        match place.class {
            Some(class) if place.is_const() => {
                self.shared.without_const(this, &WrittenType::named(class.name), place, class.start, self.plan)
            }
            _ => this,
        }
    }

    /// The callable local that a site names, as its frame spells it.
    pub fn callable_name(&self, site: &Site<'t>) -> String {
        self.spell(self.function.scopes.meaning(site.at.value.without_parentheses())[0])
    }
}
