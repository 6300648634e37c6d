//! Which `#if` branches each part of a script is in.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::lexer::{DirectiveKind, is_word_byte};
use super::limit::Limit;
use crate::text::Span;

/// One branch of an `#if` group.
#[derive(Debug)]
pub(crate) struct Branch {
    directive: String,
    /// Tells this branch from others that are spelt the same.
    start: usize,
    /// An `#else` has none.
    test: Option<Requirement>,
    /// The branch before it in its group.
    earlier: Option<Arc<Branch>>,
    /// How many branches of its group there are up to it.
    ordinal: usize,
}

/// What a directive asks about. A condition more involved than `FLAG` or `!FLAG` counts as a flag of its own.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Flag<'a> {
    IsOn(&'a str),
    IsDefined(&'a str),
}

/// A flag, by its number in the script, and the value that it must have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Requirement {
    flag: usize,
    value: bool,
}

impl Requirement {
    fn opposite(self) -> Self {
        Self { value: !self.value, ..self }
    }
}

impl PartialEq for Branch {
    fn eq(&self, other: &Self) -> bool {
        self.start == other.start
    }
}

impl Branch {
    /// The directives that lead into it, such as `#if A`, `#elif B`, `#else`.
    pub fn directives(&self) -> Vec<&str> {
        let mut directives: Vec<_> = self.and_earlier().map(|branch| branch.directive.as_str()).collect();
        directives.reverse();
        directives
    }

    /// The `FLAG` of an `#if FLAG` or an `#elif FLAG`.
    pub fn required_flag(&self) -> Option<&str> {
        match test_of(&self.directive)? {
            (Flag::IsOn(name), true) if is_word(name) => Some(name),
            _ => None,
        }
    }

    fn and_earlier(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |branch| branch.earlier.as_deref())
    }

    /// What must hold for the branch to be compiled.
    fn requirements(&self) -> impl Iterator<Item = Requirement> {
        let failed = self.and_earlier().skip(1).filter_map(|earlier| earlier.test);
        failed.map(Requirement::opposite).chain(self.test)
    }
}

fn test_of(directive: &str) -> Option<(Flag<'_>, bool)> {
    if let Some(name) = directive.strip_prefix("#ifndef") {
        return Some((Flag::IsDefined(name.trim()), false));
    }
    if let Some(name) = directive.strip_prefix("#ifdef") {
        return Some((Flag::IsDefined(name.trim()), true));
    }
    let test = directive.strip_prefix("#if").or(directive.strip_prefix("#elif"))?.trim();
    match test.strip_prefix('!') {
        Some(name) if is_word(name) => Some((Flag::IsOn(name), false)),
        _ => Some((Flag::IsOn(test), true)),
    }
}

fn is_word(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(is_word_byte)
}

#[derive(Default)]
pub(crate) struct Conditions {
    stretches: Vec<Stretch>,
}

/// The text from one conditional directive to the next.
struct Stretch {
    start: usize,
    /// Outermost first.
    open: Vec<Arc<Branch>>,
    /// Sorted.
    requirements: OnceLock<Vec<Requirement>>,
}

impl Conditions {
    pub(super) fn new(text: &str, directives: &[(DirectiveKind, Span)]) -> Result<Self, Limit> {
        let mut flags: FxHashMap<Flag<'_>, usize> = FxHashMap::default();
        let mut open: Vec<Arc<Branch>> = Vec::new();
        let mut stretches = Vec::new();
        for &(kind, span) in directives {
            let earlier = if kind == DirectiveKind::If { None } else { open.pop() };
            if kind == DirectiveKind::If || (kind == DirectiveKind::Alternative && earlier.is_some()) {
                let directive = text[span].trim_end();
                let test = test_of(directive);
                let next_number = flags.len();
                open.push(Arc::new(Branch {
                    directive: directive.to_owned(),
                    start: span.start,
                    test: test
                        .map(|(flag, value)| Requirement { flag: *flags.entry(flag).or_insert(next_number), value }),
                    ordinal: earlier.as_ref().map_or(1, |earlier| earlier.ordinal + 1),
                    earlier,
                }));
            }
            if open.iter().map(|branch| branch.ordinal).sum::<usize>() > Limit::CONDITIONS {
                return Err(Limit::Conditions { at: span.start });
            }
            stretches.push(Stretch { start: span.start, open: open.clone(), requirements: OnceLock::new() });
        }
        Ok(Self { stretches })
    }

    fn stretch_at(&self, offset: usize) -> Option<&Stretch> {
        self.stretches[..self.stretches.partition_point(|stretch| stretch.start < offset)].last()
    }

    /// The branches open at `offset`, outermost first.
    pub fn at(&self, offset: usize) -> &[Arc<Branch>] {
        self.stretch_at(offset).map_or(&[], |stretch| &stretch.open)
    }

    /// The branches open at `offset` and not at `base`.
    pub fn beyond(&self, offset: usize, base: usize) -> &[Arc<Branch>] {
        let (open, base) = (self.at(offset), self.at(base));
        &open[open.iter().zip(base).take_while(|(a, b)| a == b).count()..]
    }

    fn requirements(&self, offset: usize) -> &[Requirement] {
        let Some(stretch) = self.stretch_at(offset) else { return &[] };
        stretch.requirements.get_or_init(|| {
            let mut all: Vec<_> = stretch.open.iter().flat_map(|branch| branch.requirements()).collect();
            all.sort_unstable();
            all
        })
    }

    /// Whether the code at `a` and the code at `b` are never compiled together.
    pub fn exclude_each_other(&self, a: usize, b: usize) -> bool {
        let (a, b) = (self.requirements(a), self.requirements(b));
        let (fewer, more) = if a.len() < b.len() { (a, b) } else { (b, a) };
        fewer.iter().any(|requirement| more.binary_search(&requirement.opposite()).is_ok())
    }

    /// Whether one of `places` is compiled whenever `offset` is.
    pub fn cover(&self, places: &[usize], offset: usize) -> bool {
        let mut coverage = self.coverage_of(offset);
        places.iter().any(|&place| coverage.add(place))
    }

    /// As [`Self::cover`], for places that are found one at a time.
    pub fn coverage_of(&self, offset: usize) -> Coverage<'_> {
        Coverage { conditions: self, given: self.requirements(offset), flags: Vec::new(), needs: Vec::new() }
    }
}

pub(crate) struct Coverage<'c> {
    conditions: &'c Conditions,
    given: &'c [Requirement],
    flags: Vec<usize>,
    /// What each place requires beyond what is given: the bits of `flags` that must be on, and those that must be off.
    needs: Vec<(u32, u32)>,
}

impl Coverage<'_> {
    /// Every setting of the flags is tried, so a place that would bring more is left out.
    const MOST_FLAGS: usize = 10;

    /// Returns whether the places so far cover the offset.
    pub fn add(&mut self, place: usize) -> bool {
        let (mut on, mut off) = (0, 0);
        for requirement in self.conditions.requirements(place) {
            if self.given.binary_search(requirement).is_ok() {
                continue;
            }
            let bit = self.flags.iter().position(|&flag| flag == requirement.flag).unwrap_or(self.flags.len());
            if bit == Self::MOST_FLAGS {
                return false;
            }
            if bit == self.flags.len() {
                self.flags.push(requirement.flag);
            }
            *if requirement.value { &mut on } else { &mut off } |= 1 << bit;
        }
        if (on, off) == (0, 0) {
            return true;
        }
        if self.needs.contains(&(on, off)) {
            return false;
        }
        self.needs.push((on, off));
        let is_covered = |setting: u32| self.needs.iter().any(|&(on, off)| setting & on == on && setting & off == 0);
        (0..1 << self.flags.len()).all(is_covered)
    }
}
