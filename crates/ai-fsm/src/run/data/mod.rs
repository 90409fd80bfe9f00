//! What only a chart with variables, payloads or inner brains needs.
//!
//! Such a chart always ticks through a `dyn Host`, and the rest of the engine calls this module at a
//! few points, through [`Run::if_data`]. `content` does what entries, exits and transitions say,
//! `mail` handles events, and `inner` runs the brains inside states.

mod compile;
mod content;
mod inner;
mod mail;

use alloc::{collections::BTreeMap, format, string::String, vec::Vec};
use core::ops::Range;

use ai_core::{
    data::Value,
    engine::{Host, Variables},
};
pub(super) use compile::DataCompiler;

use super::{Hooks, Program, Run, program::Effects};
use crate::Name;
pub(super) use content::delay_in;

/// The variables that SCXML gives every chart. None can be written.
pub(crate) const SYSTEM_VARIABLES: [&str; 4] = ["_event", "_sessionid", "_name", "_ioprocessors"];
/// The type of the only event processor.
pub(crate) const SCXML_PROCESSOR: &str = "http://www.w3.org/TR/scxml/#SCXMLEventProcessor";

/// Whether an event processor of this type is SCXML's.
pub(crate) fn is_scxml_processor(name: &str) -> bool {
    name == "scxml" || name.ends_with("#SCXMLEventProcessor")
}

/// Whether an invoke of this type starts a chart.
pub(crate) fn is_scxml_service(name: &str) -> bool {
    name == "scxml" || name.trim_end_matches('/') == "http://www.w3.org/TR/scxml"
}

/// The units that a time in a file can have, in nanoseconds.
pub(crate) const UNITS: [(&str, u64); 5] = [
    ("ms", 1_000_000),
    ("s", 1_000_000_000),
    ("m", 60_000_000_000),
    ("h", 3_600_000_000_000),
    ("d", 86_400_000_000_000),
];

/// Expressions are given by their numbers, and the engine's own variables by their slots.
#[derive(Clone, Debug, Default)]
pub(crate) struct ChartData {
    pub states: Vec<StateData>,
    invokes: Vec<Invocation>,
    /// By their numbers, ready to be sent.
    pub event_names: Vec<Value>,
    /// The states by name, for `In`.
    numbers: BTreeMap<Name, usize>,
    /// The states that defer something.
    deferring: Vec<usize>,
    /// `_event` and `_ioprocessors`, if they are read, and `_sessionid`.
    event: Option<usize>,
    processors: Option<usize>,
    session: usize,
    /// How many ids have been made up.
    counter: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct StateData {
    /// The variables whose starting values have to be worked out, each with its expression.
    starts: Vec<(usize, usize)>,
    /// With late binding, whether that has been done.
    is_bound: Option<usize>,
    deferred: Vec<usize>,
    /// The nest of the brain that it runs.
    brain: Option<usize>,
    pub invokes: Range<usize>,
    done_data: Option<usize>,
}

/// A compiled [`Invoke`](crate::model::Invoke).
#[derive(Clone, Debug)]
struct Invocation {
    state: usize,
    /// The nests of its charts, and the value of `choice` that means each.
    nests: Range<usize>,
    keys: Vec<String>,
    choice: Option<usize>,
    processor: Option<usize>,
    id: Value,
    id_location: Option<usize>,
    parameters: Option<usize>,
    autoforward: bool,
    finalize: Effects,
    /// Holds its id once it has started, and null if that has failed.
    started: usize,
}

/// A host, which may be that of a chart with data.
pub trait Mode: Host {
    /// Does `work` if the chart has generated code, and nobody observes.
    #[inline(always)]
    fn if_generated<T>(
        _: &mut Run<'_, Self>,
        _work: impl FnOnce(Hooks, &mut Run<'_, dyn Host + '_>) -> T,
    ) -> Option<T> {
        None
    }

    fn if_data<T>(
        run: &mut Run<'_, Self>,
        work: impl FnOnce(&mut Run<'_, dyn Host + '_>) -> T,
    ) -> Option<T>;
}

/// The fast path is compiled for each game, and has nothing of this module in it.
impl<H: Host> Mode for H {
    #[inline(always)]
    fn if_data<T>(
        _: &mut Run<'_, Self>,
        _: impl FnOnce(&mut Run<'_, dyn Host + '_>) -> T,
    ) -> Option<T> {
        None
    }
}

impl Mode for dyn Host + '_ {
    #[inline(always)]
    fn if_generated<T>(
        run: &mut Run<'_, Self>,
        work: impl FnOnce(Hooks, &mut Run<'_, dyn Host + '_>) -> T,
    ) -> Option<T> {
        run.program.generated.filter(|_| !run.host.is_observed()).map(|code| work(code, run))
    }

    #[inline(always)]
    fn if_data<T>(
        run: &mut Run<'_, Self>,
        work: impl FnOnce(&mut Run<'_, dyn Host + '_>) -> T,
    ) -> Option<T> {
        (run.program.data.is_some() && run.host.has_store()).then(|| work(run))
    }
}

impl Program {
    pub fn variables(&self) -> &Variables {
        self.layout.variables.as_ref().expect("a chart that has expressions has variables")
    }

    fn data(&self) -> &ChartData {
        self.data.as_ref().expect("only a chart that has data gets here")
    }

    /// What `state` has of data, in words. Empty if it has none.
    pub fn data_in_words(&self, state: usize) -> String {
        let Some(data) = &self.data else { return String::new() };
        let (own, variables) = (&data.states[state], self.variables());
        let expr = |lead: &str, own: Option<usize>| {
            own.map(|own| format!("{lead} {}", variables.text(own)))
        };
        let start = |&(slot, start): &(usize, usize)| {
            format!("{} starts as {}", variables.slots[slot].name, variables.text(start))
        };
        let mut words: Vec<_> = own.starts.iter().map(start).collect();
        words
            .extend(own.deferred.iter().map(|&event| format!("defer {}", self.events.name(event))));
        words.extend(expr("gives", own.done_data));
        for own in &data.invokes[own.invokes.clone()] {
            let parts = [
                ("of", own.choice),
                ("by", own.processor),
                ("noted in", own.id_location),
                ("with", own.parameters),
            ];
            words.push(format!("invoke {}", own.id));
            words.extend(parts.into_iter().filter_map(|(lead, own)| expr(lead, own)));
            words.extend(own.autoforward.then(|| "autoforward".into()));
            words.extend(
                (!own.finalize.is_empty())
                    .then(|| format!("finalize / {}", self.words_for(&own.finalize))),
            );
        }
        words.join(", ")
    }
}
