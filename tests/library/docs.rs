//! The examples in the README and the docs do what they say.
//!
//! An `angelscript` block must rewrite with no diagnostic, unless it stands under a heading that starts with a code:
//! then it must give that code and no other. After the language, `plain` picks that target, `create` sets that
//! template, `fixed` marks the corrected form of a diagnostic's example, and `output` marks generated code.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use asl::{Code, Options, Project};

use crate::plain;

struct Example {
    page: String,
    heading: String,
    tag: String,
    source: String,
}

fn pages() -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let at_the_top = ["README.md", "CHANGELOG.md", "CONTRIBUTING.md"].map(|name| root.join(name));
    let paths = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path()).chain(at_the_top);
    let pages = paths.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.map(|path| (path.display().to_string(), fs::read_to_string(path).unwrap())).collect()
}

fn examples() -> Vec<Example> {
    let mut examples = Vec::new();
    for (page, text) in pages() {
        let (mut heading, mut lines) = ("", text.lines());
        while let Some(line) = lines.next() {
            if let Some(info) = line.strip_prefix("```") {
                let source = lines.by_ref().take_while(|&line| line != "```").collect::<Vec<_>>().join("\n");
                let tag = info.strip_prefix("angelscript").map(str::trim).filter(|&tag| tag != "output");
                examples.extend(tag.map(|tag| Example {
                    page: page.clone(),
                    heading: heading.to_owned(),
                    tag: tag.to_owned(),
                    source,
                }));
            } else if line.starts_with('#') {
                heading = line.trim_start_matches(['#', ' ']);
            }
        }
    }
    examples
}

#[test]
fn examples_rewrite() {
    let mut shown = BTreeSet::new();
    let examples = examples();
    assert!(examples.len() >= Code::ALL.len());
    for Example { page, heading, tag, source } in examples {
        let mut options = if tag == "plain" { plain() } else { Options::default() };
        options.closure.create = (tag == "create").then(|| "{owner}.AddPart({class})".to_owned());
        let result = asl::rewrite("Example.as", source.as_bytes(), &options, &Project::default());
        let mut expected: Vec<_> =
            Code::ALL.iter().copied().filter(|code| heading.starts_with(code.as_str())).collect();
        // An example that is tagged `fixed` shows what to write instead, so it must have no diagnostic.
        if tag == "fixed" {
            expected.clear();
        }
        assert_eq!(
            result.diagnostics().iter().map(|diagnostic| diagnostic.code).collect::<Vec<_>>(),
            expected,
            "{page}: {heading}"
        );
        let is_unchanged = result.output() == Some(source.as_bytes());
        assert_eq!(is_unchanged, expected == [Code::StrayRemoval], "{page}: {heading} has no lambda");
        shown.extend(expected);
    }
    let without_example: Vec<_> = Code::ALL.iter().copied().filter(|code| !shown.contains(code)).collect();
    assert_eq!(
        without_example,
        [
            Code::SyntaxError,
            Code::LimitExceeded,
            Code::InvalidEncoding,
            Code::OutputInTheWay,
            Code::BrokenDeclaration,
            Code::OutputKept,
            Code::StrangerInOutput
        ]
    );
}

#[test]
fn every_code_has_a_heading() {
    let page = include_str!("../../docs/diagnostics.md");
    assert!(Code::ALL.iter().all(|code| page.contains(&format!("\n### {code} "))));
}

#[test]
fn links_lead_somewhere() {
    for (page, text) in pages() {
        let prose = text.split("```").step_by(2).flat_map(|outside| outside.split('`').step_by(2)).collect::<String>();
        let targets = prose.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.starts_with("http")) {
            assert!(Path::new(&page).parent().unwrap().join(target).exists(), "{page}: {target}");
        }
    }
}
