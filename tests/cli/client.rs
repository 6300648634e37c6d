//! A client of the real language server, over its standard input and output.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::Child;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

pub struct Client<'a> {
    sandbox: &'a Sandbox,
    pub server: Child,
    messages: Receiver<Value>,
    /// Those that came while waiting for another.
    pub unread: Vec<Value>,
    pub last_id: u64,
}

impl<'a> Client<'a> {
    pub fn spawn(sandbox: &'a Sandbox) -> Self {
        let mut server = sandbox.command("lsp").spawn().unwrap();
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
        Self { sandbox, server, messages, unread: Vec::new(), last_id: 0 }
    }

    /// Returns the client and the server's capabilities.
    pub fn start(sandbox: &'a Sandbox, mut params: Value) -> (Self, Value) {
        let mut client = Self::spawn(sandbox);
        params["rootUri"] = client.uri("").into();
        let capabilities = client.request("initialize", params)["result"]["capabilities"].take();
        client.notify("initialized", json!({}));
        (client, capabilities)
    }

    pub fn uri(&self, path: &str) -> String {
        format!("file:///{}", self.sandbox.path(path).to_str().unwrap().replace('\\', "/").trim_start_matches('/'))
    }

    pub fn send(&mut self, body: &str) {
        write!(self.server.stdin.as_ref().unwrap(), "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(&json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string());
    }

    #[track_caller]
    pub fn wait_for(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(index) = self.unread.iter().position(&wanted) {
                return self.unread.remove(index);
            }
            self.unread.push(
                self.messages.recv_timeout(Duration::from_secs(60)).unwrap_or_else(|_| panic!("{:#?}", self.unread)),
            );
        }
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.last_id += 1;
        let id = self.last_id;
        self.send(&json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params }).to_string());
        self.wait_for(|message| message["id"] == id)
    }

    /// The result of a request about a place in `Test.as`.
    pub fn ask(&mut self, method: &str, line: u32, character: u32, mut params: Value) -> Value {
        let position = json!({ "line": line, "character": character });
        (params["textDocument"], params["position"]) = (json!({ "uri": self.uri("Test.as") }), position.clone());
        if params["range"].is_null() {
            params["range"] = json!({ "start": position, "end": position });
        }
        let mut response = self.request(&format!("textDocument/{method}"), params);
        assert_eq!(response["error"], Value::Null);
        response["result"].take()
    }

    pub fn open(&mut self, path: &str, text: &str) {
        self.notify("textDocument/didOpen", json!({ "textDocument": { "uri": self.uri(path), "languageId": "angelscript", "version": 1, "text": text } }));
    }

    pub fn change(&mut self, path: &str, version: u32, change: Value) {
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": { "uri": self.uri(path), "version": version }, "contentChanges": [change] }),
        );
    }

    /// Waits until a file has diagnostics with just these codes.
    #[track_caller]
    pub fn diagnostics(&mut self, path: &str, codes: &[&str]) -> Value {
        let uri = self.uri(path);
        let has_codes = |list: &Value| {
            list.as_array().is_some_and(|list| list.iter().map(|diagnostic| &diagnostic["code"]).eq(codes))
        };
        self.wait_for(|message| message["params"]["uri"] == uri && has_codes(&message["params"]["diagnostics"]))["params"]["diagnostics"].take()
    }
}

impl Drop for Client<'_> {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}

pub fn range(line: u32, start: u32, end: u32) -> Value {
    json!({ "start": { "line": line, "character": start }, "end": { "line": line, "character": end } })
}
