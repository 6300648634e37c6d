//! The format for people: a diagnostic with its marks under the code, and its fix applied.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Padding, Patch, Renderer, Snippet};

use super::excerpt::Excerpt;
use crate::diagnostic::Diagnostic;
use crate::project::printable;
use crate::text::Lines;

pub(super) fn render(path: &str, text: &str, lines: &Lines, diagnostic: &Diagnostic) -> String {
    let path = &*printable::name(path);
    let help = printable::text(&diagnostic.help);
    let mut marks = vec![&diagnostic.range];
    marks.extend(diagnostic.related.iter().map(|related| &related.range));
    if let Some(fix) = &diagnostic.fix {
        marks.extend(fix.edits.iter().map(|edit| &edit.range));
    }
    let excerpt = Excerpt::around(&marks, text, lines);

    // Given a path, the renderer adds the column that it counts in the excerpt, which is wrong once that is cut.
    let snippet_path = if excerpt.is_cut() { None } else { Some(path) };
    let mut marked = Snippet::source(&excerpt.text)
        .path(snippet_path)
        .line_start(excerpt.first_line)
        .annotation(AnnotationKind::Primary.span(excerpt.range_of(&diagnostic.range)));
    for related in &diagnostic.related {
        let range = excerpt.range_of(&related.range);
        marked = marked.annotation(AnnotationKind::Context.span(range).label(printable::text(&related.message)));
    }

    let level = if diagnostic.is_error() { Level::ERROR } else { Level::WARNING };
    let title = level.clone().primary_title(printable::text(&diagnostic.message)).id(diagnostic.code.as_str());
    let mut groups = Vec::new();
    let code = if excerpt.is_cut() {
        let origin = Origin::path(path).line(diagnostic.position.line).char_column(diagnostic.position.column);
        groups.push(title.element(origin));
        Group::with_level(level).element(marked).element(Padding)
    } else {
        title.element(marked)
    };
    match &diagnostic.fix {
        Some(fix) => {
            let patches =
                fix.edits.iter().map(|edit| Patch::new(excerpt.range_of(&edit.range), printable::text(&edit.text)));
            let mended =
                Snippet::source(&excerpt.text).path(snippet_path).line_start(excerpt.first_line).patches(patches);
            groups.extend([code, Level::HELP.secondary_title(help).element(mended)]);
        }
        None => groups.push(code.element(Level::HELP.message(help))),
    }
    Renderer::styled().render(&groups)
}
