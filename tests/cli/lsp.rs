//! The language server.

use std::io::Write;

use serde_json::{Value, json};

use crate::client::{Client, range};
use crate::mirror::{DOOR, USES_DOOR};
use crate::report::long_line;
use crate::sandbox::{BROKEN, LAMBDA, Sandbox};

#[test]
fn a_diagnostic_and_its_quick_fix_in_either_encoding() {
    for (encodings, start) in [(json!(["utf-16"]), 28), (json!(["utf-8", "utf-16"]), 30)] {
        let sandbox = Sandbox::with(&[]);
        let (mut client, capabilities) =
            Client::start(&sandbox, json!({ "capabilities": { "general": { "positionEncodings": encodings } } }));
        assert_eq!(capabilities["positionEncoding"], encodings[0]);
        client.open("Test.as", &BROKEN.replace("\tE.", "\t/*🚪*/E."));
        assert_eq!(client.diagnostics("Test.as", &["ASL003"])[0]["range"], range(2, start, start + 5));

        let action =
            client.ask("codeAction", 2, start, json!({ "context": { "diagnostics": [], "only": ["quickfix"] } }))[0]
                .take();
        assert_eq!(action["title"], "Capture `Count`");
        let edit = &action["edit"]["changes"][client.uri("Test.as")][0];
        client.change("Test.as", 2, json!({ "range": edit["range"], "text": edit["newText"] }));
        client.diagnostics("Test.as", &[]);
    }
}

#[test]
fn diagnostics_follow_other_files_open_or_not() {
    let sandbox =
        Sandbox::with(&[("Script/Door.as", DOOR), ("Script/Use.as", USES_DOOR), ("Script/Sub/Broken.as", BROKEN)]);
    let (mut client, _) = Client::start(
        &sandbox,
        json!({ "capabilities": { "workspace": { "didChangeWatchedFiles": { "dynamicRegistration": true } } } }),
    );
    client.wait_for(|message| message["method"] == "client/registerCapability");
    client.diagnostics("Script/Sub/Broken.as", &["ASL003"]);

    client.open("Script/Door.as", DOOR);
    client.change("Script/Door.as", 2, json!({ "text": "class ADoor : AActor {}" }));
    client.diagnostics("Script/Use.as", &["ASL006"]);
    client.open("Script/Use.as", USES_DOOR);
    client.notify("textDocument/didClose", json!({ "textDocument": { "uri": client.uri("Script/Door.as") } }));
    client.diagnostics("Script/Use.as", &[]);

    std::fs::remove_dir_all(sandbox.path("Script/Sub")).unwrap();
    client.notify(
        "workspace/didChangeWatchedFiles",
        json!({ "changes": [{ "uri": client.uri("Script/Sub"), "type": 3 }] }),
    );
    client.diagnostics("Script/Sub/Broken.as", &[]);
}

#[test]
fn diagnostics_follow_the_declarations() {
    let sandbox = Sandbox::with(&[("Script/Use.as", USES_DOOR)]);
    let (mut client, _) = Client::start(&sandbox, json!({ "capabilities": {} }));
    client.open("Script/Use.as", USES_DOOR);
    client.diagnostics("Script/Use.as", &["ASL006"]);

    sandbox.write("as.predefined", DOOR);
    let changes = json!([{ "uri": client.uri("as.predefined"), "type": 1 }]);
    client.notify("workspace/didChangeWatchedFiles", json!({ "changes": changes }));
    client.diagnostics("Script/Use.as", &[]);
}

#[test]
fn the_target_comes_from_the_settings_or_the_client() {
    let plain = "void f(Door@ door) { later([door]() { door.open(); }); }";
    let sandbox = Sandbox::with(&[]);
    let (mut client, _) = Client::start(&sandbox, json!({}));
    client.open("Test.as", plain);
    client.diagnostics("Test.as", &["ASL019"]);
    sandbox.write("asl.toml", "target = 'plain'");
    client.notify(
        "workspace/didChangeWatchedFiles",
        json!({ "changes": [{ "uri": client.uri("asl.toml"), "type": 1 }] }),
    );
    client.diagnostics("Test.as", &[]);

    let options = json!({ "target": "unreal", "semanticTokens": false, "rename": false });
    let (mut client, capabilities) = Client::start(&sandbox, json!({ "initializationOptions": options }));
    assert!(capabilities["renameProvider"].is_null() && capabilities["semanticTokensProvider"].is_null());
    client.open("Test.as", plain);
    client.diagnostics("Test.as", &["ASL019"]);
}

#[test]
fn questions_about_a_lambda() {
    let sandbox = Sandbox::with(&[]);
    let (mut client, capabilities) = Client::start(&sandbox, json!({}));
    client.open("Test.as", LAMBDA);
    assert!(
        client.ask("hover", 4, 21, json!({}))["contents"]["value"].as_str().unwrap().contains("[int Weight]() -> void")
    );
    assert_eq!(client.ask("inlayHint", 0, 0, json!({ "range": range(4, 0, 99) }))[0]["label"], "int");
    assert_eq!(
        client.ask("completion", 5, 10, json!({}))["items"][0]["textEdit"],
        json!({ "range": range(5, 8, 10), "newText": "Weight" })
    );
    assert_eq!(client.ask("definition", 5, 10, json!({}))["range"], range(2, 16, 22));
    assert_eq!(
        client
            .ask("references", 5, 10, json!({ "context": { "includeDeclaration": false } }))
            .as_array()
            .unwrap()
            .len(),
        2
    );
    assert_eq!(client.ask("prepareRename", 5, 10, json!({})), range(5, 8, 14));
    assert_eq!(
        client.ask("rename", 5, 10, json!({ "newName": "Mass" }))["changes"][client.uri("Test.as")][1],
        json!({ "range": range(4, 22, 28), "newText": "Mass" })
    );
    assert_eq!(client.ask("documentSymbol", 0, 0, json!({}))[0]["kind"], 5);

    let legend = &capabilities["semanticTokensProvider"]["legend"];
    let type_of = |name: &str| legend["tokenTypes"].as_array().unwrap().iter().position(|found| found == name).unwrap();
    assert_eq!(legend["tokenModifiers"][0], "captured");
    let tokens = client.ask("semanticTokens/range", 0, 0, json!({ "range": range(5, 0, 99) }));
    assert_eq!(tokens["data"], json!([5, 3, 4, type_of("function"), 0, 0, 5, 6, type_of("variable"), 1]));
    assert_eq!(
        client.ask("semanticTokens/full", 0, 0, json!({}))["data"].as_array().unwrap()[..5],
        [0, 0, 5, type_of("keyword"), 0]
    );
}

#[test]
fn refactorings_and_the_expansion() {
    let sandbox = Sandbox::with(&[]);
    let (mut client, _) =
        Client::start(&sandbox, json!({ "capabilities": { "window": { "showDocument": { "support": true } } } }));
    client.open("Test.as", "class A {\nvoid F() {\nE.AddUFunction(this, n\"G\");\nE.AddLambda([]() { H(); });\n}\nUFUNCTION() void G() {}\n}");
    let context = json!({ "context": { "diagnostics": [] } });
    assert_eq!(client.ask("codeAction", 2, 22, context.clone())[0]["kind"], "refactor.inline");
    let actions = client.ask("codeAction", 3, 13, context);
    assert_eq!(actions[0]["kind"], "refactor.extract");

    let expansion = client.request("asl/expand", json!({ "textDocument": { "uri": client.uri("Test.as") } }))["result"]
        ["text"]
        .take();
    assert!(expansion.as_str().unwrap().contains("UFUNCTION(NotBlueprintCallable)\nprivate void Asl_"));
    client.request("workspace/executeCommand", actions[1]["command"].clone());
    let shown = client.wait_for(|message| message["method"] == "window/showDocument");
    let file = shown["params"]["uri"]
        .as_str()
        .unwrap()
        .strip_prefix(if cfg!(windows) { "file:///" } else { "file://" })
        .unwrap();
    assert_eq!(std::fs::read_to_string(file).unwrap(), expansion);
    client.request("shutdown", Value::Null);
    client.notify("exit", Value::Null);
    assert_eq!(client.server.wait().unwrap().code(), Some(0));
    assert!(!std::path::Path::new(file).exists());
}

#[test]
fn wrong_messages_get_errors_and_the_server_stays_up() {
    let sandbox = Sandbox::with(&[]);
    let mut client = Client::spawn(&sandbox);
    let place =
        json!({ "textDocument": { "uri": client.uri("Test.as") }, "position": { "line": 999, "character": 999 } });
    assert_eq!(client.request("textDocument/hover", place.clone())["error"]["code"], -32002);
    client.request("initialize", json!({}));
    assert_eq!(client.request("initialize", json!({}))["error"]["code"], -32600);
    assert_eq!(client.request("no/such", json!({}))["error"]["code"], -32601);
    assert_eq!(client.request("textDocument/hover", json!({ "position": 3 }))["error"]["code"], -32602);
    assert_eq!(client.request("textDocument/hover", place.clone())["error"]["code"], -32602);
    for body in ["{not json", "[]", ""] {
        client.send(body);
        assert_eq!(client.wait_for(|message| message.get("id") == Some(&Value::Null))["error"]["code"], -32700);
    }
    client.notify("textDocument/didOpen", json!(7));
    client.notify("no/such", json!({}));

    client.open("Test.as", BROKEN);
    client.change("Test.as", 2, json!({ "range": { "start": { "line": 99, "character": 0 }, "end": { "line": 50, "character": 7 } }, "text": "\n" }));
    assert_eq!(
        client.request("textDocument/hover", place.clone()),
        json!({ "jsonrpc": "2.0", "id": client.last_id, "result": null })
    );
    assert_eq!(client.request("asl/expand", place)["error"]["code"], -32803);
    client.notify("exit", Value::Null);
    assert_eq!(client.server.wait().unwrap().code(), Some(1));
}

#[test]
fn capabilities_that_the_server_does_not_know_are_ignored() {
    let sandbox = Sandbox::with(&[("Script/Broken.as", BROKEN)]);
    let mut client = Client::spawn(&sandbox);
    for malformed in
        [json!([]), json!({ "rootUri": "not an address" }), json!({ "initializationOptions": { "target": 1 } })]
    {
        assert_eq!(client.request("initialize", malformed)["error"]["code"], -32602);
    }
    let params = json!({
        "trace": "everything",
        "workspaceFolders": [{ "uri": client.uri(""), "name": "Game" }],
        "initializationOptions": { "rename": false, "newer": true },
        "capabilities": {
            "general": { "positionEncodings": ["utf-7", "utf-8"], "markdown": {} },
            "workspace": { "didChangeWatchedFiles": { "dynamicRegistration": true } },
            "textDocument": {
                "hover": { "contentFormat": ["html"] },
                "documentSymbol": { "symbolKind": { "valueSet": [999] } },
                "semanticTokens": {},
            },
            "window": [],
        },
    });
    let capabilities = client.request("initialize", params)["result"]["capabilities"].take();
    assert_eq!(capabilities["positionEncoding"], "utf-8");
    assert!(capabilities["renameProvider"].is_null() && capabilities["semanticTokensProvider"].is_object());

    client.notify("initialized", Value::Null);
    client.wait_for(|message| message["method"] == "client/registerCapability");
    client.diagnostics("Script/Broken.as", &["ASL003"]);
    assert_eq!(client.request("shutdown", json!({})).get("result"), Some(&Value::Null));
}

#[test]
fn only_the_needed_part_of_a_context_is_read() {
    let sandbox = Sandbox::with(&[]);
    let (mut client, _) = Client::start(&sandbox, json!({ "capabilities": null, "initializationOptions": [] }));
    client.open("Test.as", BROKEN);
    let of_another_server = json!([{ "severity": "grave" }]);
    let context = json!({ "context": { "diagnostics": of_another_server } });
    assert_eq!(client.ask("codeAction", 2, 23, context)[0]["title"], "Capture `Count`");
    let context = json!({ "context": { "diagnostics": of_another_server, "only": ["source", "no.such"] } });
    let actions = client.ask("codeAction", 2, 23, context);
    assert_eq!((&actions[0]["kind"], &actions[1]), (&json!("source.addMissingCaptures"), &Value::Null));

    let context = json!({ "context": { "includeDeclaration": true } });
    assert_eq!(client.ask("references", 2, 23, context).as_array().unwrap().len(), 2);
    assert_eq!(client.ask("completion", 2, 14, json!({}))["items"][0]["label"], "Count");
    let context = json!({ "context": { "triggerKind": 2, "triggerCharacter": "," } });
    assert_eq!(client.ask("completion", 2, 14, context)["items"], json!([]));
}

#[test]
fn columns_on_a_long_line_open_or_closed() {
    const COUNT: u32 = 200;
    // The start of the first use, and the width of each lambda's statement.
    for (encoding, first, step) in [("utf-16", 49, 41), ("utf-8", 52, 44)] {
        let text = long_line(COUNT as usize);
        let sandbox = Sandbox::with(&[("Closed.as", &format!("\u{feff}{text}"))]);
        let (mut client, _) =
            Client::start(&sandbox, json!({ "capabilities": { "general": { "positionEncodings": [encoding] } } }));
        client.open("Test.as", &format!("// é\r\r\n{text}"));
        for (path, line) in [("Closed.as", 0), ("Test.as", 2)] {
            let diagnostics = client.diagnostics(path, &["ASL003"; COUNT as usize]);
            for index in 0..COUNT {
                let start = first + step * index;
                assert_eq!(diagnostics[index as usize]["range"], range(line, start, start + 5));
            }
        }
    }
}

const NAMED: &str = "class ABell {\nvoid F() {\nE.AddUFunction(this, n\"Ring\");\n}\nUFUNCTION() void Ring() {}\n}";

#[test]
fn members_are_followed_into_other_files() {
    let door = "\u{feff}class ADoor { /*é*/ void Turn(float By) {} }";
    let sandbox = Sandbox::with(&[("Door.as", door), ("as.predefined", "class AFrame { int Width; }")]);
    let (mut client, _) = Client::start(&sandbox, json!({}));
    client.open("Test.as", "void F() { E.AddLambda([](ADoor D, AFrame M) {\nD.Turn(M.Width); }); }");
    assert_eq!(
        client.ask("definition", 1, 3, json!({})),
        json!([{ "uri": client.uri("Door.as"), "range": range(0, 25, 29) }])
    );
    assert_eq!(client.ask("definition", 1, 10, json!({}))[0]["uri"], client.uri("as.predefined"));
    let context = json!({ "context": { "triggerKind": 2, "triggerCharacter": "." } });
    assert_eq!(client.ask("completion", 1, 2, context)["items"][0]["label"], "Turn");
    assert_eq!(client.ask("signatureHelp", 1, 7, json!({}))["signatures"][0]["parameters"][0]["label"], "float By");
}

#[test]
fn a_snippet_has_a_stop_for_each_later_argument() {
    let sandbox = Sandbox::with(&[]);
    let takes = json!({ "textDocument": { "completion": { "completionItem": { "snippetSupport": true } } } });
    let (mut client, _) = Client::start(&sandbox, json!({ "capabilities": takes }));
    client.open("Test.as", "class A { void F() {\nSystem::SetTimer()\n} }");
    assert_eq!(
        client.ask("completion", 1, 17, json!({}))["items"][0]["textEdit"],
        json!({ "range": range(1, 17, 18), "newText": "[]() {\n\t$0\n}, ${1:Time}, ${2:bLooping});" })
    );
}

#[test]
fn a_refactoring_is_worked_out_when_it_is_chosen() {
    let sandbox = Sandbox::with(&[]);
    let actions = json!({
        "codeActionLiteralSupport": { "codeActionKind": { "valueSet": [] } },
        "dataSupport": true,
        "resolveSupport": { "properties": ["edit"] },
    });
    let (mut client, _) =
        Client::start(&sandbox, json!({ "capabilities": { "textDocument": { "codeAction": actions } } }));
    client.open("Test.as", NAMED);
    let offered = client.ask("codeAction", 2, 22, json!({}))[0].take();
    assert!(offered["edit"].is_null());
    let resolved = client.request("codeAction/resolve", offered.clone())["result"]["edit"].take();
    let invoked = json!({ "context": { "diagnostics": [], "triggerKind": 1 } });
    assert!(resolved.is_object() && resolved == client.ask("codeAction", 2, 22, invoked)[0]["edit"]);

    client.open("Heir.as", "class AHeir : ABell { void G() { E.Unbind(this, n\"Ring\"); } }");
    assert!(client.request("codeAction/resolve", offered.clone())["result"]["edit"].is_null());
    let shown = client.wait_for(|message| message["method"] == "window/showMessage");
    assert!(shown["params"]["message"].as_str().unwrap().contains("line 1 of Heir.as"), "{shown}");
    client.change("Test.as", 2, json!({ "text": format!("\n{NAMED}") }));
    assert_eq!(client.request("codeAction/resolve", offered)["error"]["code"], -32801);
}

#[test]
fn a_request_that_is_cancelled_while_it_waits_is_not_worked_on() {
    let sandbox = Sandbox::with(&[]);
    let (mut client, _) = Client::start(&sandbox, json!({}));
    client.open("Test.as", &long_line(2000));
    let document = json!({ "textDocument": { "uri": client.uri("Test.as") } });
    // The first two keep the server busy while the others arrive.
    let messages = [
        json!({ "id": "first", "method": "textDocument/semanticTokens/full", "params": document }),
        json!({ "id": "second", "method": "asl/expand", "params": document }),
        json!({ "id": "dropped", "method": "textDocument/documentSymbol", "params": document }),
        json!({ "method": "$/cancelRequest", "params": { "id": "dropped" } }),
    ];
    let framed = messages.map(|body| format!("Content-Length: {}\r\n\r\n{body}", body.to_string().len()));
    client.server.stdin.as_ref().unwrap().write_all(framed.concat().as_bytes()).unwrap();
    assert!(client.wait_for(|message| message["id"] == "first")["result"].is_object());
    assert_eq!(client.wait_for(|message| message["id"] == "dropped")["error"]["code"], -32800);
}

#[test]
fn folders_come_and_go_and_plugins_are_checked() {
    let sandbox = Sandbox::with(&[
        ("Game/Script/A.as", BROKEN),
        ("Game/Plugins/Group/Doors/Script/B.as", BROKEN),
        ("Empty/x", ""),
    ]);
    let mut client = Client::spawn(&sandbox);
    let watching = json!({ "didChangeWatchedFiles": { "dynamicRegistration": true, "relativePatternSupport": true } });
    client.request("initialize", json!({ "rootUri": client.uri("Empty"), "capabilities": { "workspace": watching } }));
    client.notify("initialized", json!({}));
    let above = json!({ "baseUri": client.uri("").trim_end_matches('/'), "pattern": "asl.toml" });
    client.wait_for(|message| {
        message["params"]["registrations"][0]["registerOptions"]["watchers"][0]["globPattern"] == above
    });

    let game = json!([{ "uri": client.uri("Game"), "name": "Game" }]);
    for (added, removed, codes) in [(&game, &json!([]), &["ASL003"][..]), (&json!([]), &game, &[])] {
        client
            .notify("workspace/didChangeWorkspaceFolders", json!({ "event": { "added": added, "removed": removed } }));
        client.diagnostics("Game/Script/A.as", codes);
        client.diagnostics("Game/Plugins/Group/Doors/Script/B.as", codes);
    }
}

#[test]
fn inlay_hints_are_refreshed_when_another_script_changes_a_type() {
    let sandbox = Sandbox::with(&[("Door.as", DOOR), ("Use.as", USES_DOOR)]);
    let takes = json!({ "workspace": { "inlayHint": { "refreshSupport": true } } });
    let (mut client, _) = Client::start(&sandbox, json!({ "capabilities": takes }));
    client.open("Use.as", USES_DOOR);
    client.diagnostics("Use.as", &[]);
    client.open("Door.as", DOOR);
    client.change("Door.as", 2, json!({ "text": "class ADoor : AActor {}" }));
    client.wait_for(|message| message["method"] == "workspace/inlayHint/refresh");
}

#[test]
fn only_what_the_client_declares_is_sent() {
    let full = json!({
        "hover": { "contentFormat": ["markdown"] },
        "documentSymbol": { "hierarchicalDocumentSymbolSupport": true },
        "publishDiagnostics": { "relatedInformation": true, "tagSupport": { "valueSet": [1] } },
        "codeAction": { "codeActionLiteralSupport": { "codeActionKind": { "valueSet": [] } }, "isPreferredSupport": true },
    });
    for (takes, is_full) in [(full, true), (json!({ "codeAction": {} }), false)] {
        let sandbox = Sandbox::with(&[]);
        let capabilities = json!({ "textDocument": takes, "workspace": { "applyEdit": true } });
        let (mut client, _) = Client::start(&sandbox, json!({ "capabilities": capabilities }));
        client.open("Test.as", "class A { void F(int N) {\nE.AddLambda([N]() {});\n} }");
        let diagnostic = client.diagnostics("Test.as", &["ASL101"])[0].take();
        assert_eq!([diagnostic["tags"].is_array(), diagnostic["relatedInformation"].is_array()], [is_full; 2]);
        assert_eq!(
            client.ask("hover", 1, 12, json!({}))["contents"]["value"].as_str().unwrap().contains("```"),
            is_full
        );
        let symbols = client.ask("documentSymbol", 0, 0, json!({}));
        assert_eq!(if is_full { &symbols[0]["children"][0]["name"] } else { &symbols[1]["name"] }, "F");

        let action = client.ask("codeAction", 1, 13, json!({}))[0].take();
        assert_eq!([action["isPreferred"].is_boolean(), action["edit"].is_object()], [is_full; 2]);
        if !is_full {
            client.request("workspace/executeCommand", action);
            let request = client.wait_for(|message| message["method"] == "workspace/applyEdit");
            assert_eq!(request["params"]["edit"]["changes"][client.uri("Test.as")][0]["newText"], "");
        }
    }
}
