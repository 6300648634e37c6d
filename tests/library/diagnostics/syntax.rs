//! Lambdas and scripts that are malformed.

use asl::{Code, Options, Project};

use super::{assert_file, assert_fix, assert_only, assert_only_with, in_method};
use crate::{check, plain, rewritten};

#[test]
fn malformed_lambdas() {
    let code = Code::MalformedLambda;
    assert_fix("E.AddLambda([]() { Take(1); }«»", code, "E.AddLambda([]() { Take(1); });");
    assert_fix(
        "E.AddLambda([]() {\n\t\t\tTake(1);\n\t\t}«»\n\t\tTake(2);",
        code,
        "E.AddLambda([]() {\n\t\t\tTake(1);\n\t\t});\n\t\tTake(2);",
    );
    assert_fix("E.AddLambda([]() { Take(1); })«»", code, "E.AddLambda([]() { Take(1); });");
    assert_fix("E.AddLambda([]() { Take(1)«» });", code, "E.AddLambda([]() { Take(1); });");
    assert_only("E.AddLambda([]() «{»\n\t\t\tTake(1);", code);
    assert_only("E.AddLambda(«[Count»", code);
    assert_eq!(check(&in_method("E.AddLambda([])\nauto D = [Count] { return Count; };"))[0].code, code);
    assert_only("E.AddLambda(«[Count](int»", code);
    assert_only("SetTimer(«[Count](), 1.0);»", code);
}

#[test]
fn no_half_typed_lambda_is_rewritten_or_missed() {
    let whole =
        "OnHit.AddLambda([int Count, Extra = 2](int Damage) once -> void { if (Count > 0) { Log(f\"{Extra}\"); } });";
    for length in whole.find('[').unwrap() + 1..whole.len() {
        for after in ["", "\n\t\tTake(2);"] {
            let source = in_method(&format!("{}{after}", &whole[..length]));
            assert_eq!(
                check(&source).iter().map(|diagnostic| diagnostic.code).collect::<Vec<_>>(),
                [Code::MalformedLambda],
                "{source}"
            );
        }
    }
}

#[test]
fn a_syntax_error_elsewhere_is_left_to_the_engine() {
    let lambda = "OnHit.AddLambda([Count](int Damage) { Take(Count); });";
    let sources = [
        in_method(&format!("int X = ;\n{lambda}")),
        in_method("int X = ; OnHit.AddLambda([X](int Damage) { Take(X); });"),
        in_method(&format!("Health = Health + ;\n{lambda}")),
        in_method(&format!("Take(1 +;\n{lambda}")),
        in_method(&format!("Take(1)\n{lambda}")),
        in_method(&format!("int X = 5\n{lambda}")),
        in_method(&format!("Take(1, $ 2\n{lambda}")),
        in_method(&format!("this is not code at all;\n{lambda}")),
        in_method(&format!("{lambda}\nint X = ;")),
        in_method(&format!("{lambda}\nTake(")),
        format!("{}\nclass ABroken {{ void F() {{ if (", in_method(lambda)),
        in_method(&format!("{lambda}\nTake(1 2);")),
        in_method(lambda).replace("void Take(int Number) {}", "void Take(int Number) { if (Number > 0) { Number. }"),
        in_method(lambda).replace("void Next() {}", "void Next( {}"),
        format!("int = 3;\n{}\nvoid Last() {{", in_method(lambda)),
    ];
    for source in sources {
        assert!(rewritten(&source).contains("OnHit.AddUFunction("), "{source}");
    }
    for source in [
        "void F() { G([1, 2]); int[] A = [3]; }",
        "void F() { A[0](1) ",
        "// E.AddLambda([X]() {\nvoid F() { G(\"[]() {\"); ",
    ] {
        assert_eq!(rewritten(source), source);
    }
}

#[test]
fn a_syntax_error_that_may_hide_a_lambda_is_refused() {
    assert_file("void F() { E.AddLambda([] {}); }\nvoid G() { [A] «{»", Code::MalformedLambda);
    assert_file("void F() { E.AddLambda([] {}); return «, B[]» {};\nif (A) [}", Code::MalformedLambda);
}

#[test]
fn a_lambda_that_is_misread_after_a_syntax_error_is_not_missed() {
    for line in ["UFUNCTION(BlueprintOverride", "UPROPERTY(", "[meta", "enum E { A UMETA("] {
        let source =
            format!("class A\n{{\n\t{line}\n\tvoid F(int N)\n\t{{\n\t\tLater(this, [N]() {{ Use(N); }});\n\t}}\n}}");
        let codes: Vec<_> = check(&source).iter().map(|diagnostic| diagnostic.code).collect();
        assert_eq!(codes, [Code::MalformedLambda], "{source}");
    }
    let marked = "Fn@ Make(int step)\n{\n\tenum E {\n\treturn «[step]»(int x) { return x + step; };\n}";
    assert_only_with(&plain(), marked, Code::MalformedLambda, None);
}

#[test]
fn the_line_that_is_half_typed_is_the_one_shown() {
    let (lambda, code) = ("OnHit.AddLambda([Count](int Damage) { Take(Count); });", Code::MalformedLambda);
    assert_only(&format!("«Print(»\n\t\t{lambda}"), code);
    let last_method = |statement: &str| format!("\tvoid Next()\n\t{{\n\t\t{statement}\n\t}}");
    assert_file(&in_method(lambda).replace("\tvoid Next() {}", &last_method("if (Health > 0) «{»")), code);

    assert_only("E.AddLambda([]() «{»\n\t\t\tenum E { A UMETA(\n\t\t});", code);

    let source = in_method("E.AddLambda([Where]() { Use(Where); });").replace("int Health;", "FVector = Where;");
    let [diagnostic] = &check(&source)[..] else { panic!("{source}") };
    assert_eq!(diagnostic.related[0].message, "this syntax error may be the cause");
}

#[test]
fn directives_in_the_way() {
    for statements in [
        "E.AddLambda([\n«#if EDITOR»\nCount\n#endif\n]() { Take(Count); });",
        "E.AddLambda([]() {\n«#if EDITOR»\n});\n#endif\n",
        "\n#if EDITOR\nE.AddLambda([]() {\n«#else»\nTake(1);\n#endif\n});",
        "E.AddLambda([]() {\n«#restrict usage allow A»\n});",
        "E.AddLambda([]() { for (int X : Xs)\n«#if EDITOR»\nTake(X);\n#else\nTake(0);\n#endif\n});",
        "Engine(this,\n«#if EDITOR»\n[]() {}\n#endif\n);",
        "\n#if RELEASE\nint Health = 5;\n#endif\nE.AddLambda([«Health»]() { Take(Health); });",
        "\n#if RELEASE\nif (Count > 5) {\n«#else»\nif (Count > 0) {\n#endif\nE.AddLambda([]() {});\n}",
    ] {
        assert_only(statements, Code::DirectiveInTheWay);
    }
    for (before, after) in [(" {", ""), ("", "{")] {
        let heads = format!(
            "#if !RELEASE\nvoid Go(int Step, bool bDebug){before}\n#else\nvoid Go(int Step){before}\n#endif\n{after}"
        );
        let diagnostics = check(&format!("class A {{\n{heads} E.AddLambda([Step]() {{ Use(Step); }}); }} }}"));
        assert!(diagnostics.iter().any(|diagnostic| diagnostic.code == Code::DirectiveInTheWay), "{diagnostics:?}");
    }
}

#[test]
fn targets() {
    assert_file("void f(«Door@» d) { g([d]() { return open(x); }); }", Code::WrongTarget);
    assert_only_with(
        &plain(),
        "«UFUNCTION()»\nvoid F() { E.AddLambda([]() { G(n\"A\"); }); }",
        Code::WrongTarget,
        None,
    );
    assert_only_with(&plain(), "void f(int size) { g([=]() { h(«size» = 2); }); }", Code::AmbiguousArgument, None);
}

#[test]
fn damaged_utf16_is_refused_only_if_it_has_a_lambda() {
    for (text, is_refused) in [("void F() { G([]() {}); }", true), ("void F() { G[0](); }", false)] {
        let units = [0xFEFF].into_iter().chain(text.encode_utf16()).chain("//".encode_utf16()).chain([0xD800]);
        let bytes: Vec<u8> = units.flat_map(u16::to_le_bytes).collect();
        let result = asl::rewrite("Test.as", &bytes, &Options::default(), &Project::default());
        assert_eq!(result.output(), (!is_refused).then_some(&bytes[..]));
        assert_eq!(
            result.diagnostics().first().map(|diagnostic| diagnostic.code),
            is_refused.then_some(Code::InvalidEncoding)
        );
    }
}

#[test]
fn a_fix_keeps_the_encoding_of_its_file() {
    let script =
        |captures: &str| format!("\u{FEFF}// é🚪\r\nvoid F(int N) {{ E.AddLambda([{captures}]() {{ G(N); }}); }}");
    let encodings: [fn(String) -> Vec<u8>; 3] = [
        String::into_bytes,
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        let source = encode(script(""));
        let diagnostics = asl::check("Test.as", &source, &Options::default(), &Project::default());
        let edits = &diagnostics[0].fix.as_ref().unwrap().edits;
        assert_eq!(asl::apply_edits(&source, edits), Ok(encode(script("N"))));
    }
}

#[test]
fn edits_that_do_not_fit_the_file_are_refused() {
    let apply = |ranges: &[(usize, usize)]| {
        let edits: Vec<_> =
            ranges.iter().map(|&(start, end)| asl::TextEdit { range: start..end, text: "x".into() }).collect();
        asl::apply_edits("aéb".as_bytes(), &edits).ok()
    };
    assert_eq!(apply(&[(0, 1), (1, 3)]), Some(b"xxb".to_vec()));
    for ranges in [&[(0, 2)][..], &[(3, 5)], &[(1, 0)], &[(3, 4), (0, 1)]] {
        assert_eq!(apply(ranges), None, "{ranges:?}");
    }
}
