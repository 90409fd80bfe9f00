//! What an app needs for one pair of conditions and actions.

use std::marker::PhantomData;

use ai_bt::CustomNode;
use ai_core::Format;
use bevy_app::{App, Plugin, PreUpdate};
use bevy_asset::{AssetApp, AssetTrackingSystems};
use bevy_ecs::prelude::*;

use crate::{
    BrainAsset, Leaf,
    brains::{Library, follow_assets},
    event::deliver,
    loader::BrainLoader,
    retry::RetryPlugin,
};

/// Loads brains with the conditions `C` and the actions `A`, and delivers their events.
///
/// Add one for each such pair, after Bevy's `AssetPlugin`. It ticks nobody: your own system does
/// that, with [`Brains`](crate::Brains).
pub struct BrainPlugin<C, A> {
    formats: [Format; 2],
    leaves: PhantomData<fn() -> (C, A)>,
}

/// The systems in `PreUpdate` that make new and changed assets ready for agents.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct BrainSystems;

impl<C, A> BrainPlugin<C, A> {
    /// A plugin whose tree files may use these nodes of the game's own.
    pub fn with_nodes(nodes: &[CustomNode]) -> Self {
        let formats = [ai_bt::tree_format_with(nodes), ai_fsm::chart_format()];
        Self { formats, leaves: PhantomData }
    }
}

impl<C, A> Default for BrainPlugin<C, A> {
    fn default() -> Self {
        Self::with_nodes(&[])
    }
}

impl<C: Leaf, A: Leaf> Plugin for BrainPlugin<C, A> {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<RetryPlugin>() {
            app.add_plugins(RetryPlugin);
        }
        app.init_asset::<BrainAsset<C, A>>()
            .register_asset_loader(BrainLoader::<C, A>::new(self.formats.clone()))
            .init_resource::<Library<C, A>>()
            .configure_sets(PreUpdate, BrainSystems.after(AssetTrackingSystems))
            .add_systems(PreUpdate, follow_assets::<C, A>.in_set(BrainSystems))
            .add_observer(deliver::<C, A>);
        #[cfg(feature = "debug")]
        crate::debugger::add_brains::<C, A>(app, &self.formats);
    }
}
