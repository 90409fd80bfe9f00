//! What each node does when a child is skipped: when it neither succeeds nor fails.

use ai_core::Status::{Failure, Running, Success};

use crate::{
    model::{Chain, Kind, Pick, Reactive, Scripted, Upkeep},
    run::{DynRun, ForkTick, Step},
};

impl DynRun<'_> {
    /// `child` of `node`, in the same lane, has been skipped.
    pub fn after_skip(&mut self, node: usize, child: usize) -> Step {
        let (program, op) = (self.program, &self.program.ops[node]);
        let goes_on_after = match &op.kind {
            Kind::Chain(Chain::Sequence | Chain::MemorySequence | Chain::AsyncSequence)
            | Kind::Pick(Pick::ShuffledSequence) => Success,
            Kind::Chain(Chain::Fallback | Chain::AsyncFallback)
            | Kind::Pick(Pick::ShuffledFallback | Pick::Weighted | Pick::Utility) => Failure,
            Kind::Upkeep(Upkeep::TryCatch { .. }) if program.next_sibling(child).is_none() => {
                return Step::Done(Failure);
            }
            Kind::Upkeep(Upkeep::TryCatch { .. }) => Success,
            Kind::Scripted(Scripted::ForEach { .. }) => return Step::Done(Running),
            // Every other node is skipped with its child.
            _ => return Step::Skipped,
        };
        let count = self.words[op.extra_words.clone()].first_mut().map(|count| {
            *count += 1;
            *count as usize
        });
        let step = match (&op.kind, program.next_sibling(child)) {
            // These would wait for the next tick after a child that took no time.
            (Kind::Chain(kind), Some(next)) => {
                if *kind == Chain::MemorySequence {
                    *self.word(node) = (next - node - 1) as u32;
                }
                Step::Child(next)
            }
            _ => self.after_child(node, child, goes_on_after),
        };
        if count.is_some() && count == op.passes_over { Step::Skipped } else { step }
    }

    /// The same for a fork that is ticked step by step.
    pub fn fork_skip(&mut self, fork: &mut ForkTick, child: usize) -> Step {
        let (op, next) = (&self.program.ops[fork.node], self.program.next_sibling(child));
        fork.skipped += 1;
        match &op.kind {
            Kind::Parallel(kind) => self.parallel_skip(kind, fork, next),
            Kind::Reactive(_) if Some(fork.skipped) == op.passes_over => Step::Skipped,
            Kind::Reactive(Reactive::Sequence) => Step::child_or(next, Success),
            Kind::Reactive(Reactive::Fallback) => Step::child_or(next, Failure),
            Kind::Reactive(Reactive::Interrupt) if let Some(body) = next => Step::Child(body),
            _ => Step::Skipped,
        }
    }
}
