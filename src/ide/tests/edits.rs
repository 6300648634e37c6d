//! Any series of edits ends with the same answers as opening the final text.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use crate::ide::Document;
use crate::{Options, Project};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

const SCRIPTS: &[&str] = &[
    include_str!("../../../tests/vm/cases/language.as"),
    include_str!("../../../tests/vm/cases/bind.as"),
    include_str!("../../../tests/vm/cases/conditions.as"),
    include_str!("../../../tests/vm/plain/cases/array_sort.as"),
    include_str!("../../../examples/Inventory.as"),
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
        document.offers(offset, project, |_| true),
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
                prop_assert_eq!(document.diagnostics(&project), crate::check("Test.as", document.text().as_bytes(), &Options::default(), &project), "{}", document.text());
            }
        }
        let opened = Document::new("Test.as", document.text(), Options::default());
        prop_assert!(answers(&document, &project, offset) == answers(&opened, &project, offset), "{}", document.text());
    }
}

/// `«typed»` is typed key by key and then deleted again. It must change what is said of a function that it is not in.
#[track_caller]
fn assert_follows_typing(options: &Options, marked: &str) {
    let (before, rest) = marked.split_once('«').unwrap();
    let (typed, after) = rest.split_once('»').unwrap();
    let project = Project::default();
    let mut document = Document::new("Test.as", [before, after].concat(), options.clone());
    let codes = |document: &Document| {
        let diagnostics = document.diagnostics(&project);
        let opened = Document::new("Test.as", document.text(), options.clone());
        assert_eq!(diagnostics, opened.diagnostics(&project), "{}", document.text());
        diagnostics.iter().map(|diagnostic| diagnostic.code).collect::<Vec<_>>()
    };
    let (at, without) = (before.len(), codes(&document));
    for index in 0..typed.len() {
        document.edit(at + index..at + index, &typed[index..=index]).unwrap();
        codes(&document);
    }
    assert_ne!(codes(&document), without, "{marked}");
    document.edit(at..at + typed.len(), "").unwrap();
    assert_eq!(codes(&document), without);
    document.edit(at..at, typed).unwrap();
    assert_ne!(codes(&document), without);
}

#[test]
fn a_declaration_changes_what_is_said_of_other_functions() {
    let capture = |value: &str| format!("void F() {{ E.AddLambda([X = {value}]() {{ Use(X); }}); }}");
    let plain_lambda = "void F() { E.AddLambda([]() {}); }";
    for marked in [
        format!("class A {{ «int Size;» {} }}", capture("Size")),
        format!("class A {{ «int GetSize() property {{ return 1; }}» {} }}", capture("Size")),
        format!("class A {{ «int Measure() {{ return 1; }}» {} }}", capture("Measure()")),
        format!("class B {{ «int Size;» }} class A : B {{ {} }}", capture("Size")),
        format!("class B {{ int Size; }} class A «: B» {{ {} }}", capture("Size")),
        format!("class B {{ int Size; }} «class B {{ int Other; }}» class A : B {{ {} }}", capture("Size")),
        format!("enum EMode {{ Off«, On» }} {}", capture("EMode::On")),
        format!("«int Size;» {}", capture("Size")),
        format!("namespace M {{ int Size; }} namespace M«2» {{ {} }}", capture("Size")),
        "event void FE(«int Damage»); class A { FE E; void F() { E.AddLambda([](int D) {}); } }".to_owned(),
        format!("#if EDITOR\nclass A {{\n«#else\n»{plain_lambda}\n}}\n#endif"),
        "class A { «int Count;» void F() { E.AddLambda([int Cuont]() { Use(Cuont); }); } }".to_owned(),
        "class A { void «T»ick(int X) { E.AddLambda([X]() { Use(X); }); } }".to_owned(),
        format!("«namespace N {{» {plain_lambda}"),
    ] {
        assert_follows_typing(&Options::default(), &marked);
    }
    let capture = "void F(const B&in Value) { Later([Value]() { Use(Value); }); }";
    for marked in ["class B {} «class C : B {}»", "class B { «B(int Size) {}» }"] {
        assert_follows_typing(
            &Options { target: crate::Target::Plain, ..Options::default() },
            &format!("{marked} {capture}"),
        );
    }
}

#[test]
fn a_change_in_another_file_is_seen_after_one_in_the_documents_own() {
    struct Shared(Arc<Mutex<BTreeMap<String, &'static str>>>);
    impl crate::Files for Shared {
        fn paths(&self) -> Vec<String> {
            self.0.lock().unwrap().paths()
        }
        fn read(&self, path: &str) -> Option<Vec<u8>> {
            self.0.lock().unwrap().read(path)
        }
    }
    let files = Arc::new(Mutex::new(BTreeMap::new()));
    let mut project = Project::new(Shared(files.clone()));
    let document = Document::new("Own.as", "void F() { E.AddLambda([X = Size]() { Use(X); }); }", Options::default());
    assert_eq!(document.diagnostics(&project).len(), 1);
    for (saves, errors) in [
        (&[("Own.as", "int Size;")][..], 1),
        (&[("Other.as", "int Size;"), ("Own.as", "int A;")], 0),
        (&[("Own.as", "int B;"), ("Other.as", "")], 1),
    ] {
        for &(path, text) in saves {
            files.lock().unwrap().insert(path.to_owned(), text);
            project.invalidate(path);
        }
        assert_eq!(document.diagnostics(&project).len(), errors, "{saves:?}");
    }
}
