//! What `asl` knows of a stock Unreal engine, with no declarations from the project.

use std::path::{Path, PathBuf};

use asl::ide::Document;
use asl::{Code, Options, Project};

fn in_class(base: &str, statements: &str) -> String {
    format!("class {}Test : {base} {{ int Seen; void Run(int Id) {{ {statements} }} }}", &base[..1])
}

fn codes(base: &str, statements: &str) -> Vec<Code> {
    crate::check(&in_class(base, statements)).iter().map(|found| found.code).collect()
}

fn output(base: &str, statements: &str) -> String {
    let source = in_class(base, statements);
    let result = asl::rewrite("Test.as", source.as_bytes(), &Options::default(), &Project::default());
    String::from_utf8_lossy(result.output().unwrap()).into_owned()
}

#[test]
fn common_members_and_factories_have_types() {
    let cases = [
        ("UUserWidget", "OwningPlayer", "APlayerController"),
        ("UUserWidget", "OwningPlayer.PlayerState.PlayerName", "FString"),
        ("UUserWidget", "Parent.AllChildren[0]", "UWidget"),
        ("UButton", "Content", "UWidget"),
        ("ACharacter", "Mesh.AnimInstance", "UAnimInstance"),
        ("ACharacter", "CharacterMovement.Velocity", "FVector"),
        ("AAIController", "ControlledPawn.ActorLocation", "FVector"),
        ("ATriggerVolume", "BrushComponent.BoundsOrigin", "FVector"),
        ("AActor", "World.GameState.PlayerArray[0]", "APlayerState"),
        ("AActor", "FHitResult().Actor", "AActor"),
        ("AActor", "Gameplay::GetPlayerPawn(0)", "APawn"),
        ("AActor", "Gameplay::GetActorOfClass(ATest)", "ATest"),
        (
            "AActor",
            "AngelscriptAbilityAsync::WaitGameplayTagAddToActor(this, Tag)",
            "UAbilityAsync_WaitGameplayTagAdded",
        ),
        ("UGameplayAbility", "AngelscriptAbilityTask::WaitDelay(this, 1.0)", "UAbilityTask_WaitDelay"),
        ("UGameplayAbility", "AngelscriptAbilityTask::SpawnActor(this, Target, APawn)", "UAbilityTask_SpawnActor"),
    ];
    for (base, expression, expected) in cases {
        let source = in_class(base, &format!("[X = {expression}] {{}}();"));
        let lambdas = Document::new("Test.as", source, Options::default()).lambdas(&Project::default());
        assert_eq!(lambdas[0].captures[0].ty.as_deref(), Some(expected), "{expression}");
    }
}

#[test]
fn an_auto_from_a_property_of_the_engine_can_be_captured() {
    assert_eq!(codes("UUserWidget", "auto Player = OwningPlayer; [&] { Player.bShowMouseCursor = false; }();"), []);
}

#[test]
fn the_events_of_an_ability_task_are_known_through_its_factory() {
    let bind = |parameters: &str| {
        format!(
            "auto Wait = AngelscriptAbilityTask::WaitGameplayEvent(this, Tag); \
             Wait.EventReceived.AddLambda([Id]{parameters} {{ Seen = Id; }});"
        )
    };
    for base in ["UGameplayAbility", "UAngelscriptGASAbility"] {
        assert_eq!(codes(base, &bind("")), []);
        assert_eq!(codes(base, &bind("(FGameplayEventData Payload)")), []);
        assert_eq!(codes(base, &bind("(int Payload)")), [Code::SignatureMismatch]);
    }
}

#[test]
fn async_traces_are_the_same_in_both_namespaces() {
    let trace = |namespace: &str, handle: &str| {
        format!(
            "{namespace}::AsyncLineTraceByChannel(EAsyncTraceType::Single, ActorLocation, To, Channel, \
             InDelegate = [Id]({handle} Handle, const TArray<FHitResult>& Hits, uint UserData) {{ Seen = Id; }});"
        )
    };
    assert_eq!(codes("AActor", &trace("AsyncTrace", "uint64")), []);
    assert_eq!(codes("AActor", &trace("AsyncTrace", "FName")), [Code::SignatureMismatch]);
    assert_eq!(
        output("AActor", &trace("AsyncTrace", "uint64")).replace("AsyncTrace::", "System::"),
        output("AActor", &trace("System", "uint64"))
    );
}

#[test]
fn a_static_function_that_takes_a_callback_is_found_in_its_class_namespace() {
    let load = |parameter: &str| {
        format!(
            "ULocalPlayerSaveGame::AsyncLoadOrCreateSaveGameForLocalPlayer(Kind, this, \"Slot\", \
             [Id]({parameter} Save) {{ Seen = Id; }});"
        )
    };
    assert_eq!(codes("APlayerController", &load("ULocalPlayerSaveGame")), []);
    assert_eq!(codes("APlayerController", &load("int")), [Code::SignatureMismatch]);
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[test]
fn every_file_of_declarations_is_built_in() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let list = std::fs::read_to_string(root.join("src/analysis/unreal/language.rs")).unwrap();
    for file in files_under(&root.join("declarations/unreal")) {
        let path = file.strip_prefix(root).unwrap().to_string_lossy().replace('\\', "/");
        assert!(list.contains(&path), "{path}");
    }
}
