//! How nodes end. The rule is written once: a node that finishes or is halted halts whatever still
//! runs below it, and forgets its progress.

use ai_core::{
    Note, Site, Status,
    engine::{self, Host},
};

use super::{IDLE, Run, program::Work};
use crate::nodes::spec::{Flow, Memory};

impl<H: Host + ?Sized> Run<'_, H> {
    #[inline(always)]
    pub fn finish(&mut self, node: usize, status: Status) {
        *self.lane_word(node) = IDLE;
        self.forget(node);
        self.host.note(Note::Finished { part: node, status });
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
            let op = &self.program.ops[part];
            if op.memory == Memory::Countdown {
                self.start_countdown(part, op.time);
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
            self.program.children(tip).for_each(|child| self.suspend_lane(child));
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
        if op.flow == Flow::Fork || op.clean_up.is_some() {
            self.clean_up(node);
        }
    }

    #[inline(never)]
    fn clean_up(&mut self, node: usize) {
        let op = &self.program.ops[node];
        if op.flow == Flow::Fork {
            self.program.children(node).for_each(|child| self.halt_lane(child));
        }
        if let Some(action) = op.clean_up {
            self.host.perform(Site::Part(node), action);
        }
    }
}
