//! The settings of a chart as a whole.

use alloc::string::String;
use core::fmt::Debug;

use crate::{
    BuildError, Chart, Name, State, Transition, compile::Compiled, layout::Capacities,
    program::ROOT, state::Kind,
};

/// A chart that is being put together. [`Chart::builder`] makes one.
#[derive(Clone, Debug)]
#[must_use]
pub struct Builder<C, A, S = Name, E = Name> {
    pub(crate) root: State<C, A, S, E>,
    pub(crate) capacities: Capacities,
}

impl<C: Debug, A: Debug, S: Debug, E: Debug> Builder<C, A, S, E> {
    pub(crate) fn new(states: impl IntoIterator<Item = State<C, A, S, E>>) -> Self {
        let root = State::new(None, Kind::Plain).children(states);
        Self { root, capacities: Capacities::default() }
    }

    /// Starts in `state` and not in the first one. See [`State::initial`].
    pub fn initial(self, state: S) -> Self {
        Self { root: self.root.initial(state), ..self }
    }

    /// Adds a transition from any state of the chart. See [`State::any`].
    pub fn any(self, transition: Transition<C, A, S, E>) -> Self {
        Self { root: self.root.any(transition), ..self }
    }

    /// Makes room for `depth` pushes. The default is one for each push transition, up to 8.
    pub fn stack_depth(mut self, depth: usize) -> Self {
        self.capacities.stack = Some(depth);
        self
    }

    /// Makes room for `events` waiting events. The default is 8 in a chart that listens for any,
    /// and one more for each `send` in it.
    pub fn queue_size(mut self, events: usize) -> Self {
        self.capacities.queue = Some(events);
        self
    }

    /// Checks the chart and compiles it.
    pub fn build(self) -> Result<Chart<C, A, S, E>, BuildError>
    where
        C: Clone,
    {
        let Compiled { mut program, states, events, .. } = Compiled::new(self.root)?;
        let whole = |fault| BuildError { fault, state: String::new(), at: (ROOT, None) };
        program.lay_out(self.capacities).map_err(whole)?;
        program.link();
        Ok(Chart { program, states, events })
    }
}
