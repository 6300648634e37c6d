//! One mistake gives one diagnostic, in the right place, and its fix mends it.

use asl::{Code, Options, Project};

use crate::{apply, check, plain, rewritten};

/// Puts statements in a method, with a few declarations to use.
fn in_method(statements: &str) -> String {
    format!(
        "event void FOnHit(int Damage);\ndelegate float32 FScale(float32 Value);\n\
         class AThing : AActor\n{{\n\tFOnHit OnHit;\n\tFScale Scale;\n\tint Health;\n\tUObject Handle;\n\
         \tvoid Take(int Number) {{}}\n\tvoid Run(int Count)\n\t{{\n\t\t{statements}\n\t}}\n\n\tvoid Next() {{}}\n}}\n"
    )
}

/// `«` and `»` stand around the text that the one diagnostic must point at.
#[track_caller]
fn assert_only_with(options: &Options, marked: &str, code: Code, mended: Option<&str>) {
    let source = marked.replace(['«', '»'], "");
    let result = asl::rewrite("Test.as", source.as_bytes(), options, &Project::default());
    let [diagnostic] = result.diagnostics() else { panic!("{marked}\n{:#?}", result.diagnostics()) };
    let (before, rest) = source.split_at(diagnostic.range.start);
    let (inside, after) = rest.split_at(diagnostic.range.len());
    assert_eq!(
        (diagnostic.code, format!("{before}«{inside}»{after}").as_str()),
        (code, marked),
        "{}",
        diagnostic.message
    );
    assert_eq!(result.output().is_none(), diagnostic.is_error());
    assert!(!diagnostic.help.is_empty());

    let fixed = diagnostic.fix.as_ref().map(|fix| apply(&source, fix));
    assert_eq!(fixed.as_deref(), mended);
    if let Some(fixed) = fixed {
        assert_eq!(asl::check("Test.as", fixed.as_bytes(), options, &Project::default()), [], "{fixed}");
    }
}

#[track_caller]
fn assert_file(marked: &str, code: Code) {
    assert_only_with(&Options::default(), marked, code, None);
}

#[track_caller]
fn assert_only(marked: &str, code: Code) {
    assert_file(&in_method(marked), code);
}

#[track_caller]
fn assert_fix(marked: &str, code: Code, mended: &str) {
    assert_only_with(&Options::default(), &in_method(marked), code, Some(&in_method(mended)));
}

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
        "int& Own = Health; E.AddLambda([«int& Own»]() { Take(Own); });",
        code,
        "int& Own = Health; E.AddLambda([int Own]() { Take(Own); });",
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
            "struct FGuard {{ ~FGuard() {{}} }} void F() {{ FGuard G(1); E.AddLambda([{captures}]() {{ G.Touch(); }}); }}"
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
    assert_fix("int& N = Health; [N] { «N»++; Take(N); }();", code, "int& N = Health; [&N] { N++; Take(N); }();");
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
        ("FTimerHandle T; while (Engine())", Code::CopiedBeforeAssignment),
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
fn algorithms() {
    let assert_only = |marked: &str, code| assert_only(&format!("TArray<FVector> All; {marked}"), code);
    assert_only("«Engine()».Sort([](int A, int B) { return A < B; });", Code::UnknownArray);
    assert_only("TSet<int> Set; «Set».SortBy([](int A) { return A; });", Code::UnknownArray);
    assert_only("All.SortBy(«[](auto V)» { return V; });", Code::SignatureMismatch);
    assert_only("All.Transform(«[](auto V)» {});", Code::SignatureMismatch);
    assert_only("All.Transform(«[&](auto V)» { return All; });", Code::SignatureMismatch);
    assert_only("All.Sort([](auto A, auto B) { return «A.X - B.X»; });", Code::SignatureMismatch);
    assert_only("All.CountIf(«[](auto V)» {});", Code::SignatureMismatch);
    assert_only("All.MinElementBy(«[](auto V)» { return Engine(V); });", Code::UnknownResult);
    assert_only("const TArray<int> Fixed; «Fixed».Sort([] { return true; });", Code::UnsupportedUse);
    assert_only("«All.Transform([] { return 1; })».Sort([] { return true; });", Code::UnsupportedUse);
    assert_file("void F(TArray<int> All) { «All».RemoveAll([] { return true; }); }", Code::UnsupportedUse);
    let property = "class AH : AActor { TArray<int> GetAll() property { return Own; } void F() { «All».Sort([] { return true; }); } }";
    assert_file(property, Code::UnsupportedUse);
    assert_only("const TSet<int> Set; «Set».RemoveAll([] { return true; });", Code::UnsupportedUse);
    assert_only("const TArray<int> Fixed; «Fixed».ForEach([](int& A) { A = 1; });", Code::UnsupportedUse);
    assert_only(
        "TMap<int, int> Map; Map.ForEach([](auto P) { [P] { «P».RemoveCurrent(); }(); });",
        Code::UnsupportedUse,
    );
    let mismatch = |before: &str, after: &str| {
        let call = |parameter| format!("TArray<AActor> All; All.CountIf([]({parameter} A) {{ return true; }});");
        assert_fix(&call(before), Code::SignatureMismatch, &call(after));
    };
    mismatch("«APawn»", "AActor");
    mismatch("«int»", "AActor");
    mismatch("«AActor&»", "AActor");

    let own = "delegate bool FTest(int V);\nmixin int CountIf(TArray<int>& All, FTest Test) { return 0; }\n\
               void F(TArray<int>& All) { All.CountIf([](int V) { return true; }); }";
    assert!(rewritten(own).contains("All.CountIf(FTest("));
}

#[test]
fn latest() {
    let code = Code::MisusedLatest;
    assert_file("void F(int N) { E.AddLambda([N]() «latest» { Use(N); }); }", code);
    assert_only("auto F = [Count]() «latest» { Take(Count); }; E.AddLambda(F);", code);
    assert_only("Handle = E.AddLambda([Count]() «latest» { Take(Count); });", code);
    assert_only("E.AddWeakLambda(Handle, [Count]() «latest» { Take(Count); });", code);
    assert_only_with(&plain(), "void f(int n) { g([n]() «latest» { use(n); }); }", code, None);
}

#[test]
fn latest_is_advised_only_where_it_would_help() {
    let helps = |statements: &str| {
        let source = format!("class UT : UGameplayAbility {{ void Tick(float Time) {{ {statements} }} }}");
        check(&source).iter().map(|found| (found.code, found.help.contains("latest"))).collect::<Vec<_>>()
    };
    assert_eq!(helps("Handle = OnHit.AddLambda([Time]() { Use(Time); });"), [(Code::ClosureEveryTick, false)]);
    assert_eq!(helps("OnHit.RemoveLambda(Handle); Handle = OnHit.AddLambda([Time]() { Use(Time); });"), []);
    let timer = "System::SetTimer([Time]() { Use(Time); }, 1.0, false);";
    assert_eq!(helps(timer), []);
    assert_eq!(helps(&format!("while (Go()) {timer}")), []);
    assert_eq!(helps("while (Go()) if (Now()) { System::SetTimer([] {}, 1.0, false); break; }"), []);
}

#[test]
fn closures_in_tick_are_reported_only_where_they_pile_up() {
    let in_tick = |statements: &str| {
        format!(
            "event void FOnHit();\ndelegate void FDone();\nvoid Call(FDone Task) {{ Task.Execute(); }}\n\
             class AT : AActor {{ FOnHit OnHit; FDone Done; FDone Kept; FDone Lent; void Keep(FDone Task) {{ Kept = Task; }}\n\
             FDone Lend() {{ return Lent; }} void Tick(float Time) {{ {statements} }} }}"
        )
    };
    const LAMBDA: &str = "[Time]() { Use(Time); }";
    for (call, piles_up) in [
        ("OnHit.AddLambda(λ);", true),
        ("OnHit.Clear(); OnHit.AddLambda(λ);", false),
        ("OnHit.Clear(); OnHit.AddLambda([] {}); OnHit.AddLambda(λ);", true),
        ("AT Fresh = Cast<AT>(SpawnActor(AT)); Fresh.OnHit.AddLambda(λ);", false),
        ("Done.BindLambda(λ);", false),
        ("Lent.BindLambda(λ);", true),
        ("Call(λ);", false),
        ("Keep(λ);", true),
        ("System::SetTimer(λ, 1.0, false);", false),
        ("System::SetTimer(λ, 1.0, true);", true),
        ("Studio::After(this, λ);", true),
    ] {
        let with = |lambda: &str| in_tick(&call.replace('λ', lambda));
        if piles_up {
            let marked = with("«[Time]()» { Use(Time); }");
            let mended = if call.starts_with("Lent") || call.starts_with("Keep") {
                with(LAMBDA).replace("FDone();", "FDone() owning;")
            } else {
                with("[Time]() latest { Use(Time); }")
            };
            assert_only_with(&Options::default(), &marked, Code::ClosureEveryTick, Some(&mended));
        } else {
            assert_eq!(check(&with(LAMBDA)), [], "{call}");
        }
    }
}

#[test]
fn warnings_can_be_allowed() {
    let unused = "E.AddLambda([Count]() {});";
    let codes = |source: &str| check(&in_method(source)).iter().map(|found| found.code).collect::<Vec<_>>();
    assert_eq!(codes(&format!("{unused} // asl: allow ASL101")), []);
    assert_eq!(codes(&format!("// asl: allow ASL102, ASL101: it is a marker\n// and more\n{unused}")), []);
    assert_eq!(codes(&format!("// asl: allow ASL102\n{unused}")), [Code::UnusedCapture]);
    assert_eq!(codes(&format!("Take(1); // asl: allow ASL101\n{unused}")), [Code::UnusedCapture]);
    assert_eq!(codes("E.AddLambda([]() { Take(Count); }); // asl: allow ASL003"), [Code::UncapturedLocal]);

    let mut options = Options::default();
    options.allow.push("ASL101".to_owned());
    assert_eq!(asl::check("T.as", in_method(unused).as_bytes(), &options, &Project::default()), []);
}

#[test]
fn in_a_struct() {
    let in_struct = |statement: &str| format!("struct FS {{ int N; void F(UButton B) {{ {statement} }} }}");
    assert_file(&in_struct("B.OnClicked.AddLambda(«[]()» {});"), Code::UnsupportedPlace);
    assert_file(&in_struct("auto G = «[]() once» {}; G();"), Code::UnsupportedPlace);
    assert_file(&in_struct("auto G = [] { return N; }; Log(f\"{«G»()}\");"), Code::UnsupportedUse);
}

#[test]
fn callees_that_are_known() {
    let code = Code::UnsupportedUse;
    assert_fix(
        "System::SetTimerDelegate(«this», [] {}, 1.0, false);",
        code,
        "System::SetTimerDelegate([] {}, 1.0, false);",
    );
    assert_only("FVector V; Scale = FScale::CreateWeakLambda(«V», [](float32 X) { return X; });", code);
    assert_fix(
        "Engine().OnComponentHit.AddLambda(«[]» {});",
        Code::UnknownSignature,
        "Engine().OnComponentHit.AddLambda([]() {});",
    );

    let overloads = "delegate void FOne(int V);\ndelegate void FNone();\nvoid On(int K, FOne D) {}\nvoid On(float K, FNone D) {}\n\
                     void Key(FName K, FOne D) {}\nvoid Key(UObject K, FNone D) {}\n\
                     void F() { On(7, [] {}); Key(n\"a\", [] {}); }";
    assert_eq!(rewritten(overloads).matches(", FOne(").count(), 2);
    let input =
        "void F(UEnhancedInputComponent Input) { Input.BindAction(n\"Fire\", EInputEvent::IE_Pressed, [] {}); }";
    assert!(rewritten(input).contains("FInputActionHandlerDynamicSignature("));
}

#[test]
fn methods_that_a_known_type_lacks() {
    let code = Code::NoSuchMethod;
    assert_fix("OnHit.«AddLamda»([] {});", code, "OnHit.AddLambda([] {});");
    assert_fix("OnHit.«addlambda»(this, [] {});", code, "OnHit.AddLambda(this, [] {});");
    assert_only("Scale.«Attach»([] {});", code);
    let created =
        |name: &str| format!("delegate void FDone() owning; void F() {{ FDone Done = FDone::{name}([] {{}}); }}");
    assert_only_with(&Options::default(), &created("«CreateLamda»"), code, Some(&created("CreateLambda")));
    let on_array = |method: &str| format!("TArray<int> All; All.{method}([](int A) {{ return A > 1; }});");
    assert_fix(&on_array("«Any»"), code, &on_array("AnyOf"));
    assert_fix(&on_array("«CountIff»"), code, &on_array("CountIf"));
    assert_only(&on_array("«AddLambda»"), code);
    assert_only("TMap<int, int> Map; Map.«Visit»([] {});", code);
    assert_only("TArray<int> All; All.«CountIf»([] { return true; }, 1);", Code::UnsupportedUse);
    for kind in ["struct FJobs", "class FJobs", "class FJobs : UObject"] {
        let call = |method: &str| {
            format!(
                "delegate void FJob(); {kind} {{ void Queue(FJob Job) {{}} }} void F(FJobs& Jobs) {{ Jobs.{method}([] {{}}); }}"
            )
        };
        assert_only_with(&Options::default(), &call("«Qeue»"), code, Some(&call("Queue")));
    }
    let call = |method: &str| {
        format!(
            "funcdef void Job(); class Jobs {{ void queue(Job@ job) {{}} }} void f(Jobs@ jobs) {{ jobs.{method}([] {{}}); }}"
        )
    };
    assert_only_with(&plain(), &call("«qeue»"), code, Some(&call("queue")));

    for accepted in [
        "event void FOn(); mixin void Later(FOn& On, UObject Object, FName Function) {} void F(FOn& On) { On.Later([] {}); }",
        "class UJobs : UObject { void F(UJobs Jobs) { Jobs.Later(this, [] {}); } }",
        "delegate void FJob() owning; void F(TArray<int>& All) { All.Later(FJob([] {})); }",
        "struct FHub { void AddUFunction(UObject Object, FName Function) {} } void F(FHub& Hub) { Hub.AddLambda([]() {}); }",
    ] {
        assert_eq!(check(accepted), [], "{accepted}");
    }
    assert_fix("Owner.Later(«[]» {});", Code::UnknownCallee, "Owner.Later(this, [] {});");
}

#[test]
fn values_that_cannot_be_copied() {
    let code = Code::UncopyableCapture;
    assert_file("void F(FIntegrationTest& T) { E.AddLambda([«T»]() { T.AssertTrue(true); }); }", code);
    let lock = |capture: &str| {
        format!(
            "struct FLock {{ private void opAssign(FLock Other) {{}} }} void F() {{ FLock L; [{capture}] {{ Use(L); }}(); }}"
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
fn results() {
    let code = Code::UnknownResult;
    assert_fix("E.BindLambda(«[]()» { return 1; });", code, "E.BindLambda([]() -> int { return 1; });");
    assert_only("E.BindLambda(«[]()» { return Engine(); });", code);
    assert_only("auto F = «[](bool B)» { if (B) return 1; return 2.0; };", code);
    assert_only("auto F = []() -> «int&» { return Health; };", Code::InvalidSignature);
    assert_only("auto F = [](«auto X») {};", Code::InvalidSignature);
    assert_eq!(check(&in_method("E.BindLambda([](int A) { return A > Engine(); });")), []);
}

#[test]
fn signatures_that_differ_from_the_delegate() {
    let code = Code::SignatureMismatch;
    assert_fix("Scale.BindLambda([](«int» V) { return V; });", code, "Scale.BindLambda([](float32 V) { return V; });");
    assert_fix("OnHit.AddLambda([](«D») {});", code, "OnHit.AddLambda([](int D) {});");
    assert_fix(
        "auto F = [] {}; F(); OnHit.AddLambda(«F»);",
        code,
        "auto F = [] {}; F(); OnHit.AddLambda([F]() { F(); });",
    );
    assert_fix("OnHit.AddLambda([](«int&» D) {});", code, "OnHit.AddLambda([](int D) {});");
    assert_fix(
        "auto F = []«(int A, int B)» {}; OnHit.AddLambda(F);",
        code,
        "auto F = [](int A) {}; OnHit.AddLambda(F);",
    );
    assert_fix(
        "Scale = [](float32 V) -> «float» { return V; };",
        code,
        "Scale = [](float32 V) -> float32 { return V; };",
    );
    assert_only("Scale = «[](float32 V)» {};", code);
    assert_only("OnHit.AddLambda([](int D) { return «D»; });", code);
    assert_eq!(check(&in_method("OnHit.AddLambda([](const int32 D) {});")), []);
}

#[test]
fn parameters_with_no_type() {
    let code = Code::InvalidSignature;
    assert_only("E.AddLambda([](«auto A») {});", code);
    assert_only("OnHit.AddLambda([](«auto& A») {});", code);
    let sort = |parameters: &str| {
        format!("void f(array<int> v, int k) {{ v.sort([k]({parameters}) {{ return a < b + k; }}); }}")
    };
    assert_only_with(&plain(), &sort("«a», b"), code, Some(&sort("const int&in a, const int&in b")));
    assert_only_with(&plain(), "void f() { app([](«a», b) { show(a); }); }", code, None);
    assert_eq!(check(&in_method("E.AddLambda([](AActor, FVector) { SpawnActor(AActor, FVector()); });")), []);
}

#[test]
fn callees_that_nothing_declares() {
    assert_fix("Fetch(1, «[]» {});", Code::UnknownCallee, "Fetch(1, this, [] {});");
    for statement in ["Fetch(FDone([] {}));", "FDone Done([] {});", "Fetch(Jobs::FDone::CreateLambda([] {}));"] {
        assert_eq!(check(&in_method(statement)), [], "{statement}");
    }
    for statement in
        ["FScale::CreateWeakLambda(«[]» {});", "FOnHit::CreateLambda(«[]» {});", "FVector::CreateLambda(«[]» {});"]
    {
        assert_only(statement, Code::UnsupportedUse);
    }
}

#[test]
fn places_that_cannot_hold_a_lambda() {
    for source in [
        "class A { A() { int X = 1; E.AddLambda(«[X]()» { F(X); }); } }",
        "class A { A() { E.AddLambda(«[]() once» {}); } }",
        "class A { ~A() { E.AddLambda(«[]()» {}); } }",
        "class A { default E.AddLambda(«[]()» { E.AddLambda([]() {}); }); }",
        "class A { FMy D = «[]()» {}; }",
        "struct FA { void F() { E.AddLambda(«[]()» {}); } }",
        "const FMy D = «[]()» {};",
        "asset A of UB\n{ E.AddLambda(«[]()» {}); }",
        "void F(FMy D = «[]()» {}) {}",
        "void F() { G(function() { H(«[]()» {}); }); }",
    ] {
        assert_file(source, Code::UnsupportedPlace);
    }
}

#[test]
fn expressions_that_cannot_take_a_lambda() {
    let code = Code::UnsupportedUse;
    for statements in [
        "«[]()» {};",
        "int X = «[]()» {};",
        "UObject X = «[]()» {};",
        "Unknown = «[]()» {};",
        "OnHit = «[](int D)» {};",
        "Take(«[]()» {});",
        "Engine(Callback = «[]()» {});",
        "Engine(Count > 0 ? «[]()» {} : Other);",
        "if («[]()» {} == nullptr) {}",
        "auto F = []() {}; auto G = «F»;",
        "auto F = []() {}; Log(f\"{Engine(«F»)}\");",
        "auto F = []() {}; auto G = []() {}; «F» = G;",
        "Log(Describe(«[Count]()» { Take(Count); }));",
        "const int Two = Count; auto F = [=](int X) { switch (X) { case «Two»: break; } };",
        "E.«AddLambda»([]() {}, 1);",
        "E.«AddWeakLambda»([]() {});",
    ] {
        assert_only(statements, code);
    }
    assert_fix("OnHit.«BindLambda»([](int D) {});", code, "OnHit.AddLambda([](int D) {});");
    assert_fix("E.AddLambda(«Owner», []() {});", code, "E.AddWeakLambda(Owner, []() {});");
}

#[test]
fn handles() {
    let code = Code::MisusedHandle;
    assert_only("Handles.Add(E.AddLambda(«[]()» {}));", code);
    assert_only("Handle = E.BindLambda(«[]()» {});", code);
    assert_only("Handle = OnHit.AddLambda([] {}); auto F = [](int D) {}; OnHit.RemoveLambda(«F»);", code);
    assert_only("E.RemoveLambda(«[]()» {});", code);
    assert_fix("«FDelegateHandle» H = E.AddLambda([]() {});", code, "UObject H = E.AddLambda([]() {});");
    assert_fix(
        "E.AddLambda([]() {}); OnHit.«RemoveLambda»(Handle);",
        code,
        "E.AddLambda([]() {}); OnHit.UnbindObject(Handle);",
    );
    assert_fix(
        "UObject H = E.AddLambda([=]() { E.RemoveLambda(«H»); });",
        Code::CapturedTooEarly,
        "UObject H = E.AddLambda([=, &H]() { E.RemoveLambda(H); });",
    );
    assert_fix(
        "UObject H; H = E.AddLambda([«H»]() { E.RemoveLambda(H); });",
        Code::CapturedTooEarly,
        "UObject H; H = E.AddLambda([&H]() { E.RemoveLambda(H); });",
    );
    assert_only("auto F = [=]() once { «F»(); };", Code::CapturedTooEarly);
    assert_only("int X = [&] { return «X»; }();", Code::CapturedTooEarly);
    assert_fix("auto Next = []() { «Next»(); };", Code::UncapturedLocal, "auto Next = [Next]() { Next(); };");

    let mut options = Options::default();
    options.closure.create = Some("{owner}.AddPart({class})".into());
    assert_only_with(&options, &in_method("E.AddLambda(«[]() once» {});"), Code::MissingRelease, None);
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
fn lifetime_warnings() {
    let tick = |lambda: &str| format!("class A {{ void Tick(float Delta) {{ {lambda} }} }}");
    let mended = tick("SetTimer(this, [Delta]() latest { F(Delta); }, 1);");
    assert_only_with(
        &Options::default(),
        &tick("SetTimer(this, «[Delta]()» { F(Delta); }, 1);"),
        Code::ClosureEveryTick,
        Some(&mended),
    );
    assert_eq!(
        check(&tick(
            "SetTimer(this, []() {}, 1); E.RemoveLambda(H); H = E.AddLambda([Delta]() { F(Delta); }); \
             auto G = [Delta]() { F(Delta); };"
        )),
        []
    );

    let class = |lambda: &str, unbind: &str| {
        format!("class A {{ void On(int X) {{ Door.E.AddLambda({lambda}); }} void Off() {{ {unbind}(this); }} }}")
    };
    assert_file(&class("[X]() { F(X); }", "FindDoor().E.«UnbindObject»"), Code::UnbindMissesClosure);
    assert_eq!(check(&class("[X]() { F(X); }", "this.Door.E.UnbindObject")), []);
    assert_eq!(check(&class("[]() {}", "FindDoor().E.UnbindObject")), []);
    assert_eq!(check(&class("[X]() { F(X); }", "FindDoor().Other.UnbindObject")), []);

    assert_only("E.AddLambda([]() { «Super::Run»(1); });", Code::SuperInBody);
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

#[test]
fn copies_of_script_objects() {
    const CLASSES: &str = "class Base {} class Derived : Base {} class Leaf {} class Needy { Needy(int a) {} }\n\
        class Copied { Copied(const Copied&in other) {} } interface Shape {}\n";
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
fn what_would_mean_something_else_after_the_rewrite() {
    let unreal = [
        ("auto «A» = [] {}, B = 1;", Code::UnsupportedUse),
        ("for (auto A = 1, «B» = [] {};;) {}", Code::UnsupportedUse),
        ("[](int A = «Health») {}();", Code::InvalidSignature),
        ("[=](int A = «Count») {}();", Code::InvalidSignature),
        ("«Health» = OnHit.AddLambda([] {});", Code::MisusedHandle),
        ("Handle = OnHit.AddLambda([] {}); OnHit.«RemoveLambda»(Count);", Code::MisusedHandle),
    ];
    unreal.into_iter().for_each(|(statement, code)| assert_only(statement, code));
    assert_file("AActor F(FOn& E) { return E.AddLambda(«[]» {}); }", Code::MisusedHandle);
    let adjust = |parameter: &str| {
        format!(
            "delegate void FAdjust(int& Value) owning; void F(FAdjust& A) {{ A.BindLambda([]({parameter} Value) {{}}); }}"
        )
    };
    assert_only_with(&Options::default(), &adjust("«int&out»"), Code::SignatureMismatch, Some(&adjust("int&")));

    let upstream = [
        ("class T { int fuel; int get_fuel() property { return [] { return «fuel»; }(); } }", Code::UnsupportedUse),
        ("class T { int fuel; void set_fuel(int v) property { [v] { «this.fuel» = v; }(); } }", Code::UnsupportedUse),
        ("class A { A(int x) {} } void f() { «[]() once» { return A(3); }(); }", Code::InvalidSignature),
        ("void f(Registry@ r) { auto h = r.find<Health>(1); [«h»] { show(h); }(); }", Code::UnknownCaptureType),
        ("mixin class M { void f() { auto me = @this; [«me»] { show(me); }(); } }", Code::UnknownCaptureType),
        (
            "const int rate = 1; mixin class M { void f() { [«rate»] { show(rate); }(); } } class A : M { double rate; }",
            Code::UnknownCaptureType,
        ),
        (
            "int v; namespace b { double v; } namespace a { void f() { using namespace b; [«v»] { show(v); }(); } }",
            Code::UnknownCaptureType,
        ),
    ];
    upstream.into_iter().for_each(|(source, code)| assert_only_with(&plain(), source, code, None));
}

#[test]
fn a_type_from_a_namespace_in_use_is_spelt_in_full() {
    let source = "namespace n { class Box {} } void f() { using namespace n; Box@ b; [b](Box@ c) { show(b); }(b); }";
    let output = asl::rewrite("Test.as", source.as_bytes(), &plain(), &Project::default()).output().unwrap().to_vec();
    let output = String::from_utf8(output).unwrap();
    assert_eq!(output.matches("Box@").count(), output.matches("n::Box@").count() + 1, "{output}");
}
