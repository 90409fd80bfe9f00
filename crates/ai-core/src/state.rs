//! One agent's place in a brain, as a few words of memory.

use alloc::{boxed::Box, vec};
use core::fmt;

use crate::data::Value;

const INLINE: usize = 7;

/// Where one agent is in a tree or a chart, with its timers, history and random stream.
///
/// It takes 32 bytes. A brain that needs more room gets one allocation at spawn, and none later.
/// Variables take two more, and only their texts, lists and records allocate after that.
/// It is marked with the definition that made it, and a saved one carries a checksum, so neither
/// another brain's state nor a damaged one is ever run.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RunState(Words);

/// The first word is the definition's fingerprint.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Words {
    Inline([u32; INLINE]),
    Heap(Box<[u32]>),
    /// A state without values, and the values of the brain's variables.
    WithValues(Box<(RunState, Box<[Value]>)>),
}

impl RunState {
    pub(crate) fn zeroed(len: usize) -> Self {
        Self(if len <= INLINE {
            Words::Inline([0; INLINE])
        } else {
            Words::Heap(vec![0; len].into())
        })
    }

    pub(crate) fn with_values(self, values: Box<[Value]>) -> Self {
        if values.is_empty() { self } else { Self(Words::WithValues(Box::new((self, values)))) }
    }

    #[inline]
    pub(crate) fn parts(&self) -> (&[u32], &[Value]) {
        match &self.0 {
            Words::Inline(words) => (words, &[]),
            Words::Heap(words) => (words, &[]),
            Words::WithValues(both) => (both.0.words(), &both.1),
        }
    }

    #[inline]
    pub(crate) fn parts_mut(&mut self) -> (&mut [u32], &mut [Value]) {
        match self {
            Self(Words::WithValues(both)) => (both.0.plain_words(), &mut both.1),
            plain => (plain.plain_words(), &mut []),
        }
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
        match &self.0 {
            Words::Inline(_) => size_of::<Self>(),
            Words::Heap(words) => size_of::<Self>() + size_of_val(&**words),
            Words::WithValues(both) => {
                size_of_val(&**both) + both.0.bytes() + both.1.iter().map(of_value).sum::<usize>()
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

#[cfg(feature = "serde")]
mod saved {
    //! Format 1 is the words. A state with values has format 2, in which `words` holds the number of
    //! its words, those words, and then each value packed.

    use alloc::{borrow::Cow, vec::Vec};

    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    use super::RunState;
    use crate::{
        data::saved::{pack, unpack},
        engine::Fingerprint,
        format::Format,
    };

    #[derive(Serialize, Deserialize)]
    #[serde(rename = "RunState", deny_unknown_fields)]
    struct Saved<'a> {
        format: Format<2>,
        words: Cow<'a, [u32]>,
        checksum: u32,
    }

    fn checksum(format: Format<2>, words: &[u32]) -> u32 {
        let mut sum = Fingerprint::default();
        words
            .iter()
            .chain((format.0 > 1).then_some(&format.0))
            .for_each(|&own| sum.number(own.into()));
        sum.finish()
    }

    impl Serialize for RunState {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let (format, words) = match self.parts() {
                (words, []) => (Format(1), Cow::from(words)),
                (words, values) => {
                    let mut all = [&[words.len() as u32], words].concat();
                    values.iter().for_each(|value| pack(value, &mut all));
                    (Format(2), all.into())
                }
            };
            Saved { format, checksum: checksum(format, &words), words }.serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for RunState {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let Saved { format, words, checksum: expected } = Saved::deserialize(deserializer)?;
            if checksum(format, &words) != expected {
                return Err(D::Error::custom("this run state is damaged: its checksum is wrong"));
            }
            let state = if format.0 == 1 { Some(plain(&words)) } else { with_values(&words) };
            state.ok_or_else(|| D::Error::custom("this run state is damaged: a value is cut short"))
        }
    }

    fn plain(words: &[u32]) -> RunState {
        let mut state = RunState::zeroed(words.len());
        state.words_mut()[..words.len()].copy_from_slice(words);
        state
    }

    fn with_values(all: &[u32]) -> Option<RunState> {
        let (&count, rest) = all.split_first()?;
        let ((words, mut rest), mut values) = (rest.split_at_checked(count as usize)?, Vec::new());
        while !rest.is_empty() {
            values.push(unpack(&mut rest)?);
        }
        Some(plain(words).with_values(values.into()))
    }
}
