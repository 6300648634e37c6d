//! Completion never lacks the name that is being typed. Where it does, Hazelight's nearest match replaces that name.
//!
//! Each script is cut off in the middle of a name. `ASL_PROGRAMS` raises the number of names to try, spread evenly over all.

use std::fs;
use std::path::{Path, PathBuf};

use asl::ide::Document;
use asl::{Options, Project};
use tree_sitter::{Node, Parser};

/// Fewer names would leave out some kinds of name.
const LEAST_COUNT: usize = 200;

struct Script {
    name: String,
    text: String,
    options: Options,
}

fn scripts_under(folder: &Path) -> Vec<PathBuf> {
    let mut entries: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    entries.sort();
    let all = entries.into_iter().flat_map(|path| if path.is_dir() { scripts_under(&path) } else { vec![path] });
    all.filter(|path| path.extension().is_some_and(|extension| extension == "as")).collect()
}

fn scripts() -> Vec<Script> {
    let mut scripts = Vec::new();
    let unreal = Options::default();
    for (folder, options) in
        [("tests/vm/cases", &unreal), ("tests/vm/plain/cases", &crate::plain()), ("examples", &unreal)]
    {
        for path in scripts_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)) {
            let text = String::from_utf8_lossy(&fs::read(&path).unwrap()).into_owned();
            let options = if path.iter().any(|part| part == "embed") { crate::plain() } else { options.clone() };
            scripts.push(Script { name: path.display().to_string(), text, options });
        }
    }
    for recipe in include_str!("../../docs/guide.md").split("```angelscript").skip(1) {
        let text = recipe.split_once('\n').unwrap().1.split("```").next().unwrap().to_owned();
        scripts.push(Script { name: "a recipe of the guide".to_owned(), text, options: unreal.clone() });
    }
    scripts
}

fn subtree(node: Node<'_>) -> Vec<Node<'_>> {
    let mut all = vec![node];
    all.extend(node.children(&mut node.walk()).flat_map(subtree));
    all
}

fn ancestors(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    std::iter::successors(node.parent(), Node::parent)
}

fn first_lambda(node: Node<'_>) -> Option<usize> {
    subtree(node).iter().find(|node| node.kind() == "lambda_expression").map(Node::start_byte)
}

/// Each word, with its declaration, in the functions that hold a lambda and in the owning delegates.
fn words<'t>(root: Node<'t>, text: &str) -> Vec<(Node<'t>, Node<'t>)> {
    let mut words = Vec::new();
    for declaration in subtree(root) {
        let is_function = matches!(declaration.kind(), "function_definition" | "constructor_definition" | "accessor");
        let part = match declaration.kind() {
            "delegate_declaration" => declaration.child_by_field_name("specifier"),
            _ if is_function && first_lambda(declaration).is_some() => declaration.child_by_field_name("body"),
            _ => None,
        };
        for leaf in part.filter(|_| !declaration.has_error()).into_iter().flat_map(subtree) {
            let word = &text[leaf.byte_range()];
            let is_word =
                word.starts_with(char::is_alphabetic) && word.chars().all(|c| c.is_alphanumeric() || c == '_');
            if is_word && leaf.child_count() == 0 {
                words.push((leaf, declaration));
            }
        }
    }
    words
}

/// What an editor has inserted for the brackets and the quotes that are open at a word.
fn closers(word: Node<'_>, declaration: Node<'_>) -> String {
    let mut closers = String::new();
    for node in ancestors(word).take_while(|&node| node != declaration) {
        let mut open = Vec::new();
        for child in node.children(&mut node.walk()).take_while(|child| child.start_byte() < word.start_byte()) {
            match child.kind() {
                "(" => open.push(')'),
                "[" => open.push(']'),
                "{" => open.push('}'),
                ")" | "]" | "}" => _ = open.pop(),
                _ => {}
            }
        }
        closers.extend(open.iter().rev());
        if node.kind() == "format_string" {
            closers.push('"');
        }
    }
    closers
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Duty {
    Variable,
    Member,
    Keyword,
    /// The very text that has been typed must be offered.
    NewName,
    /// It may be a new name or a local, so a name that starts with the text will do.
    Capture,
}

/// What the server owes for a word, going by a script that has the whole of its function.
fn duty(word: Node<'_>, whole: &Document, project: &Project) -> Option<Duty> {
    let parent = word.parent()?;
    let start = word.start_byte();
    // After a quote in a format string's hole, an editor takes the code for a string, and asks for no completions.
    let hole = ancestors(word).filter(|node| node.kind() == "interpolation").last();
    if hole.is_some_and(|hole| whole.text()[hole.start_byte()..start].contains('"')) {
        return None;
    }
    if !word.kind().ends_with("identifier") {
        let is_text = ancestors(word).any(|node| node.kind().ends_with("directive"))
            || matches!(parent.kind(), "string_literal" | "name_literal" | "format_string" | "format_specifier")
            || word.kind() == "format_specifier";
        return (!is_text).then_some(Duty::Keyword);
    }
    if let Some(declared) = whole.definition(start, project) {
        return Some(match parent.kind() {
            _ if declared.start != start => Duty::Variable,
            "capture" | "reference_capture" => Duty::Capture,
            _ => Duty::NewName,
        });
    }
    // The server has a hover for the members that are its business. A mixin has no class, and no list has it.
    let hover = whole.hover(start, project).filter(|hover| hover.range == word.byte_range())?.text;
    let declaration = hover.strip_prefix("```angelscript\n")?.lines().next()?;
    let is_word_of_ours =
        (declaration.contains("Lambda(") && !declaration.contains("::")) || declaration.contains("([](");
    let statement = ancestors(word).take_while(|node| node.kind() != "block").last()?;
    let is_member = declaration.contains("::") && first_lambda(statement).is_none_or(|lambda| lambda < start);
    (word.kind() == "member_identifier" && (is_word_of_ours || is_member)).then_some(Duty::Member)
}

/// The `auto` parameter of a callable local gets its type from a later call. With that call gone, no server knows its members.
fn needs_later_code(word: Node<'_>, text: &str) -> bool {
    let is_named_with_auto = |node: Node<'_>| {
        let parameters = node.child_by_field_name("parameters").map_or("", |list| &text[list.byte_range()]);
        node.kind() == "lambda_expression"
            && node.parent().unwrap().kind() == "declarator"
            && parameters.contains("auto")
    };
    word.kind() == "member_identifier" && ancestors(word).any(is_named_with_auto)
}

fn is_met(duty: Duty, document: &Document, name: &str, typed: &str, cursor: usize, project: &Project) -> bool {
    document.completions(cursor, project).iter().any(|completion| match duty {
        Duty::NewName => completion.label == typed && completion.is_preferred,
        Duty::Capture => completion.label.starts_with(typed) && completion.is_preferred,
        Duty::Variable if completion.label != name => {
            // A local cannot be captured by its own initializer, so there it counts as a new name.
            completion.label == typed && document.text()[..cursor - typed.len()].trim_end().ends_with(['[', '&', ','])
        }
        _ => completion.label == name,
    })
}

#[test]
fn the_name_that_is_being_typed_is_offered() {
    let mut parser = Parser::new();
    parser.set_language(&asl::grammar::LANGUAGE.into()).unwrap();
    let scripts = scripts();
    let trees: Vec<_> = scripts.iter().map(|script| parser.parse(&script.text, None).unwrap()).collect();
    let mut all = Vec::new();
    for (script, tree) in scripts.iter().zip(&trees) {
        all.extend(words(tree.root_node(), &script.text).into_iter().map(|(word, function)| (script, word, function)));
    }
    let count = std::env::var("ASL_PROGRAMS").map_or(0, |count| count.parse().unwrap()).max(LEAST_COUNT);
    let project = Project::default();

    let mut tried = std::collections::BTreeMap::<Duty, usize>::new();
    let mut failures = Vec::new();
    for &(script, word, function) in all.iter().step_by(all.len().div_ceil(count)) {
        let text = &script.text;
        let open = |text: &str| Document::new("Test.as", text, script.options.clone());
        let name = &text[word.byte_range()];
        let typed = &name[..name.len().div_ceil(2)];
        let cursor = word.start_byte() + typed.len();
        let later = &text[function.end_byte()..];
        let follows_lambda = first_lambda(function).is_none_or(|lambda| lambda < cursor);

        let with_closers = closers(word, function) + later;
        let mut cuts = vec![("only the rest of the name", &text[word.end_byte()..], &text[..])];
        if follows_lambda && !needs_later_code(word, text) {
            cuts.push(("all but the closers", &with_closers, text));
            cuts.push(("the rest of the file", "", &text[..function.end_byte()]));
        }
        for (gone, rest, whole) in cuts {
            let Some(duty) = duty(word, &open(whole), &project) else { continue };
            *tried.entry(duty).or_default() += 1;
            if !is_met(duty, &open(&[&text[..cursor], rest].concat()), name, typed, cursor, &project) {
                let line = text[..cursor].lines().next_back().unwrap().trim_start();
                let number = word.start_position().row + 1;
                failures.push(format!("{}:{number}: {duty:?} `{name}`, with {gone} gone: {line}", script.name));
            }
        }
    }
    println!("of {} words: {tried:?}", all.len());
    assert!(failures.is_empty(), "{} are not offered:\n{}", failures.len(), failures.join("\n"));
    assert!(tried.len() >= 4, "{tried:?}");
}
