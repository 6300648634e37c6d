use std::path::{Path, PathBuf};

use super::config::Config;
use super::error::WorkspaceError;
use super::paths;
use super::predefined::Predefined;
use super::scripts::Scripts;
use crate::options::Options;
use crate::symbols::Project;

/// A script root on disk with its settings, found the way the `asl` command finds them.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let file = folder.path().join("Script/Doors/Gate.as");
/// # std::fs::create_dir_all(file.parent().unwrap())?;
/// # std::fs::write(&file, "class AGate : AActor {}")?;
/// let workspace = asl::Workspace::open(&file, None)?;
/// let path = workspace.script_path(&file)?;
/// assert_eq!(path, "Doors/Gate.as");
///
/// let source = std::fs::read(&file)?;
/// let result = asl::rewrite(&path, &source, workspace.options(), &workspace.project());
/// assert!(result.output().is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Workspace {
    pub(crate) scripts: Scripts,
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) config: Config,
    pub(crate) options: Options,
}

impl Workspace {
    /// Finds the workspace of a script or a folder.
    ///
    /// The script root is `root`; else the `source` of the nearest `asl.toml`; else the nearest folder called
    /// `Script` around `path`; else the folder of that `asl.toml`; else the folder that `path` is, or is in.
    pub fn open(path: &Path, root: Option<&Path>) -> Result<Self, WorkspaceError> {
        let workspace = Self::find(path, root)?;
        workspace.scripts.predefined.check_readable()?;
        Ok(workspace)
    }

    /// As [`Self::open`], though the files of declarations may be yet to come.
    pub(crate) fn find(path: &Path, root: Option<&Path>) -> Result<Self, WorkspaceError> {
        let absolute = |path| paths::absolute(path).map_err(WorkspaceError::io("find", path));
        let path = absolute(path)?;
        let folder = if path.is_dir() { &path } else { path.parent().unwrap_or(&path) };
        let config = Config::nearest(folder)?;
        let root = match root {
            Some(root) if !root.is_dir() => {
                let root = paths::plain(root);
                return Err(WorkspaceError::new(format!("the script root `{}` is not a folder", root.display())));
            }
            Some(root) => absolute(root)?,
            None => default_root(folder, &config),
        };
        let predefined = Predefined::new(&root, &config);
        Ok(Self { scripts: Scripts::new(root, &config, predefined)?, options: config.options(), config })
    }

    /// The script root.
    pub fn root(&self) -> &Path {
        &self.scripts.root
    }

    /// The settings of `asl.toml`, or the defaults.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// A new project of the scripts under the root, with the engine's declarations. Keep it for as long as they stay the same.
    pub fn project(&self) -> Project {
        Project::new(self.scripts.clone())
    }

    /// The path of a file or folder under the root, which is what [`rewrite`](crate::rewrite) takes.
    pub fn script_path(&self, file: &Path) -> Result<String, WorkspaceError> {
        let absolute = paths::absolute(file).map_err(WorkspaceError::io("find", file))?;
        let as_given = paths::relative(self.root(), &absolute);
        let on_disk = paths::relative(&paths::resolved(self.root()), &paths::resolved(&absolute));
        // Where the file system ignores case, the name on disk is the one that every machine agrees on.
        let differs_by_link =
            as_given.as_ref().zip(on_disk.as_ref()).is_some_and(|(a, b)| a.to_lowercase() != b.to_lowercase());
        if differs_by_link { as_given } else { on_disk.or(as_given) }.ok_or_else(|| {
            WorkspaceError::new(format!(
                "`{}` is not under the script root `{}`",
                file.display(),
                paths::shown(self.root())
            ))
        })
    }

    /// The folder that `asl.toml` stands for when a command is given no path.
    #[cfg(feature = "cli")]
    pub(crate) fn configured_source(&self) -> Option<PathBuf> {
        let folder = self.config.folder.as_ref()?;
        if let Some(source) = &self.config.source {
            return Some(source.clone());
        }
        let script_folder = folder.join("Script");
        Some(if script_folder.is_dir() { script_folder } else { folder.clone() })
    }
}

fn default_root(folder: &Path, config: &Config) -> PathBuf {
    if let Some(source) = &config.source
        && (folder.starts_with(source) || paths::resolved(folder).starts_with(paths::resolved(source)))
    {
        return source.clone();
    }
    let is_script_folder = |folder: &&Path| folder.file_name().is_some_and(|name| name.eq_ignore_ascii_case("Script"));
    if let Some(script_folder) = folder.ancestors().find(is_script_folder) {
        return script_folder.to_owned();
    }
    match (&config.folder, &config.source) {
        (Some(settings_folder), None) => settings_folder.clone(),
        _ => folder.to_owned(),
    }
}
