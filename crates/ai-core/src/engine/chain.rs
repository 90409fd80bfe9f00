//! Guards as a jump table.
//!
//! Each condition is a test that holds where to go on true and on false, so `&&`, `||` and `!` cost
//! nothing. A guard that fails can lead on to another, and then one loop finds the first of a whole
//! chain that holds. Chains are built from their end, so a run only ever moves to earlier tests.

use alloc::vec::Vec;

use super::Host;
use crate::{Guard, Site, data::short_cuts::Comparison};

/// Where a chain goes on: a test or, if negative, the owner of the guard that has held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Link(i32);

/// Set in a link to a test that the engine answers. It puts the link beyond the host's table, so
/// that the check of bounds is all that it takes to tell the two sorts apart.
const FOR_ENGINE: i32 = 1 << 30;

impl Link {
    /// The end of a chain in which no guard held.
    pub const END: Self = Self(i32::MIN);
    /// The floor that lets a chain run to its end.
    pub const WHOLE: Self = Self(0);
    /// No chain ends here.
    pub const NOWHERE: Self = Self(i32::MAX);

    /// The end of a chain in which the guard of `owner` held.
    pub fn held(owner: usize) -> Self {
        Self(!(owner as i32))
    }

    /// Its place in the host's table.
    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0 as u32 as usize
    }

    /// The same test without the mark of who answers it.
    #[inline(always)]
    pub(super) fn plain(self) -> Self {
        Self(self.0 & !FOR_ENGINE)
    }

    /// Whose guard held, if a chain ended here for that reason.
    #[inline(always)]
    pub fn owner(self) -> Option<usize> {
        (self < Self::WHOLE && self != Self::END).then_some(!self.0 as usize)
    }
}

/// What a test asks.
#[derive(Clone, Copy, Debug)]
pub enum Ask {
    /// The game's condition with this index.
    Condition(usize),
    /// Whether this state of a chart is active.
    In(usize),
    /// Whether the flag in this slot says that a tree is hearing an event. Asking lowers it.
    Heard(usize),
    /// Whether the expression with this index is true, with a short cut if it has one.
    Expression(usize, Option<Comparison>),
}

/// One entry of the table.
#[derive(Clone, Debug)]
pub struct Test<T> {
    pub(super) asks: T,
    pub(super) owner: u32,
    /// On false, and on true.
    pub(super) next: [Link; 2],
}

/// A brain's tests as a host follows them by itself. Both tables are in the order of the [`Chains`].
#[derive(Clone, Debug)]
pub struct Inlined<C> {
    pub(super) conditions: Vec<Test<C>>,
    pub(super) comparisons: Vec<Test<Comparison>>,
}

impl<C> Inlined<C> {
    pub(super) const EMPTY: Self = Self { conditions: Vec::new(), comparisons: Vec::new() };
}

/// All the chains of one brain. With each test is where the chain goes on if it cannot be answered.
#[derive(Clone, Debug, Default)]
pub struct Chains(Vec<(Test<Ask>, Link)>);

impl Chains {
    /// A chain that gives `owner` if `guard` holds, and otherwise goes on to `rest`.
    pub fn prepend(&mut self, guard: &Guard<Ask>, owner: usize, rest: Link) -> Link {
        self.compile(guard, (owner as u32, rest), [rest, Link::held(owner)])
    }

    fn compile(&mut self, guard: &Guard<Ask>, whole: (u32, Link), [no, yes]: [Link; 2]) -> Link {
        match guard {
            &Guard::Is(asks) => {
                let sort = if let Ask::Condition(_) = asks { 0 } else { FOR_ENGINE };
                self.0.push((Test { asks, owner: whole.0, next: [no, yes] }, whole.1));
                Link((self.0.len() as i32 - 1) | sort)
            }
            Guard::Test(_) => unreachable!("an expression is asked for by its index"),
            Guard::Not(guard) => self.compile(guard, whole, [yes, no]),
            Guard::All(all) => {
                all.iter().rfold(yes, |yes, guard| self.compile(guard, whole, [no, yes]))
            }
            Guard::Any(any) => {
                any.iter().rfold(no, |no, guard| self.compile(guard, whole, [no, yes]))
            }
        }
    }

    /// Where the chain from `at` goes on, past the first tests to which the answer is `known`.
    pub fn skip(&self, mut at: Link, known: impl Fn(Ask) -> Option<bool>) -> Link {
        while let Some((test, _)) = self.0.get(at.plain().index())
            && let Some(answer) = known(test.asks)
        {
            at = test.next[usize::from(answer)];
        }
        at
    }

    /// The floor that stops a run before any guard added so far.
    pub fn floor(&self) -> Link {
        Link(self.0.len() as i32)
    }

    /// The tables for [`Host::follow`], with copies of the game's `conditions` in them.
    pub fn inlined<C: Clone>(&self, conditions: &[C]) -> Inlined<C> {
        // An entry of the other sort is never read, or gives no answer.
        let condition = |asks| {
            conditions.get(if let Ask::Condition(index) = asks { index } else { 0 }).cloned()
        };
        let comparison = |asks| match asks {
            Ask::Expression(_, Some(comparison)) => Some(comparison),
            _ => Some(Comparison::NONE),
        };
        let has_expressions = self.0.iter().any(|own| matches!(own.0.asks, Ask::Expression(..)));
        let mut comparisons = if has_expressions { self.table(comparison) } else { Vec::new() };
        // These go on by whether the variable is in the range.
        comparisons.iter_mut().filter(|own| !own.asks.is_inside).for_each(|own| own.next.reverse());
        Inlined { conditions: self.table(condition), comparisons }
    }

    fn table<T>(&self, inline: impl Fn(Ask) -> Option<T>) -> Vec<Test<T>> {
        let entry =
            |&(Test { asks, owner, next }, _)| Some(Test { asks: inline(asks)?, owner, next });
        self.0.iter().map_while(entry).collect()
    }

    /// Reads guards from `start` until one holds or the chain goes below `floor`, and gives where it
    /// ended. `site` makes a site of an owner. `answer` is for what `host` cannot follow by itself.
    #[inline(always)]
    pub fn run<H: Host + ?Sized>(
        &self,
        (start, floor): (Link, Link),
        (host, site): (&mut H, fn(usize) -> Site),
        mut answer: impl FnMut(&mut H, Ask, Site) -> Option<bool>,
    ) -> Link {
        let mut at = start;
        loop {
            at = host.follow((at, floor), site);
            if at < floor {
                return at;
            }
            core::hint::cold_path();
            let plain = at.plain();
            if plain < floor {
                return at;
            }
            let (Test { asks, owner, next }, rest) = self.0[plain.index()];
            at =
                answer(host, asks, site(owner as usize)).map_or(rest, |own| next[usize::from(own)]);
        }
    }
}
