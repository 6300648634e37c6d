//! Which `#if` branches each part of a file is in.

use std::rc::Rc;

use super::{Kind, Limit, Tree, scan};

/// One branch of an `#if` group.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Branch {
    /// The directives that lead into it, such as `#if A`, `#elif B`, `#else`.
    pub directives: Vec<String>,
    /// Tells this branch from others that are spelt the same.
    start: usize,
}

/// A flag and the value that it must have.
type Literal<'a> = (&'a str, bool);

impl Branch {
    /// What must hold for the branch to be compiled.
    fn literals(&self) -> impl Iterator<Item = Literal<'_>> {
        let last = self.directives.len() - 1;
        let literal =
            move |(index, directive)| test_of(directive).map(|(flag, value)| (flag, value == (index == last)));
        self.directives.iter().map(String::as_str).enumerate().filter_map(literal)
    }

    /// The flag of an `#if FLAG` or `#elif FLAG` branch. It is on whenever the branch is compiled.
    pub fn flag_that_is_on(&self) -> Option<&str> {
        let (word, flag) = self.directives.last()?.split_once([' ', '\t'])?;
        (matches!(word, "#if" | "#elif") && is_word(flag.trim())).then(|| flag.trim())
    }
}

/// A condition more involved than `FLAG` or `!FLAG` counts as a flag of its own.
fn test_of(directive: &str) -> Option<Literal<'_>> {
    if let Some(flag) = directive.strip_prefix("#ifndef") {
        return Some((flag, false));
    }
    // Being defined is not being on. The space that is left on the flag keeps the two apart.
    if let Some(flag) = directive.strip_prefix("#ifdef") {
        return Some((flag, true));
    }
    let test = directive.strip_prefix("#if").or(directive.strip_prefix("#elif"))?.trim();
    Some(test.strip_prefix('!').filter(|flag| is_word(flag)).map_or((test, true), |flag| (flag, false)))
}

fn is_word(text: &str) -> bool {
    text.bytes().all(scan::is_word_byte)
}

/// The branches that are open at each offset, outermost first.
pub(crate) struct Conditions {
    changes: Vec<(usize, Vec<Rc<Branch>>)>,
}

impl Conditions {
    pub fn new(tree: &Tree<'_>) -> Result<Self, Limit> {
        let mut open: Vec<Rc<Branch>> = Vec::new();
        let mut changes = Vec::new();
        for node in tree.root().subtree().filter(|node| node.kind().is_conditional_directive()) {
            let closed = if node.is(Kind::IfDirective) { None } else { open.pop() };
            if node.is(Kind::IfDirective) || (closed.is_some() && !node.is(Kind::EndifDirective)) {
                let mut directives = closed.map_or(Vec::new(), |branch| branch.directives.clone());
                directives.push(node.text().trim_end().to_owned());
                open.push(Rc::new(Branch { directives, start: node.start() }));
            }
            if open.iter().map(|branch| branch.directives.len()).sum::<usize>() > Limit::CONDITIONS {
                return Err(Limit::Conditions { at: node.start() });
            }
            changes.push((node.start(), open.clone()));
        }
        Ok(Self { changes })
    }

    pub fn at(&self, offset: usize) -> &[Rc<Branch>] {
        let passed = &self.changes[..self.changes.partition_point(|&(start, _)| start < offset)];
        passed.last().map_or(&[], |(_, open)| open)
    }

    /// The branches open at `offset` and not at `base`.
    pub fn beyond(&self, offset: usize, base: usize) -> &[Rc<Branch>] {
        let (open, base) = (self.at(offset), self.at(base));
        &open[open.iter().zip(base).take_while(|(a, b)| a == b).count()..]
    }

    fn literals(&self, offset: usize) -> impl Iterator<Item = Literal<'_>> {
        self.at(offset).iter().flat_map(|branch| branch.literals())
    }

    /// Whether the code at `a` and the code at `b` are never compiled together.
    pub fn exclude_each_other(&self, a: usize, b: usize) -> bool {
        self.literals(a).any(|(flag, value)| self.literals(b).any(|other| other == (flag, !value)))
    }

    /// Whether one of `places` is compiled whenever `offset` is.
    pub fn cover(&self, places: &[usize], offset: usize) -> bool {
        const MOST_FLAGS: usize = 10;
        let given: Vec<_> = self.literals(offset).collect();
        let needs = |&place| self.literals(place).filter(|literal| !given.contains(literal)).collect();
        let needs: Vec<Vec<Literal<'_>>> = places.iter().map(needs).collect();
        if needs.iter().any(Vec::is_empty) {
            return true;
        }
        let mut flags: Vec<&str> = needs.iter().flatten().map(|&(flag, _)| flag).collect();
        flags.sort_unstable();
        flags.dedup();
        let holds = |&(flag, value): &Literal<'_>, setting: u32| {
            flags.binary_search(&flag).is_ok_and(|bit| (setting >> bit & 1 == 1) == value)
        };
        let is_covered = |setting| needs.iter().any(|need| need.iter().all(|literal| holds(literal, setting)));
        flags.len() <= MOST_FLAGS && (0..1 << flags.len()).all(is_covered)
    }
}
