//! The arena, in plain shapes. It only reads: nothing here changes the fight.

use std::f32::consts::{PI, TAU};

use ai_fsm::Agent;
use macroquad::prelude::*;

use crate::{
    arena::{self, Arena, Outcome},
    boss::{self, Area, Boss, Condition, Pose},
};

/// What is always in view, whatever the window's size.
pub const SCREEN: Vec2 = vec2(1280.0, 720.0);

pub const NIGHT: Color = Color::from_hex(0x11121c);
pub const STONE: Color = Color::from_hex(0x3b3f5c);
pub const CHALK: Color = Color::from_hex(0xf1eee4);
pub const DANGER: Color = Color::from_hex(0xff5252);
pub const AMBER: Color = Color::from_hex(0xffd166);
pub const TEAL: Color = Color::from_hex(0x5ee0d0);
const FLOOR: Color = Color::from_hex(0x222538);
const VIOLET: Color = Color::from_hex(0xb583ff);

/// Seconds for which a swing of the sword shows, and the jolt of a hit.
const FLASH: f32 = 0.15;

/// Puts the middle of the floor at `origin`, measured from the middle of the window.
pub fn set_origin(origin: Vec2) {
    let window = vec2(screen_width(), screen_height());
    let zoom = 2.0 * (window / SCREEN).min_element() / window;
    set_camera(&Camera2D { target: -origin, zoom, ..Camera2D::default() });
}

pub fn arena(arena: &Arena) {
    clear_background(NIGHT);
    let jolt = (1.0 - arena.since(arena.player.hurt_at) / (2.0 * FLASH)).max(0.0);
    set_origin(vec2(0.0, 36.0) + Vec2::from_angle(arena.clock * 90.0) * 7.0 * jolt);
    floor();
    warning(&arena.boss);
    wall(boss_colour(arena));
    boss(arena);
    player(arena);
    for bolt in &arena.bolts {
        line(bolt.position - bolt.heading * 22.0, bolt.position, 7.0, VIOLET.with_alpha(0.35));
        disc(bolt.position, arena::BOLT_RADIUS, VIOLET);
        disc(bolt.position, arena::BOLT_RADIUS / 2.0, CHALK);
    }
}

pub fn boss_colour(arena: &Arena) -> Color {
    match (arena.check(&Condition::Wounded), arena.check(&Condition::Dying)) {
        (_, true) => DANGER,
        (true, _) => VIOLET,
        _ => Color::from_hex(0xf29a4a),
    }
}

fn floor() {
    disc(Vec2::ZERO, arena::RADIUS, FLOOR);
    let joint = STONE.with_alpha(0.4);
    for (inner, outer, slabs) in [(70.0, 145.0, 8), (145.0, 220.0, 12), (220.0, 295.0, 20)] {
        draw_poly_lines(0.0, 0.0, 96, inner, 0.0, 2.0, joint);
        // Each ring starts at an angle of its own, so that the joints do not line up.
        for way in boss::fan(Vec2::from_angle(inner), slabs, TAU / f32::from(slabs)) {
            line(way * (inner + 2.0), way * outer, 2.0, joint);
        }
    }
}

fn wall(flame: Color) {
    // This hides the part of a warning that lies beyond the floor.
    draw_poly_lines(0.0, 0.0, 96, arena::RADIUS, 0.0, boss::CHARGE_LENGTH, NIGHT);
    draw_poly_lines(0.0, 0.0, 96, arena::RADIUS, 0.0, 12.0, STONE);
    for way in boss::fan(Vec2::from_angle(PI / 8.0), 8, PI / 4.0) {
        let torch = way * (arena::RADIUS + 8.0);
        disc(torch, 24.0, flame.with_alpha(0.12));
        disc(torch, 12.0, STONE);
        disc(torch, 6.0, flame);
    }
}

/// The area of an attack. It fills during the wind-up, and the blow lands when it is full.
fn warning(boss: &Boss) {
    let cover = |area, share: f32, colour| {
        let Boss { position, facing, .. } = *boss;
        let out_to = |reach: f32| boss::RADIUS + (reach - boss::RADIUS) * share;
        match area {
            Area::Sector { reach, half_angle } => {
                sector(position, facing, 0.0..out_to(reach), half_angle, colour);
            }
            Area::Bolts { count, gap } => boss::fan(facing, count, gap)
                .for_each(|way| line(position, position + way * out_to(190.0), 8.0, colour)),
            Area::Lane => {
                let end = position + facing * out_to(boss::CHARGE_LENGTH + boss::RADIUS);
                line(position, end, 2.0 * boss::RADIUS, colour);
            }
        }
    };
    match boss.pose {
        Pose::WindUp(area, progress) => {
            cover(area, 1.0, DANGER.with_alpha(0.2));
            cover(area, progress, DANGER.with_alpha(0.4));
        }
        Pose::Blow(area @ Area::Sector { .. }, progress) => {
            cover(area, 1.0, CHALK.with_alpha(0.7 * (1.0 - progress)));
        }
        Pose::Blow(Area::Lane, progress) => {
            let tail = boss.position - boss.facing * 160.0 * progress.min(1.0 - progress) * 2.0;
            line(tail, boss.position, 2.0 * boss::RADIUS, CHALK.with_alpha(0.2));
        }
        _ => {}
    }
}

fn boss(arena: &Arena) {
    let Boss { position, mut facing, pose, .. } = arena.boss;
    let mut colour = boss_colour(arena);
    if let Some((Outcome::Won, at)) = arena.outcome {
        return shards(position, arena.since(at), 14.0, colour);
    }
    if arena.last_hit.is_some_and(|hit| arena.since(hit.at) < FLASH / 2.0) {
        colour = CHALK;
    }
    let mut size = boss::RADIUS;
    // How far forward he holds his fists, in radii.
    let mut fists = 0.4;
    match pose {
        Pose::Ready => {}
        Pose::Dozing => size += (arena.clock * 2.0).sin() * 1.5,
        Pose::Panting => size += (arena.clock * 12.0).sin() * 2.5,
        Pose::Reeling => facing = Vec2::from_angle((arena.clock * 9.0).sin() * 0.5).rotate(facing),
        Pose::Fading(progress) => size *= 1.0 - progress * progress,
        Pose::WindUp(_, progress) => fists -= 0.9 * progress,
        Pose::Blow(_, progress) => fists += 0.8 * (1.0 - progress),
    }
    let at = |forward: f32, side: f32| position + (facing * forward + facing.perp() * side) * size;
    let turn = facing.to_angle().to_degrees();
    let is_alert = !matches!(pose, Pose::Dozing | Pose::Panting | Pose::Reeling);

    disc(position + vec2(0.0, 7.0), size * 1.05, BLACK.with_alpha(0.3));
    for side in [-1.0, 1.0] {
        draw_triangle(at(-0.1, 0.85 * side), at(-0.8, 0.3 * side), at(-1.3, 1.05 * side), CHALK);
        let fist = at(fists, 1.2 * side);
        draw_poly(fist.x, fist.y, 6, size * 0.33, turn, colour);
    }
    draw_poly(position.x, position.y, 8, size, turn + 22.5, colour);
    draw_poly(position.x, position.y, 8, size * 0.76, turn + 22.5, NIGHT.with_alpha(0.75));
    for side in [-1.0, 1.0] {
        let (inner, outer) =
            (at(0.3, 0.1 * side), at(if is_alert { 0.0 } else { 0.3 }, 0.52 * side));
        line(inner, outer, size * 0.07, colour);
        if is_alert {
            draw_triangle(inner, outer, at(0.38, 0.44 * side), AMBER);
        }
    }
    if matches!(pose, Pose::Reeling) {
        for way in boss::fan(Vec2::from_angle(arena.clock * 5.0), 4, TAU / 4.0) {
            let star = position + vec2(way.x * 34.0, way.y * 10.0 - 56.0);
            draw_poly(star.x, star.y, 4, 7.0, 0.0, AMBER);
        }
    }
}

fn player(arena: &Arena) {
    let arena::Player { position, heading, struck_at, hurt_at, .. } = arena.player;
    if let Some((Outcome::Lost, at)) = arena.outcome {
        return shards(position, arena.since(at), 6.0, TEAL);
    }
    let size = arena::PLAYER_RADIUS;
    if arena.is_dodging() && arena.outcome.is_none() {
        for step in [1.0, 2.0, 3.0] {
            disc(position - heading * 15.0 * step, size, TEAL.with_alpha(0.35 / step));
        }
    }
    let aim = (-arena.to_player()).try_normalize().unwrap_or(heading);
    let swing = arena.since(struck_at) / FLASH;
    let (angle, length) = if swing < 1.0 {
        sector(position, aim, 30.0..arena::SWORD_REACH, 0.9, CHALK.with_alpha(0.6 * (1.0 - swing)));
        (0.9 - 1.8 * swing, arena::SWORD_REACH)
    } else {
        (0.9, 38.0)
    };
    let blade = Vec2::from_angle(angle).rotate(aim);
    let (hilt, across) = (position + blade * 17.0, blade.perp());
    draw_triangle(hilt + across * 3.5, hilt - across * 3.5, position + blade * length, CHALK);
    line(hilt + across * 7.0, hilt - across * 7.0, 3.0, AMBER);

    let blinks = arena.since(hurt_at) < arena::GRACE_TIME && arena.clock % 0.2 < 0.1;
    disc(position + vec2(0.0, 4.0), size, BLACK.with_alpha(0.3));
    disc(position, size, if blinks { DANGER } else { TEAL });
    sector(position, aim, 5.0..9.5, 1.0, NIGHT);
}

/// What is left of the loser, `age` seconds after the end.
fn shards(centre: Vec2, age: f32, size: f32, colour: Color) {
    let spread = 1.0 - (-5.0 * age).exp();
    for n in 0..12_u8 {
        let (angle, distance) = (f32::from(n) * 2.4, size * (1.5 + f32::from(n) * 0.45));
        let shard = centre + Vec2::from_angle(angle) * distance * spread;
        draw_poly(shard.x, shard.y, 3, size, angle * 90.0 * spread, colour.with_alpha(0.8));
    }
}

fn disc(centre: Vec2, radius: f32, colour: Color) {
    draw_poly(centre.x, centre.y, 64, radius, 0.0, colour);
}

fn line(from: Vec2, to: Vec2, width: f32, colour: Color) {
    draw_line(from.x, from.y, to.x, to.y, width, colour);
}

fn sector(centre: Vec2, facing: Vec2, radii: std::ops::Range<f32>, half_angle: f32, colour: Color) {
    let start = (facing.to_angle() - half_angle).to_degrees();
    let (depth, arc) = (radii.end - radii.start, 2.0 * half_angle.to_degrees());
    draw_arc(centre.x, centre.y, 64, radii.start, start, depth, arc, colour);
}
