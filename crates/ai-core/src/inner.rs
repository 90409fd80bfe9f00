//! A brain inside the model of another.

use alloc::{string::String, sync::Arc, vec::Vec};
use core::fmt;

use crate::{
    AnyBrain, Form, Format, Outline,
    engine::{Engine, Layout, Leaves},
};

/// The tree or the chart that a state or a leaf runs, as their models hold it.
///
/// Neither engine knows the other, so one that has been deserialised must be
/// [restored](Self::restore) before the model round it is built.
#[derive(Clone)]
pub struct Inner<C, A> {
    /// The file that holds it, relative to that of the brain round it. Empty if there is none.
    pub file: String,
    pub(crate) body: Body,
    pub(crate) conditions: Vec<C>,
    pub(crate) actions: Vec<A>,
}

#[derive(Clone, Debug)]
pub(crate) enum Body {
    Built(Arc<dyn Engine>),
    /// Its model as JSON, and a layout that fits no run state.
    #[cfg_attr(not(feature = "serde"), expect(dead_code))]
    Stored(Summary, Arc<(String, Layout)>),
}

/// What the brain round it needs to know of it to be compiled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Summary {
    form: Form,
    pub mark: u32,
    pub size: [usize; 2],
    pub depth: usize,
    pub brains: usize,
}

impl Body {
    pub fn engine(&self) -> Option<&Arc<dyn Engine>> {
        if let Self::Built(engine) = self { Some(engine) } else { None }
    }

    pub fn layout(&self) -> &Layout {
        match self {
            Self::Built(engine) => engine.layout(),
            Self::Stored(_, stored) => &stored.1,
        }
    }

    pub fn summary(&self) -> Summary {
        let (Layout { mark, size, .. }, (depth, brains)) = (self.layout(), self.layout().nesting());
        match self {
            Self::Built(own) => {
                Summary { form: own.format().form(), mark: *mark, size: *size, depth, brains }
            }
            Self::Stored(summary, _) => *summary,
        }
    }

    pub fn noun(&self) -> &'static str {
        if self.summary().form == Form::Tree { "tree" } else { "chart" }
    }

    pub fn stored_model(&self) -> Option<String> {
        match self {
            Self::Built(engine) => engine.stored_model(),
            Self::Stored(_, stored) => Some(stored.0.clone()),
        }
    }

    /// Builds it, and all inside it, as far as there are `formats` for them.
    fn restore(&mut self, formats: &[Format]) {
        let is_whole = self.engine().is_some() && self.layout().check_nests().is_ok();
        let format = formats.iter().find(|own| !is_whole && own.form() == self.summary().form);
        let built = format.and_then(|format| format.restore?(&self.stored_model()?, formats));
        let built = built.map(Self::Built).filter(|own| own.summary() == self.summary());
        built.into_iter().for_each(|own| *self = own);
    }
}

/// `old`, with its deserialised inner brains built by the engines that `new` is made of.
pub(crate) fn restored_by(old: Arc<dyn Engine>, new: &dyn Engine) -> Arc<dyn Engine> {
    let mut body = Body::Built(old.clone());
    body.restore(&new.family().into_iter().map(Engine::format).collect::<Vec<_>>());
    body.engine().cloned().unwrap_or(old)
}

impl<C, A> Inner<C, A> {
    /// Whether it is a tree or a chart.
    pub fn form(&self) -> Form {
        self.body.summary().form
    }

    /// The brain, which converts to its engine's own type. `None` until it has been restored.
    pub fn brain(&self) -> Option<AnyBrain<C, A>>
    where
        C: Clone,
        A: Clone,
    {
        let engine = self.body.engine().filter(|own| own.layout().check_nests().is_ok())?;
        let (conditions, actions) = (self.conditions.clone(), self.actions.clone());
        Some(AnyBrain::new(engine.clone(), Leaves { conditions, actions, ..Leaves::EMPTY }))
    }

    /// Makes one that has been deserialised ready to run, and says whether it could. `formats` must
    /// have its form, and the forms of all that is inside it.
    pub fn restore(&mut self, formats: &[Format]) -> bool {
        self.body.restore(formats);
        self.body.engine().is_some_and(|own| own.layout().check_nests().is_ok())
    }
}

/// What the engines need of it. Not part of the public API.
#[doc(hidden)]
impl<C, A> Inner<C, A> {
    pub fn of(engine: Arc<dyn Engine>, conditions: Vec<C>, actions: Vec<A>) -> Self {
        Self { file: String::new(), body: Body::Built(engine), conditions, actions }
    }

    pub fn engine(&self) -> Option<&dyn Engine> {
        self.body.engine().map(|own| &**own)
    }

    pub fn noun(&self) -> &'static str {
        self.body.noun()
    }

    pub fn leaves(&self) -> (&[C], &[A]) {
        (&self.conditions, &self.actions)
    }

    pub fn outline(&self) -> Outline {
        self.engine().map_or_else(|| Outline::new(self.form()), Engine::outline)
    }

    pub fn try_map<D, B, E>(
        self,
        condition: impl FnMut(C) -> Result<D, E>,
        action: impl FnMut(A) -> Result<B, E>,
    ) -> Result<Inner<D, B>, E> {
        let conditions = self.conditions.into_iter().map(condition).collect::<Result<_, _>>()?;
        let actions = self.actions.into_iter().map(action).collect::<Result<_, _>>()?;
        Ok(Inner { file: self.file, body: self.body, conditions, actions })
    }
}

impl<C, A> From<AnyBrain<C, A>> for Inner<C, A> {
    fn from(brain: AnyBrain<C, A>) -> Self {
        let (engine, leaves) = brain.into_parts();
        Self::of(engine, leaves.conditions, leaves.actions)
    }
}

impl<C: PartialEq, A: PartialEq> PartialEq for Inner<C, A> {
    fn eq(&self, other: &Self) -> bool {
        (self.body.summary(), &self.file, self.leaves())
            == (other.body.summary(), &other.file, other.leaves())
    }
}

impl<C: Eq, A: Eq> Eq for Inner<C, A> {}

impl<C, A> fmt::Debug for Inner<C, A> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Inner")
            .field("form", &self.form())
            .field("file", &self.file)
            .finish_non_exhaustive()
    }
}

#[cfg(feature = "serde")]
mod saved {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, ser::Error};

    use super::*;

    /// The types are references for writing, and values for reading.
    #[derive(Serialize, Deserialize)]
    #[serde(rename = "Inner", deny_unknown_fields)]
    struct Saved<F, C, A> {
        file: F,
        summary: Summary,
        model: String,
        conditions: C,
        actions: A,
    }

    impl<C: Serialize, A: Serialize> Serialize for Inner<C, A> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let Self { file, body, conditions, actions } = self;
            let lacking =
                || S::Error::custom("the engine of an inner brain lacks the feature `serde`");
            let model = body.stored_model().ok_or_else(lacking)?;
            Saved { file, summary: body.summary(), model, conditions, actions }
                .serialize(serializer)
        }
    }

    impl<'de, C: Deserialize<'de>, A: Deserialize<'de>> Deserialize<'de> for Inner<C, A> {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let Saved { file, summary, model, conditions, actions } =
                Saved::deserialize(deserializer)?;
            let stored = Arc::new((model, Layout { len: 1, ..Layout::default() }));
            Ok(Self { file, body: Body::Stored(summary, stored), conditions, actions })
        }
    }
}
