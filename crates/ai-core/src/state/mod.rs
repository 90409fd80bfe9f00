//! One agent's place in a brain, as a few words of memory.

#[cfg(feature = "serde")]
pub(crate) mod saved;

use alloc::{boxed::Box, vec};
use core::fmt;

use crate::{
    data::Value,
    engine::{Extras, InnerState, Message},
};

const INLINE: usize = 7;

/// Where one agent is in a tree or a chart, with its timers, history and random stream.
///
/// It takes 32 bytes. A brain that needs more room gets one allocation at spawn, and none later.
/// Variables take two more, and only their texts, lists and records allocate after that. Events
/// with payloads and inner brains are in it too.
/// It is marked with the definition that made it, and a saved one carries a checksum, so neither
/// another brain's state nor a damaged one is ever run.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct RunState(Words);

impl Clone for RunState {
    #[inline]
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    /// Keeps the memory that it has, where that is of the right size.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        match (&mut self.0, &source.0) {
            (Words::Inline(own), Words::Inline(new)) => *own = *new,
            (Words::Heap(own), Words::Heap(new)) => own.clone_from(new),
            (Words::WithData(own), Words::WithData(new)) => own.copy(new),
            (own, new) => *own = new.clone(),
        }
    }
}

/// The first word is the definition's fingerprint.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Words {
    Inline([u32; INLINE]),
    Heap(Box<[u32]>),
    WithData(Box<WithData>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct WithData {
    /// A state that has only words.
    plain: RunState,
    values: Box<[Value]>,
    extras: Option<Box<Extras>>,
}

impl WithData {
    #[inline(never)]
    fn copy(&mut self, source: &Self) {
        self.plain.clone_from(&source.plain);
        self.values.clone_from(&source.values);
        self.extras.clone_from(&source.extras);
    }
}

impl RunState {
    pub(crate) fn zeroed(len: usize) -> Self {
        Self(if len <= INLINE {
            Words::Inline([0; INLINE])
        } else {
            Words::Heap(vec![0; len].into())
        })
    }

    pub(crate) fn with_data(self, values: Box<[Value]>, extras: Option<Extras>) -> Self {
        if values.is_empty() && extras.is_none() {
            return self;
        }
        Self(Words::WithData(Box::new(WithData {
            plain: self,
            values,
            extras: extras.map(Box::new),
        })))
    }

    #[inline]
    pub(crate) fn parts(&self) -> (&[u32], &[Value], Option<&Extras>) {
        match &self.0 {
            Words::Inline(words) => (words, &[], None),
            Words::Heap(words) => (words, &[], None),
            Words::WithData(all) => (all.plain.words(), &all.values, all.extras.as_deref()),
        }
    }

    #[inline]
    pub(crate) fn parts_mut(&mut self) -> (&mut [u32], &mut [Value], Option<&mut Extras>) {
        match self {
            Self(Words::WithData(all)) => {
                (all.plain.plain_words(), &mut all.values, all.extras.as_deref_mut())
            }
            plain => (plain.plain_words(), &mut [], None),
        }
    }

    pub(crate) fn inner(&self) -> &[InnerState] {
        self.parts().2.map_or(&[], |own| &own.inner)
    }

    pub(crate) fn inner_mut(&mut self) -> &mut [InnerState] {
        self.parts_mut().2.map_or(&mut [], |own| &mut own.inner)
    }

    /// The words of a state that has no values, and none of another.
    #[inline]
    pub(crate) fn plain_words(&mut self) -> &mut [u32] {
        match &mut self.0 {
            Words::Inline(words) => words,
            others => {
                core::hint::cold_path();
                if let Words::Heap(words) = others { words } else { &mut [] }
            }
        }
    }

    pub(crate) fn words(&self) -> &[u32] {
        self.parts().0
    }

    pub(crate) fn words_mut(&mut self) -> &mut [u32] {
        self.parts_mut().0
    }

    /// The memory that it takes, with any on the heap.
    pub fn bytes(&self) -> usize {
        let of_value = |own: &Value| size_of::<Value>() + own.heap_bytes();
        let of_extras = |own: &Extras| {
            let messages = own.mail.lists().into_iter().flatten();
            let messages = messages.map(|own| size_of::<Message>() + own.data.heap_bytes());
            size_of::<Extras>()
                + messages.chain(own.inner.iter().map(|own| own.state.bytes())).sum::<usize>()
        };
        match &self.0 {
            Words::Inline(_) => size_of::<Self>(),
            Words::Heap(words) => size_of::<Self>() + size_of_val(&**words),
            Words::WithData(all) => {
                let data =
                    all.values.iter().map(of_value).chain(all.extras.as_deref().map(of_extras));
                size_of::<WithData>() + all.plain.bytes() + data.sum::<usize>()
            }
        }
    }
}

/// A state was given to a brain that did not make it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WrongState;

impl fmt::Display for WrongState {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("this run state belongs to a different tree or chart")
    }
}

impl core::error::Error for WrongState {}

/// Why an event was not taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PostError {
    /// The queue is full. A chart's `queue_size` makes room.
    QueueFull,
    /// The state belongs to another brain.
    WrongState,
    /// The payload is beyond [`limits::VALUE_BYTES`](crate::limits::VALUE_BYTES) or
    /// [`limits::VALUE_DEPTH`](crate::limits::VALUE_DEPTH).
    TooLarge,
}

impl From<WrongState> for PostError {
    fn from(_: WrongState) -> Self {
        Self::WrongState
    }
}

impl fmt::Display for PostError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::QueueFull => out.write_str("the brain's event queue is full"),
            Self::WrongState => WrongState.fmt(out),
            Self::TooLarge => crate::data::DataError::TooLarge.fmt(out),
        }
    }
}

impl core::error::Error for PostError {}
