//! The constants of a generated chart: the numbers of its parts and, if it stands alone, its shape.

use alloc::{format, string::String, vec::Vec};

use ai_core::generated::{comment, nanoseconds};

use super::Coder;
use crate::{
    model::{Kind, Stack},
    run::{
        Shape,
        events::ANY,
        program::{Entries, ROOT, Trigger},
    },
};

impl Coder<'_, '_> {
    pub(super) fn write_tables(&mut self) {
        let program = self.program;
        let numbered = |count, name: fn(&Self, usize) -> String| -> String {
            (0..count)
                .map(|number| format!("const {}: usize = {number};\n", name(self, number)))
                .collect()
        };
        let numbers = [
            numbered(program.nodes.len(), Self::state),
            numbered(program.edges.len(), Self::transition),
            numbered(program.events.names().count(), Self::event),
        ];
        self.out.put(&format!(
            "// The numbers of the states, the transitions and the events.\n{}",
            numbers.concat()
        ));
        if !self.out.stands_alone {
            return;
        }
        let entries = |Entries { start, stride, capacity }| {
            format!("entries({}, {stride}, {capacity})", start.max(1) - 1)
        };
        let can_finish =
            program.children(ROOT).any(|own| matches!(program.kind(own), Kind::Final { .. }));
        self.out.put(&format!(
            "impl Tables for Itself {{
            type Words = [u32; {words}];

            const STATES: &'static [State] = &[\n{states}];
            const ROUTES: &'static [Route<'static>] = &[\n{routes}];
            const EVENTS: &'static [&'static str] = &{events:?};
            const STACK: Entries = {stack};
            const QUEUE: Entries = {queue};
            const HAS_GATES: bool = {gates};
            const HAS_JOINS: bool = {joins};
            const CAN_FINISH: bool = {can_finish};
            const HAS_WILDCARD: bool = {wildcard};
            }}\n",
            words = program.layout.len - 1,
            states =
                (0..program.nodes.len()).map(|state| self.state_row(state)).collect::<String>(),
            routes = (0..program.edges.len()).map(|edge| self.route_row(edge)).collect::<String>(),
            events = program.events.names().collect::<Vec<_>>(),
            stack = entries(program.stack),
            queue = entries(program.queue),
            gates = program.has_gates(),
            joins = program.has_joins,
            wildcard = program.is_heard(ANY),
        ));
    }

    /// A state that stands alone has no mark, so each word is one place earlier.
    fn state_row(&self, state: usize) -> String {
        let (node, words) = (&self.program.nodes[state], self.program.words(state));
        let [lanes, clocks] =
            [&words.inner_lanes, &words.inner_clocks].map(|own| own.start - 1..own.end - 1);
        let time = |&(due, edge)| format!("({}, {})", nanoseconds(due), self.transition(edge));
        let timed: Vec<_> = node.lookup.timed.iter().map(time).collect();
        let settings = [
            (node.kind != Kind::Plain).then(|| format!(".kind(Kind::{:?})", node.kind)),
            node.action.as_ref().map(|_| format!(".action({})", words.slot - 1)),
            self.program.is_history(state).then(|| format!(".record({})", words.slot - 1)),
            words.timer.map(|timer| format!(".timer({}, &[{}])", timer - 1, timed.join(", "))),
            (!self.program.is_atomic(state)).then(|| format!(".inner({lanes:?}, {clocks:?})")),
            node.gate.map(|gate| format!(".gate({})", self.state(gate))),
            (node.done_event != ANY)
                .then(|| format!(".done_event({})", self.event(node.done_event))),
        ];
        let (parent, settings) =
            (self.state(node.parent), settings.into_iter().flatten().collect::<String>());
        format!(
            "/* {} */ state({parent}, {}, {}){settings},\n",
            comment(&node.name),
            node.end,
            words.lane - 1
        )
    }

    fn route_row(&self, edge: usize) -> String {
        let own = &self.program.edges[edge];
        let awaited: Vec<_> = own.awaited.iter().map(|&state| self.state(state)).collect();
        let options = [
            (matches!(own.trigger, Trigger::Polled), ".polled()"),
            (own.options.any, ".any()"),
            (own.options.next_tick, ".next_tick()"),
            (own.options.stack == Some(Stack::Push), ".push()"),
            (own.options.stack == Some(Stack::Pop), ".pop()"),
            (!awaited.is_empty(), &format!(".awaits(&[{}])", awaited.join(", "))),
        ];
        let options: String =
            options.into_iter().filter_map(|(has, code)| has.then_some(code)).collect();
        let domain =
            own.domain.map_or("None".into(), |domain| format!("Some({})", self.state(domain)));
        format!(
            "/* {} */ route({}, {domain}){options},\n",
            self.transition(edge),
            self.state(own.source)
        )
    }
}
