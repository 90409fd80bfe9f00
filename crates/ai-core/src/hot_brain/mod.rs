//! A brain that can be replaced while its agents run.

#[cfg(feature = "files")]
mod files;

use alloc::{collections::VecDeque, string::String, vec::Vec};
use core::time::Duration;

use crate::{
    Agent, AnyBrain, Brain, Edit, Handover, Observer, Outline, Patch, Phase, PostError, RunState,
    Status, Turn, WrongState,
    data::{Data, DataError, Event, Value, Var},
    engine::{Explore, Leaves},
    limits,
};

/// A tree or a chart that can be replaced while its agents run, as when its file is edited.
///
/// It remembers its earlier versions, and accepts their run states. Each agent is [patched](Patch) in
/// its next tick, when it is at hand to have its actions halted, so the game needs no loop for that.
/// Until then, [`active`](Brain::active) and [`variables`](Brain::variables) speak of its old version.
/// A state that has missed more than [`limits::VERSIONS`] replacements is refused.
///
/// As an [`AnyBrain`], it does not take the engines' short cuts.
#[derive(Clone, Debug)]
pub struct HotBrain<C, A> {
    current: AnyBrain<C, A>,
    /// Oldest first.
    earlier: VecDeque<Version<C, A>>,
    fingerprint: u64,
    #[cfg(feature = "files")]
    origin: files::Origin,
}

#[derive(Clone, Debug)]
struct Version<C, A> {
    brain: AnyBrain<C, A>,
    /// To the next version, unless that has the other form.
    patch: Option<Patch<C, A>>,
}

fn owns<C, A>(brain: &AnyBrain<C, A>, state: &RunState) -> bool {
    brain.parts().0.layout().read(state).is_ok()
}

/// Names of nodes are not part of what ties a state to a brain, but an edit may change only those.
fn fingerprint<C, A>(brain: &AnyBrain<C, A>) -> u64 {
    brain.fingerprint() << 32 | brain.outline().fingerprint()
}

impl<C: Clone, A: Clone + PartialEq> HotBrain<C, A> {
    /// Its first version.
    pub fn new(brain: impl Into<AnyBrain<C, A>>) -> Self {
        let current = brain.into();
        Self {
            earlier: VecDeque::new(),
            fingerprint: fingerprint(&current),
            #[cfg(feature = "files")]
            origin: files::Origin::of(&current),
            current,
        }
    }

    /// The version that agents are brought to.
    pub fn current(&self) -> &AnyBrain<C, A> {
        &self.current
    }

    /// Makes `brain` the current version, and tells what that edit did. If it has the other form there
    /// is no such list, and agents are [handed over](Brain::take_over).
    pub fn replace(&mut self, brain: impl Into<AnyBrain<C, A>>) -> Vec<Edit> {
        let brain = core::mem::replace(&mut self.current, brain.into());
        self.fingerprint = fingerprint(&self.current);
        let patch = self.current.patch_from(&brain);
        let edits = patch.as_ref().map(Patch::edits).unwrap_or_default();
        if !owns(&self.current, &brain.spawn()) {
            self.earlier.push_back(Version { brain, patch });
            self.earlier.drain(..self.earlier.len().saturating_sub(limits::VERSIONS));
        }
        edits
    }

    /// Brings `state` to the current version now, as its next tick would: before a save, say.
    pub fn catch_up<G>(&self, state: &mut RunState, agent: &mut G) -> Result<(), WrongState>
    where
        G: Agent<Condition = C, Action = A>,
    {
        let Some(first) = self.version_of(state)? else { return Ok(()) };
        for (number, version) in self.earlier.iter().enumerate().skip(first) {
            let next = self.earlier.get(number + 1).map_or(&self.current, |next| &next.brain);
            match &version.patch {
                Some(patch) => drop(patch.apply(state, agent)?),
                None => *state = next.take_over(&version.brain.hand_over(state)?, agent),
            }
        }
        Ok(())
    }

    /// Its place among the earlier versions, unless it is of the current one.
    fn version_of(&self, state: &RunState) -> Result<Option<usize>, WrongState> {
        if owns(&self.current, state) {
            return Ok(None);
        }
        self.earlier.iter().rposition(|own| owns(&own.brain, state)).map(Some).ok_or(WrongState)
    }

    fn owner(&self, state: &RunState) -> Result<&AnyBrain<C, A>, WrongState> {
        Ok(self.version_of(state)?.map_or(&self.current, |number| &self.earlier[number].brain))
    }
}

impl<C: Clone, A: Clone + PartialEq> Brain for HotBrain<C, A> {
    type Condition = C;
    type Action = A;
    type State = RunState;

    fn spawn(&self) -> RunState {
        self.current.spawn()
    }

    fn tick_with<G, O>(
        &self,
        state: &mut RunState,
        agent: &mut G,
        turn: &mut Turn,
        observer: &mut O,
    ) -> Result<Status, WrongState>
    where
        G: Agent<Condition = C, Action = A>,
        O: Observer<C, A>,
    {
        self.catch_up(state, agent)?;
        self.current.tick_with(state, agent, turn, observer)
    }

    fn start_with<G, O>(
        &self,
        state: &mut RunState,
        agent: &mut G,
        observer: &mut O,
    ) -> Result<(), WrongState>
    where
        G: Agent<Condition = C, Action = A>,
        O: Observer<C, A>,
    {
        self.catch_up(state, agent)?;
        self.current.start_with(state, agent, observer)
    }

    fn post_event<T: Data>(
        &self,
        state: &mut RunState,
        event: &Event<T>,
        payload: T,
    ) -> Result<(), PostError> {
        self.owner(state)?.post_event(state, event, payload)
    }

    fn send_event_with<G, O, T: Data>(
        &self,
        state: &mut RunState,
        agent: &mut G,
        event: (&Event<T>, T),
        observer: &mut O,
    ) -> Result<Status, PostError>
    where
        G: Agent<Condition = C, Action = A>,
        O: Observer<C, A>,
    {
        self.catch_up(state, agent)?;
        self.current.send_event_with(state, agent, event, observer)
    }

    fn halt<G>(&self, state: &mut RunState, agent: &mut G) -> Result<(), WrongState>
    where
        G: Agent<Condition = C, Action = A>,
    {
        self.catch_up(state, agent)?;
        self.current.halt(state, agent)
    }

    fn pass_time(&self, state: &mut RunState, time: Duration) -> Result<Duration, WrongState> {
        self.owner(state)?.pass_time(state, time)
    }

    fn rehearse<G>(
        &self,
        state: &RunState,
        agent: &mut G,
        spare: &mut [RunState; 2],
    ) -> Option<Duration>
    where
        G: Agent<Condition = C, Action = A>,
    {
        self.current.rehearse(state, agent, spare)
    }

    fn hand_over(&self, state: &RunState) -> Result<Handover<A>, WrongState> {
        self.owner(state)?.hand_over(state)
    }

    fn take_over<G>(&self, handover: &Handover<A>, agent: &mut G) -> RunState
    where
        G: Agent<Condition = C, Action = A>,
    {
        self.current.take_over(handover, agent)
    }

    fn outline(&self) -> Outline {
        self.current.outline()
    }

    fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    fn leaf_table(&self) -> Option<&Leaves<C, A>> {
        self.current.leaf_table()
    }

    fn read_condition<G>(&self, state: &mut RunState, agent: &mut G, place: usize) -> Value
    where
        G: Agent<Condition = C, Action = A>,
    {
        let caught_up = self.catch_up(state, agent);
        caught_up.map_or(Value::Unset, |()| self.current.read_condition(state, agent, place))
    }

    fn active(&self, state: &RunState) -> Result<Vec<(usize, Phase)>, WrongState> {
        self.owner(state)?.active(state)
    }

    fn variables(&self, state: &RunState) -> Result<Vec<(String, Value)>, WrongState> {
        self.owner(state)?.variables(state)
    }

    fn variable<T: Data>(&self, state: &RunState, variable: &Var<T>) -> Result<T, DataError> {
        self.owner(state)?.variable(state, variable)
    }

    fn set_variable<T: Data>(
        &self,
        state: &mut RunState,
        variable: &Var<T>,
        value: T,
    ) -> Result<(), DataError> {
        self.owner(state)?.set_variable(state, variable, value)
    }
}
