//! Code with syntax errors. The command and the editor say the same of it, and no lambda in it is ever missed.

use asl::ide::Document;
use asl::{Code, Options, Project, Target};
use indoc::indoc;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use crate::promises::{PATH, hold_for, options};
use crate::{check, rewritten};

/// Each diagnostic's line, code and message. The editor must have the same.
#[track_caller]
fn findings(source: &str) -> Vec<(usize, Code, String)> {
    let diagnostics = check(source);
    assert_eq!(Document::new("Test.as", source, Options::default()).diagnostics(&Project::default()), diagnostics);
    diagnostics.into_iter().map(|found| (found.position.line, found.code, found.message)).collect()
}

fn malformed(line: usize, message: &str) -> [(usize, Code, String); 1] {
    [(line, Code::MalformedLambda, message.to_owned())]
}

#[test]
fn an_open_block_is_reported_where_it_opens() {
    let source = indoc! {"
        class ALamp : AActor
        {
            void Arm(int Level) { OnLit.AddLambda([Level]() { Glow(Level); }); }
            UFUNCTION(BlueprintOverride)
            void Dim(TArray<int> Steps)
            {
                for (int Step : Steps)
                {
        }
    "};
    assert_eq!(findings(source), malformed(8, "this `{` is never closed"));
}

#[test]
fn a_lambda_at_the_end_of_the_file_is_reported_in_its_own_function() {
    let source = "void Arm() { Lit.AddLambda([]() { Glow(); }); }\nvoid Dim() { [] {\n";
    assert_eq!(findings(source), malformed(2, "this lambda's body is never closed"));
}

#[test]
fn a_brace_too_many_does_not_turn_methods_into_free_functions() {
    let source = indoc! {"
        class ALamp : AActor
        {
            void Dim()
            {
                Glow(0);
                }
            }
            void Arm(int Level) { OnLit.AddLambda([Level]() { Glow(Level); }); }
        }
    "};
    assert_eq!(findings(source), malformed(6, "this `}` has no matching `{`"));
}

#[test]
fn braces_that_differ_between_branches_spoil_no_other_function() {
    let source = indoc! {"
        class ALamp : AActor
        {
            void Arm(int Level) { OnLit.AddLambda([Level]() { Glow(Level); }); }
            void Dim(int Level)
            {
        #if EDITOR
                if (Level > 0) {
        #else
                if (Level > 5) {
        #endif
                    Glow(0);
                }
            }
        }
    "};
    assert!(rewritten(source).contains("AslOwner.Asl_ALamp_Arm_"));
}

#[test]
fn an_unfinished_declaration_spoils_neither_neighbour() {
    let arm = "void Arm(int Level) { OnLit.AddLambda([Level]() { Glow(Level); }); }";
    for unfinished in
        ["int Count", "int Count =", "TArray<", "void Dim(", "void Dim(int A, {}", "void Dim() { if (", "\"text"]
    {
        let source = format!("class ALamp : AActor\n{{\n\t{arm}\n\t{unfinished}\n\t{arm}\n}}");
        assert_eq!(rewritten(&source).matches("AslOwner.Asl_ALamp_Arm_").count(), 2, "{source}");
    }
    let source = format!("struct FBulb {{ int Watts\nclass ALamp : AActor\n{{\n\t{arm}\n}}");
    assert!(rewritten(&source).contains("AslOwner.Asl_ALamp_Arm_"));
}

const ARM: &str = "\tvoid Arm(int Level) { OnLit.AddLambda([Level]() { Glow(Level); }); }\n";

fn in_class(members: &str) -> String {
    format!("class ALamp : AActor\n{{\n{members}}}\n")
}

#[test]
fn valid_code_may_pair_its_braces_in_any_branch() {
    let ends_twice = "int Dim() {\n#if EDITOR\nreturn 1; }\n#else\nreturn 2; }\n#endif\n";
    let opens_twice = "void Up() {\n#if EDITOR\nif (A) {\n#else\nif (B) {\n#endif\n} }\n";
    let opens_once = "void Down() {\n#if EDITOR\nA();\n#else\nif (B) {\n#endif\n#if !EDITOR\n}\n#endif\n}\n";
    for others in [ends_twice.to_owned(), [opens_twice, opens_once].concat(), [opens_once, ends_twice].concat()] {
        let source = in_class(&[ARM, &others, ARM].concat());
        assert_eq!(rewritten(&source).matches("AslOwner.Asl_ALamp_Arm_").count(), 2, "{source}");
    }
    for branch in ["return 1;", "return 2;"] {
        let source = in_class(&ends_twice.replace(branch, "OnLit.AddLambda([]() {}); return 0;"));
        assert!(check(&source).iter().any(|found| found.is_error()), "{source}");
    }
}

#[test]
fn an_open_quote_hides_no_later_lambda() {
    for next_string in [r#"", ""#, r#"" + ""#, r#""""#, r#""/Game/Lamp""#, r#""text""#] {
        let source = in_class(&format!("void Dim() {{\nLog(\"oops);\n}}\n{ARM}void Up() {{ Log({next_string}); }}\n"));
        assert!(rewritten(&source).contains("OnLit.AddUFunction("), "{source}");
    }
    let texts = "void Dim() { Log(\"a\n} E.AddLambda([]() {});\", \"b\n}\", '\"'); } // 5\" tall\n";
    let output = rewritten(&in_class(&[texts, ARM].concat()));
    assert!(output.contains("} E.AddLambda([]() {});") && output.contains("OnLit.AddUFunction("), "{output}");
}

#[test]
fn a_typo_just_before_a_lambda_does_not_turn_it_into_an_index() {
    for statement in ["Later(this [Q]() { Use(Q); });", "E.AddLambda[Q]() { Use(Q); });", "Use(Q) [Q]() {}();"] {
        let found = findings(&format!("void F(int Q)\n{{\n{statement}\n}}"));
        assert!(matches!(found[..], [(3, Code::MalformedLambda, _)]), "{statement}: {found:?}");
    }
}

#[test]
fn a_brace_too_many_spoils_no_lambda_before_it() {
    let source = in_class(&format!("{ARM}\tvoid Dim()\n\t{{\n\t\tGlow(0);\n\t}}}}\n"));
    assert!(rewritten(&source).contains("AslOwner.Asl_ALamp_Arm_"));
}

#[test]
fn the_brace_to_blame_need_not_start_its_line() {
    let source = in_class(&format!("\tvoid Dim()\n\t{{\n\t\tGlow(0);\n\t}}}}\n{ARM}"));
    assert_eq!(findings(&source), malformed(6, "this `}` has no matching `{`"));
}

#[test]
fn the_end_of_a_lambda_is_not_blamed_for_its_indentation() {
    let source = "class ALamp : AActor\n{\n\tvoid Arm()\n\t{\n\t\tOnLit.AddLambda([]() {\n\t});\n\t}\n";
    assert_eq!(findings(source), malformed(2, "this `{` is never closed"));
}

const SCRIPTS: &[(&str, Target)] = &[
    (include_str!("../vm/cases/bind.as"), Target::Unreal),
    (include_str!("../vm/cases/conditions.as"), Target::Unreal),
    (include_str!("../vm/cases/language.as"), Target::Unreal),
    (include_str!("../vm/cases/preprocessor.as"), Target::Unreal),
    (include_str!("../vm/plain/cases/classes.as"), Target::Plain),
    (include_str!("../vm/plain/cases/passthrough.as"), Target::Plain),
    (include_str!("../../examples/Inventory.as"), Target::Unreal),
];

/// Any start of one of these is typed on a line of its own.
const LINES: &[&str] = &[
    "UFUNCTION(BlueprintOverride, Meta = (Name = \"a\"))",
    "UCLASS(Abstract) class AOther : AActor { int X; }",
    "[Setting name=\"a\"] namespace Yard { enum E { A UMETA(Hidden), B } }",
    "private TMap<FName, int> Find(const FString& Name = \"\") const { return {}; }",
    "for (int I = 0; I < Items[0].Num(); ++I) { if (I > 0) { Log(f\"{I} {Items[I]}\"); } }",
    "auto Text = \"\"\"heredoc\"\"\" + 'c' + n\"Name\";",
    "Other.AddLambda([=, Copy = 1](int X) once -> bool { return X > Copy; });",
    "} } else { switch (X) { case 1: default: } }",
    "#if EDITOR",
    "#else",
    ") ] ;",
];

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_half_typed_line_hides_a_lambda((script, target) in select(SCRIPTS), place: Index, line in select(LINES), length: Index) {
        let (options, project) = (options(target), Project::default());
        let starts: Vec<_> = script.match_indices('\n').map(|(end, _)| end + 1).collect();
        let (at, typed) = (*place.get(&starts), format!("{}\n", &line[..=length.index(line.len())]));
        let source = [&script[..at], &typed, &script[at..]].concat();

        if let Some(output) = hold_for(source.as_bytes(), target) {
            let result = asl::rewrite(PATH, source.as_bytes(), &options, &project);
            for lambda in Document::new(PATH, script, options).lambdas(&project) {
                let start = lambda.range.start + if lambda.range.start < at { 0 } else { typed.len() };
                prop_assert!(output[result.output_offset(start)] != b'[', "{typed:?} at {at} hides the lambda at {start}");
            }
        }
    }
}
