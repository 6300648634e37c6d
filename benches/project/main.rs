//! The command's speed, as ratios within one run. docs/performance.md has the method.
//!
//! `cargo bench --bench project -- [GAME [COPY]] [--only TEXT]`
//!
//! GAME is a tree with no lambdas, and COPY one with them, which is made from GAME if it is not given. With neither,
//! both are generated. Neither is changed. `--only` runs just the rows whose names contain the text.

#[path = "../support/folders.rs"]
mod folders;
#[path = "../support/generated.rs"]
mod generated;
#[path = "../support/lambdify.rs"]
mod lambdify;

mod files;
mod inputs;
mod measure;
mod pathological;
mod requests;
mod trees;

use std::path::PathBuf;
use std::process::ExitCode;

use inputs::Inputs;
use measure::Figure;

type Row = (&'static str, fn(&Inputs) -> Figure);

const ROWS: &[Row] = &[
    ("check, no lambdas / grep -rl", trees::check_game),
    ("rewrite into an empty folder, no lambdas / cp -r", trees::first_rewrite_of_game),
    ("rewrite into an empty folder, with lambdas, in /dev/shm / cp -r", trees::first_rewrite_in_memory),
    ("rewrite into an empty folder in /dev/shm / parse of the files with lambdas", trees::first_rewrite_against_parse),
    ("rewrite with --source-map, in /dev/shm / without", |inputs| trees::with_flag(inputs, "--source-map")),
    ("rewrite with --layout paged, in /dev/shm / without", |inputs| trees::with_flag(inputs, "--layout=paged")),
    ("generated script / the budget", trees::generated_bytes),
    ("files read by one rewrite / scripts", |inputs| trees::files_opened(inputs, "O_RDONLY")),
    ("files written by one rewrite / scripts", |inputs| trees::files_opened(inputs, "O_WRONLY")),
    ("rewrite after a new comment / with no change", trees::new_comment),
    ("rewrite again, no lambdas / grep -rl", |inputs| trees::rewrite_again(inputs, inputs.game())),
    ("rewrite again, with lambdas / grep -rl", |inputs| trees::rewrite_again(inputs, inputs.copy())),
    ("check, with lambdas / parse of the files with them", trees::check_copy),
    ("check, with lambdas and declarations / without declarations", trees::check_with_declarations),
    ("convert, in /dev/shm / check of the result", |inputs| trees::convert(inputs, "/dev/shm".as_ref())),
    ("convert, on the disk / check of the result", |inputs| trees::convert(inputs, &std::env::temp_dir())),
    ("one save under --watch / the full run", trees::one_save),
    ("the slowest request of an editor, no lambdas / grep -rl", |inputs| requests::slowest_request(inputs.game())),
    ("the slowest request of an editor, with lambdas / grep -rl", |inputs| requests::slowest_request(inputs.copy())),
    ("find all references, with lambdas / grep -rl", |inputs| requests::references(inputs.copy())),
    ("one file with an unrelated typo / without", files::typo),
    ("ten times the files", trees::more_files),
    ("ten times the classes that declare the callee's name", trees::more_namesakes),
    ("ten times the lambdas in one file", files::more_lambdas),
    ("ten times the #elif branches and their lambdas", files::more_branches),
    ("ten times the overloads", files::more_overloads),
    ("ten times the diagnostics on one line", files::more_diagnostics),
    ("ten times the diagnostics on one line, peak memory", files::memory_of_more_diagnostics),
    ("peak memory, no lambdas / the budget", |inputs| trees::memory(inputs, inputs.game())),
    ("peak memory, with lambdas / the budget", |inputs| trees::memory(inputs, inputs.copy())),
];

fn main() -> ExitCode {
    let (mut trees, mut only) = (Vec::new(), Some(String::new()));
    let mut arguments = std::env::args_os().skip(1).filter(|argument| argument != "--bench");
    while let Some(argument) = arguments.next() {
        if argument == "--only" {
            only = arguments.next().and_then(|text| text.into_string().ok());
        } else {
            trees.push(PathBuf::from(argument));
        }
    }
    let rows: Vec<_> = ROWS.iter().filter(|(name, _)| only.as_ref().is_some_and(|text| name.contains(text))).collect();
    if rows.is_empty() || trees.len() > 2 || !trees.iter().all(|tree| tree.is_dir()) {
        eprintln!("usage: cargo bench --bench project -- [GAME [COPY]] [--only TEXT]\n\nThe rows are:");
        for (name, _) in ROWS {
            eprintln!("  {name}");
        }
        return ExitCode::from(2);
    }

    let inputs = Inputs::new(trees.first().cloned(), trees.get(1).cloned());
    for (name, measure) in rows {
        measure(&inputs).print(name);
    }
    ExitCode::SUCCESS
}
