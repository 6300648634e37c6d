//! Random expressions, whose types and overloads must stay the same in a lambda that is called on the spot.
//!
//! ```angelscript
//! const auto early = Step / 2; [=] { Show(early * F); Show(early); }();
//! ```

use asl::Target;

use super::Case;
use crate::language::Language;

pub fn case(language: &Language, seed: u64) -> Case {
    let direct = function(language, seed);
    let wrapped = direct.replace(OPEN, if is_shared(seed) { "[&] {" } else { "[=] {" }).replace(CLOSE, "}();");
    Case { seed, about: "an expression".to_owned(), direct, wrapped }
}

/// The statements to wrap are between these. With `[=]`, nothing after them may read what they change.
const OPEN: &str = "/*open*/";
const CLOSE: &str = "/*close*/";

fn function(language: &Language, seed: u64) -> String {
    let mut draft = language.draft(seed);
    let show = if language.target == Target::Plain { "show" } else { "Show" };
    let kind = draft.random.pick(&["N", "N", "N", "N", "G", "P", "S"]).unwrap();
    let declaration = format!("{} early = {};", draft.auto().replace('@', ""), draft.expression(kind, 1));
    let shown = match draft.random.pick(&["*", "==", ""]).unwrap() {
        operator if kind == "N" && !operator.is_empty() => format!("early {operator} {}", draft.expression("N", 0)),
        _ => draft.expression(kind, 2),
    };
    if is_shared(seed) && seed.is_multiple_of(3) {
        let value = draft.expression(kind, 1);
        let at = if language.target == Target::Plain && draft.random.one_in(2) { "@" } else { "" };
        let change = if kind == "N" { "early += 1".to_owned() } else { format!("{at}early = {value}") };
        return draft
            .finish(&format!("{declaration} {OPEN} {show}({shown}); {OPEN} {change}; {CLOSE} {CLOSE} {show}(early);"));
    }
    draft.finish(&match seed % 4 {
        0 => format!("{OPEN} {declaration} {show}(early); {show}({shown}); {CLOSE}"),
        1 => format!("{declaration} {OPEN} {show}(early); {CLOSE} {OPEN} {show}({shown}); {CLOSE}"),
        2 => format!("{OPEN} {declaration} {OPEN} {show}(early); {show}({shown}); {CLOSE} {CLOSE}"),
        _ => format!("{declaration} {OPEN} {show}({shown}); {show}(early); {CLOSE}"),
    })
}

fn is_shared(seed: u64) -> bool {
    seed % 8 >= 4
}
