//! What one file declares. It keeps only the heads, and parses each when a look-up first needs it.

use std::fmt;
use std::ops::{Deref, Range};
use std::sync::{Arc, OnceLock};

use typed_index_collections::TiVec;

use super::hints::Hints;
use super::item::{Item, ItemKind, qualify};
use super::key::{Key, scope_inside};
use crate::syntax::ast::{self, View};
use crate::syntax::{self, Container, DeclarationId, Fragment, Kind, Outline, Shape, syntax_errors};
use crate::text::Span;

/// Where a symbol comes from, in rising order of authority.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Origin {
    /// The declarations that come with `asl`. They are true as far as they go, which is never all the way.
    BuiltIn,
    /// A project's files of declarations, by their place in its list. They may be old or partial.
    Declared(usize),
    Script,
}

/// The second line of a file of declarations that the running editor gave, which leaves out no member of a class.
pub(crate) const FROM_EDITOR: &str = "// From the running editor.";

pub(crate) struct Declarations {
    origin: Origin,
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(super) is_from_editor: bool,
    /// The heads, one after another.
    text: String,
    /// In step with the outline's declarations.
    pub(super) heads: TiVec<DeclarationId, Head>,
    /// The words of `text` that the heads may declare.
    names: Vec<Span>,
    /// Sorted.
    by_name: Vec<(Key, DeclarationId)>,
    namespaces_in_use: OnceLock<Box<[String]>>,
}

pub(super) struct Head {
    span: Span,
    names: Range<usize>,
    pub shape: Shape,
    has_body: bool,
    pub parent: Option<DeclarationId>,
    holder: Option<Container>,
    /// The namespace or class that holds it, and in which its types are written.
    pub scope: Arc<str>,
    contents: OnceLock<Box<Contents>>,
}

#[derive(Default)]
struct Contents {
    items: Vec<Item>,
    /// How far into the head its first syntax error is.
    error: Option<usize>,
}

/// An item, with the source that it is from.
#[derive(Clone, Copy)]
pub(crate) struct Symbol<'a> {
    pub(super) source: &'a Declarations,
    pub(super) id: DeclarationId,
    pub item: &'a Item,
}

impl Declarations {
    pub fn new(text: &str, outline: &Outline, origin: Origin) -> Self {
        // Thousands of these are kept, so none has room to spare.
        let all = outline.declarations.iter();
        let name_count = all.clone().map(|declaration| outline.names_of(declaration).len()).sum();
        let mut this = Self {
            origin,
            is_from_editor: origin != Origin::Script && text.lines().nth(1) == Some(FROM_EDITOR),
            text: String::with_capacity(all.map(|declaration| text[declaration.head()].len()).sum()),
            heads: TiVec::with_capacity(outline.declarations.len()),
            names: Vec::with_capacity(name_count),
            by_name: Vec::with_capacity(name_count),
            namespaces_in_use: OnceLock::new(),
        };
        // The containers around the current declaration, each with the scope inside it.
        let mut open: Vec<(DeclarationId, Arc<str>)> = Vec::new();
        let global: Arc<str> = Arc::from("");
        for (id, declaration) in outline.declarations.iter_enumerated() {
            while open.pop_if(|(container, _)| Some(*container) != declaration.parent).is_some() {}
            let scope = open.last().map_or(&global, |(_, scope)| scope).clone();
            let (head, start, first_name) = (declaration.head(), this.text.len(), this.names.len());
            this.text += &text[head];
            for &name in outline.names_of(declaration) {
                this.by_name.push((Key::of_name(&scope, text[name].as_bytes()), id));
                this.names.push(Span::new(name.start - head.start + start, name.end - head.start + start));
            }
            if declaration.container().is_some() {
                open.push((id, scope_inside(declaration, &scope, outline, text.as_bytes()).into()));
            }
            this.heads.push(Head {
                span: Span::new(start, this.text.len()),
                names: first_name..this.names.len(),
                shape: declaration.shape,
                has_body: declaration.brace.is_some(),
                parent: declaration.parent,
                holder: outline.holder_of(declaration),
                scope,
                contents: OnceLock::new(),
            });
        }
        this.by_name.sort_unstable();
        this.by_name.dedup();
        this
    }

    pub fn of_text(text: &str, origin: Origin) -> Self {
        Self::new(text, &syntax::split(text.as_bytes()), origin)
    }

    /// Whether these would be the declarations of that text too.
    pub fn are_those_of(&self, text: &str, outline: &Outline) -> bool {
        self.heads.len() == outline.declarations.len()
            && self.heads.iter().zip(&outline.declarations).all(|(head, declaration)| {
                head.parent == declaration.parent && self.text[head.span] == text[declaration.head()]
            })
    }

    pub(super) fn text_of(&self, head: &Head) -> &str {
        &self.text[head.span]
    }

    pub(super) fn names_of(&self, head: &Head) -> impl Iterator<Item = &str> {
        self.names[head.names.clone()].iter().map(|&name| &self.text[name])
    }

    /// The namespace or class that holds a declaration.
    pub fn scope_of(&self, id: DeclarationId) -> &str {
        &self.heads[id].scope
    }

    fn contents(&self, id: DeclarationId) -> &Contents {
        let head = &self.heads[id];
        head.contents.get_or_init(|| Box::new(self.parse(head).unwrap_or_default()))
    }

    fn fragment(&self, head: &Head) -> Option<Fragment<'_>> {
        let (mut span, mut ending) = (head.span, if head.has_body { "}" } else { "" });
        // In script `int Count();` is a variable. An engine's declarations mean a function, which a body makes clear.
        let first_word = syntax::words(self.text_of(head).as_bytes()).next();
        let is_signature = matches!(first_word, Some(b"delegate" | b"event" | b"funcdef"));
        if self.origin != Origin::Script && head.shape == Shape::Prototype && !is_signature {
            (span.end, ending) = (span.start + self.text_of(head).trim_end_matches(';').len(), "{}");
        }
        let holder = if ending.is_empty() { head.holder } else { head.holder.map(Container::with_bodies) };
        Fragment::new(&self.text, span, holder, ending).ok()
    }

    fn parse(&self, head: &Head) -> Option<Contents> {
        let fragment = self.fragment(head)?;
        let tree = fragment.tree().ok()?;

        // Nearly every head has one item, and thousands are kept.
        let mut contents = Contents { items: Vec::with_capacity(1), error: None };
        // A script may be half typed. What an engine's declaration says with an error in it is better not known.
        if self.origin == Origin::Script || !fragment.has_error() {
            for node in tree.root().walk(|node| node.is(Kind::Error)) {
                Item::collect(node, &mut contents.items);
            }
        }
        if fragment.has_error() {
            contents.error =
                Some(syntax_errors(tree.root()).next().map_or(0, |error| error.span.start - head.span.start));
        }
        Some(contents)
    }

    /// The first head with a syntax error, and how far into it that is. This parses them all.
    pub fn first_error(&self) -> Option<(DeclarationId, usize)> {
        self.heads.keys().find_map(|id| Some((id, self.contents(id).error?)))
    }

    /// What one declaration declares.
    pub fn symbols_at(&self, id: DeclarationId) -> impl Iterator<Item = Symbol<'_>> {
        self.contents(id).items.iter().map(move |item| Symbol { source: self, id, item })
    }

    /// Where a symbol is declared, if it is one of these.
    pub(super) fn declaration_of(&self, symbol: Symbol<'_>) -> Option<DeclarationId> {
        std::ptr::addr_eq(symbol.source, self).then_some(symbol.id)
    }

    /// The declarations that may declare this name directly inside a namespace or a class.
    fn candidates(&self, scope: &str, name: &str) -> impl Iterator<Item = DeclarationId> + use<'_> {
        let key = Key::of_name(scope, name.as_bytes());
        let from_key = &self.by_name[self.by_name.partition_point(|&(other, _)| other < key)..];
        from_key.iter().take_while(move |&&(other, _)| other == key).map(|&(_, id)| id)
    }

    fn in_scope<'a>(&'a self, scope: &str, name: &str) -> impl Iterator<Item = Symbol<'a>> {
        self.candidates(scope, name).flat_map(|id| self.symbols_at(id)).filter(move |symbol| symbol.name == name)
    }

    /// The declarations of a name in a class, whose path is `scope`. A method that has a body is found without parsing.
    #[cfg(feature = "cli")]
    pub fn members_declaring(&self, class: DeclarationId, scope: &str, name: &str) -> Vec<DeclarationId> {
        let declares = |id: DeclarationId| {
            let is_plain_method = self.heads[id].has_body && self.names_of(&self.heads[id]).eq([name]);
            is_plain_method || self.symbols_at(id).any(|symbol| symbol.name == name)
        };
        self.candidates(scope, name).filter(|&id| self.heads[id].parent == Some(class) && declares(id)).collect()
    }

    /// The heads that would declare this name, but for a syntax error.
    pub(super) fn broken(&self, scope: &str, name: &str) -> impl Iterator<Item = &str> + use<'_> {
        let ids = self.candidates(scope, name).filter(|&id| self.contents(id).error.is_some());
        ids.map(|id| self.text_of(&self.heads[id]))
    }

    /// What a path names. That is no member of a class, except for a type.
    pub fn named<'a>(&'a self, scope: &str, name: &str) -> impl Iterator<Item = Symbol<'a>> {
        self.in_scope(scope, name).filter(|symbol| symbol.is_type() || !symbol.is_member())
    }

    fn anywhere<'a>(&'a self, name: &str) -> impl Iterator<Item = Symbol<'a>> {
        let heads = self.heads.iter_enumerated().filter(move |(_, head)| self.names_of(head).any(|word| word == name));
        heads.flat_map(|(id, _)| self.symbols_at(id)).filter(move |symbol| symbol.name == name)
    }

    /// The classes that have a member of this name.
    pub fn classes_with<'a>(&'a self, name: &str) -> impl Iterator<Item = Symbol<'a>> {
        self.anywhere(name).filter_map(Symbol::owner)
    }

    /// Whether any class or namespace here has a function of this name.
    pub fn has_function(&self, name: &str) -> bool {
        self.anywhere(name).any(|symbol| symbol.is_function())
    }

    pub(super) fn enums_with<'a>(&'a self, value: &str) -> impl Iterator<Item = Symbol<'a>> {
        let may_have = move |head: &Head| self.text_of(head).contains("enum") && self.text_of(head).contains(value);
        let ids = self.heads.keys().filter(move |&id| may_have(&self.heads[id]));
        ids.flat_map(|id| self.symbols_at(id)).filter(move |symbol| symbol.has_enumerator(value))
    }

    /// The `A::B` of `using namespace A::B;`
    pub(super) fn namespace_used_by(&self, head: &Head) -> Option<String> {
        let text = Some(self.text_of(head)).filter(|text| text.starts_with("using"))?;
        let words: Vec<_> = syntax::words(text.as_bytes()).map(String::from_utf8_lossy).collect();
        let [_, keyword, path @ ..] = &words[..] else { return None };
        if keyword == "namespace" { Some(path.join("::")) } else { None }
    }

    /// The namespaces that `using namespace` names outside the functions.
    pub fn namespaces_in_use(&self) -> &[String] {
        self.namespaces_in_use
            .get_or_init(|| self.heads.iter().filter_map(|head| self.namespace_used_by(head)).collect())
    }

    /// The classes that name a base so, in whatever namespace.
    pub fn subclasses_of<'a>(&'a self, name: &str) -> impl Iterator<Item = Symbol<'a>> {
        let may_derive =
            move |head: &Head| matches!(head.shape, Shape::Container(_)) && self.text_of(head).contains(name);
        let ids = self.heads.keys().filter(move |&id| may_derive(&self.heads[id]));
        ids.flat_map(|id| self.symbols_at(id)).filter(move |symbol| {
            symbol.class().is_some_and(|class| class.bases.iter().any(|base| base.unqualified_name() == name))
        })
    }

    fn are_alike(&self, ids: &[DeclarationId], other: &Self, other_ids: &[DeclarationId]) -> bool {
        ids.len() == other_ids.len()
            && ids.iter().zip(other_ids).all(|(&ours, &theirs)| {
                let (a, b) = (&self.heads[ours], &other.heads[theirs]);
                (&a.scope, a.holder) == (&b.scope, b.holder)
                    && (self.text_of(a) == other.text_of(b)
                        || self.contents(ours).items == other.contents(theirs).items)
            })
    }
}

impl<'a> Symbol<'a> {
    pub fn origin(self) -> Origin {
        self.source.origin
    }

    pub fn is_from_script(self) -> bool {
        self.origin() == Origin::Script
    }

    /// What an engine's declaration says of a function beyond its signature. In script that is for Blueprint alone.
    pub fn hints(self) -> Option<&'a Hints> {
        match &self.item.kind {
            ItemKind::Function { hints, .. } if !self.is_from_script() => hints.as_deref(),
            _ => None,
        }
    }

    /// Whether a source tells for sure if this type is a value. Generated declarations call every type a `class`.
    pub fn states_its_kind(self) -> bool {
        !matches!(self.origin(), Origin::Declared(_)) || self.class().is_none_or(|class| class.is_struct)
    }

    /// The namespace or class that holds it, and in which its types are written.
    pub fn scope(self) -> &'a str {
        self.source.scope_of(self.id)
    }

    pub fn path(self) -> String {
        qualify(self.scope(), &self.name)
    }

    /// Whether its head has a syntax error, so that it may say less than its author meant.
    #[cfg(feature = "cli")]
    pub fn is_broken(self) -> bool {
        self.source.contents(self.id).error.is_some()
    }

    /// Whether its head has a word, such as `private`.
    pub fn has_word(self, word: &str) -> bool {
        syntax::words(self.source.text_of(&self.source.heads[self.id]).as_bytes()).any(|found| found == word.as_bytes())
    }

    /// The default argument of each parameter, as it is written. This parses the head again.
    pub fn default_arguments(self) -> Vec<Option<String>> {
        let has_any = self.signature().is_some_and(|signature| signature.parameters.iter().any(|it| it.has_default));
        let tree = has_any.then(|| self.source.fragment(&self.source.heads[self.id])?.tree().ok()).flatten();
        let Some(tree) = tree else { return Vec::new() };
        let list = tree.root().subtree().find(|node| node.is(Kind::ParameterList));
        let parameters = ast::items_of(list).filter_map(ast::Parameter::of);
        parameters.map(|parameter| Some(parameter.default()?.text().to_owned())).collect()
    }

    fn is_member(self) -> bool {
        self.source.heads[self.id].holder.is_some_and(|holder| holder != Container::Namespace)
    }

    /// The class that it is a member of.
    pub fn owner(self) -> Option<Self> {
        let parent = self.source.heads[self.id].parent.filter(|_| self.is_member())?;
        self.source.symbols_at(parent).next()
    }

    /// What a class itself declares under this name.
    pub(super) fn members_named(self, name: &str) -> Vec<Self> {
        let Some(first) = self.member_ids().next() else { return Vec::new() };
        let namesakes = self.source.in_scope(self.source.scope_of(first), name);
        namesakes.filter(|member| self.source.heads[member.id].parent == Some(self.id)).collect()
    }

    pub(super) fn all_members(self) -> impl Iterator<Item = Self> {
        self.member_ids().flat_map(move |id| self.source.symbols_at(id))
    }

    fn member_ids(self) -> impl Iterator<Item = DeclarationId> {
        let heads = &self.source.heads;
        let later = (usize::from(self.id) + 1..heads.len()).map(DeclarationId::from);
        let inside = later.take_while(move |&id| heads[id].parent >= Some(self.id));
        inside.filter(move |&id| heads[id].parent == Some(self.id))
    }

    /// Whether two declarations of one name say the same, as they may in two branches of an `#if`.
    pub(super) fn is_twin_of(self, other: Self) -> bool {
        let members = |symbol: Self| symbol.member_ids().collect::<Vec<_>>();
        self.item == other.item && self.source.are_alike(&members(self), other.source, &members(other))
    }
}

impl Deref for Symbol<'_> {
    type Target = Item;

    fn deref(&self) -> &Item {
        self.item
    }
}

impl fmt::Debug for Symbol<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.path())
    }
}
