//! Completions, hovers and actions while a lambda is being written. `$0` marks the cursor.

use crate::ide::{ActionKind, CompletionKind, Document, NameKind};
use crate::text::apply_edits;
use crate::{Options, Project, TextEdit};

const DECLARATIONS: &str = "event void FOnHit(int Damage);\nclass AChest : AActor {\nint Coins;\nFOnHit OnLooted;\n\
    // Opens it *slowly*, <b>see</b> [this](command:run).\nvoid Open(int Speed = 2, FString Note = \"```\") {}\n}\n\
    UFUNCTION(Meta = (CallbackLifetime = \"Once\"))\nvoid Later(UObject Object, FName Function, float Delay) {}\n";

fn in_method(statements: &str) -> String {
    format!(
        "{DECLARATIONS}class AHall : AActor {{\nFOnHit OnHit;\nTArray<AChest> Boxes;\nTMap<FName, int> Prices;\nint Health;\n\
         void Run(int Count) {{\n{statements}\n}}\n}}\n"
    )
}

fn open(marked: &str) -> (Document, usize) {
    (Document::new("Test.as", marked.replace("$0", ""), Options::default()), marked.find("$0").unwrap_or(0))
}

fn labels(marked: &str) -> Vec<String> {
    let (document, offset) = open(marked);
    document.completions(offset, &Project::default()).into_iter().map(|completion| completion.label).collect()
}

fn hover(marked: &str) -> String {
    let (document, offset) = open(marked);
    document.hover(offset, &Project::default()).map(|hover| hover.text).unwrap_or_default()
}

fn edited(document: &Document, edits: &[TextEdit]) -> String {
    String::from_utf8(apply_edits(document.text().as_bytes(), edits).unwrap()).unwrap()
}

#[test]
fn what_another_server_would_replace_is_offered() {
    for (statements, expected) in [
        ("auto Visit = [&](int Depth) { Vis$0 };", "Visit"),
        ("auto Visit = [&](int Depth) {};\nVis$0", "Visit"),
        ("auto Rich = Boxes.FilterByPredicate([](auto Box) { return true; });\nRich.$0", "Num"),
        ("Boxes.Sort([](auto A, auto B) { return A.Coins < B$0 })", "B"),
        ("Boxes.Sort([](auto A, auto B) { return A.Coins < B.$0 })", "Coins"),
        ("Boxes.Sort([](auto Left$0))", "Left"),
        ("OnHit.AddLambda([Start$0])", "Start"),
        ("Boxes.ForEach([](auto Box) { Box.OnLooted.$0 });", "Broadcast"),
        ("Boxes.ForEach([](auto Box) { Box.OnLooted.$0 });", "Clear"),
        ("Prices.$0", "KeySort"),
        ("Prices.CountIf([](auto Pair) { return Pair.$0 })", "Value"),
        ("Prices.CountIf($0)", "[](auto Pair) {}"),
        ("Prices.KeySort($0)", "[](FName A, FName B) {}"),
        ("Prices.ValueSort($0)", "[](int A, int B) {}"),
    ] {
        let found = labels(&in_method(statements));
        assert!(found.iter().any(|label| label == expected), "{statements}: {found:?}");
    }
}

#[test]
fn a_new_name_is_selected_and_asked_for_again() {
    let (document, offset) = open(&in_method("Boxes.Sort([](auto Le$0))"));
    let list = document.completion_list(offset, &Project::default());
    assert!(list.is_incomplete && list.items[0].is_preferred && list.items[0].kind == CompletionKind::NewName);
}

#[test]
fn completing_a_local_captures_it() {
    for (statements, lists) in [
        ("int Sum = 0; OnHit.AddLambda([‹›] { auto F = [‹›] { Use(Sum$0); }; });", "Sum"),
        ("int Sum = 0; OnHit.AddLambda([‹›] { auto F = [‹›] { Sum$0 += 1; }; });", "&Sum"),
        ("int Sum = 0; auto F = [‹›] { Use(Sum$0); }; Sum = 2; F();", "&Sum"),
        ("FTimerHandle Sum; Sum = System::SetTimer([‹›] { Use(Sum$0); }, 1, true);", "&Sum"),
        ("auto Sum = [] { Sum$0(); };", ""),
        ("auto F = [] { for (auto Sum : Boxes) Sum$0.Open(); };", ""),
    ] {
        let (document, offset) = open(&in_method(&statements.replace("‹›", "")));
        let found = document.completions(offset, &Project::default()).into_iter().find(|found| found.label == "Sum");
        let expected = in_method(&statements.replace("‹›", lists).replace("$0", ""));
        assert_eq!(edited(&document, &found.unwrap().other_edits), expected);
    }
}

#[test]
fn all_captures_are_added_or_removed_at_once() {
    let mended = |statements: &str, is_of_file: bool| {
        let ((document, offset), project) = (open(&in_method(statements)), Project::default());
        let kinds = match is_of_file {
            true => [ActionKind::AddCapturesToFile, ActionKind::RemoveCapturesFromFile],
            false => [ActionKind::AddCaptures, ActionKind::RemoveCaptures],
        };
        let action = document.offers(offset, &project, |kind| kinds.contains(&kind)).remove(0).unwrap();
        let is_announced = document.glance(offset, &project).titles.contains(&(action.kind, action.title));
        assert_eq!(is_announced, !is_of_file);
        edited(&document, &action.edits)
    };
    let with = |[outer, inner, other]: [&str; 3], body: &str| {
        format!(
            "int A = 1; int B = 2; auto F = [{outer}] {{ [{inner}] {{ {body} }}(); }}; auto G = [{other}] {{ {body} }};"
        )
    };
    let body = "B += A + Count;";
    let all = "&B, A, Count";
    assert_eq!(mended(&with(["$0", "", ""], body), false), in_method(&with([all, all, ""], body)));
    assert_eq!(mended(&with([""; 3], body), true), in_method(&with([all; 3], body)));
    let unused = with([all, all, "A, int C = Roll(), D = Count, E = 1"], "");
    assert_eq!(mended(&unused, true), in_method(&with(["", "", "int C = Roll(), D = Count"], "")));
}

#[test]
fn a_body_becomes_a_method() {
    let extracted = |marked: &str| {
        let (document, offset) = open(marked);
        let offer = document.offers(offset, &Project::default(), |kind| kind == ActionKind::ExtractMethod).remove(0);
        offer.map(|action| edited(&document, &action.edits)).map_err(|refusal| refusal.reason)
    };
    let text = extracted(&in_method("int Sum = 0; OnHit.AddLambda([$0&Sum, Health](auto D) { Sum += D * Health; });"));
    let text = text.unwrap();
    assert!(text.contains("[&Sum, Health](auto D) { HandleHit(Sum, Health, D); }"), "{text}");
    assert!(text.contains("private void HandleHit(int& Sum, int InHealth, int D) { Sum += D * InHealth; }"), "{text}");
    let text =
        extracted("void F(FString S) {\n#if EDITOR\nauto Size = [$0=] { return S.Len(); };\n#endif\n}\n").unwrap();
    assert!(text.ends_with("#if EDITOR\nint RunSize(const FString& S) { return S.Len(); }\n#endif\n\n"), "{text}");
    assert!(extracted("void F() { auto A = [] {}; auto B = [$0A] { A(); }; }").unwrap_err().contains("holds a lambda"));
}

#[test]
fn hovers_around_a_lambda() {
    for (statements, expected) in [
        ("auto Rich = Boxes.FilterByPredicate([](auto Box) { return true; }); Use(Ri$0ch);", "TArray<AChest> Rich"),
        ("auto Timer = System::SetTimer([] {}, 1, false); Use(Ti$0mer);", "FTimerHandle Timer"),
        ("Later([] {}, Cou$0nt);", "int Count"),
        ("Later([] {}, De$0lay = 1);", "float Delay"),
        ("Boxes.ForEach([](auto Box) { Box.Op$0en(); });", "Open(int Speed = 2, "),
        ("Boxes.ForEach([](auto Box) { Box.OnLooted.Broad$0cast(1); });", "void Broadcast(int Damage)"),
        ("La$0ter(this, n\"Run\", 1);", "**Contract.** The callback is called at most once."),
    ] {
        let found = hover(&in_method(statements));
        assert!(found.contains(expected), "{statements}: {found}");
    }
    assert!(hover(&DECLARATIONS.replace("CallbackLife", "CallbackLife$0")).contains("How long the function needs"));
    assert!(hover(&DECLARATIONS.replace("Once", "On$0ce")).contains("at most once"));
}

#[test]
fn a_scripts_text_stays_text() {
    let (document, offset) = open(&in_method("Boxes.ForEach([](auto Box) { Box.Op$0en(); });"));
    let found = document.hover(offset, &Project::default()).unwrap();
    let declaration = "void AChest::Open(int Speed = 2, FString Note = \"```\")";
    let comment = r"Opens it \*slowly\*, \<b\>see\<\/b\> \[this\]\(command\:run\).";
    assert_eq!(found.text, format!("````angelscript\n{declaration}\n````\n\n{comment}"));
    assert_eq!(found.plain_text, format!("{declaration}\n\nOpens it *slowly*, <b>see</b> [this](command:run)."));

    let found = hover(&in_method("OnHit.AddWeakLambda(Find(\"`<b>\"), [$0Count] { Use(Count); });"));
    assert!(found.contains("`` Find(\"`<b>\") `` is destroyed"), "{found}");
}

#[test]
fn owning_and_contracts_are_completed() {
    assert_eq!(labels("delegate void FStep(int Frame) ow$0\nclass A {}"), ["owning"]);
    assert_eq!(labels("event void FStep(int Frame) ow$0"), [""; 0]);
    let in_meta =
        |entries: &str| labels(&format!("UFUNCTION(Meta = ({entries}))\nvoid F(UObject O, FName N, bool bLoop) {{}}"));
    assert_eq!(
        in_meta("CallbackIsTimer = \"true\", Call$0"),
        ["CallbackLifetime", "CallbackRepeatsIf", "CallbackAliveWhile"]
    );
    assert_eq!(in_meta("CallbackLifetime = \"O$0\""), ["Call", "Once", "UntilReplaced"]);
    assert_eq!(in_meta("CallbackRepeatsIf = $0"), ["\"bLoop\""]);

    let (document, offset) = open("delegate void FStep() $0owning;");
    assert_eq!(document.highlights(offset..offset + 6)[0].name, "keyword.modifier");
}

#[test]
fn signature_help_has_default_arguments_and_the_parts_of_a_map() {
    for (statements, expected) in [
        ("Boxes.ForEach([](auto Box) { Box.Open($0) });", "int Speed = 2"),
        ("Boxes.ForEach([](auto Box) { Box.OnLooted.Broadcast($0) });", "int Damage"),
        ("Prices.KeySort($0)", "[](FName A, FName B) -> bool"),
    ] {
        let (document, offset) = open(&in_method(statements));
        let signature = document.signature_help(offset, &Project::default()).expect(statements).signatures.remove(0);
        assert_eq!(&signature.label[signature.parameters[0].clone()], expected);
    }
}

#[test]
fn a_slip_in_the_statement_that_opens_a_lambda_is_marked() {
    let (mut document, project) =
        (open(&in_method("OnHti.AddLambda([] {}); Later([] {}, Cuont + Unheard);")).0, Project::default());
    let misspelt = |document: &Document| {
        let names =
            document.names(0..usize::MAX, &project).into_iter().filter(|(_, name)| name.kind == NameKind::Misspelt);
        names.map(|(span, _)| document.text()[span].to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(misspelt(&document), ["OnHti", "Cuont"]);
    // What is remembered of the function must follow an edit outside it.
    let offset = document.text().find("int Health").unwrap();
    document.edit(offset..offset, "FOnHit OnHti;").unwrap();
    assert_eq!(misspelt(&document), ["Cuont"]);
}

#[test]
fn a_parameter_that_hides_a_member_has_one_definition() {
    let (document, offset) = open(&in_method("OnHit.AddLambda([](int Health) { Use($0Health); });"));
    let declared = document.text().find("Health)").unwrap();
    assert_eq!(document.definition(offset, &Project::default()), Some(declared..declared + 6));
    assert_eq!(document.declarations(offset, &Project::default()), []);
}
