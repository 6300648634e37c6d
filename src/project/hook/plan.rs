//! What must change in a plugin for it to have the hooks, or not to have them.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::insertion::{self, Insertion};
use super::places;
use super::plugin::Plugin;
use crate::project::seal::Seal;
use crate::project::{Change, WorkspaceError, paths, retry};

/// The files of each platform that Build.cs.inc serves.
pub(crate) const LIBRARIES: [(&str, &[&str]); 2] = [("Win64", &["asl.dll", "asl.dll.lib"]), ("Linux", &["libasl.so"])];

const GLUE: [(&str, &str); 3] = [
    ("AslRewrite.cpp", include_str!("../../../bindings/unreal/AslRewrite.cpp")),
    ("AslRewrite.h", include_str!("../../../bindings/unreal/AslRewrite.h")),
    ("asl.h", include_str!("../../../bindings/c/asl.h")),
];

const LINE_HOOK: &str = include_str!("../../../bindings/c/asl_lines.h");

const SEAL: Seal = Seal { command: "asl hook", advice: "It will not replace or remove this file once it is edited." };

const IN_BUILD_RULES: &[Insertion] = &[Insertion {
    text: include_str!("../../../bindings/unreal/Build.cs.inc"),
    indent: "\t\t\t",
    place: places::start_of_constructor,
    place_name: "a constructor that takes `ReadOnlyTargetRules Target`",
    sign: "AslFolder",
}];

const IN_PREPROCESSOR: &[Insertion] = &[
    include("#include \"AslRewrite.h\""),
    Insertion {
        text: "if (!AslRewriteFiles(*this)) return false;",
        indent: "\t",
        place: places::before_parsing,
        place_name: "the loop in `Preprocess` that calls `ParseIntoChunks`",
        sign: "AslRewriteFiles",
    },
];

const IN_SCRIPT_CODE: &[Insertion] = &[
    include("#include \"asl_lines.h\""),
    Insertion {
        text: "asl_lines::Apply(code, codeLength, linePositions[i], pos, lineOffset, row, col);",
        indent: "\t",
        place: places::end_of_position_conversion,
        place_name: "a `ConvertPosToRowCol` that ends as AngelScript's own does",
        sign: "asl_lines::",
    },
];

const fn include(text: &'static str) -> Insertion {
    Insertion { text, indent: "", place: places::after_first_include, place_name: "an `#include`", sign: text }
}

pub(crate) struct Request<'a> {
    /// Whether the hooks are to be there afterwards.
    pub is_wanted: bool,
    /// The folders to take libraries from.
    pub libraries: &'a [PathBuf],
    pub force: bool,
}

#[derive(Default)]
pub(crate) struct Plan {
    pub changes: Vec<Change>,
    /// With any of these, nothing may be changed.
    pub obstacles: Vec<String>,
    /// Those whose libraries the plugin will have.
    pub platforms: Vec<&'static str>,
    /// The folder that holds the glue.
    pub folder: PathBuf,
}

pub(crate) fn plan(plugin: &Plugin, request: &Request<'_>) -> Result<Plan, WorkspaceError> {
    let mut plan = Plan { folder: plugin.module.join("Asl"), ..Plan::default() };
    for (name, text) in GLUE {
        plan.copy_source(plan.folder.join(name), text, request)?;
    }
    plan.copy_source(plugin.script_code.with_file_name("asl_lines.h"), LINE_HOOK, request)?;
    for (platform, names) in LIBRARIES {
        plan.copy_library(platform, names, request)?;
    }
    plan.edit(&plugin.build_rules, IN_BUILD_RULES, request)?;
    plan.edit(&plugin.preprocessor, IN_PREPROCESSOR, request)?;
    plan.edit(&plugin.script_code, IN_SCRIPT_CODE, request)?;
    // If the run is killed half way, no line is left that needs a file that is missing.
    if !request.is_wanted {
        plan.changes.reverse();
    }
    for change in plan.changes.iter().filter(|change| change.is_barred()) {
        plan.obstacles.push(format!("`{}` is read-only; check it out first", paths::shown(change.file())));
    }
    Ok(plan)
}

impl Plan {
    fn copy_source(&mut self, file: PathBuf, text: &str, request: &Request<'_>) -> Result<(), WorkspaceError> {
        let (old, new) = (contents(&file)?, SEAL.put_on(text));
        if let Some(old) = &old {
            if let Some(reason) = SEAL.reason_to_keep(old).filter(|_| !request.force) {
                self.obstacles.push(format!("`{}` {reason}; pass --force to lose it", paths::shown(&file)));
            }
            // Version control may have changed its line ends.
            if request.is_wanted && String::from_utf8_lossy(old).lines().eq(new.lines()) {
                return Ok(());
            }
        }
        self.changes.extend(Change::between(file, old, request.is_wanted.then(|| new.into_bytes())));
        Ok(())
    }

    /// One that is there from an earlier run stays, unless another is given.
    fn copy_library(
        &mut self,
        platform: &'static str,
        names: &[&str],
        request: &Request<'_>,
    ) -> Result<(), WorkspaceError> {
        let has_all = |folder: &&PathBuf| names.iter().all(|name| folder.join(name).is_file());
        let from = request.libraries.iter().chain([&self.folder]).find(has_all).filter(|_| request.is_wanted);
        if from.is_none() && request.is_wanted {
            return Ok(());
        }
        for name in names {
            let file = self.folder.join(name);
            let new = match from {
                Some(folder) => contents(&folder.join(name))?,
                None => None,
            };
            let change = Change::between(file.clone(), contents(&file)?, new);
            // A library cannot bear a seal, so it is taken for ours if the glue came with it.
            let is_foreign = file.exists() && !self.folder.join(GLUE[0].0).exists();
            if change.is_some() && is_foreign && !request.force {
                let file = paths::shown(&file);
                self.obstacles.push(format!("`{file}` was not written by `asl hook`; pass --force to lose it"));
            }
            self.changes.extend(change);
        }
        self.platforms.extend(from.map(|_| platform));
        Ok(())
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
