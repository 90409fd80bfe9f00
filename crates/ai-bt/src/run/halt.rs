//! How nodes end. The rule is written once: a node that finishes or is halted halts whatever still
//! runs below it, and forgets its progress.

use ai_core::{
    Agent, Note, Observer, Status,
    engine::{self, Clock, set_wide},
};

use super::Run;
use crate::kind::Kind;

impl<G: Agent, O: Observer<G::Condition, G::Action>> Run<'_, G, O> {
    #[inline(always)]
    pub fn finish(&mut self, node: usize, status: Status) {
        self.clear_tip(node);
        self.forget(node);
        self.observer.note(Note::Finished { part: node, status });
    }

    /// Halts the lane that starts at `top`, and forgets how it ended if it did.
    pub fn halt_lane(&mut self, top: usize) {
        self.abort(top);
        self.clear_tip(top);
    }

    /// Halts `node`, which holds its lane's tip if there is one, from the inside out.
    pub(super) fn abort(&mut self, node: usize) {
        let Some(tip) = self.tip(node) else { return };
        self.stop_action(tip);
        self.clear_tip(tip);
        for part in self.program.path(tip, node) {
            if let Kind::Cooldown(time) = self.program.ops[part].kind {
                self.start_cooldown(part, time);
            }
            self.forget(part);
            self.observer.note(Note::Exited { part });
        }
    }

    /// Halts the actions in and below the lane of `top`, and keeps everything else.
    pub(super) fn suspend_lane(&mut self, top: usize) {
        let Some(tip) = self.tip(top) else { return };
        self.stop_action(tip);
        if let Kind::Fork(_) = self.program.ops[tip].kind {
            self.program.children(tip).for_each(|child| self.suspend_lane(child));
        }
    }

    fn stop_action(&mut self, node: usize) {
        let op = &self.program.ops[node];
        if let Kind::Action(action) = &op.kind {
            engine::halt_action(
                (self.agent, self.observer),
                (node, action),
                (self.words, op.lane + 1),
            );
        }
    }

    #[inline(always)]
    fn forget(&mut self, node: usize) {
        let op = &self.program.ops[node];
        if op.kind.is_timer() {
            set_wide(self.words, op.lane + 1, Clock::STOPPED.0);
        }
        if matches!(
            op.kind,
            Kind::Fork(_) | Kind::Finally(_) | Kind::Loop { .. } | Kind::Pick { .. }
        ) {
            self.clean_up(node);
        }
    }

    #[inline(never)]
    fn clean_up(&mut self, node: usize) {
        let op = &self.program.ops[node];
        match &op.kind {
            Kind::Fork(_) => self.program.children(node).for_each(|child| self.halt_lane(child)),
            Kind::Finally(action) => self.perform(node, action),
            _ => self.words[op.slot..op.slot + self.program.passing_words(node)].fill(0),
        }
    }
}
