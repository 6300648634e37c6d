//! Renaming a member, a function, a global or a type.
//!
//! Each word that is spelt like the old name must be shown to mean it, or to mean something else. The new name must not
//! meet another meaning anywhere. Otherwise nothing is renamed.

mod word;

use std::collections::BTreeSet;

use self::word::{Sought, Word};
use super::corrections::Doubt;
use super::document::Document;
use super::navigation::is_name;
use super::references::{Entity, name_starting_at, symbols_for};
use crate::diagnostic::TextEdit;
use crate::options::Options;
use crate::symbols::{Project, Role};
use crate::syntax::{self, Mention, scan_mentions};
use crate::text::Span;

pub(crate) struct Rename(Sought);

impl Document {
    /// The whole word at `offset`, if it names something that scripts declare.
    pub(crate) fn renamable_word(&self, offset: usize, project: &Project) -> Option<Span> {
        self.declared_by_script(offset, project).map(|(word, _)| word)
    }

    /// The result has no new words yet.
    fn declared_by_script(&self, offset: usize, project: &Project) -> Option<(Span, Sought)> {
        let mut found = None;
        self.for_nodes(project, &[self.start_of_word(offset)], |types, id, node, start| {
            let Some((name, word)) = name_starting_at(node, start) else { return };
            let (_, symbols) = symbols_for(types, id, name, word);
            let Some(&first) = symbols.first().filter(|symbol| symbol.is_from_script()) else { return };
            let entity = Entity::of(&types.cx, first, &self.code()[word]);
            let class = types.cx.file.symbols.global_type(&entity.scope).declaration();
            // An override need not repeat the `UFUNCTION`.
            let of_base = class.map(|class| types.cx.file.symbols.own_members(class, &first.name)).unwrap_or_default();
            let has = |word| symbols.iter().chain(&of_base).any(|symbol| symbol.has_word(word));
            let sought = Sought {
                old_words: entity.spellings(&self.options),
                new_words: Vec::new(),
                is_ufunction: has("UFUNCTION"),
                is_uproperty: has("UPROPERTY"),
                is_mixin_function: has("mixin"),
                is_of_many_classes: class.is_some_and(word::is_interface_or_mixin) && first.owner().is_some(),
                entity,
            };
            found = Some((word, sought));
        });
        found
    }
}

impl Rename {
    /// There is none unless scripts declare the name at `offset`. An error says what is wrong with the new name.
    pub fn at(document: &Document, offset: usize, new_name: &str, project: &Project) -> Option<Result<Self, String>> {
        let (word, sought) = document.declared_by_script(offset, project)?;
        let old_name = &document.code()[word];
        // That of an accessor.
        let verb = old_name.strip_suffix(&sought.entity.name).unwrap_or_default();
        let Some(name) = new_name.strip_prefix(verb).filter(|name| !name.is_empty()) else {
            return Some(Err(format!(
                "`{old_name}` is a property's accessor, so the new name must start with `{verb}`"
            )));
        };
        if !is_name(name) {
            return Some(Err(format!("`{name}` is not a name")));
        }
        let mut renamed = sought.entity.clone();
        renamed.name = name.to_owned();
        Some(Ok(Self(Sought { new_words: renamed.spellings(&document.options), ..sought })))
    }

    /// The scripts to examine. An error names one that may use the name, and that cannot be examined.
    pub fn scripts<'p>(&self, options: &Options, project: &'p Project) -> Result<BTreeSet<&'p str>, String> {
        let Sought { entity, new_words, .. } = &self.0;
        if let Some(path) = project.unreadable_script() {
            return Err(format!("`{path}` cannot be read, and it may use `{}`", entity.name));
        }
        let mut others = project.scripts();
        others.retain(|&(_, role)| role == Role::Other);
        let uses = project.read_each(&others, |_, _, text| self.is_named_in(text));
        if let Some(((path, _), _)) = others.iter().zip(uses).find(|(_, is_used)| *is_used) {
            return Err(format!(
                "`{path}` has the name `{}` too, and is excluded or in another script root",
                entity.name
            ));
        }
        let mut scripts = entity.scripts(options, project);
        scripts.extend(new_words.iter().flat_map(|word| project.mentioning(word, "")));
        Ok(scripts)
    }

    fn is_named_in(&self, text: &str) -> bool {
        let is_old = |word: &[u8]| self.0.old_words.iter().any(|old| old.as_bytes() == word);
        syntax::words(text.as_bytes()).any(is_old) || !self.strings_in(text).is_empty()
    }

    /// The offset of the text of each string by which the engine could find the name. The engine ignores case.
    fn strings_in(&self, text: &str) -> Vec<usize> {
        let Sought { old_words, is_ufunction, is_uproperty, .. } = &self.0;
        let mut offsets = Vec::new();
        scan_mentions(text.as_bytes(), |string, mention, quote| {
            // A timer takes a plain string, but a property is always found by an `FName`.
            let is_fname = text[..quote].ends_with('n') || text[..quote].trim_end().ends_with("FName(");
            if matches!(mention, Mention::Literal | Mention::OwnLiteral)
                && (*is_ufunction || (*is_uproperty && is_fname))
                && old_words.iter().any(|old| old.as_bytes().eq_ignore_ascii_case(string))
            {
                offsets.push(quote + 1);
            }
        });
        offsets
    }

    /// The edits of one script, in order.
    pub fn edits(&self, document: &Document, project: &Project) -> Result<Vec<TextEdit>, Doubt> {
        let sought = &self.0;
        if sought.old_words == sought.new_words {
            return Ok(Vec::new());
        }
        let strings = self.strings_in(document.code());
        let mut unseen: BTreeSet<_> = document.starts_of_words(&sought.old_words).into_iter().collect();
        unseen.extend(&strings);
        // Only comments and directives are between declarations.
        unseen.retain(|&offset| document.script.outline.at(offset).is_some() || document.script.limit.is_some());

        let mut verdicts = Vec::new();
        document.for_nodes(project, &Vec::from_iter(unseen.clone()), |types, id, node, offset| {
            unseen.remove(&offset);
            let word = Word { sought, types, id, node, offset, is_found_by_engine: strings.contains(&offset) };
            verdicts.push((offset, word.judge_old()));
        });
        document.for_nodes(project, &document.starts_of_words(&sought.new_words), |types, id, node, offset| {
            let word = Word { sought, types, id, node, offset, is_found_by_engine: false };
            verdicts.push((offset, word.judge_new().map(|()| None)));
        });
        verdicts.extend(unseen.into_iter().map(|offset| (offset, Err(sought.doubt(word::BROKEN)))));

        verdicts.sort_by_key(|&(offset, _)| offset);
        let mut edits = Vec::new();
        for (offset, verdict) in verdicts {
            edits.extend(verdict.map_err(|reason| Doubt { offset, reason })?);
        }
        Ok(edits)
    }
}
