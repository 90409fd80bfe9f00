//! A stealth game: take the loot and get back to the exit, past eight guards and two cameras.
//!
//! Read `guard.xml` first, then `guard.rs`, then `game.rs`.

mod alarm;
mod body;
mod camera;
#[cfg(feature = "debug")]
mod debugging;
mod game;
mod guard;
mod map;
mod paths;
mod thief;
mod window;

use std::{
    error::Error,
    process::ExitCode,
    thread::sleep,
    time::{Duration, Instant},
};

use bevy_app::App;
use bevy_asset::{AssetServer, LoadState, UntypedAssetId};
use bevy_time::TimeUpdateStrategy;

use crate::{
    alarm::Alarm,
    camera::CameraBrain,
    game::{STEP, Score},
    guard::GuardBrain,
    paths::Pathfinder,
    thief::Controls,
};

const USAGE: &str =
    "usage: squad [--autopilot] [--headless] [--frames N] [--listen PORT] [--record FILE]";

#[derive(Default)]
struct Options {
    autopilot: bool,
    headless: bool,
    frames: Option<u64>,
    listen: Option<u16>,
    record: Option<String>,
}

fn main() -> ExitCode {
    let result = options().ok_or(USAGE.into()).and_then(play);
    result.inspect_err(|error| eprintln!("{error}")).map_or(2.into(), |()| ExitCode::SUCCESS)
}

fn options() -> Option<Options> {
    let (mut options, mut words) = (Options::default(), std::env::args().skip(1));
    while let Some(word) = words.next() {
        match word.as_str() {
            "--autopilot" => options.autopilot = true,
            "--headless" => options.headless = true,
            "--frames" => options.frames = Some(words.next()?.parse().ok()?),
            "--listen" => options.listen = Some(words.next()?.parse().ok()?),
            "--record" => options.record = Some(words.next()?),
            _ => return None,
        }
    }
    Some(options)
}

fn play(options: Options) -> Result<(), Box<dyn Error>> {
    let headless = options.headless || options.frames.is_some();
    let autopilot = options.autopilot || headless;
    let mut app = game::app(if autopilot { Controls::Autopilot } else { Controls::Keys(None) });
    if cfg!(not(feature = "debug")) && (options.listen.is_some() || options.record.is_some()) {
        return Err("--listen and --record need `--features debug`".into());
    }
    #[cfg(feature = "debug")]
    debugging::begin(&mut app, &options)?;
    load_brains(&mut app)?;

    if !headless {
        app.insert_resource(TimeUpdateStrategy::Automatic);
        window::open(app);
        return Ok(());
    }
    // One step in each frame, however long it takes, so that every run is the same.
    app.insert_resource(TimeUpdateStrategy::ManualDuration(STEP));
    let Some(frames) = options.frames else {
        loop {
            let began = Instant::now();
            app.update();
            sleep(STEP.saturating_sub(began.elapsed()));
        }
    };
    (0..frames).for_each(|_| app.update());
    #[cfg(feature = "debug")]
    debugging::end(&app)?;
    let Score { escaped, caught, .. } = app.world().resource();
    let alarms = app.world().resource::<Alarm>().times_raised;
    let cancelled = app.world().resource::<Pathfinder>().cancelled;
    println!("escaped {escaped}, caught {caught}, alarms {alarms}, paths cancelled {cancelled}");
    Ok(())
}

/// Holds the clock until the files are read. Agents would wait for them, but the thief would not.
fn load_brains(app: &mut App) -> Result<(), Box<dyn Error>> {
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
    app.finish();
    app.cleanup();
    app.update();
    let world = app.world_mut();
    let mut files: Vec<UntypedAssetId> = Vec::new();
    files.extend(world.query::<&GuardBrain>().iter(world).map(|own| own.handle().id().untyped()));
    files.extend(world.query::<&CameraBrain>().iter(world).map(|own| own.handle().id().untyped()));
    let server = world.resource::<AssetServer>().clone();
    while files.iter().any(|&file| matches!(server.load_state(file), LoadState::Loading)) {
        sleep(Duration::from_millis(1));
        app.update();
    }
    let are_loaded = files.iter().all(|&file| server.is_loaded(file));
    are_loaded.then_some(()).ok_or("a brain could not be loaded".into())
}
