//! What stays refused beside the forms that have one clear meaning. `tests/vm` runs those that are accepted.

use asl::{Code, Project};

use crate::{check, plain};

const DECLARATIONS: &str = "
    delegate void FJob();
    delegate void FOnSlid(float32 Value);
    delegate void FOnFilled(int&out Value);
    delegate void FOnSeen(const AActor Actor, int64 Time);
    TMap<int, int> Make() { return TMap<int, int>(); }
    void Call(FJob Job) { Job.Execute(); }
";

#[test]
fn what_could_mean_something_else_is_refused() {
    for (statements, code, advice) in [
        ("for (int I = 0; I < 2; ++I) Keep([&] { Sum += I; });", Code::CaptureByReference, "capture a copy"),
        ("for (int I = 0; I < 2; ++I) Keep([&] { I += 1; });", Code::CaptureByReference, "in a member"),
        (
            "for (int I = 0; I < 2; ++I) { auto F = [&] { Sum += I; }; Call(F); Keep([F] { F(); }); }",
            Code::CaptureByReference,
            "capture a copy",
        ),
        (
            "for (int I = 0; I < 2; ++I) Call([&] { Keep([&] { Sum += I; }); });",
            Code::CaptureByReference,
            "capture a copy",
        ),
        ("Call([&] { Sum = Dice.RandRange(1, 6); });", Code::CaptureByReference, "capture a copy"),
        ("for (auto P : Make()) { [&] { Sum += P.Value; }(); }", Code::UnknownCaptureType, "`[&, P]`"),
        ("for (auto P : Make()) { [Q = P] { Sum += Q.Value; }(); }", Code::UnknownCaptureType, "`[Q = P.Key]`"),
        ("FOnSlid Slid = [](int Value) {};", Code::SignatureMismatch, "`(float32 Value)`"),
        ("FOnFilled Filled = [](int Value) {};", Code::SignatureMismatch, "`(int&out Value)`"),
        ("FOnSeen Seen = [](UObject Actor) {};", Code::SignatureMismatch, "`(const AActor Actor"),
        ("FOnSeen Seen = [](const UObject Actor, float Time) {};", Code::SignatureMismatch, "int64 Time"),
        ("TFunction<void(bool)> Visit = [](bool bOk) {};", Code::UnsupportedUse, "declare a delegate"),
    ] {
        let source = format!(
            "{DECLARATIONS} class AThing : AActor {{ int Sum; FJob Kept; void Keep(FJob Job) {{ Kept = Job; }} \
             void Run(const FRandomStream& Dice) {{ {statements} }} }}"
        );
        let errors: Vec<_> = check(&source).into_iter().filter(asl::Diagnostic::is_error).collect();
        let [error] = &errors[..] else { panic!("{statements}\n{errors:#?}") };
        assert_eq!(error.code, code, "{statements}");
        assert!(error.help.contains(advice), "{statements}\n{}", error.help);
    }
}

#[test]
fn a_plain_function_that_may_keep_its_lambda_gets_no_counter() {
    for callee in [
        "void each(Job@ job) { @kept = job; }",
        "void each(Job@ job) { other(job); }",
        "void each(Job@ job) { @kept = [job] { job(); }; }",
        "import void each(Job@ job) from \"other\";",
    ] {
        let source = format!(
            "funcdef void Job(); Job@ kept; {callee} void f() {{ for (int i = 0; i < 2; ++i) each([&] {{ show(i); }}); }}"
        );
        let found = asl::check("Test.as", source.as_bytes(), &plain(), &Project::default());
        assert_eq!(found.iter().map(|one| one.code).collect::<Vec<_>>(), [Code::CaptureByReference], "{callee}");
    }
}
