//! What a search leaves out of the run states, so that timers and counters do not multiply them.
//!
//! Each timer, count of rounds and variable is a *gauge*, and is followed only so far. Beyond that the
//! search *guesses*: it tries every way in which the gauge could decide. So it sees all that the brain
//! can do, and perhaps more. A gauge whose guesses have misled it is followed further in the next search.

use std::{collections::BTreeMap, vec::Vec};

use super::subject::Owner;
use crate::data::{Value, vague::Vague};

/// How far each is followed at first: ticks of a timer, rounds of a loop, values of a variable.
const FIRST_TICKS: u64 = 1;
const FIRST_ROUNDS: u64 = 16;
const FIRST_VALUES: u64 = 1;
/// How much further at each refinement.
const GROWTH: u64 = 8;
/// As good as exact.
const FINEST: u64 = 1 << 32;

/// Something that a search can follow more or less closely. Timers and loops have their side first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Gauge {
    /// With the first part of its own brain, and its part there.
    Timer(usize, usize, usize),
    Rounds(usize, usize),
    Variable(usize),
    /// Where within a tick the timers end.
    Phases,
}

/// What is known of where within a tick the timers end.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Phases {
    /// All of it, unless that proves to be too much.
    #[default]
    Kept,
    /// Nothing. Timers that follow one another drift, if their lengths are no whole number of ticks.
    Blurred,
    /// All of it, since blurring has misled the search.
    Needed,
}

#[derive(Default)]
pub(super) struct Precision {
    /// Whether nothing at all is left out.
    pub is_exact: bool,
    pub phases: Phases,
    refined: BTreeMap<Gauge, u64>,
    /// The numbers that each variable can hold as themselves, in order. They are the first that it had.
    kept: BTreeMap<usize, Vec<f64>>,
}

impl Precision {
    pub fn of(&self, gauge: Gauge) -> u64 {
        self.refined.get(&gauge).copied().unwrap_or(match gauge {
            Gauge::Timer(..) => FIRST_TICKS,
            Gauge::Rounds(..) => FIRST_ROUNDS,
            Gauge::Variable(_) | Gauge::Phases => FIRST_VALUES,
        })
    }

    /// Whether only the samples of an input are tried, without the range that stands for the rest.
    pub fn is_sampled(&self, variable: usize) -> bool {
        self.refined.contains_key(&Gauge::Variable(variable))
    }

    /// Follows `gauge` further. Says whether that was possible.
    pub fn refine(&mut self, gauge: Gauge, owners: &[Owner]) -> bool {
        match gauge {
            Gauge::Phases => {
                core::mem::replace(&mut self.phases, Phases::Needed) == Phases::Blurred
            }
            Gauge::Variable(own) if owners[own] != Owner::Brain => self.make_exact(gauge),
            _ => {
                let old = self.of(gauge);
                self.refined.insert(gauge, (old * GROWTH).min(FINEST));
                old < FINEST
            }
        }
    }

    /// Says whether it was not exact before.
    pub fn make_exact(&mut self, gauge: Gauge) -> bool {
        self.refined.insert(gauge, FINEST) != Some(FINEST)
    }

    /// What the search keeps in place of a `value` of `variable`, unless it keeps that itself.
    pub fn blur(&mut self, (variable, owner): (usize, Owner), value: &Value) -> Option<Value> {
        let room = self.of(Gauge::Variable(variable));
        let (origin, [low, high]) = match (Vague::of(value), value) {
            _ if room == FINEST && owner != Owner::Brain => return None,
            _ if owner == Owner::Engine => return Some(Vague::Forgotten(variable).to_value()),
            (Some(Vague::Between(origin, bounds)), _) => (origin, bounds),
            (_, &Value::Number(number)) if number.is_finite() && room < FINEST => {
                (variable, [number; 2])
            }
            _ => return None,
        };
        let kept = self.kept.entry(variable).or_default();
        let [from, to] =
            [kept.partition_point(|&own| own < low), kept.partition_point(|&own| own <= high)];
        if low == high && (from < to || (kept.len() as u64) < room) {
            kept.splice(from..to, [low]);
            return None;
        }
        // The range grows until it meets the numbers that are kept, so there are only so many ranges.
        let below = from.checked_sub(1).map_or(f64::NEG_INFINITY, |own| kept[own].next_up());
        let above = kept.get(to).map_or(f64::INFINITY, |own| own.next_down());
        let end = |own: f64, or_else| if kept[from..to].contains(&own) { own } else { or_else };
        Some(Vague::Between(origin, [end(low, below), end(high, above)]).to_value())
    }
}
