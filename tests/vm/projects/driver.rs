//! The random steps of a project, and the script that takes them.
//!
//! ```angelscript
//! void Test_Project_7(FUnitTest& T)
//! {
//!     ADriver_7 Driver = SpawnActor(ADriver_7);
//!     Driver.Start();
//!     for (int Round = 0; Round < 4; ++Round)
//!     {
//!         Driver.Make(0);
//!         Driver.Take(0);
//!         Driver.ClearBoard(1);
//!         Driver.FireShelf();
//!     }
//! }
//! ```

use std::collections::BTreeSet;

use crate::board::Board;
use crate::contracts::{Clock, Receiver};
use crate::draft::{Draft, Place};
use crate::rules::{BOARDS, Delivery, End, Rules, Sink, Step};
use crate::site::{Frame, Site};

/// Enough for a list of closures to be swept several times.
const FEWEST_CALLBACKS: usize = 14;
/// The same steps are taken so many times, so that a leak outgrows what a sweep may leave.
pub const ROUNDS: usize = 4;

/// The steps of one round.
pub fn choose_round(draft: &mut Draft, rules: &Rules, site: &Site, board: &Board) -> Vec<Step> {
    let has_member = rules.sinks.contains(&Sink::Member);
    let has_timer = rules.sinks.iter().any(|sink| matches!(sink, Sink::Timer { .. }));
    let has_clock = rules.sinks.iter().any(|sink| matches!(sink, Sink::Clock { .. }));
    let stores = |delivery: Delivery| delivery.end == End::Store;
    let has_copies = rules.copier.is_some_and(stores)
        || rules.sinks.iter().any(|&sink| matches!(sink, Sink::Argument(delivery) if stores(delivery)));
    let has_handle = rules.handle.is_some();
    // A handle keeps the closure's owner alive, so the model could not say when a dropped board ends.
    let may_replace_board = !(board.owns_copies || (rules.is_owned_by_board && has_handle));

    let mut steps = Vec::new();
    for _ in 0..FEWEST_CALLBACKS + draft.random.below(8) {
        // Most go to one board, since a board that owns its closures has a list of its own.
        let board = usize::from(draft.random.one_in(4));
        steps.push(Step::Make { board });
        if rules.copier.is_some() && !draft.random.one_in(4) {
            steps.push(Step::Take { board });
        }
        // Each of these follows with the chance of one in so many.
        let other = draft.random.below(BOARDS);
        let choices = [
            (has_handle, 4, Step::RemoveStrayHandle { board: 1 - board }),
            (has_handle, 2, Step::RemoveHandle { board }),
            (site.can_unbind && rules.is_owned_by_board, 4, Step::UnbindStranger { board }),
            (site.can_unbind, 5, Step::Unbind { board: other }),
            (has_clock, 3, Step::TickClock { board: other }),
            (has_clock, 8, Step::CancelClock { board: other }),
            (has_timer, 3, Step::ClearTimer),
            (has_timer, 2, Step::Advance),
            (has_member, 6, Step::FireBoard { board: other }),
            // `Clear` would hide it if `UnbindObject` freed nothing.
            (has_member && !site.can_unbind, 4, Step::ClearBoard { board }),
            (may_replace_board, 12, Step::ReplaceBoard { board: other }),
            (rules.has_named_owner, 8, Step::ReplacePatron),
            (has_copies, 4, Step::FireShelf),
            (has_copies, 16, Step::ClearShelf),
        ];
        for (applies, rarity, step) in choices {
            if applies && draft.random.one_in(rarity) {
                steps.push(step);
            }
        }
    }

    // At last, everything that is left gets the chance to run.
    steps.extend((0..BOARDS).map(|board| Step::FireBoard { board }));
    if has_clock {
        steps.extend((0..BOARDS).map(|board| Step::TickClock { board }));
    }
    steps.extend([Step::FireShelf, Step::Advance, Step::Advance, Step::ClearShelf]);
    steps
}

/// Declares the driver, which has a method for each kind of step, and the test that calls those.
pub fn declare(draft: &mut Draft, steps: &[Step], site: &Site, board: &Board, clock: Option<Clock>) {
    let mut methods = BTreeSet::new();
    let mut calls = String::new();
    for &step in steps {
        let (name, board, body) = spelling(step);
        let parameter = if board.is_some() { "int Index" } else { "" };
        let argument = board.map(|board| board.to_string()).unwrap_or_default();
        methods.insert(format!("    void {name}({parameter}) {{ {body} EndStep(); }}\n"));
        calls += &format!("        Driver.{name}({argument});\n");
    }
    let methods: String = methods.into_iter().collect();

    let (parent, maker) = match site.frame {
        Frame::Method | Frame::ConstMethod => ("AMaker$", ""),
        Frame::BoardMethod => ("AActor", "Boards[Index]."),
        Frame::Function => ("AActor", ""),
        Frame::FunctionInNamespace => ("AActor", "Makers$::"),
    };
    let Board { class, made_class, .. } = board;
    let more_members = &site.driver_members;
    let new_board =
        if board.is_actor { format!("SpawnActor({made_class})") } else { format!("NewObject(this, {made_class})") };
    let has_clock_object = clock.is_some_and(|clock| clock.receiver == Receiver::Object);
    let new_clock = if has_clock_object { "Made.Clock = NewObject(Made, UClock$); " } else { "" };
    let script = format!(
        "class ADriver$ : {parent}
{{
    TArray<{class}> Boards;
    UShelf$ Kept;
    AActor Sponsor;
    int NextId = 0;
    int ObjectsAtStart = 0;
    void Start()
    {{
        Kept = NewObject(this, UShelf$);
        Sponsor = SpawnActor(AActor);
        for (int Index = 0; Index < {BOARDS}; ++Index) {{ Boards.Add(NewBoard()); }}
        System::CollectGarbage();
        ObjectsAtStart = Test::LiveObjects();
    }}
    {class} NewBoard() {{ {class} Made = {new_board}; {new_clock}return Made; }}
    void EndStep() {{ System::CollectGarbage(); Log(f\"step {{Test::LiveObjects() - ObjectsAtStart}}\"); }}
{methods}    {more_members}
}}

void Test_Project$(FUnitTest& T)
{{
    ADriver$ Driver = SpawnActor(ADriver$);
    Driver.Start();
    for (int Round = 0; Round < {ROUNDS}; ++Round)
    {{
{calls}    }}
}}"
    );
    let script = script
        .replace("@Clock", clock.map_or("", Clock::path))
        .replace("@EndBoard", if board.is_actor { "Boards[Index].DestroyActor(); " } else { "" })
        .replace("@Maker", maker)
        .replace("@Path", board.path);
    draft.declare(Place::Anywhere, &script);
}

/// The name of the driver's method for a step, the board that it is given as `Index`, and its body.
fn spelling(step: Step) -> (&'static str, Option<usize>, &'static str) {
    match step {
        Step::Make { board } => {
            ("Make", Some(board), "@MakerMake$(Boards[Index], Kept, Sponsor, NextId); NextId += 1;")
        }
        Step::Take { board } => ("Take", Some(board), "Take$(Boards[Index], Kept);"),
        Step::FireBoard { board } => ("FireBoard", Some(board), "Boards[Index].@Path.@Call();"),
        Step::ClearBoard { board } => ("ClearBoard", Some(board), "Boards[Index].@Path.Clear();"),
        Step::ReplaceBoard { board } => ("ReplaceBoard", Some(board), "@EndBoardBoards[Index] = NewBoard();"),
        Step::FireShelf => ("FireShelf", None, "Kept.Fire();"),
        Step::ClearShelf => ("ClearShelf", None, "Kept.Forget();"),
        Step::ReplacePatron => ("ReplacePatron", None, "Sponsor.DestroyActor(); Sponsor = SpawnActor(AActor);"),
        Step::RemoveHandle { board } => {
            ("RemoveHandle", Some(board), "@MakerRemove$(Boards[Index], Kept.Handle); Kept.Handle = nullptr;")
        }
        Step::RemoveStrayHandle { board } => {
            ("RemoveStrayHandle", Some(board), "@MakerRemove$(Boards[Index], Kept.Handle);")
        }
        Step::Unbind { board } => ("Unbind", Some(board), "@MakerUnbind$(Boards[Index]);"),
        Step::UnbindStranger { board } => ("UnbindStranger", Some(board), "Boards[1 - Index].Unbind$(Boards[Index]);"),
        Step::ClearTimer => ("ClearTimer", None, "System::ClearAndInvalidateTimerHandle(Kept.Timer);"),
        Step::Advance => ("Advance", None, "Test::Advance(1.0);"),
        Step::TickClock { board } => ("TickClock", Some(board), "@Clock.RunTasks();"),
        Step::CancelClock { board } => ("CancelClock", Some(board), "@Clock.Cancel();"),
    }
}
