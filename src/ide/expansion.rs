//! The generated code, laid out for reading.

use super::document::Document;
use crate::rewrite::{self, Rewrite};
use crate::symbols::Project;
use crate::syntax::LambdaSyntax;

impl Document {
    /// What [`expand`](crate::expand) gives for the text.
    pub(crate) fn expand(&self, project: &Project) -> Rewrite<'_> {
        rewrite::expand(&self.path, self.text().as_bytes(), &self.options, project)
    }

    /// The offset of the first statement of the innermost lambda at `offset`.
    pub(crate) fn lambda_body_at(&self, offset: usize) -> Option<usize> {
        self.script.outline.touching(self.clamp(offset..offset)).find_map(|id| {
            let parsed = self.script.parse(id).ok()?;
            let lambdas = LambdaSyntax::all_in(parsed.tree.root());
            let body = lambdas.iter().rfind(|lambda| lambda.node.span().contains(offset))?.body;
            Some(body.parts().next().unwrap_or(body).start())
        })
    }
}
