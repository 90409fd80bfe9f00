//! What the engines are measured against: hand-written code, and the agent with no brain at all.

use crate::{
    Population,
    population::{Agents, population},
    world::{Acts, Body},
};

/// A workload as an enum and a `match`.
pub(crate) trait ByHand: Clone + Default + 'static {
    fn tick(&mut self, body: &mut impl Acts);
}

pub(crate) fn by_hand<const LAYERS: usize, const INPUTS: u32, B: ByHand>() -> Box<dyn Population> {
    population::<LAYERS, _>(B::default, |agents| {
        for (brain, body) in agents {
            body.sense(INPUTS);
            brain.tick(body);
        }
    })
}

/// Makes the calls that `B` would, from a list that is written before the clock starts.
pub(crate) fn agent_only<const LAYERS: usize, const INPUTS: u32, B: ByHand>() -> Box<dyn Population>
{
    let played = Agents { agents: Vec::new(), spawn: || (), tick: |_: &mut [_]| () };
    Box::new(Replay::<LAYERS, INPUTS, B, _> { played, ahead: Vec::new(), calls: Vec::new() })
}

/// A layer and an action. Action 0 ends an agent's tick.
type Call = (u8, u8);

struct Replay<const LAYERS: usize, const INPUTS: u32, B, P> {
    played: P,
    /// Copies of the agents, which have had the ticks that are listed.
    ahead: Vec<(B, Body<LAYERS>)>,
    calls: Vec<Call>,
}

struct Listing<'a, const LAYERS: usize>(&'a mut Body<LAYERS>, &'a mut Vec<Call>);

impl<const LAYERS: usize> Acts for Listing<'_, LAYERS> {
    fn inputs(&self) -> u32 {
        self.0.inputs()
    }

    fn act(&mut self, layer: usize, action: u8) -> bool {
        self.1.push((layer as u8, action));
        self.0.act(layer, action)
    }
}

impl<const LAYERS: usize, const INPUTS: u32, B: ByHand, F, T> Population
    for Replay<LAYERS, INPUTS, B, Agents<LAYERS, (), F, T>>
where
    Agents<LAYERS, (), F, T>: Population,
{
    fn reserve(&mut self, agents: usize) {
        self.played.reserve(agents);
    }

    fn spawn(&mut self, agents: usize) {
        self.played.spawn(agents);
    }

    fn inline_bytes(&self) -> usize {
        0
    }

    fn prepare(&mut self, ticks: usize) {
        let new = self.played.agents[self.ahead.len()..].iter();
        self.ahead.extend(new.map(|(_, body)| (B::default(), body.clone())));
        self.calls.clear();
        for _ in 0..ticks {
            for (brain, body) in &mut self.ahead {
                body.sense(INPUTS);
                brain.tick(&mut Listing(body, &mut self.calls));
                self.calls.push((0, 0));
            }
        }
    }

    fn run(&mut self, ticks: usize) {
        let mut calls = self.calls.iter();
        for _ in 0..ticks {
            for (_, body) in std::hint::black_box(&mut self.played.agents) {
                body.sense(INPUTS);
                for &(layer, action) in calls.by_ref().take_while(|call| call.1 != 0) {
                    body.act(layer.into(), action);
                }
            }
        }
    }

    fn checksum(&self) -> u64 {
        self.played.checksum()
    }
}
