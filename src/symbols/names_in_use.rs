//! Which names a whole game uses, to prove that a new name changes the meaning of nothing.
//!
//! Unreal ignores case and namespaces, so this does too. Every answer may say "in use" too often, and never too seldom.

use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_64;

use super::declarations::{Declarations, Origin};
use crate::syntax::{Container, DeclarationId, Shape, scan};

/// The hash of a name in lower case.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Name(u64);

impl Name {
    pub fn of(name: &str) -> Self {
        Self(xxh3_64(&name.as_bytes().to_ascii_lowercase()))
    }
}

/// The names of one script, or of one file of an engine's declarations.
#[derive(Default)]
pub(crate) struct FileNames {
    /// Sorted: all that a script's code names.
    mentioned: Vec<Name>,
    /// What is declared outside classes, each with its innermost namespace.
    globals: Vec<(Name, Option<Name>)>,
    classes: Vec<ClassNames>,
    is_engine: bool,
    /// Whether another run may give this script's lambdas names, which this run cannot know.
    pub may_gain_names: bool,
}

struct ClassNames {
    name: Name,
    bases: Vec<Name>,
    members: Vec<Name>,
}

impl FileNames {
    pub fn of_script(text: &str) -> Self {
        let mut mentioned: Vec<_> = scan::names(text).into_iter().map(|name| Name::of(&text[name])).collect();
        mentioned.sort_unstable();
        mentioned.dedup();
        mentioned.shrink_to_fit();
        Self { mentioned, is_engine: false, ..Self::of_engine(&Declarations::of_text(text, Origin::Script)) }
    }

    pub fn of_engine(declarations: &Declarations) -> Self {
        let mut this = Self { is_engine: true, ..Self::default() };
        let mut places = FxHashMap::<DeclarationId, usize>::default();
        for (id, head) in declarations.heads.iter_enumerated() {
            let names = declarations.names_of(head).flat_map(with_property).map(Name::of);
            if let Some(&class) = head.parent.and_then(|parent| places.get(&parent)) {
                this.classes[class].members.extend(names);
                continue;
            }
            let namespace = head.scope.rsplit("::").next().filter(|name| !name.is_empty()).map(Name::of);
            this.globals.extend(names.map(|name| (name, namespace)));
            if matches!(head.shape, Shape::Container(container) if container != Container::Namespace)
                && let Some(name) = declarations.names_of(head).next()
            {
                let text = declarations.text_of(head);
                let words = scan::names(text).into_iter().map(|word| &text[word]);
                let bases = words.skip_while(|&word| word != name).skip(1).map(Name::of).collect();
                places.insert(id, this.classes.len());
                this.classes.push(ClassNames { name: Name::of(name), bases, members: Vec::new() });
            }
        }
        this
    }
}

/// A function `GetSize` may also declare the property `Size`.
fn with_property(name: &str) -> impl Iterator<Item = &str> {
    let property = ["Get", "Set", "get_", "set_"].into_iter().find_map(|prefix| name.strip_prefix(prefix));
    [name].into_iter().chain(property)
}

#[derive(Default)]
pub(crate) struct NamesInUse {
    anywhere: FxHashSet<Name>,
    /// For each name that is declared outside classes, the namespaces that have it.
    globals: FxHashMap<Name, FxHashSet<Option<Name>>>,
    /// Classes of one name count as one.
    classes: FxHashMap<Name, Class>,
    engine_members: FxHashSet<Name>,
    /// What each script mentions.
    scripts: Vec<Vec<Name>>,
    /// Whether any script may gain names.
    may_gain_names: bool,
    has_unseen_scripts: bool,
}

#[derive(Default)]
struct Class {
    bases: Vec<Name>,
    subclasses: Vec<Name>,
    members: FxHashSet<Name>,
    scripts: Vec<usize>,
    is_declared: bool,
    may_gain_names: bool,
}

/// A class, its subclasses, and the bases of all those. A member of one may override or hide a name in another.
pub(crate) struct Relatives {
    classes: Vec<Name>,
    has_undeclared_base: bool,
    /// Whether all their members are in sight, including those that they may be given.
    pub are_settled: bool,
}

impl NamesInUse {
    pub fn add(&mut self, file: FileNames) {
        self.may_gain_names |= file.may_gain_names;
        self.anywhere.extend(&file.mentioned);
        for (name, namespace) in file.globals {
            self.anywhere.insert(name);
            self.globals.entry(name).or_default().insert(namespace);
        }
        for ClassNames { name, bases, members } in file.classes {
            for &base in &bases {
                self.classes.entry(base).or_default().subclasses.push(name);
            }
            let class = self.classes.entry(name).or_default();
            if file.is_engine {
                self.engine_members.extend(&members);
            } else {
                class.scripts.push(self.scripts.len());
            }
            self.anywhere.extend(&members);
            class.bases.extend(bases);
            class.members.extend(members);
            class.is_declared = true;
            class.may_gain_names |= file.may_gain_names;
        }
        self.scripts.push(file.mentioned);
    }

    /// Takes note that the engine may load scripts which could not be read.
    pub fn add_unseen_scripts(&mut self) {
        self.has_unseen_scripts = true;
    }

    /// Whether all global names are in sight, including those that scripts may be given.
    pub fn are_globals_settled(&self) -> bool {
        !self.may_gain_names && !self.has_unseen_scripts
    }

    pub fn relatives(&self, class: Name) -> Relatives {
        let mut classes = vec![class];
        self.extend_by(&mut classes, |class| &class.subclasses);
        classes.push(Name::of("UObject"));
        self.extend_by(&mut classes, |class| &class.bases);
        let known = || classes.iter().filter_map(|name| self.classes.get(name));
        Relatives {
            has_undeclared_base: known().any(|class| !class.is_declared),
            are_settled: !self.has_unseen_scripts && !known().any(|class| class.may_gain_names),
            classes,
        }
    }

    /// Adds every class that can be reached by steps of `next`.
    fn extend_by(&self, classes: &mut Vec<Name>, next: fn(&Class) -> &[Name]) {
        let mut seen: FxHashSet<_> = classes.iter().copied().collect();
        let mut done = 0;
        while let Some(name) = classes.get(done) {
            let neighbours = self.classes.get(name).map_or(&[][..], next);
            classes.extend(neighbours.iter().filter(|&&other| seen.insert(other)));
            done += 1;
        }
    }

    pub fn is_used_anywhere(&self, name: Name) -> bool {
        self.anywhere.contains(&name)
    }

    /// Whether a name is declared outside classes, at the top or in a namespace that `is_visible` accepts.
    pub fn is_global(&self, name: Name, is_visible: impl Fn(Name) -> bool) -> bool {
        self.globals.get(&name).into_iter().flatten().any(|namespace| namespace.is_none_or(&is_visible))
    }

    /// A base that nothing declares may derive from any class of the engine.
    pub fn is_member(&self, name: Name, relatives: &Relatives) -> bool {
        self.classes_of(relatives).any(|class| class.members.contains(&name))
            || (relatives.has_undeclared_base && self.engine_members.contains(&name))
    }

    /// Whether the script of any relative has the name in its code.
    pub fn is_mentioned(&self, name: Name, relatives: &Relatives) -> bool {
        let mut scripts = self.classes_of(relatives).flat_map(|class| &class.scripts);
        scripts.any(|&script| self.scripts[script].binary_search(&name).is_ok())
    }

    fn classes_of(&self, relatives: &Relatives) -> impl Iterator<Item = &Class> {
        relatives.classes.iter().filter_map(|name| self.classes.get(name))
    }

    pub fn add_global(&mut self, name: Name) {
        self.anywhere.insert(name);
        self.globals.entry(name).or_default().insert(None);
    }

    pub fn add_member(&mut self, class: Name, name: Name) {
        self.anywhere.insert(name);
        self.classes.entry(class).or_default().members.insert(name);
    }
}
