//! The states that the brains can reach and the steps between them, found breadth first.

use core::{ops::Range, task::Poll};
use std::{collections::VecDeque, rc::Rc, vec::Vec};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    abstraction::{Gauge, Phases},
    explorer::{Explorer, Label, Start, State, Stimulus},
    oracle::{Fork, Mark},
};

/// Steps tried for each state allowed, since a single state can have more inputs than can be tried.
pub(super) const STEPS_PER_STATE: usize = 16;
/// Conditions read and actions run for each state allowed, since a single step can be long.
const CALLS_PER_STATE: usize = 400;
/// Bytes of run state kept for each state allowed, since a single one can be large.
const BYTES_PER_STATE: usize = 192;
/// States allowed for each step that runs into the limit of a tick.
pub(super) const STATES_PER_SPIN: usize = 200;

/// States whose steps are all tried before their mean is taken to be typical.
const SAMPLE: usize = 50;

/// Lets whoever runs the proof do something else for a while.
pub(super) async fn pause() {
    let mut has_paused = false;
    core::future::poll_fn(|_| {
        if core::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending }
    })
    .await;
}

/// A step. Of those from one state that differ only in their answers, the first is kept.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub from: u32,
    pub to: u32,
    event: Option<u32>,
    /// How many other answers were tried before its own.
    pub nth: u32,
    /// Its place in [`Graph::marks`].
    pub marks: u32,
    /// The last of the [`Graph::points`] on its way.
    pub point: u32,
    pub label: Label,
    pub is_guess: bool,
}

impl Edge {
    pub fn stimulus(&self) -> Stimulus {
        self.event.map(|own| own as usize)
    }

    pub fn is_tick(&self) -> bool {
        self.event.is_none()
    }

    pub fn shows(&self, formula: usize) -> bool {
        self.label >> formula & 1 == 1
    }
}

/// A place within the steps from one state, at which either the game chooses or the search guesses.
#[derive(Clone, Copy)]
pub(super) enum Point {
    /// The first choice from this state.
    State(u32),
    /// A guess about this gauge, which is one of the ways from that point.
    Guess(Gauge, u32),
    /// The game's choice after one way of that guess.
    After(u32),
}

/// What a search is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    /// The first step in which the first formula holds.
    Nearest,
    /// Any such step, which is looked for depth first.
    Any,
    /// All the steps.
    Whole,
}

/// Why a search has ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    Complete,
    /// With the last of the edges.
    Found,
    TooLarge,
    /// It has changed the precision, and must begin again.
    Again,
}

#[derive(Default)]
pub(super) struct Graph {
    pub states: Vec<Rc<State>>,
    numbers: FxHashMap<Rc<State>, u32>,
    /// For each state, the edge by which it was first reached, or else the number of its start.
    pub origins: Vec<Result<usize, usize>>,
    pub edges: Vec<Edge>,
    /// The edges from each state. Only the whole graph has these, and points and marks.
    pub out: Vec<Range<usize>>,
    pub points: Vec<Point>,
    pub marks: Vec<Vec<Mark>>,
    mark_numbers: FxHashMap<Vec<Mark>, u32>,
    bytes: usize,
    pub has_guessed: bool,
}

/// Is shown each step as it is taken, with the state that it is from.
pub(super) type Witness<'a> = &'a mut dyn FnMut(&Explorer<'_>, &Edge);

impl Graph {
    /// Searches from each start in turn.
    pub async fn search(
        explorer: &mut Explorer<'_>,
        starts: &[Start],
        (aim, most): (Aim, usize),
        witness: Witness<'_>,
    ) -> (Self, End) {
        let (mut graph, first_step) = (Self::default(), explorer.steps);
        let limits = [
            first_step.saturating_add(most.saturating_mul(STEPS_PER_STATE)),
            explorer
                .oracle
                .answers
                .get_mut()
                .times_asked
                .saturating_add(most.saturating_mul(CALLS_PER_STATE)),
        ];
        let is_too_large = |graph: &Self, explorer: &Explorer<'_>| {
            graph.states.len() > most.min(u32::MAX as usize / STEPS_PER_STATE)
                || graph.bytes > most.saturating_mul(BYTES_PER_STATE)
                || explorer.steps > limits[0]
                || explorer.spins.0 > most / STATES_PER_SPIN
                || explorer.oracle.answers.borrow().times_asked > limits[1]
        };
        for (number, start) in starts.iter().enumerate() {
            let known = graph.states.len();
            graph.add(explorer.blurred(start.state.clone()), Err(number));
            let mut waiting: VecDeque<_> = (known..graph.states.len()).collect();
            while let Some(from) = waiting.pop_front() {
                let known = graph.states.len();
                let expanded = known - waiting.len() - 1;
                let looks_hopeless = || {
                    let mean = (explorer.steps - first_step) / expanded;
                    mean.saturating_mul(known) > limits[0] - first_step
                };
                let end = if explorer.settings.is_hasty && expanded >= SAMPLE && looks_hopeless() {
                    Some(End::TooLarge)
                } else {
                    graph.expand(explorer, (from, aim), &is_too_large, witness).await
                };
                if let Some(end) = end {
                    graph.out.resize(graph.states.len(), 0..0);
                    return (graph, end);
                }
                match aim {
                    Aim::Any => {
                        (known..graph.states.len()).rev().for_each(|new| waiting.push_front(new))
                    }
                    Aim::Nearest | Aim::Whole => waiting.extend(known..graph.states.len()),
                }
            }
        }
        (graph, End::Complete)
    }

    /// Tries every step from one state.
    async fn expand(
        &mut self,
        explorer: &mut Explorer<'_>,
        (from, aim): (usize, Aim),
        is_too_large: &dyn Fn(&Self, &Explorer<'_>) -> bool,
        witness: Witness<'_>,
    ) -> Option<End> {
        let (state, first_edge, mut seen) =
            (Rc::clone(&self.states[from]), self.edges.len(), FxHashSet::default());
        let first_point =
            if aim == Aim::Whole { self.add_point(Point::State(from as u32)) } else { 0 };
        for stimulus in explorer.stimuli() {
            explorer.oracle.restart(None);
            let (mut changed, mut guesses) = (None, Vec::new());
            for nth in 0.. {
                let (next, label) = explorer.step(&state, stimulus);
                if let Some(end) = explorer.reconsider() {
                    return Some(end);
                }
                let (known, forks) = (self.states.len(), &explorer.oracle.answers.get_mut().forks);
                let to = self.add(next, Ok(self.edges.len()));
                let (event, is_guess) =
                    (stimulus.map(|own| own as u32), forks.iter().any(|own| own.guess.is_some()));
                let mut edge =
                    Edge { from: from as u32, to, event, nth, marks: 0, point: 0, label, is_guess };
                let is_kept = if aim == Aim::Whole {
                    edge.point = self.follow_guesses(&mut guesses, (forks, changed), first_point);
                    edge.marks = self.number_marks(&mut explorer.oracle.marks);
                    seen.insert((to, edge.is_tick(), edge.marks, edge.point, label))
                } else {
                    self.states.len() > known || edge.shows(0)
                };
                self.edges.extend(is_kept.then_some(edge));
                self.has_guessed |= is_guess;
                witness(explorer, &edge);
                if aim != Aim::Whole && edge.shows(0) {
                    return Some(End::Found);
                } else if is_too_large(self, explorer) || explorer.fault.is_some() {
                    return Some(End::TooLarge);
                }
                pause().await;
                changed = explorer.oracle.advance();
                if changed.is_none() {
                    break;
                }
            }
        }
        self.out.extend((aim == Aim::Whole).then_some(first_edge..self.edges.len()));
        None
    }

    fn add(&mut self, state: State, origin: Result<usize, usize>) -> u32 {
        self.number(&state).unwrap_or_else(|| {
            self.bytes += state.brains.iter().map(|own| own.bytes()).sum::<usize>();
            let (state, number) = (Rc::new(state), self.states.len() as u32);
            self.numbers.insert(Rc::clone(&state), number);
            self.states.push(state);
            self.origins.push(origin);
            number
        })
    }

    pub fn number(&self, state: &State) -> Option<u32> {
        self.numbers.get(state).copied()
    }

    fn add_point(&mut self, point: Point) -> u32 {
        self.points.push(point);
        self.points.len() as u32 - 1
    }

    /// Adds the points of a step that has the same `forks` as the last before the one that has `changed`.
    /// `open` holds each guess of the last step, with its fork, its point and the point after it.
    fn follow_guesses(
        &mut self,
        open: &mut Vec<(usize, u32, u32)>,
        (forks, changed): (&[Fork], Option<usize>),
        first: u32,
    ) -> u32 {
        open.retain(|own| Some(own.0) <= changed);
        if let Some((_, guess, after)) = open.last_mut().filter(|own| Some(own.0) == changed) {
            *after = self.add_point(Point::After(*guess));
        }
        for (at, fork) in forks.iter().enumerate().skip(changed.map_or(0, |own| own + 1)) {
            if let Some(gauge) = fork.guess {
                let guess =
                    self.add_point(Point::Guess(gauge, open.last().map_or(first, |own| own.2)));
                open.push((at, guess, self.add_point(Point::After(guess))));
            }
        }
        open.last().map_or(first, |own| own.2)
    }

    fn number_marks(&mut self, marks: &mut Vec<Mark>) -> u32 {
        marks.sort_unstable();
        marks.dedup();
        self.mark_numbers.get(marks).copied().unwrap_or_else(|| {
            self.mark_numbers.insert(marks.clone(), self.marks.len() as u32);
            self.marks.push(marks.clone());
            self.marks.len() as u32 - 1
        })
    }

    pub fn has_mark(&self, edge: &Edge, mark: Mark) -> bool {
        self.marks[edge.marks as usize].contains(&mark)
    }

    /// The start and the edges by which `state` was first reached.
    pub fn path_to(&self, mut state: u32) -> (usize, Vec<Edge>) {
        let mut edges = Vec::new();
        loop {
            match self.origins[state as usize] {
                Ok(edge) => state = edges.push_mut(self.edges[edge]).from,
                Err(start) => return (start, edges.into_iter().rev().collect()),
            }
        }
    }

    pub fn edges_from(&self, state: u32) -> &[Edge] {
        &self.edges[self.out[state as usize].clone()]
    }

    /// For each state, the numbers of the edges that lead to it.
    pub fn edges_into(&self) -> Vec<Vec<u32>> {
        let mut all = std::vec![Vec::new(); self.states.len()];
        (0..).zip(&self.edges).for_each(|(number, edge)| all[edge.to as usize].push(number));
        all
    }

    /// Adds to the `marked` states all from which the edges that are `allowed` lead to one.
    pub fn mark_backwards(&self, marked: &mut [bool], allowed: &dyn Fn(&Edge) -> bool) {
        let into = self.edges_into();
        let mut waiting: Vec<_> = (0..marked.len()).filter(|&own| marked[own]).collect();
        while let Some(state) = waiting.pop() {
            for edge in
                into[state].iter().map(|&own| &self.edges[own as usize]).filter(|own| allowed(own))
            {
                if !core::mem::replace(&mut marked[edge.from as usize], true) {
                    waiting.push(edge.from as usize);
                }
            }
        }
    }

    /// The fewest edges that are `allowed` and lead from `start` through one that `is_wanted`.
    pub fn way(
        &self,
        start: u32,
        allowed: &dyn Fn(&Edge) -> bool,
        is_wanted: &dyn Fn(&Edge) -> bool,
    ) -> Option<Vec<Edge>> {
        let (mut before, mut waiting) =
            (FxHashMap::from_iter([(start, None)]), VecDeque::from([start]));
        while let Some(state) = waiting.pop_front() {
            for edge in self.edges_from(state).iter().filter(|own| allowed(own)) {
                if is_wanted(edge) {
                    let mut way: Vec<_> =
                        core::iter::successors(Some(*edge), |own| before[&own.from]).collect();
                    way.reverse();
                    return Some(way);
                }
                before.entry(edge.to).or_insert_with(|| {
                    waiting.push_back(edge.to);
                    Some(*edge)
                });
            }
        }
        None
    }
}

impl Explorer<'_> {
    /// Changes the precision if the last step has shown that more must be followed, or less.
    fn reconsider(&mut self) -> Option<End> {
        let precision = &mut self.oracle.precision;
        if let Some(variable) = self.oracle.too_vague {
            let is_new = precision.make_exact(Gauge::Variable(variable));
            return Some(if is_new { End::Again } else { End::TooLarge });
        }
        let drifts = self.timers.drift(precision.phases) && !precision.is_exact;
        drifts.then(|| precision.phases = Phases::Blurred).map(|()| End::Again)
    }
}
