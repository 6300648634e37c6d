//! The types of literals and operators, by the compiler's rules.

use super::constants::Constancy;
use super::conversion::Match;
use super::expressions::Types;
use crate::symbols::Primitive::{self, Bool, Float32, Float64, Int, Int8, Int16, Int64, UInt, UInt8, UInt16, UInt64};
use crate::symbols::Type;
use crate::syntax::ast::{Binary, Unary, text_of};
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

struct Operand<'t> {
    ty: Type<'t>,
    /// The canonical type, with small integers widened as arithmetic does.
    number: Option<Primitive>,
    node: Node<'t>,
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
        Some(Operand { ty: Type { is_const: false, reference: None, ..ty }, number, node })
    }

    pub(super) fn of_unary(&self, unary: Unary<'t>) -> Option<Type<'t>> {
        let operator = text_of(unary.operator());
        match operator {
            "!" | "not" => return Some(Bool.into()),
            "@" => return Some(self.of(unary.operand()?)?.into_handle()),
            "++" | "--" => return self.of(unary.operand()?).filter(|ty| ty.primitive().is_some()),
            _ => {}
        }
        let Operand { ty, number, node } = self.operand(unary.operand()?)?;
        match (operator, number) {
            ("-", None) => self.of_resolved(&self.resolve_operator(Some(node), "opNeg", Vec::new())),
            ("~", None) => self.of_resolved(&self.resolve_operator(Some(node), "opCom", Vec::new())),
            ("-" | "+", Some(Int | Int64 | Float32 | Float64)) if self.cx.canonical(&ty).primitive() == number => {
                Some(ty)
            }
            _ => None,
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
        let (left, right) = (self.operand(left_node)?, self.operand(right_node));
        match (left.number, right) {
            (Some(_), Some(right @ Operand { number: Some(_), .. })) if is_arithmetic => {
                let result = self.promoted(&left, &right)?;
                // The difference of two unsigned constants is signed if it is negative.
                let may_turn_signed = operator == "-"
                    && matches!(result.primitive(), Some(UInt | UInt64))
                    && self.constancy(binary.node) != Constancy::Variable;
                if may_turn_signed { None } else { Some(result) }
            }
            (Some(Float32 | Float64), Some(right)) if right.number == left.number => Some(left.ty),
            (Some(number), Some(right)) if right.number == Some(number) => Some(number.into()),
            (Some(number), Some(Operand { number: Some(_), .. })) if operator.contains(['<', '>']) => {
                Some(number.into())
            }
            _ => self.of_operator(method, left_node, right_node),
        }
    }

    /// The compiler tries the left operand's method, then the right one's `_r`, and then makes numbers of both.
    fn of_operator(&self, method: &str, left: Node<'t>, right: Node<'t>) -> Option<Type<'t>> {
        let mut results = Vec::new();
        for (receiver, name, argument) in [(left, method, right), (right, &format!("{method}_r"), left)] {
            let Some(ty) = self.of(receiver).filter(|ty| ty.primitive().is_none()) else { continue };
            let call = self.resolve_operator(Some(receiver), name, vec![argument]);
            if call.candidates.is_empty() {
                // The engine may have the method all the same.
                if receiver == left && !ty.declaration().is_some_and(|symbol| symbol.is_from_script()) {
                    return None;
                }
                continue;
            }
            let candidates = self.best_candidates(&call);
            results.extend(candidates.iter().map(|(candidate, _)| self.result_of(&call, candidate)));
            if candidates.iter().any(|&(_, found)| found >= Match::Certain) {
                return self.agreed(results.into_iter());
            }
        }
        let may_become_number = |operand| self.of(operand).is_some_and(|ty| self.declares_conversion(&ty));
        if may_become_number(left) || may_become_number(right) { None } else { self.agreed(results.into_iter()) }
    }

    /// There is none if it hangs on whether an operand is a constant, and that is not known.
    fn promoted(&self, left: &Operand<'t>, right: &Operand<'t>) -> Option<Type<'t>> {
        let numbers = [left.number?, right.number?];
        let may_be_constant = |operand: &Operand<'t>| match self.constancy(operand.node) {
            _ if numbers[0] == numbers[1] => &[false][..],
            Constancy::Constant => &[true],
            Constancy::Variable => &[false],
            Constancy::Unknown => &[true, false],
        };
        let (lefts, rights) = (may_be_constant(left), may_be_constant(right));
        let mut results = lefts.iter().flat_map(|&a| rights.iter().map(move |&b| common_type(numbers, [a, b])));
        let result = results.next().filter(|&first| results.all(|other| other == first))?;
        // A variable's spelling is kept, as `float` may not mean `float64`.
        let mut by_preference = [left, right];
        by_preference.sort_by_key(|operand| operand.node.is(Kind::NumberLiteral));
        let spelt = by_preference.iter().find(|operand| operand.number == Some(result));
        Some(spelt.filter(|_| matches!(result, Float32 | Float64)).map_or(result.into(), |operand| operand.ty.clone()))
    }
}

/// The type that the compiler converts two numbers to. A constant gives way to a variable.
fn common_type(numbers: [Primitive; 2], is_constant: [bool; 2]) -> Primitive {
    let has = |wanted: &[Primitive]| numbers.iter().any(|number| wanted.contains(number));
    let has_variable = |wanted: &[Primitive]| (0..2).any(|side| !is_constant[side] && wanted.contains(&numbers[side]));
    let is_signed = has_variable(&[Int, Int64]) || !has(&[UInt, UInt64]);
    if has(&[Float64]) && (has_variable(&[Float64]) || !has_variable(&[Float32])) {
        Float64
    } else if has(&[Float32]) {
        Float32
    } else if has(&[Int64, UInt64]) {
        if is_signed { Int64 } else { UInt64 }
    } else if is_signed {
        Int
    } else {
        UInt
    }
}
