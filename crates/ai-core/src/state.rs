//! One agent's place in a brain, as a few words of memory.

use alloc::{boxed::Box, vec};
use core::fmt;

const INLINE: usize = 7;

/// Where one agent is in a tree or a chart, with its timers, history and random stream.
///
/// It takes 32 bytes. A brain that needs more room gets one allocation at spawn, and none later.
/// It is marked with the definition that made it, and a saved one carries a checksum, so neither
/// another brain's state nor a damaged one is ever run.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RunState(Words);

/// The first word is the definition's fingerprint.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Words {
    Inline([u32; INLINE]),
    Heap(Box<[u32]>),
}

impl RunState {
    pub(crate) fn zeroed(len: usize) -> Self {
        Self(if len <= INLINE {
            Words::Inline([0; INLINE])
        } else {
            Words::Heap(vec![0; len].into())
        })
    }

    #[inline]
    pub(crate) fn words(&self) -> &[u32] {
        match &self.0 {
            Words::Inline(words) => words,
            Words::Heap(words) => words,
        }
    }

    #[inline]
    pub(crate) fn words_mut(&mut self) -> &mut [u32] {
        match &mut self.0 {
            Words::Inline(words) => words,
            Words::Heap(words) => {
                core::hint::cold_path();
                words
            }
        }
    }

    /// The memory that it takes, with any on the heap.
    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + match &self.0 {
                Words::Inline(_) => 0,
                Words::Heap(words) => size_of_val(&**words),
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

/// The version of what is saved. It is written first, so that a later one can be told in any encoding.
#[cfg(feature = "serde")]
pub(crate) struct Format;

#[cfg(feature = "serde")]
mod saved {
    use alloc::borrow::Cow;

    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    use super::{Format, RunState};
    use crate::engine::Fingerprint;

    const FORMAT: u32 = 1;

    impl Serialize for Format {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            FORMAT.serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for Format {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            match u32::deserialize(deserializer)? {
                FORMAT => Ok(Self),
                other => Err(D::Error::custom(format_args!(
                    "this was saved in format {other}, and this version reads format {FORMAT}"
                ))),
            }
        }
    }

    #[derive(Serialize, Deserialize)]
    #[serde(rename = "RunState", deny_unknown_fields)]
    struct Saved<'a> {
        format: Format,
        words: Cow<'a, [u32]>,
        checksum: u32,
    }

    fn checksum(words: &[u32]) -> u32 {
        let mut sum = Fingerprint::default();
        words.iter().for_each(|&word| sum.number(word.into()));
        sum.finish()
    }

    impl Serialize for RunState {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let words = self.words();
            Saved { format: Format, words: words.into(), checksum: checksum(words) }
                .serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for RunState {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let Saved { words, checksum: expected, .. } = Saved::deserialize(deserializer)?;
            if checksum(&words) != expected {
                return Err(D::Error::custom("this run state is damaged: its checksum is wrong"));
            }
            let mut state = Self::zeroed(words.len());
            state.words_mut()[..words.len()].copy_from_slice(&words);
            Ok(state)
        }
    }
}
