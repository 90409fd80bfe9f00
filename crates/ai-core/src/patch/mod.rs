//! Moving running agents from a brain to an edited one.

#[cfg(feature = "serde")]
pub mod blueprint;
pub mod pairs;
mod report;

use alloc::{string::String, sync::Arc, vec::Vec};
use core::{convert::Infallible, fmt};

pub use report::{Edit, EditKind, Loss, LossKind};

use crate::{
    Agent, Note, RunState, Site, WrongState,
    data::{Context, Value},
    engine::{Host, Layout, Leaves},
};
use pairs::Item;

/// How the agents of one brain go on in an edited one. A tree's or a chart's `patch_from` makes it,
/// and matches the two brains once; it then serves any number of agents, on any thread.
///
/// | The edit | An agent who is there |
/// |---|---|
/// | Did not touch the part | Keeps its place, ages, counts, cooldowns, variables, history, stack and queue |
/// | Changed what a variable starts as | Gets the new value, unless its own is no longer the old one |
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
    fn layouts(&self) -> [&Layout; 2];

    /// For each old variable, the new one that goes on with its value.
    fn heirs(&self) -> &[Option<usize>] {
        &[]
    }

    /// Runs the script of the old `part` that is due when it is halted.
    fn run_script(&self, _part: usize, _: &mut dyn Host) {}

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
    /// The parts whose scripts are now due.
    pub scripts: Vec<usize>,
    /// The old and the new part of each action that goes on.
    pub moves: Vec<(usize, usize)>,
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
        let LeftBehind { running, clean_ups, scripts, moves, mut losses } =
            self.plan.carry(old, new.words_mut());
        let (variables, (old, values)) = (old_layout.variables.as_deref(), state.parts_mut());
        let halt = G::halt_with as fn(&mut G, &A, &mut Context<'_>);
        for (calls, call) in [(running, halt), (clean_ups, G::perform_with)] {
            for (part, action) in calls {
                let context = &mut Context::new(part, variables.map(|own| (own, &mut *values)));
                match self.old_actions.get(action).and_then(Option::as_ref) {
                    Some(action) => call(agent, action, context),
                    None => losses.push((LossKind::UnknownAction, part)),
                }
            }
        }
        for part in scripts {
            let mut host = OnlyValues { values, has_failed: false };
            self.plan.run_script(part, &mut host);
            losses.extend(host.has_failed.then_some((LossKind::Script, part)));
        }
        agent.renumber(&moves);
        let (words, mut store) = new_layout.open(&mut new)?;
        let lost = variables.map(|own| own.carry((values, self.plan.heirs()), &mut store));
        self.plan.arrive(old, words, &mut self.new_leaves.host(agent, &mut (), store));
        *state = new;
        Ok(self.describe(losses, lost.unwrap_or_default()))
    }

    /// What the edit added, removed, moved and changed.
    pub fn edits(&self) -> Vec<Edit> {
        self.plan.edits()
    }

    /// What an agent can lose by it, depending on where the agent is. Actions that the game no
    /// longer has are not among these.
    pub fn risks(&self) -> Vec<Loss> {
        let [old, new] = self.plan.layouts();
        if old.mark == new.mark {
            return Vec::new();
        }
        let listed = old.variables.iter().flat_map(|own| own.listed());
        let lost = listed.filter(|&slot| {
            let heir = self.plan.heirs()[slot].zip(new.variables.as_ref());
            !heir.is_some_and(|(heir, all)| all.accepts(heir, &old.slots()[slot]))
        });
        self.describe(self.plan.risks(), lost.collect())
    }

    /// The state of an agent that the new brain has not ticked yet.
    #[doc(hidden)]
    pub fn fresh_state(&self) -> RunState {
        self.plan.layouts()[1].spawn()
    }

    fn describe(&self, mut losses: Vec<(LossKind, usize)>, slots: Vec<usize>) -> Vec<Loss> {
        losses.sort_unstable_by_key(|&(kind, part)| (part, kind));
        losses.dedup();
        let loss = |(kind, part): (LossKind, usize)| {
            let Item { id, text, .. } = &self.plan.parts()[part];
            Loss { kind, id: id.clone(), part: text.clone() }
        };
        let variables = self.plan.layouts()[0].variables.iter();
        let names = variables.flat_map(|all| slots.iter().map(|&slot| all.full_name(slot)));
        let variable = |part: String| Loss { kind: LossKind::Variable, id: (*part).into(), part };
        losses.into_iter().map(loss).chain(names.map(variable)).collect()
    }
}

/// The host of an old brain's scripts. A blueprint has no conditions, so the game is out of reach.
struct OnlyValues<'a> {
    values: &'a mut [Value],
    has_failed: bool,
}

impl Host for OnlyValues<'_> {
    fn as_dyn(&mut self) -> &mut dyn Host {
        self
    }

    fn note(&mut self, note: Note<'_, Infallible, Infallible>) {
        self.has_failed |= matches!(note, Note::Error { .. });
    }

    fn has_store(&self) -> bool {
        true
    }

    fn values(&mut self) -> &mut [Value] {
        self.values
    }

    fn check(&mut self, _: Site, _: usize) -> bool {
        self.has_failed = true;
        false
    }
}

impl<C, A> fmt::Debug for Patch<C, A> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Patch").field("edits", &self.edits()).finish_non_exhaustive()
    }
}
