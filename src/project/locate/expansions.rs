//! How much longer the engine's preprocessor makes a line, which it does before the compiler counts columns.
//!
//! These are estimates. A name's number differs from run to run, and engines differ in what they generate.

use crate::syntax::ast::{Hole, View, text_of};
use crate::syntax::{Kind, Node};
use crate::text::Span;

/// The text that the engine replaces, and about how long the replacement is.
pub(super) fn expansion(node: Node<'_>) -> Option<(Span, usize)> {
    let length = node.text().len();
    match node.kind() {
        Kind::NameLiteral => Some((node.span(), "__STATIC_NAME(123)".len())),
        Kind::FormatString => {
            let holes: Vec<_> = node.parts().filter(|part| part.is(Kind::Interpolation)).collect();
            let starts = std::iter::once(node.start() + 2).chain(holes.iter().map(|hole| hole.end()));
            let ends = holes.iter().map(|hole| hole.start()).chain([node.end() - 1]);
            let texts = starts.zip(ends).filter(|(start, end)| start < end).count();
            let hole_growth = |hole: &Node<'_>| {
                let formatting = hole.token(":").map_or(0, |_| "FString::ApplyFormat((), \"\")".len() - 1);
                let echo = hole
                    .token("=")
                    .map_or(0, |_| text_of(Hole::of(*hole).and_then(Hole::value)).len() + "\" = \"+()".len() - 1);
                ".Append()".len() - 2 + formatting + echo
            };
            Some((
                node.span(),
                length - 3
                    + "(FString())".len()
                    + texts * ".Append(\"\")".len()
                    + holes.iter().map(hole_growth).sum::<usize>(),
            ))
        }
        Kind::RangeForStatement => {
            let added =
                "auto _Iterator = .Iterator();_Iterator.CanProceed;   __auto_constref_type = _Iterator.Proceed();"
                    .len();
            let close = node.token(")")?.span();
            Some((close, added - 1))
        }
        _ => None,
    }
}

/// The offset in a line that an engine's count of bytes stands for, and whether any expansion comes before it.
pub(super) fn unshift(line: Span, counted: usize, expansions: &[(Span, usize)]) -> (usize, bool) {
    let (mut offset, mut left) = (line.start, counted);
    let mut is_shifted = false;
    for &(span, length) in expansions.iter().filter(|(span, _)| line.covers(*span)) {
        let Some(gap) = span.start.checked_sub(offset) else { continue };
        if left <= gap {
            break;
        }
        is_shifted = true;
        (offset, left) = if left < gap + length { (span.start, 0) } else { (span.end, left - gap - length) };
    }
    ((offset + left).min(line.end), is_shifted)
}
