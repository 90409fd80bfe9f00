//! What a game hands to its ticks.

mod attention;
mod listener;
pub(crate) mod recorded;
mod requests;
pub(crate) mod rules;
mod state;

use std::{
    fmt::{self, Debug},
    io,
    net::{Ipv4Addr, SocketAddr},
    path::Path,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use ai_core::{
    Brain, HotBrain,
    text::{Problem, Source, format::Vocabulary},
    verify::Statement,
};
use serde::de::DeserializeOwned;

use crate::{
    Breach, Moment, News, Recorded, Recording, Who,
    link::server::Server,
    recording::{entry::Entry, file::Writer},
};
use attention::Attention;
use state::State;

/// Lists a game's agents, and keeps the latest ticks of those that are watched.
///
/// An agent is known by a kind, such as `"guard"`, and a number of the game's choice. The first
/// [few](crate::limits::WATCHED) of each kind are watched, and any that the game or the debugger picks.
///
/// Clones share one recording, and any number of threads may tick through them. It has no thread of
/// its own: its file and its socket are served when a frame begins.
#[derive(Clone)]
pub struct Recorder {
    attention: Arc<Attention>,
    state: Arc<Mutex<State>>,
}

impl Recorder {
    /// One that keeps its recording in memory, and opens no file or socket.
    pub fn new() -> Self {
        let attention = Arc::new(Attention::new());
        Self { state: Arc::new(Mutex::new(State::new(Arc::clone(&attention)))), attention }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        // A recording matters most after a panic.
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Stands for `brain` in the calls for one agent: `recorder.of("guard", 12, &tree).tick(..)`.
    /// Post and send its events, and halt it, in the same way.
    #[inline(always)]
    pub fn of<'a, B>(&'a self, kind: &'a str, number: u64, brain: &'a B) -> Recorded<'a, B> {
        Recorded { recorder: self, kind, number, brain }
    }

    /// Ends a frame and begins the next. Call it once before each round of ticks. Without it, a frame
    /// ends only when a watched agent has its second tick.
    ///
    /// The debugger cannot pause a game that calls this: at a breakpoint only its own view stops.
    pub fn begin_frame(&self) {
        self.lock().begin_frame(false);
    }

    /// The same for a game that agrees to be paused. While the debugger holds it, this begins no frame
    /// and gives `false`: leave the world as it is, and go on drawing and calling this. It never waits.
    #[must_use]
    pub fn begin_frame_unless_paused(&self) -> bool {
        self.lock().begin_frame(true)
    }

    /// Watches this agent from its next tick on.
    pub fn watch(&self, kind: &str, number: u64) {
        self.lock().describe(Who::new(kind, number), None, Some(true));
    }

    /// Stops watching it. Its ticks stay until they are too old.
    pub fn unwatch(&self, kind: &str, number: u64) {
        self.lock().describe(Who::new(kind, number), None, Some(false));
    }

    /// From now on, watches each new agent if fewer than `count` of its kind are watched. With 0 only
    /// those that are picked are watched, and with `usize::MAX` all are.
    pub fn watch_first(&self, count: usize) {
        self.lock().quota = count;
    }

    /// Checks the rules in `file` in every tick of every agent of this `kind`, in place of any earlier
    /// ones. A broken rule stops an attached debugger as a breakpoint does, and is
    /// [kept for the game](Self::take_breaches).
    ///
    /// `file` is the brain's own, or has a rule on each line. Only `never` and `leads to ... within` can
    /// be broken in a finite run, and the others are passed over. A name that `brain` lacks is an error.
    pub fn watch_rules(
        &self,
        kind: &str,
        brain: &impl Brain<Condition: Debug, Action: Debug>,
        file: &Source,
    ) -> Result<(), Problem> {
        let (all, mut texts) = (Statement::all_in(file)?, Vec::new());
        for own in all.iter().filter(|own| !own.is_assumption) {
            let watch = rules::watch_of(brain, &own.text).map_err(|why| why.in_file(file, &all))?;
            texts.extend(watch.map(|_| own.text.clone()));
        }
        self.lock().set_rules(kind, texts);
        Ok(())
    }

    /// The rules that have been broken since this was last called, up to a
    /// [limit](crate::limits::BREACHES). One that stays broken from tick to tick is listed once.
    pub fn take_breaches(&self) -> Vec<Breach> {
        std::mem::take(&mut self.lock().breaches)
    }

    /// Calls this agent by `name`, in place of its kind and number.
    pub fn name(&self, kind: &str, number: u64, name: &str) {
        self.lock().describe(Who::new(kind, number), Some(name), None);
    }

    /// Says that this agent has left the game. One that is just no longer ticked leaves the list
    /// [later](crate::limits::ABSENCE).
    pub fn forget(&self, kind: &str, number: u64) {
        self.lock().forget(Who::new(kind, number));
    }

    /// Keeps about this many bytes of ticks, in place of [the usual](crate::limits::MEMORY).
    pub fn keep_bytes(&self, bytes: usize) {
        self.lock().recording.budget = bytes;
    }

    /// A watched agent as its last tick left it: to ask [why](Moment::why), or to [draw](Moment::svg).
    pub fn moment(&self, kind: &str, number: u64) -> Option<Moment> {
        let recording = &self.lock().recording;
        let track = recording.agent(kind, number)?;
        track.moment(*track.frames()?.end())
    }

    /// A copy of all that it holds: to look back, or to [save](Recording::save).
    pub fn recording(&self) -> Recording {
        self.lock().recording.clone()
    }

    /// Writes all that it holds to a file, and adds each frame as it ends. So a crash loses only the
    /// frame in which it happens. A recording that is there already moves to `PATH.old`, and any
    /// other file is an error.
    pub fn write_to(&self, path: impl AsRef<Path>) -> Result<(), Problem> {
        let mut state = self.lock();
        state.publish(true);
        state.file = Some(Writer::begin(path.as_ref(), &state.recording)?);
        Ok(())
    }

    /// Writes what the present frame has so far, as dropping the last clone does. Fails if that or
    /// any earlier write has failed, as when the disk is full.
    pub fn flush(&self) -> Result<(), Problem> {
        let mut state = self.lock();
        state.publish(true);
        state.file.as_ref().map_or(Ok(()), Writer::check)
    }

    /// Lets a debugger on this machine attach at `port`: usually [`PORT`](crate::PORT), or 0 for any
    /// that is free. Gives the address.
    pub fn listen(&self, port: u16) -> io::Result<SocketAddr> {
        self.listen_on((Ipv4Addr::LOCALHOST, port).into())
    }

    /// The same at any address, for a game on another device. The link has no password and no
    /// encryption, so whoever reaches it can watch, pause and edit the game.
    pub fn listen_on(&self, address: SocketAddr) -> io::Result<SocketAddr> {
        let in_words = |error: io::Error| {
            io::Error::new(error.kind(), format!("cannot listen on {address}: {error}"))
        };
        let (server, address) = Server::bind(address).map_err(in_words)?;
        self.lock().listen(server);
        Ok(address)
    }

    /// Lets the debugger replace the `brain` of this kind of agent. Call it once a frame, paused or
    /// not. A broken edit changes nothing, and the debugger is told why. Gives whether it was replaced.
    pub fn accept_edits<C, A>(&self, kind: &str, brain: &mut HotBrain<C, A>) -> bool
    where
        C: Clone + Debug + DeserializeOwned,
        A: Clone + Debug + DeserializeOwned + PartialEq,
    {
        let Some(source) = self.lock().take_edit(kind, Vocabulary::of::<C, A>) else {
            return false;
        };
        let (outcome, kind) = (brain.read_edit(&source), kind.into());
        let news = match &outcome {
            Ok(edits) => {
                News::Edited { kind, edits: edits.iter().map(ToString::to_string).collect() }
            }
            Err(problem) => News::EditRefused { kind, why: problem.clone() },
        };
        self.lock().emit(Entry::News(news));
        outcome.is_ok()
    }
}

impl Default for Recorder {
    fn default() -> Self {
        Self::new()
    }
}

impl Debug for Recorder {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Recorder").finish_non_exhaustive()
    }
}
