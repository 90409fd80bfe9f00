//! Guards as a jump table.
//!
//! Each condition is a test that holds where to go on true and on false, so `&&`, `||` and `!` cost
//! nothing. A guard that fails can lead on to another, and then one loop finds the first of a whole
//! chain that holds. Chains are built from their end, so a run only ever moves to earlier tests.

use alloc::vec::Vec;

use crate::Guard;

/// Where a chain goes on: a test or, if negative, the owner of the guard that has held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Link(i32);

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

    /// Whose guard held, if a chain ended here for that reason.
    #[inline(always)]
    pub fn owner(self) -> Option<usize> {
        (self < Self::WHOLE && self != Self::END).then_some(!self.0 as usize)
    }
}

#[derive(Clone, Debug)]
struct Test<C> {
    condition: C,
    owner: u32,
    /// On false, and on true.
    next: [Link; 2],
}

/// All the chains of one brain.
#[derive(Clone, Debug)]
pub struct Chains<C>(Vec<Test<C>>);

impl<C> Default for Chains<C> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<C: Clone> Chains<C> {
    /// A chain that gives `owner` if `guard` holds, and otherwise goes on to `rest`.
    pub fn prepend(&mut self, guard: &Guard<C>, owner: usize, rest: Link) -> Link {
        self.compile(guard, owner as u32, [rest, Link::held(owner)])
    }

    fn compile(&mut self, guard: &Guard<C>, owner: u32, [no, yes]: [Link; 2]) -> Link {
        match guard {
            Guard::Is(condition) => {
                self.0.push(Test { condition: condition.clone(), owner, next: [no, yes] });
                Link(self.0.len() as i32 - 1)
            }
            Guard::Not(guard) => self.compile(guard, owner, [yes, no]),
            Guard::All(all) => {
                all.iter().rfold(yes, |yes, guard| self.compile(guard, owner, [no, yes]))
            }
            Guard::Any(any) => {
                any.iter().rfold(no, |no, guard| self.compile(guard, owner, [no, yes]))
            }
        }
    }
}

impl<C> Chains<C> {
    /// The floor that stops a run before any guard added so far.
    pub fn floor(&self) -> Link {
        Link(self.0.len() as i32)
    }

    /// Reads guards from `start` until one holds or the chain goes below `floor`, and gives where it
    /// ended. `check` is given each condition with its owner.
    #[inline(always)]
    pub fn run(&self, start: Link, floor: Link, mut check: impl FnMut(&C, usize) -> bool) -> Link {
        let (tests, mut at) = (self.0.as_slice(), start);
        while at >= floor {
            let test = &tests[at.0 as u32 as usize];
            at = test.next[usize::from(check(&test.condition, test.owner as usize))];
        }
        at
    }
}
