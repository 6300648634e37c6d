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
        ("UTreeView", "SelectedItem", "UObject"),
        ("UStaticMeshComponent", "GetMaterial(0).BaseMaterial", "UMaterial"),
        ("UStaticMeshComponent", "Bounds.Origin", "FVector"),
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

#[test]
fn the_events_of_plugins_and_of_the_editor_are_known() {
    let cases = [
        ("UMeterAnalyzer", "OnLatestPerChannelMeterResults", "int Channel, const FMeterResults& Results"),
        ("USynthSamplePlayer", "OnAudioEnvelopeValue", "float32 Envelope"),
        ("UClusterUnionComponent", "OnComponentRemovedEvent", "UPrimitiveComponent Removed"),
        ("ULeaderboardFlushCallbackProxy", "OnSuccess", "FName Session"),
        ("UPlatformGameInstance", "ApplicationRegisteredForRemoteNotificationsDelegate", "const TArray<uint8>& Token"),
        ("ULevelEditorSubsystem", "OnMapOpened", "FString File, bool bAsTemplate"),
    ];
    for (base, event, parameters) in cases {
        let bind = |parameters: &str| codes(base, &format!("{event}.AddLambda([Id]{parameters} {{ Seen = Id; }});"));
        assert_eq!(bind(""), [], "{event}");
        assert_eq!(bind(&format!("({parameters})")), [], "{event}");
        assert_eq!(bind("(FVector Wrong)"), [Code::SignatureMismatch], "{event}");
    }
}

/// What hovering says of the lambda that stands for `$` in a call.
fn lifetime_in(base: &str, call: &str) -> String {
    let source = in_class(base, &format!("{};", call.replace('$', "[Id] { Seen = Id; }")));
    let head = source.find("[Id]").unwrap();
    Document::new("Test.as", source, Options::default()).hover(head, &Project::default()).unwrap().text
}

#[test]
fn a_contract_frees_the_closure_when_the_engine_is_done_with_it() {
    let cases = [
        ("Animation::ReplaceAnimNotifies(Clip, Old, New, $)", "`ReplaceAnimNotifies` has returned"),
        ("System::TimerExistsDelegate($)", "`TimerExistsDelegate` has returned"),
        ("AudioMixer::PrimeSoundForPlayback(Wave, $)", "`PrimeSoundForPlayback` has called it"),
        ("Gameplay::AsyncLoadGameFromSlot(\"Slot\", 0, $)", "`AsyncLoadGameFromSlot` has called it"),
        ("Widget::SetWindowTitleBarOnCloseClickedDelegate($)", "has replaced it"),
        ("TakesCore::SetOnTakeRecorderSlateChanged($)", "has replaced it"),
        ("System::SetTimerDelegate($, 1.0, false)", "its timer has ended"),
    ];
    for (call, expected) in cases {
        let lifetime = lifetime_in("AActor", call);
        assert!(lifetime.contains(expected), "{call}: {lifetime}");
    }
}

#[test]
fn a_function_that_may_call_again_has_no_contract() {
    let cases = [
        ("UInputComponent", "BindAxis(n\"Move\", $)"),
        ("UUserWidget", "BindToAnimationFinished(Fade, $)"),
        ("UTimelineComponent", "AddEvent(1.0, $)"),
        ("UQuartzClockHandle", "NotifyOnQuantizationBoundary(Boundary, $)"),
        ("AActor", "TakeRecorder::SetOnTakeRecorderStarted($)"),
    ];
    for (base, call) in cases {
        let lifetime = lifetime_in(base, call);
        assert!(lifetime.contains("no contract says"), "{call}: {lifetime}");
    }
}

#[test]
fn a_callable_local_outlives_a_function_that_only_compares_it() {
    let start = "auto Beat = [Id] { Seen = Id; }; \
                 if (!System::TimerExistsDelegate(Beat)) System::SetTimerDelegate(Beat, 1.0, true);";
    let lifetime = lifetime_in("AActor", start);
    assert!(lifetime.contains("The closure lives as long as `this`"), "{lifetime}");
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
