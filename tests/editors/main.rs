//! The set-ups under `editors/`: that their queries follow from `queries/`, and that they work in the real editors.
//!
//! After a change to a query, `ASL_UPDATE=1 cargo test --features editor-tests --test editors fresh` rewrites the
//! copies. `scripts/test` installs Neovim, Helix and tmux.

mod derive;
mod helix;
mod home;
mod names;
mod neovim;
mod queries;
mod screen;
