//! What a script or a class needs one of, however many lambdas it has.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::templates::fill;
use crate::analysis::unreal::{EventCalls, Usage};
use crate::analysis::{File, Place};
use crate::lower::code::{Code, Piece, code};
use crate::lower::edits::{Edit, Edits};
use crate::lower::names::{self, Names};
use crate::lower::readable;
use crate::lower::template::Values;
use crate::symbols::WrittenType;
use crate::syntax::Branch;

pub(crate) struct ScriptParts<'a> {
    pub(super) file: File<'a>,
    pub(super) event_calls: &'a EventCalls,
    pub(super) names: Names<'a>,
    pub(super) usage: Usage<'a>,
    /// By the offset after each class's `{`.
    classes: BTreeMap<usize, ClassParts>,
    /// The offset of the first lambda that needs the world subsystem.
    world: Option<usize>,
    world_has_running_list: bool,
    /// For the template `list_members`, in that subsystem.
    pub(super) world_lists: Vec<Values>,
    /// For the template `removal`: the classes that a handle may be of.
    pub(super) handle_classes: Vec<Values>,
    /// Whether one of those is added to an event that is not known to be a member.
    pub(super) has_handle_of_unknown_event: bool,
    /// For the template `unbinding`: the lambdas that an `UnbindObject(this)` may unbind.
    pub(super) unbound_closures: Vec<Values>,
    /// The names of the functions that have been generated for a type.
    pub(super) type_helpers: FxHashSet<String>,
}

/// For the template `owner_members`.
#[derive(Default)]
struct ClassParts {
    values: Values,
    /// The generated classes and functions that may reach the hidden members.
    friends: Vec<String>,
    has_running_list: bool,
    has_idle_timer: bool,
    /// The offset of the class's `}`, if members can go there.
    end: Option<usize>,
}

impl<'a> ScriptParts<'a> {
    pub fn new(file: File<'a>, names: Names<'a>, event_calls: &'a EventCalls) -> Self {
        Self {
            file,
            event_calls,
            names,
            usage: Usage::new(file),
            classes: BTreeMap::new(),
            world: None,
            world_has_running_list: false,
            world_lists: Vec::new(),
            handle_classes: Vec::new(),
            has_handle_of_unknown_event: false,
            unbound_closures: Vec::new(),
            type_helpers: FxHashSet::default(),
        }
    }

    /// What goes before a member that generated code must reach. A free function needs nothing.
    pub(super) fn access(&self, place: &Place<'_>) -> String {
        if place.class.is_some() { format!("access:{} ", self.names.access_rule(place)) } else { String::new() }
    }

    /// Lets a generated class or function reach the members that have [`Self::access`].
    pub(super) fn befriend(&mut self, place: &Place<'_>, friend: String) {
        if let Some(parts) = self.class_parts(place) {
            parts.friends.push(friend);
        }
    }

    fn class_parts(&mut self, place: &Place<'_>) -> Option<&mut ClassParts> {
        let offset = place.class?.brace + 1;
        if !self.classes.contains_key(&offset) {
            let values = self.owner_values(Values::default(), place).with("rule", self.names.access_rule(place));
            self.classes.insert(
                offset,
                ClassParts { values, end: readable::class_end(self.file, place), ..ClassParts::default() },
            );
        }
        self.classes.get_mut(&offset)
    }

    pub(super) fn world_class(&mut self, lambda: usize) -> String {
        self.world.get_or_insert(lambda);
        self.names.world_class()
    }

    /// The name of the function that a template makes for one type, such as `without_const`. `origin` is where it is needed.
    pub(super) fn type_helper(
        &mut self,
        template: &str,
        ty: &WrittenType,
        namespace: &str,
        origin: usize,
        out: &mut Edits,
    ) -> String {
        self.type_helper_under(self.file.conditions.at(origin), template, ty, namespace, origin, out)
    }

    pub(super) fn type_helper_under(
        &mut self,
        branches: &[Arc<Branch>],
        template: &str,
        ty: &WrittenType,
        namespace: &str,
        origin: usize,
        out: &mut Edits,
    ) -> String {
        let name = self.names.type_helper(template, ty, namespace, branches);
        if self.type_helpers.insert(name.clone()) {
            let values = Values::default()
                .with("name", &name)
                .with("type", ty)
                .with("struct", names::helper_struct(&name))
                .with("first_argument", ty.arguments.first())
                .with("last_argument", ty.arguments.last());
            out.append(origin, branches, namespace, fill(template, &values));
        }
        name
    }

    /// The names of what a closure's owner has one of.
    pub(super) fn owner_values(&self, values: Values, place: &Place<'_>) -> Values {
        values
            .with("running", self.names.owners_member(place, "AslRunning"))
            .with("epoch", self.names.owners_member(place, "AslEpoch"))
            .with("idle", self.names.owners_member(place, "AslIdle"))
    }

    /// Gives the owner the list of the closures that are in use.
    fn need_running_list(&mut self, place: &Place<'_>) {
        match self.class_parts(place) {
            Some(parts) => parts.has_running_list = true,
            None => self.world_has_running_list = true,
        }
    }

    /// Gives the owner the timer that shows when the engine has cleared its timers.
    pub(super) fn need_idle_timer(&mut self, place: &Place<'_>) {
        if let Some(parts) = self.class_parts(place) {
            parts.has_idle_timer = true;
        }
    }

    /// The name of the struct that keeps closures on the running list until a block ends. `origin` is where it is needed.
    pub(super) fn call_scope(&mut self, place: &Place<'_>, origin: usize, out: &mut Edits) -> String {
        let name = self.names.call_scope(place);
        if self.type_helpers.insert(name.clone()) {
            let values = self.owner_values(Values::default(), place).with("name", &name);
            match place.class {
                Some(class) => {
                    let scope = fill("call_scope", &values.with("owner_class", class.name));
                    out.append(origin, self.file.conditions.at(class.name_start), place.namespace, scope);
                }
                None => {
                    let scope = fill("call_scope", &values.with("owner_class", self.world_class(origin)));
                    out.append(origin, &[], "", scope);
                }
            }
            self.befriend(place, name.clone());
            self.need_running_list(place);
        }
        name
    }

    /// Adds the members of each class, and the world subsystem.
    pub(super) fn add_owners(&mut self, out: &mut Edits) {
        for (offset, parts) in std::mem::take(&mut self.classes) {
            let mut friends = Code::new();
            for friend in &parts.friends {
                let space = if parts.friends.len() > 1 { Piece::NewLine(1) } else { " ".into() };
                friends.extend(code![",", space, friend]);
            }
            let values = parts
                .values
                .with("friends", friends)
                .flag("has_running_list", parts.has_running_list)
                .flag("has_idle_timer", parts.has_idle_timer);
            let mut members = fill("access_rule", &values);
            members[0] = Piece::Break(offset);
            match parts.end.filter(|_| out.is_readable) {
                Some(end) => readable::add_members(end, fill("owner_members", &values), out),
                None => members.extend(fill("owner_members", &values)),
            }
            out.edits.push(Edit::after(offset, members));
        }
        if let Some(origin) = self.world {
            let values = Values::default()
                .with("world", self.names.world_class())
                .flag("has_running_list", self.world_has_running_list)
                .list("lists", std::mem::take(&mut self.world_lists));
            out.append(origin, &[], "", fill("world", &values));
        }
    }
}
