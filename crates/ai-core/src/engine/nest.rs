//! Running a brain inside another.
//!
//! The inner brain's run state lies in the outer one's. To its outer engine it is an action with a
//! [special index](nest_action), so results, clocks and handovers work as for any other. A halt of
//! that action only suspends it; the engine [ends](Host::end_inner) it when its part is left for good.
//!
//! Only one of the two runs at a time, so they share a variable by copying it in and out.

use alloc::{boxed::Box, format, string::String, vec::Vec};
use core::mem;

use super::{
    Engine, Fingerprint, Host, Indexed, Layout, Mail, Message, Sender, Store, Variables, ports_of,
};
use crate::{Inner, Phase, RunState, Status, data::Value, inner::Body, limits};

/// No brain has so many actions.
const FIRST_NEST: usize = 1 << 30;
/// What a turn of an inner brain counts towards [`limits::WORK_PER_TICK`].
const TURN: usize = 10;

/// The index of the action that stands for the brain in `nest`.
pub fn nest_action(nest: usize) -> usize {
    FIRST_NEST + nest
}

/// The nest that `action` stands for, if it does for one.
pub fn nest_of(action: usize) -> Option<usize> {
    action.checked_sub(FIRST_NEST)
}

/// One agent's events and inner brains.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Extras {
    /// Its events.
    pub mail: Mail,
    /// One for each nest.
    pub inner: Box<[InnerState]>,
}

/// Where one agent is in an inner brain.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct InnerState {
    /// Its run state.
    pub state: RunState,
    /// How far it has got.
    pub progress: Progress,
}

/// How far an inner brain has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Progress {
    /// It has not begun.
    Idle,
    /// It is under way.
    Running,
    /// Its actions have been halted, and it keeps its place.
    Suspended,
    /// It has finished, and been halted. This says whether it succeeded.
    Done(bool),
}

/// A brain inside a compiled one.
#[derive(Clone, Debug)]
pub struct Nest {
    /// The part that runs it.
    pub part: usize,
    /// What that is called.
    pub(crate) name: String,
    /// As [`Inner::file`].
    pub file: String,
    pub(crate) body: Body,
    /// Where its conditions and its actions begin among the outer brain's.
    pub(crate) first_leaves: [usize; 2],
    /// Where its parts and its edges begin in the outer brain's outline.
    pub(crate) first: [usize; 2],
    pub(crate) shared: Vec<Shared>,
}

/// A variable that both brains have.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shared {
    pub outer: usize,
    pub inner: usize,
    /// Whether a leaf of the inner brain has it as a port.
    #[cfg_attr(not(feature = "verify"), expect(dead_code))]
    pub is_port: bool,
}

impl Layout {
    /// Adds the nest in which `part` runs `inner`. The variables and the size must be settled.
    pub fn add_nest(
        &mut self,
        (part, name): (usize, &str),
        inner: &Inner<Indexed, Indexed>,
        shares_variables: bool,
    ) -> Result<(), String> {
        let (first, summary) = (self.size, inner.body.summary());
        self.size = [0, 1].map(|sort| first[sort].saturating_add(summary.size[sort]));
        let mut shared = Vec::new();
        let theirs = inner.body.layout().variables.as_deref().filter(|_| shares_variables);
        if let Some((ours, theirs)) = self.variables.as_deref().zip(theirs) {
            let ports: Vec<_> =
                inner.conditions.iter().chain(&inner.actions).flat_map(ports_of).collect();
            for (slot, own) in theirs.slots.iter().enumerate() {
                let is_open = own.scope == 0 && own.game.is_none() && !own.name.starts_with('_');
                let outer = ours
                    .reached_by(part, &own.name)
                    .filter(|&at| is_open && ours.slots[at].game.is_none());
                shared.extend(outer.map(|outer| Shared {
                    outer,
                    inner: slot,
                    is_port: ports.contains(&&*own.name),
                }));
            }
        }
        let first_leaves =
            [&inner.conditions, &inner.actions].map(|all| all.first().map_or(0, |own| own.index));
        let name = if name.is_empty() { inner.body.noun() } else { name }.into();
        self.nests.push(Nest {
            part,
            name,
            file: inner.file.clone(),
            body: inner.body.clone(),
            first_leaves,
            first,
            shared,
        });
        let (depth, brains) = self.nesting();
        if depth > limits::NESTING {
            Err(format!("brains are nested more than {} deep", limits::NESTING))
        } else if brains > limits::INNER_BRAINS {
            Err(format!("there are more than {} brains inside this one", limits::INNER_BRAINS))
        } else {
            Ok(())
        }
    }

    /// On how many levels it has brains, with itself, and how many are inside it.
    pub(crate) fn nesting(&self) -> (usize, usize) {
        self.nests.iter().map(|nest| nest.body.summary()).fold((1, 0), |(depth, brains), own| {
            (depth.max(own.depth.saturating_add(1)), own.brains.saturating_add(brains + 1))
        })
    }

    /// Adds the marks of the inner brains to `mark`.
    pub fn fingerprint_nests(&self, mark: &mut Fingerprint) {
        for nest in &self.nests {
            [nest.part as u64, nest.body.summary().mark.into()]
                .into_iter()
                .for_each(|own| mark.number(own));
        }
    }

    /// Refuses an inner brain that has been deserialised and not restored. A blueprint may have one.
    pub fn check_nests(&self) -> Result<(), (usize, String)> {
        let is_lacking =
            |nest: &&Nest| nest.engine().is_none_or(|own| own.layout().check_nests().is_err());
        let Some(nest) = self.nests.iter().find(is_lacking) else { return Ok(()) };
        Err((
            nest.part,
            format!("its {} was deserialised, and its model needs `restore`", nest.body.noun()),
        ))
    }
}

impl Nest {
    /// `None` if it has been deserialised and not restored.
    pub fn engine(&self) -> Option<&dyn Engine> {
        self.body.engine().map(|own| &**own)
    }

    /// The layout of its brain.
    pub fn layout(&self) -> &Layout {
        self.body.layout()
    }

    /// The slots of the outer brain that it shares.
    pub fn shared_slots(&self) -> impl Iterator<Item = usize> {
        self.shared.iter().map(|own| own.outer)
    }

    pub(crate) fn shares(&self, name: &str) -> bool {
        self.shared.iter().any(|own| self.layout().slots()[own.inner].name == name)
    }

    /// A variable that the outer brain has left unset starts as the inner one says.
    pub(super) fn copy_in(&self, outer: &[Value], (variables, inner): (&Variables, &mut [Value])) {
        for own in &self.shared {
            let (new, old) = (&outer[own.outer], &inner[own.inner]);
            if new != old && (new.is_set() || *old != variables.slots[own.inner].initial) {
                variables.put(inner, own.inner, new.clone());
            }
        }
    }

    pub(super) fn copy_out(&self, inner: &[Value], (variables, outer): (&Variables, &mut [Value])) {
        for own in &self.shared {
            if outer[own.outer] != inner[own.inner] && !variables.slots[own.outer].is_read_only {
                variables.put(outer, own.outer, inner[own.inner].clone());
            }
        }
    }
}

/// A call of an inner brain, which gives its status.
type Call<'a> = &'a mut dyn FnMut(&dyn Engine, &mut [u32], &mut dyn Host) -> Status;

/// For a host whose brain has mail.
impl dyn Host + '_ {
    /// Its events.
    pub fn mail(&mut self) -> &mut Mail {
        &mut self.extras().expect("this brain has mail").mail
    }

    /// How far the brain in `nest` has got.
    pub fn progress(&mut self, nest: usize) -> &mut Progress {
        &mut self.extras().expect("a brain that has nests has mail").inner[nest].progress
    }

    /// Makes a `call` of the brain in `nest`, unless that is done. If it finishes, it is halted.
    /// What it has sent out arrives.
    pub fn call_inner(&mut self, nest: usize, call: Call<'_>) {
        if matches!(self.progress(nest), Progress::Done(_)) || !self.spend(TURN) {
            return;
        }
        let (mut status, mut sent) = (Status::Running, Vec::new());
        self.within(nest, &mut |engine, words, host| {
            status = call(engine, words, host);
            if status != Status::Running {
                engine.halt(words, host);
            }
            sent = host.extras().map(|own| mem::take(&mut own.mail.outbox)).unwrap_or_default();
        });
        let from_inner = |own| Message { sender: Sender::Inner(nest), ..own };
        self.mail().arrived.extend(sent.into_iter().map(from_inner));
        *self.progress(nest) = match status {
            Status::Running => Progress::Running,
            _ => Progress::Done(status == Status::Success),
        };
    }

    /// Gives the brain in `nest` the time that is `left`, and takes from that what it has spent.
    pub fn tick_inner(&mut self, nest: usize, left: &mut u64) {
        self.call_inner(nest, &mut |engine, words, host| {
            let status;
            (status, *left) = engine.tick(words, host, *left);
            status
        });
    }

    /// Has the brain in `nest` handle `message`.
    pub fn tell_inner(&mut self, nest: usize, message: &Message) {
        self.call_inner(nest, &mut |engine, words, host| engine.send(words, host, message.clone()));
    }

    /// The status of the brain in `nest`. If that is a result, the brain can begin again.
    pub fn take_inner_status(&mut self, nest: usize) -> Status {
        let Progress::Done(has_succeeded) = *self.progress(nest) else { return Status::Running };
        *self.progress(nest) = Progress::Idle;
        has_succeeded.into()
    }

    /// Halts the actions of the brain in `nest`, which keeps its place.
    pub fn suspend_inner(&mut self, nest: usize) {
        if *self.progress(nest) == Progress::Running {
            *self.progress(nest) = Progress::Suspended;
            self.within(nest, &mut |engine, words, host| engine.suspend(words, host));
        }
    }

    /// Halts the brain in `nest`. What it sends on the way is dropped.
    pub fn end_inner(&mut self, nest: usize) {
        let progress = mem::replace(self.progress(nest), Progress::Idle);
        if matches!(progress, Progress::Running | Progress::Suspended) {
            self.within(nest, &mut |engine, words, host| {
                engine.halt(words, host);
                host.extras().into_iter().for_each(|own| own.mail = Mail::default());
            });
        }
    }
}

/// One brain of a whole, and where an agent is in it.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub engine: &'a dyn Engine,
    pub state: &'a RunState,
    /// Where its parts and its actions begin among those of the whole.
    pub first_part: usize,
    pub first_action: usize,
}

impl<'a> View<'a> {
    pub fn new(engine: &'a dyn Engine, state: &'a RunState) -> Self {
        Self { engine, state, first_part: 0, first_action: 0 }
    }

    pub fn words(self) -> &'a [u32] {
        self.state.words()
    }

    /// The brains directly inside it, each with its number and its progress.
    pub fn inner(self) -> impl Iterator<Item = (usize, Progress, Self)> {
        let nests = self.engine.layout().nests.iter().zip(self.state.inner()).enumerate();
        nests.filter_map(move |(number, (nest, InnerState { state, progress }))| {
            let engine = nest.engine().filter(|own| own.layout().read(state).is_ok())?;
            let first_part = self.first_part + nest.first[0];
            let first_action = self.first_action + nest.first_leaves[1];
            Some((number, *progress, Self { engine, state, first_part, first_action }))
        })
    }

    /// Those of them that have begun and not finished.
    pub fn under_way(self) -> impl Iterator<Item = (usize, Progress, Self)> {
        self.inner().filter(|own| matches!(own.1, Progress::Running | Progress::Suspended))
    }

    /// As [`Brain::active`](crate::Brain::active).
    pub fn active(self) -> Vec<(usize, Phase)> {
        let mut all = self.engine.active(self.words());
        let mut inside = Vec::new();
        for (nest, _, inner) in self.under_way() {
            let holder = (self.engine.layout().nests[nest].part, Phase::Suspended);
            let phase = |own| if all.contains(&holder) { Phase::Suspended } else { own };
            inside.extend(inner.active().into_iter().map(|(part, own)| (part, phase(own))));
        }
        all.iter_mut().for_each(|own| own.0 += self.first_part);
        all.extend(inside);
        all
    }
}

/// For a brain with all that is inside it.
impl dyn Engine {
    /// As [`Brain::active`](crate::Brain::active).
    pub fn all_active(&self, state: &RunState) -> Result<Vec<(usize, Phase)>, crate::WrongState> {
        self.layout().read(state).map(|_| View::new(self, state).active())
    }

    /// It and the brains inside it, on all levels.
    pub(crate) fn family(&self) -> Vec<&dyn Engine> {
        let inner = self.layout().nests.iter().filter_map(Nest::engine);
        [self].into_iter().chain(inner.flat_map(Self::family)).collect()
    }

    /// The names of the events that any of them listens for.
    pub fn all_events(&self) -> Vec<String> {
        self.family().into_iter().flat_map(Engine::events).collect()
    }

    /// As [`Brain::post_event`](crate::Brain::post_event).
    pub fn post_to(&self, state: &mut RunState, message: Message) -> Result<(), crate::PostError> {
        let (words, mut store) = self.layout().open(state)?;
        self.post(words, store.as_mut().and_then(|own| own.mail()), message).into_result()
    }
}

/// As [`Brain::pass_time`](crate::Brain::pass_time), in nanoseconds.
#[inline]
pub fn pass_time(
    engine: &(impl Engine + ?Sized),
    (words, store): (&mut [u32], Store<'_>),
    time: u64,
) -> u64 {
    let own = engine.pass_time(words, time);
    let Some(Extras { mail, inner }) = store.and_then(|own| own.extras) else { return own };
    mail.queue.iter_mut().for_each(|own| own.due = own.due.saturating_sub(time));
    let nests = engine.layout().nests.iter().zip(inner);
    let inside = nests.filter(|own| own.1.progress == Progress::Running).map(|(nest, inner)| {
        let opened = nest.engine().zip(nest.layout().open(&mut inner.state).ok());
        opened.map_or(0, |(engine, state)| pass_time(engine, state, time))
    });
    inside.chain(mail.queue.first().map(|own| own.due)).fold(own, u64::min)
}
