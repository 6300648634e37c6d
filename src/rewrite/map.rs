//! Which source text each part of the output came from.

use crate::text::Span;

/// Output from one offset up to the next segment's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Segment {
    pub output: usize,
    pub source: usize,
    /// Copied byte for byte, and not generated for the one offset `source`.
    pub is_copy: bool,
}

impl Segment {
    const UNCHANGED: Self = Self { output: 0, source: 0, is_copy: true };
}

/// With no segments, the output is the source.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct PositionMap {
    segments: Vec<Segment>,
}

impl PositionMap {
    pub(super) fn push(&mut self, segment: Segment) {
        self.truncate(segment.output);
        let continues = |last: &Segment| {
            let advance = if last.is_copy { segment.output - last.output } else { 0 };
            last.is_copy == segment.is_copy && last.source + advance == segment.source
        };
        if !self.segments.last().is_some_and(continues) {
            self.segments.push(segment);
        }
    }

    /// Forgets the output from this offset on.
    pub(super) fn truncate(&mut self, output: usize) {
        while self.segments.pop_if(|last| last.output >= output).is_some() {}
    }

    /// Adds what `other` says of a part of its output, which now starts at `start`.
    pub(super) fn push_part(&mut self, other: &Self, part: Span, start: usize) {
        if part.is_empty() {
            return;
        }
        self.push(Segment { output: start, source: other.source_offset(part.start), ..other.segment_at(part.start) });
        let later = &other.segments[other.segments.partition_point(|segment| segment.output <= part.start)..];
        for &segment in later.iter().take_while(|segment| segment.output < part.end) {
            self.push(Segment { output: segment.output - part.start + start, ..segment });
        }
    }

    pub(super) fn is_generated(&self, output: usize) -> bool {
        !self.segment_at(output).is_copy
    }

    /// Each segment with the span of the output that it covers, in order.
    pub fn segments(&self, output_length: usize) -> impl Iterator<Item = (Segment, Span)> {
        let has_gap = self.segments.first().is_none_or(|first| first.output > 0);
        let all = has_gap.then_some(Segment::UNCHANGED).into_iter().chain(self.segments.iter().copied());
        let ends = all.clone().skip(1).map(|next| next.output).chain([output_length]);
        all.zip(ends).map(|(segment, end)| (segment, Span::new(segment.output, end)))
    }

    pub fn segment_at(&self, output: usize) -> Segment {
        let before = &self.segments[..self.segments.partition_point(|segment| segment.output <= output)];
        before.last().copied().unwrap_or(Segment::UNCHANGED)
    }

    pub fn source_offset(&self, output: usize) -> usize {
        let segment = self.segment_at(output);
        segment.source + if segment.is_copy { output - segment.output } else { 0 }
    }

    /// Where a source offset was copied to, or else the text generated for the nearest offset before it.
    pub fn output_offset(&self, source: usize) -> usize {
        let ends = self.segments.iter().skip(1).map(|next| next.output).chain([usize::MAX]);
        let copy = self.segments.iter().zip(ends).find(|(segment, end)| {
            segment.is_copy
                && source.checked_sub(segment.source).is_some_and(|distance| distance < end - segment.output)
        });
        let generated = || {
            self.segments
                .iter()
                .rev()
                .filter(|segment| !segment.is_copy && segment.source <= source)
                .max_by_key(|segment| segment.source)
        };
        copy.map(|(segment, _)| segment.output + (source - segment.source))
            .or_else(|| Some(generated()?.output))
            .unwrap_or(source)
    }
}
