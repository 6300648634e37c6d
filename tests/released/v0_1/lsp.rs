//! What the language server offers, and what it adds to the protocol.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::Child;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};

use super::{SOUND, SOUND_PLAIN, uncaptured};
use crate::sandbox::Sandbox;

const URI: &str = "untitled:Gate.as";

pub struct Client {
    server: Child,
    messages: Receiver<Value>,
    /// Those that came while waiting for another.
    unread: Vec<Value>,
    /// The result of `initialize`.
    pub offer: Value,
    _folder: Sandbox,
}

impl Client {
    /// It declares all that it goes on to use, since a server may hold back the rest.
    pub fn start(call: &str, options: Value) -> Self {
        let folder = Sandbox::with(&[]);
        let mut server = folder.command(call).spawn().unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (sender, messages) = channel();
        std::thread::spawn(move || {
            let mut header = String::new();
            while output.read_line(&mut header).unwrap() > 0 && output.read_line(&mut header).unwrap() > 0 {
                let mut body = vec![0; header.trim().strip_prefix("Content-Length: ").unwrap().parse().unwrap()];
                output.read_exact(&mut body).unwrap();
                _ = sender.send(serde_json::from_slice(&body).unwrap());
                header.clear();
            }
        });
        let mut client = Self { server, messages, unread: Vec::new(), offer: Value::Null, _folder: folder };
        let kinds = ["quickfix", "refactor", "refactor.extract", "refactor.inline", "refactor.rewrite", "source"];
        let capabilities = json!({
            "general": { "positionEncodings": ["utf-8", "utf-16"] },
            "textDocument": {
                "codeAction": { "codeActionLiteralSupport": { "codeActionKind": { "valueSet": kinds } } },
                "completion": {},
                "definition": {},
                "documentSymbol": {},
                "hover": {},
                "inlayHint": {},
                "publishDiagnostics": {},
                "references": {},
                "rename": { "prepareSupport": true },
                "semanticTokens": {
                    "requests": { "full": true, "range": true },
                    "tokenTypes": TOKEN_TYPES,
                    "tokenModifiers": ["captured", "lambda", "shared"],
                    "formats": ["relative"],
                },
                "signatureHelp": {},
                "synchronization": { "didSave": true },
            },
        });
        let params = json!({ "capabilities": capabilities, "initializationOptions": options });
        client.offer = client.request("initialize", params);
        client.send(json!({ "method": "initialized", "params": {} }));
        client
    }

    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        let body = message.to_string();
        write!(self.server.stdin.as_ref().unwrap(), "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    }

    fn wait_for(&mut self, field: &str, value: &str) -> Value {
        loop {
            if let Some(index) = self.unread.iter().position(|message| message[field] == value) {
                return self.unread.remove(index);
            }
            match self.messages.recv_timeout(Duration::from_secs(60)) {
                Ok(message) => self.unread.push(message),
                Err(error) => panic!("no {value} came: {error}\n{:#?}", self.unread),
            }
        }
    }

    fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(json!({ "id": method, "method": method, "params": params }));
        let mut response = self.wait_for("id", method);
        assert_eq!(response["error"], Value::Null, "{method}");
        response["result"].take()
    }

    /// Returns the document's diagnostics.
    fn open(&mut self, text: &str) -> Value {
        let document = json!({ "uri": URI, "languageId": "angelscript", "version": 1, "text": text });
        self.send(json!({ "method": "textDocument/didOpen", "params": { "textDocument": document } }));
        self.wait_for("method", "textDocument/publishDiagnostics")["params"]["diagnostics"].take()
    }

    fn exit(mut self) -> Option<i32> {
        self.send(json!({ "method": "exit" }));
        self.server.wait().unwrap().code()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}

const TOKEN_MODIFIERS: [&str; 2] = ["captured", "lambda"];
const TOKEN_TYPES: [&str; 15] = [
    "comment",
    "decorator",
    "enumMember",
    "function",
    "keyword",
    "macro",
    "method",
    "namespace",
    "number",
    "operator",
    "parameter",
    "property",
    "string",
    "type",
    "variable",
];

#[test]
fn capabilities() {
    let client = Client::start("lsp", json!({}));
    assert_eq!(client.offer["serverInfo"]["name"], "asl");
    let offered = &client.offer["capabilities"];
    assert_eq!(offered["positionEncoding"], "utf-8");
    assert_eq!(offered["textDocumentSync"]["change"], 2);
    // The protocol lets options stand for `true`.
    for pointer in [
        "/definitionProvider",
        "/documentSymbolProvider",
        "/hoverProvider",
        "/inlayHintProvider",
        "/referencesProvider",
        "/renameProvider/prepareProvider",
        "/semanticTokensProvider/full",
        "/semanticTokensProvider/range",
        "/textDocumentSync/openClose",
        "/textDocumentSync/save",
    ] {
        assert!(matches!(offered.pointer(pointer), Some(Value::Bool(true) | Value::Object(_))), "{pointer}");
    }
    let modifiers = offered["semanticTokensProvider"]["legend"]["tokenModifiers"].as_array().unwrap();
    for name in TOKEN_MODIFIERS {
        assert!(modifiers.contains(&json!(name)), "{name}");
    }
}

#[test]
fn options_turn_providers_off() {
    for (option, off, on) in [
        ("semanticTokens", "semanticTokensProvider", "renameProvider"),
        ("rename", "renameProvider", "semanticTokensProvider"),
    ] {
        let client = Client::start("lsp", json!({ option: false }));
        let offered = &client.offer["capabilities"];
        assert!(offered[off].is_null() && offered[on].is_object(), "{offered:#}");
    }
}

#[test]
fn the_target_comes_from_an_option_or_a_flag() {
    for (call, options, code) in [
        ("lsp", json!({}), json!("ASL019")),
        ("lsp", json!({ "target": "plain" }), Value::Null),
        ("lsp --target plain", json!({}), Value::Null),
        ("lsp --target plain", json!({ "target": "" }), Value::Null),
        ("lsp --target plain", json!({ "target": "unreal" }), json!("ASL019")),
        ("lsp --target unreal", json!({}), json!("ASL019")),
    ] {
        assert_eq!(Client::start(call, options.clone()).open(SOUND_PLAIN)[0]["code"], code, "{call} {options}");
    }
}

#[test]
fn a_diagnostic() {
    let found = &Client::start("lsp", json!({})).open(&uncaptured())[0];
    assert_eq!((&found["source"], &found["code"], &found["severity"]), (&json!("asl"), &json!("ASL003"), &json!(1)));
    let range = json!({ "start": { "line": 8, "character": 21 }, "end": { "line": 8, "character": 27 } });
    assert_eq!(found["range"], range);
}

#[test]
fn the_expansion() {
    let mut client = Client::start("lsp", json!({}));
    client.open(SOUND);
    let expansion = client.request("asl/expand", json!({ "textDocument": { "uri": URI } }));
    let text = expansion["text"].as_str().unwrap();
    assert!(text.contains("Total += Damage") && !text.contains("[Weight]"), "{text}");

    client.request("shutdown", Value::Null);
    assert_eq!(client.exit(), Some(0));
}

#[test]
fn leaving_without_a_shutdown_exits_with_1() {
    assert_eq!(Client::start("lsp", json!({})).exit(), Some(1));
}
