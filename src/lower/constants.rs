//! How a constant is written in generated code.

use std::fmt;

use crate::analysis::Constant;

impl fmt::Display for Constant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Written(text) => f.write_str(text),
            Self::Parenthesized(inner) => write!(f, "({inner})"),
            Self::Unary(operator, operand) => write!(f, "{operator} {operand}"),
            Self::Binary(left, operator, right) => write!(f, "{left} {operator} {right}"),
            Self::Converted(ty, value) => write!(f, "{ty}({value})"),
            Self::Rounded(value) => write!(f, "({value} * 1)"),
            Self::False => f.write_str("false"),
            Self::Zero => f.write_str("0"),
            Self::ZeroOfEnum(ty) => write!(f, "{ty}(0)"),
        }
    }
}
