//! Why a handler cannot become a lambda.

use std::fmt;

/// It displays as a clause about the handler, for an editor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    SyntaxError,
    NoUFunction,
    BindsItself,
    UnderCondition,
    UnclearClass,
    NotConst,
    /// Where something else may mean this very binding, such as "line 7 of Gate.as".
    NameIsNeeded(String),
    /// The path that could not be read.
    UnseenScript(String),
    ConstructionScript,
    /// The diagnostic that the lambda would get.
    NewDiagnostic(String),
    NewTimers,
    Overloaded,
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SyntaxError => f.write_str("the handler or this function has a syntax error"),
            Self::NoUFunction => f.write_str("the function is not a `UFUNCTION`, so this call does not bind it"),
            Self::BindsItself => f.write_str("the handler binds itself"),
            Self::UnderCondition => f.write_str("the handler is inside an `#if`, and this call is outside it"),
            Self::UnclearClass => f.write_str("the class or one of its bases is broken, or is declared in two ways"),
            Self::NotConst => f.write_str("this function is const, and the handler is not"),
            Self::NameIsNeeded(place) => write!(f, "{place} may need the binding to have that name"),
            Self::UnseenScript(path) => write!(f, "`{path}` cannot be read, and may use the handler"),
            Self::ConstructionScript => {
                f.write_str("a construction script binds the handler, so levels have saved its name")
            }
            Self::NewDiagnostic(diagnostic) => write!(f, "the result would get {diagnostic}"),
            Self::Overloaded => f.write_str("a lambda would go to another overload of this function"),
            Self::NewTimers => f.write_str("a lambda would start a new timer on each pass of the loop"),
        }
    }
}
