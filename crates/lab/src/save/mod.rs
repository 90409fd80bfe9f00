//! A game in a file.

mod envelope;
mod format;

use std::path::Path;

use ai_core::text::{Problem, Source};
use envelope::MOST_BYTES;

use crate::{AnyGame, Error, Parameter, Recording, SceneInfo, check_writable, write_atomically};

/// A game at some tick, as a [`Recording`] and the hashes that playing it must give.
///
/// It holds its scenario and all its brains, and no engine's run state. So it needs no other file,
/// is small even for a crowd, and is opened by playing it again.
#[derive(Clone)]
pub struct Save {
    recording: Recording,
    ticks: u64,
    /// One for each side, of which there is at least one.
    sides: Vec<Hashes>,
    /// What the recording's inputs mean by a parameter's number.
    parameters: Vec<Parameter>,
}

#[derive(Clone)]
struct Hashes {
    last: u64,
    /// After 1, 2, 4, 8... ticks. With these a save that plays otherwise, or claims more ticks than
    /// were played, is found out within twice the ticks for which it is true.
    milestones: Vec<u64>,
}

impl Save {
    /// `sides` as they stand, having been played from `recording`. Any future is left out.
    ///
    /// It takes one game for each of the recording's backends, all at the same tick.
    pub fn new(recording: &Recording, sides: &[Box<dyn AnyGame>]) -> Result<Self, Error> {
        let ticks = sides.first().ok_or(Error::NoSides)?.ticks();
        if sides.len() != recording.backends.len() || sides.iter().any(|own| own.ticks() != ticks) {
            return Err(Error::CannotSave("it takes every side, each at the same tick".into()));
        }
        Ok(Self::of(recording, sides))
    }

    pub(crate) fn of(recording: &Recording, sides: &[Box<dyn AnyGame>]) -> Self {
        let (mut recording, ticks) = (recording.clone(), sides[0].ticks());
        recording.changes.truncate(recording.count_through(ticks));
        let hashes = sides
            .iter()
            .map(|side| Hashes { last: side.hash(), milestones: side.milestones().into() });
        Self { recording, ticks, sides: hashes.collect(), parameters: sides[0].parameters() }
    }

    /// Whether `source` is meant as a save, and not as a tree in JSON.
    pub fn recognises(source: &Source) -> bool {
        envelope::is_recognised(source.text())
    }

    /// Reads a save of one of `scenes`. Only [playing](Self::replay) it shows that it is true.
    pub fn read(path: &Path, scenes: &[SceneInfo]) -> Result<Self, Error> {
        Self::decode(path, &envelope::read_bytes(path)?, scenes)
    }

    /// The same from memory. `name` stands for it in errors.
    pub fn decode(name: &Path, bytes: &[u8], scenes: &[SceneInfo]) -> Result<Self, Error> {
        let (game, version) = envelope::open(&envelope::decode(name, bytes)?)?;
        let save = format::read(&game, version, scenes);
        Ok(save.map_err(|why| Problem::in_file(name, format!("cannot open this save: {why}")))?)
    }

    /// The text of its file.
    pub fn encode(&self) -> Result<String, Error> {
        let text = format::write(self).and_then(|game| Ok(envelope::seal(game)?));
        let text = text.map_err(|why| Error::CannotSave(why.to_string()))?;
        if text.len() > MOST_BYTES {
            return Err(Error::CannotSave(format!("it is over {} MiB", MOST_BYTES >> 20)));
        }
        Ok(text)
    }

    /// Writes it whole, or leaves `path` as it was.
    pub fn write(&self, path: &Path) -> Result<(), Error> {
        Self::check_path(path)?;
        Ok(write_atomically(path, self.encode()?.as_bytes())?)
    }

    /// Refuses a path that cannot be written, or at which a save would replace anything but a save.
    pub fn check_path(path: &Path) -> Result<(), Error> {
        check_writable(path)?;
        let is_spare = |old: Source| old.text().is_empty() || Self::recognises(&old);
        if path.exists()
            && !envelope::decode(path, &envelope::read_bytes(path)?).is_ok_and(is_spare)
        {
            let message = "cannot write this file: something is there that is not a save";
            return Err(Problem::in_file(path, message).into());
        }
        Ok(())
    }

    /// How the game began and what was done to it.
    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// How many ticks had been played.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The same game on its first `count` sides, but at least one. A new side does as the first did.
    #[must_use]
    pub fn with_sides(mut self, count: usize) -> Self {
        self.recording = self.recording.with_sides(count.max(1));
        self.sides.resize(count.max(1), self.sides[0].clone());
        self
    }

    /// Plays the first side up to the saved tick, and calls `on_tick` after each.
    pub fn replay(&self, mut on_tick: impl FnMut()) -> Result<Box<dyn AnyGame>, Error> {
        let Recording { setup, seed, backends, .. } = &self.recording;
        let mut game = setup.start(*seed, backends[0])?;
        loop {
            self.check(std::slice::from_ref(&game))?;
            // As on a timeline, a change that fails is left out. The hash tells if that matters.
            let changes = self.recording.changes_at(game.ticks());
            changes.for_each(|change| _ = change.apply(&mut *game, 0));
            if game.ticks() == self.ticks {
                return Ok(game);
            }
            game.step();
            on_tick();
        }
    }

    /// Fails if `sides`, played again from its recording, are not the game that was saved. It can
    /// tell at the saved tick and at a few on the way, so ask at every tick to know early.
    pub fn check(&self, sides: &[Box<dyn AnyGame>]) -> Result<(), Error> {
        for (side, saved) in sides.iter().zip(&self.sides) {
            let ticks = side.ticks();
            let hash = match ticks {
                _ if ticks == self.ticks => Some(&saved.last),
                _ if ticks.is_power_of_two() => saved.milestones.get(ticks.ilog2() as usize),
                _ => None,
            };
            if hash.is_some_and(|&hash| hash != side.hash()) {
                return Err(Error::NotAsSaved { ticks });
            }
        }
        Ok(())
    }
}
