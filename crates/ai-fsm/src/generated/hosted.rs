//! The tick of a generated chart that has data, or lies inside another brain. Its guards and the work of
//! its states are generated code. Its program takes the transitions and handles the mail.

use alloc::{
    string::{String, ToString},
    sync::Arc,
};

use ai_core::{
    Site, Status,
    engine::{self, Engine, Host, Indexed, Rules},
    generated::{Kit, model},
};

use super::Run;
use crate::{
    model::Model,
    run::{Program, Shape},
};

/// As [`Recipe::build`](ai_core::generated::Recipe::build).
pub fn build(text: &str, kit: Kit<'_>) -> Result<Arc<dyn Engine>, String> {
    let chart: Model<Indexed, Indexed> = model(text)?;
    let (mut nests, mut built) = (0.., Ok(()));
    let chart =
        chart.map(|own| kit.condition(own), |own| kit.action(own)).map_states(|mut state| {
            let invoked =
                state.invokes.iter_mut().flat_map(|own| &mut own.charts).map(|own| &mut own.1);
            for (inner, nest) in state.brain.iter_mut().chain(invoked).zip(&mut nests) {
                built = built.clone().and_then(|()| kit.build_inner(nest, inner));
            }
            state
        });
    let program = built
        .and_then(|()| Program::compile(chart, Rules::Current).map_err(|why| why.to_string()))?;
    Ok(Arc::new(Program { generated: kit.hooks().copied(), ..program }))
}

/// Only an observer would be told of the site, and an observed tick is interpreted.
const ANYWHERE: Site = Site::Edge(0);

impl Run<'_, dyn Host + '_> {
    #[inline(always)]
    pub fn holds(&mut self, condition: usize) -> bool {
        self.host.check(ANYWHERE, condition)
    }

    /// Whether the `expression` is true. `None` once its error has been raised.
    #[inline(always)]
    pub fn test(&mut self, expression: usize) -> Option<bool> {
        self.program.test(self.words, self.host, ANYWHERE, expression)
    }

    /// Gives `time` to the action of `state`.
    #[inline(always)]
    pub fn act(&mut self, state: usize, action: usize, time: u64) -> Status {
        self.left = time;
        engine::run_action(
            self.host,
            (state, action),
            (self.words, self.program.words(state).slot),
            &mut self.left,
        )
    }
}
