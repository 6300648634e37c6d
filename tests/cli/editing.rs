//! The language server while a project is edited: references, renames, mirrored files, and text that needs care.

use serde_json::{Value, json};

use crate::client::{Client, range};
use crate::sandbox::Sandbox;

const DOOR: &str = "class ADoor : AActor {\nfloat Angle;\ndefault Angle = 1;\nUFUNCTION() void Open() { Angle = 2; }\n}\n\
                    class AGate : ADoor {\nvoid Open() override { Super::Open(); }\n}\nclass AWindow : AActor { float Angle; }\n\
                    enum EState { Shut }\nvoid Slam(ADoor Door, EState State = EState::Shut) {}\n";
const HALL: &str = "class AHall : ADoor {\nvoid Watch(TArray<ADoor> Doors, AWindow Window) {\nWindow.Angle = 0;\n\
                    Doors.ForEach([Angle](auto Door) {\nDoor.Angle = Angle;\nDoor.Open();\nSlam(Door, EState::Shut);\n\
                    System::SetTimer(Door, n\"Open\", 1, false);\n});\n}\n}\n";

fn position(text: &str, word: &str) -> Value {
    let before = &text[..text.find(word).unwrap()];
    json!({ "line": before.matches('\n').count(), "character": before.rsplit('\n').next().unwrap().len() })
}

fn place(uri: &str, range: &Value) -> String {
    format!("{}{}", &uri.rsplit('/').next().unwrap()[..1], range["start"]["line"])
}

#[test]
fn references_are_the_same_from_inside_and_outside_a_lambda() {
    let sandbox = Sandbox::with(&[("Script/Door.as", DOOR), ("Script/Hall.as", HALL)]);
    let (mut client, _) = Client::start(&sandbox, json!({}));
    client.open("Script/Door.as", DOOR);
    client.open("Script/Hall.as", HALL);
    for (outside, inside, expected) in [
        ("Angle;", "Angle = Angle", "D1 D2 D3 H3 H4 H4"),
        ("Angle = 2", "Angle;", "D1 D2 D3 H3 H4 H4"),
        ("Open() override", "Open\"", "D3 D6 D6 H5 H7"),
        ("Slam", "Slam", "D10 H6"),
        ("Shut }", "Shut", "D9 D10 H6"),
        ("ADoor", "ADoor>", "D0 D5 D10 H0 H1"),
    ] {
        for (path, position) in
            [("Script/Door.as", position(DOOR, outside)), ("Script/Hall.as", position(HALL, inside))]
        {
            let context = json!({ "includeDeclaration": true });
            let params =
                json!({ "textDocument": { "uri": client.uri(path) }, "position": position, "context": context });
            let found = client.request("textDocument/references", params)["result"].take();
            let places = found.as_array().unwrap().iter().map(|at| place(at["uri"].as_str().unwrap(), &at["range"]));
            assert_eq!(places.collect::<Vec<_>>().join(" "), expected, "{outside} from {path}");
        }
    }
}

/// The edits by their places and new texts, or the refusal. Only `path` is open.
fn rename(third_script: (&str, &str), path: &str, word: &str, new_name: &str) -> Result<String, String> {
    let sandbox = Sandbox::with(&[("Script/Door.as", DOOR), ("Script/Hall.as", HALL), third_script]);
    sandbox.write("Game.uproject", "{}");
    sandbox.write("Plugins/Keys/Keys.uplugin", "{}");
    rename_in(&sandbox, path, word, new_name)
}

fn rename_in(sandbox: &Sandbox, path: &str, word: &str, new_name: &str) -> Result<String, String> {
    let (mut client, _) = Client::start(sandbox, json!({}));
    let text = sandbox.read(path);
    client.open(path, &text);
    let document = json!({ "uri": client.uri(path) });
    let params = json!({ "textDocument": document, "position": position(&text, word), "newName": new_name });
    let answer = client.request("textDocument/rename", params);
    let Some(changes) = answer["result"]["changes"].as_object() else {
        return Err(answer["error"]["message"].as_str().unwrap().to_owned());
    };
    let mut edits = Vec::new();
    for (uri, of_file) in changes {
        let shown = |edit: &Value| format!("{}:{}", place(uri, &edit["range"]), edit["newText"].as_str().unwrap());
        edits.extend(of_file.as_array().unwrap().iter().map(shown));
    }
    edits.sort();
    Ok(edits.join(" "))
}

#[test]
fn a_rename_is_the_same_from_inside_and_outside_a_lambda() {
    let other =
        ("Script/Other.as", "// Angle, Open\nclass AOther : AActor { void Open(float Angle) { Log(\"Angle\"); } }");
    for (outside, inside, expected) in [
        ("Angle;", "Angle = Angle", "D1:X D2:X D3:X H3:X H4:X H4:X"),
        ("Angle = 2", "Angle;", "D1:X D2:X D3:X H3:X H4:X H4:X"),
        ("Open() override", "Open\"", "D3:X D6:X D6:X H5:X H7:X"),
        ("Shut }", "Shut", "D10:X D9:X H6:X"),
        ("ADoor", "ADoor>", "D0:X D10:X D5:X H0:X H1:X"),
    ] {
        assert_eq!(rename(other, "Script/Door.as", outside, "X").as_deref(), Ok(expected));
        assert_eq!(rename(other, "Script/Hall.as", inside, "X").as_deref(), Ok(expected));
    }
}

#[test]
fn a_property_is_renamed_with_its_accessors() {
    let lamp = "class ALamp : AActor {\nint GetPower() property { return 1; }\nvoid SetPower(int P) property {}\n\
                void Dim() { Power = Power - GetPower(); }\n}";
    let renamed = |word, new_name| rename(("Script/Lamp.as", lamp), "Script/Lamp.as", word, new_name);
    for (word, new_name) in [("Power =", "Glow"), ("SetPower", "SetGlow")] {
        assert_eq!(renamed(word, new_name).unwrap(), "L1:GetGlow L2:SetGlow L3:GetGlow L3:Glow L3:Glow");
    }
    assert!(renamed("GetPower", "Glow").unwrap_err().contains("must start with `Get`"));
}

#[test]
fn a_variable_may_hide_the_new_name_where_the_old_one_is_not_used() {
    let lamp = "class ALamp : AActor {\nint Power;\nvoid A() { int Glow; }\nvoid B() { [](int Glow) {}(Power); }\n}";
    assert_eq!(rename(("Script/Lamp.as", lamp), "Script/Lamp.as", "Power", "Glow").unwrap(), "L1:Glow L3:Glow");
    let hiding = lamp.replace("{}(", "{ Power = 1; }(");
    assert!(rename(("Script/Lamp.as", &hiding), "Script/Lamp.as", "Power", "Glow").unwrap_err().contains("line 4"));
}

#[test]
fn a_specifier_that_names_a_member_follows_it() {
    let lamp = "class ALamp : AActor {\nUPROPERTY(DefaultComponent, Category = Base) USceneComponent Base;\n\
                UPROPERTY(DefaultComponent, Attach = Base, AttachSocket = Base, Category = \"Base\") USceneComponent Bulb;\n}";
    assert_eq!(rename(("Script/Lamp.as", lamp), "Script/Lamp.as", "Base;", "Foot").unwrap(), "L1:Foot L2:Foot");
}

#[test]
fn a_rename_is_refused_unless_every_place_is_understood() {
    for (third, word, new_name, reason) in [
        ("", "Angle;", "Open", "`Open` already means something"),
        ("", "Angle;", "class", "`class` is not a name"),
        ("", "Angle;", "Doors", "line 2 of Hall.as, `Doors` already means"),
        ("", "Open()", "Watch", "line 2 of Hall.as, `Watch` already means"),
        ("const int Tilt = 1;\nclass AFlap : ADoor { int F() { return Tilt; } }", "Angle;", "Tilt", "already means"),
        ("", "AActor", "AThing", "a name that no script declares"),
        ("void F() {\nUnknown().Angle = 1; }", "Angle;", "X", "line 2 of Third.as, `Angle` may be what is renamed"),
        ("void F(ADoor Door) { Door.Angle = ; }", "Angle;", "X", "the code there is broken"),
        ("void F(UObject Door) { System::ClearTimer(Door, \"open\"); }", "Open()", "X", "it is in a string"),
        (
            "void Tag(AActor A, FName Label) {} void F(ADoor D) { Tag(D, n\"Open\"); }",
            "Open()",
            "X",
            "callee is not known",
        ),
        ("void F(ADoor D) { D.Open(1, 2); }", "Open()", "X", "fit no overload"),
        ("class AFlap : ADoor { void F() {} } void G() { Angle = 1; } }", "Angle;", "X", "broken"),
        ("const FName Later = n\"Open\";", "Open()", "X", "it is in a string"),
    ] {
        let refusal = rename(("Script/Third.as", third), "Script/Door.as", word, new_name).unwrap_err();
        assert!(refusal.contains(reason), "{third}: {refusal}");
    }
    let of_plugin = ("Plugins/Keys/Script/Key.as", "void Turn(ADoor Door) { Door.Angle = 1; }");
    assert!(rename(of_plugin, "Script/Door.as", "Angle;", "X").unwrap_err().contains("another script root"));

    for (third, word, reason) in [
        ("class ALid : AActor { UFUNCTION(BlueprintOverride) void Tick(float Time) {} }", "Tick", "overrides"),
        ("struct FSum { FSum opAdd(FSum Other) const { return Other; } }", "opAdd", "by its name"),
        ("class ALid { UFUNCTION(Server, WithValidation) void Shut() {} }", "Shut", "`Shut_Validate`"),
        ("class ALid { UFUNCTION() void Shut() {} UFUNCTION() void x() {} }", "Shut", "ignores the case"),
        ("class ALid { UPROPERTY() int Mana; } const FName Key = n\"mana\";", "Mana", "string"),
        ("void Say(int Count) { Say(FVector()); }", "Say", "fit no overload"),
        ("void Destroy() {} class ALid : AActor { void F() { Destroy(); } }", "Destroy", "a base class may have"),
        ("class ALid { UPROPERTY() bool bOn; UPROPERTY(Meta = (EditCondition = \"!bOn\")) int N; }", "bOn", "string"),
    ] {
        let refusal = rename(("Script/Third.as", third), "Script/Third.as", word, "X").unwrap_err();
        assert!(refusal.contains(reason), "{third}: {refusal}");
    }
}

#[test]
fn renaming_follows_plain_angelscript() {
    let renamed = |script, word| {
        rename_in(&Sandbox::with(&[("asl.toml", "target = 'plain'"), ("A.as", script)]), "A.as", word, "X")
    };
    let states = "namespace Door { enum State { Open } }\nenum Lid { Open }\nint f() { return Door::Open; }\nint g() { return Open; }";
    assert_eq!(renamed(states, "Open").unwrap(), "A0:X A2:X");
    assert_eq!(renamed(states, "Open }\nint").unwrap(), "A1:X A3:X");
    assert_eq!(
        renamed("int get_size() property { return 1; }\nint f() { return size; }", "size;").unwrap(),
        "A0:get_X A1:X"
    );
    assert_eq!(renamed("interface I { void run(); }\nclass C : I { void run() {} }", "run").unwrap(), "A0:X A1:X");
    for script in [
        "interface I { void run(); } interface J { void run(); } class C : I, J { void run() {} }",
        "class Base { void run() {} } interface I { void run(); } class C : Base, I {}",
        "class C : M { void run() {} } mixin class M { void f() { run(); } }",
    ] {
        assert!(renamed(script, "run").unwrap_err().contains("may be what is renamed"), "{script}");
    }
}

#[test]
fn a_mirrored_file_leads_to_its_source_and_is_no_script() {
    for layout in ["joined", "paged"] {
        let settings = format!("source = 'Source'\noutput = 'Script'\nlayout = '{layout}'");
        let sandbox = Sandbox::with(&[("asl.toml", &settings), ("Source/Door.as", DOOR), ("Source/Hall.as", HALL)]);
        sandbox.run(0, "rewrite");
        let output = std::fs::read_to_string(sandbox.path("Script/Hall.as")).unwrap();
        let (mut client, _) = Client::start(&sandbox, json!({}));
        client.open("Script/Hall.as", &output);
        let document = json!({ "uri": client.uri("Script/Hall.as") });
        let set_up =
            client.request("_asl/setUp", json!({ "textDocument": document, "position": position(&output, "Slam") }));
        assert_eq!(set_up["result"]["sourcePosition"], position(HALL, "Slam"), "{layout}");

        // The other server has found the declaration twice, and few of its uses.
        let edits = json!([{ "range": range(1, 6, 11), "newText": "Tilt" }]);
        let changes = json!({ client.uri("Source/Door.as"): edits, client.uri("Script/Door.as"): edits });
        let answer = client.request("_asl/correctRename", json!({ "changes": changes }));
        let mut places = Vec::new();
        for (uri, edits) in answer["result"]["changes"].as_object().unwrap_or_else(|| panic!("{answer}")) {
            assert!(uri.contains("/Source/"), "{uri}");
            places.extend(edits.as_array().unwrap().iter().map(|edit| place(uri, &edit["range"])));
        }
        places.sort();
        assert_eq!(places.join(" "), "D1 D2 D3 H3 H4 H4");
    }
}

#[test]
fn the_expansion_has_the_line_of_the_lambda_at_the_cursor() {
    let text = "class A {\nvoid F(int N) {\nE.AddLambda([N] { First(N); });\nE.AddLambda([N] { Second(N); });\n}\n}";
    let sandbox = Sandbox::with(&[]);
    let (mut client, _) = Client::start(&sandbox, json!({}));
    client.open("Test.as", text);
    for (cursor, expected) in [("[N] { First", "First"), ("Second", "Second"), ("void F", "void F")] {
        let params = json!({ "textDocument": { "uri": client.uri("Test.as") }, "position": position(text, cursor) });
        let expansion = client.request("asl/expand", params)["result"].take();
        let line = expansion["text"].as_str().unwrap().lines().nth(expansion["line"].as_u64().unwrap() as usize);
        assert!(line.unwrap().contains(expected), "{expansion}");
    }
}

#[test]
fn halves_of_a_surrogate_pair_keep_the_text_in_step() {
    let sandbox = Sandbox::with(&[]);
    let (mut client, _) = Client::start(&sandbox, json!({}));
    client.open("Test.as", "// ab");
    let uri = client.uri("Test.as");
    for (start, end, typed, expected) in [
        (4, 4, r"\ud83d", "// a\u{fffd}b"),
        (5, 5, r"\udeaa", "// a🚪b"),
        (5, 6, "", "// a\u{fffd}b"),
        (5, 5, r"\ude00\\ud83d", "// a😀\\ud83db"),
    ] {
        let changes = json!([{ "range": range(0, start, end), "text": "TYPED" }]);
        let params = json!({ "textDocument": { "uri": uri, "version": 2 }, "contentChanges": changes });
        client
            .send(&json!({ "method": "textDocument/didChange", "params": params }).to_string().replace("TYPED", typed));
        assert_eq!(client.request("asl/expand", json!({ "textDocument": { "uri": uri } }))["result"]["text"], expected);
    }
}

#[test]
fn algorithms_are_sorted_after_the_engines_members() {
    let sandbox = Sandbox::with(&[]);
    let (mut client, _) = Client::start(&sandbox, json!({}));
    client.open("Test.as", "void F(TArray<int> Boxes) { auto G = [&] {\nBoxes.A\n}; }");
    let items = client.ask("completion", 1, 7, json!({}))["items"].take();
    let rank = |label: &str| {
        items.as_array().unwrap().iter().find(|item| item["label"] == label).unwrap()["sortText"].as_str()
    };
    // Hazelight's members go up to `k`.
    assert!(rank("Add") < rank("AllOf") && rank("AllOf") > Some("k"));
}

#[test]
fn a_message_has_no_link() {
    let sandbox = Sandbox::with(&[]);
    let (mut client, _) = Client::start(&sandbox, json!({}));
    client.open("Test.as", "void F(int N) {}");
    let document = json!({ "uri": client.uri("Test.as") });
    let params =
        json!({ "textDocument": document, "position": range(0, 11, 11)["start"], "newName": "[a](command:b)" });
    assert_eq!(client.request("textDocument/rename", params)["error"]["message"], "`[a] (command:b)` is not a name");
}
