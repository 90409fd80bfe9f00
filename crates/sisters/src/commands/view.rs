//! `sisters view`: the window.

use std::{num::NonZeroU16, path::PathBuf, time::Duration};

use clap::Args;
use lab::Backend;
use viewer::Options;

use crate::{
    error::{Error, Verdict},
    game_flags::{self, GameFlags},
    window::{follow_stages, size, verdict},
};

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
        verdict(viewer::run(options))
    }
}
