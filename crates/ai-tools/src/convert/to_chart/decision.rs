//! What a chart does on one occasion, before that is flattened into ordered transitions.

use ai_core::{
    data::{Expr, Term, Usage, Value},
    text::Leaf,
};
use ai_fsm::model::Stack;

use crate::convert::both;

pub type Guard = ai_core::Guard<Leaf>;

/// What a transition does on its way.
#[derive(Clone, PartialEq)]
pub enum Deed {
    Perform(Leaf),
    /// One of the tree's.
    Script(Expr<Leaf>),
    /// These two write a variable that the conversion has made.
    Set(String, Value),
    Count(String),
    /// An event, and its delay.
    Send(String, std::time::Duration),
}

/// One transition, without its trigger and its guard.
#[derive(Clone, Default, PartialEq)]
pub struct Move {
    pub deeds: Vec<Deed>,
    pub target: Option<usize>,
    pub next_tick: bool,
    pub stack: Option<Stack>,
}

#[derive(Clone, PartialEq)]
pub enum Decision {
    If(Guard, Box<[Decision; 2]>),
    Go(Move),
}

impl Decision {
    /// No transition.
    pub const STAY: Self =
        Self::Go(Move { deeds: Vec::new(), target: None, next_tick: false, stack: None });

    pub fn branch(guard: Guard, then: Self, or_else: Self) -> Self {
        if then == or_else { then } else { Self::If(guard, Box::new([then, or_else])) }
    }

    /// The same with each move replaced.
    pub fn map(self, change: &mut dyn FnMut(Move) -> Move) -> Self {
        match self {
            Self::If(guard, ways) => {
                let [then, or_else] = ways.map(|own| own.map(change));
                Self::branch(guard, then, or_else)
            }
            Self::Go(own) => Self::Go(change(own)),
        }
    }

    pub fn moves(&self) -> Vec<&Move> {
        match self {
            Self::If(_, ways) => ways.iter().flat_map(Self::moves).collect(),
            Self::Go(own) => vec![own],
        }
    }

    /// The variables that its guards read.
    pub fn variables(&self) -> Vec<&str> {
        let Self::If(guard, ways) = self else { return Vec::new() };
        variables_in(guard).chain(ways.iter().flat_map(Self::variables)).collect()
    }

    /// Its transitions in order. A guard repeats an earlier one only where that may not have been taken.
    pub fn flatten(&self, guard: Guard) -> Vec<(Guard, &Move)> {
        match self {
            Self::Go(_) if *self == Self::STAY => Vec::new(),
            Self::Go(own) => vec![(guard, own)],
            Self::If(test, ways) => {
                let (mut test, [mut first, mut second]) = (test.clone(), ways.each_ref());
                if !first.always_leaves() && second.always_leaves() {
                    (test, first, second) = (!test, second, first);
                }
                let rest = if first.always_leaves() {
                    guard.clone()
                } else {
                    both(guard.clone(), !test.clone())
                };
                [first.flatten(both(guard, test)), second.flatten(rest)].concat()
            }
        }
    }

    fn always_leaves(&self) -> bool {
        self.moves().iter().all(|own| own.target.is_some() || own.stack.is_some())
    }
}

pub fn variables_in(guard: &Guard) -> impl Iterator<Item = &str> {
    let terms = guard.tests().flat_map(|own| own.terms(Usage::Truth));
    terms.filter_map(
        |(term, _)| if let Term::Variable(name) = term { Some(name.as_str()) } else { None },
    )
}

/// Guards whose values are known in this tick.
#[derive(Clone, Default)]
pub struct Knowledge(Vec<(Guard, bool)>);

impl Knowledge {
    pub fn learn(&mut self, guard: &Guard, value: bool) {
        match (guard, value) {
            (Guard::Not(inner), _) => self.learn(inner, !value),
            (Guard::All(all), true) | (Guard::Any(all), false) => {
                all.iter().for_each(|own| self.learn(own, value))
            }
            _ => self.0.push((guard.clone(), value)),
        }
    }

    /// A script may have changed any variable.
    pub fn forget_variables(&mut self) {
        self.0.retain(|(guard, _)| variables_in(guard).next().is_none());
    }

    /// The value of `guard`, or else what is left of it to ask.
    pub fn simplify(&self, guard: &Guard) -> Result<bool, Guard> {
        let rest = match self.reduce(guard, usize::MAX) {
            Ok(value) => return Ok(value),
            Err(rest) => rest,
        };
        let is_impossible = |&value: &bool| {
            let mut more = self.clone();
            more.learn(&rest, value);
            more.0
                .iter()
                .enumerate()
                .any(|(at, (known, value))| more.reduce(known, at) == Ok(!value))
        };
        [true, false].into_iter().find(is_impossible).map(|value| !value).ok_or(rest)
    }

    /// The same by what is known of its parts, apart from the fact at `unused`.
    fn reduce(&self, guard: &Guard, unused: usize) -> Result<bool, Guard> {
        if let Some((_, (_, value))) =
            self.0.iter().enumerate().find(|(at, own)| *at != unused && own.0 == *guard)
        {
            return Ok(*value);
        }
        let (all, decisive, join): (_, _, fn(_) -> _) = match guard {
            Guard::Not(inner) => {
                return self.reduce(inner, unused).map(|own| !own).map_err(|own| !own);
            }
            Guard::All(all) => (all, false, Guard::All),
            Guard::Any(any) => (any, true, Guard::Any),
            _ => return Err(guard.clone()),
        };
        let mut open = Vec::new();
        for own in all {
            match self.reduce(own, unused) {
                Ok(value) if value == decisive => return Ok(decisive),
                Ok(_) => {}
                Err(rest) => open.extend((!open.contains(&rest)).then_some(rest)),
            }
        }
        match open.len() {
            0 => Ok(!decisive),
            1 => Err(open.remove(0)),
            _ => Err(join(open)),
        }
    }
}
