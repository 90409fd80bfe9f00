//! From a model to a [`Program`]: names become numbers, and every rule is checked.

use alloc::{collections::BTreeMap, string::String, vec, vec::Vec};
use core::{iter, mem};

use ai_core::{
    Status,
    engine::{Ask, Chains, Indexed, Layout, Rules, nanos, nested},
    is, limits,
};

use super::{
    Shape,
    data::DataCompiler,
    events::{ANY, Events},
    program::{Edge, Entries, Node, Program, ROOT, Trigger},
};
use crate::{
    BuildError, Fault, Name,
    model::{self, Effect, Kind, Model, Options, Stack, Test, transition::done_event},
};

pub(super) type State = crate::State<Indexed, Indexed>;
type Transition = crate::Transition<Indexed, Indexed>;

/// The most that may lead one to the next. Each takes a level of the call stack.
const MOST_HISTORIES: usize = 8;

impl Program {
    pub fn compile(mut model: Model<Indexed, Indexed>, rules: Rules) -> Result<Self, BuildError> {
        // The states in document order, each with its depth and without its children.
        let mut rows: Vec<_> =
            nested::flatten(mem::replace(&mut model.root, State::new(None, Kind::Plain))).collect();
        let program = Self {
            model,
            nodes: Vec::new(),
            edges: Vec::new(),
            guards: Chains::default(),
            events: Events::new(),
            has_history: false,
            polls_by_lane: false,
            listens_by_lane: false,
            tips: Vec::new(),
            polled: Vec::new(),
            gated: Vec::new(),
            layout: Layout::default(),
            stack: Entries::default(),
            queue: Entries::default(),
            rules,
            has_joins: false,
            delays: None,
            data: None,
            generated: None,
        };
        let mut compiler = Compiler {
            program,
            numbers: BTreeMap::new(),
            at: (ROOT, None),
            data: DataCompiler::default(),
        };
        let compiled = compiler.compile(&mut rows);
        let Compiler { mut program, at, .. } = compiler;
        compiled.map_err(|fault| BuildError {
            fault,
            state: program.nodes[at.0].name.clone(),
            at,
        })?;
        program.model.root = nested::nest(rows).expect("these are the rows of one chart");
        let whole = |fault| BuildError { fault, state: String::new(), at: (ROOT, None) };
        program.lay_out().map_err(whole)?;
        program.find_candidates();
        program.find_tips();
        program.find_short_cuts();
        program.delays = program.find_delays();
        Ok(program)
    }

    /// Refuses an inner brain that has lost its code by being serialised. A blueprint needs none.
    pub fn check_nests(&self) -> Result<(), BuildError> {
        self.layout.check_nests().map_err(|(state, why)| BuildError {
            fault: Fault::Malformed(why),
            state: self.nodes[state].name.clone(),
            at: (state, None),
        })
    }
}

/// As it goes, it spells out in the model what was left to a default.
pub(super) struct Compiler {
    pub program: Program,
    pub numbers: BTreeMap<Name, usize>,
    /// The state and transition being compiled, for errors.
    pub at: (usize, Option<usize>),
    pub data: DataCompiler,
}

impl Compiler {
    fn compile(&mut self, rows: &mut [(usize, State)]) -> Result<(), Fault> {
        // The state last added on each level.
        let mut path = Vec::new();
        for (id, (depth, state)) in rows.iter().enumerate() {
            path.truncate(*depth);
            self.add(state, path.last().copied().unwrap_or(ROOT), *depth)?;
            path.push(id);
        }
        for id in (1..rows.len()).rev() {
            let Node { parent, end, .. } = self.program.nodes[id];
            self.program.nodes[parent].end = self.program.nodes[parent].end.max(end);
        }
        for (id, (_, state)) in rows.iter().enumerate() {
            // While the guards are in their state, an error drops them without recursion.
            let too_deep = state.transitions.iter().position(|own| own.guard.is_too_deep());
            self.at = (id, too_deep);
            require(too_deep.is_none(), Fault::GuardTooDeep)?;
        }
        self.declare_variables(rows)?;
        for (id, (_, state)) in rows.iter_mut().enumerate() {
            self.at = (id, None);
            self.check_kind(id, state)?;
            self.resolve(id, state)?;
        }
        let Program { nodes, events, .. } = &mut self.program;
        events.link();
        nodes.iter_mut().for_each(|node| node.done_event = events.find(&done_event(&node.name)));
        self.finish_data(rows)?;
        if self.program.rules != Rules::First {
            self.program.find_joins();
        }
        (0..rows.len()).try_for_each(|id| self.check_history_arrives(id))
    }

    /// A history may lead at first to another of the same state, but not round in a ring.
    fn check_history_arrives(&mut self, id: usize) -> Result<(), Fault> {
        let (program, parent) = (&self.program, self.program.nodes[id].parent);
        let is_sibling =
            |&own: &usize| program.is_history(own) && program.nodes[own].parent == parent;
        let next = |&at: &usize| program.nodes[at].initial.first().copied().filter(is_sibling);
        let mut way = iter::successors(Some(id).filter(is_sibling), next);
        self.at = (id, None);
        let rule = Fault::Misplaced("this history leads only to histories, and never to a state");
        require(way.nth(program.nodes[parent].histories.len().min(MOST_HISTORIES)).is_none(), rule)
    }

    fn add(&mut self, state: &State, parent: usize, depth: usize) -> Result<(), Fault> {
        let id = self.program.nodes.len();
        self.at = (id, None);
        self.program.nodes.push(Node {
            name: state.name(),
            kind: state.kind,
            parent,
            end: id + 1,
            action: state.action.clone(),
            on_enter: Vec::new(),
            on_exit: Vec::new(),
            initial: Vec::new(),
            on_initial: Vec::new(),
            gate: None,
            any: 0..0,
            own: 0..0,
            histories: Vec::new(),
            done_event: ANY,
            words: Default::default(),
            lookup: Default::default(),
            short_cuts: Default::default(),
        });
        require(depth <= limits::DEPTH, Fault::TooDeep)?;
        require(id <= limits::NODES, Fault::TooLarge)?;
        let rule = Fault::Misplaced("every state has an id, and the chart itself has none");
        require(state.id.is_none() == (id == ROOT), rule)?;
        require(
            state.id.iter().all(|name| self.numbers.insert(name.clone(), id).is_none()),
            Fault::Duplicate,
        )
    }

    fn check_kind(&self, id: usize, state: &State) -> Result<(), Fault> {
        let program = &self.program;
        let rule = |holds, rule| require(holds, Fault::Misplaced(rule));
        let parent = program.nodes[id].parent;
        let in_parallel = program.nodes[parent].kind == Kind::Parallel;
        let has_states = program.children(id).next().is_some();
        let is_idle = state.action.is_none() && state.brain.is_none() && state.invokes.is_empty();
        let is_bare = program.is_atomic(id)
            && is_idle
            && state.transitions.is_empty()
            && state.deferred.is_empty();
        let is_silent = state.on_enter.is_empty() && state.on_exit.is_empty();
        require(id != ROOT || has_states, Fault::Empty)?;
        let only_scripts =
            Effect::unconditional(&state.on_enter).all(|own| matches!(own, Effect::Script(_)));
        let only_holds =
            state.kind == Kind::Plain && is_idle && only_scripts && state.on_exit.is_empty();
        rule(id != ROOT || only_holds, "the chart itself is a plain state with no actions")?;
        rule(has_states || program.is_atomic(id), "a history needs other states beside it")?;
        rule(state.gate.is_none() || in_parallel, "only a region can have a gate")?;
        rule(
            state.action.is_none() || state.brain.is_none(),
            "a state runs an action or a brain, and not both",
        )?;
        let is_final = matches!(state.kind, Kind::Final { .. });
        rule(state.done_data.is_none() || is_final, "only a final state can have done data")?;
        match state.kind {
            Kind::Plain => Ok(()),
            Kind::Parallel => {
                rule(state.initial.is_empty(), "a parallel state starts in all its regions")
            }
            Kind::Final { .. } => {
                rule(is_bare, "a final state has no children, action or transitions")?;
                rule(!in_parallel, "a final state belongs inside a region, not beside it")
            }
            Kind::History { .. } => {
                rule(is_bare && is_silent, "a history has no children, actions or transitions")?;
                rule(parent != ROOT, "a history belongs inside the state that it remembers")
            }
        }
    }

    fn resolve(&mut self, id: usize, state: &mut State) -> Result<(), Fault> {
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
        let (on_enter, on_exit) =
            (self.effects(&mut state.on_enter)?, self.effects(&mut state.on_exit)?);
        let on_initial = self.effects(&mut state.on_initial)?;
        state.initial = self.names(&initial);
        self.resolve_data(id, state)?;

        let mut transitions: Vec<_> = state.transitions.drain(..).enumerate().collect();
        transitions.sort_by_key(|(_, transition)| !transition.options.any);
        let first = self.program.edges.len();
        let own = first + transitions.iter().filter(|(_, own)| self.is_any(id, own)).count();
        for (index, transition) in transitions {
            self.at = (id, Some(index));
            let edge = self.edge(id, state.transitions.push_mut(transition))?;
            self.program.edges.push(edge);
            require(self.program.edges.len() <= limits::NODES, Fault::TooLarge)?;
        }

        let histories =
            self.program.all_children(id).filter(|&c| self.program.is_history(c)).collect();
        let (any, own) = (first..own, own..self.program.edges.len());
        let node = &mut self.program.nodes[id];
        (node.initial, node.gate) = (initial, gate);
        (node.on_enter, node.on_exit, node.on_initial) = (on_enter, on_exit, on_initial);
        (node.any, node.own, node.histories) = (any, own, histories);
        Ok(())
    }

    fn initial(&self, id: usize, written: &[Name]) -> Result<Vec<usize>, Fault> {
        let program = &self.program;
        let is_history = program.is_history(id);
        let scope = if is_history { program.nodes[id].parent } else { id };
        let is_history_too = |state: usize| {
            is_history && program.is_history(state) && program.nodes[state].parent == scope
        };
        let initial = self.targets(written)?;
        if let Some(&stray) = initial.iter().find(|&&s| s == scope || !program.contains(scope, s)) {
            return Err(Fault::InitialOutside(program.nodes[stray].name.clone()));
        }
        let inherited = &program.nodes[scope].initial;
        Ok(if !initial.is_empty() || program.nodes[scope].kind == Kind::Parallel {
            initial
        } else if is_history && !inherited.iter().copied().any(is_history_too) {
            inherited.clone()
        } else {
            program.children(scope).take(1).collect()
        })
    }

    /// The chart itself has no transitions but those from any state.
    fn is_any(&self, source: usize, transition: &Transition) -> bool {
        transition.options.any || (source == ROOT && self.program.rules != Rules::First)
    }

    fn edge(&mut self, source: usize, written: &mut Transition) -> Result<Edge, Fault> {
        let options = Options { any: self.is_any(source, written), ..written.options };
        let targets = self.targets(&written.targets)?;
        let mut fault = None;
        let guard = written.guard.replace(&mut |atom| {
            let asks = match atom {
                Ok(Test::Condition(condition)) => Ok(Ask::Condition(condition.index)),
                Ok(Test::In(state)) => self.number(state).map(Ask::In),
                Err(test) => self.test(test, written.trigger == model::Trigger::Polled),
            };
            is(asks.unwrap_or_else(|why| {
                fault.get_or_insert(why);
                Ask::In(ROOT)
            }))
        });
        fault.map_or(Ok(()), Err)?;
        let trigger = match &mut written.trigger {
            model::Trigger::Polled => Trigger::Polled,
            model::Trigger::Events(events) => {
                require(!events.is_empty(), Fault::Misplaced("a transition on events needs one"))?;
                Trigger::Events(events.iter_mut().map(|event| self.event(event)).collect())
            }
            model::Trigger::Done => {
                let name = done_event(&self.program.nodes[source].name);
                Trigger::Events(vec![self.program.events.add(&name)])
            }
            model::Trigger::Success => Trigger::Result(Some(Status::Success)),
            model::Trigger::Failure => Trigger::Result(Some(Status::Failure)),
            model::Trigger::Finish => Trigger::Result(None),
            model::Trigger::After(time) => Trigger::After(nanos(*time)),
        };
        let has_target = options.stack != Some(Stack::Push) || !targets.is_empty();
        require(has_target, Fault::Misplaced("a push needs a target"))?;
        let domain = self.program.domain(source, &targets, options.internal || options.any);
        (written.targets, written.options.internal) =
            (self.names(&targets), domain == Some(source));
        Ok(Edge {
            source,
            written: self.at.1.unwrap_or(0),
            trigger,
            guard,
            guard_text: written.guard_text(),
            has_expression: written.guard.tests().next().is_some(),
            targets,
            domain,
            effects: self.effects(&mut written.effects)?,
            options,
            links: Default::default(),
            sibling: None,
            direct: None,
            awaited: Vec::new(),
        })
    }

    fn targets(&self, written: &[Name]) -> Result<Vec<usize>, Fault> {
        let mut targets = written.iter().map(|s| self.number(s)).collect::<Result<Vec<_>, _>>()?;
        targets.sort_unstable();
        targets.dedup();
        let name = |state: usize| self.program.nodes[state].name.clone();
        match targets.windows(2).find(|pair| !self.program.can_be_together(pair[0], pair[1])) {
            Some(pair) => Err(Fault::Clash(name(pair[0]), name(pair[1]))),
            None => Ok(targets),
        }
    }

    fn number(&self, state: &Name) -> Result<usize, Fault> {
        self.numbers.get(state).copied().ok_or_else(|| Fault::NoSuchState(state.as_str().into()))
    }

    fn names(&self, states: &[usize]) -> Vec<Name> {
        states.iter().map(|&state| self.program.nodes[state].name.as_str().into()).collect()
    }

    pub fn event(&mut self, event: &mut Name) -> usize {
        let number = self.program.events.add(event.as_str());
        *event = self.program.events.name(number).into();
        number
    }
}

impl Program {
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

pub(super) fn require(holds: bool, fault: Fault) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(fault) }
}
