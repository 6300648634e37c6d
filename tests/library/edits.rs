//! Any series of edits ends with the same answers as opening the final text.

use asl::ide::Document;
use asl::{Options, Project};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

const SCRIPTS: &[&str] = &[
    include_str!("../vm/cases/language.as"),
    include_str!("../vm/cases/bind.as"),
    include_str!("../vm/cases/conditions.as"),
    include_str!("../vm/plain/cases/array_sort.as"),
    include_str!("../../examples/Inventory.as"),
];

const TYPED: &[&str] = &[
    "",
    " ",
    "\n",
    "\r\n",
    "{",
    "}",
    "(",
    ")",
    "[",
    "]",
    ";",
    ",",
    "=",
    ".",
    "\"",
    "'",
    "//",
    "/*",
    "*/",
    "é",
    "\0",
    "X",
    "Item",
    "int ",
    "auto Y = 1;",
    "if (",
    "f\"{",
    "[=]",
    "once",
    "#if EDITOR\n",
    "#endif\n",
    "E.AddLambda([](",
    "E.AddLambda([=]() { Use(Y); });",
    "E.UnbindObject(this);",
    "void G() {}",
    "class B {",
    "@",
];

fn answers(document: &Document, project: &Project, offset: usize) -> String {
    let around = offset.saturating_sub(300)..offset + 300;
    let whole = (document.diagnostics(project), document.lambdas(project), document.symbols());
    let local =
        (document.highlights(around.clone()), document.inlay_hints(around, project), document.hover(offset, project));
    let offered = (
        document.completions(offset, project),
        document.references(offset, project),
        document.actions(offset, project),
    );
    format!("{whole:#?}{local:#?}{offered:#?}")
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    /// Edits mostly stay near one place, as typing does, since that is when earlier work is reused.
    #[test]
    fn edits_end_as_opening_does(
        script in select(SCRIPTS),
        place: Index,
        edits in prop::collection::vec((0..40usize, 0..4usize, select(TYPED), prop::option::weighted(0.1, any::<Index>()), any::<bool>()), 1..8),
    ) {
        let project = Project::default();
        let mut document = Document::new("Test.as", script, Options::default());
        document.diagnostics(&project);
        let mut offset = 0;
        for (distance, removed, typed, jump, asks) in edits {
            let text = document.text();
            let boundary = |offset: usize| (0..=offset.min(text.len())).rev().find(|&at| text.is_char_boundary(at)).unwrap();
            offset = boundary(jump.unwrap_or(place).index(text.len()) + distance);
            document.edit(offset..boundary(offset + removed), typed).unwrap();
            if asks {
                prop_assert_eq!(document.diagnostics(&project), asl::check("Test.as", document.text().as_bytes(), &Options::default(), &project), "{}", document.text());
            }
        }
        let opened = Document::new("Test.as", document.text(), Options::default());
        prop_assert!(answers(&document, &project, offset) == answers(&opened, &project, offset), "{}", document.text());
    }
}
