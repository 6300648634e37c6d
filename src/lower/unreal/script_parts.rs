//! What a script or a class needs one of, however many lambdas it has.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::templates::fill;
use crate::analysis::unreal::{EventObject, Removal, Usage};
use crate::analysis::{File, Place};
use crate::lower::code::{Piece, code, moved};
use crate::lower::edits::{Edit, Edits};
use crate::lower::names::Names;
use crate::lower::template::Values;
use crate::symbols::WrittenType;
use crate::syntax::Branch;
use crate::text::Span;

pub(crate) struct ScriptParts<'a> {
    file: File<'a>,
    pub(super) names: Names<'a>,
    pub(super) usage: Usage<'a>,
    /// By the offset after each class's `{`.
    access_rules: BTreeMap<usize, AccessRule>,
    /// The offset of the first lambda that needs the world subsystem.
    world: Option<usize>,
    /// For the template `list_members`, in that subsystem.
    pub(super) world_lists: Vec<Values>,
    /// For the template `removal`: the classes that a handle may be of.
    pub(super) handle_classes: Vec<Values>,
    /// The names of the functions that have been generated for a type.
    type_helpers: FxHashSet<String>,
}

/// Lets generated code reach the hidden members of a class.
struct AccessRule {
    name: String,
    friends: Vec<String>,
}

impl<'a> ScriptParts<'a> {
    pub fn new(file: File<'a>, names: Names<'a>) -> Self {
        Self {
            file,
            names,
            usage: Usage::new(file),
            access_rules: BTreeMap::new(),
            world: None,
            world_lists: Vec::new(),
            handle_classes: Vec::new(),
            type_helpers: FxHashSet::default(),
        }
    }

    /// What goes before a member that generated code must reach. A free function needs nothing.
    pub(super) fn access(&self, place: &Place<'_>) -> String {
        if place.class.is_some() { format!("access:{} ", self.names.access_rule(place)) } else { String::new() }
    }

    /// Lets a generated class or function reach the members that have [`Self::access`].
    pub(super) fn befriend(&mut self, place: &Place<'_>, friend: String) {
        let Some(class) = place.class else { return };
        let new_rule = || AccessRule { name: self.names.access_rule(place), friends: Vec::new() };
        self.access_rules.entry(class.brace + 1).or_insert_with(new_rule).friends.push(friend);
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

    fn type_helper_under(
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
            let values = Values::default().with("name", &name).with("type", ty);
            out.append(origin, branches, namespace, fill(template, &values));
        }
        name
    }

    pub(super) fn finish(mut self, removals: &[Removal], out: &mut Edits) {
        for (&offset, AccessRule { name, friends }) in &self.access_rules {
            let rule = format!("access {name} = private, {};", friends.join(", "));
            out.edits.push(Edit::after(offset, code![Piece::Break(offset), rule]));
        }
        if let Some(origin) = self.world {
            let lists = std::mem::take(&mut self.world_lists);
            let values = Values::default().with("world", self.names.world_class()).list("lists", lists);
            out.append(origin, &[], "", fill("world", &values));
        }
        if let Some(first) = removals.first() {
            self.rewrite_removals(removals, first.method.start, out);
        }
    }

    /// `Event.RemoveLambda(Handle)` becomes `Event.UnbindObject(Release(Handle, Object, n"Event"))`.
    fn rewrite_removals(mut self, removals: &[Removal], origin: usize, out: &mut Edits) {
        let name = self.names.release_function();
        for Removal { method, end, member, object } in removals {
            let object = match *object {
                EventObject::This => code!["this"],
                EventObject::Before(start, end) => code![moved(Span::new(method.start - start, method.start - end))],
                EventObject::Unknown => code!["nullptr"],
            };
            let event = match member {
                Some(member) => format!("n\"{member}\""),
                None => "NAME_None".to_owned(),
            };
            out.edits.push(Edit::text(*method, format!("UnbindObject({name}")));
            out.edits.push(Edit::replace(Span::new(end - 1, *end), code![", ", object, ", ", event, "))"]));
        }
        let without_const =
            self.type_helper_under(&[], "without_const", &WrittenType::named("UObject"), "", origin, out);
        let values = Values::default()
            .with("name", name)
            .with("without_const", without_const)
            .list("classes", self.handle_classes);
        out.append(origin, &[], "", fill("removal", &values));
    }
}
