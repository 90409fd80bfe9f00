//! An expression, as a tree.

use alloc::{format, string::String, vec::Vec};

use super::{Dialect, Operator, Value};
use crate::limits;

/// Makes a term of one of the game's conditions, or of the name of a variable.
type Convert<'a, C, D, E> = dyn FnMut(Result<&C, &str>, Usage) -> Result<Term<D>, E> + 'a;

/// A calculation over values, variables and the game's conditions `C`, or a script of assignments.
///
/// Build one from a [`Var`](super::Var), a value or [`value_of`](super::value_of), with `+`, `-`,
/// `*`, `/` and the methods of [`Operand`](super::Operand). [`apply`](Self::apply) has every operator.
/// It prints as a tree's file writes it, and with `{:#}` as a chart's does.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Expr<C> {
    term: Term<C>,
    operands: Vec<Self>,
    /// It is never above the limit, so all else may recurse.
    levels: usize,
}

/// What stands at the top of an [`Expr`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Term<C> {
    /// A constant.
    Value(Value),
    /// A variable of the brain's.
    Variable(String),
    /// A variable or a condition of the game's.
    Game(C),
    /// An operator.
    Apply(Operator),
    /// Why this could not be made. A brain that has it cannot be built.
    Invalid(String),
}

/// What an expression does with one of its terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    /// Asks whether it is true.
    Truth,
    /// Takes its value.
    Read,
    /// Changes the value that it has.
    Update,
    /// Gives it a value, whether or not it has one.
    Create,
}

impl<C> Expr<C> {
    /// `operator` applied to `operands`. Too few or too many of them, an assignment to what is no
    /// variable, and more than [`limits::DEPTH`] levels, are reported when the brain is built.
    pub fn apply(operator: Operator, operands: impl IntoIterator<Item = Self>) -> Self {
        let mut operands: Vec<_> = operands.into_iter().collect();
        if let Some(at) = operands.iter().position(|own| own.fault().is_some()) {
            return operands.swap_remove(at);
        }
        let (sign, count) = (operator.syntax(Dialect::Tree).0, operands.len());
        // So that a long script or a long `&&` is wide, and not deep.
        if matches!(operator, Operator::Statements | Operator::And | Operator::Or)
            && operands.first().is_some_and(|first| first.operator() == Some(operator))
        {
            let mut first = operands.remove(0);
            first.levels = operands.iter().fold(first.levels, |most, own| most.max(own.levels + 1));
            first.operands.append(&mut operands);
            return first.unless_too_deep();
        }
        let is_odd_record = operator == Operator::Record && count % 2 == 1;
        if !operator.operands().contains(&count) || is_odd_record {
            return Term::Invalid(format!("`{sign}` cannot take {count} operands")).into();
        } else if operator.writes() && !operands[0].is_place() {
            return Term::Invalid(format!("`{sign}` needs a variable on its left")).into();
        }
        let levels = operands.iter().map(|own| own.levels).max().unwrap_or(0) + 1;
        Self { term: Term::Apply(operator), operands, levels }.unless_too_deep()
    }

    fn unless_too_deep(self) -> Self {
        if self.levels <= limits::DEPTH {
            return self;
        }
        Term::Invalid(format!("it is nested more than {} levels deep", limits::DEPTH)).into()
    }

    #[doc(hidden)]
    pub fn is_place(&self) -> bool {
        matches!(self.term, Term::Variable(_) | Term::Game(_) | Term::Apply(Operator::Fail))
            || (self.operator() == Some(Operator::Member) && self.operands[0].is_place())
    }

    /// What stands at its top.
    pub fn term(&self) -> &Term<C> {
        &self.term
    }

    /// The operands of that, if it is an operator.
    pub fn operands(&self) -> &[Self] {
        &self.operands
    }

    #[doc(hidden)]
    pub fn operator(&self) -> Option<Operator> {
        if let Term::Apply(operator) = self.term { Some(operator) } else { None }
    }

    pub(crate) fn into_parts(self) -> (Term<C>, Vec<Self>) {
        (self.term, self.operands)
    }

    /// The same expression over other conditions.
    pub fn map<D>(self, mut convert: impl FnMut(C) -> D) -> Expr<D> {
        let Ok(mapped) = self.try_map(&mut |own| Ok::<_, core::convert::Infallible>(convert(own)));
        mapped
    }
}

/// What the engines need of an expression. Not part of the public API.
#[doc(hidden)]
impl<C> Expr<C> {
    /// Why it could not be made.
    pub fn fault(&self) -> Option<&str> {
        if let Term::Invalid(why) = &self.term { Some(why) } else { None }
    }

    /// Stands for `text`, and gives the error `why` when it is worked out.
    pub fn failing(why: &str, text: &str) -> Self {
        let brief = |own: &str| Self::from(&own[..own.floor_char_boundary(limits::VALUE_BYTES)]);
        Self::apply(Operator::Fail, [brief(why), brief(text)])
    }

    /// What it does with its operand at `place`, given what is done with itself.
    pub fn usage_of(&self, place: usize, own: Usage) -> Usage {
        use Operator::*;
        match (self.operator(), place) {
            (Some(And | Or | Not), _) | (Some(Choose), 0) => Usage::Truth,
            (Some(Create), 0) => Usage::Create,
            (Some(Assign | Increment | Decrement), 0) => Usage::Update,
            (Some(Member), 0) if matches!(own, Usage::Create | Usage::Update) => Usage::Update,
            (Some(Statements), _) if place + 1 == self.operands.len() => own,
            _ => Usage::Read,
        }
    }

    /// All its terms from left to right, each with what is done with it.
    pub fn terms(&self, own: Usage) -> impl Iterator<Item = (&Term<C>, Usage)> {
        let mut waiting = alloc::vec![(self, own)];
        core::iter::from_fn(move || {
            let (expr, usage) = waiting.pop()?;
            let operands = expr.operands.iter().enumerate().rev();
            waiting.extend(operands.map(|(place, own)| (own, expr.usage_of(place, usage))));
            Some((&expr.term, usage))
        })
    }

    /// Replaces each variable and each condition by what `convert` makes of it.
    pub fn replace<D, E>(
        &self,
        own: Usage,
        convert: &mut Convert<'_, C, D, E>,
    ) -> Result<Expr<D>, E> {
        let mut operands = Vec::with_capacity(self.operands.len());
        for (place, operand) in self.operands.iter().enumerate() {
            operands.push(operand.replace(self.usage_of(place, own), convert)?);
        }
        Ok(match &self.term {
            Term::Apply(operator) => Expr::apply(*operator, operands),
            Term::Game(condition) => convert(Ok(condition), own)?.into(),
            Term::Variable(name) => convert(Err(name), own)?.into(),
            Term::Value(value) => Term::Value(value.clone()).into(),
            Term::Invalid(why) => Term::Invalid(why.clone()).into(),
        })
    }

    /// As [`map`](Self::map), or the first error of `convert`.
    pub fn try_map<D, E>(self, convert: &mut dyn FnMut(C) -> Result<D, E>) -> Result<Expr<D>, E> {
        let term = match self.term {
            Term::Game(condition) => Term::Game(convert(condition)?),
            Term::Value(value) => Term::Value(value),
            Term::Variable(name) => Term::Variable(name),
            Term::Apply(operator) => Term::Apply(operator),
            Term::Invalid(why) => Term::Invalid(why),
        };
        let mut operands = Vec::with_capacity(self.operands.len());
        for operand in self.operands {
            operands.push(operand.try_map(convert)?);
        }
        Ok(Expr { term, operands, levels: self.levels })
    }
}

impl<C> From<Term<C>> for Expr<C> {
    fn from(term: Term<C>) -> Self {
        match term {
            Term::Apply(operator) => Self::apply(operator, []),
            Term::Value(value) if !value.is_within_limits() => {
                Term::Invalid(format!("{}", super::DataError::TooLarge)).into()
            }
            term => Self { term, operands: Vec::new(), levels: 1 },
        }
    }
}
