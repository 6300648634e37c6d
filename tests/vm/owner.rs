//! A closure acts as its owner would. These need more of the engine than another host has, and run on our own.

use std::fs;

use asl::{Options, Project};

use crate::host;
use crate::native::text_of;

/// What the host prints for a script, and then for another that is reloaded in its place.
pub fn run(source: &str, reloaded: Option<&str>) -> String {
    let scratch = tempfile::tempdir().unwrap();
    let write = |name: &str, source: &str| {
        let result = asl::rewrite("Play.as", source.as_bytes(), &Options::default(), &Project::default());
        let path = scratch.path().join(name);
        fs::write(&path, result.output().unwrap_or_else(|| panic!("{:#?}", result.diagnostics()))).unwrap();
        path
    };
    let mut command = host::command(&host::OWN_HOST);
    if let Some(reloaded) = reloaded {
        command.arg("--reload").arg(write("After.as", reloaded));
    }
    text_of(&command.arg(write("Before.as", source)).output().unwrap())
}

#[test]
fn a_body_spawns_into_its_owners_level() {
    let source = r#"
        class ANest : AActor {
            AActor Hatched;
            void Lay(FVector Place) { System::SetTimer([Place]() { Hatched = SpawnActor(AActor, Place); }, 1.0, false); }
        }
        void Test_Level(FUnitTest& T) {
            auto Nest = SpawnActor(ANest);
            Nest.Level = NewObject(Nest, ULevel);
            Nest.Lay(FVector());
            Test::Advance(1.0);
            T.AssertTrue(Nest.Hatched.Level == Nest.Level);
        }"#;
    assert_eq!(run(source, None), "ok Test_Level\n");
}

/// Play starts two timers. `body` is that of the function which starts them, and `expected` what they log after a reload.
fn play(body: &str, expected: &str) -> String {
    format!(
        r#"class AClock : AActor {{
            FString Rung;
            void Start(int Hour, int Minute) {{ {body} }}
        }}
        void Test_Play(FUnitTest& T) {{
            auto Clock = SpawnActor(AClock);
            GetCurrentWorld().Kept = Clock;
            Clock.Start(7, 30);
        }}
        void AfterReload(FUnitTest& T) {{
            System::CollectGarbage();
            Test::Advance(5.0);
            T.AssertEquals("{expected}", Cast<AClock>(GetCurrentWorld().Kept).Rung);
        }}"#
    )
}

fn timer(captures: &str, specifier: &str, text: &str, seconds: u32) -> String {
    format!("System::SetTimer([{captures}]() {specifier} {{ Rung += f\"{text}\"; }}, {seconds}, false);")
}

#[test]
fn a_reload_keeps_each_capture_whatever_their_order() {
    for specifier in ["", "latest"] {
        let before = play(&timer("=", specifier, "{Hour} {Minute}", 1), "");
        let after = play(&timer("=", specifier, "{Minute} past {Hour}", 1), "30 past 7");
        assert_eq!(run(&before, Some(&after)), "ok Test_Play\nok AfterReload\n");
    }
}

#[test]
fn a_reload_keeps_what_is_shared() {
    let with = |text| format!("int Count = 0; {} Count = Hour;", timer("&", "", text, 1));
    assert_eq!(
        run(&play(&with("{Count}"), ""), Some(&play(&with("at {Count}"), "at 7"))),
        "ok Test_Play\nok AfterReload\n"
    );
}

#[test]
fn a_new_lambda_never_takes_over_a_running_timer() {
    for captures in ["=", "Hour"] {
        let running = timer(captures, "", if captures == "=" { "old" } else { "old {Hour}" }, 1);
        let added = running.replace("old", "new");
        let report = run(&play(&running, ""), Some(&play(&format!("{added} {running}"), "")));
        assert!(report.ends_with("The reload is refused, as a class or a UFUNCTION is gone.\n"), "{report}");
    }
}

/// The engine keeps a binding by its function's name, so names that follow the order would exchange the bodies.
#[test]
fn swapped_lambdas_keep_their_own_bodies() {
    for specifier in ["", "latest"] {
        let hours = timer("Hour", specifier, "{Hour}h", 1);
        let minutes = timer("Minute", specifier, "{Minute}m", 2);
        let before = play(&format!("{hours} {minutes}"), "");
        let after = play(&format!("{minutes} {hours}"), "7h30m");
        assert_eq!(run(&before, Some(&after)), "ok Test_Play\nok AfterReload\n");
    }
}

#[test]
fn swapped_handlers_stay_with_their_events() {
    let with = |first: &str, second: &str| {
        let bind = |side: &str| format!("{side}.OnRung.AddLambda([] {{ Rung += \"{side}\"; }});");
        format!(
            r#"event void FOnRung();
            class UBell : UObject {{ FOnRung OnRung; }}
            class ATower : AActor {{
                UBell Left; UBell Right; FString Rung;
                void Start() {{ Left = NewObject(this, UBell); Right = NewObject(this, UBell); {} {} }}
            }}
            void Test_Play(FUnitTest& T) {{
                auto Tower = SpawnActor(ATower);
                GetCurrentWorld().Kept = Tower;
                Tower.Start();
            }}
            void AfterReload(FUnitTest& T) {{
                auto Tower = Cast<ATower>(GetCurrentWorld().Kept);
                Tower.Left.OnRung.Broadcast();
                T.AssertEquals("Left", Tower.Rung);
            }}"#,
            bind(first),
            bind(second)
        )
    };
    assert_eq!(run(&with("Left", "Right"), Some(&with("Right", "Left"))), "ok Test_Play\nok AfterReload\n");
}

#[test]
fn an_owning_delegate_keeps_its_closure_through_a_reload() {
    let with = |text: &str, expected: &str| {
        format!(
            r#"delegate FString FTell() owning;
            class AClock : AActor {{
                TArray<FTell> Alarms;
                void Start(int Hour) {{ Alarms.Add([Hour] {{ return f"{text}"; }}); }}
            }}
            void Test_Play(FUnitTest& T) {{
                auto Clock = SpawnActor(AClock);
                GetCurrentWorld().Kept = Clock;
                Clock.Start(7);
            }}
            void AfterReload(FUnitTest& T) {{
                System::CollectGarbage();
                T.AssertEquals("{expected}", Cast<AClock>(GetCurrentWorld().Kept).Alarms[0]());
            }}"#
        )
    };
    assert_eq!(run(&with("{Hour}", ""), Some(&with("at {Hour}", "at 7"))), "ok Test_Play\nok AfterReload\n");
}
