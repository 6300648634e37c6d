//! What other scripts do decides whether a closure can be swept.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use asl::{Code, Files, Options, Project};

#[derive(Clone, Default)]
struct Editable(Arc<Mutex<BTreeMap<String, String>>>);

impl Files for Editable {
    fn paths(&self) -> Vec<String> {
        self.0.lock().unwrap().paths()
    }

    fn read(&self, path: &str) -> Option<Vec<u8>> {
        self.0.lock().unwrap().read(path)
    }
}

const BOARD: &str = "event void FOnScore();\ndelegate void FDone();\n\
                     class ABoard : AActor { FOnScore OnScore; FDone Done; void Run(FDone Task) { Task.Execute(); } }";

/// Whether the closure of a statement is swept beside each version of another script. The project is told of each edit.
fn swept(statement: &str, others: &[&str]) -> Vec<bool> {
    let files = Editable::default();
    let source = format!("class AFan : AActor {{ void Watch(ABoard Board, int Seat) {{ {statement} }} }}");
    files.0.lock().unwrap().extend([("Board.as".into(), BOARD.into()), ("Fan.as".into(), source.clone())]);
    let (mut project, mut answers) = (Project::new(files.clone()), Vec::new());
    for other in others {
        files.0.lock().unwrap().insert("Other.as".into(), (*other).into());
        let is_stale = project.invalidate("Other.as") == ["Fan.as"];
        let result = asl::rewrite("Fan.as", source.as_bytes(), &Options::default(), &project);
        let output = String::from_utf8_lossy(result.output().unwrap());
        let is_swept = output.contains("AslLimit") || output.contains("AslScope");
        assert!(is_stale || answers.last().is_none_or(|&last| last == is_swept), "{other}");
        answers.push(is_swept);
    }
    answers
}

#[test]
fn a_delegate_that_any_script_copies_is_not_swept() {
    let harmless = "void F(ABoard B) { B.Done.Execute(); B.Done.Clear(); B.Done = FDone(); } // Done is called\nclass AX { FDone Done; }";
    for copy in [
        "FDone Copy = B.Done;",
        "Keep(B.Done, 1);",
        "return // it\nB.\nDone;",
        "Kept = bFirst ? B.Done : Kept;",
        "Kept.BindUFunction(B.Done.GetUObject(), Name);",
        "B.Done.Forward();",
        "B.Done.ForwardLambda();",
        "Later([const FDone Done]() { Done.Execute(); });",
        "Later([FDone Done, B]() { Done.Execute(); });",
        "} mixin void Unbind(FDone& Source, ABoard To) {",
    ] {
        let other = format!("void F(ABoard B) {{ {copy} }}");
        assert_eq!(
            swept("Board.Done.BindLambda([Seat] { Use(Seat); });", &[harmless, &other, ""]),
            [true, false, true],
            "{copy}"
        );
    }
    let copy = "void F(ABoard B) { auto Copy = B.OnScore; }";
    assert_eq!(swept("Board.OnScore.AddLambda([Seat] { Use(Seat); });", &["", copy]), [true, false]);
}

#[test]
fn a_member_that_only_a_named_function_may_reach_is_not_tested_from_another() {
    let is_tested = |grant: &str| {
        let source = format!(
            "event void FOnScore();\nclass AB : AActor {{ access Few = private, {grant}; access:Few FOnScore OnScore; }}\n\
             void Hook(AB Board, int Seat) {{ Board.OnScore.AddLambda([Seat] {{ Use(Seat); }}); }}"
        );
        let result = asl::rewrite("Hook.as", source.as_bytes(), &Options::default(), &Project::default());
        String::from_utf8_lossy(result.output().unwrap()).contains("AslHolds")
    };
    assert_eq!([is_tested("Hook"), is_tested("*")], [false, true]);
}

#[test]
fn every_override_must_only_call() {
    let with = |body: &str| format!("class AHeir : ABoard {{ FDone Kept; void Run(FDone Job) override {{ {body} }} }}");
    let calls = with("if (Job.IsBound()) Super::Run(Job);");
    for keeps in ["Kept = Job;", "Later(Job);", "OnScore.AddLambda([Job] { Job.Execute(); });", "Job.Execute(;"] {
        assert_eq!(
            swept("Board.Run([Seat] { Use(Seat); });", &[&calls, &with(keeps), &calls]),
            [true, false, true],
            "{keeps}"
        );
    }
    let blueprint = "class AOther { UFUNCTION(BlueprintEvent) void Run(FDone Job) {} }";
    assert_eq!(swept("Board.Run(FDone([Seat] { Use(Seat); }));", &["", blueprint]), [true, false]);
}

#[test]
fn a_base_or_a_subclass_in_another_script_unbinds_in_vain() {
    let base = "class UBase { ABoard Board; void Stop() { Board.OnScore.UnbindObject(this); } }";
    let heir = "class UHeir : UBase { void Start(int K) { Board.OnScore.AddLambda([K]() { Use(K); }); } }";
    let codes = |source: &str, other: &str| {
        let project = Project::new(BTreeMap::from([("Board.as".to_owned(), format!("{BOARD}\n{other}"))]));
        let found = asl::check("Heir.as", source.as_bytes(), &Options::default(), &project);
        found.iter().map(|diagnostic| diagnostic.code).collect::<Vec<_>>()
    };
    assert_eq!(codes(heir, base), [Code::UnbindMissesClosure]);
    assert_eq!(codes(&format!("{base}\n{heir}"), ""), []);
    let last = "class ULast : UHeir { void Stop() { Board.OnScore.UnbindObject(this); } }";
    assert_eq!(codes(heir, &format!("class UBase {{ ABoard Board; }}\n{last}")), [Code::UnbindMissesClosure]);
    assert_eq!(codes(heir, &format!("class UBase {{ ABoard Board; }}\n{}", base.replace("UBase", "UOther"))), []);
}

#[test]
fn a_removal_in_a_script_with_no_lambda_warns_and_changes_nothing() {
    let source = format!(
        "{BOARD}\nvoid Leave(ABoard Board, UObject Handle) {{ Board.OnScore.RemoveLambda(Handle); Own.RemoveLambda(1); }}"
    );
    let result = asl::rewrite("Leave.as", source.as_bytes(), &Options::default(), &Project::default());
    assert_eq!(result.diagnostics().iter().map(|found| found.code).collect::<Vec<_>>(), [Code::StrayRemoval]);
    assert_eq!(result.output(), Some(source.as_bytes()));
    let document = asl::ide::Document::new("Leave.as", source.as_str(), Options::default());
    assert_eq!(document.diagnostics(&Project::default()), result.diagnostics());
}

fn codes(source: &str) -> Vec<Code> {
    let found = asl::check("Test.as", source.as_bytes(), &Options::default(), &Project::default());
    found.iter().map(|diagnostic| diagnostic.code).collect()
}

#[test]
fn a_leak_is_reported_only_where_the_binding_may_repeat() {
    const LEAK: &str = "Steps.Add([Power = 1] { Hit(Power); });";
    for (members, expected) in [
        ("void Plan() { λ }", &[Code::AvoidableLeak][..]),
        ("void BeginPlay() { λ }", &[]),
        ("void BeginPlay() { Wire(); } void Wire() { this.Plan(); } void Plan() { λ }", &[]),
        ("void BeginPlay() { Plan(); } void OnHit() { Plan(); } void Plan() { λ }", &[Code::AvoidableLeak]),
        ("void BeginPlay() { Later(this, [] { Plan(); }); } void Plan() { λ }", &[Code::AvoidableLeak]),
        ("void BeginPlay() { Later(this, [] { λ }); }", &[Code::AvoidableLeak]),
        (
            "void Tick(float Time) { Think(); } void Think() { Think(); Plan(); } void Plan() { λ }",
            &[Code::ClosureEveryTick],
        ),
        ("void Tick(float Time) { Other.Plan(); } void BeginPlay() { Plan(); } void Plan() { λ }", &[]),
        ("UFUNCTION(BlueprintCallable) void Add(FStep Step) {} void Plan() { λ }", &[]),
    ] {
        let class = format!("class ABoss : AActor {{ TArray<FStep> Steps; {} }}", members.replace('λ', LEAK));
        assert_eq!(codes(&format!("delegate void FStep();\n{class}")), expected, "{members}");
    }
}

#[test]
fn a_class_can_declare_which_methods_run_once_and_on_every_frame() {
    let with = |method: &str| {
        codes(&format!(
            r#"delegate void FStep();
            UCLASS(Meta = (RunsEveryFrame = "Think, Update", RunsOnce = "Wake")) class UBrain {{ TArray<FStep> Steps; }}
            class UBoss : UBrain {{ void {method}(int Power) {{ Steps.Add([Power] {{ Hit(Power); }}); }} }}"#
        ))
    };
    assert_eq!(
        [with("Update"), with("Wake"), with("Plan")],
        [vec![Code::ClosureEveryTick], vec![], vec![Code::AvoidableLeak]]
    );
}

#[test]
fn the_built_in_contracts_hold_for_what_asl_api_declares() {
    let generated =
        "namespace System { FTimerHandle SetTimer(UObject Object, FName FunctionName, float32 Time, bool bLooping); }";
    let own = "namespace System { FTimerHandle SetTimer(UObject Object, FName FunctionName, float32 Time, bool bLooping) {} }";
    let source =
        "class ADoor : AActor { void Arm(int Count) { System::SetTimer([Count] { Swing(Count); }, 1.0, false); } }";
    let is_swept = |path: &str, text: &str| {
        let project = Project::new(BTreeMap::from([(path.to_owned(), text.to_owned())]));
        let result = asl::rewrite("Door.as", source.as_bytes(), &Options::default(), &project);
        String::from_utf8_lossy(result.output().unwrap()).contains("TimerExists")
    };
    assert_eq!([is_swept("as.predefined", generated), is_swept("System.as", own)], [true, false]);
}

#[test]
fn an_owning_delegate_is_refused_if_another_script_offers_it_to_blueprints() {
    let with = |member: &str| {
        let project = Project::new(BTreeMap::from([("Queue.as".to_owned(), format!("class AQueue {{\n{member} }}"))]));
        let found = asl::check("Step.as", b"delegate void FStep() owning;", &Options::default(), &project);
        found.iter().map(|diagnostic| diagnostic.message.contains("`Queue.as:2`")).collect::<Vec<_>>()
    };
    assert_eq!(with("UPROPERTY(EditAnywhere, BlueprintReadWrite) TArray<FStep> Steps;"), [true]);
    assert_eq!(with("UFUNCTION(BlueprintCallable) void Add(const FStep&in Step) {}"), [true]);
    assert_eq!(with("UPROPERTY() FStep Step; UFUNCTION() void Add(FStep Next) {}"), [] as [bool; 0]);
    assert_eq!(with("UFUNCTION(BlueprintCallable) void Run() { FStep Step; }"), [] as [bool; 0]);
}

#[test]
fn a_contract_counts_only_for_the_overload_that_has_it() {
    let declared = "namespace Studio { void After(UObject Object, FName Function, float Seconds);
        void After(UObject Object, FName Function, float Seconds, float Interval); }";
    let contract = r#"namespace Studio { UFUNCTION(Meta = (CallbackLifetime = "Once")) void After(UObject Object, FName Function, float Seconds); }"#;
    let project =
        Project::new(BTreeMap::from([("a.predefined".to_owned(), declared), ("b.predefined".to_owned(), contract)]));
    let is_freed = |times: &str| {
        let source = format!(
            "class ADoor : AActor {{ void Arm(int Count) {{ Studio::After([Count] {{ Swing(Count); }}, {times}); }} }}"
        );
        let result = asl::rewrite("Door.as", source.as_bytes(), &Options::default(), &project);
        String::from_utf8_lossy(result.output().unwrap()).contains("AslLimit")
    };
    assert_eq!([is_freed("1.0"), is_freed("1.0, 2.0")], [true, false]);
}

#[test]
fn owning_is_not_advised_for_a_delegate_that_is_taken_apart() {
    let with = |specifier: &str| {
        codes(&format!(
            "delegate void FTask() {specifier};
            void Delay(FTask Task) {{ System::SetTimer(Task.GetUObject(), Task.GetFunctionName(), 1.0, false); }}
            class ADoor : AActor {{ void Arm(int Count) {{ Delay([Count] {{ Swing(Count); }}); }} }}"
        ))
    };
    assert_eq!([with(""), with("owning")], [vec![], vec![Code::AvoidableLeak]]);
}

#[test]
fn until_replaced_on_a_free_function_allows_an_owner_and_literals() {
    let with = |arguments: &str| {
        codes(&format!(
            r#"UFUNCTION(Meta = (CallbackLifetime = "UntilReplaced")) void SetIdle(UObject Object, FName Function, int Slot) {{}}
            void Wait(AActor Owner, int Slot) {{ SetIdle({arguments}); }}"#
        ))
    };
    assert_eq!([with("Owner, [] { Rest(); }, 1"), with("[] { Rest(); }, Slot")], [vec![], vec![Code::BrokenContract]]);
}
