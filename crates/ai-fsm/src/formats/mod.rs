//! Charts in files: W3C SCXML, with a namespace of our own for actions, timers and the stack.

mod content;
mod expressions;
mod findings;
mod inner;
mod lint;
mod names;
mod read;
mod send;
mod survey;
mod write;

use alloc::{collections::BTreeSet, string::String, sync::Arc, vec::Vec};
use core::fmt::Debug;
use std::path::{Path, PathBuf};

use ai_core::{
    Format, Outline, Part, Shape, Site,
    engine::{Leaves, Rules},
    text::{
        CannotWrite, Leaf, Problem, Source,
        format::{Element, Nesting, Read, Table, beside},
    },
};
use serde::{Serialize, de::DeserializeOwned};

use crate::{Chart, run::Program};
pub use names::NoSuchName;
use read::Notes;

/// The namespace of SCXML.
pub const SCXML: &str = "http://www.w3.org/2005/07/scxml";
/// Our own namespace.
pub const GAME: &str = "urn:sisters:game";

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

/// What reads a chart for the brain round it.
pub(crate) fn reader() -> Read {
    Arc::new(|source, nesting, tables| {
        let (program, notes) =
            read::read((source, &Element::parse(source)?), Rules::Current, nesting, tables)?;
        Ok(Arc::new(notes.refuse_flaws().map(|()| program)?))
    })
}

/// An SCXML file, with the files that it names. It can be drawn and checked even if it holds things
/// that cannot be run, such as functions.
#[derive(Debug)]
pub struct ChartFile {
    source: Source,
    root: Element,
    untyped: Program,
    notes: Notes,
    conditions: BTreeSet<String>,
    nesting: Nesting,
    rules: Rules,
}

impl ChartFile {
    /// Reads `source`. Fails if its states and transitions do not make a chart.
    pub fn parse(source: &Source) -> Result<Self, Problem> {
        Self::parse_with(source, &[])
    }

    /// The same for a chart whose states may run files of these forms, as in
    /// `&[ai_bt::tree_format()]`. They can always run charts.
    pub fn parse_with(source: &Source, formats: &[Format]) -> Result<Self, Problem> {
        let (root, mut nesting) = (Element::parse(source)?, Nesting::default());
        nesting.formats = formats.into();
        let (mut conditions, mut actions) = (Vec::<Leaf>::new(), Vec::<Leaf>::new());
        let tables = [&mut conditions as &mut dyn Table, &mut actions];
        let (untyped, notes) = read::read((source, &root), Rules::Current, &nesting, tables)?;
        let conditions = conditions.iter().map(|own| own.name().into()).collect();
        Ok(Self {
            source: source.clone(),
            root,
            untyped,
            notes,
            conditions,
            nesting,
            rules: Rules::Current,
        })
    }

    /// The files beside or below it that `source` itself names, whether or not they exist. Unlike
    /// [`parse`](Self::parse), this opens none of them.
    pub fn files(source: &Source) -> Vec<PathBuf> {
        let Ok(root) = Element::parse(source) else { return Vec::new() };
        let (mut waiting, mut names, nesting) =
            (alloc::vec![&root], Vec::new(), Nesting::default());
        while let Some(own) = waiting.pop() {
            let src = own.attribute("src").filter(|_| {
                matches!(read::name(own), Some("data" | "script" | "invoke" | "RunBrain"))
            });
            names.extend(read::game(own, "brain").or(src).map(|own| own.value.clone()));
            waiting.extend(&own.children);
        }
        if source.text().contains("srcexpr") {
            let texts = survey::Survey::new(&root, source.text(), None, &nesting).texts;
            names.extend(texts.into_iter().filter(|own| own.ends_with("xml")));
        }
        names.iter().filter_map(|name| beside(source, name).ok()).collect()
    }

    /// Takes these names as conditions, also in the trees that it runs.
    ///
    /// Only needed without a game's types: otherwise a name is a condition if their enum has it.
    pub fn assume_conditions<'a>(&mut self, names: impl IntoIterator<Item = &'a str>) {
        self.nesting.conditions.extend(names.into_iter().map(String::from));
    }

    /// Says that there are no other conditions than those assumed, as a game's enum does. Under
    /// `datamodel="ecmascript"`, any other name that is not declared then raises `error.execution`.
    pub fn assume_no_other_conditions(&mut self) {
        self.nesting.knows_all_conditions = true;
    }

    /// Says that the game sets these variables, so that the file need not declare them.
    pub fn assume_variables<'a>(&mut self, names: impl IntoIterator<Item = &'a str>) {
        self.nesting.variables.extend(names.into_iter().map(String::from));
    }

    /// Has the charts that are made from now on follow these `rules`, for a save that was played by them.
    #[doc(hidden)]
    pub fn follow(&mut self, rules: Rules) {
        self.rules = rules;
    }

    /// The names that it and the brains inside it may mean as conditions.
    pub fn conditions(&self) -> impl Iterator<Item = &str> {
        self.conditions.iter().map(String::as_str)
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

    /// Its states and transitions. What cannot be run is a part of its own, after all the others.
    pub fn outline(&self) -> Outline {
        let mut outline = self.untyped.outline();
        let part = |(state, tag): &(usize, String)| {
            Part::new(Some(*state), Shape::Unsupported, tag.clone(), "(not run)".into())
        };
        outline.parts.extend(self.notes.undrawn.iter().map(part));
        outline
    }

    /// For each state and transition as it runs, the file and the offset where it was written.
    #[doc(hidden)]
    pub fn origins(&self) -> Vec<(Site, &Path, usize)> {
        let states = (0..self.untyped.nodes.len()).map(|state| (Site::Part(state), (state, None)));
        let edges = self.untyped.edges.iter().enumerate();
        let edges = edges.map(|(edge, own)| (Site::Edge(edge), (own.source, Some(own.written))));
        let origin = |(site, at)| (site, self.source.path(), self.notes.offset(at));
        states.chain(edges).map(origin).collect()
    }

    /// The chart, with conditions and actions made into the game's enums through serde.
    pub fn chart<C, A>(&self) -> Result<Chart<C, A>, Problem>
    where
        C: Clone + DeserializeOwned + Debug,
        A: DeserializeOwned + Debug,
    {
        let mut leaves = Leaves::EMPTY;
        let tables = [&mut leaves.conditions as &mut dyn Table, &mut leaves.actions];
        let read = read::read((&self.source, &self.root), self.rules, &self.nesting, tables);
        // A mistake in the file itself comes before one that only the game's types show.
        let (program, notes) =
            read.map_err(|problem| self.notes.errors.first().cloned().unwrap_or(problem))?;
        notes.refuse_flaws()?;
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
    /// The chart as SCXML. Fails for a name, a leaf or a guard that would not read back as it is, and
    /// for a state whose brain has no [file](crate::model::Inner::file).
    pub fn to_scxml(&self) -> Result<String, CannotWrite> {
        let (leaves, mut nesting) = (self.leaves.unbind()?, Nesting::of(&self.program));
        nesting.conditions = leaves.conditions.iter().map(|own| own.name().into()).collect();
        nesting.knows_all_conditions = true;
        let text = write::write(&self.program, &leaves)?;
        CannotWrite::unless_it_reads_back(text, self.program.layout.mark, &|source| {
            let (mut conditions, mut actions) = (Vec::<C>::new(), Vec::<A>::new());
            let tables = [&mut conditions as &mut dyn Table, &mut actions];
            Ok(reader()(source, &nesting, tables)?.layout().mark)
        })
    }
}
