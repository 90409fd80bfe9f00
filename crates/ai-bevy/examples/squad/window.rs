//! The window, in macroquad. It reads the keys, calls `App::update` and draws the world.

use bevy_app::App;
use bevy_ecs::prelude::{Name, With, Without, World};
use macroquad::prelude::*;

use crate::{
    alarm::Alarm,
    body::{Body, FIELD_OF_VIEW, SIGHT},
    camera::Camera,
    game::{Loot, Outcome, Score},
    guard::{Guard, Pose},
    map::{self, Cell, HEIGHT, WIDTH},
    thief::{Controls, Thief},
};

/// In pixels. The row below the map holds the score.
const CELL: f32 = 40.0;
const SIZE: Vec2 = vec2(WIDTH as f32 * CELL, (HEIGHT + 1) as f32 * CELL);

const NIGHT: Color = Color::from_hex(0x12151f);
const FLOOR: Color = Color::from_hex(0x2b3245);
const SHADOW: Color = Color::from_hex(0x1a1e2c);
const WALL: Color = Color::from_hex(0x56628a);
const INK: Color = Color::from_hex(0xdde3f3);
const THIEF: Color = Color::from_hex(0x5fe0a5);
const LOOT: Color = Color::from_hex(0xffd45c);
const CALM: Color = Color::from_hex(0x7db4ff);
const WARY: Color = Color::from_hex(0xffa24d);
const DANGER: Color = Color::from_hex(0xff5c6c);

pub fn open(mut app: App) {
    let conf = Conf {
        window_title: "Squad".into(),
        window_width: SIZE.x as i32,
        window_height: SIZE.y as i32,
        sample_count: 4,
        ..Conf::default()
    };
    macroquad::Window::from_config(conf, async move {
        while !is_key_pressed(KeyCode::Escape) {
            if let Controls::Keys(held) = &mut *app.world_mut().resource_mut() {
                *held = direction();
            }
            app.update();
            fit_to_window();
            draw_floor();
            draw_views(app.world_mut());
            // Over the views, whose edges are rough.
            fill(b"#", WALL);
            draw_things(app.world_mut());
            draw_people(app.world_mut());
            draw_score(app.world_mut());
            next_frame().await;
        }
    });
}

fn direction() -> Option<[i32; 2]> {
    use KeyCode::{Down, Left, Right, Up};
    let keys = [(Left, [-1, 0]), (Right, [1, 0]), (Up, [0, -1]), (Down, [0, 1])];
    keys.into_iter().find(|&(key, _)| is_key_down(key) || is_key_pressed(key)).map(|own| own.1)
}

fn fit_to_window() {
    let window = vec2(screen_width(), screen_height());
    let zoom = 2.0 * (window / SIZE).min_element() / window;
    set_camera(&Camera2D { target: SIZE / 2.0, zoom, ..Camera2D::default() });
}

fn pixel(at: [f32; 2]) -> Vec2 {
    (Vec2::from(at) + 0.5) * CELL
}

fn centre(cell: Cell) -> Vec2 {
    pixel([cell.x as f32, cell.y as f32])
}

fn label(text: &str, at: Vec2, size: u16, colour: Color) {
    let width = measure_text(text, None, size, 1.0).width;
    draw_text(text, (at.x - width / 2.0).round(), at.y.round(), size.into(), colour);
}

fn fill(signs: &[u8], colour: Color) {
    for corner in map::cells(signs).map(|cell| centre(cell) - CELL / 2.0) {
        draw_rectangle(corner.x, corner.y, CELL, CELL, colour);
    }
}

fn draw_floor() {
    clear_background(NIGHT);
    draw_rectangle(0.0, 0.0, SIZE.x, SIZE.y - CELL, FLOOR);
    fill(b"~", SHADOW);
    fill(b"E", THIEF.with_alpha(0.3));
}

fn draw_things(world: &mut World) {
    map::cells(b"E").for_each(|cell| label("EXIT", centre(cell) + vec2(0.0, 36.0), 16, THIEF));
    for at in world.query::<&Loot>().iter(world).map(|loot| centre(loot.0)) {
        draw_poly(at.x, at.y, 24, 18.0, 0.0, LOOT.with_alpha(0.15));
        draw_poly(at.x, at.y, 4, 12.0, 0.0, LOOT);
    }
    if let Some(at) = world.resource::<Alarm>().at.map(centre) {
        let age = get_time().fract() as f32;
        draw_poly_lines(at.x, at.y, 40, 8.0 + 50.0 * age, 0.0, 3.0, DANGER.with_alpha(1.0 - age));
    }
}

fn look_of(pose: Pose) -> (Color, &'static str) {
    match pose {
        Pose::Calm => (CALM, ""),
        Pose::Asleep => (GRAY, "z"),
        Pose::Hurrying => (WARY, "?"),
        Pose::Chasing => (DANGER, "!"),
    }
}

fn draw_views(world: &mut World) {
    for (body, guard) in
        world.query_filtered::<(&Body, Option<&Guard>), Without<Thief>>().iter(world)
    {
        match guard.map(|guard| guard.pose) {
            Some(Pose::Asleep) => {}
            Some(pose) => draw_view(body, look_of(pose).0),
            None => draw_view(body, INK),
        }
    }
}

fn draw_view(body: &Body, colour: Color) {
    let edge = |ray: i32| {
        let bearing = body.facing + FIELD_OF_VIEW * ray as f32 / 16.0;
        pixel(body.at)
            + Vec2::from_angle(bearing) * map::clear_range(body.at, bearing, SIGHT) * CELL
    };
    for pair in (-16..=16).map(edge).collect::<Vec<_>>().windows(2) {
        draw_triangle(pixel(body.at), pair[0], pair[1], colour.with_alpha(0.16));
    }
}

/// Guards walk through each other, and often make for one cell. This draws them side by side.
fn spread(places: &mut [Vec2]) {
    for second in 1..places.len() {
        for first in 0..second {
            let gap = places[second] - places[first];
            let push = (28.0 - gap.length()).max(0.0) / 2.0 * gap.x.signum();
            places[first].x -= push;
            places[second].x += push;
        }
    }
}

fn draw_people(world: &mut World) {
    for body in world.query_filtered::<&Body, With<Camera>>().iter(world) {
        let (at, ahead) = (pixel(body.at), Vec2::from_angle(body.facing) * 10.0);
        draw_line(at.x - ahead.x, at.y - ahead.y, at.x + ahead.x, at.y + ahead.y, 12.0, INK);
        draw_circle(at.x, at.y, 3.0, DANGER);
    }
    let mut names = Vec::new();
    let guards: Vec<_> = world.query::<(&Guard, &Body, &Name)>().iter(world).collect();
    let mut places: Vec<_> = guards.iter().map(|(_, body, _)| pixel(body.at)).collect();
    spread(&mut places);
    for ((guard, _, name), at) in guards.into_iter().zip(places) {
        let (colour, sign) = look_of(guard.pose);
        for step in guard.path.iter().flatten().map(|&cell| centre(cell)) {
            draw_circle(step.x, step.y, 2.0, colour.with_alpha(0.5));
        }
        draw_poly(at.x, at.y, 32, 13.0, 0.0, colour);
        label(sign, at + vec2(0.0, 8.0), 32, NIGHT);
        names.push((name, at - vec2(0.0, 18.0)));
    }
    let mut taken: Vec<Vec2> = Vec::new();
    for (name, mut at) in names {
        while taken.iter().any(|&other| (other - at).abs().cmplt(vec2(40.0, 12.0)).all()) {
            at.y -= 2.0;
        }
        label(name, at, 16, INK);
        taken.push(at);
    }
    for body in world.query_filtered::<&Body, With<Thief>>().iter(world) {
        let (at, alpha) = (pixel(body.at), if body.cell.is_dark() { 0.6 } else { 1.0 });
        draw_poly(at.x, at.y, 32, 13.0, 0.0, THIEF.with_alpha(alpha));
        draw_rectangle(at.x - 12.0, at.y - 6.0, 24.0, 7.0, NIGHT);
        [-5.0, 5.0].into_iter().for_each(|eye| draw_circle(at.x + eye, at.y - 2.5, 2.0, INK));
    }
}

fn draw_score(world: &mut World) {
    let left = world.query::<&Loot>().iter(world).count();
    let Score { escaped, caught, outcome, .. } = world.resource();
    let player = match world.resource() {
        Controls::Keys(_) => "Arrow keys",
        Controls::Autopilot => "Autopilot",
    };
    let task = match left {
        0 => "Get back to the exit!".into(),
        _ => format!("{player}: take the loot, {left} to go."),
    };
    draw_text(&task, 16.0, SIZE.y - 12.0, 32.0, INK);
    let tally = format!("Escaped {escaped}  Caught {caught}");
    label(&tally, SIZE - vec2(160.0, 12.0), 32, INK);
    if world.resource::<Alarm>().at.is_some() {
        label("ALARM", vec2(SIZE.x * 0.6, SIZE.y - 12.0), 32, DANGER);
    }
    let (text, colour) = match outcome {
        Some(Outcome::Escaped) => ("You got away!", THIEF),
        Some(Outcome::Caught) => ("Caught!", DANGER),
        None => return,
    };
    draw_rectangle(0.0, SIZE.y / 2.0 - 70.0, SIZE.x, 100.0, NIGHT.with_alpha(0.85));
    label(text, SIZE / 2.0, 64, colour);
}
