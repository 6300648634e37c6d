//! `asl.toml`.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::error::WorkspaceError;
use super::{paths, retry};
use crate::diagnostic::Code;
use crate::options::{ClosureOptions, Layout, Options, Target};
use crate::text::Source;

pub(super) const FILE_NAME: &str = "asl.toml";

/// Its paths are absolute.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Config {
    #[serde(skip)]
    pub folder: Option<PathBuf>,
    pub source: Option<PathBuf>,
    pub output: Option<PathBuf>,
    target: Option<TargetName>,
    layout: Option<LayoutName>,
    pub exclude: Vec<String>,
    pub copy: Vec<String>,
    pub declarations: Option<Vec<PathBuf>>,
    pub source_map: bool,
    allow: Vec<String>,
    closure: Closure,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
enum TargetName {
    Unreal,
    Plain,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
enum LayoutName {
    Joined,
    Paged,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Closure {
    base: Option<String>,
    create: Option<String>,
    release: Option<String>,
}

impl Config {
    /// The settings in `folder` or the nearest folder above it, or else the defaults.
    pub fn nearest(folder: &Path) -> Result<Self, WorkspaceError> {
        let Some(folder) = folder.ancestors().find(|folder| folder.join(FILE_NAME).is_file()) else {
            return Ok(Self::default());
        };
        let file = folder.join(FILE_NAME);
        let bytes = retry::read(&file).map_err(WorkspaceError::io("read", &file))?;
        let invalid = |reason: String| {
            WorkspaceError::new(format!("`{}` is not valid: {}", paths::shown(&file), reason.trim_end()))
        };
        let mut config: Self = toml::from_str(Source::decode(&bytes).text().trim_start_matches('\u{feff}'))
            .map_err(|error| invalid(error.to_string()))?;
        config.closure.validate().map_err(invalid)?;
        config.allow.iter().try_for_each(|code| can_be_allowed(code)).map_err(invalid)?;
        let mut declarations = config.declarations.iter().flatten();
        if let Some(path) = declarations.find(|path| !paths::is_declarations_name(path)) {
            let path = path.display();
            return Err(invalid(format!(
                "`declarations` lists `{path}`; end the file's name with `.predefined`, so \
                 that the file is never treated as a script"
            )));
        }
        let declarations = config.declarations.iter_mut().flatten();
        for path in [&mut config.source, &mut config.output].into_iter().flatten().chain(declarations) {
            // One file serves a whole team, whichever way their slashes lean.
            let portable = folder.join(path.to_string_lossy().replace('\\', "/"));
            *path = paths::absolute(&portable).map_err(WorkspaceError::io("find", &portable))?;
        }
        Ok(Self { folder: Some(folder.to_owned()), ..config })
    }

    pub fn options(&self) -> Options {
        let Closure { base, create, release } = &self.closure;
        let target = match self.target {
            Some(TargetName::Plain) => Target::Plain,
            Some(TargetName::Unreal) | None => Target::Unreal,
        };
        let layout = match self.layout {
            Some(LayoutName::Paged) => Layout::Paged,
            Some(LayoutName::Joined) | None => Layout::Joined,
        };
        Options {
            target,
            layout,
            allow: self.allow.clone(),
            closure: ClosureOptions { base: base.clone(), create: create.clone(), release: release.clone() },
        }
    }
}

fn can_be_allowed(name: &str) -> Result<(), String> {
    match Code::ALL.iter().find(|code| code.as_str() == name) {
        None => Err(format!(
            "`allow` lists `{name}`, which is not a diagnostic code; write a code, as in `allow = [\"ASL102\"]`"
        )),
        Some(Code::OutputKept) => {
            Err(format!("`allow` lists `{name}`, but that warning tells you where a file is, so it is always shown"))
        }
        // Stored settings may name a code from ASL101 on, even one that is an error. Allowing it then does nothing.
        Some(code) if *code < Code::UnusedCapture => {
            Err(format!("`allow` lists `{name}`, which is an error; only warnings can be allowed"))
        }
        Some(_) => Ok(()),
    }
}

impl Closure {
    fn validate(&self) -> Result<(), String> {
        let is_class_name =
            |name: &str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "_:".contains(c));
        if self.base.as_deref().is_some_and(|base| !is_class_name(base)) {
            return Err("`closure.base` must be the name of a class".to_owned());
        }
        if self.release.is_some() && self.create.is_none() {
            return Err("`closure.release` needs `closure.create`, which is not set".to_owned());
        }
        if self.create.as_ref().is_some_and(|create| !create.contains("{class}")) {
            return Err("`closure.create` must use `{class}`, the class to create".to_owned());
        }
        let templates: [(_, _, &[&str]); 2] = [
            ("create", &self.create, &["{owner}", "{class}"]),
            ("release", &self.release, &["{owner}", "{class}", "{closure}"]),
        ];
        for (key, template, known) in templates {
            let rest = known
                .iter()
                .fold(template.clone().unwrap_or_default(), |rest, placeholder| rest.replace(placeholder, ""));
            if let Some(unknown) = rest.find('{').and_then(|at| rest[at..].split_inclusive('}').next()) {
                return Err(format!("`closure.{key}` has no placeholder `{unknown}`; it may use {}", known.join(", ")));
            }
        }
        Ok(())
    }
}
