use super::span::Span;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// A place in a file, as people count: lines and characters, both from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// The line. Only `\n` ends one, as in the compiler.
    pub line: usize,
    /// The character within the line. A tab is one, and a byte-order mark is none.
    pub column: usize,
}

/// Where the lines of a text start. Rows count from 0.
#[derive(Clone, Debug)]
pub(crate) struct Lines {
    starts: Vec<usize>,
    length: usize,
}

impl Lines {
    pub fn new(text: &str) -> Self {
        let first = if text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len_utf8() } else { 0 };
        let later = memchr::memchr_iter(b'\n', text.as_bytes()).map(|newline| newline + 1);
        Self { starts: std::iter::once(first).chain(later).collect(), length: text.len() }
    }

    pub fn count(&self) -> usize {
        self.starts.len()
    }

    pub fn row(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start <= offset).saturating_sub(1)
    }

    pub fn start(&self, row: usize) -> usize {
        self.starts.get(row).copied().unwrap_or(self.length)
    }

    /// A row without its line end.
    pub fn span(&self, text: &str, row: usize) -> Span {
        Span::new(self.start(row), self.start(row + 1) - self.line_end(text, row).len())
    }

    /// `"\n"`, `"\r\n"`, or nothing for the last row.
    pub fn line_end(&self, text: &str, row: usize) -> &'static str {
        match self.starts.get(row + 1) {
            Some(&next) if text[..next].ends_with("\r\n") => "\r\n",
            Some(_) => "\n",
            None => "",
        }
    }

    /// The white space that starts the line of `offset`.
    pub fn indentation<'t>(&self, text: &'t str, offset: usize) -> &'t str {
        let rest = &text[self.start(self.row(offset))..];
        &rest[..rest.len() - rest.trim_start_matches([' ', '\t']).len()]
    }

    /// Counts on from an earlier offset and its position, so that many places on one long line take linear time.
    pub fn position_after(&self, earlier: Option<(usize, Position)>, text: &str, offset: usize) -> Position {
        let line = self.row(offset) + 1;
        let (start, column) = match earlier {
            Some((at, position)) if position.line == line && (self.start(line - 1)..=offset).contains(&at) => {
                (at, position.column)
            }
            _ => (self.start(line - 1), 1),
        };
        let between = text.as_bytes().get(start..offset).unwrap_or_default();
        Position { line, column: column + between.iter().filter(|&&byte| !is_continuation(byte)).count() }
    }
}

fn is_continuation(byte: u8) -> bool {
    byte & 0xC0 == 0x80
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_and_skip_the_byte_order_mark() {
        let text = "\u{feff}é=1\r\nb";
        let lines = Lines::new(text);
        assert_eq!(lines.position_after(None, text, text.find('=').unwrap()), Position { line: 1, column: 2 });
        assert_eq!(lines.position_after(None, text, 0), Position { line: 1, column: 1 });
        assert_eq!([lines.line_end(text, 0), lines.line_end(text, 1)], ["\r\n", ""]);
    }
}
