//! What a leaf is told of the node that calls it.

use core::cell::Cell;

use super::{Data, DataError, Input, Value, Var, variables::Variables};

/// Which node calls an action or a condition, and the variables that this node can reach.
///
/// A port that cannot be read or written is reported to the [`Observer`](crate::Observer), with its
/// node, when the call returns.
pub struct Context<'a> {
    node: usize,
    /// Its number in its own brain, which may be an inner one.
    part: usize,
    /// Whether a performed action has a port.
    pub(crate) has_ports: bool,
    store: Option<(&'a Variables, &'a mut [Value])>,
    /// The first thing that went wrong.
    error: Cell<Option<DataError>>,
}

impl<'a> Context<'a> {
    /// For a call that no brain makes. It has no variables, and its node is `usize::MAX`.
    #[inline]
    pub fn none() -> Self {
        Self::new([usize::MAX; 2], None)
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn new([node, part]: [usize; 2], store: Option<(&'a Variables, &'a mut [Value])>) -> Self {
        Self { node, part, has_ports: false, store, error: Cell::new(None) }
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn into_error(self) -> Option<DataError> {
        self.error.into_inner()
    }

    /// The number of the node or the state, as in the brain's [`Outline`](crate::Outline). Two equal
    /// actions have different nodes, so keep an action's scratch state under this number.
    /// [`Agent::renumber`](crate::Agent::renumber) says when it changes.
    #[inline]
    pub fn node(&self) -> usize {
        self.node
    }

    /// The value of an input port. `None` if its variable is unset, or holds another type.
    #[inline]
    pub fn input<T: Data + Clone>(&self, port: &Input<T>) -> Option<T> {
        match port {
            Input::Value(value) => Some(value.clone()),
            Input::Variable(variable) => self.get(variable),
        }
    }

    /// The value of `variable`, likewise.
    #[inline]
    pub fn get<T: Data>(&self, variable: &Var<T>) -> Option<T> {
        let value =
            &self.store.as_ref().zip(self.slot(variable)).map(|(own, slot)| &own.1[slot])?;
        T::from_value(value)
            .or_else(|| self.fail(DataError::unreadable::<T>(variable.name(), value)))
    }

    /// Writes an output port. Says whether it could: a variable keeps its type, and has a limit.
    #[inline]
    pub fn set<T: Data>(&mut self, port: &Var<T>, value: T) -> bool {
        let Some((slot, (variables, values))) = self.slot(port).zip(self.store.as_mut()) else {
            return false;
        };
        let written = variables.write(values, slot, value.to_value());
        written.map_or_else(|error| self.fail(error), Some).is_some()
    }

    #[inline]
    fn slot<T>(&self, variable: &Var<T>) -> Option<usize> {
        let found = self.store.as_ref().and_then(|own| own.0.port(self.part, variable.key()));
        found.or_else(|| self.fail(DataError::NoSuchVariable(variable.name().into())))
    }

    #[cold]
    fn fail<T>(&self, error: DataError) -> Option<T> {
        self.error.set(self.error.take().or(Some(error)));
        None
    }
}

impl core::fmt::Debug for Context<'_> {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        out.debug_struct("Context").field("node", &self.node).finish_non_exhaustive()
    }
}
