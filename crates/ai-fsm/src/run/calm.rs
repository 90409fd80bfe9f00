//! The start of a tick, for as long as little happens in it.
//!
//! In most ticks no guard holds and one action or timer goes on, and in most others there is one
//! [`Hop`]. That needs none of a [`Run`]'s scratch lists, so a run is set up only when something
//! more happens, and goes on from there.

use ai_core::{
    Agent, Cause, Observer, Status,
    engine::{self, Clock, Link, set_wide},
};

use super::{Choice, Run, work::time_after};
use crate::{
    jumps::{Hop, Occasion},
    program::{Node, Program, ROOT, ROOT_LANE, pack},
    transition::Trigger,
};

/// Where a run has to take over.
#[derive(Clone, Copy)]
enum Stir {
    /// At the very start.
    Start,
    /// The guard of this transition holds.
    Guard(usize),
    /// The action of this state has ended, and left this much time.
    Result(usize, Status, u64),
    /// The timer of this state, which stood at this before the tick, is due.
    Timer(usize, Clock),
}

/// How far a tick has got.
#[derive(Clone, Copy)]
struct Progress<'a> {
    dt: u64,
    /// What the active state gets of the tick.
    time: u64,
    hopped: Option<&'a Hop>,
}

impl<C, A> Program<C, A> {
    /// Plays a tick of `dt`. Gives the chart's status, and the time that it leaves.
    #[inline(always)]
    pub fn tick<G: Agent<Condition = C, Action = A>, O: Observer<C, A>>(
        &self,
        words: &mut [u32],
        agent: &mut G,
        observer: &mut O,
        dt: u64,
    ) -> (Status, u64) {
        let mut progress = Progress { dt, time: dt, hopped: None };
        let is_queued = self.queue.capacity > 0 && words[self.queue.start] != 0;
        let stir = loop {
            let Some(state) = self.outermost_tip(words) else { break Stir::Start };
            let node = &self.nodes[state];
            if !node.jumps.is_simple || is_queued {
                break Stir::Start;
            }
            let Some((stir, hop, left)) = self.turn(state, words, agent, observer, progress.time)
            else {
                return (Status::Running, 0);
            };
            // An observer is told of every exit and entry, so it gets no hop.
            let Some(hop) = hop.as_ref().filter(|_| !O::LISTENS && progress.hopped.is_none())
            else {
                break stir;
            };
            node.halt_action(state, words, agent, observer);
            if let Some(timer) = node.words.timer {
                set_wide(words, timer, Clock::STOPPED.0);
            }
            words[ROOT_LANE] = pack(hop.to);
            if hop.next_tick {
                return (Status::Running, 0);
            }
            (progress.time, progress.hopped) = (left, Some(hop));
        };
        self.stirred_tick(words, agent, observer, progress, stir)
    }

    /// Polls the simple `state` and gives it `time`. If that stirs something: what, the hop that it
    /// would take, and the time that it leaves.
    #[inline(always)]
    fn turn<G: Agent<Condition = C, Action = A>>(
        &self,
        state: usize,
        words: &mut [u32],
        agent: &mut G,
        observer: &mut impl Observer<C, A>,
        time: u64,
    ) -> Option<(Stir, &Option<Hop>, u64)> {
        let node @ Node { jumps, .. } = &self.nodes[state];
        let ways = &jumps.ways[Occasion::Poll as usize];
        let mut poll = |chain| self.first_to_hold((chain, Link::WHOLE), words, agent, observer);
        if let Some(edge) = poll(ways.any).or_else(|| poll(ways.own)) {
            return Some((Stir::Guard(edge), &self.edges[edge].links.hop, time));
        }
        if let Some(action) = &node.action {
            let (clock, mut left) = ((&mut *words, node.words.slot), time);
            let status = engine::run_action((agent, observer), (state, action), clock, &mut left);
            if status != Status::Running {
                let hop = &jumps.result_hops[usize::from(status == Status::Success)];
                return Some((Stir::Result(state, status, left), hop, left));
            }
        }
        let before = node.wind_timer(words, time)?;
        let left = time_after(before, Clock(jumps.due[0]).age(), time);
        Some((Stir::Timer(state, before), &jumps.timer_hop, left))
    }

    #[inline(never)]
    fn stirred_tick<G: Agent<Condition = C, Action = A>>(
        &self,
        words: &mut [u32],
        agent: &mut G,
        observer: &mut impl Observer<C, A>,
        progress: Progress<'_>,
        from: Stir,
    ) -> (Status, u64) {
        let mut run = Run::new(self, words, agent, observer, progress.dt);
        run.tick(progress, from);
        let status = self.status(run.words);
        (status, if status == Status::Running { 0 } else { run.left })
    }
}

impl<G: Agent, O: Observer<G::Condition, G::Action>> Run<'_, G, O> {
    #[inline(always)]
    fn tick(&mut self, Progress { dt, mut time, hopped }: Progress<'_>, from: Stir) {
        let program = self.program;
        let has_queue = program.queue.capacity > 0;
        let mut has_worked = matches!(from, Stir::Result(..) | Stir::Timer(..));
        self.left = time;
        if let Some(hop) = hopped {
            self.recall(hop, time < dt);
            has_worked |= !matches!(program.edges[hop.edge].trigger, Trigger::Polled);
        }
        match from {
            Stir::Start => _ = self.start(),
            Stir::Guard(edge) => {
                let choice = Choice::new(edge, program.edges[edge].domain);
                self.take_several(&[choice], Cause::Guard, false);
            }
            Stir::Result(state, status, left) => {
                self.left = left;
                self.take_result(state, status, left < time);
                self.run_timer(state, time);
            }
            Stir::Timer(state, before) => self.take_timed(state, before, time),
        }
        let is_polling = matches!(from, Stir::Start | Stir::Guard(_));
        if is_polling {
            self.settle();
            if has_queue && !has_worked {
                self.deliver(0);
            }
        } else {
            time = self.left;
        }
        if self.cut.take().is_some() || is_polling {
            self.work_below(ROOT, time);
            self.run_timer(ROOT, dt);
        }
        if has_queue {
            self.deliver(dt);
            self.age_queue();
        }
    }

    /// Writes down a hop that came before this run, so that a ring is stopped at the same place.
    fn recall(&mut self, hop: &Hop, took_time: bool) {
        let Program { nodes, edges, .. } = self.program;
        let key = |state: usize| nodes[state].jumps.key;
        self.taken.push(hop.edge as u16);
        self.taken_from.push(key(edges[hop.edge].source) ^ key(hop.to));
        self.settled = took_time.into();
    }
}
