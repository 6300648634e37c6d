//! The generated code, laid out for reading.

use super::document::Document;
use crate::rewrite::{self, Rewrite};
use crate::symbols::Project;

impl Document {
    /// What [`expand`](crate::expand) gives for the text.
    pub(crate) fn expand(&self, project: &Project) -> Rewrite<'_> {
        rewrite::expand(&self.path, self.text().as_bytes(), &self.options, project)
    }
}
