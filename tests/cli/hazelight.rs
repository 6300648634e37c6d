//! The requests that correct the colours and renames of Hazelight's server, which knows no lambdas.

use indoc::indoc;
use serde_json::{Map, Value, json};

use crate::client::{Client, range};
use crate::sandbox::Sandbox;

const DOOR: &str = indoc! {"
    event void FOnSeen(ADoor Door);
    enum EState { Shut, Ajar }
    class ADoor : AActor
    {
        float Angle;
        int GetWeight() const property { return 1; }
        UFUNCTION() void Open(int Speed = 1) {}
    }
    class AWindow : AActor { float Angle; }
"};

fn in_hall(statements: &str) -> String {
    format!("class AHall : AActor {{ FOnSeen OnSeen; ADoor Target;\nvoid Watch() {{\n{statements}\n}} }}\n")
}

/// `ADoor Target` with `Target` and `Other` gives an edit of that word, where `ADoor Target` first is in the text.
fn edit(text: &str, context: &str, old: &str, new: &str) -> Value {
    let before = &text[..text.find(context).unwrap() + context.rfind(old).unwrap()];
    let column = before.rsplit('\n').next().unwrap().trim_start_matches('\u{feff}').len() as u32;
    json!({ "range": range(before.matches('\n').count() as u32, column, column + old.len() as u32), "newText": new })
}

/// What the closed `Hall.as` becomes when the other server edits the word `old` in each context, or why not.
fn renamed(hall: &str, contexts: &[&str], old: &str, new: &str) -> Result<String, String> {
    let sandbox = Sandbox::with(&[("Script/Door.as", DOOR), ("Script/Hall.as", hall)]);
    let (mut client, _) = Client::start(&sandbox, json!({ "capabilities": {} }));
    let mut changes = Map::new();
    for (path, text) in [("Script/Door.as", DOOR), ("Script/Hall.as", hall)] {
        let found = contexts.iter().filter(|&context| text.contains(context));
        changes.insert(client.uri(path), found.map(|context| edit(text, context, old, new)).collect());
    }
    let answer = client.request("_asl/correctRename", json!({ "changes": changes }));
    if let Some(message) = answer["error"]["message"].as_str() {
        return Err(message.to_owned());
    }
    let number = |edit: &Value, end: &str, part: &str| edit["range"][end][part].as_u64().unwrap() as usize;
    let mut edits = answer["result"]["changes"][client.uri("Script/Hall.as")].as_array().cloned().unwrap_or_default();
    edits.sort_by_key(|edit| std::cmp::Reverse(number(edit, "start", "character")));
    let mut lines: Vec<_> = hall.trim_start_matches('\u{feff}').split('\n').map(str::to_owned).collect();
    for edit in &edits {
        let columns = number(edit, "start", "character")..number(edit, "end", "character");
        lines[number(edit, "start", "line")].replace_range(columns, edit["newText"].as_str().unwrap());
    }
    Ok(lines.join("\n"))
}

#[test]
fn a_rename_gains_what_the_other_server_misses() {
    let cases = [
        ("float Angle;\n", "Angle", "Tilt", "OnSeen.AddLambda([](ADoor D) { D.@ = 1; AWindow W; W.Angle = 2; });"),
        ("float Angle;\n", "Angle", "Tilt", "OnSeen.AddLambda([](auto D) { auto E = D; Print(f\"{E.@}\"); });"),
        ("void Open", "Open", "Swing", "OnSeen.AddLambda([](ADoor D) { System::SetTimer(D, n\"@\", 1, false); });"),
        ("Shut, Ajar", "Ajar", "Wide", "OnSeen.AddLambda([State = EState::@]() { Use(State); });"),
        ("class ADoor", "ADoor", "AGate", "OnSeen.AddLambda([](@ D) {});"),
    ];
    for (declaration, old, new, statement) in cases {
        let [before, after] = [old, new].map(|name| in_hall(&statement.replace('@', name)));
        assert_eq!(renamed(&before, &[declaration], old, new), Ok(after));
    }
    let [before, after] =
        ["Weight", "Mass"].map(|name| in_hall(&format!("OnSeen.AddLambda([](ADoor D) {{ Use(D.{name}); }});")));
    assert_eq!(renamed(&before, &["int GetWeight"], "GetWeight", "GetMass"), Ok(after));
}

#[test]
fn a_rename_leaves_what_a_lambda_hides_and_follows_what_it_copies() {
    let statements = "OnSeen.AddLambda([](ADoor Target) { Target.Open(); });\nOnSeen.AddLambda([@]() { Use(@); });";
    let before = in_hall(&statements.replace('@', "Target"));
    let after = in_hall(&statements.replace('@', "Goal")).replace("ADoor Target;", "ADoor Goal;");
    let theirs = ["OnSeen; ADoor Target", "{ Target", "Use(Target"];
    assert_eq!(renamed(&before, &theirs, "Target", "Goal"), Ok(after.clone()));

    let saved_on_windows = format!("\u{feff}{}", before.replace('\n', "\r\n"));
    assert_eq!(renamed(&saved_on_windows, &theirs, "Target", "Goal"), Ok(after.replace('\n', "\r\n")));
}

#[test]
fn an_edit_that_is_listed_twice_is_made_once() {
    let before = in_hall("Use(Target);");
    let twice = ["ADoor Target", "Use(Target", "Use(Target"];
    assert_eq!(renamed(&before, &twice, "Target", "Goal"), Ok(before.replace("Target", "Goal")));
}

#[test]
fn a_rename_that_cannot_be_followed_is_refused_with_its_place() {
    let cases = [
        ("float Angle;\n", "Angle", "Tilt", "OnSeen.AddLambda([](ADoor D) { D.Friend().Angle = 1; });", "not known"),
        ("float Angle;\n", "Angle", "Tilt", "OnSeen.AddLambda([](ADoor D) { D.Angle = ; });", "syntax error"),
        ("OnSeen; ADoor Target", "Target", "D", "OnSeen.AddLambda([](ADoor D) { Use(Target); });", "already"),
        ("int GetWeight", "GetWeight", "Mass", "OnSeen.AddLambda([](ADoor D) { Use(D.Weight); });", "`Get`"),
    ];
    for (declaration, old, new, statement, reason) in cases {
        let message = renamed(&in_hall(statement), &[declaration], old, new).unwrap_err();
        assert!(message.starts_with("on line 3 of Hall.as") && message.contains(reason), "{message}");
    }
}

#[test]
fn overrides_and_accessors_are_renamed_together() {
    let base = "class ABase : AActor { void Hit() {}\nint GetHp() const property {}\nvoid SetHp(int V) property {} }";
    let others = "class ALeft : ABase { void Hit() override {} }\nclass ARight : ABase {\nvoid Hit() override {} }\n\
                  class AStranger : AActor { void Hit() {} void SetHp(int V) property {} }";
    let sandbox = Sandbox::with(&[("Script/Base.as", base), ("Script/Others.as", others)]);
    let (mut client, _) = Client::start(&sandbox, json!({ "capabilities": {} }));
    let mut relatives = |path, edit| {
        let answer = client.request("_asl/relatives", json!({ "changes": { client.uri(path): [edit] } }));
        let describe = |found: &Value| {
            let file = found["uri"].as_str().unwrap().rsplit('/').next().unwrap();
            format!("{file}:{}:{}", found["position"]["line"], found["newName"].as_str().unwrap())
        };
        answer["result"].as_array().map(|found| found.iter().map(describe).collect::<Vec<_>>().join(" "))
    };
    assert_eq!(
        relatives("Script/Others.as", edit(others, "Hit", "Hit", "Harm")).unwrap(),
        "Base.as:0:Harm Others.as:2:Harm"
    );
    assert_eq!(relatives("Script/Base.as", edit(base, "GetHp", "GetHp", "GetLife")).unwrap(), "Base.as:2:SetLife");
    assert_eq!(relatives("Script/Base.as", edit(base, "GetHp", "GetHp", "Life")), None);
}

#[test]
fn a_rename_that_reaches_the_mirror_is_refused() {
    let sandbox = Sandbox::with(&[("asl.toml", "source = 'Source'\noutput = 'Script'"), ("Source/Door.as", DOOR)]);
    sandbox.run(0, "rewrite");
    let (mut client, _) = Client::start(&sandbox, json!({ "capabilities": {} }));
    let changes = json!({ client.uri("Script/Door.as"): [edit(DOOR, "Angle", "Angle", "Tilt")] });
    let answer = client.request("_asl/correctRename", json!({ "changes": changes }));
    assert!(answer["error"]["message"].as_str().unwrap().contains("reads the mirror"), "{answer}");
}

#[test]
fn a_parameter_that_a_call_names_is_not_renamed() {
    let sandbox = Sandbox::with(&[("Script/Door.as", DOOR), ("Script/Hall.as", &in_hall("Target.Open(Speed = 2);"))]);
    let (mut client, _) = Client::start(&sandbox, json!({ "capabilities": {} }));
    client.open("Script/Door.as", DOOR);
    let position = edit(DOOR, "int Speed", "Speed", "")["range"]["start"].take();
    let params =
        json!({ "textDocument": { "uri": client.uri("Script/Door.as") }, "position": position, "newName": "Pace" });
    let answer = client.request("textDocument/rename", params);
    assert_eq!(answer["error"]["message"], "line 3 of Hall.as passes that parameter by name");
}

/// The names on the third line, as `Name:kind`, with a `*` where a use is hidden from the other server.
fn names(statement: &str, declarations: &str) -> String {
    let sandbox = Sandbox::with(&[("Script/Door.as", DOOR), ("as.predefined", declarations)]);
    let (mut client, _) = Client::start(&sandbox, json!({ "capabilities": {} }));
    client.open("Script/Hall.as", &in_hall(statement));
    let answer = client.request("_asl/names", json!({ "textDocument": { "uri": client.uri("Script/Hall.as") } }));
    let describe = |name: &Value| {
        let [start, end] = ["start", "end"].map(|end| name["range"][end]["character"].as_u64().unwrap() as usize);
        let star = if name["isUsedUnseen"] == true { "*" } else { "" };
        format!("{}:{}{star}", &statement[start..end], name["kind"].as_str().unwrap())
    };
    answer["result"].as_array().unwrap().iter().map(describe).collect::<Vec<_>>().join(" ")
}

#[test]
fn names_have_their_kinds() {
    assert_eq!(
        names("int N = 0; int Spare = 0; OnSeen.AddLambda([N](ADoor D) { D.Open(Speed = N); D.Angle = Cuont; });", ""),
        "N:local* Spare:local OnSeen:field AddLambda:method N:local ADoor:type D:parameter D:parameter Open:method \
         N:local D:parameter Angle:field"
    );
}

#[test]
fn our_own_callees_are_known_in_a_function_with_no_lambda() {
    let statements =
        "Tween.Apply(1); Done(1); Next(1); OnSeen.RemoveLambda(Next); Tween.Plain(1); Tween.Aply(1); Gone();";
    let text = format!(
        "class AHall : AActor {{ FOnSeen OnSeen; FTween Tween; FApply Done;\nvoid Watch(FApply Next) {{\n{statements}\n}} }}\n"
    );
    let tween = "delegate void FApply(int A) owning; delegate void FPlain(int A); struct FTween { FApply Apply; FPlain Plain; }";
    let sandbox = Sandbox::with(&[("Script/Door.as", DOOR), ("Script/Tween.as", tween)]);
    let (mut client, _) = Client::start(&sandbox, json!({ "capabilities": {} }));
    client.open("Script/Hall.as", &text);
    let callees = ["Apply", "Done", "Next", "RemoveLambda", "Plain", "Aply", "Gone"].map(|name| {
        let start = statements.find(name).unwrap();
        range(2, start as u32, (start + name.len()) as u32)
    });
    let params = json!({ "textDocument": { "uri": client.uri("Script/Hall.as") }, "unknownCallees": callees });
    let answer = client.request("_asl/names", params);
    let found: Vec<_> = answer["result"]
        .as_array()
        .unwrap()
        .iter()
        .map(|name| (&name["range"], name["kind"].as_str().unwrap()))
        .collect();
    assert_eq!(found, callees.iter().zip(["field", "field", "local", "method"]).collect::<Vec<_>>());
}

#[test]
fn a_member_is_misspelt_only_where_that_is_known() {
    let statement = "OnSeen.AddLambda([](ADoor D) { D.Opne(); D.Destory(); });";
    let engine = "class UObject {}\nclass AActor : UObject { void Destroy(); }\n";
    assert!(names(statement, engine).ends_with("Opne:misspelt D:parameter Destory:method"));
    let whole = format!("// Written by `asl api`.\n// From the running editor.\n{engine}");
    assert!(names(statement, &whole).ends_with("Opne:misspelt D:parameter Destory:misspelt"));
}
