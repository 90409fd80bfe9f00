//! The loaded brains, and the system parameter that ticks them.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use ai_core::{Agent, HotBrain, Status};
use bevy_asset::{AssetId, Assets};
use bevy_ecs::{prelude::*, system::SystemParam};
use bevy_time::Time;

use crate::{BrainAsset, BrainSchedule, BrainState, Leaf, version::Version};

/// Ticks agents by Bevy's clock. It only reads, so it serves in `Query::par_iter_mut` and in
/// systems that run side by side.
#[derive(SystemParam)]
pub struct Brains<'w, C: Leaf, A: Leaf> {
    library: Res<'w, Library<C, A>>,
    time: Res<'w, Time>,
}

impl<C: Leaf, A: Leaf> Brains<'_, C, A> {
    /// Lets `Time::delta` pass for one agent: the frame's time in `Update`, and the fixed step in
    /// `FixedUpdate`. First it patches the agent if its asset has changed.
    ///
    /// Gives `None`, and calls nothing, if no time has passed or the agent has no brain loaded yet.
    pub fn tick<G>(&self, state: &mut BrainState<C, A>, agent: &mut G) -> Option<Status>
    where
        G: Agent<Condition = C, Action = A>,
    {
        let dt = self.time.delta();
        if dt.is_zero() { None } else { self.tick_for(state, agent, dt) }
    }

    /// Like [`tick`](Self::tick) with a time of your own, which may be zero: for a game in turns,
    /// or a system that does not run in every frame.
    pub fn tick_for<G>(
        &self,
        state: &mut BrainState<C, A>,
        agent: &mut G,
        dt: Duration,
    ) -> Option<Status>
    where
        G: Agent<Condition = C, Action = A>,
    {
        self.follow(state, agent);
        state.tick(agent, dt)
    }

    /// Brings an agent to the end of the `schedule`'s frame, as [`Scheduler::tick`](ai_core::Scheduler::tick)
    /// does. Gives `None` if it is there already, or has no brain loaded yet.
    pub fn tick_scheduled<G>(
        &self,
        schedule: &mut BrainSchedule<C, A>,
        state: &mut BrainState<C, A>,
        agent: &mut G,
    ) -> Option<Status>
    where
        G: Agent<Condition = C, Action = A>,
    {
        self.follow(state, agent);
        state.tick_scheduled(schedule, agent)
    }

    fn follow<G: Agent<Condition = C, Action = A>>(
        &self,
        state: &mut BrainState<C, A>,
        agent: &mut G,
    ) {
        if let Some(newest) = self.library.versions.get(&state.handle().id()) {
            state.follow(newest, agent);
        }
    }
}

type Id<C, A> = AssetId<BrainAsset<C, A>>;

/// The newest version of each asset. A reload overwrites the asset, so the earlier versions that
/// patches start from are remembered here.
#[derive(Resource)]
pub(crate) struct Library<C: Leaf, A: Leaf> {
    pub versions: BTreeMap<Id<C, A>, Arc<Version<C, A>>>,
}

impl<C: Leaf, A: Leaf> Default for Library<C, A> {
    fn default() -> Self {
        Self { versions: BTreeMap::new() }
    }
}

/// It looks at the assets, and not at their events, which come a frame after a load.
pub(crate) fn follow_assets<C: Leaf, A: Leaf>(
    assets: Res<Assets<BrainAsset<C, A>>>,
    mut library: ResMut<Library<C, A>>,
    mut schedule: Option<ResMut<BrainSchedule<C, A>>>,
    #[cfg(feature = "debug")] debugger: Option<Res<crate::BrainDebugger>>,
) {
    library.versions.retain(|&id, _| assets.contains(id));
    for (id, asset) in assets.iter() {
        let brain = match library.versions.get(&id) {
            Some(old) if Arc::ptr_eq(&old.made_from, &asset.brain) => continue,
            Some(old) => {
                let mut brain = old.brain.clone();
                brain.replace(asset.brain().clone());
                brain
            }
            None => HotBrain::new(asset.brain().clone()),
        };
        let version = Version {
            asset: id,
            name: asset.name().into(),
            brain,
            made_from: asset.brain.clone(),
            #[cfg(feature = "debug")]
            recorder: debugger.as_ref().map(|debugger| debugger.recorder().clone()),
        };
        library.versions.insert(id, Arc::new(version));
        schedule.iter_mut().for_each(|own| own.wake_all());
    }
}
