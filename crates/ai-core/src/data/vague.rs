//! Values that a proof puts in a variable when it does not keep track of the real one.
//!
//! The evaluator can add to a range, compare it and assign it. For any other use it tells the proof,
//! which then tries again with the real values.

use super::{Data, Operator, Operator::*, Value};
use crate::engine::Chooser;

/// The first item of a list that stands for a [`Vague`].
const MARK: Value = Value::Handle(0x7A67_5E11_0F9A_B3C1);

/// Each holds the proof's number for the variable that it comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Vague {
    /// Some number between these two, which may be infinite.
    Between(usize, [f64; 2]),
    /// The game's value, which is chosen when an expression reads it.
    Unasked(usize),
    /// Anything. No expression is expected to read it.
    Forgotten(usize),
}

impl Vague {
    #[inline]
    pub fn of(value: &Value) -> Option<Self> {
        let Value::List(items) = value else { return None };
        match items[..] {
            [ref mark, Value::Handle(variable), ref rest @ ..] if *mark == MARK => {
                Some(match *rest {
                    [Value::Number(low), Value::Number(high)] => {
                        Self::Between(variable as usize, [low, high])
                    }
                    [] => Self::Unasked(variable as usize),
                    _ => Self::Forgotten(variable as usize),
                })
            }
            _ => None,
        }
    }

    pub fn to_value(self) -> Value {
        let variable = Value::Handle(self.variable() as u64);
        Value::List(match self {
            Self::Between(_, [low, high]) if low == high => return low.to_value(),
            Self::Between(_, [low, high]) => {
                [MARK, variable, Value::Number(low), Value::Number(high)].into()
            }
            Self::Unasked(_) => [MARK, variable].into(),
            Self::Forgotten(_) => [MARK, variable, Value::Null].into(),
        })
    }

    pub fn variable(self) -> usize {
        let (Self::Between(variable, _) | Self::Unasked(variable) | Self::Forgotten(variable)) =
            self;
        variable
    }
}

/// `operator` applied to two values of which one is vague about `variable`. `None` unless both are
/// numbers or ranges, and the result is a truth or a range.
pub(super) fn apply(
    operator: Operator,
    operands: [&Value; 2],
    (variable, chooser): (usize, &mut dyn Chooser),
) -> Option<Value> {
    let bounds = |value: &Value| match (Vague::of(value), value) {
        (Some(Vague::Between(_, bounds)), _) => Some(bounds),
        (_, &Value::Number(number)) if number.is_finite() => Some([number; 2]),
        _ => None,
    };
    let ([low, high], [other_low, other_high]) = (bounds(operands[0])?, bounds(operands[1])?);
    let is_factor = |low: f64, high: f64| low == high && low != 0.0;
    let mut ends = match operator {
        Add => [low + other_low, high + other_high],
        Subtract => [low - other_high, high - other_low],
        Negate => [-high, -low],
        Multiply if is_factor(low, high) || is_factor(other_low, other_high) => {
            [low * other_low, high * other_high]
        }
        Divide if is_factor(other_low, other_high) => [low / other_low, high / other_low],
        _ => {
            let decided = compare(operator, [low - other_high, high - other_low])?;
            return Some(Value::Bool(decided.unwrap_or_else(|| chooser.guess(variable))));
        }
    };
    ends.sort_by(f64::total_cmp);
    Some(Vague::Between(variable, ends.map(|end| end + 0.0)).to_value())
}

/// If `operator` compares, its answer for a difference within these bounds, if all give the same.
fn compare(operator: Operator, [low, high]: [f64; 2]) -> Option<Option<bool>> {
    // A tree takes numbers that are very close as equal.
    let is_apart = low > f64::from(f32::EPSILON) || high < -f64::from(f32::EPSILON);
    let (holds, fails) = match operator {
        Less => (high < 0.0, low >= 0.0),
        AtMost => (high <= 0.0, low > 0.0),
        Greater => (low > 0.0, high <= 0.0),
        AtLeast => (low >= 0.0, high < 0.0),
        Equal | Identical => (false, is_apart),
        NotEqual | NotIdentical => (is_apart, false),
        _ => return None,
    };
    Some((holds || fails).then_some(holds))
}
