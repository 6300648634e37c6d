//! A `latest` lambda that may change its captures, and may be evaluated again from its own body.
//!
//! ```angelscript
//! void Arm(FString First, FString Second, int Left)
//! {
//!     System::SetTimer([First = Second + ".", Second = First, Left] latest {
//!         if (Left > 0) { Arm(Second, First, Left - 1); }
//!         Show(First); Show(Second);
//!     }, 1.0, false);
//!     Show(First); Show(Second);
//! }
//! ```
//!
//! Without the lambda, members hold the captures. The handler works on copies of them, and stores those back unless
//! `Arm` has run meanwhile.

use super::Case;
use super::subjects;
use crate::random::Random;

/// How to bind the lambda, how to bind the named handler, and how the test has it called.
const SINKS: [(&str, &str, &str); 4] = [
    ("System::SetTimer(@Lambda, 1.0, false);", "System::SetTimer(this, n\"Fire\", 1.0, false);", "Test::Advance(1.0);"),
    ("System::SetTimer(@Lambda, 1.0, true);", "System::SetTimer(this, n\"Fire\", 1.0, true);", "Test::Advance(1.0);"),
    ("Slot.BindLambda(@Lambda);", "Slot.BindUFunction(this, n\"Fire\");", "Actor.Slot.Execute();"),
    ("Signal.AddLambda(@Lambda);", "Signal.AddUFunction(this, n\"Fire\");", "Actor.Signal.Broadcast();"),
];

pub fn case(seed: u64, random: &mut Random) -> Case {
    let (subject, change) = subjects::choose(subjects::UNREAL, random);
    let ty = subject.ty;
    let derived = subject.derived.replace('$', "Second");
    let show_both = format!("{} {}", subject.show.replace('$', "First"), subject.show.replace('$', "Second"));

    let sources = [("First", "Second"), ("First", "Second"), ("Second", "First"), (derived.as_str(), "First")];
    let (first, second) = random.pick(&sources).unwrap();
    let captures = match first {
        "First" => random.pick(&["=", "First, Second, Left"]).unwrap().to_owned(),
        _ => format!("{ty} First = {first}, Second = {second}, Left"),
    };

    let values = ["First", "Second", &derived, subject.values[0]];
    let arguments = format!("{}, {}", random.pick(&values).unwrap(), random.pick(&values).unwrap());
    let again = format!("if (Left > 0) {{ Arm({arguments}, Left - 1); }}");
    let (how, again) = match random.below(5) {
        0 => ("not again", String::new()),
        1 | 2 if subject.is_container => ("again in a loop", format!("for (auto Item : First) {{ {again} }}")),
        _ => ("again", again),
    };
    let changing = format!("{{ {} }}", change.replace('$', "First"));
    let (when, body) = match random.below(4) {
        0 => ("changes before", format!("{changing} {again} {show_both}")),
        1 => ("changes after", format!("{again} {changing} {show_both}")),
        _ => ("no change", format!("{again} {show_both}")),
    };

    let (bind_lambda, bind_handler, fire) = random.pick(&SINKS).unwrap();
    let class = |arm: &str, more_members: &str| {
        let [one, other] = subject.values;
        format!(
            "class A_f{seed} : AActor {{ FStep Slot; FSignal Signal; \
             void Arm({ty} First, {ty} Second, int Left) {{ {arm} {show_both} }} {more_members} }} \
             void Test_f{seed}(FUnitTest& T) {{ A_f{seed} Actor = SpawnActor(A_f{seed}); \
             {ty} One = {one}; {ty} Other = {other}; Actor.Arm(One, Other, 2); \
             for (int Round = 0; Round < 4; ++Round) {{ {fire} }} Actor.Arm(Other, One, 0); {fire} }}"
        )
    };
    let store = format!(
        "{ty} NewFirst = {first}; {ty} NewSecond = {second}; \
         KeptFirst = NewFirst; KeptSecond = NewSecond; KeptLeft = Left; Armings += 1; {bind_handler}"
    );
    let handler = format!(
        "{ty} KeptFirst; {ty} KeptSecond; int KeptLeft = 0; int Armings = 0; \
         UFUNCTION() void Fire() {{ int Before = Armings; \
         {ty} First = KeptFirst; {ty} Second = KeptSecond; int Left = KeptLeft; {body} \
         if (Armings == Before) {{ KeptFirst = First; KeptSecond = Second; }} }}"
    );
    Case {
        seed,
        about: format!("latest | {ty} | [{captures}] | {how} with {arguments} | {when} | {change}"),
        direct: class(&store, &handler),
        wrapped: class(&bind_lambda.replace("@Lambda", &format!("[{captures}] latest {{ {body} }}")), ""),
    }
}
