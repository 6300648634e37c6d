//! The language server while a project is edited: references, mirrored files, and text that needs care.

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
