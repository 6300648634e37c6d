//! The random steps of a project, and the script that takes them.
//!
//! ```angelscript
//! void Test_Project_7(FUnitTest& T)
//! {
//!     ADriver_7 Driver = SpawnActor(ADriver_7);
//!     Driver.Start();
//!     Driver.Make(0, 0);
//!     Driver.Take(0);
//!     Driver.ClearBoard(1);
//!     Driver.FireShelf();
//! }
//! ```

use std::collections::BTreeSet;

use crate::board::Board;
use crate::draft::{Draft, Place};
use crate::model::{BOARDS, End, Rules, Sink, Step};
use crate::site::{Frame, Site};

/// Enough for a list of closures to be swept several times.
const FEWEST_CALLBACKS: usize = 14;

pub fn choose_steps(draft: &mut Draft, rules: &Rules, site: &Site, board: &Board) -> Vec<Step> {
    let has_member = rules.sinks.contains(&Sink::Member);
    let has_timer = rules.sinks.iter().any(|sink| matches!(sink, Sink::Timer { .. }));
    let has_copies = rules.copier == Some(End::Store) || rules.sinks.contains(&Sink::Argument(End::Store));
    // A handle keeps the closure's owner alive, so the model could not say when a dropped board ends.
    let may_replace_board = !(board.owns_copies || (rules.is_owned_by_board && site.has_handle));

    let mut steps = Vec::new();
    for callback in 0..FEWEST_CALLBACKS + draft.random.below(8) {
        // Most go to one board, since a board that owns its closures has a list of its own.
        let board = usize::from(draft.random.one_in(4));
        steps.push(Step::Make { board, callback });
        if rules.copier.is_some() && !draft.random.one_in(4) {
            steps.push(Step::Take { board });
        }
        // Each of these follows with the chance of one in so many.
        let other = draft.random.below(BOARDS);
        let choices = [
            (site.has_handle, 3, Step::RemoveHandle { board }),
            (has_timer, 3, Step::ClearTimer),
            (has_timer, 2, Step::Advance),
            (has_member, 6, Step::FireBoard { board: other }),
            (has_member, 4, Step::ClearBoard { board }),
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
    steps.extend([Step::FireShelf, Step::Advance, Step::Advance]);
    steps
}

/// Declares the driver, which has a method for each kind of step, and the test that calls those.
pub fn declare(draft: &mut Draft, steps: &[Step], site: &Site, board: &Board) {
    let mut methods = BTreeSet::new();
    let mut calls = String::new();
    for &step in steps {
        let (name, arguments, body) = spelling(step);
        let parameters = ["int Index", "int Id"][..arguments.len()].join(", ");
        let arguments: Vec<_> = arguments.iter().map(usize::to_string).collect();
        methods.insert(format!("    void {name}({parameters}) {{ {body} EndStep(); }}\n"));
        calls += &format!("    Driver.{name}({});\n", arguments.join(", "));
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
    let script = format!(
        "class ADriver$ : {parent}
{{
    TArray<{class}> Boards;
    UShelf$ Kept;
    AActor Sponsor;
    void Start()
    {{
        Kept = NewObject(this, UShelf$);
        Sponsor = SpawnActor(AActor);
        for (int Index = 0; Index < {BOARDS}; ++Index) {{ Boards.Add(@NewBoard); }}
        Log(f\"objects {{Test::LiveObjects()}}\");
    }}
    void EndStep() {{ Log(\"step\"); System::CollectGarbage(); }}
{methods}    {more_members}
}}

void Test_Project$(FUnitTest& T)
{{
    ADriver$ Driver = SpawnActor(ADriver$);
    Driver.Start();
{calls}    Log(f\"objects {{Test::LiveObjects()}}\");
}}"
    );
    let new_board =
        if board.is_actor { format!("SpawnActor({made_class})") } else { format!("NewObject(this, {made_class})") };
    let script = script
        .replace("@NewBoard", &new_board)
        .replace("@EndBoard", if board.is_actor { "Boards[Index].DestroyActor(); " } else { "" })
        .replace("@Maker", maker)
        .replace("@Path", board.path);
    draft.declare(Place::Anywhere, &script);
}

/// The name, the arguments and the body of the driver's method for a step.
fn spelling(step: Step) -> (&'static str, Vec<usize>, &'static str) {
    match step {
        Step::Make { board, callback } => {
            ("Make", vec![board, callback], "@MakerMake$(Boards[Index], Kept, Sponsor, Id);")
        }
        Step::Take { board } => ("Take", vec![board], "Take$(Boards[Index], Kept);"),
        Step::FireBoard { board } => ("FireBoard", vec![board], "Boards[Index].@Path.@Call();"),
        Step::ClearBoard { board } => ("ClearBoard", vec![board], "Boards[Index].@Path.Clear();"),
        Step::ReplaceBoard { board } => ("ReplaceBoard", vec![board], "@EndBoardBoards[Index] = @NewBoard;"),
        Step::FireShelf => ("FireShelf", vec![], "Kept.Fire();"),
        Step::ClearShelf => ("ClearShelf", vec![], "Kept.Forget();"),
        Step::ReplacePatron => ("ReplacePatron", vec![], "Sponsor.DestroyActor(); Sponsor = SpawnActor(AActor);"),
        Step::RemoveHandle { board } => {
            ("RemoveHandle", vec![board], "@MakerRemove$(Boards[Index], Kept.Handle); Kept.Handle = nullptr;")
        }
        Step::ClearTimer => ("ClearTimer", vec![], "System::ClearAndInvalidateTimerHandle(Kept.Timer);"),
        Step::Advance => ("Advance", vec![], "Test::Advance(1.0);"),
    }
}
