//! Mistakes in where a lambda stands, and in its signature.

use asl::{Code, Options};

use super::{assert_file, assert_fix, assert_only, assert_only_with, in_method};
use crate::{check, plain, rewritten};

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
fn a_lambda_must_not_resize_the_container_of_its_algorithm() {
    let code = Code::UnsupportedUse;
    assert_only("TArray<int> Xs; Xs.RemoveAll([&Xs](int X) { «Xs.Add»(0); return X > 1; });", code);
    assert_only("TSet<int> Xs; auto Drop = [&](int X) { «Xs.Remove»(X); }; Xs.ForEach(Drop);", code);
    assert_file("class A { TArray<int> Xs; void F() { Xs.ForEach([](int X) { «this.Xs.Empty»(); }); } }", code);
}

#[test]
fn a_call_needs_as_many_arguments_as_its_lambda_takes() {
    let code = Code::SignatureMismatch;
    assert_only("auto Show = [](int A) { Take(A); }; Show«(1, 2)»;", code);
    assert_only("auto Show = [](int A, int B = 1) { Take(A); }; Show«()»;", code);
    assert_only("[] { Take(1); }«(1)»;", code);
}

#[test]
fn what_only_looks_like_a_mistake_is_accepted() {
    let members = [
        "TArray<int> Xs; void F() { Xs.ForEach([Xs](int X) mutable { Xs.Add(X); }); }",
        "TArray<int> Xs; void F(A Other) { Other.Xs.ForEach([](int X) { Xs.Add(X); }); }",
        "TArray<int> Xs; void F() { Xs.ForEach([](int X) { TArray<int> Xs; Xs.Add(X); }); }",
        "TArray<int> Xs; FOn On; void F() { Xs.ForEach([](int X) { On.AddLambda([] { Xs.Empty(); }); }); }",
        "void F() { auto Show = [](int X, int Y = 1) {}; Show(1); Show(1, 2); Show(Y = 1, X = 2); }",
        "FOn On; void F() { On.AddLambda([] {}); } void G(TArray<int>& On) { On.Remove(1); On.Reset(); }",
        "FOn On; void F() { On.AddLambda([] {}); } void G(AActor On) { if (On != nullptr) On = nullptr; }",
        "FOn On; void F() { On.AddLambda([] {}); On.IsValid(); On.Unbind(this, n\"F\"); }",
        "TArray<AActor> Xs; bool F() { return Xs.FindByPredicate([](AActor X) { return true; }) != nullptr; }",
        "void F() { /* On.AddLambda(() => {}); */ Broken(; }",
    ];
    for members in members {
        let source = format!(
            "event void FOn(); mixin bool IsValid(FOn& On) {{ return true; }} class A : AActor {{ {members} }}"
        );
        assert_eq!(
            asl::check("Test.as", source.as_bytes(), &Options::default(), &asl::Project::default()),
            [],
            "{members}"
        );
    }
}

#[test]
fn a_function_of_algo_that_has_no_method_is_one_error() {
    for call in [
        "Algo::«Accumulate»(Items, 0, [](int Sum, int Item) { return Sum + Item; });",
        "Algo::«TransformIf»(Items, Items, [](int Item) { return true; }, [](int Item) { return Item; });",
        "Algo::«FindLastByPredicate»(Items, [](int Item) { return true; });",
    ] {
        assert_only(&format!("TArray<int> Items; {call}"), Code::CppSpelling);
    }
}

#[test]
fn a_found_element_is_a_copy() {
    let find = "TArray<FVector> Items; auto Found = Items.FindByPredicate([](auto Item) { return true; });";
    assert_only(&format!("{find} «Found.GetValue()».X += 1;"), Code::LostChange);
    assert_only(&format!("{find} Found.«X» = 1;"), Code::CppSpelling);
    assert_fix(&format!("{find} Use(Found.«X»);"), Code::CppSpelling, &format!("{find} Use(Found.GetValue().X);"));

    let of_handle = "struct FRow { AActor Owner; } \
        void F(TArray<FRow> Rows) { Rows.FindByPredicate([](auto Row) { return true; }).GetValue().Owner.Tags[0] = n\"A\"; }";
    assert_eq!(asl::check("Test.as", of_handle.as_bytes(), &asl::Options::default(), &asl::Project::default()), []);
}

#[test]
fn the_timer_for_the_next_tick_has_another_name() {
    let mended = "System::SetTimerForNextTickDelegate([] {});";
    assert_fix("System::SetTimerForNextTick(«[]» {});", Code::UnsupportedUse, mended);
}

#[test]
fn a_lambda_has_no_parameter_for_itself() {
    assert_only("auto Visit = [&](«this» auto&& Self, int Depth) { Self(Depth); };", Code::MalformedLambda);
}
