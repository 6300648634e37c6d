//! Measures `asl` on a real script tree, through the public API. docs/performance.md has the figures.
//!
//! - `survey types ROOT`: how many locals have a known type, and where inference disagrees with a stated type.
//!   The others go to standard error.
//! - `survey signatures ROOT`: how many lambdas would be refused if they took one parameter more.
//! - `survey output ROOT`: how many files are rewritten, how many bodies stay in place, and whether any line moved or
//!   any generated class name clashes.
//! - `survey pages ROOT`: whether the paged layout keeps every statement on its line, and how many bytes it adds.

#[path = "../tests/support/pages.rs"]
mod pages;

use std::collections::{BTreeMap, HashSet};
use std::error::Error;
use std::path::{Path, PathBuf};

use asl::Workspace;
use asl::ide::Document;
use tree_sitter::{Parser, Query, QueryCursor, StreamingIterator};

type Outcome = Result<(), Box<dyn Error>>;

fn main() -> Outcome {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [what, root] = &arguments[..] else { return Err("usage: survey types|signatures|output|pages ROOT".into()) };
    let workspace = Workspace::open(Path::new(root), Some(Path::new(root)))?;
    let mut files = Vec::new();
    find_scripts(workspace.root(), &mut files)?;
    let read = |file: &PathBuf| Ok((workspace.script_path(file)?, std::fs::read_to_string(file)?));
    let scripts = files.iter().map(read).collect::<Result<Vec<_>, Box<dyn Error>>>()?;
    match what.as_str() {
        "types" => types(&workspace, &scripts),
        "signatures" => signatures(&workspace, &scripts),
        "pages" => paging(&workspace, &scripts),
        _ => output(&workspace, &scripts),
    }
}

/// It stops at the first script in which a statement has moved.
fn paging(workspace: &Workspace, scripts: &[(String, String)]) -> Outcome {
    let project = workspace.project();
    let (mut paged_files, mut joined_bytes, mut paged_bytes) = (0, 0, 0);
    for (path, text) in scripts {
        let joined = asl::rewrite(path, text.as_bytes(), workspace.options(), &project);
        let Some(joined) = joined.output().filter(|&output| output != text.as_bytes()) else { continue };
        let paged = pages::rewrite(path, text.as_bytes(), workspace.options(), &project);
        paged_files += 1;
        joined_bytes += joined.len();
        paged_bytes += paged.output().ok_or("only one layout has an output")?.len();
    }
    println!("{paged_files} files keep every statement on its line; paging adds {} bytes", paged_bytes - joined_bytes);
    Ok(())
}

fn find_scripts(folder: &Path, found: &mut Vec<PathBuf>) -> Outcome {
    for entry in std::fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            find_scripts(&path, found)?;
        } else if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("as")) {
            found.push(path);
        }
    }
    Ok(())
}

const LOCALS: &str = "
    (_ (variable_declaration type: (_) @type declarator: (declarator name: (_) @name value: (_)? @value)) @declaration)
    (range_for_statement variable: (loop_variable type: (_) @type name: (_) @name) range: (_) @range)";

/// Puts a lambda where each local is declared, whose one capture is initialized as an `auto` would be.
fn types(workspace: &Workspace, scripts: &[(String, String)]) -> Outcome {
    let language = asl::grammar::LANGUAGE.into();
    let (mut parser, query, project) = (Parser::new(), Query::new(&language, LOCALS)?, workspace.project());
    parser.set_language(&language)?;
    let (mut locals, mut autos, mut unknown, mut agreed) = (0, 0, 0, 0);
    let mut disagreements: BTreeMap<String, usize> = BTreeMap::new();

    for (path, text) in scripts {
        let tree = parser.parse(text, None).ok_or("cannot parse")?;
        let mut probes = BTreeMap::new();
        let mut cursor = QueryCursor::new();
        let mut matches = cursor.matches(&query, tree.root_node(), text.as_bytes());
        while let Some(found) = matches.next() {
            let node = |name| found.nodes_for_capture_index(query.capture_index_for_name(name)?).next();
            let (Some(ty), Some(name)) = (node("type"), node("name")) else { continue };
            let around = std::iter::successors(Some(ty), tree_sitter::Node::parent);
            let is_in_list = |node: &tree_sitter::Node<'_>| {
                node.parent().is_some_and(|parent| matches!(parent.kind(), "block" | "case_clause"))
            };
            let Some(statement) = around.into_iter().find(is_in_list) else { continue };
            let probe = match (node("value"), node("range")) {
                (Some(value), _) => format!("[Probe = {}]{{}}();", &text[value.byte_range()]),
                // The variable of a loop over a map can be captured only by its own name.
                (_, Some(range)) => format!("for (auto Item : {}) {{ [Item]{{}}(); }}", &text[range.byte_range()]),
                _ => "[Probe = nullptr]{}();".to_owned(),
            };
            // A loop may be the body of a braceless statement, whose own variables its range can use.
            let own_loop = ty.parent().and_then(|variable| variable.parent()).filter(|_| node("range").is_some());
            let at = own_loop.map_or(statement.start_byte(), |own| own.start_byte());
            probes.insert((at, name.start_byte()), (probe, &text[ty.byte_range()]));
        }
        let mut probed = text.clone();
        probes.iter().rev().for_each(|(&(at, _), (probe, _))| probed.insert_str(at, &format!("\n{probe}\n")));
        let lambdas = Document::new(path, probed, workspace.options().clone()).lambdas(&project);
        if lambdas.len() != probes.len() {
            return Err(format!("{path}: {} of {} probes were found", lambdas.len(), probes.len()).into());
        }

        for (lambda, (probe, stated)) in lambdas.iter().zip(probes.values()) {
            let (stated, inferred) = (normal(stated), lambda.captures[0].ty.as_deref().map(normal));
            locals += 1;
            autos += usize::from(stated == "auto");
            match inferred {
                None if stated == "auto" => {
                    unknown += 1;
                    eprintln!("unknown: {}", probe.replace('\n', " "));
                }
                None => {}
                Some(inferred) if inferred == stated => agreed += 1,
                Some(inferred) if stated != "auto" => {
                    *disagreements.entry(format!("{stated} from {inferred}")).or_default() += 1
                }
                Some(_) => {}
            }
        }
    }
    disagreements.iter().for_each(|(kind, count)| println!("{count:>6} {kind}"));
    println!(
        "{locals} locals, {autos} of them auto; {unknown} have no known type, so {:.2}% have one",
        percent(locals - unknown, locals)
    );
    println!("with the stated type hidden: {agreed} agree, and {} differ", disagreements.values().sum::<usize>());
    Ok(())
}

/// One spelling, with no `const`, `&` or namespace.
fn normal(ty: &str) -> String {
    let words =
        ty.split(|c: char| !c.is_alphanumeric() && c != '_' && c != ':').filter(|word| !matches!(*word, "" | "const"));
    let spell = |word: &str| match word.rsplit(':').next().unwrap_or(word) {
        "float64" | "double" => "float".to_owned(),
        short => short.replace("int32", "int"),
    };
    words.map(spell).collect::<Vec<_>>().join(" ")
}

fn signatures(workspace: &Workspace, scripts: &[(String, String)]) -> Outcome {
    let (project, options) = (workspace.project(), workspace.options());
    let (mut lambdas, mut checked, mut refused) = (0, 0, 0);
    for (path, text) in scripts {
        let mut probed = text.clone();
        for lambda in Document::new(path, text.as_str(), options.clone()).lambdas(&project).iter().rev() {
            let after = lambda.capture_list.end;
            match (text[after..].starts_with('('), lambda.parameters.is_empty()) {
                (true, true) => probed.insert_str(after + 1, "int Probe"),
                (true, false) => probed.insert_str(after + 1, "int Probe, "),
                (false, _) => probed.insert_str(after, "(int Probe)"),
            }
            lambdas += 1;
        }
        let mismatches = |text: &str| {
            let diagnostics = asl::check(path, text.as_bytes(), options, &project);
            diagnostics.iter().filter(|diagnostic| diagnostic.code == asl::Code::SignatureMismatch).count()
        };
        checked += mismatches(&probed);
        refused += mismatches(text);
    }
    println!("{checked} of {lambdas} lambdas have their signature checked, and {refused} fail that as they are");
    Ok(())
}

fn output(workspace: &Workspace, scripts: &[(String, String)]) -> Outcome {
    let project = workspace.project();
    let (mut files, mut refused, mut lambdas, mut in_place, mut moved, mut clashes) = (0, 0, 0, 0, 0, 0);
    let mut classes = HashSet::new();
    let language = asl::grammar::LANGUAGE.into();
    let (mut parser, comments) = (Parser::new(), Query::new(&language, "(comment) @comment")?);
    parser.set_language(&language)?;
    for (path, text) in scripts {
        let result = asl::rewrite(path, text.as_bytes(), workspace.options(), &project);
        files += usize::from(result.output() != Some(text.as_bytes()));
        refused += usize::from(result.output().is_none());
        let Some(output) = result.output().filter(|&output| output != text.as_bytes()) else { continue };
        let output = std::str::from_utf8(output)?;
        let row = |text: &str, offset: usize| text.as_bytes()[..offset].iter().filter(|&&byte| byte == b'\n').count();
        let keeps_line = |offset: usize| row(text, offset) == row(output, result.output_offset(offset));

        let found = Document::new(path, text, workspace.options().clone()).lambdas(&project);
        lambdas += found.len();
        in_place +=
            found.iter().filter(|lambda| keeps_line(lambda.body.start) && keeps_line(lambda.body.end - 1)).count();
        // A line with no part of a lambda must keep its code up to the first brace. Comments are masked with braces.
        let (tree, mut code) = (parser.parse(text, None).ok_or("cannot parse")?, text.clone().into_bytes());
        QueryCursor::new().matches(&comments, tree.root_node(), text.as_bytes()).for_each(|found| {
            for comment in found.nodes_for_capture_index(0) {
                code[comment.byte_range()].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b'}');
            }
        });
        let mut offset = 0;
        for (line, written) in std::str::from_utf8(&code)?.split_inclusive('\n').zip(output.split_inclusive('\n')) {
            let holds_lambda =
                found.iter().any(|lambda| lambda.range.start < offset + line.len() && offset < lambda.range.end);
            let start = line.trim().split(['{', '}']).next().unwrap_or_default().trim_end();
            // A call such as `UnbindObject(this)` is rewritten on its own line.
            let stays = written.contains(start) || keeps_line(offset + line.len() - line.trim_start().len());
            moved += usize::from(!holds_lambda && start.contains(char::is_alphanumeric) && !stays);
            offset += line.len();
        }
        let declared = output.lines().filter_map(|line| line.strip_prefix("class UAsl")?.split(' ').next());
        clashes += declared.filter(|name| !classes.insert(name.to_lowercase())).count();
    }
    println!(
        "{files} files with lambdas, {refused} refused; {moved} other lines moved; {clashes} of {} class names clash",
        classes.len()
    );
    println!("{in_place} of {lambdas} lambdas stay in place: {:.1}%", percent(in_place, lambdas));
    Ok(())
}

fn percent(part: usize, whole: usize) -> f64 {
    100.0 * part as f64 / whole as f64
}
