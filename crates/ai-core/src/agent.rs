//! What a game implements, and what its actions are told about time.

use alloc::boxed::Box;
use core::time::Duration;

use crate::engine::nanos;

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
/// The agent is the blackboard. Whatever must outlast an interruption, such as a half-eaten cake,
/// lives here and not in the brain.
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
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    pub(crate) first: bool,
    /// Nanoseconds, as is `left`.
    pub(crate) elapsed: u64,
    pub(crate) left: u64,
}

impl Turn {
    /// The turn of an action that starts now and may use `dt`.
    #[inline]
    pub fn first(dt: Duration) -> Self {
        Self { first: true, elapsed: 0, left: nanos(dt) }
    }

    /// The turn of an action that has run for `elapsed` and may use `dt` more.
    #[inline]
    pub fn resumed(elapsed: Duration, dt: Duration) -> Self {
        Self { first: false, elapsed: nanos(elapsed), left: nanos(dt) }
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
        if self.elapsed >= nanos(total) { Status::Success } else { Status::Running }
    }
}
