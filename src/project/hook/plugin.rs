//! Finding the plugin's files, whose folders differ from one copy of it to the next.

use std::path::{Path, PathBuf};

use ignore::WalkBuilder;

use crate::project::{WorkspaceError, paths};

/// They are large, or hold copies of sources.
const SKIPPED: [&str; 5] = ["Binaries", "Content", "DerivedDataCache", "Intermediate", "Saved"];

/// The header that declares `UASClass`.
pub(super) const CLASS_HEADER: &str = "ASClass.h";

pub(crate) struct Plugin {
    /// The folder of the module that has the preprocessor.
    pub module: PathBuf,
    pub(super) build_rules: PathBuf,
    pub(super) preprocessor: PathBuf,
    pub(super) script_code: PathBuf,
    /// Each file in the module that is called `ASClass.h`.
    pub(super) class_headers: Vec<PathBuf>,
}

impl Plugin {
    /// `folder` is an engine, a project that has the plugin, or the plugin.
    pub fn find(folder: &Path) -> Result<Self, WorkspaceError> {
        let folder = paths::unreal_folder(folder).map_err(WorkspaceError::io("find", folder))?;
        folder.read_dir().map_err(WorkspaceError::io("read", &folder))?;
        // A whole engine takes long to search.
        let usual = ["Engine/Plugins/Angelscript", "Plugins/Angelscript"].map(|path| paths::join(&folder, path));
        let start = usual.iter().find(|usual| usual.is_dir()).unwrap_or(&folder);
        let preprocessor = only_file(start, "AngelscriptPreprocessor.cpp")?;

        let lacking = |what| WorkspaceError::new(format!("`{}` is not in a {what}", paths::shown(&preprocessor)));
        let build_rules = file_above(&preprocessor, ".build.cs").ok_or_else(|| lacking("module with a Build.cs"))?;
        let descriptor = file_above(&build_rules, ".uplugin").ok_or_else(|| lacking("plugin with a .uplugin"))?;
        let module = build_rules.parent().unwrap_or(start).to_owned();
        Ok(Self {
            script_code: only_file(descriptor.parent().unwrap_or(start), "as_scriptcode.cpp")?,
            class_headers: files_named(&module, CLASS_HEADER),
            module,
            build_rules,
            preprocessor,
        })
    }
}

/// The source files under a folder that have this name, in any case.
pub(super) fn files_named(folder: &Path, name: &str) -> Vec<PathBuf> {
    let mut walk = WalkBuilder::new(folder);
    walk.standard_filters(false).hidden(true).follow_links(true).sort_by_file_name(Ord::cmp);
    walk.filter_entry(|entry| !SKIPPED.iter().any(|&skipped| entry.file_name() == skipped));
    let entries = walk.build().flatten().filter(|entry| entry.file_name().eq_ignore_ascii_case(name));
    entries.map(|entry| entry.into_path()).collect()
}

fn only_file(folder: &Path, name: &str) -> Result<PathBuf, WorkspaceError> {
    let mut found = files_named(folder, name);
    let folder = paths::shown(folder);
    if found.len() > 1 {
        let list: String = found.iter().map(|file| format!("\n  {}", paths::shown(file))).collect();
        return Err(WorkspaceError::new(format!(
            "`{folder}` has more than one {name}; pass the plugin's folder{list}"
        )));
    }
    found.pop().ok_or_else(|| {
        WorkspaceError::new(format!(
            "there is no {name} under `{folder}`; pass an engine or a project that has the Angelscript plugin's source"
        ))
    })
}

/// The nearest file with such an ending, in the folders around `file`.
pub(super) fn file_above(file: &Path, ending: &str) -> Option<PathBuf> {
    let entries = file.ancestors().skip(1).filter_map(|folder| folder.read_dir().ok()).flatten().flatten();
    entries.map(|entry| entry.path()).find(|path| path.to_string_lossy().to_lowercase().ends_with(ending))
}
