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
    pub(super) scope: String,
    /// For an accessor, the name of its property.
    pub(super) name: String,
    pub(super) is_property: bool,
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
    /// For a property, the names of its getter and its setter come after its own.
    pub(super) fn spellings(&self, options: &Options) -> Vec<String> {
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
    pub(super) fn of<'t>(cx: &Context<'_, 't>, symbol: Symbol<'t>, word: &str) -> Self {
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
        let mut found = None;
        self.for_words(project, &[self.start_of_word(offset)], |_, _, entities| found = entities.into_iter().next());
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
        let starts = self.starts_of_words(&entity.spellings(&self.options));
        let mut mentions = Vec::new();
        self.for_words(project, &starts, |word, role, entities| {
            if role == MentionRole::Doubtful || entities.contains(entity) {
                mentions.push(Mention { range: word.into(), role });
            }
        });
        mentions.sort_by_key(|mention| mention.range.start);
        mentions
    }

    /// In order. Comments and strings count.
    pub(super) fn starts_of_words(&self, words: &[String]) -> Vec<usize> {
        let is_word_at = |offset: usize| self.code().as_bytes().get(offset).copied().is_some_and(scan::is_word_byte);
        let mut starts = Vec::new();
        for word in words {
            let is_whole = |&start: &usize| !is_word_at(start.wrapping_sub(1)) && !is_word_at(start + word.len());
            starts.extend(self.script.find([word.as_str()]).filter(is_whole));
        }
        starts.sort_unstable();
        starts
    }

    /// Gives `visit` each name that starts at one of these offsets, with all that it may stand for.
    fn for_words(&self, project: &Project, starts: &[usize], mut visit: impl FnMut(Span, MentionRole, Vec<Entity>)) {
        self.for_nodes(project, starts, |types, id, node, start| {
            let Some((name, word)) = name_starting_at(node, start) else { return };
            let (role, symbols) = symbols_for(types, id, name, word);
            let entity = |symbol| Entity::of(&types.cx, symbol, &types.cx.file.text[word]);
            visit(word, role, symbols.into_iter().map(entity).collect());
        });
    }

    /// Gives `visit` the node at each of these sorted offsets, with its declaration and the offset.
    pub(super) fn for_nodes(
        &self,
        project: &Project,
        offsets: &[usize],
        mut visit: impl for<'t> FnMut(&Types<'_, 't>, DeclarationId, Node<'t>, usize),
    ) {
        self.with_file(project, |file| {
            for id in self.script.outline.holding(offsets.iter().copied()) {
                let Ok(parsed) = self.script.parse(id) else { continue };
                let root = parsed.tree.root();
                let inside = offsets[offsets.partition_point(|&offset| offset < root.start())..].iter();
                let inside = inside.take_while(|&&offset| offset < root.end());
                let mut nodes: Vec<_> = inside.map(|&offset| (parsed.tree.node_at(offset), offset)).collect();
                // The root has what is in no member, such as the name of a virtual property.
                for member in members_of(&parsed.tree).into_iter().chain([root]) {
                    let own: Vec<_> = nodes.extract_if(.., |(node, _)| member.contains(*node)).collect();
                    if own.is_empty() {
                        continue;
                    }
                    if LambdaSyntax::all_in(member).is_empty() {
                        let place = Place::new(file.script, file.symbols.own, id, member);
                        let scopes = Scopes::new(member, &[], file.conditions, None);
                        let types = Types::new(Context { file, place: &place, scopes: &scopes });
                        own.into_iter().for_each(|(node, offset)| visit(&types, id, node, offset));
                    } else if let Some(analysis) = analysis::inspect(file, id, member, None) {
                        let types = analysis.function.types(file);
                        own.into_iter().for_each(|(node, offset)| visit(&types, id, node, offset));
                    }
                }
            }
        });
    }
}

pub(super) fn name_starting_at(node: Node<'_>, start: usize) -> Option<(Node<'_>, Span)> {
    let (name, word) = node.and_ancestors().find_map(|node| Some((node, word_of(node)?)))?;
    (word.start == start).then_some((name, word))
}

/// `id` is the declaration that the name is in.
pub(super) fn symbols_for<'t>(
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
