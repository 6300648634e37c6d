//! `asl rewrite --watch`.

use std::fs;
use std::process::Child;
use std::time::{Duration, Instant};

use crate::mirror::{DOOR, MIRROR, USES_DOOR};
use crate::sandbox::{BROKEN, LAMBDA, Sandbox};

pub struct Watching<'a>(&'a Sandbox, Child);

impl<'a> Watching<'a> {
    pub fn start(sandbox: &'a Sandbox, arguments: &str) -> Self {
        let log = fs::File::create(sandbox.path("log")).unwrap();
        let watching = Self(sandbox, sandbox.command(&format!("{arguments} --watch")).stderr(log).spawn().unwrap());
        watching.until_has("log", "Watching");
        watching
    }

    pub fn comes_true(&self, condition: impl Fn() -> bool) -> bool {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !condition() {
            if Instant::now() > deadline {
                return false;
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        true
    }

    #[track_caller]
    pub fn until(&self, condition: impl Fn() -> bool) {
        assert!(self.comes_true(condition), "{:?}\n{}", self.0.names(""), self.0.read("log"));
    }

    #[track_caller]
    pub fn until_has(&self, path: &str, text: &str) {
        self.until(|| self.0.read(path).contains(text));
    }
}

impl Drop for Watching<'_> {
    fn drop(&mut self) {
        _ = self.1.kill();
        _ = self.1.wait();
    }
}

#[test]
fn it_survives_errors_renames_and_deletions() {
    let sandbox = Sandbox::with(&[("Script/A/Gate.as", LAMBDA)]);
    let rename = |from, to| fs::rename(sandbox.path(from), sandbox.path(to)).unwrap();
    let watching = Watching::start(&sandbox, MIRROR);

    sandbox.write("Script/A/Gate.as", BROKEN);
    watching.until_has("log", "error[ASL003]");
    assert!(sandbox.read("Out/A/Gate.as").contains("watching"));

    sandbox.write("Script/A/Gate.as~", LAMBDA.replace("watching", "saved by rename"));
    rename("Script/A/Gate.as~", "Script/A/Gate.as");
    watching.until_has("Out/A/Gate.as", "saved by rename");

    rename("Script/A", "Script/B");
    watching.until(|| sandbox.names("Out") == ["B/Gate.as"]);
    sandbox.write("Script/B/Gate.as", "// in the renamed folder");
    watching.until_has("Out/B/Gate.as", "renamed folder");
    sandbox.write("Script/New/Deep/C.as", "// c");
    rename("Script/B/Gate.as", "Script/Door.as");
    watching.until(|| sandbox.names("Out") == ["Door.as", "New/Deep/C.as"]);

    rename("Script", "Elsewhere");
    watching.until_has("log", "Script");
    sandbox.write("Script/Again.as", "// again");
    watching.until(|| sandbox.names("Out") == ["Again.as"]);
    fs::remove_file(sandbox.path("Script/Again.as")).unwrap();
    watching.until(|| sandbox.names("Out").is_empty());
}

#[test]
fn a_rename_counts_though_the_file_is_replaced_or_removed_at_once() {
    let sandbox = Sandbox::with(&[("Script/x.as", LAMBDA), ("Script/a/z.as", "// z")]);
    let rename = |from, to| fs::rename(sandbox.path(from), sandbox.path(to)).unwrap();
    let watching = Watching::start(&sandbox, MIRROR);
    sandbox.write("Script/y.tmp", LAMBDA);
    rename("Script/x.as", "Script/y.as");
    rename("Script/y.tmp", "Script/y.as");
    rename("Script/a", "Script/b");
    fs::remove_dir_all(sandbox.path("Script/b")).unwrap();
    watching.until(|| sandbox.names("Out") == ["y.as"]);
}

#[test]
fn it_rebuilds_the_scripts_that_took_types_from_the_saved_one() {
    let sandbox = Sandbox::with(&[("Script/Door.as", DOOR), ("Script/Use.as", USES_DOOR), ("Script/Gate.as", LAMBDA)]);
    sandbox.run(0, MIRROR);
    let watching = Watching::start(&sandbox, MIRROR);

    sandbox.write("Script/Door.as", DOOR.replace("int", "FName"));
    watching.until_has("Out/Use.as", "FName& ");
    watching.until_has("log", "2 scripts with 1 lambda: 2 written");
    fs::remove_file(sandbox.path("Script/Door.as")).unwrap();
    watching.until_has("log", "error[ASL006]");
    sandbox.write("Script/Moved/Door.as", DOOR.replace("int", "bool"));
    watching.until_has("Out/Use.as", "bool& ");
}

#[test]
fn a_rename_that_changes_only_case_gives_what_a_fresh_run_does() {
    let sandbox = Sandbox::with(&[("Script/doors/gate.as", USES_DOOR), ("Script/Door.as", DOOR)]);
    let watching = Watching::start(&sandbox, MIRROR);
    let catch_up = || {
        _ = fs::remove_dir_all(sandbox.path("Fresh"));
        sandbox.run(0, "rewrite Script --out-dir Fresh");
        watching.until(|| sandbox.tree("Out") == sandbox.tree("Fresh"));
    };
    let renames = [("Script/doors/gate.as", "Script/doors/Gate.as"), ("Script/doors", "Script/Doors")];
    for ((from, to), member_type) in renames.into_iter().zip(["FVector", "FName"]) {
        fs::rename(sandbox.path(from), sandbox.path(to)).unwrap();
        catch_up();
        sandbox.write("Script/Door.as", format!("class ADoor : AActor {{ {member_type} Angle; }}"));
        catch_up();
        assert!(
            sandbox.read("Out/Doors/Gate.as").contains(member_type)
                || sandbox.read("Out/doors/Gate.as").contains(member_type)
        );
    }
    assert!(!sandbox.read("log").contains("error"), "{}", sandbox.read("log"));
}

#[test]
fn no_save_is_lost_when_many_come_at_once() {
    let sandbox = Sandbox::with(&[("Script/First.as", "// first")]);
    let watching = Watching::start(&sandbox, MIRROR);
    for index in 0..400 {
        sandbox.write(&format!("Script/{}/AScriptWithANameThatFillsABuffer{index}.as", index % 20), "// synced");
    }
    watching.until(|| sandbox.tree("Out") == sandbox.tree("Script"));
}

#[test]
fn it_finds_a_save_that_no_event_reports() {
    let sandbox = Sandbox::with(&[("Script/A.as", "// a")]);
    fs::hard_link(sandbox.path("Script/A.as"), sandbox.path("Other.txt")).unwrap();
    let watching = Watching::start(&sandbox, MIRROR);
    sandbox.write("Other.txt", "// saved");
    watching.until_has("Out/A.as", "// saved");
}

#[test]
fn it_follows_the_settings() {
    let settings = "source = 'Script'\noutput = 'Out'\n";
    let sandbox = Sandbox::with(&[("asl.toml", settings), ("Script/A.as", "// a"), ("Script/B.as", "// b")]);
    let watching = Watching::start(&sandbox, "rewrite");
    sandbox.write("asl.toml", format!("{settings}exclud = ['B.as']"));
    watching.until_has("log", "`exclud`");
    sandbox.write("asl.toml", format!("{settings}exclude = ['B.as']"));
    watching.until(|| sandbox.names("Out") == ["A.as"]);
}

#[test]
fn it_restores_an_output_folder_that_is_removed() {
    let sandbox = Sandbox::with(&[("Script/A.as", LAMBDA), ("Script/B.as", "// b")]);
    let watching = Watching::start(&sandbox, MIRROR);
    fs::rename(sandbox.path("Out"), sandbox.path("Trash")).unwrap();
    watching.until_has("Out/A.as", "AddUFunction");
    watching.until_has("Out/B.as", "// b");
}

#[test]
fn it_writes_an_output_once_the_edited_one_is_moved_away() {
    let sandbox = Sandbox::with(&[("Script/A.as", "// a")]);
    let watching = Watching::start(&sandbox, MIRROR);
    sandbox.write("Out/A.as", "// edited");
    sandbox.write("Script/A.as", "// saved");
    watching.until_has("log", "move the file elsewhere");
    fs::rename(sandbox.path("Out/A.as"), sandbox.path("Mine.as")).unwrap();
    watching.until_has("Out/A.as", "// saved");
}

#[test]
fn a_slow_save_with_errors_keeps_the_last_good_output() {
    let sandbox = Sandbox::with(&[("Script/A.as", LAMBDA)]);
    let watching = Watching::start(&sandbox, MIRROR);
    let mut file = fs::File::create(sandbox.path("Script/A.as")).unwrap();
    std::thread::sleep(Duration::from_millis(200));
    std::io::Write::write_all(&mut file, BROKEN.as_bytes()).unwrap();
    watching.until_has("log", "error[ASL003]");
    assert!(sandbox.read("Out/A.as").contains("watching"));

    sandbox.write("Script/A.as", "");
    watching.until(|| sandbox.read("Out/A.as").is_empty());
}

/// The save is under way before the run starts, and another script has changed too.
#[test]
fn no_run_mirrors_a_script_that_a_slow_save_has_emptied() {
    let sandbox = Sandbox::with(&[("Script/A.as", LAMBDA), ("Script/B.as", "// b")]);
    sandbox.run(0, MIRROR);
    sandbox.write("Script/B.as", "// saved");
    let mut file = fs::File::create(sandbox.path("Script/A.as")).unwrap();
    let mut run = sandbox.command(MIRROR).spawn().unwrap();
    std::thread::sleep(Duration::from_millis(200));
    std::io::Write::write_all(&mut file, LAMBDA.replace("watching", "slowly").as_bytes()).unwrap();
    assert!(run.wait().unwrap().success());
    assert!(sandbox.read("Out/A.as").contains("slowly"));
}

#[cfg(unix)]
#[test]
fn it_sees_saves_through_links() {
    let sandbox = Sandbox::with(&[("Script/Real/A.as", "// a"), ("Shared/B.as", "// b"), ("C.as", "// c")]);
    let link = |target, path| std::os::unix::fs::symlink(sandbox.path(target), sandbox.path(path)).unwrap();
    link("Script/Real", "Script/Alias");
    link("C.as", "Script/C.as");
    let watching = Watching::start(&sandbox, MIRROR);
    link("Out", "Script/Output");
    link("Script", "Shared/Loop");
    link("Shared", "Script/Shared");
    watching.until_has("Out/Shared/B.as", "// b");

    for path in ["Script/Real/A.as", "Shared/B.as", "Shared/New.as", "C.as"] {
        sandbox.write(path, "// saved");
    }
    for path in ["Out/Real/A.as", "Out/Alias/A.as", "Out/Shared/B.as", "Out/Shared/New.as", "Out/C.as"] {
        watching.until_has(path, "// saved");
    }
    fs::remove_file(sandbox.path("Script/Alias")).unwrap();
    fs::remove_file(sandbox.path("Shared/B.as")).unwrap();
    watching.until(|| sandbox.names("Out") == ["C.as", "Real/A.as", "Shared/New.as"]);
    sandbox.write("Script/Real/A.as", "// again");
    watching.until_has("Out/Real/A.as", "// again");
}

#[test]
fn it_follows_the_declarations_above_the_root() {
    let sandbox = Sandbox::with(&[("Script/Use.as", USES_DOOR)]);
    let watching = Watching::start(&sandbox, MIRROR);
    for ty in ["int", "FName"] {
        sandbox.write("as.predefined", DOOR.replace("int", ty));
        watching.until_has("Out/Use.as", &format!("{ty}& "));
    }
}

#[test]
fn force_covers_only_the_first_pass() {
    let settings = "source = 'Script'\noutput = 'Out'\n";
    let sandbox = Sandbox::with(&[("asl.toml", settings), ("Script/A.as", "// a"), ("Out/A.as", "// old")]);
    let watching = Watching::start(&sandbox, "rewrite --force");
    assert_eq!(sandbox.read("Out/A.as"), "// a");

    sandbox.write("Out/A.as", "// edited");
    sandbox.write("Script/A.as", "// saved");
    watching.until_has("log", "ASL020");
    sandbox.write("asl.toml", format!("{settings}exclude = ['Old/']"));
    watching.until(|| sandbox.read("log").matches("Watching").count() > 1);
    assert_eq!(sandbox.read("Out/A.as"), "// edited");
}

/// Linux watches a folder and not its path, so a swap of the folder above ends the watch with no event.
#[cfg(target_os = "linux")]
#[test]
fn a_watch_that_has_ended_starts_again() {
    use std::os::unix::fs::MetadataExt;

    let sandbox = Sandbox::with(&[("One/Script/A.as", "// one"), ("Two/Script/A.as", "// and two")]);
    let watching = Watching::start(&sandbox, "rewrite One/Script --out-dir Out");
    fs::rename(sandbox.path("One"), sandbox.path("Old")).unwrap();
    fs::rename(sandbox.path("Two"), sandbox.path("One")).unwrap();
    watching.until_has("Out/A.as", "// and two");

    let new_folder = format!(" ino:{:x} ", fs::metadata(sandbox.path("One/Script")).unwrap().ino());
    watching.until(|| {
        let mut descriptors = fs::read_dir(format!("/proc/{}/fdinfo", watching.1.id())).unwrap().flatten();
        descriptors.any(|entry| fs::read_to_string(entry.path()).is_ok_and(|watches| watches.contains(&new_folder)))
    });
}
