//! What a timeline shows of ticks other than the present: activities, a gauge and the log.

use std::collections::{BTreeMap, VecDeque};

use crate::{Lang, Lockstep};

/// Samples of one character on one side. Beyond this, every other one is dropped.
const SAMPLES: u64 = 1 << 14;
const LOG_LINES: usize = 2_000;
/// A crowd has more events in a tick than anybody could read.
const LINES_A_TICK: usize = 8;

/// One character on one side after one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    /// Small, since there are many samples.
    activity: Option<u16>,
    level: Option<f32>,
}

impl Sample {
    /// Her activity, as a place in her role's list.
    pub fn activity(&self) -> Option<usize> {
        self.activity.map(usize::from)
    }

    /// How full her first gauge is, from 0 to 1.
    pub fn level(&self) -> Option<f32> {
        self.level
    }
}

/// A line of the event log.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LogLine {
    /// The tick in which it happened.
    pub tick: u64,
    /// The side on which it happened, or `None` if the sides were in step.
    pub side: Option<usize>,
    texts: [String; 2],
}

impl LogLine {
    /// What happened.
    pub fn text(&self, lang: Lang) -> &str {
        &self.texts[usize::from(lang == Lang::Zh)]
    }
}

#[derive(Default)]
pub(super) struct History {
    /// By character and side. A sample stands for `1 << coarseness` ticks.
    tracks: BTreeMap<(usize, usize), Vec<Option<Sample>>>,
    coarseness: u32,
    pub log: VecDeque<LogLine>,
}

impl History {
    pub fn sample(&self, who: usize, side: usize, tick: u64) -> Option<Sample> {
        *self.tracks.get(&(who, side))?.get((tick >> self.coarseness) as usize)?
    }

    /// Notes what the `watched` did in the tick just played.
    pub fn take_samples(&mut self, now: &Lockstep, watched: &[usize]) {
        let tick = now.ticks() - 1;
        while tick >> self.coarseness >= SAMPLES {
            self.coarseness += 1;
            for track in self.tracks.values_mut() {
                *track = track.iter().step_by(2).copied().collect();
            }
        }
        if !tick.is_multiple_of(1 << self.coarseness) {
            return;
        }
        let index = (tick >> self.coarseness) as usize;
        self.tracks.retain(|(who, _), _| watched.contains(who));
        for (side, game) in now.sides().iter().enumerate() {
            for &who in watched {
                let track = self.tracks.entry((who, side)).or_default();
                track.resize(track.len().max(index + 1), None);
                track[index].get_or_insert_with(|| Sample {
                    activity: game.activity(who).and_then(|place| place.try_into().ok()),
                    level: game
                        .profile(who, Lang::En)
                        .gauges
                        .first()
                        .map(|own| own.value / own.max),
                });
            }
        }
    }

    /// Logs the tick just played, which must be a new one.
    pub fn write_log(&mut self, now: &Lockstep) {
        let (tick, apart) = (now.ticks() - 1, now.difference().is_some());
        for (side, game) in now.sides().iter().enumerate().filter(|&(side, _)| apart || side == 0) {
            let lines = game.events(Lang::En).into_iter().zip(game.events(Lang::Zh));
            let line =
                |texts: (_, _)| LogLine { tick, side: apart.then_some(side), texts: texts.into() };
            self.log.extend(lines.take(LINES_A_TICK).map(line));
        }
        self.log.drain(..self.log.len().saturating_sub(LOG_LINES));
    }

    /// Forgets `tick` and all after it.
    pub fn drop_from(&mut self, tick: u64) {
        let kept = tick.div_ceil(1 << self.coarseness) as usize;
        self.tracks.values_mut().for_each(|track| track.truncate(kept));
        self.log.retain(|line| line.tick < tick);
    }
}
