//! Making a closure: the values for `closure.as`, and the expression that takes the lambda's place.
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

use super::keeping::Keeping;
use super::lowering::Lowering;
use super::templates::fill;
use crate::analysis::captures::CaptureMode;
use crate::analysis::scopes::LambdaId;
use crate::analysis::unreal::{ClosurePlan, Input, Keeper, Site};
use crate::lower::code::{Code, code, comma_separated, moved, return_keyword};
use crate::lower::creation::{self, Slot};
use crate::lower::parameters::Forwarding;
use crate::lower::template::Values;
use crate::lower::{names, readable};
use crate::symbols::WrittenType;

/// What a closure stores, and what it calls with that.
struct Contents {
    slots: Vec<Slot>,
    /// For the template, in step with the slots.
    fields: Vec<Values>,
    /// A method of the owner, if that is a class and the closure calls the lifted function itself.
    callee: String,
    is_method: bool,
    inputs: Code,
}

impl<'l, 'a> Lowering<'l, 'a> {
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
        let contents = self.contents(closure, site);
        let (owners, owner_arguments): (Vec<_>, Vec<_>) = self.owners(closure, site).into_iter().unzip();

        let values = self.list_values(Values::default(), closure, &keeping, &stem);
        let values = self.owner_values(values, closure, &keeping, &stem);
        let values = self.keeping_values(values, closure, &keeping, &stem);
        let values = self.call_values(values, closure, &stem, &contents);
        let Contents { slots, fields, .. } = contents;
        let values = factory_values(values, closure, &stem, owners, &slots).list("captures", fields);
        let comment = readable::captures_comment(self.function, site.at.lambda, &self.stems[site.at.lambda]);
        self.append(origin, code![comment, fill("closure", &values)]);

        self.add_keeper(closure, &keeping, &stem, &values);
        self.script.befriend(place, names::closure_class(&stem));
        creation::expression(&names::factory(&stem), |index| names::setter(&stem, index), owner_arguments, &slots)
    }

    fn contents(&mut self, closure: &ClosurePlan<'a>, site: &Site<'a>) -> Contents {
        let lambda = site.at.lambda;
        // A second closure for a callable local calls the first, so that they share their copies.
        if !site.at.is_literal() && self.plan.lambdas[lambda].form.is_closure() {
            let ty = WrittenType::named(names::closure_class(&self.stems[lambda]));
            let fields = vec![
                Values::default()
                    .with("type", &ty)
                    .with("field", "AslInner")
                    .flag("is_weak", false)
                    .with("expected", ""),
            ];
            let value = code![self.callable_name(site)];
            let slot = Slot { field: "AslInner".to_owned(), ty, value, may_have_effects: false, branches: Vec::new() };
            let inputs = code![self.takes_owner(lambda).then(|| self.owner_expression(closure))];
            return Contents {
                slots: vec![slot],
                fields,
                callee: "AslInner.opCall".to_owned(),
                is_method: false,
                inputs,
            };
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
            let expected = if self.is_boxed(input) { None } else { self.object_of_weak_capture(closure, input) };
            let is_weak = expected.is_some();
            let local = if is_weak { names::local_for_field(&field) } else { field.clone() };
            let values = Values::under(branches).with("type", &ty).with("field", &field).with("local", &local);
            let values = values.with("strong", names::strong_field(&field)).flag("is_weak", is_weak);
            fields.push(values.with("expected", expected.filter(|_| site.may_change_variables())));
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
        let is_method = self.function.place.class.is_some();
        Contents { slots, fields, callee: names::lifted_function(&self.stems[lambda]), is_method, inputs }
    }

    /// For a capture that is held weakly, the object that it is expected to be, as `AslKeep` names that.
    fn object_of_weak_capture(&self, closure: &ClosurePlan<'a>, input: &Input) -> Option<&'static str> {
        if closure.owner_captures().contains(&input.variable) {
            Some("AslNamedOwner.Get()")
        } else if closure.source_captures(&self.script.usage).contains(&input.variable) {
            Some("AslFrom")
        } else {
            None
        }
    }

    /// Whether each call of a callable local passes `this`. Its closure holds that weakly, and a method may go on
    /// calling it after `DestroyActor`.
    pub(super) fn takes_owner(&self, lambda: LambdaId) -> bool {
        self.function.place.class.is_some()
            && self.plan.lambdas[lambda].own_closure().is_some_and(ClosurePlan::is_held_by_delegate)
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

    /// An owning delegate must not keep the closure's owner alive. Nor must a named owner on which a team's system
    /// keeps the closure.
    fn holds_owner_weakly(&self, closure: &ClosurePlan<'a>) -> bool {
        let is_on_named_owner =
            closure.keeper == Keeper::Custom && self.plan.sites[closure.made_at].named_owner().is_some();
        match self.function.place.class {
            Some(_) => closure.is_held_by_delegate() || is_on_named_owner,
            None => closure.keeper == Keeper::Delegate,
        }
    }

    fn owner_expression(&self, closure: &ClosurePlan<'a>) -> &'static str {
        if self.holds_owner_weakly(closure) { "AslOwner.Get()" } else { "AslOwner" }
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
        let is_owned_by_world = own_class.is_none() && matches!(closure.keeper, Keeper::World | Keeper::Delegate);
        let needs_world = is_owned_by_world || (own_class.is_none() && keeping.has_list);
        let world = needs_world.then(|| self.script.world_class(site.at.value.start()));
        let owner_class = if is_owned_by_world { world.as_deref() } else { own_class };
        let uses_base =
            is_custom || (settings.create.is_none() && own_class.is_some() && !closure.is_held_by_delegate());
        let base = if uses_base { settings.base.as_deref() } else { None };

        let owned_base = closure.owning_type.as_ref().map(|delegate| names::owned_base(&delegate.to_string()));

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
            .with("base", owned_base.as_deref().or(base).unwrap_or("UObject"))
            .with("owned_base", owned_base.as_ref())
            .with("owner_class", owner_class)
            .with("owner", self.owner_expression(closure))
            .with("world", world.as_ref())
            .with("named_owner_field", site.named_owner().map(|_| field))
            .with("named_owner_is_valid", is_valid("AslNamedOwner"))
            .with("old_named_owner_is_valid", is_valid("AslOld.AslNamedOwner"))
            .with("create", expand(&settings.create, creator))
            .with("release", expand(&settings.release, releaser))
            .with("custom_owner", releaser)
            .with("custom_keeper", custom_keeper)
            .flag("holds_owner_weakly", self.holds_owner_weakly(closure))
            .flag("is_in_its_owner", owner_class.is_some() && !closure.is_held_by_delegate())
            .flag("sets_world_context", own_class.is_some() || closure.keeper == Keeper::Delegate)
            .flag("is_kept", closure.keeper != Keeper::Nobody)
            .flag("is_owned_by_world", is_owned_by_world)
    }

    /// How the closure is called, and what it calls.
    fn call_values(&mut self, values: Values, closure: &ClosurePlan<'a>, stem: &str, contents: &Contents) -> Values {
        let site = &self.plan.sites[closure.made_at];
        let id = site.at.lambda;
        let lambda = &self.function.lambdas[id];
        let syntax = self.function.scopes.lambdas[id].syntax;
        let parameters = Forwarding::new(&syntax, &lambda.parameters, false);

        let is_callable = !site.at.hands_over();
        let mut without_const = None;
        if is_callable && self.sites_of(id).any(|call| call.development_only_call.is_some()) {
            let class = WrittenType::named(names::closure_class(stem));
            without_const = Some(self.type_helper("without_const", &class, site.at.value.start()));
        }
        let takes_owner = is_callable && self.takes_owner(id);
        let mut caller = None;
        if let Some(class) = self.function.place.class.filter(|_| takes_owner) {
            let ty = WrittenType::named(class.name);
            caller = Some((code!["const ", &ty, " AslThis"], self.type_helper("without_const", &ty, class.name_start)));
        }
        let (caller_parameter, caller_without_const) = caller.unzip();
        let receiver = |object: String| contents.is_method.then(|| format!("{object}."));
        let call_receiver = match caller_without_const {
            Some(without_const) => receiver(format!("{without_const}(AslThis)")),
            None => receiver(self.owner_expression(closure).to_owned()),
        };
        let may_give_up = closure.keeper != Keeper::Nobody || syntax.is_once();
        let spare_result = if may_give_up { self.spare_result(id) } else { None };
        values
            .with("result", &lambda.result)
            .with("return", return_keyword(&lambda.result))
            .with("give_up", if lambda.result.is_void() { "return;" } else { "return AslResult;" })
            .with("spare_result", spare_result.as_ref())
            .with("parameters", Forwarding::new(&syntax, lambda.bound_parameters(), false).declarations().join(", "))
            .with("call_parameters", comma_separated([code![caller_parameter], parameters.with_defaults()]))
            .with("call_arguments", comma_separated([code![takes_owner.then_some("AslThis")], parameters.arguments()]))
            .with("invoke", invoke_name(closure))
            .with("invoke_receiver", receiver(self.owner_expression(closure).to_owned()))
            .with("call_receiver", call_receiver)
            .with("callee", &contents.callee)
            .with("callee_arguments", comma_separated([contents.inputs.clone(), parameters.arguments()]))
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
    let has_this = parameters.iter().any(|&(_, name)| name == "AslOwner");
    if !has_this && matches!(closure.keeper, Keeper::World | Keeper::Delegate) {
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

/// The name of a closure's `UFUNCTION`.
pub(super) fn invoke_name(closure: &ClosurePlan<'_>) -> &'static str {
    if closure.keeper == Keeper::Delegate { names::OWNED_INVOKE } else { names::INVOKE }
}

/// A team's settings may call any method of the named owner, and a weak capture may be compared with it.
fn named_owner_type(closure: &ClosurePlan<'_>) -> WrittenType {
    match &closure.owner_type {
        Some(known) if closure.keeper == Keeper::Custom || !closure.owner_captures().is_empty() => {
            WrittenType { is_const: false, ..known.clone() }
        }
        _ => WrittenType::named("UObject"),
    }
}

/// Fills in `create` or `release` of the `[closure]` settings.
fn expand_setting(setting: &str, owner: &str, class: &str) -> String {
    let expression = setting.trim().trim_end_matches(';');
    expression.replace("{owner}", owner).replace("{class}", class).replace("{closure}", "this")
}
