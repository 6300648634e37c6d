//! The first byte picks the target, and the rest is the script.

#![no_main]

#[path = "../../tests/support/promises.rs"]
mod promises;

use asl::Target;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let [choice, source @ ..] = data {
        promises::hold_for(source, if choice % 2 == 0 { Target::Unreal } else { Target::Plain });
    }
});
