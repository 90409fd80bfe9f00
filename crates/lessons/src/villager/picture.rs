//! The village, with his round marked out on it.

use lab::{
    Align, Cells, Color, Phrase, Picture, Rect, View,
    pen::{EDGE, INK, Pen, darker},
};

use super::{
    COLOR,
    world::{DIALOGUE, Doing, Villager},
};
use crate::kit::{
    self, Face, Hat, Person,
    art::{self, EARTH, GOLD, LEAF, PAPER, TYPE, WOOD},
};

pub fn draw(world: &Villager, view: &View) -> Picture {
    let mut picture = art::meadow();
    for (x, roof) in [(2.6, 0xd9604c), (9.0, 0x5b84c4), (15.0, 0xd9974c), (21.4, 0x9a6bc0)] {
        cottage(&mut Pen::new(&mut picture, (x, 4.6), 1.0), Color::hex(roof));
    }
    turnips(&mut Pen::new(&mut picture, (12.5, 8.8), 1.0));

    let points: Vec<_> = world.points.iter().map(|point| point.point()).collect();
    picture.line(points.iter().chain(points.first()).copied(), 0.8, EARTH);
    for (index, &point) in points.iter().enumerate() {
        let (paper, edge) = if index == world.next_point { (GOLD, 0.14) } else { (PAPER, EDGE) };
        picture.circle(point, 0.55, paper).outline(edge, INK);
        picture.text(point, (index + 1).to_string(), TYPE, Align::Center, INK);
    }

    let mut him = Person::new(&world.him, view.glide, 1.35, COLOR, Hat::Straw);
    let beat = (art::time(world.tick, view) * 1.2).sin();
    match world.doing {
        Some(Doing::Idle) => him.face = Face::Asleep,
        Some(Doing::Talking) => {
            him.face = if beat > 0.0 { Face::Talking } else { Face::Calm };
            him.hands = Some([(-0.4, -0.42), (0.62, -0.9 + beat * 0.08)]);
        }
        _ => {}
    }
    him.draw(&mut picture);
    // It stays up through a talk, to show that the wait is only suspended.
    if world.waited > 0 {
        let share = world.waited as f32 / world.knobs.idle_time.thousandths().max(1) as f32;
        art::meter(&mut picture, Rect::around(him.at + (0.0, 0.8), 1.8, 0.22), share, GOLD);
    }
    if world.doing == Some(Doing::Talking) {
        art::say(&mut picture, him.crown(), DIALOGUE[world.line.0].get(view.lang));
    }
    let next =
        Phrase::new("Next point: {}", "下一个巡逻点：{}").fill(view.lang, world.next_point + 1);
    art::strip(&mut picture, &next, world.demo, view.lang);
    picture
}

fn cottage(pen: &mut Pen<'_>, roof: Color) {
    pen.oval((0.0, 0.0), (2.1, 0.25), INK.alpha(0.18));
    pen.slab((0.7, -3.4), (1.15, -2.4), 0.0, darker(EARTH, 0.35)).outline(EDGE, INK);
    pen.slab((-1.6, -1.8), (1.6, 0.0), 0.05, PAPER).outline(EDGE, INK);
    pen.shape(&[(-2.0, -1.7), (-1.3, -3.0), (1.3, -3.0), (2.0, -1.7)], roof).outline(EDGE, INK);
    for (y, half) in [(-2.15, 1.65), (-2.58, 1.42)] {
        pen.line(&[(-half, y), (half, y)], 0.05, darker(roof, 0.25));
    }
    pen.slab((-1.1, -1.3), (-0.3, 0.0), 0.1, WOOD).outline(EDGE, INK);
    pen.dot((-0.45, -0.6), 0.06, GOLD);
    pen.slab((0.25, -1.3), (1.15, -0.5), 0.05, Color::hex(0xbfe6f7)).outline(EDGE, INK);
    pen.line(&[(0.7, -1.3), (0.7, -0.5)], 0.05, INK);
}

fn turnips(pen: &mut Pen<'_>) {
    pen.slab((-3.0, -1.0), (3.0, 1.0), 0.4, darker(WOOD, 0.1));
    for index in 0..12 {
        let mut pen =
            pen.part(((index % 6) as f32 * 0.95 - 2.4, (index / 6) as f32 * 0.85 - 0.25), 1.0);
        pen.line(&[(-0.18, -0.48), (0.0, -0.1), (0.18, -0.48)], 0.14, LEAF);
        pen.oval((0.0, 0.0), (0.22, 0.18), Color::hex(0xf6dff0)).outline(0.04, INK);
    }
}

pub fn cells(world: &Villager) -> Cells {
    let points = world.points.iter().zip('1'..).map(|(&at, number)| (at, number, GOLD));
    kit::field(points.chain([(world.him.at, '人', COLOR)]))
}
