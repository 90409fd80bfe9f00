//! Random trees and charts of every kind, for property tests. A failing case shrinks to a small one.

mod charts;
mod data;
mod edits;
mod gambler;
mod nests;
mod samples;
mod trees;

use std::time::Duration;

use ai_bt::{Guard, Leaf, is, not};
pub use charts::{EVENTS, charts, flat_charts};
pub use data::custom_nodes;
pub use edits::{any_node, any_state, edit_chart, edit_tree};
pub use gambler::Gambler;
pub use nests::{Nest, nests};
use proptest::{prelude::*, test_runner::RngSeed};
pub use samples::samples;
pub use trees::trees;

/// Settings for this many cases, which are the same in every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

/// A condition or an action with no parameters.
pub fn leaf(name: impl Into<String>) -> Leaf {
    Leaf::new(name, [])
}

fn conditions() -> impl Strategy<Value = Leaf> {
    (0..4).prop_map(|number| leaf(format!("C{number}")))
}

fn guards() -> impl Strategy<Value = Guard<Leaf>> {
    prop_oneof![
        3 => conditions().prop_map(is),
        1 => (conditions(), conditions()).prop_map(|(a, b)| is(a) & not(b)),
        1 => (conditions(), conditions()).prop_map(|(a, b)| is(a) | is(b)),
    ]
}

fn times() -> impl Strategy<Value = Duration> {
    (0..8u64).prop_map(|steps| Duration::from_millis(50 * steps))
}

/// Gives each action a name of its own, so that an agent can tell which leaf or state runs it.
fn numbered() -> impl FnMut(Leaf) -> Leaf {
    let mut numbers = 0..;
    move |action| leaf(format!("{}{}", action.name(), numbers.next().unwrap_or(0)))
}
