//! Finding the events that a chart's states have put off.

use ai_core::{Edge, TriggerKind, engine::hears};

use super::evidence::Evidence;
use crate::Step;

/// An event, and the name of the state that put it off.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Deferral {
    pub event: String,
    pub state: String,
}

impl Evidence<'_> {
    /// The events that wait for a state round `part` to be left.
    pub fn waiting(&self, part: usize) -> Vec<Deferral> {
        let mut all = Vec::new();
        for state in self.outline.ancestry(part) {
            for deferral in self.deferred_by(state, self.backwards().map(|(_, step, _)| step)) {
                if !all.contains(&deferral) {
                    all.push(deferral);
                }
            }
        }
        all.reverse();
        all
    }

    /// The event that set `edge` off, if that had waited for a state which was left among `before`,
    /// the earlier steps of that `tick`.
    pub fn released(&self, edge: &Edge, tick: u64, before: &[Step]) -> Option<Deferral> {
        let is_trigger = |event: &str| {
            edge.trigger_kind == TriggerKind::Event
                && edge.trigger.split(' ').any(|name| hears(name, event))
        };
        // The steps before this place in the tick, from the newest back.
        let back_from = |place: usize| {
            let earlier = self.backwards().filter(|own| own.0 < tick).map(|(_, step, _)| step);
            before[..place].iter().rev().chain(earlier)
        };
        let (state, _) =
            back_from(before.len()).filter_map(deferral).find(|own| is_trigger(own.1))?;
        let left = before.iter().rposition(|step| self.crosses(step, state))?;
        self.deferred_by(state, back_from(left)).find(|own| is_trigger(&own.event))
    }

    /// What `state` has deferred since it was entered. `steps` go from the newest back.
    fn deferred_by<'a>(
        &self,
        state: usize,
        steps: impl Iterator<Item = &'a Step>,
    ) -> impl Iterator<Item = Deferral> {
        let all = steps.take_while(move |step| !self.crosses(step, state)).filter_map(deferral);
        all.filter(move |own| own.0 == state).map(|(state, event)| Deferral {
            event: event.into(),
            state: self.outline.parts[state].label.clone(),
        })
    }
}

/// The state and the event, if `step` is a deferral.
fn deferral(step: &Step) -> Option<(usize, &str)> {
    if let Step::Deferred { part, event } = step { Some((*part, event)) } else { None }
}
