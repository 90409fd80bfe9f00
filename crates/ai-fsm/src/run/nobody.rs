//! A stand-in for an agent.

use core::marker::PhantomData;

use ai_core::{Agent, Status, Turn};

/// An agent that does nothing, for moving a chart with no effect on a real one.
pub(crate) struct Nobody<C, A>(PhantomData<(C, A)>);

impl<C, A> Default for Nobody<C, A> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<C, A> Agent for Nobody<C, A> {
    type Condition = C;
    type Action = A;

    fn check(&self, _: &C) -> bool {
        false
    }

    fn run(&mut self, _: &A, _: &mut Turn) -> Status {
        Status::Success
    }
}
