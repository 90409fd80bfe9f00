//! A tree or a chart as an asset.

use std::{any::type_name, fmt::Debug, sync::Arc};

use ai_core::AnyBrain;
use bevy_asset::{Asset, UntypedAssetId, VisitAssetDependencies};
use bevy_reflect::TypePath;
use serde::de::DeserializeOwned;

/// What a game's conditions and its actions must be. It is implemented for every type with
/// `#[derive(Clone, Debug, PartialEq, Deserialize)]`.
pub trait Leaf: Clone + Debug + PartialEq + DeserializeOwned + Send + Sync + 'static {}

impl<T: Clone + Debug + PartialEq + DeserializeOwned + Send + Sync + 'static> Leaf for T {}

/// A tree or a chart with the conditions `C` and the actions `A`.
///
/// The asset server loads one from BehaviorTree.CPP XML or SCXML. Whenever the asset is reloaded
/// or assigned to, its agents are patched.
#[derive(Clone, Debug)]
pub struct BrainAsset<C, A> {
    name: String,
    /// Its address tells one version of the asset from the next.
    pub(crate) brain: Arc<AnyBrain<C, A>>,
}

impl<C, A> BrainAsset<C, A> {
    /// A brain that was built in Rust, for `Assets::add`. The log and the debugger call it `name`.
    pub fn new(name: impl Into<String>, brain: impl Into<AnyBrain<C, A>>) -> Self {
        Self { name: name.into(), brain: Arc::new(brain.into()) }
    }

    /// The name that it was given, or the path of its file without the extension.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The definition, to draw or to measure.
    pub fn brain(&self) -> &AnyBrain<C, A> {
        &self.brain
    }
}

// The derives would demand `TypePath` of the game's enums.
impl<C: Leaf, A: Leaf> Asset for BrainAsset<C, A> {}

impl<C, A> VisitAssetDependencies for BrainAsset<C, A> {
    fn visit_dependencies(&self, _: &mut impl FnMut(UntypedAssetId)) {}
}

impl<C: Leaf, A: Leaf> TypePath for BrainAsset<C, A> {
    fn type_path() -> &'static str {
        type_name::<Self>()
    }

    fn short_type_path() -> &'static str {
        type_name::<Self>()
    }
}
