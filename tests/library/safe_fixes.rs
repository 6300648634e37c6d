//! A fix is safe only if the program can mean nothing else afterwards, and no fix suggests what cannot compile.

use crate::{apply, check};

const DECLARATIONS: &str = "
    event void FOnHurt(int Team, float Damage);
    event void FOnTuned(float32 Pitch);
    event void FOnMoved(AActor Who, FVector Where);
    event void FOnSplit(int& Left);
    delegate void FStep();
    const int Limit = 3;
";

fn in_method(statements: &str) -> String {
    format!(
        "{DECLARATIONS} class AThing : AActor {{ FOnHurt OnHurt; FOnTuned OnTuned; FOnMoved OnMoved; FOnSplit OnSplit; \
         FStep Step; int Health; UObject Handle; \
         void Run(int Count, const FVector& Goal, FUnitTest& T) {{ {statements} }} }}"
    )
}

/// The title and the safety of the fix of the one diagnostic. The fix must leave no error.
#[track_caller]
fn fix_of(statements: &str) -> Option<(String, bool)> {
    let source = in_method(statements);
    let [diagnostic] = &check(&source)[..] else { panic!("{statements}\n{:#?}", check(&source)) };
    let fix = diagnostic.fix.as_ref()?;
    let left = check(&apply(&source, fix, &asl::Options::default()));
    assert!(!left.iter().any(asl::Diagnostic::is_error), "{statements}\n{left:#?}");
    Some((fix.title.clone(), fix.is_safe))
}

#[test]
fn safe_fixes() {
    for (statements, title) in [
        ("Step = [] { Engine(Count); };", "Capture `Count`"),
        ("int N = Count; Step = [] { Health = N; };", "Capture `N`"),
        ("OnHurt.AddLambda([](int Team, float32 Damage) {});", "Change the parameters to `(int Team, float Damage)`"),
        ("FDelegateHandle H = OnHurt.AddLambda([] {});", "Declare the handle as `UObject`"),
    ] {
        assert_eq!(fix_of(statements), Some((title.to_owned(), true)), "{statements}");
    }
}

#[test]
fn fixes_that_choose_between_meanings() {
    for (statements, title) in [
        ("int Best = 0; auto Beats = [](int S) { return S > Best; }; if (Beats(1)) Best = 1;", "Capture `&Best`"),
        ("int N = 0; Step = [] { Health = N; }; N = 1;", "Capture `N`"),
        ("int N = 0; Engine(N); Step = [] { Health = N; };", "Capture `N`"),
        ("for (int I = 0; I < 2; ++I) { Step = [] { Health = I; }; }", "Capture `I`"),
        ("int Health = 1; Step = [] { Log(f\"{Health}\"); };", "Capture `Health`"),
        ("int Limit = 1; Step = [] { Health = Limit; };", "Capture `Limit`"),
        ("Step = [] { Log(f\"{Goal}\"); };", "Capture `Goal`"),
        ("[] { T.AssertTrue(true); }();", "Capture `&T`"),
        ("[T] { T.AssertTrue(true); }();", "Capture `T` by reference"),
        (
            "OnHurt.AddLambda([](float Amount) { Health -= int(Amount); });",
            "Change the parameters to `(int Team, float Amount)`",
        ),
        (
            "OnHurt.AddLambda([](float32 Amount) { Health -= int(Amount); });",
            "Change the parameters to `(int Team, float Amount)`",
        ),
        ("OnHurt.AddLambda([](float Damage) {});", "Change the parameters to `(int Team, float Damage)`"),
        ("OnHurt.AddLambda([](float Team) {});", "Change the parameters to `(int, float Team)`"),
        (
            "OnMoved.AddLambda([](FVector To, AActor Actor) {});",
            "Change the parameters to `(AActor Actor, FVector To)`",
        ),
        ("OnTuned.AddLambda([](int Pitch) {});", "Change the parameters to `(float32 Pitch)`"),
        ("OnSplit.AddLambda([](int8 Left) {});", "Change the parameters to `(int& Left)`"),
        ("OnHurt.BindLambda([] {});", "Call `AddLambda`"),
        ("OnHurt.AddLambda(Owner, [] {});", "Call `AddWeakLambda`"),
        ("OnHurt.AddLambda([] {}); OnHurt.RemoveLambda(Handle);", "Call `UnbindObject`"),
        ("bool bAdded = OnHurt.AddLambda([] {});", "Declare the handle as `UObject`"),
        ("OnHurt.AddLamda([] {});", "Call `AddLambda`"),
    ] {
        assert_eq!(fix_of(statements), Some((title.to_owned(), false)), "{statements}");
    }
}

#[test]
fn there_is_no_fix_where_none_can_work() {
    for statements in [
        "Step = [] { T.AssertTrue(true); };",
        "Step = [&] { T.AssertTrue(true); };",
        "Step = [=] { T.AssertTrue(true); };",
        "Step = [Copy = T] { Copy.AssertTrue(true); };",
        "OnHurt.AddLambda([](FName Health) { Engine(Health); });",
    ] {
        assert_eq!(fix_of(statements), None, "{statements}");
    }
}

#[test]
fn a_base_that_is_not_declared_may_have_a_member_of_the_locals_name() {
    let source = in_method("Step = [] { Engine(Count); };").replace("AThing : AActor", "AThing : AStudioActor");
    let [diagnostic] = &check(&source)[..] else { panic!("{:#?}", check(&source)) };
    assert!(!diagnostic.fix.as_ref().unwrap().is_safe);
}
