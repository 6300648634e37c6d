//! Real Helix with its default theme, set up as docs/editors.md says.

use std::collections::BTreeSet;
use std::fs;

use crate::home::{Home, SCRIPT, repository, run};
use crate::screen::Terminal;

fn set_up(script: &str) -> Home {
    let home = Home::new(script);
    let config = home.path(".config/helix");
    fs::create_dir_all(&config).unwrap();
    run(home.command("cp").arg("-R").arg(repository("editors/helix/.")).arg(&config));
    let languages = fs::read_to_string(config.join("languages.toml")).unwrap();
    let languages = languages.replace("/path/to/angelscript-lambda", env!("CARGO_MANIFEST_DIR"));
    fs::write(config.join("languages.toml"), languages).unwrap();
    run(home.command("hx").args(["--grammar", "build"]));
    home
}

#[test]
fn the_parts_of_a_lambda_are_drawn_apart() {
    let home = set_up(include_str!("Door.as"));
    let terminal = Terminal::start(&home, &["hx", SCRIPT]);
    let screen = terminal.wait_for("the script", |screen| screen.text.contains("After(Count, Plain);"));
    let colour = |place| screen.colour(place).unwrap_or_else(|| panic!("{place} has no colour"));

    let [list, captured, parameter] = ["(^[Count]", "([^Count]", "int ^Force"].map(colour);
    let [hole, string, plain] = ["^{Total}", "^pushed", "int ^Plain"].map(colour);
    assert_eq!(BTreeSet::from([list, captured, parameter, hole, string]).len(), 5);
    assert_eq!(BTreeSet::from([list, captured, parameter, plain, string]).len(), 5);
    assert_ne!(colour("Rows^["), list);

    assert_eq!(colour("Rows[^Count]"), captured);
    assert_eq!(colour("+ ^Force"), parameter);
    for place in ["{^Total}", "Game::^Count", "Shadow(^Count)", "After(^Count"] {
        assert_eq!(colour(place), plain, "{place}");
    }
}

#[test]
fn a_lambda_is_indented_and_selected_like_a_function() {
    let home = set_up("void F()\n{\n\tBind([]() {\n\t\tOld();\n\t\tOlder();\n\t});\n}\n");
    // The completion menu would take some of the keys.
    home.write(".config/helix/config.toml", "editor.auto-completion = false");
    let terminal = Terminal::start(&home, &["hx", SCRIPT]);
    let step = |keys: &[&str], shown: &str| {
        terminal.press(keys);
        terminal.wait_for(shown, |screen| screen.text.contains(shown));
    };
    step(&[], "Older");
    step(&["/Old", "Enter", "mifc", "New2;"], "New2;");
    step(&["Escape"], "NOR");
    step(&["3gg", "o", "New1;"], "New1;");
    step(&["Escape"], "NOR");
    step(&["6gg", "o", "New3;"], "New3;");
    step(&["Escape"], "NOR");
    step(&[":write", "Enter"], "written");
    let expected = "void F()\n{\n\tBind([]() {\n\t\tNew1;\n\t\tNew2;\n\t});\n\tNew3;\n}\n";
    assert_eq!(fs::read_to_string(home.path(SCRIPT)).unwrap(), expected);
}
