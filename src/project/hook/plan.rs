//! What must change in a plugin for it to have the hooks, or not to have them.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::collector;
use super::insertion::{self, Insertion};
use super::libraries::{self, LIBRARIES, Origin, Record};
use super::places;
use super::plugin::Plugin;
use crate::project::seal::Seal;
use crate::project::{Change, WorkspaceError, paths, retry};

const GLUE: [(&str, &str); 3] = [
    ("AslRewrite.cpp", include_str!("../../../bindings/unreal/AslRewrite.cpp")),
    ("AslRewrite.h", include_str!("../../../bindings/unreal/AslRewrite.h")),
    ("asl.h", include_str!("../../../bindings/c/asl.h")),
];

const LINE_HOOK: &str = include_str!("../../../bindings/c/asl_lines.h");

const SEAL: Seal =
    Seal { comment: "//", command: "asl hook", advice: "It will not replace or remove this file once it is edited." };

const GIT_RULES: &str = ".gitignore";

const IN_BUILD_RULES: &[Insertion] = &[Insertion {
    text: include_str!("../../../bindings/unreal/Build.cs.inc"),
    indent: "\t\t\t",
    place: places::start_of_constructor,
    place_name: "a constructor that takes `ReadOnlyTargetRules Target`",
    sign: Some("AslFolder"),
}];

const IN_PREPROCESSOR: &[Insertion] = &[
    include("#include \"AslRewrite.h\""),
    Insertion {
        text: "if (!AslRewriteFiles(*this)) return false;",
        indent: "\t",
        place: places::before_parsing,
        place_name: "the loop in `Preprocess` that calls `ParseIntoChunks`",
        sign: Some("AslRewriteFiles"),
    },
];

const IN_SCRIPT_CODE: &[Insertion] = &[
    include("#include \"asl_lines.h\""),
    Insertion {
        text: "asl_lines::Apply(code, codeLength, linePositions[i], pos, lineOffset, row, col);",
        indent: "\t",
        place: places::end_of_position_conversion,
        place_name: "a `ConvertPosToRowCol` that ends as AngelScript's own does",
        sign: Some("asl_lines::"),
    },
];

const fn include(text: &'static str) -> Insertion {
    Insertion { text, indent: "", place: places::after_first_include, place_name: "an `#include`", sign: Some(text) }
}

#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    /// Whether the hooks are to be there afterwards.
    pub is_wanted: bool,
    /// Whether to leave all as it is but the collector fix.
    pub is_collector_only: bool,
    /// The folders to take libraries from.
    pub libraries: &'a [PathBuf],
    pub force: bool,
}

#[derive(Default)]
pub(crate) struct HookPlan {
    pub changes: Vec<Change>,
    /// With any of these, nothing may be changed.
    pub obstacles: Vec<String>,
    /// What the user must know about a plan that can be carried out.
    pub warnings: Vec<String>,
    /// Whether the plugin needs the collector fix, whether or not it has the fix now.
    pub needs_collector_fix: bool,
    /// Those whose libraries the plugin will have.
    pub platforms: Vec<&'static str>,
    /// The folder that holds the glue.
    pub folder: PathBuf,
}

/// A library that is in the plugin now.
struct Library {
    origin: Origin,
    bytes: Vec<u8>,
}

pub(crate) fn plan(plugin: &Plugin, request: &Request<'_>) -> Result<HookPlan, WorkspaceError> {
    let mut plan = HookPlan { folder: plugin.module.join("Asl"), ..HookPlan::default() };
    for header in &plugin.class_headers {
        plan.fix_collector(header, request)?;
    }
    if !request.is_collector_only {
        plan.hook(plugin, request)?;
    }
    // If the run is killed half way, no line is left that needs a file that is missing.
    if !request.is_wanted {
        plan.changes.reverse();
    }
    for change in plan.changes.iter().filter(|change| change.is_barred()) {
        plan.obstacles.push(format!("`{}` is read-only; check it out first", paths::shown(change.file())));
    }
    Ok(plan)
}

impl HookPlan {
    fn fix_collector(&mut self, header: &Path, request: &Request<'_>) -> Result<(), WorkspaceError> {
        let old = retry::read(header).map_err(WorkspaceError::io("read", header))?;
        // Were the fix taken out, would the fault be back? An error here shows again in `edit`.
        let unfixed = insertion::redo(&old, collector::FIX, false, true).unwrap_or(old);
        let needs_fix = collector::has_fault(&unfixed);
        self.needs_collector_fix |= needs_fix;
        self.edit(header, collector::FIX, &Request { is_wanted: request.is_wanted && needs_fix, ..*request })
    }

    fn hook(&mut self, plugin: &Plugin, request: &Request<'_>) -> Result<(), WorkspaceError> {
        for (name, text) in GLUE {
            self.copy_source(self.folder.join(name), text, request)?;
        }
        self.copy_source(plugin.script_code.with_file_name("asl_lines.h"), LINE_HOOK, request)?;
        self.copy_libraries(request)?;
        self.write_git_rules(request)?;
        self.edit(&plugin.build_rules, IN_BUILD_RULES, request)?;
        self.edit(&plugin.preprocessor, IN_PREPROCESSOR, request)?;
        self.edit(&plugin.script_code, IN_SCRIPT_CODE, request)
    }

    fn copy_source(&mut self, file: PathBuf, text: &str, request: &Request<'_>) -> Result<(), WorkspaceError> {
        let old = contents(&file)?;
        if let Some(reason) = old.as_deref().and_then(|old| SEAL.reason_to_keep(old))
            && !request.force
        {
            let action = if request.is_wanted { "overwrite" } else { "remove" };
            self.obstacles.push(format!("`{}` {reason}; pass --force to {action} it", paths::shown(&file)));
        }
        self.write_text(file, old, SEAL.put_on(text), request);
        Ok(())
    }

    fn write_text(&mut self, file: PathBuf, old: Option<Vec<u8>>, new: String, request: &Request<'_>) {
        // Version control may have changed its line ends.
        let is_current = old.as_deref().is_some_and(|old| String::from_utf8_lossy(old).lines().eq(new.lines()));
        if !request.is_wanted {
            self.changes.extend(Change::between(file, old, None));
        } else if !is_current {
            self.changes.extend(Change::between(file, old, Some(new.into_bytes())));
        }
    }

    /// Unreal's own rules hide libraries from Git. Rules in a deeper folder win over those.
    fn write_git_rules(&mut self, request: &Request<'_>) -> Result<(), WorkspaceError> {
        let seal = Seal { comment: "#", ..SEAL };
        let file = self.folder.join(GIT_RULES);
        let old = contents(&file)?;
        if let Some(reason) = old.as_deref().and_then(|old| seal.reason_to_keep(old)) {
            if request.is_wanted {
                let file = paths::shown(&file);
                self.warnings.push(format!(
                    "`{file}` {reason}, so it is kept; make sure that Git does not ignore the files beside it"
                ));
            }
            return Ok(());
        }
        let mut rules = "# Every checkout needs these files to build.\n".to_owned();
        let glue = GLUE.map(|(name, _)| name);
        for name in [GIT_RULES, libraries::RECORD].into_iter().chain(glue).chain(libraries::names()) {
            rules += &format!("!/{name}\n");
        }
        self.write_text(file, old, seal.put_on(&rules), request);
        Ok(())
    }

    fn copy_libraries(&mut self, request: &Request<'_>) -> Result<(), WorkspaceError> {
        let record_file = self.folder.join(libraries::RECORD);
        let old_record = match contents(&record_file)? {
            Some(bytes) => Record::parse(&String::from_utf8_lossy(&bytes)),
            None if self.folder.join(GLUE[0].0).exists() => Record::all_unknown(),
            None => Record::default(),
        };
        let mut new_record = Record::default();
        for (platform, names) in LIBRARIES {
            // A library from an earlier run stays, unless another is given.
            let has_all = |folder: &&PathBuf| names.iter().all(|name| folder.join(name).is_file());
            let from = request.libraries.iter().chain([&self.folder]).find(has_all).cloned();
            for name in names {
                let file = self.folder.join(name);
                let old = contents(&file)?.map(|bytes| Library { origin: old_record.origin_of(&file, &bytes), bytes });
                if !request.is_wanted {
                    self.remove_library(file, old);
                    continue;
                }
                let new = match &from {
                    Some(folder) => contents(&folder.join(name))?,
                    None => None,
                };
                match (old, new) {
                    (None, None) => {}
                    (Some(old), None) => new_record.add(name, old.origin, &old.bytes),
                    (Some(old), Some(new)) if old.bytes == new => new_record.add(name, old.origin, &old.bytes),
                    (old, Some(new)) => {
                        new_record.add(name, Origin::Asl, &new);
                        self.write_library(file, old, new, request.force)?;
                    }
                }
            }
            if from.is_some() {
                self.platforms.push(platform);
            }
        }
        self.copy_source(record_file, &new_record.to_string(), request)
    }

    fn write_library(
        &mut self,
        file: PathBuf,
        old: Option<Library>,
        new: Vec<u8>,
        force: bool,
    ) -> Result<(), WorkspaceError> {
        let shown = paths::shown(&file);
        match &old {
            Some(Library { origin: Origin::User, .. }) if !force => self.obstacles.push(format!(
                "`{shown}` was not written by `asl hook`; pass --force to overwrite it, or keep it by \
                 passing its folder as the first --library"
            )),
            Some(Library { origin: Origin::Unknown, bytes }) if !force => {
                let copy = libraries::kept_copy(&file, bytes);
                self.warnings.push(format!(
                    "cannot tell whether `asl hook` wrote `{shown}`, so a copy is kept as \
                     `{}`; delete the copy unless you need it",
                    paths::shown(&copy)
                ));
                self.changes.extend(Change::between(copy.clone(), contents(&copy)?, Some(bytes.clone())));
            }
            _ => {}
        }
        self.changes.extend(Change::between(file, old.map(|old| old.bytes), Some(new)));
        Ok(())
    }

    /// A library that stays does no harm, so not even `--force` removes one that may be the user's.
    fn remove_library(&mut self, file: PathBuf, old: Option<Library>) {
        let Some(Library { origin, bytes }) = old else { return };
        let shown = paths::shown(&file);
        match origin {
            Origin::Asl => self.changes.push(Change::Remove { file, old: bytes }),
            Origin::User => self.warnings.push(format!("`{shown}` was not written by `asl hook`, so it is kept")),
            Origin::Unknown => self.warnings.push(format!(
                "cannot tell whether `asl hook` wrote `{shown}`, so it is kept; delete it unless you need it"
            )),
        }
    }

    fn edit(&mut self, file: &Path, insertions: &[Insertion], request: &Request<'_>) -> Result<(), WorkspaceError> {
        let old = retry::read(file).map_err(WorkspaceError::io("read", file))?;
        match insertion::redo(&old, insertions, request.is_wanted, request.force) {
            Ok(new) => self.changes.extend(Change::between(file.to_owned(), Some(old), Some(new))),
            Err(reason) => self.obstacles.push(format!("`{}` {reason}", paths::shown(file))),
        }
        Ok(())
    }
}

fn contents(file: &Path) -> Result<Option<Vec<u8>>, WorkspaceError> {
    match retry::read(file) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
        bytes => bytes.map(Some).map_err(WorkspaceError::io("read", file)),
    }
}
