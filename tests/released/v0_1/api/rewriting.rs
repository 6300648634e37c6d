//! The rewriter, its options, and where it gets other scripts.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Debug;
use std::hash::Hash;
use std::path::Path;
use std::sync::{Arc, Mutex};

use asl::{ClosureOptions, Code, Diagnostic, Files, Options, Project, Rewrite, Target, Workspace, WorkspaceError};

use crate::sandbox::Sandbox;
use crate::v0_1::{SOUND, SOUND_PLAIN, uncaptured, unused};

implement!(Target: Copy + Debug + Default + Eq + Hash);
implement!(Options, ClosureOptions: Clone + Debug + Default + Eq + Hash);
implement!(Rewrite<'static>: Clone + Debug + Default);
implement!(Project: Debug + Default);
implement!(Workspace: Debug);
implement!(WorkspaceError: Clone + Error + Ord);
implement!(BTreeMap<String, &'static str>, BTreeMap<String, String>, BTreeMap<String, Vec<u8>>: Files);
implement!(Box<dyn Files>: Sized);

const _: for<'a> fn(&str, &'a [u8], &Options, &Project) -> Rewrite<'a> = asl::rewrite;
const _: for<'a> fn(&str, &'a [u8], &Options, &Project) -> Rewrite<'a> = asl::expand;
const _: fn(&str, &[u8], &Options, &Project) -> Vec<Diagnostic> = asl::check;

const _: for<'a> fn(&'a Rewrite<'static>) -> Option<&'a [u8]> = Rewrite::output;
const _: for<'a> fn(&'a Rewrite<'static>) -> &'a [Diagnostic] = Rewrite::diagnostics;
const _: fn(&Rewrite<'static>, usize) -> usize = Rewrite::source_offset;
const _: fn(&Rewrite<'static>, usize) -> usize = Rewrite::output_offset;

const _: fn(OneFile) -> Project = Project::new;
const _: fn(&mut Project, &str) -> () = Project::refresh;

const _: fn(&Path, Option<&Path>) -> Result<Workspace, WorkspaceError> = Workspace::open;
const _: fn(&Workspace) -> &Path = Workspace::root;
const _: fn(&Workspace) -> &Options = Workspace::options;
const _: fn(&Workspace) -> Project = Workspace::project;
const _: fn(&Workspace, &Path) -> Result<String, WorkspaceError> = Workspace::script_path;

/// A method that is added to `Files` must have a default.
struct OneFile(Arc<Mutex<&'static str>>);

impl Files for OneFile {
    fn paths(&self) -> Vec<String> {
        vec!["Events.as".to_owned()]
    }

    fn read(&self, path: &str) -> Option<Vec<u8>> {
        (path == "Events.as").then(|| self.0.lock().unwrap().as_bytes().to_vec())
    }
}

const MATCHING_EVENT: &str = "event void FOnHit(int Damage);";
const OTHER_EVENT: &str = "event void FOnHit(bool Damage);";

/// Checks a script whose event is declared in the project.
fn codes_in(project: &Project) -> Vec<Code> {
    let source = SOUND.replace(MATCHING_EVENT, "");
    asl::check("Gate.as", source.as_bytes(), &Options::default(), project).iter().map(|found| found.code).collect()
}

#[test]
fn rewrite_and_expand() {
    let (options, project) = (Options::default(), Project::default());
    for run in [asl::rewrite, asl::expand] {
        let source = unused();
        let result = run("Gate.as", source.as_bytes(), &options, &project);
        assert_eq!(result.diagnostics()[0].code, Code::UnusedCapture);
        let output = str::from_utf8(result.output().unwrap()).unwrap();
        let (in_source, in_output) = (source.find("Total +=").unwrap(), output.find("Total +=").unwrap());
        assert_eq!((result.source_offset(in_output), result.output_offset(in_source)), (in_source, in_output));

        assert_eq!(run("Gate.as", uncaptured().as_bytes(), &options, &project).output(), None);
    }
}

#[test]
fn options() {
    let mut options = Options::default();
    assert_eq!((options.target, &options.closure), (Target::Unreal, &ClosureOptions::default()));
    let ClosureOptions { base, create, release, .. } = &options.closure;
    assert_eq!([base, create, release], [&None::<String>; 3]);

    options.target = Target::Plain;
    assert_eq!(asl::check("adder.as", SOUND_PLAIN.as_bytes(), &options, &Project::default()), []);
}

#[test]
fn a_project_follows_its_files() {
    let text = Arc::new(Mutex::new(MATCHING_EVENT));
    let mut project = Project::new(OneFile(text.clone()));
    assert_eq!(codes_in(&project), []);
    *text.lock().unwrap() = OTHER_EVENT;
    project.refresh("Events.as");
    assert_eq!(codes_in(&project), [Code::SignatureMismatch]);

    let in_memory = Project::new(BTreeMap::from([("Events.as".to_owned(), OTHER_EVENT)]));
    assert_eq!(codes_in(&in_memory), [Code::SignatureMismatch]);
}

#[test]
fn a_workspace() {
    let sandbox = Sandbox::with(&[
        ("asl.toml", "source = 'Game'\n[closure]\nbase = 'UPart'"),
        ("Game/Doors/Events.as", OTHER_EVENT),
    ]);
    let file = sandbox.path("Game/Doors/Events.as");
    let workspace = Workspace::open(&file, None).unwrap();
    assert!(workspace.root().ends_with("Game"));
    assert_eq!(workspace.options().closure.base.as_deref(), Some("UPart"));
    assert_eq!(workspace.script_path(&file).unwrap(), "Doors/Events.as");
    assert_eq!(codes_in(&workspace.project()), [Code::SignatureMismatch]);

    let error = Workspace::open(&file, Some(&sandbox.path("Missing"))).unwrap_err();
    assert!(error.to_string().contains("Missing"));
}
