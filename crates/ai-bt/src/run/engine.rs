//! A tree as handovers, patches, proofs and outer brains see it.

use alloc::{boxed::Box, format, string::String, vec::Vec};
use core::any::Any;

use ai_core::{
    Format, Outline, Phase, Place, Status,
    engine::{
        Candidate, Carried, Chains, Engine, Host, Layout, Mail, Message, Plan, Posted, Rules,
        SameAction, Timer, Whereabouts, forget_age,
    },
};

use super::{DynRun, Program};
use crate::nodes::spec::Memory;

impl Engine for Program {
    fn format(&self) -> Format {
        crate::tree_format()
    }

    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn guards(&self) -> &Chains {
        &self.guards
    }

    fn rules(&self) -> Rules {
        self.rules
    }

    fn outline(&self) -> Outline {
        self.model().outline()
    }

    fn stored_model(&self) -> Option<String> {
        #[cfg(feature = "serde")]
        return ai_core::engine::blueprint::to_json(&self.model());
        #[cfg(not(feature = "serde"))]
        None
    }

    fn start(&self, _: &mut [u32], _: &mut dyn Host) -> Status {
        Status::Running
    }

    fn tick(&self, words: &mut [u32], host: &mut dyn Host, dt: u64) -> (Status, u64) {
        self.tick_dyn(words, host, dt)
    }

    #[inline]
    fn pass_time(&self, words: &mut [u32], time: u64) -> u64 {
        self.sleep(words, time)
    }

    #[cfg(feature = "generate")]
    fn write_rust(
        &self,
        out: &mut ai_core::generated::Writer<'_>,
    ) -> Option<ai_core::generated::Written> {
        Some(crate::generate::write(self, out))
    }

    fn send(&self, words: &mut [u32], host: &mut dyn Host, message: Message) -> Status {
        if !self.layout.has_mail {
            return Status::Running;
        }
        let finished = self.hear_waiting(words, host);
        let status = self.hear(words, host, &message);
        finished.unwrap_or(status)
    }

    fn post(&self, _: &mut [u32], mail: Option<&mut Mail>, message: Message) -> Posted {
        self.enqueue(mail, message)
    }

    fn suspend(&self, words: &mut [u32], host: &mut dyn Host) {
        let lanes: Vec<_> = self.pending(words).map(|node| self.clean_up_of(node)).collect();
        let mut run = DynRun::new(self, words, host, 0);
        [0].into_iter().chain(lanes).for_each(|top| run.suspend_lane(top));
    }

    fn halt(&self, words: &mut [u32], host: &mut dyn Host) {
        self.halt(words, host);
    }

    fn active(&self, words: &[u32]) -> Vec<(usize, Phase)> {
        self.active(words)
    }

    fn whereabouts(&self, words: &[u32]) -> Vec<Whereabouts> {
        self.whereabouts(words)
    }

    fn carried(&self, words: &[u32]) -> Carried<usize> {
        self.carried(words)
    }

    fn candidates(&self, action: Option<SameAction<'_>>, label: &str) -> Vec<Candidate<'_>> {
        self.candidates(action, label)
    }

    fn put(&self, words: &mut [u32], found: &[(usize, Place<()>)], _: &[(String, u64)]) -> bool {
        self.put_all(words, found)
    }

    fn after_put(&self, _: &mut [u32], _: &mut dyn Host, _: &[(String, u64)]) {}

    fn to_perform(&self, words: &[u32]) -> Vec<usize> {
        self.to_perform(words)
    }

    fn plan_from(&self, old: &dyn Engine) -> Option<Box<dyn Plan>> {
        Some(Box::new(crate::patch::Plan::new((old as &dyn Any).downcast_ref()?, self)))
    }

    fn events(&self) -> Vec<String> {
        self.listeners.iter().map(|&node| self.event_of(node).into()).collect()
    }

    fn chance_node(&self) -> Option<String> {
        let node = self
            .ops
            .iter()
            .position(|op| op.is_random() || matches!(op.memory, Memory::Tried { .. }))?;
        let label = self.ops[node].kind.spec(0).label;
        Some(format!("a `{label}` node (number {node}), a choice by chance or by score"))
    }

    fn uncovered(&self) -> Option<String> {
        let node = self.ops.iter().position(|op| op.has_computed_shortest())?;
        Some(format!("a random wait (number {node}) whose times are not two constants in order"))
    }

    fn runs_once(&self, part: usize) -> bool {
        self.path(part, 0).any(|node| self.ops[node].memory == Memory::Result)
    }

    fn timers(&self, words: &mut [u32], _: Option<&mut Mail>, visit: &mut dyn FnMut(&mut Timer)) {
        self.visit_timers(words, visit);
    }

    fn shortest_timer(&self) -> u64 {
        self.ops.iter().map(|op| op.shortest_timer()).min().unwrap_or(0)
    }

    fn forget_ages(&self, words: &mut [u32]) {
        let tips = self.tips(words).into_iter().map(|(tip, _)| &self.ops[tip]);
        tips.filter(|op| op.action().is_some()).for_each(|op| forget_age(words, op.lane + 1));
    }
}
