//! `asl eject`. The VM tests run what it writes.

use indoc::indoc;

use crate::sandbox::{BROKEN, LAMBDA, Sandbox};

const BELL: &str = "class ABell : AActor\n{\n\tvoid Listen()\n\t{\n\t\tOnRung.AddLambda([]() { Open(); });\n\t}\n}\n";
const FREE: &str = "void Arm(int Step)\n{\n\tSystem::SetTimer([Step] { Use(Step); }, 1.0, false);\n}\n";

fn ejected(source: &str) -> String {
    let sandbox = Sandbox::with(&[("Script/A.as", source)]);
    sandbox.run(0, "eject Script --out-dir Out");
    sandbox.read("Out/A.as")
}

/// The name that the lambda of `BELL` gets among these other files.
fn handler_among(files: &[(&str, &str)]) -> String {
    let sandbox = Sandbox::with(&[&[("Game/Script/Bell.as", BELL), ("Game/Game.uproject", "{}")], files].concat());
    sandbox.run(0, "eject Game/Script --out-dir Out");
    sandbox.read("Out/Bell.as").split('"').nth(1).unwrap().to_owned()
}

#[test]
fn a_handler_that_became_a_lambda_looks_as_it_did() {
    let named = indoc! {r#"
        class ADoor : AActor
        {
            void Listen(ABell Bell)
            {
                Bell.OnRung.AddUFunction(this, n"HandleRung");
                bListening = true;
            }

            UFUNCTION(NotBlueprintCallable)
            private void HandleRung(int Times)
            {
                // One ring may be the wind.
                if (Times < 2)
                    return;

                for (AActor Guard : Guards)
                    Alert(Guard);
                Open(Times,
                     true); // Wide.
            }

            void Close() { bOpen = false; }
        }
    "#};
    let with_lambda = indoc! {"
        class ADoor : AActor
        {
            void Listen(ABell Bell)
            {
                Bell.OnRung.AddLambda([](int Times) {
                    // One ring may be the wind.
                    if (Times < 2)
                        return;

                    for (AActor Guard : Guards)
                        Alert(Guard);
                    Open(Times,
                         true); // Wide.
                });
                bListening = true;
            }

            void Close() { bOpen = false; }
        }
    "};
    assert_eq!(ejected(with_lambda), named);
}

#[test]
fn the_example_in_full() {
    insta::assert_snapshot!(ejected(include_str!("../../examples/Inventory.as")));
}

#[test]
fn braces_follow_the_script_and_no_comment_is_lost() {
    insta::assert_snapshot!(ejected(indoc! {"
        class ADoor : AActor {
          int Area(int Scale) {
            auto Twice = [](int X) { return 2 * X; }, Zero = [] { return 0; };

            auto /* grows */ Grow = [Scale /* copied */]( // the head
                int X) { if (X > 0) return X * Scale; else { Log(\"none\"); } return 0; };
            return Grow(Twice(Zero()));
          } // End of Area.
        }
        class AOneLine : AActor { void F() { OnHit.AddLambda([]() { A(); B(); }); } int Count; }
    "}));
}

#[test]
fn a_short_name_is_given_only_where_it_changes_nothing() {
    let subclass = |member: &str| format!("class ALoud : ABell {{ {member} }}");
    assert_eq!(handler_among(&[]), "HandleRung");
    assert_eq!(handler_among(&[("Game/Script/A.as", "class AOther : AActor { void HandleRung() {} }")]), "HandleRung");
    assert_eq!(handler_among(&[("Game/Script/A.as", &BELL.replace("ABell", "AOther"))]), "HandleRung");
    assert_eq!(handler_among(&[("Game/Script/A.as", &subclass("/* HandleRung */"))]), "HandleRung");

    let plugin = ("Game/Plugins/P/P.uplugin", "{}");
    let excluding = ("Game/asl.toml", "exclude = [\"Old.as\"]");
    let with_lambda = subclass("void More() { OnRung.AddLambda([]() { Shut(); }); }");
    let clashes: [&[(&str, &str)]; 11] = [
        &[("Game/Script/A.as", &subclass("void handlerung() {}"))],
        &[("Game/Script/A.as", &subclass("void F() { HandleRung(); }"))],
        &[
            ("Game/Script/A.as", &subclass("")),
            ("Game/Script/B.as", "namespace N { class AB : ALoud { int HandleRung; } }"),
        ],
        &[("Game/Script/A.as", &with_lambda)],
        &[("Game/Script/A.as", "mixin void HandleRung(ABell Bell) {}")],
        &[("Game/Script/as.predefined", "class AActor { void HandleRung(); }")],
        &[("Game/Script/as.predefined", "class AActor { int GetHandleRung() const; }")],
        &[("Game/Script/as.predefined", "void HandleRung();")],
        &[excluding, ("Game/Script/Old.as", &subclass("void HandleRung() {}"))],
        &[plugin, ("Game/Plugins/P/Script/A.as", &subclass("void HandleRung() {}"))],
        // Ejecting the plugin is another run, whose names this one cannot know.
        &[plugin, ("Game/Plugins/P/Script/A.as", &with_lambda)],
    ];
    for files in clashes {
        assert_eq!(handler_among(files), "Bell_HandleRung", "{files:?}");
    }
    assert_eq!(
        handler_among(&[("Game/Script/A.as", &subclass("int HandleRung, Bell_HandleRung;"))]),
        "Bell_HandleRung2"
    );
}

#[test]
fn two_handlers_of_one_event_are_told_apart() {
    let output =
        ejected("class A : AActor { void F() { Left.OnHit.AddLambda([]() {}); Right.OnHit.AddLambda([]() {}); } }");
    assert!(output.contains("n\"HandleLeftHit\"") && output.contains("n\"HandleRightHit\""), "{output}");
}

#[test]
fn class_names_are_unique_whatever_their_case_and_first_letter() {
    let taken = "class Aarm_settimer_closure : AActor {}";
    let sandbox = Sandbox::with(&[("Script/A/Trap.as", FREE), ("Script/B/Trap.as", FREE), ("Script/C.as", taken)]);
    sandbox.run(0, "eject Script --out-dir Out");
    let (first, second) = (sandbox.read("Out/A/Trap.as"), sandbox.read("Out/B/Trap.as"));
    assert!(
        first.contains("class UTrap_Arm_SetTimer_Closure :") && first.contains("class UTrap_ClosureSubsystem :"),
        "{first}"
    );
    assert!(
        second.contains("class UTrap_Arm_SetTimer_Closure2 :") && second.contains("UTrap_ClosureSubsystem2 :"),
        "{second}"
    );
}

#[test]
fn a_hash_stays_where_another_run_could_choose_the_same_name() {
    let sandbox = Sandbox::with(&[("Script/A/Trap.as", FREE), ("Script/B/Trap.as", FREE)]);
    let class_of = |folder: &str| {
        let run = sandbox.run(0, &format!("eject Script/{folder} --out-dir Out{folder}"));
        assert!(run.stderr.contains("A hash is left in"), "{run:?}");
        let output = sandbox.read(&format!("Out{folder}/Trap.as"));
        output.lines().find(|line| line.starts_with("class UArm_SetTimer_Closure_")).unwrap().to_owned()
    };
    assert_ne!(class_of("A"), class_of("B"));
}

#[test]
fn the_members_of_a_custom_base_are_not_hidden() {
    let sandbox = Sandbox::with(&[("Script/Gate.as", LAMBDA), ("asl.toml", "[closure]\nbase = \"UTracked\"")]);
    sandbox.run(0, "eject Script --out-dir Out");
    assert!(sandbox.read("Out/Gate.as").contains("\tAGate AslOwner;"));
}

#[test]
fn it_writes_the_scripts_and_says_what_it_left_out() {
    let settings = "source = \"Source\"\noutput = \"Script\"\nexclude = [\"Old\"]\ncopy = [\"*\"]\n";
    let plain = "void  F( ) { A();B(); }  \r\n// caf\u{e9}";
    let sandbox = Sandbox::with(&[
        ("asl.toml", settings),
        ("Source/Doors/Gate.as", LAMBDA),
        ("Source/Plain.as", plain),
        ("Source/Notes.txt", "notes"),
        ("Source/as.predefined", "class AActor {}"),
        ("Source/Old/Gone.as", BROKEN),
    ]);
    sandbox.run(0, "rewrite --source-map");
    sandbox.write("Script/Stray.as", "void Stray() {}");

    let run = sandbox.run(0, "eject --out-dir Out");
    assert_eq!(sandbox.names("Out"), ["Doors/Gate.as", "Notes.txt", "Plain.as"]);
    assert!(!sandbox.path("Out/.asl-manifest").exists());
    assert_eq!(sandbox.read("Out/Plain.as"), plain);
    assert_eq!(sandbox.read("Source/Doors/Gate.as"), LAMBDA);
    for told in ["2 scripts with 1 lambda, and 1 other file", "Gone.as", "Stray.as", "Delete asl.toml", "collector"] {
        assert!(run.stderr.contains(told) && run.stdout.is_empty(), "{told}: {run:?}");
    }

    // A second run finishes what the first began.
    let whole = sandbox.tree("Out");
    std::fs::remove_file(sandbox.path("Out/Plain.as")).unwrap();
    sandbox.run(0, "eject . --out-dir Out");
    assert_eq!(sandbox.tree("Out"), whole);
}

#[test]
fn encodings_and_line_ends_are_kept() {
    let utf16 = |text: &str| -> Vec<u8> {
        format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let legacy = |text: &str| -> Vec<u8> { text.bytes().map(|byte| if byte == b'$' { 0xE9 } else { byte }).collect() };
    let source = LAMBDA.replace("[Weight]", "[Weight /* caf$ */]").replace("Open(Weight);", "Open(Weight); // d$j$");
    let expected = ejected(&source);
    for encode in [utf16, legacy] {
        let sandbox = Sandbox::with(&[]);
        sandbox.write("Script/A.as", encode(&source));
        sandbox.run(0, "eject Script --out-dir Out");
        assert_eq!(sandbox.tree("Out")["A.as"], encode(&expected));
    }
}

#[test]
fn an_ejected_script_counts_as_hand_written() {
    let sandbox = Sandbox::with(&[("Script/Gate.as", &ejected(LAMBDA)), ("Script/Other.as", BELL)]);
    assert!(sandbox.run(1, "rewrite Script/Other.as --out Script/Gate.as").stderr.contains("hand-written"));
    assert!(sandbox.run(0, "locate Script/Gate.as:7").stdout.contains("Gate.as:7:"));
}

#[test]
fn nothing_is_written_if_a_script_has_an_error() {
    let sandbox = Sandbox::with(&[("Script/Gate.as", LAMBDA), ("Script/Wrong.as", BROKEN)]);
    let run = sandbox.run(1, "eject Script --out-dir Out");
    assert!(run.stderr.contains("ASL003") && run.stderr.contains("Nothing was written"), "{run:?}");
    assert!(!sandbox.path("Out").exists());
}

#[test]
fn no_file_is_ever_replaced() {
    let sandbox = Sandbox::with(&[("Script/Gate.as", LAMBDA), ("Edited/Gate.as", "// mine"), ("Used/Notes.txt", "")]);
    sandbox.run(0, "rewrite Script --out-dir Mirror");
    std::fs::create_dir(sandbox.path("Empty")).unwrap();
    let before = sandbox.tree("");
    for (arguments, reason) in [
        ("Script -o Edited", "already has"),
        ("Script -o Used", "already has"),
        ("Script -o Used/Notes.txt", "is a file"),
        ("Script -o Script", "overlaps the scripts"),
        ("Script -o Script/Out", "overlaps the scripts"),
        ("Script -o .", "overlaps the scripts"),
        ("Script -o Mirror", "overlaps a mirror"),
        ("Script -o Mirror/Out", "overlaps a mirror"),
        ("Mirror -o Out", "is a mirror"),
        ("Script/Gate.as -o Out", "is not a folder"),
        ("Empty -o Out", "holds no scripts"),
        ("-o Out", "pass the folder"),
    ] {
        let run = sandbox.run(2, &format!("eject {arguments}"));
        assert!(run.stderr.contains(reason), "{arguments}: {run:?}");
    }
    assert_eq!(sandbox.tree(""), before);
}
