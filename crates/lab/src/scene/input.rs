//! What a player can do to a world.

use crate::{Phrase, Point};

/// Something that a player did. It reaches every side in the same tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// A key went down.
    Press(Key),
    /// A key came up.
    Release(Key),
    /// A click, in the units of the picture.
    Click(Point),
    /// A parameter was edited. The game hands this to
    /// [`Scene::set_parameter`](crate::Scene::set_parameter).
    Set {
        /// Its place in [`Scene::parameters`](crate::Scene::parameters).
        parameter: usize,
        /// Its new value.
        value: i32,
    },
    /// The player takes this character from her brain, or with `None` gives her back. The game
    /// then calls [`Scene::steer`](crate::Scene::steer) for her in every tick.
    Play(Option<usize>),
}

/// A key that a scene may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Key {
    /// A lower-case letter or a digit.
    Char(char),
    /// The left arrow.
    Left,
    /// The right arrow.
    Right,
    /// The up arrow.
    Up,
    /// The down arrow.
    Down,
    /// Escape.
    Escape,
}

impl Key {
    /// What is printed on it: `X`, `←`, `Esc`.
    pub fn cap(self) -> String {
        match self {
            Self::Char(letter) => letter.to_uppercase().collect(),
            Self::Left => "←".into(),
            Self::Right => "→".into(),
            Self::Up => "↑".into(),
            Self::Down => "↓".into(),
            Self::Escape => "Esc".into(),
        }
    }
}

/// A line of help about an input.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Control {
    /// The key, or `None` for a click in the world.
    pub key: Option<Key>,
    /// What it does.
    pub does: Phrase,
}

impl Control {
    /// What a key does.
    pub const fn key(key: Key, does: Phrase) -> Self {
        Self { key: Some(key), does }
    }

    /// What a click in the world does.
    pub const fn click(does: Phrase) -> Self {
        Self { key: None, does }
    }
}

/// The keys that are down, oldest first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Held {
    keys: Vec<Key>,
    /// Pressed since the last tick.
    fresh: Vec<Key>,
    /// Pressed and let go since the last tick. They count for one tick, so that no tap is lost.
    tapped: Vec<Key>,
}

impl Held {
    pub fn press(&mut self, key: Key) {
        for keys in [&mut self.keys, &mut self.fresh, &mut self.tapped] {
            keys.retain(|&other| other != key);
        }
        self.keys.push(key);
        self.fresh.push(key);
    }

    pub fn release(&mut self, key: Key) {
        if self.fresh.contains(&key) {
            self.tapped.push(key);
        } else {
            self.keys.retain(|&other| other != key);
        }
    }

    pub fn keys(&self) -> &[Key] {
        &self.keys
    }

    pub fn end_tick(&mut self) {
        self.keys.retain(|key| !self.tapped.contains(key));
        self.fresh.clear();
        self.tapped.clear();
    }
}
