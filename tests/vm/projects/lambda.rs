//! The text of the lambda under test. Its body logs the number of the callback.

use crate::board::Board;
use crate::draft::{Draft, Place};

pub const COLLECTS: &str = "collects garbage";

pub struct Lambda {
    pub text: String,
    pub is_once: bool,
    pub captures_board: bool,
    /// Whether it captures a new object, which only its closure keeps alive.
    pub captures_note: bool,
}

impl Lambda {
    pub fn choose(draft: &mut Draft, board: &Board) -> Self {
        let is_once = draft.random.one_in(6);
        let specifier = if is_once { " once" } else { "" };
        if is_once {
            draft.note("once");
        }

        // A destroyed actor becomes null in any capture, but an object that is only dropped must stay. An owning
        // delegate on the shelf would keep such a board, and the model could not say when that ends.
        let captures_board = !board.is_actor && !draft.is_owning && draft.random.one_in(4);
        let captures_note = !captures_board && draft.random.one_in(4);
        let (captures, body) = if captures_board {
            draft.note("captures the board");
            ("Id, Board", r#"Log(f"ran {Id + Board.Zero}");"#)
        } else if captures_note {
            draft.note(COLLECTS);
            draft.declare(Place::Home, "class UNote$ : UObject {}");
            let body = r#"System::CollectGarbage(); if (IsValid(Note)) { Log(f"ran {Id}"); }"#;
            ("Id, Note = NewObject(GetTransientPackage(), UNote$)", body)
        } else {
            (draft.choose(&["Id", "=", "int Id", "&Id"]), r#"Log(f"ran {Id}");"#)
        };
        Self { text: format!("[{captures}](){specifier} {{ {body} }}"), is_once, captures_board, captures_note }
    }
}
