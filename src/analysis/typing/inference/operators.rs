//! The types of operators, by the compiler's rules.

use super::constancy::Constancy;
use super::state::Inference;
use crate::analysis::typing::conversion::Match;
use crate::analysis::typing::numbers::{common_type, method_of_unary, methods_of_arithmetic, widened};
use crate::symbols::Primitive::{self, Bool, Float32, Float64, Int, Int64, UInt, UInt64};
use crate::symbols::Type;
use crate::syntax::ast::{Binary, Unary, text_of};
use crate::syntax::{Kind, Node};

/// An operand that is a number.
struct Number<'t> {
    /// As the script spells it.
    ty: Type<'t>,
    /// The canonical type, with small integers widened as arithmetic does.
    width: Primitive,
    node: Node<'t>,
}

impl<'t> Inference<'_, 't> {
    fn number(&self, node: Node<'t>) -> Option<Number<'t>> {
        let ty = self.of(node)?;
        let width = widened(self.cx.canonical(&ty).primitive()?)?;
        Some(Number { ty: Type { is_const: false, reference: None, ..ty }, width, node: node.without_parentheses() })
    }

    pub(super) fn of_unary(&self, unary: Unary<'t>) -> Option<Type<'t>> {
        let operator = text_of(unary.operator());
        if matches!(operator, "!" | "not") {
            return Some(Bool.into());
        }
        let operand = unary.operand()?;
        match (operator, self.number(operand)) {
            ("@", _) => Some(self.of(operand)?.into_handle()),
            ("++" | "--", _) => self.of(operand).filter(|ty| ty.primitive().is_some()),
            ("-" | "+", Some(Number { ty, width: width @ (Int | Int64 | Float32 | Float64), .. })) => {
                (self.cx.canonical(&ty).primitive() == Some(width)).then_some(ty)
            }
            (_, Some(_)) => None,
            (_, None) => {
                self.of_resolved(&self.resolve_operator(Some(operand), method_of_unary(operator)?, Vec::new()))
            }
        }
    }

    pub(super) fn of_binary(&self, binary: Binary<'t>) -> Option<Type<'t>> {
        let operator = text_of(binary.operator());
        let Some(&methods) = methods_of_arithmetic(operator) else { return Some(Bool.into()) };
        let (left_node, right_node) = (binary.left()?, binary.right()?);
        self.of(left_node)?;
        let (Some(left), Some(right)) = (self.number(left_node), self.number(right_node)) else {
            return self.of_overloaded(methods, left_node, right_node);
        };
        if matches!(operator, "+" | "-" | "*" | "/" | "%") {
            let result = self.promoted(&left, &right)?;
            // The difference of two unsigned constants is signed if it is negative.
            let may_turn_signed = operator == "-"
                && matches!(result.primitive(), Some(UInt | UInt64))
                && self.constancy(binary.node) != Constancy::Variable;
            if may_turn_signed { None } else { Some(result) }
        } else if left.width == right.width && matches!(left.width, Float32 | Float64) {
            Some(left.ty)
        } else if left.width == right.width || operator.contains(['<', '>']) {
            Some(left.width.into())
        } else {
            None
        }
    }

    /// The compiler tries the left operand's method, then the right one's `_r`, and then makes numbers of both.
    fn of_overloaded(&self, methods: (&str, &str), left: Node<'t>, right: Node<'t>) -> Option<Type<'t>> {
        let mut results = Vec::new();
        for (receiver, method, argument) in [(left, methods.0, right), (right, methods.1, left)] {
            let Some(ty) = self.of(receiver).filter(|ty| ty.primitive().is_none()) else { continue };
            let call = self.resolve_operator(Some(receiver), method, vec![argument]);
            // The engine may have the method all the same.
            let is_engine_type = !ty.declaration().is_some_and(|symbol| symbol.is_from_script());
            if call.candidates.is_empty() && receiver == left && is_engine_type {
                return None;
            }
            let candidates = self.best_candidates(&call);
            results.extend(candidates.iter().map(|(candidate, _)| self.result_of(&call, candidate)));
            if candidates.iter().any(|&(_, found)| found >= Match::Certain) {
                return self.conversions.agreed(results.into_iter());
            }
        }
        let mut types = [left, right].into_iter().filter_map(|operand| self.of(operand));
        if types.any(|ty| self.conversions.declares_conversion(&ty)) {
            return None;
        }
        self.conversions.agreed(results.into_iter())
    }

    /// There is no answer if it depends on whether an operand is a constant, and that is not known.
    fn promoted(&self, left: &Number<'t>, right: &Number<'t>) -> Option<Type<'t>> {
        let mut result = left.width;
        if left.width != right.width {
            let mut results = Vec::new();
            let of_right = self.may_be_constant(right);
            for &is_left_constant in self.may_be_constant(left) {
                for &is_right_constant in of_right {
                    results.push(common_type([left.width, right.width], [is_left_constant, is_right_constant]));
                }
            }
            results.dedup();
            let [only] = results[..] else { return None };
            result = only;
        }
        if !matches!(result, Float32 | Float64) {
            return Some(result.into());
        }
        // A variable's spelling is kept, as `float` may not mean `float64`.
        let mut by_preference = [left, right];
        by_preference.sort_by_key(|operand| operand.node.is(Kind::NumberLiteral));
        let spelt = by_preference.iter().find(|operand| operand.width == result);
        Some(spelt.map_or(result.into(), |operand| operand.ty.clone()))
    }

    /// Each answer that "is it a constant?" may have.
    fn may_be_constant(&self, operand: &Number<'t>) -> &'static [bool] {
        match self.constancy(operand.node) {
            Constancy::Constant => &[true],
            Constancy::Variable => &[false],
            Constancy::Unknown => &[true, false],
        }
    }
}
