//! How a search follows timers. See `abstraction` for the idea.
//!
//! A timer that has run for more ticks than are followed is *loose*: its age stops there, and before
//! each tick the search guesses whether it ends in that tick.

use std::{collections::BTreeSet, vec::Vec};

use super::{
    abstraction::{Gauge, Phases},
    explorer::State,
    oracle::{Finite, Mark, Oracle},
    subject::Subject,
};
use crate::engine::{Timer, TimerKind};

/// With more different phases than this, the timers are taken to drift.
const MOST_PHASES: usize = 32;

/// Tells a timer from all others.
pub(super) type Key = (Gauge, usize);

#[derive(Clone, Copy)]
pub(super) struct Running {
    pub key: Key,
    pub timer: Timer,
    pub is_loose: bool,
}

impl Running {
    /// Whether it ends within a tick of `dt`.
    pub fn is_due(&self, dt: u64) -> bool {
        self.timer.length - self.timer.age <= dt
    }
}

pub(super) struct Timers {
    pub dt: u64,
    exist: bool,
    /// Blurring is sound only if no timer can start and end in one tick.
    may_blur: bool,
    phases: BTreeSet<u64>,
}

impl Timers {
    pub fn new(subject: &Subject<'_>, dt: u64) -> Self {
        let shortest = subject.members().map(|own| own.engine.shortest_timer()).min().unwrap_or(0);
        // Two brains keep step only if their timers are known to end together.
        let may_blur = shortest > dt && subject.sides.len() == 1;
        Self { dt, exist: shortest < u64::MAX, may_blur, phases: BTreeSet::new() }
    }

    /// Whether the search should begin again with the phases blurred.
    pub fn drift(&self, phases: Phases) -> bool {
        self.may_blur && phases == Phases::Kept && self.phases.len() > MOST_PHASES
    }

    fn visit(
        &self,
        subject: &Subject<'_>,
        state: &mut State,
        visit: &mut dyn FnMut(Key, &mut Timer),
    ) {
        for (number, (side, whole)) in subject.sides.iter().zip(&mut state.brains).enumerate() {
            for member in &side.members {
                let (words, _, extras) = member.state(whole).parts_mut();
                member.engine.timers(words, extras.map(|own| &mut own.mail), &mut |timer| {
                    visit((Gauge::Timer(number, member.first_part, timer.part), timer.copy), timer)
                });
            }
        }
    }

    pub fn list(&self, subject: &Subject<'_>, state: &mut State, oracle: &Oracle) -> Vec<Running> {
        let mut all = Vec::new();
        if self.exist {
            self.visit(subject, state, &mut |key, &mut timer| {
                all.push(Running {
                    key,
                    timer,
                    is_loose: self.loose_age(key, timer, oracle).is_some(),
                });
            });
        }
        all
    }

    fn set(&self, subject: &Subject<'_>, state: &mut State, all: &[Running]) {
        let mut ages = all.iter().map(|own| own.timer.age);
        if !all.is_empty() {
            self.visit(subject, state, &mut |_, timer| {
                timer.age = ages.next().unwrap_or(timer.age)
            });
        }
    }

    /// The age at which it stops, if it has got there. It then has more than a tick to go.
    fn loose_age(&self, (gauge, _): Key, timer: Timer, oracle: &Oracle) -> Option<u64> {
        let followed = oracle.precision.of(gauge).saturating_mul(self.dt);
        let is_long = timer.length > followed.saturating_add(self.dt.saturating_mul(2));
        let phase = timer.age.checked_rem(self.dt).filter(|_| is_long && timer.age >= followed)?;
        Some(followed + if oracle.precision.phases == Phases::Blurred { 0 } else { phase })
    }

    /// Guesses which timers end in the tick that follows. Gives the timers as they then are.
    pub fn before_tick(
        &self,
        subject: &Subject<'_>,
        state: &mut State,
        oracle: &Oracle,
    ) -> Vec<Running> {
        let (mut all, dt) = (self.list(subject, state, oracle), self.dt);
        let is_blurred = oracle.precision.phases == Phases::Blurred;
        for at in 0..all.len() {
            let Running { key, mut timer, .. } = all[at];
            if is_blurred && timer.age % dt != 0 {
                let ticks = timer.age / dt + oracle.guess_among(2, Gauge::Phases) as u64;
                timer.age = (ticks * dt).min(timer.length - 1);
            }
            let is_loose = self.loose_age(key, timer, oracle).is_some();
            let twin = all[..at].iter().find(|own| state.twins.contains(&[own.key, key]));
            if is_loose
                && twin.map_or_else(|| oracle.guess_among(2, key.0) == 1, |own| own.is_due(dt))
            {
                timer.age = timer.length - ((timer.length - timer.age - 1) % dt + 1);
            }
            all[at] = Running { key, timer, is_loose };
        }
        if is_blurred {
            self.guess_phases(&mut all, oracle);
        }
        self.set(subject, state, &all);
        all
    }

    /// Tries the timers that are due in each order that can matter, and at the very end of the tick.
    fn guess_phases(&self, all: &mut [Running], oracle: &Oracle) {
        let count =
            |kind| all.iter().filter(|own| own.is_due(self.dt) && own.timer.kind == kind).count();
        let [waits, cooldowns, sends] =
            [TimerKind::Wait, TimerKind::Cooldown, TimerKind::Send].map(count);
        let moments = if cooldowns + sends > 0 { waits + sends } else { 1 };
        for own in all.iter_mut().filter(|own| own.is_due(self.dt)) {
            let moment = oracle.guess_among(moments + 1, Gauge::Phases) as u64;
            own.timer.age =
                own.timer.length - if moment == 0 { self.dt } else { moment.min(self.dt) };
        }
    }

    /// Marks which of the timers from `before` the step have gone on, and leaves out what is not followed.
    pub fn after_step(
        &mut self,
        subject: &Subject<'_>,
        (state, before): (&mut State, &[Running]),
        oracle: &mut Oracle,
    ) {
        let (mut all, dt) = (self.list(subject, state, oracle), self.dt);
        for old in before.iter().filter(|own| own.is_loose) {
            let is_alone = before.iter().filter(|own| own.key.0 == old.key.0).count() == 1;
            let new = all.iter().find(|own| own.key == old.key && is_alone && !old.is_due(dt));
            match new.and_then(|new| new.timer.age.checked_sub(old.timer.age)) {
                Some(0) => {}
                Some(_) => oracle.marks.push(Mark::GoesOn(Finite::Gauge(old.key.0))),
                None => oracle.marks.push(Mark::Ends(Finite::Gauge(old.key.0))),
            }
        }
        let is_blurred = oracle.precision.phases == Phases::Blurred;
        state.twins = if is_blurred { Vec::new() } else { twins(&all, before, &state.twins) };
        for Running { key, timer, .. } in &mut all {
            let phase = timer.age.checked_rem(dt).unwrap_or(0);
            if self.phases.len() <= MOST_PHASES {
                self.phases.insert(phase);
            }
            if let Some(age) = self.loose_age(*key, *timer, oracle) {
                timer.age = age;
            } else if is_blurred && phase > 0 {
                // One phase stands for all. In its last tick, a timer is due whatever its phase.
                timer.age -= phase - u64::from(timer.age - phase + dt < timer.length);
            }
        }
        self.set(subject, state, &all);
    }
}

/// The pairs of loose timers that are known to end together, since they have been equal all along.
fn twins(all: &[Running], before: &[Running], old: &[[Key; 2]]) -> Vec<[Key; 2]> {
    let was_followed = |key| before.iter().any(|own| own.key == key && !own.is_loose);
    let mut twins = Vec::new();
    for (at, one) in all.iter().enumerate().filter(|own| own.1.is_loose) {
        for other in all[at + 1..].iter().filter(|own| own.is_loose) {
            let pair = [one.key, other.key];
            let are_equal =
                (one.timer.age, one.timer.length) == (other.timer.age, other.timer.length);
            twins.extend(
                (are_equal && (old.contains(&pair) || pair.into_iter().all(was_followed)))
                    .then_some(pair),
            );
        }
    }
    twins
}
