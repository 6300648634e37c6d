//! Mirroring a folder.

use std::fs;
use std::time::{Duration, SystemTime};

use crate::sandbox::{BROKEN, LAMBDA, Sandbox};

pub const MIRROR: &str = "rewrite Script --out-dir Out";
pub const DOOR: &str = "class ADoor : AActor { int Angle; }";
pub const USES_DOOR: &str = "void F(ADoor Door) { E.AddLambda([Angle = Door.Angle]() { G(Angle); }); }";

/// Makes a file old enough for its fingerprint to be trusted.
fn age(sandbox: &Sandbox, path: &str) -> SystemTime {
    let time = SystemTime::now() - Duration::from_secs(60);
    fs::File::options().write(true).open(sandbox.path(path)).unwrap().set_modified(time).unwrap();
    fs::metadata(sandbox.path(path)).unwrap().modified().unwrap()
}

#[test]
fn only_what_changed_is_touched() {
    let sandbox =
        Sandbox::with(&[("Script/A/Gate.as", LAMBDA), ("Script/B/Plain.as", "// plain"), ("Script/Notes.txt", "no")]);
    assert_eq!(sandbox.run(0, MIRROR).stderr, "2 scripts with 1 lambda: 2 written, 0 unchanged.\n");
    assert_eq!(sandbox.names("Out"), ["A/Gate.as", "B/Plain.as"]);

    let written = age(&sandbox, "Out/A/Gate.as");
    sandbox.write("Script/A/Gate.as", LAMBDA.replace("[Weight]", "[Weight ]").replace("() {", "(){"));
    fs::remove_dir_all(sandbox.path("Script/B")).unwrap();
    assert_eq!(sandbox.run(0, MIRROR).stderr, "1 script with 1 lambda: 0 written, 1 unchanged, 1 removed.\n");
    assert_eq!(fs::metadata(sandbox.path("Out/A/Gate.as")).unwrap().modified().unwrap(), written);
    assert!(!sandbox.path("Out/B").exists());

    fs::remove_file(sandbox.path("Out/A/Gate.as")).unwrap();
    assert!(sandbox.run(0, MIRROR).stderr.contains("1 written"));
}

#[test]
fn skipped_scripts_follow_the_project_and_the_settings_and_keep_their_diagnostics() {
    let sandbox =
        Sandbox::with(&[("Script/Door.as", DOOR), ("Script/Use.as", USES_DOOR), ("Script/Broken.as", BROKEN)]);
    ["Door", "Use", "Broken"].iter().for_each(|name| _ = age(&sandbox, &format!("Script/{name}.as")));
    let first = sandbox.run(1, MIRROR).stderr;
    assert_eq!(sandbox.run(1, MIRROR).stderr, first.replace("2 written, 0 unchanged", "0 written, 2 unchanged"));

    sandbox.write("Script/Door.as", DOOR.replace("int", "FName"));
    age(&sandbox, "Script/Door.as");
    sandbox.run(1, MIRROR);
    assert!(sandbox.read("Out/Use.as").contains("FName& "));
    sandbox.run(1, &format!("{MIRROR} --target plain"));
    assert!(sandbox.read("Out/Use.as").contains("funcdef"));
}

#[test]
fn a_part_of_the_root_follows_the_rest() {
    let sandbox = Sandbox::with(&[("Script/Door.as", DOOR), ("Script/Part/Use.as", USES_DOOR)]);
    ["Door", "Part/Use"].iter().for_each(|name| _ = age(&sandbox, &format!("Script/{name}.as")));
    sandbox.run(0, "rewrite Script/Part --out-dir Out");

    sandbox.write("Script/Door.as", DOOR.replace("int", "FName"));
    age(&sandbox, "Script/Door.as");
    sandbox.run(0, "rewrite Script/Part --out-dir Out");
    assert!(sandbox.read("Out/Use.as").contains("FName& "));
}

#[test]
fn outputs_follow_the_declarations() {
    let sandbox = Sandbox::with(&[("as.predefined", DOOR), ("Script/Use.as", USES_DOOR)]);
    let is_captured_as = |ty: &str, changed: &str| {
        ["Script/Use.as", changed].iter().for_each(|path| _ = age(&sandbox, path));
        sandbox.run(0, MIRROR);
        sandbox.read("Out/Use.as").contains(&format!("{ty}& "))
    };
    assert!(is_captured_as("int", "as.predefined"));

    sandbox.write("Script/as.predefined", DOOR.replace("int", "FName"));
    age(&sandbox, "Script/as.predefined");
    sandbox.run(0, MIRROR);
    assert!(sandbox.read("Out/Use.as").contains("FName& "));
    assert_eq!(sandbox.names("Out"), ["Use.as"]);

    sandbox.write("asl.toml", "declarations = ['as.predefined', 'Own\\Doors.predefined']");
    assert!(sandbox.run(2, MIRROR).stderr.contains("cannot read the declarations"));
    let utf16 = format!("\u{feff}{}", DOOR.replace("int", "bool"));
    sandbox.write("Own/Doors.predefined", utf16.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert!(is_captured_as("bool", "Own/Doors.predefined"));

    sandbox.write("asl.toml", "declarations = ['Script/Use.as']");
    assert!(sandbox.run(2, MIRROR).stderr.contains("end the file's name with `.predefined`"));
}

#[test]
fn a_script_with_errors_keeps_its_last_good_output() {
    let sandbox = Sandbox::with(&[("Script/A.as", LAMBDA), ("Script/B.as", "// one")]);
    sandbox.run(0, MIRROR);
    let good = sandbox.read("Out/A.as");
    sandbox.write("Script/A.as", BROKEN);
    sandbox.write("Script/B.as", "// two");
    assert!(sandbox.run(1, MIRROR).stderr.ends_with("1 written, 0 unchanged, 1 not rewritten; 1 error.\n"));
    assert_eq!((sandbox.read("Out/A.as"), sandbox.read("Out/B.as")), (good, "// two".to_owned()));
    sandbox.write("Script/A.as", "// mended");
    sandbox.run(0, MIRROR);
    assert_eq!(sandbox.read("Out/A.as"), "// mended");
}

#[test]
fn settings_make_a_bare_command_work() {
    let settings = "\u{feff}source = 'Game\\Source'\r\noutput = 'Game/Script'\r\nexclude = ['Old/', '*.test.as']\r\n";
    let files = [
        ("asl.toml", settings),
        ("Game/Source/Gate.as", LAMBDA),
        ("Game/Source/Old/A.as", BROKEN),
        ("Game/Source/B.test.as", BROKEN),
    ];
    let sandbox = Sandbox::with(&files);
    sandbox.run(0, "rewrite");
    assert_eq!(sandbox.names("Game/Script"), ["Gate.as"]);
    assert_eq!(sandbox.run(0, "check .").stderr, "Checked 1 lambda in 1 script: no problems.\n");

    let mistakes = [
        ("sorce = 'A'", "`sorce`"),
        ("[closure]\nbass = 'A'", "`bass`"),
        ("target = 'lua'", "`lua`"),
        ("source = 'Nowhere'", "Nowhere"),
        ("[closure]\ncreate = '{ownr}.Add({class})'", "`{ownr}`"),
    ];
    for (settings, expected) in mistakes {
        sandbox.write("asl.toml", settings);
        assert!(sandbox.run(2, "rewrite").stderr.contains(expected), "{settings}");
    }
}

#[test]
fn files_keep_their_form() {
    type Form = fn(&str) -> Vec<u8>;
    let forms: [Form; 6] = [
        |text| text.replace('\n', "\r\n").into_bytes(),
        |text| format!("\u{feff}{text}").into_bytes(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| text.chars().map(|character| character as u8).collect(),
        |text| text.replacen('\n', "\r\n", 6).into_bytes(),
    ];
    let clean = LAMBDA.replace("watching", "café").replace("Open(Weight);", "Open(Weight, \"naïve\"); // é");
    let sandbox = Sandbox::with(&[("Script/Gate.as", &clean)]);
    let expected = sandbox.run(0, "rewrite Script/Gate.as").stdout;
    for (index, form) in forms.iter().enumerate() {
        sandbox.write("Script/Gate.as", form(&clean));
        sandbox.run(0, MIRROR);
        // A legacy character is one byte shorter, which only padding could show.
        assert_eq!(sandbox.tree("Out")["Gate.as"], form(&expected), "form {index}");
    }
    sandbox.write("Script/Gate.as", clean.trim_end());
    assert_eq!(sandbox.run(0, "rewrite Script/Gate.as").stdout, expected);
}

#[test]
fn odd_names_and_read_only_sources() {
    let names = [".hidden/A.as", "Empty.as", "Folder.as/Inner.as", "LOUD.AS", "two words/Tür ß.as"];
    let sandbox = Sandbox::with(&[("Script/.gitignore", "*")]);
    for name in names {
        let path = format!("Script/{name}");
        sandbox.write(&path, if name == "Empty.as" { "" } else { LAMBDA });
        let mut permissions = fs::metadata(sandbox.path(&path)).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(sandbox.path(&path), permissions).unwrap();
    }
    assert!(sandbox.run(0, MIRROR).stderr.starts_with("5 scripts with 4 lambdas"));
    assert_eq!(sandbox.names("Out"), names);
    sandbox.write("Ordinary", "");
    let permissions = |path| fs::metadata(sandbox.path(path)).unwrap().permissions();
    assert_eq!(permissions("Out/LOUD.AS"), permissions("Ordinary"));
}

#[cfg(unix)]
#[test]
fn links_are_followed_but_not_in_circles() {
    let sandbox = Sandbox::with(&[("Script/A/Gate.as", LAMBDA), ("Shared/B.as", "// shared")]);
    for (target, link) in [
        ("..", "Script/A/Loop"),
        ("../Shared", "Script/Linked"),
        ("Nowhere", "Script/.#Gate.as"),
        ("Self.as", "Script/Self.as"),
    ] {
        std::os::unix::fs::symlink(target, sandbox.path(link)).unwrap();
    }
    sandbox.run(0, MIRROR);
    assert_eq!(sandbox.names("Out"), ["A/Gate.as", "Linked/B.as"]);
}

#[test]
fn check_tells_whether_the_mirror_is_out_of_date_and_writes_nothing() {
    let sandbox = Sandbox::with(&[("Script/Gate.as", LAMBDA), ("Script/Plain.as", "// plain")]);
    let check = |code, flags: &str| {
        let (before, manifest) = (sandbox.tree(""), sandbox.read("Out/.asl-manifest"));
        let report = sandbox.run(code, &format!("{MIRROR} --check {flags}")).stderr.replace('\\', "/");
        assert_eq!((sandbox.tree(""), sandbox.read("Out/.asl-manifest")), (before, manifest));
        report
    };
    assert!(check(1, "").ends_with("The mirror is out of date in 2 files. Run `asl rewrite`.\n"));
    assert!(!sandbox.path("Out").exists());
    sandbox.run(0, MIRROR);
    assert_eq!(check(0, ""), "The mirror is up to date.\n");
    assert!(check(1, "--layout paged").starts_with("`Out/Gate.as` is out of date.\n"));
    assert!(check(1, "--source-map").starts_with("`Out/Gate.as` is out of date.\n"));

    sandbox.write("Out/Plain.as", "// edited");
    assert!(check(1, "").starts_with("`Out/Plain.as` is out of date.\n"));
    sandbox.write("Out/Plain.as", "// plain");
    std::fs::remove_file(sandbox.path("Script/Plain.as")).unwrap();
    assert!(check(1, "").starts_with("`Out/Plain.as` no longer has a source.\n"));
    sandbox.run(0, MIRROR);

    // A checkout has the outputs, but no manifest.
    std::fs::remove_file(sandbox.path("Out/.asl-manifest")).unwrap();
    assert_eq!(check(0, ""), "The mirror is up to date.\n");
    sandbox.write("Out/Deleted.as", "// Its source is gone.");
    assert!(check(1, "").starts_with("`Out/Deleted.as` no longer has a source.\n"));
    sandbox.write("Script/Gate.as", BROKEN);
    assert!(check(1, "").contains("ASL003"));
    sandbox.run(2, "rewrite Script/Gate.as --check");
}
