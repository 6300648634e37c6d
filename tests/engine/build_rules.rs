//! Build.cs.inc, compiled by Mono and run against a stand-in for Unreal's build tool.

use std::fs;
use std::process::Command;

use crate::tools::run;

const PROGRAM: &str = r#"
using System;
using System.Collections.Generic;

enum UnrealTargetPlatform { Win64, Linux, LinuxArm64, Mac }
class ReadOnlyTargetRules { public UnrealTargetPlatform Platform; }
class BuildException : Exception {
    public BuildException(string Format, params object[] Arguments) : base(string.Format(Format, Arguments)) {}
}
class Module {
    string ModuleDirectory = "Code";
    List<string> PrivateIncludePaths = new List<string>(), PublicAdditionalLibraries = new List<string>();
    Dictionary<string, string> RuntimeDependencies = new Dictionary<string, string>();

    Module(ReadOnlyTargetRules Target) {
        INCLUDED
        Console.Write("{0} {1} {2}", PrivateIncludePaths[0], PublicAdditionalLibraries[0], string.Concat(RuntimeDependencies));
    }
    static void Main(string[] Arguments) {
        var Platform = (UnrealTargetPlatform)Enum.Parse(typeof(UnrealTargetPlatform), Arguments[0]);
        try { new Module(new ReadOnlyTargetRules { Platform = Platform }); }
        catch (BuildException Error) { Console.Write("error: " + Error.Message); }
    }
}
"#;

#[test]
fn each_platform_gets_its_own_library_or_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let source = PROGRAM.replace("INCLUDED", include_str!("../../bindings/unreal/Build.cs.inc"));
    fs::write(folder.path().join("rules.cs"), source).unwrap();
    run(Command::new("mcs").args(["-warnaserror", "rules.cs"]).current_dir(&folder));
    let rules = |platform| run(Command::new("mono").args(["rules.exe", platform]).current_dir(&folder));

    assert!(rules("Linux").starts_with("error: Code/Asl/libasl.so is missing"));
    fs::create_dir_all(folder.path().join("Code/Asl")).unwrap();
    for name in ["asl.dll", "asl.dll.lib", "libasl.so"] {
        fs::write(folder.path().join("Code/Asl").join(name), "").unwrap();
    }
    assert_eq!(rules("Win64"), "Code/Asl Code/Asl/asl.dll.lib [$(BinaryOutputDir)/asl.dll, Code/Asl/asl.dll]");
    assert_eq!(rules("Linux"), "Code/Asl Code/Asl/libasl.so [$(BinaryOutputDir)/libasl.so, Code/Asl/libasl.so]");
    for platform in ["LinuxArm64", "Mac"] {
        assert!(rules(platform).starts_with(&format!("error: asl has no library for {platform}")));
    }
}
