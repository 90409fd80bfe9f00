//! Letting the active states work: a state's action, then its children, then its timer.

use ai_core::{
    Cause, Status,
    engine::{self, Clock, Host, set_wide, wide},
};

use super::{
    Choice, Mode, Reentered, Run,
    candidates::Occasion,
    program::{Node, ROOT},
    select::Search,
    widest,
};
use crate::model::Kind;

impl<H: Mode + ?Sized> Run<'_, H> {
    /// Gives `time` nanoseconds to the active states, and the whole tick to the chart's own timer.
    #[inline(always)]
    pub(super) fn work_all(&mut self, time: u64) {
        self.work_below(ROOT, time);
        self.run_timer(ROOT, self.dt);
    }

    /// Gives `time` to the states inside the compound `state`. After a transition among them, the
    /// new ones get what is left.
    #[inline(always)]
    fn work_below(&mut self, state: usize, mut time: u64) -> Reentered {
        let program = self.program;
        loop {
            let [mut next, mut above] =
                program.nodes[program.innermost(self.words, state)?].lookup.busy;
            while above > state {
                [next, above] = program.nodes[above].lookup.busy;
            }
            if next <= state
                || !self.may_work(next)
                || self.taken.is_resting(program, program.nodes[next].parent)
            {
                return None;
            }
            let domain = self.work(next, time)?;
            if domain < state {
                return Some(domain);
            }
            time = self.left;
        }
    }

    #[inline(always)]
    fn work(&mut self, state: usize, time: u64) -> Reentered {
        let (node, mut inner_time) = (&self.program.nodes[state], time);
        self.if_data(|run| run.tick_invokes(state, time));
        if let Some(action) = &node.action {
            self.left = time;
            let clock = (&mut *self.words, node.words.slot);
            let status =
                engine::run_action(self.host, (state, action.index), clock, &mut self.left);
            if status != Status::Running {
                match self.take_result(state, status, self.left < time) {
                    None => {}
                    // An internal transition has changed the states inside this one.
                    Some(domain) if domain == state => inner_time = self.left,
                    outer => return outer,
                }
            }
        }
        if !self.program.is_atomic(state)
            && let Some(outer) = self.work_inside(state, inner_time)
        {
            return Some(outer);
        }
        self.run_timer(state, time)
    }

    #[inline(never)]
    fn work_inside(&mut self, state: usize, time: u64) -> Reentered {
        let program = self.program;
        if program.nodes[state].kind != Kind::Parallel {
            return self.work_below(state, time);
        }
        let (mut region, end) = (state + 1, program.nodes[state].end);
        while region < end {
            let node = &program.nodes[region];
            if !matches!(node.kind, Kind::History { .. })
                && self.may_work(region)
                && let Some(outer) = self.work(region, time)
            {
                return Some(outer);
            }
            region = node.end;
        }
        None
    }

    /// Whether the tick is within its limit, and no gate round `state` is shut.
    #[inline(always)]
    fn may_work(&self, state: usize) -> bool {
        !self.taken.is_exhausted && !self.program.is_gated_off(self.words, state)
    }

    #[inline(always)]
    pub(super) fn take_result(
        &mut self,
        state: usize,
        status: Status,
        took_time: bool,
    ) -> Reentered {
        let occasion =
            if status == Status::Success { Occasion::Success } else { Occasion::Failure };
        let choice = self.find(state, occasion, Search::ALONE)?;
        self.take_at_work(state, choice, Cause::Result(status), took_time)
    }

    #[inline(never)]
    fn take_at_work(
        &mut self,
        state: usize,
        choice: Choice,
        cause: Cause<'_>,
        took_time: bool,
    ) -> Reentered {
        let first = self.take(&[choice], cause, took_time, state).flatten();
        widest(first, self.settle(state))
    }

    /// Lets `time` pass on the timer of `state`.
    #[inline(always)]
    pub(super) fn run_timer(&mut self, state: usize, time: u64) -> Reentered {
        let node = &self.program.nodes[state];
        if node.words.timer.is_none() || !self.may_work(state) {
            return None;
        }
        let before = node.wind_timer(self.words, time)?;
        self.take_timed(state, before, time)
    }

    /// Takes the timed transitions of `state` that are due, earliest first, until one leaves it.
    #[inline(never)]
    pub(super) fn take_timed(&mut self, state: usize, before: Clock, time: u64) -> Reentered {
        let (program, age) = (self.program, before.after(time).age());
        for &(due, edge) in
            program.nodes[state].lookup.timed.iter().take_while(|&&(due, _)| due <= age)
        {
            let is_targetless =
                program.edges[edge].domain.is_none() && program.edges[edge].options.stack.is_none();
            if !self.may_work(state) || (before.has_reached(due) && is_targetless) {
                continue;
            }
            let Some(choice) = self.enabled(edge, &[]) else { continue };
            self.left = time_after(before, due, time);
            match self.take_at_work(state, choice, Cause::Timer, self.left < time) {
                None => {}
                Some(domain) if domain == state => return self.work_inside(state, self.left),
                outer => return outer,
            }
        }
        None
    }
}

/// What a timed transition that is `due` leaves of `time`, if its timer stood at `before`. One that
/// has waited for its guard is taken at the end of the tick, as the state has worked.
#[inline(always)]
pub(super) fn time_after(before: Clock, due: u64, time: u64) -> u64 {
    if before.has_reached(due) { 0 } else { before.after(time).age() - due }
}

impl Node {
    /// Halts the action of this node, which is `state`, if that is running.
    #[inline(always)]
    pub(super) fn halt_action(
        &self,
        state: usize,
        words: &mut [u32],
        host: &mut (impl Host + ?Sized),
    ) {
        if let Some(action) = &self.action {
            engine::halt_action(host, (state, action.index), (words, self.words.slot));
        }
    }

    /// Lets `time` pass on its timer, if it has one. If a transition is then due, gives the timer
    /// as it was before.
    #[inline(always)]
    pub(super) fn wind_timer(&self, words: &mut [u32], time: u64) -> Option<Clock> {
        let words = engine::clock_words(words, self.words.timer?);
        let (before, [earliest, latest]) = (Clock(wide(words, 0)), self.lookup.due);
        let after = before.after(time).0;
        // It stops at its last transition, so that a state that stays has the same run state.
        set_wide(words, 0, after.min(latest));
        (after >= earliest).then_some(before)
    }
}
