//! The output, whole or for one lambda.

use std::collections::BTreeSet;

use super::document::Document;
use crate::rewrite::{self, Rewrite};
use crate::symbols::Project;
use crate::text::Lines;

impl Document {
    /// What [`rewrite`](crate::rewrite) gives for the text. It converts positions between source and output.
    pub fn rewrite(&self, project: &Project) -> Rewrite<'_> {
        rewrite::rewrite(&self.path, self.text().as_bytes(), &self.options, project)
    }

    /// What [`expand`](crate::expand) gives for the text.
    pub fn expand(&self, project: &Project) -> Rewrite<'_> {
        rewrite::expand(&self.path, self.text().as_bytes(), &self.options, project)
    }

    /// What the innermost lambda at `offset` becomes: the line that it stood on, its body's function and any class.
    /// There is none while the text has errors.
    ///
    /// ```
    /// let text = "void F(int A)\n{\n\tE.AddLambda([A]() { Use(A); });\n\tE.AddLambda([]() { Other(); });\n}";
    /// let document = asl::ide::Document::new("F.as", text, asl::Options::default());
    /// let expansion = document.expand_lambda(text.find("Use").unwrap(), &asl::Project::default()).unwrap();
    /// assert!(expansion.contains("(int& A) { Use(A); }") && !expansion.contains("Other"));
    /// ```
    pub fn expand_lambda(&self, offset: usize, project: &Project) -> Option<String> {
        let lambda = self.in_function(project, offset, |_, analysis| {
            analysis
                .function
                .scopes
                .lambdas
                .iter()
                .map(|lambda| lambda.syntax.node.with_parentheses().span())
                .rfind(|span| span.contains(offset))
        })?;
        let expanded = self.expand(project);
        let text = std::str::from_utf8(expanded.output()?).ok()?;
        let lines = Lines::new(text);
        let parts = expanded.map.outputs_of(lambda, text.len()).map(|part| {
            // Line breaks at either end belong to the neighbours.
            let trimmed = text[part].trim_start();
            let start = part.end - trimmed.len();
            (start, trimmed.trim_end().len())
        });
        let rows: BTreeSet<usize> = parts
            .filter(|&(_, length)| length > 0)
            .flat_map(|(start, length)| lines.row(start)..=lines.row(start + length))
            .collect();
        let line = |&row: &usize| {
            format!(
                "{}{}\n",
                if row > 0 && !rows.contains(&(row - 1)) { "\n" } else { "" },
                &text[lines.span(text, row)]
            )
        };
        Some(rows.iter().map(line).collect::<String>().trim_start_matches('\n').to_owned())
    }
}
