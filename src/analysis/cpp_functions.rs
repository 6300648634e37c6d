//! `TFunction` and its relatives, which script does not have.
//!
//! ```angelscript
//! void Load(TFunction<void(bool)> OnDone)   // The fix declares `delegate void FOnDone(bool Value1) owning;`.
//! ```
//!
//! Such a type breaks the declaration that holds it. What is said of the lambdas near it would only be its echo.

use super::context::File;
use crate::diagnostic::{Code, Diagnostic, Fix, TextEdit};
use crate::syntax::{FunctionType, function_types};

pub(super) const TEMPLATES: [&str; 4] = ["TFunction", "TFunctionRef", "TUniqueFunction", "TDelegate"];

/// One error for each signature. Its fix replaces the type wherever the script has it.
pub(super) fn check(file: File<'_>) -> Vec<Diagnostic> {
    if file.script.find(TEMPLATES).next().is_none() {
        return Vec::new();
    }
    let mut groups: Vec<Vec<FunctionType>> = Vec::new();
    for found in function_types(file.text.as_bytes(), &TEMPLATES) {
        match groups.iter_mut().find(|group| file.text[group[0].span] == file.text[found.span]) {
            Some(group) => group.push(found),
            None => groups.push(vec![found]),
        }
    }
    groups.iter().map(|group| error(file, group)).collect()
}

fn error(file: File<'_>, group: &[FunctionType]) -> Diagnostic {
    let first = &group[0];
    let name = delegate_name(file, first);
    let mut parameters = Vec::new();
    for (index, parameter) in first.parameters.iter().enumerate() {
        let written = file.text[parameter.span].replace('*', "");
        parameters.push(if parameter.has_name { written } else { format!("{written} Value{}", index + 1) });
    }
    let result = file.text[first.result].replace('*', "");
    let declaration = format!("delegate {result} {name}({}) owning;", parameters.join(", "));

    let line_end = if file.text.contains("\r\n") { "\r\n" } else { "\n" };
    let mut edits = vec![TextEdit::insert(file.lines.start(0), format!("{declaration}{line_end}"))];
    edits.extend(group.iter().map(|found| TextEdit::replace(found.span, name.as_str())));
    let help = format!("declare a delegate, and use its type: `{declaration}`");
    Diagnostic::new(Code::UnsupportedUse, first.span, "AngelScript has no C++ function types", help)
        .with_fix(Fix::suggestion(format!("Declare `{name}`"), edits))
}

/// `FOnDone` for a variable called `OnDone`, with a number if the script has that name already.
fn delegate_name(file: File<'_>, ty: &FunctionType) -> String {
    let stem = format!("F{}", ty.declared.map_or("Callback", |name| &file.text[name]));
    let mut name = stem.clone();
    let mut number = 1;
    while file.script.contains(&name) {
        number += 1;
        name = format!("{stem}{number}");
    }
    name
}
