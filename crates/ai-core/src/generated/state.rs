//! One agent's place in a generated brain.

use alloc::vec::Vec;
use core::{array, fmt::Debug, hash::Hash, mem};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{Code, support};
use crate::{
    RunState, WrongState,
    data::Value,
    engine::{Extras, Layout, Opened, Store},
};

/// Where one agent is in a [`Generated`](super::Generated) brain. Its size is what that brain needs.
///
/// It converts to and from the [`RunState`] of the brain that it was generated from, and it is saved
/// as one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GeneratedState<K: Code>(#[doc(hidden)] pub K::Memory);

impl<K: Code> From<&GeneratedState<K>> for RunState {
    fn from(state: &GeneratedState<K>) -> Self {
        state.0.run_state(support::<K>().engine().layout())
    }
}

impl<K: Code> From<GeneratedState<K>> for RunState {
    fn from(state: GeneratedState<K>) -> Self {
        Self::from(&state)
    }
}

impl<K: Code> TryFrom<RunState> for GeneratedState<K> {
    type Error = WrongState;

    fn try_from(state: RunState) -> Result<Self, WrongState> {
        support::<K>().engine().layout().read(&state)?;
        Ok(Self(K::Memory::of(state)))
    }
}

impl<K: Code> Serialize for GeneratedState<K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        RunState::from(self).serialize(serializer)
    }
}

impl<'de, K: Code> Deserialize<'de> for GeneratedState<K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        RunState::deserialize(deserializer)?.try_into().map_err(D::Error::custom)
    }
}

/// What a [`GeneratedState`] holds.
pub trait Memory: Clone + Debug + Eq + Hash + Send + Sync {
    /// That of an agent which has not been ticked, if no engine has to be asked for it.
    const ZEROED: Option<Self>;
    /// Whether it has variables.
    const HAS_VALUES: bool;

    /// What is in `state`, which is one of its brain's.
    fn of(state: RunState) -> Self;

    /// Undoes [`of`](Self::of).
    fn run_state(&self, layout: &Layout) -> RunState;

    /// Its variables.
    fn values(&self) -> &[Value];

    /// Does `work` on it as an engine sees it.
    fn open<T>(&mut self, layout: &Layout, work: impl FnOnce(&mut [u32], Store<'_>) -> T) -> T;
}

/// A brain that stands alone has only words. The type of its state says whose it is, so it needs no
/// mark, and each word is one place earlier than in a run state.
impl<const WORDS: usize> Memory for [u32; WORDS] {
    const ZEROED: Option<Self> = Some([0; WORDS]);
    const HAS_VALUES: bool = false;

    fn of(state: RunState) -> Self {
        array::from_fn(|place| state.words()[place + 1])
    }

    fn run_state(&self, layout: &Layout) -> RunState {
        let mut state = layout.spawn();
        state.words_mut()[1..=WORDS].copy_from_slice(self);
        state
    }

    fn values(&self) -> &[Value] {
        &[]
    }

    #[inline]
    fn open<T>(&mut self, _: &Layout, work: impl FnOnce(&mut [u32], Store<'_>) -> T) -> T {
        // An array cannot be one longer than a generic length, but it can be twice as long.
        let mut room = [*self; 2];
        let words = &mut room.as_flattened_mut()[WORDS - 1..];
        let result = work(words, None);
        self.copy_from_slice(&words[1..]);
        result
    }
}

/// The memory of a hosted brain. `EXTRAS` is 1 if it has mail, and else 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct WithData<const WORDS: usize, const VALUES: usize, const EXTRAS: usize> {
    words: [u32; WORDS],
    values: [Value; VALUES],
    extras: [Extras; EXTRAS],
}

impl<const WORDS: usize, const VALUES: usize, const EXTRAS: usize> Memory
    for WithData<WORDS, VALUES, EXTRAS>
{
    const ZEROED: Option<Self> = None;
    const HAS_VALUES: bool = VALUES > 0;

    fn of(mut state: RunState) -> Self {
        let (words, values, mut extras) = state.parts_mut();
        Self {
            words: array::from_fn(|place| words[place]),
            values: array::from_fn(|slot| mem::take(&mut values[slot])),
            extras: array::from_fn(|_| extras.take().map(mem::take).unwrap_or_default()),
        }
    }

    fn run_state(&self, _: &Layout) -> RunState {
        let mut state = RunState::zeroed(WORDS);
        state.words_mut()[..WORDS].copy_from_slice(&self.words);
        state.with_data(Vec::from(&self.values).into(), self.extras.first().cloned())
    }

    fn values(&self) -> &[Value] {
        &self.values
    }

    #[inline(always)]
    fn open<T>(&mut self, layout: &Layout, work: impl FnOnce(&mut [u32], Store<'_>) -> T) -> T {
        let (values, extras) = (&mut self.values[..], self.extras.first_mut());
        let store = |variables| Opened { layout, variables, values, extras };
        work(&mut self.words, layout.variables.as_deref().map(store))
    }
}
