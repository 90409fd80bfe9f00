//! What cannot be seen in a real house: sight, sound, intent and the score.

use std::f32::consts::{PI, TAU};

use sim::{Activity, Cell, Character, Direction, Event, FULL, FoodId, Map, Role, Rule, World};

use super::{
    area::Area,
    picture::{center, place},
    words,
};
use crate::{
    Align, Color, Lang, Picture, Point, Rect,
    pen::{INK, darker, lighter},
    text_width,
};

/// Ticks in which a ring of sound spreads to its full radius.
const RING_TICKS: f32 = 10.0;
const PAPER: Color = Color::hex(0xf4eef7);

/// The elder's field of view, which ends where her sight does.
pub fn cone(picture: &mut Picture, world: &World, her: &Character, glide: f32) {
    let at = place(her, glide);
    let angle = |facing: Direction| (facing.offset().1 as f32).atan2(facing.offset().0 as f32);
    let [before, now] = her.poses().map(|pose| angle(pose.facing));
    let middle = before + ((now - before + PI).rem_euclid(TAU) - PI) * glide;
    let sight = her.sight(world.rules());
    let rim = (0..=sight.cone).map(|degree| {
        let (sin, cos) =
            (middle + (degree as f32 - sight.cone as f32 / 2.0).to_radians()).sin_cos();
        // Distance is Manhattan, so she sees furthest along the axes.
        let reach = (sight.range as f32 + 0.5) / (sin.abs() + cos.abs());
        let way = Point::new(cos, sin);
        at + way * clear_length(world.map(), at, way, reach)
    });
    let corners = straightened((sight.cone < 360).then_some(at).into_iter().chain(rim));
    let color = Color::hex(match her.activity() {
        Activity::Chase | Activity::Scold => 0xff4d3d,
        Activity::Investigate | Activity::Search => 0xf57f00,
        _ => 0xf060b8,
    });
    picture.polygon(corners, color.alpha(0.22)).outline(0.06, color.alpha(0.7));
}

/// How far a ray goes, up to `reach`, before it enters something tall.
fn clear_length(map: &Map, from: Point, way: Point, reach: f32) -> f32 {
    let mut cell = Cell::new(from.x as i32, from.y as i32);
    let to_edge = |cell: i32, from: f32, way: f32| match way.abs() < 1e-6 {
        true => f32::INFINITY,
        false => (cell as f32 + f32::from(way > 0.0) - from) / way,
    };
    loop {
        let (across, down) = (to_edge(cell.x, from.x, way.x), to_edge(cell.y, from.y, way.y));
        if across < down {
            cell.x += way.x.signum() as i32;
        } else {
            cell.y += way.y.signum() as i32;
        }
        if across.min(down) >= reach || map.tile(cell).is_tall() {
            return across.min(down).min(reach);
        }
    }
}

/// Leaves out the points that lie on a line with their neighbours, as most along a wall do.
fn straightened(points: impl Iterator<Item = Point>) -> Vec<Point> {
    let mut corners: Vec<Point> = Vec::new();
    for next in points {
        if let [.., before, last] = corners[..] {
            let (a, b) = (last - before, next - last);
            if (a.x * b.y - a.y * b.x).abs() <= 0.01 * a.length() * b.length() {
                corners.pop();
            }
        }
        corners.push(next);
    }
    corners
}

/// Dots along the way that she is walking, and a ring at its end.
pub fn path(picture: &mut Picture, her: &Character) {
    let color = darker(words::color(her.role()), 0.15);
    let mut cells = her.path().map(center).peekable();
    while let Some(at) = cells.next() {
        picture.circle(at, 0.11, color);
        match cells.peek() {
            Some(&next) => _ = picture.circle(at.lerp(next, 0.5), 0.07, color),
            None => _ = picture.circle(at, 0.3, Color::CLEAR).outline(0.09, color),
        }
    }
}

/// A ring for each recent noise, and a sparkle on new food.
pub fn rings(picture: &mut Picture, world: &World, area: Area, time: f32) {
    let spot = |food: FoodId| world.foods()[food.index()].at();
    for (tick, event) in world.recent_events() {
        let spread = (time - tick as f32) / RING_TICKS;
        if !(0.0..1.0).contains(&spread) {
            continue;
        }
        let color = Color::hex(0xf08a12).alpha(0.9 - 0.7 * spread);
        match event {
            Event::Noise { at, radius, .. } if area.grown(radius as i32).contains(at) => {
                for lag in [1.0, 0.86] {
                    let ring =
                        ring(center(at), (radius as f32 + 0.5) * spread.sqrt() * lag, spread);
                    picture.line(ring, 0.6 * lag - 0.47, color);
                }
            }
            Event::FoodAppeared { food, .. } if tick > 0 && area.grown(1).contains(spot(food)) => {
                let at = center(spot(food));
                for (sin, cos) in (0..8).map(|ray| (ray as f32 * TAU / 8.0).sin_cos()) {
                    let ray =
                        [0.6, 0.85].map(|from| at + Point::new(cos, sin) * (from + spread / 2.0));
                    picture.line(ray, 0.1, color);
                }
            }
            _ => {}
        }
    }
}

/// A ring that starts round and ends near the diamond in which the sound is really heard.
fn ring(center: Point, radius: f32, spread: f32) -> impl Iterator<Item = Point> {
    (0..=48).map(move |step| {
        let (sin, cos) = (step as f32 * TAU / 48.0).sin_cos();
        let power = 2.0 - 0.75 * spread;
        let length = (sin.abs().powf(power) + cos.abs().powf(power)).powf(power.recip());
        center + Point::new(cos, sin) * (radius / length)
    })
}

/// Her fullness, with a notch where she becomes hungry and one where she starves.
pub fn fullness(picture: &mut Picture, world: &World, her: &Character, bar: Rect) {
    let [hungry, starving] = [Rule::HungryBelow, Rule::StarvingBelow].map(|at| world.rules()[at]);
    let color = Color::hex(match her.fullness() {
        level if level < starving => 0xf2594b,
        level if level < hungry => 0xf7b53c,
        _ => 0x62d48a,
    });
    let along = |level: u32| bar.width * level as f32 / FULL as f32;
    picture.rect(bar.grow(bar.height * 0.18), bar.height * 0.4, INK);
    picture.rect(bar, 0.0, lighter(INK, 0.2));
    picture.rect(Rect { width: along(her.fullness()), ..bar }, 0.0, color);
    for x in [hungry, starving].map(|level| bar.x + along(level)) {
        picture.line([(x, bar.y), (x, bar.bottom())], bar.height * 0.14, INK);
    }
}

/// The strip under the house: a sister on the left and an elder on the right, each with what she
/// is doing and how often she has won.
pub fn scoreboard(
    picture: &mut Picture,
    world: &World,
    strip: Rect,
    shown: &[&Character],
    lang: Lang,
) {
    let (size, y) = (strip.height * 0.58, strip.center().y);
    picture.scoreboard = Some(strip);
    picture.rect(strip, 0.0, INK);
    let [(meals, won), (scoldings, lost), _] = words::score(world.tally());
    let score = format!("{} {won} : {lost} {}", meals.name.get(lang), scoldings.name.get(lang));
    picture.text((strip.x + strip.width * 0.6, y), score, size, Align::Center, lighter(INK, 0.7));
    for her in shown {
        let name = words::name(world, her.id(), lang);
        let color = lighter(words::color(her.role()), 0.25);
        let doing = words::doing(her.role(), her.activity(), lang);
        let (margin, name_width) = (size * 0.6, text_width(&name, size) + size * 0.4);
        if her.role() == Role::Sister {
            let bar =
                Rect::new(strip.x + margin + name_width, y - size * 0.3, size * 4.0, size * 0.6);
            picture.text((strip.x + margin, y), name, size, Align::Left, color);
            fullness(picture, world, her, bar);
            picture.text((bar.right() + margin, y), doing, size, Align::Left, PAPER);
        } else {
            let right = strip.right() - margin;
            picture.text((right, y), name, size, Align::Right, color);
            picture.text((right - name_width, y), doing, size, Align::Right, PAPER);
        }
    }
}
