//! A whole boss fight, in a game that owns its loop.
//!
//! `cargo run -p ai-debug --example boss` opens it, and `-- --help` lists the flags. Edit
//! `boss.scxml` or a tree beside it while you play.
//!
//! | Read | For |
//! |---|---|
//! | `boss.scxml` | The brain: a chart of three phases, each of which runs a tree |
//! | `game.rs` | Every call to the brain and the debugger |
//! | `boss.rs` | The `Agent`: his conditions and actions |
//! | The rest | An ordinary game |

mod arena;
mod autopilot;
mod boss;
mod draw;
mod game;
mod hud;
mod options;

use std::{
    env,
    error::Error,
    process, thread,
    time::{Duration, Instant},
};

use macroquad::prelude::*;

use crate::{arena::Input, game::Game, options::Options};

/// A frame without a window.
const STEP: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// A slower frame slows the game, so that nothing jumps through the player.
const LONGEST_FRAME: f32 = 0.05;
/// Seconds from the end of one of the autopilot's fights to the next.
const INTERVAL: f32 = 2.0;

fn main() {
    run().unwrap_or_else(|error| fail(&*error));
}

fn fail(error: &dyn Error) {
    eprintln!("error: {error}");
    process::exit(2);
}

fn run() -> Result<(), Box<dyn Error>> {
    let options = Options::parse(env::args().skip(1))?;
    if options.help {
        println!("{}", options::USAGE);
        return Ok(());
    }
    if options.headless || options.frames.is_some() {
        return play_headless(Game::new(&options)?, options.frames);
    }
    if cfg!(target_os = "linux") && env::var_os("DISPLAY").is_none_or(|name| name.is_empty()) {
        return Err("there is no display to open a window on; try --headless".into());
    }
    let game = Game::new(&options)?;
    let window = Conf {
        window_title: "The Warden".into(),
        window_width: draw::SCREEN.x as i32,
        window_height: draw::SCREEN.y as i32,
        sample_count: 4,
        ..Conf::default()
    };
    macroquad::Window::from_config(window, async {
        play(game).await.unwrap_or_else(|error| fail(&*error));
    });
    Ok(())
}

async fn play(mut game: Game) -> Result<(), Box<dyn Error>> {
    // Otherwise closing the window would skip the game's drop, which ends a recording.
    prevent_quit();
    while !is_quit_requested() && !is_key_pressed(KeyCode::Escape) {
        if is_key_pressed(KeyCode::R) {
            game.restart();
        }
        game.frame(
            read_keys(),
            Duration::from_secs_f32(get_frame_time().clamp(0.0, LONGEST_FRAME)),
        )?;
        draw::arena(&game.arena);
        hud::draw(&game);
        next_frame().await;
    }
    Ok(())
}

fn read_keys() -> Input {
    // A tap can begin and end within one frame.
    let held = |key| is_key_down(key) || is_key_pressed(key);
    let axis = |less, more| f32::from(held(more)) - f32::from(held(less));
    Input {
        heading: vec2(axis(KeyCode::Left, KeyCode::Right), axis(KeyCode::Up, KeyCode::Down)),
        dodge: is_key_pressed(KeyCode::Space),
        strike: held(KeyCode::X),
    }
}

/// Plays so many `frames` at full speed, or for ever in real time.
fn play_headless(mut game: Game, frames: Option<u64>) -> Result<(), Box<dyn Error>> {
    let mut fight = 0;
    for _ in 0..frames.unwrap_or(u64::MAX) {
        let start = Instant::now();
        game.frame(autopilot::play(&game.arena, fight), STEP)?;
        if game.arena.outcome.is_some_and(|(_, at)| game.arena.since(at) > INTERVAL) {
            if frames.is_some() {
                report(&game, fight);
            }
            game.restart();
            fight += 1;
        }
        if frames.is_none() {
            thread::sleep(STEP.saturating_sub(start.elapsed()));
        }
    }
    report(&game, fight);
    Ok(())
}

fn report(game: &Game, fight: u32) {
    let arena = &game.arena;
    let (outcome, time) = match arena.outcome {
        Some((arena::Outcome::Won, at)) => ("the player won", at),
        Some((arena::Outcome::Lost, at)) => ("the boss won", at),
        None => ("undecided", arena.clock),
    };
    let (hearts, health) = (arena.player.hearts, arena.boss.health);
    println!(
        "fight {}: {outcome} after {time:.1} s; hearts {hearts}, boss's health {health}, in {}",
        fight + 1,
        game.active().join(" > "),
    );
}
