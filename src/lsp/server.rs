//! The server's state, the start and end of a session, and publishing diagnostics.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use gen_lsp_types::Uri;
use lsp_server::{ErrorCode, Message, Request};
use serde_json::{Value, json};

use super::convert::{self, Text};
use super::requests::OPEN_EXPANSION;
use super::roots::{Root, workspace_of};
use crate::analysis::symbols::Project;
use crate::ide::positions::Rows;
use crate::ide::{Document, Unit};
use crate::options::{Options, Target};
use crate::project::{WorkspaceError, contained};
use crate::text::Source;

pub(super) type Answer = Result<Value, (ErrorCode, String)>;

pub(super) struct Open {
    pub document: Document,
    pub version: i32,
    /// Its root's index, and its path under that. An unsaved buffer has neither.
    pub script: Option<(usize, String)>,
}

#[derive(Default)]
pub(super) struct Server {
    pub outbox: Vec<Value>,
    pub is_shut_down: bool,
    /// The parameters of `initialize`, once it has come.
    pub client: Option<Value>,
    pub target: Option<Target>,
    pub folders: Vec<PathBuf>,
    pub roots: Vec<Root>,
    pub open: BTreeMap<Uri, Open>,
    pub are_open_diagnostics_stale: bool,
    /// What the client is showing for each file, and for which version.
    published: HashMap<Uri, (Option<i32>, Vec<Value>)>,
    last_error: Option<WorkspaceError>,
    no_project: Project,
    requests_sent: u32,
    pub expansions: Option<tempfile::TempDir>,
}

impl Server {
    pub fn new(target: Option<Target>) -> Self {
        Self { target, ..Self::default() }
    }

    /// Whether the client has the capability at this JSON pointer.
    pub fn can(&self, capability: &str) -> bool {
        self.client.as_ref().and_then(|client| client["capabilities"].pointer(capability)) == Some(&Value::Bool(true))
    }

    pub fn unit(&self) -> Unit {
        let offered = self
            .client
            .as_ref()
            .and_then(|client| client.pointer("/capabilities/general/positionEncodings")?.as_array());
        if offered.is_some_and(|offered| offered.contains(&"utf-8".into())) { Unit::Utf8 } else { Unit::Utf16 }
    }

    pub fn project_of(&self, open: &Open) -> &Project {
        open.script.as_ref().map_or(&self.no_project, |&(root, _)| &self.roots[root].project)
    }

    pub fn ask_client(&mut self, method: &str, params: Value) {
        self.requests_sent += 1;
        self.outbox.push(json!({ "id": format!("asl-{}", self.requests_sent), "method": method, "params": params }));
    }

    pub fn log(&mut self, message: impl ToString) {
        self.outbox
            .push(json!({ "method": "window/logMessage", "params": { "type": 1, "message": message.to_string() } }));
    }

    pub fn handle(&mut self, message: Message) {
        match message {
            Message::Request(request) => {
                let (id, method) = (request.id.clone(), request.method.clone());
                let answer = contained(&method, || self.answer(request))
                    .unwrap_or_else(|crash| Err((ErrorCode::InternalError, crash.to_string())));
                self.outbox.push(match answer {
                    Ok(result) => json!({ "id": id, "result": result }),
                    Err((code, message)) => json!({ "id": id, "error": { "code": code as i32, "message": message } }),
                });
            }
            Message::Notification(notification) if self.client.is_some() && !self.is_shut_down => {
                let method = notification.method.clone();
                match contained(&method, || self.take_note(notification)) {
                    Ok(Ok(())) => {}
                    Ok(Err(error)) => self.log(format!("cannot read {method}: {error}")),
                    Err(crash) => self.log(crash),
                }
            }
            Message::Notification(_) | Message::Response(_) => {}
        }
    }

    fn answer(&mut self, request: Request) -> Answer {
        match (request.method.as_str(), &self.client) {
            _ if self.is_shut_down => Err((ErrorCode::InvalidRequest, "the server is shutting down".to_owned())),
            ("initialize", None) => self.initialize(request.params),
            ("initialize", Some(_)) => Err((ErrorCode::InvalidRequest, "the server is initialized already".to_owned())),
            (_, None) => Err((ErrorCode::ServerNotInitialized, "send `initialize` first".to_owned())),
            ("shutdown", _) => {
                self.is_shut_down = true;
                Ok(Value::Null)
            }
            _ => self.answer_about_document(request),
        }
    }

    fn initialize(&mut self, params: Value) -> Answer {
        if !params.is_object() {
            return Err((ErrorCode::InvalidParams, "`initialize` takes an object".to_owned()));
        }
        let options = &params["initializationOptions"];
        self.target = match options["target"].as_str() {
            Some("unreal") => Some(Target::Unreal),
            Some("plain") => Some(Target::Plain),
            None | Some("") => self.target,
            Some(other) => {
                return Err((ErrorCode::InvalidParams, format!("`{other}` is not a target; use `unreal` or `plain`")));
            }
        };
        let listed = params["workspaceFolders"].as_array().into_iter().flatten().map(|folder| &folder["uri"]);
        self.folders = listed
            .chain([&params["rootUri"]])
            .filter_map(|uri| Uri::parse(uri.as_str()?).ok()?.to_file_path().ok())
            .collect();

        let mut capabilities = json!({
            "textDocumentSync": { "openClose": true, "change": 2, "save": true },
            "hoverProvider": true,
            "inlayHintProvider": true,
            "completionProvider": { "triggerCharacters": ["[", "(", ","] },
            "definitionProvider": true,
            "referencesProvider": true,
            "documentSymbolProvider": true,
            "codeActionProvider": { "codeActionKinds": ["quickfix", "refactor.rewrite", "refactor.inline", "refactor.extract", "source"] },
            "executeCommandProvider": { "commands": [OPEN_EXPANSION] },
        });
        // In VS Code a second provider of these two replaces the first, so the extension turns them off.
        if options["semanticTokens"] != false {
            let legend = json!({ "tokenTypes": convert::token_types(), "tokenModifiers": convert::TOKEN_MODIFIERS });
            capabilities["semanticTokensProvider"] = json!({ "legend": legend, "full": true, "range": true });
        }
        if options["rename"] != false {
            capabilities["renameProvider"] = json!({ "prepareProvider": true });
        }
        self.client = Some(params);
        capabilities["positionEncoding"] = if self.unit() == Unit::Utf8 { "utf-8" } else { "utf-16" }.into();
        Ok(
            json!({ "capabilities": capabilities, "serverInfo": { "name": "asl", "version": env!("CARGO_PKG_VERSION") } }),
        )
    }

    /// Reads the settings again, and with them everything that depends on them.
    pub fn reload(&mut self) {
        (self.roots, self.last_error) = (Vec::new(), None);
        for folder in self.folders.clone() {
            let source = workspace_of(&folder, None).ok().and_then(|workspace| workspace.configured_source());
            let script_folder = Some(folder.join("Script")).filter(|folder| folder.is_dir());
            self.root_of(&source.or(script_folder).unwrap_or(folder));
        }
        for (uri, open) in std::mem::take(&mut self.open) {
            self.open_document(uri, open.document.text().to_owned(), open.version);
        }
        let closed: Vec<_> = self.published.keys().filter(|uri| !self.open.contains_key(uri)).cloned().collect();
        closed.into_iter().for_each(|uri| self.publish(uri, None, Vec::new()));
    }

    fn root_of(&mut self, path: &Path) -> Option<usize> {
        let folder = self.folders.iter().find(|folder| path.starts_with(folder));
        let mut workspace = match workspace_of(path, folder.map(PathBuf::as_path)) {
            Ok(workspace) => workspace,
            Err(error) => {
                if self.last_error.replace(error.clone()).as_ref() != Some(&error) {
                    self.outbox.push(json!({ "method": "window/showMessage", "params": { "type": 1, "message": format!("asl: {error}") } }));
                }
                return None;
            }
        };
        workspace.options.target = self.target.unwrap_or(workspace.options.target);
        let is_same = |root: &Root| {
            root.workspace.root() == workspace.root() && root.workspace.config.folder == workspace.config.folder
        };
        self.roots.iter().position(is_same).or_else(|| {
            self.roots.push(Root::new(workspace, folder.is_some()));
            Some(self.roots.len() - 1)
        })
    }

    pub fn open_document(&mut self, uri: Uri, text: String, version: i32) {
        let script = uri.to_file_path().ok().and_then(|file| {
            let root = self.root_of(&file)?;
            Some((root, self.roots[root].workspace.script_path(&file).ok()?))
        });
        let document = match &script {
            Some((root, path)) => {
                self.roots[*root].set_text(path, Some(&text));
                // The client may spell the file's address in another way than we did while it was closed.
                let ours = Uri::from_file_path(self.roots[*root].workspace.scripts.file(path))
                    .ok()
                    .filter(|ours| *ours != uri);
                ours.into_iter().for_each(|ours| self.publish(ours, None, Vec::new()));
                Document::new(path, text, self.roots[*root].workspace.options.clone())
            }
            None => Document::new(
                "untitled.as",
                text,
                Options { target: self.target.unwrap_or_default(), ..Options::default() },
            ),
        };
        self.open.insert(uri, Open { document, version, script });
        self.are_open_diagnostics_stale = true;
    }

    pub fn has_idle_work(&self) -> bool {
        !self.is_shut_down
            && (self.are_open_diagnostics_stale || self.roots.iter().any(|root| !root.unchecked.is_empty()))
    }

    pub fn do_idle_work(&mut self) {
        let work = || {
            if std::mem::take(&mut self.are_open_diagnostics_stale) { self.publish_open() } else { self.check_closed() }
        };
        if let Err(crash) = contained("a script", work) {
            self.log(crash);
        }
    }

    fn publish_open(&mut self) {
        let diagnose = |(uri, open): (&Uri, &Open)| {
            let text = Text::of(&open.document, self.unit());
            let diagnostics = open.document.diagnostics(self.project_of(open));
            (uri.clone(), open.version, diagnostics.iter().map(|diagnostic| text.diagnostic(uri, diagnostic)).collect())
        };
        for (uri, version, diagnostics) in self.open.iter().map(diagnose).collect::<Vec<_>>() {
            self.publish(uri, Some(version), diagnostics);
        }
    }

    /// Works for no longer than a keystroke can wait.
    fn check_closed(&mut self) {
        const SLICE: Duration = Duration::from_millis(10);
        let (started, unit) = (Instant::now(), self.unit());
        while let Some((root, path)) = self
            .roots
            .iter_mut()
            .filter(|_| started.elapsed() < SLICE)
            .find_map(|root| root.unchecked.pop_first().map(|path| (root, path)))
        {
            let Some(uri) =
                Uri::from_file_path(root.workspace.scripts.file(&path)).ok().filter(|_| !root.is_open(&path))
            else {
                continue;
            };
            let (bytes, diagnostics) = root.check(&path);
            let source = Source::decode(if diagnostics.is_empty() { b"" } else { &bytes });
            let whole = source.text();
            // An editor does not count a byte-order mark.
            let code = whole.trim_start_matches('\u{feff}');
            let text = Text { code, rows: &Rows::new(code), skipped: whole.len() - code.len(), unit };
            let diagnostics = diagnostics.iter().map(|diagnostic| text.diagnostic(&uri, diagnostic)).collect();
            self.publish(uri, None, diagnostics);
        }
    }

    /// Each version of an open file is answered. A closed one is mentioned only when there is news.
    pub fn publish(&mut self, uri: Uri, version: Option<i32>, diagnostics: Vec<Value>) {
        let state = (version, diagnostics);
        let is_blank = state == (None, Vec::new());
        if self.published.get(&uri).map_or(is_blank, |shown| *shown == state) {
            return;
        }
        let mut params = json!({ "uri": uri, "diagnostics": state.1 });
        version.into_iter().for_each(|version| params["version"] = version.into());
        self.outbox.push(json!({ "method": "textDocument/publishDiagnostics", "params": params }));
        _ = if is_blank { self.published.remove(&uri) } else { self.published.insert(uri, state) };
    }
}
