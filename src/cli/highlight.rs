//! `asl highlight`.

use std::fmt::Write;

use clap::builder::styling::{AnsiColor, Style};

use super::args::{Highlight, ProjectArgs};
use super::inputs::Inputs;
use super::status::{Outcome, Status};
use super::terminal;
use crate::ide::Document;
use crate::options::Options;
use crate::project::printable;
use crate::text::Source;

/// A capture name, and how it and the names under it look on a terminal and in HTML. The last that fits wins.
const THEME: &[(&str, Style, &str)] = &[
    ("attribute", AnsiColor::Yellow.on_default(), "color: #953800"),
    ("boolean", AnsiColor::Cyan.on_default(), "color: #0550ae"),
    ("character", AnsiColor::Green.on_default(), "color: #116329"),
    ("comment", AnsiColor::BrightBlack.on_default(), "color: #6e7781"),
    ("constant", AnsiColor::Cyan.on_default(), "color: #0550ae"),
    ("constructor", AnsiColor::Blue.on_default(), "color: #6639ba"),
    ("function", AnsiColor::Blue.on_default(), "color: #6639ba"),
    ("keyword", AnsiColor::Magenta.on_default(), "color: #cf222e"),
    ("module", AnsiColor::Yellow.on_default(), "color: #953800"),
    ("number", AnsiColor::Cyan.on_default(), "color: #0550ae"),
    ("punctuation.special", AnsiColor::BrightMagenta.on_default().bold(), "color: #cf222e; font-weight: bold"),
    ("punctuation.special.capture", AnsiColor::BrightRed.on_default().bold(), "color: #bf3989; font-weight: bold"),
    ("string", AnsiColor::Green.on_default(), "color: #116329"),
    ("string.escape", AnsiColor::Cyan.on_default(), "color: #0550ae"),
    ("type", AnsiColor::Yellow.on_default(), "color: #953800"),
    ("variable.builtin", AnsiColor::Magenta.on_default(), "color: #cf222e"),
    ("variable.capture", AnsiColor::BrightRed.on_default().underline(), "color: #bf3989; text-decoration: underline"),
    ("variable.parameter", Style::new().italic(), "font-style: italic"),
    ("variable.parameter.lambda", AnsiColor::BrightCyan.on_default().italic(), "color: #1b7c83; font-style: italic"),
];

pub(super) fn run(args: &Highlight, color: clap::ColorChoice) -> Outcome {
    let input = Inputs::one(&args.file, &ProjectArgs::default())?;
    let bytes = input.read()?;
    let document = Document::new(
        &input.script_path,
        Source::decode(&bytes).text().trim_start_matches('\u{feff}'),
        Options::default(),
    );
    let text = document.text();
    let mut runs = Vec::new();
    let mut done = 0;
    for highlight in document.highlights(0..text.len()) {
        runs.extend([(&text[done..highlight.range.start], ""), (&text[highlight.range.clone()], highlight.name)]);
        done = highlight.range.end;
    }
    runs.push((&text[done..], ""));

    // Colours are the result here, so they go into a pipe too.
    let has_no_color =
        color == clap::ColorChoice::Auto && std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let page = if args.html {
        html(&input.shown, &runs)
    } else {
        ansi(&runs, color != clap::ColorChoice::Never && !has_no_color)
    };
    terminal::print_always_styled(&page).map(|()| Status::Success)
}

fn ansi(runs: &[(&str, &str)], has_colors: bool) -> String {
    let mut out = String::new();
    for &(text, name) in runs {
        let style = THEME
            .iter()
            .rfind(|(prefix, ..)| has_colors && name.starts_with(prefix))
            .map_or(Style::new(), |&(_, style, _)| style);
        _ = write!(out, "{style}{}{style:#}", printable::text(text));
    }
    out
}

fn html(title: &str, runs: &[(&str, &str)]) -> String {
    let escaped = |text: &str| {
        printable::text(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
    };
    let mut out = format!(
        "<!DOCTYPE html>\n<meta charset=\"utf-8\">\n<title>{}</title>\n<style>\npre {{ tab-size: 4 }}\n",
        escaped(title)
    );
    for (name, _, look) in THEME {
        _ = writeln!(out, ".{name} {{ {look} }}");
    }
    out += "</style>\n<pre><code>";
    for &(text, name) in runs {
        match name {
            "" => out += &escaped(text),
            _ => _ = write!(out, "<span class=\"{}\">{}</span>", name.replace('.', " "), escaped(text)),
        }
    }
    out + "</code></pre>\n"
}
