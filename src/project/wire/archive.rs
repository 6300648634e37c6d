//! Unreal's serialization: little-endian, with no padding.

/// Each method gives `None` for bytes that cannot be what it reads.
pub(crate) struct Archive<'a>(pub &'a [u8]);

impl<'a> Archive<'a> {
    fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    pub fn i8(&mut self) -> Option<i8> {
        Some(i8::from_le_bytes(self.bytes(1)?.try_into().ok()?))
    }

    pub fn i32(&mut self) -> Option<i32> {
        Some(i32::from_le_bytes(self.bytes(4)?.try_into().ok()?))
    }

    pub fn u64(&mut self) -> Option<u64> {
        Some(u64::from_le_bytes(self.bytes(8)?.try_into().ok()?))
    }

    pub fn is_at_end(&self) -> bool {
        self.0.is_empty()
    }

    pub fn bool(&mut self) -> Option<bool> {
        match self.i32()? {
            0 => Some(false),
            1 => Some(true),
            _ => None,
        }
    }

    /// The count includes a final NUL. A negative one is of UTF-16 units.
    pub fn string(&mut self) -> Option<String> {
        let count = self.i32()?;
        let length = usize::try_from(count.unsigned_abs()).ok()?;
        let mut text = match count {
            0 => return Some(String::new()),
            1.. => utf8_or_latin1(self.bytes(length)?),
            ..0 => {
                let (units, _) = self.bytes(length.checked_mul(2)?)?.as_chunks();
                String::from_utf16_lossy(&units.iter().map(|&unit| u16::from_le_bytes(unit)).collect::<Vec<_>>())
            }
        };
        if text.pop()? == '\0' { Some(text) } else { None }
    }

    /// Nothing is allocated for a count, so a wrong one only runs into the end.
    pub fn array<T>(&mut self, mut item: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let count = usize::try_from(self.i32()?).ok()?;
        (0..count).map(|_| item(self)).collect()
    }
}

/// Hazelight's debug adapter writes Latin-1.
fn utf8_or_latin1(bytes: &[u8]) -> String {
    match std::str::from_utf8(bytes) {
        Ok(text) => text.to_owned(),
        Err(_) => bytes.iter().copied().map(char::from).collect(),
    }
}

/// Writes what [`Archive`] reads.
#[derive(Default)]
pub(crate) struct ArchiveWriter(pub Vec<u8>);

impl ArchiveWriter {
    pub fn i8(&mut self, value: i8) {
        self.0.extend(value.to_le_bytes());
    }

    pub fn i32(&mut self, value: i32) {
        self.0.extend(value.to_le_bytes());
    }

    pub fn u64(&mut self, value: u64) {
        self.0.extend(value.to_le_bytes());
    }

    pub fn bool(&mut self, value: bool) {
        self.i32(value.into());
    }

    /// Anything but ASCII goes as UTF-16, since the engine and its clients disagree on what other bytes mean.
    pub fn string(&mut self, text: &str) {
        if text.is_empty() {
            self.i32(0);
        } else if text.is_ascii() {
            self.i32(text.len() as i32 + 1);
            self.0.extend(text.bytes().chain([0]));
        } else {
            let units: Vec<u16> = text.encode_utf16().chain([0]).collect();
            self.i32(-(units.len() as i32));
            self.0.extend(units.into_iter().flat_map(u16::to_le_bytes));
        }
    }

    pub fn array<T>(&mut self, items: &[T], write: impl Fn(&T, &mut Self)) {
        self.i32(items.len() as i32);
        for item in items {
            write(item, self);
        }
    }
}
