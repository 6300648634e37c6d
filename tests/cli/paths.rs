//! Paths on the command line: wildcards, `--out`, and those that are long or read-only.

use std::fs;

use crate::mirror::MIRROR;
use crate::sandbox::{BROKEN, LAMBDA, Sandbox};

#[test]
fn wildcards_need_no_shell() {
    let sandbox = Sandbox::with(&[
        ("Game[1]/Gate.as", LAMBDA),
        ("Game[1]/Bad.AS", BROKEN),
        ("Game[1]/Notes.txt", BROKEN),
        ("Game[1]/Deep/Worse.as", BROKEN),
        ("Game1/Other.as", BROKEN),
    ]);
    let reported = |pattern: &str| {
        let found = sandbox.run(1, &format!("check --format short {pattern}")).stdout.replace('\\', "/");
        found.lines().map(|line| line.split(':').next().unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(reported("Game[1]/*.as"), ["Game[1]/Bad.AS"]);
    assert_eq!(reported("Game[1]/*"), ["Game[1]/Bad.AS", "Game[1]/Deep/Worse.as"]);
    assert_eq!(reported("Game?/*.as"), ["Game1/Other.as"]);
    assert!(sandbox.run(2, "check Game1/*.ass").stderr.contains("no script or folder matches"));
    assert!(sandbox.run(2, "rewrite Game[1]/*.as").stderr.contains("matches several"));
    assert_eq!(sandbox.run(0, "rewrite Game[1]/G*.as").bytes, sandbox.run(0, "rewrite Game[1]/Gate.as").bytes);
}

#[test]
fn out_holds_the_bytes_of_standard_output() {
    let sandbox = Sandbox::with(&[]);
    let wide: Vec<_> = format!("\u{feff}{LAMBDA}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for source in [wide, [b"// \xe9\r\n", LAMBDA.as_bytes()].concat()] {
        sandbox.write("Script/Gate.as", source);
        assert_eq!(sandbox.run(0, "rewrite Script/Gate.as --out New/Gate.as").stdout, "");
        assert_eq!(sandbox.tree("New")["Gate.as"], sandbox.run(0, "rewrite Script/Gate.as").bytes);
    }
    let modified = || fs::metadata(sandbox.path("New/Gate.as")).unwrap().modified().unwrap();
    let before = modified();
    sandbox.run(0, "rewrite Script/Gate.as --out New/Gate.as");
    assert_eq!(modified(), before);
}

#[test]
fn out_loses_no_source_and_no_good_output() {
    let sandbox = Sandbox::with(&[("Gate.as", LAMBDA), ("Bad.as", BROKEN), ("Out.as", "// last good")]);
    let before = sandbox.tree("");
    sandbox.run(1, "rewrite Bad.as --out Out.as");
    assert!(sandbox.run(1, "rewrite Gate.as --out ./Gate.as --force").stderr.contains("being rewritten"));
    assert!(sandbox.run(1, "rewrite Out.as --out Gate.as").stderr.contains("it has lambdas"));
    assert!(sandbox.run(1, "rewrite Out.as --out Bad.as").stderr.contains("it has lambdas"));
    assert!(sandbox.run(2, "rewrite Gate.as --out .").stderr.contains("not a plain file"));
    assert!(sandbox.run(2, "rewrite . --out Out.as").stderr.contains("--out-dir"));
    assert!(sandbox.run(1, "rewrite - --stdin-path Gate.as --out Gate.as --force").stderr.contains("being rewritten"));
    assert!(sandbox.run(2, "rewrite Gate.as --out Both --source-map=./Both").stderr.contains("the same file"));
    assert!(sandbox.run(0, "rewrite Gate.as --out -").stdout.contains("AddUFunction"));
    sandbox.set_read_only("Out.as", true);
    assert!(sandbox.run(1, "rewrite Gate.as --out Out.as --force").stderr.contains("read-only"));
    sandbox.set_read_only("Out.as", false);
    assert_eq!(sandbox.tree(""), before);
    sandbox.run(0, "rewrite Out.as --out Gate.as --force");
    assert_eq!(sandbox.read("Gate.as"), "// last good");
}

#[test]
fn paths_may_be_longer_than_260_characters() {
    let deep = format!("{}Gâte 門.as", "AFolderWithALongNameOfFortyCharacters___/".repeat(8));
    let sandbox = Sandbox::with(&[(&format!("Script/{deep}"), LAMBDA)]);
    sandbox.run(0, &format!("{MIRROR} --source-map"));
    assert!(sandbox.read(&format!("Out/{deep}")).contains("AddUFunction"));
    assert!(sandbox.run(0, MIRROR).stderr.contains("1 unchanged"));

    sandbox.write(&format!("Script/{deep}"), BROKEN);
    assert!(sandbox.run(1, "check Script --format short").stdout.replace('\\', "/").starts_with("Script/AFolder"));
    sandbox.run(0, "check Script --fix");
    fs::remove_file(sandbox.path(&format!("Script/{deep}"))).unwrap();
    sandbox.run(0, MIRROR);
    assert_eq!(sandbox.names("Out"), [""; 0]);
}

#[test]
fn a_read_only_output_is_replaced_and_removed_and_a_read_only_source_is_not_fixed() {
    let sandbox = Sandbox::with(&[("Script/A.as", "// a"), ("Script/B.as", LAMBDA), ("Bad.as", BROKEN)]);
    sandbox.set_read_only("Script/B.as", true);
    sandbox.run(0, MIRROR);
    for path in ["Out/A.as", "Out/B.as", "Bad.as"] {
        sandbox.set_read_only(path, true);
    }
    sandbox.write("Script/A.as", "// saved");
    sandbox.set_read_only("Script/B.as", false);
    fs::remove_file(sandbox.path("Script/B.as")).unwrap();
    sandbox.run(0, MIRROR);
    assert_eq!(sandbox.tree("Out"), sandbox.tree("Script"));
    assert!(sandbox.run(1, "check --fix Bad.as").stderr.contains("read-only"));
    assert_eq!(sandbox.read("Bad.as"), BROKEN);
}
