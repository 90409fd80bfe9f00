//! How a proof steers an engine: it sets the timers, and decides what chance would.

use crate::data::Value;

/// A timer that is running, as [`Engine::timers`](super::Engine::timers) lists it.
#[derive(Clone, Copy, Debug)]
pub struct Timer {
    /// The node or the state that has it.
    pub part: usize,
    /// Tells it from the others of that part, such as one on the stack.
    pub copy: usize,
    /// Nanoseconds, as is `length`. It is below that, and may be changed to any other such value.
    pub age: u64,
    /// The age at which it ends. For a state with several times, both count from the last that passed.
    pub length: u64,
    /// What its end does.
    pub kind: TimerKind,
}

/// What the end of a [`Timer`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimerKind {
    /// It leaves the rest of the tick to what follows.
    Wait,
    /// It opens a node for what comes later in the tick.
    Cooldown,
    /// It delivers an event, in order with the others of that tick.
    Send,
}

/// What is left to chance, or to the game's scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chance {
    /// The place of the child that this part tries next. One past its last child is none.
    Child(usize),
    /// Whether the random wait that this part is goes on (0), or ends as early (1) or as late (2) in
    /// this tick as it can.
    Wait(usize),
    /// Whether `Math.random` gives its lowest number (0) or its highest (1).
    Number,
}

/// Takes the place of the dice and the scores. A script that replays a proof needs only `choose`.
pub trait Chooser {
    /// One of the `options`, of which there is at least one.
    fn choose(&mut self, chance: Chance, options: &[usize]) -> usize;

    /// Whether the loop `part`, which has now had `count` of its `times` rounds, is over.
    fn is_last_round(&mut self, _part: usize, count: &mut u32, times: u32) -> bool {
        *count >= times
    }

    /// The value in this step of the game's `variable`, which an expression reads.
    fn value_of(&mut self, _variable: usize) -> Value {
        Value::Unset
    }

    /// The answer to a test that what is known of `variable` does not decide.
    fn guess(&mut self, _variable: usize) -> bool {
        false
    }

    /// What is known of `variable` is not enough for an expression.
    fn needs_exactly(&mut self, _variable: usize) {}
}
