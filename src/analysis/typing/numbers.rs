//! The compiler's rules for numbers, and the methods that operators stand for.

use crate::symbols::Primitive::{self, Float32, Float64, Int, Int8, Int16, Int64, UInt, UInt8, UInt16, UInt64};

/// `single` and `double` are the types of `1.0f` and `1.0`.
pub(super) fn type_of_literal(text: &str, (single, double): (Primitive, Primitive)) -> Primitive {
    let digits = text.replace('\'', "").to_ascii_lowercase();
    for (prefix, radix) in [("0x", 16), ("0b", 2), ("0o", 8), ("0d", 10)] {
        if let Some(bits) = digits.strip_prefix(prefix) {
            let fits = bits.is_empty() || u32::from_str_radix(bits, radix).is_ok();
            return if fits { UInt } else { UInt64 };
        }
    }
    match digits.parse::<u64>() {
        Ok(value) if value >> 31 == 0 => Int,
        Ok(value) if value >> 63 == 0 => Int64,
        Ok(_) => UInt64,
        Err(_) if digits.ends_with('f') => single,
        Err(_) => double,
    }
}

/// The type that arithmetic widens a canonical type to, if it is a number.
pub(super) fn widened(primitive: Primitive) -> Option<Primitive> {
    match primitive {
        Int | Int8 | Int16 => Some(Int),
        UInt | UInt8 | UInt16 => Some(UInt),
        Int64 | UInt64 | Float32 | Float64 => Some(primitive),
        _ => None,
    }
}

/// The type that the compiler converts two numbers to. A constant gives way to a variable.
pub(super) fn common_type(numbers: [Primitive; 2], is_constant: [bool; 2]) -> Primitive {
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

pub(super) fn method_of_unary(operator: &str) -> Option<&'static str> {
    match operator {
        "-" => Some("opNeg"),
        "~" => Some("opCom"),
        _ => None,
    }
}

/// The methods of the left and of the right operand, for an operator whose result is not always a `bool`.
pub(super) fn methods_of_arithmetic(operator: &str) -> Option<&'static (&'static str, &'static str)> {
    Some(match operator {
        "+" => &("opAdd", "opAdd_r"),
        "-" => &("opSub", "opSub_r"),
        "*" => &("opMul", "opMul_r"),
        "/" => &("opDiv", "opDiv_r"),
        "%" => &("opMod", "opMod_r"),
        "**" => &("opPow", "opPow_r"),
        "&" => &("opAnd", "opAnd_r"),
        "|" => &("opOr", "opOr_r"),
        "^" => &("opXor", "opXor_r"),
        "<<" => &("opShl", "opShl_r"),
        ">>" => &("opShr", "opShr_r"),
        ">>>" => &("opUShr", "opUShr_r"),
        _ => return None,
    })
}

/// Each pair of methods that any binary operator may call. The logical operators call none.
pub(super) fn methods_of_binary(operator: &str) -> &'static [(&'static str, &'static str)] {
    match operator {
        "==" | "!=" => &[("opEquals", "opEquals"), ("opCmp", "opCmp")],
        "<" | "<=" | ">" | ">=" => &[("opCmp", "opCmp")],
        _ => methods_of_arithmetic(operator).map_or(&[], std::slice::from_ref),
    }
}

pub(super) fn method_of_assignment(operator: &str) -> &'static str {
    match operator {
        "+=" => "opAddAssign",
        "-=" => "opSubAssign",
        "*=" => "opMulAssign",
        "/=" => "opDivAssign",
        "%=" => "opModAssign",
        "**=" => "opPowAssign",
        "&=" => "opAndAssign",
        "|=" => "opOrAssign",
        "^=" => "opXorAssign",
        "<<=" => "opShlAssign",
        ">>=" => "opShrAssign",
        ">>>=" => "opUShrAssign",
        _ => "opAssign",
    }
}
