//! One mistake gives one diagnostic, in the right place, and its fix mends it.

mod captures;
mod lifetime;
mod syntax;
mod uses;

use asl::{Code, Options, Project};

use crate::apply;

/// Puts statements in a method, with a few declarations to use.
fn in_method(statements: &str) -> String {
    format!(
        "event void FOnHit(int Damage);\ndelegate float32 FScale(float32 Value);\n\
         class AThing : AActor\n{{\n\tFOnHit OnHit;\n\tFScale Scale;\n\tint Health;\n\tUObject Handle;\n\
         \tvoid Take(int Number) {{}}\n\tvoid Run(int Count)\n\t{{\n\t\t{statements}\n\t}}\n\n\tvoid Next() {{}}\n}}\n"
    )
}

/// `«` and `»` stand around the text that the one diagnostic must point at.
#[track_caller]
fn assert_only_with(options: &Options, marked: &str, code: Code, mended: Option<&str>) {
    let source = marked.replace(['«', '»'], "");
    let result = asl::rewrite("Test.as", source.as_bytes(), options, &Project::default());
    let [diagnostic] = result.diagnostics() else { panic!("{marked}\n{:#?}", result.diagnostics()) };
    let (before, rest) = source.split_at(diagnostic.range.start);
    let (inside, after) = rest.split_at(diagnostic.range.len());
    assert_eq!(
        (diagnostic.code, format!("{before}«{inside}»{after}").as_str()),
        (code, marked),
        "{}",
        diagnostic.message
    );
    assert_eq!(result.output().is_none(), diagnostic.is_error());
    assert!(!diagnostic.help.is_empty());

    let fixed = diagnostic.fix.as_ref().map(|fix| apply(&source, fix, options));
    assert_eq!(fixed.as_deref(), mended);
    if let Some(fixed) = fixed {
        assert_eq!(asl::check("Test.as", fixed.as_bytes(), options, &Project::default()), [], "{fixed}");
    }
}

#[track_caller]
fn assert_file(marked: &str, code: Code) {
    assert_only_with(&Options::default(), marked, code, None);
}

#[track_caller]
fn assert_only(marked: &str, code: Code) {
    assert_file(&in_method(marked), code);
}

#[track_caller]
fn assert_fix(marked: &str, code: Code, mended: &str) {
    assert_only_with(&Options::default(), &in_method(marked), code, Some(&in_method(mended)));
}
