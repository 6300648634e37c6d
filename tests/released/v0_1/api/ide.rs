//! `asl::ide`.

use std::error::Error;
use std::fmt::Debug;
use std::hash::Hash;
use std::ops::Range;

use asl::ide::{
    Action, ActionKind, Completion, CompletionKind, Document, Highlight, Hover, InlayHint, InvalidRange, Lambda,
    Lifetime, Point, RenameError, Symbol, SymbolKind, Unit, Variable,
};
use asl::{Code, Diagnostic, Options, Project, Rewrite, TextEdit};

use crate::v0_1::SOUND;

implement!(Document: Debug);
implement!(Action, Completion, Highlight, Hover, InlayHint, Lambda, Symbol, Variable: Clone + Debug + Eq);
implement!(ActionKind, CompletionKind, Lifetime, SymbolKind, Unit: Copy + Debug + Eq + Hash);
implement!(Point: Copy + Debug + Default + Ord + Hash);
implement!(InvalidRange, RenameError: Clone + Error + Eq);

type Bytes = Range<usize>;
type Renamed = Result<Vec<TextEdit>, RenameError>;

const _: fn(&str, String, Options) -> Document = Document::new;
const _: fn(&Document) -> &str = Document::text;
const _: fn(&mut Document, Bytes, &str) -> Result<(), InvalidRange> = Document::edit;
const _: fn(&Document, usize, Unit) -> Point = Document::point;
const _: fn(&Document, Point, Unit) -> usize = Document::offset;
const _: fn(&Document, &Project) -> Vec<Diagnostic> = Document::diagnostics;
const _: fn(&Document, &Project) -> Vec<Lambda> = Document::lambdas;
const _: fn(&Document) -> Vec<Symbol> = Document::symbols;
const _: fn(&Document, Bytes) -> Vec<Highlight> = Document::highlights;
const _: fn(&Document, usize, &Project) -> Option<Hover> = Document::hover;
const _: fn(&Document, Bytes, &Project) -> Vec<InlayHint> = Document::inlay_hints;
const _: fn(&Document, usize, &Project) -> Vec<Completion> = Document::completions;
const _: fn(&Document, usize, &Project) -> Option<Bytes> = Document::definition;
const _: fn(&Document, usize, &Project) -> Vec<Bytes> = Document::references;
const _: fn(&Document, usize, &str, &Project) -> Renamed = Document::rename;
const _: fn(&Document, usize, &Project) -> Vec<Action> = Document::actions;
const _: for<'a> fn(&'a Document, &Project) -> Rewrite<'a> = Document::rewrite;
const _: for<'a> fn(&'a Document, &Project) -> Rewrite<'a> = Document::expand;
const _: fn(&Document, usize, &Project) -> Option<String> = Document::expand_lambda;

const _: [ActionKind; 3] = [ActionKind::StateType, ActionKind::InlineHandler, ActionKind::ExtractHandler];
const _: [CompletionKind; 2] = [CompletionKind::Variable, CompletionKind::Lambda];
const _: [Lifetime; 4] = [Lifetime::Handler, Lifetime::Closure, Lifetime::Local, Lifetime::FunctionHandle];
const _: [SymbolKind; 13] = [
    SymbolKind::Namespace,
    SymbolKind::Class,
    SymbolKind::Struct,
    SymbolKind::Interface,
    SymbolKind::Enum,
    SymbolKind::Enumerator,
    SymbolKind::Delegate,
    SymbolKind::Function,
    SymbolKind::Method,
    SymbolKind::Constructor,
    SymbolKind::Field,
    SymbolKind::Variable,
    SymbolKind::Lambda,
];

fn open(text: &str) -> (Document, Project) {
    (Document::new("Gate.as", text, Options::default()), Project::default())
}

/// `Weight` as the method's parameter, in the capture list, and in the body.
fn weights() -> [Bytes; 3] {
    let found: Vec<_> = SOUND.match_indices("Weight").map(|(at, name)| at..at + name.len()).collect();
    found.try_into().unwrap()
}

fn applied(edits: &[TextEdit]) -> String {
    let mut text = SOUND.to_owned();
    for edit in edits.iter().rev() {
        text.replace_range(edit.range.clone(), &edit.text);
    }
    text
}

#[test]
fn editing() {
    let (mut document, project) = open(SOUND);
    assert_eq!(document.diagnostics(&project), []);
    let [_, listed, _] = weights();
    document.edit(listed, "").unwrap();
    assert_eq!(document.text(), SOUND.replace("[Weight]", "[]"));
    assert_eq!(document.diagnostics(&project)[0].code, Code::UncapturedLocal);
    assert!(matches!(document.edit(0..SOUND.len(), ""), Err(InvalidRange { .. })));
}

#[test]
fn positions() {
    let (document, _) = open("\n/*🚪*/");
    for (unit, column) in [(Unit::Utf8, 6_usize), (Unit::Utf16, 4), (Unit::Utf32, 3)] {
        let point = Point { line: 1_usize, column };
        assert_eq!((document.point(7, unit), document.offset(point, unit)), (point, 7));
    }
}

#[test]
fn lambdas() {
    let (document, project) = open(SOUND);
    let Lambda { range, capture_list, body, captures, parameters, result, lifetime, .. } =
        document.lambdas(&project).remove(0);
    let _: ([&Bytes; 3], [&Vec<Variable>; 2]) = ([&range, &capture_list, &body], [&captures, &parameters]);
    assert_eq!(range, capture_list.start..body.end);
    assert_eq!((&SOUND[capture_list], result, lifetime), ("[Weight]", Some("void".to_owned()), Lifetime::Closure));
    assert_eq!(parameters[0].name, "Damage");

    let Variable { name, ty, range, .. } = captures[0].clone();
    let [_, listed, _] = weights();
    assert_eq!((name, ty, range), ("Weight".to_owned(), Some("int".to_owned()), Some(listed)));
}

#[test]
fn symbols_and_highlights() {
    let (document, _) = open(SOUND);
    let Symbol { name, kind, range, name_range, children, .. } = document.symbols().remove(1);
    let _: (&String, [&Bytes; 2], &Vec<Symbol>) = (&name, [&range, &name_range], &children);
    assert_eq!((name.as_str(), kind, &SOUND[name_range]), ("AGate", SymbolKind::Class, "AGate"));
    assert!(SOUND[range].starts_with("class") && children.len() == 3);

    let [_, _, used] = weights();
    let Highlight { range, name, .. } = document.highlights(used.clone()).remove(0);
    let name: &'static str = name;
    assert_eq!((range, name), (used, "variable.capture"));
}

#[test]
fn hover_and_hints() {
    let (document, project) = open(SOUND);
    let [_, listed, used] = weights();
    let Hover { range, text, .. } = document.hover(used.start, &project).unwrap();
    let _: &String = &text;
    assert!(range == used && text.contains("int"), "{range:?} {text}");

    let InlayHint { offset, text, .. } = document.inlay_hints(0..SOUND.len(), &project).remove(0);
    let _: &String = &text;
    assert!(offset == listed.start && text.contains("int"), "{offset} {text}");
}

#[test]
fn completions() {
    let (document, project) = open(&SOUND.replace("[Weight]", "[]"));
    let at = document.text().find("[]").unwrap() + 1;
    let offered = document.completions(at, &project).into_iter().find(|completion| completion.label == "Weight");
    let Completion { label, kind, detail, edit, cursor, other_edits, .. } = offered.unwrap();
    let _: (String, usize, Vec<TextEdit>) = (label, cursor, other_edits);
    assert_eq!((kind, detail), (CompletionKind::Variable, Some("int".to_owned())));
    assert_eq!(edit, TextEdit { range: at..at, text: "Weight".to_owned() });
}

#[test]
fn navigation() {
    let (document, project) = open(SOUND);
    let [declared, listed, used] = weights();
    assert_eq!(document.definition(listed.start, &project), Some(declared));
    assert_eq!(document.references(used.start, &project), weights());
    assert_eq!(applied(&document.rename(used.start, "Mass", &project).unwrap()), SOUND.replace("Weight", "Mass"));
    assert!(document.rename(used.start, "not a name", &project).is_err());
}

#[test]
fn actions() {
    let (document, project) = open(SOUND);
    let [_, listed, _] = weights();
    let offered =
        document.actions(listed.start, &project).into_iter().find(|action| action.kind == ActionKind::StateType);
    let Action { title, edits, .. } = offered.unwrap();
    let _: (String, &Vec<TextEdit>) = (title, &edits);
    assert_eq!(applied(&edits), SOUND.replace("[Weight]", "[int Weight]"));
}

#[test]
fn expansions() {
    let (document, project) = open(SOUND);
    let (source, options) = (SOUND.as_bytes(), Options::default());
    assert_eq!(document.rewrite(&project).output(), asl::rewrite("Gate.as", source, &options, &project).output());
    assert_eq!(document.expand(&project).output(), asl::expand("Gate.as", source, &options, &project).output());
    let [_, listed, _] = weights();
    assert!(document.expand_lambda(listed.start, &project).unwrap().contains("Total += Damage"));
}
