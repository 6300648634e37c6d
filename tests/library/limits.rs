//! Large input works, and absurd input is refused. A test's thread has a small stack, which is part of the test.

use asl::Code;

use crate::{check, plain, rewritten};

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

/// A script in which the type of `expression` is needed.
fn needing_type_of(expression: &str) -> String {
    format!(
        "struct FLink {{ int N; TArray<FLink> Next; FLink opAdd(FLink Other) const {{ return this; }} FLink opNeg() const {{ return this; }}
             FLink Again() const {{ return this; }} }}
         int Either(int A) {{ return A; }} float Either(float A) {{ return A; }}
         void F(int X, float32 Real, FLink Link) {{ int Shared = 0; FLink Own;
             auto Y = [&] {{ return {expression}; }}(); E.AddLambda([Y]() {{ G(Y); }}); }}"
    )
}

/// A rule that typed each link twice would never finish, and one that recursed would reach a limit.
#[test]
fn long_chains_have_a_type() {
    const LINKS: usize = 600;
    let mut chains = vec![
        format!("{}0", "X == 1 ? Shared : ".repeat(LINKS)),
        format!("{}Own", "X == 1 ? Own : ".repeat(LINKS)),
        format!("Real{}", " * 2.0 + X".repeat(LINKS)),
        format!("Own{}", " + Link".repeat(LINKS)),
        format!("\"a\"{}", " + Shared".repeat(LINKS)),
        format!("{}Own", "- ".repeat(LINKS)),
        format!("Own{}.N", ".Next[0]".repeat(LINKS)),
        format!("Own{}", ".Again()".repeat(LINKS)),
        format!("Own.Next{}", ".FilterByPredicate([](auto It) { return It.N > 0; })".repeat(LINKS / 4)),
        format!("{}Shared{}", "Either(".repeat(90), ")".repeat(90)),
        format!("{}0{}", "X == 1 ? (".repeat(90), ") : Shared".repeat(90)),
        format!("{}Shared{}", "[&] { return X > 0 ? ".repeat(40), " : 0; }()".repeat(40)),
    ];
    for operator in ["+", "-", "*", "/", "%", "**", "&", "|", "^", "<<", ">>", ">>>", "==", "<", "&&", "||"] {
        chains.push(format!("Shared{}", format!(" {operator} Shared").repeat(LINKS)));
    }
    for chain in chains {
        assert_eq!(check(&needing_type_of(&chain)), [], "{}", &chain[..60]);
    }
}

#[test]
fn constants_that_double_at_each_step() {
    let doubling: String = (1..60).map(|step| format!("const int C{step} = C{0} + C{0};", step - 1)).collect();
    let statements = format!("const int C0 = 1; {doubling} E.AddLambda([C59]() {{ G(C59); }});");
    assert!(rewritten(&in_function(&statements)).contains("G(C59)"));
}

#[test]
fn a_limit_that_hides_a_type_is_named() {
    let capture = "E.AddLambda([Y]() { G(Y); });";
    let variables: String = (1..200).map(|step| format!("auto V{step} = V{};", step - 1)).collect();
    let classes: String = (1..70).map(|step| format!("class C{step} : C{} {{}}", step - 1)).collect();
    let nested_array = format!("{}int{}", "TArray<".repeat(20), ">".repeat(20));
    for (source, limit) in [
        (needing_type_of(&format!("{}X{}", "Either(".repeat(150), ")".repeat(150))), "100"),
        (in_function(&format!("int V0 = 0; {variables} auto Y = V199; {capture}")), "100"),
        (in_function(&format!("float32 Real = 1; auto Y = Real * (1.0{}); {capture}", " + 1.0".repeat(300))), "256"),
        (in_function(&format!("int{} All; auto Y = All[0]; {capture}", "[]".repeat(65))), "64"),
        (in_function(&format!("{nested_array} All; auto Y = All{}; {capture}", "[0]".repeat(20))), "16"),
        (format!("class C0 {{ int N; }} {classes} void F(C69 Last) {{ auto Y = Last.N; {capture} }}"), "64"),
    ] {
        let diagnostics = check(&source);
        assert!(!diagnostics.is_empty(), "{limit}");
        for diagnostic in diagnostics {
            assert_eq!(diagnostic.code, Code::LimitExceeded, "{}", diagnostic.message);
            assert!(diagnostic.message.contains(limit), "{}", diagnostic.message);
        }
    }
}

#[test]
fn a_limit_never_hides_a_change() {
    let classes: String = (1..70).map(|step| format!("class C{step} : C{} {{}}", step - 1)).collect();
    let source = format!(
        "funcdef int Read(); class C0 {{ void opAddAssign(int&out spare) {{}} }} {classes}
         void f(C69@ last) {{ int x = 1; Read@ read = [&x] {{ return x; }}; last += x; }}"
    );
    let result = asl::rewrite("Test.as", source.as_bytes(), &plain(), &asl::Project::default());
    assert!(String::from_utf8_lossy(result.output().unwrap()).contains("last += x.Value"));
}
