//! SplitMix64, so that a seed means the same program on every machine and with every version of every crate.

pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((bits ^ (bits >> 31)) % limit as u64) as usize
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[self.below(items.len())])
    }
}

/// `ASL_SEED` sets the first seed, and `ASL_PROGRAMS` how many there are.
pub fn seeds(default_count: u64) -> std::ops::Range<u64> {
    let setting = |name: &str, default| {
        std::env::var(name).map_or(default, |text| text.parse().unwrap_or_else(|_| panic!("{name} must be a number")))
    };
    let (first, count) = (setting("ASL_SEED", 1), setting("ASL_PROGRAMS", default_count));
    assert!(count > 0, "ASL_PROGRAMS must be at least 1");
    first..first + count
}
