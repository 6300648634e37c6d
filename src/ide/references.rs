//! Where a member, a function, a global or a type is named, inside lambdas and outside them.
//!
//! Names count as one where a rename changes them together: overloads, overrides, a property and its accessors, a class
//! and its constructors, a member and its copy in `[Health]`, and a function and its `n"Name"`.

use std::collections::BTreeSet;
use std::ops::Range;

use super::document::Document;
use super::meanings::{copied_members, functions_named_by, is_argument_name, receiver_of, visible_meanings, word_of};
use crate::analysis::scopes::Scopes;
use crate::analysis::{self, Context, Place, Types, language_of, members_of};
use crate::options::Options;
use crate::symbols::{ItemKind, Project, Symbol};
use crate::syntax::ast::{Enumerator, View};
use crate::syntax::{DeclarationId, Kind, LambdaSyntax, Node, scan};
use crate::text::Span;

/// What a name stands for, told in the same way from every script.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Entity {
    /// For a method, the furthest class of script that has it.
    scope: String,
    /// For an accessor, the name of its property.
    name: String,
    is_property: bool,
}

pub(crate) struct Mention {
    pub range: Range<usize>,
    pub role: MentionRole,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MentionRole {
    Declaration,
    Use,
    /// A member of that name, on an object whose type is not known.
    Doubtful,
}

impl Entity {
    fn spellings(&self, options: &Options) -> Vec<String> {
        let language = language_of(options);
        let prefixes = ["", language.getter_prefix, language.setter_prefix];
        let count = if self.is_property { prefixes.len() } else { 1 };
        prefixes[..count].iter().map(|prefix| format!("{prefix}{}", self.name)).collect()
    }

    /// The scripts that have its name in their text. No other needs to be read.
    pub fn scripts<'p>(&self, options: &Options, project: &'p Project) -> BTreeSet<&'p str> {
        self.spellings(options).iter().flat_map(|word| project.mentioning(word, "")).collect()
    }

    /// `word` tells an enum from one of its values.
    fn of<'t>(cx: &Context<'_, 't>, symbol: Symbol<'t>, word: &str) -> Self {
        if symbol.name != word && symbol.has_enumerator(word) {
            return Self { scope: symbol.path(), name: word.to_owned(), is_property: false };
        }
        let name = property_name(cx, &symbol).unwrap_or(&symbol.name).to_owned();
        let scope = match (symbol.owner(), &symbol.kind) {
            (Some(class), ItemKind::Constructor(_) | ItemKind::Destructor) => class.scope().to_owned(),
            (Some(class), ItemKind::Function { .. }) if symbol.is_from_script() => {
                furthest_with(cx, class, symbol).unwrap_or(class).path()
            }
            _ => symbol.scope().to_owned(),
        };
        Self { scope, name, is_property: property_name(cx, &symbol).is_some() }
    }
}

fn property_name<'s>(cx: &Context<'_, '_>, accessor: &'s Symbol<'_>) -> Option<&'s str> {
    let language = cx.file.language;
    let name = accessor.name.strip_prefix(language.getter_prefix);
    name.or(accessor.name.strip_prefix(language.setter_prefix)).filter(|_| accessor.is_property())
}

fn furthest_with<'t>(cx: &Context<'_, 't>, class: Symbol<'t>, method: Symbol<'t>) -> Option<Symbol<'t>> {
    let language = cx.file.language;
    let names = match property_name(cx, &method) {
        Some(property) => [language.getter_prefix, language.setter_prefix].map(|verb| [verb, property].concat()).into(),
        None => vec![method.name.clone()],
    };
    let has_it = |class: &Symbol<'t>| names.iter().any(|name| !cx.file.symbols.own_members(*class, name).is_empty());
    cx.ancestors(&class.into()).classes().filter(|class| class.is_from_script()).filter(has_it).last()
}

impl Document {
    /// What the name at `offset` stands for. A local has no answer, unless it is the copy of a member or a global.
    pub(crate) fn entity_at(&self, offset: usize, project: &Project) -> Option<Entity> {
        let is_in_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let offset = self.clamp(offset..offset).start;
        let start = self.code()[..offset].trim_end_matches(is_in_word).len();
        let mut found = None;
        self.for_words(project, &[start], |_, _, entities| found = entities.into_iter().next());
        found
    }

    /// What the name that starts at `offset` declares.
    pub(crate) fn entity_declared_at(&self, offset: usize, project: &Project) -> Option<Entity> {
        let mut found = None;
        self.for_words(project, &[offset], |_, role, entities| {
            found = entities.into_iter().next().filter(|_| role == MentionRole::Declaration);
        });
        found
    }

    /// In order.
    pub(crate) fn mentions(&self, entity: &Entity, project: &Project) -> Vec<Mention> {
        let is_word_at = |offset: usize| self.code().as_bytes().get(offset).copied().is_some_and(scan::is_word_byte);
        let mut starts = Vec::new();
        for spelling in entity.spellings(&self.options) {
            let is_whole = |&start: &usize| !is_word_at(start.wrapping_sub(1)) && !is_word_at(start + spelling.len());
            starts.extend(self.script.find([spelling.as_str()]).filter(is_whole));
        }
        starts.sort_unstable();

        let mut mentions = Vec::new();
        self.for_words(project, &starts, |word, role, entities| {
            if role == MentionRole::Doubtful || entities.contains(entity) {
                mentions.push(Mention { range: word.into(), role });
            }
        });
        mentions.sort_by_key(|mention| mention.range.start);
        mentions
    }

    /// Gives `visit` each name that starts at one of these offsets, with all that it may stand for.
    fn for_words(&self, project: &Project, starts: &[usize], mut visit: impl FnMut(Span, MentionRole, Vec<Entity>)) {
        self.with_file(project, |file| {
            for id in self.script.outline.holding(starts.iter().copied()) {
                let Ok(parsed) = self.script.parse(id) else { continue };
                let root = parsed.tree.root();
                let inside = starts.iter().filter(|&&start| root.span().contains(start));
                let mut names: Vec<_> = inside.filter_map(|&start| name_starting_at(root, start)).collect();
                // The root has what is in no member, such as the name of a virtual property.
                for member in members_of(&parsed.tree).into_iter().chain([root]) {
                    let own: Vec<_> = names.extract_if(.., |(name, _)| member.contains(*name)).collect();
                    if own.is_empty() {
                        continue;
                    }
                    if LambdaSyntax::all_in(member).is_empty() {
                        let place = Place::new(file.script, file.symbols.own, id, member);
                        let scopes = Scopes::new(member, &[], file.conditions, None);
                        resolve_all(
                            &Types::new(Context { file, place: &place, scopes: &scopes }),
                            id,
                            &own,
                            &mut visit,
                        );
                    } else if let Some(analysis) = analysis::inspect(file, id, member, None) {
                        resolve_all(&analysis.function.types(file), id, &own, &mut visit);
                    }
                }
            }
        });
    }
}

fn resolve_all<'t>(
    types: &Types<'_, 't>,
    id: DeclarationId,
    names: &[(Node<'t>, Span)],
    visit: &mut impl FnMut(Span, MentionRole, Vec<Entity>),
) {
    for &(name, word) in names {
        let (role, symbols) = symbols_for(types, id, name, word);
        let entity = |symbol| Entity::of(&types.cx, symbol, &types.cx.file.text[word]);
        visit(word, role, symbols.into_iter().map(entity).collect());
    }
}

fn name_starting_at(root: Node<'_>, start: usize) -> Option<(Node<'_>, Span)> {
    let (node, word) = root.tree().node_at(start).and_ancestors().find_map(|node| Some((node, word_of(node)?)))?;
    (word.start == start).then_some((node, word))
}

/// `id` is the declaration that the name is in.
fn symbols_for<'t>(
    types: &Types<'_, 't>,
    id: DeclarationId,
    name: Node<'t>,
    word: Span,
) -> (MentionRole, Vec<Symbol<'t>>) {
    let cx = &types.cx;
    let text = &cx.file.text[word];
    let outline = &cx.file.script.outline;
    let is_enumerator = Enumerator::around(name).and_then(Enumerator::name) == Some(name);
    if is_enumerator || outline.names_of(&outline.declarations[id]).contains(&word) {
        let declared: Vec<_> =
            cx.file.symbols.own.symbols_at(id).filter(|symbol| is_enumerator || symbol.name == text).collect();
        if !declared.is_empty() {
            return (MentionRole::Declaration, declared);
        }
    }
    let members = if name.is(Kind::NameLiteral) {
        functions_named_by(types, name, text).unwrap_or_default()
    } else if let Some(members) = copied_members(types, name) {
        members
    } else if is_argument_name(name) {
        Vec::new()
    } else if receiver_of(name).is_some_and(|object| types.of(object).is_none()) {
        return (MentionRole::Doubtful, Vec::new());
    } else {
        let mut found = visible_meanings(types, name);
        if found.is_empty() {
            // A property may have only a setter.
            let object = receiver_of(name).map_or(cx.this_type(), |object| types.of(object));
            let setter = [cx.file.language.setter_prefix, text].concat();
            found = object.and_then(|object| types.names.members_for(&object, &setter)).unwrap_or_default();
            found.retain(|member| member.symbol.is_property());
        }
        found
    };
    (MentionRole::Use, members.into_iter().map(|member| member.symbol).collect())
}
