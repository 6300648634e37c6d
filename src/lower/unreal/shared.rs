//! What a file or a class needs one of, however many closures it has.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::closure::{CLASS_MACRO, Closure, Keeper, RELEASE, WORLD_KEEP};
use crate::analysis::unreal::Removal;
use crate::analysis::{File, Place};
use crate::lower::appendix::Block;
use crate::lower::names::Names;
use crate::lower::plan::{Edit, Piece, Plan};
use crate::symbols::{WrittenType, qualify};
use crate::syntax::Branch;

pub(crate) struct Shared<'a> {
    file: File<'a>,
    pub names: Names<'a>,
    /// By the offset after each class's `{`.
    classes: BTreeMap<usize, Members>,
    /// The offset of the first lambda that lives with the world.
    world: Option<usize>,
    /// The classes that a handle may be of, each with the offset of its lambda.
    handle_classes: Vec<(String, usize)>,
    /// The functions that have been generated for a type.
    helpers: FxHashSet<String>,
}

/// The hidden members of a class.
struct Members {
    access: String,
    /// The generated code that may reach them.
    friends: Vec<String>,
    keep_array: Option<String>,
}

impl<'a> Shared<'a> {
    pub fn new(file: File<'a>, names: Names<'a>) -> Self {
        Self {
            file,
            names,
            classes: BTreeMap::new(),
            world: None,
            handle_classes: Vec::new(),
            helpers: FxHashSet::default(),
        }
    }

    /// Each class has its own, since a subclass may not repeat a member's name.
    pub fn keep_array(&self, place: &Place<'_>) -> String {
        format!("AslKeep_{}", self.names.hash(&[place.scope()]))
    }

    pub fn access_name(&self, place: &Place<'_>) -> String {
        format!("Asl_{}", self.names.hash(&[place.scope()]))
    }

    /// Script may have no mutable globals, so a free function's closures are kept by a subsystem.
    pub fn world_class(&mut self, lambda: usize) -> String {
        self.world.get_or_insert(lambda);
        format!("UAslWorld_{}", self.names.file_suffix())
    }

    pub(super) fn add(&mut self, closure: &Closure<'_>, place: &Place<'_>, origin: usize, plan: &mut Plan) {
        Block::append(&mut plan.appendix, origin, self.file.conditions.at(origin), place.namespace, |out| {
            closure.write(out)
        });
        if closure.has_handle {
            self.handle_classes.push((qualify(place.namespace, &closure.class()), origin));
        }
        let Some(class) = place.class else { return };
        let access = self.access_name(place);
        let members =
            self.classes.entry(class.brace + 1).or_insert(Members { access, friends: Vec::new(), keep_array: None });
        members.friends.push(closure.class());
        if let Keeper::Owner(array) = &closure.keeper {
            members.friends.push(closure.factory());
            members.keep_array = Some(array.clone());
        }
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
        for (&offset, Members { access, friends, keep_array }) in &self.classes {
            let mut pieces =
                vec![Piece::Break(offset), format!("access {access} = private, {};", friends.join(", ")).into()];
            pieces.extend(keep_array.iter().map(|array| format!(" access:{access} TArray<UObject> {array};").into()));
            plan.edits.push(Edit::after(offset, pieces));
        }
        if let Some(origin) = self.world {
            let class = self.world_class(origin);
            Block::append(&mut plan.appendix, origin, &[], "", |out| {
                out.line(CLASS_MACRO);
                out.open_class(format!("class {class} : UScriptWorldSubsystem"));
                out.line("default bCreateForLevelEditorWorlds = true;");
                out.line(format!("TArray<UObject> {WORLD_KEEP};"));
                out.close();
            });
        }
        if let Some(first) = removals.first() {
            self.rewrite_removals(removals, first.method.start, plan);
        }
    }

    /// `Event.RemoveLambda(Handle)` becomes `Event.UnbindObject(Release(Handle))`, which evaluates each once.
    fn rewrite_removals(&mut self, removals: &[Removal], origin: usize, plan: &mut Plan) {
        let name = format!("{RELEASE}_{}", self.names.file_suffix());
        let without_const = self.const_remover_in("", &[], &WrittenType::named("UObject"), origin, plan);
        for &Removal { method, end } in removals {
            plan.edits.extend([Edit::text(method, format!("UnbindObject({name}")), Edit::after(end, [")".into()])]);
        }
        Block::append(&mut plan.appendix, origin, &[], "", |out| {
            out.open(format!("UObject {name}(const UObject AslHandle) __generated"));
            out.line(format!("UObject AslObject = {without_const}(AslHandle);"));
            for (class, lambda) in &self.handle_classes {
                out.under(self.file.conditions.at(*lambda), |out| {
                    out.when(
                        format!("Cast<{class}>(AslObject) != nullptr"),
                        format!("Cast<{class}>(AslObject).{RELEASE}();"),
                    );
                });
            }
            out.line("return AslObject;");
            out.close();
        });
    }
}
