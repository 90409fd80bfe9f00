//! Speech bubbles.

use sim::{Activity, Character, Direction, Event, Fact, RECENT_TICKS, Role, World};

use super::{
    area::Area,
    girl::{self, Girl},
    words,
};
use crate::{
    Align, Phrase, Picture, Point, Rect, View,
    pen::{INK, lighter},
    text_width,
};

/// Ticks that a passing remark stays up.
const BRIEFLY: u64 = 14;

/// Where a bubble may go, best first: a side of her, and a gap in cells.
const PLACES: [(Direction, f32); 4] = [
    (Direction::Up, 0.6),
    (Direction::Right, 0.45),
    (Direction::Left, 0.45),
    (Direction::Down, 0.7),
];
/// How far it may slide along that side, as a share of its own size.
const SLIDES: [f32; 3] = [0.0, -0.35, 0.35];
/// Within this many cells, two who say the same share one bubble.
const CHORUS: f32 = 6.0;

/// What she is saying: what goes with her activity, or else her word on a recent event.
fn line(world: &World, her: &Character) -> Option<Phrase> {
    let remark = world.recent_events().rev().find_map(|(tick, event)| {
        let (who, lasts, en, zh) = match event {
            Event::Complained { who, .. } => (who, RECENT_TICKS, "I'm so hungry!", "我好饿啊"),
            Event::HungerLow { who, .. } => (who, BRIEFLY, "Snack time...", "想吃东西了"),
            Event::Ate { who, .. } => (who, BRIEFLY, "Yum!", "真好吃"),
            Event::Escaped { elder, .. } => (elder, BRIEFLY, "Where did she go?", "人呢?"),
            _ => return None,
        };
        (who == her.id() && world.tick() <= tick + lasts).then_some(Phrase::new(en, zh))
    });
    match her.activity() {
        Activity::Scold => Some(Phrase::new("No sneaking snacks!", "不许偷吃")),
        Activity::Chase => Some(Phrase::new("Hey!", "站住!")),
        Activity::Investigate => Some(Phrase::new("What's that noise?", "什么声音?")),
        Activity::Behave if her.snack().is_some() && !her.holds(Fact::Chased) => {
            remark.or(Some(Phrase::new("La la la...", "啦啦啦")))
        }
        Activity::Search if her.role() == Role::Elder => remark.or(Some(Phrase::new("?", "?"))),
        _ => remark,
    }
}

/// Draws the bubbles that hide nobody and no other bubble. The chosen one has the first pick of
/// the room that there is, and then the elders.
pub fn draw(
    picture: &mut Picture,
    world: &World,
    girls: &[Girl<'_>],
    view: &View,
    area: Area,
    size: f32,
) {
    let mut taken: Vec<Rect> = girls.iter().map(|girl| girl::bounds(girl.at).grow(-0.1)).collect();
    let mut speakers: Vec<_> = girls.iter().filter(|girl| area.contains(girl.her.at())).collect();
    speakers.sort_by_key(|Girl { her, .. }| {
        (view.chosen != Some(her.id().index()), her.role() != Role::Elder, her.id())
    });
    let (room, mut said) = (area.rect(), Vec::<(&str, Point)>::new());
    for girl in speakers {
        let Some(text) = line(world, girl.her).map(|line| line.get(view.lang)) else { continue };
        if said.iter().any(|&(other, at)| other == text && (at - girl.at).length() < CHORUS) {
            continue;
        }
        let (width, height) = (text_width(text, size) + size, size * 1.6);
        let her = girl::bounds(girl.at);
        let place = |(side, gap): (Direction, f32), slide: f32| {
            let way = Point::new(side.offset().0 as f32, side.offset().1 as f32);
            let out = |along: f32, own: f32, its: f32| {
                along * ((own + its) / 2.0 + gap) + (1.0 - along.abs()) * slide * its
            };
            let at = her.center() + (out(way.x, her.width, width), out(way.y, her.height, height));
            let inside = |at: f32, length: f32, least: f32, most: f32| {
                at.min(most - length / 2.0 - 0.1).max(least + length / 2.0 + 0.1)
            };
            let x = inside(at.x, width, room.x, room.right());
            let y = inside(at.y, height, room.y, room.bottom());
            (Rect::around((x, y), width, height), way)
        };
        let mut places = PLACES.into_iter().flat_map(|side| SLIDES.map(|slide| place(side, slide)));
        let is_clear = |(body, _): &(Rect, Point)| !taken.iter().any(|it| it.overlaps(*body));
        let Some((body, way)) = places.find(is_clear) else { continue };
        taken.push(body);
        said.push((text, girl.at));

        // The tail starts just inside the edge that faces her, to hide the outline there.
        let (paper, edge) = (lighter(words::color(girl.her.role()), 0.9), size * 0.07);
        let rim = body.center() - (way.x * (width / 2.0 - edge), way.y * (height / 2.0 - edge));
        let slide = (width / 2.0 - size * 0.75).max(0.0) * way.y.abs();
        let root = rim + ((girl.at.x - rim.x).clamp(-slide, slide), 0.0);
        let across = Point::new(way.y, way.x) * (size * 0.25);
        let tail = [root - across, root - way * (size * 0.5), root + across];
        picture.rect(body, size * 0.5, paper).outline(edge, INK);
        picture.polygon(tail, paper);
        picture.line(tail, edge, INK);
        picture.text(body.center(), text, size, Align::Center, INK);
    }
}
