//! States as they are written, before a chart is built from them.

use alloc::{string::String, vec::Vec};
use core::{fmt::Debug, time::Duration};

use ai_core::{
    AnyBrain, Inner,
    data::{Data, Expr, Var},
    engine::{
        name_of,
        nested::{self, Nested},
    },
};

use super::{Effect, Invoke, Variable};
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
    /// The brain that it [runs](Self::run_brain) in place of an action.
    pub brain: Option<Inner<C, A>>,
    /// What it does on entry. The chart itself can only run scripts, when it starts.
    pub on_enter: Vec<Effect<A, E, Expr<C>>>,
    /// What it does on exit.
    pub on_exit: Vec<Effect<A, E, Expr<C>>>,
    /// Where it starts, or where a history leads at first. Empty for the default.
    pub initial: Vec<S>,
    /// What it does on the way there.
    pub on_initial: Vec<Effect<A, E, Expr<C>>>,
    /// The state that this region works [only in](Self::only_in).
    pub gate: Option<S>,
    /// The variables that it [declares](Self::declare).
    pub variables: Vec<Variable<C>>,
    /// The events that it [defers](Self::defer).
    pub deferred: Vec<E>,
    /// The charts that it invokes.
    pub invokes: Vec<Invoke<C, A, E>>,
    /// For a final state, the payload of the event that says that its parent is done.
    pub done_data: Option<Expr<C>>,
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
            brain: None,
            variables: Vec::new(),
            deferred: Vec::new(),
            invokes: Vec::new(),
            done_data: None,
            on_enter: Vec::new(),
            on_exit: Vec::new(),
            initial: Vec::new(),
            on_initial: Vec::new(),
            gate: None,
            transitions: Vec::new(),
            children: Vec::new(),
        }
    }

    /// The brain that it runs, and then those that it invokes.
    pub fn inner_brains(&self) -> impl Iterator<Item = &Inner<C, A>> {
        self.brain.iter().chain(self.invokes.iter().flat_map(|own| &own.charts).map(|own| &own.1))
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

    /// Runs a tree or a chart as it would an action. That hears the events that come to this chart,
    /// and a variable that both have is one variable. After a [push](Transition::push) and its pop,
    /// it goes on where it was.
    pub fn run_brain(mut self, brain: impl Into<AnyBrain<C, A>>) -> Self {
        self.brain = Some(brain.into().into());
        self
    }

    /// Keeps `event` waiting while this state is active, unless a transition of its own, of a state
    /// inside it or in another region takes it. It is handled as soon as no active state defers it.
    pub fn defer(mut self, event: impl Into<E>) -> Self {
        self.deferred.push(event.into());
        self
    }

    /// Declares a variable of the whole chart that a port uses, or that the game sets. One that only
    /// scripts use needs no declaration.
    pub fn declare<T>(mut self, variable: Var<T>) -> Self {
        self.variables.push(Variable { is_open: true, ..Variable::new(variable.name(), None) });
        self
    }

    /// Gives a variable of the whole chart the value that every agent starts with.
    pub fn starting<T: Data>(mut self, variable: Var<T>, value: T) -> Self {
        self.variables.push(Variable::new(variable.name(), Some(value.into())));
        self
    }

    /// Runs a script of assignments on entry.
    pub fn script_on_enter(mut self, script: Expr<C>) -> Self {
        self.on_enter.push(Effect::Script(script));
        self
    }

    /// Runs a script of assignments on exit.
    pub fn script_on_exit(mut self, script: Expr<C>) -> Self {
        self.on_exit.push(Effect::Script(script));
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
