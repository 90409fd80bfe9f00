//! Events that wait in a run state with what they carry. A chart without data has a plainer queue,
//! in its words.

use alloc::vec::Vec;

use crate::{PostError, data::Value};

/// One event on its way.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Message {
    /// Text.
    pub name: Value,
    /// Its payload.
    pub data: Value,
    /// Nanoseconds from the start of the tick. On its way out of an inner brain, it is those that
    /// were left of the tick.
    pub due: u64,
    /// Where it comes from.
    pub sender: Sender,
    /// The id of its `send`.
    pub id: Value,
    /// The id of the `invoke` that it comes from.
    pub invoke_id: Value,
    /// Where a delayed one goes when it is due. Unset for the brain itself.
    pub target: Value,
}

/// Where a [`Message`] comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Sender {
    /// The game.
    #[default]
    Game,
    /// A `raise`.
    Raise,
    /// The engine, which tells of an error or of a state that is done.
    Engine,
    /// A `send` of the chart's own.
    Itself,
    /// The brain round this one.
    Outer,
    /// The brain in this nest.
    Inner(usize),
}

/// All the events that wait in one brain.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Mail {
    /// Sorted by when they are due.
    pub queue: Vec<Message>,
    /// A chart's internal queue. It is empty between ticks.
    pub raised: Vec<Message>,
    /// Those that an active state has put off.
    pub deferred: Vec<Message>,
    /// For the brain round this one. One without a name holds this brain's result.
    pub outbox: Vec<Message>,
    /// From the brains inside this one, and not yet in the queue.
    pub arrived: Vec<Message>,
}

/// What came of queueing an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Posted {
    /// It waits.
    Queued,
    /// It waits, but the queue has no room for its delay.
    Early,
    /// Nothing listens for it, so it takes no room.
    Unheard,
    /// There is no room.
    Full,
}

impl Message {
    /// One from the game that is due at once.
    pub fn new(name: Value, data: Value) -> Self {
        Self { name, data, ..Self::default() }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        self.name.as_text().unwrap_or_default()
    }
}

impl Mail {
    /// Queues `message` behind those that are due no later, unless `room` events wait already.
    pub fn enqueue(&mut self, message: Message, room: usize) -> Posted {
        if self.queue.len() + self.deferred.len() >= room {
            return Posted::Full;
        }
        self.queue.insert(self.queue.partition_point(|own| own.due <= message.due), message);
        Posted::Queued
    }

    /// The deferred events and then the queue, for another brain.
    pub(crate) fn waiting(&self) -> impl Iterator<Item = Message> {
        let deferred = self.deferred.iter().map(|own| Message { due: 0, ..own.clone() });
        deferred.chain(self.queue.iter().cloned())
    }

    pub(crate) fn lists(&self) -> [&Vec<Message>; 5] {
        [&self.queue, &self.raised, &self.deferred, &self.outbox, &self.arrived]
    }
}

impl Posted {
    /// As a game is told it.
    pub fn into_result(self) -> Result<(), PostError> {
        if self == Self::Full { Err(PostError::QueueFull) } else { Ok(()) }
    }
}
