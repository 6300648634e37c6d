//! One mistake gives one diagnostic. Its fix, or the code that its help shows, gives a program that runs on the VM.

use asl::{Code, Diagnostic, Options, Project};

use crate::owner::run;

const DECLARATIONS: &str = "
    event void FOnHit(int Damage);
    event void FOnHurt(int Team, float Damage);
    event void FOnTuned(float32 Pitch);
    event void FOnSet(float Pitch);
    delegate float32 FScale(float32 Value);
    delegate void FJob();
    delegate void FStep() owning;
    struct FCounter { int Count = 0; void Bump() { Count += 1; } }
";

/// Each has one mistake, for which `asl` has a fix.
const FIXABLE: &[&str] = &[
    "TFunction<void(int)> Report = [](int Value) { Take(Value); }; Report(1);",
    "TFunction<bool(const FString&, AActor* Who)> Test = [Count] { return Count > 0; }; Test(\"a\", this);",
    "TArray<TFunction<void()>> Steps; Steps.Add([Count] { Take(Count); }); TFunction<void()> First = Steps[0];",
    "Each([Count](int Value) { Take(Value + Count); }); } void Each(TFunctionRef<void(int)> Visit) { Visit(1);",
    "Done = [Count] { Take(Count); }; } TFunction<void(TMap<int, int>)> Done; void Finish() { Done(Table);",
    "OnHit.AddLambda([] { Take(1); }",
    "OnHit.AddLambda([] { Take(1) });",
    "OnHit.AddLamda([] {});",
    "OnHit.BindLambda([] {});",
    "OnHit.AddLambda(Other, [] {});",
    "Job.AddLambda([] {});",
    "FStep Step = FStep::CreateLamda([] {});",
    "Queue(this, [] {});",
    "Values.Any([](int Value) { return Value > 1; });",
    "Table.Where([](auto Pair) { return Pair.Key > 1; });",
    "Values.Foreach([](int Value) { Take(Value); });",
    "OnHit.AddLambda([] {}); OnHit.RemoveLambda(Other);",
    "FDelegateHandle Handle = OnHit.AddLambda([] {});",
    "Scale = [](float32 Value) -> float { return Value; };",
    "OnHit.AddLambda([](int8 Damage) { Take(Damage); });",
    "OnHit.AddLambda([](int& Damage) { Take(Damage); });",
    "OnHit.AddLambda([](Damage) { Take(Damage); });",
    "OnHit.AddLambda([](int Damage, int Extra) { Take(Damage); });",
    "OnHurt.AddLambda([](float Amount) { Take(int(Amount)); });",
    "OnHurt.AddLambda([](float Amount, int Side) { Take(Side); });",
    "Values.CountIf([](FName Value) { return true; });",
    "auto Ring = [] {}; Ring(); OnHit.AddLambda(Ring);",
    "auto Tune = [](float Pitch) {}; OnTuned.AddLambda(Tune); OnSet.AddLambda(Tune);",
    "OnHit.AddLambda([] { Take(Count); });",
    "OnHit.AddLambda([] { OnHit.AddLambda([] { Take(Count); }); });",
    "int Sum = 0; Values.ForEach([](int Value) { Sum += Value; }); Take(Sum);",
    "auto Down = [](int Left) { if (Left > 0) [Left] { Down(Left - 1); }(); }; Down(2);",
    "for (auto Pair : Table) { OnHit.AddLambda([] { Take(Pair.Value); }); }",
    "for (auto Pair : Table) { Values.CountIf([](int Value) { return Value == Pair.Value; }); }",
    "for (auto Pair : Table) { OnHit.AddLambda([&] { Take(Pair.Value); }); }",
    "for (int Index = 0; Index < 2; ++Index) { OnHit.AddLambda([&] { Take(Index); }); }",
    "for (int Index = 0; Index < 2; ++Index) { Queue([&] { Take(Index); }); }",
    "OnHit.AddLambda([Cuont] { Take(Count); });",
    "OnHit.AddLambda([Count, Count] { Take(Count); });",
    "OnHit.AddLambda([Count](int Count) { Take(Count); });",
    "OnHit.AddLambda([Count, Health] { Take(Health); });",
    "OnHit.AddLambda([&Health] { Health += 1; });",
    "OnHit.AddLambda([int& Start = 1] { Take(Start); });",
    "[float& Count] { Take(Count); }();",
    "[&Count] { Count -= 1; Take(Count); }();",
    "[Health] { Health -= 1; }();",
    "FCounter Counter; [Counter] { Counter.Bump(); }();",
    "UObject Handle = OnHit.AddLambda([=] { OnHit.RemoveLambda(Handle); });",
    "FTimerHandle Timer; Timer = System::SetTimer([Timer] { System::ClearAndInvalidateTimerHandle(Timer); }, 1.0, true);",
    "for (int Index = 0; Index < 2; ++Index) { System::SetTimer([Index] latest { Take(Index); }, 1.0, false); }",
    "for (int Index = 0; Index < 2; ++Index) { OnHit.AddLambda([=] {}); }",
    "UObject Handle = OnHit.AddLambda([] {}); OnHit.Remove(Handle);",
    "Held = OnHit.AddLambda([] {}); Stop(); } UObject Held; void Stop() { this.OnHit.Remove(Held);",
    "OnHit.AddLambda([] {}); Stop(); } void Stop() { OnHit.RemoveAll(this);",
    "Job.BindLambda([] {}); Stop(); } void Stop() { Job.Unbind();",
    "Job.BindLambda([] {}); Stop(); } void Stop() { Job = nullptr;",
    "Kept = [] {}; Kept.Reset();",
    "Held = OnHit.AddLambda([] {}); Stop(); } UObject Held; void Stop() { Held.Reset();",
    "auto Handle = OnHit.AddLambda([] {}); if (Handle.IsValid()) Take(1);",
    "auto Handle = OnHit.AddLambda([] {}); if (Count > 0 && !Handle.IsValid()) Take(1);",
    "auto Handle = OnHit.AddLambda([] {}); if (false == Handle.IsValid()) Take(1);",
    "Queue([] {}); Stop(); } void Stop() { if (Kept) Kept();",
    "Queue([] {}); } void Call(const FStep& Step) { if (!Step) return;",
    "Queue([] {}); if (Count > 0 && this.Kept) Kept();",
    "Queue([] {}); Take(Job ? 1 : 0);",
    "Queue([] {}); if (nullptr == Kept) Take(1);",
    "Queue([] { if (Job != nullptr) Take(1); });",
    "Job = [] {}; Job();",
    "Job = [] {}; Stop(this); } void Stop(AThing Thing) { Thing.Job();",
    "OnHit.AddLambda([] {}); OnHit(1);",
    "auto Found = Values.FindByPredicate([](int Value) { return true; }); if (Found != nullptr) Take(1);",
    "auto Least = Values.MinElementBy([](int Value) { return Value; }); if (Least) Take(1);",
    "if (Values.FindByPredicate([](int Value) { return true; }) == nullptr) Take(1);",
    "OnHit.AddLambda((int Damage) => { Take(Damage + Count); });",
    "OnHit.AddWeakLambda(Other, Damage => { Take(Damage); });",
    "OnHit.AddLambda([](int Damage) => { Take(Damage); });",
    "OnHit.AddLambda([this] { this->Health = [this]() -> int { return Cast<AThing>(Other)->Health; }(); });",
    "this->OnHit.AddLambda([] {});",
    "OnHit.AddLambda([*this] { Take(Health); });",
    "OnHit.AddLambda([Count, *this] { Take(Count); });",
    "Table.SortByValue([](int A, int B) { return A < B; });",
];

/// Each has one mistake with no fix. Its help shows the third string, which takes the place of the second.
const ADVISED: &[(&str, &str, &str)] = &[
    ("Table.CountIf([](int Key) { return true; });", "(int Key)", "(auto Pair)"),
    ("Table.CountIf([](auto Key, auto Value) { return true; });", "(auto Key, auto Value)", "(auto Pair)"),
    ("auto Copy = Table; for (auto Pair : Copy) { [&] { Take(Pair.Key); }(); }", "[&]", "[&, Pair]"),
    (
        "Table.Sort([](int A, int B) { return A < B; });",
        "Sort([](int A, int B) { return A < B; })",
        "Transform([](auto Pair) { return Pair.Key; })",
    ),
    (
        "TSet<int> Set; Set.Sort([](int A, int B) { return A < B; });",
        "Sort([](int A, int B) { return A < B; })",
        "Transform([](auto Item) { return Item; })",
    ),
    ("Table.Sort([](int A, int B) { return A < B; });", "Sort", "ValueSort"),
    ("Values.KeySort([](int A, int B) { return A < B; });", "KeySort", "Sort"),
    ("Values.Sort([](int A) { return A > 0; });", "(int A)", "(auto A, auto B)"),
    ("OnHit.AddLambda([](auto& Damage) {});", "auto&", "auto"),
    ("auto Pick = [](bool bOne) /**/ { if (bOne) return 1; return int8(2); };", "/**/", "-> int"),
];

fn program(statements: &str) -> String {
    format!(
        "{DECLARATIONS}
        class AThing : AActor {{
            FOnHit OnHit; FOnHurt OnHurt; FOnTuned OnTuned; FOnSet OnSet; FScale Scale; FJob Job; FStep Kept;
            int Health; AActor Other; TArray<int> Values; TMap<int, int> Table;
            void Take(int Number) {{}}
            void Queue(FStep Step) {{ Kept = Step; }}
            void Run(int Count)
            {{
                {statements}
            }}
        }}
        void Test_It(FUnitTest& T) {{ auto Thing = SpawnActor(AThing); Thing.Other = Thing; Thing.Table.Add(1, 2); Thing.Run(3); }}
        "
    )
}

fn check(source: &str) -> Vec<Diagnostic> {
    asl::check("Play.as", source.as_bytes(), &Options::default(), &Project::default())
}

/// `mend` gives the mended source, if the diagnostic shows how.
fn fault_of(statements: &str, mend: impl Fn(&str, &Diagnostic) -> Option<String>) -> Option<String> {
    let describe = |all: &[Diagnostic]| -> Vec<(Code, String, String)> {
        all.iter().map(|one| (one.code, one.message.clone(), one.help.clone())).collect()
    };
    let source = program(statements);
    let diagnostics = check(&source);
    let mended = if let [only] = &diagnostics[..] { mend(&source, only) } else { None };
    let Some(mended) = mended else { return Some(format!("{statements}\n  gives {:?}", describe(&diagnostics))) };
    let left = check(&mended);
    if !left.is_empty() {
        return Some(format!("{statements}\n  still gives {:?}", describe(&left)));
    }
    let report = run(&mended, None);
    (report != "ok Test_It\n").then(|| format!("{statements}\n  {report}"))
}

#[test]
fn each_fix_gives_a_program_that_runs() {
    let apply = |source: &str, diagnostic: &Diagnostic| {
        let edited = asl::apply_edits(source.as_bytes(), &diagnostic.fix.as_ref()?.edits).unwrap();
        Some(String::from_utf8(edited).unwrap())
    };
    let faults: Vec<_> = FIXABLE.iter().filter_map(|statements| fault_of(statements, apply)).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_code_in_each_help_gives_a_program_that_runs() {
    let mut faults = Vec::new();
    for &(statements, wrong, advised) in ADVISED {
        let follow = |_: &str, diagnostic: &Diagnostic| {
            diagnostic.help.contains(&format!("`{advised}`")).then(|| program(&statements.replace(wrong, advised)))
        };
        faults.extend(fault_of(statements, follow));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
