//! Short cuts for the commonest expressions, which set one numeric variable against one number.
//! They give way to the evaluator if a variable is no number, or if an observer has to be told of a
//! test or a write.

use alloc::vec::Vec;

use super::{
    Expr,
    Operator::{self, *},
    Term, Value,
    evaluate::Place,
};

/// A test such as `ammo < 3`, as a range that the variable must be inside or outside.
#[derive(Clone, Copy, Debug)]
pub struct Comparison {
    slot: usize,
    range: [f64; 2],
    pub(crate) is_inside: bool,
}

impl Comparison {
    /// One that never has an answer.
    pub(crate) const NONE: Self = Self { slot: usize::MAX, range: [0.0; 2], is_inside: true };

    pub(super) fn of(code: &Expr<Place>) -> Option<Self> {
        let (slot, operator, number) =
            slot_and_number(code).filter(|own| own.1.compares() && !own.2.is_nan())?;
        let (range, is_inside) = operator.range(number);
        Some(Self { slot, range, is_inside })
    }

    /// Whether the variable is in the range. `None` if it is no number.
    #[inline(always)]
    pub(crate) fn is_in_range(&self, values: &[Value]) -> Option<bool> {
        let (own, [low, high]) = (number(values, self.slot)?, self.range);
        Some(low <= own && own <= high)
    }
}

/// A value such as `ammo - 1` or `heat * 20`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Linear {
    pub slot: usize,
    times: f64,
    plus: f64,
}

impl Linear {
    pub fn of(code: &Expr<Place>) -> Option<Self> {
        let (slot, times, plus) = match (code.term(), slot_and_number(code)) {
            (Term::Game(Place::Slot(slot)), _) => (*slot, 1.0, 0.0),
            (_, Some((slot, Add, number))) => (slot, 1.0, number),
            (_, Some((slot, Subtract, number))) => (slot, 1.0, -number),
            (_, Some((slot, Multiply, number))) => (slot, number, 0.0),
            _ => return None,
        };
        Some(Self { slot, times, plus })
    }

    /// A script that only assigns such values and plain numbers, as slots with their new values.
    pub fn assignments(code: &Expr<Place>) -> Option<Vec<(usize, Self)>> {
        match (code.operator()?, code.operands()) {
            (Statements, all) => all
                .iter()
                .map(Self::assignments)
                .collect::<Option<Vec<_>>>()
                .map(|all| all.concat()),
            (Create | Assign, [place, value]) => {
                let Term::Game(Place::Slot(slot)) = *place.term() else { return None };
                let value = match *value.term() {
                    Term::Value(Value::Number(plus)) => Self { slot, times: 0.0, plus },
                    _ => Self::of(value)?,
                };
                Some([(slot, value)].into())
            }
            _ => None,
        }
    }

    /// `None` if the variable is no number.
    #[inline(always)]
    pub fn value(&self, values: &[Value]) -> Option<f64> {
        number(values, self.slot).map(|own| own * self.times + self.plus + 0.0)
    }
}

#[inline(always)]
pub(super) fn number(values: &[Value], slot: usize) -> Option<f64> {
    if let Some(&Value::Number(own)) = values.get(slot) { Some(own) } else { None }
}

fn slot_and_number(code: &Expr<Place>) -> Option<(usize, Operator, f64)> {
    let [one, other] = code.operands() else { return None };
    match (one.term(), other.term()) {
        (Term::Game(Place::Slot(slot)), Term::Value(Value::Number(number))) => {
            Some((*slot, code.operator()?, *number))
        }
        _ => None,
    }
}
