//! Checking the names that a game uses for the states and events of a chart from a file.

use alloc::string::String;
use core::fmt;

use ai_core::{
    engine::{Engine, hears},
    text::nearest,
};

use crate::run::Shape;
use crate::{Chart, Name};

/// A chart has no state, or hears no event, of some name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NoSuchName {
    is_event: bool,
    name: String,
    nearest: Option<String>,
}

impl<C, A> Chart<C, A> {
    /// The state called `name`, for [`is_in`](Self::is_in), which takes any name and is false for
    /// a misspelt one. Ask once, when the chart is read.
    pub fn state_named(&self, name: &str) -> Result<Name, NoSuchName> {
        let program = &self.program;
        let states = (1..program.nodes.len()).filter(|&state| !program.is_history(state));
        let mut names = states.map(|state| program.nodes[state].name.as_str());
        let nearest = nearest(name, names.clone()).map(String::from);
        let error = NoSuchName { is_event: false, name: name.into(), nearest };
        if names.any(|own| own == name) { Ok(name.into()) } else { Err(error) }
    }

    /// The event called `name`, if some transition or inner brain takes it. [`post`](Self::post) and
    /// [`send`](Self::send) take any name, and ignore a misspelt one. Ask once, when the chart is read.
    pub fn event_named(&self, name: &str) -> Result<Name, NoSuchName> {
        let awaited = (&self.program as &dyn Engine).all_events();
        if awaited.iter().any(|wanted| hears(wanted, name)) {
            return Ok(name.into());
        }
        let nearest = nearest(name, awaited.iter().map(String::as_str)).map(String::from);
        Err(NoSuchName { is_event: true, name: name.into(), nearest })
    }
}

impl fmt::Display for NoSuchName {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lacks = if self.is_event { "listens for no event" } else { "has no state" };
        write!(out, "the chart {lacks} `{}`", self.name)?;
        self.nearest.iter().try_for_each(|name| write!(out, "; did you mean `{name}`?"))
    }
}

impl core::error::Error for NoSuchName {}
