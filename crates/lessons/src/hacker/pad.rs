//! The keys, as the world remembers them between ticks.

use lab::Key;
use serde::Serialize;

pub const JUMP: Key = Key::Char('z');
pub const FIRE: Key = Key::Char('x');
pub const USE: Key = Key::Char('e');
pub const LEAVE: Key = Key::Escape;
pub const COLLAPSE: Key = Key::Char('k');

/// In the order of their bits, which are part of the digest.
pub const KEYS: [Key; 9] =
    [Key::Left, Key::Right, Key::Up, Key::Down, JUMP, FIRE, USE, LEAVE, COLLAPSE];

fn bit(key: Key) -> u16 {
    KEYS.iter().position(|&own| own == key).map_or(0, |place| 1 << place)
}

/// One bit for each of the [`KEYS`].
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Pad {
    held: u16,
    /// Since the last tick, so that a tap shorter than a tick is not lost.
    pressed: u16,
}

impl Pad {
    pub fn press(&mut self, key: Key) {
        self.held |= bit(key);
        self.pressed |= bit(key);
    }

    pub fn release(&mut self, key: Key) {
        self.held &= !bit(key);
    }

    pub fn end_tick(&mut self) {
        self.pressed = 0;
    }

    pub fn was_pressed(self, key: Key) -> bool {
        self.pressed & bit(key) != 0
    }

    pub fn is_down(self, key: Key) -> bool {
        (self.held | self.pressed) & bit(key) != 0
    }

    /// 1 for right, -1 for left, or 0.
    pub fn sideways(self) -> i32 {
        i32::from(self.is_down(Key::Right)) - i32::from(self.is_down(Key::Left))
    }

    /// 1 for down, -1 for up, or 0.
    pub fn downwards(self) -> i32 {
        i32::from(self.is_down(Key::Down)) - i32::from(self.is_down(Key::Up))
    }
}
