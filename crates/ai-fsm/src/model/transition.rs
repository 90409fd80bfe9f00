//! Transitions as they are written.

use alloc::{format, string::String, vec, vec::Vec};
use core::{
    fmt::{self, Debug},
    time::Duration,
};

use ai_core::{
    Guard,
    data::{Event, Expr},
    engine::name_of,
    is,
};

use super::{Dispatch, Effect, effect::INTERNAL};
use crate::Name;

/// A way from one state to another: what sets it off, where it leads and what it does on the way.
///
/// Without a target it leaves no state, and only does its actions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
#[non_exhaustive]
pub struct Transition<C, A, S = Name, E = Name> {
    /// What sets it off.
    pub trigger: Trigger<E>,
    /// What must hold then.
    pub guard: Guard<Test<C, S>>,
    /// Where it leads: one state, or one in each of several regions.
    pub targets: Vec<S>,
    /// What it does between the exits and the entries.
    pub effects: Vec<Effect<A, E, Expr<C>>>,
    /// How it differs from a plain transition.
    pub options: Options,
}

/// What sets a [`Transition`] off.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Trigger<E> {
    /// [`when`] or [`always`]
    Polled,
    /// [`on`], for any of these
    Events(Vec<E>),
    /// [`on_done`]
    Done,
    /// [`on_success`]
    Success,
    /// [`on_failure`]
    Failure,
    /// [`on_finish`]
    Finish,
    /// [`after`]
    After(Duration),
}

/// What a transition's guard is made of. It prints as SCXML writes it.
#[derive(Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Test<C, S> {
    /// One of the agent's conditions holds.
    Condition(C),
    /// This state is active.
    In(S),
}

impl<C: Debug, S: Debug> Debug for Test<C, S> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Condition(condition) => write!(out, "{condition:?}"),
            Self::In(state) => write!(out, "In('{}')", name_of(state)),
        }
    }
}

/// How a [`Transition`] differs from a plain one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Options {
    /// What it does with the stack.
    pub stack: Option<Stack>,
    /// [`State::any`](crate::State::any)
    pub any: bool,
    /// [`Transition::reenter`]
    pub reenter: bool,
    /// [`Transition::internal`]
    pub internal: bool,
    /// [`Transition::next_tick`]
    pub next_tick: bool,
}

/// What a [`Transition`] does with the stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Stack {
    /// [`Transition::push`]
    Push = 1,
    /// [`Transition::pop`]
    Pop = 2,
}

/// The event that a chart raises when `state` is complete.
pub(crate) fn done_event(state: &str) -> String {
    format!("done.state.{state}").trim_end_matches('.').into()
}

/// A transition that is polled: at the start of every tick, and after every other transition. One
/// without a target is taken at most once in a tick.
pub fn when<C, A, S, E>(guard: impl Into<Guard<C>>) -> Transition<C, A, S, E> {
    Transition::new(Trigger::Polled).when(guard)
}

/// A polled transition with no guard, or none but [`if_in`](Transition::if_in).
pub fn always<C, A, S, E>() -> Transition<C, A, S, E> {
    Transition::new(Trigger::Polled)
}

/// A transition on an event equal to `event`. An event that a state ignores goes to its parent.
pub fn on<C, A, S, E>(event: E) -> Transition<C, A, S, E> {
    Transition::new(Trigger::Events(vec![event]))
}

/// The same for an event that has a [payload](Event::payload), which its guard, its scripts and the
/// ports of its actions can read. In a chart whose events are an enum, use [`on`] and [`Event::of`].
pub fn on_event<C, A, S, T>(event: Event<T>) -> Transition<C, A, S> {
    on(event.into())
}

/// A transition for when the state's action succeeds.
///
/// A result that a state ignores goes to its parent, unless that has an action of its own.
pub fn on_success<C, A, S, E>() -> Transition<C, A, S, E> {
    Transition::new(Trigger::Success)
}

/// A transition for when the state's action fails. See [`on_success`].
pub fn on_failure<C, A, S, E>() -> Transition<C, A, S, E> {
    Transition::new(Trigger::Failure)
}

/// A transition for when the state's action ends either way. See [`on_success`].
pub fn on_finish<C, A, S, E>() -> Transition<C, A, S, E> {
    Transition::new(Trigger::Finish)
}

/// A transition for when the state reaches a [final](crate::final_state) child, or each of its
/// regions has.
pub fn on_done<C, A, S, E>() -> Transition<C, A, S, E> {
    Transition::new(Trigger::Done)
}

/// A transition for when the state has been active for `time`. With a guard, it waits from then on
/// until that holds. The rest of the tick goes to the next state.
pub fn after<C, A, S, E>(time: Duration) -> Transition<C, A, S, E> {
    Transition::new(Trigger::After(time))
}

impl<C, A, S, E> Transition<C, A, S, E> {
    pub(crate) fn new(trigger: Trigger<E>) -> Self {
        let (targets, effects) = (Vec::new(), Vec::new());
        Self { trigger, guard: Guard::always(), targets, effects, options: Options::default() }
    }

    fn and(mut self, guard: Guard<Test<C, S>>) -> Self {
        self.guard = self.guard & guard;
        self
    }

    /// Only if `guard` holds too.
    pub fn when(self, guard: impl Into<Guard<C>>) -> Self {
        self.and(guard.into().map(Test::Condition))
    }

    /// Only while `state` is active.
    pub fn if_in(self, state: S) -> Self {
        self.and(is(Test::In(state)))
    }

    /// Only while `state` is not active.
    pub fn unless_in(self, state: S) -> Self {
        self.and(!is(Test::In(state)))
    }

    /// Leads to `target`. Call it again for targets in other regions.
    pub fn to(mut self, target: S) -> Self {
        self.targets.push(target);
        self
    }

    /// Leads to `target`, and keeps the states that it leaves, with their timers, on the stack.
    /// It is not taken while the stack is full.
    pub fn push(mut self, target: S) -> Self {
        self.options.stack = Some(Stack::Push);
        self.to(target)
    }

    /// Returns to the place that was last pushed in this region, and starts its actions again. It
    /// is not taken if there is none.
    pub fn pop(mut self) -> Self {
        self.options.stack = Some(Stack::Pop);
        self
    }

    /// A [`pop`](Self::pop) that leads to `fallback` if nothing was pushed.
    pub fn pop_or(self, fallback: S) -> Self {
        self.pop().to(fallback)
    }

    /// Does not leave its own state, if its targets are inside that.
    pub fn internal(mut self) -> Self {
        self.options.internal = true;
        self
    }

    /// Lets an [`any`](crate::State::any) transition be taken while its target is active.
    pub fn reenter(mut self) -> Self {
        self.options.reenter = true;
        self
    }

    /// The states that it enters rest until the next tick: no guard is polled and no action runs.
    /// A tree does the same after its root finishes.
    pub fn next_tick(mut self) -> Self {
        self.options.next_tick = true;
        self
    }

    /// [Performs](crate::Agent::perform) `action` between the exits and the entries.
    pub fn perform(mut self, action: A) -> Self {
        self.effects.push(Effect::Perform(action));
        self
    }

    /// Tells the observer `text`.
    pub fn log(mut self, text: impl Into<String>) -> Self {
        self.effects.push(Effect::Log(text.into()));
        self
    }

    /// Raises `event`, which is handled as soon as this transition is complete.
    pub fn raise(mut self, event: E) -> Self {
        self.effects.push(Effect::Raise(event));
        self
    }

    /// Puts `event` in the chart's queue, to arrive after `delay` wherever the chart then is.
    pub fn send(mut self, event: E, delay: Duration) -> Self {
        self.effects.push(Effect::Send(event, delay));
        self
    }

    /// Runs a script of assignments between the exits and the entries.
    pub fn script(mut self, script: Expr<C>) -> Self {
        self.effects.push(Effect::Script(script));
        self
    }

    /// [Raises](Self::raise) `event` with the value that `payload` has now.
    pub fn raise_event<T>(self, event: Event<T>, payload: impl Into<Expr<C>>) -> Self {
        self.dispatch(
            payload.into(),
            Dispatch { target: Some(INTERNAL.into()), ..Dispatch::new(event.name().into()) },
        )
    }

    /// [Sends](Self::send) `event` with the value that `payload` has now.
    pub fn send_event<T>(
        self,
        event: Event<T>,
        payload: impl Into<Expr<C>>,
        delay: Duration,
    ) -> Self {
        let delay = Some(alloc::format!("{}s", delay.as_secs_f64()).into());
        self.dispatch(payload.into(), Dispatch { delay, ..Dispatch::new(event.name().into()) })
    }

    fn dispatch(mut self, payload: Expr<C>, dispatch: Dispatch<Expr<C>>) -> Self {
        self.effects.push(Effect::Dispatch(Dispatch { data: Some(payload), ..dispatch }.into()));
        self
    }
}
