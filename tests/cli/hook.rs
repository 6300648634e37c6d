//! `asl hook`, on small stand-ins for the plugin.

use std::fs;
#[cfg(unix)]
use std::process::Command;

use crate::sandbox::Sandbox;

const RULES: &str = "public class Code : ModuleRules\n{\n\tpublic Code(ReadOnlyTargetRules Target) : base(Target)\n\t{\n\t\tSetUp();\n\t}\n}";
const PREPROCESSOR: &str = "#include \"Own.h\"\n\nvoid Other() { ParseIntoChunks(One); }\n\nbool FAngelscriptPreprocessor::Preprocess()\n{\n\tif (bLate)\n\t\tLoad();\n\n\t// Split them\n\tfor (FFile& File : Files)\n\t\tParseIntoChunks(File);\n\treturn true;\n}\n";
const SCRIPT_CODE: &str = "#include \"own.h\"\nvoid asCScriptCode::ConvertPosToRowCol(size_t pos, int *row, int *col)\n{\n\tif (none) { return; }\n\tint i = Find(pos);\n\t*col = pos - linePositions[i];\n}\n";

const HOOK: &str = "hook UE --library Lib";

/// The paths of the three files that are edited.
type Layout = [&'static str; 3];

const HAZELIGHT: Layout = [
    "UE/Engine/Plugins/Angelscript/Source/AngelscriptCode/AngelscriptCode.Build.cs",
    "UE/Engine/Plugins/Angelscript/Source/AngelscriptCode/Private/Preprocessor/AngelscriptPreprocessor.cpp",
    "UE/Engine/Plugins/Angelscript/ThirdParty/source/as_scriptcode.cpp",
];
const GLUE: &str = "UE/Engine/Plugins/Angelscript/Source/AngelscriptCode/Asl";

const ELSEWHERE: Layout = [
    "UE/Plugins/Vendor/Scripting/Source/AngelscriptRuntime/AngelscriptRuntime.Build.cs",
    "UE/Plugins/Vendor/Scripting/Source/AngelscriptRuntime/Preprocessor/AngelscriptPreprocessor.cpp",
    "UE/Plugins/Vendor/Scripting/Source/AngelscriptRuntime/ThirdParty/angelscript/source/as_scriptcode.cpp",
];

fn engine(layout: Layout, save: impl Fn(&str) -> Vec<u8>) -> Sandbox {
    let plugin = layout[0].split("/Source/").next().unwrap();
    let sandbox = Sandbox::with(&[
        (&format!("{plugin}/Angelscript.uplugin"), "{}"),
        (&format!("{plugin}/Intermediate/as_scriptcode.cpp"), ""),
        ("Lib/asl.dll", "library"),
        ("Lib/asl.dll.lib", "imports"),
        ("Linux/libasl.so", "shared"),
    ]);
    for (path, text) in layout.into_iter().zip([RULES, PREPROCESSOR, SCRIPT_CODE]) {
        sandbox.write(path, save(text));
    }
    sandbox
}

fn stock() -> Sandbox {
    engine(HAZELIGHT, |text| text.into())
}

#[track_caller]
fn assert_refused(sandbox: &Sandbox, status: i32, call: &str, reason: &str) {
    let before = sandbox.tree("");
    let message = sandbox.run(status, call).stderr;
    assert!(message.contains(reason), "{message}");
    assert_eq!(sandbox.tree(""), before);
}

#[test]
fn it_copies_the_files_and_makes_the_edits() {
    let sandbox = stock();
    sandbox.run(0, HOOK);
    let marked = |line: &str| {
        let hash = xxhash_rust::xxh3::xxh3_64(line.replace(' ', "").as_bytes());
        format!("\t// asl hook: begin\n\t{line}\n\t// asl hook: end {hash:016x}\n")
    };
    let included = |name: &str| format!(".h\"\n{}", marked(&format!("#include \"{name}\"")).replace('\t', ""));
    let call = marked("if (!AslRewriteFiles(*this)) return false;") + "\t// Split";
    let expected = PREPROCESSOR.replace(".h\"\n", &included("AslRewrite.h")).replace("\t// Split", &call);
    assert_eq!(sandbox.read(HAZELIGHT[1]), expected);
    let call = marked("asl_lines::Apply(code, codeLength, linePositions[i], pos, lineOffset, row, col);");
    let expected = SCRIPT_CODE.replace(".h\"\n", &included("asl_lines.h")).replace("];\n", &format!("];\n{call}"));
    assert_eq!(sandbox.read(HAZELIGHT[2]), expected);
    let rules = sandbox.read(HAZELIGHT[0]);
    assert!(rules.contains("\t{\n\t\t\t// asl hook: begin\n") && rules.contains("hook: end"), "{rules}");
    assert!(rules.find("hook: end") < rules.find("SetUp();"), "{rules}");

    assert_eq!(
        sandbox.names(GLUE),
        [".gitignore", "AslRewrite.cpp", "AslRewrite.h", "asl.dll", "asl.dll.lib", "asl.h", "libraries.txt"]
    );
    let line_hook = sandbox.read(&HAZELIGHT[2].replace("as_scriptcode.cpp", "asl_lines.h"));
    assert!(line_hook.ends_with(include_str!("../../bindings/c/asl_lines.h")));
    assert!(sandbox.run(0, "hook UE --library Linux").stderr.contains("for Win64 and Linux"));
}

#[test]
fn twice_is_as_once_and_removing_restores_every_byte() {
    let ways_to_save: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| [b"// J\xf6rg\r\n", text.as_bytes()].concat(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for (layout, save) in [HAZELIGHT, ELSEWHERE].into_iter().cycle().zip(ways_to_save) {
        let sandbox = engine(layout, save);
        let before = sandbox.tree("");
        let listed = sandbox.run(0, &format!("{HOOK} --dry-run")).stdout;
        assert_eq!((listed.lines().count(), &sandbox.tree("")), (11, &before));
        assert_eq!(sandbox.run(0, HOOK).stdout, listed);
        let (hooked, text) = (sandbox.tree(""), sandbox.read(layout[1]));
        assert!(!text.starts_with('\u{feff}') || text.matches('\n').count() == text.matches("\r\n").count());

        assert_eq!(sandbox.run(0, HOOK).stdout, "");
        sandbox.run(0, "hook UE --remove --dry-run");
        assert_eq!(sandbox.tree(""), hooked);
        sandbox.run(0, "hook UE --remove");
        assert_eq!(sandbox.tree(""), before);
        assert!(!sandbox.path(layout[0]).with_file_name("Asl").exists());
        assert!(sandbox.run(0, "hook UE --remove").stderr.contains("has no hooks"));
    }
}

#[test]
fn nothing_changes_if_a_place_is_not_found() {
    let damage = [
        (0, "ReadOnlyTargetRules", "TargetInfo", "a constructor"),
        (1, "\t\tParseIntoChunks(File);", "\t\tParse(File);", "the loop"),
        (1, "\t\tLoad();\n", "", "the loop"),
        (1, "\t\tLoad();\n", "#if SLOW\n#endif\n", "the loop"),
        (1, "\t// Split them", "#if WITH_EDITOR", "the loop"),
        (1, "#include", "#import", "an `#include`"),
        (1, "\treturn true;", "\treturn AslRewriteFiles(*this);", "by hand, on line 13"),
        (2, "linePositions[i]", "starts[line]", "ConvertPosToRowCol"),
        (2, "void", "// asl hook: begin\nvoid", "after line 2"),
    ];
    for (file, old, new, reason) in damage {
        let sandbox = stock();
        sandbox.write(HAZELIGHT[file], sandbox.read(HAZELIGHT[file]).replace(old, new));
        assert_refused(&sandbox, 1, HOOK, reason);
    }
    let sandbox = stock();
    assert_refused(&sandbox, 2, "hook Lib", "no AngelscriptPreprocessor.cpp");
    assert_refused(&sandbox, 2, "hook UE", "--library");
    assert_refused(&sandbox, 2, "hook UE --library UE", "asl.dll with asl.dll.lib");
    sandbox.write("Other/AngelscriptPreprocessor.cpp", "");
    assert_refused(&sandbox, 2, "hook . --library Lib", "more than one");
}

#[test]
fn nothing_changes_if_a_file_cannot_be_written() {
    let sandbox = stock();
    sandbox.set_read_only(HAZELIGHT[2], true);
    assert_refused(&sandbox, 1, HOOK, "read-only");
    sandbox.set_read_only(HAZELIGHT[2], false);

    // The last write fails, as a folder has the name of its temporary file.
    let blocker = format!(".asl-{:016x}.tmp", xxhash_rust::xxh3::xxh3_64(b"as_scriptcode.cpp"));
    fs::create_dir(sandbox.path(HAZELIGHT[2]).with_file_name(blocker)).unwrap();
    assert_refused(&sandbox, 2, HOOK, "nothing was changed");
    assert!(!sandbox.path(GLUE).exists());
}

#[test]
fn code_that_is_not_compiled_is_passed_over() {
    for (start, end) in [("#if 0\n#ifdef OLD\n#endif", "#endif"), ("/* Old:", "*/")] {
        let sandbox = stock();
        let unused = format!("{start}\nfor (File : Old)\nParseIntoChunks(File);\n{end}\n\t// Split");
        sandbox.write(HAZELIGHT[1], PREPROCESSOR.replace("\t// Split", &unused));
        sandbox.run(0, HOOK);
        let text = sandbox.read(HAZELIGHT[1]);
        assert!(text.find("AslRewriteFiles") > text.rfind(end), "{text}");
    }
}

#[test]
fn lines_that_were_edited_are_kept_unless_forced() {
    let sandbox = stock();
    sandbox.run(0, HOOK);
    let hooked = sandbox.read(HAZELIGHT[1]);
    sandbox.write(HAZELIGHT[1], hooked.replace(")) return false;", "))\n\t\treturn false;"));
    sandbox.run(0, "hook UE/Engine/Plugins/Angelscript/Angelscript.uplugin");
    sandbox.write(HAZELIGHT[1], hooked.replace("return false;", "return Fail();"));
    assert_refused(&sandbox, 1, HOOK, "edited in lines 13 to 15");
    assert_refused(&sandbox, 1, "hook UE --remove", "edited in lines 13 to 15");
    sandbox.run(0, "hook UE --force");
    assert_eq!(sandbox.read(HAZELIGHT[1]), hooked);
}

#[test]
fn a_library_that_was_there_before_is_kept() {
    let sandbox = stock();
    sandbox.write(&format!("{GLUE}/asl.dll"), "mine");
    assert_refused(&sandbox, 1, HOOK, "not written by");
    assert!(sandbox.run(0, "hook UE --remove").stderr.contains("so it is kept"));
    assert_eq!(sandbox.read(&format!("{GLUE}/asl.dll")), "mine");
}

#[test]
fn a_library_that_the_user_added_or_replaced_is_kept() {
    // The last equals the library that asl is given, and is the user's all the same.
    for (name, mine) in [("libasl.so", "mine"), ("asl.dll", "mine"), ("libasl.so", "shared")] {
        let (sandbox, library) = (stock(), format!("{GLUE}/{name}"));
        sandbox.run(0, HOOK);
        sandbox.write(&library, mine);
        let upgrade = format!("{HOOK} --library Linux");
        if mine == "mine" {
            assert_refused(&sandbox, 1, &upgrade, "not written by");
        }
        sandbox.run(0, &format!("hook UE --library {GLUE} --library Lib --library Linux"));
        assert!(sandbox.run(0, "hook UE --remove --force").stderr.contains("so it is kept"));
        assert_eq!(sandbox.read(&library), mine);
        assert!(sandbox.names(GLUE).contains(&name.to_owned()) && !sandbox.path(GLUE).join("asl.dll.lib").exists());
    }
}

#[test]
fn a_library_that_asl_wrote_is_replaced_and_removed() {
    let sandbox = stock();
    sandbox.write(&format!("{GLUE}/asl.dll"), "mine");
    sandbox.run(0, &format!("{HOOK} --force"));
    sandbox.run(0, "hook UE --library Linux");
    let record = format!("{GLUE}/libraries.txt");
    sandbox.write(&record, sandbox.read(&record).replace('\n', "\r\n"));
    sandbox.write("Lib/asl.dll", "newer");
    assert!(!sandbox.run(0, HOOK).stderr.contains("warning"));
    assert_eq!(sandbox.read(&format!("{GLUE}/asl.dll")), "newer");
    sandbox.run(0, "hook UE --remove");
    assert!(!sandbox.path(GLUE).exists());
}

#[test]
fn with_no_record_a_library_is_never_lost() {
    let sandbox = stock();
    sandbox.run(0, &format!("{HOOK} --library Linux"));
    fs::remove_file(sandbox.path(GLUE).join("libraries.txt")).unwrap();
    sandbox.write("Lib/asl.dll", "newer");
    assert!(sandbox.run(0, HOOK).stderr.contains("a copy is kept"));
    assert_eq!(sandbox.read(&format!("{GLUE}/asl.dll")), "newer");
    sandbox.run(0, "hook UE --remove");
    let left: Vec<_> = sandbox.tree(GLUE).into_values().collect();
    assert_eq!(left, [&b"library"[..], b"imports", b"shared"]);
}

#[cfg(unix)]
#[test]
fn a_link_to_a_library_is_not_written_through() {
    let sandbox = stock();
    sandbox.run(0, HOOK);
    let link = sandbox.path(GLUE).join("asl.dll");
    fs::rename(&link, sandbox.path("Own.dll")).unwrap();
    std::os::unix::fs::symlink(sandbox.path("Own.dll"), link).unwrap();
    sandbox.write("Lib/asl.dll", "newer");
    assert_refused(&sandbox, 1, HOOK, "not written by");
}

/// There is no Git under Wine.
#[cfg(unix)]
#[test]
fn a_second_checkout_has_the_libraries() {
    let engine_rules = "*\n!*/\n!/.git*\n!*.cpp\n!*.h\n!*.cs\n!*.uplugin\nIntermediate/\n";
    let project_rules = "*.dll\n*.lib\n*.so\nIntermediate/\n";
    for rules in [engine_rules, project_rules] {
        let sandbox = stock();
        let git = |arguments: &str| {
            let mut git = Command::new("git");
            git.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).env("GIT_CONFIG_NOSYSTEM", "1");
            git.args("-c user.name=test -c user.email=test@example.com -c core.autocrlf=true".split(' '));
            let output = git.args(arguments.split(' ')).current_dir(sandbox.path("UE")).output().unwrap();
            assert!(output.status.success(), "{output:?}");
        };
        sandbox.write("UE/.gitignore", rules);
        sandbox.write("UE/Engine/Other.dll", "ignored");
        sandbox.run(0, &format!("{HOOK} --library Linux"));
        for arguments in ["init", "add --all", "commit --message Hook", "clone . ../Second"] {
            git(arguments);
        }
        let second_glue = GLUE.replacen("UE", "Second", 1);
        assert_eq!(sandbox.names(&second_glue), sandbox.names(GLUE));
        assert!(!sandbox.path("Second/Engine/Other.dll").exists());

        // The second checkout has CRLF line ends, and still knows which files asl wrote.
        assert!(sandbox.read(&format!("{second_glue}/.gitignore")).ends_with("\r\n"));
        assert_eq!(sandbox.run(0, "hook Second").stdout, "");
        sandbox.run(0, "hook Second --remove");
        assert!(!sandbox.path(&second_glue).exists());
    }
}

#[test]
fn ignore_rules_of_the_users_own_are_kept() {
    let (sandbox, rules) = (stock(), format!("{GLUE}/.gitignore"));
    sandbox.write(&rules, "!*");
    assert!(sandbox.run(0, HOOK).stderr.contains("make sure that Git does not ignore"));
    sandbox.run(0, "hook UE --remove");
    assert_eq!(sandbox.read(&rules), "!*");
}

const CLASS_HEADER: &str = "UE/Engine/Plugins/Angelscript/Source/AngelscriptCode/Public/ASClass.h";
const SCHEMA: &str = "\tUE::GC::FSchemaOwner ReferenceSchema;\t\n";

fn with_class(members: &str) -> Sandbox {
    let sandbox = stock();
    sandbox.write(CLASS_HEADER, format!("class UASClass : public UClass\n{{\npublic:\n{members}\tint Other;\n}};\n"));
    sandbox
}

#[test]
fn the_collector_fix_is_one_of_the_edits() {
    let sandbox = with_class(SCHEMA);
    let before = sandbox.tree("");
    let run = sandbox.run(0, HOOK);
    assert!(run.stdout.contains("ASClass.h") && run.stderr.contains("has the collector fix"), "{run:?}");
    let header = sandbox.read(CLASS_HEADER);
    let code: Vec<_> = header.lines().filter(|line| !line.starts_with("//")).collect();
    assert_eq!(code[2..7], ["public:", "#if 0", SCHEMA.trim_end_matches('\n'), "#endif", "\tint Other;"]);
    assert_eq!(sandbox.run(0, HOOK).stdout, "");

    assert!(sandbox.run(0, "hook UE --remove").stderr.contains("--collector-only"));
    assert_eq!(sandbox.tree(""), before);
}

#[test]
fn the_collector_fix_alone_needs_no_library_and_leaves_the_hooks_as_they_are() {
    let sandbox = with_class(SCHEMA);
    let before = sandbox.tree("");
    assert_eq!(sandbox.run(0, "hook UE --collector-only").stdout.lines().count(), 1);
    assert!(sandbox.read(CLASS_HEADER).contains("#if 0") && !sandbox.path(GLUE).exists());
    sandbox.run(0, "hook UE --collector-only --remove");
    assert_eq!(sandbox.tree(""), before);

    sandbox.run(0, HOOK);
    let hooked = sandbox.tree("");
    assert_eq!(sandbox.run(0, "hook UE --collector-only --remove").stdout.lines().count(), 1);
    sandbox.run(0, "hook UE --collector-only");
    assert_eq!(sandbox.tree(""), hooked);
}

#[test]
fn init_names_the_fault_and_a_command_that_fixes_it() {
    let sandbox = with_class(SCHEMA);
    sandbox.write("UE/Game.uproject", "{}");
    // The first run sets the project up, and the second finds it set up.
    let message = sandbox.run(0, "init UE").stderr;
    assert!(message.contains("garbage collector"), "{message}");
    let message = sandbox.run(0, "init UE").stderr;
    let call = message.split('`').find_map(|quoted| quoted.strip_prefix("asl hook")).expect(&message);
    sandbox.run(0, &format!("hook {}", call.replace('"', "")));
    assert!(!sandbox.run(0, "init UE").stderr.contains("garbage collector"));
}

#[test]
fn a_plugin_without_the_fault_is_not_edited() {
    let by_hand = [format!("//{SCHEMA}"), format!("/* Old:\n{SCHEMA}*/\n"), format!("#if 0\n{SCHEMA}#endif\n")];
    for members in by_hand.iter().map(String::as_str).chain(["", "\tUE::GC::FSchemaOwner OtherReferenceSchema;\n"]) {
        let run = with_class(members).run(0, "hook UE --collector-only");
        assert!(run.stdout.is_empty() && run.stderr.contains("does not need"), "{run:?}");
    }
}

#[test]
fn a_fault_that_cannot_be_fixed_safely_is_refused() {
    for members in [
        format!("#if NEWER\n{SCHEMA}#endif\n"),
        format!("#if 0\n#else\n{SCHEMA}#endif\n"),
        format!("/* Ours */{SCHEMA}"),
        format!("\tint First;{SCHEMA}"),
        format!("\tmutable\n{SCHEMA}"),
        SCHEMA.replace(' ', "\n"),
    ] {
        for call in [HOOK, "hook UE --collector-only"] {
            assert_refused(&with_class(&members), 1, call, "ReferenceSchema");
        }
    }
}

#[test]
fn glue_that_was_edited_is_kept_unless_forced() {
    let (sandbox, glue) = (stock(), format!("{GLUE}/AslRewrite.cpp"));
    sandbox.run(0, HOOK);
    sandbox.write(&glue, sandbox.read(&glue).replace('\n', "\r\n"));
    assert_eq!(sandbox.run(0, HOOK).stdout, "");
    sandbox.write(&glue, sandbox.read(&glue) + "// mine");
    assert_refused(&sandbox, 1, HOOK, "has been edited");
    assert_refused(&sandbox, 1, "hook UE --remove", "has been edited");
    sandbox.write(&format!("{GLUE}/Notes.txt"), "mine");
    sandbox.run(0, "hook UE --remove --force");
    assert_eq!(sandbox.names(GLUE), ["Notes.txt"]);
}
