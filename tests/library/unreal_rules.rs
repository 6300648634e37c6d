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
