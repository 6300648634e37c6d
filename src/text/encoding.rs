use std::borrow::Cow;

/// How a file stores its text. A byte-order mark is kept as the text's first character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    /// UTF-8, or any legacy code page that agrees with it on ASCII.
    Bytes,
    Utf16LittleEndian,
    Utf16BigEndian,
}

impl Encoding {
    /// With no byte-order mark, UTF-16 shows in the zero bytes of its first two characters.
    fn of(file: &[u8]) -> Self {
        match file {
            [0xFF, 0xFE, ..] | [1..=127, 0, 1..=127, 0, ..] => Self::Utf16LittleEndian,
            [0xFE, 0xFF, ..] | [0, 1..=127, 0, 1..=127, ..] => Self::Utf16BigEndian,
            _ => Self::Bytes,
        }
    }

    /// Turns what [`Source::bytes`] gave, edited or not, back into a file.
    pub fn encode(self, bytes: Vec<u8>) -> Vec<u8> {
        let to_bytes = match self {
            Self::Bytes => return bytes,
            Self::Utf16LittleEndian => u16::to_le_bytes,
            Self::Utf16BigEndian => u16::to_be_bytes,
        };
        String::from_utf8_lossy(&bytes).encode_utf16().flat_map(to_bytes).collect()
    }
}

/// A decoded file.
pub(crate) struct Source<'a> {
    bytes: Cow<'a, [u8]>,
    pub encoding: Encoding,
    /// Where a UTF-16 file first could not be decoded. Encoding it again would lose that unit.
    pub damage: Option<usize>,
}

impl<'a> Source<'a> {
    pub fn decode(file: &'a [u8]) -> Self {
        let encoding = Encoding::of(file);
        let from_bytes = match encoding {
            Encoding::Bytes => return Self { bytes: Cow::Borrowed(file), encoding, damage: None },
            Encoding::Utf16LittleEndian => u16::from_le_bytes,
            Encoding::Utf16BigEndian => u16::from_be_bytes,
        };
        let (units, odd_byte) = file.as_chunks();
        let mut text = String::with_capacity(units.len());
        let mut damage = None;
        for decoded in char::decode_utf16(units.iter().copied().map(from_bytes)) {
            damage = damage.or(decoded.is_err().then_some(text.len()));
            text.push(decoded.unwrap_or(char::REPLACEMENT_CHARACTER));
        }
        damage = damage.or((!odd_byte.is_empty()).then_some(text.len()));
        Self { bytes: Cow::Owned(text.into_bytes()), encoding, damage }
    }

    /// Text that is already decoded, as [`Self::bytes`] gives it.
    pub fn of_decoded(bytes: &'a [u8]) -> Self {
        Self { bytes: Cow::Borrowed(bytes), encoding: Encoding::Bytes, damage: None }
    }

    /// What output is copied from: UTF-8, but for any legacy bytes in the file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// What is parsed. Each legacy byte and NUL has a stand-in, so offsets agree with [`Self::bytes`].
    pub fn text(&self) -> Cow<'_, str> {
        match std::str::from_utf8(&self.bytes) {
            Ok(text) if memchr::memchr(0, &self.bytes).is_none() => Cow::Borrowed(text),
            _ => {
                let mut text = String::with_capacity(self.bytes.len());
                for chunk in self.bytes.utf8_chunks() {
                    text.push_str(&chunk.valid().replace('\0', " "));
                    text.extend(chunk.invalid().iter().map(|_| '?'));
                }
                Cow::Owned(text)
            }
        }
    }
}
