//! Transitions as they are written.

use alloc::{string::String, vec, vec::Vec};
use core::time::Duration;

use ai_core::{Guard, Status, engine::nanos, is};

use crate::Name;

/// A way from one state to another: what sets it off, where it leads and what it does on the way.
///
/// Without a target it leaves no state, and only does its actions.
#[derive(Clone, Debug)]
#[must_use]
pub struct Transition<C, A, S = Name, E = Name> {
    pub(crate) trigger: Trigger<E>,
    pub(crate) guard: Guard<Test<C, S>>,
    pub(crate) targets: Vec<S>,
    pub(crate) effects: Vec<Effect<A, E>>,
    pub(crate) marks: Marks,
}

#[derive(Clone, Debug)]
pub(crate) enum Trigger<E> {
    Polled,
    Events(Vec<E>),
    /// The done event of its own state. It is turned into that event when the chart is built.
    Done,
    /// `None` takes either result.
    Result(Option<Status>),
    /// Nanoseconds.
    After(u64),
}

/// What a guard is made of.
#[derive(Clone, Debug)]
pub(crate) enum Test<C, S> {
    Fact(C),
    In(S),
}

/// What entry, exit and transitions do. It takes no time.
#[derive(Clone, Debug)]
pub(crate) enum Effect<A, E> {
    Perform(A),
    Raise(E),
    /// With a delay in nanoseconds.
    Send(E, u64),
    Log(String),
}

impl<A, E> Effect<A, E> {
    pub fn action(&self) -> Option<&A> {
        if let Self::Perform(action) = self { Some(action) } else { None }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Marks {
    pub stack: Option<Stack>,
    pub any: bool,
    pub reenter: bool,
    pub internal: bool,
    pub next_tick: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stack {
    Push = 1,
    Pop = 2,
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

/// A transition for when the state's action succeeds.
///
/// A result that a state ignores goes to its parent, unless that has an action of its own.
pub fn on_success<C, A, S, E>() -> Transition<C, A, S, E> {
    Transition::new(Trigger::Result(Some(Status::Success)))
}

/// A transition for when the state's action fails. See [`on_success`].
pub fn on_failure<C, A, S, E>() -> Transition<C, A, S, E> {
    Transition::new(Trigger::Result(Some(Status::Failure)))
}

/// A transition for when the state's action ends either way. See [`on_success`].
pub fn on_finish<C, A, S, E>() -> Transition<C, A, S, E> {
    Transition::new(Trigger::Result(None))
}

/// A transition for when the state reaches a [final](crate::final_state) child, or each of its
/// regions has.
pub fn on_done<C, A, S, E>() -> Transition<C, A, S, E> {
    Transition::new(Trigger::Done)
}

/// A transition for when the state has been active for `time`. With a guard, it waits from then on
/// until that holds. The rest of the tick goes to the next state.
pub fn after<C, A, S, E>(time: Duration) -> Transition<C, A, S, E> {
    Transition::new(Trigger::After(nanos(time)))
}

impl<C, A, S, E> Transition<C, A, S, E> {
    pub(crate) fn new(trigger: Trigger<E>) -> Self {
        let (targets, effects) = (Vec::new(), Vec::new());
        Self { trigger, guard: Guard::always(), targets, effects, marks: Marks::default() }
    }

    fn and(mut self, guard: Guard<Test<C, S>>) -> Self {
        self.guard = self.guard & guard;
        self
    }

    /// Only if `guard` holds too.
    pub fn when(self, guard: impl Into<Guard<C>>) -> Self {
        self.and(guard.into().map(Test::Fact))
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
        self.marks.stack = Some(Stack::Push);
        self.to(target)
    }

    /// Returns to the place that was last pushed in this region, and starts its actions again. It
    /// is not taken if there is none.
    pub fn pop(mut self) -> Self {
        self.marks.stack = Some(Stack::Pop);
        self
    }

    /// A [`pop`](Self::pop) that leads to `fallback` if nothing was pushed.
    pub fn pop_or(self, fallback: S) -> Self {
        self.pop().to(fallback)
    }

    /// Does not leave its own state, if its targets are inside that.
    pub fn internal(mut self) -> Self {
        self.marks.internal = true;
        self
    }

    /// Lets an [`any`](crate::State::any) transition be taken while its target is active.
    pub fn reenter(mut self) -> Self {
        self.marks.reenter = true;
        self
    }

    /// The states that it enters rest until the next tick: no guard is polled and no action runs.
    /// A tree does the same after its root finishes.
    pub fn next_tick(mut self) -> Self {
        self.marks.next_tick = true;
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
        self.effects.push(Effect::Send(event, nanos(delay)));
        self
    }
}
