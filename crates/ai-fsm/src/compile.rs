//! Turning written states into a [`Program`]: names become numbers, and every rule is checked.

use alloc::{collections::BTreeMap, format, string::String, vec, vec::Vec};
use core::{fmt::Debug, mem};

use ai_core::{
    engine::{Chains, Layout, name_of},
    limits,
};

use crate::{
    BuildError, Fault, State, Transition,
    events::{ANY, Events},
    jumps::{Jumps, Links},
    program::{Edge, Effects, Node, Program, ROOT, Shelf, Words},
    state::Kind,
    transition::{Effect, Stack, Test, Trigger},
};

/// A program that has no words allotted yet, and the user's own values for its numbers.
pub(crate) struct Compiled<C, A, S, E> {
    pub program: Program<C, A>,
    pub states: Vec<Option<S>>,
    pub events: Vec<(E, usize)>,
    numbers: BTreeMap<String, usize>,
    /// The state and transition being compiled, for errors.
    at: (usize, Option<usize>),
}

impl<C, A, S: Debug, E: Debug> Compiled<C, A, S, E> {
    pub fn new(root: State<C, A, S, E>) -> Result<Self, BuildError> {
        let program = Program {
            nodes: Vec::new(),
            edges: Vec::new(),
            guards: Chains::default(),
            events: Events::new(),
            has_history: false,
            gated: Vec::new(),
            layout: Layout { mark: 0, len: 0 },
            stack: Shelf::default(),
            queue: Shelf::default(),
        };
        let (states, events, numbers) = (Vec::new(), Vec::new(), BTreeMap::new());
        let mut this = Self { program, states, events, numbers, at: (ROOT, None) };
        match this.compile(root) {
            Ok(()) => Ok(this),
            Err(fault) => {
                let state = this.program.nodes[this.at.0].name.clone();
                Err(BuildError { fault, state, at: this.at })
            }
        }
    }

    fn compile(&mut self, root: State<C, A, S, E>) -> Result<(), Fault> {
        let mut written = Vec::new();
        self.flatten(root, ROOT, 0, &mut written)?;
        for (id, state) in written.into_iter().enumerate() {
            self.at = (id, None);
            self.check_kind(id, &state)?;
            self.resolve(id, state)?;
        }
        self.events.sort_by_key(|&(_, number)| number);
        self.events.dedup_by_key(|&mut (_, number)| number);
        let Program { nodes, events, .. } = &mut self.program;
        events.link();
        nodes.iter_mut().for_each(|node| node.done_event = events.find(&done_event(&node.name)));
        Ok(())
    }

    fn flatten(
        &mut self,
        mut state: State<C, A, S, E>,
        parent: usize,
        depth: usize,
        written: &mut Vec<State<C, A, S, E>>,
    ) -> Result<(), Fault> {
        let id = written.len();
        let name = state.id.as_ref().map_or(String::new(), name_of);
        self.at = (id, None);
        self.states.push(state.id.take());
        self.program.nodes.push(Node {
            name: name.clone(),
            kind: state.kind,
            parent,
            end: 0,
            action: None,
            on_enter: Vec::new(),
            on_exit: Vec::new(),
            initial: Vec::new(),
            on_initial: Vec::new(),
            gate: None,
            any: 0..0,
            own: 0..0,
            histories: Vec::new(),
            done_event: ANY,
            words: Words::default(),
            jumps: Jumps::default(),
        });
        require(depth <= limits::DEPTH, Fault::TooDeep)?;
        require(id <= limits::NODES, Fault::TooLarge)?;
        require(id == ROOT || self.numbers.insert(name, id).is_none(), Fault::Duplicate)?;
        let children = mem::take(&mut state.children.0);
        written.push(state);
        children.into_iter().try_for_each(|child| self.flatten(child, id, depth + 1, written))?;
        self.program.nodes[id].end = written.len();
        Ok(())
    }

    fn check_kind(&self, id: usize, state: &State<C, A, S, E>) -> Result<(), Fault> {
        let program = &self.program;
        let rule = |holds, rule| require(holds, Fault::Misplaced(rule));
        let parent = program.nodes[id].parent;
        let in_parallel = program.nodes[parent].kind == Kind::Parallel;
        let has_states = program.children(id).next().is_some();
        let is_bare =
            program.is_atomic(id) && state.action.is_none() && state.transitions.is_empty();
        require(id != ROOT || has_states, Fault::Empty)?;
        rule(has_states || program.is_atomic(id), "a history needs other states beside it")?;
        rule(state.gate.is_none() || in_parallel, "only a region can have a gate")?;
        match state.kind {
            Kind::Plain => Ok(()),
            Kind::Parallel => {
                rule(state.initial.is_empty(), "a parallel state starts in all its regions")
            }
            Kind::Final(_) => {
                rule(is_bare, "a final state has no children, action or transitions")?;
                rule(!in_parallel, "a final state belongs inside a region, not beside it")
            }
            Kind::History { .. } => {
                let is_silent = state.on_enter.is_empty() && state.on_exit.is_empty();
                rule(is_bare && is_silent, "a history has no children, actions or transitions")?;
                rule(parent != ROOT, "a history belongs inside the state that it remembers")
            }
        }
    }

    fn resolve(&mut self, id: usize, state: State<C, A, S, E>) -> Result<(), Fault> {
        let initial = self.initial(id, &state.initial)?;
        let gate = state.gate.as_ref().map(|gate| self.number(gate)).transpose()?;
        if let Some(gate) = gate {
            let outside = !self.program.contains(id, gate) && !self.program.is_history(gate);
            let beside = self.program.can_be_together(id.min(gate), id.max(gate));
            require(
                outside && beside,
                Fault::Misplaced("a gate must be a state in another region"),
            )?;
            self.program.gated.push(id);
        }
        let [on_enter, on_exit, on_initial] =
            [state.on_enter, state.on_exit, state.on_initial].map(|effects| self.effects(effects));

        let mut transitions: Vec<_> = state.transitions.into_iter().enumerate().collect();
        transitions.sort_by_key(|(_, transition)| !transition.marks.any);
        let first = self.program.edges.len();
        let own = first + transitions.iter().filter(|(_, transition)| transition.marks.any).count();
        for (index, transition) in transitions {
            self.at = (id, Some(index));
            let edge = self.edge(id, transition)?;
            self.program.edges.push(edge);
            require(self.program.edges.len() <= limits::NODES, Fault::TooLarge)?;
        }

        let histories =
            self.program.all_children(id).filter(|&c| self.program.is_history(c)).collect();
        let (any, own) = (first..own, own..self.program.edges.len());
        let node = &mut self.program.nodes[id];
        (node.action, node.initial, node.gate) = (state.action, initial, gate);
        (node.on_enter, node.on_exit, node.on_initial) = (on_enter, on_exit, on_initial);
        (node.any, node.own, node.histories) = (any, own, histories);
        Ok(())
    }

    fn initial(&self, id: usize, written: &[S]) -> Result<Vec<usize>, Fault> {
        let program = &self.program;
        let is_history = program.is_history(id);
        let scope = if is_history { program.nodes[id].parent } else { id };
        // A history that led to a history of the same state would never arrive.
        let circles = |state: usize| {
            is_history && program.is_history(state) && program.nodes[state].parent == scope
        };
        let initial = self.targets(written)?;
        if let Some(&stray) = initial.iter().find(|&&s| s == scope || !program.contains(scope, s)) {
            return Err(Fault::InitialOutside(program.nodes[stray].name.clone()));
        }
        let rule = Fault::Misplaced("a history cannot lead to a history of the same state");
        require(!initial.iter().copied().any(circles), rule)?;
        let inherited = &program.nodes[scope].initial;
        Ok(if !initial.is_empty() || program.nodes[scope].kind == Kind::Parallel {
            initial
        } else if is_history && !inherited.iter().copied().any(circles) {
            inherited.clone()
        } else {
            program.children(scope).take(1).collect()
        })
    }

    fn edge(
        &mut self,
        source: usize,
        written: Transition<C, A, S, E>,
    ) -> Result<Edge<C, A>, Fault> {
        let Transition { trigger, guard, targets, effects, marks } = written;
        let targets = self.targets(&targets)?;
        let guard = guard.try_map(&mut |test| match test {
            Test::Fact(condition) => Ok(Test::Fact(condition)),
            Test::In(state) => self.number(&state).map(Test::In),
        })?;
        let trigger = match trigger {
            Trigger::Events(events) => {
                Trigger::Events(events.into_iter().map(|event| self.event(event)).collect())
            }
            Trigger::Done => {
                let name = done_event(&self.program.nodes[source].name);
                Trigger::Events(vec![self.program.events.add(&name)])
            }
            Trigger::Polled => Trigger::Polled,
            Trigger::Result(status) => Trigger::Result(status),
            Trigger::After(time) => Trigger::After(time),
        };
        let has_target = marks.stack != Some(Stack::Push) || !targets.is_empty();
        require(has_target, Fault::Misplaced("a push needs a target"))?;
        let domain = self.program.domain(source, &targets, marks.internal || marks.any);
        let (written, effects) = (self.at.1.unwrap_or(0), self.effects(effects));
        Ok(Edge {
            source,
            written,
            trigger,
            guard,
            targets,
            domain,
            effects,
            marks,
            links: Links::default(),
        })
    }

    fn targets(&self, written: &[S]) -> Result<Vec<usize>, Fault> {
        let mut targets = written.iter().map(|s| self.number(s)).collect::<Result<Vec<_>, _>>()?;
        targets.sort_unstable();
        targets.dedup();
        let name = |state: usize| self.program.nodes[state].name.clone();
        match targets.windows(2).find(|pair| !self.program.can_be_together(pair[0], pair[1])) {
            Some(pair) => Err(Fault::Clash(name(pair[0]), name(pair[1]))),
            None => Ok(targets),
        }
    }

    fn number(&self, state: &S) -> Result<usize, Fault> {
        let name = name_of(state);
        self.numbers.get(&name).copied().ok_or(Fault::NoSuchState(name))
    }

    fn event(&mut self, event: E) -> usize {
        let number = self.program.events.add(&name_of(&event));
        self.events.push((event, number));
        number
    }

    fn effects(&mut self, effects: Vec<Effect<A, E>>) -> Effects<A> {
        let resolve = |effect| match effect {
            Effect::Perform(action) => Effect::Perform(action),
            Effect::Raise(event) => Effect::Raise(self.event(event)),
            Effect::Send(event, delay) => Effect::Send(self.event(event), delay),
            Effect::Log(text) => Effect::Log(text),
        };
        effects.into_iter().map(resolve).collect()
    }
}

impl<C, A> Program<C, A> {
    /// SCXML's transition domain: the nearest compound state that holds source and targets.
    fn domain(&self, source: usize, targets: &[usize], internal: bool) -> Option<usize> {
        let (&first, &last) = (targets.first()?, targets.last()?);
        let holds_targets = |&state: &usize| {
            self.nodes[state].kind == Kind::Plain && state < first && self.contains(state, last)
        };
        self.ancestry(source).skip(usize::from(!internal)).find(holds_targets).or(Some(ROOT))
    }

    /// Whether `first` and the later state `second` can be in one configuration.
    pub fn can_be_together(&self, first: usize, second: usize) -> bool {
        let common =
            self.ancestry(first).find(|&state| self.contains(state, second)).unwrap_or(ROOT);
        // A history speaks for all the regions of its parent.
        let speaks_for_all = |state| self.is_history(state) && self.nodes[state].parent == common;
        common == first
            || (self.nodes[common].kind == Kind::Parallel
                && !speaks_for_all(first)
                && !speaks_for_all(second))
    }
}

fn done_event(state: &str) -> String {
    format!("done.state.{state}")
}

fn require(holds: bool, fault: Fault) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(fault) }
}
