//! Fills in the `.as` templates that all generated declarations come from.
//!
//! ```text
//! %template greeting
//! // Comments and directives are not emitted.
//! void $name()
//! {
//!     %each guests
//!     Log("$guest");
//!     %end
//! }
//! ```
//!
//! | In a template | Means |
//! | --- | --- |
//! | `$name`, `${name}` | The value, which is code and may hold spans of the source. |
//! | `%if name`, `%elif name`, `%else`, `%end` | A test: `name` is true or not empty, `!name`, or `name == word`. |
//! | `%each name`, `%end` | Once for each item of a list, inside the `#if` branches that the item exists under. |
//! | `%include name` | Another template, at this indentation. Its name may be a `$value`. |
//! | `/// text` | A comment that the readable layout emits. |
//! | `%set name text` | A value for the rest of this template and for those that it includes. |
//!
//! A line that starts with `)` continues the line before it. A template engine for strings would not do here, since the
//! writer must know which text is the user's, and where a line may be joined.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::code::{Code, Emit, Piece, code, directives_around};
use crate::syntax::Branch;

/// What the names in a template stand for.
#[derive(Clone, Default)]
pub(super) struct Values {
    entries: Vec<(&'static str, Value)>,
    /// For an item of a list, the `#if` branches that it exists under.
    branches: Vec<Arc<Branch>>,
}

#[derive(Clone)]
enum Value {
    Flag(bool),
    Code(Code),
    List(Vec<Values>),
}

impl Values {
    pub fn under(branches: &[Arc<Branch>]) -> Self {
        Self { entries: Vec::new(), branches: branches.to_vec() }
    }

    pub fn with(mut self, name: &'static str, value: impl Emit) -> Self {
        self.entries.push((name, Value::Code(code![value])));
        self
    }

    pub fn flag(mut self, name: &'static str, is_true: bool) -> Self {
        self.entries.push((name, Value::Flag(is_true)));
        self
    }

    pub fn list(mut self, name: &'static str, items: impl IntoIterator<Item = Self>) -> Self {
        self.entries.push((name, Value::List(items.into_iter().collect())));
        self
    }
}

/// A set of templates. They are part of the program, so a mistake in one is a panic.
pub(super) struct Templates(FxHashMap<&'static str, Vec<Line>>);

enum Line {
    Blank,
    Comment(&'static str),
    Text {
        depth: usize,
        parts: Vec<Part>,
    },
    /// Each test with its lines. An `%else` has no test.
    Choice(Vec<(Option<Test>, Vec<Line>)>),
    Each {
        list: &'static str,
        lines: Vec<Line>,
    },
    Include {
        depth: usize,
        name: &'static str,
    },
    Set {
        name: &'static str,
        parts: Vec<Part>,
    },
}

#[derive(Clone, Copy)]
enum Test {
    Holds(&'static str),
    Fails(&'static str),
    Equals { name: &'static str, word: &'static str },
}

enum Part {
    Text(&'static str),
    Value(&'static str),
}

impl Templates {
    pub fn parse(files: &[&'static str]) -> Self {
        let mut templates = FxHashMap::default();
        for section in files.iter().flat_map(|file| file.split("\n%template ").skip(1)) {
            let (name, body) = section.split_once('\n').expect("a template has lines");
            let mut lines: Vec<_> = body.lines().filter(|line| !is_for_template_only(line)).collect();
            while lines.pop_if(|last| last.is_empty()).is_some() {}
            let (lines, end) = parse_lines(&mut lines.into_iter());
            assert_eq!(end, None, "the template `{name}` closes more than it opens");
            templates.insert(name, lines);
        }
        Self(templates)
    }

    /// Each line of the result starts with a [`Piece::NewLine`].
    pub fn fill(&self, name: &str, values: &Values) -> Code {
        let mut out = Code::new();
        self.emit(self.named(name), Scope { values, outer: None }, 0, &mut out);
        out
    }

    fn named(&self, name: &str) -> &[Line] {
        self.0.get(name).unwrap_or_else(|| panic!("there is no template `{name}`"))
    }

    fn emit(&self, lines: &[Line], scope: Scope<'_>, indentation: usize, out: &mut Code) {
        for (index, line) in lines.iter().enumerate() {
            match line {
                Line::Blank => out.push(Piece::BlankLine),
                Line::Comment(text) => out.push(Piece::Comment((*text).to_owned())),
                Line::Text { depth, parts } => {
                    if !matches!(parts[0], Part::Text(text) if text.starts_with(')')) {
                        out.push(Piece::NewLine(indentation + depth));
                    }
                    scope.emit(parts, out);
                }
                Line::Choice(branches) => {
                    let chosen = branches.iter().find(|(test, _)| test.is_none_or(|test| scope.holds(test)));
                    if let Some((_, lines)) = chosen {
                        self.emit(lines, scope, indentation, out);
                    }
                }
                Line::Each { list, lines } => {
                    let Value::List(items) = scope.get(list) else { panic!("`{list}` is no list") };
                    for item in items {
                        let (enter, leave) = directives_around(&item.branches);
                        out.extend(enter);
                        self.emit(lines, Scope { values: item, outer: Some(&scope) }, indentation, out);
                        out.extend(leave);
                    }
                }
                Line::Include { depth, name } => {
                    let name = name.strip_prefix('$').map_or(*name, |value| scope.word(value));
                    self.emit(self.named(name), scope, indentation + depth, out);
                }
                Line::Set { name, parts } => {
                    let mut value = Code::new();
                    scope.emit(parts, &mut value);
                    let values = Values::default().with(name, value);
                    let inner = Scope { values: &values, outer: Some(&scope) };
                    return self.emit(&lines[index + 1..], inner, indentation, out);
                }
            }
        }
    }
}

fn is_for_template_only(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with("//") && !line.starts_with("/// ")
}

/// Reads up to an `%elif`, `%else` or `%end`, and also returns that directive.
fn parse_lines(source: &mut impl Iterator<Item = &'static str>) -> (Vec<Line>, Option<&'static str>) {
    let mut lines = Vec::new();
    while let Some(indented) = source.next() {
        let text = indented.trim_start_matches('\t');
        let depth = indented.len() - text.len();
        let (keyword, argument) = text.split_once(' ').unwrap_or((text, ""));
        lines.push(match keyword {
            "" => Line::Blank,
            "///" => Line::Comment(argument),
            "%elif" | "%else" | "%end" => return (lines, Some(text)),
            "%if" => parse_choice(argument, source),
            "%each" => Line::Each { list: argument, lines: parse_lines(source).0 },
            "%include" => Line::Include { depth, name: argument },
            "%set" => {
                let (name, value) = argument.split_once(' ').expect("`%set` has a name and a value");
                Line::Set { name, parts: parse_parts(value) }
            }
            _ => Line::Text { depth, parts: parse_parts(text) },
        });
    }
    (lines, None)
}

fn parse_choice(first_test: &'static str, source: &mut impl Iterator<Item = &'static str>) -> Line {
    let mut branches = Vec::new();
    let mut test = Some(first_test);
    loop {
        let (lines, end) = parse_lines(source);
        branches.push((test.map(parse_test), lines));
        match end.expect("an `%if` has an `%end`") {
            "%end" => return Line::Choice(branches),
            alternative => test = alternative.strip_prefix("%elif "),
        }
    }
}

fn parse_test(test: &'static str) -> Test {
    if let Some((name, word)) = test.split_once(" == ") {
        return Test::Equals { name, word };
    }
    test.strip_prefix('!').map_or(Test::Holds(test), Test::Fails)
}

fn parse_parts(mut text: &'static str) -> Vec<Part> {
    let mut parts = Vec::new();
    while let Some((before, after)) = text.split_once('$') {
        let (name, rest) = match after.strip_prefix('{') {
            Some(braced) => braced.split_once('}').expect("a `${` is closed"),
            None => after.split_at(after.find(|c: char| !c.is_ascii_lowercase() && c != '_').unwrap_or(after.len())),
        };
        parts.extend([Part::Text(before), Part::Value(name)]);
        text = rest;
    }
    parts.push(Part::Text(text));
    parts
}

/// The values in sight: those of a list's item or a `%set`, and then the ones around them.
#[derive(Clone, Copy)]
struct Scope<'v> {
    values: &'v Values,
    outer: Option<&'v Scope<'v>>,
}

impl<'v> Scope<'v> {
    fn get(self, name: &str) -> &'v Value {
        match (self.values.entries.iter().find(|(known, _)| *known == name), self.outer) {
            (Some((_, value)), _) => value,
            (None, Some(outer)) => outer.get(name),
            (None, None) => panic!("the template is given no `{name}`"),
        }
    }

    fn code(self, name: &str) -> &'v Code {
        let Value::Code(code) = self.get(name) else { panic!("`{name}` is no code") };
        code
    }

    fn word(self, name: &str) -> &'v str {
        if let [Piece::Text(word)] = &self.code(name)[..] { word } else { "" }
    }

    fn holds(self, test: Test) -> bool {
        match test {
            Test::Holds(name) => self.is_set(name),
            Test::Fails(name) => !self.is_set(name),
            Test::Equals { name, word } => self.word(name) == word,
        }
    }

    fn is_set(self, name: &str) -> bool {
        match self.get(name) {
            Value::Flag(is_true) => *is_true,
            Value::Code(code) => !code.is_empty(),
            Value::List(items) => !items.is_empty(),
        }
    }

    fn emit(self, parts: &[Part], out: &mut Code) {
        for part in parts {
            match part {
                Part::Text(text) => text.emit(out),
                Part::Value(name) => self.code(name).emit(out),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filled(file: &'static str, values: &Values) -> String {
        let mut text = String::new();
        for piece in Templates::parse(&[file]).fill("main", values) {
            match piece {
                Piece::Text(part) => text += &part,
                Piece::NewLine(depth) => text += &format!("\n{}", "\t".repeat(depth)),
                other => panic!("unexpected {other:?}"),
            }
        }
        text
    }

    #[test]
    fn a_choice_takes_the_first_test_that_holds() {
        let file = "\n%template main\n%if sink == event\nA\n%elif !is_once\nB\n%else\nC\n%end";
        let choice = |sink, is_once| filled(file, &Values::default().with("sink", sink).flag("is_once", is_once));
        assert_eq!([choice("event", false), choice("", false), choice("timer", true)], ["\nA", "\nB", "\nC"]);
    }

    #[test]
    fn an_item_sees_the_outer_values_and_an_included_template_is_indented() {
        let file = "\n%template main\n{\n\t%each items\n\t%include line\n\t%end\n}\n\n%template line\n// Hidden.\n${ty}& $name;";
        let items = ["A", "B"].map(|name| Values::default().with("name", name));
        let values = Values::default().with("ty", "int").list("items", items);
        assert_eq!(filled(file, &values), "\n{\n\tint& A;\n\tint& B;\n}");
    }
}
