//! Getting the debugger ready, and opening its window.

use std::{
    net::SocketAddr,
    path::PathBuf,
    thread,
    time::{Duration, Instant},
};

use ai_core::text::nearest;
use ai_debug::{Link, Track};
use lab::Lang;

use super::{BrainFile, Debugger, Feed, Lens, ui::Screen};
use crate::{Error, Stage, frames::Job, screenshot, window};

/// How long a game may make no progress towards what has been asked for.
const PATIENCE: Duration = Duration::from_secs(5);

/// What the debugger looks at.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Subject {
    /// A file that a recorder has written.
    Recording(PathBuf),
    /// The game that listens at this address, now or later.
    Game(SocketAddr),
}

/// What the debugger shows first.
#[non_exhaustive]
pub struct DebuggerOptions {
    /// The recording or the game.
    pub subject: Subject,
    /// Brains to send to the game whenever they are saved, each with the kind of agent that runs it.
    pub brain_files: Vec<(String, PathBuf)>,
    /// The tick, if not the last. A game is waited for until it is there.
    pub at: Option<u64>,
    /// The agent: its name, or its kind and number as in `guard#12`.
    pub agent: Option<String>,
    /// What the diagram is coloured by.
    pub lens: Lens,
    /// The language.
    pub lang: Lang,
    /// The window's width and height.
    pub size: (u16, u16),
    /// Saves one frame and closes.
    pub screenshot: Option<PathBuf>,
    /// Is told when the window is asked for, and when it is open.
    pub on_stage: Box<dyn FnMut(Stage)>,
}

impl DebuggerOptions {
    /// Shows the last tick of `subject`, in English, at 1600x900.
    pub fn new(subject: Subject) -> Self {
        Self {
            subject,
            brain_files: Vec::new(),
            at: None,
            agent: None,
            lens: Lens::Live,
            lang: Lang::En,
            size: (1600, 900),
            screenshot: None,
            on_stage: Box::new(drop),
        }
    }
}

/// Shows the debugger until it is closed. Call it once, on the main thread.
pub fn inspect(options: DebuggerOptions) -> Result<(), Error> {
    options
        .screenshot
        .as_deref()
        .map(screenshot::check_path)
        .transpose()
        .map_err(Error::Screenshot)?;
    let debugger = begin(&options).map_err(Error::Debugger)?;
    let job = Job::of(options.screenshot, None);
    window::open(Box::new((Screen::default(), debugger)), job, options.size, options.on_stage)
}

/// The debugger as the first frame shows it.
pub fn begin(options: &DebuggerOptions) -> Result<Debugger, String> {
    let feed = match &options.subject {
        Subject::Recording(path) => Feed::open(path.clone())?,
        Subject::Game(address) => Feed::Game(Link::to(*address).into()),
    };
    let mut debugger = Debugger { lens: options.lens, ..Debugger::new(feed, options.lang) };
    for (kind, path) in &options.brain_files {
        debugger.files.retain(|own| own.kind != *kind);
        debugger.files.push(BrainFile::open(kind, path)?);
    }
    if options.screenshot.is_some() || options.at.is_some() || options.agent.is_some() {
        debugger.wait_for_tick(1)?;
    }
    if let (Some(tick), Feed::File(..)) = (options.at, &debugger.feed) {
        debugger.feed.load(tick)?;
    }
    if let Some(name) = &options.agent {
        debugger.choose(debugger.agent_called(name)?.who());
    }
    debugger.choose_somebody();
    if let Some(tick) = options.at {
        debugger.wait_for_tick(tick)?;
        let (first, last) = debugger.feed.ticks().into_inner();
        if !(first..=last).contains(&tick) {
            return Err(format!(
                "there is no tick {tick}: the recording goes from {first} to {last}"
            ));
        }
        debugger.stop_at(tick)?;
    } else if options.screenshot.is_some() && debugger.track().is_some_and(|own| !own.is_watched())
    {
        // The game has only now been asked to watch it.
        let began = Instant::now();
        while debugger.feed.game().is_some()
            && began.elapsed() < PATIENCE
            && debugger.track().is_some_and(|own| !own.is_recorded(debugger.now()))
        {
            debugger.idle();
        }
    }
    Ok(debugger)
}

impl Debugger {
    fn idle(&mut self) {
        const NAP: Duration = Duration::from_millis(10);
        thread::sleep(NAP);
        self.pass(NAP.as_secs_f32());
    }

    /// For as long as a game is on its way there.
    fn wait_for_tick(&mut self, tick: u64) -> Result<(), String> {
        let (mut reached, mut since) = (0, Instant::now());
        while matches!(self.feed, Feed::Game(_)) && reached < tick {
            self.idle();
            if *self.feed.ticks().end() != reached {
                (reached, since) = (*self.feed.ticks().end(), Instant::now());
            } else if since.elapsed() > PATIENCE {
                let why = self
                    .feed
                    .trouble(Lang::En)
                    .unwrap_or_else(|| format!("The game stands at tick {reached}"));
                return Err(format!("gave up after {} seconds. {why}", PATIENCE.as_secs()));
            }
        }
        Ok(())
    }

    fn agent_called(&self, name: &str) -> Result<Track<'_>, String> {
        let (recording, plain) =
            (self.feed.recording(), |name: &str| name.replace(' ', "").to_lowercase());
        let names = |track: Track<'_>| [track.name(), track.who().to_string()];
        recording
            .agents()
            .find(|&track| names(track).iter().any(|own| plain(own) == plain(name)))
            .ok_or_else(|| {
                let known: Vec<_> = recording.agents().take(1_000).flat_map(names).collect();
                let near = nearest(name, known.iter().map(String::as_str))
                    .or(known.first().map(String::as_str));
                format!(
                    "there is no agent `{name}`{}",
                    near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default()
                )
            })
    }
}
