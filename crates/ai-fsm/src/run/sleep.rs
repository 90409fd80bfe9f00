//! Letting time pass while nothing happens, and finding the next deadline.

use ai_core::engine::{Clock, advance_clock, set_wide};

use super::{
    Program, Shape,
    program::{Node, ROOT, unpack},
};

impl Program {
    /// As [`Engine::pass_time`](ai_core::engine::Engine::pass_time).
    #[inline]
    pub(super) fn sleep(&self, words: &mut [u32], time: u64) -> u64 {
        let mut deadline = self.nodes[ROOT].sleep(words, time);
        for lane in self.lanes() {
            let mut state = unpack(words[lane]).map_or(ROOT, |own| self.nodes[own].lookup.busy[0]);
            while state != ROOT && self.words(state).lane == lane {
                if !self.is_gated_off(words, state) {
                    deadline = deadline.min(self.nodes[state].sleep(words, time));
                }
                state = self.nodes[state].lookup.busy[1];
            }
        }
        self.queue.age(words, time);
        self.queue.queued(words).next().map_or(deadline, |(_, due)| deadline.min(due))
    }
}

impl Node {
    /// Gives the time until its next timed transition.
    #[inline(always)]
    fn sleep(&self, words: &mut [u32], time: u64) -> u64 {
        if self.action.is_some() {
            advance_clock(words, self.words.slot, time);
        }
        let Some(at) = self.words.timer else { return u64::MAX };
        let Some(Clock(shown)) = advance_clock(words, at, time) else { return 0 };
        let clock = Clock(shown.min(self.lookup.due[1]));
        set_wide(words, at, clock.0);
        let next = self.lookup.timed.iter().find(|&&(due, _)| !clock.has_reached(due));
        next.map_or(u64::MAX, |(due, _)| due - clock.age())
    }
}
