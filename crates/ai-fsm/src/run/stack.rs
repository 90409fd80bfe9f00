//! The stack. A frame belongs to the domain of its push, so regions push and pop on their own.

use super::{Choice, Record, Run, Steps, program::pack};
use crate::model::Stack;

impl<H: ?Sized, P: Steps<H>> Run<'_, H, P> {
    pub(super) fn has_room_to_push(&self, edge: usize, chosen: &[Choice]) -> bool {
        let program = self.program;
        let is_other_push = |choice: &&Choice| {
            choice.edge() != edge && program.route(choice.edge()).options.stack == Some(Stack::Push)
        };
        program.stack().len(self.words()) + chosen.iter().filter(is_other_push).count()
            < program.stack().capacity
    }

    pub(super) fn push(&mut self, domain: usize) -> Record {
        let (program, words) = (self.program, self.words.as_mut());
        let index = program.stack().len(words);
        words[program.stack().at(index)] = pack(domain);
        let frame = program.frame(words, index);
        program.write_record(words, frame);
        frame
    }

    /// The frame that `edge` returns to, if it is a pop and there is one.
    #[inline(always)]
    pub(super) fn frame_for(&self, edge: usize) -> Option<usize> {
        let (program, route) = (self.program, self.program.route(edge));
        if program.stack().capacity == 0 || route.options.stack != Some(Stack::Pop) {
            return None;
        }
        let holds = |&index: &usize| {
            program.contains(program.frame(self.words(), index).owner, route.source)
        };
        (0..program.stack().len(self.words())).rev().find(holds)
    }

    /// Forgets what was pushed inside the states that a transition with `domain` leaves, and with
    /// `inclusive` in `domain` itself. Frames under a wider push are part of that one's place.
    #[inline(always)]
    pub(crate) fn drop_frames(&mut self, domain: usize, inclusive: bool) {
        let stack = self.program.stack();
        if stack.capacity > 0 && self.words()[stack.start] != 0 {
            self.aside(|run| run.drop_some_frames(domain, inclusive));
        }
    }

    #[inline(never)]
    fn drop_some_frames(&mut self, domain: usize, inclusive: bool) {
        let (program, words) = (self.program, self.words.as_mut());
        for index in (0..program.stack().len(words)).rev() {
            let owner = program.frame(words, index).owner;
            if program.contains(domain, owner) && (inclusive || owner != domain) {
                program.stack().remove(words, index);
            } else if program.contains(owner, domain) {
                return;
            }
        }
    }
}
