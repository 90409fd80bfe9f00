//! Moving running agents from a brain to an edited one.

#[cfg(feature = "serde")]
pub mod blueprint;
pub mod pairs;
mod report;

use alloc::{sync::Arc, vec::Vec};
use core::fmt;

pub use report::{Edit, EditKind, Loss, LossKind};

use crate::{
    Agent, RunState, WrongState,
    engine::{Host, Layout, Leaves},
};
use pairs::Item;

/// How the agents of one brain go on in an edited one. A tree's or a chart's `patch_from` makes it,
/// and matches the two brains once; it then serves any number of agents, on any thread.
///
/// | The edit | An agent who is there |
/// |---|---|
/// | Did not touch the part | Keeps its place, ages, counts, cooldowns, history, stack and queue |
/// | Changed an action or a wait | Has it halted, and starts the new one in the next tick |
/// | Removed the part, or moved it into a branch or a state that the agent is not in | Has its action halted and its clean-ups or exit actions performed, and starts again in the nearest ancestor that is left |
#[derive(Clone)]
pub struct Patch<C, A> {
    plan: Arc<dyn Plan>,
    /// Of the old brain. `None` where the game no longer has the action.
    old_actions: Vec<Option<A>>,
    new_leaves: Leaves<C, A>,
}

/// An engine's half of a [`Patch`]. Parts and actions are numbered as in the old brain.
pub trait Plan: Send + Sync {
    /// Those of the old brain and of the new.
    fn layouts(&self) -> [Layout; 2];

    /// The parts of the old brain.
    fn parts(&self) -> &[Item];

    /// What the edit did.
    fn edits(&self) -> Vec<Edit>;

    /// All that [`carry`](Self::carry) may leave behind.
    fn risks(&self) -> Vec<(LossKind, usize)>;

    /// Fills the fresh state `new` from `old`.
    fn carry(&self, old: &[u32], new: &mut [u32]) -> LeftBehind;

    /// Enters what the agent is in for the first time, once the old parts have been left.
    fn arrive(&self, old: &[u32], new: &mut [u32], host: &mut dyn Host);
}

/// What did not reach the new brain.
#[derive(Default)]
pub struct LeftBehind {
    /// The running actions, each after its part.
    pub running: Vec<(usize, usize)>,
    /// The clean-ups or exit actions that are now due, likewise, in order.
    pub clean_ups: Vec<(usize, usize)>,
    /// Each with its part.
    pub losses: Vec<(LossKind, usize)>,
}

impl<C, A> Patch<C, A> {
    #[doc(hidden)]
    pub fn new(plan: Arc<dyn Plan>, old_actions: Vec<Option<A>>, new_leaves: Leaves<C, A>) -> Self {
        Self { plan, old_actions, new_leaves }
    }

    /// Makes `state`, which is one of the old brain's, one of the new brain's. Gives what the agent
    /// has lost by that.
    ///
    /// No time passes and no action starts. It halts the actions that cannot go on, performs the
    /// clean-ups or exit actions of the parts that the agent leaves, and then the entry actions of
    /// the states that it enters.
    pub fn apply<G>(&self, state: &mut RunState, agent: &mut G) -> Result<Vec<Loss>, WrongState>
    where
        G: Agent<Condition = C, Action = A>,
    {
        let [old_layout, new_layout] = self.plan.layouts();
        let old = old_layout.read(state)?;
        if old_layout.mark == new_layout.mark {
            return Ok(Vec::new());
        }
        let mut new = new_layout.spawn();
        let LeftBehind { running, clean_ups, mut losses } = self.plan.carry(old, new.words_mut());
        for (calls, call) in [(running, G::halt as fn(&mut G, &A)), (clean_ups, G::perform)] {
            for (part, action) in calls {
                match self.old_actions.get(action).and_then(Option::as_ref) {
                    Some(action) => call(agent, action),
                    None => losses.push((LossKind::UnknownAction, part)),
                }
            }
        }
        self.plan.arrive(old, new.words_mut(), &mut self.new_leaves.host(agent, &mut ()));
        *state = new;
        Ok(self.describe(losses))
    }

    /// What the edit added, removed, moved and changed.
    pub fn edits(&self) -> Vec<Edit> {
        self.plan.edits()
    }

    /// What an agent can lose by it, depending on where the agent is. Actions that the game no
    /// longer has are not among these.
    pub fn risks(&self) -> Vec<Loss> {
        let [old, new] = self.plan.layouts();
        self.describe(if old.mark == new.mark { Vec::new() } else { self.plan.risks() })
    }

    /// The state of an agent that the new brain has not ticked yet.
    #[doc(hidden)]
    pub fn fresh_state(&self) -> RunState {
        self.plan.layouts()[1].spawn()
    }

    fn describe(&self, mut losses: Vec<(LossKind, usize)>) -> Vec<Loss> {
        losses.sort_unstable_by_key(|&(kind, part)| (part, kind));
        losses.dedup();
        let loss = |(kind, part): (LossKind, usize)| {
            let Item { id, text, .. } = &self.plan.parts()[part];
            Loss { kind, id: id.clone(), part: text.clone() }
        };
        losses.into_iter().map(loss).collect()
    }
}

impl<C, A> fmt::Debug for Patch<C, A> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Patch").field("edits", &self.edits()).finish_non_exhaustive()
    }
}
