//! The engines know a game's conditions and actions only by index, so that building, handing over
//! and reading files are compiled once and not for every game. This module turns indices back into
//! the game's own values.

use alloc::{format, string::String, vec::Vec};
use core::{convert::Infallible, fmt};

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
}

impl<C, A> Leaves<C, A> {
    /// None yet.
    pub const EMPTY: Self = Self { conditions: Vec::new(), actions: Vec::new() };

    /// The host that passes an engine's calls to `agent`, and tells `observer` of them.
    #[inline(always)]
    pub fn host<'a, G, O>(&'a self, agent: &'a mut G, observer: &'a mut O) -> impl Host
    where
        G: Agent<Condition = C, Action = A>,
        O: Observer<C, A>,
    {
        Game { conditions: &self.conditions, actions: &self.actions, agent, observer }
    }
}

/// An agent and its observer, as an engine calls them.
pub trait Host {
    /// As [`Observer::LISTENS`].
    fn is_observed(&self) -> bool;
    /// As [`Agent::check`].
    fn check(&mut self, site: Site, condition: usize) -> bool;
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
    agent: &'a mut G,
    observer: &'a mut O,
}

impl<G: Agent, O: Observer<G::Condition, G::Action>> Host for Game<'_, G, O> {
    #[inline(always)]
    fn is_observed(&self) -> bool {
        O::LISTENS
    }

    #[inline(always)]
    fn check(&mut self, site: Site, condition: usize) -> bool {
        let condition = &self.conditions[condition];
        let value = self.agent.check(condition);
        self.observer.note(Note::Checked { site, condition, value });
        value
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
