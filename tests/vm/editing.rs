//! A case that is open in the language server, and must still pass after the server's edits.

use std::fs;
use std::io::{BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use asl::ide::{Document, Point, Unit};
use asl::{Options, Project};
use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::native::text_of;
use crate::{host, own_cases};

const URI: &str = "untitled:Case.as";

pub struct OpenCase {
    name: String,
    pub document: Document,
    server: Child,
    output: BufReader<ChildStdout>,
}

impl OpenCase {
    pub fn new(name: &str) -> Self {
        let text = fs::read_to_string(own_cases().join(name)).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_asl"));
        let mut server = command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        let document = Document::new(name, text.as_str(), Options::default());
        let mut case = Self { name: name.to_owned(), document, server, output };
        case.request("initialize", json!({ "capabilities": {} })).unwrap();
        let opened = json!({ "uri": URI, "languageId": "angelscript", "version": 1, "text": text });
        case.send(Notification::new("textDocument/didOpen".into(), json!({ "textDocument": opened })));
        case
    }

    fn send(&mut self, message: impl Into<Message>) {
        let mut input = self.server.stdin.as_ref().unwrap();
        message.into().write(&mut input).and_then(|()| input.flush()).unwrap();
    }

    /// An error is the server's message.
    pub fn request(&mut self, method: &str, mut params: Value) -> Result<Value, String> {
        params["textDocument"] = json!({ "uri": URI });
        self.send(Request::new(1.into(), method.into(), params));
        loop {
            if let Message::Response(response) = Message::read(&mut self.output).unwrap().unwrap() {
                return response.response_result.map_err(|error| error.message);
            }
        }
    }

    pub fn position(&self, offset: usize) -> Value {
        let Point { line, column } = self.document.point(offset, Unit::Utf16);
        json!({ "line": line, "character": column })
    }

    pub fn apply(&mut self, workspace_edit: &Value) {
        for edit in workspace_edit["changes"][URI].as_array().into_iter().flatten().rev() {
            let [start, end] = ["start", "end"].map(|end| {
                let [line, column] =
                    ["line", "character"].map(|part| edit["range"][end][part].as_u64().unwrap() as usize);
                self.document.offset(Point { line, column }, Unit::Utf16)
            });
            self.document.edit(start..end, edit["newText"].as_str().unwrap()).unwrap();
            let changes = json!([{ "range": edit["range"], "text": edit["newText"] }]);
            let params = json!({ "textDocument": { "uri": URI, "version": 2 }, "contentChanges": changes });
            self.send(Notification::new("textDocument/didChange".into(), params));
        }
    }

    /// Leaves the edited source and its output in a folder that is named after `variant`.
    pub fn assert_passes(&self, variant: &str) {
        let (name, text) = (&self.name, self.document.text());
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("vm").join(variant);
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join(format!("{name}.source")), text).unwrap();
        let result = asl::rewrite(name, text.as_bytes(), &Options::default(), &Project::default());
        let scripts = [folder.join(name)];
        fs::write(&scripts[0], result.output().unwrap_or_else(|| panic!("{name}: {:#?}", result.diagnostics())))
            .unwrap();
        for flags in [""].into_iter().chain(text.lines().filter_map(|line| line.strip_prefix("// also with:"))) {
            let output = host::run(&host::host(), &scripts, &flags.split_whitespace().collect::<Vec<_>>());
            let report = text_of(&output);
            let problems: Vec<_> = report.lines().filter(|line| !line.starts_with("ok ")).collect();
            assert!(output.status.success(), "{name}{flags}\n{}", problems.join("\n"));
        }
    }
}

impl Drop for OpenCase {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}
