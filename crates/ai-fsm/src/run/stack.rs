//! The stack. A frame belongs to the domain of its push, so regions push and pop on their own.

use super::{
    Choice, Mode, Run,
    program::{Record, pack},
};
use crate::model::Stack;

impl<H: Mode + ?Sized> Run<'_, H> {
    pub fn has_room_to_push(&self, edge: usize, chosen: &[Choice]) -> bool {
        let program = self.program;
        let is_other_push = |choice: &&Choice| {
            choice.edge() != edge && program.edges[choice.edge()].options.stack == Some(Stack::Push)
        };
        program.stack.len(self.words) + chosen.iter().filter(is_other_push).count()
            < program.stack.capacity
    }

    pub(super) fn push(&mut self, domain: usize) -> Record {
        let program = self.program;
        let index = program.stack.len(self.words);
        self.words[program.stack.at(index)] = pack(domain);
        let frame = program.frame(self.words, index);
        program.write_record(self.words, frame);
        frame
    }

    /// The frame that a pop from `state` returns to.
    #[inline]
    pub(super) fn frame_for(&self, state: usize) -> Option<usize> {
        let program = self.program;
        let holds =
            |&index: &usize| program.contains(program.frame(self.words, index).owner, state);
        (0..program.stack.len(self.words)).rev().find(holds)
    }

    /// Forgets what was pushed inside the states that a transition with `domain` leaves, and with
    /// `inclusive` in `domain` itself. Frames under a wider push are part of that one's place.
    #[inline(never)]
    pub fn drop_frames(&mut self, domain: usize, inclusive: bool) {
        let program = self.program;
        for index in (0..program.stack.len(self.words)).rev() {
            let owner = program.frame(self.words, index).owner;
            if program.contains(domain, owner) && (inclusive || owner != domain) {
                program.stack.remove(self.words, index);
            } else if program.contains(owner, domain) {
                return;
            }
        }
    }
}
