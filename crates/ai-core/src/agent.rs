//! What a game implements, and what its actions are told about time.

use alloc::boxed::Box;
use core::{fmt, time::Duration};

use crate::{
    data::{Context, Value},
    engine::{Chooser, nanos},
};

/// Where an action, a node or a whole brain stands after a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
// As wide as an index, so that an enum of either is passed in two registers and not through memory.
#[repr(usize)]
pub enum Status {
    /// Not finished: it used the whole tick and wants another.
    Running,
    /// Finished, and did what it set out to do.
    Success,
    /// Finished without doing so.
    Failure,
}

impl From<bool> for Status {
    #[inline]
    fn from(success: bool) -> Self {
        if success { Self::Success } else { Self::Failure }
    }
}

/// A character as a brain sees it: questions to ask and things to do.
///
/// What belongs to the character, such as a half-eaten cake, lives here. What only the brain needs
/// can be one of its [variables](crate::data).
///
/// Most games need only `check`, `run` and perhaps `halt`. An engine calls these through the methods
/// that end in `_with`. Implement those to use a leaf's ports, or to know which node calls it.
pub trait Agent {
    /// The questions, usually an enum.
    type Condition;
    /// The things to do, usually an enum.
    type Action;

    /// Whether `condition` holds now.
    fn check(&self, condition: &Self::Condition) -> bool;

    /// Does one tick of `action`.
    ///
    /// Every started action ends exactly once: it returns a result here, or it is
    /// [halted](Self::halt).
    fn run(&mut self, action: &Self::Action, turn: &mut Turn) -> Status;

    /// Stops a running action that the brain no longer wants.
    #[inline]
    fn halt(&mut self, action: &Self::Action) {
        let _ = action;
    }

    /// Does an action that cannot take time: a chart's entry, exit and transition actions and a
    /// tree's clean-up. By default it is run once with no time, and halted if it asks for more.
    fn perform(&mut self, action: &Self::Action) {
        if self.run(action, &mut Turn::first(Duration::ZERO)) == Status::Running {
            self.halt(action);
        }
    }

    /// How strongly `condition` holds, for a utility selector. By default 1 or 0.
    fn score(&self, condition: &Self::Condition) -> f32 {
        f32::from(u8::from(self.check(condition)))
    }

    /// [`check`](Self::check), with the variables that the condition's ports can read.
    #[inline(always)]
    fn check_with(&self, condition: &Self::Condition, context: &Context<'_>) -> bool {
        let _ = context;
        self.check(condition)
    }

    /// [`run`](Self::run), with the action's node and variables. If all your actions are here, `run`
    /// can be `self.run_with(action, turn, &mut Context::none())`.
    #[inline(always)]
    fn run_with(
        &mut self,
        action: &Self::Action,
        turn: &mut Turn,
        context: &mut Context<'_>,
    ) -> Status {
        let _ = context;
        self.run(action, turn)
    }

    /// [`halt`](Self::halt), likewise.
    #[inline(always)]
    fn halt_with(&mut self, action: &Self::Action, context: &mut Context<'_>) {
        let _ = context;
        self.halt(action);
    }

    /// [`perform`](Self::perform), likewise. For an action that has ports, the default does with
    /// `run_with` and `halt_with` what that of `perform` does.
    fn perform_with(&mut self, action: &Self::Action, context: &mut Context<'_>) {
        if !context.has_ports {
            self.perform(action);
        } else if self.run_with(action, &mut Turn::first(Duration::ZERO), context)
            == Status::Running
        {
            self.halt_with(action, context);
        }
    }

    /// The value of one of the game's own variables, such as its health, for an expression. They
    /// are among the conditions, so that they have names and parameters. By default, whether it holds.
    fn value(&self, variable: &Self::Condition, context: &Context<'_>) -> Value {
        Value::Bool(self.check_with(variable, context))
    }

    /// Sets one of the game's own variables, for a script or an output port. Says whether it did.
    fn set_value(&mut self, variable: &Self::Condition, value: Value) -> bool {
        let _ = (variable, value);
        false
    }

    /// The agent has gone on in another brain, by a patch or a handover. Each pair is the old and
    /// the new [node](Context::node) of an action that is still running.
    fn renumber(&mut self, moves: &[(usize, usize)]) {
        let _ = moves;
    }

    /// Only the agents of proofs and scripts have one.
    #[doc(hidden)]
    #[inline(always)]
    fn chooser(&mut self) -> Option<&mut dyn Chooser> {
        None
    }
}

/// So that a borrowed, a boxed or a `dyn` agent can be ticked.
macro_rules! forward_agent {
    ($($pointer:ty),*) => {$(
        impl<G: Agent + ?Sized> Agent for $pointer {
            type Condition = G::Condition;
            type Action = G::Action;

            #[inline]
            fn check(&self, condition: &G::Condition) -> bool {
                G::check(self, condition)
            }

            #[inline]
            fn run(&mut self, action: &G::Action, turn: &mut Turn) -> Status {
                G::run(self, action, turn)
            }

            #[inline]
            fn halt(&mut self, action: &G::Action) {
                G::halt(self, action);
            }

            fn perform(&mut self, action: &G::Action) {
                G::perform(self, action);
            }

            fn score(&self, condition: &G::Condition) -> f32 {
                G::score(self, condition)
            }

            #[inline]
            fn check_with(&self, condition: &G::Condition, context: &Context<'_>) -> bool {
                G::check_with(self, condition, context)
            }

            #[inline]
            fn run_with(&mut self, own: &G::Action, turn: &mut Turn, with: &mut Context) -> Status {
                G::run_with(self, own, turn, with)
            }

            #[inline]
            fn halt_with(&mut self, action: &G::Action, context: &mut Context<'_>) {
                G::halt_with(self, action, context);
            }

            fn perform_with(&mut self, action: &G::Action, context: &mut Context<'_>) {
                G::perform_with(self, action, context);
            }

            fn value(&self, variable: &G::Condition, context: &Context<'_>) -> Value {
                G::value(self, variable, context)
            }

            fn set_value(&mut self, variable: &G::Condition, value: Value) -> bool {
                G::set_value(self, variable, value)
            }

            fn renumber(&mut self, moves: &[(usize, usize)]) {
                G::renumber(self, moves);
            }

            #[inline(always)]
            fn chooser(&mut self) -> Option<&mut dyn Chooser> {
                G::chooser(self)
            }
        }
    )*};
}

forward_agent!(&mut G, Box<G>);

/// An action's share of one tick.
///
/// An action that finishes passes what it has not [spent](Self::spend) to the next one, so a
/// sequence of timed steps keeps time at any frame rate. One that keeps running uses it all.
///
/// ```
/// use ai_core::{Status, Turn};
/// use std::time::Duration;
///
/// let ms = Duration::from_millis;
/// let mut turn = Turn::resumed(ms(950), ms(100));
/// assert_eq!(turn.wait(ms(1000)), Status::Success);
/// assert_eq!(turn.left(), ms(50));
/// ```
#[derive(Clone)]
pub struct Turn {
    pub(crate) first: bool,
    /// Nanoseconds, as are the next two.
    pub(crate) elapsed: u64,
    pub(crate) left: u64,
    /// How long after this turn the action expects to end or to have work again, if it has said.
    pub(crate) due: u64,
    /// Whether it has nothing to do until then.
    pub(crate) sleeps: bool,
}

/// What an action has said of its sleep is a hint, and no part of its share of the tick.
impl PartialEq for Turn {
    fn eq(&self, other: &Self) -> bool {
        (self.first, self.elapsed, self.left) == (other.first, other.elapsed, other.left)
    }
}

impl Eq for Turn {}

impl fmt::Debug for Turn {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { first, elapsed, left, .. } = self;
        out.debug_struct("Turn")
            .field("first", first)
            .field("elapsed", elapsed)
            .field("left", left)
            .finish()
    }
}

impl Turn {
    #[inline(always)]
    pub(crate) fn new(first: bool, elapsed: u64, left: u64) -> Self {
        Self { first, elapsed, left, due: u64::MAX, sleeps: false }
    }

    /// The turn of an action that starts now and may use `dt`.
    #[inline]
    pub fn first(dt: Duration) -> Self {
        Self::new(true, 0, nanos(dt))
    }

    /// The turn of an action that has run for `elapsed` and may use `dt` more.
    #[inline]
    pub fn resumed(elapsed: Duration, dt: Duration) -> Self {
        Self::new(false, nanos(elapsed), nanos(dt))
    }

    /// Whether the action starts now. It also starts again after an interruption.
    #[inline]
    pub fn is_first(&self) -> bool {
        self.first
    }

    /// How long the action has run since it started.
    #[inline]
    pub fn elapsed(&self) -> Duration {
        Duration::from_nanos(self.elapsed)
    }

    /// What remains of this tick. Zero when earlier actions spent all of it.
    #[inline]
    pub fn left(&self) -> Duration {
        Duration::from_nanos(self.left)
    }

    /// Uses up `time`, or all that is left if that is less.
    #[inline]
    pub fn spend(&mut self, time: Duration) {
        let spent = nanos(time).min(self.left);
        self.left -= spent;
        self.elapsed = self.elapsed.saturating_add(spent);
    }

    /// Spends time until the action has run for `total`: success from then on, running before.
    #[inline]
    pub fn wait(&mut self, total: Duration) -> Status {
        self.spend(total.saturating_sub(self.elapsed()));
        if self.elapsed >= nanos(total) {
            return Status::Success;
        }
        self.due = self.due.min(nanos(total) - self.elapsed);
        Status::Running
    }

    /// Gives `Running`, and tells a [`Scheduler`](crate::Scheduler) that the action has nothing to do
    /// for `time` after this tick. `Duration::MAX` is until the game wakes the agent.
    ///
    /// The action may be run sooner all the same: with no schedule, or when something else wakes the
    /// agent. So go by [`elapsed`](Self::elapsed) or by the world, and never by the number of turns.
    #[inline]
    pub fn sleep(&mut self, time: Duration) -> Status {
        (self.due, self.sleeps) = (self.due.min(nanos(time)), true);
        Status::Running
    }

    /// [Waits](Self::wait) until the action has run for `total`, and [sleeps](Self::sleep) meanwhile.
    #[inline]
    pub fn sleep_until(&mut self, total: Duration) -> Status {
        self.sleeps = true;
        self.wait(total)
    }
}
