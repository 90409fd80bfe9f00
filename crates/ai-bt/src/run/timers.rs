//! A tree's timers, as a proof reads and sets them.

use alloc::vec::Vec;

use ai_core::{
    Status,
    data::{Data, Term},
    engine::{Chance, Clock, Timer, TimerKind, nanos, set_wide, wide},
};

use super::{DynRun, NEVER, Op, Program};
use crate::{
    Setting,
    model::{Kind, Parallel, Reactive},
    nodes::spec::Memory,
};

impl Program {
    pub(super) fn visit_timers(&self, words: &mut [u32], visit: &mut dyn FnMut(&mut Timer)) {
        for (part, _) in self.tips(words) {
            let op = &self.ops[part];
            // A lane with no timer and no action has no clock.
            let clock = (op.memory == Memory::Timer).then(|| self.clock(words, part));
            let Some(clock) = clock.filter(|own| own.is_running()) else { continue };
            let is_kept = !op.settings.is_empty();
            let time =
                if is_kept { wide(words, op.extra_words.start).saturating_sub(1) } else { op.time };
            // A random wait cannot end in its first stretch, and can in any tick of its second.
            let shortest = if op.is_random() { op.time.min(time) } else { 0 };
            let (start, end) =
                if clock.age() < shortest { (0, shortest) } else { (shortest, time) };
            if clock.age() < end && end != NEVER {
                let (age, length, copy) = (clock.age() - start, end - start, (start > 0).into());
                let mut timer = Timer { part, copy, age, length, kind: TimerKind::Wait };
                visit(&mut timer);
                set_wide(words, op.lane + 1, Clock::running(start + timer.age).0);
            }
        }
        if self.countdowns.is_empty() {
            return;
        }
        for (part, op) in self.ops.iter().enumerate() {
            let is_fixed = op.memory == Memory::Countdown && op.settings.is_empty();
            if is_fixed && wide(words, op.slot) > 0 {
                let age = op.time.saturating_sub(wide(words, op.slot));
                let mut timer =
                    Timer { part, copy: 0, age, length: op.time, kind: TimerKind::Cooldown };
                visit(&mut timer);
                set_wide(words, op.slot, op.time - timer.age);
            }
        }
    }
}

impl Op {
    /// As [`Engine::shortest_timer`](ai_core::engine::Engine::shortest_timer).
    pub(super) fn shortest_timer(&self) -> u64 {
        match (&self.kind, &self.settings[..]) {
            (Kind::Custom(_) | Kind::Parallel(Parallel::InOrder), _) => 0,
            (Kind::Reactive(Reactive::WhileAll), _) => 0,
            _ if !matches!(self.memory, Memory::Timer | Memory::Countdown) => NEVER,
            (_, []) if self.time == 0 => NEVER,
            (_, []) => self.time,
            (_, [(Setting::Longest, longest)]) if let Term::Value(longest) = longest.term() => {
                let spread =
                    Data::from_value(longest).map_or(0, nanos).saturating_sub(self.time + 1);
                if self.time == 0 { spread } else { spread.min(self.time) }
            }
            _ => 0,
        }
    }

    /// Whether it is a random wait whose least time is not known.
    pub(super) fn has_computed_shortest(&self) -> bool {
        let is_below = |(setting, value): &(Setting, ai_core::data::Expr<_>)| match value.term() {
            Term::Value(own) if *setting == Setting::Longest => {
                Data::from_value(own).map_or(0, nanos) < self.time
            }
            _ => true,
        };
        self.memory == Memory::Timer && self.is_random() && self.settings.iter().any(is_below)
    }
}

impl DynRun<'_> {
    /// The turn of a random wait in a proof. Its kept time is the longest that it can last.
    pub fn chosen_wait(&mut self, node: usize) -> Status {
        let Some(longest) = self.time_of(node) else { return Status::Failure };
        let clock = self.program.clock(self.words, node);
        let reached = clock.age().saturating_add(self.left);
        let times = [longest, self.program.ops[node].time.max(clock.0), longest.min(reached)];
        let can_be = [longest > reached, times[1] <= times[2], times[1] < times[2]];
        let options: Vec<_> = (0..times.len()).filter(|&option| can_be[option]).collect();
        let chance = Chance::Wait(self.host.first_part() + node);
        let chooser = self.host.chooser().filter(|_| can_be[1]);
        let chosen = chooser.map_or(0, |own| own.choose(chance, &options));
        self.wait(node, times[chosen])
    }
}
