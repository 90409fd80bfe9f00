//! The operators, and the meaning that BehaviorTree.CPP's scripts give them.

use alloc::{format, string::String, sync::Arc, vec::Vec};
use core::{cmp::Ordering, ops::RangeInclusive};

use super::{Data, DataError, Function, Value};

/// Whose syntax and meaning an expression has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// That of BehaviorTree.CPP's scripts.
    #[default]
    Tree,
    /// That of SCXML's ECMAScript.
    Chart,
}

/// What an [`Expr`](super::Expr) does with its operands. These are the meanings in a tree. In a chart
/// each has its meaning in ECMAScript, which is also where those after `Record` come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Operator {
    /// `a; b`: each in turn. Its value is the last one's
    Statements,
    /// `x := a`. Its first operand is a variable, or a member of one
    Create,
    /// `x = a`: the same, for a variable that has a value already
    Assign,
    /// `a ? b : c`
    Choose,
    /// `a || b`, of any number, read only as far as the answer needs
    Or,
    /// `a && b`, likewise
    And,
    /// `a == b`. Numbers within an `f32`'s epsilon are equal, and text equals the number it spells
    Equal,
    /// `a != b`
    NotEqual,
    /// `a < b`, of numbers or of texts
    Less,
    /// `a <= b`
    AtMost,
    /// `a > b`
    Greater,
    /// `a >= b`
    AtLeast,
    /// `a | b`, of whole numbers
    BitOr,
    /// `a ^ b`
    BitXor,
    /// `a & b`
    BitAnd,
    /// `a + b`. It also joins two texts, or two lists
    Add,
    /// `a - b`
    Subtract,
    /// `a .. b`: both as text, joined
    Join,
    /// `a * b`
    Multiply,
    /// `a / b`, which is not rounded
    Divide,
    /// `-a`
    Negate,
    /// `~a`
    Complement,
    /// `!a`
    Not,
    /// `a[0]`, `a.x` or `a.length`
    Member,
    /// `[a, b]`
    List,
    /// `{x: a, y: b}`. Each field is two operands, its name and its value
    Record,
    /// `a === b`
    Identical,
    /// `a !== b`
    NotIdentical,
    /// `a in b`
    Has,
    /// `a << b`
    ShiftLeft,
    /// `a >> b`
    ShiftRight,
    /// `a >>> b`
    ShiftUnsigned,
    /// `a % b`
    Remainder,
    /// `+a`
    Plus,
    /// `typeof a`
    TypeOf,
    /// `x++`
    Increment,
    /// `x--`
    Decrement,
    /// `Math.min(a, b)`, or `a.indexOf(b)`
    Call(Function),
    /// An error when it is worked out. Its operands are the reason, and the text that it stands for
    Fail,
}

use Operator::*;

impl Operator {
    /// Its sign, and how tightly it binds.
    pub(crate) fn syntax(self, dialect: Dialect) -> (&'static str, u8) {
        let either = |tree, chart| if dialect == Dialect::Tree { tree } else { chart };
        match self {
            Statements => (";", 0),
            Create if dialect == Dialect::Tree => (":=", 1),
            Create | Assign => ("=", 1),
            Choose => ("?", 2),
            Or => ("||", 3),
            And => ("&&", 4),
            Equal => ("==", 8),
            NotEqual => ("!=", 8),
            Identical => ("===", 8),
            NotIdentical => ("!==", 8),
            Less => ("<", either(8, 9)),
            AtMost => ("<=", either(8, 9)),
            Greater => (">", either(8, 9)),
            AtLeast => (">=", either(8, 9)),
            Has => ("in", 9),
            BitOr => ("|", either(9, 5)),
            BitXor => ("^", either(9, 6)),
            BitAnd => ("&", either(10, 7)),
            ShiftLeft => ("<<", 11),
            ShiftRight => (">>", 11),
            ShiftUnsigned => (">>>", 11),
            Add => ("+", 12),
            Subtract => ("-", 12),
            Join => ("..", 12),
            Multiply => ("*", 13),
            Divide => ("/", 13),
            Remainder => ("%", 13),
            Negate => ("-", 14),
            Plus => ("+", 14),
            Complement => ("~", 14),
            Not => ("!", 14),
            TypeOf => ("typeof ", 14),
            Increment => ("++", 14),
            Decrement => ("--", 14),
            Member => (".", 15),
            Call(function) => (function.name(), 15),
            List => ("[", 16),
            Record => ("{", 16),
            Fail => ("", 16),
        }
    }

    pub(crate) fn compares(self) -> bool {
        matches!(self, Equal | NotEqual | Less | AtMost | Greater | AtLeast)
    }

    /// Whether its first operand is a place that it writes to.
    pub(super) fn writes(self) -> bool {
        matches!(self, Create | Assign | Increment | Decrement)
    }

    /// Whether BehaviorTree.CPP lacks it, so that it has ECMAScript's meaning in a tree too.
    pub(super) fn is_borrowed(self) -> bool {
        matches!(
            self,
            Identical
                | NotIdentical
                | Has
                | ShiftLeft
                | ShiftRight
                | ShiftUnsigned
                | Remainder
                | Plus
                | TypeOf
        )
    }

    /// How many operands it takes.
    pub(super) fn operands(self) -> RangeInclusive<usize> {
        match self {
            List | Record => 0..=usize::MAX,
            Statements | Or | And => 1..=usize::MAX,
            Negate | Complement | Not | Plus | TypeOf | Increment | Decrement => 1..=1,
            Call(function) => function.is_method().into()..=usize::MAX,
            Choose => 3..=3,
            _ => 2..=2,
        }
    }

    /// A comparison with `other` as a range, and whether it holds inside that or outside. Numbers
    /// that are very close are equal, as in BehaviorTree.CPP.
    pub(super) fn range(self, other: f64) -> ([f64; 2], bool) {
        let close = f64::from(f32::EPSILON);
        match self {
            Equal | NotEqual => ([other - close, other + close], self == Equal),
            AtMost | Greater => ([f64::NEG_INFINITY, other], self == AtMost),
            _ => ([other, f64::INFINITY], self == AtLeast),
        }
    }

    fn compare_numbers(self, one: f64, other: f64) -> bool {
        let ([low, high], is_inside) = self.range(other);
        (low..=high).contains(&one) == is_inside
    }

    /// Its value for two operands. One of the three with a single operand is given that twice.
    pub(super) fn apply(self, one: &Value, other: &Value) -> Result<Value, DataError> {
        let result = match (self, one, other) {
            _ if self.compares() => return self.compare(one, other).map(Value::Bool),
            (Member, ..) => return member(one, other),
            (Add, Value::List(one), Value::List(other)) => {
                Value::List(one.iter().chain(&**other).cloned().collect())
            }
            (Add, Value::Text(_), Value::Text(_)) | (Join, ..) => {
                Value::text(&(text(one)? + &text(other)?))
            }
            _ => return self.arithmetic(number(one)?, number(other)?),
        };
        within_limits(result)
    }

    fn arithmetic(self, one: f64, other: f64) -> Result<Value, DataError> {
        let whole = |own: f64| {
            let fail = || DataError::expected("a whole number", &Value::Number(own));
            Some(own as i64).filter(|&whole| whole as f64 == own).ok_or_else(fail)
        };
        let result = match self {
            Add => one + other,
            Subtract => one - other,
            Multiply => one * other,
            Divide if other == 0.0 => return Err(DataError::DivisionByZero),
            Divide => one / other,
            Negate => -one,
            BitOr => (whole(one)? | whole(other)?) as f64,
            BitXor => (whole(one)? ^ whole(other)?) as f64,
            BitAnd => (whole(one)? & whole(other)?) as f64,
            Complement => !whole(one)? as f64,
            _ => unreachable!("the evaluator works out {self:?} itself"),
        };
        // Adding 0 turns -0 into 0, so that equal numbers make equal run states.
        if result.is_finite() { Ok(Value::Number(result + 0.0)) } else { Err(DataError::NotFinite) }
    }

    fn compare(self, one: &Value, other: &Value) -> Result<bool, DataError> {
        let order =
            match (one, other) {
                (Value::Text(one), Value::Text(other)) => str::cmp(one, other),
                _ if let Some((one, other)) = one.as_number().zip(other.as_number()) => {
                    // A game's variable may be infinite, which has its place in the order.
                    let is_ordered = !one.is_nan() && !other.is_nan();
                    let holds = is_ordered.then(|| self.compare_numbers(one, other));
                    return holds.ok_or(DataError::NotFinite);
                }
                _ if matches!(self, Equal | NotEqual) && one.sort() == other.sort() => {
                    if one == other { Ordering::Equal } else { Ordering::Less }
                }
                _ => {
                    let (one, other) = (one.brief(), other.brief());
                    return Err(DataError::WrongType(format!(
                        "{one} cannot be compared with {other}"
                    )));
                }
            };
        Ok(self.compare_numbers((order as i8).into(), 0.0))
    }
}

impl Value {
    /// Whether a script's `==` holds. Values that cannot be compared are not equal.
    #[doc(hidden)]
    pub fn matches(&self, other: &Self) -> bool {
        Equal.compare(self, other).unwrap_or(false)
    }
}

pub(super) fn within_limits(value: Value) -> Result<Value, DataError> {
    if value.is_within_limits() { Ok(value) } else { Err(DataError::TooLarge) }
}

fn number(value: &Value) -> Result<f64, DataError> {
    value.as_number().ok_or_else(|| DataError::expected("a number", value))
}

pub(super) fn text(value: &Value) -> Result<String, DataError> {
    match value {
        Value::Bool(truth) => Ok(format!("{}", u8::from(*truth))),
        _ => String::from_value(value).ok_or_else(|| DataError::expected("text", value)),
    }
}

pub(super) fn member(whole: &Value, key: &Value) -> Result<Value, DataError> {
    let found = match (whole, key.as_text()) {
        (Value::List(items), Some("length")) => Some(items.len().to_value()),
        (Value::Text(text), Some("length")) => Some(text.chars().count().to_value()),
        (Value::List(items), _) => usize::from_value(key).and_then(|at| items.get(at).cloned()),
        (Value::Record(_), name) => name.and_then(|name| whole.field(name).cloned()),
        _ => return Err(DataError::expected("a list or a record", whole)),
    };
    found.ok_or_else(|| DataError::NoSuchMember(key.brief()))
}

/// `whole` with its member `key` replaced. A record can gain a field, and a list a last item.
pub(super) fn with_member(whole: Value, key: &Value, new: Value) -> Result<Value, DataError> {
    within_limits(match whole {
        Value::Record(mut fields) => {
            Arc::make_mut(&mut fields).insert(text(key)?, new);
            Value::Record(fields)
        }
        Value::List(items) => {
            let at = usize::from_value(key).filter(|&at| at <= items.len());
            let at = at.ok_or_else(|| DataError::NoSuchMember(key.brief()))?;
            let mut items = Vec::from(&*items);
            items.splice(at..items.len().min(at + 1), [new]);
            Value::List(items.into())
        }
        _ => return Err(DataError::expected("a list or a record", &whole)),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn infinity_can_be_compared_and_nan_is_an_error() {
        let with_three = |own: Operator, one| own.compare(&Value::Number(one), &Value::Number(3.0));
        assert!(matches!(with_three(Greater, f64::INFINITY), Ok(true)));
        assert!(matches!(with_three(Less, f64::INFINITY), Ok(false)));
        assert!(matches!(with_three(Less, f64::NAN), Err(DataError::NotFinite)));
    }
}
