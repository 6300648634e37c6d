//! A rename gives the same edits from any mention of a variable, and the program then runs as it did.

use std::path::Path;

use asl::ide::Document;
use asl::{Options, Project, Target};

use crate::{generator, printer, random, run_source};

/// Gives each variable of a program a name of its own, one after another.
fn with_all_renamed(source: &str, target: Target) -> (String, usize) {
    let mut options = Options::default();
    options.target = target;
    let (mut document, project) = (Document::new("generated.as", source, options), Project::default());
    let (mut offset, mut count) = (source.find("void Run").unwrap(), 0);
    while let Some(start) = document.text()[offset..].find(char::is_uppercase) {
        offset += start;
        let name = format!("renamed{count}");
        if let Ok(edits) = document.rename(offset, &name, &project) {
            for mention in document.references(offset, &project) {
                assert_eq!(document.rename(mention.start, &name, &project).as_ref(), Ok(&edits), "{}", document.text());
            }
            edits.iter().rev().for_each(|edit| document.edit(edit.range.clone(), &edit.text).unwrap());
            count += 1;
        }
        offset += document.text()[offset..].find(|c: char| !c.is_alphanumeric()).unwrap();
    }
    (document.text().to_owned(), count)
}

#[test]
fn renamed_programs_trace_the_same() {
    for target in [Target::Unreal, Target::Plain] {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("vm_renamed").join(format!("{target:?}"));
        for seed in random::seeds(4) {
            let programs = [generator::program(seed, target, &mut Vec::new())];
            let (source, count) = with_all_renamed(&printer::script(&programs, target), target);
            assert!(count > 0);
            if let Err(problem) = run_source(&source, &programs, target, &folder) {
                panic!("ASL_SEED={seed} ASL_PROGRAMS=1\n{}\n{problem}", folder.display());
            }
        }
    }
}
