//! Correcting, in the functions that hold lambdas, what another server would edit to rename a member, a global or a type.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::document::Document;
use super::meanings::{
    copied_members, functions_named_by, is_argument_name, is_name, is_ours, is_qualifier, object_of_pair, receiver_of,
    visible_meanings, word_of,
};
use super::navigation::could_be_hidden;
use crate::analysis::{Context, Types};
use crate::symbols::{DeclaringFile, Member, Project};
use crate::syntax::ast::{Assignment, View};
use crate::syntax::{Kind, Node};
use crate::text::Span;

/// What the other server would edit. The declaration is among that, which tells what is being renamed.
#[derive(Default)]
pub(crate) struct Renaming {
    /// Each old word, and what it becomes.
    pub words: BTreeMap<String, String>,
    /// The path and the offset of each edit in the project.
    pub places: BTreeSet<(String, usize)>,
    /// There are edits in other projects too, whose declarations cannot be seen from this one.
    pub is_shared: bool,
}

impl Renaming {
    /// The words that may have to change. An accessor is used under its name less its verb.
    pub fn sought(&self) -> BTreeSet<&str> {
        self.words.keys().flat_map(|word| [Some(word.as_str()), without_verb(word)]).flatten().collect()
    }

    pub fn new_name(&self, old: &str) -> Option<&str> {
        let by_verb = |verb| without_verb(self.words.get(&format!("{verb}{old}"))?);
        let by_accessor = || by_verb("Get").or_else(|| by_verb("Set"));
        self.words.get(old).map(String::as_str).or_else(by_accessor)
    }
}

pub(super) fn without_verb(accessor: &str) -> Option<&str> {
    accessor.strip_prefix("Get").or(accessor.strip_prefix("Set")).filter(|name| !name.is_empty())
}

/// What a word must be afterwards, whatever the other server says.
pub(crate) struct Correction {
    pub range: Range<usize>,
    /// With none, it stays as it is.
    pub new_name: Option<String>,
}

/// Why a rename would not be safe, and the offset of the word in question.
pub(crate) struct Doubt {
    pub offset: usize,
    pub reason: String,
}

impl Document {
    pub(crate) fn correct(&self, renaming: &Renaming, project: &Project) -> Result<Vec<Correction>, Doubt> {
        let (sought, mut found) = (renaming.sought(), Vec::new());
        self.for_lambda_holders(project, Span::new(0, self.text().len()), |cx, analysis| {
            let judge = Judge { cx: &cx, types: &analysis.function.types(cx.file), renaming, path: &self.path };
            for node in cx.place.function.subtree() {
                if let Some(word) = word_of(node).filter(|&word| sought.contains(&self.code()[word])) {
                    found.extend(judge.correction(node, word).transpose());
                }
            }
        });
        found.into_iter().collect()
    }
}

/// What a name refers to, for a rename.
enum Referent {
    Renamed,
    Other,
    /// The other server can tell as well as we can.
    LeftToOtherServer,
    Unknown(&'static str),
}

struct Judge<'j, 'c, 't> {
    cx: &'j Context<'c, 't>,
    types: &'j Types<'c, 't>,
    renaming: &'j Renaming,
    path: &'j str,
}

impl<'t> Judge<'_, '_, 't> {
    fn correction(&self, node: Node<'t>, word: Span) -> Result<Option<Correction>, Doubt> {
        let old = &self.cx.file.text[word];
        let doubt = |reason| Doubt { offset: word.start, reason };
        let new_name = match self.referent(node, old) {
            Referent::LeftToOtherServer => return Ok(None),
            Referent::Unknown(why) => return Err(doubt(format!("`{old}` may be what is renamed, but {why}"))),
            Referent::Other => None,
            Referent::Renamed => {
                let no_property = || doubt(format!("`{old}` reads a property, whose getter must start with `Get`"));
                let new_name = self.renaming.new_name(old).ok_or_else(no_property)?;
                if node.is(Kind::Identifier) && could_be_hidden(self.cx.scopes, node, new_name) {
                    return Err(doubt(format!("`{new_name}` is already a variable of that function")));
                }
                Some(new_name.to_owned())
            }
        };
        Ok(Some(Correction { range: word.into(), new_name }))
    }

    fn referent(&self, node: Node<'t>, old: &str) -> Referent {
        let cx = self.cx;
        if cx.place.function.has_error() {
            return Referent::Unknown("its function has a syntax error");
        } else if node.is(Kind::NameLiteral) {
            return self.of_function_name(node, old);
        } else if let Some(copied) = copied_members(self.types, node) {
            // `[Health]` names a member, so the copy takes the new name with it.
            return if self.is_renamed(&copied, old) { Referent::Renamed } else { Referent::Other };
        } else if is_argument_name(node) {
            return Referent::Other;
        }
        let is_assigned = |value: Node<'_>| Assignment::around(value).and_then(Assignment::left) == Some(value);
        let has_accessor = self.renaming.words.keys().any(|word| without_verb(word) == Some(old));
        let found = visible_meanings(self.types, node);

        if self.is_renamed(&found, old) {
            Referent::Renamed
        } else if !is_ours(cx, node) {
            Referent::LeftToOtherServer
        } else if found.is_empty() && has_accessor && (is_assigned(node) || node.parent().is_some_and(is_assigned)) {
            Referent::Unknown("a property with no getter cannot be followed there")
        } else if !found.is_empty() {
            Referent::Other
        } else if receiver_of(node).is_some_and(|object| self.types.of(object).is_none()) {
            Referent::Unknown("the type of its object is not known; state that type")
        } else if is_qualifier(node) {
            Referent::Unknown("a namespace cannot be followed there")
        } else if self.renaming.is_shared {
            Referent::Unknown("what another script root declares cannot be followed there")
        } else {
            Referent::Other
        }
    }

    /// The `n"Name"` of a pair.
    fn of_function_name(&self, literal: Node<'t>, name: &str) -> Referent {
        let call = object_of_pair(literal).and_then(|object| object.parent()?.parent());
        let is_ours = |token: Node<'t>| is_name(token) && is_ours(self.cx, token);
        if !call.is_some_and(|call| call.tokens().any(is_ours)) {
            return Referent::LeftToOtherServer;
        }
        let Some(found) = functions_named_by(self.types, literal, name) else {
            return Referent::Unknown("the type of the object before it is not known; state that type");
        };
        if self.is_renamed(&found, name) { Referent::Renamed } else { Referent::LeftToOtherServer }
    }

    /// Whether the declaration of what a word means is edited.
    fn is_renamed(&self, found: &[Member<'t>], word: &str) -> bool {
        found.iter().filter(|member| member.symbol.is_from_script()).any(|member| {
            let place = match self.cx.file.symbols.locate(member.symbol, word, self.cx.file.text) {
                Some((None, name)) => (self.path.to_owned(), name.start),
                Some((Some(DeclaringFile::Script(path)), name)) => (path, name.start),
                _ => return false,
            };
            self.renaming.places.contains(&place)
        })
    }
}
