//! Where a project gets its scripts.

use std::collections::BTreeMap;

/// Where a [`Project`](crate::Project) gets its scripts. Its methods may be called from several threads at once.
pub trait Files: Send + Sync {
    /// Every script's path under the script root, with `/` between folders.
    fn paths(&self) -> Vec<String>;

    /// A script's bytes, or `None` if it is gone or cannot be read.
    fn read(&self, path: &str) -> Option<Vec<u8>>;

    /// The bytes of each file that declares the engine's API, such as `as.predefined`, in rising order of authority.
    ///
    /// It is called when a lambda first needs a name that no script declares.
    fn declarations(&self) -> Vec<Vec<u8>> {
        Vec::new()
    }

    /// What to do if the declarations are known to be missing or old, such as "run `asl api Script/Binds.Cache`".
    ///
    /// It ends the help of each diagnostic about an unknown type or function, in place of the general advice.
    fn declarations_advice(&self) -> Option<String> {
        None
    }

    /// The paths of the other scripts that the engine loads, such as `../Plugins/Quests/Script/Giver.as`.
    ///
    /// A closure is freed early only if no script can still call it, and these scripts count for that. Lambdas cannot
    /// use their types. They are read with [`read`](Self::read).
    ///
    /// If there may be scripts that you cannot list, add a path that cannot be read, such as that of their folder.
    /// While any listed path cannot be read, every closure that an unknown script could reach is kept.
    fn other_paths(&self) -> Vec<String> {
        Vec::new()
    }
}

/// Whether a path is that of a file of declarations, and not of a script.
pub(crate) fn is_declarations_name(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("predefined"))
}

/// Files in memory, by path. Those whose names end in `.predefined` are the declarations, and the rest are scripts.
impl<T: AsRef<[u8]> + Send + Sync> Files for BTreeMap<String, T> {
    fn paths(&self) -> Vec<String> {
        self.keys().filter(|path| !is_declarations_name(path)).cloned().collect()
    }

    fn read(&self, path: &str) -> Option<Vec<u8>> {
        self.get(path).map(|script| script.as_ref().to_vec())
    }

    fn declarations(&self) -> Vec<Vec<u8>> {
        self.iter().filter(|(path, _)| is_declarations_name(path)).map(|(_, file)| file.as_ref().to_vec()).collect()
    }
}
