//! The types of literals and operators, by the compiler's rules.

use super::{Types, builtin};
use crate::analysis::symbols::{Suffix, Type};
use crate::syntax::{Field, Kind, Node};

pub(super) fn literal(text: &str, is_unreal: bool) -> Type {
    let digits = text.replace('\'', "").to_ascii_lowercase();
    let radix = [("0x", 16), ("0b", 2), ("0o", 8), ("0d", 10)]
        .into_iter()
        .find_map(|(prefix, radix)| Some((digits.strip_prefix(prefix)?, radix)));
    Type::named(match (radix, digits.parse::<u64>()) {
        (Some((bits, radix)), _) if bits.is_empty() || u32::from_str_radix(bits, radix).is_ok() => "uint",
        (Some(_), _) => "uint64",
        (None, Ok(value)) if value >> 31 == 0 => "int",
        (None, Ok(value)) if value >> 63 == 0 => "int64",
        (None, Ok(_)) => "uint64",
        // Not `float` in UE-Angelscript, whose width is a project's choice.
        (None, Err(_)) => match (digits.ends_with('f'), is_unreal) {
            (true, true) => "float32",
            (true, false) => "float",
            (false, true) => "float64",
            (false, false) => "double",
        },
    })
}

/// Where operands differ, the compiler lets a constant give way to a variable.
#[derive(Clone, Copy, PartialEq)]
enum Constancy {
    Literal,
    Variable,
    Unknown,
}

struct Operand {
    ty: Type,
    /// The canonical name, with small integers widened as arithmetic does.
    number: Option<&'static str>,
    constancy: Constancy,
}

impl<'t> Types<'_, 't> {
    fn operand(&self, node: Node<'t>) -> Option<Operand> {
        let node = node.without_parentheses();
        let ty = self.of(node)?;
        let number = match self.cx.canonical(&ty).name.as_str() {
            _ if !ty.suffixes.is_empty() => None,
            "int" | "int8" | "int16" => Some("int"),
            "uint" | "uint8" | "uint16" => Some("uint"),
            "int64" => Some("int64"),
            "uint64" => Some("uint64"),
            "float32" => Some("float32"),
            "float64" => Some("float64"),
            _ => None,
        };
        let is_conversion = node.field(Field::Function).is_some_and(|function| function.is(Kind::PrimitiveType));
        let constancy = match node.kind() {
            Kind::NumberLiteral => Constancy::Literal,
            Kind::Identifier if !ty.is_const => Constancy::Variable,
            Kind::MemberExpression | Kind::IndexExpression | Kind::CallExpression if !is_conversion => {
                Constancy::Variable
            }
            _ => Constancy::Unknown,
        };
        Some(Operand { ty: Type { is_const: false, reference: None, ..ty }, number, constancy })
    }

    pub(super) fn of_unary(&self, node: Node<'t>) -> Option<Type> {
        let operator = node.field_text(Field::Operator);
        if matches!(operator, "!" | "not") {
            return Some(Type::named("bool"));
        }
        let operand = node.field(Field::Operand)?;
        if operator == "@" {
            let mut ty = self.of(operand)?;
            ty.suffixes.extend((!ty.is_explicit_handle()).then_some(Suffix::Handle));
            return Some(ty);
        }
        let Operand { ty, number, .. } = self.operand(operand)?;
        let keeps_type = match number {
            Some(number) => operator != "~" && !number.starts_with('u'),
            None => operator == "-" && builtin::is_vector(&ty),
        };
        keeps_type.then_some(ty)
    }

    pub(super) fn of_binary(&self, node: Node<'t>) -> Option<Type> {
        let operator = node.field_text(Field::Operator);
        let method = match operator {
            "+" => "opAdd",
            "-" => "opSub",
            "*" => "opMul",
            "/" => "opDiv",
            "%" => "opMod",
            "**" => "opPow",
            "&" => "opAnd",
            "|" => "opOr",
            "^" => "opXor",
            "<<" => "opShl",
            ">>" => "opShr",
            ">>>" => "opUShr",
            _ => return Some(Type::named("bool")),
        };
        let is_arithmetic = matches!(operator, "+" | "-" | "*" | "/" | "%");
        let left = self.operand(node.field(Field::Left)?)?;
        let right = self.operand(node.field(Field::Right)?);
        match (left.number, right) {
            (Some(a), Some(right @ Operand { number: Some(b), .. })) if is_arithmetic || a == b => {
                promoted(left, right)
            }
            (Some(_), Some(right)) => (operator == "*" && builtin::is_vector(&right.ty)).then_some(right.ty),
            (Some(_), None) => None,
            (None, right) => builtin::operator(&left.ty, operator, right.as_ref().map(|right| &right.ty))
                .or_else(|| self.of_method(&left.ty, method, 1)),
        }
    }
}

fn promoted(left: Operand, right: Operand) -> Option<Type> {
    const RANKS: [&str; 6] = ["uint", "int", "uint64", "int64", "float32", "float64"];
    let rank = |operand: &Operand| RANKS.iter().position(|&name| Some(name) == operand.number);
    // Of two equal operands the variable's spelling is kept, as `float` may not mean `float64`.
    let is_left_higher =
        (rank(&left), left.constancy != Constancy::Literal) >= (rank(&right), right.constancy != Constancy::Literal);
    let (high, low) = if is_left_higher { (left, right) } else { (right, left) };
    let winner = match (high.number?, low.number?) {
        ("float64", "float32") | ("int", "uint") => match (high.constancy, low.constancy) {
            (Constancy::Variable, _) => high,
            (Constancy::Literal, Constancy::Variable) => low,
            _ => return None,
        },
        ("int64" | "uint64", "uint" | "int" | "uint64")
            if high.number != low.number && (high.number, low.number) != (Some("int64"), Some("int")) =>
        {
            return None;
        }
        _ => high,
    };
    Some(if winner.number?.starts_with("float") { winner.ty } else { Type::named(winner.number?) })
}
