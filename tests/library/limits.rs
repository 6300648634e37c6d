//! Large input works, and absurd input is refused. A test's thread has a small stack, which is part of the test.

use asl::Code;

use crate::{check, rewritten};

fn in_function(statements: &str) -> String {
    format!("class A {{ void F(int X) {{\n{statements}\n}} }}")
}

const LAMBDA: &str = "E.AddLambda([X]() { G(X); });";

#[test]
fn five_thousand_lambdas() {
    for separator in ["\n", " ", "\n} void F(int X) {\n"] {
        assert_eq!(rewritten(&in_function(&[LAMBDA; 5000].join(separator))).matches("E.AddUFunction(").count(), 5000);
    }
}

#[test]
fn five_hundred_branches() {
    let chain: String = (0..500).map(|index| format!("if (X == {index}) {LAMBDA}\nelse ")).collect();
    assert_eq!(rewritten(&in_function(&format!("{chain} {LAMBDA}"))).matches("E.AddUFunction(").count(), 501);
}

#[test]
fn nesting_up_to_the_limits() {
    let nested = format!("{}G(X);{}", "E.AddLambda([=]() {\n".repeat(64), "});\n".repeat(64));
    assert_eq!(rewritten(&in_function(&nested)).matches("E.AddUFunction(").count(), 64);
    let deep = format!("{}{}{}", "namespace N {".repeat(63), in_function(LAMBDA), "}".repeat(63));
    assert!(rewritten(&deep).contains("E.AddUFunction("));
    let sum = format!("E.AddLambda([=]() {{ G(X{}); }});", " + X".repeat(9000));
    assert!(rewritten(&in_function(&sum)).contains("int& X"));
    let ty = format!("{}int{}", "TArray<".repeat(2000), ">".repeat(2000));
    assert!(rewritten(&in_function(&format!("E.AddLambda([{ty} Y]() {{ G(Y); }});"))).contains("E.AddUFunction("));
}

#[test]
fn beyond_the_limits() {
    let sources = [
        in_function(&format!("{}{}", "E.AddLambda([=]() {".repeat(65), "});".repeat(65))),
        in_function(&format!("G([]() {{}}(){});", " + X".repeat(70_000))),
        in_function(&format!("{}{LAMBDA}{}", "{".repeat(20_000), "}".repeat(20_000))),
        in_function(&format!("{}{LAMBDA}", "#if A\n".repeat(1000))),
        format!("{}{}{}", "namespace N {".repeat(64), in_function(LAMBDA), "}".repeat(64)),
        in_function(LAMBDA) + &" ".repeat(8 << 20),
    ];
    for source in sources {
        assert_eq!(check(&source).iter().map(|diagnostic| diagnostic.code).collect::<Vec<_>>(), [Code::LimitExceeded]);
    }
    let large_without_lambdas = "void F() {}\n".repeat(1 << 20);
    assert_eq!(rewritten(&large_without_lambdas), large_without_lambdas);
}

#[test]
fn runs_of_unclosed_brackets_are_refused() {
    for opening in ["(", "[", "G([X](", "E.AddLambda([]() {", "A<"] {
        let diagnostics = check(&in_function(&format!("E.AddLambda([]() {{ {}", opening.repeat(5000))));
        assert!(diagnostics.len() == 1 && diagnostics[0].is_error(), "{opening}: {diagnostics:?}");
    }
}
