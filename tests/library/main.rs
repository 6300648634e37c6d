//! The library through its public API. What the output does is proven in `tests/vm`.

mod broken;
mod changes;
mod clear_meanings;
mod declarations;
mod diagnostics;
mod docs;
#[cfg(feature = "vm-tests")]
#[path = "../support/fixed.rs"]
mod fixed;
mod inference;
mod layout;
mod lifetime;
mod limits;
mod pages;
#[path = "../support/promises.rs"]
mod promises;
mod proofs;
mod safe_fixes;
mod stock_engine;
mod typing;
mod unreal_rules;

use asl::{Diagnostic, Fix, Options, Project};

fn check(source: &str) -> Vec<Diagnostic> {
    asl::check("Test.as", source.as_bytes(), &Options::default(), &Project::default())
}

fn plain() -> Options {
    let mut options = Options::default();
    options.target = asl::Target::Plain;
    options
}

#[track_caller]
fn rewritten(source: &str) -> String {
    let result = asl::rewrite("Test.as", source.as_bytes(), &Options::default(), &Project::default());
    String::from_utf8(result.output().unwrap_or_else(|| panic!("{source}\n{:#?}", result.diagnostics())).to_vec())
        .unwrap()
}

/// Where the VM is at hand, the result must compile on it.
#[track_caller]
fn apply(
    source: &str,
    fix: &Fix,
    #[cfg_attr(not(feature = "vm-tests"), expect(unused_variables))] options: &Options,
) -> String {
    let result = String::from_utf8(asl::apply_edits(source.as_bytes(), &fix.edits).unwrap()).unwrap();
    #[cfg(feature = "vm-tests")]
    fixed::assert_compiles(&result, options);
    result
}
