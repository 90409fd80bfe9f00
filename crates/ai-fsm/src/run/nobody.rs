//! Moving a chart with no effect on any agent.

use core::convert::Infallible;

use ai_core::{Note, Refusal, Site, engine::Host};

/// A host for which nothing holds, and which does nothing.
#[derive(Default)]
pub(crate) struct Nobody {
    /// The transition at which the limit on transitions was reached, if it was.
    pub gave_up_at: Option<usize>,
}

impl Host for Nobody {
    fn as_dyn(&mut self) -> &mut dyn Host {
        self
    }

    fn note(&mut self, note: Note<'_, Infallible, Infallible>) {
        if let Note::Refused { site: Site::Edge(edge), why: Refusal::TooManySteps } = note {
            self.gave_up_at = Some(edge);
        }
    }
}
