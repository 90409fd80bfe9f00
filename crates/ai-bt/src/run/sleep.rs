//! Letting time pass while nothing happens, and finding the next deadline.

use ai_core::engine::{advance_clock, set_wide, wide};

use super::{NEVER, Op, Program, program::Work};
use crate::{
    model::{Kind, Parallel, Reactive},
    nodes::spec::{Flow, Memory},
};

impl Program {
    /// As [`Engine::pass_time`](ai_core::engine::Engine::pass_time).
    #[inline]
    pub(super) fn sleep(&self, words: &mut [u32], time: u64) -> u64 {
        if !self.clean_ups.is_empty() && self.pending(words).next().is_some() {
            return 0;
        }
        let mut deadline = self.sleep_in_lane(0, words, time);
        for &slot in &self.countdowns {
            if let Some(left) = wide(words, slot).checked_sub(time).filter(|&left| left > 0) {
                deadline = deadline.min(left);
            }
            set_wide(words, slot, wide(words, slot).saturating_sub(time));
        }
        deadline
    }

    #[inline(always)]
    fn sleep_in_lane(&self, top: usize, words: &mut [u32], time: u64) -> u64 {
        let Some(tip) = self.tip(words, top) else { return NEVER };
        let op = &self.ops[tip];
        match op.work {
            Work::Action(_) => advance_clock(words, op.lane + 1, time).map_or(0, |_| NEVER),
            Work::Wait(length) => op.sleep_on_timer(words, time, length),
            Work::Other => self.sleep_in_other(tip, words, time),
        }
    }

    #[inline(never)]
    fn sleep_in_other(&self, node: usize, words: &mut [u32], time: u64) -> u64 {
        let op = &self.ops[node];
        let own = match &op.kind {
            // These do arithmetic with the length of a tick.
            Kind::Custom(_)
            | Kind::Parallel(Parallel::InOrder)
            | Kind::Reactive(Reactive::WhileAll) => 0,
            _ if op.memory != Memory::Timer => NEVER,
            Kind::Reactive(Reactive::NoTimeout) => NEVER,
            _ if op.settings.is_empty() => op.sleep_on_timer(words, time, op.time),
            kind => match (kind, wide(words, op.extra_words.start).saturating_sub(1)) {
                (Kind::Reactive(_), 0) => NEVER,
                (_, length) => op.sleep_on_timer(words, time, length),
            },
        };
        // While the first child of these runs, the others stand still.
        let holds_up = matches!(op.kind, Kind::Reactive(Reactive::Interrupt | Reactive::WhileElse));
        let lanes = match op.flow {
            Flow::Fork if holds_up && self.tip(words, node + 1).is_some() => 1,
            Flow::Fork => usize::MAX,
            _ => 0,
        };
        self.children(node)
            .take(lanes)
            .map(|child| self.sleep_in_lane(child, words, time))
            .fold(own, u64::min)
    }
}

impl Op {
    /// Gives what is then left of its `length`.
    #[inline(always)]
    fn sleep_on_timer(&self, words: &mut [u32], time: u64, length: u64) -> u64 {
        match length {
            NEVER => NEVER,
            _ => advance_clock(words, self.lane + 1, time)
                .map_or(0, |clock| length.saturating_sub(clock.age())),
        }
    }
}
