//! A player for when there is no window.

use crate::{
    arena::{Arena, Input},
    boss::{Area, Pose},
};

/// For part of each period, in seconds, it ignores all warnings. A perfect player would never show
/// the boss winning.
const PERIOD: f32 = 5.0;

/// Closes in, strikes, and dodges at the last moment. It is more careless in some fights than in
/// others, by their number and not by chance, so that a run can be repeated.
pub fn play(arena: &Arena, fight: u32) -> Input {
    let to_boss = -arena.to_player();
    let blow_is_due = match arena.boss.pose {
        Pose::WindUp(Area::Sector { .. }, progress) => progress > 0.9,
        Pose::WindUp(Area::Lane, progress) => progress > 0.7,
        _ => false,
    };
    let bolt_is_close =
        arena.bolts.iter().any(|bolt| bolt.position.distance(arena.player.position) < 50.0);
    let is_careless = arena.clock % PERIOD < [0.0, 2.0, 1.0][fight as usize % 3];

    if (blow_is_due || bolt_is_close) && !is_careless {
        Input { heading: to_boss.perp(), dodge: true, strike: false }
    } else if arena.is_in_reach() {
        Input { strike: true, ..Input::default() }
    } else {
        Input { heading: to_boss, ..Input::default() }
    }
}
