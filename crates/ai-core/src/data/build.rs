//! Writing expressions in Rust.

use alloc::{boxed::Box, vec::Vec};
use core::ops;

use super::{Data, Expr, Operator, Term, Value, Var};
use crate::Guard;

/// The game's variable `condition`, which [`Agent::value`](crate::Agent::value) reads.
pub fn value_of<C>(condition: C) -> Expr<C> {
    Term::Game(condition).into()
}

macro_rules! comparisons {
    ($($(#[$doc:meta])* $method:ident $operator:ident)*) => {$(
        $(#[$doc])*
        fn $method(self, other: impl Into<Expr<C>>) -> Guard<C> {
            Expr::apply(Operator::$operator, [self.into(), other.into()]).holds()
        }
    )*};
}

/// What can be asked of a [`Var`] or an [`Expr`].
pub trait Operand<C>: Into<Expr<C>> {
    comparisons! {
        /// `self == other`
        equals Equal
        /// `self != other`
        differs_from NotEqual
        /// `self < other`
        below Less
        /// `self <= other`
        at_most AtMost
        /// `self > other`
        above Greater
        /// `self >= other`
        at_least AtLeast
    }

    /// The guard that holds when this is true, or not 0.
    fn holds(self) -> Guard<C> {
        let expr = self.into();
        let all = |operands: Vec<Expr<C>>| operands.into_iter().map(Operand::holds).collect();
        match expr.term() {
            Term::Apply(Operator::And) => Guard::All(all(expr.into_parts().1)),
            Term::Apply(Operator::Or) => Guard::Any(all(expr.into_parts().1)),
            Term::Apply(Operator::Not) => !expr.into_parts().1.remove(0).holds(),
            Term::Value(Value::Bool(true)) => Guard::always(),
            Term::Value(Value::Bool(false)) => Guard::Any(Vec::new()),
            Term::Game(_) => match expr.into_parts() {
                (Term::Game(condition), _) => Guard::Is(condition),
                _ => unreachable!("it has just been looked at"),
            },
            _ => Guard::Test(Box::new(expr)),
        }
    }

    /// The script `self := value`, which a chart writes as `self = value`.
    fn set(self, value: impl Into<Expr<C>>) -> Expr<C> {
        Expr::apply(Operator::Create, [self.into(), value.into()])
    }

    /// `self[key]`: an item of a list, a field of a record, or the `"length"` of a list or a text.
    fn member(self, key: impl Into<Expr<C>>) -> Expr<C> {
        Expr::apply(Operator::Member, [self.into(), key.into()])
    }
}

impl<C> Operand<C> for Expr<C> {}

impl<C, T> Operand<C> for Var<T> {}

impl<T> Var<T> {
    /// Its value, to calculate with.
    pub fn get<C>(&self) -> Expr<C> {
        Term::Variable(self.name().into()).into()
    }

    /// The script `self += amount`.
    pub fn add<C>(&self, amount: impl Into<Expr<C>>) -> Expr<C> {
        Expr::apply(Operator::Assign, [self.get(), self.get() + amount])
    }

    /// The script `self -= amount`.
    pub fn subtract<C>(&self, amount: impl Into<Expr<C>>) -> Expr<C> {
        Expr::apply(Operator::Assign, [self.get(), self.get() - amount])
    }
}

impl<C> Expr<C> {
    /// The script `self; next`.
    pub fn then(self, next: Self) -> Self {
        Self::apply(Operator::Statements, [self, next])
    }
}

impl<C, T> From<Var<T>> for Expr<C> {
    fn from(variable: Var<T>) -> Self {
        variable.get()
    }
}

impl<C, T: Data> From<T> for Expr<C> {
    fn from(constant: T) -> Self {
        Term::Value(constant.to_value()).into()
    }
}

impl<C> From<&str> for Expr<C> {
    fn from(text: &str) -> Self {
        Value::text(text).into()
    }
}

impl<C> From<Guard<C>> for Expr<C> {
    fn from(mut guard: Guard<C>) -> Self {
        if guard.is_too_deep() {
            guard.clear();
            return Term::Invalid("a guard in it is nested too deep".into()).into();
        }
        of_guard(guard)
    }
}

fn of_guard<C>(guard: Guard<C>) -> Expr<C> {
    let (operator, guards) = match guard {
        Guard::Is(condition) => return value_of(condition),
        Guard::Test(expr) => return *expr,
        Guard::Not(guard) => (Operator::Not, alloc::vec![*guard]),
        Guard::All(all) => (Operator::And, all),
        Guard::Any(any) => (Operator::Or, any),
    };
    if guards.is_empty() {
        return (operator == Operator::And).into();
    }
    Expr::apply(operator, guards.into_iter().map(of_guard))
}

macro_rules! arithmetic {
    ($($name:ident $method:ident $operator:ident)*) => {$(
        impl<C, R: Into<Self>> ops::$name<R> for Expr<C> {
            type Output = Self;

            fn $method(self, other: R) -> Self {
                Self::apply(Operator::$operator, [self, other.into()])
            }
        }
    )*};
}

arithmetic!(Add add Add  Sub sub Subtract  Mul mul Multiply  Div div Divide);
