//! Telling in a few instructions, and without a lock, that an agent is of no interest.

use std::{
    collections::VecDeque,
    sync::atomic::{AtomicU8, Ordering::Relaxed},
};

const SLOTS: usize = 4_096;

/// Why the agents of a slot must ask the recorder about their tick.
pub const WATCHED: u8 = 1;
pub const DUE_FOR_SURVEY: u8 = 2;
pub const MAY_HIT_BREAKPOINT: u8 = 4;
pub const MAY_BREAK_RULE: u8 = 8;

/// Flags by the low bits of an agent's number. They change only under the recorder's lock.
pub struct Attention([AtomicU8; SLOTS]);

impl Attention {
    /// Everyone is due for the survey, so that the first frame lists them.
    pub fn new() -> Self {
        Self([const { AtomicU8::new(DUE_FOR_SURVEY) }; SLOTS])
    }

    #[inline(always)]
    fn slot(&self, number: u64) -> &AtomicU8 {
        &self.0[number as usize % SLOTS]
    }

    #[inline(always)]
    pub fn flags(&self, number: u64) -> u8 {
        self.slot(number).load(Relaxed)
    }

    pub fn set(&self, number: u64, flag: u8, is_on: bool) {
        self.slot(number).store(self.flags(number) & !flag | if is_on { flag } else { 0 }, Relaxed);
    }

    pub fn set_all(&self, flag: u8, is_on: bool) {
        (0..SLOTS as u64).for_each(|number| self.set(number, flag, is_on));
    }
}

/// Looks at the agents who are not watched, a few slots in each frame, to list what they do. A slot
/// stays due until one of its agents has a tick, so a newcomer is usually listed at once.
#[derive(Default)]
pub struct Survey {
    /// The slots that were looked at in this frame, each with whether it needs another look.
    visited: Vec<(u64, bool)>,
    /// The others that are not due, in the order in which they will be.
    resting: VecDeque<u64>,
    /// The part of a slot that is owed from the last frame, times the period.
    owed: usize,
}

impl Survey {
    /// An agent that has not had its first tick yet has nothing to show, and is `unfinished`.
    pub fn visit(&mut self, number: u64, unfinished: bool) {
        // A game that never begins a frame must not fill this list.
        if self.visited.len() >= 2 * SLOTS {
            self.tidy();
        }
        self.visited.push((number % SLOTS as u64, unfinished));
    }

    fn tidy(&mut self) {
        self.visited.sort_unstable_by_key(|&(slot, unfinished)| (slot, !unfinished));
        self.visited.dedup_by_key(|own| own.0);
    }

    /// Makes so many slots due that each has its turn once in `period` frames.
    pub fn next_frame(&mut self, attention: &Attention, period: usize) {
        self.tidy();
        for (slot, _) in self.visited.drain(..).filter(|own| !own.1) {
            attention.set(slot, DUE_FOR_SURVEY, false);
            self.resting.push_back(slot);
        }
        let owed = self.owed + self.resting.len();
        self.owed = owed % period;
        self.wake(attention, self.resting.len().min(owed / period));
    }

    /// Makes the slot of `number` due now.
    pub fn hurry(&mut self, attention: &Attention, number: u64) {
        if attention.flags(number) & DUE_FOR_SURVEY == 0 {
            self.resting.retain(|&slot| slot != number % SLOTS as u64);
            attention.set(number, DUE_FOR_SURVEY, true);
        }
    }

    pub fn wake_all(&mut self, attention: &Attention) {
        self.wake(attention, self.resting.len());
    }

    fn wake(&mut self, attention: &Attention, count: usize) {
        self.resting.drain(..count).for_each(|slot| attention.set(slot, DUE_FOR_SURVEY, true));
    }
}
