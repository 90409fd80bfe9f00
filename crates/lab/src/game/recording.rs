//! A game as its beginning and all that was done to it. Playing that again gives the same game.

use std::sync::Arc;

use crate::{AnyGame, AnySetup, Backend, Error, Input, Key, Who};

/// Something that was done to a game between two ticks.
#[derive(Clone)]
#[non_exhaustive]
pub enum Change {
    /// Every side got an input.
    Input(Input),
    /// One side changed backend.
    Swap {
        /// The side.
        side: usize,
        /// Whose backend.
        who: Who,
        /// The new one.
        backend: Backend,
    },
    /// Every side [adopted](AnyGame::adopt) the brains of this setup.
    Brains(Arc<dyn AnySetup>),
}

impl Change {
    /// Makes this change to `game`, which is the side with the number `side`.
    pub(crate) fn apply(&self, game: &mut dyn AnyGame, side: usize) -> Result<(), Error> {
        match *self {
            Self::Input(input) => game.input(input),
            Self::Swap { side: own, who, backend } if own == side => game.swap(who, backend)?,
            Self::Swap { .. } => {}
            Self::Brains(ref setup) => game.adopt(&**setup)?,
        }
        Ok(())
    }
}

/// All that decides a game on one or more sides.
#[derive(Clone)]
pub struct Recording {
    pub(crate) setup: Arc<dyn AnySetup>,
    pub(crate) seed: u64,
    pub(crate) backends: Vec<Backend>,
    /// In order of tick.
    pub(crate) changes: Vec<(u64, Change)>,
}

impl Recording {
    /// A game to which nothing has been done, with one side for each of `backends`.
    pub fn new(setup: Arc<dyn AnySetup>, seed: u64, backends: &[Backend]) -> Self {
        Self { setup, seed, backends: backends.into(), changes: Vec::new() }
    }

    /// The same seed and changes, from another beginning.
    #[must_use]
    pub fn with_setup(self, setup: Arc<dyn AnySetup>) -> Self {
        Self { setup, ..self }
    }

    /// Adds a change that comes right before `tick`, after any others there.
    pub fn add(&mut self, tick: u64, change: Change) {
        self.changes.insert(self.count_through(tick), (tick, change));
    }

    /// The scenario, and the brains at the start.
    pub fn setup(&self) -> &Arc<dyn AnySetup> {
        &self.setup
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// What each side starts on.
    pub fn backends(&self) -> &[Backend] {
        &self.backends
    }

    /// Each change with the tick that it came before, in order.
    pub fn changes(&self) -> &[(u64, Change)] {
        &self.changes
    }

    /// The changes that come right before `tick`.
    pub fn changes_at(&self, tick: u64) -> impl Iterator<Item = &Change> {
        let first = self.changes.partition_point(|(at, _)| *at < tick);
        self.changes[first..self.count_through(tick)].iter().map(|(_, change)| change)
    }

    /// The setup whose brains play `tick`.
    pub(crate) fn brains_at(&self, tick: u64) -> &Arc<dyn AnySetup> {
        let mut changes = self.changes[..self.count_through(tick)].iter().rev();
        let edited = changes.find_map(|(_, change)| match change {
            Change::Brains(setup) => Some(setup),
            _ => None,
        });
        edited.unwrap_or(&self.setup)
    }

    /// How many changes come before `tick` is played.
    pub(crate) fn count_through(&self, tick: u64) -> usize {
        self.changes.partition_point(|(at, _)| *at <= tick)
    }

    /// The keys that are down at its end.
    pub(crate) fn held(&self) -> Vec<Key> {
        let mut held = Vec::new();
        for (_, change) in &self.changes {
            if let Change::Input(input @ (Input::Press(key) | Input::Release(key))) = change {
                held.retain(|other| other != key);
                held.extend(matches!(input, Input::Press(_)).then_some(*key));
            }
        }
        held
    }

    /// The same game on `count` sides. Each new side does as the first did.
    pub(crate) fn with_sides(&self, count: usize) -> Self {
        let old = self.backends.len();
        let mut backends = self.backends.clone();
        backends.resize(count, self.backends[0]);
        let mut changes = Vec::new();
        for (tick, change) in &self.changes {
            let &Change::Swap { side: own, who, backend } = change else {
                changes.push((*tick, change.clone()));
                continue;
            };
            let sides = (0..count).filter(|&side| own == if side < old { side } else { 0 });
            changes.extend(sides.map(|side| (*tick, Change::Swap { side, who, backend })));
        }
        Self { setup: Arc::clone(&self.setup), seed: self.seed, backends, changes }
    }
}
