//! The game's end of the link. It says nothing to a peer that has not sent the header.

use std::{
    collections::VecDeque,
    io,
    net::{SocketAddr, TcpListener},
    time::{Duration, Instant},
};

use super::connection::Connection;
use crate::{
    News, Request,
    blocks::{self, Blocks, Unreadable},
    limits,
    recording::entry::Entry,
};

/// Connections that have not sent their header yet. Beyond this the oldest is dropped.
const STRANGERS: usize = 8;
/// How often the port is looked at, since each look is a call to the system.
const LOOK_EVERY: Duration = Duration::from_millis(10);
/// What is read from the debugger in one frame.
const BYTES_A_FRAME: usize = 256 << 10;

pub struct Server {
    listener: TcpListener,
    last_look: Instant,
    strangers: VecDeque<Connection>,
    debugger: Option<Connection>,
}

impl Server {
    pub fn bind(address: SocketAddr) -> io::Result<(Self, SocketAddr)> {
        let listener = TcpListener::bind(address)?;
        listener.set_nonblocking(true)?;
        let address = listener.local_addr()?;
        Ok((
            Self {
                listener,
                last_look: Instant::now(),
                strangers: VecDeque::new(),
                debugger: None,
            },
            address,
        ))
    }

    pub fn is_attached(&self) -> bool {
        self.debugger.is_some()
    }

    /// What the debugger has asked since the last call. One that is garbled, silent or gone is dropped.
    pub fn requests(&mut self) -> Vec<Request> {
        let Some(debugger) = &mut self.debugger else { return Vec::new() };
        let requests = debugger.messages(BYTES_A_FRAME);
        if requests.is_err() || debugger.is_closed || debugger.silence() > limits::SILENCE {
            self.debugger = None;
        }
        requests.unwrap_or_default()
    }

    /// A peer that has sent the header, if no debugger is attached.
    pub fn admit(&mut self) -> Option<Connection> {
        if self.last_look.elapsed() < LOOK_EVERY {
            return None;
        }
        self.last_look = Instant::now();
        let arrivals = self.listener.incoming().take(STRANGERS).map_while(Result::ok);
        self.strangers.extend(arrivals.flat_map(Connection::new));
        let mut admitted = None;
        for mut stranger in std::mem::take(&mut self.strangers) {
            match stranger.is_greeted() {
                Ok(true) if admitted.is_none() && !self.is_attached() => admitted = Some(stranger),
                Ok(true) => stranger.send(&greeting(News::Busy)),
                Ok(false) if !stranger.is_closed && stranger.silence() < limits::SILENCE => {
                    self.strangers.push_back(stranger);
                }
                // So that it can tell its user why it is turned away.
                Err(Unreadable::Version(_)) => stranger.send(&blocks::header()),
                _ => {}
            }
        }
        self.strangers.drain(..self.strangers.len().saturating_sub(STRANGERS));
        admitted
    }

    /// Makes `connection` the debugger's, and sends it the blocks of the `recording` so far.
    pub fn attach(&mut self, mut connection: Connection, recording: &[u8]) {
        connection.send(&greeting(News::Attached));
        connection.send(recording);
        self.debugger = Some(connection);
    }

    /// A debugger that has fallen more than `backlog` bytes behind is dropped.
    pub fn send(&mut self, blocks: &[u8], backlog: usize) {
        self.debugger.iter_mut().for_each(|debugger| debugger.send(blocks));
        self.debugger.take_if(|debugger| debugger.backlog() > backlog);
    }
}

fn greeting(news: News) -> Vec<u8> {
    let mut blocks = Blocks::default();
    blocks.push(&Entry::News(news));
    [blocks::header(), blocks.take()].concat()
}
