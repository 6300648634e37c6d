//! Every script that the engine loads decides whether a closure is freed: other roots, excluded scripts and strangers.

use std::fs;
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};

use crate::client::Client;
use crate::sandbox::Sandbox;
use crate::watch::Watching;

const GIVER: &str = "delegate void FReward();\n\
                     class AGiver : AActor { FReward Reward; void Offer(int Gold) { Reward.BindLambda([Gold] { Pay(Gold); }); } }";
const CALLS: &str = "void Accept(AGiver Giver) { Giver.Reward.Execute(); }";
const COPIES: &str = "void Accept(AGiver Giver) { Keep(Giver.Reward); }";
const MIRRORED: &str = "source = 'ScriptSource'\noutput = 'Script'\nexclude = ['Vendor/']";

const PLUGIN: &str = "Game/Plugins/Quests";
const SOURCE: &str = "Game/Plugins/Quests/ScriptSource/Giver.as";
const OUTPUT: &str = "Game/Plugins/Quests/Script/Giver.as";
const REWRITE: &str = "rewrite Game/Plugins/Quests/ScriptSource";

/// A place of each kind that the engine loads scripts from.
const LOADED: [&str; 8] = [
    "Game/ScriptSource/Journal.as",
    "Game/ScriptSource/Vendor/Excluded.as",
    "Game/Script/Stranger.as",
    "Game/Plugins/A/B/C/D/Deep/Script/Journal.as",
    "Shared/Extra/Script/Journal.as",
    "Game/Plugins/Quests/ScriptSource/Journal.as",
    "Game/Plugins/Quests/ScriptSource/Vendor/Excluded.as",
    "Game/Plugins/Quests/Script/Stranger.as",
];

/// The lambda is in a plugin. Both that and the game are mirrored.
fn game() -> Sandbox {
    Sandbox::with(&[
        ("Game/Game.uproject", "\u{feff}{ \"AdditionalPluginDirectories\": [\"..\\\\Shared\"] }"),
        ("Game/asl.toml", MIRRORED),
        ("Game/ScriptSource/Empty.as", ""),
        ("Game/Plugins/A/B/C/D/Deep/Deep.uplugin", "{}"),
        ("Game/Plugins/A/B/C/D/Deep/Script/Empty.as", ""),
        ("Shared/Extra/Extra.uplugin", "{}"),
        ("Shared/Extra/Script/Empty.as", ""),
        ("Game/Plugins/Quests/Quests.uplugin", "{}"),
        ("Game/Plugins/Quests/asl.toml", MIRRORED),
        (SOURCE, GIVER),
    ])
}

/// The output that frees the closure, and the one that keeps it.
fn freed_and_kept() -> [String; 2] {
    let outputs = [CALLS, COPIES].map(|journal| {
        let alone = Sandbox::with(&[("Script/Giver.as", GIVER), ("Script/Journal.as", journal)]);
        alone.run(0, "rewrite Script/Giver.as").stdout
    });
    assert_ne!(outputs[0], outputs[1]);
    outputs
}

/// Writes a file that is old enough for its metadata to be trusted.
fn write_aged(sandbox: &Sandbox, path: &str, text: &str) {
    sandbox.write(path, text);
    let file = fs::File::options().write(true).open(sandbox.path(path)).unwrap();
    file.set_modified(SystemTime::now() - Duration::from_secs(60)).unwrap();
}

#[test]
fn a_run_follows_every_script_that_the_engine_loads() {
    let [freed, kept] = freed_and_kept();
    let sandbox = game();
    write_aged(&sandbox, SOURCE, GIVER);
    let expect = |wanted: &str, path: &str| {
        sandbox.run(0, REWRITE);
        assert_eq!(sandbox.read(OUTPUT), wanted, "{path}");
        assert_eq!(sandbox.run(0, &format!("rewrite {SOURCE}")).stdout, wanted, "{path}");
    };
    for path in LOADED {
        write_aged(&sandbox, path, CALLS);
        expect(&freed, path);
        write_aged(&sandbox, path, COPIES);
        expect(&kept, path);
        fs::remove_file(sandbox.path(path)).unwrap();
        expect(&freed, path);
    }
}

#[test]
fn generated_code_and_scripts_that_the_engine_does_not_load_count_for_nothing() {
    let [freed, _] = freed_and_kept();
    let sandbox = game();
    sandbox.write("Game/ScriptSource/Journal.as", COPIES);
    sandbox.run(0, "rewrite Game/ScriptSource");
    fs::remove_file(sandbox.path("Game/ScriptSource/Journal.as")).unwrap();
    for path in
        ["Game/Tools/A.as", "Game/Plugins/NoPlugin/Script/A.as", "Game/Plugins/Quests/Docs/A.as", "Other/Script/A.as"]
    {
        sandbox.write(path, COPIES);
    }
    for _ in 0..2 {
        sandbox.run(0, REWRITE);
        assert_eq!(sandbox.read(OUTPUT), freed);
        assert_eq!(sandbox.run(0, &format!("rewrite {SOURCE}")).stdout, freed);
    }
}

#[test]
fn a_closure_is_kept_while_some_roots_cannot_be_found() {
    let [freed, kept] = freed_and_kept();
    let sandbox = game();
    write_aged(&sandbox, SOURCE, GIVER);
    let output = || {
        sandbox.run(0, REWRITE);
        sandbox.read(OUTPUT)
    };
    for (path, broken) in
        [("Game/Game.uproject", "{ \"AdditionalPluginDirectories\": ["), ("Game/asl.toml", "source =")]
    {
        let sound = sandbox.read(path);
        sandbox.write(path, broken);
        assert_eq!(output(), kept, "{path}");
        sandbox.write(path, sound);
        assert_eq!(output(), freed, "{path}");
    }
    fs::remove_file(sandbox.path("Game/Game.uproject")).unwrap();
    assert_eq!(output(), kept);
}

#[test]
fn a_member_that_another_root_declares_is_not_taken_for_an_event_of_the_engine() {
    const BINDS: &str = "class AGiver : AActor { void Offer(ABoard Board, int Gold) { Board.OnDone.AddLambda([Gold] { Pay(Gold); }); } }";
    let output = |board: &str| {
        let sandbox = game();
        sandbox.write(SOURCE, BINDS);
        sandbox.write("Game/ScriptSource/Board.as", board);
        sandbox.run(0, &format!("rewrite {SOURCE}")).stdout
    };
    let freed = output("");
    let kept = output("void Copy(ABoard Board) { Keep(Board.OnDone); }");
    assert_ne!(freed, kept);

    assert_eq!(output("event void FDone(); class ABoard : AActor { FDone OnDone; }"), freed);
    assert_eq!(output("class ABoard : AActor { FDone& GetOnDone() property { return Rounds.Last(); } }"), kept);
    let own_method = "struct FQueue { void AddUFunction(UObject Object, FName Name) { Store(Object, Name); } } \
                      class ABoard : AActor { FQueue OnDone; }";
    assert_eq!(output(own_method), kept);
}

#[test]
fn the_sources_of_a_mirror_inside_a_loaded_folder_count() {
    let [freed, kept] = freed_and_kept();
    for folder in ["Game/Script/Inner", "Game/Plugins/Quests/Script/Inner", "Shared/Extra/Script/Inner"] {
        let sandbox = game();
        for (journal, wanted) in [(CALLS, &freed), (COPIES, &kept)] {
            sandbox.write("Elsewhere/Journal.as", journal);
            sandbox.run(0, &format!("rewrite Elsewhere --out-dir {folder}"));
            sandbox.run(0, REWRITE);
            assert_eq!(&sandbox.read(OUTPUT), wanted, "{folder}");
        }
    }
}

#[cfg(unix)]
#[test]
fn scripts_behind_a_link_in_the_output_count() {
    let [_, kept] = freed_and_kept();
    let sandbox = game();
    sandbox.run(0, REWRITE);
    sandbox.write("Elsewhere/Journal.as", COPIES);
    std::os::unix::fs::symlink(sandbox.path("Elsewhere"), sandbox.path("Game/Plugins/Quests/Script/Linked")).unwrap();
    sandbox.run(0, REWRITE);
    assert_eq!(sandbox.read(OUTPUT), kept);
}

#[test]
fn an_enums_value_with_the_name_of_a_delegate_is_no_copy_of_it() {
    let [freed, kept] = freed_and_kept();
    let output = |journal: &str| {
        let sandbox = Sandbox::with(&[("Script/Giver.as", GIVER), ("Script/Journal.as", journal)]);
        sandbox.run(0, "rewrite Script/Giver.as").stdout
    };
    assert_eq!(output("enum EStep : uint8 { Offer, Reward, Leave }"), freed);
    assert_eq!(output("void F(EStep Step) { switch (Step) { case EStep::Reward: break; } }"), freed);
    assert_eq!(output("enum EStep { Offer } FReward Kept = Giver.Reward;"), kept);
    assert_eq!(output("enum EStep; void F() { Keep(Giver.Reward); }"), kept);
    assert_eq!(output("void F(EStep Step) { switch (Step) { case EStep::Offer: Keep(Giver.Reward); } }"), kept);
}

#[test]
fn a_watch_follows_every_script_that_the_engine_loads() {
    let [freed, kept] = freed_and_kept();
    let sandbox = game();
    let watching = Watching::start(&sandbox, REWRITE);
    for path in LOADED {
        sandbox.write(path, COPIES);
        watching.until(|| sandbox.read(OUTPUT) == kept);
        fs::remove_file(sandbox.path(path)).unwrap();
        watching.until(|| sandbox.read(OUTPUT) == freed);
    }
    sandbox.write("Game/Plugins/New/Script/Journal.as", COPIES);
    sandbox.write("Game/Plugins/New/New.uplugin", "{}");
    watching.until(|| sandbox.read(OUTPUT) == kept);
}

#[test]
fn the_server_follows_every_script_that_the_engine_loads() {
    let sandbox = game();
    // A closure that is made on every frame gets a warning unless it can be freed.
    sandbox.write(SOURCE, GIVER.replace("void Offer(int Gold)", "UFUNCTION(BlueprintOverride) void Tick(float Gold)"));
    let mut client = Client::spawn(&sandbox);
    let watching = json!({ "didChangeWatchedFiles": { "dynamicRegistration": true, "relativePatternSupport": true } });
    client.request("initialize", json!({ "rootUri": client.uri(PLUGIN), "capabilities": { "workspace": watching } }));
    client.notify("initialized", json!({}));
    let outside = json!({ "globPattern": { "baseUri": client.uri("Game/ScriptSource"), "pattern": "**/*.as" } });
    client.wait_for(|message| {
        let watchers = message["params"]["registrations"][0]["registerOptions"]["watchers"].as_array();
        watchers.is_some_and(|watchers: &Vec<Value>| watchers.contains(&outside))
    });
    client.open(SOURCE, &sandbox.read(SOURCE));
    client.diagnostics(SOURCE, &[]);

    let report = |client: &mut Client<'_>, path: &str| {
        let changes = json!([{ "uri": client.uri(path), "type": 2 }]);
        client.notify("workspace/didChangeWatchedFiles", json!({ "changes": changes }));
    };
    for path in LOADED {
        sandbox.write(path, COPIES);
        report(&mut client, path);
        client.diagnostics(SOURCE, &["ASL102"]);
        fs::remove_file(sandbox.path(path)).unwrap();
        report(&mut client, path);
        client.diagnostics(SOURCE, &[]);
    }

    client.open("Game/ScriptSource/Empty.as", COPIES);
    client.diagnostics(SOURCE, &["ASL102"]);
    client.change("Game/ScriptSource/Empty.as", 2, json!({ "text": CALLS }));
    client.diagnostics(SOURCE, &[]);

    sandbox.write("Game/Plugins/New/Script/Journal.as", COPIES);
    sandbox.write("Game/Plugins/New/New.uplugin", "{}");
    report(&mut client, "Game/Plugins/New");
    client.diagnostics(SOURCE, &["ASL102"]);
}

/// The manifest says in which generation each script was last analysed.
#[test]
fn only_an_edit_that_changes_an_answer_has_the_lambdas_analysed_again() {
    let sandbox = game();
    let (journal, door) = ("Game/Plugins/Quests/ScriptSource/Journal.as", "Game/Plugins/Quests/ScriptSource/Door.as");
    write_aged(&sandbox, SOURCE, &GIVER.replace("[Gold]", "[Gold = ADoor().Angle]"));
    write_aged(&sandbox, door, "class ADoor { int Angle; }");
    let generation = || {
        sandbox.run(0, REWRITE);
        let manifest = sandbox.read("Game/Plugins/Quests/Script/.asl-manifest");
        let mut lines = manifest.lines().rev().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let record = lines.find(|line| line["path"] == "Giver.as").unwrap();
        record["cache"]["lambdas"]["generation"].as_u64().unwrap()
    };
    let mut last = generation();
    for (path, text, changes_answer) in [
        (journal, CALLS, false),
        (journal, "// Keep(Giver.Reward);\nclass AJournal { int Pages; void Turn() { Use(Pages); } }", false),
        (door, "/** A door. */\nclass ADoor { int /* degrees */ Angle = 90; }", false),
        ("Game/ScriptSource/Journal.as", CALLS, false),
        (door, "class ADoor { float Angle; }", true),
        (journal, COPIES, true),
        (journal, CALLS, true),
    ] {
        write_aged(&sandbox, path, text);
        let now = generation();
        assert_eq!(now != last, changes_answer, "{text}");
        last = now;
    }

    // A new lambda asks a new question, and the answer to that counts from then on.
    let other = "Game/Plugins/Quests/ScriptSource/Other.as";
    write_aged(&sandbox, other, "void F(ABell Bell) { E.AddLambda([Pitch = Bell.Pitch] { Use(Pitch); }); }");
    sandbox.run(1, REWRITE);
    write_aged(&sandbox, journal, "class ABell { FRotator Pitch; }");
    sandbox.run(0, REWRITE);
    assert!(sandbox.read("Game/Plugins/Quests/Script/Other.as").contains("FRotator"));
}
