//! One end of a socket, which never waits.

use std::{
    collections::VecDeque,
    io::{self, ErrorKind, Read, Write},
    net::TcpStream,
    time::{Duration, Instant},
};

use serde::de::DeserializeOwned;

use crate::blocks::{self, HEADER_BYTES, Unreadable};

pub struct Connection {
    stream: TcpStream,
    inbox: Vec<u8>,
    outbox: VecDeque<u8>,
    last_heard: Instant,
    /// Whether the peer's header has come, and been taken out of the inbox.
    is_greeted: bool,
    /// What came before it was closed can still be read.
    pub is_closed: bool,
}

impl Connection {
    pub fn new(stream: TcpStream) -> io::Result<Self> {
        stream.set_nonblocking(true)?;
        stream.set_nodelay(true)?;
        let (inbox, outbox) = Default::default();
        Ok(Self {
            stream,
            inbox,
            outbox,
            last_heard: Instant::now(),
            is_greeted: false,
            is_closed: false,
        })
    }

    /// How long nothing has come.
    pub fn silence(&self) -> Duration {
        self.last_heard.elapsed()
    }

    /// The bytes that the peer has not taken yet.
    pub fn backlog(&self) -> usize {
        self.outbox.len()
    }

    /// Sends as much as the peer takes of the backlog and then of `bytes`, and keeps the rest.
    pub fn send(&mut self, bytes: &[u8]) {
        self.outbox.extend(bytes);
        while !self.outbox.is_empty() && !self.is_closed {
            match self.stream.write(self.outbox.as_slices().0) {
                Ok(sent @ 1..) => drop(self.outbox.drain(..sent)),
                Err(error) if is_passing(&error) => return,
                _ => self.is_closed = true,
            }
        }
    }

    /// Takes in at most `most` bytes.
    fn receive(&mut self, most: usize) {
        let before = self.inbox.len();
        match Read::by_ref(&mut self.stream).take(most as u64).read_to_end(&mut self.inbox) {
            Ok(count) => self.is_closed |= count < most,
            Err(error) => self.is_closed |= !is_passing(&error),
        }
        if self.inbox.len() > before {
            self.last_heard = Instant::now();
        }
    }

    /// Whether the peer has sent its header.
    pub fn is_greeted(&mut self) -> Result<bool, Unreadable> {
        if !self.is_greeted {
            self.receive(HEADER_BYTES - self.inbox.len());
            self.is_greeted = blocks::has_header(&self.inbox)?;
            self.inbox.drain(..if self.is_greeted { HEADER_BYTES } else { 0 });
        }
        Ok(self.is_greeted)
    }

    /// Takes in at most `most` bytes, and gives the messages that are now whole.
    pub fn messages<T: DeserializeOwned>(&mut self, most: usize) -> Result<Vec<T>, Unreadable> {
        let (mut messages, mut read) = (Vec::new(), 0);
        if self.is_greeted()? {
            self.receive(most);
            while let Some(size) = blocks::size(&self.inbox[read..])?
                && let Some(block) = self.inbox.get(read..read + size)
            {
                messages.extend(blocks::messages(block)?);
                read += size;
            }
            self.inbox.drain(..read);
        }
        Ok(messages)
    }
}

fn is_passing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}
