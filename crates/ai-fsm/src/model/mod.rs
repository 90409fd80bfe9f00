//! A chart as plain data, to read, edit, serialise and build again.
//!
//! A [`Model`] is made of the same [`State`]s and [`Transition`]s that [`state`](crate::state()),
//! [`when`](crate::when) and their kin make. [`Chart::model`] gives it back.
//!
//! ```
//! use ai_fsm::{model::*, *};
//! use std::time::Duration;
//!
//! let chart: Chart<_, _, _> = Chart::new([
//!     state("Play").run("play").go(when("tired").to("Nap")),
//!     state("Nap").go(after(Duration::from_secs(2)).to("Play")),
//! ])?;
//!
//! let mut model = chart.model();
//! let waking = model.transition_mut(&"Nap>0".into()).unwrap();
//! waking.trigger = Trigger::After(Duration::from_secs(5));
//! assert_eq!(model.build()?.outline().edges[1].trigger, "after 5 s");
//! # Ok::<(), BuildError>(())
//! ```

mod data;
pub(crate) mod effect;
mod mapping;
pub(crate) mod name;
mod outline;
#[cfg(feature = "serde")]
mod saved;
pub(crate) mod state;
pub(crate) mod transition;

use alloc::{string::String, vec::Vec};
use core::{convert::identity, fmt::Debug};

use ai_core::{
    Format,
    data::{Data, Var},
    engine::{Indexed, Leaves, Rules, name_of, nested},
};
pub use ai_core::{Id, Inner, TriggerKind};
pub use data::{Invoke, Variable};
pub use effect::{Dispatch, Effect};
pub(crate) use mapping::Mapping;
pub use state::Kind;
pub use transition::{Options, Stack, Test, Trigger};

use crate::{BuildError, Chart, Name, State, Transition, run::Program};

/// A chart as data. [`Chart::builder`] makes one, and [`build`](Self::build) compiles it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
#[non_exhaustive]
pub struct Model<C, A, S = Name, E = Name> {
    /// The chart itself: a state with no id, which holds all the others.
    pub root: State<C, A, S, E>,
    /// Room for pushes. `None` is the [default](Self::stack_depth()).
    pub stack_depth: Option<usize>,
    /// Room for waiting events. `None` is the [default](Self::queue_size()).
    pub queue_size: Option<usize>,
    /// What its expressions know as `_name`.
    #[cfg_attr(feature = "serde", serde(default))]
    pub name: String,
    /// Whether a variable gets its starting value only when its state is first entered.
    #[cfg_attr(feature = "serde", serde(default))]
    pub late_binding: bool,
    /// Whether its values follow ECMAScript, as those of a file do: a missing member is undefined,
    /// and a wrong type is converted. Otherwise those are errors, as in a tree.
    #[cfg_attr(feature = "serde", serde(default))]
    pub is_lenient: bool,
}

impl<C, A, S, E> Model<C, A, S, E> {
    pub(crate) fn new(root: State<C, A, S, E>) -> Self {
        Self {
            root,
            stack_depth: None,
            queue_size: None,
            name: String::new(),
            late_binding: false,
            is_lenient: false,
        }
    }

    /// Starts in `state` and not in the first one. See [`State::initial()`].
    pub fn initial(self, state: S) -> Self {
        Self { root: self.root.initial(state), ..self }
    }

    /// Adds a transition from any state of the chart. See [`State::any`].
    pub fn any(self, transition: Transition<C, A, S, E>) -> Self {
        Self { root: self.root.any(transition), ..self }
    }

    /// See [`State::declare`].
    pub fn declare<T>(self, variable: Var<T>) -> Self {
        Self { root: self.root.declare(variable), ..self }
    }

    /// See [`State::starting`].
    pub fn starting<T: Data>(self, variable: Var<T>, value: T) -> Self {
        Self { root: self.root.starting(variable, value), ..self }
    }

    /// Makes room for `depth` pushes. The default is one for each push transition, up to 8.
    pub fn stack_depth(self, depth: usize) -> Self {
        Self { stack_depth: Some(depth), ..self }
    }

    /// Makes room for `events` waiting events. The default is 8 in a chart that listens for any,
    /// and one more for each `send` in it. In a chart that has data it is
    /// [`limits::EVENTS`](crate::limits::EVENTS), and the room is taken only when it is needed.
    pub fn queue_size(self, events: usize) -> Self {
        Self { queue_size: Some(events), ..self }
    }

    /// The root and all the states, in the order in which observers and outlines number them.
    pub fn states(&self) -> impl Iterator<Item = &State<C, A, S, E>> {
        nested::walk(&self.root).map(|row| row.part)
    }

    /// [Restores](Inner::restore) each of its inner brains, after it has been deserialised.
    pub fn restore(&mut self, formats: &[Format]) {
        nested::for_each_mut(&mut self.root, |state| {
            let invoked = state.invokes.iter_mut().flat_map(|own| &mut own.charts);
            let all = state.brain.iter_mut().chain(invoked.map(|own| &mut own.1));
            all.for_each(|inner| _ = inner.restore(formats));
        });
    }

    /// The same chart over other conditions and actions.
    pub fn map<D, B>(
        self,
        mut condition: impl FnMut(C) -> D,
        mut action: impl FnMut(A) -> B,
    ) -> Model<D, B, S, E> {
        let (condition, action) = (&mut condition, &mut action);
        self.map_all(Mapping { condition, action, state: &mut identity, event: &mut identity })
    }

    pub(crate) fn map_all<D, B, T, F>(
        self,
        mut to: Mapping<'_, C, A, S, E, D, B, T, F>,
    ) -> Model<D, B, T, F> {
        self.map_states(|state| to.one_state(state))
    }

    /// `convert` is given each state in document order, without its children.
    pub(crate) fn map_states<D, B, T, F>(
        self,
        mut convert: impl FnMut(State<C, A, S, E>) -> State<D, B, T, F>,
    ) -> Model<D, B, T, F> {
        let Self { root, stack_depth, queue_size, name, late_binding, is_lenient } = self;
        let rows = nested::flatten(root).map(|(depth, state)| (depth, convert(state)));
        let root = nested::nest(rows).expect("these are the rows of one chart");
        Model { root, stack_depth, queue_size, name, late_binding, is_lenient }
    }
}

impl<C: Debug, A: Debug, S: Debug, E: Debug> Model<C, A, S, E> {
    /// The id of each of the [`states`](Self::states). See [`Id::transition`] for the others.
    pub fn ids(&self) -> Vec<Id> {
        Id::all(&self.root, State::name)
    }

    /// The state with this id, to edit.
    pub fn state_mut(&mut self, id: &Id) -> Option<&mut State<C, A, S, E>> {
        let number = self.ids().iter().position(|own| own == id)?;
        nested::nth_mut(&mut self.root, number)
    }

    /// The transition with this id, to edit.
    pub fn transition_mut(&mut self, id: &Id) -> Option<&mut Transition<C, A, S, E>> {
        let (state, place) = id.as_str().rsplit_once('>')?;
        self.state_mut(&state.into())?.transitions.get_mut(place.parse::<usize>().ok()?)
    }

    /// Checks the chart and compiles it.
    pub fn build(self) -> Result<Chart<C, A, S, E>, BuildError>
    where
        C: Clone,
    {
        let (mut leaves, mut states, mut events) = (Leaves::EMPTY, Vec::new(), Vec::new());
        let mut to = Mapping {
            condition: &mut |condition| Indexed::add(&mut leaves.conditions, condition),
            action: &mut |action| Indexed::add(&mut leaves.actions, action),
            state: &mut |state| Name::from(name_of(&state)),
            event: &mut |event| Name::from(name_of(events.push_mut(event))),
        };
        let model = self.map_states(|mut state| {
            let id = states.push_mut(state.id.take()).as_ref().map(|id| name_of(id).into());
            let mut state = to.one_state(state);
            state.id = id;
            state
        });
        let program = Program::compile(model, Rules::Current)?;
        program.check_nests()?;
        let numbered = |event| (program.events.number(&name_of(&event)), event);
        let mut events: Vec<_> = events.into_iter().map(numbered).collect();
        events.sort_by_key(|&(number, _)| number);
        events.dedup_by_key(|&mut (number, _)| number);
        leaves.tests = program.guards.inlined(&leaves.conditions);
        Ok(Chart { program, leaves, states, events })
    }
}
