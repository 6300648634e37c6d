//! `asl convert`. `tests/vm` shows that the programs do the same afterwards.

use indoc::indoc;

use crate::sandbox::Sandbox;

const NAMED: &str = indoc! {r#"
    class ADoor : AActor
    {
        int Rings;

        void BeginPlay()
        {
            Bell.OnRung.AddUFunction(this, n"HandleRung");
            Swing.Finished = FTimerDynamicDelegate(this, n"Rest");
        }

        // Counts the rings.
        UFUNCTION()
        private void HandleRung(int Times)
        {
            Rings += Times; // Never reset.
            System::SetTimer(this, n"Close", 2.0, false);
        }

        UFUNCTION(NotBlueprintCallable)
        void Rest() { Log("café"); } // The last step.

        UFUNCTION()
        private void Close()
        {
            Swing.Reverse();
        }
    }
"#};

const CONVERTED: &str = indoc! {r#"
    class ADoor : AActor
    {
        int Rings;

        void BeginPlay()
        {
            // Counts the rings.
            Bell.OnRung.AddLambda([](int Times) {
                Rings += Times; // Never reset.
                System::SetTimer([]() {
                    Swing.Reverse();
                }, 2.0, false);
            });
            // The last step.
            Swing.Finished = FTimerDynamicDelegate([]() { Log("café"); });
        }
    }
"#};

#[test]
fn handlers_become_lambdas_once_however_the_file_is_saved() {
    let savers: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n").replace("    ", "\t")).into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.chars().map(|character| character as u8).collect(),
    ];
    for saved in savers {
        let sandbox = Sandbox::with(&[]);
        sandbox.write("Script/Door.as", saved(NAMED));
        assert!(sandbox.run(0, "convert Script").stderr.starts_with("Converted 3 handlers in 1 script.\n"));
        assert_eq!(sandbox.tree("Script")["Door.as"], saved(CONVERTED), "{}", sandbox.read("Script/Door.as"));
        assert_eq!(sandbox.run(0, "convert Script").stderr, "Converted 0 handlers in 0 scripts.\n");
        sandbox.run(0, "check --deny-warnings Script");
    }
}

#[test]
fn a_diff_changes_nothing_and_a_long_body_stays() {
    let sandbox = Sandbox::with(&[("Door.as", NAMED)]);
    let run = sandbox.run(0, "convert --diff");
    assert!(run.stdout.contains("+        Bell.OnRung.AddLambda([](int Times) {\n"), "{}", run.stdout);
    assert!(run.stderr.starts_with("Would convert 3 handlers"));
    assert_eq!(sandbox.read("Door.as"), NAMED);

    let summary = sandbox.run(0, "convert --max-lines 3").stderr;
    assert!(summary.contains("Skipped 1 handler:\n      1  would have a body of more than 3 lines"), "{summary}");
    assert!(sandbox.read("Door.as").contains("private void HandleRung"));
}

const BIND: &str = r#"OnRung.AddUFunction(this, n"Ring");"#;
const RING: &str = "UFUNCTION() private void Ring() { Open(); }";

/// Why `ADoor::Ring` is skipped, if it is. `members` has the handler.
fn reason(statements: &str, members: &str, others: &[(&str, &str)], flags: &str) -> Option<String> {
    let door = format!("class ADoor : ABase\n{{\nvoid BeginPlay() {{ {statements} }}\n{members}\n}}\n");
    let sandbox = Sandbox::with(&[("Game.uproject", "{}"), ("Script/Base.as", "class ABase : AActor {}")]);
    sandbox.write("Script/Door.as", &door);
    others.iter().for_each(|(path, text)| sandbox.write(path, text));
    let report = sandbox.run(0, &format!("convert --verbose Script/Door.as {flags}")).stderr;
    let reason = report.lines().find_map(|line| Some(line.split_once("`ADoor::Ring` ")?.1.to_owned()));
    assert_eq!(reason.is_some(), sandbox.read("Script/Door.as") == door, "{door}\n{report}");
    reason
}

#[track_caller]
fn assert_skipped(reason: Option<String>, words: &str) {
    assert!(reason.as_ref().is_some_and(|reason| reason.contains(words)), "{reason:?}");
}

#[test]
fn a_handler_that_a_blueprint_could_call_stays_by_default() {
    let with = |head: &str, flags| reason(BIND, &format!("{head} void Ring() {{}}"), &[], flags);
    assert_skipped(with("UFUNCTION()", ""), "Blueprint");
    assert_skipped(with("UFUNCTION() protected", ""), "Blueprint");
    assert_skipped(with("UFUNCTION(BlueprintCallable)", "--public"), "a specifier");
    assert_skipped(with("UFUNCTION(BlueprintEvent) private", "--public"), "an event");
    assert_skipped(with("UFUNCTION(NetFunction) private", ""), "network");
    assert_eq!(with("UFUNCTION()", "--public"), None);
    let caller = [("Script/Caller.as", "void F(ADoor Door) { Door.\n#if EDITOR\n#endif\nRing(); }")];
    assert_skipped(reason(BIND, "UFUNCTION() void Ring() {}", &caller, "--public"), "more than once");
}

#[test]
fn any_other_use_in_the_script_keeps_a_handler() {
    for (member, words) in [
        (r#"void Stop() { OnRung.Unbind(this, n"Ring"); }"#, "unbound"),
        (r#"void Stop() { System::ClearTimer(this, "ring"); }"#, "unbound"),
        (r#"bool Waits() { return System::TimerExists(Twin, f"Ring"); }"#, "unbound"),
        (r#"bool Waits() { return System::TimerExists(Twin, """Ring"""); }"#, "unbound"),
        (r#"FName Stored = n"Ring";"#, "unbound"),
        (r#"void Also() { OnKnock.AddUFunction(this, n"Ring"); }"#, "more than once"),
        ("void Also() { Ring(); }", "more than once"),
        ("void Also(ADoor Twin) { Twin.Ring(); }", "more than once"),
        (r#"void Also() { Log(f"{Ring()}"); }"#, "more than once"),
        ("UPROPERTY(ReplicatedUsing = Ring) int Angle;", "more than once"),
        ("void Also() { Ring( }", "more than once"),
    ] {
        assert_skipped(reason(BIND, &format!("{RING}\n{member}"), &[], ""), words);
    }
    assert_eq!(
        reason(BIND, &format!("{RING}\n// Ring(), n\"Ring\"\nvoid Also() {{ Hand.Ring.Drop(); }}"), &[], ""),
        None
    );
}

#[test]
fn every_script_that_the_engine_loads_counts() {
    let unbind = r#"void Stop(AActor Any) { OnRung.Unbind(Any, n"Ring"); }"#;
    let plugin = ("Plugins/Keys/Keys.uplugin", "{}");
    let two_ways = "#if EDITOR\nclass AGate : AActor {}\n#else\nclass AGate : ADoor { void G() { Ring(); } }\n#endif";
    for (others, words) in [
        (
            &[("Script/Gate.as", "class AMid : ADoor {} class AGate : AMid { void Ring() override {} }")][..],
            "overridden",
        ),
        (&[("Script/Base.as", r#"class ABase : AActor { void Stop() { E.Unbind(this, n"Ring"); } }"#)], "unbound"),
        (&[("Script/Other.as", &format!("class AOther {{ UFUNCTION() void Ring() {{}} {unbind} }}"))], "unbound"),
        (&[plugin, ("Plugins/Keys/Script/Key.as", unbind)], "unbound"),
        (&[plugin, ("Plugins/Keys/Script/Key.as", "class AGate : ADoor { void Ring() override {} }")], "overridden"),
        (&[("Script/Names.as", "const FString Name = \"Ring\";")], "more than once"),
        (&[("Script/Asset.as", "asset Front of ADoor { Ring(); }")], "more than once"),
        (&[("Script/Gate.as", "class AGate : ADoor { void F() {} } void G() { Ring(); } }")], "more than once"),
        (&[("Script/Gate.as", "class AGate : { void G() { Ring(); } }")], "more than once"),
        (&[("Script/Gate.as", two_ways)], "more than once"),
        (
            &[("Script/Gate.as", two_ways), ("Script/Sub.as", "class ASub : AGate { void Ring() override {} }")],
            "overridden",
        ),
        (&[("asl.toml", "exclude = ['Old.as']"), ("Script/Old.as", unbind)], "unbound"),
        (&[("Game.uproject", "{ \"AdditionalPluginDirectories\": ")], "cannot read or find"),
    ] {
        assert_skipped(reason(BIND, RING, others, ""), words);
    }
    let namesake = format!("class AOther : AActor {{ void F() {{ {BIND} Ring(); }} {RING} }}");
    assert_eq!(reason(BIND, RING, &[("Script/Other.as", &namesake)], ""), None);
}

#[test]
fn a_handler_stays_where_a_lambda_would_work_differently() {
    let in_loop = r#"for (int I = 0; I < 3; ++I) System::SetTimer(this, n"Ring", 1.0, false);"#;
    assert_skipped(reason(in_loop, RING, &[], ""), "behave differently");
    assert_skipped(reason(&format!("int Open; {BIND}"), RING, &[], ""), "behave differently");
    assert_skipped(reason(BIND, &format!("#if EDITOR\n{RING}\n#endif"), &[], ""), "behave differently");
    assert_skipped(
        reason("", &format!("{RING} void ConstructionScript() {{ Hook(); }} void Hook() {{ {BIND} }}"), &[], ""),
        "construction",
    );
    assert_skipped(
        reason(BIND, &format!("{RING} void F(int N) {{ E.AddLambda([]() {{ G(N); }}); }}"), &[], ""),
        "errors",
    );
}

#[test]
fn one_handler_that_cannot_move_holds_back_no_other() {
    let bindings: String = (0..9).map(|n| format!("E{n}.AddUFunction(this, n\"H{n}\");\n")).collect();
    let handlers: String = (0..9).map(|n| format!("UFUNCTION() private void H{n}() {{ Use(V{n}); }}\n")).collect();
    let sandbox =
        Sandbox::with(&[("A.as", &format!("class A : AActor {{\nvoid F(int V4) {{\n{bindings}}}\n{handlers}}}\n"))]);
    assert!(sandbox.run(0, "convert").stderr.starts_with("Converted 8 handlers in 1 script.\nSkipped 1 handler:"));
    assert!(sandbox.read("A.as").contains("void H4()"));
}

#[test]
fn read_only_files_and_mirrors_are_left_alone() {
    let sandbox = Sandbox::with(&[("Source/Door.as", NAMED), ("Source/Gate.as", &NAMED.replace("ADoor", "AGate"))]);
    sandbox.run(0, "rewrite Source --out-dir Script");
    assert!(sandbox.run(2, "convert Script").stderr.contains("is in a mirror"));
    assert!(sandbox.run(2, "convert Source --target plain").stderr.contains("the target is plain"));

    sandbox.set_read_only("Source/Door.as", true);
    let report = sandbox.run(1, "convert Source").stderr;
    assert!(report.contains("Door.as` is not converted, because it is read-only") && report.contains("in 1 script."));
    assert_eq!([sandbox.read("Source/Door.as"), sandbox.read("Script/Door.as")], [NAMED; 2]);
    assert_eq!(sandbox.read("Source/Gate.as"), CONVERTED.replace("ADoor", "AGate"));
}

#[test]
fn a_name_is_converted_only_where_the_callee_is_known_to_bind_it() {
    let tag = "void Tag(AActor Actor, FName Function) { Actor.Tags.Add(Function); }";
    for call in [
        r#"Tag(this, n"Ring");"#,
        r#"Studio::After(this, n"Ring", 1.0);"#,
        r#"AngelscriptAbilityTask::PlayMontageAndWait(this, n"Ring", nullptr);"#,
    ] {
        assert_skipped(reason(call, &format!("{RING} {tag}"), &[], ""), "not known to bind");
    }
    let after = r#"Studio::After(this, n"Ring", 1.0);"#;
    let declared = |more: &str| {
        format!("namespace Studio {{ void After(UObject Object, FName FunctionName, float Time); {more} }}")
    };
    assert_eq!(reason(after, RING, &[("Script/as.predefined", &declared(""))], ""), None);
    let overloaded = declared("void After(FTimerDynamicDelegate Delegate, float Time);");
    assert_skipped(reason(after, RING, &[("Script/as.predefined", &overloaded)], ""), "another overload");
}
