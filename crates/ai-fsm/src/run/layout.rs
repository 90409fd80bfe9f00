//! Where each thing lies in a chart's run state, and the mark that ties a state to its chart.
//!
//! The words are: the mark, the lanes, clocks and timers, histories, the stack, the queue.

use alloc::string::String;

use ai_core::{
    Status,
    engine::{Fingerprint, name_of, nanos},
    limits,
};

use super::Shape;
use super::program::{Code, Edge, Entries, Program, ROOT, ROOT_LANE, Trigger};
use crate::{
    Fault, Transition,
    model::{Effect, Kind, Stack},
};

const MOST_WORDS: usize = 1 << 20;
const DEFAULT_QUEUE: usize = 8;
const DEFAULT_STACK: usize = 8;

impl Program {
    /// Makes room for as many pushes and events as the model says.
    pub fn lay_out(&mut self) -> Result<(), Fault> {
        let (pushes, events) =
            (self.model.stack_depth, self.model.queue_size.unwrap_or(self.default_queue()));
        let lanes_end = self.allot_lanes(ROOT, ROOT_LANE, ROOT_LANE + 1);
        let mut len = self.allot_clocks(ROOT, lanes_end);
        for id in 0..self.nodes.len() {
            if self.is_history(id) {
                self.nodes[id].words.slot = len;
                len += self.history_len(id);
            }
        }

        let frame =
            |domain| 1 + self.record_len(domain) + self.nodes[domain].words.inner_clocks.len();
        let stride = self.pushes().filter_map(|edge| edge.domain).map(frame).max();
        let capacity = pushes.unwrap_or(self.default_stack());
        let stack =
            stride.map_or(Entries::default(), |stride| Entries { start: len, stride, capacity });
        len = len.saturating_add(stack.stride.saturating_mul(stack.capacity));

        let stride = if self.sends().any(|(_, delay)| delay > 0) { 3 } else { 1 };
        let queue = match self.data {
            Some(_) => Entries::default(),
            None => Entries { start: len, stride, capacity: events },
        };
        len = len.saturating_add(queue.stride.saturating_mul(queue.capacity));

        if len > MOST_WORDS || events > MOST_WORDS {
            return Err(Fault::StateTooLarge);
        }
        (self.stack, self.queue) = (stack, queue);
        self.model.stack_depth = Some(stack.capacity).filter(|&own| own != self.default_stack());
        self.model.queue_size = Some(events).filter(|&own| own != self.default_queue());
        (self.layout.mark, self.layout.len) = (self.fingerprint(), len);
        Ok(())
    }

    fn default_stack(&self) -> usize {
        self.pushes().count().min(DEFAULT_STACK)
    }

    /// How many events can wait.
    pub fn queue_room(&self) -> usize {
        if self.data.is_some() {
            self.model.queue_size.unwrap_or(limits::EVENTS)
        } else {
            self.queue.capacity
        }
    }

    fn default_queue(&self) -> usize {
        if self.data.is_some() {
            return limits::EVENTS;
        }
        let listens = self.awaited_events().any(|event| !event.starts_with("done.state."));
        self.sends().count() + usize::from(listens) * DEFAULT_QUEUE
    }

    pub(crate) fn pushes(&self) -> impl Iterator<Item = &Edge> {
        self.edges.iter().filter(|edge| edge.options.stack == Some(Stack::Push))
    }

    /// The event of each of its sends, and the delay in nanoseconds.
    pub fn sends(&self) -> impl Iterator<Item = (usize, u64)> {
        self.effects().filter_map(|effect| {
            if let Effect::Send(event, delay) = effect {
                Some((*event, nanos(*delay)))
            } else {
                None
            }
        })
    }

    /// States that exclude each other share the lanes of their regions.
    fn allot_lanes(&mut self, state: usize, lane: usize, first_free: usize) -> usize {
        let (mut child, mut free) = (state + 1, first_free);
        while child < self.nodes[state].end {
            free = match self.nodes[state].kind {
                Kind::Parallel if !self.is_history(child) => {
                    self.allot_lanes(child, free, free + 1)
                }
                _ => free.max(self.allot_lanes(child, lane, first_free)),
            };
            child = self.nodes[child].end;
        }
        let words = &mut self.nodes[state].words;
        (words.lane, words.inner_lanes) = (lane, first_free..free);
        free
    }

    fn allot_clocks(&mut self, state: usize, start: usize) -> usize {
        let node = &self.nodes[state];
        let edges = &self.edges[node.any.start..node.own.end];
        let is_timed = edges.iter().any(|edge| matches!(edge.trigger, Trigger::After(_)));
        let timer = start + 2 * usize::from(node.action.is_some());
        let inner = timer + 2 * usize::from(is_timed);
        let (mut child, mut end) = (state + 1, inner);
        while child < self.nodes[state].end {
            let from = if self.nodes[state].kind == Kind::Parallel { end } else { inner };
            end = end.max(self.allot_clocks(child, from));
            child = self.nodes[child].end;
        }
        let words = &mut self.nodes[state].words;
        (words.slot, words.timer, words.inner_clocks) =
            (start, is_timed.then_some(timer), inner..end);
        end
    }

    fn effects(&self) -> impl Iterator<Item = &Code> {
        let of_states = self.nodes.iter().flat_map(|n| [&n.on_enter, &n.on_exit, &n.on_initial]);
        of_states.chain(self.edges.iter().map(|edge| &edge.effects)).flatten()
    }

    /// Saved states hold this, so what goes into it never changes.
    fn fingerprint(&self) -> u32 {
        let mut mark = Fingerprint::default();
        let numbers = |mark: &mut Fingerprint, numbers: &[usize]| {
            mark.number(numbers.len() as u64);
            numbers.iter().for_each(|&number| mark.number(number as u64));
        };
        numbers(&mut mark, &[self.stack.capacity, self.queue_room()]);
        for node in &self.nodes {
            let kind = match node.kind {
                Kind::Plain => 0,
                Kind::Parallel => 1,
                Kind::Final { fails } => 2 + usize::from(fails),
                Kind::History { deep } => 4 + usize::from(deep),
            };
            let effects = [node.on_enter.len(), node.on_exit.len(), node.on_initial.len()];
            numbers(&mut mark, &[kind, node.end, node.gate.unwrap_or(ROOT)]);
            numbers(&mut mark, &effects);
            numbers(&mut mark, &node.initial);
            mark.text(&node.name);
            mark.text(&node.action.as_ref().map(name_of).unwrap_or_default());
        }
        // The options as they were written, without what the chart's own transitions imply.
        let written = self.model.states().flat_map(|state| &state.transitions);
        for (edge, &Transition { options, .. }) in self.edges.iter().zip(written) {
            let flags = [options.any, options.reenter, options.next_tick].map(usize::from);
            let stack = options.stack.map_or(0, |stack| stack as usize);
            let domain = edge.domain.map_or(0, |domain| domain + 1);
            numbers(&mut mark, &[edge.source, domain, stack, edge.effects.len()]);
            numbers(&mut mark, &flags);
            numbers(&mut mark, &edge.targets);
            mark.text(&edge.guard_text);
            match &edge.trigger {
                Trigger::Polled => mark.number(0),
                Trigger::Result(None) => mark.number(1),
                Trigger::Result(Some(status)) => {
                    mark.number(2 + u64::from(*status == Status::Failure))
                }
                Trigger::After(time) => [4, *time].into_iter().for_each(|n| mark.number(n)),
                Trigger::Events(events) => {
                    events.iter().for_each(|&e| mark.text(self.events.name(e)))
                }
            }
        }
        for effect in self.effects() {
            let (kind, text, delay) = match effect {
                Effect::Perform(action) => (0, name_of(action), 0),
                Effect::Raise(event) => (1, self.events.name(*event).into(), 0),
                Effect::Send(event, delay) => (2, self.events.name(*event).into(), nanos(*delay)),
                Effect::Log(text) => (3, text.clone(), 0),
                _ => (4, self.words_for(core::slice::from_ref(effect)), 0),
            };
            [kind, delay].into_iter().for_each(|number| mark.number(number));
            mark.text(&text);
        }
        if let Some(variables) = &self.layout.variables {
            (0..self.nodes.len()).for_each(|state| mark.text(&self.data_in_words(state)));
            variables.fingerprint(&mut mark);
            self.layout.fingerprint_nests(&mut mark);
        }
        mark.finish()
    }

    /// `effects` in words.
    pub fn words_for(&self, effects: &[Code]) -> String {
        Effect::words(effects, &|&event| self.events.name(event).into(), &|&expr| {
            self.variables().text(expr).into()
        })
    }
}
