//! The generated class, and the functions that make one.
//!
//! Everything here is `__generated`, which hides it from the debugger's call stack.

use super::lists::{FILLER_ARGUMENT, Item, listed, then};
use crate::analysis::unreal::Keeper;
use crate::lower::appendix::{Block, Forwarding, comma_separated};
use crate::lower::creation::{self, Slot};
use crate::lower::plan::Piece;
use crate::options::ClosureOptions;
use crate::symbols::WrittenType;

pub(super) const INVOKE: &str = "AslInvoke";
pub(super) const RELEASE: &str = "AslRelease";
pub(super) const CLASS_MACRO: &str = "UCLASS(NotBlueprintable, HideDropdown)";

/// The local that a weak field is read into.
pub(super) fn strong_name(field: &str) -> String {
    format!("AslStrong{}", field.trim_start_matches("Asl"))
}

pub(super) fn class_name(stem: &str) -> String {
    format!("UAsl_{stem}")
}

/// What shows that a closure will not be called again, besides the end of its named owner.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ending {
    Unknown,
    /// Its source is gone, or the event there has been found with nothing bound.
    Event,
    /// Its source is gone, or the delegate there holds something else.
    Delegate,
    Timer,
    /// It is called only by the function that it is given to.
    Call,
}

pub(super) enum Runs {
    /// With what it is given before the lambda's own parameters.
    Sibling(String, Vec<Item>),
    /// The closure in the only slot.
    Inner,
}

pub(super) struct Closure<'a> {
    pub stem: String,
    /// The class of `this`.
    pub owner: Option<&'a str>,
    /// The type that a named owner is held as.
    pub named_owner: Option<String>,
    pub keeper: Keeper,
    /// The subsystem that stands in for `this` in a free function.
    pub world: Option<String>,
    /// The class of the object whose event or delegate it is bound to.
    pub source: Option<String>,
    pub ending: Ending,
    /// The fields that hold an object weakly.
    pub weak_fields: Vec<String>,
    pub settings: &'a ClosureOptions,
    pub slots: Vec<Slot>,
    pub runs: Runs,
    pub parameters: Forwarding,
    pub result: WrittenType,
    /// The type of a field that can hold a result.
    pub spare_result: WrittenType,
    pub is_once: bool,
    pub has_handle: bool,
    pub is_callable: bool,
    /// For one that is called where the engine makes it const, the function that undoes that.
    pub without_const: Option<String>,
}

impl Closure<'_> {
    pub fn class(&self) -> String {
        class_name(&self.stem)
    }

    pub fn factory(&self) -> String {
        format!("AslMake_{}", self.stem)
    }

    fn setter(&self, index: usize) -> String {
        format!("AslWith{index}_{}", self.stem)
    }

    /// `leading` has `this` and the named owner, where there are any.
    pub fn creation(&self, leading: Vec<Vec<Piece>>) -> Vec<Piece> {
        creation::expression(&self.factory(), |index| self.setter(index), leading, &self.slots)
    }

    /// The class of the object that the closure must not outlive.
    fn owner_class(&self) -> Option<&str> {
        if self.keeper == Keeper::World { self.world.as_deref() } else { self.owner }
    }

    /// A team's system keeps the closure on the named owner, which must not keep `this` alive in turn.
    fn holds_owner_weakly(&self) -> bool {
        self.keeper == Keeper::Custom && self.named_owner.is_some()
    }

    pub fn owner_object(&self) -> &'static str {
        if self.holds_owner_weakly() { "AslOwner.Get()" } else { "AslOwner" }
    }

    pub fn template(&self, template: &str, owner: &str) -> String {
        template
            .trim()
            .trim_end_matches(';')
            .replace("{owner}", owner)
            .replace("{class}", &self.class())
            .replace("{closure}", "this")
    }

    pub fn write(&self, out: &mut Block<'_>) {
        let uses_base = self.keeper == Keeper::Custom || (self.settings.create.is_none() && self.owner.is_some());
        let base = self.settings.base.as_deref().filter(|_| uses_base).unwrap_or("UObject");
        out.line(CLASS_MACRO);
        out.open_class(format!("class {} : {base}", self.class()));
        self.write_fields(out);
        if self.keeper != Keeper::Nobody {
            self.write_invoke(out);
        }
        if self.is_callable {
            out.line("");
            let parameters = self.parameters.with_defaults();
            out.open_with(
                [vec![format!("{} opCall(", self.result).into()], parameters, vec![") __generated".into()]].concat(),
            );
            self.write_run(out);
            out.close();
        }
        if let Some(without_const) = &self.without_const {
            let keyword = if self.result.is_void() { "" } else { "return " };
            out.line("");
            let parameters = self.parameters.with_defaults();
            out.open_with(
                [vec![format!("{} opCall(", self.result).into()], parameters, vec![") const __generated".into()]]
                    .concat(),
            );
            out.line(format!("{keyword}{without_const}(this).opCall({});", self.parameters.names.join(", ")));
            out.close();
        }
        self.write_keeping_methods(out);
        if self.is_kept_when_bound() {
            self.write_keep_method(out);
        }
        out.close();
        self.write_factories(out);
    }

    fn write_fields(&self, out: &mut Block<'_>) {
        match self.owner_class() {
            Some(class) if self.holds_owner_weakly() => out.line(format!("TWeakObjectPtr<{class}> AslOwner;")),
            Some(class) => out.line(format!("{class} AslOwner;")),
            None => {}
        }
        if let Some(class) = &self.named_owner {
            out.line(format!("TWeakObjectPtr<{class}> AslNamedOwner;"));
        }
        self.write_keeping_fields(out);
        // A local that is returned unset would draw a warning, and no literal suits every type.
        if !self.result.is_void() && (self.keeper != Keeper::Nobody || self.is_once) {
            out.line(format!("{} AslResult;", self.spare_result));
        }
        for slot in &self.slots {
            let ty = if self.weak_fields.contains(&slot.field) {
                format!("TWeakObjectPtr<{}>", slot.ty)
            } else {
                slot.ty.to_string()
            };
            out.under(&slot.branches, |out| out.line(format!("{ty} {};", slot.field)));
        }
    }

    fn give_up(&self) -> &'static str {
        if self.result.is_void() { "return;" } else { "return AslResult;" }
    }

    /// A closure outlasts its destroyed owner until the next collection, so each call checks.
    fn write_invoke(&self, out: &mut Block<'_>) {
        out.line("");
        out.line("UFUNCTION(NotBlueprintCallable)");
        out.open(format!("{} {INVOKE}({}) __generated", self.result, self.parameters.declarations().join(", ")));
        if self.owner_class().is_some() {
            out.when(format!("!::IsValid({})", self.owner_object()), self.give_up());
        }
        if self.named_owner.is_some() {
            out.open("if (!::IsValid(AslNamedOwner.Get()))");
            if self.keeper != Keeper::Custom {
                out.line("AslLetGo();");
            }
            out.line(self.give_up());
            out.close();
        }
        // The engine has made the closure the world context, from which `SpawnActor` could take no level.
        if self.owner.is_some() {
            out.line(format!("FAngelscriptGameThreadScopeWorldContext AslContext({});", self.owner_object()));
        }
        for slot in self.slots.iter().filter(|slot| self.weak_fields.contains(&slot.field)) {
            out.line(format!("{} {} = {}.Get();", slot.ty, strong_name(&slot.field), slot.field));
        }
        self.write_run(out);
        out.close();
    }

    fn write_run(&self, out: &mut Block<'_>) {
        if self.can_be_released() {
            out.when("bAslReleased", self.give_up());
        }
        if self.is_once {
            out.line(format!("{RELEASE}();"));
        }
        let keyword = if self.result.is_void() { "" } else { "return " };
        let Runs::Sibling(sibling, environment) = &self.runs else {
            return out.line(format!("{keyword}{}.opCall({});", self.slots[0].field, self.parameters.names.join(", ")));
        };
        let receiver = self.owner.map_or(String::new(), |_| format!("{}.", self.owner_object()));
        let own = comma_separated(self.parameters.names.iter().map(|name| vec![name.into()]));
        let arguments = then(listed(environment.clone(), FILLER_ARGUMENT), own);
        out.line_with([vec![format!("{keyword}{receiver}{sibling}(").into()], arguments, vec![");".into()]].concat());
    }

    /// Captures come as plain `T`: through `const T&` a handle would turn const, and could not be stored.
    fn write_factories(&self, out: &mut Block<'_>) {
        let class = self.class();
        let (together, staged) = creation::stages(&self.slots);
        let owners = [
            self.owner.map(|class| (class.to_owned(), "AslOwner")),
            self.named_owner.clone().map(|class| (class, "AslNamedOwner")),
        ];
        let captures =
            together.iter().map(|&index| (self.slots[index].ty.to_string(), self.slots[index].field.as_str()));
        let parameters: Vec<_> = owners.into_iter().flatten().chain(captures).collect();
        let declarations: Vec<_> = parameters.iter().map(|(ty, name)| format!("{ty} {name}")).collect();

        out.line("");
        out.open(format!("{class} {}({}) __generated", self.factory(), declarations.join(", ")));
        if let Some(world) = self.world.as_ref().filter(|_| self.keeper == Keeper::World) {
            out.line(format!("{world} AslOwner = {world}::Get();"));
            out.when(
                "AslOwner == nullptr",
                "::Throw(\"A lambda in a free function lives with the world, and there is none here.\");",
            );
        }
        let made = match &self.settings.create {
            Some(create) if self.keeper == Keeper::Custom => {
                self.template(create, if self.named_owner.is_some() { "AslNamedOwner" } else { "AslOwner" })
            }
            _ => format!(
                "::NewObject({}, {class}, NAME_None, true)",
                self.owner_class().map_or("nullptr", |_| "AslOwner")
            ),
        };
        out.line(format!("{class} AslClosure = Cast<{class}>({made});"));
        if self.keeper == Keeper::World {
            out.line("AslClosure.AslOwner = AslOwner;");
        }
        for (_, name) in &parameters {
            out.line(format!("AslClosure.{name} = {name};"));
        }
        out.line("return AslClosure;");
        out.close();

        for index in staged {
            let slot = &self.slots[index];
            out.line("");
            out.under(&slot.branches, |out| {
                out.open(format!(
                    "{class} {}({} AslValue, {class} AslClosure) __generated",
                    self.setter(index),
                    slot.ty
                ));
                out.line(format!("AslClosure.{} = AslValue;", slot.field));
                out.line("return AslClosure;");
                out.close();
            });
            // What starts the line after an `#if EDITOR` group counts as inside it.
            if !slot.branches.is_empty() {
                out.line("");
            }
        }
    }
}
