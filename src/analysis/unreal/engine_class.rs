//! What the engine does with the objects of a class, as the declarations of the class and its bases say.
//!
//! ```angelscript
//! UCLASS(Meta = (RunsEveryFrame = "TickActive", RunsOnce = "Setup", ClearsTimers = "true"))
//! class UStudioCapability : UObject {}
//! ```

use crate::analysis::context::File;
use crate::symbols::{ClassHints, Symbol};

pub(super) struct EngineClass<'a> {
    hints: Vec<&'a ClassHints>,
    has_undeclared_base: bool,
}

impl<'a> EngineClass<'a> {
    pub fn of(file: File<'a>, class: Symbol<'a>) -> Self {
        let ancestors = file.symbols.ancestors(&class.into(), |_| None);
        // Every class is a `UObject`, even if a base between the two is not declared.
        let root = file.symbols.global_type("UObject").declaration();
        let hints = ancestors.classes().chain(root).flat_map(|class| file.symbols.hints_of_class(class)).collect();
        Self { hints, has_undeclared_base: ancestors.undeclared.is_some() }
    }

    pub fn per_frame_methods(&self) -> impl Iterator<Item = &'a str> {
        self.hints.iter().flat_map(|hints| &hints.runs_every_frame).map(String::as_str)
    }

    pub fn runs_every_frame(&self, method: &str) -> bool {
        self.per_frame_methods().any(|name| name == method)
    }

    pub fn runs_once(&self, method: &str) -> bool {
        self.hints.iter().any(|hints| hints.runs_once.iter().any(|name| name == method))
    }

    /// Whether the engine is known to clear the timers of such an object while it lives.
    pub fn clears_timers(&self) -> bool {
        self.hints.iter().any(|hints| hints.clears_timers)
    }

    /// A base that is not declared may be a studio's own ability.
    pub fn may_clear_timers(&self) -> bool {
        self.clears_timers() || self.has_undeclared_base
    }
}
