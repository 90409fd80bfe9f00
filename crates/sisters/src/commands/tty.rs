//! `sisters tty`: the game in a terminal.

use clap::Args;
use lab::Backend;

use crate::{
    error::{Error, Verdict},
    game_flags::GameFlags,
    tty::{self, Session},
};

#[derive(Args)]
pub struct Tty {
    /// What runs the characters at first: fsm, bt or bt-compiled
    #[arg(long, value_name = "B", default_value = "fsm")]
    backend: Backend,
    /// Wait for Space before the first tick
    #[arg(long)]
    paused: bool,
    #[command(flatten)]
    game: GameFlags,
}

impl Tty {
    pub fn run(self) -> Result<Verdict, Error> {
        let (setup, seed) = (self.game.setup(Backend::ALL)?, self.game.seed.unwrap_or(0));
        let mut session = Session::new(setup, seed, self.backend, self.game.lang)?;
        session.paused = self.paused;
        tty::play(session)?;
        Ok(Verdict::Fine)
    }
}
