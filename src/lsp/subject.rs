//! The open document that a request is about.

use std::ops::Range;

use gen_lsp_types::{self as lsp, Uri};

use super::client::Client;
use super::failure::{Answer, Failure};
use super::from_proto;
use super::positions::Positions;
use super::server::Server;
use crate::ide::Document;
use crate::symbols::Project;

pub(super) struct Subject<'a> {
    pub uri: &'a Uri,
    pub document: &'a Document,
    pub version: i32,
    pub project: &'a Project,
    pub client: Client,
    pub positions: Positions<'a>,
}

impl<'a> Subject<'a> {
    pub fn of(server: &'a Server, uri: &'a Uri) -> Answer<Self> {
        let Some(open) = server.open.get(uri) else {
            return Err(Failure::invalid_params(format!("{uri} is not open")));
        };
        let (document, client) = (&open.document, server.client);
        let positions = Positions::new(document.text(), client.unit());
        Ok(Self { uri, document, version: open.version, project: server.project_of(open), client, positions })
    }

    /// With the offset of the cursor.
    pub fn at(server: &'a Server, cursor: &'a lsp::TextDocumentPositionParams) -> Answer<(Self, usize)> {
        let subject = Self::of(server, &cursor.text_document.uri)?;
        let offset = from_proto::offset(subject.document, cursor.position, subject.client.unit());
        Ok((subject, offset))
    }

    pub fn range(&self, range: lsp::Range) -> Range<usize> {
        from_proto::range(self.document, range, self.client.unit())
    }
}
