//! The paged layout: a body moves to the end of its class, and keeps its lines on a later page.
//!
//! ```text
//!    3  void Arm(int Step) {
//!    4      OnHit.AddUFunction(AslMake_1(this, Step), n"AslInvoke");
//!    7      Log("armed");
//!    8  }
//!    9  TArray<UObject> AslKept_1;        Generated members take the lines between two pages.
//! 1004  void Asl_Arm_OnHit_1(int& Step) {
//! 1005      Count += Step;                This is line 5 of the source.
//! 1006  }
//! 1009  }                                 The rest of the script goes on, on this page.
//! ```
//!
//! The writer pads each body down to its line, so no order of the bodies can give a wrong line. This module looks for
//! an order that needs few pages.

use std::collections::BTreeMap;

use super::code::{Code, Piece, code, directives_around};
use super::edits::{Edit, Edits, LiftedFunction};
use super::names;
use crate::analysis::scopes::LambdaId;
use crate::analysis::{File, Function};

/// Byte code keeps 20 bits of a line's number.
const MOST_LINES: usize = 1 << 20;

/// The comments at the end of a paged script start with these words. A debugger reads them.
pub(crate) const PAGE_NOTE: &str = "// asl page ";
pub(crate) const FRAME_NOTE: &str = "// asl frame ";

/// A page is longer than the script, so that no two of its lines have the same remainder.
pub(crate) fn page_length(text: &str) -> usize {
    let lines = text.lines().count();
    let mut length = 1000;
    while length <= lines {
        length *= 10;
    }
    length
}

/// The bodies of one script that are to go on pages.
pub(super) struct Pages<'a> {
    file: File<'a>,
    /// By the offset of a class's `}`. The end of the text stands for the free functions.
    sections: BTreeMap<usize, Section>,
    notes: Code,
}

#[derive(Default)]
struct Section {
    members: Code,
    bodies: Vec<Body>,
}

struct Body {
    code: Code,
    /// The rows that it takes on its page, with the directives and the namespace around it.
    first_row: isize,
    last_row: isize,
}

impl<'a> Pages<'a> {
    pub fn new(file: File<'a>) -> Self {
        let note = code![Piece::NewLine(0), PAGE_NOTE, page_length(file.text).to_string()];
        Self { file, sections: BTreeMap::new(), notes: note }
    }

    /// Where the bodies of a function go, if the code there is compiled whenever the function is.
    pub fn section_of(&self, function: &Function<'_>) -> Option<usize> {
        let end = match function.place.class {
            Some(class) => self.file.script.outline.declarations[class.id].span.end - 1,
            None => self.file.text.len(),
        };
        self.file.conditions.beyond(end, function.place.declaration().end()).is_empty().then_some(end)
    }

    /// Notes what a debugger should call a lambda's frame.
    pub fn name_frame(&mut self, function: &Function<'_>, id: LambdaId, lifted: &LiftedFunction) {
        let label = function.uses[function.lambdas[id].uses[0]].label;
        let shown = names::frame_name(function.place.name(), label);
        self.notes.extend(code![Piece::NewLine(0), FRAME_NOTE, &lifted.name, " ", shown]);
    }

    pub fn add(&mut self, section: usize, function: &Function<'_>, id: LambdaId, lifted: &LiftedFunction) {
        let place = &function.place;
        let syntax = function.scopes.lambdas[id].syntax;
        let (mut enter, mut leave) = directives_around(self.file.conditions.beyond(place.declaration().end(), section));
        if place.class.is_none() {
            for name in place.namespace.split("::").filter(|name| !name.is_empty()) {
                enter.extend(code![Piece::NewLine(0), "namespace ", name, " {"]);
                leave.splice(0..0, code![Piece::NewLine(0), "}"]);
            }
        }
        let section = self.sections.entry(section).or_default();
        if lifted.has_members() {
            section.members.extend(code![&enter, lifted.members(), &leave]);
        }

        let (before, after) = (code![enter, &lifted.enter], code![&lifted.leave, leave]);
        let row = |offset| self.file.lines.row(offset) as isize;
        let first_row = row(syntax.node.start()) - margin(&before);
        let last_row = row(syntax.body.end()) + margin(&after);
        let code = code![
            own_lines(before),
            Piece::OnPage(syntax.node.start()),
            &lifted.head,
            Piece::Body(syntax.body.span()),
            own_lines(after),
        ];
        section.bodies.push(Body { code, first_row, last_row });
    }

    /// Returns `false`, having done nothing, if the pages would have more lines than the compiler can count.
    pub fn finish(self, out: &mut Edits) -> bool {
        let mut page_count = 1;
        let mut sections = Vec::new();
        for (end, section) in self.sections {
            let pages = fill_pages(section.bodies);
            page_count += pages.len();
            let bodies = pages.into_iter().flatten().flat_map(|body| body.code);
            sections.push((end, code![own_lines(section.members), bodies.collect::<Code>()]));
        }
        if page_count * page_length(self.file.text) > MOST_LINES {
            return false;
        }
        for (end, code) in sections {
            if end == self.file.text.len() {
                out.last_pages = code;
            } else {
                out.edits.push(Edit::before(end, code![code, Piece::OnPage(end)]));
            }
        }
        out.appendix.extend(code![self.notes, Piece::NewLine(0)]);
        true
    }
}

fn own_lines(code: Code) -> Option<Piece> {
    if code.is_empty() { None } else { Some(Piece::OwnLines(code)) }
}

/// How many rows to keep free for some code beside a body. One is to spare, since two bodies may otherwise meet in a row.
fn margin(code: &Code) -> isize {
    let lines = code.iter().filter(|piece| matches!(piece, Piece::Directive(_) | Piece::NewLine(_))).count();
    if lines == 0 { 0 } else { lines as isize + 1 }
}

/// Each body goes on the first page that has room for it.
fn fill_pages(mut bodies: Vec<Body>) -> Vec<Vec<Body>> {
    /// No script that needs more can be paged, so the search stops there.
    const MOST_PAGES: usize = MOST_LINES / 1000;
    bodies.sort_by_key(|body| body.first_row);
    let mut pages: Vec<Vec<Body>> = Vec::new();
    for body in bodies {
        let has_room = |page: &&mut Vec<Body>| page.last().is_some_and(|last| last.last_row <= body.first_row);
        match pages.iter_mut().take(MOST_PAGES).find(has_room) {
            Some(page) => page.push(body),
            None => pages.push(vec![body]),
        }
    }
    pages
}
