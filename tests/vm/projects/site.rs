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

use crate::bindings::{self, Unbinding};
use crate::board::Board;
use crate::contracts::Clock;
use crate::draft::{Draft, Kind, Place};
use crate::lambda::Lambda;
use crate::route::{Route, Value};
use crate::rules::{Added, Sink};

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
    pub lambda: Lambda,
    pub is_callable: bool,
    pub has_named_owner: bool,
    /// If there is one, `Remove$` removes it.
    pub handle: Option<Added>,
    /// Whether there is an `Unbind$`, which calls `UnbindObject(this)`.
    pub can_unbind: bool,
    /// Whether the lambda meets the board's member in one statement.
    pub binds_directly: bool,
    pub binds_under_directive: bool,
    /// Whether the board's member is given to a function.
    pub passes_member: bool,
    /// Whether `asl` is sure to see the declarations of `@Job` and the board.
    pub sees_types: bool,
    /// The driver's override of a method that is given the lambda, if there is one.
    pub driver_members: String,
}

impl Frame {
    pub fn choose(draft: &mut Draft) -> Self {
        let (feature, frame) = draft.choose(&[
            ("in a method", Self::Method),
            ("in a method", Self::Method),
            ("in a const method", Self::ConstMethod),
            ("in a method of the board", Self::BoardMethod),
            ("in a function", Self::Function),
            ("in a namespace", Self::FunctionInNamespace),
        ]);
        draft.note(feature);
        frame
    }
}

impl Site {
    /// Declares `Make$`, the board and `@Job`. `route` is for a `Sink::Argument`, and `clock` for a `Sink::Clock`.
    pub fn write(
        draft: &mut Draft,
        frame: Frame,
        board: &Board,
        sinks: &[Sink],
        route: &Route,
        clock: Option<Clock>,
    ) -> Self {
        let lambda = Lambda::choose(draft, board);
        let literal = lambda.text.clone();
        let has_named_owner = clock.is_some_and(|clock| clock.has_named_owner);
        let is_callable = sinks.len() > 1 || (!has_named_owner && draft.random.one_in(8));
        let mut site = Self {
            frame,
            lambda,
            is_callable,
            has_named_owner,
            handle: None,
            can_unbind: false,
            binds_directly: false,
            binds_under_directive: false,
            passes_member: false,
            sees_types: frame == Frame::BoardMethod || clock.is_some() || !draft.random.one_in(3),
            driver_members: String::new(),
        };

        let mut code = Code::default();
        if is_callable {
            draft.note("callable local");
            code.statements += &format!("auto Callback = {literal};\n        ");
        }
        let lambda = if is_callable { "Callback" } else { &literal };
        for sink in sinks {
            match *sink {
                Sink::Member => site.bind_to_member(draft, &mut code, board),
                Sink::Timer { seconds, loops } => start_timer(draft, &mut code, seconds, loops),
                Sink::Argument(_) => site.pass(draft, &mut code, route),
                Sink::Clock { .. } => code.statements += &clock.unwrap().statement(),
            }
        }

        let object = if frame == Frame::BoardMethod { draft.choose(&["", "this.", "Board."]) } else { "Board." };
        let Code { statements, helpers } = code;
        let functions = format!(
            "    void Make$(@Board Board, UShelf$ Shelf, AActor Patron, int Id) @Const
    {{
        {statements}
    }}
    {helpers}\n"
        );
        let functions = functions
            .replace("@Lambda", lambda)
            .replace("@Slot", "@Object@Path")
            .replace("@Object", object)
            .replace("@Path", board.path)
            .replace("@Board", board.class)
            .replace("@Const", if frame == Frame::ConstMethod { "const" } else { "" });

        let mut board_members = clock.map(|clock| clock.declare(draft)).unwrap_or_default();
        if frame == Frame::BoardMethod {
            board_members += &functions;
        }
        let types_place = if site.sees_types { Place::Home } else { Place::Anywhere };
        draft.declare_type(types_place);
        board.declare(draft, types_place, &board_members);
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

    fn bind_to_member(&mut self, draft: &mut Draft, code: &mut Code, board: &Board) {
        let kind = draft.kind;
        let binding = draft.choose_row(bindings::ALL, |binding| {
            binding.only_kind.is_none_or(|only| only == kind) && (binding.takes_callable || !self.is_callable)
        });
        draft.note(binding.name);
        self.has_named_owner = binding.statements.contains("Patron");
        self.binds_directly = binding.is_direct;
        self.binds_under_directive = binding.statements.contains("#if");
        self.sees_types |= !binding.is_explicit;
        code.statements += binding.statements;
        code.helpers += binding.helper;

        if binding.statements.contains("Handle") {
            let is_member = binding.is_direct && !board.is_behind_getter();
            self.handle = Some(if is_member { Added::ToMember } else { Added::ThroughReference });
            let removal = draft.choose_row(bindings::REMOVALS, |_| true);
            self.add_unbinding(draft, code, removal);
        }

        // `UnbindObject` takes no const object.
        let has_this = matches!(self.frame, Frame::Method | Frame::BoardMethod);
        self.can_unbind = kind == Kind::Event && has_this && draft.random.one_in(2);
        if self.can_unbind {
            // On the result of a call, `UnbindObject(this)` only gets a warning.
            let unbinding =
                draft.choose_row(bindings::UNBINDINGS, |row| row.passes_member || !board.is_behind_getter());
            self.add_unbinding(draft, code, unbinding);
        }
    }

    fn add_unbinding(&mut self, draft: &mut Draft, code: &mut Code, unbinding: &Unbinding) {
        draft.note(unbinding.name);
        self.passes_member |= unbinding.passes_member;
        code.helpers += &format!("\n    {}", unbinding.functions);
    }

    fn pass(&mut self, draft: &mut Draft, code: &mut Code, route: &Route) {
        self.sees_types = true;
        if route.starts_in_override {
            draft.note("override of the maker's method");
            let rest = route.write(draft, Value::Variable("Job"));
            code.statements += "Submit(Shelf, @Lambda);";
            code.helpers += "void Submit(UShelf$ Shelf, @Job Job) { Job.@Call(); }";
            self.driver_members = format!("void ~Submit~(UShelf$ Shelf, @Job Job) override {{ {rest} }}");
        } else {
            code.statements += &route.write(draft, Value::Lambda("@Lambda"));
        }
    }
}

/// The text of `Make$` so far.
#[derive(Default)]
struct Code {
    statements: String,
    helpers: String,
}

fn start_timer(draft: &mut Draft, code: &mut Code, seconds: usize, loops: bool) {
    draft.note(if loops { "looping timer" } else { "timer" });
    let function = draft.choose(&["SetTimer", "SetTimerDelegate"]);
    code.statements += &format!("Shelf.Timer = System::{function}(@Lambda, {seconds}.0, {loops});");
}
