//! What a project declares of its engine.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use asl::ide::Document;
use asl::{Code, Files, Options, Project, Target};

use crate::promises::options;

const GENERATED: &str = r#"
    enum ETeam { Red, Blue }
    event void FOnBell(int Strokes);
    delegate bool FFilter(AActor Other);
    delegate void FOnStep(float32 Alpha);
    class ATower : AActor { FOnBell OnBell; float32 Height; int GetFloors() const property; FName GetFloors(int Of); }
    class ABelfry : ATower {}
    class AActor
    {
        FVector GetVelocity() const property;
        UFUNCTION(Meta = (DeterminesOutputType = "Kind")) UActorComponent FindPart(int Index, TSubclassOf<UActorComponent> Kind);
    }
    class UClock { void Tick(UObject Object, FName Function); void Wind(int Turns); int Old(); int Broken(int +); }
    struct TRing<Item> { Item Pop(); }
    namespace Scale { int Weigh(int Grams); FName Weigh(FVector Size); void Each(FFilter Filter); }
    namespace Math { FName Min(FName A, FName B); }
"#;

const OWN: &str = r#"
    class UClock { FName Old(); UFUNCTION(Meta = (DelegateBindType = "FOnStep")) void Tick(UObject Object, FName Function); }
"#;

fn project() -> Project {
    Project::new(BTreeMap::from([("as.predefined".to_owned(), GENERATED), ("own.predefined".to_owned(), OWN)]))
}

fn in_method(statements: &str) -> String {
    format!("class AGuard : ABelfry {{ UClock Clock; TRing<ATower> Ring; void Run(UClass Any) {{ {statements} }} }}")
}

fn type_of(expression: &str) -> Option<String> {
    let document = Document::new("Test.as", in_method(&format!("[X = {expression}] {{}}();")), Options::default());
    document.lambdas(&project())[0].captures[0].ty.clone()
}

fn errors(statements: &str) -> Vec<Code> {
    let diagnostics = asl::check("Test.as", in_method(statements).as_bytes(), &Options::default(), &project());
    diagnostics.iter().filter(|found| found.is_error()).map(|found| found.code).collect()
}

#[test]
fn expressions_take_their_types_from_the_declarations() {
    let cases = [
        ("Height", Some("float32")),
        ("Floors", Some("int")),
        ("Ring.Pop().Floors", Some("int")),
        ("ETeam::Red", Some("ETeam")),
        ("ETeam::NewerThanTheFile", Some("ETeam")),
        // One class has the members of every source.
        ("Velocity + ActorLocation", Some("FVector")),
        ("Clock.Old()", Some("FName")),
        ("FindPart(0, UStaticMeshComponent)", Some("UStaticMeshComponent")),
        ("FindPart(0, Any)", None),
        ("Scale::Weigh(1)", Some("int")),
        ("Scale::Weigh(ActorLocation)", Some("FName")),
        ("Scale::Weigh(Unknown())", None),
        // Most of `Math` is bound by hand, and a cache does not have that.
        ("Math::Min(1, 2)", Some("int")),
        ("Math::Min(Unknown(), Unknown())", None),
        ("Math::Min(n\"A\", n\"B\")", Some("FName")),
        ("Clock.Broken(1)", None),
        ("Clock.NewerThanTheFile", None),
    ];
    for (expression, expected) in cases {
        assert_eq!(type_of(expression).as_deref(), expected, "{expression}");
    }
}

#[test]
fn a_lambda_is_checked_against_what_is_declared() {
    let cases: [(&str, &[Code]); 11] = [
        ("OnBell.AddLambda([](int Strokes) {});", &[]),
        ("OnBell.AddLambda([](FName Strokes) {});", &[Code::SignatureMismatch]),
        ("OnBell.BindLambda([](int Strokes) {});", &[Code::UnsupportedUse]),
        ("Scale::Each([](AActor Other) { return Unknown(); });", &[]),
        ("Scale::Each([](AActor Other) {});", &[Code::SignatureMismatch]),
        ("Clock.Tick([](float32 Alpha) {});", &[]),
        ("Clock.Tick(this, [](float32 Alpha) {});", &[]),
        ("Clock.Tick(this, [](int Alpha) {});", &[Code::SignatureMismatch]),
        ("System::SetTimer([](int Late) {}, 1.0, false);", &[Code::SignatureMismatch]),
        ("Clock.Wind([]() {});", &[Code::UnsupportedUse]),
        ("Clock.Tick(this, []() {}, NewerThanTheFile);", &[]),
    ];
    for (statement, expected) in cases {
        assert_eq!(errors(statement), expected, "{statement}");
    }
}

#[test]
fn completion_offers_the_lambda_that_the_engine_wants() {
    for (statement, expected) in [
        ("OnBell.AddLambda(|);", "[](int Strokes) {}"),
        ("OnDestroyed.AddLambda(|);", "[](AActor DestroyedActor) {}"),
        ("Scale::Each(|);", "[](AActor Other) {}"),
        ("Clock.Tick(this, |);", "[](float32 Alpha) {}"),
        ("System::SetTimer(this, |, 1.0);", "[]() {}"),
        ("System::SetTimer(this, |);", "[]() {}"),
        ("System::SetTimerDelegate(|);", "[]() {}"),
        ("auto Filter = FFilter::CreateLambda(|);", "[](AActor Other) {}"),
    ] {
        let marked = in_method(statement);
        let document = Document::new("Test.as", marked.replace('|', ""), Options::default());
        let completions = document.completions(marked.find('|').unwrap(), &project());
        assert_eq!(completions.first().map(|first| first.label.as_str()), Some(expected), "{statement}");
    }
}

#[test]
fn stock_unreal_needs_no_declarations_of_the_project() {
    let cases: [(&str, &[Code]); 11] = [
        (
            "USphereComponent Zone; Zone.OnComponentBeginOverlap.AddLambda([](int Count) {});",
            &[Code::SignatureMismatch],
        ),
        ("OnDestroyed.AddLambda([](AActor Gone) {});", &[]),
        ("UButton Button; Button.OnClicked.AddLambda([](int Count) {});", &[Code::SignatureMismatch]),
        ("FIntPoint Cell = []() {};", &[Code::UnsupportedUse]),
        ("TMap<FName, int> Map; for (auto Pair : Map) E.AddLambda([Key = Pair.Key] { G(Key); });", &[]),
        ("TMap<FName, int> Map; for (auto Pair : Map) E.AddLambda([Pair] { G(Pair); });", &[Code::UnsupportedUse]),
        ("TMap<FName, int> Map; for (auto Pair : Map) E.AddLambda([P = Pair] { G(P); });", &[Code::UnknownCaptureType]),
        ("UAssetManager All; All.LoadPrimaryAsset(Id, Bundles, 0, this, [Any] { G(Any); });", &[]),
        ("UAssetManager All; All.LoadPrimaryAsset(Id, Bundles, 0, this, [] {}, n\"Cancel\");", &[]),
        (
            "UAssetManager All; All.LoadPrimaryAsset(Id, Bundles, 0, [Any] { G(Any); }, n\"Cancel\");",
            &[Code::UnsupportedUse],
        ),
        ("Watch(this, [Any] { G(Any); });", &[Code::UnsupportedUse]),
    ];
    for (statements, expected) in cases {
        let source = format!("void Watch(AActor Actor, FName Function) {{}} {}", in_method(statements));
        let codes: Vec<_> = crate::check(&source).iter().map(|found| found.code).collect();
        assert_eq!(codes, expected, "{statements}");
    }
}

#[test]
fn a_generated_class_of_plain_angelscript_may_be_a_value() {
    let declarations = "funcdef bool less(const ?&in a, const ?&in b); funcdef void Hook(int id); void hook(Hook@ h);
        class vec { float x; } class string { uint size() const; } struct point {} vec mid(); point top(); string name();
        class array<T> { void sort(const less&in order); }";
    let project = Project::new(BTreeMap::from([("as.predefined".to_owned(), declarations)]));
    let document =
        |body: &str| Document::new("Test.as", format!("void f(array<int> all) {{ {body} }}"), options(Target::Plain));
    for (local, expected) in [
        ("auto x = mid();", None),
        ("auto@ x = mid();", Some("vec@")),
        ("auto x = mid().x;", Some("float")),
        ("auto x = top();", Some("point")),
        ("auto x = name();", Some("string")),
        ("auto x = name().size();", Some("uint")),
    ] {
        let lambdas = document(&format!("{local} g([x]() {{ h(x); }});")).lambdas(&project);
        assert_eq!(lambdas[0].captures[0].ty.as_deref(), expected, "{local}");
    }
    assert_eq!(document("all.sort([](const int&in a, const int&in b) { return a < b; });").diagnostics(&project), []);
    assert_eq!(document("hook([](float id) {});").diagnostics(&project)[0].code, Code::SignatureMismatch);
}

/// Declarations with no script, and how often they have been read.
#[derive(Clone)]
struct Engine(Arc<Mutex<(&'static str, usize)>>);

impl Files for Engine {
    fn paths(&self) -> Vec<String> {
        Vec::new()
    }

    fn read(&self, _: &str) -> Option<Vec<u8>> {
        None
    }

    fn declarations(&self) -> Vec<Vec<u8>> {
        let mut state = self.0.lock().unwrap();
        state.1 += 1;
        vec![state.0.into()]
    }
}

#[test]
fn they_are_read_when_a_lambda_needs_them_and_again_after_a_change() {
    let engine = Engine(Arc::new(Mutex::new(("int Count();", 0))));
    let (mut project, options) = (Project::new(engine.clone()), Options::default());
    asl::check("Plain.as", b"void F() { auto X = Count(); }", &options, &project);
    assert_eq!(engine.0.lock().unwrap().1, 0);

    let source = "void F() { E.AddLambda([X = Count()]() { G(X); }); }";
    let document = Document::new("Use.as", source, Options::default());
    asl::check("Use.as", source.as_bytes(), &options, &project);
    assert_eq!(document.diagnostics(&project), []);
    assert_eq!(engine.0.lock().unwrap().1, 1);

    engine.0.lock().unwrap().0 = "";
    assert_eq!(project.invalidate("../as.predefined"), ["Use.as"]);
    assert_eq!(document.diagnostics(&project)[0].code, Code::UnknownCaptureType);
}
