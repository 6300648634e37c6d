//! Compiles the committed parser.

fn main() {
    let mut build = cc::Build::new();
    build.std("c11").include("grammar/src").flag_if_supported("-utf-8");
    for file in ["grammar/src/parser.c", "grammar/src/scanner.c"] {
        build.file(file);
        println!("cargo::rerun-if-changed={file}");
    }
    build.compile("tree-sitter-angelscript-lambda");
}
