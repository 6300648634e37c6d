//! The trees to measure on. Each is made when a row first asks for it, so that a single row starts at once.

use std::cell::{Cell, OnceCell};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::{generated, lambdify};

pub struct Inputs {
    scratch: TempDir,
    paths_given_out: Cell<usize>,
    is_game_real: bool,
    game: OnceCell<PathBuf>,
    copy: OnceCell<PathBuf>,
}

impl Inputs {
    pub fn new(game: Option<PathBuf>, copy: Option<PathBuf>) -> Self {
        Self {
            scratch: tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap(),
            paths_given_out: Cell::new(0),
            is_game_real: game.is_some(),
            game: game.map_or_else(OnceCell::new, OnceCell::from),
            copy: copy.map_or_else(OnceCell::new, OnceCell::from),
        }
    }

    /// A path on the disk where there is nothing yet. What is put there lasts until the benchmark ends.
    pub fn new_path(&self) -> PathBuf {
        self.paths_given_out.update(|count| count + 1);
        self.scratch.path().join(self.paths_given_out.get().to_string())
    }

    /// The tree with no lambdas.
    pub fn game(&self) -> &Path {
        self.game.get_or_init(|| generated::project(&self.new_path(), 16_000, false))
    }

    /// The tree with lambdas.
    pub fn copy(&self) -> &Path {
        self.copy.get_or_init(|| {
            let copy = self.new_path();
            if !self.is_game_real {
                return generated::project(&copy, 16_000, true);
            }
            let tally = lambdify::copy(self.game(), &copy);
            assert!(tally.lambdas > 0, "the game binds no method by name, so its copy has no lambda");
            println!("The copy has {} lambdas in {} files.", tally.lambdas, tally.changed_files);
            copy
        })
    }
}
