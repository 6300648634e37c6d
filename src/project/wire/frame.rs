//! A frame is an `i32` length, a byte for its type, and a body.

use std::io::{self, ErrorKind, Read};

use super::archive::Archive;
use super::kind;

/// The engine reads no longer frame.
const LONGEST_REQUEST: usize = 1 << 20;

/// Far above any real message.
const LONGEST_REPLY: usize = 256 << 20;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Frame {
    pub kind: u8,
    pub body: Vec<u8>,
}

/// What the length of a frame counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Framing {
    /// From Hazelight's engine. Its clients read only this.
    Body,
    /// From the community's port, and towards every engine.
    TypeAndBody,
}

impl Frame {
    pub fn empty(kind: u8) -> Self {
        Self { kind, body: Vec::new() }
    }

    pub fn to_bytes(&self, framing: Framing) -> Vec<u8> {
        let length = self.body.len() + usize::from(framing == Framing::TypeAndBody);
        [&(length as u32).to_le_bytes()[..], &[self.kind], &self.body].concat()
    }
}

pub(crate) struct FrameReader<R> {
    reader: R,
    /// An engine's is unknown until its first frame.
    framing: Option<Framing>,
    longest: usize,
}

impl<R: Read> FrameReader<R> {
    pub fn of_engine(reader: R) -> Self {
        Self { reader, framing: None, longest: LONGEST_REPLY }
    }

    pub fn of_client(reader: R) -> Self {
        Self { reader, framing: Some(Framing::TypeAndBody), longest: LONGEST_REQUEST }
    }

    /// A wrong length is an error of the kind `InvalidData`.
    pub fn read(&mut self) -> io::Result<Frame> {
        let mut length = [0; 4];
        self.reader.read_exact(&mut length)?;
        let length = u32::from_le_bytes(length) as usize;
        if length > self.longest || (length == 0 && self.framing == Some(Framing::TypeAndBody)) {
            let reason = format!("a message has the wrong length {length} (the limit is {})", self.longest);
            return Err(io::Error::new(ErrorKind::InvalidData, reason));
        }
        let mut kind = [0];
        self.reader.read_exact(&mut kind)?;
        let mut frame = Frame::empty(kind[0]);

        // This much is there in either framing.
        self.append(&mut frame.body, length.saturating_sub(1))?;
        if self.framing.is_none() {
            let counts_type = length > 0 && is_whole(&frame);
            self.framing = Some(if counts_type { Framing::TypeAndBody } else { Framing::Body });
        }
        if self.framing == Some(Framing::Body) && length > 0 {
            self.append(&mut frame.body, 1)?;
        }
        Ok(frame)
    }

    /// Nothing is allocated for a count, so a wrong one only runs into the end.
    fn append(&mut self, body: &mut Vec<u8>, count: usize) -> io::Result<()> {
        let read = self.reader.by_ref().take(count as u64).read_to_end(body)?;
        if read < count { Err(ErrorKind::UnexpectedEof.into()) } else { Ok(()) }
    }
}

/// Whether an engine's first frame lacks no byte.
fn is_whole(frame: &Frame) -> bool {
    let mut archive = Archive(&frame.body);
    let parsed = match frame.kind {
        kind::DIAGNOSTICS => skip_string_and_array(&mut archive, |item| {
            item.string()?;
            (0..4).try_for_each(|_| item.i32().map(drop))
        }),
        kind::REPLACE_ASSET_DEFINITION => skip_string_and_array(&mut archive, |item| skip_strings(item, 1)),
        kind::DATABASE => skip_strings(&mut archive, 1),
        kind::HAS_STOPPED => skip_strings(&mut archive, 3),
        kind::BREAK_FILTERS => archive.array(|item| skip_strings(item, 2)).map(drop),
        kind::DATABASE_SETTINGS | kind::CLEAR_DATA_BREAKPOINTS => return frame.body.len().is_multiple_of(4),
        _ => return is_strings_and_numbers(&frame.body),
    };
    parsed.is_some() && archive.is_at_end()
}

/// A guess for a message of any type: what reads as text is a string, and all else is a number of four bytes.
fn is_strings_and_numbers(body: &[u8]) -> bool {
    // With this byte a string that has lost its end is whole again, and so is not taken for numbers.
    let padded = [body, &[0]].concat();
    let mut rest = &padded[..];
    while rest.len() > 1 {
        let Some(after_number) = rest.get(size_of::<i32>()..) else { return false };
        // The count of an array of two strings may read as a string of one letter.
        let is_count = after_text(after_number).is_some();
        rest = if is_count { after_number } else { after_text(rest).unwrap_or(after_number) };
    }
    !rest.is_empty()
}

/// The bytes after a string, if they start with one that reads as text.
fn after_text(bytes: &[u8]) -> Option<&[u8]> {
    let mut archive = Archive(bytes);
    let text = archive.string()?;
    let is_text = !text.is_empty() && !text.contains(|letter| letter < '\t');
    is_text.then_some(archive.0)
}

fn skip_strings(archive: &mut Archive<'_>, count: usize) -> Option<()> {
    (0..count).try_for_each(|_| archive.string().map(drop))
}

fn skip_string_and_array(archive: &mut Archive<'_>, skip_item: fn(&mut Archive<'_>) -> Option<()>) -> Option<()> {
    archive.string()?;
    archive.array(skip_item).map(drop)
}
