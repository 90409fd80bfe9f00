//! A bounded number of snapshots: close together near the present, and further apart away from it.

use crate::Lockstep;

/// Ticks between two snapshots, until some are dropped.
const STRIDE: u64 = 32;
const MOST: usize = 128;
const FEWEST: usize = 4;
/// A crowd gets fewer snapshots, so that they hold about this many characters a side.
const CHARACTERS: usize = 80_000;

/// In order of tick, from tick 0. Each is from before the changes of its tick.
pub(super) struct Keyframes(Vec<Lockstep>);

impl Keyframes {
    pub fn new(start: &Lockstep) -> Self {
        Self(vec![start.clone()])
    }

    /// The last one at or before `tick`.
    pub fn before(&self, tick: u64) -> &Lockstep {
        &self.0[self.count_through(tick) - 1]
    }

    pub fn drop_after(&mut self, tick: u64) {
        self.0.truncate(self.count_through(tick));
    }

    /// Keeps a copy of `now` if one is due.
    pub fn offer(&mut self, now: &Lockstep) {
        let tick = now.ticks();
        if !tick.is_multiple_of(STRIDE) || self.before(tick).ticks() == tick {
            return;
        }
        self.0.insert(self.count_through(tick), now.clone());
        let room = (CHARACTERS / now.sides()[0].characters().max(1)).clamp(FEWEST, MOST);
        if self.0.len() > room {
            // A gap hurts less the further away it is. The first and the last snapshot stay.
            let at = |index: usize| self.0[index].ticks();
            let harm = |&index: &usize| {
                (at(index + 1) - at(index - 1)) as f64 / at(index).abs_diff(tick) as f64
            };
            let least = (1..self.0.len() - 1).min_by(|a, b| harm(a).total_cmp(&harm(b)));
            self.0.remove(least.expect("there is room for more than two"));
        }
    }

    fn count_through(&self, tick: u64) -> usize {
        self.0.partition_point(|frame| frame.ticks() <= tick)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Backend;

    #[test]
    fn a_long_game_keeps_a_bounded_number_and_the_recent_ones_close_together() {
        let house = crate::scenes()[0].open(None).unwrap();
        let mut now = Lockstep::new(&*house, 1, &[Backend::Fsm]).unwrap();
        let mut keyframes = Keyframes::new(&now);
        for _ in 0..20_000 {
            now.step();
            keyframes.offer(&now);
        }
        assert_eq!(keyframes.0.len(), MOST);
        assert!((19_500..20_000).all(|tick| tick - keyframes.before(tick).ticks() < STRIDE));
    }
}
