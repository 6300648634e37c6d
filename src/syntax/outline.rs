//! Where a script's declarations are. Nothing here has been parsed.

use std::ops::Range;

use typed_index_collections::TiVec;

use super::id::id;
use super::lexer::DirectiveKind;
use crate::text::Span;

id! {
    /// A declaration's place in its [`Outline`]. Ids rise in source order, containers first.
    DeclarationId
}

#[derive(Default)]
pub(crate) struct Outline {
    pub declarations: TiVec<DeclarationId, Declaration>,
    /// The braces that do not pair up.
    pub(super) faults: Vec<Fault>,
    /// `#if`, `#elif`, `#else` and `#endif`.
    pub(super) directives: Vec<(DirectiveKind, Span)>,
    pub(super) names: Vec<Span>,
    /// Where the first container starts that is nested too deep to be entered.
    pub(super) too_deep: Option<usize>,
}

/// A stretch of text that parses by itself: a function, a variable, an enum, or a container of more declarations.
#[derive(Clone, Debug)]
pub(crate) struct Declaration {
    pub span: Span,
    pub shape: Shape,
    pub parent: Option<DeclarationId>,
    /// The offset of the `{` of a function or a container.
    pub brace: Option<usize>,
    /// How many `{` of a body that was cut short are still open at its end.
    pub(super) unclosed: usize,
    /// Its range of [`Outline::names`].
    pub(super) names: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Container(Container),
    /// Ends in `(...);` with no `=`: a function with no body, or a variable with arguments.
    Prototype,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Container {
    Namespace,
    Class,
    Struct,
    Interface,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Fault {
    pub kind: FaultKind,
    /// The text in which it is unclear which container a declaration belongs to.
    pub reach: Span,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum FaultKind {
    /// A container lacks its `}`.
    Unclosed,
    /// A `}` closes nothing. The one that is too many comes after this offset.
    Stray { suspects_from: usize },
    /// A function ends in one branch of an `#if`, and again in the next, which starts at this directive.
    EndsTwice(Span),
}

impl Container {
    /// The nearest kind in which a function may have a body.
    pub fn with_bodies(self) -> Self {
        if self == Self::Interface { Self::Class } else { self }
    }
}

impl Declaration {
    pub fn container(&self) -> Option<Container> {
        if let Shape::Container(container) = self.shape { Some(container) } else { None }
    }

    #[cfg(feature = "cli")]
    pub fn is_function_with_body(&self) -> bool {
        self.brace.is_some() && self.container().is_none()
    }

    /// The text that says what is declared: up to the `{` of a body, or else all of it.
    pub fn head(&self) -> Span {
        Span::new(self.span.start, self.brace.map_or(self.span.end, |brace| brace + 1))
    }

    /// The text that belongs to no declaration inside this one.
    pub fn own_span(&self) -> Span {
        if self.container().is_some() { self.head() } else { self.span }
    }
}

impl Outline {
    /// If they are not, a declaration may be in another container than it seems.
    #[cfg(feature = "cli")]
    pub fn are_braces_paired(&self) -> bool {
        self.faults.is_empty()
    }

    /// The words that a declaration may declare. For `namespace A::B` they are its path.
    pub fn names_of(&self, declaration: &Declaration) -> &[Span] {
        &self.names[declaration.names.clone()]
    }

    /// The kind of container that a declaration is directly in.
    pub fn holder_of(&self, declaration: &Declaration) -> Option<Container> {
        self.declarations[declaration.parent?].container()
    }

    /// The declarations whose own text reaches into `span` or touches it, in order.
    pub fn touching(&self, span: Span) -> impl Iterator<Item = DeclarationId> {
        let all = &self.declarations.raw;
        let first = all.partition_point(|declaration| declaration.own_span().end < span.start);
        let count = all[first..].partition_point(|declaration| declaration.span.start <= span.end);
        (first..first + count).map(DeclarationId::from)
    }

    /// The declaration whose own text holds `offset`.
    pub fn at(&self, offset: usize) -> Option<DeclarationId> {
        let count = self.declarations.raw.partition_point(|declaration| declaration.span.start <= offset);
        let last = DeclarationId::from(count.checked_sub(1)?);
        if self.declarations[last].own_span().contains(offset) { Some(last) } else { None }
    }

    /// The declarations whose own text holds any of these offsets, in order.
    pub fn holding(&self, offsets: impl Iterator<Item = usize>) -> Vec<DeclarationId> {
        let mut ids: Vec<_> = offsets.filter_map(|offset| self.at(offset)).collect();
        ids.sort_unstable();
        ids.dedup();
        ids
    }
}
