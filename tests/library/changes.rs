//! Which uses of a variable make `[&X]` share it, and which leave a copy enough. `tests/vm` runs such programs.

use asl::{Options, Project};

use crate::plain;

const UNREAL: &str = "
    delegate void FStep();
    struct FBuff { int Left; int GetHalf() const property { return 0; } int GetNext() property { return 0; } bool IsOver() const { return true; } }
    struct FSeeded { FRandomStream Dice; int Level; int Roll() const { return 0; } }
    class ARoom : AActor { int Count; void SetSpare(int& Value) property {} }
    void Show(int Value) {}
    void Inspect(FBuff Buff) {}
    void Roll(const FRandomStream& Dice) {}
    void Rename(int First = 0, int& Second = 0) {}
";

const PLAIN: &str = "
    funcdef void Step();
    class Door { int width; }
    void show(int value) {}
    void print(const string&in text) {}
";

/// Whether `X`, which `declaration` declares, moves into a box when the function goes on with `statement`.
#[track_caller]
fn is_boxed(options: &Options, declaration: &str, statement: &str) -> bool {
    let (prelude, step) = if *options == plain() { (PLAIN, "Step@") } else { (UNREAL, "FStep") };
    let source = format!("{prelude} void F() {{ {declaration}; {step} Keep = [&X] {{ X; }}; {statement} }}");
    let result = asl::rewrite("Test.as", source.as_bytes(), options, &Project::default());
    let output = result.output().unwrap_or_else(|| panic!("{statement}\n{:#?}", result.diagnostics()));
    String::from_utf8_lossy(output).contains("X.Value")
}

#[test]
fn a_use_that_only_reads_needs_no_box() {
    for (declaration, statement) in [
        ("int X = 1", "Show(X); Show(-X * 2 + Math::Abs(X)); Rename(First = X); float Y = float(X); Y += X;"),
        ("int X = 1", "if (X > 0 && X != 2) Log(f\"{X}\" + X); switch (X) { case 1: break; }"),
        ("int X = 1", "ARoom Room; Room.Count = X > 0 ? X : 0; TArray<int> All; All.Add(X); All[X] = X;"),
        ("float X = 1", "FVector V = FVector(X, 0, 0) * X;"),
        ("FString X", "Show(X.Len()); if (X == \"a\") Show((X + \"b\").Len()); FString Y = X; Y += X;"),
        ("FVector X", "float Size = X.Size() + X.Z + (X - X).Size();"),
        ("FBuff X", "Inspect(X); Show(X.Left + X.Half); FBuff Y = X; Y = X; bool B = X.IsOver();"),
        ("ARoom X", "X.Count = 1; X.Anything(); if (X != nullptr && IsValid(X)) { AActor Y = X; Y = Cast<APawn>(X); }"),
        ("TArray<FBuff> X", "for (FBuff Buff : X) { Inspect(Buff); } Show(X[0].Left + X.Last().Half + X.Num());"),
        ("TArray<ARoom> X", "for (ARoom Room : X) { Room.Count = 1; } X[0].Count = 1;"),
        ("TMap<int, FBuff> X", "for (auto Pair : X) { Show(Pair.Key + Pair.Value.Left); }"),
        ("FSeeded X", "Show(X.Level);"),
        ("FRandomStream X", "FRandomStream Y = X; Y = X; TArray<FRandomStream> All; All.Add(X);"),
    ] {
        assert!(!is_boxed(&Options::default(), declaration, statement), "{declaration}; {statement}");
    }
    for (declaration, statement) in [
        ("int X = 1", "show(X + 1); array<int> all = {X}; all.insertLast(X); print(\"a\" + X);"),
        ("string X", "print(X); show(X.length() + X[0]); string y = X;"),
        ("Door@ X", "X.width = 1; X = Door(); if (X !is null) { Door@ y = X; @y = X; }"),
    ] {
        assert!(!is_boxed(&plain(), declaration, statement), "{declaration}; {statement}");
    }
}

#[test]
fn any_other_use_shares_the_variable() {
    for (declaration, statement) in [
        ("int X = 1", "Engine(X);"),
        ("int X = 1", "Engine() += X;"),
        ("int X = 1", "Show(Engine() + X);"),
        ("int X = 1", "Engine()[X];"),
        ("int X = 1", "FArchive Archive; Archive << X;"),
        ("int X = 1", "FEngineThing Thing(X);"),
        ("int X = 1", "Rename(Second = X);"),
        ("int X = 1", "ARoom Room; Room.Spare = X;"),
        ("int X = 1", "int Y; FStep Other = [&Y] { Y; }; (Engine() ? X : Y) = 2;"),
        ("FBuff X", "int& Left = X.Left;"),
        ("FBuff X", "Show(X.Next);"),
        ("TArray<FBuff> X", "Show(X[0].Next);"),
        ("TArray<FBuff> X", "for (FBuff& Buff : X) {}"),
        ("TMap<int, int> X", "for (auto Pair : X) { Pair.SetValue(1); }"),
        ("TMap<int, int> X", "for (auto Pair : X) { Pair.RemoveCurrent(); }"),
        ("TMap<int, int> X", "for (auto Pair : X) { auto Other = Pair; }"),
        ("TMap<int, TMap<int, int>> X", "for (auto A : X) { for (auto B : A.Value) { B.Value = 1; } }"),
        ("FEngineList X", "for (auto Item : X) {}"),
        ("FRandomStream X", "Show(X.Fraction);"),
        ("const FRandomStream X", "Roll(X);"),
        ("FRandomStream X", "const FRandomStream& Y = X;"),
        ("FSeeded X", "Show(X.Roll());"),
        ("TArray<FRandomStream> X", "for (FRandomStream Dice : X) {}"),
        ("TArray<FSeeded> X", "X.CountIf([](auto It) { return It.Roll() > 0; });"),
    ] {
        assert!(is_boxed(&Options::default(), declaration, statement), "{declaration}; {statement}");
    }
    for (declaration, statement) in [
        ("int X = 1", "app() + X;"),
        ("Widget X", "Widget@ y = X;"),
        ("Widget X", "array<Widget@> all = {X};"),
        ("Widget X", "show(X.width);"),
    ] {
        assert!(is_boxed(&plain(), declaration, statement), "{declaration}; {statement}");
    }
}

const METER: &str = "delegate void FStep(); struct FMeter { int N; int opAdd(int More) { N += More; return N; } }";

/// Unlike the stand-in host, the forked compiler copies a left operand that is a field.
#[test]
fn a_boxed_left_operand_is_a_reference_local() {
    let output = crate::rewritten(&format!("{METER} void F() {{ FMeter X; FStep Keep = [&X] {{ X + 1; }}; X + 2; }}"));
    assert_eq!(output.matches("_X = X.Value;").count(), 2, "{output}");
    assert!(output.contains("_X + 1;") && output.contains("_X + 2;"), "{output}");
}

#[test]
fn a_left_operand_that_cannot_have_a_reference_is_refused() {
    let source = format!(
        "{METER} void F() {{\n#if EDITOR\nFMeter X;\n#endif\nFStep Keep = [&] {{\n#if EDITOR\nX + 1;\n#endif\n}};\n}}"
    );
    let codes: Vec<_> = crate::check(&source).iter().map(|diagnostic| diagnostic.code).collect();
    assert_eq!(codes, [asl::Code::DirectiveInTheWay]);

    let declared = "struct Stream { int opShl(int value); int opAdd(int value) const; }";
    let project = Project::new(std::collections::BTreeMap::from([("as.predefined".to_owned(), declared)]));
    for (statement, expected) in [("out1 << 1;", &[asl::Code::UnsupportedUse][..]), ("out1 + 1;", &[])] {
        let source = format!("{PLAIN} void f() {{ Stream out1; Step@ keep = [out1] {{ {statement} }}; }}");
        let diagnostics = asl::check("Test.as", source.as_bytes(), &plain(), &project);
        assert_eq!(diagnostics.iter().map(|diagnostic| diagnostic.code).collect::<Vec<_>>(), expected, "{statement}");
    }
}

/// The engine binds each of these methods as const.
#[test]
fn a_const_method_of_the_engine_may_change_its_value() {
    for (ty, statement) in [
        ("TOptional<int>", "X.Set(1);"),
        ("TSubclassOf<AActor>", "X.Set(ARoom);"),
        ("FTimerDynamicDelegate", "X.Clear();"),
        ("TArray<FTimerDynamicDelegate>", "for (FTimerDynamicDelegate Timer : X) { Timer.Clear(); }"),
        ("FVector", "X.UnwindEuler();"),
        ("TArray<FVector>", "X[0].UnwindEuler();"),
        ("FVector3f", "X.AddBounded(FVector3f());"),
    ] {
        for declaration in [format!("{ty} X"), format!("const {ty} X")] {
            assert!(is_boxed(&Options::default(), &declaration, statement), "{declaration}; {statement}");
        }
    }
}

#[test]
fn a_base_that_is_not_declared_may_hide_a_global_function() {
    for (options, prelude, step, call) in
        [(Options::default(), UNREAL, "FStep", "Show(X)"), (plain(), PLAIN, "Step@", "show(X)")]
    {
        let is_boxed_under = |base: &str, qualifier: &str| {
            let source = format!(
                "{prelude} class AKnown {{}} class AHero : {base} {{ \
                 void F() {{ int X = 1; {step} Keep = [&X] {{ X; }}; {qualifier}{call}; }} }}"
            );
            let result = asl::rewrite("Test.as", source.as_bytes(), &options, &Project::default());
            String::from_utf8_lossy(result.output().unwrap()).contains("X.Value")
        };
        assert!(is_boxed_under("AStudioActor", ""));
        assert!(!is_boxed_under("AStudioActor", "::"));
        assert!(!is_boxed_under("AKnown", ""));
    }
}
