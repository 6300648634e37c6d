//! Requests with which the VS Code extension corrects the answers of Hazelight's server, which knows no lambdas.

use std::collections::HashMap;
use std::ops::Range;

use gen_lsp_types::{self as lsp, Uri};

use super::extensions::{CorrectRenameParams, Name, NamesParams, Relative};
use super::failure::{Answer, Failure};
use super::from_proto;
use super::positions::Positions;
use super::roots::Root;
use super::server::Server;
use super::subject::Subject;
use crate::ide::{self, Document, NameKind, Renaming, Unit};
use crate::project::mirror::origin_of;

type Changes = HashMap<Uri, Vec<lsp::TextEdit>>;

pub(super) fn names(server: &mut Server, params: NamesParams) -> Answer<Vec<Name>> {
    let subject = Subject::of(server, &params.text_document.uri)?;
    let range = params.range.map_or(0..usize::MAX, |range| subject.range(range));
    let names = subject.document.names(range, subject.project).into_iter().map(|name| Name {
        range: subject.positions.range(&name.range),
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

fn edited_scripts(server: &mut Server, changes: &Changes) -> Answer<Vec<Edited>> {
    let (mut edited, unit) = (Vec::new(), server.client.unit());
    for (uri, edits) in changes {
        // That server then has two of each class, and finds only some of the uses.
        if from_proto::file(uri).and_then(|file| origin_of(&file)).is_some_and(|(source, _)| source.is_file()) {
            return Err(Failure::request_failed(
                "Hazelight's extension also reads the mirror of these scripts. To rename, use a window that has \
                 only the folder of the sources",
            ));
        }
        let no_script = || Failure::request_failed(format!("{uri} is in no script root"));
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
    let (edited, mut found) = (edited_scripts(server, &params.changes)?, Vec::new());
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
    let (mut changes, unit) = (params.changes, server.client.unit());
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
