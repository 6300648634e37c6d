//! Renaming a local in its function, or anything else that scripts declare in all the scripts of its root.

use std::collections::HashMap;

use gen_lsp_types::{self as lsp, Uri};

use super::failure::{Answer, Failure};
use super::positions::Positions;
use super::server::Server;
use super::subject::Subject;
use super::{references, to_proto};
use crate::ide::{Document, Rename};

pub(super) fn prepare(
    server: &mut Server,
    params: lsp::PrepareRenameParams,
) -> Answer<Option<lsp::PrepareRenameResult>> {
    let (subject, offset) = Subject::at(server, &params.text_document_position_params)?;
    let of_local = subject.document.references(offset, subject.project);
    let mut word = of_local.into_iter().find(|range| range.start <= offset && offset <= range.end);
    if word.is_none() && !server.is_rename_off {
        word = subject.document.renamable_word(offset, subject.project).map(Into::into);
    }
    Ok(word.map(|range| subject.positions.range(&range).into()))
}

pub(super) fn edits(server: &mut Server, params: lsp::RenameParams) -> Answer<Option<lsp::WorkspaceEdit>> {
    let (subject, offset) = Subject::at(server, &params.text_document_position_params)?;
    let Subject { uri, document, project, positions, .. } = &subject;
    let Some(rename) = Rename::at(document, offset, &params.new_name, project) else {
        if document.references(offset, project).is_empty() {
            return Err(Failure::request_failed(
                "this cannot be renamed: it is a namespace, an argument's name, or a name that no script declares",
            ));
        }
        let edits = document.rename(offset, &params.new_name, project).map_err(Failure::request_failed)?;
        return Ok(Some(to_proto::workspace_edit(positions, uri, &edits)));
    };
    let rename = rename.map_err(Failure::request_failed)?;
    let edits_of = |document: &Document, positions: &Positions<'_>, uri: &Uri| match rename.edits(document, project) {
        Ok(edits) => {
            Ok((uri.clone(), edits.iter().map(|edit| to_proto::text_edit(positions, edit)).collect::<Vec<_>>()))
        }
        Err(doubt) => {
            let line = positions.position(doubt.offset).line + 1;
            Err(format!("on line {line} of {}, {}", document.path(), doubt.reason))
        }
    };
    let mut found = vec![edits_of(document, positions, uri)];
    if let Some((root, own_path)) = &server.open[*uri].script {
        let options = &server.roots[*root].workspace.options;
        let mut scripts = rename.scripts(options, project).map_err(Failure::request_failed)?;
        scripts.remove(own_path.as_str());
        found.extend(references::in_scripts(server, *root, scripts, edits_of));
    }
    let mut changes: HashMap<_, _> = found.into_iter().collect::<Result<_, _>>().map_err(Failure::request_failed)?;
    changes.retain(|_, edits| !edits.is_empty());
    Ok(Some(lsp::WorkspaceEdit { changes: Some(changes), ..Default::default() }))
}
