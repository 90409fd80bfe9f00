//! The engines know a game's conditions and actions only by index, so that building, handing over
//! and reading files are compiled once and not for every game. They call the game through a [`Host`].

use alloc::{format, string::String, vec::Vec};
use core::{convert::Infallible, fmt};

use super::{Chooser, Engine, Extras, Link, chain::Inlined, nest_action};
use crate::{Note, Refusal, Site, Status, Turn, data::Value};

/// A condition or an action as an engine holds it. It prints as the game's value does.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Indexed {
    /// Its place in the [`Leaves`].
    pub index: usize,
    text: String,
}

impl Indexed {
    /// The one at `index`, which prints as `text`.
    pub fn new(index: usize, text: String) -> Self {
        Self { index, text }
    }

    /// Adds `leaf` to `table`.
    pub fn add<T: fmt::Debug>(table: &mut Vec<T>, leaf: T) -> Self {
        let text = format!("{:?}", table.push_mut(leaf));
        Self { index: table.len() - 1, text }
    }

    /// The action that stands for the brain in `nest`, which is a `noun`.
    pub fn of_nest(nest: usize, noun: &str) -> Self {
        Self { index: nest_action(nest), text: noun.into() }
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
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
    pub tests: Inlined<C>,
}

/// What is done with an inner brain, its words and its own host.
pub type Within<'a> = &'a mut dyn FnMut(&dyn Engine, &mut [u32], &mut dyn Host);

/// An agent with its variables and its observer, as an engine calls them. By default nothing holds
/// and nothing is done.
pub trait Host {
    /// For code that is compiled once for all games.
    fn as_dyn(&mut self) -> &mut dyn Host;

    /// Tells the observer something that names no condition or action.
    fn note(&mut self, note: Note<'_, Infallible, Infallible>);

    /// As [`Observer::LISTENS`](crate::Observer::LISTENS).
    fn is_observed(&self) -> bool {
        false
    }

    /// Whether it was given a [`Store`](super::Store). For most brains this is known to be false when their tick
    /// is compiled, so what stands behind it costs them nothing.
    fn has_store(&self) -> bool {
        false
    }

    /// The agent's values of the brain's variables.
    fn values(&mut self) -> &mut [Value] {
        &mut []
    }

    /// The agent's events and inner brains, if the brain has mail.
    fn extras(&mut self) -> Option<&mut Extras> {
        None
    }

    /// Does some work on the brain in a nest.
    fn within(&mut self, _nest: usize, _: Within<'_>) {}

    /// Where the parts of its brain begin among those of the whole. Only an inner brain's is not 0.
    fn first_part(&self) -> usize {
        0
    }

    /// What takes the place of the dice and the scores, in a proof or its replay.
    fn chooser(&mut self) -> Option<&mut dyn Chooser> {
        None
    }

    /// Counts `work` towards the limit of the tick, and says whether it is within that.
    fn spend(&mut self, _work: usize) -> bool {
        true
    }

    /// Runs a chain of the [inlined](super::Chains::inlined) guards from a start to a floor, and
    /// gives where it ended. It stops early at a test that only the engine can answer.
    fn follow(&mut self, (start, _): (Link, Link), _site: fn(usize) -> Site) -> Link {
        start
    }

    /// As [`Agent::check`](crate::Agent::check).
    fn check(&mut self, _: Site, _condition: usize) -> bool {
        false
    }

    /// As [`Agent::score`](crate::Agent::score).
    fn score(&mut self, _: Site, _condition: usize) -> f32 {
        0.0
    }

    /// As [`Agent::value`](crate::Agent::value).
    fn value(&mut self, _: Site, _condition: usize) -> Value {
        Value::Unset
    }

    /// As [`Agent::set_value`](crate::Agent::set_value).
    fn set_value(&mut self, _condition: usize, _: Value) -> bool {
        false
    }

    /// As [`Agent::run`](crate::Agent::run).
    fn run(&mut self, _part: usize, _action: usize, _: &mut Turn) -> Status {
        Status::Success
    }

    /// As [`Agent::halt`](crate::Agent::halt).
    fn halt(&mut self, _part: usize, _action: usize) {}

    /// As [`Agent::perform`](crate::Agent::perform).
    fn perform(&mut self, _: Site, _action: usize) {}
}

/// A host for which nothing holds, and which does nothing.
#[derive(Default)]
pub struct Nobody {
    /// The transition at which the limit on transitions was reached, if it was.
    pub gave_up_at: Option<usize>,
}

impl Host for Nobody {
    fn as_dyn(&mut self) -> &mut dyn Host {
        self
    }

    fn note(&mut self, note: Note<'_, Infallible, Infallible>) {
        if let Note::Refused { site: Site::Edge(edge), why: Refusal::TooManySteps } = note {
            self.gave_up_at = Some(edge);
        }
    }
}
