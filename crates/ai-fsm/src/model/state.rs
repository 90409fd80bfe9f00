//! States as they are written, before a chart is built from them.

use alloc::{string::String, vec::Vec};
use core::{fmt::Debug, mem::take, time::Duration};

use ai_core::engine::{
    name_of,
    nested::{self, Nested},
};

use super::{Effect, Mapping};
use crate::{Name, Transition};

/// A state with everything inside it. `S` names states and `E` is the type of events.
///
/// It is serialised as a flat list of states in document order, each with its depth.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
#[non_exhaustive]
pub struct State<C, A, S = Name, E = Name> {
    /// `None` for the chart itself.
    pub id: Option<S>,
    /// What sort of state it is.
    pub kind: Kind,
    /// What it [runs](Self::run).
    pub action: Option<A>,
    /// What it does on entry.
    pub on_enter: Vec<Effect<A, E>>,
    /// What it does on exit.
    pub on_exit: Vec<Effect<A, E>>,
    /// Where it starts, or where a history leads at first. Empty for the default.
    pub initial: Vec<S>,
    /// What it does on the way there.
    pub on_initial: Vec<Effect<A, E>>,
    /// The state that this region works [only in](Self::only_in).
    pub gate: Option<S>,
    /// Its transitions. Earlier ones win, and any-state ones win over the others.
    pub transitions: Vec<Transition<C, A, S, E>>,
    /// The states inside it.
    pub children: Vec<Self>,
}

/// What sort of thing a [`State`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Kind {
    /// Atomic, or compound if it has children.
    Plain,
    /// [`parallel`]
    Parallel,
    /// [`final_state`] or [`failed_state`]
    Final {
        /// Whether it makes the chart fail, if it is at the top.
        fails: bool,
    },
    /// [`history`] or [`deep_history`]
    History {
        /// Whether it remembers every level.
        deep: bool,
    },
}

impl<C, A, S, E> Nested for State<C, A, S, E> {
    fn inner(&self) -> &[Self] {
        &self.children
    }

    fn inner_mut(&mut self) -> &mut Vec<Self> {
        &mut self.children
    }
}

impl<C, A, S, E> Drop for State<C, A, S, E> {
    fn drop(&mut self) {
        nested::drop_inner(self);
        self.transitions.iter_mut().for_each(|own| own.guard.clear());
    }
}

/// A state. Give it an action with [`run`](State::run) and ways out with [`go`](State::go).
pub fn state<C, A, S, E>(id: S) -> State<C, A, S, E> {
    State::new(Some(id), Kind::Plain)
}

/// A state whose children, its regions, are all active at once.
pub fn parallel<C, A, S, E>(
    id: S,
    regions: impl IntoIterator<Item = State<C, A, S, E>>,
) -> State<C, A, S, E> {
    State::new(Some(id), Kind::Parallel).children(regions)
}

/// A state that completes its parent, which sets off that one's [`on_done`](crate::on_done). At
/// the top of a chart it makes the chart succeed.
pub fn final_state<C, A, S, E>(id: S) -> State<C, A, S, E> {
    State::new(Some(id), Kind::Final { fails: false })
}

/// A [`final_state`] that makes the chart fail if it is at the top.
pub fn failed_state<C, A, S, E>(id: S) -> State<C, A, S, E> {
    State::new(Some(id), Kind::Final { fails: true })
}

/// A target that stands for the child in which its parent was last left. Until then it leads to
/// its own [`initial`](State::initial()) state, or else its parent's.
pub fn history<C, A, S, E>(id: S) -> State<C, A, S, E> {
    State::new(Some(id), Kind::History { deep: false })
}

/// A [`history`] that remembers every level below its parent.
pub fn deep_history<C, A, S, E>(id: S) -> State<C, A, S, E> {
    State::new(Some(id), Kind::History { deep: true })
}

impl<C, A, S, E> State<C, A, S, E> {
    pub(crate) fn new(id: Option<S>, kind: Kind) -> Self {
        Self {
            id,
            kind,
            action: None,
            on_enter: Vec::new(),
            on_exit: Vec::new(),
            initial: Vec::new(),
            on_initial: Vec::new(),
            gate: None,
            transitions: Vec::new(),
            children: Vec::new(),
        }
    }

    /// This state over other types, without its children.
    pub(crate) fn map<D, B, T, F>(
        mut self,
        to: &mut Mapping<'_, C, A, S, E, D, B, T, F>,
    ) -> State<D, B, T, F> {
        State {
            id: self.id.take().map(&mut to.state),
            kind: self.kind,
            action: self.action.take().map(&mut to.action),
            on_enter: to.effects(take(&mut self.on_enter)),
            on_exit: to.effects(take(&mut self.on_exit)),
            initial: self.initial.drain(..).map(&mut to.state).collect(),
            on_initial: to.effects(take(&mut self.on_initial)),
            gate: self.gate.take().map(&mut to.state),
            transitions: self.transitions.drain(..).map(|own| own.map(to)).collect(),
            children: Vec::new(),
        }
    }

    /// Empty for the chart itself.
    pub(crate) fn name(&self) -> String
    where
        S: Debug,
    {
        self.id.as_ref().map_or(String::new(), name_of)
    }

    /// Runs `action` in every tick while the state is active, and halts it on leaving. If it
    /// finishes and no transition takes the result, it starts again in the next tick.
    pub fn run(mut self, action: A) -> Self {
        self.action = Some(action);
        self
    }

    /// Adds a transition. Earlier ones win over later ones, and a child's over its parent's.
    pub fn go(mut self, transition: Transition<C, A, S, E>) -> Self {
        self.transitions.push(transition);
        self
    }

    /// Adds a transition from any state inside this one, which wins over all of theirs.
    ///
    /// It is not taken while its target is active, unless it is to
    /// [`reenter`](Transition::reenter). Unless it is a push, it empties the stack of whatever
    /// was pushed within the states that it leaves.
    pub fn any(self, mut transition: Transition<C, A, S, E>) -> Self {
        transition.options.any = true;
        self.go(transition)
    }

    /// Adds states inside this one. It starts in the first, unless told otherwise.
    pub fn children(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    /// Starts in `state`, which may lie at any depth. Call it again for other regions.
    pub fn initial(mut self, state: S) -> Self {
        self.initial.push(state);
        self
    }

    /// Lets this region work only while `state`, in another region, is active. At other times its
    /// actions are halted, its timers stand still and it takes no transition.
    pub fn only_in(mut self, state: S) -> Self {
        self.gate = Some(state);
        self
    }

    /// [Performs](crate::Agent::perform) `action` on entry.
    pub fn on_enter(mut self, action: A) -> Self {
        self.on_enter.push(Effect::Perform(action));
        self
    }

    /// [Performs](crate::Agent::perform) `action` on exit, after the state's action is halted.
    pub fn on_exit(mut self, action: A) -> Self {
        self.on_exit.push(Effect::Perform(action));
        self
    }

    /// [Raises](Transition::raise) `event` on entry.
    pub fn raise_on_enter(mut self, event: E) -> Self {
        self.on_enter.push(Effect::Raise(event));
        self
    }

    /// [Raises](Transition::raise) `event` on exit.
    pub fn raise_on_exit(mut self, event: E) -> Self {
        self.on_exit.push(Effect::Raise(event));
        self
    }

    /// [Sends](Transition::send) `event` on entry, to arrive after `delay`.
    pub fn send_on_enter(mut self, event: E, delay: Duration) -> Self {
        self.on_enter.push(Effect::Send(event, delay));
        self
    }
}
