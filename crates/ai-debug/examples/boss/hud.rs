//! The words and gauges round the arena. Places are in pixels from the middle of the window.

use macroquad::prelude::*;

use crate::{
    arena::{self, Arena, Outcome},
    boss::{self, Pose},
    draw::{self, AMBER, CHALK, DANGER, NIGHT, STONE, TEAL},
    game::Game,
};

const DIM: Color = Color::from_hex(0x9095b8);
/// The built-in font is sharp at multiples of 16.
const SMALL: f32 = 16.0;
const BODY: f32 = 32.0;
const LARGE: f32 = 80.0;

pub fn draw(game: &Game) {
    draw::set_origin(Vec2::ZERO);
    boss_bar(&game.arena);
    player_panel(&game.arena);
    brain_panel(game);
    captions(&game.arena);
    if let Some(problem) = &game.problem {
        problem_panel(&problem.to_string());
    }
}

fn boss_bar(arena: &Arena) {
    let (left, top, width, height) = (-300.0, -312.0, 600.0, 14.0);
    let share = arena.boss.health as f32 / boss::HEALTH as f32;
    centred("THE WARDEN", vec2(0.0, top - 12.0), BODY, CHALK);
    draw_rectangle(left, top, width, height, STONE);
    draw_rectangle(left, top, width * share, height, draw::boss_colour(arena));
    for third in [1.0, 2.0] {
        draw_rectangle(left + width * third / 3.0 - 2.0, top, 4.0, height, NIGHT);
    }
}

fn player_panel(arena: &Arena) {
    let left = -600.0;
    heading("YOU", left, -200.0);
    for n in 0..arena::HEARTS {
        let colour = if n < arena.player.hearts { TEAL } else { STONE };
        let centre = vec2(left + 16.0 + 42.0 * n as f32, -166.0);
        draw_circle(centre.x - 7.0, centre.y, 9.0, colour);
        draw_circle(centre.x + 7.0, centre.y, 9.0, colour);
        let corner = |x, y| centre + vec2(x, y);
        draw_triangle(corner(-14.0, 5.6), corner(14.0, 5.6), corner(0.0, 20.0), colour);
    }
    heading("KEYS", left, -70.0);
    let keys = [("Arrows", "move"), ("X", "strike"), ("Space", "dodge"), ("R", "restart")];
    for (row, (key, meaning)) in keys.into_iter().enumerate() {
        let y = -28.0 + 32.0 * row as f32;
        draw_text(key, left, y, BODY, CHALK);
        draw_text(meaning, left + 110.0, y, BODY, DIM);
    }
    draw_text("Nothing hurts you in a dodge.", left, 110.0, SMALL, DIM);
    draw_text("Strike just after one to hit hard.", left, 130.0, SMALL, DIM);
}

/// It names no state or variable, so it stays true when the files are edited.
fn brain_panel(game: &Game) {
    let left = 370.0;
    heading("HIS VARIABLES", left, -200.0);
    let variables = game.variables();
    for (row, variable) in variables.iter().enumerate() {
        draw_text(variable, left, -158.0 + 32.0 * row as f32, BODY, CHALK);
    }
    let top = -134.0 + 32.0 * variables.len().max(2) as f32;
    heading("HIS BRAIN", left, top);
    let active = game.active();
    for (row, label) in active.iter().enumerate() {
        let colour = if row + 1 == active.len() { AMBER } else { DIM };
        draw_text(label, left + 12.0 * row as f32, top + 42.0 + 32.0 * row as f32, BODY, colour);
    }
}

fn captions(arena: &Arena) {
    let above_boss = arena.boss.position + vec2(0.0, -24.0);
    if let Some(hit) = arena.last_hit {
        let age = arena.since(hit.at);
        let colour = if hit.damage == arena::HEAVY_DAMAGE { AMBER } else { CHALK };
        let place = above_boss + vec2(50.0, -50.0 * age);
        centred(
            &hit.damage.to_string(),
            place,
            BODY,
            colour.with_alpha((2.0 - 3.0 * age).clamp(0.0, 1.0)),
        );
    }
    let Some((outcome, at)) = arena.outcome else {
        if matches!(arena.boss.pose, Pose::Dozing) {
            centred(
                "z Z z",
                above_boss + vec2(0.0, (arena.clock * 2.0).sin() * 4.0 - 10.0),
                BODY,
                DIM,
            );
            centred("Come closer to wake him", vec2(0.0, -180.0), BODY, CHALK);
        }
        return;
    };
    let (title, colour) = match outcome {
        Outcome::Won => ("VICTORY", AMBER),
        Outcome::Lost => ("YOU FELL", DANGER),
    };
    let alpha = arena.since(at).min(1.0);
    draw_rectangle(-320.0, -40.0, 640.0, 140.0, NIGHT.with_alpha(0.85 * alpha));
    centred(title, vec2(0.0, 30.0), LARGE, colour.with_alpha(alpha));
    centred("Press R to fight again", vec2(0.0, 74.0), BODY, CHALK.with_alpha(alpha));
}

fn problem_panel(problem: &str) {
    const COLUMNS: usize = 172;
    let mut rows = Vec::new();
    for line in problem.lines() {
        let letters: Vec<char> = line.chars().collect();
        rows.extend(letters.chunks(COLUMNS).map(String::from_iter));
    }
    let height = 54.0 + 18.0 * rows.len() as f32;
    let top = draw::SCREEN.y / 2.0 - height - 12.0;
    draw_rectangle(-624.0, top, 1248.0, height, NIGHT.with_alpha(0.92));
    draw_rectangle_lines(-624.0, top, 1248.0, height, 4.0, DANGER);
    draw_text(
        "That edit is broken. He goes on with his old brain.",
        -608.0,
        top + 30.0,
        BODY,
        DANGER,
    );
    for (row, text) in rows.iter().enumerate() {
        draw_text(text, -608.0, top + 56.0 + 18.0 * row as f32, SMALL, CHALK);
    }
}

fn heading(text: &str, left: f32, y: f32) {
    draw_text(text, left, y, SMALL, DIM);
    draw_rectangle(left, y + 8.0, 230.0, 2.0, STONE);
}

fn centred(text: &str, place: Vec2, size: f32, colour: Color) {
    let width = measure_text(text, None, size as u16, 1.0).width;
    draw_text(text, (place.x - width / 2.0).round(), place.y.round(), size, colour);
}
