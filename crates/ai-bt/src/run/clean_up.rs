//! Clean-ups that take time. A halt cannot wait, so it leaves the clean-up *pending*: its lane has
//! words of its own and goes on at the end of each tick, while other work is held back.

use ai_core::Status::{self, Running, Success};

use super::{DynRun, FAILED, IDLE, Program, ROOT_LANE, SUCCEEDED, Step};
use crate::model::Kind;

/// An action that starts looks at every clean-up, so a tree may have only so many.
pub const MOST_CLEAN_UPS: usize = 1_000;

// The bits of the word of a `with_clean_up` node.
pub const PENDING: u32 = 1;
/// So that a clean-up which is halted after its turn does not get another in the same tick.
const HAD_TURN: u32 = 2;

impl Program {
    /// The child of `node` that cleans up.
    pub fn clean_up_of(&self, node: usize) -> usize {
        self.ops[node + 1].end
    }

    pub fn is_pending(&self, words: &[u32], node: usize) -> bool {
        self.ops[node].memory == crate::nodes::spec::Memory::CleanUp
            && words[self.ops[node].slot] & PENDING != 0
    }

    /// The nodes whose clean-ups are pending, the last first, and so inner ones before outer ones.
    pub fn pending(&self, words: &[u32]) -> impl Iterator<Item = usize> {
        self.clean_ups.iter().rev().copied().filter(move |&node| self.is_pending(words, node))
    }

    /// Whether the active `node` has something to clean up. It has not while it only waits for the
    /// clean-up of its last run.
    pub fn has_begun(&self, words: &[u32], node: usize) -> bool {
        self.children(node).any(|child| words[self.ops[child].lane] != IDLE)
    }

    /// Whether `leaf` may not start yet.
    pub fn is_held(&self, words: &[u32], leaf: usize) -> bool {
        if self.ops[leaf].needs_clock() && self.clock(words, leaf).is_running() {
            return false;
        }
        let waits_for = |node: usize| {
            let both = self.path(node, 0).find(|&at| self.contains(at, leaf)).unwrap_or(0);
            !matches!(self.ops[both].kind, Kind::Parallel(_))
        };
        // A clean-up waits only for those inside its own node.
        let own = self.pending(words).find(|&node| self.contains(self.clean_up_of(node), leaf));
        let counts = |node| own.is_none_or(|own| node != own && self.contains(own, node));
        self.pending(words).any(|node| counts(node) && waits_for(node))
    }
}

impl DynRun<'_> {
    /// A whole tick of a tree that has such clean-ups. A root that finishes keeps its result in its
    /// lane's word until none is pending.
    pub(super) fn tick_with_clean_ups(&mut self) -> Status {
        let program = self.program;
        let mut status = match self.words[ROOT_LANE] {
            mark @ (SUCCEEDED | FAILED) => (mark == SUCCEEDED).into(),
            _ => self.any_lane(0).unwrap_or(Success),
        };
        let mut left = self.left;
        for &node in program.clean_ups.iter().rev() {
            if *self.word(node) == PENDING {
                self.left = self.dt;
                let has_ended = self.child_turn(program.clean_up_of(node)) != Step::Done(Running);
                if has_ended {
                    self.end_clean_up(node);
                }
                left = left.min(self.left);
            }
        }
        program.clean_ups.iter().for_each(|&node| *self.word(node) &= PENDING);
        if status != Running && program.pending(self.words).next().is_some() {
            self.words[ROOT_LANE] = if status == Success { SUCCEEDED } else { FAILED };
            status = Running;
        } else if status != Running {
            self.words[ROOT_LANE] = IDLE;
        }
        self.left = left;
        status
    }

    /// The tick of a `with_clean_up` node that has not been halted.
    pub fn clean_up_tick(&mut self, node: usize) -> Step {
        let (body, clean_up) = (node + 1, self.program.clean_up_of(node));
        if self.program.is_pending(self.words, node) {
            return Step::Done(Running);
        }
        if !matches!(*self.lane_word(body), SUCCEEDED | FAILED) && self.tip(clean_up).is_none() {
            let had_begun = self.tip(body).is_some();
            match self.child_turn(body) {
                Step::Done(Running) => return Step::Done(Running),
                Step::Done(Success) => *self.lane_word(body) = SUCCEEDED,
                Step::Done(_) => *self.lane_word(body) = FAILED,
                skipped => {
                    *self.word(node) |= if had_begun { PENDING } else { 0 };
                    return skipped;
                }
            }
        }
        *self.word(node) |= HAD_TURN;
        match self.child_turn(clean_up) {
            Step::Done(Running) => Step::Done(Running),
            _ => {
                *self.word(node) = 0;
                Step::Done((*self.lane_word(body) != FAILED).into())
            }
        }
    }

    /// `node` is halted.
    pub(super) fn owe_clean_up(&mut self, node: usize) {
        if self.program.has_begun(self.words, node) {
            *self.word(node) |= PENDING;
        }
    }

    /// Gives each pending clean-up one turn with no time, and halts it.
    pub(super) fn hurry_clean_ups(&mut self) {
        while let Some(node) = { self.program.pending(self.words).next() } {
            self.hurry(self.program.clean_up_of(node));
            self.end_clean_up(node);
        }
    }

    /// The pending clean-up of `node` has ended, and with it all that was kept until `node` ends.
    fn end_clean_up(&mut self, node: usize) {
        *self.word(node) = 0;
        for &(_, slot) in &self.program.ops[node].forgets {
            self.program.reset_slot(self.host.values(), slot);
        }
    }

    /// The same for the branch `top`. Nothing outside it may be running in its lane.
    pub fn hurry(&mut self, top: usize) {
        let (left, just_started) = (core::mem::take(&mut self.left), self.just_started);
        // A countdown that starts in this turn is still counted from now.
        self.dt -= left;
        self.child_turn(top);
        self.halt_lane(top);
        (self.dt, self.left, self.just_started) = (self.dt + left, left, just_started);
    }
}
