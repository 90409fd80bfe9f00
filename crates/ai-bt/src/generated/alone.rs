//! The tick of a generated tree that needs nothing of the interpreter.

use ai_core::{
    Agent,
    Status::{self, Running},
    engine::{set_wide, wide},
    generated as calls,
    limits::STEPS_PER_TICK,
};

use super::{Node, Ticking};

pub struct Alone<'a, G, const WORDS: usize> {
    words: &'a mut [u32; WORDS],
    agent: &'a mut G,
    dt: u64,
    left: u64,
    rounds: usize,
}

impl<'a, G: Agent, const WORDS: usize> Alone<'a, G, WORDS> {
    #[inline(always)]
    pub fn new(words: &'a mut [u32; WORDS], agent: &'a mut G, dt: u64) -> Self {
        Self { words, agent, dt, left: dt, rounds: 0 }
    }

    /// Runs the `cooldowns` down. Gives the root's `status`, and the time that it leaves.
    #[inline(always)]
    pub fn finish<const N: usize>(self, status: Status, cooldowns: [Node; N]) -> (Status, u64) {
        for Node { slot, .. } in cooldowns {
            let left = wide(self.words, slot).saturating_sub(self.dt);
            set_wide(self.words, slot, left);
        }
        (status, if status == Running { 0 } else { self.left })
    }

    #[inline(always)]
    pub fn holds(&self, node: Node, condition: &G::Condition) -> bool {
        calls::check(self.agent, node.number, condition)
    }

    #[inline(always)]
    pub fn act(&mut self, node: Node, action: &G::Action) -> Status {
        let status = calls::run(
            self.agent,
            (node.number, action),
            (self.words, node.lane + 1),
            &mut self.left,
        );
        self.leave(node, status)
    }

    #[inline(always)]
    pub fn halt(&mut self, node: Node, action: &G::Action) {
        calls::halt(self.agent, (node.number, action), (self.words, node.lane + 1));
    }

    #[inline(always)]
    pub fn perform(&mut self, node: Node, action: &G::Action) -> Status {
        calls::perform(self.agent, node.number, action);
        Status::Success
    }
}

impl<G, const WORDS: usize> Ticking for Alone<'_, G, WORDS> {
    #[inline(always)]
    fn words(&mut self) -> &mut [u32] {
        self.words
    }

    #[inline(always)]
    fn left(&mut self) -> &mut u64 {
        &mut self.left
    }

    #[inline(always)]
    fn dt(&self) -> u64 {
        self.dt
    }

    #[inline(always)]
    fn may_go_round(&mut self, _: Node) -> bool {
        self.rounds += 1;
        self.rounds < STEPS_PER_TICK
    }
}
