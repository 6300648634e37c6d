//! Where the output puts things.

use asl::{Options, Project};
use indoc::indoc;

use crate::rewritten;

/// The output down to the end of the source, with the generated names cut short.
fn source_lines(source: &str) -> String {
    let output = rewritten(source);
    let lines = output.lines().take(source.lines().count()).collect::<Vec<_>>().join("\n");
    let words = lines.split_inclusive(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let shorten = |word: &str| match word.split_once('_').filter(|(prefix, _)| prefix.contains("Asl")) {
        Some((prefix, rest)) => format!("{prefix}{}", &rest[rest.len() - 1..]),
        None => word.to_owned(),
    };
    words.map(shorten).collect()
}

#[test]
fn joined_when_code_follows() {
    insta::assert_snapshot!(source_lines(indoc! {r#"
        class AGate : AActor
        {
            void Watch(FOnPushed& Pushed, int Weight)
            {
                Pushed.AddLambda([Weight](int Force) {
                    // Dropped.
                    Opened += Weight * Force;
                }); // Kept.
                Log("watching");
            }
        }
    "#}));
}

#[test]
fn in_place_when_only_lambdas_and_punctuation_follow() {
    insta::assert_snapshot!(source_lines(indoc! {r#"
        class AGate : AActor
        {
            void Watch(bool bWanted)
            {
                if (bWanted)
                {
                    System::SetTimer([bWanted]()
                    {
                        Log(f"{bWanted}"); // Kept.
                        Pushed.AddLambda([]() {
                            Log("inner");
                        });
                    }, 1.0, false);
                    // Dropped.
                    Pulled.AddLambda([]() { Log("pulled"); });
                }
            }
            int Next;
        }
    "#}));
}

#[test]
fn a_marker_never_becomes_a_tooltip() {
    let source = "class A {\nvoid F() {\nE.AddLambda([]() {\n});\nG();\n} UPROPERTY() int X;\n}";
    assert_eq!(
        source_lines(source).lines().nth(5),
        Some(
            "} UFUNCTION(NotBlueprintCallable) /*@asl 3*/private void Asl() {/*@asl 4*/}/*@asl 6*/; UPROPERTY() int X;"
        )
    );
}

#[test]
fn the_example_in_full() {
    let source = include_str!("../../examples/Inventory.as");
    insta::assert_snapshot!(rewritten(source));
    let expanded = asl::expand("Test.as", source.as_bytes(), &Options::default(), &Project::default());
    let expanded = std::str::from_utf8(expanded.output().unwrap()).unwrap();
    insta::assert_snapshot!("the_example_expanded", expanded.split("// Support code").next().unwrap());
}
