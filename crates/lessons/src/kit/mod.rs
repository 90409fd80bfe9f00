//! What the scenes share. Worlds count in whole numbers, so that they play alike everywhere: lengths
//! in thousandths of a cell, and times in milliseconds.

pub mod art;
mod dice;
mod digest;
mod knobs;
mod person;
mod sheet;
mod space;
mod terminal;
mod vocabulary;
mod wiring;

pub use dice::Dice;
pub use digest::digest;
pub(crate) use knobs::knobs;
pub use knobs::{Knob, Tenths};
pub use person::{Face, Hat, Person};
pub use sheet::Sheet;
pub use space::{CELL, HEIGHT, Spot, WIDTH, Walker};
pub use terminal::field;
pub use vocabulary::Facts;
pub(crate) use vocabulary::{activities, facts, skills};
pub(crate) use wiring::{impl_cast, one_character, usual_scene_items};

use ai_core::Turn;

/// What is left of this tick for an action, in milliseconds.
pub fn millis(turn: &Turn) -> i32 {
    turn.left().as_millis() as i32
}
