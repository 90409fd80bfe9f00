//! What the run states of one definition hold, and how a game reaches into one.

use alloc::{boxed::Box, format, string::String, sync::Arc, vec::Vec};

use super::{Extras, InnerState, Mail, Nest, Progress, Slot, Variables, mix, set_wide};
use crate::{
    RunState, WrongState,
    data::{Data, DataError, Value, Var},
};

/// The size and mark of a definition's run states. Word 0 holds the mark.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// The definition's fingerprint.
    pub mark: u32,
    /// Words in use, with the mark.
    pub len: usize,
    /// Its variables and expressions, if it has any. One that has mail has these too.
    pub variables: Option<Arc<Variables>>,
    /// The words of a tree's random stream, if a node draws from it.
    pub random: Option<usize>,
    /// Whether its states have [`Extras`].
    pub has_mail: bool,
    /// The brains inside it, in document order.
    pub nests: Vec<Nest>,
    /// How many parts and edges its outline has, with those of the nests.
    pub size: [usize; 2],
}

/// What a run state holds besides its words, if it holds anything.
pub type Store<'a> = Option<Opened<'a>>;

/// One agent's variables, events and inner brains.
pub struct Opened<'a> {
    /// Of its brain.
    pub layout: &'a Layout,
    /// Likewise.
    pub variables: &'a Variables,
    /// Its values of those.
    pub values: &'a mut [Value],
    /// If its brain has mail.
    pub extras: Option<&'a mut Extras>,
}

impl Opened<'_> {
    /// The same, for a shorter time.
    #[inline(always)]
    pub fn lend(&mut self) -> Opened<'_> {
        Opened { values: self.values, extras: self.extras.as_deref_mut(), ..*self }
    }

    /// Its events.
    pub fn mail(&mut self) -> Option<&mut Mail> {
        self.extras.as_mut().map(|own| &mut own.mail)
    }
}

impl Layout {
    /// A state of all zeros, with its variables as they start.
    pub fn spawn(&self) -> RunState {
        self.spawn_with(0)
    }

    /// The same with this random `stream`. Each inner brain gets one of its own.
    pub fn spawn_with(&self, stream: u64) -> RunState {
        let mut state = RunState::zeroed(self.len);
        state.words_mut()[0] = self.mark;
        self.random.inspect(|&at| set_wide(state.words_mut(), at, stream));
        let mut values: Box<_> = self.slots().iter().map(|slot| slot.initial.clone()).collect();
        if let Some(slot) = self.variables.as_ref().and_then(|own| own.random) {
            values[slot] = Value::Handle(stream);
        }
        let inner = self.nests.iter().zip(1..).map(|(nest, number)| InnerState {
            state: nest.layout().spawn_with(mix(stream ^ number)),
            progress: Progress::Idle,
        });
        let extras =
            self.has_mail.then(|| Extras { mail: Mail::default(), inner: inner.collect() });
        state.with_data(values, extras)
    }

    #[inline]
    pub(crate) fn slots(&self) -> &[Slot] {
        self.variables.as_ref().map_or(&[], |own| &own.slots)
    }

    /// The words of `state`, if it is one of this definition's.
    pub fn read<'a>(&self, state: &'a RunState) -> Result<&'a [u32], WrongState> {
        let (words, values, extras) = state.parts();
        self.check(words, self.fits(values, extras)).map(|()| words)
    }

    /// The words of `state` to change, and what a host needs of the rest.
    #[inline]
    pub fn open<'a>(
        &'a self,
        state: &'a mut RunState,
    ) -> Result<(&'a mut [u32], Store<'a>), WrongState> {
        let (words, values, extras) = state.parts_mut();
        self.check(words, self.fits(values, extras.as_deref()))?;
        let store = |variables| Opened { layout: self, variables, values, extras };
        Ok((words, self.variables.as_deref().map(store)))
    }

    /// The same for a definition that has no variables.
    #[inline]
    pub fn write<'a>(&self, state: &'a mut RunState) -> Result<&'a mut [u32], WrongState> {
        let words = state.plain_words();
        self.check(words, true).map(|()| words)
    }

    #[inline]
    fn fits(&self, values: &[Value], extras: Option<&Extras>) -> bool {
        let has_nests = |own: &Extras| own.inner.len() == self.nests.len();
        values.len() == self.slots().len() && (!self.has_mail || extras.is_some_and(has_nests))
    }

    #[inline]
    fn check(&self, words: &[u32], data_fits: bool) -> Result<(), WrongState> {
        let fits = words.first() == Some(&self.mark) && words.len() >= self.len && data_fits;
        if fits { Ok(()) } else { Err(WrongState) }
    }

    /// As [`Brain::variables`](crate::Brain::variables).
    pub fn list(&self, state: &RunState) -> Result<Vec<(String, Value)>, WrongState> {
        self.read(state)?;
        let mut all =
            self.variables.as_ref().map(|own| own.list(state.parts().1)).unwrap_or_default();
        for (number, (nest, inner)) in self.nests.iter().zip(state.inner()).enumerate() {
            let own = nest.layout().list(&inner.state)?.into_iter();
            let own = own.filter(|(name, _)| !nest.shares(name));
            all.extend(own.map(|(name, value)| (self.prefix(number) + &name, value)));
        }
        Ok(all)
    }

    /// What stands before the names of the variables of an inner brain.
    pub(crate) fn prefix(&self, nest: usize) -> String {
        format!("{}#{}/", self.nests[nest].name, nest + 1)
    }

    /// The nest that the variable `name` is in, and its name there.
    fn nest_with<'a>(&self, name: &'a str) -> Option<(usize, &'a str)> {
        let nests = (0..self.nests.len()).filter(|_| name.contains('#'));
        nests.filter_map(|nest| Some((nest, name.strip_prefix(&self.prefix(nest))?))).next()
    }

    /// As [`Brain::variable`](crate::Brain::variable).
    pub fn get<T: Data>(&self, state: &RunState, variable: &Var<T>) -> Result<T, DataError> {
        let (name, value) = (variable.name(), self.value(state, variable.name())?);
        T::from_value(value).ok_or_else(|| DataError::unreadable::<T>(name, value))
    }

    fn value<'a>(&self, state: &'a RunState, name: &str) -> Result<&'a Value, DataError> {
        let variables = self.read(state).map(|_| self.variables.as_ref())?;
        if let Some((nest, name)) = self.nest_with(name) {
            return self.nests[nest].layout().value(&state.inner()[nest].state, name);
        }
        let slot = variables.ok_or_else(|| DataError::NoSuchVariable(name.into()))?.find(name)?;
        Ok(&state.parts().1[slot])
    }

    /// As [`Brain::set_variable`](crate::Brain::set_variable).
    pub fn set(&self, state: &mut RunState, name: &str, value: Value) -> Result<(), DataError> {
        let store = self.open(state)?.1.ok_or_else(|| DataError::NoSuchVariable(name.into()))?;
        match self.nest_with(name).zip(store.extras) {
            Some(((nest, name), extras)) => {
                self.nests[nest].layout().set(&mut extras.inner[nest].state, name, value)
            }
            None => store.variables.write(store.values, store.variables.find(name)?, value),
        }
    }
}
