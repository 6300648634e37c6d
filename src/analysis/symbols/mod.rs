//! What a name means outside a function: the declarations of this file, and of the project.

mod declarations;
mod dependencies;
mod project;
mod types;

use std::cell::RefCell;
use std::sync::Arc;

pub(crate) use declarations::{Declarations, DelegateKind, Item, ItemKind, Parameter, Signature, namespace_of};
pub(crate) use dependencies::Dependencies;
pub use project::{Files, Project};
use rustc_hash::FxHashSet;
pub(crate) use types::{Reference, Suffix, Type};

use crate::syntax::NameKey;

/// The declarations that one file can see. Other files are read only when this one lacks the answer.
pub(crate) struct Symbols<'a> {
    path: &'a str,
    own: &'a Declarations,
    project: &'a Project,
    consulted: RefCell<FxHashSet<NameKey>>,
    /// Kept only within [`Self::dependencies_of`].
    dependencies: RefCell<Option<Dependencies>>,
}

/// A class and its script bases, nearest first.
pub(crate) struct Lineage {
    pub classes: Vec<Arc<Item>>,
    /// The first class that script does not declare.
    pub engine_base: Option<Type>,
}

impl<'a> Symbols<'a> {
    pub fn new(path: &'a str, own: &'a Declarations, project: &'a Project) -> Self {
        Self { path, own, project, consulted: RefCell::default(), dependencies: RefCell::default() }
    }

    pub fn own(&self) -> &'a Declarations {
        self.own
    }

    /// The names that were asked of the project. The answers here change only if one of theirs does.
    pub fn into_consulted(self) -> FxHashSet<NameKey> {
        self.consulted.into_inner()
    }

    /// Runs `work`, and also returns what it looked up.
    pub fn dependencies_of<T>(&self, work: impl FnOnce() -> T) -> (T, Dependencies) {
        self.dependencies.replace(Some(Dependencies::default()));
        (work(), self.dependencies.take().unwrap_or_default())
    }

    fn depend_on(&self, name: &str) {
        if let Some(dependencies) = &mut *self.dependencies.borrow_mut() {
            dependencies.add_name(name);
        }
    }

    /// What the class itself declares under this name. Anything but a class has no members.
    pub fn members<'i>(&self, class: &'i Item, name: &str) -> &'i [Arc<Item>] {
        self.depend_on(name);
        class.class().map_or(&[], |class| Item::with_name(&class.members, name))
    }

    pub fn all_members<'i>(&self, class: &'i Item) -> &'i [Arc<Item>] {
        if let Some(dependencies) = &mut *self.dependencies.borrow_mut() {
            dependencies.add_whole_class(&class.name);
        }
        class.class().map_or(&[], |class| &class.members)
    }

    /// The members of this name in a class and its bases.
    pub fn inherited<'i>(&'i self, lineage: &'i Lineage, name: &'i str) -> impl Iterator<Item = &'i Arc<Item>> {
        lineage.classes.iter().flat_map(move |class| self.members(class, name))
    }

    /// Only this file is searched.
    pub fn has_subclass(&self, class: &Item) -> bool {
        self.depend_on(&class.name);
        self.own.has_subclass_of(&class.name)
    }

    fn in_namespace(&self, namespace: &str, name: &str, wanted: fn(&Item) -> bool) -> Vec<Arc<Item>> {
        self.depend_on(name);
        let mut found: Vec<_> = self.own.named(namespace, name).filter(|item| wanted(item)).cloned().collect();
        // Only functions have overloads, which other files may add to.
        if found.is_empty() || found.iter().any(|item| item.function().is_some()) {
            let keys = NameKey::of_item(namespace, name);
            self.consulted.borrow_mut().extend(keys);
            for declarations in self.project.candidates(keys, self.path) {
                found.extend(declarations.named(namespace, name).filter(|item| wanted(item)).cloned());
            }
        }
        found
    }

    /// Looks for `written`, which may be qualified, in `namespace` and then in each namespace around it.
    fn find(&self, namespace: &str, written: &str, wanted: fn(&Item) -> bool) -> Vec<Arc<Item>> {
        let (mut outer, written) = written.strip_prefix("::").map_or((namespace, written), |rest| ("", rest));
        let (qualifier, name) = written.rsplit_once("::").unwrap_or(("", written));
        loop {
            let found = self.in_namespace(&qualify(outer, qualifier), name, wanted);
            if !found.is_empty() || outer.is_empty() {
                return found;
            }
            outer = outer.rsplit_once("::").map_or("", |(outer, _)| outer);
        }
    }

    /// Functions and variables.
    pub fn values(&self, namespace: &str, written: &str) -> Vec<Arc<Item>> {
        self.find(namespace, written, |item| !item.is_type())
    }

    /// Nothing, too, if the name has declarations that differ.
    pub fn type_named(&self, namespace: &str, written: &str) -> Option<Arc<Item>> {
        if Type::is_primitive_name(written) {
            return None;
        }
        let mut found = self.find(namespace, written, Item::is_type);
        found.dedup();
        found.pop().filter(|_| found.is_empty())
    }

    /// The declaration of a type that has been through [`Self::resolve`].
    pub fn declaration(&self, resolved: &Type) -> Option<Arc<Item>> {
        self.type_named("", &resolved.name).filter(|_| !resolved.suffixes.contains(&Suffix::Array))
    }

    /// Spells a type that was written in `scope`, a namespace or a class, as it is spelt outside any.
    pub fn resolve(&self, written: &Type, scope: &str) -> Type {
        self.rename(written, &|name| match scope {
            "" => name.trim_start_matches("::").to_owned(),
            _ => self
                .type_named(scope, name)
                .map_or_else(|| name.trim_start_matches("::").to_owned(), |item| item.path()),
        })
    }

    /// Spells a resolved type so that it means the same inside `namespace`.
    pub fn spell(&self, resolved: &Type, namespace: &str) -> Type {
        if namespace.is_empty() {
            return resolved.clone();
        }
        self.rename(resolved, &|name| {
            let meaning = |written: &str| self.type_named(namespace, written).map(|item| item.path());
            let short = name.rsplit("::").next().unwrap_or(name);
            match meaning(name) {
                _ if meaning(short).is_some_and(|path| path == name) => short.to_owned(),
                Some(other) if other != name => format!("::{name}"),
                _ => name.to_owned(),
            }
        })
    }

    fn rename(&self, original: &Type, new_name: &impl Fn(&str) -> String) -> Type {
        let arguments = original.arguments.iter().map(|argument| self.rename(argument, new_name)).collect();
        Type { name: new_name(&original.name), arguments, suffixes: original.suffixes.clone(), ..*original }
    }

    /// An item's parameters and result, resolved.
    pub fn signature(&self, item: &Item) -> Option<Signature> {
        let Signature { result, parameters } = item.signature()?;
        let resolve =
            |parameter: &Parameter| Parameter { ty: self.resolve(&parameter.ty, &item.scope), ..parameter.clone() };
        Some(Signature {
            result: self.resolve(result, &item.scope),
            parameters: parameters.iter().map(resolve).collect(),
        })
    }

    pub fn lineage(&self, resolved: &Type) -> Lineage {
        const MOST_CLASSES: usize = 64;
        let mut lineage = Lineage { classes: Vec::new(), engine_base: None };
        let mut pending = vec![resolved.clone()];
        while let Some(ty) = pending.pop().filter(|_| lineage.classes.len() < MOST_CLASSES) {
            match self.declaration(&ty) {
                None => _ = lineage.engine_base.get_or_insert(ty),
                Some(item) if lineage.classes.iter().any(|seen| Arc::ptr_eq(seen, &item)) => {}
                Some(item) => {
                    let bases = item.class().into_iter().flat_map(|class| class.bases.iter().rev());
                    pending.extend(bases.map(|base| self.resolve(base, &item.scope)));
                    lineage.classes.push(item);
                }
            }
        }
        lineage
    }
}

/// Joins two paths with `::`. Either may be empty.
pub(crate) fn qualify(outer: &str, inner: &str) -> String {
    if outer.is_empty() || inner.is_empty() { format!("{outer}{inner}") } else { format!("{outer}::{inner}") }
}
