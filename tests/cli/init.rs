//! `asl init`.

use crate::sandbox::{BROKEN, LAMBDA, Sandbox};

fn project(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::with(files);
    sandbox.write("Game.uproject", "{}");
    sandbox
}

#[test]
fn a_new_project_is_ready_to_mirror() {
    let sandbox = project(&[]);
    sandbox.run(0, "init");
    sandbox.write("ScriptSource/Gate.as", LAMBDA);
    sandbox.run(0, "rewrite");
    assert_eq!(sandbox.names("Script"), ["Gate.as", "Gate.as.map"]);

    let before = sandbox.tree("");
    assert!(sandbox.run(0, "init --move").stderr.contains("already"));
    assert_eq!(sandbox.tree(""), before);
}

#[test]
fn it_names_what_is_still_to_do() {
    let sandbox = project(&[("Plugins/Group/Doors/Script/A.as", LAMBDA), ("Plugins/Group/Doors/Doors.uplugin", "{}")]);
    assert!(sandbox.run(0, "init Game.uproject").stderr.contains("Doors`, run `asl init` there too"));
    sandbox.run(0, "init Plugins/Group/Doors --move");
    assert!(!sandbox.run(0, "init").stderr.contains("there too"));
    std::fs::remove_dir(sandbox.path("ScriptSource")).unwrap();
    assert!(sandbox.run(1, "init").stderr.contains("which does not exist"));
}

#[test]
fn scripts_move_only_when_asked_and_other_files_stay() {
    let scripts = [("Script/Doors/Gate.as", LAMBDA), ("Script/Plain.AS", "// plain"), ("Script/as.predefined", "")];
    let sandbox = project(&scripts);
    let sources = sandbox.tree("Script");
    sandbox.write("Script/Binds.Cache", "binds");
    let before = sandbox.tree("");
    assert!(sandbox.run(1, "init").stderr.contains("3 files must move"));
    assert_eq!(sandbox.tree(""), before);

    sandbox.run(0, "init --move");
    assert_eq!(sandbox.tree("ScriptSource"), sources);
    assert_eq!(sandbox.names("Script"), ["Binds.Cache", "Doors/Gate.as", "Doors/Gate.as.map", "Plain.AS"]);
    assert!(sandbox.read("Script/Doors/Gate.as").contains("AddUFunction"));
}

#[test]
fn a_script_with_errors_is_moved_and_reported() {
    let sandbox = project(&[("Script/Bad.as", BROKEN)]);
    assert!(sandbox.run(1, "init --move").stderr.contains("ASL003"));
    assert_eq!(sandbox.read("ScriptSource/Bad.as"), BROKEN);
}

#[test]
fn nothing_changes_if_anything_is_in_the_way() {
    let obstacles = [
        (1, "ScriptSource/B/B.as", "exist; keep only the file"),
        (1, "asl.toml", "already exists"),
        (1, "Script/asl.toml", "already exists"),
        (1, "Script/.asl-manifest", "already a mirror"),
        (2, "ScriptSource/B", "nothing was changed"),
    ];
    for (status, path, reason) in obstacles {
        let sandbox = project(&[("Script/A.as", LAMBDA), ("Script/B/B.as", "// b"), (path, "")]);
        let before = sandbox.tree("");
        let message = sandbox.run(status, "init --move").stderr;
        assert!(message.contains(reason), "{message}");
        assert_eq!(sandbox.tree(""), before);
    }
    assert!(Sandbox::with(&[]).run(2, "init").stderr.contains("no .uproject"));
}

#[cfg(unix)]
#[test]
fn scripts_behind_a_link_are_not_moved() {
    let sandbox = project(&[("Script/A.as", LAMBDA), ("Shared/B.as", "// b")]);
    std::os::unix::fs::symlink("../Shared", sandbox.path("Script/Shared")).unwrap();
    assert!(sandbox.run(1, "init --move").stderr.contains("is a link"));
    assert_eq!(sandbox.names("Script"), ["A.as", "Shared/B.as"]);
}

#[test]
fn read_only_scripts_are_not_moved() {
    let sandbox = project(&[("Script/A.as", LAMBDA), ("Script/B.as", "// b"), ("Script/C.as", "// c")]);
    sandbox.set_read_only("Script/A.as", true);
    sandbox.set_read_only("Script/C.as", true);
    let before = sandbox.tree("");
    assert!(sandbox.run(1, "init --move").stderr.contains("A.as` and 1 more are read-only"));
    assert_eq!(sandbox.tree(""), before);
}

#[test]
fn in_a_project_that_is_set_up_it_names_the_scripts_that_are_only_in_the_output() {
    let sandbox = project(&[("Script/Gate.as", LAMBDA), ("Script/Deleted.as", "// deleted")]);
    sandbox.run(0, "init --move");
    std::fs::remove_file(sandbox.path("ScriptSource/Deleted.as")).unwrap();
    sandbox.write("Script/New.as", "// new");
    sandbox.write("asl.toml", sandbox.read("asl.toml") + "declarations = ['YetToCome.predefined']");
    let before = sandbox.tree("");
    let message = sandbox.run(0, "init").stderr;
    assert!(message.contains("New.as` is in the output folder"), "{message}");
    assert_eq!(message.matches("ASL116").count(), 1, "{message}");
    assert_eq!(sandbox.tree(""), before);
}

#[test]
fn git_ignores_the_mirror_and_editor_settings_stay_with_the_sources() {
    let files = [("Game.uproject", "{}"), ("Script/A.as", "// A"), ("Script/.vscode/launch.json", "{}")];
    let sandbox = Sandbox::with(&files);
    sandbox.write(".gitignore", "Saved/\r\nBinaries/");
    let report = sandbox.run(0, "init --move").stderr;
    assert!(report.contains("git rm -r --cached Script") && report.contains("P4IGNORE"), "{report}");
    assert_eq!(
        sandbox.read(".gitignore"),
        "Saved/\r\nBinaries/\r\n# asl generates this folder from ScriptSource.\r\n/Script/\r\n"
    );
    assert_eq!(sandbox.names("ScriptSource"), [".vscode/launch.json", "A.as"]);
    assert_eq!(sandbox.names("Script"), ["A.as"]);
    assert!(sandbox.read("asl.toml").contains("layout = \"paged\""));

    let sandbox = Sandbox::with(&[files[0], files[2], (".gitignore", "Saved/\n")]);
    sandbox.set_read_only(".gitignore", true);
    assert!(sandbox.run(0, "init").stderr.contains("`.gitignore` is read-only; add `/Script/` to it"));
    assert_eq!(sandbox.read(".gitignore"), "Saved/\n");
    assert_eq!([sandbox.names("ScriptSource"), sandbox.names("Script")], [[".vscode/launch.json"]; 2]);
}
