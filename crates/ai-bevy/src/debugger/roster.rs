//! Telling the recorder what agents are called, and when they leave.

use std::{marker::PhantomData, sync::Arc};

use bevy_ecs::{entity::EntityHashMap, prelude::*};
use bevy_time::Time;

use super::BrainDebugger;
use crate::{BrainState, Leaf};

/// The recorder drops an agent that has long had no tick, and its name too. So each name is told
/// again after this many frames.
const REMINDER_PERIOD: u64 = 256;

/// What the recorder was last told of each agent. As a component it would move agents between
/// archetypes, and so change the order in which the game ticks them.
#[derive(Resource)]
pub(super) struct Roster<C: Leaf, A: Leaf> {
    agents: EntityHashMap<Listing>,
    frame: u64,
    leaves: PhantomData<fn() -> (C, A)>,
}

struct Listing {
    kind: Arc<str>,
    has_name: bool,
}

impl<C: Leaf, A: Leaf> Default for Roster<C, A> {
    fn default() -> Self {
        Self { agents: EntityHashMap::default(), frame: 0, leaves: PhantomData }
    }
}

type Agent<'a, C, A> = (Entity, &'a BrainState<C, A>, Option<Ref<'a, Name>>);

pub(super) fn update<C: Leaf, A: Leaf>(
    debugger: Res<BrainDebugger>,
    mut roster: ResMut<Roster<C, A>>,
    agents: Query<Agent<C, A>>,
    time: Res<Time>,
) {
    let Roster { agents: listings, frame, .. } = &mut *roster;
    *frame += 1;
    for (entity, state, name) in &agents {
        let Some(kind) = state.kind() else { continue };
        let number = BrainDebugger::number(entity);
        let unnamed = || Listing { kind: kind.clone(), has_name: false };
        let listing = listings.entry(entity).or_insert_with(unnamed);
        if listing.kind != *kind {
            debugger.recorder.forget(&listing.kind, number);
            *listing = unnamed();
        }
        let is_due = (*frame + number).is_multiple_of(REMINDER_PERIOD) && !time.delta().is_zero();
        let has_changed = listing.has_name != name.is_some();
        if has_changed || name.as_ref().is_some_and(|name| is_due || name.is_changed()) {
            debugger.recorder.name(kind, number, name.as_ref().map_or("", |name| name.as_str()));
            listing.has_name = name.is_some();
        }
    }
}

/// `Remove` comes after `Discard`, so a halt in an observer of that is recorded first.
pub(super) fn forget<C: Leaf, A: Leaf>(
    gone: On<Remove<BrainState<C, A>>>,
    debugger: Option<Res<BrainDebugger>>,
    mut roster: ResMut<Roster<C, A>>,
    agents: Query<&BrainState<C, A>>,
) {
    let Some(debugger) = debugger else { return };
    // The two differ if it has started, or changed brains, in this very frame.
    let listed = roster.agents.remove(&gone.entity).map(|listing| listing.kind);
    let running = agents.get(gone.entity).ok().and_then(BrainState::kind);
    for kind in listed.iter().chain(running.filter(|&kind| Some(kind) != listed.as_ref())) {
        debugger.recorder.forget(kind, BrainDebugger::number(gone.entity));
    }
}
