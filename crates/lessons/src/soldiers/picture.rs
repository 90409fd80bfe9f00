//! The field: two camps, each squad's flag, and who is after whom.

use lab::{
    Align, Cells, Color, Phrase, Picture, Rect, View,
    pen::{EDGE, INK, Pen},
};

use super::{
    SQUADS,
    world::{Doing, HEALTH, Knobs, Soldier, Soldiers},
};
use crate::kit::{
    self, Face, Hat, Person, Tenths, WIDTH,
    art::{self, EARTH, GOLD, PAPER, TYPE, WOOD},
};

pub fn draw(world: &Soldiers, view: &View) -> Picture {
    let mut picture = art::meadow();
    let Knobs { sight, arrived_within, strike_time, .. } = world.knobs;
    let [sight, arrived, strike_time] = [sight, arrived_within, strike_time].map(Tenths::to_f32);
    for (x, (_, color)) in [1.8, WIDTH - 1.8].into_iter().zip(SQUADS) {
        picture.ellipse((x, 7.8), (3.0, 4.4), EARTH);
        art::tent(&mut Pen::new(&mut picture, (x, 3.2), 1.0), color);
    }
    if let Some(he) = view.chosen.and_then(|who| world.all.get(who)) {
        let at = he.body.point(view.glide);
        picture.circle(at, sight, PAPER.alpha(0.13)).outline(0.05, PAPER.alpha(0.8));
        picture.ellipse(at, (0.75, 0.32), PAPER.alpha(0.7)).outline(0.1, GOLD);
    }
    for (squad, (_, color)) in world.squads.iter().zip(SQUADS) {
        let Some(order) = squad.order else { continue };
        picture.circle(order.point(), arrived, color.alpha(0.16)).outline(0.07, color).dash(true);
        art::flag(&mut Pen::new(&mut picture, order.point(), 1.1), color);
    }
    for he in world.all.iter().filter(|he| he.doing == Some(Doing::Chase)) {
        let Some((other, _)) = he.target else { continue };
        let ends = [he, &world.all[other]].map(|one| one.body.point(view.glide));
        picture.line(ends, 0.07, SQUADS[he.squad].1.alpha(0.7));
    }

    let mut back_to_front: Vec<_> = world.all.iter().collect();
    back_to_front.sort_by_key(|he| (he.health > 0, he.body.at.y));
    back_to_front.into_iter().for_each(|he| soldier(&mut picture, he, view, strike_time));

    let [blue, red] = SQUADS.map(|(term, _)| term.name.get(view.lang));
    let score = format!("{blue} {} : {} {red}", world.squads[0].score, world.squads[1].score);
    let y = art::strip(&mut picture, &score, world.squads[world.commanded].demo, view.lang);
    let yours = Phrase::new("You command: {}", "你指挥：{}");
    let yours = yours.fill(view.lang, [blue, red][world.commanded]);
    picture.text((WIDTH * 0.45, y), yours, TYPE, Align::Center, PAPER);
    picture
}

fn soldier(picture: &mut Picture, he: &Soldier, view: &View, strike_time: f32) {
    let color = SQUADS[he.squad].1;
    let mut person = Person::new(&he.body, view.glide, 1.0, color, Hat::Helmet);
    if he.health == 0 {
        return person.draw_fallen(picture);
    }
    // He draws his spear back slowly, and it shoots forward as the blow lands.
    let wound_up = (he.time as f32 / 1000.0 / strike_time).min(1.0);
    let (hand, way) = match he.doing {
        Some(Doing::Attack) => ((0.75 - 0.6 * wound_up, -0.6), (1.0, 0.0)),
        Some(Doing::Chase) => ((0.45, -0.55), (0.8, -0.6)),
        _ => ((0.55, -0.6), (0.0, -1.0)),
    };
    person.face = if he.target.is_some() { Face::Fierce } else { Face::Calm };
    person.hands = Some([(-0.35, -0.5), hand]);
    person.draw(picture);
    let mut pen = person.pen(picture);
    let along = |far: f32, side: f32| {
        (hand.0 + way.0 * far - way.1 * side, hand.1 + way.1 * far + way.0 * side)
    };
    pen.line(&[along(-0.55, 0.0), along(0.8, 0.0)], 0.08, WOOD);
    let blade = [along(0.75, -0.13), along(1.15, 0.0), along(0.75, 0.13)];
    pen.shape(&blade, Color::hex(0xe8eef5)).outline(0.04, INK);
    pen.dot((-0.3, -0.52), 0.27, color).outline(EDGE, INK);
    // The squads differ by their shields' badges too, and not by colour alone.
    let rounding = if he.squad == 0 { 0.11 } else { 0.0 };
    pen.slab((-0.41, -0.63), (-0.19, -0.41), rounding, PAPER);
    let bar = Rect::around(person.at + (0.0, 0.3), 1.0, 0.13);
    art::meter(picture, bar, he.health as f32 / HEALTH as f32, Color::hex(0x7dea8a));
}

pub fn cells(world: &Soldiers) -> Cells {
    let squads = world.squads.iter().zip(SQUADS);
    let flags = squads.filter_map(|(squad, (_, color))| Some((squad.order?, '旗', color)));
    kit::field(flags.chain(world.all.iter().map(|he| {
        let symbol = if he.health == 0 { 'x' } else { ['蓝', '红'][he.squad] };
        (he.body.at, symbol, SQUADS[he.squad].1)
    })))
}
