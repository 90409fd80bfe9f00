//! What a proof needs to know about a chart.

use alloc::{string::String, vec::Vec};
use core::{fmt::Debug, time::Duration};

use ai_core::{
    Agent, Brain, RunState,
    engine::{Explore, forget_age},
};

use crate::{Chart, transition::Trigger};

impl<C: Debug, A: Debug, S: Debug, E: Debug> Explore for Chart<C, A, S, E> {
    fn uncovered(&self) -> Option<String> {
        None
    }

    fn events(&self) -> Vec<String> {
        let heard = self.program.edges.iter().flat_map(|edge| match &edge.trigger {
            Trigger::Events(events) => events.as_slice(),
            _ => &[],
        });
        heard.map(|&event| self.program.events.name(event).into()).collect()
    }

    fn start<G: Agent<Condition = C, Action = A>>(&self, state: &mut RunState, agent: &mut G) {
        _ = Chart::start(self, state, agent);
    }

    fn step<G>(&self, state: &mut RunState, agent: &mut G, event: Option<&str>, dt: Duration)
    where
        G: Agent<Condition = C, Action = A>,
    {
        let program = &self.program;
        let stepped = match event {
            Some(name) => self.deliver(state, agent, program.events.find(name), &mut ()),
            None => self.tick(state, agent, dt).map(|_| ()),
        };
        if let Ok(words) = stepped.and_then(|()| program.layout.write(state)) {
            let nodes: Vec<_> =
                program.configuration(words).map(|state| &program.nodes[state]).collect();
            for node in nodes.into_iter().filter(|node| node.action.is_some()) {
                forget_age(words, node.words.slot);
            }
        }
    }
}
