//! Mistakes in how long a closure lives.

use asl::{Code, Options, Project};

use super::{assert_file, assert_fix, assert_only, assert_only_with, in_method};
use crate::{check, plain};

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
fn lifetime_warnings() {
    let tick = |lambda: &str| format!("class UT {{ void Tick(float Delta) {{ {lambda} }} }}");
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
