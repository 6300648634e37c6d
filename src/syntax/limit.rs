use crate::diagnostic::{Code, Diagnostic};
use crate::text::Span;

/// A bound on the input, far above real code, that keeps time, memory and recursion in check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Limit {
    FileSize,
    ParserSteps { at: usize },
    TreeDepth { at: usize },
    LambdaNesting { at: usize },
    ContainerNesting { at: usize },
    Conditions { at: usize },
}

impl Limit {
    pub const FILE_SIZE: usize = 8 << 20;
    /// Queries miss whatever is more than 65,535 nodes deep.
    pub const TREE_DEPTH: usize = 10_000;
    pub const LAMBDA_NESTING: usize = 64;
    pub const CONTAINER_NESTING: usize = 64;
    pub const CONDITIONS: usize = 256;

    pub fn diagnostic(self) -> Diagnostic {
        let (at, message, help) = match self {
            Self::FileSize => (
                0,
                format!("the file is larger than {} MiB", Self::FILE_SIZE >> 20),
                "split the file into smaller files",
            ),
            Self::ParserSteps { at } => {
                (at, "the file has too many syntax errors to parse".to_owned(), "check that the file is AngelScript")
            }
            Self::TreeDepth { at } => (
                at,
                format!("the code is nested more than {} levels deep", Self::TREE_DEPTH),
                "split the expression or statement into smaller ones",
            ),
            Self::LambdaNesting { at } => (
                at,
                format!("lambdas are nested more than {} levels deep", Self::LAMBDA_NESTING),
                "move the inner lambdas into a function",
            ),
            Self::ContainerNesting { at } => (
                at,
                format!("namespaces and classes are nested more than {} levels deep", Self::CONTAINER_NESTING),
                "close the namespaces and classes that are still open, or nest them less deeply",
            ),
            Self::Conditions { at } => (
                at,
                format!("more than {} `#if` and `#elif` conditions apply here", Self::CONDITIONS),
                "close the `#if` groups that are still open, or nest them less deeply",
            ),
        };
        Diagnostic::new(Code::LimitExceeded, Span::empty(at), message, help)
    }
}

/// A bound on working types out. Past it a type is unknown, which matters only where that type is needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TypeLimit {
    InferenceDepth,
    ConstantTerms,
    Suffixes,
    Ancestors,
    TemplateDepth,
}

impl TypeLimit {
    /// The links of a chain, such as `A + B + C` or `A.B.C`, count as one level.
    pub const INFERENCE_DEPTH: usize = 100;
    pub const CONSTANT_TERMS: usize = 256;
    /// Dropping a deeper type could overflow the stack.
    pub const SUFFIXES: usize = 64;
    pub const ANCESTORS: usize = 64;
    pub const TEMPLATE_DEPTH: usize = 16;

    /// `at` is where the type is needed.
    pub fn diagnostic(self, at: Span) -> Diagnostic {
        let (cause, help) = match self {
            Self::InferenceDepth => (
                format!(
                    "expressions or `auto` variables that are nested more than {} levels deep",
                    Self::INFERENCE_DEPTH
                ),
                "store an inner value in a variable with an explicit type",
            ),
            Self::ConstantTerms => (
                format!("a constant of more than {} terms", Self::CONSTANT_TERMS),
                "write the type explicitly, or make the constant a global",
            ),
            Self::Suffixes => {
                (format!("a type with more than {} `[]` and `@`", Self::SUFFIXES), "wrap a part of the type in a class")
            }
            Self::Ancestors => (
                format!("a hierarchy of more than {} classes", Self::ANCESTORS),
                "write the type explicitly, or use a variable of the base class",
            ),
            Self::TemplateDepth => (
                format!("templates that are nested more than {} levels deep", Self::TEMPLATE_DEPTH),
                "write the type explicitly, or wrap an inner template in a struct",
            ),
        };
        Diagnostic::new(Code::LimitExceeded, at, format!("a type that is needed here depends on {cause}"), help)
    }
}
