//! The rules of a handover that both engines share.

use alloc::{string::String, vec::Vec};
use core::time::Duration;

use super::{Clock, Engine, Leaves, Message, Progress, Rules, View, nest_action, nest_of};
use crate::{
    Agent, Handover, Phase, Place, RunState, WrongState,
    data::{self, Value},
    handover::{Context, Kept},
};

/// What a handover holds besides its places.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename = "Luggage"))]
pub struct Carried<A> {
    /// What the old brain would perform if it were halted, in order.
    pub clean_ups: Vec<A>,
    /// The waiting events, each with the nanoseconds until it is due.
    pub events: Vec<(String, u64)>,
    /// A tree's random stream.
    pub random: Option<u64>,
}

/// Says whether the action at an index is the one that is sought.
pub type SameAction<'a> = &'a dyn Fn(usize) -> bool;

/// An action or a timer that an agent is in the middle of.
pub struct Whereabouts {
    /// Its node or state.
    pub part: usize,
    /// `None` for a timer.
    pub action: Option<usize>,
    /// What that goes by.
    pub label: String,
    /// How many interruptions lie over it.
    pub depth: usize,
    /// How long it has run.
    pub clock: Clock,
}

/// A node or a state that a place may mean.
pub struct Candidate<'a> {
    /// Its number.
    pub part: usize,
    /// Its name, or nothing.
    pub name: &'a str,
    /// The names of its ancestors.
    pub within: Vec<&'a str>,
}

/// The parts whose actions run, also those of inner brains.
pub(crate) fn running_parts(view: View<'_>) -> impl Iterator<Item = usize> {
    let runs = |own: &Whereabouts| own.action.is_some() && own.depth == 0 && own.clock.is_running();
    view.whereabouts().into_iter().filter(runs).map(|own| own.part)
}

impl<'a> View<'a> {
    /// Those of an inner brain stand in place of the action that runs it.
    fn whereabouts(self) -> Vec<Whereabouts> {
        let mut own = self.engine.whereabouts(self.words());
        let mut inside = Vec::new();
        for (nest, progress, inner) in self.under_way() {
            let holder = own.iter().position(|own| own.action == Some(nest_action(nest)));
            let depth =
                holder.map_or((progress == Progress::Suspended).into(), |at| own.remove(at).depth);
            let under = |own: Whereabouts| Whereabouts { depth: own.depth + depth, ..own };
            inside.extend(inner.whereabouts().into_iter().map(under));
        }
        // One that has not begun is known by its name, as a timer is.
        let shifted = |own: Whereabouts| Whereabouts {
            part: own.part + self.first_part,
            action: own
                .action
                .filter(|&own| nest_of(own).is_none())
                .map(|own| own + self.first_action),
            ..own
        };
        own.into_iter().map(shifted).chain(inside).collect()
    }

    /// As [`Engine::candidates`], with those in inner brains.
    fn candidates(self, action: Option<SameAction<'_>>, label: &str) -> Vec<Candidate<'a>> {
        let own = |own: usize| {
            nest_of(own).is_none() && action.is_some_and(|same| same(own + self.first_action))
        };
        let mut all = self.engine.candidates(action.and(Some(&own)), label);
        all.iter_mut().for_each(|own| own.part += self.first_part);
        for (nest, _, inner) in self.inner() {
            let holder = self.engine.candidates(Some(&|own| own == nest_action(nest)), "");
            for mut own in inner.candidates(action, label) {
                let names =
                    holder.iter().flat_map(|own| [own.name].into_iter().chain(own.within.clone()));
                own.within.extend(names.filter(|name| !name.is_empty()));
                all.push(own);
            }
        }
        all
    }

    /// What `list` gives for each brain that is under way, inner ones first.
    fn actions(self, list: &impl Fn(&dyn Engine, &[u32]) -> Vec<usize>) -> Vec<usize> {
        let own = list(self.engine, self.words()).into_iter().map(|own| own + self.first_action);
        self.under_way().flat_map(|(.., inner)| inner.actions(list)).chain(own).collect()
    }
}

impl Whereabouts {
    /// The place that it is, among its `equals`.
    fn place<A>(self, action: Option<A>, equals: &[Candidate<'_>]) -> Place<A> {
        let Self { part, label, depth, clock, .. } = self;
        let phase = match (depth, clock.is_running()) {
            (1.., _) => Phase::Suspended,
            (0, true) => Phase::Running,
            (0, false) => Phase::Due,
        };
        let nth = equals.partition_point(|own| own.part < part);
        let within =
            equals.get(nth).iter().flat_map(|own| &own.within).map(|&own| own.into()).collect();
        let context = Context { within, among: equals.len(), part: Some(part) };
        Place { action, label, nth, phase, depth, age: Duration::from_nanos(clock.age()), context }
    }
}

/// Which of `candidates`, which have an equal action or label, `place` means.
fn best_match<A>(place: &Place<A>, candidates: &[Candidate<'_>], rules: Rules) -> Option<usize> {
    let only = |fits: &dyn Fn(&Candidate<'_>) -> bool| {
        let mut fitting = candidates.iter().filter(|own| fits(own));
        fitting.next().filter(|_| fitting.next().is_none())
    };
    let by_name = only(&|own| !own.name.is_empty() && own.name == place.label);
    let by_order = candidates.get(place.nth);
    if rules == Rules::First {
        return by_name.or(by_order).or(candidates.first()).map(|own| own.part);
    }
    let Context { within, among, .. } = &place.context;
    let is_known = |name: &&&str| ***name == place.label || within.iter().any(|own| own == *name);
    let shared = |own: &Candidate<'_>| {
        own.within
            .iter()
            .chain([&own.name])
            .filter(|name| !name.is_empty())
            .filter(is_known)
            .count()
    };
    let most = candidates.iter().map(shared).max().filter(|&most| most > 0);
    let by_ancestors = only(&|own| Some(shared(own)) == most);
    // Order says which is meant only among as many as before, and never against the names.
    let by_order =
        by_order.filter(|own| candidates.len() == *among && shared(own) == most.unwrap_or(0));
    let by_action = only(&|_| place.action.is_some());
    by_name.or(by_ancestors).or(by_order).or(by_action).map(|own| own.part)
}

/// Puts each place in its part of `engine`, or of a brain inside that. Says whether the actions fitted.
fn put(
    engine: &dyn Engine,
    state: &mut RunState,
    mut found: Vec<(usize, Place<()>)>,
    waiting: &[(String, u64)],
) -> bool {
    for (nest, own) in engine.layout().nests.iter().enumerate().rev() {
        let mut inside: Vec<_> = found.extract_if(.., |(part, _)| *part >= own.first[0]).collect();
        let depth = inside.iter().map(|(_, place)| place.depth).min();
        let Some((depth, inner)) = depth.zip(own.engine()) else { continue };
        let age = inside.iter().map(|(_, place)| place.age).max().unwrap_or_default();
        let phase = if depth > 0 { Phase::Suspended } else { Phase::Running };
        found.push((own.part, Place { phase, depth, age, ..inside[0].1.with(Some(())) }));
        inside.iter_mut().for_each(|(part, place)| {
            (*part, place.depth) = (*part - own.first[0], place.depth - depth)
        });
        // An invoked chart is no part's action, so nothing can put the agent in it.
        let has_holder = !engine.candidates(Some(&|own| own == nest_action(nest)), "").is_empty();
        let own = &mut state.inner_mut()[nest];
        own.progress = if depth > 0 { Progress::Suspended } else { Progress::Running };
        if !has_holder || !put(inner, &mut own.state, inside, &[]) {
            return false;
        }
    }
    engine.put(state.words_mut(), &found, waiting)
}

fn after_put(
    engine: &dyn Engine,
    words: &mut [u32],
    host: &mut dyn super::Host,
    waiting: &[(String, u64)],
) {
    engine.after_put(words, host, waiting);
    for nest in 0..engine.layout().nests.len() {
        if *host.progress(nest) != Progress::Idle {
            host.within(nest, &mut |inner, words, host| after_put(inner, words, host, &[]));
        }
    }
}

impl<C, A: PartialEq> Leaves<C, A> {
    /// As [`Brain::hand_over`](crate::Brain::hand_over).
    pub fn hand_over(
        &self,
        engine: &dyn Engine,
        state: &RunState,
    ) -> Result<Handover<A>, WrongState>
    where
        A: Clone,
    {
        let (view, action) = (View::new(engine, state), |index: usize| self.actions[index].clone());
        let Carried { mut events, random, .. } = engine.carried(engine.layout().read(state)?);
        let place = |own: Whereabouts| {
            let same = |other: usize| {
                own.action.is_some_and(|own| self.actions[own] == self.actions[other])
            };
            let equals = view.candidates(own.action.and(Some(&same)), &own.label);
            let action = own.action.map(action);
            own.place(action, &equals)
        };
        let clean_ups = view.actions(&|engine, words| engine.carried(words).clean_ups);
        let waiting = state.parts().2.into_iter().flat_map(|own| own.mail.waiting());
        let messages: Vec<_> = waiting.filter(|own| !own.target.is_set()).collect();
        events.extend(messages.iter().map(|own| (own.name().into(), own.due)));
        let mut variables = engine.layout().list(state)?;
        variables.retain(|(_, value)| value.is_set());
        Ok(Handover {
            places: view.whereabouts().into_iter().map(place).collect(),
            carried: Carried {
                clean_ups: clean_ups.into_iter().map(action).collect(),
                events,
                random,
            },
            kept: Kept { variables, messages },
            exact: state.clone(),
            lost: Vec::new(),
        })
    }

    /// As [`Brain::take_over`](crate::Brain::take_over).
    pub fn take_over<G>(
        &self,
        engine: &dyn Engine,
        handover: &Handover<A>,
        agent: &mut G,
    ) -> RunState
    where
        G: Agent<Condition = C, Action = A>,
    {
        let (layout, Handover { places, carried, kept, .. }) = (engine.layout(), handover);
        if layout.read(&handover.exact).is_ok() {
            return handover.exact.clone();
        }
        let fresh = layout.spawn_with(carried.random.unwrap_or(0));
        let best = |place: &Place<A>| {
            let same = |own: usize| Some(&self.actions[own]) == place.action.as_ref();
            let action = place.action.as_ref().and(Some::<SameAction<'_>>(&same));
            best_match(
                place,
                &View::new(engine, &fresh).candidates(action, &place.label),
                engine.rules(),
            )
        };
        let matched: Vec<_> = places.iter().map(|place| (best(place), place)).collect();
        let found = matched
            .iter()
            .filter_map(|&(part, own)| Some((part?, own.with(own.action.as_ref().map(drop)))));
        let mut state = fresh.clone();
        let goes_on = matched.iter().all(|(part, place)| part.is_some() || place.action.is_none())
            && put(engine, &mut state, found.collect(), &carried.events)
            && state != fresh
            && handover.lost.is_empty();

        let running =
            matched.iter().filter(|(_, own)| own.phase == Phase::Running && own.action.is_some());
        let mut pending = Vec::new();
        if !goes_on {
            for (_, Place { action, context, .. }) in running {
                let context =
                    &mut data::Context::new([context.part.unwrap_or(usize::MAX); 2], None);
                action.iter().for_each(|own| agent.halt_with(own, context));
            }
            state = fresh;
        } else if engine.rules() == Rules::First {
            return state;
        } else {
            let moves = running.filter_map(|&(part, place)| place.context.part.zip(part));
            agent.renumber(&moves.collect::<Vec<_>>());
            pending = View::new(engine, &state).actions(&|engine, words| engine.to_perform(words));
        }
        for clean_up in &carried.clean_ups {
            match pending.iter().position(|&own| self.actions[own] == *clean_up) {
                Some(index) => _ = pending.swap_remove(index),
                None => agent.perform(clean_up),
            }
        }

        kept.variables
            .iter()
            .for_each(|(name, value)| _ = layout.set(&mut state, name, value.clone()));
        if layout.has_mail {
            let bare = |(name, due): &(String, u64)| Message {
                due: *due,
                ..Message::new(Value::text(name), Value::Unset)
            };
            let bare = carried.events.iter().skip(kept.messages.len()).map(bare);
            // Whoever starts afresh sends its own delayed events again.
            let waiting =
                kept.messages.iter().cloned().chain(bare).filter(|own| goes_on || own.due == 0);
            waiting.for_each(|own| _ = engine.post_to(&mut state, own));
        }
        if goes_on && let Ok((words, store)) = layout.open(&mut state) {
            after_put(engine, words, &mut self.host(agent, &mut (), store), &carried.events);
        }
        state
    }
}
