//! Making a closure: the values for `closure.as` and `keeping.as`, and the expression that takes the lambda's place.
//!
//! ```angelscript
//! Button.OnClicked.AddLambda([Index] { Equip(Index); });
//! ```
//!
//! becomes a call of the factory, and a class whose `AslInvoke` passes its fields to the lifted function:
//!
//! ```angelscript
//! Button.OnClicked.AddUFunction(AslMake_1(this, Index).AslKeep(Button), n"AslInvoke");
//! ```

use super::lowering::Lowering;
use super::templates::fill;
use crate::analysis::captures::CaptureMode;
use crate::analysis::unreal::{ClosurePlan, Keeper, Lifetime, Site};
use crate::lower::code::{Code, code, comma_separated, moved, return_keyword};
use crate::lower::creation::{self, Slot};
use crate::lower::names;
use crate::lower::parameters::Forwarding;
use crate::lower::template::Values;
use crate::symbols::{WrittenType, qualify};
use crate::syntax::Node;

/// Which parts of `keeping.as` a closure needs.
pub(super) struct Keeping<'l, 'a> {
    /// The kind of its sink, if that can free it.
    sink: Option<&'static str>,
    /// The class, the expression and the member of the object that it is bound to, if it remembers that.
    pub source: Option<Source<'l, 'a>>,
    can_be_released: bool,
    has_list: bool,
    is_swept: bool,
}

pub(super) struct Source<'l, 'a> {
    pub class: &'l WrittenType,
    /// There is none for `this`.
    pub object: Option<Node<'a>>,
    member: &'a str,
}

impl Keeping<'_, '_> {
    /// Whether each binding calls `AslKeep`.
    pub fn has_keep_method(&self) -> bool {
        self.has_list || self.source.is_some()
    }
}

/// What a closure stores, and what it calls with that.
struct Contents {
    slots: Vec<Slot>,
    /// For the template, in step with the slots.
    fields: Vec<Values>,
    callee: String,
    inputs: Code,
}

impl<'l, 'a> Lowering<'l, 'a> {
    pub(super) fn keeping(&self, closure: &'l ClosurePlan<'a>) -> Keeping<'l, 'a> {
        let site = &self.plan.sites[closure.made_at];
        let sink = match closure.lifetime(&self.script.usage) {
            Lifetime::Bounded(sink) => Some(sink.kind()),
            Lifetime::Local | Lifetime::Owner(_) => None,
        };
        // `RemoveLambda` checks that a handle was added to the event that it is removed from.
        let needs_source = sink.is_some() || site.handle().is_some();
        let source = match closure.bound_member() {
            Some(member) if needs_source => {
                Some(Source { class: &member.class, object: member.object, member: member.name })
            }
            _ => None,
        };
        let can_be_released = site.handle().is_some() || self.function.scopes.lambdas[site.at.lambda].syntax.is_once();
        let (has_list, is_swept) = match closure.keeper {
            Keeper::Nobody => (false, false),
            Keeper::Custom => (sink.is_some(), sink.is_some()),
            Keeper::Owner | Keeper::World => (true, sink.is_some() || can_be_released || site.named_owner().is_some()),
        };
        Keeping { sink, source, can_be_released, has_list, is_swept }
    }

    /// Generates the class of a closure, and returns the expression that makes one.
    pub(super) fn make_closure(&mut self, closure: &'l ClosurePlan<'a>) -> Code {
        let site = &self.plan.sites[closure.made_at];
        let place = &self.function.place;
        let origin = site.at.value.start();
        let stem = if site.at.is_literal() {
            self.stems[site.at.lambda].clone()
        } else {
            self.script.names.stem_of(self.function, closure.made_at)
        };
        let keeping = self.keeping(closure);
        let Contents { slots, fields, callee, inputs } = self.contents(closure, site);
        let (owners, owner_arguments): (Vec<_>, Vec<_>) = self.owners(closure, site).into_iter().unzip();

        let values = self.list_values(Values::default(), closure, &keeping, &stem);
        let values = self.owner_values(values, closure, &keeping, &stem);
        let values = self.keeping_values(values, closure, &keeping, &stem);
        let values = self.call_values(values, closure, &stem, callee, inputs);
        let values = factory_values(values, closure, &stem, owners, &slots).list("captures", fields);
        self.append(origin, fill("closure", &values));

        if keeping.has_list && place.class.is_some() {
            self.add_beside(site, fill("list_members", &values));
        } else if keeping.has_list {
            let list = self.list_values(Values::under(self.file.conditions.at(origin)), closure, &keeping, &stem);
            self.script.world_lists.push(list);
        }
        self.add_beside(site, fill("source_test", &values));
        if site.handle().is_some() {
            let class = Values::under(self.file.conditions.at(origin))
                .with("class", qualify(place.namespace, &names::closure_class(&stem)))
                .with("member", keeping.source.as_ref().map(|source| source.member));
            self.script.handle_classes.push(class);
        }
        self.script.befriend(place, names::closure_class(&stem));
        creation::expression(&names::factory(&stem), |index| names::setter(&stem, index), owner_arguments, &slots)
    }

    fn contents(&self, closure: &ClosurePlan<'a>, site: &Site<'a>) -> Contents {
        let lambda = site.at.lambda;
        // A second closure for a callable local calls the first, so that they share their copies.
        if !site.at.is_literal() && self.plan.lambdas[lambda].form.is_closure() {
            let ty = WrittenType::named(names::closure_class(&self.stems[lambda]));
            let fields = vec![Values::default().with("type", &ty).with("field", "AslInner").flag("is_weak", false)];
            let value = code![self.callable_name(site)];
            let slot = Slot { field: "AslInner".to_owned(), ty, value, may_have_effects: false, branches: Vec::new() };
            return Contents { slots: vec![slot], fields, callee: "AslInner.opCall".to_owned(), inputs: Code::new() };
        }

        let start = self.start_of(lambda);
        let mut slots = Vec::new();
        let mut fields = Vec::new();
        let mut passed = Vec::new();
        for (input, field) in self.inputs(lambda).iter().zip(self.field_names(lambda)) {
            if input.mode == CaptureMode::Itself {
                passed.push("this".to_owned());
                continue;
            }
            let ty = self.held_type(input);
            let branches = self.branches_of(input, start).unwrap_or_default();
            let is_weak = !self.is_boxed(input) && closure.holds_weakly(input.variable, &self.script.usage);
            let local = if is_weak { names::local_for_field(&field) } else { field.clone() };
            let values = Values::under(branches).with("type", &ty).with("field", &field).with("local", &local);
            fields.push(values.flag("is_weak", is_weak));
            passed.push(local);
            let value = self.captured(input);
            slots.push(Slot {
                field,
                ty,
                value,
                may_have_effects: input.may_have_effects,
                branches: branches.to_vec(),
            });
        }
        let inputs = self.list_inputs(lambda, start, |index, _| code![&passed[index]]).into_arguments();
        let receiver = match self.function.place.class {
            Some(_) => format!("{}.", self.owner_expression(closure)),
            None => String::new(),
        };
        Contents { slots, fields, callee: receiver + &names::lifted_function(&self.stems[lambda]), inputs }
    }

    /// The factory's first parameters, each as a type and a name, with its argument: `this` and the named owner.
    fn owners(&mut self, closure: &ClosurePlan<'a>, site: &Site<'a>) -> Vec<((WrittenType, &'static str), Code)> {
        let mut owners = Vec::new();
        if let Some(class) = self.function.place.class {
            owners.push(((WrittenType::named(class.name), "AslOwner"), self.mutable_this()));
        }
        if let Some(owner) = site.named_owner() {
            let ty = named_owner_type(closure);
            let mut value = code![moved(owner.span())];
            if closure.owner_type.as_ref().is_some_and(|known| known.is_const) {
                value = code![self.type_helper("without_const", &ty, owner.start()), "(", value, ")"];
            }
            owners.push(((ty, "AslNamedOwner"), value));
        }
        owners
    }

    /// A team's system keeps the closure on the named owner, which must not keep `this` alive in turn.
    fn holds_owner_weakly(&self, closure: &ClosurePlan<'a>) -> bool {
        closure.keeper == Keeper::Custom
            && self.plan.sites[closure.made_at].named_owner().is_some()
            && self.function.place.class.is_some()
    }

    fn owner_expression(&self, closure: &ClosurePlan<'a>) -> &'static str {
        if self.holds_owner_weakly(closure) { "AslOwner.Get()" } else { "AslOwner" }
    }

    fn list_values(&self, values: Values, closure: &ClosurePlan<'a>, keeping: &Keeping<'_, '_>, stem: &str) -> Values {
        let place = &self.function.place;
        let class = names::closure_class(stem);
        let namespace = if place.class.is_some() { "" } else { place.namespace };
        values
            .with("qualified_class", qualify(namespace, &class))
            .with("class", class)
            .with("access", self.script.access(place))
            .with("list", names::kept_list(stem))
            .with("limit", names::sweep_limit(stem))
            .flag("is_custom", closure.keeper == Keeper::Custom)
            .flag("is_swept", keeping.is_swept)
    }

    /// Who owns the closure, and how a team's own system makes it and frees it.
    fn owner_values(
        &mut self,
        values: Values,
        closure: &ClosurePlan<'a>,
        keeping: &Keeping<'_, '_>,
        stem: &str,
    ) -> Values {
        let site = &self.plan.sites[closure.made_at];
        let settings = &self.file.options.closure;
        let own_class = self.function.place.class.map(|class| class.name);
        let is_custom = closure.keeper == Keeper::Custom;
        let needs_world = own_class.is_none() && keeping.has_list;
        let world = needs_world.then(|| self.script.world_class(site.at.value.start()));
        let owner_class = if closure.keeper == Keeper::World { world.as_deref() } else { own_class };
        let uses_base = is_custom || (settings.create.is_none() && own_class.is_some());
        let base = if uses_base { settings.base.as_deref() } else { None };

        // In some engines `TWeakObjectPtr<UObject>` has no `Get()`, and `release` needs the object. It keeps the closure.
        let owner_type = named_owner_type(closure);
        let is_strong = is_custom && owner_type.is("UObject");
        let is_valid =
            |field: &str| if is_strong { format!("::IsValid({field})") } else { format!("{field}.IsValid()") };
        let field = if is_strong { owner_type.to_string() } else { format!("TWeakObjectPtr<{owner_type}>") };
        let (creator, releaser) = match site.named_owner() {
            Some(_) if is_strong => ("AslNamedOwner", "AslNamedOwner"),
            Some(_) => ("AslNamedOwner", "AslNamedOwner.Get()"),
            None => ("AslOwner", "AslOwner"),
        };
        let expand = |setting: &Option<String>, owner: &str| match setting {
            Some(setting) if is_custom => Some(expand_setting(setting, owner, &names::closure_class(stem))),
            _ => None,
        };
        let custom_keeper = match &world {
            Some(world) => format!("{world}::Get()"),
            None => self.owner_expression(closure).to_owned(),
        };
        values
            .with("base", base.unwrap_or("UObject"))
            .with("owner_class", owner_class)
            .with("owner", self.owner_expression(closure))
            .with("world", world)
            .with("named_owner_field", site.named_owner().map(|_| field))
            .with("named_owner_is_valid", is_valid("AslNamedOwner"))
            .with("old_named_owner_is_valid", is_valid("AslOld.AslNamedOwner"))
            .with("create", expand(&settings.create, creator))
            .with("release", expand(&settings.release, releaser))
            .with("custom_owner", releaser)
            .with("custom_keeper", custom_keeper)
            .flag("holds_owner_weakly", self.holds_owner_weakly(closure))
            .flag("is_in_class", own_class.is_some())
            .flag("is_kept", closure.keeper != Keeper::Nobody)
            .flag("is_kept_by_world", closure.keeper == Keeper::World)
    }

    fn keeping_values(
        &self,
        values: Values,
        closure: &ClosurePlan<'a>,
        keeping: &Keeping<'_, '_>,
        stem: &str,
    ) -> Values {
        let is_custom = closure.keeper == Keeper::Custom;
        let site = &self.plan.sites[closure.made_at];
        // It must find itself in its list to leave that early, or to be listed only once.
        let needs_index = keeping.can_be_released || site.named_owner().is_some() || !site.at.hands_over();
        let keeper = if is_custom { "AslKeeper" } else { "AslOwner" };
        let list = format!("AslOwner.{}", names::kept_list(stem));
        let source = keeping.source.as_ref();
        values
            .with("sink", keeping.sink)
            .with("source_class", source.map(|source| source.class))
            .with("keep_parameter", source.map(|source| code![source.class, " AslFrom"]))
            .with("member", source.map(|source| source.member))
            .with("is_bound", names::source_test(stem))
            .with("keeper", keeper)
            .with("test_receiver", self.function.place.class.map(|_| code![keeper, "."]))
            .with("is_listed", format!("{list}.IsValidIndex(AslIndex) && {list}[AslIndex] == this"))
            .flag("can_be_released", keeping.can_be_released)
            .flag("has_list", keeping.has_list)
            .flag("has_keep_method", keeping.has_keep_method())
            .flag("knows_its_index", keeping.has_list && !is_custom && needs_index)
            .flag("calls_release", is_custom && (keeping.can_be_released || keeping.is_swept))
    }

    /// How the closure is called, and what it calls.
    fn call_values(
        &mut self,
        values: Values,
        closure: &ClosurePlan<'a>,
        stem: &str,
        callee: String,
        inputs: Code,
    ) -> Values {
        let site = &self.plan.sites[closure.made_at];
        let id = site.at.lambda;
        let lambda = &self.function.lambdas[id];
        let syntax = self.function.scopes.lambdas[id].syntax;
        let parameters = Forwarding::new(&syntax, &lambda.parameters, false);

        let is_callable = !site.at.hands_over();
        let mut without_const = None;
        if is_callable && self.sites_of(id).any(|call| call.development_only_call().is_some()) {
            let class = WrittenType::named(names::closure_class(stem));
            without_const = Some(self.type_helper("without_const", &class, site.at.value.start()));
        }
        let may_give_up = closure.keeper != Keeper::Nobody || syntax.is_once();
        let spare_result = if may_give_up { self.spare_result(id) } else { None };
        values
            .with("result", &lambda.result)
            .with("return", return_keyword(&lambda.result))
            .with("give_up", if lambda.result.is_void() { "return;" } else { "return AslResult;" })
            .with("spare_result", spare_result.as_ref())
            .with("parameters", parameters.declarations().join(", "))
            .with("parameters_with_defaults", parameters.with_defaults())
            .with("arguments", parameters.arguments())
            .with("callee", callee)
            .with("callee_arguments", comma_separated([inputs, parameters.arguments()]))
            .with("without_const", without_const)
            .flag("is_callable", is_callable)
            .flag("is_once", syntax.is_once())
    }
}

fn factory_values(
    values: Values,
    closure: &ClosurePlan<'_>,
    stem: &str,
    owners: Vec<(WrittenType, &'static str)>,
    slots: &[Slot],
) -> Values {
    let (together, staged) = creation::stages(slots);
    let mut parameters: Vec<_> = owners.iter().map(|(ty, name)| (ty, *name)).collect();
    parameters.extend(together.iter().map(|&index| (&slots[index].ty, slots[index].field.as_str())));

    let mut filled: Vec<_> = parameters.iter().map(|&(_, name)| name).collect();
    if closure.keeper == Keeper::World {
        filled.push("AslOwner");
    }
    let setter = |index: usize| {
        let Slot { field, ty, branches, .. } = &slots[index];
        Values::under(branches).with("setter", names::setter(stem, index)).with("type", ty).with("field", field)
    };
    values
        .with("factory", names::factory(stem))
        .with("factory_parameters", comma_separated(parameters.iter().map(|&(ty, name)| code![ty, " ", name])))
        .list("filled_by_factory", filled.into_iter().map(|field| Values::default().with("field", field)))
        .list("filled_later", staged.into_iter().map(setter))
}

/// A team's settings may call any method of the named owner. The built-in lifetime needs none.
fn named_owner_type(closure: &ClosurePlan<'_>) -> WrittenType {
    match &closure.owner_type {
        Some(known) if closure.keeper == Keeper::Custom => WrittenType { is_const: false, ..known.clone() },
        _ => WrittenType::named("UObject"),
    }
}

/// Fills in `create` or `release` of the `[closure]` settings.
fn expand_setting(setting: &str, owner: &str, class: &str) -> String {
    let expression = setting.trim().trim_end_matches(';');
    expression.replace("{owner}", owner).replace("{class}", class).replace("{closure}", "this")
}
