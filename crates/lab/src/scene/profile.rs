//! What the inspector shows of a character.

use crate::{Color, Rect, Term};

/// One character at one moment.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Profile {
    /// Her name.
    pub name: String,
    /// Where she is in the picture. A click here chooses her.
    pub bounds: Rect,
    /// Her own colour, if she does not wear her role's.
    pub color: Option<Color>,
    /// Her levels, such as fullness.
    pub gauges: Vec<Gauge>,
    /// The facts that her role can sense, as they stood when she last thought. Each id is the
    /// fact's name in brain files.
    pub facts: Vec<(Term, bool)>,
}

impl Profile {
    /// A profile with no gauges or facts yet.
    pub fn new(name: impl Into<String>, bounds: Rect) -> Self {
        Self { name: name.into(), bounds, color: None, gauges: Vec::new(), facts: Vec::new() }
    }
}

/// A level between zero and a maximum.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gauge {
    /// What it measures.
    pub term: Term,
    /// Where it stands, from 0 to `max`.
    pub value: f32,
    /// Where it is full.
    pub max: f32,
}

impl Gauge {
    /// A gauge.
    pub const fn new(term: Term, value: f32, max: f32) -> Self {
        Self { term, value, max }
    }
}
