//! Who is due, and who has set an alarm. Neither costs anything for an agent that sleeps on.

use alloc::vec::Vec;
use core::{iter, mem};

/// One bit for each agent. A *round* gives each that is set at most once, in the order of their
/// numbers, and begins where the last was broken off.
#[derive(Clone, Debug, Default)]
pub(super) struct DueSet {
    bits: Vec<u64>,
    /// The first number that the round has not looked at, and the one that it began with.
    next: usize,
    first: usize,
    /// Whether it has passed the last number, and gone on from 0.
    has_wrapped: bool,
}

impl DueSet {
    #[inline]
    pub fn insert(&mut self, agent: usize) {
        if self.bits.len() <= agent / 64 {
            self.bits.resize(agent / 64 + 1, 0);
        }
        self.bits[agent / 64] |= 1 << (agent % 64);
    }

    #[inline]
    pub fn remove(&mut self, agent: usize) {
        self.bits[agent / 64] &= !(1 << (agent % 64));
    }

    pub fn begin_round(&mut self) {
        // A round that has given everyone begins again at 0, as a plain loop would.
        self.first = self.next().unwrap_or(0);
        (self.next, self.has_wrapped) = (self.first, false);
    }

    #[inline]
    pub fn next(&mut self) -> Option<usize> {
        loop {
            let end = if self.has_wrapped { self.first } else { usize::MAX };
            if let Some(agent) = self.first_from(self.next, end) {
                self.next = agent + 1;
                return Some(agent);
            } else if mem::replace(&mut self.has_wrapped, true) {
                self.next = self.first;
                return None;
            }
            self.next = 0;
        }
    }

    /// Those that are set, from the number `start` to the last.
    #[inline]
    pub fn from(&self, start: usize) -> impl Iterator<Item = usize> {
        let next = |&last: &usize| self.first_from(last + 1, usize::MAX);
        iter::successors(self.first_from(start, usize::MAX), next)
    }

    #[inline]
    fn first_from(&self, start: usize, end: usize) -> Option<usize> {
        let (mut place, mut mask) = (start / 64, u64::MAX << (start % 64));
        while place * 64 < end {
            let word = self.bits.get(place)? & mask;
            if word != 0 {
                return Some(place * 64 + word.trailing_zeros() as usize).filter(|&own| own < end);
            }
            (place, mask) = (place + 1, u64::MAX);
        }
        None
    }
}

/// A time, and the agent that is to have a turn then.
type Alarm = (u64, usize);

/// A slot of the wheel is 17 ms, and the whole is 69 s. A later alarm stays for more than one lap.
const SLOT_BITS: u32 = 24;
const SLOTS: u64 = 4096;

/// A hashed timing wheel.
#[derive(Clone, Debug, Default)]
pub(super) struct Alarms {
    slots: Vec<Vec<Alarm>>,
    /// The time until which they have rung.
    now: u64,
}

impl Alarms {
    #[inline]
    pub fn set(&mut self, time: u64, agent: usize) {
        if self.slots.is_empty() {
            self.slots.resize(SLOTS as usize, Vec::new());
        }
        self.slots[((time >> SLOT_BITS) % SLOTS) as usize].push((time, agent));
    }

    /// Takes out those that are set for `time` or earlier, and tells `ring` whose they are.
    #[inline]
    pub fn ring_until(&mut self, time: u64, mut ring: impl FnMut(usize)) {
        let first = mem::replace(&mut self.now, time);
        for slot in (first >> SLOT_BITS..=time >> SLOT_BITS).take(self.slots.len()) {
            let slot = &mut self.slots[(slot % SLOTS) as usize];
            slot.extract_if(.., |own| own.0 <= time).for_each(|own| ring(own.1));
            // Frames fall into other slots in each lap, so in time every slot would be as large as any.
            slot.shrink_to(2 * slot.len());
        }
    }
}
