//! Many agents of one engine, ticked together.

use ai_bt::{Agent, Brain, RunState, Status, Turn, par_tick};
use ai_debug::Recorder;

use crate::{
    brains::{Deed, TICK},
    world::{Acts, Body},
};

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

    /// Does what is not to be timed, before each [`run`](Self::run).
    fn prepare(&mut self, _ticks: usize) {}

    /// Ticks every agent, `ticks` times over.
    fn run(&mut self, ticks: usize);

    /// The share of the agents that had a turn in the last tick.
    fn share_ticked(&self) -> f64 {
        1.0
    }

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

pub(crate) struct Agents<const LAYERS: usize, S, F, T> {
    pub agents: Vec<(S, Body<LAYERS>)>,
    pub spawn: F,
    pub tick: T,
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
        digest(self.agents.iter().map(|own| own.1.checksum))
    }
}

pub(crate) fn digest(checksums: impl Iterator<Item = u32>) -> u64 {
    checksums.fold(0, |sum, own| sum.wrapping_mul(1_000_003).wrapping_add(own.into()))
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

/// Agents with `INPUTS` inputs under one of our own brains.
pub(crate) fn ours<const LAYERS: usize, const INPUTS: u32>(
    brain: impl Brain<Condition = u8, Action = Deed> + 'static,
) -> Box<dyn Population> {
    let fresh = brain.spawn();
    population::<LAYERS, _>(
        move || fresh.clone(),
        move |agents| {
            for (state, body) in agents {
                body.sense(INPUTS);
                brain.tick(state, body, TICK).expect("it is its own state");
            }
        },
    )
}

/// The same on all cores.
pub(crate) fn in_parallel<const INPUTS: u32>(
    brain: impl Brain<Condition = u8, Action = Deed, State = RunState> + Sync + 'static,
) -> Box<dyn Population> {
    let fresh = brain.spawn();
    population::<1, _>(
        move || fresh.clone(),
        move |agents| {
            let ticked = par_tick(&brain, agents, TICK, |(state, body)| {
                body.sense(INPUTS);
                (state, body)
            });
            ticked.expect("they are its own states");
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
