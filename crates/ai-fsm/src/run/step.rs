//! Taking transitions: SCXML's microstep of exits, then actions, then entries.

use ai_core::{
    Note, Refusal, Site,
    engine::{Clock, Rules, nanos, set_wide, wide},
};

use super::{
    Choice, Mode, Record, Run, Shape, Steps,
    program::{Code, ROOT, pack, unpack},
};
use crate::model::{Effect, Kind, Stack};

/// Which states to enter below a state.
#[derive(Clone, Copy)]
pub enum Aim<'a> {
    /// These, which are sorted, and initial states where they say nothing.
    States(&'a [usize]),
    History(Record),
    /// A frame of the stack, which also has the timers.
    Frame(Record),
}

impl Aim<'_> {
    pub const DEFAULT: Self = Self::States(&[]);
}

impl<H: ?Sized, P: Steps<H>> Run<'_, H, P> {
    /// The domains of `choices` are apart, and in document order.
    #[inline(always)]
    pub(super) fn step(&mut self, choices: &[Choice]) {
        let program = self.program;
        for choice in choices.iter().rev() {
            let Some(domain) = choice.domain() else { continue };
            let options = program.route(choice.edge()).options;
            let frame = match options.stack {
                Some(Stack::Push) if program.stack().capacity > 0 => Some(self.push(domain)),
                _ => {
                    self.drop_frames(domain, options.any && options.stack.is_none());
                    None
                }
            };
            P::exit_below(self, domain, frame);
        }
        choices.iter().for_each(|choice| P::do_effects(self, choice.edge()));
        for choice in choices {
            let Some(domain) = choice.domain() else { continue };
            match self.frame_for(choice.edge()) {
                Some(index) => {
                    P::restore(self, program.frame(self.words(), index));
                    program.stack().remove(self.words.as_mut(), index);
                }
                None => P::enter_targets(self, choice.edge(), domain),
            }
        }
        if program.has_gates() {
            P::pause_gated(self);
        }
    }

    /// Stops the timer of `state`, which goes to `frame`.
    #[inline(always)]
    pub(crate) fn stop_timer(&mut self, state: usize, frame: Option<Record>) {
        let (program, words) = (self.program, self.words.as_mut());
        let Some(timer) = program.words(state).timer else { return };
        if let Some(frame) = frame {
            set_wide(words, program.saved_timer(frame, timer), wide(words, timer));
        }
        set_wide(words, timer, Clock::STOPPED.0);
    }

    /// `state` is no longer active.
    #[inline(always)]
    pub(crate) fn deactivate(&mut self, state: usize) {
        let (program, parent) = (self.program, self.program.parent(state));
        let is_region = program.kind(parent) == Kind::Parallel;
        self.words.as_mut()[program.words(state).lane] = if is_region { 0 } else { pack(parent) };
        self.taken.changes ^= program.key(state);
    }

    /// `state` is active, and has its timer back if it comes from the stack.
    #[inline(always)]
    pub(crate) fn activate(&mut self, state: usize, aim: Aim<'_>) {
        let (program, words) = (self.program, self.words.as_mut());
        words[program.words(state).lane] = pack(state);
        self.taken.changes ^= program.key(state);
        if let (Some(timer), Aim::Frame(frame)) = (program.words(state).timer, aim) {
            set_wide(words, timer, wide(words, program.saved_timer(frame, timer)));
        }
    }

    /// `state` has reached a final child, or each of its regions has.
    #[inline(always)]
    fn complete(&mut self, state: usize) {
        let (program, parent) = (self.program, self.program.parent(state));
        self.raise_done(state);
        // While the regions are being entered, only the last needs to look at all the others.
        let is_unentered =
            |next| !program.is_history(next) && !program.is_active(self.words(), next);
        if program.kind(parent) == Kind::Parallel
            && !(program.end(state) < program.end(parent) && is_unentered(program.end(state)))
            && (program.kind(state) != Kind::Parallel || program.rules() != Rules::First)
        {
            self.complete_if_done(parent);
        }
    }

    #[inline(never)]
    fn complete_if_done(&mut self, parallel: usize) {
        if self.program.is_complete(self.words(), parallel) {
            self.complete(parallel);
        }
    }

    /// Raises the event that says that `state` is done.
    #[inline(always)]
    pub(super) fn raise_done(&mut self, state: usize) {
        if self.if_data(|run| run.raise_done_message(state)).is_none() {
            self.raise_at(Site::Part(state), self.program.done_event(state));
        }
    }

    #[inline(always)]
    pub(crate) fn raise_at(&mut self, site: Site, event: usize) {
        if self.program.is_heard(event) && self.taken.raised.try_push(event as u32).is_err() {
            self.refuse(site, Refusal::QueueFull);
        }
    }

    /// Whether `region` is active, and its gate is shut.
    pub fn is_paused(&self, region: usize) -> bool {
        self.program.is_active(self.words(), region) && self.program.is_shut(self.words(), region)
    }
}

impl<H: Mode + ?Sized> Run<'_, H> {
    /// Leaves `innermost`, with its regions, and its ancestors inside `outer`.
    #[inline(always)]
    pub(super) fn exit_up_to(&mut self, innermost: usize, outer: usize, frame: Option<Record>) {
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
    pub(super) fn exit(&mut self, state: usize, frame: Option<Record>) {
        let program = self.program;
        let node = &program.nodes[state];
        self.halt_action(state);
        self.if_data(|run| run.leave_brain(state, frame.is_some()));
        self.stop_timer(state, frame);
        self.host.note(Note::Exited { part: state });
        self.execute(Site::Part(state), &node.on_exit);
        self.if_data(|run| run.leave_invokes(state, frame.is_some()));
        self.deactivate(state);
    }

    #[inline(always)]
    pub(super) fn enter(&mut self, state: usize, aim: Aim<'_>) {
        let program = self.program;
        let node = &program.nodes[state];
        self.activate(state, aim);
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
    pub(super) fn enter_below(&mut self, state: usize, aim: Aim<'_>) {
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
                Effect::Raise(event) => self.raise_at(site, *event),
                Effect::Send(event, delay) => self.send_at(site, *event, nanos(*delay)),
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
