//! The lambda under test, and the function `Make$` that evaluates it and hands it to one or two sinks.
//!
//! ```angelscript
//! void Make_7(UBoard_7 Board, UShelf_7 Shelf, AActor Patron, int Id)
//! {
//!     auto Callback = [Id]() once { Log(f"ran {Id}"); };
//!     Board.Slot.BindLambda(Callback);
//!     Shelf.Timer = System::SetTimer(Callback, 2.0, false);
//! }
//! ```

use crate::board::Board;
use crate::draft::{Draft, Kind, Place};
use crate::model::Sink;
use crate::route::{Route, Value};

/// A way to bind `@Lambda` to `@Slot`, the board's member.
pub struct Binding {
    pub name: &'static str,
    /// `None` if it suits delegates and events.
    only_kind: Option<Kind>,
    statements: &'static str,
    /// A function beside `Make$`. `@Board` is the board's class, and `@Const` makes it const if `Make$` is.
    helper: &'static str,
    /// Whether it works when `asl` does not know the types.
    is_explicit: bool,
    /// Whether `@Lambda` may be a callable local.
    takes_callable: bool,
}

const BINDING: Binding =
    Binding { name: "", only_kind: None, statements: "", helper: "", is_explicit: false, takes_callable: true };
const OF_DELEGATE: Binding = Binding { only_kind: Some(Kind::Delegate), ..BINDING };

pub const BINDINGS: &[Binding] = &[
    Binding { name: "binder", statements: "@Slot.@Bind(@Lambda);", is_explicit: true, ..BINDING },
    Binding {
        name: "binder under #if",
        statements: "\n#if EDITOR\n@Slot.@Bind(@Lambda);\n#endif\n",
        is_explicit: true,
        ..BINDING
    },
    Binding { name: "assignment", statements: "@Slot = ~@Lambda;", ..OF_DELEGATE },
    Binding { name: "assignment of a delegate", statements: "@Slot = @Job(@Lambda);", ..OF_DELEGATE },
    Binding { name: "CreateLambda", statements: "@Slot = @Job::CreateLambda(@Lambda);", ..OF_DELEGATE },
    Binding { name: "through a local", statements: "@Job Local = @Lambda; @Slot = Local;", ..OF_DELEGATE },
    Binding {
        name: "through a reference",
        statements: "Fill$(@Slot, Board, Id);",
        helper: "void Fill$(@Job& Out, @Board Board, int Id) @Const { Out.@Bind(@Lambda); }",
        takes_callable: false,
        ..BINDING
    },
    Binding {
        name: "through a result",
        statements: "@Slot = Build$(Board, Id);",
        helper: "@Job Build$(@Board Board, int Id) @Const { return @Lambda; }",
        takes_callable: false,
        ..OF_DELEGATE
    },
    Binding {
        name: "named owner of a delegate",
        statements: "@Slot.BindWeakLambda(Patron, @Lambda);",
        is_explicit: true,
        takes_callable: false,
        ..OF_DELEGATE
    },
    Binding {
        name: "named owner of an event",
        only_kind: Some(Kind::Event),
        statements: "@Slot.AddWeakLambda(Patron, @Lambda);",
        is_explicit: true,
        takes_callable: false,
        ..BINDING
    },
    Binding {
        name: "handle",
        only_kind: Some(Kind::Event),
        statements: "UObject Handle = @Slot.AddLambda(@Lambda); Shelf.Handle = Handle;",
        helper: "void Remove$(@Board Board, UObject Handle) @Const { @Slot.RemoveLambda(Handle); }",
        takes_callable: false,
        ..BINDING
    },
];

/// What `Make$` is.
#[derive(Clone, Copy, PartialEq)]
pub enum Frame {
    /// A method of `AMaker$`, from which the driver derives.
    Method,
    ConstMethod,
    BoardMethod,
    Function,
    FunctionInNamespace,
}

pub struct Site {
    pub frame: Frame,
    pub is_once: bool,
    pub has_named_owner: bool,
    pub has_handle: bool,
    /// The driver's override of a method that is given the lambda, if there is one.
    pub driver_members: String,
}

impl Site {
    /// Declares `Make$`, the board and `@Job`. `route` is for a `Sink::Argument`.
    pub fn write(draft: &mut Draft, board: &Board, sinks: &[Sink], route: Route) -> Self {
        let (feature, frame) = draft.choose(&[
            ("in a method", Frame::Method),
            ("in a method", Frame::Method),
            ("in a const method", Frame::ConstMethod),
            ("in a method of the board", Frame::BoardMethod),
            ("in a function", Frame::Function),
            ("in a namespace", Frame::FunctionInNamespace),
        ]);
        draft.note(feature);
        let is_once = draft.random.one_in(6);
        let mut site =
            Self { frame, is_once, has_named_owner: false, has_handle: false, driver_members: String::new() };

        let literal = lambda(draft, board, is_once);
        let is_callable = sinks.len() > 1 || draft.random.one_in(8);
        let mut code = Code { statements: String::new(), helpers: String::new(), needs_types: false };
        if is_callable {
            draft.note("callable local");
            code.statements += &format!("auto Callback = {literal};\n        ");
        }
        let lambda = if is_callable { "Callback" } else { &literal };
        for sink in sinks {
            match *sink {
                Sink::Member => site.bind_to_member(draft, &mut code, is_callable),
                Sink::Timer { seconds, loops } => start_timer(draft, &mut code, seconds, loops),
                Sink::Argument(_) => site.pass(draft, &mut code, route),
            }
        }

        let object = if frame == Frame::BoardMethod { draft.choose(&["", "this.", "Board."]) } else { "Board." };
        let Code { statements, helpers, needs_types } = code;
        let functions = format!(
            "    void Make$(@Board Board, UShelf$ Shelf, AActor Patron, int Id) @Const
    {{
        {statements}
    }}
    {helpers}\n"
        );
        let functions = functions
            .replace("@Lambda", lambda)
            .replace("@Slot", &format!("{object}{}", board.path))
            .replace("@Board", board.class)
            .replace("@Const", if frame == Frame::ConstMethod { "const" } else { "" });

        let types_place = if needs_types || frame == Frame::BoardMethod { Place::Home } else { Place::Anywhere };
        draft.declare_type(types_place);
        board.declare(draft, types_place, if frame == Frame::BoardMethod { &functions } else { "" });
        match frame {
            Frame::Method | Frame::ConstMethod => {
                draft.declare(Place::Home, &format!("class AMaker$ : AActor\n{{\n{functions}}}"));
            }
            Frame::BoardMethod => {}
            Frame::Function => draft.declare(Place::Home, &functions),
            Frame::FunctionInNamespace => draft.declare(Place::Home, &format!("namespace Makers$\n{{\n{functions}}}")),
        }
        site
    }

    fn bind_to_member(&mut self, draft: &mut Draft, code: &mut Code, is_callable: bool) {
        let kind = draft.kind;
        let binding = draft.choose_row(BINDINGS, |binding| {
            binding.only_kind.is_none_or(|only| only == kind) && (binding.takes_callable || !is_callable)
        });
        draft.note(binding.name);
        self.has_named_owner = binding.statements.contains("Patron");
        self.has_handle = binding.statements.contains("Handle");
        code.statements += binding.statements;
        code.helpers += binding.helper;
        code.needs_types |= !binding.is_explicit;
    }

    fn pass(&mut self, draft: &mut Draft, code: &mut Code, route: Route) {
        code.needs_types = true;
        if self.frame == Frame::Method && draft.random.one_in(4) {
            draft.note("override of the maker's method");
            let rest = Route { hops: route.hops - 1, ..route }.write(draft, Value::Variable("Job"));
            code.statements += "Submit(Shelf, @Lambda);";
            code.helpers += "void Submit(UShelf$ Shelf, @Job Job) { Job.@Call(); }";
            self.driver_members = format!("void ~Submit~(UShelf$ Shelf, @Job Job) override {{ {rest} }}");
        } else {
            code.statements += &route.write(draft, Value::Lambda("@Lambda"));
        }
    }
}

/// The text of `Make$` so far.
struct Code {
    statements: String,
    helpers: String,
    /// Whether `asl` must see the declarations of `@Job` and the board.
    needs_types: bool,
}

fn start_timer(draft: &mut Draft, code: &mut Code, seconds: usize, loops: bool) {
    draft.note(if loops { "looping timer" } else { "timer" });
    let function = draft.choose(&["SetTimer", "SetTimerDelegate"]);
    code.statements += &format!("Shelf.Timer = System::{function}(@Lambda, {seconds}.0, {loops});");
}

fn lambda(draft: &mut Draft, board: &Board, is_once: bool) -> String {
    let specifier = if is_once { " once" } else { "" };
    if is_once {
        draft.note("once");
    }
    // A destroyed actor becomes null in any capture, but an object that is only dropped must stay.
    if !board.is_actor && draft.random.one_in(4) {
        draft.note("captures the board");
        return format!("[Id, Board](){specifier} {{ Log(f\"ran {{Id + Board.Zero}}\"); }}");
    }
    let captures = draft.choose(&["Id", "=", "int Id", "&Id"]);
    format!("[{captures}](){specifier} {{ Log(f\"ran {{Id}}\"); }}")
}
