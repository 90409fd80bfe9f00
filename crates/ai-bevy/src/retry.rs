//! Loading a broken brain again when a file that it names is mended.
//!
//! Bevy learns an asset's dependencies only from a load that succeeds. So after one that fails,
//! each is loaded as an empty asset of its own, to hear when it changes.

use std::convert::Infallible;

use bevy_app::{App, Plugin, PreUpdate};
use bevy_asset::{
    Asset, AssetApp, AssetEvent, AssetLoadError, AssetLoader, AssetPath, AssetServer, Handle,
    LoadContext, UntypedAssetId, UntypedAssetLoadFailedEvent, io::Reader,
};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;

use crate::{BrainSystems, loader::LoadError};

pub(crate) struct RetryPlugin;

impl Plugin for RetryPlugin {
    fn build(&self, app: &mut App) {
        app.init_asset::<WatchedFile>()
            .register_asset_loader(WatchedFile)
            .add_systems(PreUpdate, retry.in_set(BrainSystems));
    }
}

/// It is its own loader.
#[derive(Asset, TypePath)]
struct WatchedFile;

impl AssetLoader for WatchedFile {
    type Asset = Self;
    type Settings = ();
    type Error = Infallible;

    async fn load(
        &self,
        _: &mut dyn Reader,
        (): &(),
        _: &mut LoadContext<'_>,
    ) -> Result<Self, Infallible> {
        Ok(Self)
    }
}

struct Watch {
    brain: (UntypedAssetId, AssetPath<'static>),
    file: Handle<WatchedFile>,
    was_absent: bool,
}

fn retry(
    mut watches: Local<Vec<Watch>>,
    mut failures: MessageReader<UntypedAssetLoadFailedEvent>,
    mut changes: MessageReader<AssetEvent<WatchedFile>>,
    server: Res<AssetServer>,
) {
    watches.retain(|watch| server.load_state(watch.brain.0).is_failed());
    for change in changes.read() {
        let is_changed = |watch: &&Watch| {
            change.is_modified(&watch.file) || watch.was_absent && change.is_added(&watch.file)
        };
        watches.iter().filter(is_changed).for_each(|watch| server.reload(&watch.brain.1));
    }
    for failure in failures.read().filter(|_| server.watching_for_changes()) {
        let AssetLoadError::AssetLoaderError(error) = &failure.error else { continue };
        let Some(error) = error.error().downcast_ref::<LoadError>() else { continue };
        let new = error.dependencies.iter().map(|file| Watch {
            brain: (failure.id, failure.path.clone()),
            file: server.load(&file.path),
            was_absent: file.is_absent,
        });
        // The new handles come first, so that a file that is still named stays loaded.
        let new: Vec<_> = new.collect();
        watches.retain(|watch| watch.brain.0 != failure.id);
        watches.extend(new);
    }
}
