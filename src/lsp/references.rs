//! Finding the mentions of a name in all the scripts of a root.

use std::collections::BTreeSet;

use gen_lsp_types::{self as lsp, Uri};
use rayon::prelude::*;

use super::failure::Answer;
use super::positions::Positions;
use super::server::Server;
use super::subject::Subject;
use super::to_proto;
use crate::ide::{Document, Entity, MentionRole};
use crate::symbols::Project;

/// A mention, as the client counts.
pub(super) struct Found {
    pub location: lsp::Location,
    pub word: String,
    pub role: MentionRole,
}

pub(super) fn list(server: &mut Server, params: lsp::ReferenceParams) -> Answer<Option<Vec<lsp::Location>>> {
    let (subject, offset) = Subject::at(server, &params.text_document_position_params)?;
    let Subject { uri, document, project, positions, .. } = &subject;
    let with_declaration = params.context.include_declaration;
    let Some(entity) = document.entity_at(offset, project) else {
        let mut ranges = document.references(offset, project);
        if !with_declaration && let Some(declaration) = document.definition(offset, project) {
            ranges.retain(|range| *range != declaration);
        }
        return Ok(Some(ranges.iter().map(|range| to_proto::location(positions, uri, range)).collect()));
    };
    let mut found = Vec::new();
    if let Some((root, _)) = server.open[*uri].script {
        found = in_root(server, root, &entity);
    }
    // An unsaved buffer, or a script that is excluded, is not among those of its root.
    if !found.iter().any(|found| found.location.uri == **uri) {
        found.extend(in_document(document, positions, uri, &entity, project));
    }
    found.retain(|found| match found.role {
        MentionRole::Declaration => with_declaration,
        MentionRole::Use => true,
        MentionRole::Doubtful => false,
    });
    Ok(Some(found.into_iter().map(|found| found.location).collect()))
}

/// In the order of the paths.
pub(super) fn in_root(server: &Server, index: usize, entity: &Entity) -> Vec<Found> {
    let root = &server.roots[index];
    let project = &root.project;
    let search = |document: &Document, positions: &Positions<'_>, uri: &Uri| {
        in_document(document, positions, uri, entity, project)
    };
    in_scripts(server, index, entity.scripts(&root.workspace.options, project), search).into_iter().flatten().collect()
}

/// Gives `work` each of these scripts of a root as the editor has it, on several threads.
pub(super) fn in_scripts<T: Send>(
    server: &Server,
    index: usize,
    paths: BTreeSet<&str>,
    work: impl Fn(&Document, &Positions<'_>, &Uri) -> T + Sync,
) -> Vec<T> {
    let root = &server.roots[index];
    let (options, project, unit) = (&root.workspace.options, &root.project, server.client.unit());
    // The client may spell the address of an open file in another way than we do.
    let address = |path: &str| {
        let mut open = server.open.iter();
        match open.find(|(_, open)| open.script.as_ref().is_some_and(|(root, own)| *root == index && own == path)) {
            Some((uri, _)) => Some(uri.clone()),
            None => Uri::from_file_path(root.workspace.scripts.file(path)).ok(),
        }
    };
    let scripts: Vec<_> = paths.into_iter().filter_map(|path| Some((path, address(path)?))).collect();
    let work_on = |(path, uri): &(&str, Uri)| {
        let document = Document::new(path, project.text_of(path), options.clone());
        work(&document, &Positions::of_file(document.text(), unit), uri)
    };
    scripts.par_iter().map(work_on).collect()
}

fn in_document(
    document: &Document,
    positions: &Positions<'_>,
    uri: &Uri,
    entity: &Entity,
    project: &Project,
) -> Vec<Found> {
    let found = document.mentions(entity, project).into_iter().map(|mention| Found {
        location: to_proto::location(positions, uri, &mention.range),
        word: document.text()[mention.range].to_owned(),
        role: mention.role,
    });
    found.collect()
}
