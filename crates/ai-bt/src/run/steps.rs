//! Leaves, and the nodes that run one child at a time.

use ai_core::{
    Agent, Note, Observer, Refusal, Site,
    Status::{self, Failure, Running, Success},
    engine::{self, Clock, Link, set_wide, wide},
    limits::STEPS_PER_TICK,
};

use super::{Run, Step};
use crate::{
    Abort,
    kind::{Kind, NEVER, Pace},
    program::{FAILED, IDLE, SUCCEEDED},
};

impl<G: Agent, O: Observer<G::Condition, G::Action>> Run<'_, G, O> {
    /// `node` has just [started](Self::start).
    #[inline(always)]
    pub fn begin(&mut self, node: usize) -> Step {
        let op = &self.program.ops[node];
        if let Some(status) = self.work(node) {
            return Step::Done(status);
        }
        match op.kind {
            Kind::Perform(ref action) => {
                self.perform(node, action);
                Step::Done(Success)
            }
            Kind::Check(_) => Step::Done(self.holds(node).into()),
            Kind::Constant(status) | Kind::Loop { on: Some(status), times: Some(0), .. } => {
                Step::Done(status)
            }
            Kind::Chain { on } => {
                self.program.first_child(node).map_or(Step::Done(on), Step::Child)
            }
            Kind::Priority => self
                .read(op.jumps.guard, Link::WHOLE)
                .owner()
                .map_or(Step::Done(Failure), Step::Child),
            Kind::Cooldown(_) if wide(self.words, op.slot) > self.dt - self.left => {
                Step::Done(Failure)
            }
            Kind::RunOnce { then } if self.words[op.slot] != IDLE => {
                Step::Done(then.unwrap_or((self.words[op.slot] == SUCCEEDED).into()))
            }
            _ => self.descend(node),
        }
    }

    /// `node` is its lane's tip, and has its turn.
    #[cfg(feature = "bonsai")]
    pub fn resume(&mut self, node: usize) -> Step {
        match self.work(node) {
            Some(status) => Step::Done(status),
            None => self.descend(node),
        }
    }

    /// The turn of an action or a wait. These are tested for first, since they are most of all turns.
    #[inline(always)]
    pub(super) fn work(&mut self, node: usize) -> Option<Status> {
        let op = &self.program.ops[node];
        match op.kind {
            Kind::Action(ref action) => Some(engine::run_action(
                (self.agent, self.observer),
                (node, action),
                (self.words, op.lane + 1),
                &mut self.left,
            )),
            Kind::Wait(time) => Some(if self.time_is_up(node, time) { Success } else { Running }),
            _ => None,
        }
    }

    #[inline(never)]
    pub(super) fn descend(&mut self, node: usize) -> Step {
        let op = &self.program.ops[node];
        match op.kind {
            Kind::Fork(_) => Step::Fork,
            Kind::Pick { on, by } => self.pick(node, by).map_or(Step::Done(on), Step::Child),
            Kind::MemorySequence => match self.program.first_child(node) {
                Some(first) => Step::Child(first + self.words[op.slot] as usize),
                None => Step::Done(Success),
            },
            _ => Step::Child(node + 1),
        }
    }

    /// `child` of `node` has finished with `status`. A plain sequence or fallback is never asked:
    /// its steps are in the jumps, or are bonsai's own.
    #[inline(never)]
    pub fn next(&mut self, node: usize, child: usize, status: Status) -> Step {
        let op = &self.program.ops[node];
        let done = Step::Done(status);
        match op.kind {
            // Each draw looks at every child, so a tick has only so many.
            Kind::Pick { on, .. } if status == on => {
                if self.may_go_round(node) {
                    self.descend(node)
                } else {
                    Step::Done(Running)
                }
            }
            Kind::MemorySequence if status == Success => {
                let next = self.program.next_sibling(child);
                self.words[op.slot] = next.map_or(0, |next| next - node - 1) as u32;
                match next {
                    Some(_) if self.took_no_time(child) => Step::Done(Running),
                    next => next.map_or(done, Step::Child),
                }
            }
            Kind::IfElse if child == node + 1 => {
                self.outcome_branch(node, status).map_or(done, Step::Child)
            }
            Kind::Loop { on, times, pace } if on.is_none_or(|on| on == status) => {
                if let Some(times) = times {
                    self.words[op.slot] += 1;
                    if self.words[op.slot] >= times {
                        return done;
                    }
                }
                let waits = pace == Pace::NextTick
                    || (pace == Pace::Steady && self.took_no_time(child))
                    || !self.may_go_round(node);
                if waits { Step::Done(Running) } else { Step::Child(child) }
            }
            Kind::Map { success, failure } => {
                Step::Done(if status == Success { success } else { failure })
            }
            Kind::Cooldown(time) => {
                self.start_cooldown(node, time);
                done
            }
            Kind::RunOnce { .. } => {
                self.words[op.slot] = if status == Success { SUCCEEDED } else { FAILED };
                done
            }
            _ => done,
        }
    }

    /// Asks the guards that may abort the branch round the running `node`. If one does, the branch
    /// is halted, and its priority is returned with its new choice.
    #[inline(always)]
    pub fn challenge(&mut self, node: usize) -> Option<(usize, Step)> {
        let rivals = &self.program.ops[node].jumps.rivals;
        let end = self.read(rivals.start, rivals.floor);
        if end == rivals.quiet { None } else { self.copy().choose_again(node, end) }
    }

    #[inline(never)]
    fn choose_again(&mut self, node: usize, end: Link) -> Option<(usize, Step)> {
        let ops = &self.program.ops;
        let branch = ops[node].branch?;
        let priority = ops[branch].parent;
        let higher = end.owner().filter(|&winner| winner < branch);
        if higher.is_none()
            && matches!(ops[branch].kind, Kind::Branch(_, Abort::Own))
            && self.holds(branch)
        {
            return None;
        }
        self.abort(branch);
        let asked_already = |other: usize| {
            other == branch
                || matches!(ops[other].kind, Kind::Branch(_, abort) if other < branch && abort.lower())
        };
        let mut others = self.program.children(priority).filter(|&other| !asked_already(other));
        let chosen = higher.or_else(|| others.find(|&other| self.holds(other)));
        Some((priority, chosen.map_or(Step::Done(Failure), Step::Child)))
    }

    /// The child of a test-then-else node that follows from the test's `status`.
    pub(super) fn outcome_branch(&self, node: usize, status: Status) -> Option<usize> {
        self.program.children(node).nth(if status == Success { 1 } else { 2 })
    }

    /// Spends what is left on the timer of `node`, and gives back any that goes beyond `time`.
    #[inline(always)]
    pub(super) fn time_is_up(&mut self, node: usize, time: u64) -> bool {
        let words = &mut self.words[self.program.ops[node].lane + 1..][..2];
        // An endless wait does not count, so that its state stays the same from tick to tick.
        let age =
            if time == NEVER { 0 } else { Clock(wide(words, 0)).age().saturating_add(self.left) };
        let is_up = age >= time;
        if is_up {
            // A handover can bring a timer that is already past this tree's time.
            self.left = (age - time).min(self.left);
        }
        set_wide(words, 0, if is_up { Clock::STOPPED } else { Clock::running(age) }.0);
        is_up
    }

    /// Its end is counted from the start of this tick, since all of the tick is taken off later.
    pub(super) fn start_cooldown(&mut self, node: usize, time: u64) {
        set_wide(self.words, self.program.ops[node].slot, time.saturating_add(self.dt - self.left));
    }

    fn took_no_time(&self, child: usize) -> bool {
        self.fresh.left == self.left && self.fresh.depth <= self.program.ops[child].depth
    }

    pub(super) fn may_go_round(&mut self, node: usize) -> bool {
        self.rounds += 1;
        if self.rounds == STEPS_PER_TICK {
            self.observer
                .note(Note::Refused { site: Site::Part(node), why: Refusal::TooManySteps });
        }
        self.rounds < STEPS_PER_TICK
    }
}
