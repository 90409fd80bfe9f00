//! What a proof needs to know about a tree.

use alloc::{format, string::String, vec::Vec};
use core::{fmt::Debug, time::Duration};

use ai_core::{
    Agent, Brain, RunState,
    engine::{Explore, forget_age},
};

use crate::{Tree, kind::Kind};

impl<C: Debug, A: Debug> Explore for Tree<C, A> {
    fn uncovered(&self) -> Option<String> {
        let (node, op) = self
            .program
            .ops
            .iter()
            .enumerate()
            .find(|(_, op)| matches!(op.kind, Kind::Pick { .. }))?;
        Some(format!(
            "a `{}` node (number {node}), a choice by chance or by score",
            op.kind.describe(0).1
        ))
    }

    fn events(&self) -> Vec<String> {
        Vec::new()
    }

    fn start<G: Agent<Condition = C, Action = A>>(&self, _: &mut RunState, _: &mut G) {}

    fn step<G>(&self, state: &mut RunState, agent: &mut G, event: Option<&str>, dt: Duration)
    where
        G: Agent<Condition = C, Action = A>,
    {
        let program = &self.program;
        if event.is_none()
            && self.tick(state, agent, dt).is_ok()
            && let Ok(words) = program.layout.write(state)
        {
            for (tip, _) in program.tips(words) {
                if let Kind::Action(_) = program.ops[tip].kind {
                    forget_age(words, program.ops[tip].lane + 1);
                }
            }
        }
    }
}
