//! An agent that answers by chance.

use std::{cell::Cell, collections::BTreeSet, time::Duration};

use ai_bt::{Agent, Brain, Leaf, Note, Status, Turn};
use ai_core::engine::mix;

/// Gives a new random answer to every call, and panics if an action is not started, run and ended
/// in that order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Gambler {
    dice: Cell<u64>,
    /// Whether a condition keeps its value until the next roll, however often it is asked.
    pub is_steady: bool,
    /// The actions that have started and not ended.
    pub running: BTreeSet<Leaf>,
    /// Every call that it has had, other than a question.
    pub calls: Vec<String>,
}

impl Gambler {
    /// Two with one seed answer alike for as long as they are asked alike.
    pub fn new(seed: u64) -> Self {
        Self { dice: seed.into(), ..Self::default() }
    }

    /// A number below `bound`.
    pub fn roll(&self, bound: usize) -> usize {
        self.dice.update(|dice| dice.wrapping_add(0x9E37_79B9_7F4A_7C15));
        (mix(self.dice.get()) % bound as u64) as usize
    }

    /// A tick of random length.
    pub fn turn(&self) -> Turn {
        Turn::first(Duration::from_millis(40) * self.roll(5) as u32)
    }

    /// Plays an observed tick. Gives its status, the time that it left, and the observer's notes.
    pub fn tick<B>(&mut self, brain: &B, state: &mut B::State) -> (Status, Turn, Vec<String>)
    where
        B: Brain<Condition = Leaf, Action = Leaf>,
    {
        let (mut turn, mut notes) = (self.turn(), Vec::new());
        let mut observer = |note: Note<'_, _, _>| notes.push(format!("{note:?}"));
        let status = brain.tick_with(state, self, &mut turn, &mut observer);
        (status.expect("it is the brain's own state"), turn, notes)
    }
}

impl Agent for Gambler {
    type Condition = Leaf;
    type Action = Leaf;

    fn check(&self, condition: &Leaf) -> bool {
        let salt = condition.name().bytes().map(u64::from).sum::<u64>();
        if self.is_steady {
            mix(self.dice.get() ^ salt).is_multiple_of(3)
        } else {
            self.roll(3) == 0
        }
    }

    fn run(&mut self, action: &Leaf, turn: &mut Turn) -> Status {
        assert_eq!(turn.is_first(), !self.running.remove(action), "{action}");
        self.calls.push(format!("{action} {turn:?}"));
        turn.spend(Duration::from_millis(30) * self.roll(2) as u32);
        let status = [Status::Success, Status::Success, Status::Failure].get(self.roll(7));
        self.running.extend(status.is_none().then(|| action.clone()));
        status.copied().unwrap_or(Status::Running)
    }

    fn halt(&mut self, action: &Leaf) {
        assert!(self.running.remove(action), "{action} was halted and is not running");
        self.calls.push(format!("halt {action}"));
    }

    fn perform(&mut self, action: &Leaf) {
        self.calls.push(format!("do {action}"));
    }
}
