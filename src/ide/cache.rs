//! The reports on a document's declarations that still hold after edits.

use crate::analysis::{self, File, Report};
use crate::diagnostic::Diagnostic;
use crate::symbols::Dependencies;
use crate::syntax::{Container, DeclarationId, Limit};
use crate::text::Span;

#[derive(Default)]
pub(super) struct Cache {
    project_revision: u64,
    /// In source order.
    entries: Vec<Entry>,
    /// The conclusion from all the reports. Each move of the cursor asks for it again.
    pub diagnostics: Option<Vec<Diagnostic>>,
}

/// A declaration gives the same report wherever its text, its surroundings and the symbols that it uses are the same.
struct Entry {
    report: Report,
    /// There are none where more than that matters, and then the report does not outlive an edit.
    surroundings: Option<Surroundings>,
    dependencies: Dependencies,
}

/// What analysis reads of the script outside a declaration.
#[derive(PartialEq)]
struct Surroundings {
    holder: Option<Container>,
    scope: String,
    /// The directives that lead into each `#if` branch around it.
    branches: Vec<Vec<String>>,
    /// How many branches its container starts in, and how many of those it is not in.
    container_branches: (usize, usize),
}

impl Surroundings {
    fn of(file: File<'_>, id: DeclarationId) -> Option<Self> {
        let outline = &file.script.outline;
        let declaration = &outline.declarations[id];
        if file.script.neighbour_on_line(declaration.span.end).is_some() {
            return None;
        }
        let container_start = declaration.parent.and_then(|parent| outline.declarations[parent].brace).unwrap_or(0);
        let branches = file.conditions.at(declaration.span.start).iter();
        Some(Self {
            holder: outline.holder_of(declaration),
            scope: file.symbols.own.scope_of(id).to_owned(),
            branches: branches.map(|branch| branch.directives().into_iter().map(str::to_owned).collect()).collect(),
            container_branches: (
                file.conditions.at(container_start).len(),
                file.conditions.beyond(container_start, declaration.span.start).len(),
            ),
        })
    }
}

impl Cache {
    /// Follows an edit that replaced `range`.
    pub fn follow(&mut self, range: Span, growth: isize) {
        self.diagnostics = None;
        self.entries.retain(|entry| entry.surroundings.is_some() && !entry.report.span.touches(range));
        for entry in self.entries.iter_mut().filter(|entry| entry.report.span.start > range.end) {
            entry.report.shift(growth);
        }
    }

    pub fn forget_users_of(&mut self, changed: &Dependencies) {
        self.entries.retain(|entry| !entry.dependencies.overlap(changed));
    }

    /// Forgets everything if the project has changed.
    pub fn follow_project(&mut self, project_revision: u64) {
        if self.project_revision != project_revision {
            *self = Self { project_revision, ..Self::default() };
        }
    }

    /// The reports that a conclusion needs. Only the declarations that have none are parsed and analysed.
    pub fn reports(&mut self, file: File<'_>) -> Result<Vec<&Report>, Limit> {
        let mut known = std::mem::take(&mut self.entries).into_iter().peekable();
        for id in analysis::wanted_declarations(file) {
            let (span, surroundings) = (file.script.outline.declarations[id].own_span(), Surroundings::of(file, id));
            while known.next_if(|entry| entry.report.span < span).is_some() {}
            let entry = match known.next_if(|entry| entry.report.span == span && entry.surroundings == surroundings) {
                Some(entry) => entry,
                None => {
                    let parsed = file.script.parse(id)?;
                    let (report, dependencies) =
                        file.symbols.dependencies_of(|| analysis::analyze(file, id, &parsed).0);
                    // The wording of a syntax error goes by the lines around it.
                    let can_last = !report.is_broken && !dependencies.reads_bodies;
                    Entry { surroundings: surroundings.filter(|_| can_last), report, dependencies }
                }
            };
            self.entries.push(entry);
        }
        Ok(self.entries.iter().map(|entry| &entry.report).collect())
    }
}
