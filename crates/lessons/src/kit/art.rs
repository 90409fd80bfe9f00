//! Scenery and signs that several scenes draw.

use lab::{
    Align, Color, Lang, Phrase, Picture, Point, Rect, View,
    pen::{EDGE, INK, Pen, arc, darker, lighter},
};

use super::{Dice, HEIGHT, WIDTH};

pub const GRASS: Color = Color::hex(0xa9d67e);
pub const LEAF: Color = Color::hex(0x5aa85f);
pub const WOOD: Color = Color::hex(0xa9744a);
pub const EARTH: Color = Color::hex(0xe6d09c);
pub const PAPER: Color = Color::hex(0xfffaf0);
pub const GOLD: Color = Color::hex(0xffc94d);
/// The height of the strip of words at the foot of a picture, and the size of those words.
pub const STRIP: f32 = 1.1;
pub const TYPE: f32 = 0.62;

/// In ticks, for what moves by itself.
pub fn time(tick: u64, view: &View) -> f32 {
    (tick % 100_000) as f32 + view.glide
}

/// Grass and flowers, with a wood along the top.
pub fn meadow() -> Picture {
    let mut picture = Picture::new(WIDTH, HEIGHT, GRASS);
    let dice = &mut Dice::new(1);
    let mut place = || (dice.below(240) as f32 / 10.0, 2.5 + dice.below(100) as f32 / 10.0);
    for _ in 0..9 {
        picture.ellipse(place(), (2.2, 0.8), lighter(GRASS, 0.14));
    }
    for index in 0..60 {
        let mut pen = Pen::new(&mut picture, place(), 1.0);
        if index % 4 == 0 {
            pen.dot((0.0, 0.0), 0.14, if index % 8 == 0 { PAPER } else { Color::hex(0xffb3c7) });
            pen.dot((0.0, 0.0), 0.05, GOLD);
        } else {
            pen.line(&[(-0.12, -0.2), (0.0, 0.0), (0.12, -0.24)], 0.06, GRASS.mix(LEAF, 0.6));
        }
    }
    picture.rect(Rect::new(0.0, 0.0, WIDTH, 1.3), 0.0, darker(LEAF, 0.35));
    for index in 0..14 {
        let at = (index as f32 * 1.85, 1.9 + (index % 3) as f32 * 0.2);
        tree(&mut Pen::new(&mut picture, at, 0.8));
    }
    picture
}

pub fn tree(pen: &mut Pen<'_>) {
    pen.oval((0.0, 0.0), (0.9, 0.22), INK.alpha(0.18));
    pen.slab((-0.18, -1.0), (0.18, 0.0), 0.05, WOOD).outline(EDGE, INK);
    bush(&mut pen.part((0.0, -0.7), 1.25));
}

pub fn bush(pen: &mut Pen<'_>) {
    let puffs = [((-0.5, -0.45), 0.48), ((0.5, -0.45), 0.48), ((0.0, -0.75), 0.62)];
    for (color, rim) in [(INK, 0.05), (LEAF, 0.0)] {
        for (at, radius) in puffs {
            pen.dot(at, radius + rim, color);
        }
    }
    pen.oval((-0.15, -1.0), (0.28, 0.16), lighter(LEAF, 0.25));
}

pub fn tent(pen: &mut Pen<'_>, color: Color) {
    pen.oval((0.0, 0.0), (1.5, 0.2), INK.alpha(0.18));
    pen.shape(&[(-1.35, 0.0), (0.0, -1.8), (1.35, 0.0)], color).outline(EDGE, INK);
    pen.shape(&[(-0.45, 0.0), (0.0, -1.25), (0.45, 0.0)], darker(color, 0.7));
}

pub fn flag(pen: &mut Pen<'_>, color: Color) {
    pen.oval((0.0, 0.0), (0.28, 0.1), INK.alpha(0.3));
    pen.line(&[(0.0, 0.0), (0.0, -1.6)], 0.1, WOOD);
    pen.shape(&[(0.0, -1.6), (0.95, -1.25), (0.0, -0.9)], color).outline(EDGE, INK);
}

pub fn heart(pen: &mut Pen<'_>, color: Color) {
    let lobes = [arc((0.2, -0.1), (0.2, -0.22)), arc((-0.2, -0.1), (0.2, -0.22))].concat();
    pen.shape(&[&lobes[..8], &lobes[9..], &[(0.0, 0.36)]].concat(), color).outline(EDGE, INK);
}

/// A bar that is filled for `share` of its length.
pub fn meter(picture: &mut Picture, area: Rect, share: f32, color: Color) {
    picture.rect(area.grow(0.05), area.height / 2.0, INK);
    picture.rect(area, area.height / 2.0, lighter(INK, 0.25));
    let width = area.width * share.clamp(0.0, 1.0);
    if width > 0.0 {
        picture.rect(Rect { width, ..area }, area.height.min(width) / 2.0, color);
    }
}

pub fn say(picture: &mut Picture, tip: Point, words: &str) {
    picture.bubble(tip, words, 0.66, INK, PAPER);
}

/// Draws the strip at the foot, with `words` on its left and a note on the right while a stand-in
/// plays. Returns the height of its middle.
pub fn strip(picture: &mut Picture, words: &str, is_demo: bool, lang: Lang) -> f32 {
    let area = Rect::new(0.0, picture.height - STRIP, picture.width, STRIP);
    let y = area.center().y;
    picture.scoreboard = Some(area);
    picture.rect(area, 0.0, INK);
    picture.text((0.5, y), words, TYPE, Align::Left, PAPER);
    if is_demo {
        let note = Phrase::new("Demo: take over at any time", "演示中：随时可以接手");
        picture.text((area.right() - 0.5, y), note.get(lang), TYPE, Align::Right, GOLD);
    }
    y
}
