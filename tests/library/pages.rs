//! The paged layout. `tests/vm` runs its output, and checks the line of every statement.

use asl::{Layout, Options, Project};
use indoc::indoc;

fn paged(source: &str) -> String {
    let mut options = Options::default();
    options.layout = Layout::Paged;
    let result = asl::rewrite("Test.as", source.as_bytes(), &options, &Project::default());
    String::from_utf8(result.output().unwrap_or_else(|| panic!("{:#?}", result.diagnostics())).to_vec()).unwrap()
}

fn line_of(output: &str, word: &str) -> usize {
    output.lines().position(|line| line.contains(word)).unwrap() + 1
}

const GATE: &str = indoc! {"
    class AGate : AActor
    {
        void Arm(int Step)
        {
            OnHit.AddLambda([Step]() {
                First(Step);
                OnLeft.AddLambda([]() {
                    Nested();
                });
                Second();
            });
            Third();
        }
    #if EDITOR
        void Preview()
        {
            auto Draw = [] { InEditor(); };
            Draw();
        }
    #endif
        void Only(int Step)
        {
            OnHit.AddLambda([Step]() {
                InPlace(Step);
            });
        }
    }
    namespace Doors::Inner
    {
        void Open() { auto Swing = [] { Free(); }; Swing(); }
    }
    const int Last = 1;
"};

#[test]
fn each_line_is_its_source_line_plus_whole_pages() {
    let output = paged(GATE);
    let words = ["First", "Nested", "Second", "Third", "InEditor", "InPlace", "Free", "Last"];
    assert_eq!(words.map(|word| line_of(&output, word)), [1006, 2008, 1010, 12, 1017, 24, 3030, 2032]);
    let numbered = output.lines().zip(1..).filter(|(line, _)| !line.is_empty());
    let lines: Vec<_> = numbered.map(|(line, number)| format!("{number:4} {line}\n")).collect();
    let appendix = lines.iter().position(|line| line.contains("// Generated")).unwrap();
    let notes = lines.iter().position(|line| line.contains("// asl page")).unwrap();
    insta::assert_snapshot!([&lines[..appendix], &lines[notes..]].concat().concat());
}

#[test]
fn generated_members_share_no_line_with_the_source() {
    let output = paged(GATE);
    let is_generated = |line: &&str| line.contains("__generated") || line.contains("int AslLimit_");
    let generated: Vec<_> = output.lines().filter(is_generated).collect();
    assert!(generated.len() > 4);
    assert!(
        generated.iter().all(|line| !line.contains("void Asl_") && !line.trim_start().starts_with('}')),
        "{generated:#?}"
    );
}

/// An initializer is code of the constructor, so a breakpoint on its line would stop at every spawn.
#[test]
fn no_generated_field_has_an_initializer() {
    for output in [paged(GATE), crate::rewritten(GATE)] {
        let fields: Vec<_> = output.split(';').filter(|text| text.contains(" int AslLimit_")).collect();
        assert!(fields.len() == 2 && fields.iter().all(|field| !field.contains('=')), "{fields:?}");
    }
}

#[test]
fn a_page_is_longer_than_its_script() {
    let function = "void F() {\nauto G = [] {\nBody();\n};\nG();\n}\n";
    for (length, page) in [(999, 1000), (1000, 10_000), (10_000, 100_000)] {
        let output = paged(&(function.to_owned() + &"\n".repeat(length - 6)));
        assert_eq!(line_of(&output, "Body"), page + 3);
    }
}

#[test]
fn a_script_whose_pages_the_compiler_could_not_count_is_joined() {
    let class = |n| format!("class A{n} {{\nvoid F() {{\nauto G = [] {{\nBody();\n}};\nG();\n}}\n}}\n");
    let script = |count| (0..count).map(class).collect::<String>() + &"\n".repeat(10_000);
    assert_eq!(line_of(&paged(&script(9)), "Body"), 100_004);
    assert_eq!(paged(&script(10)), crate::rewritten(&script(10)));
}
