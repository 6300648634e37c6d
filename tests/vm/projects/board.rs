//! The object whose delegate or event the lambda is bound to, and the code that copies that member.
//!
//! ```angelscript
//! class UBoard_7 : UObject { FJob_7 Slot; FJob_7 Peek() { return Slot; } }
//! void Take_7(UBoard_7 Board, UShelf_7 Shelf) { Shelf.Jobs.Add(Board.Peek()); }
//! ```

use crate::draft::{Draft, Place};
use crate::route::{Route, Value};

/// How the board holds its delegate.
struct Field {
    name: &'static str,
    members: &'static str,
    /// The expression for the delegate, in a method of the board.
    path: &'static str,
}

const PLAIN_FIELD: Field = Field { name: "plain member", members: "@Job ~Slot~;", path: "Slot" };

const OTHER_FIELDS: &[Field] = &[
    Field { name: "property", members: "UPROPERTY() @Job Slot;", path: "Slot" },
    Field { name: "member in a struct", members: "FCase$ Case;", path: "Case.Slot" },
    Field {
        name: "member behind a getter",
        members: "@Job Inner; @Job& GetSlot() { return Inner; }",
        path: "GetSlot()",
    },
];

/// A way to get a copy of the delegate. `@Path` is the field's path, and `@Next` is the route that is given `result`.
pub struct Read {
    pub name: &'static str,
    /// The body of `Take$`.
    statements: &'static str,
    members: &'static str,
    subclass_members: &'static str,
    result: &'static str,
    /// The path that the field must have, if the read spells it out.
    only_path: Option<&'static str>,
    /// How often it is chosen. Reads that need one field count more, and so do those outside the board's class, which
    /// can be in a script that `asl` might miss.
    weight: usize,
}

const READ: Read =
    Read { name: "", statements: "@Next", members: "", subclass_members: "", result: "", only_path: None, weight: 1 };

pub const READS: &[Read] = &[
    Read { name: "read from outside", result: "Board.@Path", weight: 4, ..READ },
    Read {
        name: "read into a local",
        statements: "auto Copy = ~Board.~@Path~; @Next",
        result: "Copy",
        weight: 2,
        ..READ
    },
    Read { name: "read by a method", members: "@Job Peek() { return ~@Path~; }", result: "Board.Peek()", ..READ },
    Read {
        name: "read by a getter",
        statements: "@Job Copy = Board.Current; @Next",
        members: "@Job GetCurrent() property { return ~this.@Path~; }",
        result: "Copy",
        ..READ
    },
    Read {
        name: "read into a reference",
        statements: "@Job Copy; Board.CopyTo(Copy); @Next",
        members: "void CopyTo(@Job& Out) { Out = ~@Path~; }",
        result: "Copy",
        ..READ
    },
    Read {
        name: "read in the class",
        statements: "Board.Take(Shelf);",
        members: "void Take(UShelf$ Shelf) { @Next }",
        result: "@Path",
        ..READ
    },
    Read {
        name: "read in a subclass",
        statements: "Cast<@Subclass>(Board).Take(Shelf);",
        subclass_members: "void Take(UShelf$ Shelf) { @Next }",
        result: "@Path",
        ..READ
    },
    Read {
        name: "read with its struct",
        statements: "FCase$ Whole = Board.Case; @Next",
        result: "Whole.Slot",
        only_path: Some("Case.Slot"),
        weight: 8,
        ..READ
    },
    Read {
        name: "read by a capture",
        statements: "@Job Copy = Board.Wrap(); @Next",
        members: "@Job Wrap() { @Job Made; Made.@Bind([~Slot~]() { Slot.@Call(); }); return Made; }",
        result: "Copy",
        only_path: Some("Slot"),
        weight: 2,
        ..READ
    },
    Read {
        name: "read by a typed capture",
        statements: "@Job Copy = Board.Wrap(); @Next",
        members: "@Job Wrap() { @Job Made; Made.@Bind([@Job ~Slot~]() { Slot.@Call(); }); return Made; }",
        result: "Copy",
        only_path: Some("Slot"),
        weight: 2,
        ..READ
    },
];

pub struct Board {
    pub is_actor: bool,
    /// `UBoard$`, or `ABoard$`.
    pub class: &'static str,
    /// The class of the objects, which may be a subclass.
    pub made_class: &'static str,
    pub path: &'static str,
    /// Whether some script copies the member.
    pub is_copied: bool,
    /// Whether one of its methods makes closures around copies. Those end with the board.
    pub owns_copies: bool,
    members: String,
}

impl Board {
    /// Chooses the field. With a `copier`, it also declares `Take$`, which sends a copy along that route.
    pub fn new(draft: &mut Draft, copier: Option<&Route>) -> Self {
        let field = if draft.random.one_in(3) { draft.choose_row(OTHER_FIELDS, |_| true) } else { &PLAIN_FIELD };
        draft.note(field.name);
        let is_actor = draft.random.one_in(2);
        let class = if is_actor { "ABoard$" } else { "UBoard$" };
        let members = field.members.to_owned();
        let mut board = Self {
            is_actor,
            class,
            made_class: class,
            path: field.path,
            is_copied: copier.is_some(),
            owns_copies: false,
            members,
        };
        if let Some(route) = copier {
            board.add_copier(draft, route);
        }
        board
    }

    pub fn is_behind_getter(&self) -> bool {
        self.path.ends_with("()")
    }

    fn add_copier(&mut self, draft: &mut Draft, route: &Route) {
        let mut reads = Vec::new();
        for read in READS.iter().filter(|read| read.only_path.is_none_or(|path| path == self.path)) {
            reads.extend(std::iter::repeat_n(read, read.weight));
        }
        let read = draft.choose(&reads);
        draft.note(read.name);
        let (class, path) = (self.class, self.path);
        let subclass = if self.is_actor { "ASubBoard$" } else { "USubBoard$" };
        let next = route.write(draft, Value::Variable(&read.result.replace("@Path", path)));
        let fill =
            |template: &str| template.replace("@Path", path).replace("@Subclass", subclass).replace("@Next", &next);

        self.members += &format!("\n    {}", fill(read.members));
        self.owns_copies = read.members.contains("@Bind");
        if !read.subclass_members.is_empty() {
            self.made_class = subclass;
            draft
                .declare(Place::Anywhere, &format!("class {subclass} : {class} {{ {} }}", fill(read.subclass_members)));
        }
        let take = format!("void Take$({class} Board, UShelf$ Shelf) {{ {} }}", fill(read.statements));
        draft.declare(Place::Anywhere, &take);
    }

    pub fn declare(&self, draft: &mut Draft, place: Place, more_members: &str) {
        let Self { class, members, .. } = self;
        let parent = if self.is_actor { "AActor" } else { "UObject" };
        let place = if self.owns_copies && place == Place::Anywhere { Place::Rewritten } else { place };
        if members.contains("FCase$ Case") {
            draft.declare(place, "struct FCase$ { @Job Slot; }");
        }
        draft.declare(
            place,
            &format!("class {class} : {parent}\n{{\n    int Zero = 0;\n    {members}\n{more_members}}}"),
        );
    }
}
