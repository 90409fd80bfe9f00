//! Brains that the debugger sends.

use std::{collections::BTreeMap, sync::Arc};

use ai_core::{AnyBrain, Format, HotBrain};
use bevy_asset::{AssetId, Assets};
use bevy_ecs::prelude::*;

use super::BrainDebugger;
use crate::{BrainAsset, Leaf};

/// A copy of an asset for the recorder to edit, since the one that agents run is shared.
struct Draft<C, A> {
    brain: HotBrain<C, A>,
    made_from: Arc<AnyBrain<C, A>>,
}

type BrainAssets<C, A> = Assets<BrainAsset<C, A>>;
type Drafts<C, A> = BTreeMap<AssetId<BrainAsset<C, A>>, Draft<C, A>>;

/// A system that assigns each sound edit to the assets of that name. From there it reaches the
/// agents as a saved file does.
pub(super) fn accept<C: Leaf, A: Leaf>(
    formats: Vec<Format>,
) -> impl FnMut(Res<BrainDebugger>, ResMut<BrainAssets<C, A>>) {
    let mut drafts = Drafts::<C, A>::new();
    move |debugger, mut assets| {
        drafts.retain(|&id, draft| {
            assets.get(id).is_some_and(|asset| Arc::ptr_eq(&asset.brain, &draft.made_from))
        });
        let mut edited = Vec::new();
        for (id, asset) in assets.iter() {
            let draft = drafts.entry(id).or_insert_with(|| Draft {
                brain: HotBrain::new(asset.brain().clone()).with_formats(&formats),
                made_from: asset.brain.clone(),
            });
            if debugger.recorder.accept_edits(asset.name(), &mut draft.brain) {
                edited.push(BrainAsset::new(asset.name(), draft.brain.current().clone()));
            }
        }
        for new in edited {
            for &id in drafts.keys() {
                if let Some(mut old) = assets.get_mut(id).filter(|old| old.name() == new.name()) {
                    *old = new.clone();
                }
            }
        }
    }
}
