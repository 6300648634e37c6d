//! The row about the language server: how long a user waits as they move the cursor and type.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Stdio};
use std::time::{Duration, Instant};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::folders::scripts_under;
use crate::measure::{Figure, command, median, time};
use crate::trees::grep;

const FILES: usize = 40;

/// Time for the server's first check of all the closed scripts.
const WARM_UP: Duration = Duration::from_secs(10);

/// What an editor sends of its own accord.
const METHODS: &[&str] = &[
    "textDocument/codeAction",
    "textDocument/completion",
    "textDocument/definition",
    "textDocument/documentHighlight",
    "textDocument/documentSymbol",
    "textDocument/hover",
    "textDocument/inlayHint",
    "textDocument/semanticTokens/full",
    "textDocument/signatureHelp",
    "_asl/names",
];

/// The cursor rests just after each of these.
const PLACES: &[&str] = &["this, n\"", "AddUFunction(", "Lambda(", "Lambda([", "](", "\t\t", "."];

struct Client {
    server: Child,
    output: BufReader<ChildStdout>,
}

impl Client {
    fn start(tree: &Path) -> Self {
        let mut server = command("asl", &[&"lsp"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut client = Self { output: BufReader::new(server.stdout.take().unwrap()), server };
        let actions = json!({
            "codeActionLiteralSupport": { "codeActionKind": { "valueSet": [] } },
            "dataSupport": true,
            "resolveSupport": { "properties": ["edit"] },
        });
        let capabilities = json!({ "textDocument": { "codeAction": actions } });
        client.request("initialize", json!({ "rootUri": uri(tree), "capabilities": capabilities }));
        client.send(Notification::new("initialized".into(), json!({})));
        std::thread::sleep(WARM_UP);
        client
    }

    fn send(&mut self, message: impl Into<Message>) {
        let mut input = self.server.stdin.as_ref().unwrap();
        message.into().write(&mut input).and_then(|()| input.flush()).unwrap();
    }

    /// The time until the last byte of the answer. What a client then does with it is not the server's.
    fn request(&mut self, method: &str, params: Value) -> Duration {
        let start = Instant::now();
        self.send(Request::new(1.into(), method.into(), params));
        loop {
            let mut head = String::new();
            while !head.ends_with("\r\n\r\n") {
                assert!(self.output.read_line(&mut head).unwrap() > 0, "the server has ended");
            }
            let mut body = vec![0; head.trim().trim_start_matches("Content-Length: ").parse().unwrap()];
            self.output.read_exact(&mut body).unwrap();
            let elapsed = start.elapsed();
            if matches!(serde_json::from_slice(&body).unwrap(), Message::Response(_)) {
                return elapsed;
            }
        }
    }

    /// Types a space at the end of the file before each request, so that none is answered from the last.
    fn time_requests(&mut self, file: &Path, text: &str, slowest: &mut BTreeMap<&str, Duration>) {
        let document = json!({ "uri": uri(file), "languageId": "angelscript", "version": 1, "text": text });
        self.send(Notification::new("textDocument/didOpen".into(), json!({ "textDocument": document })));
        let document = json!({ "uri": uri(file), "version": 2 });
        let point = |offset: usize| {
            let line = text[..offset].rsplit('\n').next().unwrap();
            json!({ "line": text[..offset].matches('\n').count(), "character": line.encode_utf16().count() })
        };
        let (start, end) = (point(0), point(text.len()));
        for position in PLACES.iter().filter_map(|place| Some(point(text.rfind(place)? + place.len()))) {
            for &method in METHODS {
                let range = match method {
                    "textDocument/codeAction" => json!({ "start": position, "end": position }),
                    _ => json!({ "start": start, "end": end }),
                };
                let mut once = || {
                    let changes = json!([{ "range": { "start": end, "end": end }, "text": " " }]);
                    let change = json!({ "textDocument": document, "contentChanges": changes });
                    self.send(Notification::new("textDocument/didChange".into(), change));
                    self.request(method, json!({ "textDocument": document, "position": position, "range": range }))
                };
                let elapsed = median((0..3).map(|_| once()).collect());
                slowest.entry(method).and_modify(|most| *most = elapsed.max(*most)).or_insert(elapsed);
            }
        }
    }
}

fn uri(path: &Path) -> String {
    gen_lsp_types::Uri::from_file_path(std::path::absolute(path).unwrap()).unwrap().into()
}

/// The worst of all requests, at places in the largest scripts that bind a callback and in a spread of the others.
pub fn slowest_request(tree: &Path) -> Figure {
    let read = |path| Some((tree.join(&path), fs::read_to_string(tree.join(path)).ok()?));
    let mut scripts: Vec<_> = scripts_under(tree).into_iter().filter_map(read).collect();
    scripts.retain(|(_, text)| text.contains("this, n\"") || text.contains("Lambda(["));
    scripts.sort_by_key(|(_, text)| std::cmp::Reverse(text.len()));
    let spread = scripts.iter().skip(3).step_by(scripts.len().div_ceil(FILES).max(1));

    let (mut client, mut slowest) = (Client::start(tree), BTreeMap::new());
    for (file, text) in scripts.iter().take(3).chain(spread) {
        client.time_requests(file, text, &mut slowest);
    }
    client.server.kill().unwrap();
    client.server.wait().unwrap();
    for (method, elapsed) in &slowest {
        println!("  {method:<62} {:>8.1} ms", elapsed.as_secs_f64() * 1e3);
    }
    let baseline = median((0..7).map(|_| time(grep(tree))).collect());
    Figure::of_times(slowest.into_values().max().unwrap_or_default(), baseline, 0.1)
}

/// The median of Find All References on the first member, method and class of a spread of scripts.
pub fn references(tree: &Path) -> Figure {
    let mut client = Client::start(tree);
    let mut times = Vec::new();
    let scripts = scripts_under(tree);
    for path in scripts.iter().step_by(scripts.len().div_ceil(FILES)) {
        let Ok(text) = fs::read_to_string(tree.join(path)) else { continue };
        let document = json!({ "uri": uri(&tree.join(path)), "languageId": "angelscript", "version": 1, "text": text });
        client.send(Notification::new("textDocument/didOpen".into(), json!({ "textDocument": document })));
        for start in ["class ", "\tfloat ", "\tvoid "] {
            let Some(line) = text.lines().position(|line| line.starts_with(start)) else { continue };
            let params = json!({
                "textDocument": { "uri": document["uri"] },
                "position": { "line": line, "character": start.len() },
                "context": { "includeDeclaration": true },
            });
            times.push(client.request("textDocument/references", params));
        }
    }
    client.server.kill().unwrap();
    client.server.wait().unwrap();
    for (which, elapsed) in
        [("the first, which reads every script", times.first()), ("the slowest", times.iter().max())]
    {
        println!("  {which:<62} {:>8.1} ms", elapsed.unwrap().as_secs_f64() * 1e3);
    }
    let baseline = median((0..7).map(|_| time(grep(tree))).collect());
    Figure::of_times(median(times), baseline, 1.0)
}
