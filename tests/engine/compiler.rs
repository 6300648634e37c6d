//! The AngelScript compiler with the line hook, built from the distribution's source package.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::native::{entries, repository};
use crate::tools::{cache, run, shown};

/// The static library.
pub static HOOKED: LazyLock<PathBuf> = LazyLock::new(|| {
    let version = run(Command::new("dpkg-query").args(["--show", "--showformat=${source:Version}", "angelscript-dev"]));
    let (folder, _lock) = cache(&format!("angelscript-{version}"));
    let package = folder.join("package");
    if !package.exists() {
        download(&version, &folder, &package);
    }
    add_hook(&package.join("angelscript/source"));
    let mut make = Command::new("make");
    make.current_dir(package.join("angelscript/projects/gnuc")).env_remove("MAKEFLAGS");
    // Assertions are off, as they are in the installed library.
    run(make.arg("static").env("CXXFLAGS", "-O0 -w -DNDEBUG -DAS_USE_NAMESPACE"));
    package.join("angelscript/lib/libangelscript.a")
});

/// Gets the source from where the installed package comes from, with apt state of its own.
fn download(version: &str, folder: &Path, package: &Path) {
    let origins = run(Command::new("apt-cache").args(["madison", "angelscript-dev"]));
    // Each line ends like `| URI suite/component architecture Packages`.
    let source_line = |line: &str| {
        let mut words = line.strip_suffix(" Packages")?.rsplit('|').next()?.split_whitespace();
        let (uri, (suite, component)) = (words.next()?, words.next()?.rsplit_once('/')?);
        Some(format!("deb-src {uri} {suite} {component}\n"))
    };
    let sources: String = origins.lines().filter_map(source_line).collect();
    assert!(!sources.is_empty(), "apt does not know where angelscript-dev comes from; run `apt-get update`");

    let state = tempfile::tempdir_in(folder).unwrap();
    for name in ["lists/partial", "cache", "parts"] {
        fs::create_dir_all(state.path().join(name)).unwrap();
    }
    fs::write(state.path().join("sources.list"), sources).unwrap();
    let places = [
        ("Etc::SourceList", "sources.list"),
        ("Etc::SourceParts", "parts"),
        ("State::Lists", "lists"),
        ("Cache", "cache"),
    ];
    let options = places.map(|(option, name)| format!("-oDir::{option}={}", shown(state.path().join(name))));
    let apt = |arguments: &[&str]| run(Command::new("apt-get").current_dir(&state).args(&options).args(arguments));
    apt(&["update", "--error-on=any"]);
    apt(&["source", &format!("angelscript={version}")]);
    fs::rename(&entries(state.path(), |path| path.join("debian").is_dir())[0], package).unwrap();
}

/// Makes the edit that docs/unreal.md gives, with the call taken from that page.
fn add_hook(source: &Path) {
    let guide = fs::read_to_string(repository("docs/unreal.md")).unwrap();
    let call = guide.lines().find_map(|line| line.strip_prefix('+').filter(|line| line.contains("asl_lines::Apply(")));
    let (file, original) = (source.join("as_scriptcode.cpp"), source.join("as_scriptcode.original"));
    if !original.exists() {
        fs::copy(&file, &original).unwrap();
    }
    let mut text = fs::read_to_string(original).unwrap();
    let function = text.find("asCScriptCode::ConvertPosToRowCol").unwrap();
    text.insert_str(function + text[function..].find("\n}").unwrap(), &format!("\n{}", call.unwrap()));

    // The header is pasted in rather than included, so that make sees a change to it.
    let hooked = fs::read_to_string(repository("bindings/c/asl_lines.h")).unwrap() + &text;
    if fs::read_to_string(&file).unwrap() != hooked {
        fs::write(file, hooked).unwrap();
    }
}
