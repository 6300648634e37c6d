//! The files of a project in the making, and the marks that all templates share.
//!
//! ```text
//! Game.uproject   asl.toml   Script/One_7.as   Script/Old/Two_7.as
//! Plugins/Quests/Quests.uplugin   Plugins/Quests/Script/One_7.as
//! ```
//!
//! | Mark | Becomes |
//! | --- | --- |
//! | `$` | The seed, so that many projects can share one run of the host |
//! | `~` | Nothing, or in some projects a comment or a line break |
//! | `@Job` | The project's delegate or event type |
//! | `@Call`, `@Bind` | That type's methods to call it, and to bind a lambda to it |

use std::collections::BTreeMap;

use crate::random::Random;

pub const OTHER_ROOT: &str = "other root";
pub const EXCLUDED: &str = "excluded script";
pub const ODD_GAPS: &str = "odd gaps";
pub const OWNING: &str = "owning delegate";

/// Each folder that has a `Script` folder, with the file that describes it.
const ROOTS: [(&str, &str); 3] =
    [("", "Game.uproject"), ("Plugins/Quests/", "Quests.uplugin"), ("Plugins/Studio/Loot/", "Loot.uplugin")];
const EXCLUDED_FOLDER: &str = "Old/";
const GAPS: [&str; 7] = ["", "", " ", "\n", " /* A note. */ ", " // A note.\n", "\n// Slot = Offer(\n"];

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Delegate,
    Event,
}

/// Which scripts may hold a declaration.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// Those whose declarations the lambda under test can use: in its root, and not excluded.
    Home,
    /// Any that is rewritten, and so may have lambdas.
    Rewritten,
    /// Any that the engine loads.
    Anywhere,
}

pub struct Script {
    /// The script root, from the project's folder.
    pub root: String,
    pub is_excluded: bool,
    pub text: String,
}

pub struct Draft {
    pub random: Random,
    pub kind: Kind,
    /// Whether `@Job` is an owning delegate.
    pub is_owning: bool,
    /// Whether a lambda or an owning delegate is in another root than the lambda under test.
    pub has_rewritten_abroad: bool,
    /// What has been chosen, to tell kinds of mismatch apart.
    pub features: Vec<&'static str>,
    /// By path from the project's folder.
    pub scripts: BTreeMap<String, Script>,
    /// The text of `as.predefined`.
    predefined: String,
    seed: u64,
    home: usize,
    is_spread: bool,
    has_odd_gaps: bool,
    is_type_in_namespace: bool,
    last_number: usize,
}

impl Draft {
    pub fn new(seed: u64) -> Self {
        let mut random = Random(seed);
        let kind = if random.one_in(3) { Kind::Event } else { Kind::Delegate };
        let mut draft = Self {
            kind,
            is_owning: kind == Kind::Delegate && random.one_in(3),
            has_rewritten_abroad: false,
            predefined: String::new(),
            features: Vec::new(),
            scripts: BTreeMap::new(),
            seed,
            home: random.below(ROOTS.len()),
            is_spread: !random.one_in(3),
            has_odd_gaps: random.one_in(3),
            is_type_in_namespace: random.one_in(6),
            last_number: 0,
            random,
        };
        draft.note(if draft.kind == Kind::Event { "event" } else { "delegate" });
        if draft.is_owning {
            draft.note(OWNING);
        }
        if draft.has_odd_gaps {
            draft.note(ODD_GAPS);
        }
        draft
    }

    pub fn note(&mut self, feature: &'static str) {
        if !self.features.contains(&feature) {
            self.features.push(feature);
        }
    }

    pub fn choose<T: Copy>(&mut self, items: &[T]) -> T {
        self.random.pick(items).unwrap()
    }

    /// One of the rows of a table that `fits` accepts.
    pub fn choose_row<T>(&mut self, table: &'static [T], fits: impl Fn(&T) -> bool) -> &'static T {
        let rows: Vec<_> = table.iter().filter(|row| fits(row)).collect();
        self.choose(&rows)
    }

    /// An ending for names that no other call gives.
    pub fn fresh_suffix(&mut self) -> String {
        self.last_number += 1;
        format!("{}$", self.last_number)
    }

    /// Declares `@Job`.
    pub fn declare_type(&mut self, place: Place) {
        let declaration = match self.kind {
            Kind::Event => "event void FJob$();",
            Kind::Delegate if self.is_owning => "delegate void FJob$() ~owning~;",
            Kind::Delegate => "delegate void FJob$();",
        };
        let place = if self.is_owning && place == Place::Anywhere { Place::Rewritten } else { place };
        if self.is_type_in_namespace {
            self.declare(place, &format!("namespace Jobs$ {{ {declaration} }}"));
        } else {
            self.declare(place, declaration);
        }
    }

    /// Adds declarations to a random script of that place.
    pub fn declare(&mut self, place: Place, template: &str) {
        let may_move = self.is_spread && place != Place::Home;
        let root = if may_move { self.random.below(ROOTS.len()) } else { self.home };
        let is_excluded = may_move && place == Place::Anywhere && self.random.one_in(4);
        if root != self.home {
            self.note(OTHER_ROOT);
            self.has_rewritten_abroad |= place == Place::Rewritten;
        }
        if is_excluded {
            self.note(EXCLUDED);
        }

        // The name of a script is part of the names that are generated for it, so it is unique too.
        let name = format!("{}{root}_{}.as", self.choose(&["One", "Two"]), self.seed);
        let root = format!("{}Script", ROOTS[root].0);
        let path = format!("{root}/{}{name}", if is_excluded { EXCLUDED_FOLDER } else { "" });
        let text = self.expand(template);
        let script = self.scripts.entry(path).or_insert(Script { root, is_excluded, text: String::new() });
        script.text += text.trim();
        script.text += "\n\n";
    }

    /// Whether a class is declared in another root than the lambda's.
    pub fn is_class_abroad(&self, name: &str) -> bool {
        let (head, home) = (format!("class {name}_{}", self.seed), format!("{}Script", ROOTS[self.home].0));
        self.scripts.values().any(|script| script.root != home && script.text.contains(&head))
    }

    /// Adds declarations to `as.predefined`.
    pub fn predefine(&mut self, template: &str) {
        let text = self.expand(template);
        self.predefined += &text;
    }

    /// The files that are not scripts, by path from the project's folder.
    pub fn settings(&self) -> Vec<(String, String)> {
        let mut files = Vec::new();
        for (folder, descriptor) in ROOTS {
            let root = format!("{folder}Script");
            if folder.is_empty() || self.scripts.values().any(|script| script.root == root) {
                files.push((format!("{folder}{descriptor}"), "{}\n".to_owned()));
            }
        }
        if self.features.contains(&EXCLUDED) {
            files.push(("asl.toml".to_owned(), format!("exclude = [\"{EXCLUDED_FOLDER}\"]\n")));
        }
        if !self.predefined.is_empty() {
            files.push(("as.predefined".to_owned(), self.predefined.clone()));
        }
        files
    }

    fn expand(&mut self, template: &str) -> String {
        let is_event = self.kind == Kind::Event;
        let text = template
            .replace("@Job", if self.is_type_in_namespace { "Jobs$::FJob$" } else { "FJob$" })
            .replace("@Call", if is_event { "Broadcast" } else { "ExecuteIfBound" })
            .replace("@Bind", if is_event { "AddLambda" } else { "BindLambda" })
            .replace('$', &format!("_{}", self.seed));
        assert!(!text.contains('@'), "a mark is left in {text}");

        let mut parts = text.split('~');
        let mut expanded = parts.next().unwrap().to_owned();
        for part in parts {
            if self.has_odd_gaps {
                expanded += self.choose(&GAPS);
            }
            expanded += part;
        }
        expanded
    }
}
