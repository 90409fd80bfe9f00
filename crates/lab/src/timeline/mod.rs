//! Sides in lockstep that can go back to any tick, and on from there.

mod breakpoint;
mod history;
mod keyframes;

use std::{sync::Arc, time::Duration};

pub use breakpoint::{Breakpoint, Hit, Stepped};
use history::History;
pub use history::{LogLine, Sample};
use keyframes::Keyframes;

use crate::{AnySetup, Change, Difference, Error, Input, Key, Lockstep, Recording, Save, Who};

/// With more characters than this, only the one who is followed is watched.
const SMALL_CAST: usize = 32;

/// A [`Lockstep`] with a past and, after going back, a future.
///
/// It keeps the [`Recording`] and a bounded number of snapshots, and reaches a tick by playing on
/// from the snapshot before it. Playing on repeats the recorded future. A change replaces it.
///
/// ```
/// use lab::{Backend, Recording, Timeline};
///
/// let house = lab::scenes()[0].open(None)?;
/// let mut timeline = Timeline::new(Recording::new(house.into(), 7, &[Backend::Fsm]))?;
/// timeline.seek(500);
/// let hash = timeline.now().sides()[0].hash();
/// timeline.seek(123);
/// timeline.seek(500);
/// assert_eq!(timeline.now().sides()[0].hash(), hash);
/// # Ok::<(), lab::Error>(())
/// ```
pub struct Timeline {
    recording: Recording,
    /// With the changes of its own tick made.
    now: Lockstep,
    end: u64,
    keyframes: Keyframes,
    history: History,
    difference: Option<Difference>,
    watched: Vec<usize>,
}

impl Timeline {
    /// The recorded game at tick 0.
    pub fn new(recording: Recording) -> Result<Self, Error> {
        let now = Lockstep::unwatched(&*recording.setup, recording.seed, &recording.backends)?;
        let characters = now.sides()[0].characters();
        let mut timeline = Self {
            watched: (0..if characters <= SMALL_CAST { characters } else { 1 }).collect(),
            keyframes: Keyframes::new(&now),
            history: History::default(),
            difference: None,
            end: 0,
            recording,
            now,
        };
        timeline.restore(0);
        Ok(timeline)
    }

    /// The sides at the present tick.
    pub fn now(&self) -> &Lockstep {
        &self.now
    }

    /// The present tick, which is the next to be played.
    pub fn tick(&self) -> u64 {
        self.now.ticks()
    }

    /// The furthest that it has been played.
    pub fn end(&self) -> u64 {
        self.end
    }

    /// Its beginning and every change, past and future.
    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// The setup whose brains play now.
    pub fn brains(&self) -> &Arc<dyn AnySetup> {
        self.recording.brains_at(self.tick())
    }

    /// Where the sides first differ, even if that lies ahead.
    pub fn difference(&self) -> Option<&Difference> {
        self.difference.as_ref()
    }

    /// The characters whose thoughts and samples are kept: all of a small cast, or one of a crowd.
    pub fn watched(&self) -> &[usize] {
        &self.watched
    }

    /// What a character did in or shortly before `tick`, if she was watched then.
    pub fn sample(&self, who: usize, side: usize, tick: u64) -> Option<Sample> {
        self.history.sample(who, side, tick)
    }

    /// The latest events, past and future, oldest first.
    pub fn log(&self) -> impl DoubleEndedIterator<Item = &LogLine> + ExactSizeIterator {
        self.history.log.iter()
    }

    /// Plays one tick.
    pub fn step(&mut self) {
        self.advance(&|| Duration::ZERO);
        self.make_changes();
    }

    /// Goes to `tick`.
    pub fn seek(&mut self, tick: u64) {
        while !self.approach(tick) {}
    }

    /// Does a little of a [`seek`](Self::seek), and tells whether it is there. A window calls
    /// this for as long as a frame can spare.
    pub fn approach(&mut self, tick: u64) -> bool {
        if tick < self.tick() || self.keyframes.before(tick).ticks() > self.tick() + 1 {
            self.restore(tick);
        } else if tick > self.tick() {
            self.step();
        }
        self.tick() == tick
    }

    /// Watches `who`. In a crowd the last few ticks are played again, to hear what she thought.
    pub fn follow(&mut self, who: usize) {
        if !self.watched.contains(&who) && who < self.now.sides()[0].characters() {
            let tick = self.tick();
            self.watched = vec![who];
            self.restore(tick.saturating_sub(1));
            self.play_to(tick);
        }
    }

    /// Makes a change now, in place of any future. One that fails changes nothing, and neither
    /// does a swap, a setting or a click in the past that has no effect.
    pub fn change(&mut self, change: Change) -> Result<(), Error> {
        let tick = self.tick();
        if let Change::Input(Input::Release(key)) = change {
            // Letting go of a key is no reason to lose the future.
            if tick < self.end || !self.recording.held().contains(&key) {
                return Ok(());
            }
        }
        if tick < self.end && self.has_no_effect(&change) {
            return Ok(());
        }
        self.now.change(&change)?;
        let future = self.recording.changes.split_off(self.recording.count_through(tick));
        let had_future = tick < self.end;
        if had_future {
            self.end = tick;
            self.keyframes.drop_after(tick);
            self.history.drop_from(tick);
            self.difference.take_if(|difference| difference.tick >= tick);
        }
        let (is_edit, pressed) = match change {
            Change::Input(Input::Press(key)) => (false, Some(key)),
            _ => (matches!(change, Change::Brains(_)), None),
        };
        self.recording.changes.push((tick, change));
        if had_future {
            self.let_go_but(pressed);
        }
        // Edited files stay edited, so their brains outlive the future in which they were read.
        let edit = future.into_iter().rfind(|(_, change)| matches!(change, Change::Brains(_)));
        if let Some((_, edit)) = edit.filter(|_| !is_edit) {
            _ = self.change(edit);
        }
        Ok(())
    }

    /// Releases the keys that the recording has down at its end, since no finger is on them.
    pub fn let_go(&mut self) {
        self.let_go_but(None);
    }

    /// The game up to the present tick.
    pub fn save(&self) -> Save {
        Save::of(&self.recording, self.now.sides())
    }

    fn has_no_effect(&self, change: &Change) -> bool {
        let first = &self.now.sides()[0];
        match *change {
            Change::Swap { side, who, backend } => self.now.sides().get(side).is_some_and(|game| {
                let mut swapped = (0..game.characters())
                    .filter(|&own| [Who::Everyone, Who::One(own)].contains(&who));
                game.check_swap(who, backend).is_ok()
                    && swapped.all(|own| game.backend(own) == backend)
            }),
            Change::Input(Input::Set { parameter, value }) => {
                first.parameters().get(parameter).is_some_and(|own| own.value == value)
            }
            // Only the scene knows what a click means, so it is tried.
            Change::Input(click @ Input::Click(_)) => {
                let [mut plain, mut clicked] = [first.clone(), first.clone()];
                clicked.input(click);
                plain.step();
                clicked.step();
                plain.digest() == clicked.digest()
            }
            Change::Input(_) | Change::Brains(_) => false,
        }
    }

    fn let_go_but(&mut self, pressed: Option<Key>) {
        for key in self.recording.held().into_iter().filter(|&key| Some(key) != pressed) {
            _ = self.change(Change::Input(Input::Release(key)));
        }
    }

    fn play_to(&mut self, tick: u64) {
        while self.tick() < tick {
            self.step();
        }
    }

    /// Plays a tick, but does not make the changes that follow it. Tells how long each side thought.
    fn advance(&mut self, now: &dyn Fn() -> Duration) -> Vec<Duration> {
        let thinking = self.now.step_timed(now);
        if self.tick() > self.end {
            self.end = self.tick();
            self.history.write_log(&self.now);
        }
        if self.difference.is_none() && self.now.difference().is_some() {
            self.difference = self.explain();
        }
        self.history.take_samples(&self.now, &self.watched);
        self.keyframes.offer(&self.now);
        thinking
    }

    /// To find whom a crowd first differs over, its last ticks are played again with all watched.
    fn explain(&self) -> Option<Difference> {
        if self.watched.len() == self.now.sides()[0].characters() {
            return self.now.difference().cloned();
        }
        let mut again = self.keyframes.before(self.tick() - 1).clone();
        again.sides_mut().iter_mut().for_each(|side| side.watch());
        while again.ticks() < self.tick() {
            replay_changes(&self.recording, &mut again);
            again.step();
        }
        again.difference().cloned()
    }

    /// Goes to the last snapshot at or before `tick`.
    fn restore(&mut self, tick: u64) {
        self.now = self.keyframes.before(tick).clone();
        self.now.sides_mut().iter_mut().for_each(|side| side.watch_only(&self.watched));
        self.make_changes();
    }

    fn make_changes(&mut self) {
        replay_changes(&self.recording, &mut self.now);
    }
}

/// A change can fail only if the recording was made in another scenario, which had more
/// characters. It is then left out.
fn replay_changes(recording: &Recording, sides: &mut Lockstep) {
    recording.changes_at(sides.ticks()).for_each(|change| _ = sides.change(change));
}
