//! Moving running agents from a brain to an edited one.

#[cfg(feature = "serde")]
pub mod blueprint;
pub mod pairs;
mod report;
mod route;

use alloc::{boxed::Box, sync::Arc, vec::Vec};
use core::{cell::Cell, fmt};

pub use report::{Edit, EditKind, Loss, LossKind};

use crate::{
    Agent, Note, RunState, Status, Turn, WrongState,
    data::{Context, Value},
    engine::{Engine, Host, Leaves},
};
use pairs::Item;
use route::{Moving, Route};

/// How the agents of one brain go on in an edited one. A tree's or a chart's `patch_from` makes it,
/// and matches the two brains once; it then serves any number of agents, on any thread.
///
/// | The edit | An agent who is there |
/// |---|---|
/// | Did not touch the part | Keeps its place, ages, counts, cooldowns, variables, history, stack and queue |
/// | Changed what a variable starts as | Gets the new value, unless its own is no longer the old one |
/// | Changed an action or a wait | Has it halted, and starts the new one in the next tick |
/// | Removed the part, or moved it into a branch or a state that the agent is not in | Has its action halted and its clean-ups or exit actions performed, and starts again in the nearest ancestor that is left |
/// | Changed a brain inside this one | Is patched in that one by the same rules |
#[derive(Clone)]
pub struct Patch<C, A> {
    route: Arc<Route>,
    /// An action is `None` where the game no longer has it. A blueprint has no conditions.
    old_leaves: Arc<Leaves<(), Option<A>>>,
    new_leaves: Leaves<C, A>,
}

/// An engine's half of a [`Patch`]. Parts and actions are numbered as in the old brain.
pub trait Plan: Send + Sync {
    /// The new part that the old `part` has become.
    fn partner(&self, part: usize) -> Option<usize>;

    /// Runs the scripts of the old `part` that are due when it is left.
    fn run_script(&self, part: usize, words: &mut [u32], host: &mut dyn Host);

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
    /// The old and the new part of each action of the game's that goes on.
    pub moves: Vec<(usize, usize)>,
    /// Each with its part.
    pub losses: Vec<(LossKind, usize)>,
}

impl<C, A> Patch<C, A> {
    /// `None` if the two are of different forms.
    #[doc(hidden)]
    pub fn new(
        (old, old_actions): (Arc<dyn Engine>, Vec<Option<A>>),
        (new, new_leaves): (Arc<dyn Engine>, Leaves<C, A>),
    ) -> Option<Self> {
        let conditions = Vec::from(Box::from([(); usize::MAX]) as Box<[()]>);
        let old_leaves = Arc::new(Leaves { conditions, actions: old_actions, ..Leaves::EMPTY });
        let old = crate::inner::restored_by(old, &*new);
        Some(Self { route: Arc::new(Route::new(old, new)?), old_leaves, new_leaves })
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
        let [old_layout, new_layout] = self.route.layouts();
        let (words, store) = old_layout.open(state)?;
        if old_layout.mark == new_layout.mark {
            return Ok(Vec::new());
        }
        let (mut new, has_failed) = (new_layout.spawn(), &Cell::new(false));
        let mut moving = Moving { has_failed, losses: Vec::new(), moves: Vec::new() };
        let mut former = Former { agent, has_failed, unknown: Vec::new() };
        let mut observer = |note: Note<'_, _, _>| {
            has_failed.update(|was| was || matches!(note, Note::Error { .. }))
        };
        let mut host = self.old_leaves.host(&mut former, &mut observer, store);
        self.route.leave((words, &mut host), &mut new, &mut moving);
        drop(host);
        let unknown = former
            .unknown
            .iter()
            .map(|&part| self.route.loss_in_any(LossKind::UnknownAction, part));
        moving.losses.extend(unknown);
        moving.losses.dedup();
        agent.renumber(&moving.moves);
        let (words, store) = new_layout.open(&mut new)?;
        self.route.arrive(state, words, &mut self.new_leaves.host(agent, &mut (), store));
        *state = new;
        Ok(moving.losses)
    }

    /// What the edit added, removed, moved and changed.
    pub fn edits(&self) -> Vec<Edit> {
        self.route.edits()
    }

    /// What an agent can lose by it, depending on where the agent is. Actions that the game no
    /// longer has are not among these.
    pub fn risks(&self) -> Vec<Loss> {
        self.route.risks()
    }

    /// The state of an agent that the new brain has not ticked yet.
    #[doc(hidden)]
    pub fn fresh_state(&self) -> RunState {
        self.route.layouts()[1].spawn()
    }
}

/// The agent as the old brain has it. It can end that one's actions, but answer nothing.
struct Former<'a, G> {
    agent: &'a mut G,
    /// Set when it is asked something.
    has_failed: &'a Cell<bool>,
    /// The parts whose actions the game no longer has.
    unknown: Vec<usize>,
}

impl<G: Agent> Agent for Former<'_, G> {
    type Condition = ();
    type Action = Option<G::Action>;

    fn check(&self, (): &()) -> bool {
        self.has_failed.set(true);
        false
    }

    fn value(&self, (): &(), context: &Context<'_>) -> Value {
        // The copies of the game's variables for ports are made without a node.
        self.has_failed.update(|was| was || context.node() != usize::MAX);
        Value::Unset
    }

    fn run(&mut self, action: &Self::Action, turn: &mut Turn) -> Status {
        self.run_with(action, turn, &mut Context::none())
    }

    fn run_with(
        &mut self,
        action: &Self::Action,
        turn: &mut Turn,
        context: &mut Context<'_>,
    ) -> Status {
        self.known(action, context)
            .map_or(Status::Failure, |own| self.agent.run_with(own, turn, context))
    }

    fn halt_with(&mut self, action: &Self::Action, context: &mut Context<'_>) {
        self.known(action, context).inspect(|own| self.agent.halt_with(own, context));
    }

    fn perform_with(&mut self, action: &Self::Action, context: &mut Context<'_>) {
        self.known(action, context).inspect(|own| self.agent.perform_with(own, context));
    }
}

impl<G: Agent> Former<'_, G> {
    fn known<'a>(
        &mut self,
        action: &'a Option<G::Action>,
        context: &Context<'_>,
    ) -> Option<&'a G::Action> {
        self.unknown.extend(action.is_none().then_some(context.node()));
        action.as_ref()
    }
}

impl<C, A> fmt::Debug for Patch<C, A> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Patch").field("edits", &self.edits()).finish_non_exhaustive()
    }
}
