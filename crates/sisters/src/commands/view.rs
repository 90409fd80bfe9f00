//! `sisters view`: the window.

use std::{
    num::NonZeroU16,
    path::PathBuf,
    process,
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

use clap::Args;
use lab::Backend;
use viewer::{Options, Stage};

use crate::{
    error::{BAD_INPUT, Error, Verdict},
    game_flags::{self, GameFlags},
    output::progress,
};

/// How long a display may take to open a window.
const PATIENCE: Duration = Duration::from_secs(15);
const HELP: &str = "`sisters run` and `sisters compare` need no window";

#[derive(Args)]
pub struct View {
    /// Save one frame as a PNG, and exit
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,
    /// Play this many ticks first, and open paused
    #[arg(long, value_name = "TICK")]
    at: Option<u64>,
    /// Open a save, which brings its own scenario, seed and brains
    #[arg(long, value_name = "FILE", conflicts_with_all = game_flags::SAVED)]
    load: Option<PathBuf>,
    /// Play for this many seconds, print the frame rate, and exit
    #[arg(long, value_name = "SECONDS", conflicts_with = "screenshot")]
    measure: Option<NonZeroU16>,
    /// The size of the window
    #[arg(long, value_name = "WxH", default_value = "1600x900", value_parser = size)]
    size: (u16, u16),
    #[command(flatten)]
    game: GameFlags,
}

fn size(text: &str) -> Result<(u16, u16), &'static str> {
    let side = |text: &str, least| text.parse().ok().filter(|side| (least..=8192).contains(side));
    let sides = text.split_once(['x', 'X']).and_then(|(w, h)| side(w, 640).zip(side(h, 360)));
    sides.ok_or("expected a width and a height from 640x360 to 8192x8192")
}

impl View {
    pub fn run(self) -> Result<Verdict, Error> {
        let mut options = Options::new(self.game.setup(Backend::ALL)?);
        options.scenes = game_flags::scenes();
        options.seed = self.game.seed.unwrap_or(0);
        options.lang = self.game.lang;
        options.size = self.size;
        (options.screenshot, options.at, options.load) = (self.screenshot, self.at, self.load);
        options.measure = self.measure.map(|seconds| Duration::from_secs(seconds.get().into()));
        let built_in = options.setup.scene().scenarios;
        let is_file = |path: &PathBuf| built_in.iter().all(|term| path.as_os_str() != term.id);
        options.scenario_file = self.game.scenario.filter(is_file);
        options.brain_files = self.game.brain;
        options.on_stage = Box::new(follow_stages());
        match viewer::run(options) {
            Ok(()) => Ok(Verdict::Fine),
            Err(error @ viewer::Error::NoWindow(_)) => {
                Err(Error::new(format!("{error}\n help: {HELP}")))
            }
            Err(error) => Err(error.into()),
        }
    }
}

/// Shows a bar while ticks are played, and then keeps an eye on the window until it is open.
fn follow_stages() -> impl FnMut(Stage) {
    let (mut bar, mut waiting) = (None, None);
    move |stage| match stage {
        Stage::Playing { tick, end, .. } => {
            let bar = bar.get_or_insert_with(|| progress(end, "ticks"));
            bar.set_length(end);
            bar.set_position(tick);
        }
        Stage::Opening => {
            let (sender, receiver) = mpsc::channel();
            thread::spawn(move || give_up_unless_hung_up(&receiver));
            bar = None;
            waiting.replace(sender);
        }
        Stage::Open => drop(waiting.take()),
        _ => {}
    }
}

/// Xlib waits for ever on a display that takes the call and says nothing, and cannot be interrupted.
fn give_up_unless_hung_up(line: &Receiver<()>) {
    if line.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
        let why = format!("the display does not answer within {} seconds", PATIENCE.as_secs());
        Error::new(format!("{}\n help: {HELP}", viewer::Error::NoWindow(why))).report();
        process::exit(BAD_INPUT.into());
    }
}
