//! `asl hook`, on small stand-ins for the plugin.

use std::fs;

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

    assert_eq!(sandbox.names(GLUE), ["AslRewrite.cpp", "AslRewrite.h", "asl.dll", "asl.dll.lib", "asl.h"]);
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
        assert_eq!((listed.lines().count(), &sandbox.tree("")), (9, &before));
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
    assert_refused(&sandbox, 1, "hook UE --remove", "not written by");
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
