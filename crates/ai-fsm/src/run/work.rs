//! Letting the active states work: a state's action, then its children, then its timer.

use ai_core::{
    Agent, Cause, Observer, Status,
    engine::{self, Clock, set_wide, wide},
};

use super::{Choice, Run, select::Search};
use crate::{jumps::Occasion, program::Node, state::Kind};

impl<G: Agent, O: Observer<G::Condition, G::Action>> Run<'_, G, O> {
    /// Gives `time` nanoseconds to the states inside the compound `state`. After a transition among
    /// them, the new ones get what is left. Returns with `cut` set if `state` itself has been left.
    #[inline(always)]
    pub(super) fn work_below(&mut self, state: usize, mut time: u64) {
        let program = self.program;
        while let Some(innermost) = program.innermost(self.words, state) {
            let [mut next, mut above] = program.nodes[innermost].jumps.busy;
            while above > state {
                [next, above] = program.nodes[above].jumps.busy;
            }
            if next <= state || !self.may_go_on(next) || self.is_resting(program.nodes[next].parent)
            {
                return;
            }
            self.work(next, time);
            if self.cut.take_if(|&mut cut| cut >= state).is_none() {
                return;
            }
            time = self.left;
        }
    }

    /// Returns with `cut` set if `state` has been left.
    #[inline(always)]
    fn work(&mut self, state: usize, time: u64) {
        let node = &self.program.nodes[state];
        let mut inner_time = time;
        if let Some(action) = &node.action {
            self.left = time;
            let status = engine::run_action(
                (self.agent, self.observer),
                (state, action),
                (self.words, node.words.slot),
                &mut self.left,
            );
            if status != Status::Running {
                self.take_result(state, status, self.left < time);
                if self.cut.take_if(|&mut cut| cut == state).is_some() {
                    inner_time = self.left;
                }
            }
        }
        if !self.program.is_atomic(state) {
            self.work_inside(state, inner_time);
        }
        self.run_timer(state, time);
    }

    #[inline(never)]
    fn work_inside(&mut self, state: usize, time: u64) {
        let program = self.program;
        if program.nodes[state].kind != Kind::Parallel {
            return self.work_below(state, time);
        }
        for region in program.children(state) {
            if self.may_go_on(region) {
                self.work(region, time);
            }
        }
    }

    /// Whether `state` may still work: it has not been left, and no gate round it has been shut.
    #[inline(always)]
    fn may_go_on(&self, state: usize) -> bool {
        self.cut.is_none() && !self.exhausted && !self.program.is_shut_in(self.words, state)
    }

    #[inline(always)]
    pub(super) fn take_result(&mut self, state: usize, status: Status, took_time: bool) {
        let occasion =
            if status == Status::Success { Occasion::Success } else { Occasion::Failure };
        if let Some(choice) = self.find(state, occasion, Search::ALONE) {
            self.take_at_work(state, choice, Cause::Result(status), took_time);
        }
    }

    #[inline(never)]
    fn take_at_work(&mut self, state: usize, choice: Choice, cause: Cause<'_>, took_time: bool) {
        self.working = state;
        self.take(&[choice], cause, took_time);
        self.settle();
    }

    /// Lets `time` pass on the timer of `state`, unless it has been left.
    #[inline(always)]
    pub(super) fn run_timer(&mut self, state: usize, time: u64) {
        let node = &self.program.nodes[state];
        if node.words.timer.is_some()
            && self.may_go_on(state)
            && let Some(before) = node.wind_timer(self.words, time)
        {
            self.take_timed(state, before, time);
        }
    }

    /// Takes the timed transitions of `state` that are due, earliest first, until one leaves it.
    #[inline(never)]
    pub(super) fn take_timed(&mut self, state: usize, before: Clock, time: u64) {
        let (program, age) = (self.program, before.after(time).age());
        for &(due, edge) in
            program.nodes[state].jumps.timed.iter().take_while(|&&(due, _)| due <= age)
        {
            let is_targetless =
                program.edges[edge].domain.is_none() && program.edges[edge].marks.stack.is_none();
            if !self.may_go_on(state) || (before.has_reached(due) && is_targetless) {
                continue;
            }
            let Some(choice) = self.enabled(edge, &[]) else { continue };
            self.left = time_after(before, due, time);
            self.take_at_work(state, choice, Cause::Timer, self.left < time);
        }
        if self.cut.take_if(|&mut cut| cut == state).is_some() {
            self.work_inside(state, self.left);
        }
    }
}

/// What a timed transition that is `due` leaves of `time`, if its timer stood at `before`. One that
/// has waited for its guard is taken at the end of the tick, as the state has worked.
#[inline(always)]
pub(super) fn time_after(before: Clock, due: u64, time: u64) -> u64 {
    if before.has_reached(due) { 0 } else { before.after(time).age() - due }
}

impl<A> Node<A> {
    /// Halts the action of this node, which is `state`, if that is running.
    #[inline(always)]
    pub(super) fn halt_action<G: Agent<Action = A>>(
        &self,
        state: usize,
        words: &mut [u32],
        agent: &mut G,
        observer: &mut impl Observer<G::Condition, A>,
    ) {
        if let Some(action) = &self.action {
            engine::halt_action((agent, observer), (state, action), (words, self.words.slot));
        }
    }

    /// Lets `time` pass on its timer, if it has one. If a transition is then due, gives the timer
    /// as it was before.
    #[inline(always)]
    pub(super) fn wind_timer(&self, words: &mut [u32], time: u64) -> Option<Clock> {
        let words = &mut words[self.words.timer?..][..2];
        let (before, [earliest, latest]) = (Clock(wide(words, 0)), self.jumps.due);
        let after = before.after(time).0;
        // It stops at its last transition, so that a state that stays has the same run state.
        set_wide(words, 0, after.min(latest));
        (after >= earliest).then_some(before)
    }
}
