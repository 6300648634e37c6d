//! Rewriting the positions in an engine's log, a line at a time.
//!
//! The compiler prints `<path>:` and then lines with `(row:column): message`. An exception prints its message, the
//! module of its first frame, and `  <declaration> | Line N | Col M` for each frame. Any line may have a prefix.
//! Hosts of plain AngelScript print `<path> (row, column) : message`.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::compiled::Compiled;
use super::locator::Locator;
use crate::lower;
use crate::project::{Workspace, paths, printable};
use crate::symbols::Files;

pub(crate) struct LogFilter {
    locator: Locator,
    /// Where modules are looked for.
    workspace: Workspace,
    /// The script that the compiler last named.
    section: Option<Rc<Compiled>>,
    /// The last word of the line before, which names the module if this line is a stack's first frame.
    last_word: String,
    /// The scripts of the stack so far, latest last.
    stack: Vec<Rc<Compiled>>,
    scripts: Option<Vec<String>>,
}

impl LogFilter {
    pub fn new(locator: Locator, workspace: Workspace) -> Self {
        Self { locator, workspace, section: None, last_word: String::new(), stack: Vec::new(), scripts: None }
    }

    /// The new text of a line, which has no line end, if it changes.
    pub fn rewrite(&mut self, line: &str) -> Option<String> {
        let rewritten = self
            .frame(line)
            .or_else(|| self.message(line))
            .or_else(|| self.plain_message(line))
            .or_else(|| self.section_header(line));
        self.last_word = line.rsplit(": ").next().unwrap_or_default().trim().to_owned();
        rewritten
    }

    fn section_header(&mut self, line: &str) -> Option<String> {
        let named = line.trim_end().strip_suffix(':')?;
        if !paths::is_script_name(Path::new(named)) {
            return None;
        }
        let (prefix, section) = self.script_ending(named);
        self.section = section;
        Some(format!("{prefix}{}:", printable::name(&self.section.as_ref()?.source.to_string_lossy())))
    }

    /// The script whose path ends `text`, and what comes before the path.
    fn script_ending<'a>(&mut self, text: &'a str) -> (&'a str, Option<Rc<Compiled>>) {
        let start = text.rfind(": ").map_or(text.len() - text.trim_start().len(), |colon| colon + 2);
        // The log may come from another machine, where only the end of the path is the same.
        let path = text[start..].replace('\\', "/");
        let endings = path.match_indices('/').map(|(slash, _)| self.workspace.scripts.file(&path[slash + 1..]));
        let file = std::iter::once(PathBuf::from(&text[start..])).chain(endings).find(|file| file.is_file());
        (&text[..start], file.and_then(|file| self.locator.open(&file).ok()))
    }

    fn plain_message(&mut self, line: &str) -> Option<String> {
        let (before, after) = line.split_once(") : ")?;
        let (named, position) = before.rsplit_once(" (")?;
        let (row, column) = position.split_once(", ")?;
        let (row, column) = (row.parse().ok()?, column.parse().ok()?);
        let (prefix, Some(script)) = self.script_ending(named) else { return None };
        let found = script.locate(row, Some(column))?;
        let note = found.note();
        let (source, position) = (printable::name(&script.source.to_string_lossy()), found.position);
        Some(format!("{prefix}{source} ({}, {}) : {after}{note}", position.line, position.column))
    }

    fn message(&self, line: &str) -> Option<String> {
        let (before, after) = line.split_once("): ")?;
        let (prefix, position) = before.rsplit_once('(')?;
        let (row, column) = position.split_once(':')?;
        let found = self.section.as_ref()?.locate(row.parse().ok()?, Some(column.parse().ok()?))?;
        let note = found.note();
        Some(format!("{prefix}({}:{}): {after}{note}", found.position.line, found.position.column))
    }

    fn frame(&mut self, line: &str) -> Option<String> {
        let (before, position) = line.rsplit_once(" | Line ")?;
        let (row, column) = position.trim_end().split_once(" | Col ")?;
        let (row, column) = (row.parse().ok()?, column.parse().ok()?);
        if let Some(module) = self.module() {
            self.stack = vec![module];
        }
        let path = before[..before.find('(')?].rsplit([' ', '&', '@']).next()?;
        let compiled = self.declaring(path)?;
        let found = compiled.locate_at_run_time(row, column, path.rsplit("::").next())?;
        self.stack.push(compiled);
        let note = found.note();
        Some(format!("{before} | Line {} | Col {}{note}", found.position.line, found.position.column))
    }

    fn scripts(&mut self) -> &[String] {
        self.scripts.get_or_insert_with(|| self.workspace.scripts.paths())
    }

    /// A module's name is its path with dots for slashes, less `.as`.
    fn module(&mut self) -> Option<Rc<Compiled>> {
        let name = self.last_word.clone();
        if name.is_empty() || name.contains(" | ") {
            return None;
        }
        let file = match Path::new(&name) {
            path if path.is_file() && paths::is_script_name(path) => path.to_owned(),
            _ => {
                let path = self
                    .scripts()
                    .iter()
                    .find(|path| path[..path.len() - ".as".len()].replace('/', ".") == name)?
                    .clone();
                self.workspace.scripts.file(&path)
            }
        };
        self.locator.open(&file).ok()
    }

    /// Only the first frame comes with its module, so the others are found by what they declare.
    fn declaring(&mut self, path: &str) -> Option<Rc<Compiled>> {
        let (scope, function) = path.rsplit_once("::").unwrap_or(("", path));
        let (namespace, class) = scope.rsplit_once("::").unwrap_or(("", scope));
        let declares = |compiled: &Rc<Compiled>| {
            let declarations = &compiled.declarations;
            // The engine prints a class without its namespace.
            declarations.named(scope, function).chain(declarations.named(namespace, class)).next().is_some()
                || declarations.classes_with(function).any(|found| found.name == class)
        };
        if let Some(known) = self.stack.iter().rev().find(|compiled| declares(compiled)) {
            return Some(known.clone());
        }
        // Generated names are in no source, but start with the name of their class or file.
        let generated_for = lower::generated_for(function).or(lower::generated_for(class));
        let project = self.locator.project(&self.workspace);
        let mut candidates: Vec<String> = project.paths_declaring(scope, function).map(str::to_owned).collect();
        if let Some(owner) = generated_for {
            candidates.extend(project.paths_declaring("", owner).map(str::to_owned));
            candidates.extend(self.scripts().iter().filter(|path| lower::file_stem(path).starts_with(owner)).cloned());
        }
        candidates.iter().filter_map(|path| self.locator.open(&self.workspace.scripts.file(path)).ok()).find(declares)
    }
}
