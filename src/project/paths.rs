//! Paths, the same way on every system.

use std::io;
use std::path::{Component, Path, PathBuf, Prefix};

use super::printable;

/// `C:\Game` for `\\?\C:\Game`, so that a path has one spelling. The standard library puts that back where it is needed.
///
/// `dunce` keeps the prefix on long paths and on shares, so a long path would no longer start with its own folder.
pub(crate) fn plain(path: &Path) -> PathBuf {
    let mut components = path.components();
    let Some(Component::Prefix(prefix)) = components.next() else { return path.to_owned() };
    let start = match prefix.kind() {
        Prefix::VerbatimDisk(letter) => format!("{}:", char::from(letter)),
        Prefix::VerbatimUNC(server, share) => format!(r"\\{}\{}", server.display(), share.display()),
        _ => return path.to_owned(),
    };
    Path::new(&start).join(components)
}

/// An absolute path with no `.` or `..`. Links are not followed, since a script is named by the way to it.
pub(crate) fn absolute(path: &Path) -> io::Result<PathBuf> {
    let mut clean = PathBuf::new();
    let path = if path.as_os_str().is_empty() { Path::new(".") } else { path };
    for component in std::path::absolute(plain(path))?.components() {
        match component {
            Component::ParentDir if clean.is_symlink() => {
                clean = resolved(&clean).parent().map(Path::to_owned).unwrap_or_default()
            }
            Component::ParentDir => _ = clean.pop(),
            _ => clean.push(component),
        }
    }
    Ok(clean)
}

/// The real place of an absolute path whose last parts may not exist yet.
pub(crate) fn resolved(path: &Path) -> PathBuf {
    let existing = path.ancestors().find_map(|ancestor| Some((ancestor, plain(&ancestor.canonicalize().ok()?))));
    match existing {
        Some((ancestor, mut real)) => {
            real.extend(path.strip_prefix(ancestor).into_iter().flatten());
            real
        }
        None => path.to_owned(),
    }
}

/// `path` under `base`, with `/` between its parts.
pub(crate) fn relative(base: &Path, path: &Path) -> Option<String> {
    let parts: Option<Vec<_>> = path.strip_prefix(base).ok()?.iter().map(|part| part.to_str()).collect();
    Some(parts?.join("/"))
}

/// `base` and a path with `/` between its parts.
pub(crate) fn join(base: &Path, relative: &str) -> PathBuf {
    let mut path = PathBuf::with_capacity(base.as_os_str().len() + relative.len() + 1);
    path.push(base);
    path.extend(relative.split('/').filter(|part| !part.is_empty()));
    path
}

/// The way from the folder `from` to `to`. Both are absolute.
pub(crate) fn between(from: &Path, to: &Path) -> String {
    let way = pathdiff::diff_paths(to, from).unwrap_or_else(|| to.to_owned());
    way.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// Whether a path from [`between`] leaves the folder that it starts in.
pub(crate) fn leads_outside(way: &str) -> bool {
    way == ".." || way.starts_with("../") || Path::new(way).has_root()
}

/// Whether two paths lead to one place, whatever their spelling and links. The file need not exist.
pub(crate) fn is_same_file(one: &Path, other: &Path) -> bool {
    match (absolute(one), absolute(other)) {
        (Ok(one), Ok(other)) => resolved(&one) == resolved(&other),
        _ => false,
    }
}

/// The path from the working folder, if it is inside that folder.
pub(crate) fn from_working_folder(path: &Path) -> PathBuf {
    let path = plain(path);
    let Ok(folder) = std::env::current_dir() else { return path };
    match path.strip_prefix(plain(&folder)) {
        Ok(inside) if inside.as_os_str().is_empty() => PathBuf::from("."),
        Ok(inside) => inside.to_owned(),
        Err(_) => path,
    }
}

/// A path for a message. It has lost any control characters, so it may no longer open the file.
pub(crate) fn shown(path: &Path) -> String {
    printable::name(&from_working_folder(path).to_string_lossy())
}

pub(crate) fn is_declarations_name(path: &Path) -> bool {
    crate::symbols::is_declarations_name(&path.to_string_lossy())
}

#[cfg(feature = "cli")]
pub(crate) fn is_unreal_descriptor(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "uproject" || extension == "uplugin")
}

/// The absolute path of a folder, which its `.uproject` or `.uplugin` may stand for.
#[cfg(feature = "cli")]
pub(crate) fn unreal_folder(path: &Path) -> io::Result<PathBuf> {
    let mut folder = absolute(path)?;
    if is_unreal_descriptor(&folder) && folder.is_file() {
        folder.pop();
    }
    Ok(folder)
}

/// The folders of the plugins of a project that have a `Script` folder. Plugins may be grouped in folders.
#[cfg(feature = "cli")]
pub(crate) fn plugins_with_scripts(project: &Path) -> Vec<PathBuf> {
    const DEEPEST: usize = 3;
    let (mut found, mut level) = (Vec::new(), vec![project.join("Plugins")]);
    for _ in 0..DEEPEST {
        let entries = level.iter().filter_map(|folder| folder.read_dir().ok()).flatten().flatten();
        let (plugins, groups): (Vec<_>, _) =
            entries.map(|entry| entry.path()).partition(|folder| folder.join("Script").is_dir());
        found.extend(plugins);
        level = groups;
    }
    found.sort();
    found
}

pub(crate) fn is_script_name(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("as"))
}
