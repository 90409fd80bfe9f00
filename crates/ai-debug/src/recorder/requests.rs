//! Doing what the debugger asks.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    mem,
};

use ai_core::{
    Outline,
    data::{DataError, Value},
    text::{Problem, Source, format::Vocabulary},
};

use super::{
    attention::MAY_HIT_BREAKPOINT,
    state::{State, Subject},
};
use crate::{
    Breakpoint, GameStatus, News, Request, Who,
    breakpoint::Armed,
    limits,
    link::server::Server,
    recording::{entry::Entry, track::Tick},
};

/// What one debugger has asked for. It ends with the connection, so no game is left paused.
#[derive(Default)]
pub struct Session {
    pub is_paused: bool,
    /// The frames to run before the pause holds.
    steps: u32,
    breakpoints: Vec<Breakpoint>,
    /// Those in each brain, by its id. One that does not fit the brain is `None`.
    armed: HashMap<u32, Vec<Option<Armed>>>,
    /// Each breakpoint without a place, with each agent for whom its condition holds.
    met: HashSet<(usize, u64)>,
    /// Only the first hit of a frame is told, and none more until the debugger goes on.
    has_hit: bool,
    variables: Vec<(Who, String, Value)>,
    /// By kind.
    edits: BTreeMap<String, Source>,
    /// What it was last told of the game.
    status: Option<GameStatus>,
}

impl Session {
    /// Whether the next frame must wait. If it is a step, that is used up.
    pub fn holds_frame(&mut self) -> bool {
        let is_step = self.is_paused && self.steps > 0;
        if is_step {
            (self.steps, self.has_hit) = (self.steps - 1, false);
        }
        self.is_paused && !is_step
    }

    pub fn may_stop(&self, kind: &str, number: u64) -> bool {
        let applies =
            |own: &Breakpoint| own.kind == kind && own.number.is_none_or(|only| only == number);
        self.breakpoints.iter().any(applies)
    }

    pub fn take_variables(&mut self, kind: &str, number: u64) -> Vec<(String, Value)> {
        let own =
            self.variables.extract_if(.., |(who, ..)| who.kind == kind && who.number == number);
        own.map(|(_, name, value)| (name, value)).collect()
    }

    pub fn forget(&mut self, who: &Who) {
        self.take_variables(&who.kind, who.number);
        for (place, _) in self.breakpoints.iter().enumerate().filter(|own| own.1.kind == who.kind) {
            self.met.remove(&(place, who.number));
        }
    }
}

impl State {
    pub fn listen(&mut self, server: Server) {
        self.server = Some(server);
        self.end_session();
    }

    fn end_session(&mut self) {
        self.set_breakpoints(Vec::new());
        self.session = Session::default();
    }

    fn tell(&mut self, news: News) {
        self.emit(Entry::News(news));
    }

    /// Takes in what has come from the debugger, and lets a new one attach.
    pub(super) fn serve(&mut self) {
        let Some(server) = &mut self.server else { return };
        let (requests, is_attached) = (server.requests(), server.is_attached());
        let newcomer = server.admit();
        requests.into_iter().for_each(|request| self.grant(request));
        if !is_attached && self.session.status.is_some() {
            self.end_session();
        }
        if let Some(connection) = newcomer {
            // What is pending is in the recording already, so it must not follow that.
            self.publish(false);
            let whole = self.recording.whole();
            if let Some(server) = &mut self.server {
                server.attach(connection, &whole);
            }
            self.survey.wake_all(&self.attention);
        } else if !is_attached {
            return;
        }
        let status = GameStatus {
            is_paused: self.session.is_paused && self.may_pause,
            can_pause: self.may_pause,
            editable: self.editable.keys().cloned().collect(),
        };
        let told = self.session.status.replace(status.clone());
        if told.as_ref() == Some(&status) {
            return;
        }
        self.tell(News::Status(status));
        let known = told.unwrap_or_default().editable;
        for (kind, words) in self.editable.clone().into_iter().filter(|own| !known.contains(&own.0))
        {
            self.tell(News::Vocabulary { kind, vocabulary: words() });
        }
    }

    fn grant(&mut self, request: Request) {
        let session = &mut self.session;
        match request {
            Request::Ping => {}
            Request::Pause => session.is_paused = true,
            Request::Resume => {
                (session.is_paused, session.has_hit, session.steps) = (false, false, 0)
            }
            Request::Step => {
                (session.is_paused, session.steps) = (true, session.steps.saturating_add(1))
            }
            Request::Watch(who) | Request::Unwatch(who) | Request::SetVariable { who, .. }
                if self
                    .recording
                    .agent(&who.kind, who.number)
                    .is_none_or(|own| own.listed.is_gone) =>
            {
                self.tell(News::Refused(format!("the game has no {:.200}", who.to_string())));
            }
            Request::Watch(who) => self.describe(who, None, Some(true)),
            Request::Unwatch(who) => self.describe(who, None, Some(false)),
            Request::SetVariable { .. } if session.variables.len() >= limits::BREAKPOINTS => {
                self.tell(News::Refused(
                    "too many variables are waiting for their agents' ticks".into(),
                ));
            }
            Request::SetVariable { who, name, value } => {
                session.variables.push((who.clone(), name, value));
                self.describe(who, None, Some(true));
            }
            Request::Breakpoints(all) if all.len() > limits::BREAKPOINTS => {
                self.tell(News::Refused(format!(
                    "there can be only {} breakpoints",
                    limits::BREAKPOINTS
                )));
            }
            Request::Breakpoints(all) => self.set_breakpoints(all),
            Request::Edit { kind, name, .. } if !self.editable.contains_key(&kind) => {
                let why = format!("the game does not call `accept_edits` for `{kind:.200}`");
                self.tell(News::EditRefused { kind, why: Problem::in_file(name, why) });
            }
            // With its files given, reading it opens nothing on the game's disk.
            Request::Edit { kind, name, text, files } => {
                session.edits.insert(kind, Source::new(name, &text).with_files(files));
            }
        }
    }

    fn set_breakpoints(&mut self, all: Vec<Breakpoint>) {
        self.attention.set_all(MAY_HIT_BREAKPOINT, all.iter().any(|own| own.number.is_none()));
        for number in all.iter().filter_map(|own| own.number) {
            self.attention.set(number, MAY_HIT_BREAKPOINT, true);
        }
        let kinds = &self.recording.kinds;
        let strays = all.iter().filter(|own| !kinds.is_empty() && !kinds.contains_key(&own.kind));
        for own in strays.collect::<Vec<_>>() {
            let why = format!("the game has no agent of the kind `{:.200}` yet", own.kind);
            self.tell(News::BadBreakpoint { breakpoint: own.clone(), why });
        }
        let session = &mut self.session;
        let old = mem::replace(&mut session.breakpoints, all);
        let moved = |(place, number): (usize, u64)| {
            Some((session.breakpoints.iter().position(|own| *own == old[place])?, number))
        };
        session.met = mem::take(&mut session.met).into_iter().filter_map(moved).collect();
        session.armed.clear();
    }

    pub(super) fn test_breakpoints(
        &mut self,
        &Subject { kind, number, .. }: &Subject<'_>,
        (brain, outline): (u32, &Outline),
        tick: &Tick,
    ) {
        if !self.session.may_stop(kind, number) {
            return;
        }
        let mut news = Vec::new();
        let Session { breakpoints, armed, met, .. } = &mut self.session;
        let arm = |own: &Breakpoint| {
            let outcome = (own.kind == kind).then(|| own.arm(outline, &tick.variables))?;
            outcome
                .map_err(|why| news.push(News::BadBreakpoint { breakpoint: own.clone(), why }))
                .ok()
        };
        let armed = armed.entry(brain).or_insert_with(|| breakpoints.iter().map(arm).collect());
        let mut first = None;
        for (place, armed) in
            armed.iter().enumerate().filter_map(|(at, own)| Some((at, own.as_ref()?)))
        {
            if !armed.is_met(number, tick, outline) {
                met.remove(&(place, number));
            } else if !armed.is_anywhere() || met.insert((place, number)) {
                first.get_or_insert(place);
            }
        }
        let hit = first.map(|place| breakpoints[place].clone());
        news.into_iter().for_each(|news| self.tell(news));
        hit.into_iter().for_each(|breakpoint| self.stop_at(breakpoint, Who::new(kind, number)));
    }

    /// Pauses the game, and watches `who` from this very tick.
    pub(super) fn stop_at(&mut self, breakpoint: Breakpoint, who: Who) {
        if !mem::replace(&mut self.session.has_hit, true) {
            (self.session.is_paused, self.session.steps) = (true, 0);
            self.describe(who.clone(), None, Some(true));
            self.tell(News::Hit { breakpoint, who, frame: self.frame() });
        }
    }

    pub fn tell_of_variable(&mut self, name: String, outcome: Result<(), DataError>) {
        self.tell(
            outcome.map_or_else(
                |error| News::Refused(error.to_string()),
                |()| News::VariableSet(name),
            ),
        );
    }

    pub fn take_edit(&mut self, kind: &str, words: fn() -> Vocabulary) -> Option<Source> {
        if !self.editable.contains_key(kind) {
            self.editable.insert(kind.into(), words);
        }
        self.session.edits.remove(kind)
    }
}
