//! A chart as handovers, patches, proofs and outer brains see it.

use alloc::{boxed::Box, string::String, vec::Vec};
use core::any::Any;

use ai_core::{
    Format, Outline, Phase, Place, Status,
    engine::{
        Candidate, Carried, Chains, Engine, Host, Layout, Mail, Message, Plan, Posted, Rules,
        SameAction, Timer, Whereabouts, forget_age, hears,
    },
};

use super::{Program, Run, Shape, Taken};

impl Engine for Program {
    fn format(&self) -> Format {
        crate::chart_format()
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
        self.outline()
    }

    fn stored_model(&self) -> Option<String> {
        #[cfg(feature = "serde")]
        return ai_core::engine::blueprint::to_json(&self.model);
        #[cfg(not(feature = "serde"))]
        None
    }

    fn start(&self, words: &mut [u32], host: &mut dyn Host) -> Status {
        self.start(words, host);
        self.status(words)
    }

    fn tick(&self, words: &mut [u32], host: &mut dyn Host, dt: u64) -> (Status, u64) {
        self.tick_dyn(words, host, dt)
    }

    fn is_in(&self, words: &[u32], name: &str) -> Option<bool> {
        let state = (1..self.nodes.len()).find(|&own| self.nodes[own].name == name)?;
        Some(self.is_active(words, state))
    }

    #[inline]
    fn pass_time(&self, words: &mut [u32], time: u64) -> u64 {
        super::sleep::pass_time(self, words, time)
    }

    #[cfg(feature = "generate")]
    fn write_rust(
        &self,
        out: &mut ai_core::generated::Writer<'_>,
    ) -> Option<ai_core::generated::Written> {
        Some(crate::generate::write(self, out))
    }

    fn send(&self, words: &mut [u32], host: &mut dyn Host, message: Message) -> Status {
        match self.data {
            Some(_) => self.send_message(words, host, message),
            None => self.send(words, host, self.events.find(message.name())),
        }
        self.status(words)
    }

    fn post(&self, words: &mut [u32], mail: Option<&mut Mail>, message: Message) -> Posted {
        let event = self.events.find(message.name());
        match mail {
            Some(_) if !self.events.is_heard(event) && !self.can_see(&message) => Posted::Unheard,
            Some(mail) => mail.enqueue(message, self.queue_room()),
            None if !self.events.is_heard(event) || message.target.is_set() => Posted::Unheard,
            None if !self.queue.enqueue(words, event, message.due) => Posted::Full,
            None if message.due > 0 && self.queue.stride == 1 => Posted::Early,
            None => Posted::Queued,
        }
    }

    fn suspend(&self, words: &mut [u32], host: &mut dyn Host) {
        self.suspend(words, host);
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
        self.states_for(action, label)
    }

    fn put(
        &self,
        words: &mut [u32],
        found: &[(usize, Place<()>)],
        waiting: &[(String, u64)],
    ) -> bool {
        self.put_all(words, found, waiting)
    }

    fn after_put(&self, words: &mut [u32], host: &mut dyn Host, waiting: &[(String, u64)]) {
        Run::new(self, words, host, &mut Taken::new(), 0).if_data(|run| {
            run.catch_up();
            run.restart_timers(waiting);
        });
    }

    fn to_perform(&self, words: &[u32]) -> Vec<usize> {
        self.to_perform(words)
    }

    fn plan_from(&self, old: &dyn Engine) -> Option<Box<dyn Plan>> {
        Some(Box::new(crate::patch::Plan::new((old as &dyn Any).downcast_ref()?, self)))
    }

    fn events(&self) -> Vec<String> {
        let is_own = |name: &str| {
            self.data.is_some()
                && ["done.invoke", "error.execution", "error.communication"]
                    .iter()
                    .any(|own| hears(own, name))
        };
        self.awaited_events().filter(|name| !is_own(name)).map(String::from).collect()
    }

    fn uncovered(&self) -> Option<String> {
        None
    }

    fn chance_node(&self) -> Option<String> {
        None
    }

    fn runs_once(&self, _: usize) -> bool {
        false
    }

    fn timers(
        &self,
        words: &mut [u32],
        mail: Option<&mut Mail>,
        visit: &mut dyn FnMut(&mut Timer),
    ) {
        self.visit_timers(words, mail, visit);
    }

    fn shortest_timer(&self) -> u64 {
        self.least_length()
    }

    fn forget_ages(&self, words: &mut [u32]) {
        let nodes: Vec<_> = self.configuration(words).map(|state| &self.nodes[state]).collect();
        for node in nodes.into_iter().filter(|node| node.action.is_some()) {
            forget_age(words, node.words.slot);
        }
    }
}
