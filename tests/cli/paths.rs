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
