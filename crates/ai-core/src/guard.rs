//! Conditions joined by and, or and not.

use alloc::{boxed::Box, vec, vec::Vec};
use core::{fmt, mem, ops};

use crate::{
    data::{Dialect, Expr, Operator},
    engine::name_of,
    limits,
};

/// A condition, or an expression.
type Atom<'a, C> = Result<&'a C, &'a Expr<C>>;

/// A test made of conditions, read left to right and only as far as its answer needs.
///
/// A bare condition converts to a guard. Join guards with `&`, `|` and `!`:
///
/// ```
/// use ai_core::{is, not};
///
/// #[derive(Debug)]
/// enum Fact { Hungry, Tempted, Watched }
///
/// let sneak = (is(Fact::Hungry) | is(Fact::Tempted)) & not(Fact::Watched);
/// assert_eq!(sneak.to_string(), "(Hungry || Tempted) && !Watched");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Guard<C> {
    /// The condition holds.
    Is(C),
    /// The guard does not hold.
    Not(Box<Guard<C>>),
    /// All of them hold. With none it is true.
    All(Vec<Guard<C>>),
    /// One of them holds. With none it is false.
    Any(Vec<Guard<C>>),
    /// An expression over [variables](crate::data) is true. If it cannot be worked out, the whole
    /// guard does not hold.
    Test(Box<Expr<C>>),
}

/// The guard that holds when `condition` does.
pub fn is<C>(condition: C) -> Guard<C> {
    Guard::Is(condition)
}

/// The guard that holds when `condition` does not. For a whole guard, write `!guard`.
pub fn not<C>(condition: C) -> Guard<C> {
    !is(condition)
}

impl<C> Guard<C> {
    /// The guard that always holds.
    pub const fn always() -> Self {
        Self::All(Vec::new())
    }

    /// Its value, given a way to `check` each condition. A [`Test`](Self::Test) counts as false,
    /// since only a brain has its variables.
    pub fn holds(&self, mut check: impl FnMut(&C) -> bool) -> bool {
        self.read(&mut check)
    }

    fn read(&self, check: &mut impl FnMut(&C) -> bool) -> bool {
        match self {
            Self::Is(condition) => check(condition),
            Self::Test(_) => false,
            Self::Not(guard) => !guard.read(check),
            Self::All(guards) => guards.iter().all(|guard| guard.read(check)),
            Self::Any(guards) => guards.iter().any(|guard| guard.read(check)),
        }
    }

    /// Its conditions from left to right, each with whether it is negated: in `!(a && !b)`, `a` is
    /// and `b` is not. Those inside a [`Test`](Self::Test) are not among them.
    pub fn conditions(&self) -> impl Iterator<Item = (&C, bool)> {
        self.terms().filter_map(|(guard, is_negated)| match guard {
            Self::Is(condition) => Some((condition, is_negated)),
            Self::Not(_) | Self::All(_) | Self::Any(_) | Self::Test(_) => None,
        })
    }

    /// The same guard over other conditions.
    pub fn map<D>(self, mut convert: impl FnMut(C) -> D) -> Guard<D> {
        let Ok(guard) = self.try_map(&mut |c| Ok::<_, core::convert::Infallible>(convert(c)));
        guard
    }

    fn write(&self, out: &mut fmt::Formatter<'_>, nested: bool) -> fmt::Result
    where
        C: fmt::Debug,
    {
        let binding = |operator: Operator| operator.syntax(Dialect::Tree).1;
        let (guards, joint, empty) = match self {
            Self::Is(condition) => return out.write_str(&name_of(condition)),
            Self::Test(test) => {
                return test.write(out, if nested { binding(Operator::And) + 1 } else { 0 });
            }
            Self::Not(guard) if let Self::Test(test) = &**guard => {
                return out.write_str("!").and_then(|()| test.write(out, binding(Operator::Not)));
            }
            Self::Not(guard) => return out.write_str("!").and_then(|()| guard.write(out, true)),
            Self::All(guards) => (guards, " && ", "true"),
            Self::Any(guards) => (guards, " || ", "false"),
        };
        match guards.as_slice() {
            [] => out.write_str(empty),
            [only] => only.write(out, nested),
            _ => {
                for (index, guard) in guards.iter().enumerate() {
                    let open = if nested { "(" } else { "" };
                    out.write_str(if index == 0 { open } else { joint })?;
                    guard.write(out, true)?;
                }
                out.write_str(if nested { ")" } else { "" })
            }
        }
    }
}

/// What the engines need of a guard. Not part of the public API.
#[doc(hidden)]
impl<C> Guard<C> {
    pub fn is_always(&self) -> bool {
        matches!(self, Self::All(all) if all.is_empty())
    }

    /// It and the guards inside it from left to right, each with whether an odd number of `!`
    /// stand over it.
    pub(crate) fn terms(&self) -> impl Iterator<Item = (&Self, bool)> {
        let mut waiting = vec![(self, false)];
        core::iter::from_fn(move || {
            let (guard, is_negated) = waiting.pop()?;
            let flips = matches!(guard, Self::Not(_));
            waiting.extend(guard.inner().iter().rev().map(|inner| (inner, is_negated != flips)));
            Some((guard, is_negated))
        })
    }

    /// Its value, if it has one without reading any condition.
    pub fn constant(&self) -> Option<bool> {
        let mut has_read = false;
        let value = self.holds(|_| mem::replace(&mut has_read, true));
        (!has_read && self.tests().next().is_none()).then_some(value)
    }

    /// The expressions in it.
    pub fn tests(&self) -> impl Iterator<Item = &Expr<C>> {
        self.terms()
            .filter_map(|(own, _)| if let Self::Test(test) = own { Some(&**test) } else { None })
    }

    /// Replaces each condition and each expression by what `convert` makes of it.
    pub fn replace<D>(&self, convert: &mut dyn FnMut(Atom<'_, C>) -> Guard<D>) -> Guard<D> {
        match self {
            Self::Is(condition) => convert(Ok(condition)),
            Self::Test(test) => convert(Err(test)),
            Self::Not(guard) => Guard::Not(Box::new(guard.replace(convert))),
            Self::All(all) => Guard::All(all.iter().map(|own| own.replace(convert)).collect()),
            Self::Any(any) => Guard::Any(any.iter().map(|own| own.replace(convert)).collect()),
        }
    }

    /// The same guard over the names of its conditions and the texts of its expressions.
    pub fn in_words(&self, dialect: Dialect) -> Guard<alloc::string::String>
    where
        C: fmt::Debug,
    {
        self.replace(&mut |own| is(own.map_or_else(|test| test.text(dialect), name_of)))
    }

    /// The same guard over other conditions, or the first error of `convert`. It does not recurse,
    /// since it is used before a guard's depth has been checked.
    pub fn try_map<D, E>(self, convert: &mut impl FnMut(C) -> Result<D, E>) -> Result<Guard<D>, E> {
        enum Task<C, D> {
            Map(Guard<C>),
            /// Joins this many of the last guards that were mapped.
            Join(fn(Vec<Guard<D>>) -> Guard<D>, usize),
        }
        let (mut tasks, mut mapped) = (vec![Task::Map(self)], Vec::new());
        while let Some(task) = tasks.pop() {
            let (join, inner): (fn(_) -> _, _) = match task {
                Task::Map(Self::Is(condition)) => {
                    mapped.push(Guard::Is(convert(condition)?));
                    continue;
                }
                Task::Map(Self::Test(test)) => {
                    mapped.push(Guard::Test(Box::new(test.try_map(convert)?)));
                    continue;
                }
                Task::Join(join, count) => {
                    let inner = mapped.split_off(mapped.len() - count);
                    mapped.push(join(inner));
                    continue;
                }
                Task::Map(Self::Not(inner)) => {
                    (|mut one: Vec<_>| Guard::Not(Box::new(one.remove(0))), vec![*inner])
                }
                Task::Map(Self::All(inner)) => (Guard::All, inner),
                Task::Map(Self::Any(inner)) => (Guard::Any, inner),
            };
            tasks.push(Task::Join(join, inner.len()));
            tasks.extend(inner.into_iter().rev().map(Task::Map));
        }
        Ok(mapped.remove(0))
    }

    /// Whether it has more than [`limits::GUARD_DEPTH`] levels, so that nothing may recurse on it.
    pub fn is_too_deep(&self) -> bool {
        let mut level = vec![self];
        for _ in 0..limits::GUARD_DEPTH {
            level = level.into_iter().flat_map(Self::inner).collect();
            if level.is_empty() {
                return false;
            }
        }
        true
    }

    fn inner(&self) -> &[Self] {
        match self {
            Self::Is(_) | Self::Test(_) => &[],
            Self::Not(inner) => core::slice::from_ref(inner),
            Self::All(inner) | Self::Any(inner) => inner,
        }
    }

    /// Drops all that is in it, without recursion.
    pub fn clear(&mut self) {
        let mut waiting = vec![mem::replace(self, Self::always())];
        while let Some(guard) = waiting.pop() {
            match guard {
                Self::Is(_) | Self::Test(_) => {}
                Self::Not(inner) => waiting.push(*inner),
                Self::All(inner) | Self::Any(inner) => waiting.extend(inner),
            }
        }
    }
}

impl<C: fmt::Debug> fmt::Display for Guard<C> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(out, false)
    }
}

impl<C> From<C> for Guard<C> {
    fn from(condition: C) -> Self {
        Self::Is(condition)
    }
}

impl<C> ops::Not for Guard<C> {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Not(guard) => *guard,
            guard => Self::Not(Box::new(guard)),
        }
    }
}

impl<C> ops::BitAnd for Guard<C> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        match self {
            Self::All(all) if all.is_empty() => other,
            Self::All(mut all) => {
                all.push(other);
                Self::All(all)
            }
            guard => Self::All(vec![guard, other]),
        }
    }
}

impl<C> ops::BitOr for Guard<C> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        match self {
            Self::Any(mut any) => {
                any.push(other);
                Self::Any(any)
            }
            guard => Self::Any(vec![guard, other]),
        }
    }
}
