//! Gives the expansions of a whole project readable names.
//!
//! Methods are virtual, and Unreal ignores case and namespaces. So a name is given only where [`NamesInUse`] shows that it
//! overrides, hides and repeats nothing. Each name that is given is added there, for the scripts that come later.
//!
//! | A generated | Takes the first of these that is free |
//! | --- | --- |
//! | Member | `HandleRung`, `Door_HandleRung`, `Door_HandleRung2` |
//! | Class or free function | `Arm_OnRung`, `Door_Arm_OnRung`, `Door_Arm_OnRung2` |
//! | Local, or member of a generated class | `Owner`, `ClosureOwner`, `ClosureOwner2` |

use rustc_hash::{FxHashMap, FxHashSet};

use super::Rewrite;
use crate::analysis;
use crate::lower::READABLE_APPENDIX;
use crate::lower::readable_names::{Declared, Proposal, Proposer, hash_in, without_prefix};
use crate::options::Options;
use crate::symbols::names_in_use::{FileNames, Name, NamesInUse, Relatives};
use crate::symbols::{Declarations, Origin};
use crate::syntax::{Container, DeclarationId, Script, scan};
use crate::text::{Source, Span};

/// One script on its way out: its expansion, and the generated names in that.
pub(crate) struct Ejection {
    expansion: Rewrite<'static>,
    hashed: Vec<HashedName>,
    internal: Vec<InternalName>,
    /// Every name in the expansion's code, and those of the support code at its end.
    mentioned: FxHashSet<Name>,
    mentioned_in_support: FxHashSet<Name>,
    renamed: FxHashMap<String, String>,
}

struct HashedName {
    name: String,
    declared: Declared,
    /// The class of a member or of a local's function.
    class: Option<Name>,
    /// The declaration that first has the name. For a local, that is its function.
    first_use: Option<DeclarationId>,
    proposal: Option<Proposal>,
}

/// A generated name with no hash, such as `AslOwner`.
#[derive(Default)]
struct InternalName {
    name: String,
    is_in_support: bool,
    /// Whether it is a variable among the user's code, and in which classes.
    is_among_user_code: bool,
    classes: FxHashSet<Name>,
}

impl Ejection {
    /// `expansion` is what [`expand`](super::expand) gave for the script at `path`.
    pub fn new(path: &str, expansion: Rewrite<'_>) -> Option<Self> {
        let Rewrite { output, map, subjects, is_rewritten, .. } = expansion;
        let output = Some(output?.into_owned().into());
        let expansion = Rewrite { output, map, subjects, is_rewritten, ..Rewrite::default() };
        let mut this = Self {
            expansion,
            hashed: Vec::new(),
            internal: Vec::new(),
            mentioned: FxHashSet::default(),
            mentioned_in_support: FxHashSet::default(),
            renamed: FxHashMap::default(),
        };
        if is_rewritten {
            this.find_names(path);
        }
        Some(this)
    }

    fn find_names(&mut self, path: &str) {
        let Rewrite { output, map, subjects, .. } = &self.expansion;
        let source = Source::decode(output.as_deref().unwrap_or_default());
        let script = Script::new(source.text());
        let (text, outline) = (&*script.text, &script.outline);
        let support_start = text.rfind(READABLE_APPENDIX).filter(|&at| map.is_generated(at)).unwrap_or(text.len());
        let class_of = |id: DeclarationId| {
            let class = &outline.declarations[outline.declarations[id].parent?];
            let name = outline.names_of(class).first().filter(|_| class.container() != Some(Container::Namespace))?;
            Some(Name::of(&text[*name]))
        };

        let mut hashed = Vec::<&str>::new();
        let mut first_uses = FxHashMap::default();
        let mut internal = FxHashMap::<&str, usize>::default();
        for word in scan::names(text) {
            let name = &text[word];
            self.mentioned.insert(Name::of(name));
            if word.start >= support_start {
                self.mentioned_in_support.insert(Name::of(name));
            }
            if !map.is_generated(word.start) {
                continue;
            }
            if hash_in(name, subjects).is_some() {
                first_uses.entry(name).or_insert_with(|| {
                    hashed.push(name);
                    outline.at(word.start)
                });
            } else if ["Asl", "bAsl", "asl_"].iter().any(|prefix| name.starts_with(prefix)) {
                let index = *internal.entry(name).or_insert_with(|| {
                    self.internal.push(InternalName { name: name.to_owned(), ..InternalName::default() });
                    self.internal.len() - 1
                });
                let found = &mut self.internal[index];
                if word.start >= support_start {
                    found.is_in_support = true;
                } else if !text[..word.start].ends_with(['.', '"']) {
                    found.is_among_user_code = true;
                    found.classes.extend(outline.at(word.start).and_then(class_of));
                }
            }
        }

        // A name that may be declared both inside and outside a class counts as global, which is the stricter.
        let mut declarations = FxHashMap::default();
        for (id, declaration) in outline.declarations.iter_enumerated() {
            for &name in outline.names_of(declaration) {
                match (class_of(id), declaration.container()) {
                    (None, Some(_)) => _ = declarations.insert(&text[name], (Declared::Class, None)),
                    (None, None) => _ = declarations.insert(&text[name], (Declared::Global, None)),
                    (class, _) => _ = declarations.entry(&text[name]).or_insert((Declared::Member, class)),
                }
            }
        }
        let proposer = Proposer::new(path, subjects, &hashed);
        for name in hashed {
            let first_use = first_uses[name];
            let (declared, class) = match declarations.get(name) {
                _ if proposer.is_access_rule(name) => (Declared::Member, first_use.and_then(class_of)),
                Some(&known) => known,
                None => (Declared::Local, first_use.and_then(class_of)),
            };
            let proposal = proposer.propose(name, declared);
            self.hashed.push(HashedName { name: name.to_owned(), declared, class, first_use, proposal });
        }
    }

    /// How many of its names still end in a hash.
    pub fn hashed_count(&self) -> usize {
        let names = self.hashed.iter().map(|it| self.renamed.get(&it.name).unwrap_or(&it.name));
        names.filter(|name| hash_in(name, &self.expansion.subjects).is_some()).count()
    }

    /// The script with the names that it has been given, in its own encoding.
    pub fn into_output(self) -> Vec<u8> {
        let output = self.expansion.output.unwrap_or_default().into_owned();
        if self.renamed.is_empty() {
            return output;
        }
        let source = Source::decode(&output);
        let (bytes, text) = (source.bytes(), source.text());
        let (mut renamed, mut done) = (Vec::with_capacity(bytes.len()), 0);
        for word in scan::words_in(&text, Span::new(0, text.len())) {
            if let Some(name) = self.renamed.get(&text[word])
                && self.expansion.map.is_generated(word.start)
            {
                renamed.extend_from_slice(&bytes[done..word.start]);
                renamed.extend_from_slice(name.as_bytes());
                done = word.end;
            }
        }
        renamed.extend_from_slice(&bytes[done..]);
        source.encoding.encode(renamed)
    }
}

/// The names of a script that the engine loads. `is_ejected` tells whether this run rewrites it.
pub(crate) fn names_of_script(file: &[u8], is_ejected: bool) -> FileNames {
    let source = Source::decode(file);
    let mut names = FileNames::of_script(&source.text());
    names.may_gain_names = !is_ejected && scan::may_be_rewritten(source.bytes());
    names
}

/// The names of the engine. `files` are the project's own declarations of it.
pub(crate) fn names_of_engine(options: &Options, files: &[Vec<u8>]) -> NamesInUse {
    let mut in_use = NamesInUse::default();
    in_use.add(FileNames::of_engine(analysis::language_of(options).built_in));
    for (rank, file) in files.iter().enumerate() {
        in_use.add(FileNames::of_engine(&Declarations::of_text(&Source::decode(file).text(), Origin::Declared(rank))));
    }
    in_use
}

/// `in_use` has the names of the engine and of every script that it loads.
pub(crate) fn give_names(scripts: &mut [Ejection], in_use: NamesInUse, options: &Options) {
    let mut namer = Namer { in_use, relatives: FxHashMap::default() };
    for script in scripts.iter_mut() {
        namer.name_declarations(script);
    }
    // Variables come last, so that they can avoid every member that their class inherits.
    for script in scripts {
        namer.name_locals(script);
        namer.name_internals(script, options.closure.base.is_some());
    }
}

struct Namer {
    in_use: NamesInUse,
    relatives: FxHashMap<Name, Relatives>,
}

impl Namer {
    fn learn_relatives(&mut self, class: Name) {
        self.relatives.entry(class).or_insert_with(|| self.in_use.relatives(class));
    }

    /// A script that spells out a generated name relies on it.
    fn is_pinned(&self, name: &str) -> bool {
        self.in_use.is_used_anywhere(Name::of(name))
    }

    fn name_declarations(&mut self, script: &mut Ejection) {
        let mut given = Vec::new();
        for HashedName { name, declared, class, proposal, .. } in &script.hashed {
            let Some(proposal) = proposal.as_ref().filter(|_| !self.is_pinned(name)) else { continue };
            let new = match (declared, class) {
                (Declared::Local, _) | (Declared::Member, None) => continue,
                (Declared::Member, &Some(class)) => self.name_member(proposal, class, &script.mentioned),
                (Declared::Class | Declared::Global, _) => self.name_global(name, proposal, &script.mentioned),
            };
            given.push(Name::of(&new));
            script.renamed.insert(name.clone(), new);
        }
        script.mentioned.extend(&given);
        script.mentioned_in_support.extend(&given);
    }

    fn name_member(&mut self, proposal: &Proposal, class: Name, mentioned: &FxHashSet<Name>) -> String {
        self.learn_relatives(class);
        let relatives = &self.relatives[&class];
        // A global function may be a mixin, which any script can call as if it were a method.
        let is_free = |name: Name| {
            !mentioned.contains(&name)
                && !self.in_use.is_global(name, |_| true)
                && !self.in_use.is_member(name, relatives)
                && !self.in_use.is_mentioned(name, relatives)
        };
        let short = relatives.are_settled.then(|| proposal.short.clone());
        let name = first_free(short, &proposal.qualified, |name| is_free(Name::of(name)));
        self.in_use.add_member(class, Name::of(&name));
        name
    }

    fn name_global(&mut self, old: &str, proposal: &Proposal, mentioned: &FxHashSet<Name>) -> String {
        // Unreal drops the first letter of the name of a class or a struct.
        let has_type_letter = old.starts_with(['U', 'F']);
        let is_free = |name: &str| {
            let rest = name.get(1..).filter(|_| has_type_letter);
            let namesakes =
                rest.into_iter().flat_map(|rest| ["", "U", "A", "F"].map(|letter| format!("{letter}{rest}")));
            let mut all = namesakes.chain([name.to_owned()]).map(|name| Name::of(&name));
            all.all(|name| !mentioned.contains(&name) && !self.in_use.is_used_anywhere(name))
        };
        let name = if self.in_use.are_globals_settled() {
            first_free(Some(proposal.short.clone()), &proposal.qualified, is_free)
        } else if proposal.holds_class_name {
            first_free(None, &proposal.qualified, is_free)
        } else {
            // A script of another root may have the same file name and functions. Only the hash tells them apart.
            let hash = old.rsplit('_').next().unwrap_or_default();
            first_free(None, &format!("{}_{hash}", proposal.short), is_free)
        };
        self.in_use.add_global(Name::of(&name));
        name
    }

    /// Whether a new variable would hide nothing that its code can see.
    fn can_be_variable(&self, name: Name, mentioned: &FxHashSet<Name>, script: &Ejection, classes: &[Name]) -> bool {
        !mentioned.contains(&name)
            && !self.in_use.is_global(name, |namespace| script.mentioned.contains(&namespace))
            && !classes.iter().any(|class| self.in_use.is_member(name, &self.relatives[class]))
    }

    fn name_locals(&mut self, script: &mut Ejection) {
        let mut given = FxHashSet::default();
        let mut renamed = Vec::new();
        for HashedName { name, declared, class, first_use, proposal } in &script.hashed {
            let Some(proposal) = proposal.as_ref().filter(|_| *declared == Declared::Local) else { continue };
            class.iter().for_each(|&class| self.learn_relatives(class));
            let new = first_free(None, &proposal.short, |new| {
                !given.contains(&(*first_use, Name::of(new)))
                    && self.can_be_variable(Name::of(new), &script.mentioned, script, class.as_slice())
            });
            given.insert((*first_use, Name::of(&new)));
            renamed.push((name.clone(), new));
        }
        script.renamed.extend(renamed);
        script.mentioned.extend(given.into_iter().map(|(_, name)| name));
    }

    /// The members of a team's own base class for closures may be out of sight, so its subclasses keep their prefixes.
    fn name_internals(&mut self, script: &mut Ejection, has_custom_base: bool) {
        let mut given = FxHashSet::default();
        for InternalName { name, is_in_support, is_among_user_code, classes } in std::mem::take(&mut script.internal) {
            let Some(proposal) = without_prefix(&name) else { continue };
            if self.is_pinned(&name) || (has_custom_base && is_in_support) {
                continue;
            }
            let mut classes = Vec::from_iter(classes);
            // No script declares this class, so its only relative is `UObject`, as for a generated class.
            classes.push(Name::of(""));
            classes.iter().for_each(|&class| self.learn_relatives(class));
            let mentioned = if is_among_user_code { &script.mentioned } else { &script.mentioned_in_support };
            let new = first_free(Some(proposal.short), &proposal.qualified, |new| {
                !given.contains(&Name::of(new)) && self.can_be_variable(Name::of(new), mentioned, script, &classes)
            });
            given.insert(Name::of(&new));
            script.renamed.insert(name, new);
        }
    }
}

/// `short`, else `long`, else `long` with the lowest number that makes it free.
fn first_free(short: Option<String>, long: &str, is_free: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number: usize| format!("{long}{number}"));
    let mut choices = short.into_iter().chain([long.to_owned()]).chain(numbered);
    choices.find(|name| is_free(name)).expect("the numbers never run out")
}
