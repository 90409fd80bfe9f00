//! The debugger: a recording or a running game, and everything that its user can do to it.

mod breakpoints;
mod clock;
mod feed;
mod files;
mod open;
pub mod ui;

use std::path::PathBuf;

use ai_core::data::Value;
use ai_debug::{Breakpoint, News, Request, Track, Who};
use assets::strings;
use clock::Motion;
pub use feed::Feed;
pub use files::{BrainFile, edit_request};
use lab::Lang;
#[cfg(test)]
pub use open::begin;
pub use open::{DebuggerOptions, Subject, inspect};

use crate::{
    panels::{
        bars,
        overlays::{Dialog, Notice},
    },
    session::{LIFELIKE, SPEEDS},
};

/// A node, a state or a transition, by its name: a breakpoint's way to find one again after an edit.
pub type Place = Breakpoint;

/// What the diagram is coloured by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lens {
    /// Where the chosen agent is.
    #[default]
    Live,
    /// How often each part has begun.
    Runs,
    /// How much of the game's time has been spent in each part.
    Time,
    /// How much of the processor's time each part's own conditions, scripts and actions have taken.
    Cpu,
}

/// Something that the user asks for, by key or by mouse.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    TogglePause,
    /// Shows the next tick. If that is yet to come, the game plays it.
    Step,
    Seek(u64),
    /// Goes to the chosen agent's next decision, or to the one before.
    SeekDecision {
        forwards: bool,
    },
    SeekHit,
    Speed(isize),
    Choose(Who),
    Watch(bool),
    Look(Lens),
    Select(Option<Place>),
    ToggleFold(Place),
    /// Adds a breakpoint, in place of any other at the same place.
    SetBreakpoint(Breakpoint),
    ClearBreakpoint(Breakpoint),
    /// Gives the chosen agent's variable the value that has been typed.
    SetVariable {
        name: String,
        text: String,
    },
    Save(PathBuf),
    /// Opens a recording, or sends a brain to the game.
    Load(PathBuf),
    ToggleLanguage,
    Open(Option<Dialog>),
    Quit,
}

/// Fields are open for the window to read. They change only through [`apply`](Self::apply) and
/// [`pass`](Self::pass).
pub struct Debugger {
    pub feed: Feed,
    pub chosen: Option<Who>,
    pub selected: Option<Place>,
    pub folds: Vec<Place>,
    pub breakpoints: Vec<Breakpoint>,
    pub files: Vec<BrainFile>,
    pub lens: Lens,
    /// The tick on show. `None` keeps up with the newest.
    cursor: Option<u64>,
    motion: Motion,
    speed: usize,
    pub lang: Lang,
    pub notice: Option<Notice>,
    since_news: f32,
    since_poll: f32,
    pub dialog: Option<Dialog>,
    pub quit: bool,
}

impl Debugger {
    fn new(feed: Feed, lang: Lang) -> Self {
        Self {
            notice: feed.warning(lang),
            feed,
            chosen: None,
            selected: None,
            folds: Vec::new(),
            breakpoints: Vec::new(),
            files: Vec::new(),
            lens: Lens::Live,
            cursor: None,
            motion: Motion::Still,
            speed: LIFELIKE,
            lang,
            since_news: 0.0,
            since_poll: 0.0,
            dialog: None,
            quit: false,
        }
    }

    /// The chosen agent, if the recording has it.
    pub fn track(&self) -> Option<Track<'_>> {
        let Who { kind, number } = self.chosen.as_ref()?;
        self.feed.recording().agent(kind, *number)
    }

    pub fn speed(&self) -> f32 {
        SPEEDS[self.speed]
    }

    /// A command that fails changes nothing but the [`notice`](Self::notice).
    pub fn apply(&mut self, command: Command) {
        self.notice = None;
        let outcome = self.try_to(command);
        self.report(outcome);
    }

    fn report(&mut self, outcome: Result<(), String>) {
        if let Err(why) = outcome {
            self.notice = Some(Notice::Failed(why));
        }
    }

    fn tell(&mut self, news: String) {
        (self.notice, self.since_news) = (Some(Notice::Done(news)), 0.0);
    }

    fn try_to(&mut self, command: Command) -> Result<(), String> {
        match command {
            Command::TogglePause => self.toggle_pause()?,
            Command::Step => self.step()?,
            Command::Seek(tick) => self.stop_at(tick)?,
            Command::SeekDecision { forwards } => self.seek_decision(forwards)?,
            Command::SeekHit => self.seek_hit()?,
            Command::Speed(by) => {
                self.speed = self.speed.saturating_add_signed(by).min(SPEEDS.len() - 1)
            }
            Command::Choose(who) => self.choose(who),
            Command::Watch(is_on) => {
                let request = if is_on { Request::Watch } else { Request::Unwatch };
                self.chosen.clone().into_iter().for_each(|who| _ = self.feed.send(request(who)));
            }
            Command::Look(lens) => self.lens = lens,
            Command::Select(place) => self.selected = place,
            Command::ToggleFold(place) => {
                if self.folds.extract_if(.., |own| *own == place).count() == 0 {
                    self.folds.push(place);
                }
            }
            Command::SetBreakpoint(breakpoint) => self.set_breakpoint(breakpoint)?,
            Command::ClearBreakpoint(breakpoint) => self.clear_breakpoint(&breakpoint),
            Command::SetVariable { name, text } => self.set_variable(name, &text)?,
            Command::Save(path) | Command::Load(path) if path.as_os_str().is_empty() => {
                return Err(strings::NEEDS_A_NAME.get(self.lang).into());
            }
            Command::Save(path) => self.save(&path)?,
            Command::Load(path) => self.load(&path)?,
            Command::ToggleLanguage => self.lang = bars::other(self.lang),
            Command::Open(dialog) => self.dialog = dialog,
            Command::Quit => self.quit = true,
        }
        Ok(())
    }

    /// An agent of a running game is watched from then on.
    fn choose(&mut self, who: Who) {
        self.selected.take_if(|place| place.kind != who.kind);
        self.chosen = Some(who.clone());
        if self.track().is_some_and(|track| !track.is_gone(u64::MAX)) {
            self.feed.send(Request::Watch(who));
        }
    }

    /// Until somebody is chosen: the first of the commonest kind whose ticks are there.
    fn choose_somebody(&mut self) {
        if self.chosen.is_none() {
            let recording = self.feed.recording();
            let count = |kind| recording.agents().filter(|own| own.kind() == kind).count();
            let mut firsts: Vec<_> =
                recording.agents().filter(|own| own.frames().is_some()).collect();
            firsts.dedup_by_key(|own| own.kind());
            let best = firsts.into_iter().rev().max_by_key(|own| count(own.kind()));
            self.chosen = best.or(recording.agents().next()).map(Track::who);
        }
    }

    /// The text is read as the sort of value that the variable has.
    fn set_variable(&mut self, name: String, text: &str) -> Result<(), String> {
        let Some(track) = self.track() else { return Ok(()) };
        let variables = track.moment(self.now()).map(|own| own.variables).unwrap_or_default();
        let old = variables.into_iter().find(|own| own.0 == name).map(|own| own.1);
        let value = match (old.unwrap_or_default(), Value::spelt_by(text)) {
            (Value::Text(_), _) | (Value::Unset | Value::Null, None) => Ok(Value::text(text)),
            (Value::Unset | Value::Null, Some(value))
            | (Value::Bool(_), Some(value @ Value::Bool(_)))
            | (Value::Number(_), Some(value @ Value::Number(_))) => Ok(value),
            (Value::Bool(_), _) => Err(strings::NEEDS_A_TRUTH),
            (Value::Handle(_), _) => {
                let number = text.trim().trim_start_matches('#').parse();
                number.map(Value::Handle).or(Err(strings::NEEDS_A_NUMBER))
            }
            _ => Err(strings::NEEDS_A_NUMBER),
        };
        let value = value.map_err(|why| why.fill_all(self.lang, &[&name, &text]))?;
        let (who, news) = (track.who(), strings::WILL_BE_SET.fill(self.lang, &name));
        if !self.feed.send(Request::SetVariable { who, name, value }) {
            return Err(strings::NEEDS_A_GAME.get(self.lang).into());
        }
        self.tell(news);
        Ok(())
    }

    fn hear(&mut self, news: News) {
        let lang = self.lang;
        match news {
            News::Attached => {
                (self.cursor, self.motion, self.notice) = (None, Motion::Still, None);
                self.files.iter_mut().for_each(BrainFile::send_again);
            }
            News::Hit { breakpoint, who, frame } => {
                let outcome = self.show_hit((frame, who, breakpoint));
                self.report(outcome);
            }
            News::BadBreakpoint { breakpoint, why } => {
                self.report(Err(strings::BAD_BREAKPOINT.fill_all(lang, &[&breakpoint, &why])));
            }
            News::VariableSet(name) => self.tell(strings::IS_SET.fill(lang, name)),
            News::Edited { kind, edits } => self.hear_of_edit(&kind, Ok(edits)),
            News::EditRefused { kind, why } => self.hear_of_edit(&kind, Err(why.to_string())),
            News::Refused(why) => self.report(Err(why)),
            _ => {}
        }
    }
}
