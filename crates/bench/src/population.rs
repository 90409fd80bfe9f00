//! Many agents of one engine, ticked together.

use ai_bt::{Agent, Brain, RunState, Status, Turn, par_tick};
use ai_debug::Recorder;
use bonsai_bt::{BT, Behavior, Event, UpdateArgs};

use crate::world::{Body, TICK};

/// One engine's version of a workload.
#[derive(Clone, Copy)]
pub struct Contender {
    /// The engine's name.
    pub engine: &'static str,
    /// Builds its definition, with no agents yet.
    pub build: fn() -> Box<dyn Population>,
}

/// The agents of one engine.
pub trait Population {
    /// Makes room for `agents`, so that spawning them needs only what the engine allocates.
    fn reserve(&mut self, agents: usize);

    /// Adds agents until there are `agents`.
    fn spawn(&mut self, agents: usize);

    /// The size of one agent's brain, apart from the heap.
    fn inline_bytes(&self) -> usize;

    /// Ticks every agent, `ticks` times over.
    fn run(&mut self, ticks: usize);

    /// A digest of every action that each agent has run, in order.
    fn checksum(&self) -> u64;
}

/// A [`Population`] from a way to make a brain's state and a way to tick all of them once.
pub(crate) fn population<const LAYERS: usize, S: 'static>(
    spawn: impl Fn() -> S + 'static,
    tick: impl Fn(&mut [(S, Body<LAYERS>)]) + 'static,
) -> Box<dyn Population> {
    Box::new(Agents { agents: Vec::new(), spawn, tick })
}

struct Agents<const LAYERS: usize, S, F, T> {
    agents: Vec<(S, Body<LAYERS>)>,
    spawn: F,
    tick: T,
}

impl<const LAYERS: usize, S, F: Fn() -> S, T: Fn(&mut [(S, Body<LAYERS>)])> Population
    for Agents<LAYERS, S, F, T>
{
    fn reserve(&mut self, agents: usize) {
        self.agents.reserve_exact(agents);
    }

    fn spawn(&mut self, agents: usize) {
        let indices = self.agents.len()..agents;
        self.agents.extend(indices.map(|index| ((self.spawn)(), Body::new(index))));
    }

    fn inline_bytes(&self) -> usize {
        size_of::<S>()
    }

    fn run(&mut self, ticks: usize) {
        (0..ticks).for_each(|_| (self.tick)(std::hint::black_box(&mut self.agents)));
    }

    fn checksum(&self) -> u64 {
        self.agents.iter().fold(0, |sum, (_, body)| {
            sum.wrapping_mul(1_000_003).wrapping_add(body.checksum.into())
        })
    }
}

/// An action of one layer.
#[derive(Clone, Copy, Debug)]
pub struct Deed {
    pub layer: u8,
    pub action: u8,
}

impl<const LAYERS: usize> Agent for Body<LAYERS> {
    type Condition = u8;
    type Action = Deed;

    #[inline]
    fn check(&self, input: &u8) -> bool {
        self.holds(*input)
    }

    #[inline]
    fn run(&mut self, deed: &Deed, _: &mut Turn) -> Status {
        let layer = if LAYERS == 1 { 0 } else { deed.layer.into() };
        if self.act(layer, deed.action) { Status::Success } else { Status::Running }
    }
}

/// Agents with `INPUTS` inputs under one of our own brains, on one thread or on all.
pub(crate) fn ours<const LAYERS: usize, const INPUTS: u32, const PARALLEL: bool>(
    brain: impl Brain<Condition = u8, Action = Deed, State = RunState> + Sync + 'static,
) -> Box<dyn Population> {
    let fresh = brain.spawn();
    population::<LAYERS, _>(
        move || fresh.clone(),
        move |agents| {
            if PARALLEL {
                let ticked = par_tick(&brain, agents, TICK, |(state, body)| {
                    body.sense(INPUTS);
                    (state, body)
                });
                return ticked.expect("they are its own states");
            }
            for (state, body) in agents {
                body.sense(INPUTS);
                brain.tick(state, body, TICK).expect("it is its own state");
            }
        },
    )
}

/// The same on one thread, through a recorder that has the first so many `watched`.
pub(crate) fn recorded<const LAYERS: usize, const INPUTS: u32>(
    brain: impl Brain<Condition = u8, Action = Deed, State = RunState> + 'static,
    watched: usize,
) -> Box<dyn Population> {
    let (fresh, recorder) = (brain.spawn(), Recorder::new());
    recorder.watch_first(watched);
    population::<LAYERS, _>(
        move || fresh.clone(),
        move |agents| frame::<LAYERS, INPUTS>(&recorder, &brain, agents),
    )
}

/// One frame of a game that has a recorder.
#[inline(never)]
pub(crate) fn frame<const LAYERS: usize, const INPUTS: u32>(
    recorder: &Recorder,
    brain: &impl Brain<Condition = u8, Action = Deed, State = RunState>,
    agents: &mut [(RunState, Body<LAYERS>)],
) {
    recorder.begin_frame();
    for (number, (state, body)) in (0..).zip(agents) {
        body.sense(INPUTS);
        recorder.of("npc", number, brain).tick(state, body, TICK).expect("it is its own state");
    }
}

/// A leaf for bonsai.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Leaf {
    Do(u8),
    Holds(u8),
    /// Succeeds if this branch is the most urgent.
    IsTop(u8),
    /// Runs while this branch is the most urgent, and then fails.
    Watch(u8),
}

/// Priorities that keep progress, in the quickest form that bonsai has for them.
pub(crate) fn bonsai_priority(bodies: impl IntoIterator<Item = Behavior<Leaf>>) -> BT<Leaf, ()> {
    use Behavior::{Action, Race, Select, Sequence};
    let branch = |(branch, body)| {
        Sequence(vec![Action(Leaf::IsTop(branch)), Race(vec![Action(Leaf::Watch(branch)), body])])
    };
    BT::new(Select((0..).zip(bodies).map(branch).collect()), ())
}

/// Ticks such a tree. It is begun again if it fails, which it does when a higher branch wants in.
#[inline]
pub(crate) fn bonsai_tick<const LAYERS: usize>(
    tree: &mut BT<Leaf, ()>,
    body: &mut Body<LAYERS>,
    layer: usize,
    top: u8,
) {
    use bonsai_bt::{Failure, RUNNING, Running, Success};
    loop {
        let result =
            tree.tick(&Event::from(UpdateArgs { dt: 1.0 }), &mut |args, ()| match *args.action {
                Leaf::Do(action) if body.act(layer, action) => (Success, args.dt),
                Leaf::Holds(input) if body.holds(input) => (Success, args.dt),
                Leaf::IsTop(branch) if branch == top => (Success, args.dt),
                Leaf::Watch(branch) if branch == top => RUNNING,
                Leaf::Do(_) => RUNNING,
                _ => (Failure, args.dt),
            });
        match result {
            Some((Running, _)) => return,
            Some((Success, _)) => return tree.reset_bt(),
            _ => tree.reset_bt(),
        }
    }
}
