//! Renaming a member, a function, a global or a type.
//!
//! Each word that is spelt like the old name must be shown to mean it, or to mean something else. The new name must not
//! meet another meaning anywhere. Otherwise nothing is renamed.

use std::collections::BTreeSet;

use super::corrections::Doubt;
use super::document::Document;
use super::meanings::{is_argument_name, named_in_place_of, receiver_of, with_qualifier};
use super::navigation::{is_name, variable_at};
use super::references::{Entity, MentionRole, name_starting_at, symbols_for};
use crate::analysis::Types;
use crate::diagnostic::TextEdit;
use crate::options::Options;
use crate::symbols::{ItemKind, Project, Role, Symbol, WrittenType};
use crate::syntax::ast::{Scoped, View};
use crate::syntax::{DeclarationId, Kind, Mention, Node, scan_mentions};
use crate::text::Span;

pub(crate) struct Rename {
    entity: Entity,
    old_words: Vec<String>,
    /// In step with `old_words`.
    new_words: Vec<String>,
    facts: Facts,
}

/// What the declarations say of how a name can be used.
#[derive(Clone, Copy, Default)]
struct Facts {
    /// The engine finds a `UFUNCTION` by a string, in any case.
    is_ufunction: bool,
    is_uproperty: bool,
    /// It is called like a method.
    is_mixin: bool,
}

impl Document {
    /// The whole word at `offset`, if it names something that scripts declare.
    pub(crate) fn renamable_word(&self, offset: usize, project: &Project) -> Option<Span> {
        self.declared_by_script(offset, project).map(|(word, ..)| word)
    }

    fn declared_by_script(&self, offset: usize, project: &Project) -> Option<(Span, Entity, Facts)> {
        let mut found = None;
        self.for_nodes(project, &[self.start_of_word(offset)], |types, id, node, start| {
            let Some((name, word)) = name_starting_at(node, start) else { return };
            let (_, symbols) = symbols_for(types, id, name, word);
            let Some(&first) = symbols.first().filter(|symbol| symbol.is_from_script()) else { return };
            let has = |word| symbols.iter().any(|symbol| symbol.has_word(word));
            let facts =
                Facts { is_ufunction: has("UFUNCTION"), is_uproperty: has("UPROPERTY"), is_mixin: has("mixin") };
            found = Some((word, Entity::of(&types.cx, first, &self.code()[word]), facts));
        });
        found
    }
}

impl Rename {
    /// There is none unless scripts declare the name at `offset`. An error says what is wrong with the new name.
    pub fn at(document: &Document, offset: usize, new_name: &str, project: &Project) -> Option<Result<Self, String>> {
        let (word, entity, facts) = document.declared_by_script(offset, project)?;
        let old_name = &document.code()[word];
        // That of an accessor.
        let verb = old_name.strip_suffix(&entity.name).unwrap_or_default();
        let Some(name) = new_name.strip_prefix(verb).filter(|name| !name.is_empty()) else {
            return Some(Err(format!(
                "`{old_name}` is a property's accessor, so the new name must start with `{verb}`"
            )));
        };
        if !is_name(name) {
            return Some(Err(format!("`{name}` is not a name")));
        }
        let mut renamed = entity.clone();
        renamed.name = name.to_owned();
        let (old_words, new_words) = (entity.spellings(&document.options), renamed.spellings(&document.options));
        Some(Ok(Self { entity, old_words, new_words, facts }))
    }

    /// The scripts to examine. An error names one that may use the name, and that cannot be examined.
    pub fn scripts<'p>(&self, options: &Options, project: &'p Project) -> Result<BTreeSet<&'p str>, String> {
        let old_name = &self.entity.name;
        if let Some(path) = project.unreadable_script() {
            return Err(format!("`{path}` cannot be read, and it may use `{old_name}`"));
        }
        let mut others = project.scripts();
        others.retain(|&(_, role)| role == Role::Other);
        let uses = project.read_each(&others, |_, _, text| self.is_in_code(text));
        if let Some(((path, _), _)) = others.iter().zip(uses).find(|(_, is_used)| *is_used) {
            return Err(format!("`{path}` has the name `{old_name}` too, and is excluded or in another script root"));
        }
        let mut scripts = self.entity.scripts(options, project);
        scripts.extend(self.new_words.iter().flat_map(|word| project.mentioning(word, "")));
        Ok(scripts)
    }

    fn is_in_code(&self, text: &str) -> bool {
        let is_old = |word: &[u8]| self.old_words.iter().any(|old| old.as_bytes() == word);
        crate::syntax::words(text.as_bytes()).any(is_old) || !self.strings_in(text).is_empty()
    }

    /// The offset of the text of each string by which the engine could find the function.
    fn strings_in(&self, text: &str) -> Vec<usize> {
        let mut offsets = Vec::new();
        if self.facts.is_ufunction {
            scan_mentions(text.as_bytes(), |string, mention, quote| {
                let is_old = || self.old_words.iter().any(|old| old.as_bytes().eq_ignore_ascii_case(string));
                if matches!(mention, Mention::Literal | Mention::OwnLiteral) && is_old() {
                    offsets.push(quote + 1);
                }
            });
        }
        offsets
    }

    /// The edits of one script, in order.
    pub fn edits(&self, document: &Document, project: &Project) -> Result<Vec<TextEdit>, Doubt> {
        if self.old_words == self.new_words {
            return Ok(Vec::new());
        }
        let mut verdicts = Vec::new();
        let strings = self.strings_in(document.code());
        let mut unseen: BTreeSet<_> = document.starts_of_words(&self.old_words).into_iter().collect();
        unseen.extend(&strings);
        // Only comments and directives are between declarations.
        unseen.retain(|&offset| document.script.outline.at(offset).is_some() || document.script.limit.is_some());
        document.for_nodes(project, &Vec::from_iter(unseen.clone()), |types, id, node, offset| {
            unseen.remove(&offset);
            let place = Place { rename: self, types, id, node, offset };
            verdicts.push((offset, place.judge_old_word(strings.contains(&offset))));
        });
        document.for_nodes(project, &document.starts_of_words(&self.new_words), |types, id, node, offset| {
            verdicts.push((offset, Place { rename: self, types, id, node, offset }.judge_new_word().map(|()| None)));
        });
        verdicts.extend(unseen.into_iter().map(|offset| (offset, Err(self.may_be_meant("the code there is broken")))));

        verdicts.sort_by_key(|&(offset, _)| offset);
        let mut edits = Vec::new();
        for (offset, verdict) in verdicts {
            edits.extend(verdict.map_err(|reason| Doubt { offset, reason })?);
        }
        Ok(edits)
    }

    fn may_be_meant(&self, why: &str) -> String {
        format!("`{}` may be what is renamed, but {why}", self.entity.name)
    }

    fn clash(&self) -> String {
        format!("`{}` already means something", self.new_words[0])
    }
}

/// One word of a script.
struct Place<'p, 'c, 't> {
    rename: &'p Rename,
    types: &'p Types<'c, 't>,
    id: DeclarationId,
    node: Node<'t>,
    offset: usize,
}

impl<'t> Place<'_, '_, 't> {
    /// There is no edit if the word means something else. `could_find_function` is for a string.
    fn judge_old_word(&self, could_find_function: bool) -> Result<Option<TextEdit>, String> {
        let Self { rename, types, node, .. } = *self;
        if node.is(Kind::Comment) || is_specifier_or_label(node) {
            return Ok(None);
        }
        if node.tree().root().has_error() && types.cx.file.script.outline.declarations[self.id].container().is_none() {
            return Err(rename.may_be_meant("the code there is broken"));
        }
        let Some((name, word)) = name_starting_at(node, self.offset) else {
            return self.judge_string(could_find_function).map(|()| None);
        };
        let text = &types.cx.file.text[word];
        let (role, symbols) = symbols_for(types, self.id, name, word);
        if role == MentionRole::Doubtful {
            return Err(rename.may_be_meant("the type of its object is not known; state that type"));
        }
        let (meant, others): (Vec<_>, Vec<_>) = symbols.into_iter().partition(|&symbol| self.is_renamed(symbol, text));
        match (meant.is_empty(), others.is_empty()) {
            (true, true) if name.is(Kind::NameLiteral) => self.judge_string(could_find_function).map(|()| None),
            (true, true) => self.judge_unknown(name).map(|()| None),
            (true, false) => Ok(None),
            (false, false) => Err(rename.may_be_meant("it could also be something else of that name")),
            (false, true) if meant.iter().any(|symbol| !symbol.is_from_script()) => {
                Err(rename.may_be_meant("the engine has an overload of it"))
            }
            (false, true) => {
                if role == MentionRole::Declaration {
                    meant.iter().try_for_each(|&symbol| self.check_is_free_to_change(symbol))?;
                }
                let new_word = rename.old_words.iter().position(|old| old == text).map(|at| &rename.new_words[at]);
                let new_word = new_word.ok_or_else(|| rename.may_be_meant("it is spelt in another way"))?;
                if meant.iter().any(|symbol| symbol.has_enumerator(new_word)) || self.is_new_name_taken(name) {
                    return Err(rename.clash());
                }
                Ok(Some(TextEdit::replace(word, new_word)))
            }
        }
    }

    fn is_renamed(&self, symbol: Symbol<'t>, word: &str) -> bool {
        Entity::of(&self.types.cx, symbol, word) == self.rename.entity
    }

    /// Whether the old name would mean what is renamed, if it stood in place of `name`.
    fn is_in_reach_of(&self, name: Node<'t>) -> bool {
        self.rename.old_words.iter().any(|old| {
            let found = named_in_place_of(&self.types.cx, self.types, name, old);
            found.iter().any(|member| self.is_renamed(member.symbol, old))
        })
    }

    /// A name literal may name a property, and so may a specifier such as `EditCondition = "!bIsOpen"`.
    fn judge_string(&self, could_find_function: bool) -> Result<(), String> {
        let Some(string) = self.node.and_ancestors().find(|node| node.kind().is_quoted()) else { return Ok(()) };
        let may_be_code = if string.ancestors().any(|node| node.is(Kind::Macro)) {
            self.types.cx.file.text[..self.offset].ends_with(['.', ':']) || self.is_in_reach_of(string)
        } else {
            string.is(Kind::NameLiteral) && self.rename.facts.is_uproperty && self.is_in_reach_of(string)
        };
        if could_find_function || may_be_code {
            return Err(self.rename.may_be_meant("it is in a string; change or remove that string first"));
        }
        Ok(())
    }

    /// A name that nothing is known to declare is the engine's, unless it stands where look-ups do not follow.
    fn judge_unknown(&self, name: Node<'t>) -> Result<(), String> {
        let cx = &self.types.cx;
        if is_argument_name(name) || variable_at(cx.scopes, name.start()).is_some_and(|(found, _)| found == name) {
            return Ok(());
        }
        let is_followed = if let Some(object) = receiver_of(name).and_then(|object| self.types.of(object)) {
            !self.rename.facts.is_mixin && self.types.names.members_for(&object, name.text()).is_some()
        } else if let Some(scope) = Scoped::of(with_qualifier(name)).and_then(Scoped::scope) {
            let class = cx.resolve(&WrittenType::named(scope.compact_text())).declaration();
            scope.text() != "Super" && !class.is_some_and(|class| class.is_from_script())
        } else {
            let is_in_body = name.ancestors().any(|node| node.kind().is_function()) || cx.this_type().is_some();
            is_in_body || name.parent_if(Kind::Parameter).is_some()
        };
        if is_followed { Ok(()) } else { Err(self.rename.may_be_meant("`asl` cannot follow a name there")) }
    }

    fn check_is_free_to_change(&self, symbol: Symbol<'t>) -> Result<(), String> {
        let (name, Some(class)) = (&symbol.name, symbol.owner()) else { return Ok(()) };
        if !matches!(symbol.kind, ItemKind::Function { .. }) {
            return Ok(());
        }
        let overrides = symbol.has_word("BlueprintOverride") || symbol.has_word("override");
        if overrides && class.path() == self.rename.entity.scope {
            return Err(format!("`{name}` overrides a function that no script declares"));
        }
        if name.strip_prefix("op").is_some_and(|rest| rest.starts_with(char::is_uppercase)) {
            return Err(format!("`{name}` is an operator, which the compiler finds by its name"));
        }
        Ok(())
    }

    fn is_new_name_taken(&self, name: Node<'t>) -> bool {
        let cx = &self.types.cx;
        let is_bare = with_qualifier(name) == name && !name.is(Kind::NameLiteral);
        self.rename.new_words.iter().any(|new| {
            (is_bare && cx.scopes.variables.iter().any(|variable| variable.name == new))
                || (!name.is(Kind::NameLiteral) && !named_in_place_of(cx, self.types, name, new).is_empty())
        })
    }

    /// A word that is spelt like the new name must not come to mean what is renamed, or to override or hide it.
    fn judge_new_word(&self) -> Result<(), String> {
        let Some((name, _)) = name_starting_at(self.node, self.offset) else { return Ok(()) };
        let is_exempt = name.is(Kind::NameLiteral) || is_argument_name(name) || is_specifier_or_label(name);
        if !is_exempt && self.is_in_reach_of(name) { Err(self.rename.clash()) } else { Ok(()) }
    }
}

/// Whether a word is in a macro, as a specifier or as a label for people, such as both words of `Category = Door`.
fn is_specifier_or_label(word: Node<'_>) -> bool {
    let Some(specifiers) = word.ancestors().find(|node| node.is(Kind::Macro)) else { return false };
    let before: Vec<_> = specifiers.tokens().take_while(|token| token.end() <= word.start()).map(Node::text).collect();
    let Some(equals) = before.iter().rposition(|&token| matches!(token, "=" | "," | "(")) else { return true };
    let is_label = |key: &str| ["Category", "DisplayName", "ToolTip", "Keywords"].contains(&key);
    before[equals] != "=" || is_label(before[equals - 1])
}
