//! `asl locate`.

use std::io::{self, BufRead};
use std::path::{Path, PathBuf};

use super::args::Locate;
use super::inputs::configured_source;
use super::status::{Outcome, Status};
use super::terminal::{self, unless_pipe_closed};
use crate::project::locate::{Locator, LogFilter};
use crate::project::{Workspace, WorkspaceError, paths};

pub(super) fn run(args: &Locate) -> Outcome {
    let mut locator = Locator::new(args.root.clone(), args.target.map(Into::into), args.layout.map(Into::into));
    if args.positions.is_empty() {
        return filter(locator, args);
    }
    let mut out = String::new();
    for argument in &args.positions {
        let (file, line, column) = split(argument)
            .ok_or_else(|| WorkspaceError::new(format!("`{argument}` is not FILE:LINE or FILE:LINE:COLUMN")))?;
        let compiled = locator.open(Path::new(file))?;
        let found = match column {
            Some(column) => compiled.locate_at_run_time(line, column, None),
            None => compiled.locate(line, None),
        };
        let found = found.ok_or_else(|| WorkspaceError::new(format!("`{file}` has no line {line}")))?;
        let note = found.note();
        out += &format!("{}:{}:{}{note}\n", paths::shown(&compiled.source), found.position.line, found.position.column);
    }
    terminal::print_bytes(out.as_bytes()).map(|()| Status::Success)
}

/// From the right, since a Windows path has a colon of its own.
fn split(argument: &str) -> Option<(&str, usize, Option<usize>)> {
    let number = |text| str::rsplit_once(text, ':').and_then(|(rest, digits)| Some((rest, digits.parse().ok()?)));
    let (rest, last) = number(argument)?;
    Some(number(rest).map_or((rest, last, None), |(file, line)| (file, line, Some(last))))
}

/// Each line is passed on as soon as it is read, so that a growing log can be followed.
fn filter(locator: Locator, args: &Locate) -> Outcome {
    let root = match (&args.root, configured_source()?) {
        (Some(given), _) => given.clone(),
        (None, Some(configured)) => configured,
        (None, None) if Path::new("Script").is_dir() => PathBuf::from("Script"),
        (None, None) => PathBuf::from("."),
    };
    let mut filter = LogFilter::new(locator, Workspace::open(&root, args.root.as_deref())?);
    let mut input = io::stdin().lock();
    let mut line = Vec::new();
    let mut pass_on = || {
        while input.read_until(b'\n', &mut line)? > 0 {
            let (text, line_end) =
                line.split_at(line.len() - line.iter().rev().take_while(|byte| b"\r\n".contains(byte)).count());
            let rewritten = filter.rewrite(&String::from_utf8_lossy(text));
            terminal::write_bytes(&[rewritten.as_ref().map_or(text, String::as_bytes), line_end].concat())?;
            line.clear();
        }
        Ok(())
    };
    unless_pipe_closed(pass_on()).map(|()| Status::Success)
}
