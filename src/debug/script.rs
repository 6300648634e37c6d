//! What one compiled script tells a debugger. It all comes from the text of the output, which the engine has too.
//!
//! ```text
//!    5  OnHit.AddUFunction(AslMake_1(this), n"AslInvoke");     Statement, of source line 5
//!    9  TArray<UObject> AslKept_1;                             Generated
//! 1005  void Asl_Arm_OnHit_1(int Step) {                       Head, of source line 5
//! 1006      Count += Step;                                     Statement, of source line 6
//! ```

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::lower::{FRAME_NOTE, Generated, PAGE_NOTE};
use crate::project::locate::MARKER;
use crate::syntax::scan::tokens;
use crate::syntax::{Container, Declaration, DeclarationId, Outline, split};
use crate::text::{Lines, Span};

/// Lines count from 1, as on the wire.
pub(super) type Line = i32;

/// What the user is shown for a generated name that stands for nothing in the source.
pub(super) const GENERATED: &str = "<generated>";

/// What a line of the output holds. Of several, the last one here counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Content {
    /// Code that stands for no line of the source.
    Generated,
    /// The head of a function or a `{`, and the generated statements that start a block.
    Head,
    /// The user's code, or a part of it.
    Statement,
}

/// Where a breakpoint can go.
#[derive(Debug, PartialEq)]
pub(super) enum Target {
    /// A line of the source, and the lines of the output that have its code.
    Lines(Line, Vec<Line>),
    /// The line's code has been joined onto another line.
    Joined,
    Nowhere,
}

#[derive(Default)]
pub(super) struct Script {
    page_length: Option<Line>,
    contents: FxHashMap<Line, Content>,
    /// For each line of the source, the lines of the output that have its statements. A joined line has none.
    statements: BTreeMap<Line, Vec<Line>>,
    /// The lines of the output that others were joined onto.
    joined: FxHashSet<Line>,
    frame_names: FxHashMap<String, String>,
    /// The line of each lifted function's `{`, unless a statement of its body starts there.
    bare_heads: FxHashMap<String, Line>,
    /// The line of the name of each of the user's classes.
    classes: FxHashMap<String, Line>,
    /// Each `auto Name = 0` that stands for a callable local, with the lines of its function.
    dummies: Vec<(RangeInclusive<Line>, String)>,
}

impl Script {
    pub fn new(text: &str) -> Self {
        let outline = split(text.as_bytes());
        let mut reader = Reader { text, lines: Lines::new(text), outline: &outline, script: Self::default() };
        reader.read_notes();
        reader.read_declarations();
        reader.read_markers();
        reader.script
    }

    pub fn is_paged(&self) -> bool {
        self.page_length.is_some()
    }

    /// It means nothing for a line of [`Content::Generated`].
    pub fn source_line(&self, output_line: Line) -> Line {
        match self.page_length {
            Some(length) if output_line > 0 => (output_line - 1) % length + 1,
            _ => output_line,
        }
    }

    pub fn content(&self, output_line: Line) -> Option<Content> {
        self.contents.get(&output_line).copied()
    }

    pub fn is_joined(&self, output_line: Line) -> bool {
        self.joined.contains(&output_line)
    }

    /// Whether a function runs none of the user's code on a line. A lambda that stays in place shares its first line
    /// with the statement that makes it.
    pub fn is_generated_at(&self, function: &str, output_line: Line) -> bool {
        matches!(self.content(output_line), Some(Content::Generated | Content::Head))
            || self.bare_heads.get(function) == Some(&output_line)
    }

    /// The first line of the source that has code, from `source_line` on.
    pub fn target(&self, source_line: Line) -> Target {
        match self.statements.range(source_line..).next() {
            Some((_, outputs)) if outputs.is_empty() => Target::Joined,
            Some((&line, outputs)) => Target::Lines(line, outputs.clone()),
            None => Target::Nowhere,
        }
    }

    /// What to call a function, if it is a lifted one.
    pub fn frame_name(&self, function: &str) -> Option<String> {
        let Generated::Lifted(stem) = Generated::of(function)? else { return None };
        Some(self.frame_names.get(function).cloned().unwrap_or_else(|| stem.frame_name()))
    }

    /// The line of the class, if the function is a constructor of one of the user's.
    pub fn class_line(&self, function: &str) -> Option<Line> {
        self.classes.get(function).copied()
    }

    /// The locals that only stand for lambdas, in the function around a line.
    pub fn dummies_at(&self, output_line: Line) -> Vec<String> {
        let around = self.dummies.iter().filter(|(lines, _)| lines.contains(&output_line));
        around.map(|(_, name)| name.clone()).collect()
    }
}

struct Reader<'a> {
    text: &'a str,
    lines: Lines,
    outline: &'a Outline,
    script: Script,
}

impl<'a> Reader<'a> {
    fn read_notes(&mut self) {
        for comment in self.text.trim_end().lines().rev().take_while(|line| line.starts_with("//")) {
            if let Some(length) = comment.strip_prefix(PAGE_NOTE) {
                self.script.page_length = length.parse().ok().filter(|&length| length > 0);
            }
            if let Some((function, name)) = comment.strip_prefix(FRAME_NOTE).and_then(|note| note.split_once(' ')) {
                self.script.frame_names.insert(function.to_owned(), name.to_owned());
            }
        }
    }

    fn read_declarations(&mut self) {
        let outline = self.outline;
        let mut generated = self.owning_delegates();
        for (id, declaration) in outline.declarations.iter_enumerated() {
            if declaration.parent.is_some_and(|parent| generated.contains(&parent)) {
                generated.insert(id);
            } else if self.text[declaration.span].starts_with("access ") {
                // An access rule has no code, and a generated one shares the line of its class's `{`.
            } else if generated.contains(&id) || self.has_generated_name(declaration) {
                generated.insert(id);
                for line in self.lines_of(declaration.span) {
                    self.mark(line, Content::Generated);
                }
            } else if declaration.container().is_none() {
                self.read_code(declaration);
            } else if declaration.container() == Some(Container::Class)
                && let Some(&name) = outline.names_of(declaration).first()
            {
                self.script.classes.insert(self.text[name].to_owned(), self.line_of(name.start));
            }
        }

        for (&line, &content) in &self.script.contents {
            if content == Content::Statement {
                let source_line = self.script.source_line(line);
                self.script.statements.entry(source_line).or_default().push(line);
            }
        }
        self.script.statements.values_mut().for_each(|outputs| outputs.sort_unstable());
    }

    /// The struct of an owning delegate has the user's name, but only generated members.
    fn owning_delegates(&self) -> FxHashSet<DeclarationId> {
        let all = self.outline.declarations.iter();
        let fields = all.filter(|declaration| self.names_of(declaration).any(|name| name == "AslInner"));
        fields.filter_map(|field| field.parent).collect()
    }

    fn has_generated_name(&self, declaration: &Declaration) -> bool {
        let is_generated =
            |name| matches!(Generated::of(name), Some(kind) if !matches!(kind, Generated::RenamedCapture(_)));
        self.lifted_name(declaration).is_none() && self.names_of(declaration).any(is_generated)
    }

    fn lifted_name(&self, declaration: &Declaration) -> Option<&'a str> {
        self.names_of(declaration).find(|name| matches!(Generated::of(name), Some(Generated::Lifted(_))))
    }

    fn names_of(&self, declaration: &Declaration) -> impl Iterator<Item = &'a str> + use<'a> {
        let text = self.text;
        self.outline.names_of(declaration).iter().map(move |&name| &text[name])
    }

    /// Reads a function or a variable of the user's, or a lifted function.
    fn read_code(&mut self, declaration: &Declaration) {
        let text = self.text;
        let spans = tokens(text.as_bytes(), declaration.span);
        let words: Vec<&str> = spans.iter().map(|&span| &text[span]).collect();
        let mut head_end = spans.partition_point(|span| Some(span.start) < declaration.brace);
        let mut first_statement = None;
        for (index, span) in spans.iter().enumerate() {
            if index >= head_end && words[index] == "{" {
                head_end = index + 1 + prelude_length(&words[index + 1..]);
            }
            let line = self.line_of(span.start);
            if index < head_end {
                self.mark(line, Content::Head);
            } else {
                self.mark(line, Content::Statement);
                first_statement.get_or_insert(line);
            }
        }

        if let Some((name, brace)) = self.lifted_name(declaration).zip(declaration.brace)
            && first_statement != Some(self.line_of(brace))
        {
            self.script.bare_heads.insert(name.to_owned(), self.line_of(brace));
        }
        for statement in words.windows(5) {
            if let ["auto", name, "=", "0", ";"] = *statement
                && self.is_dummy(name, &words)
            {
                self.script.dummies.push((self.lines_of(declaration.span), name.to_owned()));
            }
        }
    }

    /// A lambda is named after a dummy, and the function never uses the dummy.
    fn is_dummy(&self, name: &str, function: &[&str]) -> bool {
        let mut names = self.outline.declarations.iter().flat_map(|declaration| self.names_of(declaration));
        function.iter().filter(|&&word| word == name).count() == 1
            && names.any(|other| matches!(Generated::of(other), Some(Generated::Lifted(stem)) if stem.has_label(name)))
    }

    fn read_markers(&mut self) {
        for (offset, _) in self.text.match_indices(MARKER) {
            let number = self.text[offset + MARKER.len()..].split('*').next();
            if let Some(source_line) = number.and_then(|number| number.parse().ok()) {
                self.script.statements.entry(source_line).or_default();
                self.script.joined.insert(self.line_of(offset));
            }
        }
    }

    fn mark(&mut self, line: Line, content: Content) {
        let known = self.script.contents.entry(line).or_insert(content);
        *known = content.max(*known);
    }

    fn line_of(&self, offset: usize) -> Line {
        self.lines.row(offset) as Line + 1
    }

    fn lines_of(&self, span: Span) -> RangeInclusive<Line> {
        self.line_of(span.start)..=self.line_of(span.end)
    }
}

/// How many tokens at the start of a block only move its parameters into boxes, or make references to boxes.
fn prelude_length(block: &[&str]) -> usize {
    let mut length = 0;
    for statement in block.split_inclusive(|&word| matches!(word, ";" | "{" | "}")) {
        if !declares_generated_local(statement) {
            break;
        }
        length += statement.len();
    }
    length
}

/// `int& AslValue0_Count = ...` does. The user's `if (Done) AslValue0_Count = 0` has more than a type before the name.
fn declares_generated_local(statement: &[&str]) -> bool {
    let Some(equals) = statement.iter().position(|&word| word == "=") else { return false };
    let [ty @ .., name] = &statement[..equals] else { return false };
    let is_type = !ty.is_empty() && !ty.iter().any(|&word| matches!(word, "(" | "[" | "." | "return" | "do"));
    is_type && matches!(Generated::of(name), Some(Generated::Shared(_) | Generated::BoxReference(_)))
}
