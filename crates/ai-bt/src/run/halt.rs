//! How nodes end. The rule is written once: a node that finishes or is halted halts whatever still
//! runs below it, and forgets its progress.

use ai_core::{
    Note, Site, Status,
    engine::{self, Host},
};

use super::{DynRun, IDLE, Run, program::Work};
use crate::{
    model::{Kind, Upkeep},
    nodes::spec::Flow,
};

impl<H: Host + ?Sized> Run<'_, H> {
    #[inline(always)]
    pub fn finish(&mut self, node: usize, status: Status) {
        *self.lane_word(node) = IDLE;
        self.forget(node);
        self.host.note(Note::Finished { part: node, status });
    }

    /// `node` ends without a result.
    pub fn skip(&mut self, node: usize) {
        *self.lane_word(node) = IDLE;
        self.forget(node);
        self.host.note(Note::Skipped { part: node });
    }

    /// Halts the lane that starts at `top`, and forgets how it ended if it did.
    pub fn halt_lane(&mut self, top: usize) {
        self.abort(top);
        *self.lane_word(top) = IDLE;
    }

    /// Halts `node`, which holds its lane's tip if there is one, from the inside out.
    pub fn abort(&mut self, node: usize) {
        let Some(tip) = self.tip(node) else { return };
        self.halt_action(tip);
        *self.lane_word(tip) = IDLE;
        for part in self.program.path(tip, node) {
            if self.program.ops[part].acts_on_halt {
                self.erased(|run| run.act_on_halt(part, tip));
            }
            self.forget(part);
            self.host.note(Note::Exited { part });
        }
    }

    /// Halts the actions in and below the lane of `top`, and keeps everything else.
    pub fn suspend_lane(&mut self, top: usize) {
        let Some(tip) = self.tip(top) else { return };
        self.halt_action(tip);
        if self.program.ops[tip].flow == Flow::Fork {
            let lanes = if self.program.is_pending(self.words, tip) { 1 } else { usize::MAX };
            self.program.children(tip).take(lanes).for_each(|child| self.suspend_lane(child));
        }
    }

    fn halt_action(&mut self, node: usize) {
        let op = &self.program.ops[node];
        if let Work::Action(action) = op.work {
            engine::halt_action(self.host, (node, action), (self.words, op.lane + 1));
        }
    }

    #[inline(always)]
    fn forget(&mut self, node: usize) {
        let op = &self.program.ops[node];
        if !op.passing_words.is_empty() {
            self.words[op.passing_words.clone()].fill(0);
        }
        if op.has_more_to_end {
            self.clean_up(node);
        }
    }

    #[inline(never)]
    fn clean_up(&mut self, node: usize) {
        let op = &self.program.ops[node];
        if self.program.is_pending(self.words, node) {
            self.halt_lane(node + 1);
        } else if op.flow == Flow::Fork {
            self.program.children(node).for_each(|child| self.halt_lane(child));
        }
        self.words[op.extra_words.clone()].fill(0);
        op.forgets.iter().for_each(|&(_, slot)| self.program.reset_slot(self.host.values(), slot));
        if let Some(nest) = op.nest().filter(|_| self.host.has_store()) {
            self.host.as_dyn().end_inner(nest);
        }
        if let Some(action) = op.clean_up {
            self.host.perform(Site::Part(node), action);
        }
    }
}

impl DynRun<'_> {
    /// What `node` does when it is halted, and not when it finishes. Its lane's tip was `tip`.
    fn act_on_halt(&mut self, node: usize, tip: usize) {
        match self.program.ops[node].kind {
            Kind::Decorator(_) => _ = self.start_countdown(node),
            Kind::Conditional(_) => _ = self.run_script(node),
            Kind::Upkeep(Upkeep::CleanUp) => self.owe_clean_up(node),
            Kind::Upkeep(_) => self.catch_on_halt(node, tip),
            _ => unreachable!("no other kind says that it acts on a halt"),
        }
    }
}
