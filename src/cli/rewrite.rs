//! `asl rewrite` and `asl expand` for one script.

use std::path::Path;

use super::args::{Expand, Format, Rewrite};
use super::destination::Destinations;
use super::inputs::{Input, Inputs, is_stdin};
use super::report::{self, Findings};
use super::status::{Outcome, Status};
use super::{mirror, terminal, watch};
use crate::project::{WorkspaceError, contained, paths, printable, source_map};
use crate::rewrite::{self, Product};
use crate::text::Source;

pub(super) fn run(args: &Rewrite) -> Outcome {
    let path = match &args.path {
        Some(path) if is_stdin(path) || !path.is_dir() => path,
        _ if args.watch => return watch::run(args),
        _ => return mirror::run(args),
    };
    let input = Inputs::one(path, &args.project)?;
    let is_forced_in_vain = args.force && args.out.is_none() && !matches!(args.source_map, Some(Some(_)));
    let folder_flags = [
        ("--out-dir", args.out_dir.is_some()),
        ("--watch", args.watch),
        ("--check", args.check),
        ("--force", is_forced_in_vain),
    ];
    if let Some((flag, _)) = folder_flags.iter().find(|(_, is_given)| *is_given) {
        return Err(WorkspaceError::new(format!(
            "{flag} is for a folder of scripts; one script is written to standard output, or to --out FILE"
        )));
    }
    let source = input.read()?;
    let result = run_reporting(&input, &source, Product::Output, args.format)?;
    let Some(output) = result.output() else { return Ok(Status::InputErrors) };

    let out = args.out.as_deref().filter(|out| !is_stdin(out));
    let mut destinations = Destinations::new(&input, args.force);
    let map_from = |folder: &Path| {
        let folder = paths::absolute(folder).unwrap_or_default();
        let way = input.file.as_ref().map_or_else(|| input.shown.clone(), |file| paths::between(&folder, file));
        source_map::of(&result, &source, &input.script_path, &way)
    };
    let mut output = output.to_vec();
    match &args.source_map {
        Some(Some(file)) if out.is_some_and(|out| paths::is_same_file(out, file)) => {
            return Err(WorkspaceError::new("--out and --source-map name the same file"));
        }
        Some(Some(file)) => {
            let map = source_map::encode(&map_from(file.parent().unwrap_or(Path::new("."))));
            destinations.add_source_map(file, map)?;
        }
        Some(None) if result.is_rewritten => {
            let folder = out.and_then(Path::parent).unwrap_or(Path::new("."));
            let url = map_from(folder).to_data_url().map_err(|error| WorkspaceError::new(error.to_string()))?;
            let decoded = Source::decode(&output);
            let line_end = if decoded.text().contains("\r\n") { "\r\n" } else { "\n" };
            let start = if decoded.bytes().ends_with(b"\n") { "" } else { line_end };
            let comment = decoded.encoding.encode(format!("{start}//# sourceMappingURL={url}{line_end}").into_bytes());
            output.extend(comment);
        }
        _ => {}
    }
    if let Some(out) = out {
        destinations.add_script(out, output)?;
        return destinations.write();
    }
    let status = destinations.write()?;
    if status == Status::Success {
        terminal::print_bytes(&output)?;
    }
    Ok(status)
}

pub(super) fn expand(args: &Expand) -> Outcome {
    let (file, line) = match (split_line(&args.file), args.line) {
        (Some(_), Some(_)) => return Err(WorkspaceError::new("give the line once, as FILE:LINE or with --line")),
        (Some((file, line)), None) => (file, Some(line)),
        (None, line) => (args.file.as_path(), line),
    };
    let input = Inputs::one(file, &args.project)?;
    let source = input.read()?;
    let result = run_reporting(&input, &source, Product::Expansion, Format::Human)?;
    let Some(output) = result.output() else { return Ok(Status::InputErrors) };
    // It is for a terminal, which cannot show UTF-16.
    let shown = match line {
        None => Source::decode(output).bytes().to_vec(),
        Some(line) => rewrite::excerpt::of_line(&result, &source, line).ok_or_else(|| {
            let script = printable::name(&input.shown);
            WorkspaceError::new(format!(
                "there is no lambda on line {line} of `{script}`; `asl list` shows their lines"
            ))
        })?,
    };
    terminal::print_bytes(&shown).map(|()| Status::Success)
}

/// The parts of `FILE:LINE`, unless that is the name of a file.
fn split_line(argument: &Path) -> Option<(&Path, usize)> {
    let (file, line) = argument.to_str()?.rsplit_once(':')?;
    if argument.exists() { None } else { Some((Path::new(file), line.parse().ok()?)) }
}

fn run_reporting<'a>(
    input: &Input,
    source: &'a [u8],
    product: Product,
    format: Format,
) -> Result<rewrite::Rewrite<'a>, WorkspaceError> {
    let result = contained(&input.shown, || rewrite::run(input.job(product), source))?;
    terminal::tell_styled(&report::render(
        &[Findings { path: &input.shown, source, diagnostics: result.diagnostics() }],
        format,
    ));
    Ok(result)
}
