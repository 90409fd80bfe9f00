//! The code that leaves and enters states. Only a chart that stands alone has any.

use alloc::{collections::BTreeSet, format, string::String, vec::Vec};

use ai_core::generated::nanoseconds;

use super::{Coder, Function, match_on};
use crate::{
    model::{Effect, Kind},
    run::{
        Shape,
        program::{Code, ROOT},
    },
};

impl Coder<'_, '_> {
    /// The methods that take the transitions which are not [direct](Self::is_direct).
    pub(super) fn steps(&mut self) -> String {
        let program = self.program;
        let edges: Vec<_> = (0..program.edges.len())
            .filter(|&edge| !self.is_direct(program.edges[edge].source, edge))
            .collect();
        let (mut effects, mut entries, mut domains) =
            (Vec::new(), Vec::new(), BTreeSet::from([ROOT]));
        for edge in edges {
            let (own, name) = (&program.edges[edge], self.transition(edge));
            effects.extend(
                (!own.effects.is_empty()).then(|| (name.clone(), self.effects(None, &own.effects))),
            );
            entries.extend(own.domain.map(|domain| (name, self.enter_below(domain, &own.targets))));
            domains.extend(own.domain);
        }
        let mut by_domain = |domains: BTreeSet<usize>, function: fn(_) -> _, more: &str| {
            let arm = |domain| {
                (self.state(domain), format!("{}(tick, {more})", self.call(function(domain))))
            };
            domains.into_iter().map(arm).collect::<Vec<_>>()
        };
        let exits = by_domain(domains, Function::ExitInside, "frame");
        let pushed = by_domain(
            program.pushes().filter_map(|own| own.domain).collect(),
            Function::Restore,
            "Aim::Frame(frame)",
        );
        let methods = [
            ("enter_chart", "", format!("tick.enter(CHART);\n{}", self.enter_below(ROOT, &[]))),
            (
                "exit_below",
                ", domain: usize, frame: Option<Record>",
                match_on("domain", &exits, ""),
            ),
            ("do_effects", ", transition: usize", match_on("transition", &effects, "")),
            ("enter_targets", ", transition: usize", match_on("transition", &entries, "") + " "),
            ("restore", ", frame: Record", match_on("frame.owner", &pushed, "")),
            ("pause_gated", "", program.gated.iter().map(|&region| self.pause(region)).collect()),
        ];
        let written = methods.iter().filter(|own| !own.2.is_empty());
        let written = written.map(|(name, more, body)| {
            format!("fn {name}(tick: &mut Tick<G>{more}) {{\n{}\n}}\n", body.trim_end())
        });
        written.collect::<Vec<_>>().join("\n")
    }

    /// All that the direct `edge` does, when the atomic state `from` is active.
    pub(super) fn direct_step(&mut self, from: usize, edge: usize) -> String {
        let (program, own) = (self.program, &self.program.edges[edge]);
        let domain = own.domain.unwrap_or(ROOT);
        let left = || program.ancestry(from).take_while(|&state| state > domain);
        let records: String = left().map(|state| self.remember(state)).collect();
        let exits: String = left().map(|state| self.exit(state, "None")).collect();
        records
            + &exits
            + &self.effects(None, &own.effects)
            + &self.enter_below(domain, &own.targets)
    }

    /// The `effects` of `state`, or of a transition.
    fn effects(&self, state: Option<usize>, effects: &[Code]) -> String {
        let node = state.map_or("NO_NODE".into(), |own| self.state(own));
        let code = |effect: &Code| match effect {
            Effect::Perform(action) => {
                format!("tick.perform({node}, {});\n", self.out.action(action.index))
            }
            Effect::Raise(event) => format!("tick.raise({});\n", self.event(*event)),
            Effect::Send(event, delay) => {
                format!(
                    "tick.send({}, {});\n",
                    self.event(*event),
                    nanoseconds(ai_core::engine::nanos(*delay))
                )
            }
            // Only an observer hears a log, and all the rest need data.
            _ => String::new(),
        };
        effects.iter().map(code).collect()
    }

    fn remember(&self, state: usize) -> String {
        self.program.nodes[state]
            .histories
            .iter()
            .map(|&own| format!("tick.remember({});\n", self.state(own)))
            .collect()
    }

    fn halt(&self, state: usize) -> String {
        let action = self.program.nodes[state].action.iter();
        action
            .map(|own| {
                format!("tick.halt({}, {});\n", self.state(state), self.out.action(own.index))
            })
            .collect()
    }

    /// Leaves `state`, in which nothing is active any more.
    fn exit(&self, state: usize, frame: &str) -> String {
        let effects = self.effects(Some(state), &self.program.nodes[state].on_exit);
        format!("{}tick.exit({}, {frame});\n{effects}", self.halt(state), self.state(state))
    }

    pub(super) fn exit_inside(&mut self, state: usize) -> String {
        let program = self.program;
        let mut exit = |child| {
            let inside = (!program.is_atomic(child))
                .then(|| self.call(Function::ExitInside(child)) + "(tick, frame);\n");
            (
                self.inside(child),
                self.remember(child) + &inside.unwrap_or_default() + &self.exit(child, "frame"),
            )
        };
        let children: Vec<_> = program.children(state).map(&mut exit).collect();
        match program.kind(state) {
            Kind::Parallel => children.into_iter().rev().map(|own| own.1).collect(),
            _ => match_on(&format!("tick.innermost({})", self.state(state)), &children, ""),
        }
    }

    /// Halts the actions in `region` if it is behind a shut gate, those of inner states first.
    fn pause(&self, region: usize) -> String {
        let program = self.program;
        let mut states: Vec<_> = (region..program.end(region))
            .filter(|&own| program.nodes[own].action.is_some())
            .collect();
        states.sort_by_key(|&own| (program.end(own), core::cmp::Reverse(own)));
        let halt = |own| format!("if tick.is_in({}) {{\n{}}}\n", self.state(own), self.halt(own));
        format!(
            "if tick.is_paused({}) {{\n{}}}\n",
            self.state(region),
            states.into_iter().map(halt).collect::<String>()
        )
    }

    /// What follows the activation of `state`, before the states inside it are entered.
    fn arrive(&mut self, state: usize) -> String {
        let (node, mut code) = (
            &self.program.nodes[state],
            self.effects(Some(state), &self.program.nodes[state].on_enter),
        );
        if matches!(node.kind, Kind::Final { .. }) && node.parent != ROOT {
            code += &(self.call(Function::Complete(node.parent)) + "(tick);\n");
        }
        code
    }

    pub(super) fn complete(&mut self, state: usize) -> String {
        let (program, parent) = (self.program, self.program.parent(state));
        let (event, mut code) = (program.done_event(state), String::new());
        if program.is_heard(event) {
            code = format!("tick.raise({});\n", self.event(event));
        }
        if program.kind(parent) == Kind::Parallel {
            let [test, call] =
                [Function::IsDone, Function::Complete].map(|own| self.call(own(parent)));
            code += &format!("if {test}(tick) {{\n{call}(tick);\n}}\n");
        }
        code
    }

    pub(super) fn is_done(&mut self, parallel: usize) -> String {
        let program = self.program;
        let test = |region| {
            let is_final = |&own: &usize| matches!(program.kind(own), Kind::Final { .. });
            let ends: Vec<_> =
                program.children(region).filter(is_final).map(|own| self.state(own)).collect();
            match program.kind(region) {
                Kind::Parallel => self.call(Function::IsDone(region)) + "(tick)",
                _ if ends.is_empty() => "false".into(),
                _ => format!(
                    "matches!(tick.innermost({}), {})",
                    self.state(region),
                    ends.join(" | ")
                ),
            }
        };
        let tests: Vec<_> = program.children(parallel).map(test).collect();
        if tests.is_empty() { "true".into() } else { tests.join(" && ") }
    }

    /// Enters `state`, and inside it the sorted `targets`, or initial states where they say nothing.
    fn enter(&mut self, state: usize, targets: &[usize]) -> String {
        format!(
            "tick.enter({});\n{}{}",
            self.state(state),
            self.arrive(state),
            self.enter_below(state, targets)
        )
    }

    fn enter_below(&mut self, state: usize, targets: &[usize]) -> String {
        let program = self.program;
        let inner = targets
            .iter()
            .find(|&&target| target > state)
            .filter(|&&target| target < program.end(state));
        match inner.and_then(|&inner| program.child_towards(state, inner)) {
            _ if program.is_atomic(state) => String::new(),
            None => self.call(Function::Start(state)) + "(tick);\n",
            Some(history) if program.is_history(history) => {
                self.call(Function::Resume(history)) + "(tick);\n"
            }
            Some(_) if program.kind(state) == Kind::Parallel => self.enter_regions(state, targets),
            Some(child) => self.enter(child, targets),
        }
    }

    fn enter_regions(&mut self, parallel: usize, targets: &[usize]) -> String {
        self.program.children(parallel).map(|region| self.enter(region, targets)).collect()
    }

    /// Takes the initial transition of `of`, which is `state` or its history.
    pub(super) fn enter_initial(&mut self, state: usize, of: usize) -> String {
        let node = &self.program.nodes[of];
        match self.program.kind(of) {
            Kind::Parallel => self.enter_regions(state, &[]),
            _ => self.effects(Some(of), &node.on_initial) + &self.enter_below(state, &node.initial),
        }
    }

    pub(super) fn resume(&mut self, history: usize) -> String {
        let (program, state, name) =
            (self.program, self.program.parent(history), self.state(history));
        let mut arms = Vec::from([(String::from("None"), self.enter_initial(state, history))]);
        let otherwise = if program.kind(history) == (Kind::History { deep: true }) {
            format!(
                "let aim = tick.memory_of({name});\n{}(tick, aim);",
                self.call(Function::Restore(state))
            )
        } else {
            let children =
                program.children(state).filter(|_| program.kind(state) != Kind::Parallel);
            arms.extend(
                children
                    .map(|child| (format!("Some({})", self.state(child)), self.enter(child, &[]))),
            );
            self.enter_below(state, &[])
        };
        match_on(&format!("tick.remembered({name})"), &arms, &otherwise)
    }

    pub(super) fn restore(&mut self, state: usize) -> String {
        let program = self.program;
        let mut enter = |child| {
            let inside = (!program.is_atomic(child))
                .then(|| self.call(Function::Restore(child)) + "(tick, aim);\n");
            let own =
                format!("tick.enter_again({}, aim);\n{}", self.state(child), self.arrive(child));
            (self.inside(child), own + &inside.unwrap_or_default())
        };
        let children: Vec<_> = program.children(state).map(&mut enter).collect();
        match program.kind(state) {
            Kind::Parallel => children.into_iter().map(|own| own.1).collect(),
            _ => match_on(
                &format!("tick.recorded(aim, {})", self.state(state)),
                &children,
                &self.enter_below(state, &[]),
            ),
        }
    }
}
