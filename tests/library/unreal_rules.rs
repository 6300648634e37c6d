//! Rules of Unreal that the stand-in host cannot show by running the output.

use asl::{Code, Options, Project};

fn rewrite(source: &str) -> asl::Rewrite<'_> {
    asl::rewrite("Door.as", source.as_bytes(), &Options::default(), &Project::default())
}

fn codes_in_door(members: &str) -> Vec<Code> {
    let source = format!("event void FOnOpened();\nclass ADoor : AActor {{ FOnOpened OnOpened; {members} }}");
    rewrite(&source).diagnostics().iter().map(|found| found.code).collect()
}

const WITH_CAPTURE: &str = "OnOpened.AddLambda([Count = 1] { Swing(Count); });";

#[test]
fn a_construction_script_cannot_bind_captures() {
    for members in [
        format!("void ConstructionScript() {{ {WITH_CAPTURE} }}"),
        format!("void ConstructionScript() {{ {} }}", WITH_CAPTURE.replace("] {", "] latest {")),
        format!("void ConstructionScript() {{ [] {{ {WITH_CAPTURE} }}(); }}"),
        format!(
            "void ConstructionScript() {{ Build(); }} void Build() {{ this.Wire(); }} void Wire() {{ {WITH_CAPTURE} }}"
        ),
    ] {
        assert_eq!(codes_in_door(&members), [Code::UnsupportedPlace], "{members}");
    }
}

#[test]
fn a_construction_script_is_followed_through_bases_overrides_and_free_functions() {
    for source in [
        format!(
            "class ABase : AActor {{ void Wire() {{ {WITH_CAPTURE} }} }} class AD : ABase {{ void ConstructionScript() {{ Wire(); }} }}"
        ),
        format!(
            "class ABase : AActor {{ void ConstructionScript() {{ Wire(); }} void Wire() {{}} }} class AD : ABase {{ void Wire() override {{ {WITH_CAPTURE} }} }}"
        ),
        format!(
            "void Wire(AD Door) {{ Door.{WITH_CAPTURE} }} class AD : AActor {{ void ConstructionScript() {{ Wire(this); }} }}"
        ),
    ] {
        let source = source.replace("{ Swing", "() { Swing");
        let codes: Vec<_> = rewrite(&source).diagnostics().iter().map(|found| found.code).collect();
        assert_eq!(codes, [Code::UnsupportedPlace], "{source}");
    }
}

#[test]
fn a_construction_script_may_have_lambdas_that_need_nothing_saved() {
    for members in [
        "void ConstructionScript() { OnOpened.AddLambda([] { Swing(1); }); }".to_owned(),
        "void ConstructionScript() { int Count = 1; [Count] { Swing(Count); }(); }".to_owned(),
        format!("void ConstructionScript() {{ OnOpened.AddLambda([] {{ {WITH_CAPTURE} }}); }}"),
        format!(
            "void ConstructionScript() {{ Wire(); }} void BeginPlay() {{ Wire(); }} void Wire() {{ {WITH_CAPTURE} }}"
        ),
    ] {
        assert_eq!(codes_in_door(&members), [], "{members}");
    }
}

#[test]
fn no_generated_class_shows_in_blueprint_menus() {
    let source = "class ADoor : AActor { void Arm(int Count) { System::SetTimer([Count] latest { Swing(Count); }, 1.0, false); } }
        void Arm() { int Count = 0; System::SetTimer([&Count] { Count += 1; }, 1.0, true); Count = 2; }";
    let result = rewrite(source);
    let output = std::str::from_utf8(result.output().unwrap()).unwrap();
    let lines: Vec<_> = output.lines().collect();
    let generated: Vec<_> = lines.windows(2).filter(|pair| pair[1].starts_with("class UAsl")).collect();
    // The captures of `latest`, the closure, the box and the world subsystem.
    assert_eq!(generated.len(), 4, "{output}");
    for pair in generated {
        assert!(pair[0].contains(r#"Meta = (BlueprintType = "false", NotBlueprintType = "true")"#), "{pair:?}");
    }
}

#[test]
fn a_write_through_a_choice_that_would_give_a_copy_is_refused() {
    let codes = |statements: &str| {
        codes_in_door(&format!(
            "TArray<int> Kept; void Set(int& Value) {{}} void Run(bool bFirst) {{ int X = 0; FVector V; TArray<int> A; {statements} }}"
        ))
    };
    for statements in [
        "int Y = 0; OnOpened.AddLambda([&X] { Log(X); }); (bFirst ? X : Y) += 1;",
        "[&] { int Y = 0; Set(bFirst ? Y : bFirst ? X : Y); }();",
        "[X, bFirst] mutable { int Y = 0; ++(bFirst ? X : Y); }();",
        "[&] { FVector W; (bFirst ? V : W).Z = 1; }();",
        "[&] { FVector W; const FVector& Chosen = bFirst ? V : W; V.Z = 1; Log(Chosen); }();",
        "[&] { TArray<int> B; TArray<int>& Chosen = bFirst ? A : B; Chosen.Add(1); }();",
        "[&] { (bFirst ? A : Kept).Add(1); }();",
    ] {
        assert_eq!(codes(statements), [Code::UnsupportedUse], "{statements}");
    }
    for statements in [
        "[&] { int Y = 0; X = bFirst ? X : Y; Studio::Show(bFirst ? X : Y); }();",
        "[&] { TArray<int> B; A.Add((bFirst ? A : B).Num()); }();",
        "int Y = 0; [&] { Set(bFirst ? X : Y); }();",
    ] {
        assert_eq!(codes(statements), [], "{statements}");
    }
}

#[test]
fn elements_move_between_calls_only_if_the_lambda_cannot_read_the_array() {
    let moves_early = |body: &str| {
        let source = format!(
            "enum EKind {{ Ally }} struct FUnit {{ int Health; EKind Kind; int GetRank() const property {{ return 0; }} }}
            class AArmy : AActor {{ TArray<FUnit> Units; int Least; int GetMost() const property {{ return 0; }}
            void Prune(int Limit) {{ Units.RemoveAll([Limit](FUnit Unit) {{ {body} }}); }} }}"
        );
        !std::str::from_utf8(rewrite(&source).output().unwrap()).unwrap().contains("AslValues")
    };
    for body in [
        "return Unit.Health < Limit;",
        "const int Spare = Unit.Health - Least; return Spare < this.Least && Unit.Kind != EKind::Ally;",
    ] {
        assert!(moves_early(body), "{body}");
    }
    for body in [
        "return Unit.Health < Units[0].Health;",
        "return Unit.Health < Most;",
        "return Unit.Rank < Limit;",
        "return Unit == Unit;",
        "return Judge(Unit.Health);",
        "return Unit.Health < Studio::Limit;",
        "FUnit Fresh; return Unit.Health < Fresh.Health;",
    ] {
        assert!(!moves_early(body), "{body}");
    }
}
