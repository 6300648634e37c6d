//! The types whose values stay the same while they are only used as const.
//!
//! ```angelscript
//! const FVector Goal = ...;        // Pure: the built-in declarations have FVector.
//! const FRandomStream Dice(7);     // Not pure: `Dice.RandRange(1, 6)` is a const method, and changes Dice.
//! const TArray<FRandomStream> All; // Not pure, and nor is a script's struct with such a member.
//! ```
//!
//! Script cannot change a const value, but C++ can. So an engine's struct is pure only if the built-in declarations
//! vouch for it.

use std::cell::RefCell;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::context::Context;
use crate::symbols::{Item, ItemKind, Member, Symbol, Type, TypeKind};

/// What reading a value, copying it or converting it may do to it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reading {
    Pure,
    /// The engine may change it, even though it is const.
    MayChange,
    /// A conversion or a copy in script has asked to be able to change it.
    NeedsChangeable,
}

pub(super) struct Purity<'c, 'a> {
    cx: Context<'c, 'a>,
    of_script_classes: RefCell<FxHashMap<*const Item, Reading>>,
}

impl<'c, 'a> Purity<'c, 'a> {
    pub fn new(cx: Context<'c, 'a>) -> Self {
        Self { cx, of_script_classes: RefCell::default() }
    }

    /// Whether copying a value, converting it and calling its const methods all leave it as it is. A handle is pure,
    /// whatever happens to its object.
    pub fn is_pure(&self, ty: &Type<'a>) -> bool {
        self.reading(ty) == Reading::Pure
    }

    pub fn reading(&self, ty: &Type<'a>) -> Reading {
        let Some(class) = self.script_class(ty) else { return self.reading_of_all_parts(ty) };
        let key = std::ptr::from_ref(class.item);
        if let Some(&known) = self.of_script_classes.borrow().get(&key) {
            return known;
        }
        let reading = self.reading_of_all_parts(ty);
        self.of_script_classes.borrow_mut().insert(key, reading);
        reading
    }

    /// Whether the built-in declarations have the type. Its constructors and operators then only read their arguments.
    pub fn is_built_in(&self, ty: &Type<'a>) -> bool {
        self.built_in_class(ty).is_some()
    }

    fn reading_of_all_parts(&self, ty: &Type<'a>) -> Reading {
        let mut reading = Reading::Pure;
        let mut pending = vec![ty.clone()];
        // A struct may hold an array of its own type.
        let mut seen = FxHashSet::default();
        while let Some(ty) = pending.pop() {
            let ty = self.cx.canonical(&ty);
            // The engine's own delegates are not pure, since their `Clear` is const.
            let is_script_delegate = ty.delegate().is_some_and(Symbol::is_from_script);
            if self.cx.is_scalar(&ty) || self.cx.is_handle(&ty) || is_script_delegate {
                continue;
            }
            let Some(class) = self.script_class(&ty) else {
                let built_in = self.built_in_class(&ty).and_then(|class| class.item.class());
                if built_in.is_none_or(|class| class.hints.changes_when_const) {
                    reading = Reading::MayChange;
                }
                pending.extend_from_slice(ty.arguments());
                continue;
            };
            if seen.insert(std::ptr::from_ref(class.item)) {
                let Some(fields) = self.fields_of_script_class(&ty) else { return Reading::NeedsChangeable };
                pending.extend(fields);
            }
        }
        reading
    }

    /// The types of the fields. `None` if some are unknown, or if the class's own code may change a value that is only
    /// copied or converted.
    fn fields_of_script_class(&self, ty: &Type<'a>) -> Option<Vec<Type<'a>>> {
        let symbols = self.cx.file.symbols;
        let ancestors = self.cx.ancestors(ty);
        if ancestors.undeclared.is_some() || ty.is_mixin() {
            return None;
        }
        let mut fields = Vec::new();
        for member in symbols.all_members(&ancestors) {
            if let ItemKind::Variable(written) = &member.symbol.item.kind {
                fields.push(symbols.resolve_for(&member, written));
            } else if changes_its_source(&member) {
                return None;
            }
        }
        Some(fields)
    }

    fn script_class(&self, ty: &Type<'a>) -> Option<Symbol<'a>> {
        let TypeKind::Declared { symbol, .. } = ty.kind else { return None };
        let is_script_class = symbol.is_from_script() && symbol.class().is_some() && !self.cx.is_handle(ty);
        is_script_class.then_some(symbol)
    }

    fn built_in_class(&self, ty: &Type<'a>) -> Option<Symbol<'a>> {
        let class = self.cx.canonical(ty).declaration()?;
        if class.is_from_script() {
            return None;
        }
        self.cx.file.language.built_in.named(class.scope(), &class.name).find(|part| part.class().is_some())
    }
}

/// Whether a member is a conversion that is not const, or copies an object that it takes by changeable reference.
fn changes_its_source(member: &Member<'_>) -> bool {
    let symbol = member.symbol;
    if matches!(symbol.name.as_str(), "opConv" | "opImplConv" | "opCast" | "opImplCast") {
        return !symbol.is_const_method();
    }
    let copies = matches!(symbol.kind, ItemKind::Constructor(_)) || symbol.name == "opAssign";
    let Some(first) = symbol.item.signature().and_then(|signature| signature.parameters.first()) else { return false };
    let takes_own_class = symbol.owner().is_some_and(|owner| first.ty.unqualified_name() == owner.name);
    copies && takes_own_class && first.ty.is_changeable_reference()
}
