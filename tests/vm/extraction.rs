//! A case still passes after the language server has moved the body of each lambda into a method.

use std::fs;
use std::io::{BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use asl::ide::{Document, Point, Unit};
use asl::{Options, Project};
use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::native::text_of;
use crate::{host, own_cases};

const URI: &str = "untitled:Case.as";

struct Server {
    process: Child,
    output: BufReader<ChildStdout>,
}

impl Server {
    fn start() -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_asl"));
        let mut process = command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut server = Self { output: BufReader::new(process.stdout.take().unwrap()), process };
        server.request("initialize", json!({ "capabilities": {} }));
        server
    }

    fn send(&mut self, message: impl Into<Message>) {
        let mut input = self.process.stdin.as_ref().unwrap();
        message.into().write(&mut input).and_then(|()| input.flush()).unwrap();
    }

    fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(Request::new(1.into(), method.into(), params));
        loop {
            if let Message::Response(response) = Message::read(&mut self.output).unwrap().unwrap() {
                return response.response_result.unwrap();
            }
        }
    }

    /// Returns whether the body at `offset` could be moved into a method.
    fn extract(&mut self, document: &mut Document, offset: usize) -> bool {
        let Point { line, column } = document.point(offset, Unit::Utf16);
        let cursor = json!({ "line": line, "character": column });
        let range = json!({ "start": cursor, "end": cursor });
        let context = json!({ "only": ["refactor.extract"] });
        let params = json!({ "textDocument": { "uri": URI }, "range": range, "context": context });
        let action = self.request("textDocument/codeAction", params)[0].clone();
        if !action["title"].as_str().is_some_and(|title| title.contains("body")) {
            return false;
        }
        for edit in action["edit"]["changes"][URI].as_array().unwrap().iter().rev() {
            let [start, end] = ["start", "end"].map(|end| {
                let [line, column] =
                    ["line", "character"].map(|part| edit["range"][end][part].as_u64().unwrap() as usize);
                document.offset(Point { line, column }, Unit::Utf16)
            });
            document.edit(start..end, edit["newText"].as_str().unwrap()).unwrap();
            let changes = json!([{ "range": edit["range"], "text": edit["newText"] }]);
            let params = json!({ "textDocument": { "uri": URI, "version": 2 }, "contentChanges": changes });
            self.send(Notification::new("textDocument/didChange".into(), params));
        }
        true
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

fn passes_after_extraction(case: &str) {
    let text = fs::read_to_string(own_cases().join(case)).unwrap();
    let (options, project) = (Options::default(), Project::default());
    let mut document = Document::new(case, text.as_str(), options.clone());
    let mut server = Server::start();
    let opened = json!({ "uri": URI, "languageId": "angelscript", "version": 1, "text": text });
    server.send(Notification::new("textDocument/didOpen".into(), json!({ "textDocument": opened })));

    // An extraction moves nothing that comes before its lambda.
    let lambdas = document.lambdas(&project);
    let count = lambdas.iter().rev().filter(|lambda| server.extract(&mut document, lambda.range.start)).count();
    println!("{case}: {count} of {}", lambdas.len());
    assert!(count * 3 >= lambdas.len(), "only {count} of {} lambdas were extracted", lambdas.len());

    let result = asl::rewrite(case, document.text().as_bytes(), &options, &project);
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("vm/extracted");
    fs::create_dir_all(&folder).unwrap();
    let scripts = [folder.join(case)];
    fs::write(&scripts[0], result.output().unwrap()).unwrap();
    for flags in [""].into_iter().chain(text.lines().filter_map(|line| line.strip_prefix("// also with:"))) {
        let output = host::run(&host::host(), &scripts, &flags.split_whitespace().collect::<Vec<_>>());
        let report = text_of(&output);
        let problems: Vec<_> = report.lines().filter(|line| !line.starts_with("ok ")).collect();
        assert!(output.status.success(), "{case}{flags}\n{}", problems.join("\n"));
    }
}

#[test]
fn copies() {
    passes_after_extraction("captures.as");
}

#[test]
fn references() {
    passes_after_extraction("references.as");
}

#[test]
fn conditions() {
    passes_after_extraction("conditions.as");
}

#[test]
fn the_language() {
    passes_after_extraction("language.as");
}

#[test]
fn latest() {
    passes_after_extraction("latest.as");
}
