//! The debugger's end of the link.
//!
//! It sends the header of a recording, and then blocks of requests. The game answers with the same
//! header, its recording so far, and each frame as it ends.

mod connection;
pub(crate) mod messages;
pub(crate) mod server;

use std::{
    collections::BTreeSet,
    fmt, io,
    net::{SocketAddr, TcpStream},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use crate::{
    Breakpoint, GameStatus, News, Recording, Request, Who,
    blocks::{self, Blocks, Unreadable},
    limits,
    recording::entry::Entry,
};
use connection::Connection;

/// The port that `sisters inspect --connect` tries if it is given none.
pub const PORT: u16 = 7744;

const RETRY_AFTER: Duration = Duration::from_millis(250);
const PING_EVERY: Duration = Duration::from_millis(500);
const CONNECT_WITHIN: Duration = Duration::from_secs(3);
/// What is read in one poll, so that a window stays lively.
const BYTES_A_POLL: usize = 4 << 20;
/// What is kept of a game, which may be more than the game keeps.
const MEMORY: usize = 4 * limits::MEMORY;

/// A debugger's link to a game, for a window, a script or a test. It never waits. It tries again and
/// again until the game is there, also after a restart, and then renews its breakpoints and watches.
pub struct Link {
    address: SocketAddr,
    phase: Phase,
    state: LinkState,
    recording: Recording,
    breakpoints: Vec<Breakpoint>,
    watched: BTreeSet<Who>,
    /// The agents of `watched` that this run of the game has not been asked for.
    wanted: BTreeSet<Who>,
}

enum Phase {
    Resting { until: Instant },
    Connecting(JoinHandle<io::Result<TcpStream>>),
    Connected { connection: Connection, last_ping: Instant },
}

/// How a [`Link`] stands.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LinkState {
    /// No game has answered, or the game has gone.
    Waiting,
    /// The game has another debugger.
    Busy,
    /// What answers is not a game that this version can talk to. This says why.
    Mismatch(String),
    /// The game is there.
    Attached(GameStatus),
}

impl Link {
    /// A link to the game that listens at `address`. Nothing happens but in [`poll`](Self::poll).
    pub fn to(address: SocketAddr) -> Self {
        Self {
            address,
            phase: Phase::Resting { until: Instant::now() },
            state: LinkState::Waiting,
            recording: Recording::new(MEMORY),
            breakpoints: Vec::new(),
            watched: BTreeSet::new(),
            wanted: BTreeSet::new(),
        }
    }

    /// Where the game is looked for.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// How it stands.
    pub fn state(&self) -> &LinkState {
        &self.state
    }

    /// What has come from the game. It stays when the game goes, until a game is attached again.
    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// Asks something of the game, and gives whether one is attached. If none is, breakpoints and
    /// watches are kept for when one is, and all else is dropped.
    pub fn send(&mut self, request: Request) -> bool {
        let is_attached = matches!(self.state, LinkState::Attached(_));
        match &request {
            Request::Breakpoints(all) => self.breakpoints.clone_from(all),
            Request::Watch(who) => drop(self.watched.insert(who.clone())),
            Request::Unwatch(who) => drop((self.watched.remove(who), self.wanted.remove(who))),
            _ => {}
        }
        if let (Phase::Connected { connection, .. }, true) = (&mut self.phase, is_attached) {
            let mut blocks = Blocks::default();
            blocks.push(&request);
            connection.send(&blocks.take());
        }
        is_attached
    }

    /// Takes in what has come, and gives the news. Call it often: a game drops a debugger that has
    /// been [silent](limits::SILENCE).
    pub fn poll(&mut self) -> Vec<News> {
        self.connect();
        let Phase::Connected { connection, last_ping } = &mut self.phase else { return Vec::new() };
        connection.send(&[]);
        let (entries, is_closed) = (connection.messages(BYTES_A_POLL), connection.is_closed);
        let is_due = last_ping.elapsed() >= PING_EVERY;
        if is_due {
            *last_ping = Instant::now();
            self.send(Request::Ping);
        }
        let entries = match entries {
            Ok(entries) => entries,
            Err(why) => return self.rest(LinkState::Mismatch(mismatch(why)), Vec::new()),
        };
        let news: Vec<_> = entries.into_iter().filter_map(|entry| self.take(entry)).collect();
        let listed =
            self.wanted.extract_if(.., |who| self.recording.agent(&who.kind, who.number).is_some());
        listed.collect::<Vec<_>>().into_iter().for_each(|who| _ = self.send(Request::Watch(who)));
        match is_closed {
            true if self.state == LinkState::Busy => self.rest(LinkState::Busy, news),
            true => self.rest(LinkState::Waiting, news),
            false => news,
        }
    }

    fn take(&mut self, entry: Entry) -> Option<News> {
        let Entry::News(news) = entry else {
            self.recording.apply(entry);
            return None;
        };
        match &news {
            News::Attached => {
                (self.recording, self.wanted) = (Recording::new(MEMORY), self.watched.clone());
                self.state = LinkState::Attached(GameStatus::default());
                self.send(Request::Breakpoints(self.breakpoints.clone()));
            }
            News::Busy => self.state = LinkState::Busy,
            News::Status(status) => self.state = LinkState::Attached(status.clone()),
            _ => {}
        }
        Some(news)
    }

    fn rest(&mut self, state: LinkState, news: Vec<News>) -> Vec<News> {
        (self.phase, self.state) = (Phase::Resting { until: Instant::now() + RETRY_AFTER }, state);
        news
    }

    /// To connect can take seconds, and so is done on a thread.
    fn connect(&mut self) {
        let (address, until) = (self.address, Instant::now() + RETRY_AFTER);
        self.phase = match std::mem::replace(&mut self.phase, Phase::Resting { until }) {
            Phase::Resting { until: due } if due <= Instant::now() => {
                let attempt = move || TcpStream::connect_timeout(&address, CONNECT_WITHIN);
                thread::Builder::new()
                    .spawn(attempt)
                    .map_or(Phase::Resting { until }, Phase::Connecting)
            }
            Phase::Connecting(attempt) if attempt.is_finished() => {
                // With nobody listening, a socket can be given that very port, and reach itself.
                let is_other = |own: &TcpStream| own.local_addr().is_ok_and(|own| own != address);
                let stream = attempt.join().ok().and_then(Result::ok).filter(is_other);
                let Some(Ok(mut connection)) = stream.map(Connection::new) else {
                    return self.state = LinkState::Waiting;
                };
                connection.send(&blocks::header());
                Phase::Connected { connection, last_ping: Instant::now() }
            }
            unchanged => unchanged,
        };
    }
}

fn mismatch(why: Unreadable) -> String {
    match why {
        Unreadable::Foreign => "what answers there is not a game with a recorder".into(),
        Unreadable::Version(other) => {
            format!(
                "the game has version {other} of the link, and this program {}",
                blocks::VERSION
            )
        }
        Unreadable::Damaged => "what the game sends is damaged".into(),
    }
}

impl fmt::Debug for Link {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut out = out.debug_struct("Link");
        out.field("address", &self.address).field("state", &self.state).finish_non_exhaustive()
    }
}
