//! The one model of a file, which the command and the editor both work from.

use std::borrow::Cow;
use std::sync::{Mutex, OnceLock, PoisonError};

use memchr::memmem;
use rustc_hash::FxHashMap;

use super::conditions::Conditions;
use super::damage::{self, Parsed, Stretch};
use super::facts::{Fact, scan_facts};
use super::lexer::Lexer;
use super::limit::Limit;
use super::outline::{DeclarationId, Outline};
use super::scan;
use super::split::split;
use super::tree::Tree;
use crate::diagnostic::Diagnostic;
use crate::text::{Lines, Span};

/// A script that has been split into declarations. Each is parsed only when it is asked for.
pub(crate) struct Script<'s> {
    pub text: Cow<'s, str>,
    pub lines: Lines,
    pub outline: Outline,
    pub conditions: Conditions,
    /// If the script is beyond a limit, it has no declarations.
    pub limit: Option<Limit>,
    heads: OnceLock<FxHashMap<HeadKey, Vec<usize>>>,
    searches: Mutex<FxHashMap<String, bool>>,
}

/// The name of a function, and the type of one of its parameters unless a directive hides them.
type HeadKey = (Vec<u8>, Option<Vec<u8>>);

fn head_key(fact: Fact<'_>) -> Option<HeadKey> {
    match fact {
        Fact::Takes { function, ty } => Some((function.to_vec(), Some(ty.to_vec()))),
        Fact::TakesAnything { function } => Some((function.to_vec(), None)),
        _ => None,
    }
}

impl<'s> Script<'s> {
    pub fn new(text: Cow<'s, str>) -> Self {
        let read = || {
            if text.len() > Limit::FILE_SIZE {
                return Err(Limit::FileSize);
            }
            let outline = split(text.as_bytes());
            if let Some(at) = outline.too_deep {
                return Err(Limit::ContainerNesting { at });
            }
            Ok((Conditions::new(&text, &outline.directives)?, outline))
        };
        let ((conditions, outline), limit) = match read() {
            Ok(structure) => (structure, None),
            Err(limit) => (Default::default(), Some(limit)),
        };
        Self {
            lines: Lines::new(&text),
            text,
            outline,
            conditions,
            limit,
            heads: OnceLock::new(),
            searches: Mutex::default(),
        }
    }

    /// The offsets of a fact about the parameters of a function. The text is scanned once for all such questions.
    pub fn heads_with(&self, fact: Fact<'_>) -> &[usize] {
        let heads = self.heads.get_or_init(|| {
            let mut heads = FxHashMap::<_, Vec<_>>::default();
            scan_facts(self.text.as_bytes(), |found, offset| {
                if let Some(key) = head_key(found) {
                    heads.entry(key).or_default().push(offset);
                }
            });
            heads
        });
        head_key(fact).and_then(|key| heads.get(&key)).map_or(&[], Vec::as_slice)
    }

    /// The declarations that may hold a lambda, whole or half-typed.
    pub fn lambda_holders(&self) -> Vec<DeclarationId> {
        self.outline.holding(scan::lambda_candidates(self.text.as_bytes()))
    }

    /// Where any of `needles` is in the text, comments and strings included.
    pub fn find<'n>(&self, needles: impl IntoIterator<Item = &'n str>) -> impl Iterator<Item = usize> {
        needles.into_iter().flat_map(|needle| memmem::find_iter(self.text.as_bytes(), needle))
    }

    /// Whether [`Self::find`] finds anything. Each function may ask, so the text is searched once for each needle.
    pub fn contains(&self, needle: &str) -> bool {
        let mut searches = self.searches.lock().unwrap_or_else(PoisonError::into_inner);
        *searches.entry(needle.to_owned()).or_insert_with(|| self.find([needle]).next().is_some())
    }

    /// Parses a declaration and accounts for each of its lambdas. Of a container, that is only the head.
    pub fn parse(&self, id: DeclarationId) -> Result<Parsed<'_>, Limit> {
        damage::examine(&self.stretch(id))
    }

    /// All that reaches into `span`: declarations, and the text between.
    pub fn stretches(&self, span: Span) -> impl Iterator<Item = Stretch<'_>> {
        let all = &self.outline.declarations.raw;
        let first = all.partition_point(|declaration| declaration.own_span().end <= span.start);
        let last = all.partition_point(|declaration| declaration.own_span().end < span.end);
        let stretches = (first..=last).map(DeclarationId::from).flat_map(|id| {
            let gap =
                Stretch { text: &self.text, lines: &self.lines, span: self.gap_before(id), holder: None, unclosed: 0 };
            [Some(gap), self.outline.declarations.get(id).map(|_| self.stretch(id))]
        });
        let is_wanted = move |stretch: &Stretch<'_>| {
            stretch.span.start < span.end
                && span.start < stretch.span.end
                && !stretch.text[stretch.span].trim().is_empty()
        };
        stretches.flatten().filter(is_wanted)
    }

    /// A declaration with its body left out.
    pub fn head(&self, id: DeclarationId) -> Result<Tree<'_>, Limit> {
        let declaration = &self.outline.declarations[id];
        Stretch { span: declaration.head(), unclosed: usize::from(declaration.brace.is_some()), ..self.stretch(id) }
            .parse()?
            .tree()
    }

    pub fn stretch(&self, id: DeclarationId) -> Stretch<'_> {
        let declaration = &self.outline.declarations[id];
        Stretch {
            text: &self.text,
            lines: &self.lines,
            span: declaration.own_span(),
            holder: self.outline.holder_of(declaration),
            unclosed: if declaration.container().is_some() { 1 } else { declaration.unclosed },
        }
    }

    /// The stretches in which braces that do not pair up leave it unclear what a declaration belongs to.
    pub fn doubts(&self) -> impl Iterator<Item = (Span, impl FnOnce() -> Diagnostic)> {
        self.outline.faults.iter().map(move |&fault| (fault.reach, move || fault.diagnostic(&self.text, &self.lines)))
    }

    /// The token after a declaration that ends at `offset`, unless that only ends something.
    pub fn neighbour_after(&self, offset: usize) -> Option<Span> {
        let next = Lexer::new(self.text.as_bytes(), offset).next_code()?.span;
        if matches!(&self.text[next], "}" | ";") { None } else { Some(next) }
    }

    /// As [`Self::neighbour_after`], if it is on the same line.
    pub fn neighbour_on_line(&self, offset: usize) -> Option<Span> {
        self.neighbour_after(offset).filter(|next| !self.text[offset..next.start].contains('\n'))
    }

    /// The text between a declaration and what comes before it: comments, directives, and the ends of containers.
    pub fn gap_before(&self, id: DeclarationId) -> Span {
        let declarations = &self.outline.declarations;
        let start = declarations[..id].last().map_or(0, |before| before.own_span().end);
        Span::new(start, declarations.get(id).map_or(self.text.len(), |declaration| declaration.span.start))
    }
}
