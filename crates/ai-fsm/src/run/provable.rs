//! What a proof needs to know about a chart.

use alloc::{string::String, vec::Vec};
use core::fmt::Debug;

use ai_core::engine::{Explorable, Explore, Host, Layout, Leaves, forget_age};

use super::Program;
use crate::Chart;

impl<C: Debug, A: Debug, S: Debug, E: Debug> Explore for Chart<C, A, S, E> {
    fn parts(&self) -> (&dyn Explorable, &Leaves<C, A>) {
        (&self.program, &self.leaves)
    }
}

impl Explorable for Program {
    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn uncovered(&self) -> Option<String> {
        None
    }

    fn events(&self) -> Vec<String> {
        self.awaited_events().map(String::from).collect()
    }

    fn start(&self, words: &mut [u32], host: &mut dyn Host) {
        Program::start(self, words, host);
    }

    fn step(&self, words: &mut [u32], host: &mut dyn Host, event: Option<&str>, dt: u64) {
        match event {
            Some(name) => self.send(words, host, self.events.find(name)),
            None => _ = self.tick_dyn(words, host, dt),
        }
        let nodes: Vec<_> = self.configuration(words).map(|state| &self.nodes[state]).collect();
        for node in nodes.into_iter().filter(|node| node.action.is_some()) {
            forget_age(words, node.words.slot);
        }
    }
}
