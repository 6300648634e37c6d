//! Between a document's offsets and an editor's points.

use super::document::Document;
use crate::text::{Point, Unit};

impl Document {
    /// The point of an offset. One inside a character gives that character's start, and one past the text its end.
    ///
    /// ```
    /// use asl::ide::{Document, Point, Unit};
    ///
    /// let document = Document::new("A.as", "\n/*🚪*/ int X;", asl::Options::default());
    /// let offset = document.text().find("int").unwrap();
    /// assert_eq!(document.point(offset, Unit::Utf8), Point { line: 1, column: 9 });
    /// assert_eq!(document.offset(Point { line: 1, column: 7 }, Unit::Utf16), offset);
    /// ```
    pub fn point(&self, offset: usize, unit: Unit) -> Point {
        self.editor_lines().point(self.text(), offset, unit)
    }

    /// The offset of a point. One past the end of its line gives that end, and one past the last line the text's.
    pub fn offset(&self, point: Point, unit: Unit) -> usize {
        self.editor_lines().offset(self.text(), point, unit)
    }
}
