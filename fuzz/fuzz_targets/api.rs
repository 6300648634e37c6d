//! The bytes are a `Binds.Cache`, or all that an editor sends. What `asl api` writes for them must parse.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    #[cfg(fuzzing)]
    for declarations in asl::read_api(data) {
        let mut parser = tree_sitter::Parser::new();
        parser.set_language(&asl::grammar::LANGUAGE.into()).unwrap();
        assert!(!parser.parse(&declarations, None).unwrap().root_node().has_error(), "{declarations}");
    }
    _ = data;
});
