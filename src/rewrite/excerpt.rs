//! The part of an expansion that belongs to one lambda.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::Rewrite;
use crate::lower::readable_names::{hash_in, is_access_rule, is_call_helper};
use crate::lower::{READABLE_APPENDIX, SubjectKind, Subjects};
use crate::syntax::{DeclarationId, Script, scan};
use crate::text::{Lines, Source, Span};

/// For the lambdas on a line of `source`: the function around them, their lifted functions, and their members and
/// classes. Lines count from 1. There is no excerpt if the line has no lambda.
pub(crate) fn of_line(expansion: &Rewrite<'_>, source: &[u8], line: usize) -> Option<Vec<u8>> {
    let lines = Lines::new(&Source::decode(source).text());
    let lambdas = lambdas_on(&expansion.subjects, &lines, line.checked_sub(1)?);
    if lambdas.is_empty() {
        return None;
    }
    let output = Source::decode(expansion.output()?);
    let script = Script::new(output.text());
    let (text, outline) = (&*script.text, &script.outline);
    let hashes_in = |span| scan::words_in(text, span).filter_map(|word| hash_in(&text[word], &expansion.subjects));

    // Each generated declaration, by the name that it declares.
    let mut generated = Vec::new();
    for (id, declaration) in outline.declarations.iter_enumerated() {
        let mut names = outline.names_of(declaration).iter().map(|&name| &text[name]);
        if let Some((name, hash)) = names.find_map(|name| Some((name, hash_in(name, &expansion.subjects)?)))
            && !is_access_rule(name, &expansion.subjects)
            && !text[declaration.span].starts_with("access ")
        {
            generated.push((id, name, hash));
        }
    }
    let is_wanted = |hash: &str| lambdas.iter().any(|&(wanted, _)| wanted == hash);
    let mut hashes = FxHashSet::default();
    for &(id, name, hash) in &generated {
        let span = outline.declarations[id].span;
        if is_wanted(hash) || (is_call_helper(name) && hashes_in(span).any(is_wanted)) {
            hashes.extend(hashes_in(span));
        }
    }
    let mut shown: BTreeSet<_> = generated.iter().filter(|(.., hash)| hashes.contains(hash)).map(|it| it.0).collect();
    shown.extend(lambdas.iter().filter_map(|&(_, within)| outline.at(expansion.output_offset(within))));
    Some(print(&script, output.bytes(), &shown))
}

/// The lambdas that start on a row, or else the innermost around it. Each has its hash and an offset in its function.
fn lambdas_on<'a>(subjects: &'a Subjects, lines: &Lines, row: usize) -> Vec<(&'a str, usize)> {
    let mut around = Vec::new();
    for (hash, subject) in subjects {
        if let SubjectKind::Lambda { span, within, .. } = subject.kind
            && (lines.row(span.start)..=lines.row(span.end)).contains(&row)
        {
            around.push((span.start, hash.as_str(), within));
        }
    }
    let innermost = around.iter().map(|&(start, ..)| start).max();
    around.retain(|&(start, ..)| lines.row(start) == row || Some(start) == innermost);
    around.into_iter().map(|(_, hash, within)| (hash, within)).collect()
}

/// The declarations, inside the heads and braces of their classes and namespaces.
fn print(script: &Script<'_>, bytes: &[u8], shown: &BTreeSet<DeclarationId>) -> Vec<u8> {
    let (text, lines, declarations) = (&*script.text, &script.lines, &script.outline.declarations);
    let mut printer = Printer { script, bytes, out: Vec::new(), last_row: None, follows_brace: false };
    let mut open = Vec::<DeclarationId>::new();
    let close = |printer: &mut Printer<'_>, container: DeclarationId| {
        printer.line(&format!("{}}}", lines.indentation(text, declarations[container].span.start)));
    };
    for &id in shown {
        let mut containers: Vec<_> =
            std::iter::successors(declarations[id].parent, |&it| declarations[it].parent).collect();
        if containers.iter().any(|container| shown.contains(container)) {
            continue;
        }
        containers.reverse();
        while let Some(container) = open.pop_if(|container| !containers.contains(container)) {
            close(&mut printer, container);
        }
        for &container in &containers[open.len()..] {
            printer.declaration(declarations[container].head(), false);
            printer.follows_brace = true;
            open.push(container);
        }
        printer.declaration(declarations[id].span, true);
    }
    while let Some(container) = open.pop() {
        close(&mut printer, container);
    }
    printer.out
}

struct Printer<'a> {
    script: &'a Script<'a>,
    bytes: &'a [u8],
    out: Vec<u8>,
    /// The last row of the expansion that has been printed.
    last_row: Option<usize>,
    follows_brace: bool,
}

impl Printer<'_> {
    /// A whole declaration comes with the comments above it, and inside its `#if` branches.
    fn declaration(&mut self, span: Span, is_whole: bool) {
        let (text, lines) = (&*self.script.text, &self.script.lines);
        let is_comment = |row: usize| {
            let line = text[lines.span(text, row)].trim();
            line.starts_with("//") && line != READABLE_APPENDIX
        };
        let mut first_row = lines.row(span.start);
        while is_whole && first_row > 0 && is_comment(first_row - 1) {
            first_row -= 1;
        }
        if !std::mem::take(&mut self.follows_brace) && self.last_row.is_some_and(|last| last + 1 != first_row) {
            self.line("");
        }
        let branches = if is_whole { self.script.conditions.at(span.start) } else { &[] };
        for directive in branches.iter().flat_map(|branch| branch.directives()) {
            self.line(directive);
        }
        self.out.extend_from_slice(&self.bytes[lines.start(first_row)..span.end]);
        self.line("");
        for _ in branches {
            self.line("#endif");
        }
        self.last_row = Some(lines.row(span.end));
    }

    fn line(&mut self, line: &str) {
        self.out.extend_from_slice(line.as_bytes());
        self.out.extend_from_slice(super::style::line_end(&self.script.text, &self.script.lines).as_bytes());
    }
}
