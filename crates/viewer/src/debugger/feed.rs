//! Where the recording comes from.

use std::{ops::RangeInclusive, path::PathBuf};

use ai_debug::{GameStatus, Link, LinkState, News, Recording, RecordingFile, Request};
use assets::strings;
use lab::Lang;

use crate::panels::{overlays::Notice, widgets::grouped};

pub enum Feed {
    File(PathBuf, Box<RecordingFile>),
    Game(Box<Link>),
}

impl Feed {
    pub fn open(path: PathBuf) -> Result<Self, String> {
        let file = RecordingFile::open(&path).map_err(|problem| problem.to_string())?;
        Ok(Self::File(path, file.into()))
    }

    /// What is in memory: of a long file, the part that was last [loaded](Self::load).
    pub fn recording(&self) -> &Recording {
        match self {
            Self::File(_, file) => file.recording(),
            Self::Game(link) => link.recording(),
        }
    }

    pub fn ticks(&self) -> RangeInclusive<u64> {
        match self {
            Self::File(_, file) => file.frames(),
            Self::Game(link) => link.recording().frames(),
        }
    }

    pub fn load(&mut self, tick: u64) -> Result<(), String> {
        let Self::File(_, file) = self else { return Ok(()) };
        file.seek(tick).map(drop).map_err(|problem| problem.to_string())
    }

    /// How the game stands, if one is attached.
    pub fn game(&self) -> Option<&GameStatus> {
        match self {
            Self::Game(link) if let LinkState::Attached(status) = link.state() => Some(status),
            _ => None,
        }
    }

    /// Whether a game was there to be asked.
    pub fn send(&mut self, request: Request) -> bool {
        let Self::Game(link) = self else { return false };
        link.send(request)
    }

    pub fn poll(&mut self) -> Vec<News> {
        if let Self::Game(link) = self { link.poll() } else { Vec::new() }
    }

    /// Why no game is attached, if one is wanted.
    pub fn trouble(&self, lang: Lang) -> Option<String> {
        let Self::Game(link) = self else { return None };
        Some(match link.state() {
            LinkState::Attached(_) => return None,
            LinkState::Busy => strings::GAME_IS_BUSY.fill(lang, link.address()),
            LinkState::Mismatch(why) => format!("{}: {why}", link.address()),
            _ => strings::WAITING_FOR_GAME.fill(lang, link.address()),
        })
    }

    /// That the file is cut short, if it is.
    pub fn warning(&self, lang: Lang) -> Option<Notice> {
        let Self::File(_, file) = self else { return None };
        let [tick, lost] = [*file.frames().end(), file.lost_bytes()].map(grouped);
        (file.lost_bytes() > 0)
            .then(|| Notice::Failed(strings::CUT_SHORT.fill_all(lang, &[&tick, &lost])))
    }
}
