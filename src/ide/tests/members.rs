//! What an editor is told of members, of calls, and of the words that lambdas add. `$0` marks the cursor.

use std::collections::BTreeMap;

use crate::ide::Document;
use crate::symbols::DeclaringFile;
use crate::{Options, Project};

const DOOR: &str = "event void FOnSeen(ADoor Door);\ndelegate void FDone();\n\
                    class ADoor : AFrame { float Angle; private int Key; protected int Hinges;\n\
                    void Turn(float By) {} void Turn(float By, bool bSlow) {} int GetWear() const property { return 1; }\n\
                    bool opEquals(ADoor Other) const { return true; } }";
const ENGINE: &str = "class AFrame { int Width; void Paint(FName Colour); }";

fn project() -> Project {
    Project::new(BTreeMap::from([("Door.as".to_owned(), DOOR), ("as.predefined".to_owned(), ENGINE)]))
}

fn open(statements: &str) -> (Document, usize) {
    let marked = format!(
        "class AHall : AActor\n{{\n\tFOnSeen OnSeen;\n\tFDone Done;\n\tTArray<ADoor> Doors;\n\tvoid Run(ADoor Front)\n\t{{\n\t\t{statements}\n\t\tNext();\n\t}}\n}}\n"
    );
    (Document::new("Hall.as", marked.replace("$0", ""), Options::default()), marked.find("$0").unwrap())
}

fn labels(statements: &str) -> Vec<String> {
    let (document, offset) = open(statements);
    document.completions(offset, &project()).into_iter().map(|completion| completion.label).collect()
}

fn hover(statements: &str) -> String {
    let (document, offset) = open(statements);
    document.hover(offset, &project()).map(|hover| hover.text).unwrap_or_default()
}

#[test]
fn members_of_parameters_and_captures_are_completed() {
    for statements in [
        "OnSeen.AddLambda([](ADoor Door) { Door.$0 });",
        "OnSeen.AddLambda([](auto Door) { Door.An$0 });",
        "OnSeen.AddLambda([](ADoor Door) {\nDoor.$0\nNext();\n});",
        "OnSeen.AddLambda([](ADoor Door) {\nUse(1, Door.$0\n});",
        "OnSeen.AddLambda([](ADoor Door) { if (Door.$0) return; });",
        "OnSeen.AddLambda([](ADoor Door) { Log(f\"{Door.$0}\"); });",
        "Done.BindLambda([First = Doors[0]]() { First.$0; });",
        "Done.BindLambda([=]() { Front.$0; });",
        "Doors.CountIf([](auto Door) { return Door.$0 });",
        "Done.BindLambda([Angle = Front.$0]() {});",
    ] {
        let mut found = labels(statements);
        found.truncate(6);
        assert_eq!(found, ["Angle", "Turn", "Wear", "GetWear", "Width", "Paint"], "{statements}");
    }
    assert_eq!(labels("Front.$0"), [""; 0]);
}

#[test]
fn the_words_of_lambdas_are_completed() {
    assert_eq!(labels("OnSeen.$0"), ["AddLambda", "AddWeakLambda", "RemoveLambda"]);
    assert_eq!(labels("this.Done.Bi$0"), ["BindLambda", "BindWeakLambda"]);
    assert_eq!(labels("int Count = Doors.$0").len(), 18);
    assert_eq!(labels("Done.BindLambda([]() $0 {});"), ["once", "latest", "mutable"]);
    assert_eq!(labels("Done.BindLambda([Front] once la$0"), ["latest", "mutable"]);
    assert_eq!(labels("if (Ready()) $0"), [""; 0]);
}

#[test]
fn a_whole_lambda_closes_its_statement() {
    for (statements, expected) in [
        ("OnSeen.AddLambda($0", "OnSeen.AddLambda([](ADoor Door) {});"),
        ("OnSeen.AddLambda($0)", "OnSeen.AddLambda([](ADoor Door) {});"),
        ("OnSeen.AddLambda([$0])", "OnSeen.AddLambda([](ADoor Door) {});"),
        ("OnSeen.AddLambda($0);", "OnSeen.AddLambda([](ADoor Door) {});"),
        ("Done = $0", "Done = []() {};"),
        ("System::SetTimer($0)", "System::SetTimer([]() {}, Time, bLooping);"),
        ("System::SetTimer($0, 1.0, false);", "System::SetTimer([]() {}, 1.0, false);"),
        ("Doors.Sort($0)", "Doors.Sort([](ADoor A, ADoor B) {});"),
        ("if (Doors.AllOf($0)) {}", "if (Doors.AllOf([](ADoor Element) {})) {}"),
    ] {
        let (mut document, offset) = open(statements);
        let edit = document.completions(offset, &project()).pop().expect(statements).edit;
        document.edit(edit.range, &edit.text).unwrap();
        let text = document.text().replace(['\n', '\t'], "");
        assert!(text.contains(&format!("{{{expected}Next();")), "{statements}: {text}");
    }
}

#[test]
fn hovers() {
    for (statements, expected) in [
        ("OnSeen.AddLambda([](auto Door) { Door.An$0gle = 1; });", "float ADoor::Angle"),
        (
            "OnSeen.AddLambda([](auto Door) { Door.Tu$0rn(1); });",
            "void ADoor::Turn(float By)\nvoid ADoor::Turn(float By, bool bSlow)",
        ),
        ("OnSeen.AddLambda([](auto Door) { Door.Pa$0int(n\"Red\"); });", "void AFrame::Paint(FName Colour)"),
        ("OnS$0een.AddLambda([] {});", "FOnSeen AHall::OnSeen"),
        ("OnSeen.AddLa$0mbda([] {});", "Adds a lambda to the event"),
        ("Unknown.AddWeak$0Lambda(Front, [] {});", "while `Owner` is alive"),
        ("Doors.Cou$0ntIf([](auto Door) { return true; });", "CountIf([](ADoor Element) -> bool)"),
        ("System::Set$0Timer([] {}, 1.0, false);", "FTimerHandle System::SetTimer("),
        ("Done.BindLambda([Front] lat$0est { Use(Front); });", "overwrites its captures"),
        ("Done.BindLambda([] on$0ce {});", "at most once"),
    ] {
        assert!(hover(statements).contains(expected), "{statements}: {}", hover(statements));
    }
    assert_eq!(hover("Front.An$0gle = 1;"), "");
    assert_eq!(hover("Doors.So$0rt();"), "");
}

#[test]
fn declarations_are_found_in_scripts_and_in_the_engines() {
    let found = |statements: &str| {
        let (document, offset) = open(statements);
        document
            .declarations(offset, &project())
            .into_iter()
            .map(|found| (found.file, found.range.start))
            .collect::<Vec<_>>()
    };
    let in_door = |text: &str| (Some(DeclaringFile::Script("Door.as".to_owned())), DOOR.find(text).unwrap());
    assert_eq!(found("OnSeen.AddLambda([](auto Door) { Door.$0Angle = 1; });"), [in_door("Angle")]);
    assert_eq!(found("Done.BindLambda([Front] { Use(Front.Wear$0); });"), [in_door("GetWear")]);
    assert_eq!(found("Done.BindLambda([Front] { Front.$0Turn(1); });"), [in_door("Turn"), in_door("Turn(float By, ")]);
    assert_eq!(found("OnSeen.AddLambda([](AD$0oor Door) {});"), [in_door("ADoor :")]);
    assert_eq!(
        found("Done.BindLambda([Front] { Front.$0Width = 1; });"),
        [(Some(DeclaringFile::Declarations(0)), ENGINE.find("Width").unwrap())]
    );
    assert_eq!(found("On$0Seen.AddLambda([] {});"), [(None, 32)]);
}

#[test]
fn signature_help() {
    let help = |statements: &str| {
        let (document, offset) = open(statements);
        let help = document.signature_help(offset, &project())?;
        let signature = &help.signatures[help.likeliest];
        Some(format!("{} at {}", signature.label, &signature.label[signature.parameters[help.argument].clone()]))
    };
    for (statements, expected) in [
        ("OnSeen.AddLambda([](auto Door) { Door.Turn($0) });", "void Turn(float By) at float By"),
        ("OnSeen.AddLambda([](auto Door) {\nDoor.Turn(1, $0\n});", "void Turn(float By, bool bSlow) at bool bSlow"),
        ("Done.BindLambda([Front] { Front.Paint(Na$0me); });", "void Paint(FName Colour) at FName Colour"),
        ("OnSeen.AddWeakLambda($0", "UObject AddWeakLambda(UObject Owner, lambda) at UObject Owner"),
    ] {
        assert_eq!(help(statements).as_deref(), Some(expected), "{statements}");
    }
    assert!(help("System::SetTimer([] {}, $0Delay, true);").unwrap().ends_with(" Time"));
    assert!(
        help("auto Ring = [] {}; System::SetTimer([] { Ring(); }, 1, tr$0ue);").unwrap().ends_with("at bool bLooping")
    );
    assert_eq!(help("Front.Turn($0);"), None);
    assert_eq!(help("OnSeen.AddLambda([] { $0 });"), None);
}

#[test]
fn signature_help_for_a_callable_local() {
    let (document, offset) = open("auto Scale = [](int Value, int By) { return Value * By; }; Scale(1, $0)");
    let help = document.signature_help(offset, &project()).unwrap();
    assert_eq!((help.signatures[0].label.as_str(), help.argument), ("Scale(int Value, int By)", 1));
}

#[test]
fn a_method_is_found_in_the_same_script() {
    let text = "class ADoor { void Open() {} }\nvoid F() { OnSeen.AddLambda([](ADoor Door) { Door.Open(); }); }";
    let document = Document::new("Door.as", text, Options::default());
    let found = document.declarations(text.rfind("Open").unwrap(), &Project::default());
    assert_eq!(found[0].range.start, text.find("Open").unwrap());
}
