//! Building the engine of a generated brain, from the model that its code carries.

use alloc::{format, string::String, sync::Arc, vec::Vec};
use core::{any::Any, fmt::Debug};

use serde::de::DeserializeOwned;

use super::Code;
use crate::{
    AnyBrain, Inner,
    engine::{Engine, Indexed, Leaves},
    inner::Body,
};

type Build = fn(&str, Kit<'_>) -> Result<Arc<dyn Engine>, String>;

/// How the engine of one brain is built. The brains inside it have their own.
pub struct Recipe {
    /// Compiles a model, or says what is wrong with it.
    pub build: Build,
    /// The generated code that the engine is to call, of a type that only it knows.
    pub hooks: &'static (dyn Any + Sync),
    /// One for each nest.
    pub inner: &'static [&'static Recipe],
}

/// All that a model lacks.
#[derive(Clone, Copy)]
pub struct Kit<'a> {
    recipe: &'static Recipe,
    /// The `Debug` texts of the game's conditions and actions. A file spells them otherwise, and they
    /// are part of the mark of a run state.
    texts: [&'a [String]; 2],
    custom_nodes: &'a dyn Any,
    with_hooks: bool,
}

impl<'a> Kit<'a> {
    /// The generated code, unless the brain is to be interpreted.
    pub fn hooks<T: 'static>(&self) -> Option<&'static T> {
        (self.recipe.hooks as &dyn Any).downcast_ref().filter(|_| self.with_hooks)
    }

    /// The game's own nodes.
    pub fn custom_nodes<T: 'static>(&self) -> &'a [T] {
        self.custom_nodes.downcast_ref::<Vec<T>>().map_or(&[], |own| own)
    }

    /// `condition`, as the game prints it.
    pub fn condition(&self, condition: Indexed) -> Indexed {
        Indexed::new(condition.index, self.texts[0][condition.index].clone())
    }

    /// The same for an action.
    pub fn action(&self, action: Indexed) -> Indexed {
        Indexed::new(action.index, self.texts[1][action.index].clone())
    }

    /// Builds `inner`, which has been deserialised and is the brain in `nest`.
    pub fn build_inner(
        &self,
        nest: usize,
        inner: &mut Inner<Indexed, Indexed>,
    ) -> Result<(), String> {
        let first =
            [&inner.conditions, &inner.actions].map(|all| all.first().map_or(0, |own| own.index));
        let (recipe, texts) =
            (self.recipe.inner[nest], [0, 1].map(|sort| &self.texts[sort][first[sort]..]));
        let model = inner.body.stored_model().unwrap_or_default();
        inner.body = Body::Built((recipe.build)(&model, Kit { recipe, texts, ..*self })?);
        Ok(())
    }
}

/// The model in `text`.
pub fn model<M: DeserializeOwned>(text: &str) -> Result<M, String> {
    serde_json::from_str(text)
        .map_err(|why| format!("its model does not read ({why}); generate it again"))
}

pub(super) fn brain<K: Code>(with_hooks: bool) -> AnyBrain<K::Condition, K::Action> {
    fn texts(all: &[impl Debug]) -> Vec<String> {
        all.iter().map(|own| format!("{own:?}")).collect()
    }
    let ((conditions, actions), recipe, custom_nodes) =
        (K::leaves(), K::recipe(), K::custom_nodes());
    let texts = [&texts(&conditions)[..], &texts(&actions)[..]];
    let built =
        (recipe.build)(K::MODEL, Kit { recipe, texts, custom_nodes: &*custom_nodes, with_hooks });
    let name = core::any::type_name::<K>();
    let engine =
        built.unwrap_or_else(|why| panic!("the generated brain `{name}` cannot be built: {why}"));
    let tests = engine.guards().inlined(&conditions);
    AnyBrain::new(engine, Leaves { conditions, actions, tests })
}

/// The game's value for a condition or an action that has no literal.
pub fn from_json<T: DeserializeOwned>(text: &str) -> T {
    let unfit =
        |why| panic!("a generated brain has `{text}`, which the game's type cannot be: {why}");
    serde_json::from_str(text).unwrap_or_else(unfit)
}

/// The same for one as a file gives it. Each parameter is its key and its text. `local` has them as its
/// own subtree knows them, if that is otherwise. `_variant` is only for the compiler to check.
#[cfg(feature = "files")]
pub fn from_file<T: DeserializeOwned>(
    name: &str,
    parameters: &[(&str, &str)],
    local: Option<&[(&str, &str)]>,
    _variant: fn(&T) -> bool,
) -> T {
    let [leaf, local] = [parameters, local.unwrap_or(parameters)].map(|all| {
        crate::text::Leaf::new(name, all.iter().map(|&(key, text)| (key.into(), text.into())))
    });
    let unfit =
        |why| panic!("a generated brain has `{local}`, which the game's type cannot be: {why}");
    crate::text::bind_local(&leaf, &local).unwrap_or_else(unfit)
}
