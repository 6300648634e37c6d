//! The state of lowering one function, and making its closures.

use rustc_hash::FxHashMap;
use typed_index_collections::TiVec;

use super::closure::{self, Closure, Keeper, Runs};
use super::shared::Shared;
use crate::analysis::captures::CaptureType;
use crate::analysis::scopes::{LambdaId, VariableId};
use crate::analysis::unreal::{self, Decisions, Site};
use crate::analysis::{File, Function};
use crate::lower::appendix::Forwarding;
use crate::lower::creation::{self, Slot};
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
    fresh_names: FxHashMap<VariableId, String>,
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
        let mut this = Self { file, function, decisions, shared, plan, stems, fresh_names: FxHashMap::default() };
        this.rename_captures();
        this
    }

    pub fn sites_of(&self, lambda: LambdaId) -> impl Iterator<Item = &'l Site<'t>> + use<'l, 't> {
        let sites = &self.decisions.sites;
        self.function.lambdas[lambda].uses.iter().map(move |&id| &sites[id])
    }

    pub fn sibling_name(&self, lambda: LambdaId) -> String {
        format!("Asl_{}", self.stems[lambda])
    }

    pub fn spell(&self, variable: VariableId) -> String {
        self.fresh_names
            .get(&variable)
            .cloned()
            .unwrap_or_else(|| self.function.scopes.variables[variable].name.to_owned())
    }

    fn rename_captures(&mut self) {
        let scopes = &self.function.scopes;
        for (lambda, scope) in self.function.lambdas.iter().zip(&scopes.lambdas) {
            for capture in &lambda.captures {
                let variable = &scopes.variables[capture.variable];
                let is_renamed = self.decisions.renamed.contains(&capture.variable);
                let fresh_name = is_renamed.then(|| unused_in(scope.syntax.node, format!("Asl_{}", variable.name)));
                // Each use of a callable local is a site, and is rewritten as one.
                for &name in variable.uses.iter().filter(|_| matches!(capture.ty, CaptureType::Value(_))) {
                    let text = capture.constant_at(name).or(fresh_name.as_deref());
                    self.plan.edits.extend(text.map(|text| Edit::text(name.span(), text)));
                }
                self.fresh_names.extend(fresh_name.map(|name| (capture.variable, name)));
            }
        }
    }

    pub fn slots(&self, lambda: LambdaId) -> Vec<Slot> {
        let start = self.function.scopes.lambdas[lambda].syntax.node.start();
        let captures = self.function.lambdas[lambda].captures.iter().enumerate();
        captures
            .map(|(index, capture)| {
                let value = creation::value_of(&self.function.scopes.variables[capture.variable], |id| self.spell(id));
                let ty = match &capture.ty {
                    CaptureType::Value(ty) => ty.clone(),
                    CaptureType::Callable(callable) => self.class_of(*callable),
                };
                let branches =
                    capture.only_at.map_or(&[][..], |offset| self.file.conditions.beyond(offset, start)).to_vec();
                Slot {
                    field: format!("AslCapture{index}"),
                    ty,
                    value,
                    may_have_effects: capture.may_have_effects,
                    branches,
                }
            })
            .collect()
    }

    /// A field cannot be `const`, though the object behind a handle can.
    pub fn spare_result(&self, lambda: LambdaId) -> WrittenType {
        self.function.context(self.file).copy_of_written(self.function.lambdas[lambda].result.clone())
    }

    fn class_of(&self, lambda: LambdaId) -> WrittenType {
        WrittenType::named(closure::class_name(&self.stems[lambda]))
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
        let (runs, slots) = if decided.wraps_callable {
            let (field, ty, value) = ("AslInner".to_owned(), self.class_of(id), vec![self.callable_name(site).into()]);
            (Runs::Inner, vec![Slot { field, ty, value, may_have_effects: false, branches: Vec::new() }])
        } else {
            (Runs::Sibling(self.sibling_name(id)), self.slots(id))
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
