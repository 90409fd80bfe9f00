//! A state's variables, and the charts that it invokes.

use alloc::{string::String, vec::Vec};

use ai_core::{Inner, data::Expr};

use super::Effect;

/// A variable of the chart's, as SCXML's `<data>` declares it. Every state can reach it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Variable<C> {
    /// Its name.
    pub name: String,
    /// What it starts as. Without this it is undefined.
    pub start: Option<Expr<C>>,
    /// Whether a port uses it or the game sets it, so that a proof cannot know its values.
    pub is_open: bool,
}

impl<C> Variable<C> {
    /// One that is not open.
    pub fn new(name: impl Into<String>, start: Option<Expr<C>>) -> Self {
        Self { name: name.into(), start, is_open: false }
    }
}

/// SCXML's `<invoke>`: a chart that runs while a state is active, with variables of its own. It
/// hears only what is sent to it, and its end is the event `done.invoke.` and its id.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Invoke<C, A, E> {
    /// The charts that it may start, each after the value of `choice` that means it.
    pub charts: Vec<(String, Inner<C, A>)>,
    /// Gives a file's name, or a chart as XML. Without it, the first is started.
    pub choice: Option<Expr<C>>,
    /// Gives its type, which must be SCXML's.
    pub processor: Option<Expr<C>>,
    /// Its id.
    pub id: Option<String>,
    /// The variable that gets an id which is made up for it.
    pub id_location: Option<Expr<C>>,
    /// Gives a record of what the chart's variables start as.
    pub parameters: Option<Expr<C>>,
    /// Whether it also hears every event that comes to this chart from outside.
    pub autoforward: bool,
    /// What is done with each event from it, before any transition is chosen.
    pub finalize: Vec<Effect<A, E, Expr<C>>>,
}

impl<C, A, E> Invoke<C, A, E> {
    /// One with none of the options.
    pub fn new(charts: Vec<(String, Inner<C, A>)>) -> Self {
        let (choice, processor, id, id_location, parameters, autoforward, finalize) =
            Default::default();
        Self { charts, choice, processor, id, id_location, parameters, autoforward, finalize }
    }
}
