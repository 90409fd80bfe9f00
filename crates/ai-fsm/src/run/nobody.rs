//! Moving a chart with no effect on any agent.

use core::convert::Infallible;

use ai_core::{Note, Refusal, Site, Status, Turn, engine::Host};

/// A host for which nothing holds, and which does nothing.
#[derive(Default)]
pub(crate) struct Nobody {
    /// The transition at which the limit on transitions was reached, if it was.
    pub gave_up_at: Option<usize>,
}

impl Host for Nobody {
    fn is_observed(&self) -> bool {
        false
    }

    fn check(&mut self, _: Site, _: usize) -> bool {
        false
    }

    fn score(&mut self, _: Site, _: usize) -> f32 {
        0.0
    }

    fn run(&mut self, _: usize, _: usize, _: &mut Turn) -> Status {
        Status::Success
    }

    fn halt(&mut self, _: usize, _: usize) {}

    fn perform(&mut self, _: Site, _: usize) {}

    fn note(&mut self, note: Note<'_, Infallible, Infallible>) {
        if let Note::Refused { site: Site::Edge(edge), why: Refusal::TooManySteps } = note {
            self.gave_up_at = Some(edge);
        }
    }
}
