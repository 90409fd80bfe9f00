//! Charts in files: W3C SCXML, with a namespace of our own for actions, timers and the stack.

mod content;
mod lint;
mod names;
mod read;
mod write;

use alloc::{string::String, vec::Vec};
use core::fmt::Debug;

use ai_core::{
    Outline, Part, Shape,
    engine::{Leaves, Rules},
    text::{CannotWrite, Leaf, Problem, Source, format::Element},
};
use serde::{Serialize, de::DeserializeOwned};

use crate::{Chart, run::Program};
pub use names::NoSuchName;
use read::Notes;

const SCXML: &str = "http://www.w3.org/2005/07/scxml";
const GAME: &str = "urn:sisters:game";

// The events that stand for an action's result and for a timer. Other SCXML processors never
// send them, so they leave such transitions alone.
const FINISH: &str = "done.action";
const SUCCESS: &str = "done.action.success";
const FAILURE: &str = "done.action.failure";
const TIMER: &str = "done.timer";

/// Whether `event` stands for a result. The timer's does so only beside `game:after`.
fn is_reserved(event: &str) -> bool {
    event.strip_prefix(FINISH).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

/// A file can hold a great many mistakes, and nobody reads more than the first of them.
const MOST_FINDINGS: usize = 200;

/// An SCXML file. It can be drawn and checked even if it holds scripts, which cannot be run.
#[derive(Debug)]
pub struct ChartFile {
    source: Source,
    root: Element,
    untyped: Program,
    notes: Notes,
    rules: Rules,
}

impl ChartFile {
    /// Reads `source`. Fails if its states and transitions do not make a chart.
    pub fn parse(source: &Source) -> Result<Self, Problem> {
        let root = Element::parse(source)?;
        let (mut conditions, mut actions) = (Vec::<Leaf>::new(), Vec::<Leaf>::new());
        let (untyped, notes) =
            read::read((source, &root), Rules::Current, &mut conditions, &mut actions)?;
        Ok(Self { source: source.clone(), root, untyped, notes, rules: Rules::Current })
    }

    /// Has the charts that are made from now on follow these `rules`, for a save that was played by them.
    #[doc(hidden)]
    pub fn follow(&mut self, rules: Rules) {
        self.rules = rules;
    }

    /// The names of the conditions in its guards.
    pub fn conditions(&self) -> impl Iterator<Item = &str> {
        self.notes.conditions.iter().map(String::as_str)
    }

    /// Its mistakes, such as a misspelt attribute.
    pub fn errors(&self) -> Vec<Problem> {
        self.notes.errors.clone()
    }

    /// What is valid but cannot be run here, and what is probably not meant.
    pub fn warnings(&self) -> Vec<Problem> {
        let lints = lint::lint(&self.untyped).into_iter().take(MOST_FINDINGS);
        let lints = lints.map(|(at, message)| self.source.problem(self.notes.offset(at), message));
        self.notes.unsupported.iter().chain(&self.notes.doubts).cloned().chain(lints).collect()
    }

    /// Its states and transitions. What cannot be run is a part of its own, after all the states.
    pub fn outline(&self) -> Outline {
        let mut outline = self.untyped.outline();
        let part = |(state, tag): &(usize, String)| {
            Part::new(Some(*state), Shape::Unsupported, tag.clone(), "(not run)".into())
        };
        outline.parts.extend(self.notes.undrawn.iter().map(part));
        outline
    }

    /// The chart, with conditions and actions made into the game's enums through serde.
    pub fn chart<C, A>(&self) -> Result<Chart<C, A>, Problem>
    where
        C: Clone + DeserializeOwned + Debug,
        A: DeserializeOwned + Debug,
    {
        if let Some(problem) = self.notes.errors.first().or(self.notes.unsupported.first()) {
            return Err(problem.clone());
        }
        let mut leaves = Leaves::EMPTY;
        let (program, _) = read::read(
            (&self.source, &self.root),
            self.rules,
            &mut leaves.conditions,
            &mut leaves.actions,
        )?;
        leaves.tests = program.guards.inlined(&leaves.conditions);
        Ok(Chart::named(program, leaves))
    }
}

impl<C: Clone + DeserializeOwned + Debug, A: DeserializeOwned + Debug> Chart<C, A> {
    /// The chart in an SCXML file. See [`ChartFile`].
    pub fn read(source: &Source) -> Result<Self, Problem> {
        ChartFile::parse(source)?.chart()
    }
}

impl<C, A, S, E> Chart<C, A, S, E>
where
    C: Serialize + DeserializeOwned + Debug,
    A: Serialize + DeserializeOwned + Debug,
{
    /// The chart as SCXML. Fails for a name, a leaf or a guard that would not read back as it is.
    pub fn to_scxml(&self) -> Result<String, CannotWrite> {
        let text = write::write(&self.program, &self.leaves.unbind()?)?;
        CannotWrite::unless_it_reads_back(text, self.program.layout.mark, &|source| {
            let (mut conditions, mut actions) = (Vec::<C>::new(), Vec::<A>::new());
            let root = Element::parse(source)?;
            let (program, notes) =
                read::read((source, &root), Rules::Current, &mut conditions, &mut actions)?;
            notes.errors.into_iter().next().map_or(Ok(program.layout.mark), Err)
        })
    }
}
