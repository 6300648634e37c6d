//! Unreal's serialization: little-endian, with no padding. Each method gives `None` for bytes that cannot be that.

pub(super) struct Archive<'a>(pub &'a [u8]);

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
            1.. => String::from_utf8_lossy(self.bytes(length)?).into_owned(),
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
