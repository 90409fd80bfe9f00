//! The one queue that senses, pictures, statistics and logs all read.

use std::collections::VecDeque;

use crate::{Cell, CharacterId, FoodId};

/// How many ticks an event stays in the queue: long enough to read a speech bubble.
pub const RECENT_TICKS: u64 = 30;

/// Something that happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields' names and types say it")]
pub enum Event {
    /// Food was laid out, restocked or dropped. Sisters within its smell learn of it.
    #[non_exhaustive]
    FoodAppeared { food: FoodId },
    /// A sister has just become hungry.
    #[non_exhaustive]
    HungerLow { who: CharacterId },
    /// Someone said that she is hungry.
    #[non_exhaustive]
    Complained { who: CharacterId },
    /// Someone ate noisily. Elders within `radius` cells hear it, through walls too.
    #[non_exhaustive]
    Noise { who: CharacterId, at: Cell, radius: u32 },
    /// An elder reached her quarry, and took the food if she still had it.
    #[non_exhaustive]
    Caught { elder: CharacterId, sister: CharacterId, food: Option<FoodId> },
    /// A scolding began.
    #[non_exhaustive]
    Scolded { elder: CharacterId, sister: CharacterId },
    /// An elder gave up a chase.
    #[non_exhaustive]
    Escaped { elder: CharacterId, sister: CharacterId },
    /// Someone finished a meal.
    #[non_exhaustive]
    Ate { who: CharacterId, food: FoodId },
}

/// Recent events with their ticks, oldest first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Queue(VecDeque<(u64, Event)>);

impl Queue {
    pub fn push(&mut self, tick: u64, event: Event) {
        self.0.push_back((tick, event));
    }

    pub fn all(&self) -> impl DoubleEndedIterator<Item = (u64, Event)> {
        self.0.iter().copied()
    }

    pub fn of_tick(&self, tick: u64) -> impl Iterator<Item = Event> {
        let start = self.0.partition_point(|&(when, _)| when < tick);
        self.0.range(start..).take_while(move |(when, _)| *when == tick).map(|&(_, event)| event)
    }

    pub fn forget_old(&mut self, now: u64) {
        self.0.drain(..self.0.partition_point(|&(when, _)| when + RECENT_TICKS < now));
    }
}
