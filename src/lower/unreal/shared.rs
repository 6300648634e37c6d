//! What a file or a class needs one of, however many closures it has.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::closure::{CLASS_MACRO, Closure, RELEASE};
use super::keeping::SOURCE;
use crate::analysis::unreal::{EventObject, Removal, Usage};
use crate::analysis::{File, Place};
use crate::lower::appendix::Block;
use crate::lower::names::Names;
use crate::lower::plan::{Edit, Piece, Plan};
use crate::symbols::{WrittenType, qualify};
use crate::syntax::Branch;
use crate::text::Span;

pub(crate) struct Shared<'a> {
    file: File<'a>,
    pub names: Names<'a>,
    pub usage: Usage<'a>,
    /// By the offset after each class's `{`.
    classes: BTreeMap<usize, Members>,
    /// The offset of the first lambda that lives with the world.
    world: Option<usize>,
    /// The members of that subsystem, each with the offset of its lambda.
    world_members: Vec<(String, usize)>,
    handle_classes: Vec<HandleClass>,
    /// The functions that have been generated for a type.
    helpers: FxHashSet<String>,
}

/// A class that a handle may be of.
struct HandleClass {
    name: String,
    /// The offset of its lambda.
    origin: usize,
    /// The event that it is added to, if that is a member of an object.
    member: Option<String>,
}

/// The hidden members of a class.
struct Members {
    access: String,
    /// The generated code that may reach them.
    friends: Vec<String>,
}

impl<'a> Shared<'a> {
    pub fn new(file: File<'a>, names: Names<'a>) -> Self {
        Self {
            file,
            names,
            classes: BTreeMap::new(),
            usage: Usage::new(file),
            world: None,
            world_members: Vec::new(),
            handle_classes: Vec::new(),
            helpers: FxHashSet::default(),
        }
    }

    pub fn access_name(&self, place: &Place<'_>) -> String {
        format!("Asl_{}", self.names.hash(&[place.scope()]))
    }

    /// Script may have no mutable globals, so a free function's closures are kept by a subsystem.
    pub fn world_class(&mut self, lambda: usize) -> String {
        self.world.get_or_insert(lambda);
        format!("UAslWorld_{}", self.names.file_suffix())
    }

    /// `member` is the event that it is added to, where that is known.
    pub(super) fn add(
        &mut self,
        closure: &Closure<'_>,
        member: Option<&str>,
        place: &Place<'_>,
        origin: usize,
        plan: &mut Plan,
    ) {
        Block::append(&mut plan.appendix, origin, self.file.conditions.at(origin), place.namespace, |out| {
            closure.write(out)
        });
        let name = qualify(place.namespace, &closure.class());
        if place.class.is_none() && closure.has_list() {
            self.world_members.extend(closure.list_members(&name).into_iter().map(|member| (member, origin)));
        }
        if closure.has_handle {
            self.handle_classes.push(HandleClass { name, origin, member: member.map(str::to_owned) });
        }
        self.befriend(place, std::iter::once(closure.class()));
    }

    /// Lets generated code reach the hidden members of a class.
    pub fn befriend(&mut self, place: &Place<'_>, friends: impl Iterator<Item = String>) {
        let Some(class) = place.class else { return };
        let access = self.access_name(place);
        self.classes.entry(class.brace + 1).or_insert(Members { access, friends: Vec::new() }).friends.extend(friends);
    }

    pub fn without_const(
        &mut self,
        value: Vec<Piece>,
        ty: &WrittenType,
        place: &Place<'_>,
        origin: usize,
        plan: &mut Plan,
    ) -> Vec<Piece> {
        [vec![format!("{}(", self.const_remover(ty, place, origin, plan)).into()], value, vec![")".into()]].concat()
    }

    /// The name of a function that drops a handle's `const`. The fork lets an array do that.
    pub fn const_remover(&mut self, ty: &WrittenType, place: &Place<'_>, origin: usize, plan: &mut Plan) -> String {
        self.const_remover_in(place.namespace, self.file.conditions.at(origin), ty, origin, plan)
    }

    /// The name of a function that gives a copy of a value.
    pub fn copier(&mut self, ty: &WrittenType, place: &Place<'_>, origin: usize, plan: &mut Plan) -> String {
        let branches = self.file.conditions.at(origin);
        let name = self.helper_name("Copy", place.namespace, branches, ty);
        if self.helpers.insert(name.clone()) {
            Block::append(&mut plan.appendix, origin, branches, place.namespace, |out| {
                out.open(format!("{ty} {name}({ty} AslValue) __generated"));
                out.line("return AslValue;");
                out.close();
            });
        }
        name
    }

    fn helper_name(&self, purpose: &str, namespace: &str, branches: &[Arc<Branch>], ty: &WrittenType) -> String {
        let conditions: Vec<&str> = branches.iter().flat_map(|branch| branch.directives()).collect();
        format!("Asl{purpose}_{}", self.names.hash(&[namespace, &ty.to_string(), &conditions.concat()]))
    }

    fn const_remover_in(
        &mut self,
        namespace: &str,
        branches: &[Arc<Branch>],
        ty: &WrittenType,
        origin: usize,
        plan: &mut Plan,
    ) -> String {
        let name = self.helper_name("Mutable", namespace, branches, ty);
        if self.helpers.insert(name.clone()) {
            Block::append(&mut plan.appendix, origin, branches, namespace, |out| {
                out.open(format!("{ty} {name}(const {ty} AslObject) __generated"));
                out.line(format!("TArray<{ty}> AslObjects;"));
                out.line("AslObjects.Add(AslObject);");
                out.line("return AslObjects[0];");
                out.close();
            });
        }
        name
    }

    pub fn finish(&mut self, removals: &[Removal], plan: &mut Plan) {
        for (&offset, Members { access, friends }) in &self.classes {
            let policy = format!("access {access} = private, {};", friends.join(", "));
            plan.edits.push(Edit::after(offset, [Piece::Break(offset), policy.into()]));
        }
        if let Some(origin) = self.world {
            let class = self.world_class(origin);
            Block::append(&mut plan.appendix, origin, &[], "", |out| {
                out.line(CLASS_MACRO);
                out.open_class(format!("class {class} : UScriptWorldSubsystem"));
                out.line("default bCreateForLevelEditorWorlds = true;");
                for (member, lambda) in &self.world_members {
                    out.under(self.file.conditions.at(*lambda), |out| out.line(member));
                }
                out.close();
            });
        }
        if let Some(first) = removals.first() {
            self.rewrite_removals(removals, first.method.start, plan);
        }
    }

    /// `Event.RemoveLambda(Handle)` becomes `Event.UnbindObject(Release(Handle, Object, Name))`. The last two say which
    /// event that is, so that a closure which was added to another is left alone.
    fn rewrite_removals(&mut self, removals: &[Removal], origin: usize, plan: &mut Plan) {
        let name = format!("{RELEASE}_{}", self.names.file_suffix());
        let without_const = self.const_remover_in("", &[], &WrittenType::named("UObject"), origin, plan);
        for Removal { method, end, member, object } in removals {
            let object = match *object {
                EventObject::This => "this".into(),
                EventObject::Before(start, end) => {
                    Piece::Joined(vec![Piece::Source(Span::new(method.start - start, method.start - end))])
                }
                EventObject::Unknown => "nullptr".into(),
            };
            let event = member.as_ref().map_or("NAME_None".to_owned(), |member| format!("n\"{member}\""));
            plan.edits.push(Edit::text(*method, format!("UnbindObject({name}")));
            plan.edits
                .push(Edit::replace(Span::new(end - 1, *end), [", ".into(), object, format!(", {event}))").into()]));
        }
        Block::append(&mut plan.appendix, origin, &[], "", |out| {
            out.open(format!(
                "UObject {name}(const UObject AslHandle, const UObject AslHolder, FName AslEvent) __generated"
            ));
            out.line(format!("UObject AslObject = {without_const}(AslHandle);"));
            for HandleClass { name, origin, member } in &self.handle_classes {
                let closure = format!("Cast<{name}>(AslObject)");
                let mut test = format!("{closure} != nullptr");
                if let Some(member) = member {
                    test += &format!(" && (AslEvent == NAME_None || AslEvent == n\"{member}\")");
                    test += &format!(" && (AslHolder == nullptr || AslHolder == {closure}.{SOURCE}.Get())");
                }
                out.under(self.file.conditions.at(*origin), |out| out.when(test, format!("{closure}.{RELEASE}();")));
            }
            out.line("return AslObject;");
            out.close();
        });
    }
}
