//! Mirroring never loses work.

use std::fs;

use crate::mirror::MIRROR;
use crate::sandbox::{BROKEN, LAMBDA, Sandbox};

#[test]
fn a_file_that_is_not_ours_is_neither_overwritten_nor_removed() {
    let sandbox = Sandbox::with(&[
        ("Script/A.as", "// a"),
        ("Script/B.as", "// b"),
        ("Out/A.as", "// mine"),
        ("Out/Other.as", "// mine too"),
    ]);
    let run = sandbox.run(1, MIRROR);
    assert!(run.stderr.contains("A.as`, because asl did not write it"), "{run:?}");
    assert_eq!([sandbox.read("Out/A.as"), sandbox.read("Out/B.as")], ["// mine", "// b"]);

    sandbox.run(0, &format!("{MIRROR} --force"));
    assert_eq!([sandbox.read("Out/A.as"), sandbox.read("Out/Other.as")], ["// a", "// mine too"]);
}

#[test]
fn an_edited_output_is_neither_overwritten_nor_removed() {
    let sandbox = Sandbox::with(&[("Script/A.as", "// a"), ("Script/B.as", "// b")]);
    sandbox.run(0, MIRROR);
    sandbox.write("Out/A.as", "// A");
    sandbox.write("Out/B.as", "// B");
    fs::remove_file(sandbox.path("Script/B.as")).unwrap();
    for _ in 0..2 {
        let run = sandbox.run(1, MIRROR);
        assert!(run.stderr.contains("will not overwrite") && run.stderr.contains("will not remove"), "{run:?}");
        assert_eq!(run.stderr.matches("has been edited since").count(), 2);
        assert_eq!([sandbox.read("Out/A.as"), sandbox.read("Out/B.as")], ["// A", "// B"]);
    }
    sandbox.run(0, &format!("{MIRROR} --force"));
    assert_eq!(sandbox.tree("Out"), sandbox.tree("Script"));
}

#[test]
fn the_output_may_not_overlap_the_source() {
    let sandbox = Sandbox::with(&[("Game/Script/A.as", LAMBDA)]);
    for output in ["Game/Script", "Game/Script/Out", "Game", "Game/Script/../Script", "."] {
        assert!(sandbox.run(2, &format!("rewrite Game/Script --force --out-dir {output}")).stderr.contains("overlaps"));
    }
    assert_eq!(sandbox.names(""), ["Game/Script/A.as"]);
}

#[test]
fn the_mirror_of_another_folder_is_replaced_only_by_force() {
    let sandbox = Sandbox::with(&[("Script/A.as", "// a"), ("Script/Sub/B.as", "// b")]);
    sandbox.run(0, MIRROR);
    assert!(sandbox.run(2, "rewrite Script/Sub --out-dir Out").stderr.contains("is the mirror of `Script`"));
    assert_eq!(sandbox.names("Out"), ["A.as", "Sub/B.as"]);
    sandbox.run(0, "rewrite Script/Sub --out-dir Out --force");
    assert_eq!(sandbox.names("Out"), ["B.as"]);
}

#[cfg(unix)]
#[test]
fn not_even_through_a_link() {
    let sandbox = Sandbox::with(&[("Script/Sub/A.as", LAMBDA), ("Out/Keep.txt", "")]);
    std::os::unix::fs::symlink("Script", sandbox.path("Alias")).unwrap();
    std::os::unix::fs::symlink("../Script/Sub", sandbox.path("Out/Sub")).unwrap();
    sandbox.run(2, "rewrite Script --force --out-dir Alias/New");
    assert!(sandbox.run(1, &format!("{MIRROR} --force")).stderr.contains("it is its own source"));
    assert_eq!(sandbox.read("Script/Sub/A.as"), LAMBDA);

    sandbox.write("Script/Other/A.as", "// other");
    std::os::unix::fs::symlink("../Script/Sub", sandbox.path("Out/Other")).unwrap();
    assert!(sandbox.run(1, &format!("{MIRROR} --force")).stderr.contains("points outside the output folder"));
    assert_eq!(sandbox.read("Script/Sub/A.as"), LAMBDA);
}

#[cfg(unix)]
#[test]
fn an_output_that_a_link_of_another_name_leads_to_stays() {
    let sandbox = Sandbox::with(&[("Script/Lib/Mine.as", "// mine")]);
    sandbox.run(0, MIRROR);
    fs::remove_dir_all(sandbox.path("Script/Lib")).unwrap();
    std::os::unix::fs::symlink("../Out/Lib", sandbox.path("Script/Vendor")).unwrap();
    assert!(sandbox.run(0, MIRROR).stderr.contains("ASL109"));
    assert_eq!(sandbox.read("Script/Vendor/Mine.as"), "// mine");
}

/// The format of a released manifest. Every later version must keep passing this.
#[test]
fn a_manifest_of_format_1_opens() {
    let sandbox = Sandbox::with(&[
        ("Script/A.as", "// new"),
        ("Out/A.as", "// old"),
        ("Out/Gone.as", "// old"),
        ("Out/Torn.as", "// old"),
        ("Outside.as", "// old"),
    ]);
    let record = |path| {
        format!(
            r#"{{"path":"{path}","hashes":["1d2085f0779920a8d3fa177111a92a1f"],"cache":{{"input":"of another version"}}}}"#
        )
    };
    let lines = [
        r#"{"format":1,"source":"../Script","root":"../Script"}"#.to_owned(),
        record("A.as"),
        record("Gone.as"),
        record("../Outside.as"),
    ];
    sandbox.write("Out/.asl-manifest", lines.join("\n") + "\n{\"path\":\"Torn.as\",\"hash");
    sandbox.run(0, MIRROR);
    // That release did not record whether it had written a file or found it.
    assert_eq!(sandbox.names("Out"), [".asl-kept/Gone.as.1d2085f0.kept", "A.as", "Torn.as"]);
    assert_eq!([sandbox.read("Out/A.as"), sandbox.read("Outside.as")], ["// new", "// old"]);

    sandbox.write("Out/.asl-manifest", "{\"format\":2}\n");
    assert!(sandbox.run(2, MIRROR).stderr.contains("upgrade asl"));
}

fn write_generation(sandbox: &Sandbox, generation: usize) {
    for index in 0..300 {
        sandbox.write(
            &format!("Script/{}/{index}.as", index % 7),
            format!("// {generation}\n{}// end", "// filler\n".repeat(500)),
        );
    }
}

#[test]
fn a_killed_run_leaves_whole_scripts_and_the_next_puts_things_right() {
    let sandbox = Sandbox::with(&[]);
    let mut interrupted = 0;
    for generation in 0..8 {
        write_generation(&sandbox, generation);
        let is_current = |bytes: &Vec<u8>| bytes.starts_with(format!("// {generation}\n").as_bytes());
        let mut child = sandbox.command(MIRROR).spawn().unwrap();
        let watched = sandbox.path(&format!("Out/0/{}.as", generation * 7));
        while !fs::read(&watched).is_ok_and(|bytes| is_current(&bytes)) {
            assert!(child.try_wait().unwrap().is_none_or(|status| status.success()));
        }
        child.kill().unwrap();
        child.wait().unwrap();
        let scripts: Vec<_> =
            sandbox.tree("Out").into_iter().filter(|(name, _)| name.ends_with(".as")).map(|(_, bytes)| bytes).collect();
        assert!(scripts.iter().all(|bytes| bytes.ends_with(b"// end")));
        interrupted += usize::from(scripts.iter().filter(|bytes| is_current(bytes)).count() < 300);
    }
    assert!(interrupted > 0);
    write_generation(&sandbox, 99);
    fs::remove_dir_all(sandbox.path("Script/0")).unwrap();
    sandbox.run(0, MIRROR);
    // A killed run has not recorded which files it wrote, so they are kept.
    let mut loaded = sandbox.tree("Out");
    loaded.retain(|name, _| !name.starts_with(".asl-kept/"));
    assert!(loaded == sandbox.tree("Script"));
}

#[test]
fn runs_at_the_same_time_take_turns() {
    let sandbox = Sandbox::with(&[]);
    write_generation(&sandbox, 0);
    let children: Vec<_> = (0..4).map(|_| sandbox.command(MIRROR).spawn().unwrap()).collect();
    let summaries: Vec<_> = children
        .into_iter()
        .map(|child| String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap())
        .collect();
    assert_eq!(summaries.iter().filter(|summary| summary.contains(": 300 written")).count(), 1, "{summaries:?}");
    assert_eq!(
        summaries.iter().filter(|summary| summary.contains(": 0 written, 300 unchanged.")).count(),
        3,
        "{summaries:?}"
    );
    assert_eq!(sandbox.tree("Out"), sandbox.tree("Script"));
}

/// A limit on file size fails a write part of the way through, as a full disk does.
#[cfg(unix)]
#[test]
fn a_failed_write_keeps_the_old_script() {
    let sandbox = Sandbox::with(&[("Script/Large.as", "// small"), ("Script/Small.as", "// one")]);
    sandbox.run(0, MIRROR);
    sandbox.write("Script/Large.as", "// large\n".repeat(100_000));
    sandbox.write("Script/Small.as", "// two");
    let script = format!("trap '' XFSZ; ulimit -f 64; exec \"$0\" {MIRROR}");
    let output = std::process::Command::new("sh")
        .args(["-c", &script, env!("CARGO_BIN_EXE_asl")])
        .current_dir(sandbox.path(""))
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write `Out/Large.as`"));
    assert_eq!(sandbox.names("Out"), ["Large.as", "Small.as"]);
    assert_eq!([sandbox.read("Out/Large.as"), sandbox.read("Out/Small.as")], ["// small", "// two"]);
    sandbox.run(0, MIRROR);
    assert_eq!(sandbox.tree("Out"), sandbox.tree("Script"));
}

#[test]
fn a_folder_in_the_place_of_an_output_is_not_replaced_even_by_force() {
    let sandbox = Sandbox::with(&[("Script/A.as", "// a"), ("Out/A.as/Notes.txt", "mine")]);
    assert!(
        sandbox.run(1, &format!("{MIRROR} --force")).stderr.contains("because it is a folder; move it elsewhere\n")
    );
    assert_eq!(sandbox.read("Out/A.as/Notes.txt"), "mine");
}

const IN_PLACE: &str = "source = 'Source'\noutput = 'Script'\n";

/// The one file of the output folder, which the message must name.
#[track_caller]
fn assert_kept(sandbox: &Sandbox, text: &str) -> String {
    let message = sandbox.run(0, "rewrite --quiet").stderr.replace('\\', "/");
    let [name] = &sandbox.names("Script")[..] else { panic!("{:?}", sandbox.names("")) };
    assert!(message.contains(&format!("`Script/{name}`")), "{message}");
    assert_eq!(sandbox.read(&format!("Script/{name}")), text);
    assert_eq!(sandbox.run(0, "rewrite --quiet").stderr, "");
    name.clone()
}

#[test]
fn a_file_that_was_there_before_outlives_its_source() {
    let sandbox = Sandbox::with(&[("asl.toml", IN_PLACE), ("Script/Vendor/Mine.as", "// mine")]);
    sandbox.write("Source/Vendor/Mine.as", "// mine");
    sandbox.run(0, "rewrite");
    fs::remove_dir_all(sandbox.path("Source/Vendor")).unwrap();
    assert!(assert_kept(&sandbox, "// mine").ends_with(".kept"));
}

#[test]
fn a_source_that_is_moved_over_its_output_is_kept() {
    let sandbox = Sandbox::with(&[("asl.toml", IN_PLACE), ("Source/Mine.as", "// mine")]);
    sandbox.run(0, "rewrite");
    fs::rename(sandbox.path("Source/Mine.as"), sandbox.path("Script/Mine.as")).unwrap();
    assert!(assert_kept(&sandbox, "// mine").ends_with(".kept"));
}

#[cfg(unix)]
#[test]
fn an_output_that_is_its_own_source_is_left_alone() {
    let sandbox = Sandbox::with(&[("asl.toml", IN_PLACE), ("Script/Vendor/Mine.as", "// mine"), ("Source/.keep", "")]);
    std::os::unix::fs::symlink("../Script/Vendor", sandbox.path("Source/Vendor")).unwrap();
    sandbox.run(0, "rewrite");
    sandbox.write("Script/Vendor/Mine.as", LAMBDA);
    assert!(sandbox.run(1, "rewrite --force").stderr.contains("it is its own source"));
    sandbox.write("asl.toml", format!("{IN_PLACE}exclude = ['Vendor/']"));
    assert_eq!(assert_kept(&sandbox, LAMBDA), "Vendor/Mine.as");
}

#[test]
fn a_refusal_is_a_diagnostic_in_json() {
    let sandbox = Sandbox::with(&[("asl.toml", IN_PLACE), ("Source/A.as", "// new"), ("Script/A.as", "// old")]);
    let found: serde_json::Value = serde_json::from_str(&sandbox.run(1, "rewrite -q --format json").stderr).unwrap();
    assert_eq!((&found[0]["code"], &found[0]["severity"]), (&"ASL020".into(), &"error".into()));
    assert_eq!(found[0]["path"].as_str().unwrap().replace('\\', "/"), "Script/A.as");
}

#[test]
fn other_files_are_mirrored_where_the_settings_say() {
    let files = ["A.as", "A.as.map", "info.toml", "notes.txt", "art/a.png", "art/level.map", "art/old/b.png"];
    let sandbox =
        Sandbox::with(&[("asl.toml", &format!("{IN_PLACE}copy = ['info.toml', 'art/', '*.map']\nexclude = ['old/']"))]);
    files.iter().for_each(|name| sandbox.write(&format!("Source/{name}"), LAMBDA));
    assert!(sandbox.run(0, "rewrite").stderr.contains("1 script with 1 lambda, and 3 other files: 4 written"));
    assert!(sandbox.run(0, "rewrite").stderr.contains("0 written, 4 unchanged."));
    assert_eq!(sandbox.names("Script"), ["A.as", "art/a.png", "art/level.map", "info.toml"]);
    assert_eq!(sandbox.read("Script/info.toml"), LAMBDA);

    sandbox.write("asl.toml", IN_PLACE);
    sandbox.run(0, "rewrite");
    assert_eq!(sandbox.names("Script"), ["A.as"]);
    for key in ["copy", "exclude"] {
        sandbox.write("asl.toml", format!("{IN_PLACE}{key} = ['[a']"));
        assert!(sandbox.run(2, "rewrite").stderr.contains(&format!("`{key}` in asl.toml is not valid")));
    }
}

#[test]
fn an_output_is_never_mirrored_back_over_its_sources() {
    for settings in [IN_PLACE, ""] {
        let sandbox = Sandbox::with(&[("asl.toml", settings), ("Source/Sub/A.as", LAMBDA)]);
        sandbox.run(0, "rewrite Source --out-dir Script");
        let before = sandbox.tree("");
        let calls =
            ["Script -o Source", "Script -o Script/../Source/", "Script/Sub -o Source/Sub", "Script -o Source/New"];
        for call in calls {
            for flags in ["", "--force", "--force --watch"] {
                let message = sandbox.run(2, &format!("rewrite {call} {flags}")).stderr;
                assert!(!message.contains("--force"), "{message}");
            }
        }
        sandbox.write("asl.toml", "source = 'Script'\noutput = 'Source'");
        sandbox.run(2, "rewrite --force");
        sandbox.write("asl.toml", settings);
        assert_eq!(sandbox.tree(""), before);
        assert!(!sandbox.path("Source/.asl-manifest").exists());
    }
}

#[test]
fn the_configured_source_is_never_an_output() {
    let sandbox = Sandbox::with(&[("Game/asl.toml", IN_PLACE), ("Game/Source/Sub/A.as", LAMBDA)]);
    for other in ["Game/Script", "Other"] {
        sandbox.write(&format!("{other}/A.as"), "// other");
        sandbox.write(&format!("{other}/Sub/A.as"), "// other");
        for output in ["Game/Source", "Game/Source/Sub", "Game"] {
            sandbox.run(2, &format!("rewrite {other} --out-dir {output} --force"));
        }
    }
    assert_eq!(sandbox.names("Game/Source"), ["Sub/A.as"]);
    assert_eq!(sandbox.read("Game/Source/Sub/A.as"), LAMBDA);
}

#[test]
fn a_part_of_the_source_may_be_mirrored_to_a_new_folder_in_it() {
    let sandbox = Sandbox::with(&[("asl.toml", "source = '.'"), ("One/A.as", LAMBDA), ("Two/A.as", "// two")]);
    sandbox.run(0, "rewrite One --out-dir Out");
    sandbox.run(0, "rewrite One --out-dir Out");
    sandbox.run(2, "rewrite One --out-dir Two --force");
}

/// An earlier release wrote a manifest there when the two folders were swapped by mistake.
#[test]
fn a_manifest_in_the_configured_source_does_not_stop_its_mirror() {
    let sandbox = Sandbox::with(&[("asl.toml", IN_PLACE), ("Source/A.as", LAMBDA)]);
    sandbox.run(0, "rewrite");
    sandbox.write("Source/.asl-manifest", "{\"format\":1,\"source\":\"../Script\",\"root\":\"../Script\"}\n");
    sandbox.run(0, "rewrite");
    sandbox.run(2, "rewrite Script --out-dir Source --force");
}

#[cfg(unix)]
#[test]
fn sources_are_not_overwritten_by_way_of_a_link() {
    let sandbox = Sandbox::with(&[("Source/Lib/A.as", "// a"), ("Out/Lib/A.as", "// shared")]);
    std::os::unix::fs::symlink("../Out/Lib", sandbox.path("Source/Shared")).unwrap();
    assert!(
        sandbox
            .run(1, "rewrite Source -o Out --force")
            .stderr
            .contains("it is a source script, reached through the link")
    );
    assert_eq!(sandbox.read("Source/Shared/A.as"), "// shared");

    std::os::unix::fs::symlink("Source", sandbox.path("Alias")).unwrap();
    sandbox.run(2, "rewrite Out -o Alias --force");
}

/// Gives each file of the output folder a new identity, as restoring a backup does.
fn restore_from_a_copy(sandbox: &Sandbox) {
    let an_hour_ago = std::time::SystemTime::now() - std::time::Duration::from_secs(3600);
    for (name, contents) in sandbox.tree("Script") {
        let path = format!("Script/{name}");
        fs::remove_file(sandbox.path(&path)).unwrap();
        sandbox.write(&path, contents);
        fs::File::options().write(true).open(sandbox.path(&path)).unwrap().set_modified(an_hour_ago).unwrap();
    }
}

#[test]
fn a_restored_output_that_can_be_generated_again_is_not_kept() {
    let sandbox = Sandbox::with(&[("asl.toml", &format!("{IN_PLACE}source-map = true"))]);
    for round in 0..3 {
        sandbox.write("Source/Gate.as", format!("{}{LAMBDA}", "\n".repeat(round)));
        sandbox.write("Source/Plain.as", format!("// {round}"));
        sandbox.write(&format!("Source/Renamed{round}.as"), "// renamed");
        sandbox.write(&format!("Source/Deleted{round}.as"), LAMBDA);
        assert_eq!(sandbox.run(0, "rewrite --quiet").stderr, "");
        sandbox.write(&format!("Source/Deleted{round}.as"), BROKEN);
        sandbox.run(1, "rewrite");
        restore_from_a_copy(&sandbox);
        fs::remove_file(sandbox.path(&format!("Source/Renamed{round}.as"))).unwrap();
        fs::remove_file(sandbox.path(&format!("Source/Deleted{round}.as"))).unwrap();
    }
    assert!(!sandbox.path("Script/.asl-kept").exists());
}

#[test]
fn a_source_that_is_moved_over_its_output_is_kept_when_a_new_one_takes_its_name() {
    let sandbox = Sandbox::with(&[("asl.toml", IN_PLACE), ("Source/Mine.as", "// mine")]);
    sandbox.run(0, "rewrite");
    fs::rename(sandbox.path("Source/Mine.as"), sandbox.path("Script/Mine.as")).unwrap();
    sandbox.write("Source/Mine.as", "// another");
    assert!(sandbox.run(0, "rewrite").stderr.contains("ASL109"));
    assert_eq!(sandbox.tree("Script").into_values().collect::<Vec<_>>(), [&b"// mine"[..], b"// another"]);
}

#[test]
fn a_file_with_a_name_of_253_bytes_is_kept() {
    let name = format!("Sub/{}.as", "é".repeat(125));
    let sandbox = Sandbox::with(&[("asl.toml", IN_PLACE), (&format!("Source/{name}"), "// mine")]);
    sandbox.run(0, "rewrite");
    fs::rename(sandbox.path(&format!("Source/{name}")), sandbox.path(&format!("Script/{name}"))).unwrap();
    assert!(assert_kept(&sandbox, "// mine").ends_with(".kept"));
}
