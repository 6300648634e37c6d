//! The types that `auto` locals are captured as.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use asl::{Code, Files, Options, Project};

const OTHER_FILE: &str = "
    struct FStats { float32 Speed; int64 Ticks; uint Mask; uint8 Small; FStats opAdd(FStats Other) const { return this; } }
    enum EMode { Slow, Fast }
    class ABase : AActor { protected FStats Stats; TMap<FName, ABase> ByName; int GetLevel() const property { return 1; } }
    class UHealth : UActorComponent {}
    namespace UHealth { float Get(int Index) { return 0; } }
    namespace Doors { struct FHinge {} FHinge Make() { return FHinge(); } const FName Tag = n\"Door\"; }
    mixin FString Describe(AActor Actor) { return \"\"; }
    int Either(int A) { return 0; }
    float Either(float A) { return 0; }
    FName Either(int A, int B) { return NAME_None; }
";

fn files() -> BTreeMap<String, &'static str> {
    BTreeMap::from([("Other.as".to_owned(), OTHER_FILE)])
}

/// The type of the field that holds `X`, which `declaration` declares. `None` if `asl` asks for it.
fn captured_as(declaration: &str) -> Option<String> {
    let source = format!(
        "class AThing : ABase {{ TArray<ABase> Others; TSubclassOf<ABase> Kind;
            void Run(const AActor Viewed, const TSet<FName>& Names, float Delta, int Count) {{
                {declaration} {{ E.AddLambda([X]() {{ Use(X); }}); }} }} }}"
    );
    let result = asl::rewrite("Test.as", source.as_bytes(), &Options::default(), &Project::new(files()));
    let Some(output) = result.output() else {
        assert_eq!(result.diagnostics()[0].code, Code::UnknownCaptureType, "{declaration}");
        return None;
    };
    let field =
        std::str::from_utf8(output).unwrap().lines().find_map(|line| line.trim().strip_suffix(" AslCapture_X;"));
    Some(field.unwrap().to_owned())
}

#[test]
fn a_local_does_not_hide_the_function_that_it_is_named_after() {
    let declarations = "auto NewObject = NewObject(this, UHealth); auto X = NewObject;";
    assert_eq!(captured_as(declarations).as_deref(), Some("UHealth"));
}

#[test]
fn the_sign_of_a_difference_of_unsigned_constants_is_not_guessed() {
    assert_eq!(captured_as("auto X = 0x03 - 0x10;"), None);
    assert_eq!(captured_as("auto X = Stats.Mask - 0x10;").as_deref(), Some("uint"));
}

#[test]
fn initializers() {
    let cases = [
        ("1", "int"),
        ("3000000000", "int64"),
        ("0xFF", "uint"),
        ("1.0", "float64"),
        ("1.f", "float32"),
        ("!Engine()", "bool"),
        ("Engine() < 1", "bool"),
        ("\"a\" + Count", "FString"),
        ("f\"{Count}\"", "FString"),
        ("n\"a\"", "FName"),
        ("this", "AThing"),
        ("Viewed", "const AActor"),
        ("Names", "TSet<FName>"),
        ("FVector(1, 2, 3)", "FVector"),
        ("TArray<int>()", "TArray<int>"),
        ("uint8(Count)", "uint8"),
        ("Cast<APawn>(Engine())", "APawn"),
        ("UMesh::Get(this)", "UMesh"),
        ("UMesh::GetOrCreate(this)", "UMesh"),
        ("UHealth::Get(0)", "float"),
        ("ABase::Spawn()", "ABase"),
        ("SpawnActor(ABase)", "ABase"),
        ("SpawnActor(Kind, FVector())", "ABase"),
        ("NewObject(this, UHealth::StaticClass())", "UHealth"),
        ("Others[0]", "ABase"),
        ("Others.Last().Level", "int"),
        ("ByName[n\"a\"].Stats.Speed", "float32"),
        ("Stats + Stats", "FStats"),
        ("Count * 2", "int"),
        ("Count * Delta", "float"),
        ("Stats.Speed * 2.0", "float32"),
        ("Stats.Speed * Delta", "float"),
        ("Stats.Ticks - Count", "int64"),
        ("Stats.Mask + 1", "uint"),
        ("Stats.Small + Stats.Small", "uint"),
        ("-(ActorLocation * 2).X", "float64"),
        ("Count > 0 ? Others[0] : nullptr", "ABase"),
        ("EMode::Fast", "EMode"),
        ("Doors::Make()", "Doors::FHinge"),
        ("Doors::Tag", "FName"),
        ("Others[0].Describe()", "FString"),
        ("Either(1)", "int"),
        ("Either(1, 2)", "FName"),
    ];
    for (value, ty) in cases {
        assert_eq!(captured_as(&format!("auto X = {value};")).as_deref(), Some(ty), "{value}");
    }
}

#[test]
fn declarations() {
    let cases = [
        ("for (auto X : Others)", "ABase"),
        ("for (const auto& X : Names)", "FName"),
        ("const auto X = Others[0];", "const ABase"),
        ("const FVector& X = Engine();", "FVector"),
        ("const UMesh X = Engine();", "const UMesh"),
        ("auto Y = Count; auto X = Y + Y;", "int"),
        ("auto F = [](int A) { return A * 0.5; }; auto X = F(1);", "float64"),
    ];
    for (declaration, ty) in cases {
        assert_eq!(captured_as(declaration).as_deref(), Some(ty), "{declaration}");
    }
}

#[test]
fn it_asks_when_unsure() {
    for value in [
        "GetPawn()",
        "NetDriver",
        "nullptr",
        "Either(Engine())",
        "Count + Engine()",
        "Count > 0 ? 1 : 2.0",
        "SpawnActor(EngineClass)",
        "Others[0].Mesh",
        "'a'",
    ] {
        assert_eq!(captured_as(&format!("auto X = {value};")), None, "{value}");
    }
    assert_eq!(captured_as("for (auto X : Undeclared)"), None);
}

#[test]
fn a_change_makes_stale_only_the_scripts_that_read_it() {
    let folder = tempfile::tempdir().unwrap();
    let save = |text: &str| std::fs::write(folder.path().join("Door.as"), text).unwrap();
    struct OneFile(std::path::PathBuf);
    impl Files for OneFile {
        fn paths(&self) -> Vec<String> {
            vec!["Door.as".to_owned()]
        }
        fn read(&self, path: &str) -> Option<Vec<u8>> {
            std::fs::read(self.0.join(path)).ok()
        }
    }
    save("class ADoor { float Angle = 1; void Open() {} }");
    let (options, mut project) = (Options::default(), Project::new(OneFile(folder.path().to_owned())));
    let reader = "void F(ADoor Door) { E.AddLambda([A = Door.Angle]() { Use(A); }); }";
    asl::check("In\\Reader.as", reader.as_bytes(), &options, &project);
    asl::ide::Document::new("Open.as", reader, options.clone()).diagnostics(&project);
    asl::check("Alone.as", b"void F(int A) { E.AddLambda([A]() { Use(A); }); }", &options, &project);

    save("// A door.\nclass ADoor { float Angle = 2; void Open() { Swing(); } }");
    assert_eq!(project.invalidate("Door.as"), [""; 0]);
    save("class ADoor { FRotator Angle; void Open() {} }");
    assert_eq!(project.invalidate("Door.as"), ["In/Reader.as", "Open.as"]);
    asl::check("In/Reader.as", b"void F() {}", &options, &project);
    std::fs::remove_file(folder.path().join("Door.as")).unwrap();
    assert_eq!(project.invalidate("Door.as"), ["Open.as"]);
}

struct Counted(Arc<AtomicUsize>);

impl Files for Counted {
    fn paths(&self) -> Vec<String> {
        files().paths()
    }

    fn read(&self, path: &str) -> Option<Vec<u8>> {
        self.0.fetch_add(1, Ordering::Relaxed);
        files().read(path)
    }
}

#[test]
fn other_files_are_read_only_when_needed_and_not_again() {
    let reads = Arc::new(AtomicUsize::new(0));
    let project = Project::new(Counted(reads.clone()));
    let reads_after = |source: &str| {
        assert_eq!(asl::check("Test.as", source.as_bytes(), &Options::default(), &project), []);
        reads.load(Ordering::Relaxed)
    };
    assert_eq!(reads_after("void F(int A) { auto G = [A]() { return A; }; }"), 0);
    let needs_project = "void F() { auto G = [A = Doors::Make()]() { Use(A); }; }";
    let first = reads_after(needs_project);
    assert!(first > 0);
    assert_eq!(reads_after(needs_project), first);
}
