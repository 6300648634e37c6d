//! UE-Angelscript, where a callback is an object and the name of a `UFUNCTION`.

mod closure;
mod preprocessor;
mod shared;
mod sibling;
mod sites;

use rustc_hash::FxHashMap;

use self::closure::{Closure, Keeper, Runs};
use self::shared::Shared;
use super::appendix::Forwarding;
use super::creation::{self, Slot};
use super::names::{Names, unused_in};
use super::plan::{Edit, Piece, Plan};
use super::{Dialect, Input, Sibling};
use crate::analysis::captures::CaptureType;
use crate::analysis::scopes::{LambdaId, VariableId};
use crate::analysis::site::{Delivery, Site};
use crate::analysis::symbols::Type;
use crate::analysis::{File, Form, Function};
use crate::syntax::{Field, Kind};

pub(super) struct Unreal<'a, 't> {
    input: &'a Input<'a, 't>,
    shared: Shared<'a>,
}

impl<'a, 't> Unreal<'a, 't> {
    pub fn new(input: &'a Input<'a, 't>, names: Names<'a>) -> Self {
        Self { input, shared: Shared::new(input.file, names) }
    }
}

impl<'t> Dialect<'t> for Unreal<'_, 't> {
    fn lower(&mut self, function: &Function<'t>, plan: &mut Plan) -> Vec<Sibling> {
        let first_edit = plan.edits.len();
        let names = &mut self.shared.names;
        let stems = function
            .lambdas
            .iter()
            .map(|lambda| names.next_stem(&function.place, function.sites[lambda.sites[0]].label))
            .collect();
        let mut lowering = Lowering {
            file: self.input.file,
            function,
            shared: &mut self.shared,
            plan,
            stems,
            fresh_names: FxHashMap::default(),
        };
        lowering.rename_captures();
        for site in &function.sites {
            lowering.rewrite_site(site);
        }
        let siblings = (0..function.lambdas.len()).map(|id| lowering.sibling(id)).collect();
        preprocessor::protect_function(self.input.file, function, first_edit, &mut plan.edits);
        siblings
    }

    fn finish(&mut self, plan: &mut Plan) {
        self.shared.finish(self.input, plan);
        preprocessor::escape_characters(self.input, &mut plan.edits);
    }
}

/// The lowering of one function.
struct Lowering<'l, 'a, 't> {
    file: File<'a>,
    function: &'l Function<'t>,
    shared: &'l mut Shared<'a>,
    plan: &'l mut Plan,
    /// For each lambda, the common part of its generated names.
    stems: Vec<String>,
    fresh_names: FxHashMap<VariableId, String>,
}

impl<'t> Lowering<'_, '_, 't> {
    fn sibling_name(&self, lambda: LambdaId) -> String {
        format!("Asl_{}", self.stems[lambda])
    }

    fn spell(&self, variable: VariableId) -> String {
        self.fresh_names
            .get(&variable)
            .cloned()
            .unwrap_or_else(|| self.function.scopes.variables[variable].name.to_owned())
    }

    fn rename_captures(&mut self) {
        let scopes = &self.function.scopes;
        for (lambda, scope) in self.function.lambdas.iter().zip(&scopes.lambdas) {
            for capture in lambda.captures.iter().filter(|capture| capture.needs_fresh_name) {
                let variable = &scopes.variables[capture.variable];
                let name = unused_in(scope.syntax.node, format!("Asl_{}", variable.name));
                // Each use of a callable local is a site, and is rewritten as one.
                if matches!(capture.ty, CaptureType::Value(_)) {
                    self.plan.edits.extend(variable.uses.iter().map(|name_use| Edit::text(name_use.span(), &name)));
                }
                self.fresh_names.insert(capture.variable, name);
            }
        }
    }

    fn slots(&self, lambda: LambdaId) -> Vec<Slot> {
        let start = self.function.scopes.lambdas[lambda].syntax.node.start();
        let captures = self.function.lambdas[lambda].captures.iter().enumerate();
        captures
            .map(|(index, capture)| {
                let (value, may_have_effects) =
                    creation::value_of(&self.function.scopes.variables[capture.variable], |id| self.spell(id));
                let ty = match &capture.ty {
                    CaptureType::Value(ty) => ty.to_string(),
                    CaptureType::Callable(callable) => closure::class_name(&self.stems[*callable]),
                };
                let branches =
                    capture.only_at.map_or(&[][..], |offset| self.file.conditions.beyond(offset, start)).to_vec();
                Slot { field: format!("AslCapture{index}"), ty, value, may_have_effects, branches }
            })
            .collect()
    }

    /// Generates the class for a site that makes a closure, and returns the expression that makes it.
    fn make_closure(&mut self, site: &Site<'t>) -> Vec<Piece> {
        let function = self.function;
        let (lambda, syntax) = (&function.lambdas[site.lambda], function.scopes.lambdas[site.lambda].syntax);
        let uses = || lambda.sites.iter().map(|&index| &function.sites[index]);
        let stem = if site.is_literal() {
            self.stems[site.lambda].clone()
        } else {
            self.shared.names.next_stem(&function.place, site.label)
        };
        // A callable local that is bound with a handle or an owner gets a second closure, which calls the first.
        let (runs, slots) = match lambda.form {
            Form::Closure { .. } if !site.is_literal() => {
                let ty = closure::class_name(&self.stems[site.lambda]);
                let value = vec![self.callable_name(site).into()];
                (
                    Runs::Inner,
                    vec![Slot {
                        field: "AslInner".to_owned(),
                        ty,
                        value,
                        may_have_effects: false,
                        branches: Vec::new(),
                    }],
                )
            }
            _ => (Runs::Sibling(self.sibling_name(site.lambda)), self.slots(site.lambda)),
        };
        let is_kept = site.needs_own_closure() || lambda.form == Form::Closure { is_kept: true };
        let keeper = match (function.place.class, &self.file.options.closure.create) {
            _ if !is_kept => Keeper::Nobody,
            (class, Some(_)) if class.is_some() || site.named_owner().is_some() => Keeper::Custom,
            (Some(_), _) => Keeper::Owner(self.shared.keep_array(&function.place)),
            (None, _) => Keeper::World(self.shared.world_class(site.value.start())),
        };

        let mut leading = Vec::from_iter(function.place.class.map(|_| self.mutable_this()));
        let named_owner = site.named_owner().map(|owner| {
            let known = function.owner_types.get(&owner.id());
            // A team's template may call any method of the owner. The built-in lifetime needs none.
            let ty = known
                .filter(|_| keeper == Keeper::Custom)
                .map_or(Type::named("UObject"), |ty| Type { is_const: false, ..ty.clone() });
            let value = vec![Piece::Joined(vec![Piece::Source(owner.span())])];
            let is_const = known.is_some_and(|ty| ty.is_const);
            leading.push(if is_const {
                self.shared.without_const(value, &ty, &function.place, owner.start(), self.plan)
            } else {
                value
            });
            ty.to_string()
        });

        let has_named_arguments = |call: &Site<'_>| {
            let arguments = call
                .value
                .parent()
                .filter(|_| call.delivery == Delivery::Call)
                .and_then(|call| call.field(Field::Arguments));
            arguments.is_some_and(|arguments| arguments.parts().any(|argument| argument.is(Kind::NamedArgument)))
        };
        let is_called_as_const = !site.binds() && uses().any(|call| call.development_only_call().is_some());
        let class = Type::named(closure::class_name(&stem));
        let without_const = is_called_as_const
            .then(|| self.shared.const_remover(&class, &function.place, site.value.start(), self.plan));
        let closure = Closure {
            without_const,
            stem,
            owner: function.place.class_name(),
            named_owner,
            keeper,
            settings: &self.file.options.closure,
            slots,
            runs,
            parameters: Forwarding::new(&syntax, &lambda.parameters, uses().any(has_named_arguments)),
            result: lambda.result.clone().unwrap_or_default(),
            is_once: syntax.is_once(),
            has_handle: site.handle().is_some(),
            is_callable: !site.binds(),
        };
        self.shared.add(&closure, &function.place, site.value.start(), self.plan);
        closure.creation(leading)
    }

    /// `this`, as something that Unreal will take as an Outer or bind to.
    fn mutable_this(&mut self) -> Vec<Piece> {
        let (place, this) = (&self.function.place, vec!["this".into()]);
        match place.class.filter(|_| place.is_const()) {
            Some(class) => self.shared.without_const(
                this,
                &Type::named(class.field_text(Field::Name)),
                place,
                class.start(),
                self.plan,
            ),
            None => this,
        }
    }

    /// The callable local that a site names, as its frame spells it.
    fn callable_name(&self, site: &Site<'t>) -> String {
        self.spell(self.function.scopes.meaning(site.value.without_parentheses())[0])
    }
}
