//! Letting the active states work: a state's action, then its children, then its timer.

use ai_core::{
    Cause, Status,
    engine::{self, Clock, Host, set_wide, wide},
};

use super::{
    Mode, Reentered, Run, Search, Shape, Steps, Unsettled,
    candidates::Occasion,
    lanes::TipWork,
    program::{Node, ROOT, unpack},
    shape::Route,
    widest,
};
use crate::model::Kind;

impl<H: ?Sized, P: Steps<H>> Run<'_, H, P> {
    /// Whether the tick is within its limit, and no gate round `state` is shut.
    #[inline(always)]
    pub fn may_work(&self, state: usize) -> bool {
        !self.taken.is_exhausted() && !self.program.is_gated_off(self.words(), state)
    }

    /// The same, and whether it does not rest.
    #[inline(always)]
    pub fn is_ready(&self, state: usize) -> bool {
        self.may_work(state) && !self.taken.is_resting(self.program, self.program.parent(state))
    }

    /// Takes `edge`, which the result or the timer of `state` has set off, and all that follows. `time`
    /// is what that state had to work with.
    #[inline(never)]
    pub(crate) fn take_at_work(
        &mut self,
        (state, time): (usize, u64),
        edge: usize,
        cause: Cause<'_>,
    ) -> Reentered {
        let origin = self.configuration();
        if P::step_directly(self, edge) {
            let Route { domain, options, .. } = self.program.route(edge);
            let direct = Unsettled { edge: edge as u16, next_tick: options.next_tick, origin };
            return widest(domain, self.settle_direct(direct, domain?, time));
        }
        let first = self.take_one(self.choice(edge), (cause, self.left < time), state).flatten();
        widest(first, self.settle_again(state))
    }

    /// Takes those of the `timed` transitions of `state` that are due and enabled, earliest first, until
    /// one leaves it. Its timer stood at `before`. After an internal one, `work_inside` gets the rest.
    #[inline(never)]
    pub(crate) fn take_timed(
        &mut self,
        (state, time): (usize, u64),
        (before, timed): (Clock, &[(u64, usize)]),
        mut is_enabled: impl FnMut(&mut Self, usize) -> bool,
        work_inside: impl FnOnce(&mut Self, u64) -> Reentered,
    ) -> Reentered {
        let age = before.after(time).age();
        for &(due, edge) in timed.iter().take_while(|&&(due, _)| due <= age) {
            let route = self.program.route(edge);
            let is_targetless = route.domain.is_none() && route.options.stack.is_none();
            if !self.may_work(state)
                || (before.has_reached(due) && is_targetless)
                || !is_enabled(self, edge)
            {
                continue;
            }
            self.left = time_after(before, due, time);
            match self.take_at_work((state, time), edge, Cause::Timer) {
                None => {}
                Some(domain) if domain == state => return work_inside(self, self.left),
                outer => return outer,
            }
        }
        None
    }
}

impl<H: Mode + ?Sized> Run<'_, H> {
    /// As [`Steps::work`].
    #[inline(always)]
    pub(super) fn work_all(&mut self, time: u64) {
        self.work_in_lanes(ROOT, time);
        self.run_timer(ROOT, self.dt);
    }

    /// Gives `time` to the states inside `outer`, lane by lane. After a transition among them, the new
    /// ones get what is left.
    #[inline(always)]
    fn work_in_lanes(&mut self, outer: usize, mut time: u64) -> Reentered {
        let program = self.program;
        let words = program.words(outer);
        let (mut lane, end) = (words.lane, words.inner_lanes.end);
        while lane < end {
            let Some(state) = unpack(self.words[lane]) else {
                lane += 1;
                continue;
            };
            let (tip, is_held) = (&program.tips[state], self.taken.may_hold_back(lane..lane + 1));
            lane = tip.end as usize;
            let mut reentered = match tip.work {
                TipWork::Skip { to } => {
                    lane = to as usize;
                    continue;
                }
                TipWork::Own { action, has_timer } if !is_held => {
                    let taken = action.and_then(|(action, slot)| {
                        self.run_action((state, time), action.into(), slot as usize)
                    });
                    if taken.is_none() && has_timer { self.run_timer(state, time) } else { taken }
                }
                _ => {
                    let [mut busy, mut above] = program.nodes[state].lookup.busy;
                    while above > outer {
                        [busy, above] = program.nodes[above].lookup.busy;
                    }
                    if busy <= outer && program.kind(state) == Kind::Parallel {
                        lane = program.words(state).lane + 1;
                    }
                    if busy > outer && self.is_ready(busy) { self.work(busy, time) } else { None }
                }
            };
            while let Some(domain) = reentered {
                if domain < outer {
                    return reentered;
                } else if domain == outer {
                    (lane, time) = (words.lane, self.left);
                    break;
                }
                lane = program.tips[domain].end as usize;
                reentered = self.work_inside(domain, self.left);
            }
        }
        None
    }

    #[inline(never)]
    fn work_inside(&mut self, outer: usize, time: u64) -> Reentered {
        self.work_in_lanes(outer, time)
    }

    #[inline(never)]
    fn work(&mut self, state: usize, time: u64) -> Reentered {
        let (node, mut inner_time) = (&self.program.nodes[state], time);
        self.if_data(|run| run.tick_invokes(state, time));
        if let Some(action) = &node.action {
            match self.run_action((state, time), action.index, node.words.slot) {
                None => {}
                // An internal transition has changed the states inside this one.
                Some(domain) if domain == state => inner_time = self.left,
                outer => return outer,
            }
        }
        if !self.program.is_atomic(state)
            && let Some(outer) = self.work_inside(state, inner_time)
        {
            return Some(outer);
        }
        self.run_timer(state, time)
    }

    /// Gives `time` to the `action` of `state`, whose clock is at `slot`, and takes what its result sets off.
    #[inline(always)]
    fn run_action(&mut self, (state, time): (usize, u64), action: usize, slot: usize) -> Reentered {
        let mut left = time;
        let status = engine::run_action(self.host, (state, action), (self.words, slot), &mut left);
        if status == Status::Running {
            return None;
        }
        self.left = left;
        self.take_result((state, time), status)
    }

    #[inline(never)]
    pub(super) fn take_result(&mut self, (state, time): (usize, u64), status: Status) -> Reentered {
        let occasion =
            if status == Status::Success { Occasion::Success } else { Occasion::Failure };
        let edge = self.find(state, occasion, Search::ALONE)?;
        self.take_at_work((state, time), edge, Cause::Result(status))
    }

    /// Lets `time` pass on the timer of `state`.
    #[inline(always)]
    pub(super) fn run_timer(&mut self, state: usize, time: u64) -> Reentered {
        let node = &self.program.nodes[state];
        if node.words.timer.is_none() || !self.may_work(state) {
            return None;
        }
        let before = node.wind_timer(self.words, time)?;
        self.take_due(state, before, time)
    }

    /// As [`take_timed`](Self::take_timed).
    #[inline(always)]
    pub(super) fn take_due(&mut self, state: usize, before: Clock, time: u64) -> Reentered {
        let timer = (before, &self.program.nodes[state].lookup.timed[..]);
        let is_enabled = |run: &mut Self, edge| run.is_enabled(edge, Search::ALONE);
        self.take_timed((state, time), timer, is_enabled, |run, time| run.work_inside(state, time))
    }
}

/// What a timed transition that is `due` leaves of `time`, if its timer stood at `before`. One that
/// has waited for its guard is taken at the end of the tick, as the state has worked.
#[inline(always)]
pub(crate) fn time_after(before: Clock, due: u64, time: u64) -> u64 {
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
        wind_timer((words, self.words.timer?), self.lookup.due, time)
    }
}

/// The same for the timer in `words[at..]`, which shows `earliest` when its first transition is due and
/// `latest` when its last is.
#[inline(always)]
pub(crate) fn wind_timer(
    (words, at): (&mut [u32], usize),
    [earliest, latest]: [u64; 2],
    time: u64,
) -> Option<Clock> {
    let words = engine::clock_words(words, at);
    let before = Clock(wide(words, 0));
    let after = before.after(time).0;
    // It stops at its last transition, so that a state that stays has the same run state.
    set_wide(words, 0, after.min(latest));
    (after >= earliest).then_some(before)
}
