//! The engines know a game's conditions and actions only by index, so that building, handing over
//! and reading files are compiled once and not for every game. This module turns indices back into
//! the game's own values.

use alloc::{format, string::String, vec::Vec};
use core::{
    convert::Infallible,
    fmt,
    mem::{self, ManuallyDrop},
};

use super::{
    Link, Variables,
    chain::{Inlined, Test},
};
use crate::{
    Agent, Note, Observer, Site, Status, Turn,
    data::{Context, DataError, Value, short_cuts::Comparison},
};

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
    pub tests: Inlined<C>,
}

/// The variables of a brain that has any, and one agent's values of them.
pub type Store<'a> = Option<(&'a Variables, &'a mut [Value])>;

impl<C, A> Leaves<C, A> {
    /// None yet.
    pub const EMPTY: Self =
        Self { conditions: Vec::new(), actions: Vec::new(), tests: Inlined::EMPTY };

    /// The host that passes an engine's calls to `agent`, and tells `observer` of them.
    #[inline(always)]
    pub fn host<'a, G, O>(
        &'a self,
        agent: &'a mut G,
        observer: &'a mut O,
        store: Store<'a>,
    ) -> impl Host
    where
        G: Agent<Condition = C, Action = A>,
        O: Observer<C, A>,
    {
        self.host_of::<true, G, O>(agent, observer, store)
    }

    /// The same, but unless `STORE` is set it leaves out all the code that variables need.
    #[inline(always)]
    pub fn host_of<'a, const STORE: bool, G, O>(
        &'a self,
        agent: &'a mut G,
        observer: &'a mut O,
        store: Store<'a>,
    ) -> impl Host
    where
        G: Agent<Condition = C, Action = A>,
        O: Observer<C, A>,
    {
        let Self { conditions, actions, tests: Inlined { conditions: tests, comparisons } } = self;
        let mirrored = store.as_ref().map(|own| own.0).filter(|own| !own.mirrors.is_empty());
        Game::<G, O, STORE> {
            conditions,
            actions,
            tests,
            comparisons,
            agent,
            observer,
            store,
            mirrored,
        }
    }
}

/// An agent with its variables and its observer, as an engine calls them. By default nothing holds
/// and nothing is done.
pub trait Host {
    /// For code that is compiled once for all games.
    fn as_dyn(&mut self) -> &mut dyn Host;

    /// Tells the observer something that names no condition or action.
    fn note(&mut self, note: Note<'_, Infallible, Infallible>);

    /// As [`Observer::LISTENS`].
    fn is_observed(&self) -> bool {
        false
    }

    /// Whether it was given a [`Store`]. For most brains this is known to be false when their tick
    /// is compiled, so what stands behind it costs them nothing.
    fn has_store(&self) -> bool {
        false
    }

    /// The agent's values of the brain's variables.
    fn values(&mut self) -> &mut [Value] {
        &mut []
    }

    /// Runs a chain of the [inlined](super::Chains::inlined) guards from a start to a floor, and
    /// gives where it ended. It stops early at a test that only the engine can answer.
    fn follow(&mut self, (start, _): (Link, Link), _site: fn(usize) -> Site) -> Link {
        start
    }

    /// As [`Agent::check`].
    fn check(&mut self, _: Site, _condition: usize) -> bool {
        false
    }

    /// As [`Agent::score`].
    fn score(&mut self, _: Site, _condition: usize) -> f32 {
        0.0
    }

    /// As [`Agent::value`].
    fn value(&mut self, _: Site, _condition: usize) -> Value {
        Value::Unset
    }

    /// As [`Agent::set_value`].
    fn set_value(&mut self, _condition: usize, _: Value) -> bool {
        false
    }

    /// As [`Agent::run`].
    fn run(&mut self, _part: usize, _action: usize, _: &mut Turn) -> Status {
        Status::Success
    }

    /// As [`Agent::halt`].
    fn halt(&mut self, _part: usize, _action: usize) {}

    /// As [`Agent::perform`].
    fn perform(&mut self, _: Site, _action: usize) {}
}

struct Game<'a, G: Agent, O, const STORE: bool> {
    conditions: &'a [G::Condition],
    actions: &'a [G::Action],
    tests: &'a [Test<G::Condition>],
    comparisons: &'a [Test<Comparison>],
    agent: &'a mut G,
    observer: &'a mut O,
    store: Store<'a>,
    /// The store's variables, if any of them stand for the game's.
    mirrored: Option<&'a Variables>,
}

impl<G: Agent, O: Observer<G::Condition, G::Action>, const STORE: bool> Game<'_, G, O, STORE> {
    /// Makes one `call` of the agent, with the context of `site`.
    #[inline(always)]
    fn call<T>(&mut self, site: Site, call: impl FnOnce(&mut G, &mut Context<'_>) -> T) -> T {
        let mirrored = self.mirrored.filter(|_| STORE);
        mirrored.into_iter().for_each(|variables| self.copy().fill_mirrors(variables));
        let node = if let Site::Part(part) = site { part } else { usize::MAX };
        let store = self.store.as_mut().map(|(variables, values)| (*variables, &mut **values));
        // With nothing to drop if the agent panics, an unused context costs nothing.
        let mut context = ManuallyDrop::new(Context::new(node, store.filter(|_| STORE)));
        let result = call(self.agent, &mut context);
        if let Some(error) = ManuallyDrop::into_inner(context).into_error() {
            self.report(site, &error);
        }
        mirrored.into_iter().for_each(|variables| self.copy().empty_mirrors(variables, site));
        result
    }

    /// For a call that is not inlined, so that this host itself can stay in registers.
    #[inline(always)]
    fn copy(&mut self) -> Game<'_, G, O, STORE> {
        let store = self.store.as_mut().map(|(variables, values)| (*variables, &mut **values));
        Game { agent: &mut *self.agent, observer: &mut *self.observer, store, ..*self }
    }

    #[inline(always)]
    fn report(&mut self, site: Site, error: &DataError) {
        let origin = self.store.as_ref().map_or("", |own| own.0.origin(site));
        self.observer.note(Note::Error { site, origin, expression: "", error });
    }

    /// A leaf cannot ask the agent while the agent runs it, so its ports read copies.
    #[cold]
    #[inline(never)]
    fn fill_mirrors(&mut self, variables: &Variables) {
        for &(slot, condition) in &variables.mirrors {
            let own = self.conditions.get(condition);
            let value = own.map(|own| self.agent.value(own, &Context::none()));
            self.values()[slot] = value.unwrap_or_default();
        }
    }

    #[cold]
    #[inline(never)]
    fn empty_mirrors(&mut self, variables: &Variables, site: Site) {
        for &(slot, condition) in &variables.mirrors {
            let (own, value) = (&variables.slots[slot], mem::take(&mut self.values()[slot]));
            let was_written = mem::take(&mut self.values()[own.watchers[0]]).is_set();
            if was_written && !self.set_value(condition, value) {
                self.report(site, &DataError::ReadOnly(own.name.clone()));
            }
        }
    }

    #[inline(always)]
    fn ask(&mut self, site: Site, condition: &G::Condition) -> bool {
        let value = self.call(site, |agent, context| agent.check_with(condition, context));
        self.observer.note(Note::Checked { site, condition, value });
        value
    }
}

impl<G: Agent, O: Observer<G::Condition, G::Action>, const STORE: bool> Host
    for Game<'_, G, O, STORE>
{
    #[inline(always)]
    fn as_dyn(&mut self) -> &mut dyn Host {
        self
    }

    #[inline(always)]
    fn is_observed(&self) -> bool {
        O::LISTENS
    }

    #[inline(always)]
    fn has_store(&self) -> bool {
        STORE && self.store.is_some()
    }

    #[inline(always)]
    fn values(&mut self) -> &mut [Value] {
        self.store.as_mut().map_or(&mut [], |own| own.1)
    }

    #[inline(always)]
    fn follow(&mut self, (mut at, floor): (Link, Link), site: fn(usize) -> Site) -> Link {
        while at >= floor {
            if let Some(Test { asks, owner, next }) = self.tests.get(at.index()) {
                at = next[usize::from(self.ask(site(*owner as usize), asks))];
            } else if STORE
                && !O::LISTENS
                && at.plain() >= floor
                && let Some(Test { asks, next, .. }) = self.comparisons.get(at.plain().index())
                && let Some(is_in_range) = asks.is_in_range(self.values())
            {
                // Variables seldom change, so a branch that is predicted beats waiting for the value.
                at = if is_in_range {
                    core::hint::cold_path();
                    next[1]
                } else {
                    next[0]
                };
            } else {
                break;
            }
        }
        at
    }

    #[inline(always)]
    fn check(&mut self, site: Site, condition: usize) -> bool {
        self.ask(site, &self.conditions[condition])
    }

    fn score(&mut self, site: Site, condition: usize) -> f32 {
        let condition = &self.conditions[condition];
        let score = self.agent.score(condition);
        self.observer.note(Note::Checked { site, condition, value: score > 0.0 });
        self.observer.note(Note::Scored { site, condition, score });
        score
    }

    fn value(&mut self, site: Site, condition: usize) -> Value {
        let condition = &self.conditions[condition];
        self.call(site, |agent, context| agent.value(condition, context))
    }

    fn set_value(&mut self, condition: usize, value: Value) -> bool {
        self.conditions.get(condition).is_some_and(|own| self.agent.set_value(own, value))
    }

    #[inline(always)]
    fn run(&mut self, part: usize, action: usize, turn: &mut Turn) -> Status {
        let (action, first) = (&self.actions[action], turn.is_first());
        let status = self.call(Site::Part(part), |agent, own| agent.run_with(action, turn, own));
        self.observer.note(Note::Ran { part, action, first, status });
        status
    }

    #[inline(always)]
    fn halt(&mut self, part: usize, action: usize) {
        let action = &self.actions[action];
        self.call(Site::Part(part), |agent, context| agent.halt_with(action, context));
        self.observer.note(Note::Halted { part, action });
    }

    fn perform(&mut self, site: Site, action: usize) {
        let action = &self.actions[action];
        self.call(site, |agent, context| agent.perform_with(action, context));
        self.observer.note(Note::Performed { site, action });
    }

    #[inline(always)]
    fn note(&mut self, note: Note<'_, Infallible, Infallible>) {
        self.observer.note(note.without_leaves());
    }
}
