//! The states and transitions of a chart by their numbers, and the lanes that they fall into.

use std::cell::RefCell;

use ai_core::{
    Site,
    data::{Operand, Value, Var},
    engine::nested,
    is,
    text::Leaf,
};
use ai_fsm::{
    Builder, Name,
    model::{Kind, Stack, Test, Trigger},
};

use super::{Guard, Refusal};
use crate::convert::{both, names::Namer};

pub type State = ai_fsm::State<Leaf, Leaf>;
pub type Transition = ai_fsm::Transition<Leaf, Leaf>;

/// The chart itself, and its lane.
pub const ROOT: usize = 0;

pub struct Item<'a> {
    pub state: &'a State,
    pub name: &'a str,
    pub parent: usize,
    /// Without its histories.
    pub children: Vec<usize>,
    pub histories: Vec<usize>,
    /// The lane that it is in. That of a region has twice its number, and that inside a mode one more than twice.
    pub lane: usize,
}

pub struct Edge<'a> {
    pub transition: &'a Transition,
    pub source: usize,
    pub targets: Vec<usize>,
    /// The state within which it exits and enters. `None` if it does neither.
    pub domain: Option<usize>,
    pub is_in_ring: bool,
}

/// What a variable of the tree's is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Where a lane is.
    Mode,
    /// Where it was before a push within this state.
    Pushed,
    /// Where this history leads.
    History,
    /// Whether a transition has left this state, which has lanes or timers: `'now'`, or `'rest'` if the tick is over.
    Left,
    /// Where a lane was when it took the first transition of a ring in this tick.
    RingStart,
}

pub struct States<'a> {
    pub all: Vec<Item<'a>>,
    pub edges: Vec<Edge<'a>>,
    pub variables: RefCell<Vec<((usize, Purpose), String)>>,
    namer: RefCell<Namer>,
}

impl<'a> States<'a> {
    pub fn new(model: &'a Builder<Leaf, Leaf>, rings: &[usize]) -> Result<Self, Refusal> {
        let taken = model.states().flat_map(|own| &own.variables).map(|own| own.name.clone());
        let mut states = Self {
            all: Vec::new(),
            edges: Vec::new(),
            variables: RefCell::default(),
            namer: Namer::avoiding(taken).into(),
        };
        for (number, row) in nested::walk(&model.root).enumerate() {
            let (state, parent) = (row.part, row.parent.unwrap_or(ROOT));
            let lacks = [
                (!state.invokes.is_empty(), "invoke a chart"),
                (!state.deferred.is_empty(), "defer an event"),
                (!state.on_initial.is_empty(), "act on its way to an initial state"),
            ];
            if let Some((_, what)) = lacks.into_iter().find(|own| own.0) {
                return Err(Refusal {
                    site: Site::Part(number),
                    why: format!("a tree cannot {what}"),
                });
            }
            let name = state.id.as_ref().map_or("", Name::as_str);
            states.all.push(Item {
                state,
                name,
                parent,
                children: Vec::new(),
                histories: Vec::new(),
                lane: ROOT,
            });
            if number != ROOT {
                let is_history = matches!(state.kind, Kind::History { .. });
                let above = &mut states.all[parent];
                if is_history { &mut above.histories } else { &mut above.children }.push(number);
                states.all[number].lane = if states.all[parent].state.kind == Kind::Parallel {
                    2 * number
                } else {
                    states.lane_inside(parent)
                };
            }
        }
        for (source, state) in model.states().enumerate() {
            for transition in &state.transitions {
                let targets = transition.targets.iter().map(|own| states.named(own)).collect();
                let is_in_ring = rings.contains(&states.edges.len());
                states.edges.push(Edge { transition, source, targets, domain: None, is_in_ring });
            }
        }
        for stack in [None, Some(Stack::Push), Some(Stack::Pop)] {
            for edge in 0..states.edges.len() {
                if states.edges[edge].transition.options.stack == stack {
                    states.edges[edge].domain = states.domain(&states.edges[edge]);
                }
            }
        }
        Ok(states)
    }

    pub fn named(&self, name: &Name) -> usize {
        self.all.iter().position(|own| own.name == name.as_str()).expect("the chart has been built")
    }

    /// `state`, its parent, and so on up to the chart.
    pub fn ancestry(&self, state: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(state), |&own| (own != ROOT).then(|| self.all[own].parent))
    }

    pub fn contains(&self, outer: usize, inner: usize) -> bool {
        self.ancestry(inner).any(|own| own == outer)
    }

    /// `state` and those inside it, in document order.
    pub fn inside(&self, state: usize) -> Vec<usize> {
        [state]
            .into_iter()
            .chain(self.all[state].children.iter().flat_map(|&own| self.inside(own)))
            .collect()
    }

    fn domain(&self, edge: &Edge<'_>) -> Option<usize> {
        let options = edge.transition.options;
        let pushes = self.edges.iter().filter(|own| {
            own.transition.options.stack == Some(Stack::Push) && options.stack == Some(Stack::Pop)
        });
        let pushed = pushes
            .filter_map(|own| own.domain)
            .filter(|&own| self.contains(own, edge.source))
            .max();
        let holds_all = |&own: &usize| {
            self.all[own].state.kind == Kind::Plain
                && edge.targets.iter().all(|&to| to != own && self.contains(own, to))
        };
        let mut outer =
            self.ancestry(edge.source).skip(usize::from(!options.internal && !options.any));
        pushed.or_else(|| edge.targets.first().map(|_| outer.find(holds_all).unwrap_or(ROOT)))
    }

    /// Whether the lane that it is in stays in it for as long as it is active.
    pub fn is_mode(&self, state: usize) -> bool {
        let own = self.all[state].state;
        let is_timed = own.transitions.iter().any(|own| matches!(own.trigger, Trigger::After(_)));
        state != ROOT
            && (own.children.is_empty()
                || own.kind == Kind::Parallel
                || own.action.is_some()
                || own.brain.is_some()
                || is_timed)
    }

    /// The lane of the children of the compound `state`.
    pub fn lane_inside(&self, state: usize) -> usize {
        if self.is_mode(state) { 2 * state + 1 } else { self.all[state].lane }
    }

    /// The lanes inside the mode `state`.
    pub fn lanes_in(&self, state: usize) -> Vec<usize> {
        let mut lanes: Vec<_> =
            self.all[state].children.iter().map(|&own| self.all[own].lane).collect();
        lanes.dedup();
        lanes
    }

    pub fn modes(&self, lane: usize) -> Vec<usize> {
        self.inside(lane / 2)
            .into_iter()
            .filter(|&own| self.all[own].lane == lane && self.is_mode(own))
            .collect()
    }

    pub fn variable(&self, owner: usize, purpose: Purpose) -> Var<Value> {
        let mut variables = self.variables.borrow_mut();
        let known =
            variables.iter().position(|own| own.0 == (owner, purpose)).unwrap_or_else(|| {
                let state = if matches!(purpose, Purpose::Mode | Purpose::RingStart) {
                    owner / 2
                } else {
                    owner
                };
                let word = ["mode", "pushed", "", "left", "ring start"][purpose as usize];
                let name = self
                    .namer
                    .borrow_mut()
                    .unique(&format!("{} {word}", self.all[state].name.to_lowercase()));
                variables.push(((owner, purpose), name));
                variables.len() - 1
            });
        Var::named(&variables[known].1)
    }

    pub fn value(&self, mode: usize) -> Value {
        Value::text(self.all[mode].name)
    }

    /// The guard that holds while `lane` is in one of the modes that `is_wanted`.
    pub fn among(&self, lane: usize, is_wanted: &dyn Fn(usize) -> bool) -> Guard {
        let (wanted, others): (Vec<_>, Vec<_>) =
            self.modes(lane).into_iter().partition(|&own| is_wanted(own));
        let mode = || self.variable(lane, Purpose::Mode);
        let mut tests: Vec<_> = match wanted.len() <= others.len() {
            true => wanted.iter().map(|&own| mode().equals(self.value(own))).collect(),
            false => {
                return others
                    .iter()
                    .fold(Guard::always(), |all, &own| all & mode().differs_from(self.value(own)));
            }
        };
        if tests.len() == 1 { tests.remove(0) } else { Guard::Any(tests) }
    }

    /// The guard that holds while `state` is active, given that `known` is.
    pub fn is_active(&self, state: usize, known: usize) -> Guard {
        if self.contains(state, known) {
            return Guard::always();
        }
        let lane = self.all[state].lane;
        let owner = self.ancestry(state).skip(1).find(|&own| self.is_mode(own));
        let outer = owner.map_or(Guard::always(), |own| self.is_active(own, known));
        both(outer, self.among(lane, &|own| self.contains(state, own)))
    }

    /// The guard of `edge`, where `known` is active.
    pub fn guard(&self, edge: &Edge<'_>, known: usize) -> Guard {
        let Transition { guard, options, trigger, .. } = edge.transition;
        let stays_out = (options.any || edge.source == ROOT)
            && !options.reenter
            && options.stack != Some(Stack::Pop);
        let inside: Vec<_> = edge
            .targets
            .iter()
            .copied()
            .filter(|&own| stays_out && self.contains(edge.source, own))
            .collect();
        let lane = self.lane_inside(edge.source);
        let place = match inside[..] {
            [] => self.is_active(edge.source, known),
            [only]
                if self.all[only].lane == lane
                    && lane == self.all[edge.source].lane
                    && !self.contains(only, known) =>
            {
                let outer = self.ancestry(only).skip(1).find(|&own| self.is_mode(own));
                let here = self.among(lane, &|own| {
                    self.contains(edge.source, own) && !self.contains(only, own)
                });
                both(outer.map_or(Guard::always(), |own| self.is_active(own, known)), here)
            }
            _ => both(
                self.is_active(edge.source, known),
                !inside
                    .iter()
                    .fold(Guard::always(), |all, &own| both(all, self.is_active(own, known))),
            ),
        };
        let is_done = if *trigger == Trigger::Done || self.done_event(edge).is_some() {
            self.is_done(self.done_event(edge).unwrap_or(edge.source), known)
        } else {
            Guard::always()
        };
        let stack = match (options.stack, edge.domain) {
            (Some(Stack::Push), Some(domain)) => self.variable(domain, Purpose::Pushed).equals(""),
            (Some(Stack::Pop), Some(domain)) if edge.targets.is_empty() => {
                self.variable(domain, Purpose::Pushed).differs_from("")
            }
            (Some(_), None) => Guard::Any(Vec::new()),
            _ => Guard::always(),
        };
        let condition = |test: &Test<Leaf, Name>| {
            if let Test::Condition(own) = test { own.clone() } else { Leaf::new("In", []) }
        };
        let own = guard.replace(&mut |atom| match atom {
            Ok(Test::In(state)) => self.is_active(self.named(state), known),
            Ok(test) => is(condition(test)),
            Err(test) => test.clone().map(|own| condition(&own)).holds(),
        });
        [is_done, own, stack].into_iter().fold(place, both)
    }

    /// The state whose end `edge` waits for by the name of its event.
    pub fn done_event(&self, edge: &Edge<'_>) -> Option<usize> {
        let Trigger::Events(events) = &edge.transition.trigger else { return None };
        let name =
            events.first().filter(|_| events.len() == 1)?.as_str().strip_prefix("done.state.")?;
        self.all.iter().position(|own| own.name == name)
    }

    fn is_done(&self, state: usize, known: usize) -> Guard {
        let children = self.all[state].children.iter().copied();
        if self.all[state].state.kind == Kind::Parallel {
            return children.fold(Guard::always(), |all, own| both(all, self.is_done(own, known)));
        }
        let finals = children.filter(|&own| matches!(self.all[own].state.kind, Kind::Final { .. }));
        finals
            .map(|own| self.is_active(own, known))
            .reduce(|one, other| one | other)
            .unwrap_or(Guard::Any(Vec::new()))
    }
}
