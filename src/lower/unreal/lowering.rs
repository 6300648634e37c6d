//! The state of lowering one function, and making its closures.

use rustc_hash::{FxHashMap, FxHashSet};
use typed_index_collections::TiVec;

use super::boxes;
use super::closure::{self, Closure, Ending, Runs};
use super::lists::Item;
use super::shared::Shared;
use crate::analysis::captures::{Boxed, Capture, CaptureMode, CaptureType};
use crate::analysis::scopes::{LambdaId, VariableId};
use crate::analysis::unreal::{self, Decisions, Keeper, Sink, Site};
use crate::analysis::{File, Function};
use crate::lower::appendix::{Block, Forwarding};
use crate::lower::boxes::Boxes;
use crate::lower::creation::Slot;
use crate::lower::names::unused_in;
use crate::lower::plan::{Edit, Piece, Plan, under};
use crate::symbols::WrittenType;
use crate::syntax::NodeId;

const CAPTURE_PREFIX: &str = "AslCapture_";

pub(super) struct Lowering<'l, 'a, 't> {
    pub file: File<'a>,
    pub function: &'l Function<'t>,
    pub decisions: &'l Decisions<'t>,
    pub shared: &'l mut Shared<'a>,
    pub plan: &'l mut Plan,
    /// For each lambda, the common part of its generated names.
    pub stems: TiVec<LambdaId, String>,
    /// For each lambda, the functions and the members that go after its sibling.
    pub beside: TiVec<LambdaId, Vec<Piece>>,
    /// The expressions that make a closure which has to be kept wherever it is bound.
    pub kept: FxHashSet<NodeId>,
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
            let (stem, origin) =
                (shared.names.hidden_stem(&function.place, variable.name), variable.declaration.start());
            let class = boxes::class(&stem, type_of(ty, &stems));
            let (branches, namespace) = (file.conditions.at(origin), function.place.namespace);
            Block::append(&mut plan.appendix, origin, branches, namespace, |out| boxes::write(out, &class));
            class
        });
        let beside = function.lambdas.iter().map(|_| Vec::new()).collect();
        let mut this = Self {
            file,
            function,
            decisions,
            shared,
            plan,
            stems,
            beside,
            kept: FxHashSet::default(),
            boxes,
            fresh_names: FxHashMap::default(),
        };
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

    /// What the sibling is given, and the fields that hold it. They are named after the captures, as a reload copies them
    /// by name.
    pub fn state(&self, lambda: LambdaId, prefix: &str, weak: &[VariableId]) -> (Vec<Item>, Vec<Slot>) {
        let start = self.function.scopes.lambdas[lambda].syntax.node.start();
        let (mut arguments, mut slots) = (Vec::new(), Vec::<Slot>::new());
        for capture in self.environment(lambda) {
            if capture.mode == CaptureMode::Itself {
                arguments.push(Item::certain("this"));
                continue;
            }
            // Unreal ignores the case of a member's name.
            let mut field = format!("{prefix}{}", self.function.scopes.variables[capture.variable].name);
            while slots.iter().any(|slot| slot.field.eq_ignore_ascii_case(&field)) {
                field.push('_');
            }
            let passed = if weak.contains(&capture.variable) { closure::strong_name(&field) } else { field.clone() };
            let argument = self.item(capture, start, vec![passed.into()]);
            let (ty, value, branches) =
                (self.held_type(capture), self.captured(capture), argument.branches.clone().unwrap_or_default());
            slots.push(Slot { field, ty, value, may_have_effects: capture.may_have_effects, branches });
            arguments.push(argument);
        }
        (arguments, slots)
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
        let stem = if site.at.is_literal() {
            self.stems[id].clone()
        } else {
            self.shared.names.next_stem(place, site.at.label)
        };
        let sink = self.decisions.sink_of(site, &self.shared.usage).filter(|_| decided.keeper != Keeper::Nobody);
        let mut weak = decided.owner_captures.clone();
        weak.extend(decided.holder_captures.iter().filter(|_| sink.is_some()));
        weak.retain(|&variable| self.boxes.class(variable).is_none());
        let (runs, slots) = if decided.wraps_callable {
            let (field, ty, value) = ("AslInner".to_owned(), self.class_of(id), vec![self.callable_name(site).into()]);
            (Runs::Inner, vec![Slot { field, ty, value, may_have_effects: false, branches: Vec::new() }])
        } else {
            let (arguments, slots) = self.state(id, CAPTURE_PREFIX, &weak);
            (Runs::Sibling(self.sibling_name(id), arguments), slots)
        };
        let held = self.environment(id).filter(|capture| capture.mode != CaptureMode::Itself).zip(&slots);
        let weak_fields =
            held.filter(|(capture, _)| weak.contains(&capture.variable)).map(|(_, slot)| slot.field.clone()).collect();
        let keeper = decided.keeper;
        let ending = match sink {
            None => Ending::Unknown,
            Some(Sink::Event(_)) => Ending::Event,
            Some(Sink::Delegate(_)) => Ending::Delegate,
            Some(Sink::Timer { .. }) => Ending::Timer,
            Some(Sink::Call { .. }) => Ending::Call,
        };
        let holder = self.decisions.bindings_of(site).first().and_then(|binding| binding.sink.as_ref()?.holder());
        let needs_world = place.class.is_none() && (keeper == Keeper::World || ending != Ending::Unknown);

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
            world: needs_world.then(|| self.shared.world_class(origin)),
            source: holder.map(|holder| holder.class.to_string()),
            ending,
            weak_fields,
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
        self.shared.add(&closure, holder.map(|holder| holder.member), place, origin, self.plan);
        self.add_keeping(site, &closure, holder.map_or("", |holder| holder.member));
        closure.creation(leading)
    }

    /// Adds what has to stand beside the sibling: the list of a method's closures, and the test of their source.
    fn add_keeping(&mut self, site: &Site<'t>, closure: &Closure<'_>, member: &str) {
        let (id, place) = (site.at.lambda, &self.function.place);
        let access = place.class.map_or(String::new(), |_| format!("access:{} ", self.shared.access_name(place)));
        let mut declarations = Vec::new();
        if closure.has_list() && place.class.is_some() {
            declarations = closure.list_members(&closure.class());
        }
        let test = match closure.ending {
            Ending::Event => Some("IsBound()"),
            Ending::Delegate => Some("GetUObject() == AslClosure"),
            _ => None,
        };
        if let Some((class, test)) = closure.source.as_ref().zip(test) {
            let head = format!("bool {}({class} AslSource, UObject AslClosure)", closure.holds_function());
            declarations.push(format!("{head} __generated {{ return AslSource.{member}.{test}; }}"));
        }
        let pieces =
            declarations.into_iter().flat_map(|declaration| [Piece::Wrap(0), format!("{access}{declaration}").into()]);
        let branches =
            self.file.conditions.beyond(site.at.value.start(), self.function.scopes.lambdas[id].syntax.node.start());
        self.beside[id].extend(under(branches, pieces));
        if closure.is_kept_when_bound() {
            self.kept.insert(site.at.value.id());
        }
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
