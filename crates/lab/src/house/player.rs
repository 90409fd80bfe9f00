//! The keys with which a player takes the place of either sister.

use sim::{Direction, Wish};

use crate::{Control, Key, Phrase};

const RUN: Key = Key::Char('x');
const ACT: Key = Key::Char('e');

const fn controls(act: Phrase) -> [Control; 6] {
    [
        Control::key(Key::Left, Phrase::new("Walk", "走动")),
        Control::key(Key::Right, Phrase::new("Walk", "走动")),
        Control::key(Key::Up, Phrase::new("Walk", "走动")),
        Control::key(Key::Down, Phrase::new("Walk", "走动")),
        Control::key(RUN, Phrase::new("Hold to run", "按住跑")),
        Control::key(ACT, act),
    ]
}

pub const SISTER: &[Control] = &controls(Phrase::new("Eat the food next to her", "吃身边的食物"));
pub const ELDER: &[Control] =
    &controls(Phrase::new("Scold the one she saw eating", "训刚才偷吃的妹妹"));

/// Of several arrows, the one pressed last counts.
pub fn wish(held: &[Key]) -> Wish {
    let mut wish = Wish::default();
    wish.go = held.iter().rev().find_map(|key| match key {
        Key::Left => Some(Direction::Left),
        Key::Right => Some(Direction::Right),
        Key::Up => Some(Direction::Up),
        Key::Down => Some(Direction::Down),
        _ => None,
    });
    (wish.run, wish.act) = (held.contains(&RUN), held.contains(&ACT));
    wish
}
