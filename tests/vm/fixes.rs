//! Each of these programs has one warning, and fails its test. With the warning's fix it has none, and passes.

use asl::{Code, Options, Project};

use crate::owner::run;

/// The test calls `Go`, lets ten seconds pass, and wants `Total` to be 3.
fn program(class: &str, statements: &str) -> String {
    let make = if class == "AActor" { "SpawnActor(UTrial)" } else { "NewObject(GetCurrentWorld(), UTrial)" };
    format!(
        "event void FOnPing();\ndelegate bool FTest(int Value);\n\
         class UTrial : {class} {{\nint Total = 0; FOnPing OnPing; FTest Kept;\n\
         int Count(FTest Test) {{ Kept = Test; int Found = 0; for (int I = 0; I < 5; ++I) if (Test.Execute(I)) Found += 1; return Found; }}\n\
         {statements}\n}}\n\
         void Test_It(FUnitTest& T) {{ auto Trial = {make}; Trial.Go(); Test::Advance(10.0); T.AssertEquals(3, Trial.Total); }}\n"
    )
}

#[track_caller]
fn fixed(source: &str, code: Code) -> String {
    let check = |source: &str| asl::check("Play.as", source.as_bytes(), &Options::default(), &Project::default());
    let [warning] = &check(source)[..] else { panic!("{:#?}", check(source)) };
    let fix = warning.fix.as_ref().unwrap();
    assert_eq!((warning.code, fix.is_safe), (code, false));
    let fixed = String::from_utf8(asl::apply_edits(source.as_bytes(), &fix.edits).unwrap()).unwrap();
    assert_eq!(check(&fixed), []);
    fixed
}

#[test]
fn each_fix_makes_its_program_right() {
    for (code, class, statements) in [
        (
            Code::LostChange,
            "AActor",
            "void Go() { int Sum = 0; auto Add = [=](int N) { Sum += N; }; Add(3); Total = Sum; }",
        ),
        (
            Code::LostChange,
            "AActor",
            "void Go() { int Best = 0; auto See = [=](int N) { if (N > Best) Best = N; }; See(3); See(1); Total = Best; }",
        ),
        (Code::LostChange, "AActor", "void Go() { [Total] { Total += 3; }(); }"),
        (
            Code::CopiedBeforeAssignment,
            "AActor",
            "void Go() { FTimerHandle Timer = FTimerHandle(); Timer = System::SetTimer([=] { Total += 1; \
             if (Total == 3) System::ClearAndInvalidateTimerHandle(Timer); }, 1.0, true); }",
        ),
        (
            Code::TimerOutlivesAbility,
            "UGameplayAbility",
            "void Go(int Step = 1) { FTimerDynamicDelegate Pulse = [Step] { Total += Step; };\n\
             System::SetTimerDelegate(Pulse, 1.0, true); Test::Advance(3.5); EndAbility(); }",
        ),
        (
            Code::AvoidableLeak,
            "AActor",
            "void Go() { int Before = Test::LiveObjects(); for (int I = 0; I < 9; ++I) Count([I](int N) { return N > I; });\n\
             System::CollectGarbage(); Total = Test::LiveObjects() - Before + 2; }",
        ),
        (
            Code::ClosureEveryTick,
            "AActor",
            "void Tick(int Step) { OnPing.AddLambda([Step] { Total += Step; }); }\n\
             void Go() { Tick(1); Tick(3); OnPing.Broadcast(); }",
        ),
    ] {
        let source = program(class, statements);
        assert!(run(&source, None).contains("FAILED Test_It"), "{statements}");
        assert_eq!(run(&fixed(&source, code), None), "ok Test_It\n", "{statements}");
    }
}

#[test]
fn the_fix_for_a_predicate_in_tick_keeps_its_result() {
    let tick =
        "void Tick(int Least) { Total = Count([Least](int Value) { return Value > Least; }); }\nvoid Go() { Tick(1); }";
    let source = program("AActor", tick);
    assert_eq!(run(&source, None), "ok Test_It\n");
    assert_eq!(run(&fixed(&source, Code::ClosureEveryTick), None), "ok Test_It\n");
}
