//! The types of literals and operators, by the compiler's rules.

use super::expressions::Types;
use crate::symbols::Primitive::{self, Bool, Float32, Float64, Int, Int8, Int16, Int64, UInt, UInt8, UInt16, UInt64};
use crate::symbols::Type;
use crate::syntax::ast::{Binary, Call, Unary, View, text_of};
use crate::syntax::{Kind, Node};

/// `single` and `double` are the types of `1.0f` and `1.0`.
fn number_literal(text: &str, (single, double): (Primitive, Primitive)) -> Primitive {
    let digits = text.replace('\'', "").to_ascii_lowercase();
    let radix = [("0x", 16), ("0b", 2), ("0o", 8), ("0d", 10)]
        .into_iter()
        .find_map(|(prefix, radix)| Some((digits.strip_prefix(prefix)?, radix)));
    match (radix, digits.parse::<u64>()) {
        (Some((bits, radix)), _) if bits.is_empty() || u32::from_str_radix(bits, radix).is_ok() => UInt,
        (Some(_), _) => UInt64,
        (None, Ok(value)) if value >> 31 == 0 => Int,
        (None, Ok(value)) if value >> 63 == 0 => Int64,
        (None, Ok(_)) => UInt64,
        (None, Err(_)) if digits.ends_with('f') => single,
        (None, Err(_)) => double,
    }
}

/// Where operands differ, the compiler lets a constant give way to a variable.
#[derive(Clone, Copy, PartialEq)]
enum Constancy {
    Literal,
    Variable,
    Unknown,
}

struct Operand<'t> {
    ty: Type<'t>,
    /// The canonical type, with small integers widened as arithmetic does.
    number: Option<Primitive>,
    constancy: Constancy,
}

impl<'t> Types<'_, 't> {
    pub(super) fn of_number(&self, literal: Node<'t>) -> Type<'t> {
        number_literal(literal.text(), self.cx.file.language.real_literals).into()
    }

    fn operand(&self, node: Node<'t>) -> Option<Operand<'t>> {
        let node = node.without_parentheses();
        let ty = self.of(node)?;
        let number = match self.cx.canonical(&ty).primitive() {
            Some(Int | Int8 | Int16) => Some(Int),
            Some(UInt | UInt8 | UInt16) => Some(UInt),
            wide @ Some(Int64 | UInt64 | Float32 | Float64) => wide,
            _ => None,
        };
        let is_conversion = Call::of(node).and_then(Call::callee).is_some_and(|callee| callee.is(Kind::PrimitiveType));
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

    pub(super) fn of_unary(&self, unary: Unary<'t>) -> Option<Type<'t>> {
        let operator = text_of(unary.operator());
        match operator {
            "!" | "not" => return Some(Bool.into()),
            "@" => return Some(self.of(unary.operand()?)?.into_handle()),
            "++" | "--" => return self.of(unary.operand()?).filter(|ty| ty.primitive().is_some()),
            _ => {}
        }
        let Operand { ty, number, .. } = self.operand(unary.operand()?)?;
        match (operator, number) {
            ("~", _) | (_, Some(UInt | UInt64)) => None,
            (_, Some(_)) => Some(ty),
            ("-", None) => self.of_method(&ty, "opNeg", &[]),
            (_, None) => None,
        }
    }

    pub(super) fn of_binary(&self, binary: Binary<'t>) -> Option<Type<'t>> {
        let operator = text_of(binary.operator());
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
            _ => return Some(Bool.into()),
        };
        let is_arithmetic = matches!(operator, "+" | "-" | "*" | "/" | "%");
        let (left_node, right_node) = (binary.left()?, binary.right()?);
        let left = self.operand(left_node)?;
        if left.number.is_none() {
            return self.of_method(&left.ty, method, &[right_node]);
        }
        let right = self.operand(right_node)?;
        match right.number {
            None => self.of_method(&right.ty, &format!("{method}_r"), &[left_node]),
            Some(_) if is_arithmetic || left.number == right.number => promoted(left, right),
            Some(_) => None,
        }
    }
}

fn promoted<'t>(left: Operand<'t>, right: Operand<'t>) -> Option<Type<'t>> {
    const RANKS: [Primitive; 6] = [UInt, Int, UInt64, Int64, Float32, Float64];
    let rank = |operand: &Operand<'_>| RANKS.iter().position(|&name| Some(name) == operand.number);
    // Of two equal operands the variable's spelling is kept, as `float` may not mean `float64`.
    let is_left_higher =
        (rank(&left), left.constancy != Constancy::Literal) >= (rank(&right), right.constancy != Constancy::Literal);
    let (high, low) = if is_left_higher { (left, right) } else { (right, left) };
    let winner = match (high.number?, low.number?) {
        (Float64, Float32) | (Int, UInt) => match (high.constancy, low.constancy) {
            (Constancy::Variable, _) => high,
            (Constancy::Literal, Constancy::Variable) => low,
            _ => return None,
        },
        (Int64 | UInt64, UInt | Int | UInt64)
            if high.number != low.number && (high.number, low.number) != (Some(Int64), Some(Int)) =>
        {
            return None;
        }
        _ => high,
    };
    Some(if matches!(winner.number?, Float32 | Float64) { winner.ty } else { winner.number?.into() })
}
