//! A compiled tree or chart, as all that works on either sees it.

use alloc::{boxed::Box, string::String, vec::Vec};
use core::{any::Any, fmt::Debug};

use super::{
    Candidate, Carried, Chains, Host, Layout, Leaves, Mail, Message, Plan, Posted, Rules,
    SameAction, Timer, Whereabouts,
};
use crate::{Brain, Format, Outline, Phase, Place, RunState, Status};

/// A tree, a chart or an [`AnyBrain`](crate::AnyBrain).
pub trait Explore: Brain<State = RunState> {
    /// Its compiled form, and the table that goes with that.
    fn parts(&self) -> (&dyn Engine, &Leaves<Self::Condition, Self::Action>);
}

/// What an engine does with one agent's words. Parts and actions are its own: those of the brains
/// inside it are reached through its [nests](Layout::nests).
pub trait Engine: Any + Debug + Send + Sync {
    /// What can read others of its form.
    fn format(&self) -> Format;

    /// The layout of its run states.
    fn layout(&self) -> &Layout;

    /// Its guards.
    fn guards(&self) -> &Chains;

    /// The rules that it follows.
    fn rules(&self) -> Rules;

    /// Its parts, and then those of the brains inside it.
    fn outline(&self) -> Outline;

    /// Its model as JSON, if the engine was built with serde.
    fn stored_model(&self) -> Option<String>;

    /// Enters a chart's initial states, unless that has been done. Gives its status.
    fn start(&self, words: &mut [u32], host: &mut dyn Host) -> Status;

    /// Plays a tick of `dt`. Gives its status, and the time that it leaves.
    fn tick(&self, words: &mut [u32], host: &mut dyn Host, dt: u64) -> (Status, u64);

    /// Lets `time` pass on the clocks that run, and gives the time until one of them is due. That is
    /// 0 if it cannot be told. Its mail and the brains inside it are left as they are.
    fn pass_time(&self, words: &mut [u32], time: u64) -> u64;

    /// Writes its rules as Rust. `None` if its crate lacks the feature for that.
    #[cfg(feature = "generate")]
    fn write_rust(
        &self,
        _: &mut crate::generated::Writer<'_>,
    ) -> Option<crate::generated::Written> {
        None
    }

    /// Handles `message` now, and gives its status.
    fn send(&self, words: &mut [u32], host: &mut dyn Host, message: Message) -> Status;

    /// Queues `message`.
    fn post(&self, words: &mut [u32], mail: Option<&mut Mail>, message: Message) -> Posted;

    /// Halts the running actions, and keeps its place.
    fn suspend(&self, words: &mut [u32], host: &mut dyn Host);

    /// As [`Brain::halt`].
    fn halt(&self, words: &mut [u32], host: &mut dyn Host);

    /// As [`Brain::active`].
    fn active(&self, words: &[u32]) -> Vec<(usize, Phase)>;

    /// Whether a chart's state with this name is active. `None` if there is no such state.
    fn is_in(&self, _words: &[u32], _name: &str) -> Option<bool> {
        None
    }

    /// The actions and timers that the agent is in the middle of.
    fn whereabouts(&self, words: &[u32]) -> Vec<Whereabouts>;

    /// What a handover holds besides those.
    fn carried(&self, words: &[u32]) -> Carried<usize>;

    /// The parts that hold an action which is the `same` or, without one, the timers called `label`.
    fn candidates(&self, action: Option<SameAction<'_>>, label: &str) -> Vec<Candidate<'_>>;

    /// Puts each place in its part. Says whether all the actions fitted. `waiting` are the events that
    /// will be posted afterwards.
    fn put(
        &self,
        words: &mut [u32],
        found: &[(usize, Place<()>)],
        waiting: &[(String, u64)],
    ) -> bool;

    /// Does what that needs variables for.
    fn after_put(&self, words: &mut [u32], host: &mut dyn Host, waiting: &[(String, u64)]);

    /// The clean-ups that are pending, and all the actions that it may perform on its way.
    fn to_perform(&self, words: &[u32]) -> Vec<usize>;

    /// How the agents of `old` go on in it. `None` if that is of another form.
    fn plan_from(&self, old: &dyn Engine) -> Option<Box<dyn Plan>>;

    /// The names of the events from outside that it listens for.
    fn events(&self) -> Vec<String>;

    /// The first of its nodes that chooses by chance or by score, in words.
    fn chance_node(&self) -> Option<String>;

    /// A node of it that no proof can cover, in words.
    fn uncovered(&self) -> Option<String>;

    /// Whether `part` is in a node that is to run only once.
    fn runs_once(&self, part: usize) -> bool;

    /// Shows `visit` each timer that runs, and keeps the age that this leaves in it.
    fn timers(&self, words: &mut [u32], mail: Option<&mut Mail>, visit: &mut dyn FnMut(&mut Timer));

    /// The least `length` that one of those can have. It is 0 if that is not known, or if the brain
    /// has any other way to tell the time.
    fn shortest_timer(&self) -> u64;

    /// Forgets how long its actions have run, which makes no difference to a proof.
    fn forget_ages(&self, words: &mut [u32]);
}
