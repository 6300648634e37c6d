//! A closure is freed early only if every script that the engine loads was seen, and none can still call it.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use asl::{Files, Options, Project};

/// A path that starts with `../` is that of another root. A script with no text cannot be read.
#[derive(Clone, Default)]
struct Scripts {
    texts: Arc<Mutex<BTreeMap<String, Option<String>>>>,
    reads: Arc<AtomicUsize>,
}

impl Scripts {
    fn with_board() -> Self {
        let scripts = Self::default();
        scripts.set("Board.as", Some(BOARD));
        scripts
    }

    fn set(&self, path: &str, text: Option<&str>) {
        self.texts.lock().unwrap().insert(path.to_owned(), text.map(str::to_owned));
    }

    fn remove(&self, path: &str) {
        self.texts.lock().unwrap().remove(path);
    }
}

impl Files for Scripts {
    fn paths(&self) -> Vec<String> {
        self.texts.lock().unwrap().keys().filter(|path| !path.starts_with("../")).cloned().collect()
    }

    fn other_paths(&self) -> Vec<String> {
        self.texts.lock().unwrap().keys().filter(|path| path.starts_with("../")).cloned().collect()
    }

    fn read(&self, path: &str) -> Option<Vec<u8>> {
        self.reads.fetch_add(1, Ordering::Relaxed);
        self.texts.lock().unwrap().get(path)?.clone().map(String::into_bytes)
    }
}

const BOARD: &str = "delegate void FDone();\n\
                     class ABoard : AActor {\n\
                         FDone Done;\n\
                         void Run(FDone Task) { Task.Execute(); }\n\
                         void Sealed(FDone Task) final { Task.Execute(); }\n\
                         void Relay(FDone Task) final { Run(Task); }\n\
                     }\n\
                     void Now(FDone Task) { Task.Execute(); }";

const BIND: &str = "Board.Done.BindLambda([Seat] { Use(Seat); });";
const RUN: &str = "Board.Run([Seat] { Use(Seat); });";

fn fan(statement: &str) -> String {
    format!("class AFan : AActor {{ void Watch(ABoard Board, int Seat) {{ {statement} }} }}")
}

fn rewritten(source: &str, project: &Project) -> Vec<u8> {
    let result = asl::rewrite("Fan.as", source.as_bytes(), &Options::default(), project);
    result.output().unwrap_or_else(|| panic!("{:?}", result.diagnostics())).to_vec()
}

/// Whether the output differs from that beside a script which rules out every proof.
fn is_freed_in(source: &str, scripts: &Scripts, project: &Project) -> bool {
    let spoilt = Scripts::default();
    spoilt.texts.lock().unwrap().clone_from(&scripts.texts.lock().unwrap());
    spoilt.set("../Spoiler.as", Some("mixin void Execute(FDone& Task, int Times) { Kept = Task; }"));
    rewritten(source, project) != rewritten(source, &Project::new(spoilt))
}

/// The answer is the same for a script of the root and for one of a plugin, and an edit that changes it is noticed.
#[track_caller]
fn is_freed_beside(statement: &str, other: &str) -> bool {
    let answers = ["Other.as", "../Plugin/Other.as"].map(|path| {
        let (scripts, source) = (Scripts::with_board(), fan(statement));
        let mut project = Project::new(scripts.clone());
        assert!(is_freed_in(&source, &scripts, &project));
        scripts.set(path, Some(other));
        let stale = project.invalidate(path);
        let is_freed = is_freed_in(&source, &scripts, &project);
        assert!(is_freed || stale == ["Fan.as"], "{other}");
        is_freed
    });
    assert_eq!(answers[0], answers[1], "{other}");
    answers[0]
}

#[test]
fn comments_strings_calls_assignments_and_declarations_copy_nothing() {
    for code in [
        "// Keep(B.Done);\n/* Keep(B.Done); */",
        r#"Log("Done, at last"); Log(n"Done"); Log("""Keep(Done)"""); Log(f"Done, {Count} {{Done}}");"#,
        r#"Log(f"{B.Done.IsBound()}");"#,
        "B.Done /* now */ . Execute(); B.Done.Clear();",
        "B.Done = FDone(); if (A == 1) B.Done = FDone(); else Cast<ABoard>(B).Done = FDone();",
        "Later([B]() { B.Done = FDone(); });",
        "FDone\nDone; int Done = 1; Done(); Done::Go();",
    ] {
        assert!(is_freed_beside(BIND, &format!("void F(ABoard B) {{ {code} }}")), "{code}");
    }
}

#[test]
fn every_other_use_of_a_name_may_copy() {
    for code in [
        "Keep(B.Done /* = */);",
        "Keep(B.Done // (\n);",
        "return Done;",
        "if (A) Go(); else Done.Forward();",
        "Keep(B.Done = FDone());",
        "FDone& Alias = B.Done = FDone();",
        "return B.Done = FDone();",
        "Collector & Done;",
        "Collector > Done;",
        "Collector == Done;",
        "Done == Collector;",
        "Later([FDone Done]() { Done.Execute(); });",
        "Later([A = B[0], const FDone Done]() { Done.Execute(); });",
        "Kept =\n#if A\nB.Done\n#else\nB.Other\n#endif\n;",
        "B.Done\n#if A\n.Execute();\n#else\n.Forward();\n#endif",
        "B.Done.\n#if A\nExecute();\n#else\nForward();\n#endif",
        "Keep(\n#if A\nnullptr);\n#else\nB.Done = FDone());\n#endif",
        r#"Log(f"{Keep(B.Done)}");"#,
        r#"Log(f"{{{Keep(B.Done)}}}");"#,
        r#"Log(f"{Count :#x} {Keep(B.Done)}");"#,
        r#"Log(f"{Keep("a", B.Done, "b")}");"#,
        r#"Log(f"{Keep('}', B.Done)}");"#,
        "} namespace Tools { mixin void Clear(FDone& Source, ABoard To) {} } void G() {",
        "} void Clear(FDone& Source, ABoard To) mixin {",
    ] {
        assert!(!is_freed_beside(BIND, &format!("void F(ABoard B) {{ {code} }}")), "{code}");
    }
}

fn heir(members: &str) -> String {
    format!("class AHeir : ABoard {{ FDone Kept; TArray<FDone> Waiting;\n{members}\n}}")
}

#[test]
fn an_override_may_pass_its_delegate_to_functions_that_only_call_it() {
    for members in [
        "void Run(FDone Job) override { Super::Run(Job); Now(Job); Now(Task = (Job)); }",
        "void Run(const FDone& Job) override { Ping(3, Job); }\n\
         void Ping(int Left, FDone Job) { if (Left > 0) Run(Job); else Job.ExecuteIfBound(); }",
        "void Run(FDone Job) override { Help(Job); } void Help(FDone Job) {} void Help(int Count) { Use(Count); }",
        "UFUNCTION(BlueprintCallable, Category = Server) void Run(FDone Job) override { Other.Job = 1; }",
        "void Run(int Count) { Kept = Job; } // void Run(FDone Job) { Kept = Job; }",
    ] {
        assert!(is_freed_beside(RUN, &heir(members)), "{members}");
    }
}

#[test]
fn any_other_override_keeps_the_closure() {
    for members in [
        "void Run(FDone Job) override { Queue.Run(Job); }",
        "void Run(FDone Job) override { Waiting.Add(Job); } void Add(FDone Job) {}",
        "void Run(FDone Job) override { Help(Job); } void Help(TOptional<FDone> Job) {}",
        "void Run(FDone Job) override { Help(Job); } void Help(FDone Job) { Kept = Job; }",
        "void Run(FDone Job) override { Help(1, Job); } void Help(int A, FDone B) { Waiting.Add(B); }",
        "void Run(FDone Job) override { FDone Copy(Job); }",
        r#"void Run(FDone Job) override { Log(f"{Keep(Job)}"); }"#,
        "void /* now */ Run /* soon */ (const ::FDone&in Job) override { Kept = Job; }",
        "TArray<int>\nRun(FDone Job) { Kept = Job; }",
        "void\n#if A\nRun\n#else\nWalk\n#endif\n(FDone Job) { Kept = Job; }",
        "void Run(\n#if A\nint Job)\n#else\nFDone Job)\n#endif\n{ Kept = Job; }",
        "#if A\nvoid Walk(FDone Job) {\n#else\nvoid Run(FDone Job) {\n#endif\nKept = Job; }",
        "void Run(\n#if A\nint Count,\n#endif\nFDone Job) { Kept = Job; }",
        "UFUNCTION(blueprintevent) void Run(FDone Job) {}",
        "UFUNCTION(Category = \"A\", StudioReplicated) void Run(FDone Job) {}",
        "void Run(FDone Job);",
    ] {
        assert!(!is_freed_beside(RUN, &heir(members)), "{members}");
    }
}

#[test]
fn beside_an_unreadable_script_only_a_function_with_no_override_is_proved() {
    for path in ["Locked.as", "../Plugins"] {
        let freed = [BIND, RUN, "Board.Relay(λ);", "Board.Sealed(λ);", "Now(λ);"].map(|statement| {
            let (scripts, source) = (Scripts::with_board(), fan(&statement.replace('λ', "[Seat] { Use(Seat); }")));
            scripts.set(path, None);
            let mut project = Project::new(scripts.clone());
            let is_freed = is_freed_in(&source, &scripts, &project);

            scripts.remove(path);
            assert_eq!(project.invalidate(path).is_empty(), is_freed, "{statement}");
            assert!(is_freed_in(&source, &scripts, &project), "{statement}");
            is_freed
        });
        assert_eq!(freed, [false, false, false, true, true]);
    }
}

#[test]
fn the_text_that_is_given_counts_and_not_the_saved_one() {
    for (statement, spoiler) in [(BIND, "void F(ABoard B) { Keep(B.Done); }"), (RUN, "void Run(FDone J) { Keep(J); }")]
    {
        let (clean, spoilt) = (fan(statement), format!("{}\n{spoiler}", fan(statement)));
        for (saved, given, is_freed) in [(&clean, &spoilt, false), (&spoilt, &clean, true)] {
            let scripts = Scripts::with_board();
            scripts.set("Fan.as", Some(saved));
            assert_eq!(is_freed_in(given, &scripts, &Project::new(scripts.clone())), is_freed, "{given}");
        }
    }
}

#[test]
fn a_change_far_down_a_chain_of_callees_is_noticed() {
    let (scripts, source) = (Scripts::with_board(), fan(RUN));
    scripts.set("Heir.as", Some(&heir("void Run(FDone Job) override { Help(Job); }")));
    scripts.set("Help.as", Some("void Help(FDone Job) { Job.Execute(); }"));
    let mut project = Project::new(scripts.clone());
    assert!(is_freed_in(&source, &scripts, &project));

    for (help, is_stale, is_freed) in [
        ("// Calls it.\nvoid Help(FDone Job /* once */)\n{\n    Job.Execute();\n}", false, true),
        ("void Help(TOptional<FDone> Job) {}", true, false),
        ("void Help(FDone Job) {}", true, true),
        ("void Help(FDone Job) { Keep(Job); }", true, false),
    ] {
        scripts.set("Help.as", Some(help));
        assert_eq!(project.invalidate("Help.as") == ["Fan.as"], is_stale, "{help}");
        assert_eq!(is_freed_in(&source, &scripts, &project), is_freed, "{help}");
    }
}

#[test]
fn a_lambda_cannot_use_the_types_of_another_root() {
    let scripts = Scripts::default();
    scripts.set("../Door.as", Some("class ADoor { float Angle; }"));
    let source = b"void F(ADoor Door) { E.AddLambda([A = Door.Angle] { Use(A); }); }";
    let found = asl::check("F.as", source, &Options::default(), &Project::new(scripts));
    assert_eq!(found[0].code, asl::Code::UnknownCaptureType);
}

#[test]
fn overrides_are_examined_once_for_all_their_callers() {
    let scripts = Scripts::with_board();
    for number in 0..50 {
        let text = format!("class AHeir{number} : ABoard {{ void Run(FDone Job) override {{ Super::Run(Job); }} }}");
        scripts.set(&format!("Heir{number}.as"), Some(&text));
    }
    let project = Project::new(scripts.clone());
    for number in 0..50 {
        let result = asl::rewrite(&format!("Fan{number}.as"), fan(RUN).as_bytes(), &Options::default(), &project)
            .output()
            .is_some();
        assert!(result);
    }
    // Each script is read for its summary, and once more for the body of `Run`.
    assert_eq!(scripts.reads.load(Ordering::Relaxed), 2 * 51);
}

#[test]
fn a_function_that_an_undeclared_base_may_hide_proves_nothing() {
    let scripts = Scripts::with_board();
    scripts.set(
        "Helpers.as",
        Some(
            r#"UFUNCTION(Meta = (CallbackLifetime = "Call")) void Promised(FDone Task) { Engine(Task); }
            mixin void Perform(AActor Self, FDone Task) { Task.Execute(); }"#,
        ),
    );
    let is_freed_under = |base: &str, callee: &str| {
        let source = format!(
            "class AFan : {base} {{ void Pass(FDone Task) {{ Now(Task); }} \
             void Watch(int Seat) {{ {callee}([Seat] {{ Use(Seat); }}); }} }}"
        );
        String::from_utf8_lossy(&rewritten(&source, &Project::new(scripts.clone()))).contains("AslScope")
    };
    for callee in ["Now", "Pass", "Promised", "this.Perform"] {
        assert!(is_freed_under("AActor", callee), "{callee}");
        assert!(!is_freed_under("AStudioActor", callee), "{callee}");
    }
    assert!(is_freed_under("AStudioActor", "::Now"));
}
