//! The foods that have a picture. Each fills about one cell round its origin.

use crate::{
    Color, Lang, Phrase,
    pen::{EDGE, INK, Pen, arc},
};

const RED: Color = Color::hex(0xe8413c);
const GREEN: Color = Color::hex(0x4fae4e);
const CREAM: Color = Color::hex(0xfffaf0);

pub struct Dish {
    pub name: Phrase,
    draw: fn(&mut Pen<'_>),
}

const DISHES: &[Dish] = &[
    Dish { name: Phrase::new("apple", "苹果"), draw: apple },
    Dish { name: Phrase::new("cake", "蛋糕"), draw: cake },
    Dish { name: Phrase::new("cookie", "饼干"), draw: cookie },
    Dish { name: Phrase::new("bun", "包子"), draw: bun },
    Dish { name: Phrase::new("melon", "西瓜"), draw: melon },
    Dish { name: Phrase::new("snack", "零食"), draw: sweet },
];

impl Dish {
    /// The dish that has this name in either language.
    pub fn named(name: &str) -> Option<&'static Self> {
        let is = |dish: &Self, lang| dish.name.get(lang).eq_ignore_ascii_case(name);
        DISHES.iter().find(|dish| is(dish, Lang::En) || is(dish, Lang::Zh))
    }
}

/// Draws the food of this name. One without a picture comes in a wrapper.
pub fn draw(pen: &mut Pen<'_>, name: &str) {
    Dish::named(name).map_or(sweet as fn(&mut Pen<'_>), |dish| dish.draw)(pen);
}

fn apple(pen: &mut Pen<'_>) {
    pen.oval((0.0, 0.03), (0.4, 0.37), RED).outline(EDGE, INK);
    pen.line(&[(0.0, -0.22), (-0.05, -0.5)], 0.08, INK);
    pen.oval((0.18, -0.43), (0.18, 0.1), GREEN).outline(EDGE / 2.0, INK);
    pen.oval((-0.17, -0.06), (0.07, 0.11), CREAM.alpha(0.8));
}

fn cake(pen: &mut Pen<'_>) {
    pen.slab((-0.45, -0.2), (0.45, 0.36), 0.08, Color::hex(0xf6cd7f)).outline(EDGE, INK);
    pen.slab((-0.42, 0.12), (0.42, 0.22), 0.0, CREAM);
    pen.slab((-0.48, -0.28), (0.48, 0.0), 0.13, Color::hex(0xff9ec4)).outline(EDGE, INK);
    pen.dot((0.0, -0.4), 0.15, RED).outline(EDGE, INK);
}

fn cookie(pen: &mut Pen<'_>) {
    pen.dot((0.0, 0.0), 0.4, Color::hex(0xe3a857)).outline(EDGE, INK);
    for chip in [(-0.17, -0.14), (0.13, -0.19), (0.2, 0.1), (-0.02, 0.02), (-0.13, 0.21)] {
        pen.dot(chip, 0.065, Color::hex(0x5a3220));
    }
}

fn bun(pen: &mut Pen<'_>) {
    pen.oval((0.0, 0.0), (0.44, 0.35), CREAM).outline(EDGE, INK);
    for x in [-0.2, 0.0, 0.2] {
        pen.line(&[(x * 0.2, -0.32), (x, -0.08)], 0.05, Color::hex(0xb99a78));
    }
    pen.slab((-0.48, 0.14), (0.48, 0.4), 0.08, Color::hex(0xd9a352)).outline(EDGE, INK);
}

fn melon(pen: &mut Pen<'_>) {
    pen.shape(&arc((0.0, -0.22), (0.54, 0.58)), GREEN).outline(EDGE, INK);
    pen.shape(&arc((0.0, -0.19), (0.4, 0.4)), Color::hex(0xff5a68));
    for seed in [(-0.2, -0.08), (0.0, 0.04), (0.2, -0.08)] {
        pen.oval(seed, (0.04, 0.06), INK);
    }
}

fn sweet(pen: &mut Pen<'_>) {
    let yellow = Color::hex(0xffd23e);
    for x in [-0.56, 0.56] {
        pen.shape(&[(0.0, 0.0), (x, -0.27), (x, 0.27)], yellow).outline(EDGE, INK);
    }
    pen.oval((0.0, 0.0), (0.33, 0.28), yellow).outline(EDGE, INK);
    for x in [-0.11, 0.11] {
        pen.line(&[(x + 0.06, -0.21), (x - 0.06, 0.21)], 0.09, RED);
    }
}
