//! Where the lines go in the plugin's C++ and C#. Each function gives the index of the line that will follow them.

use std::ops::Range;

/// The lines, with a bare `#` for each that is under an `#if` or in a block comment. A hook there might never run.
pub(super) fn always_compiled<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let (mut depth, mut is_in_comment) = (0_usize, false);
    let mut compiled = Vec::new();
    for &line in lines {
        is_in_comment |= code(line).starts_with("/*");
        let directive = code(line).strip_prefix('#').filter(|_| !is_in_comment).unwrap_or_default().trim_start();
        depth += usize::from(directive.starts_with("if"));
        compiled.push(if depth > 0 || is_in_comment { "#" } else { line });
        depth = depth.saturating_sub(usize::from(directive.starts_with("endif")));
        is_in_comment &= !line.contains("*/");
    }
    compiled
}

pub(super) fn after_first_include(lines: &[&str]) -> Option<usize> {
    Some(lines.iter().position(|line| code(line).starts_with("#include"))? + 1)
}

pub(super) fn start_of_constructor(lines: &[&str]) -> Option<usize> {
    Some(body_of(lines, "ReadOnlyTargetRules Target")?.start)
}

/// Before the loop that parses the files, and before the comment on it.
pub(super) fn before_parsing(lines: &[&str]) -> Option<usize> {
    let body = body_of(lines, "FAngelscriptPreprocessor::Preprocess()")?;
    let call = body.clone().find(|&index| code(lines[index]).contains("ParseIntoChunks("))?;
    let head = (body.start..call).rfind(|&index| !matches!(code(lines[index]), "" | "{"))?;
    let head = [call, head].into_iter().find(|&index| code(lines[index]).starts_with("for"))?;
    let previous = (0..head).rfind(|&index| !lines[index].trim_start().starts_with("//"))?;
    // Under a braceless `if`, the call would take the loop's place.
    last_code(&lines[..head])?.ends_with([';', '{', '}']).then_some(previous + 1)
}

pub(super) fn end_of_position_conversion(lines: &[&str]) -> Option<usize> {
    let body = body_of(lines, "asCScriptCode::ConvertPosToRowCol(")?;
    let has_names = lines[body.clone()].iter().any(|line| code(line).contains("pos - linePositions[i]"));
    (has_names && code(lines[body.end]) == "}").then_some(body.end)
}

/// Only if the declaration has its line to itself, since the whole line is turned off.
pub(super) fn before_schema_member(lines: &[&str]) -> Option<usize> {
    let is_declaration = |line: &str| code(line).split_whitespace().eq(["UE::GC::FSchemaOwner", "ReferenceSchema;"]);
    let index = lines.iter().position(|line| is_declaration(line))?;
    // A macro or a keyword on the line above would belong to the declaration.
    last_code(&lines[..index])?.ends_with([';', '{', '}', ':']).then_some(index)
}

pub(super) fn after_schema_member(lines: &[&str]) -> Option<usize> {
    Some(before_schema_member(lines)? + 1)
}

/// The lines between the braces of the first function whose head has this text.
fn body_of(lines: &[&str], head: &str) -> Option<Range<usize>> {
    let head = lines.iter().position(|line| code(line).contains(head))?;
    let opening = (head..lines.len()).find(|&index| code(lines[index]).contains('{'))?;
    let mut depth = 0;
    for (index, line) in lines.iter().enumerate().skip(opening) {
        depth += code(line).matches('{').count();
        depth = depth.checked_sub(code(line).matches('}').count())?;
        if depth == 0 {
            return (index > opening && code(lines[opening]).ends_with('{')).then_some(opening + 1..index);
        }
    }
    None
}

fn last_code<'a>(lines: &[&'a str]) -> Option<&'a str> {
    lines.iter().map(|line| code(line)).rfind(|code| !code.is_empty() && !code.starts_with('#'))
}

/// A line less its `//` comment.
fn code(line: &str) -> &str {
    line.split("//").next().unwrap_or_default().trim_start_matches('\u{feff}').trim()
}
