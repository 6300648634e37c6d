//! The bytes are what two clients and the engine send to `asl debug`. It must not panic, or send a malformed frame.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    #[cfg(fuzzing)]
    asl::feed_proxy(data);
    _ = data;
});
