//! The editor API. `$0` marks the cursor.

use std::collections::BTreeMap;

use crate::ide::{ActionKind, Document, Lifetime, Point, Unit};
use crate::{Options, Project, TextEdit};
use indoc::indoc;

fn open(marked: &str) -> (Document, usize) {
    (Document::new("Test.as", marked.replace("$0", ""), Options::default()), marked.find("$0").unwrap_or(0))
}

fn in_method(statements: &str) -> String {
    format!(
        "event void FOnHit(int Damage);\ndelegate bool FTest(const FString& Text);\nclass AThing : AActor\n{{\n\tFOnHit OnHit;\n\tFTest Test;\n\
         \tint Health;\n\tvoid Run(int Count)\n\t{{\n\t\tauto Label = \"a\";\n\t\t{statements}\n\t}}\n\n\tvoid Next(int Other) {{}}\n}}\n"
    )
}

fn edited(document: &Document, edits: &[TextEdit]) -> String {
    let mut text = document.text().to_owned();
    edits.iter().rev().for_each(|edit| text.replace_range(edit.range.clone(), &edit.text));
    text
}

#[test]
fn positions_in_every_unit() {
    let (mut document, offset) = open("a\r\nb\ré🚪$0x\n");
    for (unit, column) in [(Unit::Utf8, 6), (Unit::Utf16, 3), (Unit::Utf32, 2)] {
        assert_eq!(document.point(offset, unit), Point { line: 2, column });
        assert_eq!(document.offset(Point { line: 2, column }, unit), offset);
    }
    assert_eq!(document.offset(Point { line: 2, column: 2 }, Unit::Utf16), offset - 4);
    assert_eq!(document.offset(Point { line: 0, column: 9 }, Unit::Utf16), 1);
    assert_eq!(document.offset(Point { line: 9, column: 0 }, Unit::Utf16), document.text().len());
    assert!(document.edit(offset - 1..offset, "").is_err() && document.edit(0..99, "").is_err());
}

#[test]
fn lambdas_are_described_even_beside_a_half_typed_one() {
    let (document, _) = open(&in_method(
        "Test = [=, Start = 1.f](const FString& Text) { return Text == Label && Count > Start; };\n\t\tOnHit.AddLambda([Cou",
    ));
    let project = Project::default();
    let lambda = &document.lambdas(&project)[0];
    let captures: Vec<_> = lambda
        .captures
        .iter()
        .map(|capture| (capture.name.as_str(), capture.ty.as_deref().unwrap(), capture.range.is_some()))
        .collect();
    assert_eq!(captures, [("Start", "float32", true), ("Label", "FString", false), ("Count", "int", false)]);
    assert_eq!((lambda.result.as_deref(), lambda.lifetime), (Some("bool"), Lifetime::Closure));
    assert_eq!(&document.text()[lambda.capture_list.clone()], "[=, Start = 1.f]");
    assert_eq!(document.diagnostics(&project).len(), 1);
}

#[test]
fn hover_tells_a_handler_from_a_closure() {
    let hover = |statements: &str| {
        let (document, offset) = open(&in_method(statements));
        document.hover(offset, &Project::default()).map(|hover| hover.text).unwrap_or_default()
    };
    let handler = hover("OnHit.AddLambda([$0=](int Damage) { Health -= Damage; });");
    assert!(
        handler.contains("[](int Damage) -> void") && handler.contains("A named handler without the name"),
        "{handler}"
    );
    let closure = hover("OnHit.AddLambda([$0=](int Damage) once { Health -= Count; });");
    assert!(
        closure.contains("[int Count](int Damage) once")
            && closure.contains("A new closure each time")
            && closure.contains("at most once"),
        "{closure}"
    );
    assert!(hover("OnHit.AddLambda([=](int Damage) { Log(La$0bel); });").contains("FString Label"));
    assert!(hover("auto F = [Count]() { return Count; }; $0F();").contains("Only called locally"));
    let captured = hover("auto F = [$0Count]() { return Count; }; OnHit.AddLambda([F](int Damage) { Health = F(); });");
    assert!(captured.contains("Only called, but by a lambda that is kept"), "{captured}");
    assert_eq!(hover("OnHit.AddLambda([=](int Damage) { Hea$0lth = 0; });"), "");
}

#[test]
fn inlay_hints() {
    let (document, _) = open(&in_method(
        "auto F = [=, Label, int Health]() { return Label + Count + Health; }; OnHit.AddLambda([=](int D) {});",
    ));
    let hints = document.inlay_hints(0..usize::MAX, &Project::default());
    let edits: Vec<_> =
        hints.into_iter().map(|hint| TextEdit { range: hint.offset..hint.offset, text: hint.text }).collect();
    let shown = "auto F = [= int Count, FString Label, int Health]() -> FString { return Label + Count + Health; }; OnHit.AddLambda([= nothing](int D) {});";
    assert_eq!(edited(&document, &edits), in_method(shown));
}

#[test]
fn highlights_follow_captures_and_parameters_into_the_body() {
    let (document, start) =
        open(&in_method("$0OnHit.AddLambda([Count](int Damage) { Log(f\"at {Count + Damage + Health}\"); });"));
    let highlights = document.highlights(start..document.text().len());
    let names_of = |word: &str| {
        highlights
            .iter()
            .filter(|found| &document.text()[found.range.clone()] == word)
            .map(|found| found.name)
            .collect::<Vec<_>>()
    };
    assert_eq!(names_of("Count"), ["variable.capture"; 2]);
    assert_eq!(names_of("Damage"), ["variable.parameter.lambda"; 2]);
    assert_eq!(
        [names_of("Health"), names_of("["), names_of("f\"at ")],
        [["variable"], ["punctuation.special.capture"], ["string"]]
    );
    assert!(highlights[0].range.start == start && highlights.is_sorted_by(|a, b| a.range.end <= b.range.start));
}

#[test]
fn what_a_default_capture_takes_is_highlighted() {
    let (document, offset) = open(&in_method("OnHit.AddLambda([=](int Damage) { Use($0Count); });"));
    assert_eq!(document.highlights(offset..offset + 5)[0].name, "variable.capture");
}

fn completions(statements: &str) -> Vec<String> {
    let (document, offset) = open(&in_method(statements));
    document.completions(offset, &Project::default()).into_iter().map(|completion| completion.label).collect()
}

#[test]
fn completion_in_capture_lists() {
    for statements in [
        "OnHit.AddLambda([$0](int D) {});",
        "OnHit.AddLambda([Co$0](int D) {});",
        "OnHit.AddLambda([Co$0",
        "Engine(1, [this, $0])",
        "auto F = [L$0]",
    ] {
        assert_eq!(completions(statements), ["Label", "Count"], "{statements}");
    }
    assert_eq!(completions("OnHit.AddLambda([Label, $0](int D) {}); int Later;"), ["Count"]);
    assert_eq!(completions("Items[$0] = 1;"), [""; 0]);
}

#[test]
fn completion_in_bodies() {
    assert_eq!(completions("OnHit.AddLambda([Label](int Damage) { Da$0 });"), ["Damage", "Label", "Count"]);
    assert_eq!(completions("OnHit.AddLambda([=](int Damage) { Log(f\"{$0}\"); });"), ["Damage", "Label", "Count"]);
    for nothing in ["Other.$0", "// $0\n", "Log(\"$0\");"] {
        assert_eq!(completions(&format!("OnHit.AddLambda([=](int Damage) {{ {nothing} }});")), [""; 0], "{nothing}");
    }
    let (document, offset) = open(&in_method("OnHit.AddLambda([](int Damage) { Use(Cou$0); });"));
    let count = document.completions(offset, &Project::default()).pop().unwrap();
    assert_eq!(
        edited(&document, &[count.other_edits, vec![count.edit]].concat()),
        in_method("OnHit.AddLambda([Count](int Damage) { Use(Count); });")
    );
}

#[test]
fn completion_of_a_whole_lambda() {
    for statements in
        ["OnHit.AddLambda($0);", "OnHit.AddLambda($0)", "OnHit.AddLambda($0", "OnHit.AddWeakLambda(Owner, $0);"]
    {
        assert_eq!(completions(statements), ["[](int Damage) {}"], "{statements}");
    }
    assert_eq!(completions("Test = $0"), ["[](const FString& Text) {}"]);
    assert_eq!(completions("OnHit.AddLambda([$0]);"), ["Label", "Count", "[](int Damage) {}"]);
    assert_eq!(completions("Next($0);"), [""; 0]);
}

#[test]
fn navigation_goes_through_capture_lists_and_format_strings() {
    let statements = "OnHit.AddLambda([NAME](int D) { auto F = [=]() { Log(f\"{NAME}\"); }; }); auto G = [](int Count) { return Count; }; Use(Count = NAME);";
    let named =
        |name: &str| in_method(&statements.replace("NAME", name)).replacen("int Count", &format!("int {name}"), 1);
    let (document, offset) = open(&named("Count").replace("{Count}", "{Co$0unt}"));
    let project = Project::default();
    let declared = document.text().find("Count").unwrap();
    assert_eq!(document.definition(offset, &project), Some(declared..declared + 5));
    assert_eq!(document.references(offset, &project).len(), 4);
    assert_eq!(edited(&document, &document.rename(offset, "Total", &project).unwrap()), named("Total"));
    for taken in ["Label", "OnHit", "D", "if", "two words", "9"] {
        assert!(document.rename(offset, taken, &project).is_err(), "{taken}");
    }

    let (document, offset) = open(&in_method("auto F = [Health](int By) { return Hea$0lth + By; }; F(By = 1);"));
    assert_eq!(
        edited(&document, &document.rename(offset, "Then", &project).unwrap()),
        in_method("auto F = [Then = Health](int By) { return Then + By; }; F(By = 1);")
    );
    assert_eq!(document.references(document.text().find("By").unwrap(), &project).len(), 3);
}

#[test]
fn symbols_nest() {
    let (document, _) = open(&in_method("OnHit.AddLambda([=](int D) {});"));
    let symbols = document.symbols();
    assert_eq!(symbols.iter().map(|symbol| symbol.name.as_str()).collect::<Vec<_>>(), ["FOnHit", "FTest", "AThing"]);
    assert_eq!(
        symbols[2].children.iter().map(|symbol| symbol.name.as_str()).collect::<Vec<_>>(),
        ["OnHit", "Test", "Health", "Run", "Next"]
    );
    assert_eq!(symbols[2].children[3].children[0].name, "[=](int D)");
}

fn after_action(marked: &str, kind: ActionKind, other_file: &'static str) -> Option<String> {
    let (document, offset) = open(marked);
    let project = Project::new(BTreeMap::from([("Other.as".to_owned(), other_file)]));
    let actions: Vec<_> = document.offers(offset, &project, |_| true).into_iter().flatten().collect();
    actions.iter().find(|action| action.kind == kind).map(|action| edited(&document, &action.edits))
}

#[test]
fn stating_a_type() {
    let stated = |statements: &str| after_action(&in_method(statements), ActionKind::StateType, "");
    assert_eq!(
        stated("auto F = [La$0bel]() { Log(Label); };"),
        Some(in_method("auto F = [FString Label]() { Log(Label); };"))
    );
    assert_eq!(
        stated("auto P = Engine(); auto F = [=]() { Use($0P); };"),
        Some(in_method("auto P = Engine(); auto F = [=, Type P]() { Use(P); };"))
    );
}

const NAMED: &str = indoc! {r#"
    class ADoor : AActor
    {
        void BeginPlay()
        {
            Bell.OnRung.AddUFunction(this, n"Handle$0Rung");
        }

        UFUNCTION()
        private bool HandleRung(int Times)
        {
            if (Times > 1)
                Open();
            return true;
        }
    }
"#};

const INLINED: &str = indoc! {r#"
    class ADoor : AActor
    {
        void BeginPlay()
        {
            Bell.OnRung.AddLambda([](int Times) -> bool {
                if (Times > 1)
                    Open();
                return true;
            });
        }
    }
"#};

#[test]
fn a_handler_becomes_a_lambda_and_back() {
    for line_end in ["\n", "\r\n"] {
        let (named, inlined) = (NAMED.replace('\n', line_end), INLINED.replace('\n', line_end));
        assert_eq!(
            after_action(&named, ActionKind::InlineHandler, "class AOther { void HandleRung() {} }"),
            Some(inlined.clone())
        );
        assert_eq!(
            after_action(&inlined.replace("[]", "[$0]"), ActionKind::ExtractHandler, ""),
            Some(named.replace("$0", ""))
        );
    }
    assert!(
        after_action(&INLINED.replace("[]", "[$0]"), ActionKind::ExtractHandler, "// HandleRung")
            .unwrap()
            .contains("n\"HandleRung2\"")
    );
    assert_eq!(
        after_action(&in_method("OnHit.AddLambda([$0Count](int D) { Use(Count); });"), ActionKind::ExtractHandler, ""),
        None
    );
}

#[test]
fn a_handler_stays_if_anything_else_could_name_it() {
    let inlined = |source: &str, other_file| after_action(source, ActionKind::InlineHandler, other_file).unwrap();
    let copies = [
        inlined(&NAMED.replace("\n}\n", "\n    void Again() { HandleRung(2); }\n}\n"), ""),
        inlined(&NAMED.replace("\n}\n", "\n    void Also() { OnKnock.AddUFunction(this, n\"HandleRung\"); }\n}\n"), ""),
        inlined(NAMED, "void F(ADoor Door) { Bell.OnRung.AddUFunction(Door, n\"HandleRung\"); }"),
        inlined(&NAMED.replace("UFUNCTION()", "UFUNCTION(BlueprintCallable)"), ""),
    ];
    for text in copies {
        assert!(text.contains("private bool HandleRung") && text.matches("Open();").count() == 2, "{text}");
    }
    // A copy of the body would skip the override, or the network.
    let calls = [
        inlined(NAMED, "class AGate : ADoor { bool HandleRung(int Times) override { return false; } }"),
        inlined(NAMED, "class AGate : ADoor { bool HandleRung(int Times) override { return false + ; } }"),
        inlined(&NAMED.replace("UFUNCTION()", "UFUNCTION(NetMulticast)"), ""),
        inlined(&NAMED.replace("UFUNCTION()", "UFUNCTION(BlueprintEvent)"), ""),
    ];
    for text in calls {
        assert!(
            text.contains("private bool HandleRung")
                && text.contains("[](int Times) -> bool { return HandleRung(Times); }"),
            "{text}"
        );
    }
}

#[test]
fn a_handler_is_not_inlined_where_that_would_change_the_program() {
    let sources = [
        NAMED.replace("\n}\n", "\n    void Stop() { Bell.OnRung.Unbind(this, n\"HandleRung\"); }\n}\n"),
        NAMED.replace("\n}\n", "\n    void Twice() { Bell.OnRung.AddUFunction(this, n\"HandleRung\"); }\n}\n"),
        NAMED.replace("\n}\n", "\n    FName Stored = n\"HandleRung\";\n}\n"),
        NAMED
            .replace("Bell.OnRung.AddUFunction", "System::SetTimer")
            .replace("\n}\n", "\n    void Restart() { SetTimer(this, n\"HandleRung\"); }\n}\n"),
        NAMED.replace("AddUFunction", "Unbind"),
        NAMED.replace("void BeginPlay()", "void BeginPlay(int Open)"),
    ];
    for source in sources {
        assert_eq!(after_action(&source, ActionKind::InlineHandler, ""), None, "{source}");
    }
}

#[test]
fn a_refusal_to_inline_says_why() {
    let reason = |marked: &str, other_file: &'static str| {
        let (document, offset) = open(marked);
        let project = Project::new(BTreeMap::from([("Other.as".to_owned(), other_file)]));
        document.offers(offset, &project, |_| true).remove(0).unwrap_err().reason
    };
    for other_file in [
        "class AGate : ADoor {\nvoid Stop() { Bell.OnRung.Unbind(this, n\"HandleRung\"); } }",
        "class AGate : ADoor {\nvoid Stop() { System::ClearTimer(this, \"handlerung\"); } }",
        "void Stop(ADoor Door) {\nBell.OnRung.Unbind(Door, n\"HandleRung\"); }",
        "void Stop(ADoor Door) {\nBell.OnRung.Unbind(Door, n\"HandleRung\"); int Broken = ; }",
    ] {
        assert_eq!(reason(NAMED, other_file), "line 2 of Other.as may need the binding to have that name");
    }
    assert!(reason(&NAMED.replace("UFUNCTION()", ""), "").contains("not a `UFUNCTION`"));
    assert!(reason(&NAMED.replace("void BeginPlay()", "void BeginPlay(int Open)"), "").contains("ASL003"));
}

#[test]
fn the_name_of_a_component_is_no_handler() {
    let source = NAMED.replace("Bell.OnRung.AddUFunction", "USceneComponent::Create");
    let (document, offset) = open(&source);
    assert_eq!(document.offers(offset, &Project::default(), |_| true), []);
}

#[test]
fn words_that_cannot_mean_the_handler_do_not_keep_it() {
    for other_file in [
        "// HandleRung\nvoid F() { int HandleRung = 1; Log(\"HandleRung\"); }",
        "void F(ADoor Door, ABell Bell) { Bell.HandleRung(); }",
        "class ABell { ADoor Door; void F() { OnRung.Unbind(this, n\"HandleRung\"); } }",
    ] {
        assert_eq!(
            after_action(NAMED, ActionKind::InlineHandler, other_file).as_deref(),
            Some(INLINED),
            "{other_file}"
        );
    }
    let public =
        after_action(&NAMED.replace("private ", ""), ActionKind::InlineHandler, "void F(ADoor D) { D.HandleRung(1); }");
    assert!(public.unwrap().contains("bool HandleRung"));
}

#[test]
fn a_parameter_is_renamed_from_its_declaration() {
    let (document, offset) = open("int Double(int $0N) { return N * 2; }");
    let edits = document.rename(offset, "Reach", &Project::default()).unwrap();
    assert_eq!(edited(&document, &edits), "int Double(int Reach) { return Reach * 2; }");
}

#[test]
fn what_is_shared_is_shown() {
    let source = in_method(
        "int Sum = 0; int Kept = 0; [$0&] { Sum += Count; }(); OnHit.AddLambda([&Kept, Count](int D) { Kept += Count; });",
    );
    let ((document, offset), project) = (open(&source), Project::default());
    let hints = document.inlay_hints(0..usize::MAX, &project).into_iter();
    let edits: Vec<_> = hints.map(|hint| TextEdit { range: hint.offset..hint.offset, text: hint.text }).collect();
    let shown = "int Sum = 0; int Kept = 0; [& int& Sum, int& Count] /* no object */ { Sum += Count; }(); \
                 OnHit.AddLambda([int&Kept, int Count] /* a closure and a box */(int D) { Kept += Count; });";
    assert_eq!(edited(&document, &edits), in_method(shown));

    let hover = |offset| document.hover(offset, &project).unwrap().text;
    assert!(hover(offset).ends_with(
        "Shares `Sum`, `Count`.\n\n**Only called locally.**\n\nCreates no object. The lambda is only called directly."
    ));
    let (head, body) = (document.text().find("&Kept").unwrap(), document.text().rfind("Kept").unwrap());
    assert!(
        hover(head).contains("Shares `Kept`, each through a box.") && hover(head).contains("when `OnHit` is cleared")
    );
    assert!(hover(body).contains("int& Kept") && hover(body).contains("stored in a box"));
    assert_eq!(document.highlights(body..body + 4)[0].name, "variable.capture.shared");
}

#[test]
fn a_handler_that_is_named_like_its_event_goes_and_its_comment_stays() {
    let source = NAMED.replace("Bell.OnRung", "Bell.HandleRung").replace("(int Times)", "(int Times) // note");
    let expected = INLINED.replace("Bell.OnRung", "// note\n        Bell.HandleRung");
    assert_eq!(after_action(&source, ActionKind::InlineHandler, ""), Some(expected));
}

#[test]
fn an_extracted_name_differs_from_others_by_more_than_case() {
    let source = INLINED.replace("[]", "[$0]");
    let with_namesake = source.replace("\n}\n", "\n    UFUNCTION() void handlerung() {}\n}\n");
    for (source, other_file) in [(&with_namesake, ""), (&source, "class AGate : ADoor { void HANDLERUNG() {} }")] {
        assert!(after_action(source, ActionKind::ExtractHandler, other_file).unwrap().contains("n\"HandleRung2\""));
    }
}

#[test]
fn hover_explains_an_owning_delegate_and_the_lifetime_that_it_gives() {
    let hover = |source: &str| {
        let (document, offset) = open(source);
        document.hover(offset, &Project::default()).unwrap().text
    };
    assert!(hover("delegate void FStep() own$0ing;").contains("keeps its closure alive"));
    let lambda = hover("delegate void FStep() owning; FStep Make(int Count) { return [$0Count] { Use(Count); }; }");
    assert!(lambda.ends_with("The closure is freed when no `FStep` holds it."), "{lambda}");
}
