//! Mistakes in what a lambda captures.

use asl::{Code, Options, Project};

use super::{assert_file, assert_fix, assert_only, assert_only_with, in_method};
use crate::{check, plain};

#[test]
fn uncaptured_locals() {
    let code = Code::UncapturedLocal;
    assert_fix(
        "E.AddLambda([]() { Take(«Count» + Count); });",
        code,
        "E.AddLambda([Count]() { Take(Count + Count); });",
    );
    assert_fix(
        "E.AddLambda([this]() { Log(f\"{«Count» :.2}\"); });",
        code,
        "E.AddLambda([this, Count]() { Log(f\"{Count :.2}\"); });",
    );
    assert_fix(
        "int Health = 1; E.AddLambda([]() { Take(«Health»); });",
        code,
        "int Health = 1; E.AddLambda([Health]() { Take(Health); });",
    );
    assert_fix(
        "E.AddLambda([]() { E.AddLambda([]() { Take(«Count»); }); });",
        code,
        "E.AddLambda([Count]() { E.AddLambda([Count]() { Take(Count); }); });",
    );
    assert_fix(
        "E.AddLambda([]() { E.AddLambda([«Count»]() { Take(Count); }); });",
        code,
        "E.AddLambda([Count]() { E.AddLambda([Count]() { Take(Count); }); });",
    );
    assert_fix("E.AddLambda([int «Cuont»]() { Take(Count); });", code, "E.AddLambda([int Count]() { Take(Count); });");
    assert_fix(
        "E.AddLambda([]() { Log(Health < «Count», 1 > (2)); });",
        code,
        "E.AddLambda([Count]() { Log(Health < Count, 1 > (2)); });",
    );
    assert_fix(
        "E.AddLambda([]() { Log(A < «Count», B > (2)); });",
        code,
        "E.AddLambda([Count]() { Log(A < Count, B > (2)); });",
    );
}

#[test]
fn names_that_are_out_of_scope_are_not_locals() {
    for statements in [
        "{ int Health = 1; } E.AddLambda([]() { Take(Health); });",
        "E.AddLambda([]() { Take(Health); }); int Health = 1;",
        "for (int Health : Find(this, []() { Take(Health); })) {}",
        "E.AddLambda([](int Count) { Take(Count); Other.Count = Pick(Count = 1) + Count::Max; });",
        "\n#if EDITOR\nint Health = 1;\n#else\nE.AddLambda([]() { Take(Health); });\n#endif\n",
    ] {
        assert_eq!(check(&in_method(statements)), [], "{statements}");
    }
}

#[test]
fn capture_lists() {
    assert_fix(
        "E.AddLambda([Count, «Count»]() { Take(Count); });",
        Code::DuplicateCapture,
        "E.AddLambda([Count]() { Take(Count); });",
    );
    assert_fix(
        "E.AddLambda([=, «=»]() { Take(Count); });",
        Code::DuplicateCapture,
        "E.AddLambda([=]() { Take(Count); });",
    );
    assert_fix(
        "E.AddLambda([«Count»](int Count) { Take(Count); });",
        Code::DuplicateCapture,
        "E.AddLambda([](int Count) { Take(Count); });",
    );
    assert_fix(
        "G(this, [«Count» /* why */, Health] { Take(Health); });",
        Code::UnusedCapture,
        "G(this, [/* why */ Health] { Take(Health); });",
    );
    assert_only("E.AddLambda([=, «&»]() {});", Code::DuplicateCapture);
    assert_fix(
        "E.AddLambda([«Count», Health]() { Take(Health); });",
        Code::UnusedCapture,
        "E.AddLambda([Health]() { Take(Health); });",
    );
    assert_fix(
        "E.AddLambda([int «Helth»]() { Take(Helth); });",
        Code::MisspeltCapture,
        "E.AddLambda([int Health]() { Take(Health); });",
    );
    assert_fix(
        "E.AddLambda([«count»]() { Take(count); });",
        Code::UnknownCaptureType,
        "E.AddLambda([Count]() { Take(Count); });",
    );
}

#[test]
fn references() {
    let code = Code::CaptureByReference;
    assert_fix("E.AddLambda([«&Health»]() { Health += 1; });", code, "E.AddLambda([]() { Health += 1; });");
    assert_fix("E.AddLambda([«int &N = 1»]() { Take(N); });", code, "E.AddLambda([int N = 1]() { Take(N); });");
    assert_fix("[«float& Count»] { Take(Count); }();", code, "[&Count] { Take(Count); }();");
    assert_fix("[«&Count»] { Take(--Count); }();", code, "[Count] { Take(--Count); }();");
    assert_fix(
        "for (int I = 0; I < 3; ++I) E.AddLambda([&]() { Take(«I»); });",
        code,
        "for (int I = 0; I < 3; ++I) E.AddLambda([&, I]() { Take(I); });",
    );
    assert_fix(
        "int& Alias = Health; E.AddLambda([«int& Alias»]() { Take(Alias); });",
        code,
        "int& Alias = Health; E.AddLambda([int Alias]() { Take(Alias); });",
    );
    assert_only("int N = 0; auto F = [&] { N += 1; }; { int N = 1; «F»(); }", code);
    assert_only("int N = 0; Log(f\"{«[&]» { N += 1; return N; }()}\");", Code::UnsupportedUse);
    assert_only(
        "\n#if EDITOR\nint N;\n#else\nint N;\n#endif\nE.AddLambda([«&N»]() { N += 1; });",
        Code::DirectiveInTheWay,
    );
    assert_fix("int N = 0; [] { «N» += 1; }();", Code::UncapturedLocal, "int N = 0; [&N] { N += 1; }();");

    let guarded = |captures: &str| {
        format!(
            "struct FGuard {{ FGuard() {{}} FGuard(int Level) {{}} ~FGuard() {{}} void Touch() {{}} }} void F() {{ FGuard G(1); E.AddLambda([{captures}]() {{ G.Touch(); }}); }}"
        )
    };
    assert_only_with(&Options::default(), &guarded("«&G»"), code, Some(&guarded("G")));

    let (out, copied) = ("void f(int&out n) { [«&n»] { n = 1; }(); }", "void f(int&out n) { [n] { n = 1; }(); }");
    let [refusal] = &asl::check("T.as", out.replace(['«', '»'], "").as_bytes(), &plain(), &Project::default())[..]
    else {
        panic!()
    };
    assert_eq!(refusal.code, code);
    assert_eq!(asl::check("T.as", copied.as_bytes(), &plain(), &Project::default())[0].code, Code::LostChange);
}

#[test]
fn copies_that_are_mistakes() {
    let code = Code::LostChange;
    assert_fix("int N = 0; [N] { «N» = N + 1; }();", code, "int N = 0; [&N] { N = N + 1; }();");
    assert_fix("FVector V; auto F = [=] { «V».X = 1; };", code, "FVector V; auto F = [=, &V] { V.X = 1; };");
    assert_fix("TArray<int> All; [=] { «All».Add(1); }();", code, "TArray<int> All; [=, &All] { All.Add(1); }();");
    assert_fix("bool B = false; [B] { if (!B) «B» = true; }();", code, "bool B = false; [&B] { if (!B) B = true; }();");
    assert_fix("[Health] { «Health» -= 1; Take(Health); }();", code, "[] { Health -= 1; Take(Health); }();");
    assert_fix(
        "int& Alias = Health; [Alias] { «Alias»++; Take(Alias); }();",
        code,
        "int& Alias = Health; [&Alias] { Alias++; Take(Alias); }();",
    );
    assert_only("E.AddLambda([Count]() { «Count» += 1; });", code);
    assert_fix("int N = 0; [&, N] { «N» += 1; }();", code, "int N = 0; [&] { N += 1; }();");
    assert_fix(
        "int Best = 0; auto See = [Best](int S) { if (S > Best) «Best» = S; }; See(1); Take(Best);",
        code,
        "int Best = 0; auto See = [&Best](int S) { if (S > Best) Best = S; }; See(1); Take(Best);",
    );
    for (before, code) in [
        ("FTimerHandle T;", Code::CapturedTooEarly),
        ("FTimerHandle T = Engine();", Code::CopiedBeforeAssignment),
        ("FTimerHandle T; Engine(T);", Code::CopiedBeforeAssignment),
        ("FTimerHandle T; while (IsBusy())", Code::CopiedBeforeAssignment),
    ] {
        let timer = |capture: &str| format!("{before} T = System::SetTimer([{capture}] {{ Stop(T); }}, 1.0, true);");
        assert_fix(&timer("«T»"), code, &timer("&T"));
    }
    let counter = |method: &str, capture: &str, name: &str| {
        format!("struct FCounter {{ int N; {method} }} void F() {{ FCounter C; [{capture}] {{ {name}.Go(); }}(); }}")
    };
    let bump = "void Go() { if (N < 3) N += 1; }";
    assert_only_with(&Options::default(), &counter(bump, "C", "«C»"), code, Some(&counter(bump, "&C", "C")));
    for does_more in ["void Go() { N += 1; Show(N); }", "void Go() { int N = 0; N += 1; }", "void Go() {}"] {
        assert_eq!(check(&counter(does_more, "C", "C")), [], "{does_more}");
    }
    for meant in [
        "int N = 0; [N] mutable { N += 1; }();",
        "[Health] mutable { Health += 1; }();",
        "int N = 0; auto F = [N] { N += 1; return N; };",
        "bool B = false; E.AddLambda([B]() { if (B) return; B = true; });",
        "AThing Other = this; [Other] { Other.Health = 1; Other.Take(1); }();",
        "FScale S = Scale; [S] { S.Execute(1); }();",
        "int N = 1; N = [N] { return N + 1; }();",
        "int N = 1; N = [N] { N += 1; return N; }(); Take(N);",
        "[Count] { Count += 1; Take(Count); }(); Take(Count);",
        "FScale S; S = [S](float32 X) once mutable { return S.Execute(X); };",
    ] {
        assert_eq!(check(&in_method(meant)), [], "{meant}");
    }
}

#[test]
fn values_that_cannot_be_copied() {
    let code = Code::UncopyableCapture;
    assert_file("void F(FIntegrationTest& T) { E.AddLambda([«T»]() { T.AssertTrue(true); }); }", code);
    let lock = |capture: &str| {
        format!(
            "struct FLock {{ private void opAssign(FLock Other) {{}} }} void Use(FLock L) {{}} void F() {{ FLock L; [{capture}] {{ Use(L); }}(); }}"
        )
    };
    assert_only_with(&Options::default(), &lock("«L»"), code, Some(&lock("&L")));
}

#[test]
fn unknown_types() {
    let code = Code::UnknownCaptureType;
    assert_only("auto Pawn = GetPawn(); E.AddLambda([«Pawn»]() { Use(Pawn); });", code);
    assert_only("auto Pawn = GetPawn(); E.AddLambda([=]() { E.AddLambda([=]() { Use(«Pawn»); }); });", code);
    assert_only("E.AddLambda([«Pawn = GetPawn()»]() { Use(Pawn); });", code);
    assert_only("E.AddLambda([«NetDriver»]() { Use(NetDriver); });", code);
    assert_only("\n#if EDITOR\nint X;\n#else\nfloat X;\n#endif\nE.AddLambda([«X»]() { Use(X); });", code);
    assert_eq!(check(&in_method("auto Pawn = GetPawn(); E.AddLambda([APawn Pawn]() { Use(Pawn); });")), []);
}

#[test]
fn a_choice_that_would_give_a_copy_is_refused() {
    for statement in [
        "[=] { Part near; (first ? «far» : near).grow(); }();",
        "[=] { Part near; Part@ chosen = first ? near : «far»; }();",
        "[=] { keep(first ? spare.part : «gear».get()); }();",
        "[=] { Part@ other; const Part@ chosen = first ? «gear».view() : other; }();",
        "[=] { (first ? spare.name : «gear».names[0]).resize(0); }();",
        "[=]() mutable { int other = 0; (first ? «count» : other) = 1; }();",
    ] {
        let source = format!(
            "class Part {{ void grow() {{}} }}
            class Gear {{ Part part; string name; array<string> names; Part& get() {{ return part; }}
                const Part& view() const {{ return part; }} }}
            Gear spare;
            void keep(Part@ part) {{}}
            void f(bool first, int count, Gear@ gear) {{ Part far; {statement} }}"
        );
        assert_only_with(&plain(), &source, Code::UnsupportedUse, None);
    }
}

#[test]
fn copies_of_script_objects() {
    const CLASSES: &str = "class Base { void m() const {} } class Derived : Base {} class Leaf { void m() const {} }\n\
        class Needy { Needy(int a) {} void m() {} } class Copied { Copied(const Copied&in other) {} void m() {} }\n\
        interface Shape { void m(); }\n";
    let source = |parameter: &str, lambda: &str| format!("{CLASSES}void f({parameter}) {{ g({lambda}); }}");
    for (code, parameter, marked, mended) in [
        (Code::InexactCopy, "Leaf& a", "[«a»]() { a.m(); }", "[Leaf@ a]() { a.m(); }"),
        (Code::InexactCopy, "const Base&in a", "[=]() { «a».m(); }", "[=, const Base@ a]() { a.m(); }"),
        (Code::UnsupportedUse, "Needy a", "[«Needy a»]() { a.m(); }", "[Needy@ a]() { a.m(); }"),
        (Code::UnsupportedUse, "Needy a", "[«a»] { g([a] { a.m(); }); }", "[Needy@ a] { g([a] { a.m(); }); }"),
        (Code::UnsupportedUse, "Needy a", "[&a] { g([«a»] { a.m(); }); }", "[&a] { g([Needy@ a] { a.m(); }); }"),
        (Code::UnsupportedUse, "Copied@ a", "[«Copied a»]() { a.m(); }", "[Copied@ a]() { a.m(); }"),
        (Code::UnsupportedUse, "Shape@ a", "[«Shape a»]() { a.m(); }", "[Shape@ a]() { a.m(); }"),
    ] {
        assert_only_with(&plain(), &source(parameter, marked), code, Some(&source(parameter, mended)));
    }
    for (parameter, entry) in
        [("const Leaf&in a", "a"), ("Base a", "a"), ("Base& a", "Base a"), ("Needy@ a", "a"), ("Copied a", "a")]
    {
        let source = source(parameter, &format!("[{entry}]() {{ a.m(); }}"));
        assert_eq!(asl::check("Test.as", source.as_bytes(), &plain(), &Project::default()), [], "{source}");
    }
    for head in ["void opAssign(const T&in other)", "T(const T&in other)"] {
        let class = |capture: &str| format!("class T {{ int n; {head} {{ [{capture}] {{ n = other.n; }}(); }} }}");
        assert_only_with(&plain(), &class("«other»"), Code::UnsupportedUse, Some(&class("const T@ other")));
    }
}

#[test]
fn a_type_from_a_namespace_in_use_is_spelt_in_full() {
    let source = "namespace n { class Box {} } void f() { using namespace n; Box@ b; [b](Box@ c) { show(b); }(b); }";
    let output = asl::rewrite("Test.as", source.as_bytes(), &plain(), &Project::default()).output().unwrap().to_vec();
    let output = String::from_utf8(output).unwrap();
    assert_eq!(output.matches("Box@").count(), output.matches("n::Box@").count() + 1, "{output}");
}

#[test]
fn a_copy_is_no_fix_for_a_reference_that_is_changed() {
    assert_file("void F(int& Out) { Done.AddLambda([«&Out»]() { ++Out; }); }", Code::CaptureByReference);
}
