//! `asl api`, against caches that are made here and a stand-in for the editor.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::thread::JoinHandle;
use std::time::{Duration, SystemTime};

use indoc::indoc;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::sandbox::{Sandbox, finish};
use crate::wire::{array, int, string};

fn ints(values: &[i32]) -> Vec<u8> {
    values.iter().copied().flat_map(int).collect()
}

fn cache(is_early: bool) -> Vec<u8> {
    let property = |declaration, accessor| {
        let tail = if is_early { ints(&[0, 7, 0]) } else { ints(&[0, 0]) };
        [string(declaration), string("Näme"), ints(&[0; 5]), string(accessor), tail].concat()
    };
    let method = |declaration, flags: [i32; 5], world: i8, class: i8, owner| {
        let indices = if is_early { int(world.into()) } else { vec![world as u8, class as u8] };
        [string(declaration), string("Name"), ints(&flags), indices, string(owner), string("")].concat()
    };
    let fields =
        [property("UObject unresolved_object Maker", ""), property("const FVector&", "Pivot"), property("", "")];
    let methods = [
        method("int GetTurns() const", [0; 5], -1, -1, ""),
        method("int GetNext() no_discard", [0, 0, 0, 1, 0], -1, -1, ""),
        method("UObject Find(UObject World,UClass Kind)", [1, 1, 0, 0, 0], 0, 1, "Clocks"),
        method("void Chime(const UObject In = __WorldContext)", [1, 1, 1, 0, 0], -1, -1, ""),
        method("bool Meshes(float32 Slack = 0.5) const", [1, 0, 0, 0, 0], -1, -1, "FGear"),
        method("void Odd() {} } class X { void Y()", [0; 5], -1, -1, ""),
    ];
    let gear = [string("FGear"), string("/Script/Gear"), array(&fields)].concat();
    let clock = [string("UClock"), string("/Script/Clock"), array(&methods), array(&[])].concat();
    [array(&[gear]), array(&[clock])].concat()
}

const FROM_CACHE: &str = indoc! {r#"

    void Chime();

    struct FGear
    {
        UObject Maker;
        bool Meshes(float32 Slack = 0.5) const;
        const FVector Pivot;
    }

    class UClock
    {
        int GetNext();
        int GetTurns() const property;
    }

    namespace Clocks
    {
        UFUNCTION(Meta = (DeterminesOutputType = "Kind")) UObject Find(UClass Kind);
    }
"#};

fn body_of(sandbox: &Sandbox, path: &str) -> String {
    sandbox.read(path).split_once('\n').unwrap().1.to_owned()
}

#[test]
fn a_cache_in_either_layout_becomes_declarations_that_the_project_reads() {
    let script = "void F(UClock Clock) { E.AddLambda([Turns = Clock.Turns]() { G(Turns); }); }";
    let sandbox = Sandbox::with(&[("Script/Use.as", script)]);
    sandbox.write("New.Cache", cache(false));
    sandbox.write("Early.Cache", cache(true));
    sandbox.run(1, "check Script");

    let summary = sandbox.run(0, "api New.Cache").stderr;
    assert!(summary.contains("written: 2 types and 7 declarations; 1 skipped"), "{summary}");
    assert_eq!(body_of(&sandbox, "as.predefined"), FROM_CACHE);
    sandbox.run(0, "check Script");
    assert!(sandbox.run(0, "api New.Cache").stderr.contains("unchanged"));

    sandbox.run(0, "api Early.Cache");
    let hint = r#"UFUNCTION(Meta = (DeterminesOutputType = "Kind")) "#;
    assert_eq!(body_of(&sandbox, "as.predefined"), FROM_CACHE.replace(hint, ""));
}

const NEEDS_CACHE: &str = "void F(UClock Clock) { E.AddLambda([Turns = Clock.Turns]() { G(Turns); }); }";

#[test]
fn init_reads_a_cache_and_keeps_declarations_that_are_there() {
    let sandbox = Sandbox::with(&[("Game.uproject", "{}"), ("Script/Use.as", NEEDS_CACHE)]);
    sandbox.write("Script/Binds.Cache", cache(false));
    sandbox.run(0, "init --move");
    assert_eq!(body_of(&sandbox, "as.predefined"), FROM_CACHE);

    sandbox.write("Script/Binds.Cache", cache(true));
    sandbox.run(0, "init");
    assert_eq!(body_of(&sandbox, "as.predefined"), FROM_CACHE);
}

#[test]
fn init_warns_of_a_cache_that_it_cannot_read_and_goes_on() {
    let sandbox = Sandbox::with(&[("Game.uproject", "{}"), ("Script/Binds.Cache", "cut off")]);
    let said = sandbox.run(0, "init").stderr;
    assert!(said.contains("is not a complete Binds.Cache") && said.contains("Wrote asl.toml"), "{said}");
    assert!(!sandbox.path("as.predefined").exists());
}

/// The help for a type that nothing declares, with `/` between folders.
fn help_for_unknown_type(sandbox: &Sandbox) -> String {
    sandbox.write("Script/Unknown.as", NEEDS_CACHE.replace("Clock.Turns", "Clock.Unheard"));
    let run = sandbox.run(1, "check Script/Unknown.as");
    (run.stdout + &run.stderr).replace('\\', "/")
}

fn make_old(sandbox: &Sandbox, path: &str) {
    let file = std::fs::File::options().write(true).open(sandbox.path(path)).unwrap();
    file.set_modified(SystemTime::now() - Duration::from_secs(3600)).unwrap();
}

#[test]
fn the_help_for_an_unknown_type_names_a_cache_that_has_not_been_read() {
    const GENERAL: &str = "or run `asl api` to import";
    const COMMAND: &str = "api Script/Binds.Cache --out Script/as.predefined";
    let sandbox = Sandbox::with(&[("Script/Use.as", NEEDS_CACHE)]);
    assert!(help_for_unknown_type(&sandbox).contains(GENERAL));

    sandbox.write("Script/Binds.Cache", cache(false));
    assert!(help_for_unknown_type(&sandbox).contains(&format!("or run `asl {COMMAND}` to import")));
    sandbox.run(0, COMMAND);
    sandbox.run(0, "check Script/Use.as");
    assert!(help_for_unknown_type(&sandbox).contains(GENERAL));

    make_old(&sandbox, "Script/as.predefined");
    assert!(
        help_for_unknown_type(&sandbox).contains(&format!("or run `asl {COMMAND}`, because the last cook is newer"))
    );
    // The cache has nothing new, and the advice must still end.
    assert!(sandbox.run(0, COMMAND).stderr.contains("unchanged"));
    assert!(help_for_unknown_type(&sandbox).contains(GENERAL));

    sandbox.write("Script/as.predefined", "class UClock {}\nclass UBell {}\n");
    make_old(&sandbox, "Script/as.predefined");
    assert!(help_for_unknown_type(&sandbox).contains(GENERAL));
}

#[test]
fn the_help_never_offers_a_cache_in_place_of_what_the_editor_gave() {
    let sandbox = Sandbox::with(&[("Script/Use.as", NEEDS_CACHE)]);
    let (port, _) = editor(replies(true, chunks()), false);
    sandbox.run(0, &format!("api --port {port}"));
    make_old(&sandbox, "as.predefined");
    sandbox.write("Script/Binds.Cache", cache(false));
    assert!(help_for_unknown_type(&sandbox).contains("or run `asl api --out as.predefined` with the editor open"));
}

#[test]
fn it_writes_the_first_file_that_the_settings_name() {
    let sandbox = Sandbox::with(&[("asl.toml", "declarations = ['engine.predefined', 'own.predefined']")]);
    sandbox.write("Binds.Cache", cache(false));
    sandbox.run(0, "api Binds.Cache");
    assert_eq!(body_of(&sandbox, "engine.predefined"), FROM_CACHE);
    assert!(sandbox.run(2, "api Binds.Cache --out Engine.as").stderr.contains("would compile"));
}

#[test]
fn lines_of_the_users_own_are_replaced_only_by_force() {
    let sandbox = Sandbox::with(&[("as.predefined", "class UMine {}")]);
    sandbox.write("Binds.Cache", cache(false));
    assert!(sandbox.run(1, "api Binds.Cache").stderr.contains("was not written by `asl api`"));
    assert_eq!(sandbox.read("as.predefined"), "class UMine {}");
    sandbox.run(0, "api Binds.Cache --force");

    let written = sandbox.read("as.predefined");
    sandbox.write("as.predefined", written.replace('\n', "\r\n"));
    assert!(sandbox.run(0, "api Binds.Cache").stderr.contains("unchanged"));
    sandbox.write("as.predefined", written + "class UMine {}\n");
    assert!(sandbox.run(1, "api Binds.Cache").stderr.contains("has been edited"));
}

#[test]
fn the_cache_is_never_overwritten() {
    let sandbox = Sandbox::with(&[]);
    sandbox.write("Binds.Cache", cache(false));
    assert!(sandbox.run(1, "api Binds.Cache --out ./Binds.Cache --force").stderr.contains("being read"));
    assert_eq!(sandbox.tree("")["Binds.Cache"], cache(false));
}

#[test]
fn a_read_only_file_is_not_replaced_even_by_force() {
    let sandbox = Sandbox::with(&[]);
    sandbox.write("Old.Cache", cache(false));
    sandbox.write("New.Cache", cache(true));
    for (out, file) in [("", "as.predefined"), ("--out Api/Engine.predefined", "Api/Engine.predefined")] {
        sandbox.run(0, &format!("api Old.Cache {out}"));
        sandbox.set_read_only(file, true);
        let before = sandbox.tree("");
        assert!(sandbox.run(0, &format!("api Old.Cache {out}")).stderr.contains("unchanged"));
        for force in ["", "--force"] {
            assert!(sandbox.run(1, &format!("api New.Cache {out} {force}")).stderr.contains("is read-only"));
        }
        assert_eq!(sandbox.tree(""), before);
    }
}

#[test]
fn a_cut_off_or_foreign_file_leaves_the_old_declarations() {
    let (sandbox, whole) = (Sandbox::with(&[]), cache(false));
    sandbox.write("Binds.Cache", &whole);
    sandbox.run(0, "api Binds.Cache");
    let longer = [&whole[..], &[0]].concat();
    for bytes in [&whole[..whole.len() - 1], &whole[..40], &longer, &[], &[0; 8], &int(i32::MAX), b"class A {}"] {
        sandbox.write("Binds.Cache", bytes);
        assert!(sandbox.run(2, "api Binds.Cache").stderr.contains("is not a complete Binds.Cache"));
        assert_eq!(body_of(&sandbox, "as.predefined"), FROM_CACHE);
    }
}

fn chunks() -> [Value; 2] {
    let strokes = json!([{ "type": "int", "name": "Strokes" }]);
    let pair = json!([{ "type": "UObject", "name": "Object" }, { "type": "FName", "name": "Name" }]);
    [
        json!({
            "ATower": { "inherits": "AActor", "doc": "塔", "properties": { "OnBell": ["FOnBell", 2, "Rings."] }, "methods": [
                { "name": "GetFloors", "return": "int", "args": [], "const": true, "newKey": 1 },
                { "name": "GetNext", "return": "int", "args": [], "isProperty": false },
                { "name": "Find", "return": "AActor", "args": [{ "type": "UClass" }], "outputTypeIndex": 0 },
            ] },
            "FOnBell": { "methods": [{ "name": "Broadcast", "return": "void", "args": strokes }, { "name": "AddUFunction" }] },
            "__": { "methods": [{ "name": "FOnBell", "isConstructor": true, "return": "FOnBell", "args": [] }] },
            "FAsk": { "isDelegate": true, "methods": [{ "name": "ExecuteIfBound", "return": "bool", "args": [] }] },
            "TRing": { "subtypes": ["T"], "methods": [{ "name": "Pop", "return": "T&", "args": [], "meta": null }] },
            "__ETeam": { "isEnum": true, "properties": { "Red": ["ETeam"], "Blue": ["ETeam"] } },
        }),
        json!({
            "FGear": { "isStruct": true },
            "__": { "methods": [
                { "name": "FGear", "isConstructor": true, "return": "FGear", "args": strokes },
                { "name": "FAsk", "isConstructor": true, "return": "FAsk", "args": pair },
            ] },
            "__Bells": { "methods": [
                { "name": "Note", "return": "void", "args": [{ "type": "?", "name": "Any", "default": "FName ( )" }] },
                { "name": "Hear", "return": "void", "args": pair, "meta": { "DelegateBindType": "FOnBell" } },
            ] },
        }),
    ]
}

const FROM_EDITOR: &str = indoc! {r#"
    // From the running editor.

    enum ETeam { Blue, Red }
    delegate bool FAsk();
    event void FOnBell(int Strokes);

    class ATower : AActor
    {
        UFUNCTION(Meta = (DeterminesOutputType = "Class")) AActor Find(UClass Class);
        int GetFloors() const property;
        int GetNext();
        FOnBell OnBell;
    }

    struct FGear
    {
        FGear(int Strokes);
    }

    struct TRing<T>
    {
        T& Pop();
    }

    namespace Bells
    {
        UFUNCTION(Meta = (DelegateBindType = "FOnBell")) void Hear(UObject Object, FName Name);
        void Note(const ?&in Any = FName ( ));
    }
"#};

/// The settings, the chunks with another message between them, and the end.
fn replies(counts_type: bool, [first, second]: [Value; 2]) -> Vec<u8> {
    let frame = |kind: u8, body: Vec<u8>| [int(body.len() as i32 + i32::from(counts_type)), vec![kind], body].concat();
    let chunk = |json: Value| frame(2, string(&json.to_string()));
    [frame(31, ints(&[2, 1, 1])), chunk(first), frame(99, vec![7; 3]), chunk(second), frame(26, Vec::new())].concat()
}

/// Serves one client on a free port, and gives back all that it sent.
fn editor(replies: Vec<u8>, stays: bool) -> (u16, JoinHandle<Vec<u8>>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let serve = move || {
        let (mut client, mut received) = (listener.accept().unwrap().0, vec![0; 5]);
        client.read_exact(&mut received).unwrap();
        // A client that has given up is one of the cases.
        _ = client.write_all(&replies);
        if stays {
            _ = client.read_to_end(&mut received);
        }
        received
    };
    (port, std::thread::spawn(serve))
}

#[test]
fn an_editor_of_either_framing_gives_the_same_file_in_any_order() {
    let [first, second] = chunks();
    for replies in [replies(false, chunks()), replies(true, [second, first])] {
        let (sandbox, (port, editor)) = (Sandbox::with(&[]), editor(replies, true));
        sandbox.run(0, &format!("api --port {port}"));
        assert_eq!(body_of(&sandbox, "as.predefined"), FROM_EDITOR);
        assert_eq!(editor.join().unwrap(), [1, 0, 0, 0, 1, 1, 0, 0, 0, 25]);
        sandbox.run(0, "parse as.predefined");
    }
}

#[test]
fn the_editor_tells_how_wide_float_is() {
    let script = "delegate void FStep(float Alpha); void F(FStep& Step) { Step.BindLambda([](float32 Alpha) {}); }";
    for (settings, status) in [(&[5, 1, 1, 0, 0, 0][..], 1), (&[5, 1, 0, 0, 0, 0], 0), (&[1, 1], 0)] {
        let rest = &replies(false, chunks())[17..];
        let (port, _) = editor([&int(4 * settings.len() as i32)[..], &[31], &ints(settings), rest].concat(), true);
        let sandbox = Sandbox::with(&[("Use.as", script)]);
        sandbox.run(0, &format!("api --port {port}"));
        sandbox.run(0, "parse as.predefined");
        sandbox.run(status, "check Use.as");
    }
}

/// `ASL_API_SAMPLES` names a folder to keep them in, for the fuzzer.
#[test]
fn samples_of_one_source_are_refused_by_the_others_reader() {
    let sandbox = Sandbox::with(&[]);
    let samples = [cache(false), cache(true), replies(false, chunks()), replies(true, chunks())];
    for (index, sample) in samples.into_iter().enumerate() {
        if let Some(folder) = std::env::var_os("ASL_API_SAMPLES") {
            std::fs::write(std::path::Path::new(&folder).join(format!("sample-{index}")), &sample).unwrap();
        }
        sandbox.write("Binds.Cache", &sample);
        let command =
            if index < 2 { format!("api --port {}", editor(sample, false).0) } else { "api Binds.Cache".into() };
        sandbox.run(2, &command);
    }
}

#[test]
fn an_editor_that_fails_leaves_the_old_declarations() {
    let (sandbox, whole) = (Sandbox::with(&[]), replies(false, chunks()));
    sandbox.write("Binds.Cache", cache(false));
    sandbox.run(0, "api Binds.Cache");
    let cases = [
        (whole[..whole.len() - 5].to_vec(), false, "the connection was lost"),
        (whole[..60].to_vec(), true, "the editor sent nothing for 8 seconds"),
        (b"HTTP/1.1 400 Bad Request\r\n\r\n".to_vec(), true, "may not be an editor"),
        (replies(false, [json!([1]), json!({})]), true, "the JSON is not valid"),
        (replies(false, [json!({}), json!({})]), true, "the answer has no types"),
    ];
    for (replies, stays, reason) in cases {
        let (port, editor) = editor(replies, stays);
        let error = sandbox.run(2, &format!("api --port {port}")).stderr;
        assert!(error.contains(reason), "{error}");
        assert_eq!(body_of(&sandbox, "as.predefined"), FROM_CACHE);
        editor.join().unwrap();
    }
    // Nothing can listen on port 0.
    assert!(sandbox.run(2, "api --port 0").stderr.contains("no editor answers"));
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn damaged_input_gives_an_error_or_a_file_that_parses(
        is_cache: bool,
        damage in prop::collection::vec((any::<Index>(), prop_oneof![any::<u8>(), prop::sample::select(b"{}();\"/* ".to_vec())]), 1..4),
    ) {
        let mut bytes = if is_cache { cache(false) } else { replies(false, chunks()) };
        for (place, byte) in damage {
            *place.get_mut(&mut bytes) = byte;
        }
        let sandbox = Sandbox::with(&[]);
        sandbox.write("Binds.Cache", &bytes);
        let source = if is_cache { "Binds.Cache".to_owned() } else { format!("--port {}", editor(bytes, false).0) };
        let run = finish(&mut sandbox.command(&format!("api {source}")), "");
        if run.code == 0 {
            sandbox.run(0, "parse as.predefined");
        } else {
            prop_assert!(run.code == 2 && sandbox.read("as.predefined").is_empty(), "{run:?}");
        }
    }
}
