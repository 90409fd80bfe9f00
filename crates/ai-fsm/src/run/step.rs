//! Taking transitions: SCXML's microstep of exits, then actions, then entries.

use ai_core::{
    Note, Refusal, Site,
    engine::{Clock, Rules, nanos, set_wide, wide},
};

use super::{
    Choice, Mode, Run,
    program::{Code, ROOT, Record, pack, unpack},
};
use crate::model::{Effect, Kind, Stack};

/// Which states to enter below a state.
#[derive(Clone, Copy)]
pub(crate) enum Aim<'a> {
    /// These, which are sorted, and initial states where they say nothing.
    States(&'a [usize]),
    History(Record),
    /// A frame of the stack, which also has the timers.
    Frame(Record),
}

impl Aim<'_> {
    pub const DEFAULT: Self = Self::States(&[]);
}

impl<H: Mode + ?Sized> Run<'_, H> {
    /// The domains of `choices` are apart, and in document order.
    #[inline(always)]
    pub fn step(&mut self, choices: &[Choice]) {
        let program = self.program;
        for choice in choices.iter().rev() {
            let Some(domain) = choice.domain() else { continue };
            let options = program.edges[choice.edge()].options;
            let frame = match options.stack {
                Some(Stack::Push) => Some(self.push(domain)),
                _ if program.stack.capacity == 0 => None,
                _ => {
                    self.drop_frames(domain, options.any && options.stack.is_none());
                    None
                }
            };
            self.exit_below(domain, frame);
        }
        for choice in choices {
            self.execute(Site::Edge(choice.edge()), &program.edges[choice.edge()].effects);
        }
        for choice in choices {
            let Some(domain) = choice.domain() else { continue };
            let edge = &program.edges[choice.edge()];
            let is_pop = edge.options.stack == Some(Stack::Pop);
            match is_pop.then(|| self.frame_for(edge.source)).flatten() {
                Some(index) => {
                    self.enter_below(domain, Aim::Frame(program.frame(self.words, index)));
                    program.stack.remove(self.words, index);
                }
                // Most transitions lead to a neighbour, and then there is no way to find.
                None => match edge.targets[..] {
                    [target]
                        if program.nodes[target].parent == domain
                            && !program.is_history(target) =>
                    {
                        self.enter(target, Aim::DEFAULT)
                    }
                    _ => self.enter_below(domain, Aim::States(&edge.targets)),
                },
            }
        }
        for &region in &program.gated {
            if program.is_active(self.words, region) && program.is_shut(self.words, region) {
                self.pause(region);
            }
        }
    }

    /// Leaves every active state inside the compound `state`, in reverse document order. Timers go
    /// to `frame`.
    #[inline(always)]
    pub fn exit_below(&mut self, state: usize, frame: Option<Record>) {
        if let Some(innermost) = self.program.innermost(self.words, state) {
            self.exit_up_to(innermost, state, frame);
        }
    }

    /// Leaves `innermost`, with its regions, and its ancestors inside `outer`.
    #[inline(always)]
    fn exit_up_to(&mut self, innermost: usize, outer: usize, frame: Option<Record>) {
        let program = self.program;
        if program.has_history {
            program
                .ancestry(innermost)
                .take_while(|&state| state > outer)
                .for_each(|state| program.remember(self.words, state));
        }
        if !program.is_atomic(innermost) && innermost > outer {
            self.exit_regions(innermost, frame);
        }
        let mut state = innermost;
        while state > outer {
            self.exit(state, frame);
            state = program.nodes[state].parent;
        }
    }

    #[inline(never)]
    fn exit_regions(&mut self, parallel: usize, frame: Option<Record>) {
        let program = self.program;
        for lane in program.nodes[parallel].words.inner_lanes.clone().rev() {
            let region =
                unpack(self.words[lane]).and_then(|inner| program.child_towards(parallel, inner));
            if let Some(innermost) = region.and_then(|region| program.innermost(self.words, region))
            {
                self.exit_up_to(innermost, parallel, frame);
            }
        }
    }

    #[inline(always)]
    fn exit(&mut self, state: usize, frame: Option<Record>) {
        let program = self.program;
        let node = &program.nodes[state];
        self.halt_action(state);
        self.if_data(|run| run.leave_brain(state, frame.is_some()));
        if let Some(timer) = node.words.timer {
            if let Some(frame) = frame {
                set_wide(self.words, program.saved_timer(frame, timer), wide(self.words, timer));
            }
            set_wide(self.words, timer, Clock::STOPPED.0);
        }
        self.host.note(Note::Exited { part: state });
        self.execute(Site::Part(state), &node.on_exit);
        self.if_data(|run| run.leave_invokes(state, frame.is_some()));
        let is_region = program.nodes[node.parent].kind == Kind::Parallel;
        self.words[node.words.lane] = if is_region { 0 } else { pack(node.parent) };
        self.taken.changes ^= node.lookup.key;
    }

    #[inline(always)]
    pub fn enter(&mut self, state: usize, aim: Aim<'_>) {
        let program = self.program;
        let node = &program.nodes[state];
        self.words[node.words.lane] = pack(state);
        self.taken.changes ^= node.lookup.key;
        if let (Some(timer), Aim::Frame(frame)) = (node.words.timer, aim) {
            set_wide(self.words, timer, wide(self.words, program.saved_timer(frame, timer)));
        }
        if state != ROOT {
            self.host.note(Note::Entered { part: state });
        }
        self.if_data(|run| run.begin_entry(state, matches!(aim, Aim::Frame(_))));
        self.execute(Site::Part(state), &node.on_enter);
        match node.kind {
            Kind::Final { .. } if node.parent != ROOT => self.complete(node.parent),
            Kind::Final { .. } => _ = self.if_data(|run| run.give_result(state)),
            _ if program.is_atomic(state) => {}
            _ => self.enter_below(state, aim),
        }
    }

    /// Enters states inside the active `state`, in document order.
    #[inline(never)]
    pub fn enter_below(&mut self, state: usize, aim: Aim<'_>) {
        let program = self.program;
        let node = &program.nodes[state];
        let inner = match aim {
            Aim::States(targets) => {
                targets.get(targets.partition_point(|&target| target <= state)).copied()
            }
            Aim::History(record) | Aim::Frame(record) => {
                program.recorded(self.words, record, state)
            }
        };
        let child =
            inner.filter(|&inner| inner < node.end).and_then(|i| program.child_towards(state, i));
        match child {
            Some(history) if program.is_history(history) => self.enter_history(state, history),
            _ if node.kind == Kind::Parallel => {
                program.children(state).for_each(|region| self.enter(region, aim));
            }
            Some(child) => self.enter(child, aim),
            None => self.enter_initial(state, state),
        }
    }

    fn enter_history(&mut self, state: usize, history: usize) {
        let node = &self.program.nodes[history];
        let at = node.words.slot;
        match unpack(self.words[at]) {
            None => self.enter_initial(state, history),
            Some(_) if node.kind == (Kind::History { deep: true }) => {
                self.enter_below(state, Aim::History(Record { owner: state, at }));
            }
            Some(child) => self.enter_below(state, Aim::States(&[child])),
        }
    }

    /// Takes the initial transition of `of`, which is `state` or its history.
    fn enter_initial(&mut self, state: usize, of: usize) {
        let node = &self.program.nodes[of];
        self.execute(Site::Part(of), &node.on_initial);
        self.enter_below(state, Aim::States(&node.initial));
    }

    /// `state` has reached a final child, or each of its regions has.
    #[inline(never)]
    fn complete(&mut self, state: usize) {
        let program = self.program;
        let node = &program.nodes[state];
        self.raise_done(state);
        let parent = &program.nodes[node.parent];
        // While the regions are being entered, only the last needs to look at all the others.
        let is_unentered = |next| !program.is_history(next) && !program.is_active(self.words, next);
        if parent.kind == Kind::Parallel
            && !(node.end < parent.end && is_unentered(node.end))
            && (node.kind != Kind::Parallel || program.rules != Rules::First)
            && program.is_complete(self.words, node.parent)
        {
            self.complete(node.parent);
        }
    }

    #[inline(always)]
    pub(super) fn execute(&mut self, site: Site, effects: &[Code]) {
        if !effects.is_empty() && self.if_data(|run| run.execute_block(site, effects)).is_none() {
            self.execute_some(site, effects);
        }
    }

    #[inline(never)]
    fn execute_some(&mut self, site: Site, effects: &[Code]) {
        for effect in effects {
            match effect {
                Effect::Perform(action) => self.host.perform(site, action.index),
                Effect::Raise(event) => self.raise(site, *event),
                Effect::Send(event, delay) => self.send(site, *event, nanos(*delay)),
                Effect::Log(text) => self.host.note(Note::Logged { site, text }),
                // A chart that has these is here only to be posed, without its variables.
                Effect::LogValue(..)
                | Effect::Script(_)
                | Effect::Dispatch(_)
                | Effect::Cancel(_)
                | Effect::If(_)
                | Effect::ForEach { .. }
                | Effect::Block(_) => {}
            }
        }
    }

    /// Raises the event that says that `state` is done.
    pub(super) fn raise_done(&mut self, state: usize) {
        if self.if_data(|run| run.raise_done_message(state)).is_none() {
            self.raise(Site::Part(state), self.program.nodes[state].done_event);
        }
    }

    fn raise(&mut self, site: Site, event: usize) {
        if self.program.events.is_heard(event) && self.raised.try_push(event as u32).is_err() {
            self.refuse(site, Refusal::QueueFull);
        }
    }

    /// Halts the actions in and below the active `state`, which stays active.
    pub(super) fn pause(&mut self, state: usize) {
        let program = self.program;
        for child in program.children(state) {
            if program.is_active(self.words, child) {
                self.pause(child);
            }
        }
        self.halt_action(state);
        self.if_data(|run| run.leave_invokes(state, true));
    }

    #[inline(always)]
    fn halt_action(&mut self, state: usize) {
        self.program.nodes[state].halt_action(state, self.words, self.host);
    }
}
