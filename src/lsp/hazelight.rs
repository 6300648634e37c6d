//! Requests with which the VS Code extension corrects the answers of Hazelight's server, which knows no lambdas.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use gen_lsp_types::{self as lsp, Uri};

use super::extensions::{CorrectRenameParams, Name, NamesParams, Relative};
use super::failure::{Answer, Failure};
use super::positions::Positions;
use super::roots::Root;
use super::server::{Server, is_in_mirror};
use super::subject::Subject;
use super::{from_proto, references};
use crate::ide::{self, Document, MentionRole, NameKind, Renaming, Unit};

type Changes = HashMap<Uri, Vec<lsp::TextEdit>>;

pub(super) fn names(server: &mut Server, params: NamesParams) -> Answer<Vec<Name>> {
    let subject = Subject::of(server, &params.text_document.uri)?;
    let range = params.range.map_or(0..usize::MAX, |range| subject.range(range));
    let mut callees: Vec<_> = params.unknown_callees.into_iter().map(|callee| subject.range(callee).start).collect();
    callees.sort_unstable();
    let mut names = subject.document.names(range, subject.project);
    callees.retain(|offset| names.binary_search_by_key(offset, |(span, _)| span.start).is_err());
    names.extend(subject.document.own_callees(&callees, subject.project));
    let names = names.into_iter().map(|(span, name)| Name {
        range: subject.positions.range(&span.into()),
        kind: kind_name(name.kind).to_owned(),
        is_used_unseen: name.is_used_unseen,
    });
    Ok(names.collect())
}

fn kind_name(kind: NameKind) -> &'static str {
    match kind {
        NameKind::Local => "local",
        NameKind::Parameter => "parameter",
        NameKind::Field => "field",
        NameKind::Method => "method",
        NameKind::Global => "global",
        NameKind::Function => "function",
        NameKind::Type => "type",
        NameKind::Misspelt => "misspelt",
    }
}

/// One script, as the other server would edit it.
struct Edited {
    uri: Uri,
    root: usize,
    path: String,
    /// The offset of each edit, with the old text and the new.
    words: Vec<(usize, String, String)>,
}

/// Once that server has opened a mirrored file, it has two of each class there, and finds only some of the uses. So its
/// edits of the mirror are dropped, and the uses of each declaration that it renames are sought here.
fn without_mirror(server: &mut Server, mut changes: Changes) -> Answer<Changes> {
    let count = changes.len();
    changes.retain(|uri, _| !from_proto::file(uri).is_some_and(|file| is_in_mirror(&file)));
    if changes.len() == count {
        return Ok(changes);
    }
    let refusal = |reason: &str| {
        Failure::request_failed(format!(
            "Hazelight's extension also reads the mirror of these scripts, and {reason}. To rename, use a window that \
             has only the folder of the sources"
        ))
    };
    let edited = edited_scripts(server, &changes)?;
    let mut entities = BTreeSet::new();
    for script in &edited {
        let root = &server.roots[script.root];
        let document = document_of(root, &script.path);
        let declared =
            script.words.iter().filter_map(|(offset, ..)| document.entity_declared_at(*offset, &root.project));
        entities.extend(declared.map(|entity| (script.root, entity)));
    }
    if entities.is_empty() {
        return Err(refusal("finds the declaration only there"));
    }
    for (root, entity) in entities {
        let renaming = renaming_in(root, &edited);
        for found in references::in_root(server, root, &entity) {
            let Some(new_name) = renaming.new_name(&found.word) else { continue };
            let lsp::Location { uri, range } = found.location;
            // The client may spell the address in another way than we do.
            let known = changes.keys().find(|known| from_proto::file(known) == from_proto::file(&uri));
            let edits = changes.entry(known.unwrap_or(&uri).clone()).or_default();
            if edits.iter().any(|edit| edit.range == range) {
                continue;
            }
            if found.role == MentionRole::Doubtful {
                let line = range.start.line + 1;
                return Err(refusal(&format!("on line {line} of {uri} the type of the object is not known")));
            }
            edits.push(lsp::TextEdit { range, new_text: new_name.to_owned() });
        }
    }
    Ok(changes)
}

fn edited_scripts(server: &mut Server, changes: &Changes) -> Answer<Vec<Edited>> {
    let (mut edited, unit) = (Vec::new(), server.client.unit());
    for (uri, edits) in changes {
        let no_script = || Failure::request_failed(format!("{uri} is outside every script root"));
        let (root, path) = server.script_at(uri).ok_or_else(no_script)?;
        let document = document_of(&server.roots[root], &path);
        let word = |edit: &lsp::TextEdit| {
            let range = range_in_file(&document, edit.range, unit);
            (range.start, document.text()[range].to_owned(), edit.new_text.clone())
        };
        edited.push(Edited { uri: uri.clone(), root, path, words: edits.iter().map(word).collect() });
    }
    Ok(edited)
}

fn renaming_in(root: usize, edited: &[Edited]) -> Renaming {
    let mut renaming = Renaming::default();
    for script in edited {
        renaming.is_shared |= script.root != root;
        for (offset, old, new) in &script.words {
            renaming.words.insert(old.clone(), new.clone());
            if script.root == root {
                renaming.places.insert((script.path.clone(), *offset));
            }
        }
    }
    renaming
}

pub(super) fn relatives(server: &mut Server, params: CorrectRenameParams) -> Answer<Vec<Relative>> {
    let changes = without_mirror(server, params.changes)?;
    let (edited, mut found) = (edited_scripts(server, &changes)?, Vec::new());
    for (index, root) in server.roots.iter().enumerate() {
        let relatives = ide::relatives(&renaming_in(index, &edited), &root.workspace.options, &root.project);
        for relative in relatives.map_err(Failure::request_failed)? {
            let Ok(uri) = Uri::from_file_path(root.workspace.scripts.file(&relative.path)) else { continue };
            let text = root.project.text_of(&relative.path);
            let position = Positions::of_file(&text, server.client.unit()).position(relative.offset);
            found.push(Relative { uri, position, new_name: relative.new_name });
        }
    }
    Ok(found)
}

pub(super) fn correct_rename(server: &mut Server, params: CorrectRenameParams) -> Answer<lsp::WorkspaceEdit> {
    let (mut changes, unit) = (without_mirror(server, params.changes)?, server.client.unit());
    let edited = edited_scripts(server, &changes)?;
    for (index, root) in server.roots.iter().enumerate() {
        let renaming = renaming_in(index, &edited);
        let uri_of = |path: &str| match edited.iter().find(|script| script.root == index && script.path == path) {
            Some(script) => Some(script.uri.clone()),
            None => Uri::from_file_path(root.workspace.scripts.file(path)).ok(),
        };
        correct_root(root, &renaming, unit, uri_of, &mut changes)?;
    }
    changes.retain(|_, edits| !edits.is_empty());
    // That server may list an edit twice. The editor would fail on that file, after changing the others.
    for (uri, edits) in &mut changes {
        edits.sort_by_key(|edit| edit.range.start);
        edits.dedup();
        if let Some([_, clash]) = edits.windows(2).find(|two| two[1].range.start < two[0].range.end) {
            let line = clash.range.start.line + 1;
            return Err(Failure::request_failed(format!("line {line} of {uri} would get two different names")));
        }
    }
    Ok(lsp::WorkspaceEdit { changes: Some(changes), ..Default::default() })
}

fn correct_root(
    root: &Root,
    renaming: &Renaming,
    unit: Unit,
    uri_of: impl Fn(&str) -> Option<Uri>,
    changes: &mut Changes,
) -> Answer<()> {
    let mut paths: Vec<_> = renaming.sought().into_iter().flat_map(|word| root.project.mentioning(word, "")).collect();
    paths.sort_unstable();
    paths.dedup();
    for path in paths {
        let document = document_of(root, path);
        let positions = Positions::of_file(document.text(), unit);
        let corrections = document.correct(renaming, &root.project).map_err(|doubt| {
            let line = positions.position(doubt.offset).line + 1;
            Failure::request_failed(format!("on line {line} of {path}, {}", doubt.reason))
        })?;
        let Some(uri) = uri_of(path) else { continue };
        let edits = changes.entry(uri).or_default();
        for correction in corrections {
            let range = positions.range(&correction.range);
            edits.retain(|edit| edit.range.end <= range.start || range.end <= edit.range.start);
            edits.extend(correction.new_name.map(|new_text| lsp::TextEdit { range, new_text }));
        }
    }
    Ok(())
}

/// A script as the project has it, saved or not.
fn document_of(root: &Root, path: &str) -> Document {
    Document::new(path, root.project.text_of(path), root.workspace.options.clone())
}

/// An editor does not count the byte-order mark of a closed file.
fn range_in_file(document: &Document, mut range: lsp::Range, unit: Unit) -> Range<usize> {
    for position in [&mut range.start, &mut range.end] {
        if position.line == 0 && document.text().starts_with('\u{feff}') {
            position.character += unit.width('\u{feff}') as u32;
        }
    }
    from_proto::range(document, range, unit)
}
