//! What a proof needs to know about a tree.

use alloc::{format, string::String, vec::Vec};
use core::fmt::Debug;

use ai_core::engine::{Explorable, Explore, Host, Layout, Leaves, forget_age};

use super::Program;
use crate::{Tree, nodes::spec::Memory};

impl<C: Debug, A: Debug> Explore for Tree<C, A> {
    fn parts(&self) -> (&dyn Explorable, &Leaves<C, A>) {
        (&self.program, &self.leaves)
    }
}

impl Explorable for Program {
    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn uncovered(&self) -> Option<String> {
        let node = self
            .ops
            .iter()
            .position(|op| op.is_random() || matches!(op.memory, Memory::Tried { .. }))?;
        let label = self.ops[node].kind.spec(0).label;
        Some(format!("a `{label}` node (number {node}), a choice by chance or by score"))
    }

    fn events(&self) -> Vec<String> {
        Vec::new()
    }

    fn start(&self, _: &mut [u32], _: &mut dyn Host) {}

    fn step(&self, words: &mut [u32], host: &mut dyn Host, event: Option<&str>, dt: u64) {
        if event.is_none() {
            self.tick_dyn(words, host, dt);
            let tips = self.tips(words).into_iter().map(|(tip, _)| &self.ops[tip]);
            tips.filter(|op| op.action().is_some()).for_each(|op| forget_age(words, op.lane + 1));
        }
    }
}
