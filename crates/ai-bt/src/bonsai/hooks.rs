//! The nodes that bonsai lacks. Their hooks ask the compiled runner's rules which child is next.

use ai_core::Status::{self, Running, Success};

use super::leaves::{Ticking, open};
use crate::{
    nodes::spec::Flow,
    run::{IDLE, Step},
};

#[derive(Clone, Copy, Debug)]
pub(super) enum Hook {
    /// Succeeds if the node chose this child.
    Chose(usize),
    /// Succeeds if the node has chosen another child, and fails if it has finished.
    Again,
    Outcome,
    Open,
    /// Runs beside this child of a fork. Mutes it if it is not its turn, and resets it after a halt.
    Admit(usize),
    Close,
}

impl Ticking<'_> {
    pub fn hook(&mut self, node: usize, hook: Hook) -> Status {
        let memo = &mut self.memos[node];
        match hook {
            Hook::Chose(child) => (memo.step == Some(Step::Child(child))).into(),
            Hook::Again => match memo.step {
                // It has waited for this tick.
                None => {
                    *self.run.lane_word(node) = IDLE;
                    memo.step = Some(self.run.turn(node));
                    Success
                }
                Some(Step::Done(Running)) => {
                    memo.step = None;
                    self.stand(node, Running)
                }
                Some(step) => matches!(step, Step::Child(_)).into(),
            },
            Hook::Outcome => (memo.step == Some(Step::Done(Success))).into(),
            Hook::Open => {
                let fork = memo.fork.insert(self.run.open_fork(node));
                memo.step = Some(self.run.fork_step(fork, None));
                Running
            }
            Hook::Admit(child) => self.admit(node, child),
            Hook::Close => {
                self.catch_up(node, usize::MAX);
                self.run.close_fork(open(&mut self.memos[node]));
                match self.memos[node].step {
                    Some(Step::Done(status)) if status != Running => status,
                    _ => self.stand(node, Running),
                }
            }
        }
    }

    /// Tells the rules of `node` that its `child` stands at `status`.
    pub fn tell_rules(&mut self, node: usize, child: usize, status: Status) {
        self.memos[child].started &= status == Running;
        self.memos[node].step = Some(if self.run.program.ops[node].flow == Flow::Fork {
            self.run.leave_lane();
            self.run.fork_step(open(&mut self.memos[node]), Some((child, status)))
        } else {
            self.run.after_child(node, child, status)
        });
    }

    fn admit(&mut self, fork: usize, child: usize) -> Status {
        self.catch_up(fork, child);
        let its_turn = self.memos[fork].step == Some(Step::Child(child));
        self.muted = if its_turn { 0..0 } else { child..self.run.program.ops[child].end };
        if !its_turn {
            return Running;
        }
        let was_halted = self.memos[child].started && self.run.tip(child).is_none();
        self.memos[child].started = !was_halted;
        if was_halted { Success } else { Running }
    }

    /// If bonsai has gone past the child whose turn it was, that child is still running.
    fn catch_up(&mut self, fork: usize, reached: usize) {
        if let Some(Step::Child(child)) = self.memos[fork].step
            && child < reached
        {
            self.tell_rules(fork, child, Running);
        }
    }
}
