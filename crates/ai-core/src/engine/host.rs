//! The engines know a game's conditions and actions only by index, so that building, handing over
//! and reading files are compiled once and not for every game. This module turns indices back into
//! the game's own values.

use alloc::{format, string::String, vec::Vec};
use core::{convert::Infallible, fmt};

use super::{Link, chain::Test};
use crate::{Agent, Note, Observer, Site, Status, Turn};

/// A condition or an action as an engine holds it. It prints as the game's value does.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Indexed {
    /// Its place in the [`Leaves`].
    pub index: usize,
    text: String,
}

impl Indexed {
    /// Adds `leaf` to `table`.
    pub fn add<T: fmt::Debug>(table: &mut Vec<T>, leaf: T) -> Self {
        let text = format!("{:?}", table.push_mut(leaf));
        Self { index: table.len() - 1, text }
    }
}

impl fmt::Debug for Indexed {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text)
    }
}

/// The conditions and actions of one brain: one entry for each use.
#[derive(Clone, Debug)]
pub struct Leaves<C, A> {
    /// The conditions.
    pub conditions: Vec<C>,
    /// The actions.
    pub actions: Vec<A>,
    /// The brain's guards with copies of its conditions, which saves looking each one up.
    pub tests: Vec<Test<C>>,
}

impl<C, A> Leaves<C, A> {
    /// None yet.
    pub const EMPTY: Self = Self { conditions: Vec::new(), actions: Vec::new(), tests: Vec::new() };

    /// The host that passes an engine's calls to `agent`, and tells `observer` of them.
    #[inline(always)]
    pub fn host<'a, G, O>(&'a self, agent: &'a mut G, observer: &'a mut O) -> impl Host
    where
        G: Agent<Condition = C, Action = A>,
        O: Observer<C, A>,
    {
        let Self { conditions, actions, tests } = self;
        Game { conditions, actions, tests, agent, observer }
    }
}

/// An agent and its observer, as an engine calls them.
pub trait Host {
    /// As [`Observer::LISTENS`].
    fn is_observed(&self) -> bool;
    /// As [`Agent::check`].
    fn check(&mut self, site: Site, condition: usize) -> bool;
    /// Runs a chain of the [inlined](super::Chains::inlined) guards from a start to a floor, and
    /// gives where it ended. It stops early at a test that is not one of the game's conditions.
    fn follow(&mut self, (start, _): (Link, Link), _site: fn(usize) -> Site) -> Link {
        start
    }
    /// As [`Agent::score`].
    fn score(&mut self, site: Site, condition: usize) -> f32;
    /// As [`Agent::run`].
    fn run(&mut self, part: usize, action: usize, turn: &mut Turn) -> Status;
    /// As [`Agent::halt`].
    fn halt(&mut self, part: usize, action: usize);
    /// As [`Agent::perform`].
    fn perform(&mut self, site: Site, action: usize);
    /// Tells the observer something that names no condition or action.
    fn note(&mut self, note: Note<'_, Infallible, Infallible>);
}

struct Game<'a, G: Agent, O> {
    conditions: &'a [G::Condition],
    actions: &'a [G::Action],
    tests: &'a [Test<G::Condition>],
    agent: &'a mut G,
    observer: &'a mut O,
}

impl<G: Agent, O: Observer<G::Condition, G::Action>> Game<'_, G, O> {
    #[inline(always)]
    fn ask(&mut self, site: Site, condition: &G::Condition) -> bool {
        let value = self.agent.check(condition);
        self.observer.note(Note::Checked { site, condition, value });
        value
    }
}

impl<G: Agent, O: Observer<G::Condition, G::Action>> Host for Game<'_, G, O> {
    #[inline(always)]
    fn is_observed(&self) -> bool {
        O::LISTENS
    }

    #[inline(always)]
    fn check(&mut self, site: Site, condition: usize) -> bool {
        self.ask(site, &self.conditions[condition])
    }

    #[inline(always)]
    fn follow(&mut self, (mut at, floor): (Link, Link), site: fn(usize) -> Site) -> Link {
        while at >= floor
            && let Some(Test { asks, owner, next }) = self.tests.get(at.index())
        {
            at = next[usize::from(self.ask(site(*owner as usize), asks))];
        }
        at
    }

    fn score(&mut self, site: Site, condition: usize) -> f32 {
        let condition = &self.conditions[condition];
        let score = self.agent.score(condition);
        self.observer.note(Note::Checked { site, condition, value: score > 0.0 });
        self.observer.note(Note::Scored { site, condition, score });
        score
    }

    #[inline(always)]
    fn run(&mut self, part: usize, action: usize, turn: &mut Turn) -> Status {
        let (action, first) = (&self.actions[action], turn.is_first());
        let status = self.agent.run(action, turn);
        self.observer.note(Note::Ran { part, action, first, status });
        status
    }

    #[inline(always)]
    fn halt(&mut self, part: usize, action: usize) {
        let action = &self.actions[action];
        self.agent.halt(action);
        self.observer.note(Note::Halted { part, action });
    }

    fn perform(&mut self, site: Site, action: usize) {
        let action = &self.actions[action];
        self.agent.perform(action);
        self.observer.note(Note::Performed { site, action });
    }

    #[inline(always)]
    fn note(&mut self, note: Note<'_, Infallible, Infallible>) {
        self.observer.note(match note {
            Note::Entered { part } => Note::Entered { part },
            Note::Exited { part } => Note::Exited { part },
            Note::Finished { part, status } => Note::Finished { part, status },
            Note::Logged { site, text } => Note::Logged { site, text },
            Note::Took { edge, cause } => Note::Took { edge, cause },
            Note::Ring { edges } => Note::Ring { edges },
            Note::Refused { site, why } => Note::Refused { site, why },
            Note::Checked { condition: never, .. }
            | Note::Scored { condition: never, .. }
            | Note::Ran { action: never, .. }
            | Note::Halted { action: never, .. }
            | Note::Performed { action: never, .. } => match *never {},
        });
    }
}
