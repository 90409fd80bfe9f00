//! Short cuts through a chart's tick. None changes what a chart does.
//!
//! In most ticks no guard holds and one action or timer goes on, and in most others there is one
//! [`DirectStep`] to a sibling state. That needs none of a [`Run`]'s scratch lists, so a run is set
//! up only when something more happens, and goes on from there. An observed tick takes no short cut.

use ai_core::{
    Agent, Cause, Status,
    engine::{self, Clock, Host, Leaves, Link, set_wide},
};

use super::{
    Choice, Run, Shape, Taken,
    candidates::Occasion,
    program::{Edge, Node, Program, ROOT, ROOT_LANE, Trigger, pack},
    work::time_after,
};
use crate::model::Kind;

#[derive(Clone, Debug, Default)]
pub(crate) struct ShortCuts {
    /// Whether a tick can begin on the fast path in this state: it is atomic and not final, no state
    /// round it has work to do, and what it polls has targets and leaves the stack alone.
    is_simple: bool,
    /// The direct steps that are sure to be taken when its action fails and when it succeeds.
    on_result: [Option<DirectStep>; 2],
    /// Its one timed transition, if that is a direct step with no guard.
    on_timer: Option<DirectStep>,
}

/// A transition from a simple state to a simple sibling, with nothing to do on the way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DirectStep {
    edge: usize,
    to: usize,
    next_tick: bool,
}

/// What has happened in a simple state, and may lead out of it.
#[derive(Clone, Copy)]
enum Happening {
    /// The guard of this transition holds.
    Guard(usize),
    /// The action of this state has ended, and left this much time.
    Result(usize, Status, u64),
    /// The timer of this state, which stood at this before the tick, is due.
    Timer(usize, Clock),
}

/// How far a tick has got on the fast path.
#[derive(Clone, Copy)]
struct Progress<'a> {
    dt: u64,
    /// What the active state gets of the tick.
    time: u64,
    taken: Option<&'a DirectStep>,
}

impl Program {
    pub(super) fn find_short_cuts(&mut self) {
        for state in 0..self.nodes.len() {
            let node = &self.nodes[state];
            let polled = node.lookup.candidates[Occasion::Poll as usize];
            self.nodes[state].short_cuts.is_simple = self.is_atomic(state)
                && node.kind == Kind::Plain
                && self.nodes[node.parent].lookup.busy[0] == ROOT
                && self.nodes[ROOT].words.timer.is_none()
                && polled.are_plain
                && polled.outer.is_none();
        }
        for edge in 0..self.edges.len() {
            self.edges[edge].sibling = self.sibling(edge);
            self.edges[edge].direct = self.direct_step(edge);
        }
        for Node { lookup, short_cuts, .. } in &mut self.nodes {
            // A chain that ends where it starts has no condition to read.
            let sure = |chain: Link| self.edges[chain.owner()?].direct;
            short_cuts.on_result = [Occasion::Failure, Occasion::Success].map(|occasion| {
                let candidates = lookup.candidates[occasion as usize];
                sure(candidates.own).filter(|_| candidates.any == Link::END)
            });
            // A timer stops one short of the longest time, so that is never due.
            if let [(time, edge)] = lookup.timed[..]
                && time < u64::MAX
            {
                short_cuts.on_timer = sure(self.edges[edge].links.guard);
            }
        }
    }

    fn direct_step(&self, edge: usize) -> Option<DirectStep> {
        let Edge { source, targets, domain, effects, options, .. } = &self.edges[edge];
        let &[to] = &targets[..] else { return None };
        let is_near = |node: &Node| node.short_cuts.is_simple && Some(node.parent) == *domain;
        let (from, target, next_tick) = (&self.nodes[*source], &self.nodes[to], options.next_tick);
        let is_silent = from.on_exit.is_empty() && effects.is_empty() && target.on_enter.is_empty();
        // One that returns to its own state may close a ring.
        let moves_on = to != *source || next_tick;
        let has_stack = self.stack.capacity > 0 || options.stack.is_some();
        (is_near(from) && is_near(target) && is_silent && moves_on && !has_stack)
            .then_some(DirectStep { edge, to, next_tick })
    }

    /// Plays a tick of `dt` that nobody observes. Gives the chart's status, and the time that it leaves.
    #[inline(always)]
    pub(crate) fn tick<G: Agent>(
        &self,
        words: &mut [u32],
        (leaves, agent): (&Leaves<G::Condition, G::Action>, &mut G),
        dt: u64,
    ) -> (Status, u64) {
        let mut progress = Progress { dt, time: dt, taken: None };
        let is_queued = self.queue.capacity > 0 && words[self.queue.start] != 0;
        let happening = loop {
            // Each path has a host of its own, so that only the general one has to be in memory.
            let unseen = &mut ();
            let host = &mut leaves.host_of::<false, _, _>(agent, unseen, None);
            let Some(state) = self.root_tip(words) else { break None };
            let node = &self.nodes[state];
            if !node.short_cuts.is_simple || is_queued {
                break None;
            }
            let Some((happening, direct, left)) =
                self.simple_turn(state, words, host, progress.time)
            else {
                return (Status::Running, 0);
            };
            let Some(direct) = direct.as_ref().filter(|_| progress.taken.is_none()) else {
                break Some(happening);
            };
            node.halt_action(state, words, host);
            if let Some(timer) = node.words.timer {
                set_wide(words, timer, Clock::STOPPED.0);
            }
            words[ROOT_LANE] = pack(direct.to);
            if direct.next_tick {
                return (Status::Running, 0);
            }
            (progress.time, progress.taken) = (left, Some(direct));
        };
        self.leave_fast_path(
            words,
            &mut leaves.host_of::<false, _, _>(agent, &mut (), None),
            progress,
            happening,
        )
    }

    /// Polls the simple `state` and gives it `time`. If something happens: what, the direct step
    /// that would follow, and the time that is left.
    #[inline(always)]
    fn simple_turn(
        &self,
        state: usize,
        words: &mut [u32],
        host: &mut (impl Host + ?Sized),
        time: u64,
    ) -> Option<(Happening, &Option<DirectStep>, u64)> {
        let node @ Node { lookup, short_cuts, .. } = &self.nodes[state];
        let polled = &lookup.candidates[Occasion::Poll as usize];
        let mut poll = |chain| self.first_to_hold((chain, Link::WHOLE), words, host);
        if let Some(edge) = poll(polled.any).or_else(|| poll(polled.own)) {
            return Some((Happening::Guard(edge), &self.edges[edge].direct, time));
        }
        if let Some(action) = &node.action {
            let (clock, mut left) = ((&mut *words, node.words.slot), time);
            let status = engine::run_action(host, (state, action.index), clock, &mut left);
            if status != Status::Running {
                let direct = &short_cuts.on_result[usize::from(status == Status::Success)];
                return Some((Happening::Result(state, status, left), direct, left));
            }
        }
        let before = node.wind_timer(words, time)?;
        let left = time_after(before, Clock(lookup.due[0]).age(), time);
        Some((Happening::Timer(state, before), &short_cuts.on_timer, left))
    }

    /// Plays the rest of the tick by the general rules, from the phase that it has reached.
    #[inline(never)]
    fn leave_fast_path(
        &self,
        words: &mut [u32],
        host: &mut impl Host,
        Progress { dt, time, taken }: Progress<'_>,
        happening: Option<Happening>,
    ) -> (Status, u64) {
        let taken_so_far = &mut Taken::new();
        let mut run = Run::new(self, words, host, taken_so_far, dt);
        run.left = time;
        if let Some(&DirectStep { edge, to, .. }) = taken {
            let key = |state: usize| self.nodes[state].lookup.key;
            let Edge { source, domain, .. } = self.edges[edge];
            run.taken.add(Choice::new(edge, domain), Some(key(source) ^ key(to)));
            run.taken.note_progress(time < dt);
        }
        let has_worked =
            taken.is_some_and(|own| !matches!(self.edges[own.edge].trigger, Trigger::Polled));
        let time_for_work = match happening {
            None => {
                run.react();
                Some(dt)
            }
            Some(Happening::Guard(edge)) => {
                run.take_several(&[Choice::new(edge, self.edges[edge].domain)], Cause::Guard, ROOT);
                run.settle_again(ROOT);
                if !has_worked {
                    run.deliver(0);
                }
                Some(time)
            }
            Some(Happening::Result(state, status, left)) => {
                run.left = left;
                let reentered = run.take_result((state, time), status);
                reentered.or_else(|| run.run_timer(state, time)).map(|_| run.left)
            }
            Some(Happening::Timer(state, before)) => {
                run.take_due(state, before, time).map(|_| run.left)
            }
        };
        if let Some(time) = time_for_work {
            run.work_all(time);
        }
        run.end_tick()
    }
}
